"""Reading people's ages, ties and households. `sim.engine.folk` changes them.

A tie is kept by both people, under "kind:name", as its day and its reason: "212 Ada fed Bram".
A secret one has a "?" after its day. Ties of blood outlast a death or a leaving, and no others do.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from sim.scenario.model.ties import (
    CHILD,
    FRIEND,
    LOST,
    PARENT,
    PARTNER,
    RIVAL,
    SAVED,
    SAVIOUR,
    SIBLING,
)

if TYPE_CHECKING:  # the views use some of these functions, and have no world
    from sim.world.people.settler import Settler
    from sim.world.places.place import Place
    from sim.world.world import World

SECRET: Final = "?"
DEAR: Final = (PARTNER, PARENT, CHILD, SIBLING, FRIEND, SAVED, SAVIOUR)  # the dearest first


def tie_key(kind: str, other: str) -> str:
    return f"{kind}:{other}"


def tie_value(day: int, because: str, secret: bool) -> str:
    return f"{day}{SECRET if secret else ''} {because}"


def read_tie(value: str) -> tuple[int, str, bool]:
    """Its day, its reason, and whether it is a secret."""
    day, _, because = value.partition(" ")
    return int(day.rstrip(SECRET)), because, day.endswith(SECRET)


def read_memory(key: str) -> tuple[int, int, str]:
    """Its day, its place among that settler's memories, and whose deed it was."""
    day, nth, by = key.split(" ", 2)
    return int(day), int(nth), by


def names_in(ties: dict[str, str], kind: str) -> list[str]:
    names = []
    for key in ties:
        if key.startswith(kind) and key[len(kind)] == ":":
            names.append(key[len(kind) + 1 :])
    if len(names) > 1:
        names.sort()
    return names


def tied_to(settler: Settler, kind: str) -> list[str]:
    """Those who are that to them, by name. A parent, child or sibling may be gone."""
    return names_in(settler.ties, kind)


def has_tie(settler: Settler, kind: str, other: str) -> bool:
    return len(settler.ties) > 0 and tie_key(kind, other) in settler.ties


def living_ties(world: World, settler: Settler, kind: str) -> list[Settler]:
    names = world.in_order(tied_to(settler, kind))
    return [world.by_name[name] for name in names if name in world.by_name]


def is_dear(world: World, settler: Settler, kind: str, name: str) -> bool:
    """Whether that tie is to somebody living whom they would stand by."""
    return kind in DEAR and name in world.by_name and name not in settler.rivals


def has_company(place: Place, settler: Settler) -> bool:
    """Whether anybody dear to them is at hand."""
    for key in settler.ties:
        kind, _, name = key.partition(":")
        if is_dear(place.world, settler, kind, name) and at_hand(place, place.world.by_name[name]):
            return True
    return False


def dear_ones(world: World, settler: Settler) -> list[Settler]:
    """The dearest first."""
    ranked = []
    for key in settler.ties:
        kind, _, name = key.partition(":")
        if is_dear(world, settler, kind, name):
            ranked.append((DEAR.index(kind), world.first_names.get(name, name), name))
    ranked.sort()
    dear: list[Settler] = []
    for _, _, name in ranked:
        if world.by_name[name] not in dear:
            dear.append(world.by_name[name])
    return dear


def at_hand(place: Place, settler: Settler) -> bool:
    return settler.place == place.name and not settler.away and not settler.gone


def is_single(world: World, settler: Settler) -> bool:
    """And free to court: not for a year after a death, nor if the GM keeps them offstage."""
    if settler.child or settler.player or settler.offstage or tied_to(settler, PARTNER):
        return False
    bereaved = settler.mourned_on > 0 and world.day - settler.mourned_on < world.content.year
    return not (bereaved and tied_to(settler, LOST)) and not settler.due_on


def age_of(world: World, settler: Settler) -> int:
    """In whole years, or -1 if they have no age."""
    if settler.born_on and world.content.years_differ:
        return world.content.scenario.age(settler.born_on, world.day)
    return (world.day - settler.born_on) // world.content.year if settler.born_on else -1


def ties_of(world: World, name: str) -> dict[str, str]:
    """Of somebody who is here or gone."""
    if name in world.by_name:
        return world.by_name[name].ties
    return world.gone[name].ties if name in world.gone else {}


def forebears(world: World, name: str) -> list[str]:
    """Themselves, their parents, and so on up."""
    line = [name]
    for each in line:
        line.extend([n for n in names_in(ties_of(world, each), PARENT) if n not in line])
    return line


def are_kin(world: World, one: Settler, other: Settler) -> bool:
    """Whether they have a forebear in common, or forebears who are siblings."""
    theirs = forebears(world, other.name)
    for name in forebears(world, one.name):
        if name in theirs:
            return True
        for sibling in names_in(ties_of(world, name), SIBLING):
            if sibling in theirs:
                return True
    return False


def children_of(world: World, settler: Settler) -> list[Settler]:
    """Those who are here, grown or not."""
    return living_ties(world, settler, CHILD)


def household_of(settler: Settler) -> list[Settler]:
    """All of it, in order of arrival. Somebody who lives alone is their own."""
    return settler.housemates or [settler]


def read_households(world: World) -> None:
    """When a world is built."""
    households: dict[str, list[Settler]] = {}
    for settler in sorted(world.by_name.values(), key=lambda settler: settler.number):
        settler.rivals = tied_to(settler, RIVAL)
        if settler.household:
            settler.housemates = households.setdefault(settler.household, [])
            settler.housemates.append(settler)
