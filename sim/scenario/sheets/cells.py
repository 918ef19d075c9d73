"""A sheet's cells, as rule books print them, in the words of a scenario file."""

import re
from typing import Any, Literal

import attrs

from sim.core.errors import Refusal
from sim.core.matching import find, fold
from sim.core.money import DASHES, NUMBER, UNCLEAR, plain_digits
from sim.core.units import Load, Money
from sim.rules.numbers import Rarity
from sim.scenario.model import limits
from sim.scenario.model.shapes import Value
from sim.scenario.sheets.grids import Date, Figure, Grid
from sim.scenario.sheets.headings import ABILITIES, SHAPES, Headings
from sim.scenario.toml import values

ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d+")
_ANY = (-limits.COUNT, limits.COUNT)
_DECIMAL_COMMA = re.compile(r"\d+,\d\d?(?![\d,])( ?[^\W\d]+\.?)?")


@attrs.frozen(kw_only=True)
class SheetSpec:
    """A sheet as a scenario names it, with the keys that settle what is unclear in it."""

    file: str
    sheet: tuple[str, ...] = ()  # tabs of a workbook
    coin: str = ""  # of a bare price
    decimal: Literal[".", ","] | None = None
    abilities: Literal["modifiers", "scores"] | None = None
    headings: bool | None = None  # whether a roster's row with only a name is a heading
    columns: dict[str, Any] = attrs.Factory(dict)  # heading -> key, or false
    rarities: dict[str, Rarity] = attrs.Factory(dict)  # the sheet's own words


class Cells:
    def __init__(self, spec: SheetSpec, headings: Headings, grid: Grid) -> None:
        self.spec, self.headings = spec, headings
        # Beside a "2,5", a "1,500" is no longer surely fifteen hundred.
        self.commas = any(_DECIMAL_COMMA.fullmatch(cell) for _, row in grid.rows for cell in row)

    def value(self, key: str, cell: str, unit: str) -> Any:
        """None is nothing. `unit` is from the column's heading."""
        if ERROR.fullmatch(cell) or (cell.startswith("=") and key != "note"):
            raise Refusal(f"The cell holds {cell[:40]}, and no value. Mend it in the spreadsheet.")
        if isinstance(cell, Date):
            raise Refusal(
                f"The spreadsheet has made this a date ({cell}), as it does with 1/2. "
                'Type it again as 0.5 or "1/2 lb."'
            )
        shape = SHAPES[self.headings.kind].fields[key].shape if key != "name" else None
        kind = shape.type if isinstance(shape, Value) else None
        if not cell.strip(DASHES) or (shape and fold(cell) == "n/a"):
            return 0 if kind in (Money, Load) else None
        if kind in (Money, Load, int):
            typed = plain_digits(cell).rstrip("*†‡")
            if re.fullmatch(r"-?\d(\.\d{1,15})?[eE][-+]\d\d", typed):  # as Excel writes a long one
                cell = typed = Figure.of(float(typed))
            amount = re.sub(NUMBER, lambda found: self._number(found[0], cell), typed)
            if kind is int:
                return self._ability(amount, unit) if key in ABILITIES else amount
            unit = (unit or self.spec.coin) if kind is Money else unit
            if unit and re.fullmatch(NUMBER, amount):
                return f"{amount} {unit}"
            return values.Price(amount) if kind is Money else amount
        if key == "rarity" and (word := find(cell, self.spec.rarities)):
            return self.spec.rarities[word]
        if key == "rarity" and fold(cell) in ("common", "uncommon", "very rare", "legendary"):
            own = self.headings.option('rarities = { common = "W", uncommon = "A" }')
            raise Refusal(f'"{cell}" is not a WARE rarity. Say which it is, as in {own}.')
        return str(cell)

    def _number(self, digits: str, cell: str) -> str:
        """The number written so that it can be read in only one way."""
        decimal = "." if isinstance(cell, Figure) else self.spec.decimal
        swapped = digits.translate(str.maketrans(".,", ",."))
        if not decimal and (
            UNCLEAR.fullmatch(digits) or (self.commas and UNCLEAR.fullmatch(swapped))
        ):
            mark, other = (".", ",") if "." in digits else (",", ".")
            raise Refusal(
                f'"{cell[:60]}" could mean {float(digits.replace(mark, ".")):g} or '
                f"{digits.replace(mark, '')}. For the first, use "
                + self.headings.option(f'decimal = "{mark}"')
                + f'; for the second, decimal = "{other}".'
            )
        digits = swapped if decimal == "," else digits
        return f"{digits}0" if UNCLEAR.fullmatch(digits) else digits

    def _ability(self, typed: str, unit: str) -> int:
        if both := re.fullmatch(r"\d+ ?\( ?([-+]? ?\d+) ?\)", typed):  # "14 (+2)"
            return values.whole(both[1], _ANY)
        figure, given_as = values.whole(typed, _ANY), self.spec.abilities
        if typed[0] in "+-" or unit.startswith(("mod", "bonus")) or given_as == "modifiers":
            return figure
        if given_as == "scores":
            return (figure - 10) // 2
        if figure > limits.LIKELY_ABILITY:
            scores = self.headings.option('abilities = "scores"')
            raise Refusal(
                f"{figure} looks like a score, where a modifier belongs (0 is average). Use "
                f'{scores} to read it as {(figure - 10) // 2:+}, or "modifiers" to keep it.'
            )
        return figure
