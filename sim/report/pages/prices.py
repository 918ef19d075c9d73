"""A market's price list, to print on one sheet."""

import functools
import math
import textwrap
from typing import NamedTuple

from sim.report.pages.history import History
from sim.report.pages.html import render
from sim.report.text.terms import Terms
from sim.report.text.words import rates

# A price list in print, in points: its room on A4 and on Letter, and the type that reads best.
SHEET_WIDTH, SHEET_HEIGHT, TYPE = 515, 545, 11.5
LETTER = 0.5  # the width of one, as a share of the type's size


class Row(NamedTuple):
    """Of a price list."""

    item: str
    lot: str
    stock: str
    price: str
    dice: str


def _fitted(rows: list[Row]) -> tuple[float, list[list[Row]]]:
    """The largest type, and the columns, in which a list fits one sheet with no name cut."""
    if not rows:
        return TYPE, []
    figures = sum(max(5, *(len(row[nth]) for row in rows)) + 1 for nth in (2, 3))
    figures += max(len(row.dice) for row in rows) * 3 // 4 + 4
    names = [f"{row.item} {row.lot}".strip() for row in rows]
    wrapped = functools.cache(lambda room: [len(textwrap.wrap(name, room)) for name in names])
    size = TYPE
    while True:
        letters = int(SHEET_WIDTH / size / LETTER)
        for count in range(1, max(1, letters // (figures + 14)) + 1):
            each = math.ceil(len(rows) / count)
            starts = range(0, len(rows), each)
            if size * 1.36 * each > SHEET_HEIGHT:
                continue
            lines = wrapped(max(8, letters // count - figures))
            tallest = max(sum(lines[start : start + each]) for start in starts)
            if size * (1.1 * tallest + 0.26 * each) + 0.75 * each * (size > 7) <= SHEET_HEIGHT:
                return size, [rows[start : start + each] for start in starts]
        size *= 0.95


def price_list(history: History, market: str) -> bytes:
    """The stall as it was when last open. A longer list gets more columns and smaller type."""
    terms = Terms.of(history.today.scenario)
    day, wares = history.timeline.stalls[market]
    rows = [
        Row(
            item,
            f"(lot of {ware.lot})" if ware.lot > 1 else "",
            str(ware.stock),
            terms.money(ware.price),
            " ".join(map(str, sorted(ware.dice)[:12])) + (" …" if len(ware.dice) > 12 else ""),
        )
        for item, ware in sorted(wares.items(), key=lambda ware: ware[0].casefold())
    ]
    size, columns = _fitted(rows)
    return render(
        "prices.html",
        colony=history.today.scenario.name,
        market=market,
        date=terms.dated(day),
        gone=day < history.today.day,
        columns=columns,
        size=round(size, 2),
        rolled=any(ware.dice for ware in wares.values()),
        rates=rates(history.timeline.rates[market]),
    )
