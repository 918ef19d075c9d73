"""A sheet's cells, as rule books print them, in the words of a scenario file."""

import re
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from sim.core.errors import Refusal
from sim.core.matching import find, fold
from sim.core.money import coin_named
from sim.core.numerals import NUMBER, UNCLEAR, is_range, parse_number, plain_digits
from sim.core.units import Load, Money, Percent
from sim.scenario.model import limits
from sim.scenario.model.shapes import Value
from sim.scenario.sheets import words
from sim.scenario.sheets.grids import Date, Figure, Grid
from sim.scenario.sheets.headings import ABILITIES, SHAPES, Headings
from sim.scenario.toml import values

_ANY = (-limits.COUNT, limits.COUNT)
_DECIMAL_COMMA = re.compile(r"\d+,\d\d?(?![\d,])( ?[^\W\d]+\.?)?")
_ONE_COIN = re.compile(r"\d+ (\w+)")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d\d?[-/. ]{{1,2}}{_MONTH}(\W\d+)?|{_MONTH}[-/ ]\d+|\d{{4}}-\d\d-\d\d", re.I)
_BRACKETS = re.compile(r"(?<=.) ?[(\[]([^()\[\]]*)[)\]]")
_ROUGHLY = re.compile(
    r"^(~|≈|ca?\.|about|approx\.?) ?(?=[\d£])|(?<=\d)\+(?= ?\D*$)|(?<=.)\+$", re.I
)
_EACH = re.compile(r"[ /]+(each|ea\.?|apiece)$", re.I)
_MEASURE = re.compile(r"(?: (?:per|for|an?) |(?<=[^\d\s/-]) ?/ ?| ?/ ?(?=[^\W\d]{2}))(\w.*)$", re.I)
_PLAYERS = {"pc": "yes", "player": "yes", "npc": "no", "gm": "no", "dm": "no", "none": "no"}
_RARITIES = {
    "common": "W", "uncommon": "A", "very rare": "E", "legendary": "E", "plentiful": "W",
    "average": "A", "scarce": "R", "exotic": "E",
}  # fmt: skip


class Cells:
    def __init__(self, headings: Headings, grid: Grid) -> None:
        self.headings, self.sheet, self.spec = headings, headings.sheet, headings.sheet.spec
        self.grid = grid
        self.shapes = {key: field.shape for key, field in SHAPES[self.sheet.kind].fields.items()}
        # Beside a "2,5", a "1,500" is no longer surely fifteen hundred.
        self.commas = any(
            "," in cell and _DECIMAL_COMMA.fullmatch(cell)
            for row in grid.rows
            for cell in row.cells
        )
        self.says_more = False  # of the cell in hand
        # A long catalogue says "1 lb." and "Rare" thousands of times.
        self.read = lru_cache(1000, typed=True)(self._read)
        self.no_coin = (
            "Write the coin after the figure. If every such price is in one coin, put that in the "
            f"heading, in brackets, or in {self.sheet.with_keys(coin='...')}."
        )

    def type_of(self, key: str) -> Any:
        shape = self.shapes.get(key)
        return shape.type if isinstance(shape, Value) else list if shape else str

    def _read(self, key: str, cell: str, unit: str, lot: int) -> tuple[Any, bool]:
        """The value, or None, and whether the cell says more than was read.

        `unit` is from the heading or the row, and a figure is for `lot` units.
        """
        self.says_more = False
        return self._value(key, cell, unit, lot), self.says_more

    def _value(self, key: str, cell: str, unit: str, lot: int) -> Any:
        kind = self.type_of(key)
        if words.ERROR.fullmatch(cell) or (cell.startswith("=") and key != "note"):
            raise Refusal(
                f"The cell holds {cell[:60]}, and no value.", mend="Mend it in the spreadsheet."
            )
        if isinstance(cell, Date) or (kind in (Money, Load) and _DATE.fullmatch(cell)):
            raise Refusal(
                f"The spreadsheet has made this a date ({cell}), as it does with 1/2.",
                mend="Format the cell as text, and type it again as it was meant.",
            )
        if words.is_dash(cell) or (key != "name" and cell.lower() == "n/a"):
            return 0 if kind in (Money, Load) else None
        if kind in (Money, Load, Percent, int):
            return self._figure(key, kind, cell, unit, lot)
        if key == "ties" and (ties := words.ties_in(cell)) is not None:
            return ties
        if kind is list:
            return None if fold(cell) in ("none", "nil", "nothing") else str(cell)
        if key == "rarity":
            return self._rarity(cell)
        return self._player(cell) if key == "player" else str(cell)

    def _figure(self, key: str, kind: Any, cell: str, unit: str, lot: int) -> Any:
        if kind is Money and (usual := _ONE_COIN.fullmatch(cell)) and usual[1] in self.sheet.coins:
            return self._price(cell, cell, "", lot)
        if len(cell) > limits.NAME:
            raise values.wrong(cell, "a figure")
        text = " ".join(words.MARKS.sub(" ", cell).split())
        if key in ABILITIES and (
            both := re.fullmatch(r"(\d+) ?\( ?([-+]? ?\d+) ?\)", plain_digits(text))
        ):
            score_first = not both[2].isdigit() or int(both[1]) >= int(both[2])  # "14 (+2)"
            return values.whole(both[2] if score_first else both[1], _ANY)
        for remark in _BRACKETS.findall(text):
            if self.headings.is_unit(key, remark):
                unit = remark
            else:
                self.says_more = True
        text = _BRACKETS.sub("", text)
        if not words.is_figure(text) and words.is_nothing(text):
            zero = words.ZERO.fullmatch(fold(text)) or words.is_dash(text)
            self.says_more |= not zero
            return 0 if kind is Money or (kind is Load and (zero or not text)) else None
        if re.fullmatch(r"-?\d(\.\d{1,15})?[eE][-+]\d\d", text):  # as Excel writes a long one
            cell = text = Figure.of(float(text))
        if kind is Percent:
            return self._percent(text, cell, unit)
        if kind is int:
            text = re.sub(
                r" ?(days?|meals?|pcs\.?|pieces?|units?)$|^[x×] ?", "", plain_digits(text)
            )
            text = self._numbers(text, cell)
            return self._ability(text, cell, unit) if key in ABILITIES else _tidied(text, cell)
        if _EACH.search(text):
            text, lot = _EACH.sub("", text), 1
        text = self._numbers(self._without_measure(text), cell)
        if kind is Load:
            return _tidied(self._weight(text, cell, unit or self.spec.weight_unit), cell, lot)
        return self._price(text, cell, unit or self.spec.coin, lot)

    def _without_measure(self, text: str) -> str:
        """The "2 sp" of "2 sp/yard" or "about 2 sp". In "2 sp/5 sp" there are two prices."""
        if found := _MEASURE.search(text):
            another = words.is_sum(found[1], self.sheet)
            if not another or "pound" in found[1]:
                self.says_more = True
                text = text[: found.start()]
        if _ROUGHLY.search(text):
            self.says_more = True
        return _ROUGHLY.sub("", text).strip()

    def _price(self, text: str, cell: str, coin: str, lot: int) -> values.Price:
        sign = text.strip("0123456789. ") if coin and isinstance(cell, Figure) else ""
        # The currency button gives the computer's own sign, whatever the game's coins are.
        if sign in ("£", "$", "€", "¥") and not coin_named(sign, self.sheet.coins):
            self.says_more = True
            text = text.replace(sign, "").strip()
        price = values.Price(text)
        price.typed, price.lot, price.coin, price.mend = cell, lot, coin, self.no_coin
        return price

    def _weight(self, text: str, cell: str, unit: str) -> str:
        """In the units that a scenario knows."""
        found = re.fullmatch(rf"({NUMBER})? ?([^\d/]*)", plain_digits(text))
        if not found:
            return text
        unit = found[2] or unit
        word = words.singular(unit)
        own = {words.singular(name): weight for name, weight in self.spec.weights.items()}
        if word not in own and word in words.COIN_WEIGHTS:
            own[word] = f"1/{max(1, self.spec.coins_per_pound)} lb"
        own.setdefault("ton", "2000 lb")
        if word in own and not (found[1] and is_range(found[1])):
            one = re.fullmatch(f"({NUMBER})(.*)", plain_digits(str(own[word])))
            if not one:
                raise values.wrong(own[word], f'a weight for one {word}, such as "14 lb."')
            count = parse_number(found[1]) if found[1] else Fraction(1)
            return f"{float(count * parse_number(one[1])):.8f}{one[2]}"
        if found[1] and word and word not in (*words.WEIGHTS, *own):
            raise Refusal(
                f'{values.shown(cell)} is in an unknown unit, "{unit}".',
                mend="Say what one weighs, in pounds or in loads, with "
                f"{self.sheet.with_keys(weights={word: '... lb.'})}.",
            )
        return f"{found[1]} {unit}".strip() if found[1] else text

    def _percent(self, text: str, cell: str, unit: str) -> str:
        if not re.fullmatch(NUMBER, text) or not text.strip("0.,"):
            return _tidied(text, cell)
        if unit in ("%", "percent", "per cent"):
            return f"{text}%"
        raise Refusal(
            f"{values.shown(cell)} has no percent sign.",
            mend="Type the chance in a hundred, with its sign: one in ten is 10%.",
        )

    def _numbers(self, text: str, cell: str) -> str:
        if "." not in text and "," not in text:
            return text
        return re.sub(NUMBER, lambda found: self._number(found[0], cell), text)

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
                f"{digits.replace(mark, '')}.",
                mend=f"For the first, use {self.sheet.with_keys(decimal=mark)}; "
                f'for the second, decimal = "{other}".',
            )
        digits = swapped if decimal == "," else digits
        return f"{digits}0" if UNCLEAR.fullmatch(digits) else digits

    def _ability(self, text: str, cell: str, unit: str) -> int:
        figure, given_as = values.whole(_tidied(text, cell), _ANY), self.spec.abilities
        if text[0] in "+-" or unit.startswith(("mod", "bonus")) or given_as == "modifiers":
            return figure
        if given_as == "scores" or unit.startswith("score"):
            return (figure - 10) // 2
        if figure > limits.LIKELY_ABILITY:
            raise Refusal(
                f"{figure} looks like a score, where a modifier belongs (0 is average).",
                mend="If it is a modifier, give it a plus sign. If every figure with no sign is a "
                f"score, use {self.sheet.with_keys(abilities='scores')} to read it as "
                f'{(figure - 10) // 2:+}; if none is, "modifiers".',
            )
        return figure

    @cached_property
    def _odd_rarities(self) -> dict[str, str]:
        """Other games' words in the sheet, so that one mend does for them all."""
        held = {cell.lower() for row in self.grid.rows for cell in row.cells}
        return {word: rarity for word, rarity in _RARITIES.items() if word in held}

    def _player(self, cell: str) -> str:
        """The column may say who plays the character."""
        word = _PLAYERS.get(fold(cell), cell)
        if fold(word) in values.YES + values.NO or not cell.istitle():
            return str(word)
        self.says_more = True
        return "yes"

    def _rarity(self, cell: str) -> str | None:
        if word := find(cell, self.spec.rarities):
            return self.spec.rarities[word]
        self.says_more = bool(_BRACKETS.search(cell))
        text = _BRACKETS.sub("", words.MARKS.sub("", cell)).strip()
        if word := find(text, self.spec.rarities):
            return self.spec.rarities[word]
        if not text or words.NO_FIGURE.fullmatch(fold(text)):
            self.says_more = True
            return None
        if fold(text) in _RARITIES or fold(text) not in (*values.LONG_FORMS, *"ware", "none"):
            likely = {
                w: to for w, to in self._odd_rarities.items() if not find(w, self.spec.rarities)
            }
            likely[fold(text)] = _RARITIES.get(fold(text), "...")
            own = self.sheet.with_keys(rarities=likely)
            raise Refusal(
                f"{values.shown(cell)} is not a WARE rarity.",
                mend=f"Say if it is Widespread, Appropriate, Rare or Exceptional, as in {own}.",
            )
        return text


def _tidied(text: str, cell: str, lot: int = 1) -> str:
    if text == cell and lot == 1:
        return str(text)  # plain text is read once, however often a sheet says it
    tidied = values.Tidied(text)
    tidied.typed, tidied.lot = cell, lot
    return tidied
