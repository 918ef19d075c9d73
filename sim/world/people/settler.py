"""A settler's state."""

from typing import Final

import attr

from sim.core.dice import Dice
from sim.world.entries import Activity
from sim.world.fields import scratch, seen, worked_out
from sim.world.goods import Account
from sim.world.places.jobs import Job

ABILITIES: Final = ("str", "dex", "con", "int", "wis", "cha", "acquiring")
FOR_GOOD: Final = 10**8  # a day that never comes


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class Settler(Account):
    name: str = worked_out()
    dice: Dice = worked_out()
    origin: str = ""  # addresses their dice, so it never shifts when others come or go
    place: str = seen("")  # where they belong; empty is home
    number: int = seen(0)  # in order of arrival
    arrived: int = seen(0)  # the day
    player: bool = seen(False)
    offstage: bool = False  # the GM keeps them out of matters
    abilities: dict[str, int] = seen(dict)
    trained: list[str] = seen(list, names="activity")
    traits: list[str] = seen(list, names="trait")

    order: str = ""  # a standing order's activity
    order_site: str = ""
    order_makes: str = ""
    challenges: list[str] = attr.Factory(list)
    job: Job = seen(by_name=True)  # `activity`, or `activity:` and a site, recipe or building
    since: int = 0  # the first day at this job
    reason: str = ""  # for which they took it
    progress: dict[str, int] = attr.Factory(dict)  # by item
    scraps: dict[str, int] = attr.Factory(dict)  # by recipe: materials cut and not yet used
    bench_until: int = 0  # a calamity has wrecked it until this morning
    practice: dict[str, int] = attr.Factory(dict)  # days, by activity

    leftover: int = 0  # hundredths of a meal
    hunger: int = seen(0)  # hundredths of a day
    without: dict[str, int] = seen(dict, names="need")  # hundredths of a day without each need
    housed: bool = seen(False)
    ailment: str = seen("", names="ailment")
    well_on: int = 0
    away: bool = seen(False)
    back_on: int = 0
    spared_until: int = 0
    discontent: int = 0
    grievance: str = seen("")
    restless: bool = seen(False)  # thinking of leaving

    tally: int = seen(0)  # what the store owes them
    arrears: int = seen(0)
    pots: dict[str, int] = attr.Factory(dict)  # the part of coin and tally that is put by
    wish: str = seen("", names="item")  # the item that they have saved enough for

    born_on: int = seen(0)  # a day, below 0 before the game; 0 is no age
    child: bool = seen(False)
    old: bool = seen(False)
    household: str = seen("", names="settler")  # its head; empty for somebody who lives alone
    ties: dict[str, str] = seen(dict)  # see `sim.world.people.ties`
    owes: dict[str, int] = attr.Factory(dict)  # by creditor
    want: str = seen("", names="reason")  # "kind" or "kind:subject"
    wanted_on: int = seen(0)
    last_want: str = ""
    shaken: bool = False  # since their last turn of life they have lost somebody, or nearly died
    due_on: int = 0  # of a child
    due_with: str = seen("", names="settler")  # its other parent
    mourns: str = ""  # somebody who has no gravestone yet
    mourned_on: int = 0
    rests_until: int = 0  # the morning on which they go back to work
    # What players' characters did, under "day nth name", with "+" or "-" before it.
    memories: dict[str, str] = seen(dict)

    housemates: list["Settler"] = worked_out(list)  # themselves too; empty if they live alone
    rivals: list[str] = worked_out(list)  # from their ties, by name
    saving: bool = worked_out(False)  # their want takes money
    put_by: int = worked_out(0)  # in all their pots
    ordered: Activity | None = worked_out(None)
    # From their traits, in per cent.
    cushion: int = worked_out(100)
    danger: int = worked_out(100)
    daring: int = worked_out(100)
    patience: int = worked_out(100)
    shirks: int = worked_out(0)
    likes: dict[str, int] = worked_out(dict)

    tastes: dict[str, bool] = scratch(dict)  # a cache of whether each item appeals to them
    dearest: dict[str, int] = scratch(dict)  # and of the dearest that does, by pot
    gone: bool = scratch(False)
    appetite: int = scratch(0)
    tool_from: Account | None = scratch(None)

    def wealth(self) -> int:
        return self.coin + self.tally


@attr.s(auto_attribs=True, eq=False, slots=True)
class Fate:
    """All that is kept of somebody who is gone."""

    fate: str = seen("")  # `died` or `left`
    cause: str = seen("", names="cause")
    fate_day: int = seen(0)
    fate_place: str = seen("", names="place")  # empty is home
    born_on: int = seen(0)
    ties: dict[str, str] = seen(dict)  # as they were at the end
    went_with: str = seen("", names="settler")  # the one of their household who chose to go
    arrived: int = seen(0)
    want: str = seen("", names="reason")
    heir: str = seen("", names="settler")
