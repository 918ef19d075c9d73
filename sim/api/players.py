"""A run as the players know it. Whatever is given for `players=True` is made from this alone."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import attrs

from sim import events
from sim.api.runs import Figures
from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.views.day import DayView
from sim.views.screen.days import Screen, days_for_players

if TYPE_CHECKING:
    from sim.report.briefing import Briefing
    from sim.report.recall import Recall


@attrs.frozen
class Known(Figures):
    """As `Colony`, with no seed, no schedule and no way to the log."""

    _book: Book = attrs.field(repr=False)
    _told: list[Entry] = attrs.field(repr=False)  # since the latest advance began
    first: int = 0
    _recall: "Recall | None" = attrs.field(default=None, repr=False)

    @property
    def book(self) -> Book:
        return self._book

    def events(self) -> Iterator[Entry]:
        """Those that the players know of, from day `first` on."""
        return (entry for entry in self._told if entry["day"] >= self.first)

    def briefing(self) -> "Briefing":
        from sim.report.briefing import Loss, briefing

        told = events.read_all(self._told)
        news = [event for event in told if event.day >= self.first or isinstance(event, Loss)]
        return briefing(DayView.of(self.book, players=True), news, self._recall)

    def as_json(self) -> dict[str, Any]:
        state = {"summary": self.summary, "holdings": self.holdings, "places": self.places}
        state |= {"stage": self.stage}
        state["matters"] = self.matters
        return state | {"briefing": attrs.asdict(self.briefing())}


def known_days(run: Run, last: int | None = None) -> Iterator[tuple[Book, list[Entry]]]:
    """Through day `last`. What has been made secret since then is left out too."""
    if last is not None and last != run.day:
        run.book_at(last)  # to refuse a day that there has not been
    return islice(days_for_players(run), None if last is None else last + 1)


def known(run: Run, day: int | None = None, first: int | None = None) -> Known:
    """At the end of `day`, or today. Its events begin with day `first`, or are the recent ones."""
    from sim.report.recall import RECALLED, Recalling, recalled_kinds

    since = run.book.since if first is None else first
    recent = run.recent_from if first is None else first
    last = run.day if day is None else day
    if last != run.day:
        run.book_at(last)  # to refuse a day that there has not been
    screen, told = Screen.of(run), list[Entry]()
    skimmed, recalling = range(min(recent - 1, last)), Recalling()
    for past in range(last + 1):
        recalled = past > last - RECALLED
        if past in skimmed:
            entries = screen.skim(run.events(past, past), recalled_kinds() if recalled else ())
        else:
            book, entries = screen.day(list(run.events(past, past)))
        if recalled:
            recalling.see(events.read_all(entries))
        if past >= recent:
            told += entries
        elif past >= since:
            told += [e for e in entries if e["event"] in (events.Died.name, events.Left.name)]
    return Known(book, told, recent, recalling.recall())


def known_since(run: Run, first: int) -> Iterator[tuple[Book, list[Entry]]]:
    """As `known_days`, from day `first` on. The days before are only skimmed."""
    screen = Screen.of(run)
    for past in range(run.day + 1):
        if past < first - 1:
            screen.skim(run.events(past, past))
            continue
        day = screen.day(list(run.events(past, past)))
        if past >= first:
            yield day
