"""A run retold: as a chronicle, one day in full, one life, or one kind of event.

Each is a stream, which holds no more than a day or so at a time.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter

import attrs

from sim import events
from sim.events import Event
from sim.report.text.reasons import mood, reason_for
from sim.report.text.routine import Routines, by_place
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import MINOR, NEWS, Part
from sim.report.text.story import each_with_dice, notable, with_dice
from sim.report.text.terms import Terms
from sim.report.text.words import (
    capital,
    counted,
    food_for,
    listed,
    number,
    sentence,
    the,
    with_aside,
)
from sim.views.day import Day, DayView
from sim.views.place import PlaceView, store_of
from sim.views.settler import SettlerView

SHORT = 60  # days: a run this short is summed up by the week, and a longer one by the month
SMALL_PARTY = 12  # among so few, every illness and broken tool is news
DRIFT = 2  # days of departures in a week or month that are told by themselves


@attrs.frozen
class Passage:
    day: int  # the last that it tells of
    heading: str
    sentences: tuple[str, ...]
    itemised: bool = False  # a line for each sentence reads better than a paragraph


def chronicle(days: Iterable[Day], last: int) -> Iterator[Passage]:
    """The news of each day that has any, and the routine of each week or month summed up."""
    tally, first = Routines(), 1
    leavers: list[Event] = []  # of this week or month
    errands: set[str] = set()  # parties whose routine is not worth telling
    for today, happened in days:
        terms, day, population = Terms.of(today.scenario), today.day, today.colony.population
        least = MINOR if last <= SHORT or population <= SMALL_PARTY else NEWS
        # Once a drift has begun, the rest of it is told in one sentence, with the month's routine.
        drifting = [e for e in happened if isinstance(e, events.Left) and mood(terms, e.cause, day)]
        begun = len({event.day for event in leavers}) >= DRIFT
        leavers += drifting
        lines = [
            line
            for line in notable(terms, [e for e in happened if not (begun and e in drifting)])
            if line.weight >= least and _part(line.last) is not Part.SUMMED
        ]
        if lines:
            yield Passage(day, terms.dated(day), tuple(line.marked(line.text) for line in lines))
        tally.add(terms, happened)
        errands.update(e.place for e in happened if isinstance(e, events.SetOut) and e.errand)
        turn = day % 7 == 0 if last <= SHORT else today.scenario.date(day + 1).day == 1
        if day and (turn or day == last):
            places = tally.places.values()
            if population or any(place.hands for place in places) or leavers:
                own = [place for place in places if place.place not in errands]
                told = [text for it in own for text in (it.output(terms), it.hardships())]
                told += _drift(terms, day, leavers)
                sums = (*filter(None, told), _closing(terms, today, quiet=not any(told)))
                yield Passage(day, _stretch(terms, first, day), sums)
            tally, first, leavers = Routines(), day + 1, []


def _part(event: Event) -> Part:
    return telling_of(type(event)).part


def _drift(terms: Terms, today: int, leavers: list[Event]) -> list[str]:
    """Of those who left after the first few days of it."""
    told = sorted({event.day for event in leavers})[:DRIFT]
    lines = notable(terms, [event for event in leavers if event.day not in told])
    return [line.dated(terms, today) for line in lines]


def _stretch(terms: Terms, first: int, last: int) -> str:
    start, end = terms.scenario.date(first), terms.scenario.date(last)
    if (start.day, end.day) == (1, end.month.days) and last - first < end.month.days:
        return f"All through {end.month.name}"
    return f"{'From' if first < last else 'On'} {terms.span(first, last, last)}"


def _closing(terms: Terms, today: DayView, quiet: bool = False) -> str:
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
    return f"The colony went on quietly, with {means}." if quiet else f"That left {means}."


def _at_home(home: PlaceView, money: list[str]) -> str:
    if not home.settlers:
        return "Nobody was at home."
    people = counted(len(home.settlers), "person")
    return f"That left home with {listed([people, food_for(home.food_days), *money])}."


def _at_outpost(place: PlaceView) -> str:
    has = f"had {counted(len(place.settlers), 'person')} and {food_for(place.food_days)}"
    text = f"{place.name} {has if place.settlers else 'stood empty'}"
    return with_aside(text, "secret" if place.secret else "")


def whole_day(today: DayView, happened: list[Event]) -> Iterator[Passage]:
    """The day, with its dice and the reason for everybody's work."""
    terms, day = Terms.of(today.scenario), today.day
    ends = (n for n, event in enumerate(happened) if isinstance(event, events.DayEnded))
    end = next(ends, len(happened))
    played, at_table = happened[:end], happened[end + 1 :]
    places = by_place(played)
    home = places.pop("")
    parts = _parts(terms, home)
    # Those who came home in the evening did not spend the day there.
    came = {name for e in home if isinstance(e, events.Joined) for name in e.members}
    people = [person for person in today.colony.home.people if person.name not in came]
    passages = [
        (terms.dated(day), _opening(terms, today, parts[Part.NEWS], bool(places))),
        *_by_reason(terms, people, home, parts[Part.WORK]),
        ("Trade", each_with_dice(terms, parts[Part.MARKET])),
        ("Evening", [*_supper(terms, home), *each_with_dice(terms, parts[Part.EVENING])]),
        *(_elsewhere(terms, place, its) for place, its in places.items()),
        ("At the table", each_with_dice(terms, [e for e in at_table if _part(e) is not Part.NONE])),
    ]
    if day and places:
        passages.append(("At the day's end", [_closing(terms, today)]))
    elif day:
        next(told for _, told in reversed(passages) if told).append(_closing(terms, today))
    for heading, sentences in passages:
        if sentences:
            yield Passage(day, heading, tuple(sentences), itemised=True)


def _parts(terms: Terms, played: list[Event]) -> dict[Part, list[Event]]:
    parts: dict[Part, list[Event]] = {part: [] for part in Part}
    for event in played:
        if not _is_pay(terms, event):
            parts[_part(event)].append(event)
    return parts


def _opening(terms: Terms, today: DayView, news: list[Event], spread: bool) -> list[str]:
    sky, quiet = sentence(terms.sky(today.sky)), f"There was no news{' at home' if spread else ''}."
    return [*filter(None, [sky]), *(each_with_dice(terms, news) or [quiet])]


def _elsewhere(terms: Terms, place: str, played: list[Event]) -> tuple[str, list[str]]:
    """The day of a party, an outpost or a cache, under one heading."""
    parts = _parts(terms, played)
    daytime = [*parts[Part.NEWS], *parts[Part.WORK], *parts[Part.MARKET]]
    if any(isinstance(event, events.GotLost) for event in daytime):
        daytime = [event for event in daytime if not isinstance(event, events.Travelled)]
    told = each_with_dice(terms, daytime, place)
    if any(event.on_road for event in daytime):  # the heading has the party's name
        told = [re.sub(f"^{re.escape(capital(the(place)))} ", "They ", text) for text in told]
    told += [*_supper(terms, played, place), *each_with_dice(terms, parts[Part.EVENING], place)]
    heading = capital(place) if played[-1].on_road else f"At {the(place)}"
    return heading + (" (secret)" if all(event.secret for event in played) else ""), told


def _is_pay(terms: Terms, event: Event) -> bool:
    """Whether a trade is only the store's supplying somebody's work, or buying what it yields."""
    if not isinstance(event, events.Traded) or not event.who:
        return False
    store = store_of(event.place)
    return event.buyer == store or (event.seller == store and event.item in terms.materials)


def _by_reason(
    terms: Terms, people: list[SettlerView], played: list[Event], at_work: list[Event]
) -> Iterator[tuple[str, list[str]]]:
    """Everybody's day, under what they did and why."""
    reasons = {person.name: person.reason for person in people}
    reasons |= {event.who: event.reason for event in played if isinstance(event, events.Chose)}
    work: dict[str, list[Event]] = {}
    for event in at_work:
        work.setdefault(events.named(event, "settler")[0], []).append(event)
    jobs: dict[str, dict[str, list[str]]] = {}
    for name, its in work.items():
        activity = next(
            (event.activity for event in its if isinstance(event, events.AtJob)), "work"
        )
        because = f", {reason_for(terms, reasons[name])}" if reasons.get(name) else ""
        text = " ".join(each_with_dice(terms, its))
        # Those who did the very same, with no dice to show, share a sentence.
        plain = len(its) == 1 and isinstance(its[0], events.Laboured) and its[0].wage
        alike = jobs.setdefault(capital(terms.doing(activity)) + because, {})
        alike.setdefault(text.removeprefix(name) if plain else text, []).extend(
            [name] if plain else []
        )
    for heading, alike in sorted(jobs.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        yield (
            heading,
            [
                listed(names, 30) + " each" * (len(names) > 1) + text
                for text, names in alike.items()
            ],
        )
    resting: dict[str, list[str]] = {}
    for person in people:
        if person.reason and person.name not in work and not person.away and not person.player:
            resting.setdefault(reason_for(terms, person.reason), []).append(person.name)
    yield "Resting", [f"{listed(names, 30)} rested, {why}." for why, names in resting.items()]


def _supper(terms: Terms, played: list[Event], here: str = "") -> Iterator[str]:
    eaten: Counter[str] = Counter()
    spoilt: Counter[str] = Counter()
    relieved: dict[str, None] = {}
    paid = debtors = 0
    for event in played:
        if isinstance(event, events.Ate):
            eaten[event.item] += 1
            relieved |= {event.who: None} if event.relief else {}
        elif isinstance(event, events.Spoiled):
            for _, _, item, count in event.moves:
                spoilt[item] += count
        elif isinstance(event, events.PaidBudget):
            paid += sum(event.lines.values())
            debtors += bool(event.arrears)
    if eaten:
        relief = f"; {listed(relieved, 4)} could not pay, and ate on relief" * bool(relieved)
        yield f"Supper took {terms.amounts(eaten)}{relief}."
    hungry = [event for event in played if isinstance(event, events.WentHungry)]
    yield from (line.text for line in notable(terms, hungry, here))
    known = any(isinstance(event, events.PaidBudget) and event.lines for event in played)
    behind = f"{number(debtors)} {'were' if debtors > 1 else 'was'} in arrears" if debtors else ""
    if known and (paid or debtors):
        budgets = f"Settlers paid or put by {terms.money(paid)} for their budgets"
        yield sentence("; ".join(filter(None, [budgets, behind])))
    elif behind:
        yield sentence(behind)
    if spoilt:
        yield sentence(f"overnight, {terms.amounts(spoilt)} spoiled")


def one_life(terms: Terms, happened: Iterable[Event]) -> Iterator[Passage]:
    """One settler's events with the dice, less their meals and dues. Like days are told once."""
    held: Passage | None = None
    first = 0
    for day, its in groupby(happened, attrgetter("day")):
        told = [e for e in its if _part(e) is not Part.NONE and not _is_pay(terms, e)]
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
