"""From a command to its line: the plainest that reads back as the same command."""

import re
from collections.abc import Iterator

import attrs

from sim.campaign.lines.lexicon import PEOPLE, Lexicon
from sim.campaign.lines.patterns import lines_of
from sim.campaign.lines.reading import commands_of, plainly
from sim.campaign.lines.slots.base import Style
from sim.campaign.lines.words import Word, in_one_piece, in_pieces
from sim.log.book import Entry
from sim.scenario.load import to_data
from sim.scenario.model.commands import Command
from sim.scenario.model.inline import as_typed
from sim.scenario.model.shapes import Many, Record, Value, record

_LAST = ("day", "note", "secret")
_SINGULAR = {"challenges": "challenge"}
_STYLES = (Style(), Style(text="quoted"), Style(True), Style(True, "quoted"), Style(True, "option"))


def text_of(lexicon: Lexicon, command: Command) -> str:
    """The line in one piece, with every name in full."""
    command = _with_full_names(lexicon, command)
    lines = [in_one_piece(words) for words in _lines(lexicon, type(command), to_data(command))]
    return next((line for line in lines if plainly(lexicon, [line]) == [command]), lines[0])


def _with_full_names(lexicon: Lexicon, command: Command) -> Command:
    """A file or a program may say "ada" for Ada Thorn."""
    full = {}
    for field in record(type(command)).fields.values():
        kind = field.shape.mark if isinstance(field.shape, Value) else ""
        if kind in PEOPLE and (typed := getattr(command, field.name)):
            names = lexicon.meant(kind, typed).names
            full[field.name] = names[0] if len(names) == 1 else typed
    return attrs.evolve(command, **full)


def words_of(lexicon: Lexicon, command: Command) -> list[str]:
    """The line as it follows `frontier record RUN`."""
    lines = [in_pieces(words) for words in _lines(lexicon, type(command), to_data(command))]
    return next((line for line in lines if plainly(lexicon, line) == [command]), lines[0])


def offer(lexicon: Lexicon, kind: type[Command], data: Entry) -> list[str]:
    """As `words_of`, for a reading, which may be of several settlers. Raises Refusal."""
    commands = commands_of(lexicon, kind, data)
    several = {
        key: value for key, value in data.items() if isinstance(value, tuple) or key == "each"
    }
    lines = map(in_pieces, _lines(lexicon, kind, to_data(commands[-1]) | several))
    return next((line for line in lines if plainly(lexicon, line) == commands), [])


def _lines(lexicon: Lexicon, kind: type[Command], data: Entry) -> Iterator[list[Word]]:
    """Ways to write it, the plainest first. What a pattern cannot say is given as options."""
    data = {key: value for key, value in data.items() if key != "do"}
    ways = []
    # The last of its lines is the one that makes something up.
    inventing = kind.invents is not None and kind.invents[0] in data
    for pattern in lines_of(kind.do)[-1 if inventing else 0 :]:
        for style in _STYLES:
            left = dict(data)
            words = pattern.write(left, lexicon, style)
            if words and (words := words + _options(kind, left)) not in ways:
                ways.append(words)
                yield words
    yield [Word(kind.do), *_options(kind, data)]


def _options(kind: type[Command], data: Entry) -> list[Word]:
    words, fields = [], record(kind).fields
    for key in sorted(
        data.keys() & fields, key=lambda key: (key in _LAST, list(fields).index(key))
    ):
        shape, value = fields[key].shape, data[key]
        option = Word("--" + _SINGULAR.get(key, key).replace("_", "-"))
        if shape[0] is bool:
            words.append(option)
            continue
        repeated = isinstance(shape, Many) and not isinstance(shape.each, Record)
        for text in map(as_typed, value if repeated else [value]):
            words += [option, Word(text, key == "note" or not re.fullmatch(r"[\w%+.-]+", text))]
    return words
