"""Months with their headlines, and years told in a paragraph."""

from collections import Counter
from typing import NamedTuple

import attrs

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat
from sim.report.saga.wording import gist, headline, opened, stakes, topic
from sim.report.text.terms import Terms
from sim.report.text.words import an, capital, counted, listed, number, stopped, with_aside
from sim.views.day import DayView

TOLD = 7  # things in a year, besides what is too grave to leave out
GRAVE, FAIR = 7, 2  # stakes


class Item(NamedTuple):
    """Something that could be told of a month or a year."""

    stakes: float
    day: int
    topic: tuple[str, ...]
    headline: str
    gist: str
    secret: bool = False


@attrs.frozen
class Month:
    first: int
    last: int
    name: str  # with its year
    headline: str
    lean_times: str  # what it was like to live through, if that was hard


@attrs.frozen
class Year:
    first: int
    last: int
    name: str
    headline: str
    sentences: tuple[str, ...]


class Annals:
    """`see` each day from 0. It keeps no more than a year in hand."""

    def __init__(self) -> None:
        self.years: list[Year] = []  # that are over
        self._told: Counter[tuple[str, ...]] = Counter()  # how often each topic has come up
        self._month, self._year = _Month(0), _Year(0)

    def see(self, today: DayView, beats: list[Beat]) -> Month | None:
        """Gives the month, if this is its last day."""
        self._today, terms = today, Terms.of(today.scenario)
        self._month.see(today)
        for beat in beats:
            self._year.count(beat)
            if (worth := stakes(terms, beat)) > 0:
                item = self._item(terms, beat, worth)
                self._month.items.append(item)
                if item.stakes >= FAIR and not isinstance(beat.event, events.MatterRaised):
                    self._year.items.append(item)
        tomorrow = today.scenario.date(today.day + 1)
        if not today.day or tomorrow.day != 1:
            return None
        month = self._month.told(today)
        self._year.items += self._month.hardships()[:1]
        self._month = _Month(today.day + 1)
        if tomorrow.year != today.scenario.date(today.day).year:
            self.years.append(self._year.told(today))
            self._year = _Year(today.day + 1, self._year.built)
        return month

    def _item(self, terms: Terms, beat: Beat, worth: float) -> Item:
        """The first of anything is more of a story, and the tenth less."""
        about = topic(beat)
        before = self._told[about]
        self._told[about] += 1
        if worth < 5 and not beat.deed:
            worth *= 1.25 if not before else max(0.6, 1 - before / 15)
        if isinstance(beat.event, events.BuildingFinished) and before:
            worth = 1
        words = (opened(text, beat.names) for text in [headline(terms, beat)])
        return Item(worth, beat.day, about, next(words), gist(terms, beat), beat.secret)

    def month_so_far(self) -> Month | None:
        return self._month.told(self._today) if self._month.first <= self._today.day else None

    def all_years(self) -> list[Year]:
        """With this one, as far as it has gone."""
        if self._year.first > self._today.day:
            return self.years
        return [*self.years, self._year.told(self._today, self._month.hardships()[:1])]


class _Month:
    def __init__(self, first: int) -> None:
        self.first, self.items = first, list[Item]()
        self._days: Counter[tuple[str, str]] = Counter()  # of each hardship, at each place
        self._resting = (0, 0)  # the most who did so to save food, and of how many
        self._last = first

    def see(self, today: DayView) -> None:
        self._last = today.day
        for place in today.colony.places:
            if place.secret or not place.settlers:
                continue
            for hardship in ("famine", "fireless", "rationing"):
                self._days[hardship, place.key] += getattr(place, hardship)
        folk = [person for person in today.colony.home.settlers if not person.child]
        resting = sum([person.reason == reasons.SAVING_FOOD for person in folk])
        if 2 * resting > len(folk):
            self._days["resting", ""] += 1
            self._resting = max(self._resting, (resting, len(folk)))

    def hardships(self) -> list[Item]:
        """What went on, though nothing may have happened. The worst comes first."""
        items = []
        for (hardship, place), days in self._days.items():
            worth, title, told = _HARDSHIPS[hardship]
            at = f" at {place}" if place else ""
            if days >= (1 if hardship == "famine" else 3):
                worth *= min(1, 0.5 + days / 20)
                items.append(Item(worth, self._last, (hardship,), title + at, told + at))
        return sorted(items, reverse=True)

    def told(self, today: DayView) -> Month:
        date = today.scenario.date(max(1, self.first))
        items = self.items + [
            item for item in self.hardships() if not _said(item.topic[0], self.items)
        ]
        title = _headline(items) or ("A quiet month" if today.colony.population else "")
        resting, of = self._resting
        lean = ""
        if days := self._days["resting", ""]:
            most = "everybody" if resting == of else f"as many as {number(resting)} of {number(of)}"
            lean = f"On {counted(days, 'day')}, {most} rested to save food."
        return Month(self.first, today.day, f"{date.month.name} {date.year}", title, lean)


_HARDSHIPS = {
    "famine": (7.5, "The famine goes on", "the famine went on"),
    "fireless": (4.4, "Nights without a fire", "there was no fuel for the fires"),
    "rationing": (3.9, "Short rations", "rations were short"),
    "resting": (3.5, "Most lie idle to save food", "most lay idle to save food"),
}
_NEWS_OF = {
    "famine": (events.FamineBegan.name, events.FamineEnded.name),
    "fireless": (events.FiresWentOut.name,),
    "rationing": (events.RationingBegan.name, events.RationingEnded.name),
}


def _said(hardship: str, items: list[Item]) -> bool:
    return any(item.topic[0] in _NEWS_OF.get(hardship, ()) for item in items)


def _best(items: list[Item], most: int) -> list[Item]:
    """In the order of their days. Each that is taken makes others of its kind less wanted."""
    left, taken = list(items), list[Item]()
    kinds: Counter[object] = Counter()

    def worth(item: Item) -> float:
        return float(item.stakes * 0.8 ** kinds[item.topic[0]] * 0.6 ** kinds[item.topic])

    while left and (len(taken) < most or max(map(worth, left)) >= GRAVE):
        left.remove(best := max(left, key=worth))
        taken.append(best)
        kinds.update([best.topic[0], best.topic])
    return sorted(taken, key=lambda item: (item.day, items.index(item)))


def _headline(items: list[Item]) -> str:
    """Of the one or two things that mattered most. A secret makes none, so that it can be shown."""
    titled = {item.headline: item for item in sorted(items) if item.headline and not item.secret}
    best = _best(sorted(titled.values(), key=lambda item: item.day), 2)
    top = max((item.stakes for item in best), default=0)
    kept = [item for item in best if item.stakes >= min(top, max(FAIR, top / 3))]
    kept = sorted(sorted(kept, reverse=True)[:3], key=lambda item: item.day)
    return ". ".join(item.headline for item in kept)


class _Year:
    def __init__(self, first: int, built: set[str] | None = None) -> None:
        self.first, self.items = first, list[Item]()
        self.built = built or set()  # every kind of building that there has been
        self._new: list[str] = []
        self._counts: Counter[str] = Counter()

    def count(self, beat: Beat) -> None:
        for event in beat.all(events.Event):
            if isinstance(event, events.BuildingFinished) and event.building not in self.built:
                self.built.add(event.building)
                self._new.append(event.building)
            elif isinstance(event, events.Tied):
                self._counts[event.kind] += 1
            elif event.day:
                self._counts[event.event] += 1

    def told(self, today: DayView, more: list[Item] | None = None) -> Year:
        scenario, terms = today.scenario, Terms.of(today.scenario)
        items = [*self.items, *(more or [])]
        hardships = {item.topic: item for item in sorted(items) if item.topic[0] in _HARDSHIPS}
        items = [item for item in items if item.topic[0] not in _HARDSHIPS]
        items += [item for item in hardships.values() if not _said(item.topic[0], items)]
        sentences, month = [], ""
        built = events.BuildingFinished.name  # those are told with the reckoning
        for item in _best([item for item in items if item.topic[0] != built], TOLD):
            name = scenario.date(max(1, item.day)).month.name
            text = f"{f'In {name}' if name != month else 'Then'}{',' * (name != month)} {item.gist}"
            sentences.append(with_aside(stopped(text), "secret" * item.secret))
            month = name
        year = scenario.date(max(1, self.first)).year
        title = _headline(items) or "A quiet year"
        sentences += self._reckoning(terms, today)
        return Year(self.first, today.day, f"Year {year}", title, tuple(sentences))

    def _reckoning(self, terms: Terms, today: DayView) -> list[str]:
        counts, colony = self._counts, today.colony
        kinds = {"born": "birth", "partner": "wedding", "arrived": "newcomer", "died": "death"}
        kinds["left"] = "departure"
        sums = listed(counted(counts[key], noun) for key, noun in kinds.items() if counts[key])
        new = listed(self._new, 6, "other building")
        stage = f"{an(colony.home.stage)} of " if colony.home.stage else ""
        people = counted(colony.population, "person")
        left = f"{stage}{people}" if colony.population else "nobody"
        return [
            *([f"The colony built its first {new}."] if new else []),
            capital(f"{sums} left {left}." if sums else f"That left {left}."),
        ]
