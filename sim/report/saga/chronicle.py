"""A run retold: as a chronicle, one life, or one kind of event.

Each is a stream, which holds no more than a month or so at a time.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

import attrs

from sim import events
from sim.events import Event
from sim.report.saga.annals import Annals
from sim.report.saga.beats import beats_of
from sim.report.saga.deeds import deeds
from sim.report.text.reasons import mood, reason_for
from sim.report.text.routine import Routines
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import MAJOR, MINOR, NEWS, Part
from sim.report.text.story import Line, each_with_dice, notable, with_dice
from sim.report.text.terms import Terms
from sim.report.text.words import capital, counted, food_for, listed, marked, stopped
from sim.scenario.model.ties import PARTNER
from sim.views.day import Day, DayView
from sim.views.place import PlaceView, store_of

SHORT = 60  # days: a run this short is summed up by the week, and a longer one by the month
SMALL_PARTY = 12  # among so few, every illness and broken tool is news
CROWD = 100  # and among more than this, few are
DRIFT = 2  # days of departures in a week or month that are told by themselves


@attrs.frozen
class Passage:
    day: int  # the last that it tells of
    heading: str
    sentences: tuple[str, ...]
    itemised: bool = False  # a line for each sentence reads better than a paragraph
    title: bool = False  # it begins a month, a year or a thread


def chronicle(days: Iterable[Day], last: int) -> Iterator[Passage]:
    """The news of each day that has any, and the routine of each week or month summed up.

    A month opens with its headline, and several years end with theirs.
    """
    annals, period = Annals(), _Period(1, set())
    for today, happened in days:
        terms, day = Terms.of(today.scenario), today.day
        lines = notable(terms, happened)
        month = annals.see(today, beats_of(today, happened, lines))
        period.see(today, happened, lines, MINOR if last <= SHORT else NEWS)
        if day == last or (day and (day % 7 == 0 if last <= SHORT else month)):
            month = month or annals.month_so_far()
            if last > SHORT and month and month.headline:
                yield Passage(day, month.name, (stopped(month.headline),), title=True)
            yield from period.passages
            yield from period.summed(today, month.lean_times if month and last > SHORT else "")
            period = _Period(day + 1, period.errands)
    if len(annals.years) > 1:
        years = tuple(f"{year.name}: {stopped(year.headline)}" for year in annals.all_years())
        yield Passage(last, "In short", (*years, _SHORTER), itemised=True, title=True)


_SHORTER = "For a few lines on each year, give --years. For the stories in them, give --threads."


class _Period:
    """A week or a month."""

    def __init__(self, first: int, errands: set[str]) -> None:
        self.first, self.passages = first, list[Passage]()
        self.errands = errands  # parties whose routine is not worth telling
        self._eventful = False
        self._tally, self._leavers = Routines(), list[Event]()

    def see(self, today: DayView, happened: list[Event], lines: list[Line], least: int) -> None:
        terms, day = Terms.of(today.scenario), today.day
        if today.colony.population <= SMALL_PARTY:
            least = MINOR
        # Once a drift has begun, the rest of it is told in one sentence, with the month's routine.
        drifting = [e for e in happened if isinstance(e, events.Left) and mood(terms, e.cause, day)]
        if len({event.day for event in self._leavers}) >= DRIFT:
            lines = [line for line in lines if line.last not in drifting]
        self._leavers += drifting
        lines = among(today.colony.population, lines)
        told = [it for it in lines if it.weight >= least and part_of(it.last) is not Part.SUMMED]
        if told := [*told, *deeds(today, happened)]:
            told.sort(key=lambda line: happened.index(line.events[0]))
            sentences = tuple(line.marked(line.text) for line in told)
            self.passages.append(Passage(day, terms.dated(day), sentences))
        self._eventful |= day > 0 and any(line.weight >= MAJOR for line in told)
        self._tally.add(terms, happened)
        self.errands.update(e.place for e in happened if isinstance(e, events.SetOut) and e.errand)

    def summed(self, today: DayView, lean_times: str) -> Iterator[Passage]:
        terms, places = Terms.of(today.scenario), self._tally.places.values()
        lived = today.colony.population or any(place.hands for place in places) or self._leavers
        if not today.day or not lived:
            return
        told = []
        for place in places:
            if place.place not in self.errands:
                told += [place.output(terms), place.hardships(), place.porterage(terms)]
        told += [lean_times, *_drift(terms, today.day, self._leavers)]
        lead = "That left" if any(told) else "The colony was left with"
        if not (any(told) or self._eventful or today.colony.home.famine):
            lead = "The colony went on quietly, with"
        sums = (*filter(None, told), closing(terms, today, lead))
        yield Passage(today.day, _stretch(terms, self.first, today.day), sums)


def among(population: int, lines: list[Line]) -> list[Line]:
    """In a crowd, a sickbed or a quarrel is only a detail, unless a matter has made it more."""
    if population <= CROWD:
        return lines

    def is_small(event: Event) -> bool:
        if isinstance(event, events.Tying):
            return event.kind != PARTNER
        return isinstance(event, events.LaidUp | events.Recovered | events.Mourned)

    return [
        line._replace(weight=MINOR)
        if is_small(line.last) and not line.last.matter and len(line.names) < 10
        else line
        for line in lines
    ]


def part_of(event: Event) -> Part:
    return telling_of(type(event)).part


def is_pay(terms: Terms, event: Event) -> bool:
    """Whether a trade is only the store's supplying somebody's work, or buying what it yields."""
    if not isinstance(event, events.Traded) or not event.who:
        return False
    store = store_of(event.place)
    return event.buyer == store or (event.seller == store and event.item in terms.materials)


def _drift(terms: Terms, today: int, leavers: list[Event]) -> list[str]:
    """Of those who left after the first few days of it."""
    told = sorted({event.day for event in leavers})[:DRIFT]
    lines = notable(terms, [event for event in leavers if event.day not in told])
    return [line.dated(terms, today) for line in lines]


def _stretch(terms: Terms, first: int, last: int) -> str:
    start, end = terms.scenario.date(first), terms.scenario.date(last)
    whole = start.opens_month and terms.scenario.date(last + 1).opens_month and first < last
    if whole and (start.month, start.year) == (end.month, end.year):
        return f"All through {end.month.name}"
    return f"{'From' if first < last else 'On'} {terms.span(first, last, last)}"


def closing(terms: Terms, today: DayView, lead: str = "That left") -> str:
    population, home = today.colony.population, today.colony.home
    if not population:
        return "Nobody was left."
    treasury = home.treasury
    coin = f"{terms.money(treasury)} in the treasury" if treasury else "an empty treasury"
    people = counted(population, "person")
    money = [coin] if treasury or terms.deals_in_coin else []
    means = listed([people, food_for(home.food_days), *money])
    if today.colony.is_spread:
        return " ".join([_at_home(home, money), *map(_at_outpost, today.colony.places[1:])])
    return f"{lead} {means}."


def _at_home(home: PlaceView, money: list[str]) -> str:
    if not home.present:
        return "Nobody was at home."
    people = counted(len(home.present), "person")
    return f"Home then had {listed([people, food_for(home.food_days), *money])}."


def _at_outpost(place: PlaceView) -> str:
    has = f"had {counted(len(place.present), 'person')} and {food_for(place.food_days)}"
    text = f"{place.name} {has if place.present else 'stood empty'}"
    return marked(text, place.secret)


def one_life(terms: Terms, happened: Iterable[Event]) -> Iterator[Passage]:
    """One settler's events with the dice, less their meals and dues. Like days are told once."""
    held: Passage | None = None
    first = 0
    for day, its in groupby(happened, attrgetter("day")):
        told = [e for e in its if part_of(e) is not Part.NONE and not is_pay(terms, e)]
        sentences = tuple(_with_reasons(terms, told))
        if held and (held.sentences, held.day) == (sentences, day - 1):
            days = terms.span(first, day, day)
            held = Passage(day, f"{days} (days {first:,} to {day:,}), each day", sentences)
        elif sentences:
            if held:
                yield held
            held, first = Passage(day, terms.dated(day), sentences), day
    if held:
        yield held


def _with_reasons(terms: Terms, happened: list[Event]) -> Iterator[str]:
    """A choice of work is told in one sentence with the work itself."""
    worked = any(isinstance(event, events.Work) for event in happened)
    because = ""
    for event in happened:
        if isinstance(event, events.Chose) and worked:
            because = f"{capital(reason_for(terms, event.reason))}, "
        elif because and isinstance(event, events.Work):
            yield because + with_dice(terms, event)
            because = ""
        elif text := with_dice(terms, event):
            yield text


def each_event(terms: Terms, happened: Iterable[Event]) -> Iterator[Passage]:
    """Every one of these events, however small, with its dice."""
    for day, its in groupby(happened, attrgetter("day")):
        if sentences := each_with_dice(terms, its):
            yield Passage(day, terms.dated(day), tuple(sentences), itemised=len(sentences) > 1)
