"""A workbook of Excel 2003 or before."""

import io
import struct
from functools import partial
from itertools import pairwise
from typing import Any

import xlrd
from xlrd.compdoc import CompDocError

from sim.scenario.sheets.books.formats import formatted, raised
from sim.scenario.sheets.grids import Date, Grid, Tab

_SUPERSCRIPT = 1


def tabs(raw: bytes) -> list[Tab]:
    try:
        book = xlrd.open_workbook(
            file_contents=raw, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    # It meets a damaged file with whichever of these comes first.
    except (xlrd.XLRDError, CompDocError, struct.error, AssertionError, TypeError) as error:
        raise ValueError(error) from None
    return [Tab(tab.name, bool(tab.visibility), partial(_grid, tab)) for tab in book.sheets()]


def _grid(sheet: Any, most: int | None) -> Grid:
    grid = Grid(sheet.name)
    for row in range(sheet.nrows):
        grid.add(row + 1, [_shown(sheet, row, column) for column in range(sheet.row_len(row))])
        if len(grid.rows) == most:
            return grid
    grid.merge((top + 1, left, below, past - 1) for top, below, left, past in sheet.merged_cells)
    return grid


def _shown(sheet: Any, row: int, column: int) -> object:
    book, cell = sheet.book, sheet.cell(row, column)
    if cell.value == "":
        return ""
    style = book.xf_list[cell.xf_index]
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        return formatted(cell.value, book.format_map[style.format_key].format_str or "General")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return Date(xlrd.xldate_as_datetime(cell.value, book.datemode).date())
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(cell.value, "#VALUE!")
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value)
    runs = sheet.rich_text_runlist_map.get((row, column), [])
    text = " " * style.alignment.indent_level + cell.value[: runs[0][0] if runs else None]
    for (start, font), (end, _) in pairwise([*runs, (None, None)]):
        run = cell.value[start:end]
        text += raised(run) if book.font_list[font].escapement == _SUPERSCRIPT else run
    return text
