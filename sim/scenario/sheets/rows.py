"""Which of a table's rows are entries, and not headings, totals or remarks."""

import re
from fractions import Fraction
from functools import lru_cache

from sim.core.errors import Refusal
from sim.core.matching import fold, some
from sim.core.numerals import DASHES, NUMBER, parse_number, plain_digits
from sim.scenario.sheets import words
from sim.scenario.sheets.columns import Columns
from sim.scenario.sheets.grids import Grid, Row

ENTRY, RULE, REMARK, TOTAL = "entry", "rule", "remark", "total"
_TOTAL = re.compile(r"(grand |sub-? ?)?totals?( (cost|price|weight|load|value)| ?\(.*\))?:?", re.I)
_SUM = re.compile(r"(sum|average|mean):?", re.I)  # which may be a name, or a sort of lock
_NO_NAME = re.compile(rf"^[{DASHES}=*#_~/<\[(†‡]|:$")
_NOBODY = re.compile(  # a roster's headings and remarks
    r":|(\S+ ){6}|^(the \w+s|(?-i:[Tt]he [a-z ]+)|\w{4,}(er|or|ist|ant|al)s|\w*folk|\w{3,}smen)$|"
    r"\b(family|household|party|crew|group|section|players|n?pcs|children|people|guards|others)\b",
    re.I,
)


class Rows:
    def __init__(self, rows: list[Row], columns: Columns, grid: Grid) -> None:
        self.rows, self.columns, self.grid, self.sheet = rows, columns, grid, columns.sheet
        self.name_at = columns.read["name"].at
        read = [column for key, column in columns.read.items() if key != "name"]
        self.values_at = [each.at for column in read for each in (column, *column.others)]

    def kind(self, n: int) -> str:
        row = self.rows[n]
        name, filled = row.at(self.name_at), row.filled
        own = [at for at in (self.name_at, *self.values_at) if self._has_own(row, at)]
        if not "".join(filled).strip(f"{DASHES}=:_* "):
            return RULE
        if not own or filled[0].startswith(("# ", "//")):
            return REMARK
        if self._is_total(n, name or filled[0]):
            return TOTAL
        if len(filled) > 1 or words.ERROR.match(filled[0]):
            return ENTRY
        if not name:
            return REMARK if row.cells[0] and not words.is_figure(filled[0]) else ENTRY
        return REMARK if self.sheet.kind == "catalogue" or self._is_nobody(n) else ENTRY

    def _has_own(self, row: Row, at: int) -> bool:
        """Whether the cell holds anything that is not merged down from the row above."""
        origin = self.grid.merged.get((row.number, at))
        return bool(row.at(at)) and (origin is None or origin[0] == row.number)

    def _is_total(self, n: int, label: str) -> bool:
        row, plainly = self.rows[n], bool(_TOTAL.fullmatch(label))
        unnamed = not row.at(self.name_at)
        if not (plainly or _SUM.fullmatch(label)):
            return unnamed and row is self.rows[-1] and self._columns_that_add_up(n, False) > 0
        if label.endswith(":") or unnamed:
            return True
        if self.sheet.spec.totals is not None:
            return self.sheet.spec.totals
        cells = [cell for at in self.values_at if (cell := row.at(at))]
        if any(cell[0].isalpha() and not words.is_nothing(cell) for cell in cells):
            return False  # a total has no trade and no rarity
        if plainly and (not cells or self._closes(n)):
            return True
        adding = self._columns_that_add_up(n, mean=fold(label) in ("average", "mean"))
        ends_prices = self.sheet.kind == "catalogue" and self._closes(n)
        if adding > 1 or (adding and (plainly or ends_prices)):
            return True
        # Prices in several coins are not added here, so a last "Sum" may yet be right.
        if not (plainly or adding or (ends_prices and fold(label) == "sum")):
            return False
        raise Refusal(
            f'"{label}" may be a total, or a name.',
            mend="End a total's word with a colon. If no other row is a total and this is a name, "
            f"use {self.sheet.with_keys(totals=False)}.",
        )

    def _closes(self, n: int) -> bool:
        """Whether the row is the last of its table or section."""
        if n + 1 == len(self.rows):
            return True
        below = self.rows[n + 1]
        label = below.filled[0]
        apart = below.number > self.rows[n].number + 1 or len(below.filled) == 1
        return apart or bool(_TOTAL.fullmatch(label) or _SUM.fullmatch(label))

    def _columns_that_add_up(self, n: int, mean: bool) -> int:
        """How many of the row's figures are the sum or the mean of those above. 0 if one is not."""
        above = [row for row in self.rows[max(0, n - 1000) : n] if len(row.filled) > 1]
        totals = [
            k
            for k, row in enumerate(above)
            if _TOTAL.fullmatch(row.filled[0]) or _SUM.fullmatch(row.filled[0])
        ]
        every = [row for k, row in enumerate(above) if k not in totals]
        for rows in (every, above[totals[-1] + 1 :] if totals else []):
            agree = [
                _agrees(total, [_figure(row.at(at)) for row in rows], mean)
                for at in self.values_at
                if len(rows) > 1 and (total := _figure(self.rows[n].at(at)))
            ]
            if agree and all(agree):
                return len(agree)
        return 0

    def _is_nobody(self, n: int) -> bool:
        """Whether a roster's row that holds only a name is a heading."""
        name, settled = self.rows[n].at(self.name_at), self.sheet.spec.headings
        if _NO_NAME.search(name):
            return True
        if settled is not None:
            return settled
        if not self.values_at:
            return False
        below = self.rows[n + 1].filled if n + 1 < len(self.rows) else []
        capitals = name.isupper() and len(below) > 1 and not "".join(below).isupper()
        if capitals or _NOBODY.search(name[:200]):
            return True
        lone = (row.filled for row in self.rows[:5000])
        alike = [f'"{c[0][:40]}"' for c in lone if len(c) == 1 and not _NO_NAME.search(c[0])]
        raise Refusal(
            f'"{name[:60]}" stands alone, so it may be a settler or a heading.',
            mend="Give a settler a dash in another column, and end a heading with a colon. Or "
            f"settle every such row ({some(alike)}) with {self.sheet.with_keys(headings=True)}, "
            "or false if they are all settlers.",
        )


@lru_cache(1000)
def _figure(cell: str) -> Fraction:
    """The number that the cell begins with, or 0."""
    found = re.match(f"[-+]?{NUMBER}", plain_digits(cell))
    try:
        return parse_number(found[0]) if found else Fraction(0)
    except Refusal:
        return Fraction(0)


def _agrees(total: Fraction, parts: list[Fraction], mean: bool) -> bool:
    return abs(total - sum(parts, Fraction(0)) / (len(parts) if mean else 1)) <= Fraction(1, 20)
