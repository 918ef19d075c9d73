"""Slots for the road: a company that stays together, a hex, a destination and a new name."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Several, Style
from sim.campaign.lines.slots.names import Company, Name, name_words, read_name
from sim.campaign.lines.slots.numbers import HEX_DIGITS
from sim.campaign.lines.slots.times import is_about_time
from sim.campaign.lines.words import ARTICLES, Word, is_number, joined
from sim.core.errors import Refusal
from sim.core.hexes import read_hex

_LONGEST = 8  # words of a new name that is not in quotes
FORAGING = [
    f"{verb} {when}"
    for verb in ("foraging", "while foraging", "and forage", "and forages")
    for when in ("as they go", "on the way", "along the way")
] + ["while foraging"]
PARTY = ["party", "the players"]
_ENDS_A_NAME = ("at", "with", "from", ",")
_JOINS_MORE = (
    "and", "or", "but", "for", "in", "on", "by", "to", "as", "near", "after", "before", "because",
    "since", "when", "that", "which", "who", "is", "are", "was", "has", "opens", "closes", "day",
    "secretly", "selling", "sells",
)  # fmt: skip


class Together(Company):
    """Several names that make one command."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for reading in super().read(line, so_far):
            names = reading.data[self.key]
            company = list(names) if isinstance(names, Several) else [names]
            yield reading.then(reading.at, {self.key: company})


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


class Fixed(FieldSlot):
    """A word or a phrase, or some `others` that say the same, which give a field a value."""

    def __init__(self, word: str, key: str, value: object, others: Sequence[str] = ()) -> None:
        super().__init__(key, word)
        self.value, self.phrases = value, [phrase.split() for phrase in (word, *others)]

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) == ",")
        for words in self.phrases:
            if line.says(at, words):
                yield so_far.then(at + len(words), {self.key: self.value})

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return [Word(self.label)] if value == self.value else []


def _may_hide_more(line: Line, at: int, end: int) -> bool:
    words = [word.bare for word in line.words[at:end]]
    joins = any(word in _JOINS_MORE or is_number(word) for word in words)
    joins = joins or any(
        word in ARTICLES and before != "of" and not after.text[:1].isupper()
        for before, word, after in zip(words, words[1:], line.words[at + 2 : end], strict=False)
    )
    return joins or words[-1].endswith((".", "!")) or is_about_time(line, at, end)


class NewName(FieldSlot):
    """Any words, as typed, up to one of its `ends`. A wary one doubts a name that may hide more."""

    def __init__(self, key: str, label: str, ends: Sequence[str] | None = None) -> None:
        super().__init__(key, label)
        self.wary, self.ends = ends is not None, (*_ENDS_A_NAME, *(ends or ()))

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at
        if at < len(line.words) and line.words[at].quoted:
            yield so_far.then(at + 1, {self.key: line.words[at].text})
            return
        at += self.wary and line.bare(at) in ("a", "an") and line.words[at].text.islower()
        for end in range(at + 1, min(at + _LONGEST, len(line.words)) + 1):
            if line.words[end - 1].quoted or line.bare(end - 1) in self.ends:
                return
            name, doubt = joined(line.words[at:end]), ""
            if self.wary and _may_hide_more(line, at, end):
                doubt = f'Is all of "{name}" the name? If so, put it in quotes.'
            yield so_far.then(end, {self.key: name}, doubt=doubt)

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return name_words(value, style)


class ProperName(NewName):
    """Where other words could stand, as in "Ada goes by boat", a name needs a capital."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for reading in super().read(line, so_far):
            if not reading.data[self.key].removeprefix("the ")[:1].islower():
                yield reading


class MarketsName(NewName):
    """ "Market burns down" and "market traders leave" tell of one, and do not name one."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for reading in super().read(line, so_far):
            told = not line.words[so_far.at].quoted and re.match(
                r"[a-z]+([^s]s|ed)\b", reading.data[self.key]
            )
            doubt = "Is that the name of a new market? If so, put it in quotes." if told else ""
            yield reading.then(reading.at, doubt="" if reading.doubts else doubt)
