"""A verb's declared patterns, made ready to read a line, to write one, and to show as usage."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, get_args

from sim.campaign.lines.lexicon import PEOPLE, Lexicon
from sim.campaign.lines.slots import (
    goods,
    inventions,
    names,
    newcomers,
    numbers,
    places,
    prose,
    times,
)
from sim.campaign.lines.slots.base import Line, Reading, Slot, Style
from sim.campaign.lines.words import Word
from sim.core.units import Money
from sim.log.book import Entry
from sim.scenario.model.commands import VERBS, Command, Work
from sim.scenario.model.shapes import Many, Shape, Value, record
from sim.scenario.model.ties import TieKind

_IS = ("is", "are", "was", "were", "gets", "get", "got")


class Keyword(Slot):
    def __init__(self, word: str) -> None:
        self.label, self.forms = word, _IS if word == "is" else (word,)

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        if line.bare(so_far.at) in self.forms:
            yield so_far.then(so_far.at + 1, marks=["each"] if self.label == "each" else [])


class Choice(NamedTuple):
    """One of these. It is written as the first slot that has a value, or else as a keyword."""

    slots: Sequence[Slot]

    @property
    def keyword(self) -> str:
        return next((slot.label for slot in self.slots if isinstance(slot, Keyword)), "")


class Extras(NamedTuple):
    """Parts that may be left out, and come in any order."""

    parts: list[Sequence[Choice]]


class Pattern(NamedTuple):
    kind: type[Command]
    steps: Sequence[Choice | Extras]
    text: str
    doubt: str = ""

    @property
    def first_words(self) -> list[str]:
        """The keywords that it can begin with. A saying that begins with a name has none."""
        first = self.steps[0]
        slots = first.slots if isinstance(first, Choice) else ()
        return [slot.label for slot in slots if isinstance(slot, Keyword)]

    def read(self, line: Line, so_far: Reading) -> list[Reading]:
        return _read_all(self.steps, line, so_far)

    def write(self, data: Entry, lexicon: Lexicon, style: Style) -> list[Word] | None:
        """The words for as much of `data` as it can say, which it takes out. None if it cannot."""
        words: list[Word] = []
        for step in self.steps:
            if isinstance(step, Extras):
                for part in step.parts:
                    words += _write_extra(part, data, lexicon, style)
            elif written := _write_choice(step, data, lexicon, style):
                words += written
            else:
                return None
        return words

    def usage(self) -> str:
        def shown(part: Sequence[Choice]) -> str:
            return " ".join(map(_label, part))

        parts = []
        for step in self.steps:
            if isinstance(step, Extras):
                parts += [f"[{shown(part)}]" for part in step.parts]
            else:
                parts.append(_label(step))
        return " ".join(parts)


def _label(choice: Choice) -> str:
    labels = [slot.label for slot in choice.slots if not isinstance(slot, Keyword)]
    return "|".join(filter(None, [*labels, choice.keyword]))


def _read_all(steps: Sequence[Choice | Extras], line: Line, so_far: Reading) -> list[Reading]:
    readings = [so_far]
    for step in steps:
        if isinstance(step, Extras):
            readings = [new for old in readings for new in _read_extras(step.parts, line, old)]
        else:
            readings = [new for old in readings for s in step.slots for new in s.read(line, old)]
    return readings


def _read_extras(parts: list[Sequence[Choice]], line: Line, so_far: Reading) -> Iterator[Reading]:
    yield so_far
    for n, part in enumerate(parts if so_far.at < len(line.words) else ()):
        for reading in _read_all(part, line, so_far):
            yield from _read_extras(parts[:n] + parts[n + 1 :], line, reading)


def _write_choice(choice: Choice, data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
    for slot in choice.slots:
        if words := slot.write(data, lexicon, style):
            return words
    return [Word(choice.keyword)] if choice.keyword else []


def _write_extra(part: Sequence[Choice], data: Entry, lexicon: Lexicon, style: Style) -> list[Word]:
    if [choice.keyword for choice in part] == ["each"]:
        return [Word("each")] if data.pop("each", False) else []
    before = len(data)
    words = [word for choice in part for word in _write_choice(choice, data, lexicon, style)]
    return words if len(data) < before else []


@cache
def lines_of(do: str) -> list[Pattern]:
    """Those that the help shows, and that a command is written in."""
    return [_pattern(VERBS[do], text) for text in VERBS[do].lines]


@cache
def patterns_of(do: str) -> list[Pattern]:
    kind = VERBS[do]
    others = dict.fromkeys(kind.sayings, "") | dict(kind.doubts)
    return lines_of(do) + [_pattern(kind, text, doubt) for text, doubt in others.items()]


def usage_of(do: str) -> str:
    return ", or ".join(usages_of(do))


def usages_of(do: str) -> list[str]:
    """Its first line, and any that makes something up."""
    lines = lines_of(do)
    return [line.usage() for line in ([lines[0], lines[-1]] if VERBS[do].invents else lines[:1])]


def _pattern(kind: type[Command], text: str, doubt: str = "") -> Pattern:
    steps: list[Choice | Extras] = []
    for extra, word in re.findall(r"\[(.*?)\]|(\S+)", text):
        part = [
            Choice([_slot(kind, s) for s in each.split("|")]) for each in (extra or word).split()
        ]
        if word:
            steps += part
        elif steps and isinstance(steps[-1], Extras):
            steps[-1].parts.append(part)
        else:
            steps.append(Extras([part]))
    return Pattern(kind, steps, text, doubt)


_FORAGING = [
    f"{verb} {when}"
    for verb in ("foraging", "while foraging", "and forage", "and forages")
    for when in ("as they go", "on the way", "along the way")
] + ["while foraging"]
_PARTY = ["party", "the players"]
# Those that go by their names: in any verb's patterns, and then in one verb's alone.
_SLOTS: dict[str, Slot] = {
    "goods": goods.Goods(),
    "wares": goods.Wares(),
    "setting": prose.Setting(),
    "text": prose.Text("note", "TEXT"),
    "as_said": prose.AsSaid(),
    "settlers": newcomers.Newcomers(wary=False),
    "newcomers": newcomers.Newcomers(wary=True),
    "folk": newcomers.Folk(),
    "belongings": newcomers.Belongings(),
    "hexes": places.Hexes("hexes", "HEX..."),
    "foraging": prose.Fixed("foraging", "foraging", True, _FORAGING),
    "alone": prose.Fixed("alone", "alone", True),
    "as": prose.OneOf("as", "KIND", get_args(TieKind)),
    "because": prose.Text("because", "REASON"),
    "weds": prose.Fixed("weds", "as", "partner", ["wed", "marry", "marries", "married"]),
    "home": prose.Fixed("home", "to", "home"),
    "who_party": prose.Fixed("the party", "who", "the party", _PARTY),
    "to_party": prose.Fixed("the party", "to", "the party", _PARTY),
}
_OWN_SLOTS: dict[str, dict[str, Slot]] = {
    "give": {"novelty": inventions.Novelty(), "worth": inventions.Worth("worth", "PRICE")},
    "discover": {
        "new_site": inventions.NewName("site", "NAME", ["for"]),
        "at": places.Hex("at", "HEX"),
    },
    # Their days are added to a market's own, and do not count from tomorrow.
    "hold": {"days": numbers.Days("days", "for N days")},
    "delay": {"days": numbers.Days("days", "for N days")},
    "travel": {"here": places.Here()},
    "teach": {"teacher": names.Bystander("teacher", "settler")},
    "rename": {
        "to": inventions.NewName("to", "NAME", ends=[]),
        "proper": inventions.ProperName("to", "NAME", ends=[]),
    },
    "prices": {"percent": inventions.Rate("percent", "PERCENT"), "of": names.Name("of", "sort")},
    "market": {
        "name": inventions.MarketsName("name", "NAME", ["like", "every", "staying"]),
        "every": inventions.Span("every", "N days"),
        "stays": inventions.Span("stays", "N days"),
    },
}


def _slot(kind: type[Command], typed: str) -> Slot:
    """A slot goes by its name, or else by the type of its field."""
    if not typed.startswith("{"):
        return Keyword(typed)
    key, fields = typed.strip("{+}"), record(kind).fields
    if slot := _OWN_SLOTS.get(kind.do, {}).get(key) or _SLOTS.get(key):
        return slot
    if key == "strangers":
        return prose.Strangers(as_cause="cause" in fields)
    shape = fields[key].shape
    if named := "work" if (kind, key) == (Work, "activity") else _kind_of_name(shape):
        return (names.Company if "+" in typed else names.Name)(key, named)
    if isinstance(shape, Many) and _kind_of_name(shape.each):
        return places.Together(key, _kind_of_name(shape.each))
    if isinstance(shape, Many):
        return numbers.Faces(key, "rolled DICE")
    assert isinstance(shape, Value), f"{kind.do}: no slot reads {typed}"
    if shape.mark == "days":
        return times.Lasting(key, "for N days")
    if shape.mark == "destination":
        return places.Destination(key)
    if shape.mark == "new name":
        return inventions.NewName(key, "NAME")
    if shape.type is Money:
        return numbers.Price(key, "PRICE")
    if shape.type is str:
        kinds = [_kind_of_name(field.shape) for field in fields.values()]
        return prose.Prose(key, tuple(each for each in kinds if each not in ("", *PEOPLE)))
    if shape.type is int and shape.span[0] >= 0:
        return numbers.Count(key, "N")
    return numbers.Figure(key, key.upper())


def _kind_of_name(shape: Shape) -> str:
    if not isinstance(shape, Value):
        return ""
    if shape.mark in (*PEOPLE, "place", "option"):
        return shape.mark
    name = getattr(shape.type, "__name__", "")
    return name.removesuffix("Name").lower() if name.endswith("Name") else ""
