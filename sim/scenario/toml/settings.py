"""Changing one dotted key of merged tables: `--set`, `--vary` and the `set` event."""

from typing import Any

from sim.core.errors import Refusal
from sim.core.hexes import read_hex
from sim.core.matching import find, fold, unknown
from sim.scenario.model.commands import Schedulable
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Lookup, Many, Record, Shape, Value, is_named, noun, record
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.toml.faults import Table, Where
from sim.scenario.toml.files import toml_value
from sim.scenario.toml.merge import Merger, removes, tidy_key
from sim.scenario.toml.reader import FILE_KEYS, unknown_key


def split(setting: str) -> tuple[str, Any]:
    """The key and value of "KEY=VALUE"."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    if not (key and equals):
        raise Refusal("Write it as KEY=VALUE, such as policy.rations=50%.")
    return key, value


def apply(tree: Table, key: str, value: Any, where: Where, merger: Merger) -> None:
    """Set the key in `tree`. It must be there already, unless a whole entry is given."""
    if tidy_key(key) in (*FILE_KEYS, "calendar.file", "map.file", "map.drawing"):
        raise Refusal(f'"{key}" names a file, so it can only be changed in the scenario itself.')
    _Setting(value, where, merger).within(record(Scenario), tree, key.split("."), "")


class _Setting:
    def __init__(self, value: Any, where: Where, merger: Merger) -> None:
        self.value, self.where, self.merger = value, where, merger

    def within(self, shape: Shape, old: Any, keys: list[str], table: str) -> Any:
        """`old`, which is the value of `table`, with the thing at `keys` changed."""
        if not keys:
            return self.merger.merge(shape, old, self._typed(shape), self.where, table)
        if isinstance(shape, Many) and isinstance(shape.each, Record):
            return self._listed(shape.each, old if isinstance(old, list) else [], keys, table)
        if isinstance(shape, Value | Many):
            raise Refusal(f'"{table}" is set whole. Leave out ".{".".join(keys)}".')
        old = self.merger.opened(shape, old, self.where)
        if isinstance(shape, Lookup):
            return self._entry(shape, old, keys, table)
        key = tidy_key(keys[0])
        if key not in shape.fields:
            raise Refusal(unknown_key(key, shape))
        new = self.within(shape.fields[key].shape, old.get(key), keys[1:], key)
        old.put(key, new, self.where if len(keys) == 1 else old.wheres.get(key, self.where))
        return old

    def _typed(self, shape: Shape) -> Any:
        """The value, which is read as TOML if it is a list, a table or in quotes."""
        value = self.value
        if not isinstance(value, str):
            return value
        if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
            return value[1:-1]
        if value.startswith(("[", "{")) and not isinstance(shape, Value):
            return toml_value(value)
        return value

    def _entry(self, shape: Lookup, old: Table, keys: list[str], table: str) -> Any:
        if table == "hexes" and keys[-1][:1].isalpha() and keys[1:]:  # any hex can be changed
            hex = read_hex(_unquoted(keys[:-1]))
            old.put(hex, self.within(shape.each, old.get(hex), keys[-1:], table), self.where)
            return old
        name, rest = _leading_name(keys, list(old)) if is_named(shape) else (None, [])
        if name is not None and rest:
            old[name] = self.within(shape.each, old[name], rest, table)
            return old
        value = False if fold(str(self.value)) == "false" else self._typed(shape.each)
        if name is None:
            name = _unquoted(keys)
            if is_named(shape) and not (isinstance(value, dict) or removes(shape, value)):
                raise Refusal(unknown(_unquoted(keys[:-1] or keys), old, noun(table)))
            if table == "coins" and find(name, old) is None:
                raise Refusal(unknown(name, old, "coin"))
        change = Table(self.where)
        change.put(name, value, self.where)
        # With no key given, the merger changes this entry even of a table that is replaced whole.
        return self.merger.merge(shape, old, change, self.where, table if is_named(shape) else "")

    def _listed(self, shape: Record, old: list[Any], keys: list[str], table: str) -> list[Any]:
        """An entry is found by its name or number. `settlers.count` is the one rolled group's."""
        tables = [entry for entry in old if isinstance(entry, Table)]
        entries = {str(entry["name"]): entry for entry in tables if entry.get("name")}
        names = list(entries)
        entries |= {str(n): entry for n, entry in enumerate(tables, 1)}
        name, rest = _leading_name(keys, list(entries))
        if name is None and shape.type is SettlerSpec and tidy_key(keys[0]) in shape.fields:
            groups = [str(n) for n, entry in enumerate(tables, 1) if not entry.get("name")]
            if len(groups) != 1:
                which = " or ".join(f"{table}.{n}.{keys[0]}" for n in (groups or names)[:5])
                raise Refusal(f"Say which settlers, as in {which or 'settlers={count=20}'}.")
            name, rest = groups[0], keys
        if name is None:
            if not names:
                raise Refusal(f"Give its number, of which there are {len(old)}: {table}.1.day")
            raise Refusal(unknown(_unquoted(keys[:-1] or keys), names, noun(table)))
        if not rest and fold(str(self.value)) == "false":
            return [entry for entry in old if entry is not entries[name]]
        if shape.type is Schedulable and rest == ["date"]:
            rest = ["day"]
        new = self.within(shape, entries[name], rest, table)
        return [new if entry is entries[name] else entry for entry in old]


def _unquoted(keys: list[str]) -> str:
    return ".".join(keys).strip().strip("\"'")


def _leading_name(keys: list[str], names: list[str]) -> tuple[str | None, list[str]]:
    """The name that the keys begin with, which may itself hold dots, and the keys after it."""
    for length in range(min(len(keys), 10), 0, -1):
        if (name := find(_unquoted(keys[:length]), names)) is not None:
            return name, keys[length:]
    return None, keys
