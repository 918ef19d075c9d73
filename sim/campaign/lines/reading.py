"""From a line to its commands. It is taken only if every word is read, and in only one way.

Every pattern of every verb is tried. Of two readings, one gives way only if the other reads more
exactly all the words that it does: "injure Ada fever" is the ailment, and not a cause.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.patterns import Pattern, patterns_of
from sim.campaign.lines.slots.base import Line, Message, Reading, Several
from sim.campaign.lines.slots.numbers import read_days
from sim.campaign.lines.slots.prose import typed_value
from sim.campaign.lines.slots.times import DaysUntil, When
from sim.campaign.lines.words import Options, Word, joined, opened, split
from sim.core.errors import Refusal
from sim.log.book import Entry
from sim.scenario.load import read_command
from sim.scenario.model.commands import VERBS, Command, Schedulable, Work
from sim.scenario.model.shapes import Many, Record, Value, record

_MOST_WORDS = 400  # unless it is a note


class Read(NamedTuple):
    """A reading of a whole line."""

    kind: type[Command]
    data: Entry
    loose: frozenset[int] = frozenset()
    doubts: tuple[Message, ...] = ()
    rank: int = 0
    asked: bool = False  # its one doubt is that which its pattern declares
    said: str = ""  # the line, if it is kept for the story
    left_over: int | None = None  # in a guess, where the words begin that were not read


def split_line(line: Sequence[str]) -> tuple[list[Word], Options]:
    flags = [key for key, field in record(Command).fields.items() if field.shape[0] is bool]
    return split(line, [*flags, "replay"])


def best_readings(lexicon: Lexicon, words: list[Word], options: Options) -> list[Read]:
    """The readings that no other outdoes."""
    for attempt in attempts(lexicon, words):
        fair = [it for it in readings(Line(lexicon, attempt)) if it.asked or not it.doubts]
        fair = [it for it in fair if it.rank == min(other.rank for other in fair)]
        best = [it for it in fair if not any(other.loose < it.loose for other in fair)]
        if best := [it for it in best if not it.doubts] or best[:1]:
            meanings = [(it.kind, it.data) for it in best]
            return [it for n, it in enumerate(best) if meanings[n] not in meanings[:n]]
    # Whatever its names, any command can be said by its verb and options alone.
    own = [key for key, _ in options if key not in ("day", "note", "secret")]
    if len(words) == 1 and words[0].bare in VERBS and own:
        return [Read(VERBS[words[0].bare], {})]
    return []


def is_plain(best: list[Read]) -> bool:
    """Whether the line can be taken: it has one best reading, with no doubt."""
    return len(best) == 1 and not best[0].doubts


def attempts(lexicon: Lexicon, words: list[Word]) -> Iterator[list[Word]]:
    """The words as typed; then without quotes that held more than a name, or a full stop."""
    first = [
        new for word in words for new in (opened([word]) if _is_span(lexicon, word) else [word])
    ]
    yield first
    if (second := opened(first)) != first:
        yield second
    if first and (last := first[-1]).bare.endswith((".", "!")):
        yield first[:-1] + split([last.text.rstrip(".!")])[0]


def _is_span(lexicon: Lexicon, word: Word) -> bool:
    if not word.quoted or len(parts := word.text.split()) not in (2, 3):
        return False
    line = Line(lexicon, [Word(part) for part in parts])
    led = len(parts) == 2 or line.bare(0) in ("for", "in")
    return led and read_days(line, len(parts) - 2) is not None


def readings(line: Line) -> Iterator[Read]:
    """Every way to read the whole line, doubtful ones too."""
    nothing = Reading(0, {})
    for start in [nothing, *When().read(line, nothing)]:
        for do in VERBS if len(line.words) <= _MOST_WORDS else ["note"]:
            for pattern in patterns_of(do):
                for body in pattern.read(line, start):
                    for reading in _ended(line, body):
                        yield _whole(line, pattern, reading, start.at, body.at)


def _ended(line: Line, body: Reading) -> Iterator[Reading]:
    """With a time after it; or, as a guess, with the words that are left over as a note."""
    last = len(line.words)
    for reading in [body, *When().read(line, body)]:
        if reading.at == last:
            yield reading
    if line.guessing and body.at < last and not body.doubts and "note" not in body.data:
        timed = [n for n in range(body.at + 1, last) if _ends_in_time(line, body.then(n))]
        end = timed[0] if timed else last
        left = joined(line.words[body.at : end]).lstrip(", ") or ","
        # What goes on with a list is no note, and would hide there that it is not done.
        note = {} if line.bare(body.at) in ("and", "&", ",") else {"note": left}
        doubt = f'"{left}" is not understood.'
        noted = body.then(end, note, loose=range(body.at, end), doubt=doubt, marks=["left over"])
        yield from (it for it in [noted, *When().read(line, noted)] if it.at == last)


def _ends_in_time(line: Line, so_far: Reading) -> bool:
    return any(reading.at == len(line.words) for reading in When().read(line, so_far))


def _whole(line: Line, pattern: Pattern, reading: Reading, start: int, end: int) -> Read:
    kind, data, doubts = pattern.kind, dict(reading.data), list(reading.doubts)
    if not issubclass(kind, Schedulable):
        data.pop("note", None)
        if data.pop("day", None) is not None:
            doubts.append("That is done at the table, so it cannot be scheduled.")
    if data.get("share") == "100%" and isinstance(data.get("to"), Several):
        data["to"] = data["to"][0]  # it can be had only once, and a party shares its packs
    companies = [value for value in data.values() if isinstance(value, Several)]
    if sum(len(company) > 1 for company in companies) > 1:
        doubts.append("Only one side can be several settlers.")
    if "[each]" in pattern.text and any(len(company) > 1 for company in companies):
        data["each"] = True
        if "each" not in reading.marks and "share" not in data:
            doubts.append('Is that for each of them, or between them? If each, say "each".')
    elif "each" in reading.marks and not companies:
        doubts.append('"each" needs several names, or "the party".')
    asked = bool(pattern.doubt) and not doubts
    if pattern.doubt:
        doubts.insert(0, pattern.doubt)
    said = ""
    if "as said" in reading.marks:
        said = joined(line.words[start:end])
        said = said[:1].upper() + said[1:]
        data.pop("note", None)
    rank = _rank(line.bare(start), pattern, start in reading.loose)
    left_over = end if "left over" in reading.marks else None
    return Read(kind, data, reading.loose, tuple(doubts), rank, asked, said, left_over)


def _rank(first: str, pattern: Pattern, loosely: bool) -> int:
    """A scenario's own activity comes before any verb that is newer than the scenario may be."""
    if pattern.first_words:
        return 0 if first in VERBS and VERBS[first].since == 1 else 2
    return 1 if pattern.text == Work.lines[0] and not loosely else 3


def with_options(read: Read, options: Options) -> Entry:
    """The data of a reading and of the line's options together. Raises Refusal."""
    data, fields = dict(read.data), record(read.kind).fields
    given: Entry = {}
    for typed, value in options:
        key = typed if typed in fields else f"{typed}s"
        if key not in fields or key == "do":
            what = read.data.get("activity", read.kind.do)
            raise Refusal(
                f'"{what}" has no use for --{typed.replace("_", "-")}.', mend="Leave it out."
            )
        shape = fields[key].shape
        if isinstance(shape, Many) and not isinstance(shape.each, Record):
            given.setdefault(key, []).append(value)
        elif key in given:
            raise Refusal(f"--{typed} is given twice.", mend="Keep one.")
        else:
            is_table = isinstance(value, str) and not isinstance(shape, Value)
            given[key] = typed_value(str(value)) if is_table else value
        if key in data:
            raise Refusal(f"The {key} is given twice.", mend=f"Leave out --{typed}.")
    data |= given
    if read.said:
        data["note"] = f"{read.said}. {data['note']}" if data.get("note") else read.said
    return data


def commands_of(lexicon: Lexicon, kind: type[Command], data: Entry) -> list[Command]:
    """A command for each of the settlers meant. Raises Refusal."""
    each = [{"do": kind.do, **{key: value for key, value in data.items() if key != "each"}}]
    for key, value in data.items():
        if isinstance(value, Several):
            each = [one | {key: name} for one in each for name in value]
    if "each" in data:  # the words that tell of it all are told once
        each = [{**one, "note": None} for one in each[:-1]] + each[-1:]
    try:
        return [_command_of(lexicon, one) for one in each]
    except Refusal as refusal:  # a key says where in a file, and nothing of a line
        raise Refusal(re.sub(r"^\w+: ", "", str(refusal))) from None


def _command_of(lexicon: Lexicon, data: Entry) -> Command:
    """What lasts until a day is the shorter for beginning late."""
    if isinstance(days := data.get("days"), DaysUntil):
        begins = getattr(_command_of(lexicon, data | {"days": 1}), "day", None) or lexicon.day + 1
        data = data | {"days": lexicon.day + 1 + days - begins}
        if data["days"] < 1:
            raise Refusal(f"It begins on {lexicon.scenario.date(begins)}, so it must end later.")
    return read_command(lexicon.scenario, data, lexicon.day)


def plainly(lexicon: Lexicon, line: Sequence[str]) -> list[Command]:
    """The commands of a line that would be taken as it is, and otherwise none."""
    try:
        words, options = split_line(line)
        best = best_readings(lexicon, words, options)
        if not is_plain(best):
            return []
        return commands_of(lexicon, best[0].kind, with_options(best[0], options))
    except Refusal:
        return []
