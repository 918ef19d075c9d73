"""All that pages and notes tell of a run, gathered in one pass over its days."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sim import events
from sim.log.book import Book, Entry
from sim.report.briefing import Briefing, briefing
from sim.report.following import worth_reading
from sim.report.pages.cards import Card, Cards
from sim.report.pages.pasts import LONGEST
from sim.report.pages.timeline import Timeline
from sim.report.pages.travels import Travels
from sim.report.recall import Recalling
from sim.report.saga.chronicle import among
from sim.report.saga.deeds import deeds
from sim.report.saga.saga import Saga
from sim.report.text.routine import routine
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import MINOR, above_routine
from sim.report.text.story import Line, notable
from sim.report.text.terms import Terms
from sim.report.text.words import clipped, with_aside
from sim.report.why.witness import Witness
from sim.views.day import DayView

DETAILS = 30  # of one day; in a city the rest are only counted. News is never left out
CROWD = 200  # settlers whose lives one detail goes into


class Tale(NamedTuple):
    """A line of the chronicle. `settlers` are numbers of the timeline's."""

    weight: int
    kind: str
    text: str
    settlers: list[int]
    secret: bool
    place: str = ""  # where it happened; empty is home

    @property
    def marked(self) -> str:
        return with_aside(self.text, "secret" * self.secret)


class History:
    """`add` each day from 0 as it is played or read back, and then ask."""

    today: DayView  # the last that was added

    def __init__(self, players: bool = False) -> None:
        self.players = players
        self.timeline = Timeline()
        self.travels = Travels()
        self.dates: list[str] = []
        self.tales: list[list[Tale]] = []
        self.routines: list[str] = []
        self._witness = Witness()
        self._cards = Cards()
        self._recalling = Recalling()
        self.saga = Saga()
        self.news: list[events.Event] = []  # all that a briefing might tell

    @classmethod
    def of(cls, days: Iterable[tuple[Book, list[Entry]]], players: bool = False) -> "History":
        history = cls(players)
        for book, entries in days:
            history.add(book, entries)
        return history

    def add(self, book: Book, entries: list[Entry]) -> None:
        """Take in a day's lines of the log, and the book at its end."""
        today = self.today = DayView.of(book, self.players)
        terms, happened = Terms.of(today.scenario), worth_reading(entries, self.players)
        rest = [event for event in happened if type(event) is not events.PaidBudget]  # most are
        news = above_routine(rest)
        for event in news:
            if telling_of(type(event)).briefed:
                self.news.append(event)
            if isinstance(event, events.Arrived | events.Born):
                self.timeline.number(event.who)
        self._cards.see(today, happened)
        self._witness.see(today, happened)
        self.timeline.add(today, {it.who for it in rest if isinstance(it, events.Work)})
        self.travels.add(today, rest)
        self.dates.append(terms.date(today.day))
        lines = notable(terms, news)
        self.saga.see(today, rest, lines)
        self._recalling.see(happened)
        self.tales.append(
            self._tales([*among(today.colony.population, lines), *deeds(today, rest)])
        )
        self.routines.append(routine(today, rest))

    def briefing(self) -> Briefing:
        today = self.today
        news = [event for event in self.news if event.day >= today.since]
        return briefing(today, news, self._recalling.recall())

    def cards(self) -> list[Card]:
        """Everybody who is or has been of the colony, as of the last day, by their numbers."""
        today, timeline = self.today, self.timeline
        why, life = self._witness.why, self.saga.lives.told
        return [
            self._cards.card(today, why(today, name), timeline.days_at(name), life(today, name))
            for name in timeline.numbers
        ]

    def past(self, name: str) -> dict[str, Any]:
        """The tracks of what a settler's card says on any day."""
        past = self._cards.pasts.of.get(name)
        return past.days.tracks if past else {}

    def _tales(self, lines: list[Line]) -> list[Tale]:
        numbers, tales, details = self.timeline.numbers, [], 0
        for line in lines:
            details += line.weight == MINOR
            if line.weight > MINOR or details <= DETAILS:
                names = line.names if line.weight > MINOR else line.names[:CROWD]
                settlers = [numbers[name] for name in names if name in numbers]
                text = clipped(line.text, LONGEST)
                kind, place = line.last.event, line.last.place
                tales.append(Tale(line.weight, kind, text, settlers, line.secret, place))
        if details > DETAILS:
            tales.append(Tale(MINOR, "", f"And {details - DETAILS:,} smaller things.", [], False))
        return tales
