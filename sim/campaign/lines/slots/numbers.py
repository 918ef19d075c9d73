"""Slots for counts, dice, prices and spans of days."""

import re
from collections.abc import Iterator
from typing import Any

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Several, Style
from sim.campaign.lines.words import Word, count_of, is_count, joined, plain
from sim.core.errors import Refusal
from sim.core.money import format_money, parse_money

UNITS = {"day": 1, "week": 7, "fortnight": 14}
MONTH = 30  # days, as a guess
HEX_DIGITS = 4  # on a map, a bare number of so many is a hex, and never days


def read_count(line: Line, at: int) -> int | None:
    """The whole number from 1 up that is there, if one is."""
    if is_count(line.bare(at)):
        try:
            return count_of(line.bare(at))
        except Refusal as refusal:
            line.miss(len(line.words) + 1, str(refusal))
    return None


def read_days(line: Line, at: int) -> int | None:
    """The days in the two words there, such as "a week"."""
    unit = UNITS.get(line.bare(at + 1).removesuffix("s"))
    return unit * count if unit and (count := read_count(line, at)) else None


class Count(FieldSlot):
    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        if count := read_count(line, so_far.at):
            yield so_far.then(so_far.at + 1, {self.key: count})


class Figure(FieldSlot):
    """A number of either sign, a percentage or dice, which the field's own reader checks."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        if re.fullmatch(r"[+-]?d?\d[\d.,d+-]*%?", word := line.bare(so_far.at)):
            yield so_far.then(so_far.at + 1, {self.key: word})


class Days(FieldSlot):
    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) == "for")
        if days := read_days(line, at):
            yield so_far.then(at + 2, {self.key: days})
        elif line.bare(at).isdecimal() and at + 1 == len(line.words):
            if line.lexicon.scenario.map and len(line.bare(at)) >= HEX_DIGITS:
                return
            if days := read_count(line, at):
                yield so_far.then(at + 1, {self.key: days}, loose=[at])
        elif line.bare(at + 1) in ("month", "months") and (months := read_count(line, at)):
            doubt = "Give the time in days or weeks."
            yield so_far.then(at + 2, {self.key: MONTH * months}, doubt=doubt)

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return plain("for 1 day" if value == 1 else f"for {value} days")


class Faces(FieldSlot):
    """Real dice: "rolled 15 7 4", "and rolls a 15" or just "15,7,4"."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) in ("and", ","))
        rolled = re.fullmatch("roll(ed|s|ing)?", line.bare(at))
        at = at + 1 + (line.bare(at + 1) in ("a", "an")) if rolled else so_far.at
        faces: list[int] = []
        while re.fullmatch(r"\d{1,9}(,\d{1,9})*", line.bare(at)):
            faces += map(int, line.bare(at).split(","))
            if _is_for_several(so_far):
                line.miss(at + 1, "Real dice are one settler's. Record each by themselves.")
                return
            yield so_far.then(at + 1, {self.key: list(faces)})
            at += 1 + (line.bare(at + 1) == ",")
            at += line.bare(at) == "and"
        if "+" in line.bare(at):
            line.miss(at + 1, "Give each die's face, with spaces between and no modifiers.")

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return plain(" ".join(["rolled", *map(str, value)]))


def _is_for_several(so_far: Reading) -> bool:
    return any(isinstance(value, Several) and len(value) > 1 for value in so_far.data.values())


class Price(FieldSlot):
    """A sum of money, or with "each" so much for each of the `count`."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at
        for end in range(at + 1, min(at + 12, len(line.words)) + 1):
            try:
                price = int(parse_money(joined(line.words[at:end]), line.lexicon.scenario.coins))
            except Refusal as refusal:
                line.miss(at + 1, str(refusal))
                continue
            if _is_for_several(so_far):
                line.miss(end + 1, "With an agreed price, record one settler at a time.")
                return
            doubt = ""
            if line.bare(end - 1).isdecimal() and end == at + 1 and price:
                doubt = "Name the coin." if len(line.lexicon.scenario.coins) > 1 else ""
            yield so_far.then(end, {self.key: price}, doubt=doubt)
            if line.bare(end) in ("each", "apiece"):
                total = price * so_far.data.get("count", 1)
                yield so_far.then(end + 1, {self.key: total}, doubt=doubt)

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return plain(format_money(value, lexicon.scenario.coins))
