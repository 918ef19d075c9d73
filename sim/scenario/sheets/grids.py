"""Rows of text, whatever kind of file they came from, and a CSV file as such rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import attrs

from sim.core.errors import Refusal
from sim.scenario.model import limits

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))


class Date(str):
    """A cell that the spreadsheet made into a date, as Excel does with 1/2."""


class Figure(str):
    """A cell that holds a number, so that its point is surely a decimal point."""

    @classmethod
    def of(cls, number: float, before: str = "", after: str = "") -> "Figure":
        """With the words that its format puts round it."""
        digits = f"{number:.8f}".rstrip("0").rstrip(".")
        return cls(" ".join(f"{before}{digits}{after}".split()))


class Indented(str):
    depth = 0


class Lines(str):
    """A cell of several lines."""

    lines: list[str]


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@attrs.define
class Grid:
    tab: str = ""  # none in a text file
    rows: list[Row] = attrs.Factory(list)  # those that hold anything
    separator: str = ""  # none in a workbook
    fault: str = ""  # why the rows stop short
    # Each (row's number, column) that a merged cell covers, and where that cell begins.
    merged: dict[tuple[int, int], tuple[int, int]] = attrs.Factory(dict)
    width: int = 0
    turned: bool = False  # its rows are the sheet's columns

    def place(self, number: int) -> str:
        return f"column {letter(number - 1)}" if self.turned else f"row {number}"

    def on_its_side(self) -> "Grid":
        grid = Grid(self.tab, turned=True)
        for column in range(self.width):
            grid.add(column + 1, [row.at(column) for row in self.rows])
        return grid

    def add(self, number: int, values: Sequence[object]) -> None:
        if values.count("") < len(values) and any(cells := [as_text(value) for value in values]):
            self.rows.append(Row(number, cells))
            self.width = max(self.width, len(cells))
            height = len(self.rows) if self.separator else number - self.rows[0].number + 1
            if len(self.rows) > limits.ROWS or height * self.width > limits.CELLS:
                raise TooBig(self)

    def merge(self, spans: Iterable[tuple[int, int, int, int]]) -> None:
        """Let each merged cell count in all its rows. A span is top, left, bottom and right."""
        rows = {row.number: row for row in self.rows}
        last, left_to_visit = max(rows, default=0), limits.CELLS
        for top, left, bottom, right in spans:
            if top not in rows or not (cell := rows[top].at(left)):
                continue
            numbers = range(top, min(bottom, last) + 1)
            columns = range(left, min(right + 1, self.width))
            if (left_to_visit := left_to_visit - len(numbers) * len(columns)) < 0:
                raise TooBig(self)
            for row in (rows[number] for number in numbers if number in rows):
                row.cells.extend([""] * (left + 1 - len(row.cells)))
                row.cells[left] = cell
                self.merged |= {(row.number, column): (top, left) for column in columns}


class TooBig(Refusal):
    def __init__(self, grid: Grid | None = None) -> None:
        self.grid = grid  # as far as it was read
        super().__init__(
            f"It is past the limit of {limits.ROWS:,} rows or {limits.CELLS:,} cells.",
            mend="Look for a stray entry far below or beside the table, or copy the table to a "
            "new file.",
        )


class Tab(NamedTuple):
    name: str
    hidden: bool
    read: Callable[[int | None], Grid]  # up to so many rows
    formats_unread: bool = False

    def top(self, most: int) -> Grid:
        """Its first rows, by which to judge it. That it is too big matters only if it is read."""
        try:
            return self.read(most)
        except TooBig as refusal:
            return refusal.grid or Grid(self.name)


def as_text(value: object) -> str:
    if isinstance(value, Figure | Date | Lines):
        return value
    if isinstance(value, str):
        text = " ".join((value if value.isascii() else value.translate(_INVISIBLE)).split())
        if "\n" in value.strip():
            several = Lines(text)
            several.lines = [as_text(line) for line in value.split("\n")]
            return several
        if text and value[0].isspace():
            indented = Indented(text)
            indented.depth = len(value) - len(value.lstrip())
            return indented
        return text
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return Figure.of(value)
    return str(value.value) if hasattr(value, "value") else Date(value)  # an error has a value


def letter(column: int) -> str:
    """As a spreadsheet heads the column. The first is 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def separators(text: str) -> list[str]:
    """Those that the text holds."""
    if text.count("\n") > 2**20 + 1 or max(map(text.count, ",;\t|")) > limits.CELLS:
        raise TooBig
    return [mark for mark in ",;\t|" if mark in text] or [","]


def cut(text: str, separator: str, most: int | None = None) -> Grid:
    """The text as cut at the separator, up to `most` rows."""
    grid = Grid(separator=separator)
    text = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)
    # The reader skips the spaces before a cell, so an indent is handed to it as hard spaces.
    indent = f'(?m)(?:^ |(?<=[{separator}])  ) *+(?!")'
    text = re.sub(indent, lambda spaces: "\xa0" * len(spaces[0]), text)
    # Strict, since a quote that is never closed would swallow the rows after it.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            grid.add(number, row)
            if len(grid.rows) == most:
                break
    except csv.Error:
        fault = 'A cell that opens with a quote (") must end with one. Add it, or take both out.'
        grid.fault = f"row {number + 1}: {fault}"
    return grid
