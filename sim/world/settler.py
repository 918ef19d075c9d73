"""A settler's state."""

from typing import Final

import attr

from sim.core.dice import Dice
from sim.world.goods import Account
from sim.world.jobs import Activity, Job

ABILITIES: Final = ("str", "dex", "con", "int", "wis", "cha", "acquiring")
FOR_GOOD: Final = 10**8  # a day that never comes


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class Settler(Account):
    name: str
    origin: str  # addresses their dice, so it never shifts when others come or go
    dice: Dice
    job: Job
    number: int = 0  # in order of arrival
    arrived: int = 0
    player: bool = False
    abilities: dict[str, int] = attr.Factory(dict)
    trained: list[str] = attr.Factory(list)
    traits: list[str] = attr.Factory(list)
    # Work
    order: str = ""
    order_site: str = ""
    order_makes: str = ""
    challenges: list[str] = attr.Factory(list)
    since: int = 0  # the first day at this job
    reason: str = ""
    progress: dict[str, int] = attr.Factory(dict)  # by item
    scraps: dict[str, int] = attr.Factory(dict)  # by recipe: materials cut and not yet used
    bench_until: int = 0  # a calamity has wrecked it until this morning
    practice: dict[str, int] = attr.Factory(dict)  # days, by activity
    # Body and mind
    leftover: int = 0  # hundredths of a meal
    hunger: int = 0  # hundredths of a day
    housed: bool = False
    ailment: str = ""
    well_on: int = 0
    away: bool = False
    back_on: int = 0
    spared_until: int = 0
    discontent: int = 0
    grievance: str = ""
    restless: bool = False  # thinking of leaving
    # Money. Pots are the part of their coin and tally that is put by.
    tally: int = 0  # what the store owes them
    arrears: int = 0
    pots: dict[str, int] = attr.Factory(dict)
    put_by: int = 0
    wish: str = ""  # the item that they have saved enough for
    # For today only
    gone: bool = False
    appetite: int = 0
    tool_from: Account | None = None
    # Worked out from their traits and order
    ordered: Activity | None = None
    cushion: int = 100  # per cent
    danger: int = 100
    daring: int = 100
    patience: int = 100
    shirks: int = 0
    likes: dict[str, int] = attr.Factory(dict)

    def wealth(self) -> int:
        return self.coin + self.tally
