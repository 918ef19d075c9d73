"""What passes the screen by declaration: the seen fields of seen events, and of saved state."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, get_origin

from sim import events
from sim.views.screen.names import KnownNames
from sim.world.fields import Field, saved_fields
from sim.world.saving import CLASSES


def seen_fields(event: events.Event) -> events.Entry:
    """Its line with only those. Any other that it must have is blank."""
    told: events.Entry = {"day": event.day, "event": event.event, "place": event.place}
    told["on_road"], told["matter"] = event.on_road, event.matter
    kind: type = type(event)
    for name, blank in _told_fields(kind):
        told[name] = getattr(event, name) if blank is None else blank()
    return told


@cache
def _told_fields(kind: type) -> list[tuple[str, Any]]:
    """Each with what makes its blank, unless it is seen."""
    told: list[tuple[str, Any]] = []
    for field in events.fields_of(kind):
        blank = get_origin(field.type) or field.type
        if field.seen or not field.optional:
            told.append((field.name, None if field.seen else tuple if blank is Sequence else blank))
    return told


@cache
def _naming_fields(kind: type) -> list[events.base.Field]:
    return [field for field in events.fields_of(kind) if field.names]


def without_secret_names(event: events.Event, told: events.Entry, names: KnownNames) -> bool:
    """Take hidden names out of what is `told` of an event. False if it is about one of them."""
    if names.hides("place", event.place):
        return False
    kind: type = type(event)
    for field in _naming_fields(kind):
        if not (value := told.get(field.name)):
            continue
        if isinstance(value, dict):
            told[field.name] = {k: n for k, n in value.items() if not names.hides(field.names, k)}
        elif isinstance(value, list):
            told[field.name] = [name for name in value if not names.hides(field.names, name)]
        elif names.hides(field.names, value):
            if field.names not in ("cause", "reason"):
                return False
            told[field.name] = ""
    return True


@cache
def _seen_state(entity_kind: str) -> dict[str, Field]:
    classes = CLASSES.get(entity_kind, ())
    return {field.name: field for kind in classes for field in saved_fields(kind) if field.seen}


@lru_cache(maxsize=1 << 14)
def seen_field(entity_kind: str, key: str) -> Field | None:
    """The field that a value belongs to, if it is seen."""
    return _seen_state(entity_kind).get(key.partition(":")[0])


def seen_values(entity_kind: str, values: Mapping[str, Any], names: KnownNames) -> dict[str, Any]:
    return {
        key: value
        for key, value in values.items()
        if value and (field := seen_field(entity_kind, key))
        if not (field.names and names.hides(field.names, key.partition(":")[2] or value))
    }
