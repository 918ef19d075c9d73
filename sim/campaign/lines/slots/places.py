"""Slots for the road: a company that stays together, a hex and a destination."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Several, Slot, Style
from sim.campaign.lines.slots.names import Company, Name, read_name
from sim.campaign.lines.slots.numbers import HEX_DIGITS
from sim.campaign.lines.words import Word
from sim.core.errors import Refusal
from sim.core.hexes import read_hex


class Together(Company):
    """Several names that make one command."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for reading in super().read(line, so_far):
            names = reading.data[self.key]
            company = list(names) if isinstance(names, Several) else [names]
            yield reading.then(reading.at, {self.key: company})


class Here(Slot):
    """It takes no words: the travellers are bound for the hex that they are in."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        hexes = {line.lexicon.hex_of(name) for name in so_far.data["who"]}
        if len(hexes) == 1 and "" not in hexes:
            yield so_far.then(so_far.at, {"to": hexes.pop()})
        else:
            line.miss(so_far.at + 1, "Only those who are together, and out on the map, can halt.")


def _hex_at(line: Line, at: int) -> str:
    """The hex that the word there is, if it is one."""
    if re.fullmatch(r"[-\d.]{3,}|\d\d?,\d\d?", line.bare(at)):
        try:
            return read_hex(line.bare(at))
        except Refusal as refusal:
            line.miss(at, str(refusal))
    return ""


class Hexes(FieldSlot):
    """Each by its number, or by its name on the map."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        hexes: list[str] = []
        at = so_far.at + (line.bare(so_far.at) in ("hex", "hexes"))
        while found := self._next(line, so_far.then(at)):
            name, at = found
            hexes.append(name)
            yield so_far.then(at, {self.key: list(dict.fromkeys(hexes))})
            at += line.bare(at) == ","
            at += line.bare(at) == "and"
        line.miss(at, "A hex is its column and row, such as 0507, or its name on the map.")

    def _next(self, line: Line, so_far: Reading) -> tuple[str, int] | None:
        """The hex, and where its words end."""
        if name := _hex_at(line, so_far.at):
            return name, so_far.at + 1
        if so_far.at == len(line.words) or not line.lexicon.landmarks:
            return None
        named = [(n, it.at) for n, it in read_name(line, so_far, "landmark") if not it.doubts]
        name, end = max(named, key=lambda pair: pair[1], default=("", 0))
        return (line.lexicon.landmarks[name], end) if name else None

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(name) for name in value]


class Hex(Hexes):
    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for reading in islice(super().read(line, so_far), 1):
            yield reading.then(reading.at, {self.key: reading.data[self.key][0]})

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(value)]


class Destination(Name):
    """A hex, or the name of somewhere."""

    def __init__(self, key: str) -> None:
        super().__init__(key, "destination")
        self.label = "WHERE"

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) == "hex")
        if name := _hex_at(line, at):
            short = len(line.bare(at)) < HEX_DIGITS  # so it may as well be days
            yield so_far.then(at + 1, {self.key: name}, loose=[at] if short else [])
        else:
            yield from super().read(line, so_far)
