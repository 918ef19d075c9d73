"""Matters: scenes that are raised by the colony's state, and cast with its people."""

from typing import Literal

import attrs

from sim.core.frozen import frozen
from sim.core.units import ALL, NEVER, Percent
from sim.rules.numbers import Ability, Roll
from sim.scenario.model.commands import Schedulable
from sim.scenario.model.names import ActivityName, MatterName, SeasonName


@frozen(kw_only=True)
class OutcomeSpec:
    """What comes of an option."""

    text: str = ""
    truth: str = ""  # for the GM alone
    reveals: bool = False  # who is in the hidden roles
    events: tuple[Schedulable, ...] = ()
    then: tuple[MatterName, ...] = ()  # a sequel: one of these that fits, when its day comes
    after: Roll = Roll(3, 10)  # days
    likely: Percent = ALL  # that there is one


@frozen(kw_only=True)
class RollSpec:
    """A check, as for a day's work."""

    by: str = ""  # a role, whose ability and training count
    ability: Ability = "wis"
    trained: ActivityName | None = None
    against: int
    plus: dict[str, int] = attrs.Factory(dict)  # by condition


@frozen(kw_only=True)
class OptionSpec(OutcomeSpec):
    label: str = ""
    when: tuple[str, ...] = ()  # it is open only if these hold as the matter is raised
    weight: int = 2  # in the colony's own choice
    favoured: dict[str, int] = attrs.Factory(dict)  # added to that, by condition of who decides
    roll: RollSpec | None = None
    fails: OutcomeSpec | None = None  # in place of the rest, if the roll does


@frozen(kw_only=True)
class MatterSpec:
    title: str = ""
    text: str
    truth: str = ""
    grave: bool = False
    off: bool = False
    where: Literal["home", "outpost", "road"] | None = None  # home, or a sequel's earlier place
    seasons: tuple[SeasonName, ...] = ()
    when: tuple[str, ...] = ()
    chance: Percent = NEVER  # in 30 days, while `when` holds
    again: int = 0  # days before chance can raise it again
    cast: dict[str, tuple[str, ...]] = attrs.Factory(dict)  # each role's conditions
    hidden: tuple[str, ...] = ()  # roles that the players do not learn
    outsiders: tuple[str, ...] = ()  # roles that are only names
    judge: str = ""  # the role that decides; else whoever leads the place
    days: int = 10
    events: tuple[Schedulable, ...] = ()  # as it is raised
    options: dict[str, OptionSpec]
