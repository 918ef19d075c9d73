"""Slots for the road: a company that stays together, a hex, a destination and a new name."""

import re
from collections.abc import Iterator
from typing import Any

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.names import Company, Name, name_words, read_name
from sim.campaign.lines.numbers import HEX_DIGITS
from sim.campaign.lines.slot import FieldSlot, Line, Reading, Several, Style
from sim.campaign.lines.words import Word, joined
from sim.core.errors import Refusal
from sim.core.hexes import read_hex

_LONGEST = 8  # words of a new name that is not in quotes
_ENDS_A_NAME = ("at", "with", "from", ",")


class Together(Company):
    """Several names that make one command."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for reading in super().read(line, so_far):
            names = reading.data[self.key]
            company = list(names) if isinstance(names, Several) else [names]
            yield reading.then(reading.at, {self.key: company})


def hex_at(line: Line, at: int) -> str:
    """The hex that the word there is, if it is one."""
    if re.fullmatch(r"[-\d.]{3,}", line.bare(at)):
        try:
            return read_hex(line.bare(at))
        except Refusal as refusal:
            line.miss(at, str(refusal))
    return ""


class Hexes(FieldSlot):
    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        hexes: list[str] = []
        at = so_far.at + (line.bare(so_far.at) in ("hex", "hexes"))
        while name := hex_at(line, at):
            hexes.append(name)
            yield so_far.then(at + 1, {self.key: list(dict.fromkeys(hexes))})
            at += 1 + (line.bare(at + 1) == ",")
            at += line.bare(at) == "and"
        line.miss(at, "A hex is its column and row, such as 0507.")

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(name) for name in value]


class Destination(Name):
    """A hex, or the name of somewhere."""

    def __init__(self, key: str) -> None:
        super().__init__(key, "destination")
        self.label = "WHERE"

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) == "hex")
        if name := hex_at(line, at):
            short = len(line.bare(at)) < HEX_DIGITS  # so it may as well be days
            yield so_far.then(at + 1, {self.key: name}, loose=[at] if short else [])
            return
        for name, reading in read_name(line, so_far, self.kind):
            yield reading.then(reading.at, {self.key: name})


class Fixed(FieldSlot):
    """One word, which gives a field a value."""

    def __init__(self, word: str, key: str, value: object) -> None:
        super().__init__(key, word)
        self.value = value

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) == ",")
        if line.bare(at) == self.label:
            yield so_far.then(at + 1, {self.key: self.value})

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(self.label)] if value == self.value else []


class NewName(FieldSlot):
    """Any words, as typed."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at
        if at < len(line.words) and line.words[at].quoted:
            yield so_far.then(at + 1, {self.key: line.words[at].text})
            return
        for end in range(at + 1, min(at + _LONGEST, len(line.words)) + 1):
            if line.words[end - 1].quoted or line.bare(end - 1) in _ENDS_A_NAME:
                return
            yield so_far.then(end, {self.key: joined(line.words[at:end])})

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return name_words(value, style)
