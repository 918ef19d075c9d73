"""Feeding a log's lines to a book, and checking each day on the way."""

import codecs
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import get_origin

import orjson

from sim.core.errors import Refusal
from sim.events import DayEnded, Recorded, RunStarted, fields_of
from sim.log.book import CLOSERS, OWN, Book, Entry, as_record
from sim.log.formats import TAKEOVER, check_format
from sim.log.moment import Moment, moment_of

LONGEST_HEADER = 1 << 27  # bytes; it holds the whole scenario


class Damage(Refusal):
    """A log that cannot be trusted from `day` on, or from one of that day's records.

    `sound` is the day and the `seq` up to which it can be. If that is not given, it is the eve.
    """

    def __init__(
        self, path: Path, day: int, fault: str, sound: tuple[int, int] | None = None
    ) -> None:
        self.day = day
        self.sound_day = sound[0] if sound else day - 1
        self.sound_seq = sound[1] if sound else None
        mend = "Mend that in a text editor, or put back a copy of the file from a backup"
        fork = ["fork", path, "--at-day", self.sound_day, "--out", "NEW_FOLDER"]
        can_go_on = self.sound_day >= 0
        super().__init__(
            f"{path} is damaged on day {day}: {fault}.",
            mend=f"{mend}, or go on from just before it" if can_go_on else f"{mend}.",
            command=fork if can_go_on else (),
        )


@cache
def _required(name: str) -> list[tuple[str, type]]:
    """The plain fields that such a line must have. A checksum covers its lists."""
    kind: type = OWN[name]
    fields = [field for field in fields_of(kind) if not field.optional]
    kinds = [(field.name, get_origin(field.type) or field.type) for field in fields]
    return [(key, kind) for key, kind in kinds if kind in (int, str, dict)]


def _whole(event: Entry) -> bool:
    if event["event"] == Recorded.name and "id" in event and not as_record(event):
        return False
    return all(type(event.get(key)) is kind for key, kind in _required(event["event"]))


def read_header(log: Moment) -> tuple[Entry, bytes]:
    """The `run_started` line at the top of a log, read and as it stands."""
    log.file.seek(0)
    line = log.file.readline(LONGEST_HEADER)
    return parse_header(log.path, line), line


def parse_header(path: Path, line: bytes) -> Entry:
    try:
        header = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError:
        header = None
    if not isinstance(header, dict) or header.get("event") != RunStarted.name:
        raise Refusal(
            f"{path} is not a run's log, or is damaged on line 1, "
            f"which should be {RunStarted.name}.",
            mend="Give a run's folder or its events.jsonl.",
        )
    check_format(path, header)
    if not _whole(header) or header["format"] < 1:
        raise Damage(path, 0, "line 1 lacks its format, seed, engine or scenario")
    return header


def blocks(path: Path, lines: Iterable[bytes], book: Book) -> Iterator[tuple[list[Entry], bytes]]:
    """Each day or record that counts, read and as it stands. Enter each before the next.

    What follows the last is an unfinished write, and is passed over. Raises Damage.
    """
    block: list[Entry] = []
    text: list[bytes] = []
    loads = orjson.loads

    def damage(day: int, fault: str) -> Damage:
        return Damage(path, day, fault, (book.day, book.seq))

    for line in lines:
        text.append(line)
        try:
            event = loads(line)
            kind = event["event"] + ""  # fails unless it is text
        except (ValueError, TypeError, KeyError):
            if line.isspace():
                continue
            if not line.endswith(b"\n"):
                break  # torn, or still being written
            of_today = not block and re.search(rb'"day": ?%d,' % book.day, line)
            day = book.day if of_today else day_of(block, book)
            raise damage(day, f"line {book.seq + len(block) + 2} cannot be read") from None
        block.append(event)
        if kind in CLOSERS:
            yield block, b"".join(text)
            block, text = [], []
        elif kind == TAKEOVER:
            check_format(path, event)
    for number, event in enumerate(block, book.seq + 2):
        if "digest" in event:
            raise damage(day_of(block, book), f"line {number} has a misspelt event")
        if event.get("day") != block[0].get("day"):
            raise damage(day_of(block, book), "the line that ends the day is missing")


def day_of(block: list[Entry], book: Book) -> int:
    """The day that the next lines belong to: today for a record, else tomorrow."""
    recorded = block and block[0].get("day") == book.day and block[-1]["event"] != DayEnded.name
    return max(0, book.day if recorded else book.day + 1)


def enter(path: Path, block: list[Entry], book: Book) -> None:
    """Apply a day or a record to the book, and check it. Raises Damage."""
    day, closer, first = day_of(block, book), block[-1], book.seq + 1
    sound = (book.day, book.seq)

    def damage(fault: str) -> Damage:
        return Damage(path, day, fault, sound)

    try:
        seal = book.seal_after(block)
    except orjson.JSONEncodeError:
        seal = ""
    for seq, event in enumerate(block, first):
        if event.get("day") != day or type(event["day"]) is not int:
            raise damage(f"line {seq + 1} is out of place")
        if event["event"] in OWN and not _whole(event):
            raise damage(f"line {seq + 1} is incomplete")
        try:
            book.apply(event)
        except (ValueError, TypeError, AttributeError, KeyError) as fault:
            raise damage(f"line {seq + 1} cannot have happened ({fault})") from None
    try:
        agrees = closer.get("digest") == book.digest() and closer.get("seal") == seal
    except orjson.JSONEncodeError:
        agrees = False
    if not agrees:
        raise damage("its moves and values differ from its digest")
    if type(closer.get("seq")) is not int or closer["seq"] != first + len(block) - 1:
        raise damage("lines were added or taken out")


def wording(lines: list[bytes]) -> str:
    """A checksum of all that a day or a record says, dice and notes too. Day 0's has the header."""
    return f"{zlib.crc32(b''.join(lines)):08x}"


def first_reworded(source: str | Path) -> int | None:
    """The first day that no longer reads as it was written. Raises Damage.

    That alone is no damage, since the state does not hang on it: a GM may mend a note by hand.
    """
    with moment_of(source) as log:
        try:
            return _first_reworded(log)
        except Damage:
            if not log.has_passed():
                raise
            return _first_reworded(log)  # an unfinished write was cleared away under the reader


def _first_reworded(log: Moment) -> int | None:
    header, line = read_header(log)
    book, before, reworded = Book.begin(header), [header], None
    for block, _ in blocks(log.path, log.lines(len(line)), book):
        enter(log.path, block, book)
        if reworded is None and not _reads_as_written(before + block):
            reworded = book.day
        before = []
    return reworded


def _reads_as_written(block: list[Entry]) -> bool:
    try:
        lines = [orjson.dumps(event) + b"\n" for event in block[:-1]]
    except orjson.JSONEncodeError:
        return False
    return wording(lines) == block[-1].get("wording")
