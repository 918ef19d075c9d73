"""Feeding a log's lines to a book, and checking each day on the way."""

import codecs
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import orjson

from sim.core.errors import Refusal
from sim.log.book import CLOSERS, FORMAT, Book, Entry

LONGEST_HEADER = 1 << 27  # bytes; it holds the whole scenario

# The fields that replay and the campaign rely on. Those of other events are only told.
_FIELDS: dict[str, dict[str, type]] = {
    "run_started": {"format": int, "seed": str, "engine": str, "scenario": dict},
    "day_ended": {"seq": int, "digest": str, "seal": str},
    "recorded": {"seq": int, "digest": str, "seal": str},
    "scenario_changed": {"scenario": dict},
    "reseeded": {"seed": str},
    "engine_changed": {"engine": str},
}


class Damage(Refusal):
    """A log that cannot be trusted from `day` on."""

    def __init__(self, path: Path, day: int, fault: str) -> None:
        self.day = day
        mend = "Put back a copy of the file from a backup"
        if day > 0:
            mend += (
                f', or go on from the days before it: frontier fork "{path}" --at-day {day - 1} '
                "--out NEW_FOLDER"
            )
        super().__init__(f"{path} is damaged on day {day}: {fault}. {mend}")


def _whole(event: Entry) -> bool:
    return all(type(event.get(key)) is kind for key, kind in _FIELDS[event["event"]].items())


def read_header(path: Path) -> tuple[Entry, int]:
    """The `run_started` line at the top of a log, and its length."""
    with path.open("rb") as file:
        line = file.readline(LONGEST_HEADER)
    try:
        header = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError:
        header = None
    if not isinstance(header, dict) or header.get("event") != "run_started":
        raise Refusal(
            f"{path} is not a run's log, or is damaged on line 1, which should be run_started. "
            "Give a run's folder or its events.jsonl."
        )
    if isinstance(header.get("format"), int) and header["format"] > FORMAT:
        raise Refusal(
            f"{path} is in log format {header['format']}, written by a newer Frontier "
            f"({header.get('engine')}). This one reads format {FORMAT}: upgrade Frontier."
        )
    if not _whole(header) or header["format"] < 1:
        raise Damage(path, 0, "line 1 lacks its format, seed, engine or scenario")
    return header, len(line)


def blocks(path: Path, file: BinaryIO, book: Book) -> Iterator[list[Entry]]:
    """Each day or record that counts, from where `file` stands; enter each before the next.

    What follows the last is an unfinished write, and is passed over. Raises Damage.
    """
    block: list[Entry] = []
    loads = orjson.loads
    for line in file:
        try:
            event = loads(line)
            kind = event["event"] + ""  # fails unless it is text
        except (ValueError, TypeError, KeyError):
            if line.isspace():
                continue
            if not line.endswith(b"\n") or all(later.isspace() for later in file):
                break  # a last line that is torn, or is being written
            fault = f"line {book.seq + len(block) + 2} cannot be read"
            raise Damage(path, day_of(block, book), fault) from None
        block.append(event)
        if kind in CLOSERS:
            yield block
            block = []
    if any(event.get("day") != block[0].get("day") for event in block):
        raise Damage(path, day_of(block, book), "the line that ends the day is missing")


def day_of(block: list[Entry], book: Book) -> int:
    """The day that the next lines belong to: today for a record, else tomorrow."""
    recorded = block and block[0].get("day") == book.day and block[-1]["event"] != "day_ended"
    return max(0, book.day if recorded else book.day + 1)


def enter(path: Path, block: list[Entry], book: Book) -> None:
    """Apply a day or a record to the book, and check it. Raises Damage."""
    day, closer, first = day_of(block, book), block[-1], book.seq + 1
    try:
        seal = book.seal_after(block)
    except orjson.JSONEncodeError:
        seal = ""
    for seq, event in enumerate(block, first):
        if event.get("day") != day or type(event["day"]) is not int:
            raise Damage(path, day, f"line {seq + 1} is out of place")
        if event["event"] in _FIELDS and not _whole(event):
            raise Damage(path, day, f"line {seq + 1} is incomplete")
        try:
            book.apply(event)
        except (ValueError, TypeError, AttributeError, KeyError) as fault:
            raise Damage(path, day, f"line {seq + 1} cannot have happened ({fault})") from None
    try:
        agrees = closer["digest"] == book.digest() and closer["seal"] == seal
    except orjson.JSONEncodeError:
        agrees = False
    if not agrees:
        raise Damage(path, day, "its moves and values differ from its digest")
    if closer["seq"] != first + len(block) - 1:
        raise Damage(path, day, "lines were added or taken out")


def wording(lines: list[bytes]) -> str:
    """A checksum of all that a day or a record says, dice and notes too. Day 0's has the header."""
    return f"{zlib.crc32(b''.join(lines)):08x}"


def first_reworded(path: Path) -> int | None:
    """The first day that no longer reads as it was written. Raises Damage.

    That alone is no damage, since the state does not hang on it: a GM may mend a note by hand.
    """
    header, length = read_header(path)
    book, before = Book.begin(header), [header]
    with path.open("rb") as file:
        file.seek(length)
        for block in blocks(path, file, book):
            enter(path, block, book)
            try:
                lines = [orjson.dumps(event) + b"\n" for event in before + block[:-1]]
            except orjson.JSONEncodeError:
                return book.day
            if wording(lines) != block[-1].get("wording"):
                return book.day
            before = []
    return None
