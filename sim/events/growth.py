"""The colony's stage, its comforts, and its name abroad."""

from sim.events.base import BuildingName, Cause, Event, Seen, SiteName, event


@event("stage_reached", seen=True, called="stage", since=2)
class StageReached(Event):
    """With so many `people`, it has grown into it. `known_for` is the building of its calling."""

    stage: Seen[str]
    people: int
    known_for: BuildingName = ""


@event("stage_lost", seen=True, called="stage", since=2)
class StageLost(Event):
    """With so many `people` it is that no longer, and is `now` a lesser one."""

    stage: Seen[str]
    people: int
    now: Seen[str] = ""


@event("renown_changed", since=2)
class RenownChanged(Event):
    """It has moved `by` so much, and is now `renown`. Its slow drift is not told."""

    by: int
    renown: int
    cause: Cause = ""


@event("site_failing", seen=True, since=2)
class SiteFailing(Event):
    """It has been stripped for so long that a third of its regrowth is lost."""

    site: Seen[SiteName]


@event("enjoyed", since=2)
class Enjoyed(Event):
    """The moves are the comforts that people used up since the last."""
