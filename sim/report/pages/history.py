"""All that pages and notes tell of a run, gathered in one pass over its days."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from sim.log.book import Book, Entry
from sim.report.pages.timeline import Timeline
from sim.report.text.briefing import KINDS, Briefing, briefing
from sim.report.text.people import Person
from sim.report.text.sentences import MINOR
from sim.report.text.story import notable, routine
from sim.report.text.terms import Terms
from sim.report.text.words import clipped, introduce, listed, with_aside
from sim.report.why.witness import Witness
from sim.views.scene import table
from sim.world.goods import COIN
from sim.world.settler import ABILITIES

DETAILS = 30  # of one day; in a city the rest are only counted. News is never left out
CROWD = 200  # settlers whose lives one detail goes into
LONGEST = 2000  # letters of one line: a GM's note may run to pages


class Tale(NamedTuple):
    """A line of the chronicle. `settlers` are numbers of the timeline's."""

    weight: int
    kind: str
    text: str
    settlers: list[int]
    secret: bool

    @property
    def marked(self) -> str:
        return with_aside(self.text, "secret" * self.secret)


class History:
    """`add` each day from 0 as it is played or read back, and then ask."""

    book: Book

    def __init__(self, players: bool = False) -> None:
        self.players = players
        self.timeline = Timeline()
        self.dates: list[str] = []
        self.tales: list[list[Tale]] = []
        self.routines: list[str] = []
        self._witness = Witness()
        self._news: list[Entry] = []
        self._arrivals: dict[str, Entry] = {}
        self._notes: dict[str, Entry] = {}
        self._paid: dict[str, Entry] = {}

    @classmethod
    def of(cls, days: Iterable[tuple[Book, list[Entry]]], players: bool = False) -> "History":
        history = cls(players)
        for book, events in days:
            history.add(book, events)
        return history

    def add(self, book: Book, events: list[Entry]) -> None:
        """Take in a day's events, and the book at its end."""
        self.book = book
        if book.since == book.day:
            self._news.clear()
        for event in events:
            kind = event["event"]
            if kind == "paid_budget":
                self._paid[event["who"]] = event["lines"]
            elif kind in KINDS:
                self._news.append(event)
                if kind == "arrived":
                    self._arrivals[event["who"]] = event
                    self.timeline.number(event["who"])
                elif kind == "noted" and "do" not in event:
                    self._notes[event.get("who", "")] = event
        self._witness.see(book, events)
        self.timeline.add(book)
        self.dates.append(Terms.of(book.scenario).date(book.day))
        self.tales.append(self._tales(book, events))
        self.routines.append(routine(book, events))

    def briefing(self) -> Briefing:
        return briefing(self.book, self._news, self.players)

    def cards(self) -> list[dict[str, Any]]:
        """Everybody who is or has been of the colony, as of the last day, by their numbers."""
        work: dict[int, Counter[str]] = {}
        for (number, job), days in self.timeline.days_at.items():
            work.setdefault(number, Counter())[self.timeline.jobs[job]["doing"]] += days
        return [
            self._card(Person.of(self.book, name)) | {"work": work.get(n, Counter()).most_common()}
            for name, n in self.timeline.numbers.items()
        ]

    def _tales(self, book: Book, events: list[Entry]) -> list[Tale]:
        numbers, tales, details = self.timeline.numbers, [], 0
        for line in notable(book, events, self.players):
            details += line.weight == MINOR
            if line.weight > MINOR or details <= DETAILS:
                names = line.names if line.weight > MINOR else line.names[:CROWD]
                settlers = [numbers[name] for name in names if name in numbers]
                text = clipped(line.text, LONGEST)
                tales.append(Tale(line.weight, line.kind, text, settlers, line.hidden))
        if details > DETAILS:
            tales.append(Tale(MINOR, "", f"And {details - DETAILS:,} smaller things.", [], False))
        return tales

    def _card(self, person: Person) -> dict[str, Any]:
        name, terms = person.name, Terms.of(self.book.scenario)
        why, note = self._witness.why(self.book, name), self._notes.get(name, {})
        arrival = self._arrivals.get(name, {})
        # The book keeps nothing of those who are gone, so they are shown as they came.
        scores = arrival.get("abilities", {}) if person.gone else table(person.values, "abilities")
        traits, trained = (
            arrival.get(key, []) if person.gone else person.list_of(key)
            for key in ("traits", "trained")
        )
        trades = list(filter(None, map(terms.trade, trained)))
        unexplained = person.gone and not person["cause"]
        goods = sorted(item for item in person.holdings if item != COIN)
        paid, pots = self._paid.get(name, {}), table(person.values, "pots")
        return {
            "name": name,
            "player": bool(person["player"]),
            "nature": introduce("", traits, trades).strip(", "),
            "trained": listed(map(terms.doing, trained)),
            "abilities": {ability: scores.get(ability, 0) for ability in ABILITIES},
            "note": clipped(note.get("note", ""), LONGEST),
            "secret": bool(note.get("secret")),
            "came": arrival.get("day", 0),
            "went": person["fate_day"] if person.gone else None,
            "state": why.state,
            "headline": why.headline,
            "why": () if unexplained else why.chain,
            "goods": {item: person.holdings[item] for item in goods},
            "coin": person.holdings.get(COIN, 0),
            "tally": person["tally"],
            "arrears": person["arrears"],
            "budget": [
                (line.replace("_", " "), spec.amount, paid.get(line, 0), pots.get(line, 0))
                for line, spec in self.book.scenario.budget.items()
                if not person.gone and not person["player"]
            ],
        }
