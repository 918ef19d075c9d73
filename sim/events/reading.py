"""From a line of a log to its event."""

import re
from collections.abc import Iterable
from functools import cache

from sim.events.base import KINDS, Entry, Event, Who, fields_of
from sim.events.work import Built, Crafted, Gathered, Laboured, Scouted, Work


class Unknown(Event):
    """Written by a newer Frontier."""

    who: Who = ""


def read(entry: Entry) -> Event:
    """The event shares the line's dictionary, so reading copies nothing."""
    if "activity" in entry and ("check" in entry or "wage" in entry):
        return _work(entry).of(entry)
    return KINDS.get(entry["event"], Unknown).of(entry)


def read_all(entries: Iterable[Entry], but: Iterable[type[Event]] = ()) -> list[Event]:
    """To save time, kinds that are of no interest can be left unread."""
    unread = {kind.name for kind in but}
    return [read(entry) for entry in entries if entry["event"] not in unread]


def named(event: Event, what: str) -> list[str]:
    """What it names of one kind of thing, such as "settler", in the fields that hold one name."""
    kind: type = type(event)  # mypy does not know that a class of events is hashable
    return [name for field in _naming(kind, what) if (name := getattr(event, field))]


def names_any(event: Event, settlers: list[str]) -> bool:
    """Whether one of them takes part in it, or stands in its cause."""
    kind: type = type(event)
    names = list(getattr(event, "cast", {}).values())
    for field in fields_of(kind):
        value = getattr(event, field.name) if field.names else ""
        if field.names == "settler":
            names += [value] if isinstance(value, str) else value
        elif field.names == "account":
            names.append(value.removeprefix("settler:"))
        elif field.names in ("cause", "reason"):
            names += [it for it in settlers if re.search(rf"(?<!\w){re.escape(it)}(?!\w)", value)]
    return any(name in settlers for name in names)


@cache
def _naming(kind: type, what: str) -> list[str]:
    return [field.name for field in fields_of(kind) if field.names == what and field.type is str]


def _work(entry: Entry) -> type[Work]:
    """A scenario names the events of its own activities, so work is known by its fields."""
    if "count" in entry:
        return Crafted if "used" in entry else Gathered
    return Built if "points" in entry else Scouted if "clue" in entry else Laboured
