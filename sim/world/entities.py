"""What the log calls places and things. Whoever only reads a log needs no more of the world."""

from collections.abc import Mapping
from typing import Final

Value = int | str
Values = Mapping[str, Mapping[str, Value]]
Holdings = Mapping[str, Mapping[str, int]]

HOME: Final = ""  # the name of the place where the colony began

# The kinds of place. Home has none.
OUTPOST: Final = "outpost"
PARTY: Final = "party"
CACHE: Final = "cache"

MAP: Final = "map"
PLACE: Final = "place:"
MATTER: Final = "matter:"
SEQUEL: Final = "sequel:"
AT: Final = "@"  # between a building or site that each place has, and an outpost's name


def own(name: str, place: str) -> str:
    """What a building or a site is saved as, when each place has its own."""
    return f"{name}{AT}{place}" if place else name


def entity_of(place: str) -> str:
    return PLACE + place if place else "colony"


def places_in(values: Values) -> list[str]:
    """The names of the outposts, parties and caches."""
    return [entity.removeprefix(PLACE) for entity in values if entity.startswith(PLACE)]


def numbered(values: Values, prefix: str) -> list[int]:
    found = [entity for entity, its in values.items() if entity.startswith(prefix) and its]
    return sorted([int(entity.removeprefix(prefix)) for entity in found])
