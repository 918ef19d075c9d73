"""All that pages and notes tell of a run, gathered in one pass over its days."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sim import events
from sim.log.book import Book, Entry
from sim.report.briefing import Briefing, briefing
from sim.report.following import Follower, Passing
from sim.report.pages.cards import Card, Cards
from sim.report.pages.pasts import LONGEST
from sim.report.pages.timeline import Timeline
from sim.report.pages.travels import Travels
from sim.report.recall import Recalling
from sim.report.saga.annals import Annals
from sim.report.saga.chronicle import among
from sim.report.saga.deeds import deeds
from sim.report.saga.lives import Lives
from sim.report.saga.tales import Tales
from sim.report.saga.threads import Threads
from sim.report.text.routine import routine
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import MINOR, above_routine
from sim.report.text.story import Line
from sim.report.text.words import clipped, marked
from sim.report.why.places import PlaceWitness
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
        return marked(self.text, self.secret)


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
        self.annals, self.threads, self._lives = Annals(), Threads(), Lives()
        self._witness = PlaceWitness()
        # Those that the GM's look-ups have too, so a new run need not be read again for them.
        self.followers: list[Follower] = [
            self._witness, self.threads, self._lives, self.annals, Tales(),
        ]  # fmt: skip
        self._cards = Cards()
        self._recalling = Recalling()
        self.news: list[events.Event] = []  # all that a briefing might tell

    @classmethod
    def of(cls, days: Iterable[tuple[Book, list[Entry]]], players: bool = False) -> "History":
        history = cls(players)
        for book, entries in days:
            history.add(book, entries)
        return history

    def add(self, book: Book, entries: list[Entry]) -> None:
        """Take in a day's lines of the log, and the book at its end."""
        day = Passing(book, entries, self.players)
        today = self.today = day.today
        rest = [event for event in day.happened if type(event) is not events.PaidBudget]  # most are
        self.news += [event for event in above_routine(rest) if telling_of(type(event)).briefed]
        for newcomer in day.only(events.Arrived | events.Born):
            self.timeline.number(newcomer.who)
        for follower in (*self.followers, self._cards, self._recalling, self.travels):
            follower.follow(day)
        self.timeline.add(today, {work.who for work in day.only(events.Work)})
        self.dates.append(day.terms.date(today.day))
        lines = [*among(today.colony.population, day.lines), *deeds(today, rest)]
        self.tales.append(self._tales(lines))
        self.routines.append(routine(today, rest))

    def briefing(self) -> Briefing:
        today = self.today
        news = [event for event in self.news if event.day >= today.since]
        return briefing(today, news, self._recalling.recall())

    def cards(self) -> list[Card]:
        """Everybody who is or has been of the colony, as of the last day, by their numbers."""
        today, timeline = self.today, self.timeline
        why, life = self._witness.of_people.why, self._lives.told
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
