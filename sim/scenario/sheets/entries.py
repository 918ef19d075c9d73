"""One tab's entries. Every cell that holds anything is read, or refused, or told as passed over."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sim.core.errors import Refusal
from sim.core.matching import fold, some
from sim.core.notices import Notice
from sim.scenario.model import limits
from sim.scenario.sheets import tables, words
from sim.scenario.sheets.cells import Cells
from sim.scenario.sheets.columns import Column, Columns
from sim.scenario.sheets.grids import Grid, Lines, Row
from sim.scenario.sheets.headings import Headings
from sim.scenario.sheets.names import Names
from sim.scenario.sheets.rows import ENTRY, REMARK, TOTAL, Rows
from sim.scenario.toml import values
from sim.scenario.toml.faults import Faults, Table, Where
from sim.scenario.toml.reader import BAD

_DITTO = ('"', "〃", "”", "″", "''", "ditto", "do.")
_QUOTED = 20  # of the rest, only the rows are told
_PASSED_OVER = {
    REMARK: "Rows taken for headings or remarks, and not read",
    TOTAL: "Rows taken for totals, and not read",
    "part": "Cells with a remark that is not read",
    "nothing": "Cells with no figure, read as none",
}


class Entries:
    def __init__(self, grid: Grid, headings: Headings, origin: str, faults: Faults) -> None:
        self.grid, self.headings, self.origin, self.faults = grid, headings, origin, faults
        self.sheet, self.cells = headings.sheet, Cells(headings, grid)
        self.found: list[Table] = []
        self.passed: dict[str, list[tuple[int, str]]] = {kind: [] for kind in _PASSED_OVER}
        self.unread: dict[str, None] = {}  # columns
        self.assumed: list[str] = []

    def read(self) -> None:
        if self.grid.fault:
            raise Refusal(self.grid.fault, where=self.origin)
        blocks = list(tables.blocks(self.grid.rows, self.headings))
        found = []
        for block in blocks:
            if block.headings and block.rows:
                with self.faults.at(self._where(block.headings)):
                    found.append(self._rows(block))
            elif not any(each.headings for each in blocks):
                found.append(self._without_headings(block))
            elif not block.headings:
                self._pass_over(REMARK, block.rows)
            elif block is not blocks[-1]:
                self._pass_over(REMARK, [block.headings])
        names = Counter(fold(row.at(each.name_at)) for each in found for row in each.rows)
        repeated = {name for name, count in names.items() if count > 1}
        for rows in found:
            self._table(rows, repeated)

    def _where(self, row: Row) -> Where:
        if self.grid.turned:
            return Where(f"{self.origin}, {self.grid.place(row.number)}")
        return Where(self.origin, row=row.number)

    def _pass_over(self, kind: str, rows: list[Row]) -> None:
        self.passed[kind] += [(row.number, ", ".join(row.filled[:9])) for row in rows]

    def _rows(self, block: tables.Block) -> Rows:
        columns = Columns(block, self.headings)
        known = any(self.headings.of(cell).key for cell in columns.top.cells)
        if self.sheet.kind == "roster" and not (known or any(map(columns.named, columns.free))):
            raise Refusal(
                "This row looks like the headings of another table, but none is known.",
                mend="If it is a settler, mend the cells that should be figures. If it is no "
                "part of the roster, move that table to a sheet of its own.",
            )
        columns.settle()
        return Rows(block.rows, columns, self.grid)

    def _without_headings(self, block: tables.Block) -> Rows:
        """They are needless only where the cells, or the scenario, leave no doubt."""
        columns = Columns(block, self.headings)
        lettered = any(map(columns.named, columns.free))
        wide = [n for n, row in enumerate(block.rows[: tables.SEARCHED]) if len(row.filled) > 1]
        priced = [n for n in wide if any(map(words.is_figure, block.rows[n].cells))]
        if self.sheet.kind == "catalogue" and priced and priced[0] > wide[0]:
            top = wide[wide.index(priced[0]) - 1]  # headings, but in words of the GM's own
            self._pass_over(REMARK, block.rows[:top])
            with self.faults.at(self._where(block.rows[top])):
                return self._rows(tables.Block(block.rows[top], block.rows[top + 1 :]))
            self.faults.refuse()
        try:
            columns.settle()
        except Refusal:
            if lettered:
                raise
        else:
            if lettered or "cost" in columns.read:
                return Rows(block.rows, columns, self.grid)
        usual = "Name" if self.sheet.kind == "roster" else "Item (or Name) and Cost"
        own = self.sheet.with_keys(columns={"Your heading": "name"})
        raise Refusal(
            f"{self.origin} has no row of headings with {usual}.",
            mend=f"If it has no headings, add a row of them. If it has others, use {own}.",
        )

    def _table(self, rows: Rows, repeated: set[str]) -> None:
        kinds: dict[int, str] = {}
        for n, row in enumerate(rows.rows):
            try:
                kinds[n] = rows.kind(n)
            except Refusal as refusal:
                self.faults.add(self._where(row), str(refusal))
        columns, naming = rows.columns, Names(rows.rows, rows.columns)
        names = naming.of([n for n, kind in kinds.items() if kind == ENTRY], repeated)
        for n, kind in kinds.items():
            if kind in self.passed and n not in naming.parents:
                self._pass_over(kind, [rows.rows[n]])
        above: dict[int, str] = {}
        held = {at for at, cell in enumerate(columns.top.cells) if cell}
        for n, name in names.items():
            row = rows.rows[n]
            try:
                self._check_width(row, columns)
                held |= {at for at, cell in enumerate(row.cells) if cell}
                self._entry(self._filled_in(row, columns, above), name, columns)
            except Refusal as refusal:
                self.faults.note(self._where(row), refusal)
        self.unread |= dict.fromkeys(map(columns.label, sorted(held - columns.used)))
        self.assumed += [*columns.assumed, *naming.assumed]
        if columns.unwanted:
            self.assumed.append(f"Columns not read: {some(columns.unwanted)}.")
        if self._priced_by_the_lot(columns):
            self.assumed.append(
                f"A price and a weight are for the whole {columns.read['lot'].heading}. Where one "
                "unit would cost no whole number of coins, the bundle counts as one. If they are "
                'for one unit, give the catalogue the key prices = "each".'
            )

    def _check_width(self, row: Row, columns: Columns) -> None:
        """In a text file, a separator within a cell moves all the cells after it."""
        if not self.grid.separator:
            return
        width = max(len(columns.top.cells), max(columns.used) + 1)
        cut_in_two = self.grid.separator == "," and any(
            column.unit_at is None
            and re.fullmatch(r"\d{1,3}", row.at(column.at))
            and re.match(r"\d{3}\b", after := row.at(column.at + 1))
            and (words.is_weight(after) if key == "load" else words.is_sum(after, self.sheet))
            and not (key == "cost" and column.unit)
            for key, column in columns.read.items()
            if key in ("cost", "purse", "load")
        )
        if cut_in_two or (columns.top.cells and any(row.cells[width:])):
            raise Refusal(
                "This row has more cells than there are headings.",
                mend='If a cell holds the separator, as in 1,500 gp, put it in quotes: "1,500 gp". '
                "If the last is a remark, give its column a heading.",
            )

    def _filled_in(self, row: Row, columns: Columns, above: dict[int, str]) -> Row:
        """With what ditto marks stand for, and a figure that is merged across like columns."""
        cells = row.cells + [""] * (max(columns.used) + 1 - len(row.cells))
        for key, column in columns.read.items():
            at, origin = column.at, self.grid.merged.get((row.number, column.at))
            if cells[at].lower() in _DITTO and key != "name":
                cells[at] = above.get(at) or cells[at]
            elif origin and not cells[at]:
                first = next((k for k, c in columns.read.items() if c.at == origin[1]), "name")
                if first != "name" and self.cells.type_of(first) is self.cells.type_of(key):
                    cells[at] = cells[origin[1]]
            above[at] = cells[at]
        return Row(row.number, cells)

    def _priced_by_the_lot(self, columns: Columns) -> bool:
        """A book prices the bundle. Beside the scenario's own word, Lot, a cost is of one unit."""
        lot, cost, given = columns.read.get("lot"), columns.read.get("cost"), self.sheet.spec.prices
        if not (lot and cost):
            return False
        each = re.search(r"\b(unit|each|ea)\b", fold(cost.heading))
        return given == "lot" or not (given or each or self.headings.known.get(fold(lot.heading)))

    def _entry(self, row: Row, name: str, columns: Columns) -> None:
        where = self._where(row)
        entry, lot = Table(where), 1
        if self._priced_by_the_lot(columns):
            with suppress(Refusal):  # which is noted as the cell is read
                count, _ = self.cells.read("lot", row.at(columns.read["lot"].at) or "1", "", 1)
                lot = values.whole(count or 1, (1, limits.COUNT))
        for key, column in columns.read.items():
            cell = name if key == "name" else self._cell(row, column)
            if not cell:
                continue
            if isinstance(cell, Lines) and self.cells.type_of(key) is list:
                cell = ", ".join(filter(None, cell.lines))
            here = where.at(column.heading)
            unit = "" if column.unit_at is None else row.at(column.unit_at)
            try:
                value, says_more = self.cells.read(key, cell, unit or column.unit, lot)
            except Refusal as refusal:
                self.faults.add(here, str(refusal))
                value, says_more = BAD, False
            if says_more:
                self.passed["part" if value else "nothing"].append((row.number, cell))
            if value is not None:
                entry.put(key, value, here)
        if "name" in entry and entry.get("count") == "1":
            del entry["count"]
        if "name" not in entry and "count" not in entry:
            raise Refusal("This row has no name.", mend="Give it one, or clear the row.")
        if entry.get("name") is not BAD:
            self.found.append(entry)

    def _cell(self, row: Row, column: Column) -> str:
        """The cell, or the sum of a column for each coin."""
        if not column.others:
            return row.at(column.at)
        parts = [(row.at(each.at), each.unit) for each in (column, *column.others)]
        sums = [f"{cell} {coin}" for cell, coin in parts if cell and not words.is_dash(cell)]
        return " ".join(sums) or next((cell for cell, _ in parts if cell), "")

    def notes(self) -> Iterator[str]:
        """What was passed over, as Notices, and then what was assumed."""
        for line in self._passed_over():
            yield Notice(f"{self.origin}: {line}")
        for line in dict.fromkeys([*self.assumed, *self._defaults()]):
            told = f"{self.origin}: {line}"
            yield Notice(told) if isinstance(line, Notice) else told

    def _passed_over(self) -> Iterator[str]:
        if not (self.found or self.faults.found):
            yield "There is nothing under the headings."
        if self.unread:
            yield f"Columns not read: {some([label[:60] for label in self.unread], 50)}."
        for kind, passed in self.passed.items():
            told = [
                f'"{_short(text)}" ({self.grid.place(number)})'
                if n < _QUOTED
                else self.grid.place(number)
                for n, (number, text) in enumerate(sorted(passed))
            ]
            if told:
                yield f"{_PASSED_OVER[kind]}: {some(told, 200)}."

    def _defaults(self) -> Iterator[str]:
        if self.sheet.kind == "roster":
            return
        for key, default in (("rarity", "Appropriate"), ("load", "0")):
            if lacking := [entry["name"] for entry in self.found if key not in entry]:
                which = "any item" if len(lacking) == len(self.found) else some(lacking)
                yield f"No {key} is given for {which}: assumed {default}, unless set elsewhere."
        if free := [entry["name"] for entry in self.found if entry.get("cost") == 0]:
            yield f"With no price, these are never traded: {some(free)}."


def _short(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:37]}..."
