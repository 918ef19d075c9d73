"""Reading a run: its story, its years, its threads and its lives."""

from collections.abc import Iterator, Sequence

from sim.api.runs import RunOrColony, run_of
from sim.events import Arrived, Entry, Event, PartyArrived, events_meant, read, words_for_events
from sim.report.following import followed
from sim.report.saga import chronicle
from sim.report.saga.annals import Annals, Year
from sim.report.saga.chronicle import Passage
from sim.report.saga.lives import Lives
from sim.report.saga.saga import life_story
from sim.report.saga.saga import thread_by_thread as thread_by_thread
from sim.report.saga.saga import year_by_year as year_by_year
from sim.report.saga.threads import Thread, Threads
from sim.report.saga.whole_day import whole_day
from sim.report.text.story import names_in
from sim.report.text.terms import Terms
from sim.views.day import DayView, viewed


def story(
    source: RunOrColony,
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
    run = run_of(source)
    if players:
        from sim.api.players import known_book, known_days

        book = known_book(run, day)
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
    entries: Iterator[Entry]
    if players:
        told = (its for _, its in known_days(run, day or 0, day))
        entries = (e for its in told for e in its if not kinds or e["event"] in kinds)
    else:
        entries = run.events(day or 0, day, kinds=kinds, naming=name)
    found: Iterator[Event] = map(read, entries)
    if name:
        found = (event for event in found if name in names_in(event))
    if day is not None and not name and not kinds:
        return whole_day(today, list(found))
    if day is None and not kinds:
        return chronicle.one_life(terms, found)
    return chronicle.each_event(terms, found)


def years(source: RunOrColony, *, players: bool = False) -> list[Year]:
    """A run's history, with a headline and a few lines for each year."""
    return followed(run_of(source), Annals, players)[0].all_years()


def threads(source: RunOrColony, who: str | None = None, *, players: bool = False) -> list[Thread]:
    """The stories that run through a colony's history, or through one life, as they began."""
    found, today = followed(run_of(source), Threads, players)
    name = "" if who is None else today.colony.meant(who)
    return [it for it in found.told(today) if not name or name in it.who]


def life(source: RunOrColony, who: str, *, players: bool = False) -> list[Passage]:
    """One settler's life, a year to a passage."""
    lives, today = followed(run_of(source), Lives, players)
    return list(life_story(lives, today, today.colony.meant(who)))
