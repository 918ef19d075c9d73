"""Slots for the GM's own words. Unless they are in quotes, they must hide nothing that matters."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Slot, Style
from sim.campaign.lines.slots.names import read_name
from sim.campaign.lines.slots.numbers import read_days
from sim.campaign.lines.slots.times import TIMES, is_about_time
from sim.campaign.lines.words import ARTICLES, SMALL, Word, joined, plain
from sim.core.matching import either, spelt
from sim.log.book import Entry
from sim.scenario.model.commands import VERBS
from sim.scenario.model.inline import as_typed
from sim.scenario.model.shapes import record
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.toml.files import toml_value

_LONGEST = 60  # words, unless they are a note or in quotes
_AFTER = 16  # the most that can follow them
_CONDITIONS = ("not", "never", "if", "unless", "or", "but", "except", "too", "also", "instead")
# Not outsiders: the colony's own people, or a deed that was not done.
_NO_STRANGERS = (
    "i", "we", "us", "you", "he", "she", "they", "it", "party", "players", "pcs", "settlers",
    "everyone", "everybody", "nobody", "no", "none", "to", "will", "would", "may", "might", "can",
    "cannot", "could", "should", "must", "nearly", "almost", "t", "is", "are", "was", "were",
    "got", "gets", "get", *_CONDITIONS, *TIMES,
)  # fmt: skip


class Prose(FieldSlot):
    """A cause or a note. `rivals` are the kinds of name that could stand in its place."""

    def __init__(self, key: str, rivals: tuple[str, ...] = ()) -> None:
        super().__init__(key, key.upper())
        self.rivals = rivals

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) in (",", "-", ":"))
        if at < len(line.words) and line.words[at].quoted:
            yield so_far.then(at + 1, {self.key: line.words[at].text}, loose=[at])
            return
        # After "and" comes another name or another deed, and never a cause.
        if line.bare(at) in ("and", "&") or len(line.words) - at > _LONGEST + _AFTER:
            return
        for end in range(at + 1, min(at + _LONGEST, len(line.words)) + 1):
            if line.bare(end - 1) != ",":
                text = joined(line.words[at:end], as_typed=True)
                doubt = self._doubt(line, so_far, at, end)
                yield so_far.then(end, {self.key: text}, loose=range(at, end), doubt=doubt)

    def _doubt(self, line: Line, so_far: Reading, at: int, end: int) -> str:
        text, first = joined(line.words[at:end]), line.words[at]
        if f"unsure {so_far.at}" in so_far.marks and first.bare not in SMALL:
            return f'"{line.words[so_far.at - 1].text}" may be no name here. Give it in full.'
        if name := _settler_among(line, at, end):
            return f'"{text}" names {name}. If they are meant as well, join the names with "and".'
        if is_about_time(line, at, end):
            endings = '"for 3 days", "until day 40", "in 3 days" or "on day 40"'
            return f'"{text}" may say when. End with {endings}.'
        for kind in self.rivals:
            known = line.lexicon.names[kind]
            near = line.lexicon.meant(kind, text).names or get_close_matches(text, known, 3, 0.85)
            if near := near or get_close_matches(text.split()[-1], known, 3, 0.75):
                return f'There is no {kind} "{text}". Did you mean {either(near)}?'
        words = [word.bare for word in line.words[at:end]]
        if (
            first.bare == "then"
            or (first.text[0].isupper() and first.bare not in SMALL)
            or (first.bare not in SMALL and _is_like_a_name(line, at))
            or any(word in _CONDITIONS or re.search(r"\d", word) for word in words)
        ):
            return f'"{text}" may be more than a {self.key}.'
        return ""

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        if style.text == "bare":
            return plain(value)
        # The quotes round one word would be lost in a shell.
        return [Word(value, quoted=True)] if style.text == "quoted" and " " in value else []


def _settler_among(line: Line, at: int, end: int) -> str:
    """A settler whom these words name, other than as the one who did it: "by Bram"."""
    lexicon = line.lexicon
    if line.bare(at) == "by":
        doers = read_name(Line(lexicon, line.words), Reading(at + 1, {}), "settler")
        if any(reading.at == end and not reading.doubts for _, reading in doers):
            return ""
    for place in range(at, end):
        typed, before = line.words[place].text, line.bare(place - 1)
        listed = place == at or before in ("and", "&", ",", "with")
        for word in spelt(typed):
            called = word in lexicon.given_names and before not in ARTICLES
            meant = listed or called or not typed.islower()
            if meant and word in lexicon.name_words and word not in SMALL:
                return lexicon.name_words[word]
        if typed.casefold() == "party" and line.bare(place - 2) in ("and", "&", ","):
            return "the party"
    return ""


def _is_like_a_name(line: Line, at: int) -> bool:
    """The start of a settler's name or, where a list goes on, a slip for one."""
    word, names = line.bare(at), line.lexicon.given_names
    if len(word) > 2 and any(name.startswith(word) for name in names):
        return True
    return line.bare(at - 1) == "," and bool(get_close_matches(word, names, cutoff=0.75))


class Text(FieldSlot):
    """All the rest of the line, whatever it says. Only after quotes can anything follow."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at, words = so_far.at, line.words[so_far.at :]
        if not words:
            line.miss(at, "Give the words.")
        elif words[0].quoted:
            yield so_far.then(at + 1, {self.key: words[0].text})
        if words:
            text, end = joined(words, as_typed=True), len(line.words)
            yield so_far.then(end, {self.key: text}, loose=range(at, end))

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return plain(value) if style.text == "bare" else [Word(value, quoted=True)]


class OneOf(FieldSlot):
    """One of a few words, or its plural."""

    def __init__(self, key: str, label: str, choices: tuple[str, ...]) -> None:
        super().__init__(key, label)
        self.choices = choices

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at + (line.bare(so_far.at) in ARTICLES)
        if (word := line.bare(at).removesuffix("s")) in self.choices:
            yield so_far.then(at + 1, {self.key: word})
        else:
            line.miss(at, f"The {self.label.lower()} is {either(list(self.choices))}.")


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


class AsSaid(Slot):
    """No words: the line says more than its command, so it is kept as the note."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        yield so_far.then(so_far.at, marks=["as said"])


class Strangers(Slot):
    """Outsiders, who have no name in the colony. They are the `cause`, if there can be one."""

    def __init__(self, as_cause: bool) -> None:
        self.as_cause = as_cause

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = so_far.at
        if line.bare(at) in VERBS:
            return
        for end in range(at + 1, min(at + 7, len(line.words))):
            typed = joined(line.words[at:end])
            if any(word in _NO_STRANGERS for word in spelt(typed)) or _settler_among(line, at, end):
                return
            if not self._may_be_known(line, at, end):
                data, marks = ({"cause": typed}, []) if self.as_cause else ({}, ["as said"])
                one = end == at + 1 and not re.search("s$|men$|^some", typed.casefold())
                doubt = f'There is no settler "{typed}". Is it an outsider?' if one else ""
                yield so_far.then(end, data, loose=range(at, end), marks=marks, doubt=doubt)

    def _may_be_known(self, line: Line, at: int, end: int) -> bool:
        lexicon = line.lexicon
        holders = read_name(Line(lexicon, line.words), Reading(at, {}), "holder")
        if any(reading.at == end for _, reading in holders):
            return True
        start = at + (line.bare(at) == "the")
        typed = joined(line.words[start:end]).casefold()
        names = [*lexicon.name_words, *(name.casefold() for name in lexicon.names["holder"])]
        plural = start > at or typed.endswith("s")  # so less likely a slip for a name
        return bool(get_close_matches(typed, names, cutoff=0.85 if plural else 0.7))


class Setting(Slot):
    label = "KEY=VALUE"

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at, personal = so_far.at, "who" in so_far.data
        last = len(line.words)
        for end in range(max(at + 1, last - 12), last + 1):  # only a time can follow it
            words = line.words[at:end]
            text = joined(words, as_typed=len(words) > 1 or not words[0].quoted)
            key, equals, value = (part.strip() for part in text.partition("="))
            if not (key and equals):
                line.miss(at, "Write it as KEY=VALUE, such as policy.rations=50%.")
            elif end - 3 > at and line.bare(end - 3) == "for" and read_days(line, end - 2):
                line.miss(end, "A setting holds until it is changed. Schedule that change as well.")
            elif " " not in key or ("." in key.split()[0] and not personal):
                data = {"key": key, "value": typed_value(value) if personal else value}
                yield so_far.then(end, data, loose=range(at, end))

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
        key, value = data.pop("key"), data.pop("value")
        personal = key in record(SettlerSpec).fields
        text = f"{key}={listed_value(value) if personal else as_typed(value)}"
        return plain(text) if style.text == "bare" else [Word(text, quoted=True)]


def typed_value(text: str) -> Any:
    """What follows an equals sign, where a list or a table is TOML."""
    return toml_value(text) if text.startswith(("[", "{")) else text


def listed_value(value: Any) -> str:
    """For `typed_value`, with a list of plain words as "forage,hunt"."""
    if value and isinstance(value, list) and all(str(each).isalpha() for each in value):
        return ",".join(value)
    return as_typed(value)
