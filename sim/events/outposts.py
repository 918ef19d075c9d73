"""Outposts and their porters."""

from sim.events.base import Cause, Event, ItemName, Seen, SiteName, event
from sim.events.road import Members, PlaceName


@event("outpost_planned", seen=True, since=2)
class OutpostPlanned(Event):
    """The colony sends a party to live at a `site`, for the `item` that it yields."""

    members: Seen[Members]
    outpost: Seen[PlaceName]
    site: Seen[SiteName]
    item: Seen[ItemName]


@event("hands_moved", seen=True, since=2)
class HandsMoved(Event):
    """The colony sends more people out to an `outpost`, or calls them `home` from it."""

    members: Seen[Members]
    outpost: Seen[PlaceName]
    home: Seen[bool] = False
    cause: Seen[Cause]


@event("loaded", seen=True, since=2)
class Loaded(Event):
    """A party on an errand takes its load, and its food for the road. The moves say what."""

    members: Seen[Members]


@event("delivered", seen=True, since=2)
class Delivered(Event):
    """The porters between home and an `outpost` hand over their load at one or the other."""

    members: Seen[Members]
    outpost: Seen[PlaceName]


@event("paid_porters", since=2)
class PaidPorters(Event):
    """Each has a day's `wage` put on their tally."""

    members: Members
    wage: int
