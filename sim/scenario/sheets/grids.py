"""A CSV file or a workbook as rows of text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sim.core.errors import Refusal
from sim.scenario.model import limits
from sim.scenario.toml import files

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
Rows = list[tuple[int, list[str]]]


class Date(str):
    """A cell that the spreadsheet made into a date, as Excel does with 1/2."""


class Figure(str):
    """A cell that holds a number, so that its point is surely a decimal point."""

    @classmethod
    def of(cls, number: float) -> "Figure":
        return cls(f"{number:.8f}".rstrip("0").rstrip("."))


class Grid(NamedTuple):
    tab: str  # "" in a text file
    rows: Rows  # those that hold anything, with their numbers
    fault: str = ""  # why the rows stop short
    hidden: bool = False


def read_grids(path: Path) -> list[Grid]:
    """Each tab of a workbook, or a text file as cut at each of the separators that it holds."""
    raw = files.read_bytes(path)
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _tabs(raw, path)
    text = files.read_text(path)
    if text.count("\n") > 2**20 + 1 or max(map(text.count, ",;\t|")) > limits.CELLS:
        raise _too_big(path)
    return [_cut(text, mark, path) for mark in [m for m in ",;\t|" if m in text] or ","]


def _cut(text: str, separator: str, path: Path) -> Grid:
    rows: Rows = []
    # Strict, since a quote that is never closed would swallow the rows after it.
    padded = re.sub(f'" +(?=[{separator}\n]|$)', '"', text)
    reader = csv.reader(
        io.StringIO(padded), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            _keep(rows, number, row, path)
    except csv.Error:
        fault = 'A cell that opens with a quote (") must end with one. Add it, or take both out.'
        return Grid("", rows, f"row {number + 1}: {fault}")
    return Grid("", rows)


def _keep(rows: Rows, number: int, row: Sequence[object], path: Path) -> None:
    if any(cell != "" for cell in row) and any(cells := [_text(cell) for cell in row]):
        rows.append((number, cells))
        if len(rows) > limits.ROWS:
            raise _too_big(path)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return " ".join(cell.translate(_INVISIBLE).split())
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, int | float):
        return Figure.of(cell)
    return str(cell.value) if hasattr(cell, "value") else Date(cell)  # an error has a value


def _tabs(raw: bytes, path: Path) -> list[Grid]:
    import python_calamine as calamine

    grids = []
    try:
        if raw.startswith(b"PK"):
            _measure(raw, path)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw))
        for tab in book.sheets_metadata:
            if tab.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
                rows: Rows = []
                first = sheet.start[0] + 1 if sheet.start else 1
                cells: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
                for number, row in enumerate(cells, first):
                    _keep(rows, number, row, path)
                hidden = tab.visible != calamine.SheetVisibleEnum.Visible
                grids.append(Grid(tab.name, rows, hidden=hidden))
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged workbook fails in many ways, Rust's panic among them
        raise Refusal(
            f"{path} cannot be read as a workbook ({error}). If it opens in your spreadsheet "
            "program, save it again as .xlsx or .csv, with no password."
        ) from None
    return grids


def _measure(raw: bytes, path: Path) -> None:
    """Refuse a workbook that is small on disk but would fill the memory when opened."""
    with zipfile.ZipFile(io.BytesIO(raw)) as book:
        if sum(part.file_size for part in book.infolist()) > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // 10**6
            raise Refusal(f"{path} unpacks to more than the limit of {limit} MB. Save it as CSV.")
        for name in book.namelist():
            if name.endswith(".xml"):
                height = width = 0
                corners = _ods_cells if name == "content.xml" else _xlsx_cells
                for row, column in corners(book.read(name)):
                    height, width = max(height, row), max(width, column)
                    if height * width > limits.CELLS:
                        raise _too_big(path)


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    for cell in re.finditer(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>', xml):
        column = sum((letter - 64) * 26**n for n, letter in enumerate(cell[1][::-1][:9]))
        yield int(cell[2]), column


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)[ >/][^<]*", xml):
        repeated = re.search(rb'number-(?:rows|columns)-repeated="(\d+)"', tag[0])
        times = int(repeated[1]) if repeated else 1
        if tag[1] == b"-cell":
            column += times
            if b"value-type" in tag[0]:
                yield row, column
        else:
            row, column = row + times if tag[1] else 0, 0


def _too_big(path: Path) -> Refusal:
    return Refusal(
        f"{path} is past the limit of {limits.ROWS:,} rows or {limits.CELLS:,} cells. "
        "Look for a stray entry far below or beside the table, or copy the table to a new file."
    )
