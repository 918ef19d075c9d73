"""Reading a run: its story, and the why behind a settler's fate."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from sim.api.runs import Colony
from sim.core.errors import Refusal
from sim.core.matching import find, fitting, match
from sim.events import (
    Arrived,
    Event,
    Joined,
    OutpostAbandoned,
    PartyArrived,
    WentAway,
    events_meant,
    read,
    words_for_events,
)
from sim.log.book import Book, Entry
from sim.log.run import Run
from sim.report.saga import chronicle
from sim.report.saga.annals import Year
from sim.report.saga.chronicle import Passage
from sim.report.saga.recap import Recap, recap_of
from sim.report.saga.rumours import TALK
from sim.report.saga.saga import Saga
from sim.report.saga.saga import thread_by_thread as thread_by_thread
from sim.report.saga.saga import year_by_year as year_by_year
from sim.report.saga.threads import Thread
from sim.report.saga.whole_day import whole_day
from sim.report.text.story import names_in
from sim.report.text.terms import Terms
from sim.report.why.memory import MEMORY
from sim.report.why.witness import Why, Witness
from sim.views.day import DayView, viewed
from sim.views.settler import GoneView

Source = str | Path | Colony


def _open(source: Source) -> Run:
    return source.run if isinstance(source, Colony) else Run.open(source)


def story(
    source: Source,
    day: int | None = None,
    settler: str | None = None,
    events: str | Sequence[str] = (),
    *,
    players: bool = False,
) -> Iterator[Passage]:
    """A run in plain sentences: its chronicle, or with the dice, whatever fits all the filters.

    Bad names are refused at once; the log is read as the passages are asked for. For `players`,
    it has only what they know, and no dice.
    """
    run = _open(source)
    if players:
        from sim.api.players import known, known_days

        book = known(run, day, run.day + 1).book
    else:
        book = run.book if day is None else run.book_at(day)
    today = DayView.of(book, players)
    terms = Terms.of(today.scenario)
    words = words_for_events(activity.event for activity in today.scenario.activities.values())
    words[PartyArrived.called] = Arrived.name  # a story should say who came
    kinds = events_meant(events, words)
    name = "" if settler is None else today.colony.meant(settler)
    if day is None and not name and not kinds:
        days = known_days(run) if players else run.days()
        return chronicle.chronicle(viewed(days, players), run.day)
    if players:
        told = (its for book, its in known_days(run, day) if book.day >= (day or 0))
        entries = (e for its in told for e in its if not kinds or e["event"] in kinds)
    else:
        entries = (e for e in run.events(day or 0, day, kinds=kinds, naming=name))
    found: Iterator[Event] = map(read, entries)
    if name:
        found = (event for event in found if name in names_in(event))
    if day is not None and not name and not kinds:
        return whole_day(today, list(found))
    if day is None and not kinds:
        return chronicle.one_life(terms, found)
    return chronicle.each_event(terms, found)


def _saga(run: Run, players: bool, who: str | None = None) -> tuple[Saga, str]:
    """With the name that `who` means."""
    from sim.api.players import known_days

    if players:
        saga = Saga.of(viewed(known_days(run), players))
        return saga, "" if who is None else saga.today.colony.meant(who)
    name = "" if who is None else DayView.of(run.book).colony.meant(who)
    return Saga.of(viewed(run.days()), name), name


def years(source: Source, *, players: bool = False) -> list[Year]:
    """A run's history, with a headline and a few lines for each year."""
    return _saga(_open(source), players)[0].annals.all_years()


def threads(source: Source, who: str | None = None, *, players: bool = False) -> list[Thread]:
    """The stories that run through a colony's history, or through one life, as they began."""
    saga, name = _saga(_open(source), players, who)
    return [it for it in saga.threads.told(saga.today) if not name or name in it.who]


def life(source: Source, who: str, *, players: bool = False) -> list[Passage]:
    """One settler's life, a year to a passage."""
    saga, name = _saga(_open(source), players, who)
    return list(saga.life(name))


def recap(source: Source, since: int | None = None, *, players: bool = False) -> Recap:
    """A paragraph to read aloud, from day `since` or from when the party last left, and rumours.

    It holds only what the players may know, with `players` or without.
    """
    from sim.api.players import known_since

    run = _open(source)
    if since is not None and not 0 <= since <= run.day:
        mend = f"Give --since a day from 0 to {run.day}."
        raise Refusal(f"The run has had no day {since}.", mend=mend)
    first = (_before_leaving(run) if since is None else since) - TALK
    return recap_of(viewed(known_since(run, first), players=True), since)


def _before_leaving(run: Run) -> int:
    """A day before the latest advance, and before each player's character last left home."""
    left = {it.name: run.day for it in DayView.of(run.book).colony.settlers if it.player}
    for event in map(read, run.events(kinds=[Joined.name, WentAway.name]) if left else ()):
        if not getattr(event, "left", ""):
            left |= {name: event.day for name in names_in(event) if name in left}
    return min([run.book.since, *left.values()]) - 1


def why(source: Source, name: str, *, players: bool = False) -> Why:
    """The chain behind a settler's death, departure or debt, or else how they stand.

    The name may be that of an outpost, a party or a cache.
    """
    from sim.api.players import known, known_days

    run, witness = _open(source), Witness()
    today = DayView.of(known(run, first=run.day + 1).book if players else run.book, players)
    others = [key for key in today.colony.everywhere if key]
    if find(name, others) or (fitting(name, others) and not fitting(name, today.colony.everyone)):
        return _why_place(run, today, match(name, others, "place"))
    if players:
        for today, happened in viewed(known_days(run), players=True):
            witness.see(today, happened)
        return witness.why(today, today.colony.meant(name))
    person = today.colony.everyone[today.colony.meant(name)]
    last = person.fate_day if isinstance(person, GoneView) else run.day
    # Before the days that a chain can reach, only their own events matter.
    witness.see(today, map(read, run.events(0, last - MEMORY, naming=person.name)))
    if today.colony.places_made:
        for then, happened in viewed(_days(run, last - MEMORY + 1, last)):
            witness.see(then, happened)
    else:  # which spares it the books
        witness.see(today, map(read, run.events(last - MEMORY + 1, last)))
    return witness.why(today, person.name)


def _why_place(run: Run, today: DayView, name: str) -> Why:
    from sim.api.players import known_days
    from sim.report.why.places import PlaceWitness

    witness = PlaceWitness(name)
    if today.players:
        days = known_days(run)
    else:
        ends = run.events(kinds=[OutpostAbandoned.name], naming=name)
        last = max((entry["day"] for entry in ends), default=run.day)
        last = last if name in [cache.key for cache in today.colony.caches] else run.day
        witness.recall(map(read, run.events(0, last - MEMORY, naming=name)))
        days = _days(run, last - MEMORY + 1, last)
    for then, happened in viewed(days, today.players):
        witness.see(then, happened)
    return witness.why(today)


def _days(run: Run, first: int, last: int) -> Iterator[tuple[Book, list[Entry]]]:
    """As `Run.days`, for some of them."""
    book = run.book_at(first - 1) if first > 0 else Book.begin(run.header())
    for _, of_day in groupby(run.events(first, last), itemgetter("day")):
        entries = list(of_day)
        for entry in entries:
            book.apply(entry)
        yield book, entries
