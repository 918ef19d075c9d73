"""From a line of a log to its event."""

from sim.events.base import KINDS, Entry, Event
from sim.events.work import Built, Crafted, Gathered, Laboured, Scouted, Work


class Unknown(Event):
    """Written by a newer Frontier."""


def read(entry: Entry) -> Event:
    """The event shares the line's dictionary, so reading copies nothing."""
    if "activity" in entry and ("check" in entry or "wage" in entry):
        return _work(entry).of(entry)
    return KINDS.get(entry["event"], Unknown).of(entry)


def _work(entry: Entry) -> type[Work]:
    """A scenario names the events of its own activities, so work is known by its fields."""
    if "count" in entry:
        return Crafted if "used" in entry else Gathered
    return Built if "points" in entry else Scouted if "clue" in entry else Laboured
