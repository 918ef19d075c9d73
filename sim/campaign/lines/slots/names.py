"""Slots for names: of a settler, of several, or of an entry in one of the scenario's tables."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import partial
from typing import Any

from sim.campaign.lines.lexicon import PEOPLE, Lexicon, given_name
from sim.campaign.lines.slots.base import FieldSlot, Line, Reading, Several, Style
from sim.campaign.lines.words import ARTICLES, COMMA, SMALL, Word, is_number, joined, plain
from sim.core.matching import close, either, sounds_like, spelt, unknown

_LONGEST, _LONGEST_IN_PART = 12, 4  # words of a name that is not in quotes
_CALLED = {"holder": "settler, store or market", "work": "activity", "sort": "item or kind"}
_TAKEN = ("everyone", "none", "the party")  # a name like these yields, unless it is in quotes
_PARTY = (("the", "party"), ("party",), ("the", "players"))


def read_name(line: Line, so_far: Reading, kind: str) -> Iterator[tuple[str, Reading]]:
    """Each name that the next words may be, and the reading after it."""
    at, what = so_far.at, _CALLED.get(kind, kind)
    if at == len(line.words):
        line.miss(at, f'The {what} is missing after "{line.words[at - 1].text}".')
        return
    found = list(_names_at(line, so_far, kind))
    if line.guessing and not found:
        found = list(_names_at(line, so_far, kind, guess=True))
    if line.bare(at) in ARTICLES and at + 1 < len(line.words):
        # "A hut" is rather one hut, where it can be, and "the smith" is nobody called Smith.
        after = so_far.then(at + 1, loose=[at] if line.bare(at) != "the" else [])
        for name, reading in _names_at(line, after, kind, line.guessing):
            person = kind in PEOPLE and line.lexicon.is_person(name)
            if person and len(reading.doubts) > len(so_far.doubts):
                continue  # "a dragon" is no slip for Ragna
            doubt = f'Is that the settler {name}? Leave out "{line.bare(at)}".' if person else ""
            found.append((name, reading.then(reading.at, doubt=doubt)))
        at += 1
    if not found:
        line.miss(at, partial(_not_found, line.lexicon, kind, line.words[at].text))
    yield from found


def _names_at(
    line: Line, so_far: Reading, kind: str, guess: bool = False
) -> Iterator[tuple[str, Reading]]:
    key = so_far.at, kind, guess
    if key not in line.names:
        line.names[key] = list(_look_up(line, Reading(so_far.at, {}), kind, guess))
    for name, found in line.names[key]:
        doubt = found.doubts[0] if found.doubts else ""
        yield name, so_far.then(found.at, loose=found.loose, doubt=doubt, marks=found.marks)


def _look_up(line: Line, so_far: Reading, kind: str, guess: bool) -> Iterator[tuple[str, Reading]]:
    lexicon, at = line.lexicon, so_far.at
    for end in range(at + 1, min(at + _LONGEST, len(line.words)) + 1):
        words = line.words[at:end]
        if len(words) > 1 and any(word.quoted for word in words):
            return
        typed = words[0].text if words[0].quoted else joined(words)
        if name := lexicon.exactly(kind, typed):
            taken = typed.casefold() in _TAKEN and not words[0].quoted
            yield name, so_far.then(end, loose=range(at, end) if taken else ())
            continue
        edges = (words[0].bare, words[-1].bare)
        if len(words) > _LONGEST_IN_PART or any(edge in SMALL or is_number(edge) for edge in edges):
            continue
        names, exact = lexicon.meant(kind, typed)
        loose = () if exact else range(at, end)
        if len(names) == 1:
            unsure = not exact and kind in PEOPLE and _may_be_no_name(typed, names[0])
            yield names[0], so_far.then(end, loose=loose, marks=[f"unsure {end}"] if unsure else [])
        elif guess and (names := names or _slips(lexicon, kind, typed)):
            doubt = partial(_not_found, lexicon, kind, typed)
            yield names[0], so_far.then(end, loose=loose, doubt=doubt)


def _may_be_no_name(typed: str, name: str) -> bool:
    """As "marsh" in "marsh fever" may be no word for Bo Marsh, or "war" for Warin."""
    words = spelt(typed)
    if len(words) > 1 or given_name(name) in words:
        return False
    return typed.islower() or words[0] not in spelt(name)


def _close(lexicon: Lexicon, kind: str, typed: str) -> list[str]:
    near = close(typed, lexicon.names[kind])
    if kind in PEOPLE and not near:
        return [lexicon.name_words[word] for word in close(typed, lexicon.name_words)]
    return near


def _slips(lexicon: Lexicon, kind: str, typed: str) -> list[str]:
    """The close names that are close enough to offer a line with."""
    return [
        name
        for name in _close(lexicon, kind, typed)
        if len(typed.split()) <= len(name.split())
        if get_close_matches(typed.casefold(), [name.casefold(), *spelt(name)], cutoff=0.7)
        or (kind not in PEOPLE and sounds_like(typed, name))
    ]


def _not_found(lexicon: Lexicon, kind: str, typed: str) -> str:
    if len(names := lexicon.meant(kind, typed).names) > 1:
        return f'"{typed}" could be {either(names)}. Give more of the name.'
    what = _CALLED.get(kind, kind)
    if near := _close(lexicon, kind, typed):
        return f'There is no {what} "{typed[:100]}". Did you mean {either(near)}?'
    return unknown(typed, lexicon.names[kind], what)


def name_words(name: str, style: Style) -> list[Word]:
    tidy = all(part[0] not in '-"“' for part in name.split())
    return plain(name) if tidy and not style.quote_names else [Word(name, quoted=True)]


class Name(FieldSlot):
    def __init__(self, key: str, kind: str) -> None:
        super().__init__(key, "WHO" if kind in PEOPLE else _CALLED.get(kind, kind).upper())
        self.kind = kind

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        for name, reading in read_name(line, so_far, self.kind):
            yield reading.then(reading.at, {self.key: name})

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        return name_words(value, style)


class Bystander(Name):
    """A settler who is named only for the story."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        return (reading for _, reading in read_name(line, so_far, self.kind))


class Company(Name):
    """One name, "the party", or any number joined by commas and "and"."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        growing: list[tuple[list[str], Reading]] = [([], so_far)]
        for _ in range(20 * len(line.words)):  # far more ways than any real line has
            if not growing:
                return
            before, reading = growing.pop(0)
            for names, after in self._members(line, reading):
                company = list(dict.fromkeys([*before, *names]))
                several = before or "party" in after.marks - so_far.marks
                yield after.then(after.at, {self.key: Several(company) if several else company[0]})
                growing += [(company, joint) for joint in self._joints(line, after)]

    def _members(self, line: Line, so_far: Reading) -> Iterator[tuple[list[str], Reading]]:
        at = so_far.at
        for words in _PARTY:
            if line.says(at, words):
                if line.lexicon.party:
                    yield line.lexicon.party, so_far.then(at + len(words), marks=["party"])
                else:
                    none = '"The party" is the players\' characters, and there are none.'
                    line.miss(at + len(words), none)
        for name, reading in read_name(line, so_far, self.kind):
            yield [name], reading

    def _joints(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        at = line.past_joint(so_far.at)
        known = line.lexicon.name_words if line.guessing else {}
        if at > so_far.at:
            yield so_far.then(at)
            return
        at += line.bare(at) == "with"
        if line.bare(at) in known:
            doubt = f'Is "{line.words[at].text}" meant as well? Join names with "and".'
            if not so_far.doubts or "unjoined" in so_far.marks:
                yield so_far.then(at, doubt="" if so_far.doubts else doubt, marks=["unjoined"])

    def words(self, value: Any, lexicon: Lexicon, style: Style) -> list[Word]:
        if isinstance(value, str):
            return name_words(value, style)
        if list(value) == lexicon.party:
            return plain("the party")
        words = name_words(value[0], style)
        for name in value[1:]:
            words += [Word("and") if name == value[-1] else COMMA, *name_words(name, style)]
        return words
