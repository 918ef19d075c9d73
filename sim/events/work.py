"""Work."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from sim.events.base import (
    ActivityName,
    BuildingName,
    Event,
    ItemName,
    Rolled,
    Seen,
    SiteName,
    Who,
    event,
)


class AtJob(Event):
    """Names a settler's job: an activity, and its site, product or building if it has one."""

    who: Seen[Who]
    activity: Seen[ActivityName]
    site: Seen[SiteName] = ""
    item: Seen[ItemName] = ""
    building: Seen[BuildingName] = ""


class JobFields(TypedDict):
    """Those of `AtJob` that name the job."""

    activity: str
    site: NotRequired[str]
    item: NotRequired[str]
    building: NotRequired[str]


class Work(AtJob):
    """A day's work. In the log it has its activity's own `event`, if that has one."""


@event("chose")
class Chose(AtJob):
    """A job changes; a day of rest has no other event. It has the `trade` if that is theirs."""

    reason: str  # see `reasons`
    trade: str = ""


@event("gathered", seen=True, also=("foraged", "hunted"))
class Gathered(Work):
    """A day on the land. `left_behind` was too much to carry."""

    dice: Rolled
    bonus: int
    check: int
    count: Seen[int]
    left_behind: int = 0


@event("crafted", seen=True, also=("preserved",))
class Crafted(Work):
    """A day at the bench. `used` is the materials' worth. An unfinished piece has
    `progress` of its `cost`. A day with `challenges` has all its `checks`, and may be `ruined`."""

    dice: Rolled
    bonus: int
    check: int
    count: Seen[int]
    used: int
    progress: int = 0
    cost: int = 0
    challenges: Sequence[str] = ()
    checks: Sequence[int] = ()
    ruined: bool | None = None


Yielding = Gathered | Crafted  # work that has a `count` of an `item`


@event("built", seen=True)
class Built(Work):
    """A day's `points` of labour on a building, or on its `repair`."""

    dice: Rolled
    check: int
    points: int
    repair: Seen[bool]
    wage: int


@event("scouted", seen=True)
class Scouted(Work):
    """A day's search for new land. If they `saw` any, the events that follow say what."""

    dice: Rolled
    check: int
    clue: bool
    wage: int
    saw: bool = False


@event("laboured", seen=True)
class Laboured(Work):
    """A day of public work, which takes no check."""

    wage: int


@event("idled")
class Idled(AtJob):
    """A settler shirks the day's job."""


@event("calamity_averted")
class CalamityAverted(Event):
    """A saving throw after a ruin succeeds."""

    who: Who
    dice: Rolled
    bonus: int


@event("calamity", seen=True, called="calamity")
class Calamity(Event):
    """A saving throw after a ruin fails. `kind` is `polluted` (`count` of an `item`), `workshop`
    (a `building`) or `bench` (for `days`)."""

    who: Seen[Who]
    dice: Rolled
    bonus: int
    kind: Seen[str]
    item: Seen[ItemName] = ""
    count: int | None = None
    building: Seen[BuildingName] = ""
    days: int | None = None


@event("learned", seen=True)
class Learned(Event):
    """Practice has made a settler trained."""

    who: Seen[Who]
    activity: Seen[ActivityName]


@event("tool_broke", seen=True)
class ToolBroke(Event):
    """`left` is how many the colony still has."""

    who: Seen[Who]
    item: Seen[ItemName]
    left: int


@event("discovered", seen=True, called="discovery")
class Discovered(Event):
    """A site becomes known. The `note` is the scenario's on it."""

    who: Seen[Who] = ""
    site: Seen[SiteName]
    activity: Seen[ActivityName]
    note: str = ""
