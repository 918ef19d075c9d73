"""A run on disk, for reading. Reading takes no lock, changes nothing and keeps no file open."""

import io
import itertools
import json
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
import orjson

from sim.core.errors import Refusal
from sim.log import checkpoints, replay, snapshot
from sim.log.book import Book, Entry
from sim.log.cuts import Cut
from sim.log.formats import TAKEOVER, check_unread
from sim.log.marks import TOP, Mark, read_marked
from sim.log.moment import LOG as LOG
from sim.log.moment import Moment, moment_of
from sim.log.moment import find_log as find_log

if TYPE_CHECKING:
    from sim.scenario.renaming import Respelling

RECENT = 30  # days that `recent` looks back at most


def is_run(source: str | Path) -> bool:
    """Whether a SCENARIO_OR_RUN argument names a run."""
    path = Path(source)
    return path.suffix.lower() == ".jsonl" or (path / LOG).is_file()


@attrs.define
class Run:
    """A run as it stood when it was opened, whatever has been done to it since."""

    path: Path
    book: Book = attrs.field(repr=False)
    marks: list[Mark] = attrs.field(repr=False)  # TOP, the header, then each day and record
    cuts: list[Cut] = attrs.field(factory=list, repr=False)
    # The last of its lines, while a scribe has yet to write them.
    unwritten: bytearray = attrs.field(factory=bytearray, init=False, repr=False)

    @classmethod
    def open(cls, source: str | Path, day: int | None = None, before: int | None = None) -> "Run":
        """The run as it stands today: quick, however long it is. Raises Refusal.

        With `day`, only through that day and its records; damage after it does not matter.
        With `before`, only the days and records that end before the line of that `seq`.
        """
        with moment_of(source) as log:
            return cls.read(log, day, before)

    @classmethod
    def replay(cls, source: str | Path, day: int | None = None) -> "Run":
        """As `open`, but rebuilt and checked from the log alone."""
        with moment_of(source) as log:
            return cls.read(log, day, cached=False)

    @classmethod
    def read(
        cls, log: Moment, day: int | None = None, before: int | None = None, cached: bool = True
    ) -> "Run":
        """As `open`, for whoever needs more of the same moment."""

        def attempt() -> Run:
            run, vouched = None, 0
            if cached and (kept := snapshot.load(log.path, lambda kept: kept.is_of(log))):
                vouched = kept.marks[-1].end  # this version has read so far
                run = cls(log.path, kept.book, kept.marks)._back_to(day, before)
            run = run or cls.begin(log.path, *replay.read_header(log))
            run.cuts = list(log.cuts)
            run._through(log.lines(run.size), day, before)
            check_unread(log.path, log.lines(max(run.size, vouched)))
            return run

        try:
            return attempt()
        except replay.Damage:
            if not log.has_passed():
                raise
            return attempt()  # an unfinished write was cleared away under the reader

    @classmethod
    def begin(cls, path: Path, header: Entry, line: bytes) -> "Run":
        """The run of a log that is only its header."""
        return cls(path, Book.begin(header), [TOP, TOP.after(-1, line)])

    def _back_to(self, day: int | None, before: int | None = None) -> "Run | None":
        """The run as it last stood within the limits of `open`, of which there is a book kept."""

        def is_early(book: Book) -> bool:
            return (day is None or book.day <= day) and (before is None or book.seq < before)

        def fits(kept: snapshot.Snapshot) -> bool:
            return is_early(kept.book) and kept.marks == self.marks[: len(kept.marks)]

        if is_early(self.book):
            return self
        kept, books = snapshot.load(self.path, fits), self.books()
        for earlier in books.days(self.day if day is None else day):
            if kept and earlier <= kept.book.day:
                break
            if isinstance(book := books.get(earlier), Book) and is_early(book):
                return Run(self.path, book, self.marks[: self._end_of(earlier) + 1])
        return Run(self.path, kept.book, kept.marks) if kept else None

    def books(self) -> checkpoints.Shelf:
        """Those of earlier days, with the names that people had then."""
        return checkpoints.Shelf(self.path, self.marks, "book", milestones=True)

    def _through(self, lines: Iterable[bytes], day: int | None, before: int | None) -> "Run":
        if day is not None and day < 0:
            self.check_day(day)
        self.take_in(lines, day, before)
        if self.day < 0:
            raise replay.Damage(self.path, 0, "it ends before the colony is set up")
        self.check_day(day)
        return self

    def check_day(self, day: int | None) -> int:
        """That day, or today. Refuses one that there has not been."""
        if day is not None and day < 0:
            raise Refusal(f"There is no day {day}: a run begins on day 0.")
        if day is not None and day > self.day:
            raise Refusal(f"Day {day} has not come: {self.folder} stands at day {self.day}.")
        return self.day if day is None else day

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def day(self) -> int:
        return self.book.day

    @property
    def size(self) -> int:
        """How many bytes of the log count."""
        return self.marks[-1].end

    def bytes_of(self, first: int, last: int) -> int:
        """How much of the log those days take."""
        return self.marks[self._end_of(last)].end - self.marks[self._end_of(first - 1)].end

    def book_at(self, day: int) -> Book:
        """The book at the end of `day`, with that day's records. An earlier day is replayed."""
        if self.check_day(day) == self.day:
            return self.book
        earlier = self._back_to(day) or Run.begin(self.path, self.header(), next(self.text(0, 1)))
        rest = self.text(len(earlier.marks) - 1, self._end_of(day))
        lines = itertools.chain.from_iterable(map(io.BytesIO, rest))
        book = earlier._through(lines, day, None).book
        if respell := self.respelling():
            book.holdings, book.values = (
                respell.holdings(book.holdings),
                respell.values(book.values),
            )
        return book

    def respelling(self) -> "Respelling | None":
        """The past is told with everybody under their present name."""
        if not (renamed := self.book.renamed):
            return None
        from sim.scenario.renaming import Respelling

        return Respelling.of(renamed, self.book.scenario, self.book.values)

    def header(self) -> Entry:
        """The `run_started` line."""
        return replay.parse_header(self.path, next(self.text(0, 1)))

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
        end = None if last is None else self._end_of(last)
        former = [old for old, now in self.book.renamed.items() if now == naming]
        pattern, respell = _pattern(kinds, [naming, *former] if naming else []), self.respelling()
        for text in self.text(self._end_of(max(first, 0) - 1), end):
            events = _parsed(text, pattern, respell)
            yield from (e for e in events if e["event"] in kinds) if kinds else events

    @property
    def recent_from(self) -> int:
        """The day on which the latest advance began, or the first of the last RECENT."""
        return max(self.book.since, self.day - RECENT + 1)

    def days(self) -> Iterator[tuple[Book, list[Entry]]]:
        """Every day from 0: the book at its end (one object, changed as it goes), its events."""
        book = Book.begin(self.header())
        for events in self.by_day():
            for event in events:
                book.apply(event)
            yield book, events

    def by_day(self, first: int = 0, last: int | None = None) -> Iterator[list[Entry]]:
        """The events of each day from `first` to `last` (today), with its records."""
        start, respell = self._end_of(first - 1), self.respelling()
        end = None if last is None else self._end_of(last)
        texts = zip(self.marks[start + 1 :], self.text(start, end), strict=False)
        for _, of_day in itertools.groupby(texts, lambda marked: marked[0].day):
            yield [event for _, text in of_day for event in _parsed(text, None, respell)]

    def text(self, first: int = 0, last: int | None = None) -> Iterator[bytes]:
        """The log's very bytes between two of its `marks`, a day or a record at a time."""
        marks = self.marks[first : None if last is None else last + 1]
        written = self.size - len(self.unwritten)
        yield from read_marked(self.path, [mark for mark in marks if mark.end <= written])
        for before, mark in itertools.pairwise(marks):
            if mark.end > written:
                yield bytes(self.unwritten[before.end - written : mark.end - written])

    def take_in(
        self, lines: Iterable[bytes], day: int | None = None, before: int | None = None
    ) -> None:
        """Enter the lines that follow `size` in the log, with the limits of `open`."""
        book = self.book
        try:
            for block, text in replay.blocks(self.path, lines, book):
                if day is not None and replay.day_of(block, book) > day:
                    break
                if before is not None and book.seq + len(block) >= before:
                    break
                replay.enter(self.path, block, book)
                self.reach(text)
        except replay.Damage as damage:
            wanted = day is None or damage.day <= day
            if wanted and damage.sound_seq != (before or 0) - 1:
                raise

    def reach(self, text: bytes) -> None:
        """Note the lines of the day or record that the book has just taken in."""
        self.marks.append(self.marks[-1].after(self.day, text))

    def _end_of(self, day: int) -> int:
        return checkpoints.end_of(self.marks, day)


def _parsed(
    text: bytes, pattern: re.Pattern[bytes] | None, respell: "Respelling | None"
) -> list[Entry]:
    events = [orjson.loads(line) for line in _lines(text, pattern) if line.strip()]
    if events and events[0]["event"] == TAKEOVER:
        events[0].pop("moves", None)  # see `barred_to_format_1`
    return respell.entries(events) if respell else events


def _pattern(kinds: Collection[str], naming: list[str]) -> re.Pattern[bytes] | None:
    """What a line must hold to be worth parsing. Other JSON tools may have respelt the log."""
    if naming:
        spellings = {orjson.dumps(name)[1:] for name in naming}
        spellings |= {json.dumps(name)[1:].encode("ascii") for name in naming}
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
