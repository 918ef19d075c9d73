"""Saved fields as the log has them: `[entity, key, whole number or text]`.

The engine assigns fields freely. When a day or a record closes, whatever differs from the last time
is written down, so no change can be forgotten. A value of 0 or "" is absent. A table or a list is
spread over keys such as `pots:food`.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from sim.world.effects import look_ahead, read_place, read_settler
from sim.world.entities import (
    HOME,
    MAP,
    MATTER,
    OUTPOST,
    PARTY,
    PLACE,
    SEQUEL,
    Holdings,
    Value,
    Values,
    entity_of,
    numbered,
    own,
)
from sim.world.fields import saved_fields
from sim.world.goods import COIN, SETTLER
from sim.world.map.atlas import atlas_of
from sim.world.matters import Matter, Sequel
from sim.world.people.settler import ABILITIES, Fate, Settler
from sim.world.people.ties import read_households
from sim.world.places.journey import Journey
from sim.world.places.land import Building, Site
from sim.world.places.market import Market
from sim.world.places.place import Place
from sim.world.setup import add_place, lay_out_work, new_settler
from sim.world.world import Exploration, Sky, World

Change = tuple[str, str, Value]

_SPREAD = (dict, list)

# The classes behind each kind of entity, which is what stands before the colon in its name.
CLASSES: dict[str, tuple[type, ...]] = {
    "colony": (World, Sky, Place),
    MAP: (Exploration,),
    "place": (Place, Journey),
    "settler": (Settler, Fate),
    "site": (Site,),
    "building": (Building,),
    "market": (Market,),
    "matter": (Matter,),
}


def entities(world: World) -> list[tuple[str, object]]:
    """Everything that has saved fields, but for those who are gone."""
    found: list[tuple[str, object]] = [("colony", world), ("colony", world.sky), (MAP, world.known)]
    found += [(f"site:{name}", site) for name, site in world.sites.items()]
    found += [(f"{MATTER}{number}", each) for number, each in world.matters.items()]
    found += [(f"{SEQUEL}{number}", each) for number, each in world.sequels.items()]
    for place in world.places.values():
        here = place.name
        found.append((entity_of(here), place))
        if place.kind == PARTY:
            found.append((entity_of(here), place.journey))
        found += [(settler.account, settler) for settler in place.settlers]
        found += [(f"site:{own(name, here)}", site) for name, site in place.own_sites.items()]
        found += [(f"building:{own(name, here)}", each) for name, each in place.buildings.items()]
        found += [(market.account, market) for market in place.markets]
    return found


@cache
def _reader(kind: type) -> tuple[list[str], Callable[[object], tuple[Any, ...]]]:
    """The names of a class's saved fields, and a quick way to read them all."""
    fields = saved_fields(kind)
    paths = [f"{field.name}.name" if field.by_name else field.name for field in fields]
    read: Callable[[object], Any] = attrgetter(*paths)
    return [field.name for field in fields], read if paths[1:] else lambda thing: (read(thing),)


def _parts(value: dict[str, Value] | list[str]) -> Mapping[str, Value]:
    """A list is saved as the place of each entry."""
    return value if isinstance(value, dict) else {key: nth for nth, key in enumerate(value, 1)}


def spread(field: str, value: Any) -> dict[str, Value]:
    if isinstance(value, _SPREAD):
        return {f"{field}:{key}": part for key, part in _parts(value).items() if part}
    return {field: value + 0 if isinstance(value, bool) else value} if value else {}


def values_of(thing: object) -> dict[str, Value]:
    kind: type = type(thing)
    names, read = _reader(kind)
    values: dict[str, Value] = {}
    for name, value in zip(names, read(thing), strict=True):
        values |= spread(name, value)
    return values


def all_values(world: World) -> dict[str, dict[str, Value]]:
    values = {SETTLER + name: values_of(fate) for name, fate in world.gone.items()}
    for entity, thing in entities(world):
        values.setdefault(entity, {}).update(values_of(thing))
    return values


class Recorder:
    """Remembers the values last written down, and gives what has changed since."""

    def __init__(self, recorded: Values) -> None:
        self._recorded = {entity: dict(values) for entity, values in recorded.items()}
        self._last: dict[tuple[str, type], list[Any]] = {}  # as fields: quicker to compare
        self._gone = 0

    def changes(self, world: World) -> list[Change]:
        changes: list[Change] = []
        standing = set()
        for entity, thing in entities(world):
            kind: type = type(thing)
            key, (names, read) = (entity, kind), _reader(kind)
            now, last = read(thing), self._last.get(key)
            standing.add(key)
            if last is None:
                self._last[key] = [_copy(value) for value in now]
                changes += differences(entity, self._take(entity, names), values_of(thing))
                continue
            for nth, value in enumerate(now):
                if value is last[nth] or value == last[nth]:
                    continue
                name = names[nth]
                if isinstance(value, (dict, list)):
                    changes += differences(entity, _parts(last[nth]), _parts(value), f"{name}:")
                else:
                    changes.append((entity, name, 1 if value is True else value or 0))
                last[nth] = _copy(value)
        if len(standing) < len(self._last) or self._recorded or len(world.gone) > self._gone:
            changes += self._farewells(world, standing)
        return sorted(changes)  # so that a resumed run writes the very lines of an unbroken one

    def look_again_at_the_gone(self, world: World) -> None:
        """Before their fates are changed, which are otherwise written down only once."""
        for name, fate in list(world.gone.items())[: self._gone]:
            self._recorded[SETTLER + name] = values_of(fate)
        self._gone = 0

    def _take(self, entity: str, names: list[str]) -> dict[str, Value]:
        """What the log holds of these fields. Other classes may share the entity."""
        recorded = self._recorded.get(entity, {})
        return {key: recorded.pop(key) for key in list(recorded) if key.partition(":")[0] in names}

    def _farewells(self, world: World, standing: set[tuple[str, type]]) -> list[Change]:
        """Whatever is no more loses its values. Somebody who is gone has their fate instead."""
        before, self._recorded = self._recorded, {}
        for entity, kind in [key for key in self._last if key not in standing]:
            for name, value in zip(_reader(kind)[0], self._last.pop((entity, kind)), strict=True):
                before.setdefault(entity, {}).update(spread(name, value))
        fates = {SETTLER + name: fate for name, fate in list(world.gone.items())[self._gone :]}
        self._gone = len(world.gone)
        changes = []
        for entity in before | fates:
            after = values_of(fates[entity]) if entity in fates else {}
            changes += differences(entity, before.get(entity, {}), after)
        return changes


def _copy(value: Any) -> Any:
    return value.copy() if isinstance(value, _SPREAD) else value


def differences(
    entity: str, before: Mapping[str, Value], after: Mapping[str, Value], prefix: str = ""
) -> list[Change]:
    changes = []
    for key, value in after.items():
        if value and value != before.get(key):
            changes.append((entity, f"{prefix}{key}", value))
    for key, value in before.items():
        if value and not after.get(key):
            changes.append((entity, f"{prefix}{key}", 0))
    return changes


@lru_cache(2**14)  # every future of a forecast is filled from the same values
def _gathered(kind: type, values: tuple[tuple[str, Value], ...]) -> list[tuple[str, Any]]:
    """The reverse of `spread`: by field, its value or else a table of its parts in their order."""
    fields = {field.name for field in saved_fields(kind) if not field.by_name}
    found: dict[str, Any] = {}
    for key, value in sorted(values, key=lambda entry: (str(entry[1]).zfill(9), entry[0])):
        field, is_part, part = key.partition(":")
        if field in fields and is_part:
            found.setdefault(field, {})[part] = value
        elif field in fields:
            found[field] = value
    return list(found.items())


def _fill(thing: object, values: Mapping[str, Value]) -> None:
    kind: type = type(thing)
    for field, value in _gathered(kind, tuple(values.items())):
        current = getattr(thing, field)
        if type(current) is dict:
            current.update(value)
        elif type(current) is list:
            current.extend(value)
        else:
            setattr(thing, field, type(current)(value))


def restore(world: World, day: int, holdings: Holdings, values: Values) -> None:
    """Fill an empty world with a replayed state."""
    world.begin(day)
    others = [(its.get("number", 0), entity) for entity, its in values.items() if "kind" in its]
    for _, entity in sorted(others):
        add_place(world, entity.removeprefix(PLACE), str(values[entity]["kind"]))
    world.matters = {number: Matter(number) for number in numbered(values, MATTER)}
    world.sequels = {number: Sequel(number) for number in numbered(values, SEQUEL)}
    for entity, thing in entities(world):
        _fill(thing, values.get(entity, {}))
    world.places_made = int(values.get("colony", {}).get("places_made", 0))
    world.atlas = atlas_of(world.content.scenario, world.map_seed)
    if any(place.kind == OUTPOST for place in world.places.values()):
        for place in world.places.values():
            lay_out_work(place)  # now that it is known which of them works each site
    for entity, kept in values.items():
        if entity.startswith(SETTLER) and kept:
            _bring_back(world, entity.removeprefix(SETTLER), kept)
    for account in world.accounts():
        for name, held in holdings.get(account.account, {}).items():
            if name == COIN:
                account.coin = held
            elif held:
                account.add(world.content.item(name), held)
    read_households(world)
    for place in world.places.values():
        place.settlers.sort(key=lambda settler: settler.number)
        for settler in place.settlers:
            settler.put_by = sum(settler.pots.values())
            read_settler(world.content, settler)
        read_place(place)
    look_ahead(world)


def _bring_back(world: World, name: str, kept: Mapping[str, Value]) -> None:
    if "fate" in kept:
        world.gone[name] = Fate()
        _fill(world.gone[name], kept)
        return
    place = world.places[str(kept.get("place", HOME))]
    settler = world.by_name[name] = new_settler(place, name, str(kept.get("origin", "")))
    settler.abilities = dict.fromkeys(ABILITIES, 0)
    settler.job = place.work.jobs.get(str(kept.get("job")), settler.job)
    _fill(settler, kept)
    place.settlers.append(settler)
