"""A workbook's values and merged cells, without their formats."""

import io
from functools import partial
from typing import Any

from sim.scenario.sheets.grids import Grid, Tab


def tabs(raw: bytes) -> list[Tab]:
    import python_calamine as calamine

    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(raw))
    return [
        Tab(
            tab.name,
            tab.visible != calamine.SheetVisibleEnum.Visible,
            partial(_grid, book, tab.name),
        )
        for tab in book.sheets_metadata
        if tab.typ == calamine.SheetTypeEnum.WorkSheet
    ]


def _grid(book: Any, name: str, most: int | None) -> Grid:
    grid, sheet = Grid(name), book.get_sheet_by_name(name, load_merged_cells=True)
    top, left = sheet.start or (0, 0)
    for number, row in enumerate(sheet.to_python(preserve_errors=True), top + 1):
        grid.add(number, [""] * left + row)
        if len(grid.rows) == most:
            return grid
    grid.merge((a[0] + 1, a[1], b[0] + 1, b[1]) for a, b in sheet.merged_cell_ranges)
    return grid
