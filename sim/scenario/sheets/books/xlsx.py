"""An Excel workbook with its number formats, indents and raised footnote marks."""

import io
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

# The public readers either leave out the merged cells or make an object of every empty cell.
from openpyxl.worksheet._reader import FORMULA_TAG, MERGE_TAG, ROW_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.functions import iterparse

from sim.scenario.sheets.books.formats import formatted, raised
from sim.scenario.sheets.grids import Grid, Tab


def tabs(raw: bytes) -> list[Tab]:
    """None of a workbook that openpyxl cannot open: a binary one, a "strict" or an odd one."""
    try:
        book = openpyxl.load_workbook(
            io.BytesIO(raw), read_only=True, keep_links=False, rich_text=True
        )
    except (TypeError, ValueError, LookupError, OSError):
        return []
    return [
        Tab(sheet.title, sheet.sheet_state != "visible", partial(_grid, sheet))
        for sheet in book.worksheets
    ]


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def rows(self, spans: list[tuple[int, int, int, int]]) -> Iterator[tuple[int, list[Any]]]:
        """Only the rows and the merged cells, so that no odd setting of the page is in the way."""
        for _, element in iterparse(self.source):
            if element.tag == ROW_TAG:
                yield self.parse_row(element)
                element.clear()
            elif element.tag == MERGE_TAG:
                for span in (CellRange(each.get("ref", "")) for each in element):
                    spans.append((span.min_row, span.min_col - 1, span.max_row, span.max_col - 1))

    def parse_cell(self, element: Any) -> Any:
        """A formula that was never worked out is not an empty cell."""
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] == "n":
            formula = element.findtext(FORMULA_TAG)
            cell["value"] = None if formula is None else f"={formula}"
        return cell


def _grid(sheet: Any, most: int | None) -> Grid:
    grid, book = Grid(sheet.title), sheet.parent
    spans: list[tuple[int, int, int, int]] = []

    @cache
    def style(number: int) -> tuple[str, int]:
        cell = ReadOnlyCell(sheet, 1, 1, None, style_id=number)
        return cell.number_format, int(cell.alignment.indent)

    with sheet._get_source() as source:
        parser = _Parser(
            source,
            sheet._shared_strings,
            data_only=True,
            date_formats=book._date_formats,
            rich_text=True,
        )
        for number, cells in parser.rows(spans):
            values = {
                cell["column"] - 1: _shown(cell["value"], *style(cell["style_id"] or 0))
                for cell in cells
                if cell["value"] is not None
            }
            grid.add(number, [values.get(n, "") for n in range(max(values, default=-1) + 1)])
            if len(grid.rows) == most:
                return grid
    grid.merge(spans)
    return grid


def _shown(value: Any, code: str, indent: int) -> object:
    if isinstance(value, CellRichText):
        value = "".join(
            run if isinstance(run, str) else raised(run.text) if _is_raised(run) else run.text
            for run in value
        )
    if isinstance(value, str):
        return " " * indent + unescape(value)
    if type(value) in (int, float):
        return formatted(value, code)
    return value


def _is_raised(run: Any) -> bool:
    return bool(run.font and run.font.vertAlign == "superscript")
