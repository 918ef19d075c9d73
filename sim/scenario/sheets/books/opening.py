"""A workbook's tabs, each read only when it is asked for.

calamine is the quickest by far, but it knows no number formats and lays out every empty cell. It
reads a plain workbook; openpyxl, xlrd and odfdo read the rest.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sim.core.errors import Refusal
from sim.scenario.model import limits
from sim.scenario.sheets.books import plain
from sim.scenario.sheets.grids import Grid, Tab, TooBig

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# A format with words, a sign or a percentage; an indent
_STYLED = rb'formatCode="(?!General")|numFmtId="(?:[5-9]|10|42|44)"|indent="[1-9]'
_MORE_THAN_VALUES = rb'"superscript"|</f>(?:</c>|<v ?/>|<v></v>)'  # raised type, a bare formula


def open_workbook(raw: bytes, path: Path) -> list[Tab]:
    with _blaming_damage(path):
        tabs = _tabs(raw, path)
    return [tab._replace(read=partial(_read, tab, path)) for tab in tabs]


def _read(tab: Tab, path: Path, most: int | None) -> Grid:
    with _blaming_damage(path):
        return tab.read(most)


@contextmanager
def _blaming_damage(path: Path) -> Iterator[None]:
    """What a library says of a damaged file becomes a refusal. Any other error is not the GM's."""
    import warnings
    import zlib

    from python_calamine import CalamineError

    damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError)
    bad_content = (SyntaxError, ValueError, LookupError, OverflowError)  # XML errors are the first
    try:
        with warnings.catch_warnings(action="ignore"):  # of the parts that openpyxl leaves out
            yield
    except BaseException as error:
        panic = type(error).__name__ == "PanicException"  # Rust's, which cannot be imported
        if not (panic or isinstance(error, damage + bad_content)):
            raise
        raise Refusal(
            f"{path} cannot be read as a workbook ({error}).",
            mend="If it opens in your spreadsheet program, save it again as .xlsx or .csv, with no "
            "password.",
        ) from None


def _tabs(raw: bytes, path: Path) -> list[Tab]:
    if raw.startswith(OLD_EXCEL):
        from sim.scenario.sheets.books import xls

        plain.tabs(raw)  # refuses damage on which xlrd would loop for ever
        return xls.tabs(raw)
    with zipfile.ZipFile(io.BytesIO(raw)) as book:
        if sum(part.file_size for part in book.infolist()) > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // 10**6
            raise Refusal(f"{path} unpacks to more than the limit of {limit} MB. Save it as CSV.")
        names = book.namelist()
        try:
            parts = {name: book.read(name) for name in names if name.endswith(".xml")}
        except RuntimeError as error:  # a password, or an unknown way of packing
            raise zipfile.BadZipFile(error) from None
    if "content.xml" in parts:
        from sim.scenario.sheets.books import ods

        return ods.tabs(raw)
    small = sum(map(_area, parts.values())) <= limits.CELLS
    dressed = "xl/workbook.bin" in names or any(
        re.search(_STYLED if "styles" in name else _MORE_THAN_VALUES, xml)
        for name, xml in parts.items()
    )
    if small and not dressed:
        return plain.tabs(raw)
    from sim.scenario.sheets.books import xlsx

    if tabs := xlsx.tabs(raw):
        return tabs
    if not small:
        raise TooBig
    return [tab._replace(formats_unread=True) for tab in plain.tabs(raw)]


def _area(xml: bytes) -> int:
    """How many cells calamine would lay out for this part of the file."""
    cells = re.findall(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>', xml)
    width = max(
        (
            sum((letter - 64) * 26**n for n, letter in enumerate(letters[::-1][:9]))
            for letters in {letters for letters, _ in cells}
        ),
        default=0,
    )
    return width * max((int(row) for _, row in cells), default=0)
