"""Shipped parts, such as `map`: files that add to a scenario or a run only what it lacks."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim.core.matching import find, fold, match
from sim.scenario.model.data import to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, record
from sim.scenario.toml import values
from sim.scenario.toml.faults import Key, Table, Where
from sim.scenario.toml.files import is_of_a_part
from sim.scenario.toml.merge import tidy_key

_AMENDED = ("seasons", "weather")  # a part adds keys to their entries, and never an entry
# A shipped entry of these tables, or any of a part's, goes with whatever it names.
_DROP_OUT = ("sites", "encounters", "stages", "matters")
_WEIGHTS = (
    "terrain", "favoured", "plus", "odds", "guarded_by", "checks", "growth", "loses", "rarity",
)  # fmt: skip
# The keys that show an entry to be a file's own, and no change to a part's.
_WHOLE = {
    "sites": [{"activity", "stock"}],
    "items": [{"cost"}],
    "activities": [{"yields"}, {"kind"}],
    "recipes": [{"from"}],
    "buildings": [{"labour", "materials"}, {"labour", "standing"}],
    "fortunes": [{"text"}],
    "matters": [{"text", "options"}],
}
_LEADS_TO = {"then": "matters", "fortune": "fortunes", "ailment": "ailments"}
_FIELDS = record(Scenario).fields


def lacking(part: Table, scenario: dict[str, Any]) -> Table:
    """What of the part the scenario has not got, and has not removed."""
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
    return wanted


def picked(part: Table, names: list[str]) -> Table:
    """Only those entries of the part, with the sequels, fortunes and ailments that they lead to."""
    if "" in names:
        return part
    tables = entries_of(part)
    known = {name: key for key, entries in tables.items() for name in entries}
    todo = [(known[it], it) for it in (match(name, known, "shipped entry") for name in names)]
    wanted = set()
    while todo:
        key, name = entry = todo.pop()
        if entry not in wanted and name in tables.get(key, ()):
            wanted.add(entry)
            todo += _led_to(tables[key][name])
    for key, entries in tables.items():
        for name in [name for name in entries if (key, name) not in wanted]:
            del entries[name]
    return tables


def _led_to(typed: Any) -> Iterator[tuple[str, str]]:
    for each in typed if isinstance(typed, list) else ():
        yield from _led_to(each)
    for key, value in typed.items() if isinstance(typed, dict) else ():
        if key in _LEADS_TO:
            yield from ((_LEADS_TO[key], name) for name in values.listed(value))
        else:
            yield from _led_to(value)


def as_had(scenario: Scenario) -> dict[str, Any]:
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
    """An entry that a file gives whole is its own, though a part has one of that name."""
    for key, typed in own.items():
        key = tidy_key(str(key))
        entries = base.get(key)
        if key == "matters" and own.where.trusted:
            continue  # a shipped base rewords them, scene and options alike
        if key in _WHOLE and isinstance(entries, Table) and isinstance(typed, dict):
            for name, entry in typed.items():
                keys = set(map(tidy_key, entry)) if isinstance(entry, dict) else set()
                whole = any(keys >= telling for telling in _WHOLE[key])
                if whole and (shipped := find(name, entries)) and _gives_way(entries[shipped]):
                    del entries[shipped]


def _gives_way(entry: Any) -> bool:
    return isinstance(entry, Table) and is_of_a_part(entry.where)


def entries_of(part: Table) -> Table:
    tables = Table(part.where)
    for key, value in part.items():
        if is_named(_FIELDS[key].shape):
            tables.put(key, value, part.wheres[key])
    return tables


def drop_orphans(tree: dict[str, Any], faulty: Iterable[Where], begun: bool) -> bool:
    """Take out the shipped entries that have these faults, and give whether there were any.

    What is shipped is sound as shipped, so it is at fault only for naming what a scenario lacks.
    A run that has `begun` loses nothing that it has.
    """
    dropped = False
    for where in faulty:
        if not (where.trusted and where.path[1:]) or (begun and not where.toml):
            continue
        key, name, *keys = where.path
        table = tree.get(str(key))
        if not (isinstance(table, Table) and (is_of_a_part(where) or key in _DROP_OUT)):
            continue
        if is_named(_FIELDS[str(key)].shape) and (name := find(str(name), table) or ""):
            if _drop_weight(table[name], keys):
                dropped = True
            elif _is_untouched(table[name]):
                del table[name]
                table.removed.add(fold(name))
                dropped = True
    return dropped


def _is_untouched(typed: Any) -> bool:
    """A fault that the GM's own change may have caused must be told."""
    if not isinstance(typed, Table):
        return True
    return all(typed.wheres[key].trusted and _is_untouched(typed[key]) for key in typed)


def _drop_weight(entry: Any, keys: list[Key]) -> bool:
    """An entry does without one of its weights, though an encounter not without all."""
    if len(keys) < 2 or keys[-2] not in _WEIGHTS:
        return False
    for key in keys[:-1]:
        entry = entry[key]
    if not isinstance(entry, dict) or (keys[-2] == "terrain" and len(entry) == 1):
        return False
    return entry.pop(keys[-1], None) is not None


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
