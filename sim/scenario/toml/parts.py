"""Shipped parts, such as `map`: files that add to a scenario or a run only what it lacks."""

from collections.abc import Iterator
from typing import Any

from sim.core.matching import find, fold
from sim.scenario.model.data import to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Lookup, Many, Record, Shape, Value, is_named, noun, record
from sim.scenario.model.specs import SiteSpec
from sim.scenario.toml.faults import Table
from sim.scenario.toml.merge import tidy_key
from sim.scenario.toml.values import listed

_AMENDED = ("seasons", "weather")  # a part adds keys to their entries, and never an entry
_DROP_OUT = ("sites", "encounters")  # a shipped entry goes with whatever it names
_SITE = record(SiteSpec)
_FIELDS = record(Scenario).fields
_TABLES = {noun(key): key for key, field in _FIELDS.items() if is_named(field.shape)}


def lacking(part: Table, scenario: dict[str, Any]) -> Table:
    """What of the part the scenario has not got, has not removed, and has the names for."""
    wanted = Table(part.where)
    for key, value in part.items():
        has = scenario.get(key)
        if not is_named(_FIELDS[key].shape):
            new = value if has is None else None
        elif isinstance(has, dict | None):
            new = _new_entries(key, value, {} if has is None else has)
        else:
            new = None  # the reader will refuse it
        if new:
            wanted.put(key, new, part.wheres[key])
    known = {
        (what, fold(name))
        for what, key in _TABLES.items()
        for table in (scenario.get(key), wanted.get(key))
        if isinstance(table, dict)
        for name in table
    }
    activities = scenario.get("activities")
    for name, activity in activities.items() if isinstance(activities, dict) else ():
        if isinstance(activity, dict) and activity.get("kind", "gather") != "gather":
            known.discard(("activity", fold(name)))  # it can have no site
    _drop(wanted, {pair for key in _DROP_OUT for pair in _names_in(key, wanted)} - known)
    return wanted


def as_typed(scenario: Scenario) -> dict[str, Any]:
    """A run's scenario for `lacking`: a key that a part amends is not there until it is set."""
    data = to_data(scenario)
    for key in _AMENDED:
        for name, entry in getattr(scenario, key).items():
            for each, field in record(type(entry)).fields.items():
                if getattr(entry, field.name) == field.default:
                    data[key][name].pop(each, None)
    return data


def _new_entries(key: str, entries: Table, has: dict[str, Any]) -> Table:
    new = Table(entries.where)
    for name, entry in entries.items():
        own = has.get(find(name, has) or "")
        if key in _AMENDED and isinstance(own, dict):
            entry = {each: value for each, value in entry.items() if each not in own}
        elif key in _AMENDED or own is not None or fold(name) in getattr(has, "removed", ()):
            continue
        if entry:
            new.put(find(name, has) or name, entry, entries.wheres[name])
    return new


def changed_by(own: Table, part: Table, base: Table) -> Table:
    """What of the part must lie under the file that takes it, for that to change or remove.

    The rest goes on top, so that the file's entries keep their order, which its dice follow.
    """
    typed = {tidy_key(str(key)): value for key, value in own.items()}
    under = Table(part.where)
    for key, value in part.items():
        if not is_named(_FIELDS[key].shape):
            if key not in base:
                under.put(key, value, part.wheres[key])
        elif key not in _AMENDED and isinstance(typed.get(key), dict):
            entries = Table(value.where)
            for name in value:
                if find(name, typed[key]) and not find(name, base.get(key) or ()):
                    entries.put(name, value[name], value.wheres[name])
            under.put(key, entries, part.wheres[key])
    return under


def make_way(base: Table, own: Table) -> None:
    """A site that a file gives whole is its own, though a part has one of that name."""
    sites = base.get("sites")
    typed = next((value for key, value in own.items() if tidy_key(str(key)) == "sites"), None)
    if not (isinstance(sites, Table) and isinstance(typed, dict)):
        return
    for name, site in typed.items():
        whole = isinstance(site, dict) and set(_SITE.required) <= set(map(tidy_key, site))
        if whole and (shipped := find(name, sites)) and _is_of_the_map(sites[shipped]):
            del sites[shipped]


def entries_of(part: Table) -> Table:
    tables = Table(part.where)
    for key, value in part.items():
        if is_named(_FIELDS[key].shape):
            tables.put(key, value, part.wheres[key])
    return tables


def drop_orphans(tree: dict[str, Any]) -> None:
    """Take out the shipped entries that name what the scenario has removed."""
    tables = {what: tree.get(key) for what, key in _TABLES.items()}
    removed = {(what, name) for what in tables for name in getattr(tables[what], "removed", ())}
    if removed:
        _drop(tree, removed)


def drop_unmapped(tree: dict[str, Any]) -> None:
    """Take out the shipped sites that only a map could hold, if there is none."""
    sites = tree.get("sites")
    if isinstance(sites, Table) and "map" not in tree:
        for name, site in list(sites.items()):
            if _is_of_the_map(site):
                del sites[name]
                sites.removed.add(fold(name))


def _is_of_the_map(site: Any) -> bool:
    """Whether it is as a shipped file has it, and only a map could hold it."""
    if not (isinstance(site, Table) and site.where.trusted and site.where.toml):
        return False
    return "terrain" in site or "outposts" in site


def _drop(tree: dict[str, Any], gone: set[tuple[str, str]]) -> None:
    for key in _DROP_OUT:
        table, shape = tree.get(key), _FIELDS[key].shape
        if not (isinstance(table, Table) and isinstance(shape, Lookup)):
            continue
        for name, entry in list(table.items()):
            if isinstance(entry, Table) and entry.where.trusted:
                _drop_weights(entry, gone)
                if gone.intersection(_names(shape.each, entry)):
                    del table[name]
                    table.removed.add(fold(name))


def _drop_weights(entry: Table, gone: set[tuple[str, str]]) -> None:
    """An encounter lasts while any terrain of its own does."""
    weights = entry.get("terrain")
    if isinstance(weights, Table):
        lost = [name for name in weights if ("terrain", fold(name)) in gone]
        for name in lost if len(lost) < len(weights) else ():
            del weights[name]


def _names_in(key: str, tree: Table) -> Iterator[tuple[str, str]]:
    return _names(_FIELDS[key].shape, tree.get(key, {}))


def _names(shape: Shape, typed: Any) -> Iterator[tuple[str, str]]:
    """The entries of other tables that this points to, each as its noun and its folded name."""
    if isinstance(shape, Value):
        kind = getattr(shape.type, "__name__", "")
        if kind.endswith("Name") and isinstance(typed, str):
            yield kind.removesuffix("Name").lower(), fold(typed)
    elif isinstance(shape, Many) and isinstance(typed, str | list):
        for each in listed(typed):
            yield from _names(shape.each, each)
    elif isinstance(shape, Lookup) and isinstance(typed, dict):
        for name, each in typed.items():
            yield from _names(shape.key, name)
            yield from _names(shape.each, each)
    elif isinstance(shape, Record) and isinstance(typed, dict):
        for key in typed.keys() & shape.fields.keys():
            yield from _names(shape.fields[key].shape, typed[key])
