"""A run on disk, for reading. Reading takes no lock and writes nothing."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import BinaryIO

import attrs
import orjson

from sim.core.errors import Refusal
from sim.log import replay, snapshot
from sim.log.book import Book, Entry

LOG = "events.jsonl"
RECENT = 30  # days that `recent` looks back at most


def is_run(source: str | Path) -> bool:
    """Whether a SCENARIO_OR_RUN argument names a run."""
    path = Path(source)
    return path.suffix.lower() == ".jsonl" or (path / LOG).is_file()


def find_log(source: str | Path) -> Path:
    """The log of a run that is given as its folder or as the log itself."""
    path = Path(source)
    log = path / LOG if path.is_dir() else path
    if not log.is_file():
        raise Refusal(
            f"There is no run at {path}. Give a folder that holds {LOG}; `frontier run` makes one."
        )
    return log


@attrs.define
class Run:
    """A log as far as it counted when it was opened, and the `book` at that point."""

    path: Path
    book: Book = attrs.field(repr=False)
    # Where in the file each day's lines begin, and lastly where the lines that count end.
    bounds: list[int] = attrs.field(repr=False)
    checksum: snapshot.Checksum = attrs.field(default=snapshot.Checksum(), repr=False)

    @classmethod
    def open(cls, source: str | Path, day: int | None = None, before: int | None = None) -> "Run":
        """The run as it stands today: quick, however long it is. Raises Refusal.

        With `day`, only through that day and its records; damage after it does not matter.
        With `before`, only the days and records that end before the line of that `seq`.
        """

        def fits(book: Book) -> bool:
            return (day is None or book.day <= day) and (before is None or book.seq < before)

        path = find_log(source)
        kept = snapshot.load(path, fits)
        return (cls(path, *kept) if kept else cls._top(path))._through(day, before)

    @classmethod
    def replay(cls, source: str | Path, day: int | None = None) -> "Run":
        """As `open`, but rebuilt and checked from the log alone."""
        return cls._top(find_log(source))._through(day, None)

    @classmethod
    def _top(cls, path: Path) -> "Run":
        header, length = replay.read_header(path)
        return cls(path, Book.begin(header), [length])

    def _through(self, day: int | None, before: int | None) -> "Run":
        if day is not None and day < 0:
            raise Refusal(f"There is no day {day}: a run begins on day 0.")
        self.read_on(day, before)
        if self.day < 0:
            raise replay.Damage(self.path, 0, "it ends before the colony is set up")
        if day is not None and day > self.day:
            raise Refusal(f"Day {day} has not come: {self.folder} stands at day {self.day}.")
        return self

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def day(self) -> int:
        return self.book.day

    @property
    def size(self) -> int:
        """How many bytes of the log count."""
        return self.bounds[-1]

    def book_at(self, day: int) -> Book:
        """The book at the end of `day`, with that day's records. An earlier day is replayed."""
        return self.book if day == self.day else Run.open(self.path, day).book

    def header(self) -> Entry:
        """The `run_started` line."""
        return replay.read_header(self.path)[0]

    def events(
        self,
        first: int = 0,
        last: int | None = None,
        *,
        kinds: Collection[str] = (),
        naming: str = "",
    ) -> Iterator[Entry]:
        """The events of days `first` to `last` (today), in order, without the header.

        `kinds` keeps only events of those names. `naming` keeps only those in which some text
        is that name exactly, or an account of it ("Ada", "settler:Ada"). Days outside the range
        are not read, and lines that are filtered out are not parsed.
        """
        last = self.day if last is None else min(last, self.day)
        pattern = _pattern(kinds, naming)
        with self.path.open("rb") as file:
            for day in range(max(first, 0), last + 1):
                lines = _lines(self._read_day(file, day), pattern)
                try:
                    events = [orjson.loads(line) for line in lines if line.strip()]
                except orjson.JSONDecodeError:
                    raise replay.Damage(self.path, day, "a line cannot be read") from None
                yield from (e for e in events if e["event"] in kinds) if kinds else events

    @property
    def recent_from(self) -> int:
        """The day on which the latest advance began, or the first of the last RECENT."""
        return max(self.book.since, self.day - RECENT + 1)

    def days(self) -> Iterator[tuple[Book, list[Entry]]]:
        """Every day from 0: the book at its end (one object, changed as it goes), its events."""
        book = Book.begin(self.header())
        for day in range(self.day + 1):
            events = list(self.events(day, day))
            for event in events:
                book.apply(event)
            yield book, events

    def read_on(self, day: int | None = None, before: int | None = None) -> None:
        """Take in what the file holds beyond `size`, with the limits of `open`."""
        with self.path.open("rb") as file:
            file.seek(self.size)
            try:
                for block in replay.blocks(self.path, file, self.book):
                    if day is not None and replay.day_of(block, self.book) > day:
                        break
                    if before is not None and self.book.seq + len(block) >= before:
                        break
                    replay.enter(self.path, block, self.book)
                    self.reach(file.tell())
            except replay.Damage as damage:
                if day is None or damage.day <= day:
                    raise

    def reach(self, size: int) -> None:
        """Note that the day or record that the book has just taken in ends at `size`."""
        self.bounds[self.day + 1 :] = [size]

    def _read_day(self, file: BinaryIO, day: int) -> bytes:
        file.seek(self.bounds[day])
        return file.read(self.bounds[day + 1] - self.bounds[day])


def _pattern(kinds: Collection[str], naming: str) -> re.Pattern[bytes] | None:
    """What a line must hold to be worth parsing. Other JSON tools may have respelt the log."""
    if naming:
        spellings = {orjson.dumps(naming)[1:], json.dumps(naming)[1:].encode("ascii")}
        names = map(re.escape, sorted(spellings))
        return re.compile(b"|".join(b'%s(?<=[":]%s)' % (name, name) for name in names))
    if kinds:
        either = b"|".join(re.escape(kind.encode("utf-8", "replace")) for kind in kinds)
        return re.compile(b'"event": ?"(?:%s)"' % either)
    return None


def _lines(text: bytes, pattern: re.Pattern[bytes] | None) -> Iterator[bytes]:
    if pattern is None:
        yield from text.split(b"\n")
        return
    end = 0
    while found := pattern.search(text, end):
        end = text.find(b"\n", found.end()) + 1 or len(text)
        yield text[text.rfind(b"\n", 0, found.start()) + 1 : end]
