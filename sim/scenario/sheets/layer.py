"""A roster or a catalogue as a layer of a scenario. What is unclear is refused, or else told."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sim.core.errors import Refusal
from sim.core.matching import either, find, fold, some, unknown
from sim.core.money import DASHES
from sim.scenario.model.shapes import record
from sim.scenario.sheets.cells import ERROR, Cells, SheetSpec
from sim.scenario.sheets.grids import Grid, Rows, read_grids
from sim.scenario.sheets.headings import SHAPES, Column, Headings
from sim.scenario.toml import files, values
from sim.scenario.toml.faults import Faults, Table, Where
from sim.scenario.toml.merge import Merger, twice
from sim.scenario.toml.reader import BAD, Reader

_TOTAL = re.compile(r"(grand |sub-? ?)?totals?:?|(sum|average):?", re.I)
_NOBODY = re.compile(  # a roster's headings and remarks
    r"^[-–—=*#_~/<\[(]|:|(\S+ ){6}|^(the \w+s|\w{4,}(er|or|ist|ant|al)s|\w*folk|\w{3,}smen)$|"
    r"\b(family|household|party|crew|group|section|players|n?pcs|children|people|guards|others)\b",
    re.I,
)


def read_sheets(
    kind: str, typed: Any, where: Where, folder: Path, faults: Faults, assumed: list[str]
) -> Table:
    """The layer that `roster = typed` or `catalogue = typed` stands for. It may be a list."""
    entries: list[Table] = []
    before = len(faults.found)
    for each in typed if isinstance(typed, list) else [typed]:
        with faults.at(where):
            spec = _spec({"file": each} if isinstance(each, str) else each, where, faults)
            if spec is not BAD:
                sheet = _Sheet(kind, spec, files.find_named(spec.file, folder), faults, assumed)
                entries += sheet.entries()
    if not entries and len(faults.found) > before:
        faults.refuse()  # without the sheet, every use of its names would seem to be a fault
    layer, items = Table(where), Table(where)
    if kind == "roster":
        layer.put("settlers", entries, where)
        return layer
    for entry in entries:
        name = entry.pop("name")
        if name in items:
            faults.add(entry.where, twice(name, items.wheres[name]))
        else:
            items.put(name, entry, entry.where)
    layer.put("items", items, where)
    return layer


def _spec(typed: Any, where: Where, faults: Faults) -> Any:
    if not isinstance(typed, dict):
        raise values.wrong(typed, "the name of a file, in quotes")
    tidy = Merger(faults, keeps_false=True).merge(record(SheetSpec), None, typed, where)
    if isinstance(tidy.get("sheet"), str):
        tidy["sheet"] = [tidy["sheet"]]  # a tab's name may hold a comma
    return Reader(faults).read(record(SheetSpec), tidy, where)


class _Sheet:
    def __init__(
        self, kind: str, spec: SheetSpec, path: Path, faults: Faults, assumed: list[str]
    ) -> None:
        self.kind, self.spec, self.path = kind, spec, path
        self.faults, self.assumed = faults, assumed
        keys = ["name", *SHAPES[kind].fields]
        named = {h: values.choice(key, keys) if key else "" for h, key in spec.columns.items()}
        self.headings = Headings(kind, named)

    def entries(self) -> list[Table]:
        return [entry for grid in self._grids() for entry in self._table(grid)]

    def _grids(self) -> list[Grid]:
        grids = read_grids(self.path)
        tabs = {grid.tab: grid for grid in grids if grid.tab}
        if tabs and self.spec.sheet:
            for name in self.spec.sheet:
                if not find(name, tabs):
                    raise Refusal(unknown(name, tabs, f"tab of {self.path} called"))
            return [grid for grid in grids if find(grid.tab, self.spec.sheet)]
        scores = [0 if grid.hidden else self.headings.find(grid)[0] for grid in grids]
        rivals = [grid.tab for grid, score in zip(grids, scores, strict=True) if score > 1]
        if tabs and len(rivals) > 1:
            raise Refusal(
                f"In {self.path}, {either(rivals)} could each be the {self.kind}. Name those to "
                f"read, as in {self.headings.option(f'sheet = {rivals[:2]}')}."
            )
        return [grids[scores.index(max(scores))] if grids else Grid("", [])]

    def _table(self, grid: Grid) -> list[Table]:
        origin = f"{self.path}, tab {grid.tab}" if grid.tab else str(self.path)
        score, top = self.headings.find(grid)
        if grid.fault:
            raise Refusal(f"{origin}, {grid.fault}")
        if not score:
            usual = "Name" if self.kind == "roster" else "Item (or Name) and Cost"
            own = self.headings.option('columns = { "Your heading" = "name" }')
            raise Refusal(f"{origin} has no row of headings with {usual}. Add one, or use {own}.")
        entries: list[Table] = []
        skipped: list[str] = []
        columns: dict[str, Column] = {}
        unread: list[str] = []
        rows, width, reader = grid.rows[top:], 0, Cells(self.spec, self.headings, grid)
        for n, (number, cells) in enumerate(rows):
            where = Where(origin, row=number)
            with self.faults.at(where):
                if not n or (not _has_figures(cells) and self.headings.score(cells) > 1):
                    columns, width = {}, len(cells)
                    columns, unread = self.headings.columns(cells)
                elif not columns:
                    continue
                elif self._is_no_entry(columns, rows, n):
                    skipped.append(f'"{next(filter(None, cells))[:40]}" (row {number})')
                elif any(cells[width:]):
                    raise Refusal(
                        "This row has more cells than there are headings. If a cell holds the "
                        'separator, as in 1,500 gp, put it in quotes: "1,500 gp".'
                    )
                elif entry := self._entry(cells, columns, reader, where):
                    entries.append(entry)
        self.assumed += [f"{origin}: {line}" for line in self._told(entries, unread, skipped)]
        return entries

    def _is_no_entry(self, columns: dict[str, Column], rows: Rows, n: int) -> bool:
        """Whether row `n` is a section's heading, a rule, a total or a remark."""
        cells = rows[n][1]
        filled = [cell for cell in cells if cell]
        read = {key: cells[c.at] for key, c in columns.items() if c.at < len(cells) and cells[c.at]}
        name, first = read.get("name", ""), filled[0]
        if not read or _TOTAL.fullmatch(name or first) or first.startswith(("# ", "//")):
            return True
        if not "".join(cells).strip(f"{DASHES}=:_*` "):
            return True
        if "cost" in read and fold(read["cost"]) == fold(columns["cost"].heading):
            return True  # the headings again, under a section's own word for its items
        if len(filled) > 1 or ERROR.match(first):
            return False
        if not name:
            return bool(cells[0]) and first[0].isalpha()
        return self.kind == "catalogue" or self._is_nobody(name, len(columns) == 1, rows, n)

    def _is_nobody(self, name: str, only_names: bool, rows: Rows, n: int) -> bool:
        """Whether a roster's row that holds only a name is a heading."""
        if self.spec.headings is not None:
            return self.spec.headings
        if only_names:
            return name.endswith(":") or not name[0].isalnum()
        if _NOBODY.search(name[:200]):
            return True
        if n + 1 < len(rows) and sum(map(bool, rows[n + 1][1])) > 1:
            set_apart = rows[n - 1][0] + 1 < rows[n][0] == rows[n + 1][0] - 1
            if set_apart or (name.isupper() and not "".join(rows[n + 1][1]).isupper()):
                return True
        raise Refusal(
            f'"{name[:60]}" stands alone, so it may be a settler or a heading. Give a settler a 0 '
            f"under any ability, and end a heading with a colon; or settle it for all such rows "
            f"with {self.headings.option('headings = true')} (or false)."
        )

    def _entry(
        self, cells: list[str], columns: dict[str, Column], reader: Cells, where: Where
    ) -> Table | None:
        entry = Table(where)
        for key, column in columns.items():
            if column.at < len(cells) and cells[column.at]:
                here = where.at(column.heading)
                value = BAD
                with self.faults.at(here):
                    value = reader.value(key, cells[column.at], column.unit)
                if value is not None:
                    entry.put(key, value, here)
        if "name" in entry and entry.get("count") == "1":
            del entry["count"]
        if "name" not in entry and "count" not in entry:
            raise Refusal("This row has no name. Give it one, or clear the row.")
        return None if entry.get("name") is BAD else entry

    def _told(self, entries: list[Table], unread: list[str], skipped: list[str]) -> Iterator[str]:
        if not entries:
            yield "There is nothing under the headings."
        if unread:
            yield f"Columns not read: {some(unread)}."
        if skipped:
            yield f"Rows taken for headings or remarks, and not read: {some(skipped)}."
        if self.kind == "roster":
            return
        for key, default in (("rarity", "Appropriate"), ("load", "0")):
            if lacking := [entry["name"] for entry in entries if key not in entry]:
                which = "any item" if len(lacking) == len(entries) else some(lacking)
                yield f"No {key} is given for {which}: assumed {default}, unless set elsewhere."
        if free := [entry["name"] for entry in entries if entry.get("cost") == 0]:
            yield f"With no price, these are never traded: {some(free)}."


def _has_figures(cells: list[str]) -> bool:
    return any(cell[:1].isdigit() for cell in cells)
