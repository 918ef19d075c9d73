"""The files behind a scenario, laid one over another: core, its bases, its sheets and itself."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.core.errors import Refusal
from sim.core.matching import fold, some
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import record
from sim.scenario.toml import calendars, files, maps, parts, values
from sim.scenario.toml.faults import Faults, Table, Where, where_in
from sim.scenario.toml.merge import Merger, tidy_key
from sim.scenario.toml.reader import FILE_KEYS

_NOT_INHERITED = ("name", "about", "seed")


class Layers:
    def __init__(self) -> None:
        self.faults = Faults()
        self.assumed: list[str] = []  # about sheets. What was passed over is a Notice

    def read(self, path: Path) -> tuple[dict[str, Any], Where]:
        return files.read_toml(path, self.faults)

    def lay(self, base: Table | None, data: dict[str, Any], where: Where) -> Table:
        tree: Table = Merger(self.faults).merge(record(Scenario), base, data, where)
        return tree

    def stack(self, data: dict[str, Any], where: Where, chain: tuple[Path, ...] = ()) -> Table:
        """The data over all that it extends. `chain` is the files that led here, and its own."""
        own, named = _parted(data, where)
        folder = chain[-1].parent if chain else Path()
        base = None
        if "extends" in named:
            with self.faults.at(named.wheres["extends"]):
                path = _base(values.text(named["extends"]), folder, chain)
                base = self.stack(*self.read(path), (*chain, path))
            if base is None:
                self.faults.refuse()  # without the base, most names would seem to be faults
        base = base or self.lay(None, *self.read(files.CORE))
        for key in _NOT_INHERITED:
            base.pop(key, None)
        coins = _names(own, "coins") or _names(base, "coins")
        places = _names(own, "places") + _names(base, "places")
        for sheet in self._sheets(named, folder, coins, places):
            parts.make_way(base, sheet)
            known = (
                {fold(name) for name in base["items"]} if isinstance(base["items"], dict) else ()
            )
            if changed := [name for name in sheet.get("items", ()) if fold(name) in known]:
                self.assumed.append(f"The catalogue changes items of the base: {some(changed)}.")
            base = self.lay(base, sheet, sheet.where)
        self._read_files(own, folder, begun=False)
        taken = self._parts(named)
        for part in taken:
            base = self._add(base, parts.changed_by(own, part, base))
        self.assumed += maps.make_way(base, own)
        calendars.make_way(base, own)
        parts.make_way(base, own)
        tree = self.lay(base, own, where)
        for part in taken:
            tree = self._add(tree, parts.lacking(parts.entries_of(part), tree))
        return tree

    def part(self, name: str) -> Table:
        first, *others = files.shipped_parts()[name]
        part = self.lay(None, *self.read(first))
        for path in others:
            part = self.lay(part, *self.read(path))
        return part

    def _parts(self, named: Table) -> list[Table]:
        if "parts" in named:
            with self.faults.at(named.wheres["parts"]):
                wanted: dict[str, list[str]] = {}  # the entries of each, where "" is all of them
                for typed in values.listed(named["parts"]):
                    name, _, entry = values.text(typed).partition("/")
                    name = values.choice(name, list(files.shipped_parts()))
                    wanted.setdefault(name, []).append(entry)
                where = named.wheres["parts"]
                return [self._picked(name, its, where) for name, its in wanted.items()]
        return []

    def _picked(self, name: str, entries: list[str], where: Where) -> Table:
        part = parts.picked(self.part(name), entries)
        if "" not in entries and not where.trusted:
            self.faults.asked_for |= {(key, each): where for key in part for each in part[key]}
        return part

    def _add(self, tree: Table, part: Table) -> Table:
        """A fault of the whole is still the file's own, not the part's."""
        where, merger = tree.where, Merger(self.faults)
        merger.tidy = True
        whole: Table = merger.merge(record(Scenario), tree, part, part.where)
        whole.where = where
        return whole

    def alone(self, path: Path, coins: tuple[str, ...], sheet: str) -> Table:
        """A file over its sheets and the GM's own bases, or that kind of `sheet` by itself."""
        tree, merger = Table(Where(str(path))), Merger(self.faults, keeps_false=True)
        for layer in self._own_layers((path,), coins, sheet):
            maps.make_way(tree, layer)
            calendars.make_way(tree, layer)
            tree = merger.merge(record(Scenario), tree, layer, layer.where)
        return tree

    def _own_layers(
        self, chain: tuple[Path, ...], coins: tuple[str, ...], sheet: str
    ) -> Iterator[Table]:
        path, base = chain[-1], None
        if path.suffix.lower() in files.SHEET_SUFFIXES:
            own, named = Table(Where(str(path))), Table(Where(""))
            named.put(sheet, path.name, named.where)
        else:
            own, named = _parted(*self.read(path))
        if "extends" in named:
            with self.faults.at(named.wheres["extends"]):
                base = _base(values.text(named["extends"]), path.parent, chain)
        if base and files.is_shipped(base):
            self.assumed.append(f'"{base.stem}" is not brought in: a run keeps its shipped base.')
        elif base:
            yield from self._own_layers((*chain, base), coins, sheet)
        if "parts" in named:
            self.assumed.append('"parts" are not brought in by a file. Update with each by name.')
        yield from self._sheets(named, path.parent, coins, _names(own, "places"))
        self._read_files(own, path.parent, begun=True)
        yield own

    def _read_files(self, layer: Table, folder: Path, begun: bool) -> None:
        """Tidy the keys of its map and its calendar, and read the files that those name."""
        tidier = Merger(self.faults, keeps_false=True)
        for typed in [key for key in layer if tidy_key(str(key)) in ("map", "hexes", "calendar")]:
            key, where = tidy_key(typed), layer.wheres[typed]
            shape = record(Scenario).fields[key].shape
            layer.put(key, tidier.merge(shape, None, layer.pop(typed), where, key), where)
        maps.read_file(layer, folder, self.faults)
        self.assumed += calendars.read_file(layer, folder, self.faults, begun)

    def _sheets(
        self, named: Table, folder: Path, coins: tuple[str, ...], places: tuple[str, ...]
    ) -> Iterator[Table]:
        if kinds := [key for key in named if key not in ("extends", "parts")]:
            from sim.scenario.sheets.layer import Sheets

            sheets = Sheets(folder, coins, places, self.faults, self.assumed)
            for kind in kinds:
                yield sheets.layer(kind, named[kind], named.wheres[kind])
            sheets.tell_of_tabs()


def _names(table: Table, heading: str) -> tuple[str, ...]:
    """The names under that heading of it."""
    found = [each for key, each in table.items() if tidy_key(str(key)) == heading]
    return tuple(map(str, found[0])) if found and isinstance(found[0], dict) else ()


def _parted(data: dict[str, Any], where: Where) -> tuple[Table, Table]:
    """The scenario's own keys, and those that name other files."""
    own, named = Table(where), Table(where)
    for typed, value in data.items():
        key = tidy_key(str(typed))
        key = "catalogue" if key == "catalog" else key
        if key in FILE_KEYS and key not in named:
            named.put(key, value, where_in(data, typed, where))
        else:
            own.put(typed, value, where_in(data, typed, where))
    return own, named


def _base(typed: str, folder: Path, chain: tuple[Path, ...]) -> Path:
    path = files.find_scenario(typed, folder)
    if path.resolve() in [each.resolve() for each in chain]:
        loop = " extends ".join(each.name for each in (*chain, path))
        raise Refusal(f"This makes a loop: {loop}. Take out one of the `extends`.")
    if len(chain) >= limits.NESTING:
        raise Refusal(f"Scenarios extend one another past the limit of {limits.NESTING}.")
    return path
