"""CSV files that Excel and pandas both open, and in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from sim.log.files import replacing

# Some spreadsheets trim a cell, or split it at a semicolon or tab, before they look for a formula.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def cell(value: object) -> object:
    """Text that a spreadsheet would work out gets an apostrophe first. Numbers stay numbers."""
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def write_csv(
    path: Path, header: Sequence[str], rows: Iterable[Iterable[object]], marked: bool = True
) -> None:
    """Write a table whole or not at all. Unless it is all ASCII, Excel needs it marked as UTF-8."""
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8-sig" if marked else "utf-8", newline="")
        writer = csv.writer(text)
        writer.writerow(map(cell, header))
        writer.writerows(map(cell, row) for row in rows)
        text.detach()
