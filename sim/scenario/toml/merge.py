"""Laying one file over another. The result has tidy keys, and remembers where each was typed."""

from functools import lru_cache
from typing import Any

from sim.core.matching import fold, unknown
from sim.scenario.model.commands import Command, Schedulable
from sim.scenario.model.data import part_to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Lookup, Many, Record, Shape, Value, is_named, narrowed, noun
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.toml import maps, verbs
from sim.scenario.toml.faults import Faults, Table, Where, where_in
from sim.scenario.toml.values import counted, listed

RESOLVED = Where("the scenario", trusted=True)
_REPLACED_WHOLE = ("coins", "from", "prizes")


@lru_cache(maxsize=1024)
def tidy_key(key: str) -> str:
    return fold(key).replace(" ", "_").replace("-", "_")


class Merger:
    def __init__(self, faults: Faults, respell: bool = True, keeps_false: bool = False) -> None:
        self.faults = faults
        self.respell = respell  # whether a later spelling of a name is the one shown
        self.keeps_false = keeps_false  # `name = false` is for a later merge to carry out
        self.insists = True  # that what is removed be there
        self.tidy = False  # what is laid on was merged before, so a new entry is taken as it is

    def merge(self, shape: Shape, base: Any, over: Any, where: Where, key: str = "") -> Any:
        """`over` laid on `base`, which is None or an earlier result, and is used up.

        Whatever is not of the right shape is passed along for the reader to refuse.
        """
        if isinstance(shape, Record):
            return self._record(shape, base, over, where) if isinstance(over, dict) else over
        if isinstance(shape, Lookup):
            if shape.each[0] is int and isinstance(over, str | list):
                over = self._counts(over, where)
            if not isinstance(over, dict):
                return over
            if key == "hexes":
                over = maps.by_hex(over, where, self.faults)
            dated = key == "seasons" and isinstance(shape.each, Many)  # the calendar's
            whole = dated or key in _REPLACED_WHOLE
            return self._lookup(shape, None if whole else base, over, where, key)
        if isinstance(shape, Many) and isinstance(shape.each, Record):
            return self._records(shape.each, base, over, where)
        return over

    def opened(self, shape: Record | Lookup, base: Any, where: Where) -> Table:
        """`base` as a table to change. An entry that was read before is opened up only now."""
        if isinstance(shape, Record) and isinstance(base, shape.type):
            return self._record(shape, None, part_to_data(shape, base), RESOLVED)
        return base if isinstance(base, Table) else Table(where)

    def _record(self, shape: Record, base: Any, over: dict[str, Any], where: Where) -> Table:
        tidy = Table(where)
        for typed, value in over.items():
            key, here = tidy_key(str(typed)), where_in(over, typed, where)
            if key in tidy:
                self.faults.add(here, f'"{key}" is given twice. Keep one.')
            elif value is not None:
                tidy.put(key, value, here)
        shape = narrowed(shape, tidy)
        if issubclass(shape.type, Command) and shape.type.do:
            tidy = verbs.in_standard_words(shape, tidy, self.faults)
        table = None if base is None else self.opened(shape, base, where)
        for key, value in tidy.items():
            if (field := shape.fields.get(key)) and not isinstance(field.shape, Value):
                # A matter's events are given whole, though a scenario's add to its base's.
                whole = key == "events" and shape.type is not Scenario
                under = None if table is None or whole else table.get(key)
                tidy[key] = self.merge(field.shape, under, value, tidy.wheres[key], key)
        if table is None:
            return tidy
        table.where = where
        for key, value in tidy.items():
            table.put(key, value, tidy.wheres[key])
        return table

    def _lookup(
        self, shape: Lookup, base: Any, over: dict[str, Any], where: Where, key: str
    ) -> Table:
        base = base if isinstance(base, Table) else Table(where)
        entries = {fold(name): (name, value, base.wheres[name]) for name, value in base.items()}
        table = Table(where)
        table.removed = base.removed
        seen: dict[str, Where] = {}
        for typed, value in over.items():
            name, here = str(typed).strip(), where_in(over, typed, where)
            folded = fold(name)
            if folded in seen:
                self.faults.add(here, twice(name, seen[folded]))
                continue
            seen[folded] = here
            old_name, old, _ = entries.get(folded, (name, None, here))
            if removes(shape, value) and not self.keeps_false:
                if self.insists and folded not in entries and folded not in table.removed:
                    what = noun(key) if is_named(shape) else "entry"
                    self.faults.add(here, f"Nothing to remove. {unknown(name, base, what)}")
                entries.pop(folded, None)
                table.removed.add(folded)
            else:
                if old is not None or not self.tidy:
                    value = self.merge(shape.each, old, value, here)
                entries[folded] = (name if self.respell else old_name, value, here)
                table.removed.discard(folded)
        for name, value, here in entries.values():
            table.put(name, value, here)
        return table

    def _counts(self, over: str | list[Any], where: Where) -> Any:
        """A table of counts, from "5 rations, axe" or a list of such."""
        entries = listed(over)
        if not all(isinstance(entry, str) and len(entry) < 500 for entry in entries):
            return over
        table = Table(where)
        for name, count in map(counted, entries):
            if name in table:
                self.faults.add(where, f'"{name}" is given twice. Write it once, with a count.')
            table.put(name, count, where)
        return table

    def _records(self, shape: Record, base: Any, over: Any, where: Where) -> Any:
        """Settlers and events add to the base's; a settler of the same name changes that one."""
        single = isinstance(over, dict)
        if not (single or isinstance(over, list | tuple)):
            return over
        adds = shape.type in (SettlerSpec, Schedulable) and isinstance(base, list)
        entries = base if adds else []
        earlier = {_settler(entry): n for n, entry in enumerate(entries)}
        seen: dict[str, Where] = {}
        for n, typed in enumerate([over] if single else over):
            here = where if single else where_in(over, n, where)
            if isinstance(typed, str) and shape.type is SettlerSpec:
                typed = {"name": typed}
            entry = self.merge(shape, None, typed, here)
            who = _settler(entry) if shape.type is SettlerSpec else ""
            if who in seen:
                self.faults.add(here, twice(entry["name"], seen[who]))
            elif who and who in earlier:
                entries[earlier[who]] = self.merge(shape, entries[earlier[who]], typed, here)
            else:
                entries.append(entry)
            if who:
                seen[who] = here
        return entries


def removes(shape: Lookup, value: Any) -> bool:
    return value is False or (is_named(shape) and isinstance(value, str) and fold(value) == "false")


def _settler(entry: Any) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return fold(name) if isinstance(name, str) else ""


def twice(name: str, first: Where) -> str:
    return f'"{name}" is given twice (first in {first}). Rename or remove one.'
