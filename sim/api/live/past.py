"""A campaign's history, which is read once in the background and then only added to."""

import threading
from typing import NamedTuple

import attrs

from sim import events
from sim.api.live.campaign import Standing
from sim.core.errors import Refusal
from sim.log.book import Book
from sim.log.marks import Mark
from sim.log.run import Run
from sim.report.saga.annals import Month, Year
from sim.report.saga.chronicle import Passage, among
from sim.report.saga.deeds import deeds
from sim.report.saga.saga import Saga
from sim.report.saga.threads import Thread
from sim.report.text.story import Line, notable
from sim.report.text.terms import Terms
from sim.views.day import DayView

PATIENCE = 0.4  # seconds that a page waits for the reading, before it goes out without
_UNREAD = (events.Ate, events.Chose)


class Tale(NamedTuple):
    day: int
    weight: int  # 1 is a detail, and 4 is grave
    kind: str
    text: str
    names: tuple[str, ...]


@attrs.frozen
class Told:
    """Through last night. Today may still have records added or taken back."""

    years: list[Year] = attrs.Factory(list)
    months: list[Month] = attrs.Factory(list)
    threads: list[Thread] = attrs.Factory(list)  # the open ones first, and then the weightiest
    tales: list[Tale] = attrs.Factory(list)


class Edition(NamedTuple):
    """The days through last night, as they are told today. A new name is told back through them."""

    mark: Mark  # it sums all that is before it
    names: tuple[dict[str, str], ...]

    @classmethod
    def of(cls, run: Run) -> "Edition":
        mark = next(each for each in reversed(run.marks) if each.day < run.day)
        return cls(mark, (run.book.renamed, run.book.known_as))

    def leads_to(self, run: Run) -> bool:
        """Whether the run has only had days added."""
        ends = (each for each in reversed(run.marks) if each.day <= self.mark.day < run.day)
        return next(ends, None) == self.mark and self.names == Edition.of(run).names


class Past:
    def __init__(self) -> None:
        self.days_read = 0
        self._starting, self._reading = threading.Lock(), threading.Lock()
        self._reader: threading.Thread | None = None
        self._book: Book | None = None
        self._saga, self._tales = Saga(), list[Tale]()
        self._edition: Edition | None = None  # of the days that have been read
        self._ready: tuple[Edition, Told | Refusal] | None = None

    def told(self, now: Standing) -> Told | None:
        """None while it is being read."""
        wanted = Edition.of(now.run)
        with self._starting:
            behind = self._ready is None or self._ready[0] != wanted
            if behind and not (self._reader and self._reader.is_alive()):
                self._reader = threading.Thread(target=self._read, args=[now.run], daemon=True)
                self._reader.start()
        if behind and self._reader:
            self._reader.join(PATIENCE)
        edition, told = self._ready or (None, None)
        if edition == wanted and isinstance(told, Refusal):
            self._ready = None
            raise told
        return told if edition == wanted and isinstance(told, Told) else None

    def life(self, name: str) -> list[Passage]:
        """Once it is `told`."""
        with self._reading:
            known = self.days_read and name in self._saga.today.colony.everyone
            return list(self._saga.life(name)) if known else []

    def _read(self, run: Run) -> None:
        with self._reading:
            try:
                self._ready = Edition.of(run), self._catch_up(run)
            except (Refusal, OSError) as error:  # such as a rewind while it was being read
                self._book = None
                self._ready = Edition.of(run), Refusal(str(error))

    def _catch_up(self, run: Run) -> Told:
        if self._book is None or not (self._edition and self._edition.leads_to(run)):
            self._book, self.days_read = Book.begin(run.header()), 0
            self._saga, self._tales = Saga(), []
        self._edition = None
        for day in range(self.days_read, run.day):
            entries = list(run.events(day, day))
            for entry in entries:
                self._book.apply(entry)
            today, happened = DayView.of(self._book), events.read_all(entries, but=_UNREAD)
            lines = notable(Terms.of(today.scenario), happened)
            self._saga.see(today, happened, lines)
            self._tales += _tales(today, happened, lines)
            self.days_read = day + 1
        self._edition, saga = Edition.of(run), self._saga
        if not self.days_read:
            return Told()
        threads = sorted(saga.threads.told(saga.today), key=lambda it: (not it.open, -it.weight))
        return Told(saga.annals.all_years(), saga.months(), threads, list(self._tales))


def tales_of_today(now: Standing) -> list[Tale]:
    happened = events.read_all(now.run.events(now.run.day), but=_UNREAD)
    return _tales(now.today, happened, notable(now.terms, happened))


def _tales(today: DayView, happened: list[events.Event], lines: list[Line]) -> list[Tale]:
    told = [*among(today.colony.population, lines), *deeds(today, happened)]
    return [Tale(today.day, it.weight, it.last.event, it.marked(it.text), it.names) for it in told]
