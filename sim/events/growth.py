"""The colony's stage, and its name abroad."""

from sim.events.base import Cause, Event, Seen, event


@event("stage_reached", seen=True, called="stage", since=2)
class StageReached(Event):
    """The colony has grown into it."""

    stage: Seen[str]


@event("stage_lost", seen=True, since=2)
class StageLost(Event):
    """The colony is that no longer."""

    stage: Seen[str]


@event("renown_changed", since=2)
class RenownChanged(Event):
    """It has moved `by` so much, and is now `renown`."""

    by: int
    renown: int
    cause: Cause = ""
