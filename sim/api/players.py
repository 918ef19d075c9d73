"""A run as the players know it. Whatever is given for `players=True` is made from this alone."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from sim.api.runs import Figures
from sim.events import Event
from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.report.following import Reading
from sim.views.day import DayView

if TYPE_CHECKING:
    from sim.report.briefing import Briefing
    from sim.report.recall import Heard

Days = Iterator[tuple[Book, list[Entry]]]


@attrs.frozen
class Known(Figures):
    """As `Colony`, with no seed, no schedule and no `run`."""

    _book: Book = attrs.field(repr=False)
    _heard: "Heard" = attrs.field(repr=False)
    _days: Callable[[], Days] = attrs.field(repr=False)  # from `first` on
    first: int = 0
    _losses_from: int = attrs.field(default=0, repr=False)

    @property
    def book(self) -> Book:
        return self._book

    def events(self) -> Iterator[Entry]:
        """Those that the players know of, from day `first` on."""
        return (entry for _, entries in self._days() for entry in entries)

    def news(self, first: int) -> list[Event]:
        """What is more than routine, and the steps of journeys, from that day on."""
        return self._heard.news(first, first)

    def briefing(self) -> "Briefing":
        from sim.report.briefing import briefing

        news = self._heard.news(self.first, self._losses_from)
        today = DayView.of(self.book, players=True)
        return briefing(today, news, self._heard.recall(today.day))


def known_days(run: Run, first: int = 0, last: int | None = None) -> Days:
    """From day `first` to `last` (today). What has been made secret since is left out too."""
    return Reading(players=True).days(run, first, run.check_day(last))


def known_book(run: Run, day: int | None = None) -> Book:
    """At the end of `day`, or today."""
    return Reading(players=True).through(run, run.check_day(day)).book


def known(run: Run, day: int | None = None, first: int | None = None) -> Known:
    """At the end of `day`, or today. Its events begin with day `first`, or are the recent ones."""
    from sim.report.recall import Heard

    since, recent = (run.book.since, run.recent_from) if first is None else (first, first)
    reading = Reading([Heard], players=True)
    book = reading.through(run, run.check_day(day)).book
    return Known(book, reading[Heard], lambda: known_days(run, recent, day), recent, since)


def look_back(source: str | Path, day: int | None) -> Known:
    """As `runs.look_back`."""
    return known(Run.open(source), day, day or 0)


def known_today(run: Run) -> DayView:
    return DayView.of(known_book(run), players=True)
