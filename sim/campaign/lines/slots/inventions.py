"""Slots for what a ruling makes up: a name, an item, its worth, and a rate of prices."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Slot, Style
from sim.campaign.lines.slots.names import name_words
from sim.campaign.lines.slots.numbers import UNITS, Days, Price, read_count
from sim.campaign.lines.slots.times import is_about_time
from sim.campaign.lines.words import ARTICLES, Word, is_number, joined
from sim.log.book import Entry

_LONGEST = 8  # words of a new name that is not in quotes
_ENDS_A_NAME = ("at", "with", "from", ",")
_JOINS_MORE = (
    "and", "or", "but", "for", "in", "on", "by", "to", "as", "near", "after", "before", "because",
    "since", "when", "that", "which", "who", "is", "are", "was", "has", "opens", "closes", "day",
    "secretly", "selling", "sells",
)  # fmt: skip
_SINGULARS = (
    ("(?<=[^aeiou])ies", "y"), ("ives", "ife"), ("(?<=[al])ves", "f"), ("(?<=ch|sh|ss)es", ""),
    ("(?<=x)es", ""), ("(?<![sui])s", ""),
)  # fmt: skip
_MULTIPLES = {
    "200%": ("double", "doubles", "doubled"),
    "300%": ("triple", "triples", "tripled", "treble", "trebles", "trebled"),
    "50%": ("halve", "halves", "halved"),
    "100%": ("normal",),
}
_COMPARED = {"+": 1, "higher": 1, "more": 1, "-": -1, "lower": -1, "less": -1, "off": -1}
_UP = ("up", "rise", "rises", "rose")
_DOWN = ("down", "fall", "falls", "fell", "drop", "drops", "dropped")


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


def singular(name: str) -> str:
    """Of "rubies", or of "bottles of wine"."""
    head, of, rest = name.partition(" of ")
    for ending, one in _SINGULARS:
        if re.search(f"{ending}$", head):
            return re.sub(f"{ending}$", one, head) + of + rest
    return name


class Novelty(Slot):
    """So many of an item that may be new."""

    label = "[N] NAME"

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at, count = so_far.at, read_count(line, so_far.at)
        if not any(word.bare == "worth" for word in line.words[at:]):
            return
        start = at + (count is not None or line.bare(at) == "the")
        new_name = NewName("name", "", ends=("to", "each", "worth"))
        for named in new_name.read(line, Reading(start, {})):
            name, words = named.data["name"], line.words[start : named.at]
            doubt = named.doubts[0] if named.doubts else ""
            if not words[0].quoted:
                if count is None and self._begins_with_holder(line, start, named.at):
                    continue
                if any(is_number(word.bare) or word.bare in ("and", "&") for word in words):
                    line.miss(len(line.words), '"worth" makes one new item. Give each by itself.')
                    continue
                if count is None and start == at:
                    doubt = f'Say how many, as in "1 {singular(name)}".'
                name = singular(name) if (count or 1) > 1 else name
            name = line.lexicon.exactly("item", named.data["name"]) or name
            yield so_far.then(named.at, {"items": {name: count or 1}}, doubt=doubt)

    def _begins_with_holder(self, line: Line, start: int, end: int) -> bool:
        return end > start + 1 and bool(line.lexicon.meant("holder", line.words[start].text).names)

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        if len(data.get("items", ())) != 1:
            return []
        [(name, count)] = data.pop("items").items()
        data["just one"] = count == 1  # for `Worth`, which comes later
        return [Word(f"{count:,}"), *name_words(name, style)]


class Worth(Price):
    """As with any price, it is for them all unless it says "each". What is kept is that of one."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        count = sum(so_far.data["items"].values())
        for priced in super().read(line, Reading(so_far.at, {"count": count})):
            each, left = divmod(priced.data[self.key], count)
            doubt = "".join(map(str, priced.doubts[:1]))
            if left:
                each, doubt = priced.data[self.key], 'Is that what each is worth? Say "each".'
            yield so_far.then(priced.at, {self.key: each}, doubt=doubt)

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        words = super().write(data, lexicon, style)
        return words if data.pop("just one", False) or not words else [*words, Word("each")]


class Rate(FieldSlot):
    """So much of normal: "150%", "double", "up 50%" or "fall by 20%"."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) == "back")
        at += at > so_far.at and line.bare(at) == "to"
        word = line.bare(at)
        for percent, words in _MULTIPLES.items():
            if word in words:
                yield so_far.then(at + 1, {self.key: percent})
        sign = 1 if word in _UP else -1 if word in _DOWN else 0
        at += bool(sign)
        if sign and line.bare(at) in ("by", "to"):
            sign, at = sign if line.bare(at) == "by" else 0, at + 1
        found = re.fullmatch(r"([+-]?)(\d{1,9})(\.\d{1,4})?%", line.bare(at))
        if not found:
            line.miss(at, "Give prices as a share of normal, such as 200% or 75%.")
            return
        after = _COMPARED.get(line.bare(at + 1), 0)
        if not (sign := sign or after or _COMPARED.get(found[1], 0)):
            yield so_far.then(at + 1, {self.key: found[0]})
        elif not found[3]:
            yield so_far.then(at + 1 + bool(after), {self.key: f"{100 + sign * int(found[2])}%"})


class Span(Days):
    """Days that follow a word of their own, as in "every week"."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        if days := UNITS.get(line.bare(so_far.at)):
            yield so_far.then(so_far.at + 1, {self.key: days})
        yield from super().read(line, so_far)

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return super().words(value, lexicon, style)[1:]  # without "for"
