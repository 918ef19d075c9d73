"""A run retold: as a chronicle, one day in full, one life, or one kind of event.

Each is a stream, which holds no more than a day or so at a time.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

import attrs

from sim.log.book import Book, Entry
from sim.report.text.people import living
from sim.report.text.routine import Routine
from sim.report.text.sentences import MINOR, NEWS, mood
from sim.report.text.story import notable, with_dice
from sim.report.text.terms import Terms
from sim.report.text.words import capital, counted, food_for, listed, number, sentence, with_aside

SHORT = 60  # days: a run this short is summed up by the week, and a longer one by the month
SMALL_PARTY = 12  # among so few, every illness and broken tool is news
DRIFT = 2  # days of departures in a week or month that are told by themselves
_AT_MARKET = ("restocked", "sought", "balked", "traded")
_EVENING = ("burned_fuel", "lived_well", "wore_out")
# Too small or too regular to tell, unless they are asked for by name.
_UNTOLD = frozenset(
    ("ate", "paid_budget", "spoiled", "redeemed", "repriced", "stall_cleared", "kept_up")
) | {"party_arrived", "day_ended", "engine_changed"}


@attrs.frozen
class Passage:
    day: int  # the last that it tells of
    heading: str
    sentences: tuple[str, ...]
    itemised: bool = False  # a line for each sentence reads better than a paragraph


def chronicle(days: Iterable[tuple[Book, list[Entry]]], last: int) -> Iterator[Passage]:
    """The news of each day that has any, and the routine of each week or month summed up."""
    tally, first = Routine(), 1
    leavers: list[Entry] = []  # of this week or month
    for book, events in days:
        terms, day = Terms.of(book.scenario), book.day
        close_up = last <= SHORT or book.summary["population"] <= SMALL_PARTY
        # Once a drift has begun, the rest of it is told in one sentence, with the month's routine.
        drifting = [e for e in events if e["event"] == "left" and mood(terms, e["cause"], day)]
        begun = len({event["day"] for event in leavers}) >= DRIFT
        leavers += drifting
        lines = [
            line
            for line in notable(book, [e for e in events if not (begun and e in drifting)])
            if line.weight >= (MINOR if close_up else NEWS) and line.kind != "went_hungry"
        ]
        if lines:
            texts = (with_aside(line.text, "secret" * line.hidden) for line in lines)
            yield Passage(day, terms.dated(day), tuple(texts))
        tally.add(terms, events)
        turn = day % 7 == 0 if last <= SHORT else book.scenario.date(day + 1).day == 1
        if day and (turn or day == last):
            if book.summary["population"] or tally.hands or leavers:
                told = (tally.output(terms), tally.hardships(), *_drift(book, leavers))
                sums = (*filter(None, told), _closing(terms, book, quiet=not any(told)))
                yield Passage(day, _stretch(terms, first, day), sums)
            tally, first, leavers = Routine(), day + 1, []


def _drift(book: Book, leavers: list[Entry]) -> list[str]:
    """Of those who left after the first few days of it."""
    told = sorted({event["day"] for event in leavers})[:DRIFT]
    lines = notable(book, [event for event in leavers if event["day"] not in told])
    return [line.dated(Terms.of(book.scenario), book.day) for line in lines]


def _stretch(terms: Terms, first: int, last: int) -> str:
    start, end = terms.scenario.date(first), terms.scenario.date(last)
    if (start.day, end.day) == (1, end.month.days) and last - first < end.month.days:
        return f"All through {end.month.name}"
    return f"{'From' if first < last else 'On'} {terms.span(first, last, last)}"


def _closing(terms: Terms, book: Book, quiet: bool = False) -> str:
    summary = book.summary
    if not summary["population"]:
        return "Nobody was left."
    treasury = summary["treasury"]
    coin = f"{terms.money(treasury)} in the treasury" if treasury else "an empty treasury"
    people = counted(summary["population"], "person")
    money = [coin] if treasury or terms.deals_in_coin else []
    means = listed([people, food_for(summary["food_days"]), *money])
    return f"The colony went on quietly, with {means}." if quiet else f"That left {means}."


def whole_day(book: Book, events: list[Entry]) -> Iterator[Passage]:
    """The book's last day, with its dice and the reason for everybody's work."""
    terms, day = Terms.of(book.scenario), book.day
    end = next((n for n, event in enumerate(events) if event["event"] == "day_ended"), len(events))
    played, at_table = events[:end], events[end + 1 :]
    news, market, evening = list[Entry](), list[Entry](), list[Entry]()
    work: dict[str, list[Entry]] = {}
    for event in played:
        kind = event["event"]
        if kind in terms.work or kind in ("idled", "calamity_averted", "calamity", "tool_broke"):
            work.setdefault(event["who"], []).append(event)
        elif kind in _AT_MARKET:
            market += [] if _is_pay(terms, event) else [event]
        elif kind in _EVENING:
            evening.append(event)
        elif kind not in _UNTOLD and kind not in ("chose", "went_hungry"):
            news.append(event)
    passages = [
        (terms.dated(day), _opening(terms, book, news)),
        *_by_reason(terms, book, played, work),
        ("Trade", _diced(terms, market)),
        ("Evening", [*_supper(terms, book, played), *_diced(terms, evening)]),
        ("At the table", _diced(terms, [e for e in at_table if e["event"] not in _UNTOLD])),
    ]
    if day:
        next(told for _, told in reversed(passages) if told).append(_closing(terms, book))
    for heading, sentences in passages:
        if sentences:
            yield Passage(day, heading, tuple(sentences), itemised=True)


def _opening(terms: Terms, book: Book, news: list[Entry]) -> list[str]:
    sky = sentence(terms.sky(book.values.get("colony", {})))
    return [*filter(None, [sky]), *(_diced(terms, news) or ["There was no news."])]


def _is_pay(terms: Terms, event: Entry) -> bool:
    """Whether a trade is only the store's supplying somebody's work, or buying what it yields."""
    if event["event"] != "traded" or "store" not in (event["buyer"], event["seller"]):
        return False
    if event["buyer"] == "store":
        return "who" in event
    return event["item"] in terms.materials and "who" in event


def _diced(terms: Terms, events: list[Entry]) -> list[str]:
    return [text for event in events if (text := with_dice(terms, event))]


def _by_reason(
    terms: Terms, book: Book, events: list[Entry], work: dict[str, list[Entry]]
) -> Iterator[tuple[str, list[str]]]:
    """Everybody's day, under what they did and why."""
    reasons = {person.name: person["reason"] for person in living(book)}
    reasons |= {event["who"]: event["reason"] for event in events if event["event"] == "chose"}
    jobs: dict[str, dict[str, list[str]]] = {}
    for name, its in work.items():
        activity = next((event["activity"] for event in its if "activity" in event), "work")
        because = f", {terms.because(reasons[name])}" if reasons.get(name) else ""
        text = " ".join(_diced(terms, its))
        # Those who did the very same, with no dice to show, share a sentence.
        plain = len(its) == 1 and its[0].get("wage") and "dice" not in its[0]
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
    for person in living(book):
        idle = person.name not in work and not person["away"] and not person["player"]
        if idle and person["reason"]:
            resting.setdefault(terms.because(person["reason"]), []).append(person.name)
    yield "Resting", [f"{listed(names, 30)} rested, {why}." for why, names in resting.items()]


def _supper(terms: Terms, book: Book, events: list[Entry]) -> Iterator[str]:
    eaten: Counter[str] = Counter()
    spoilt: Counter[str] = Counter()
    relieved: dict[str, None] = {}
    paid = debtors = 0
    for event in events:
        if event["event"] == "ate":
            eaten[event["item"]] += 1
            relieved |= {event["who"]: None} if event.get("relief") else {}
        elif event["event"] == "spoiled":
            for _, _, item, count in event.get("moves", ()):
                spoilt[item] += count
        elif event["event"] == "paid_budget":
            paid += sum(event["lines"].values())
            debtors += bool(event.get("arrears"))
    if eaten:
        relief = f"; {listed(relieved, 4)} could not pay, and ate on relief" * bool(relieved)
        yield f"Supper took {terms.amounts(eaten)}{relief}."
    yield from (n.text for n in notable(book, [e for e in events if e["event"] == "went_hungry"]))
    if paid or debtors:
        behind = f"; {number(debtors)} {'were' if debtors > 1 else 'was'} in arrears" * bool(
            debtors
        )
        yield f"Settlers paid or put by {terms.money(paid)} for their budgets{behind}."
    if spoilt:
        yield sentence(f"overnight, {terms.amounts(spoilt)} spoiled")


def one_life(terms: Terms, events: Iterable[Entry]) -> Iterator[Passage]:
    """One settler's events with the dice, less their meals and dues. Like days are told once."""
    held: Passage | None = None
    first = 0
    for day, its in groupby(events, itemgetter("day")):
        told = [e for e in its if e["event"] not in _UNTOLD and not _is_pay(terms, e)]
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


def _with_reasons(terms: Terms, events: list[Entry]) -> Iterator[str]:
    """A choice of work is told in one sentence with the work itself."""
    worked = any(event["event"] in terms.work for event in events)
    because = ""
    for event in events:
        if event["event"] == "chose" and worked:
            because = f"{capital(terms.because(event['reason']))}, "
        elif because and event["event"] in terms.work:
            yield because + with_dice(terms, event)
            because = ""
        elif text := with_dice(terms, event):
            yield text


def each_event(terms: Terms, events: Iterable[Entry]) -> Iterator[Passage]:
    """Every one of these events, however small, with its dice."""
    for day, its in groupby(events, itemgetter("day")):
        if sentences := _diced(terms, list(its)):
            yield Passage(day, terms.dated(day), tuple(sentences), itemised=len(sentences) > 1)
