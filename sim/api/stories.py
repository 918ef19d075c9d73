"""Reading a run: its story, and the why behind a settler's fate."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sim.api.runs import Colony
from sim.core.matching import match
from sim.events import Arrived, Event, PartyArrived, events_meant, read, words_for_events
from sim.log.run import Run
from sim.report.text import chronicle
from sim.report.text.chronicle import Passage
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
) -> Iterator[Passage]:
    """A run in plain sentences: its chronicle, or with the dice, whatever fits all the filters.

    Bad names are refused at once; the log is read as the passages are asked for.
    """
    run = _open(source)
    today = DayView.of(run.book if day is None else run.book_at(day))
    terms = Terms.of(today.scenario)
    words = words_for_events(activity.event for activity in today.scenario.activities.values())
    words[PartyArrived.called] = Arrived.name  # a story should say who came
    kinds = events_meant(events, words)
    name = "" if settler is None else match(settler, today.colony.everyone, "settler")
    if day is None and not name and not kinds:
        return chronicle.chronicle(viewed(run.days()), run.day)
    found: Iterator[Event] = map(read, run.events(day or 0, day, kinds=kinds, naming=name))
    if name:
        found = (event for event in found if name in names_in(event))
    if day is not None and not name and not kinds:
        return chronicle.whole_day(today, list(found))
    if day is None and not kinds:
        return chronicle.one_life(terms, found)
    return chronicle.each_event(terms, found)


def why(source: Source, name: str) -> Why:
    """The chain behind a settler's death, departure or debt, or else how they stand."""
    run = _open(source)
    today, witness = DayView.of(run.book), Witness()
    person = today.colony.everyone[match(name, today.colony.everyone, "settler")]
    last = person.fate_day if isinstance(person, GoneView) else run.day
    # Before the days that a chain can reach, only their own events matter.
    witness.see(today, map(read, run.events(0, last - MEMORY, naming=person.name)))
    witness.see(today, map(read, run.events(last - MEMORY + 1, last)))
    return witness.why(today, person.name)
