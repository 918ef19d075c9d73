"""An OpenDocument workbook, which stores each number beside the text that it is shown as."""

import io
import re
from functools import partial
from typing import NamedTuple

from odfdo import Document, Element

from sim.scenario.model import limits
from sim.scenario.sheets.books.formats import raised
from sim.scenario.sheets.grids import Date, Figure, Grid, Tab, TooBig

_CELLS = "table:table-cell|table:covered-table-cell"
_ROUND_DIGITS = re.compile(r"(\D*?)[-−(]?[.,]?\d(?:[\d\s.,'’/]|E[-+])*(?<=\d)\)?(\D*)")


class _Styles(NamedTuple):
    """The names of the styles that bear on what a cell says."""

    raised: set[str]
    indents: dict[str, int]


def tabs(raw: bytes) -> list[Tab]:
    content = Document(io.BytesIO(raw)).content.root

    def styles(having: str) -> dict[str, Element]:
        found = content.get_elements(f"office:automatic-styles/style:style[*[{having}]]")
        return {_get(style, "style:name"): style for style in found}

    hidden = styles('@table:display="false"')
    up = '@style:text-position[starts-with(., "super") or number(substring-before(., "%")) > 0]'
    indents = {name: _indent(style) for name, style in styles("@fo:margin-left").items()}
    known = _Styles(set(styles(up)), indents)
    return [
        Tab(
            _get(table, "table:name"),
            _get(table, "table:style-name") in hidden,
            partial(_grid, table, known),
        )
        for table in content.get_elements("office:body/office:spreadsheet/table:table")
    ]


def _get(element: Element, name: str) -> str:
    return element.get_attribute_string(name) or ""


def _times(element: Element, name: str) -> int:
    return max(1, int(element.get_attribute_string(name) or 1))


def _indent(style: Element) -> int:
    margin = _get(style.get_elements("*[@fo:margin-left]")[0], "fo:margin-left")
    return min(200, max(0, round(10 * float(re.sub("[a-z%]", "", margin)))))


def _grid(table: Element, styles: _Styles, most: int | None) -> Grid:
    grid, number = Grid(_get(table, "table:name")), 1
    spans: list[tuple[int, int, int, int]] = []
    merges = bool(table.get_elements("(.//table:covered-table-cell)[1]"))
    for row in table.get_elements(".//table:table-row"):
        values: list[object] = []
        column = 0
        for cell in row.get_elements(_CELLS):
            times = _times(cell, "table:number-columns-repeated")
            if (value := _shown(cell, styles)) != "":
                if column + times > limits.CELLS:
                    raise TooBig(grid)
                values += [""] * (column - len(values)) + [value] * times
                if merges:
                    down = _times(cell, "table:number-rows-spanned")
                    across = _times(cell, "table:number-columns-spanned")
                    if down * across > 1:
                        spans.append((number, column, number + down - 1, column + across - 1))
            column += times
        times = _times(row, "table:number-rows-repeated")
        for again in range(min(times, limits.ROWS + 1) if values else 0):
            grid.add(number + again, values)
            if len(grid.rows) == most:
                return grid
        number += times
    grid.merge(spans)
    return grid


def _shown(cell: Element, styles: _Styles) -> object:
    kind = _get(cell, "office:value-type")
    text = "\n".join(_text(paragraph, styles) for paragraph in cell.get_elements("text:p"))
    if kind == "percentage":
        return Figure.of(float(_get(cell, "office:value")) * 100, after="%")
    if kind in ("float", "currency") and not text.startswith(("#", "Err:")):
        return _figure(float(_get(cell, "office:value")), text, _get(cell, "office:currency"))
    if kind in ("date", "time"):
        return Date(_get(cell, "office:date-value") or text)
    if kind == "boolean":
        return _get(cell, "office:boolean-value")
    if not (kind or text):
        return _get(cell, "table:formula").removeprefix("of:")  # if it was never worked out
    indent = styles.indents.get(_get(cell, "table:style-name"), 0) if styles.indents else 0
    return " " * indent + (text or _get(cell, "office:string-value"))


def _figure(number: float, text: str, currency: str) -> str:
    """The number in full, with the words and signs that it is shown with."""
    if not text and currency:
        return Figure.of(number, after=f" {currency}")
    if number > 0 and text and not re.search(r"\d", text):
        return text
    if found := _ROUND_DIGITS.fullmatch(text.strip()[:200]):
        return Figure.of(number, found[1], found[2]) if number >= 0 else Figure.of(number)
    return text if re.search(r"\d", text) else Figure.of(number)


def _text(element: Element, styles: _Styles) -> str:
    if not styles.raised:
        return element.inner_text
    text = element.text
    for part in element.children:
        up = _get(part, "text:style-name") in styles.raised
        text += (raised(part.inner_text) if up else str(part.inner_text or " ")) + (part.tail or "")
    return text
