"""Reading a run: its story, and the why behind a settler's fate."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from sim.api.runs import Colony
from sim.core.matching import match
from sim.log.run import Run
from sim.report.text import chronicle
from sim.report.text.chronicle import Passage
from sim.report.text.people import Person, names
from sim.report.text.story import kinds_of_event, names_in
from sim.report.text.terms import Terms
from sim.report.why.memory import MEMORY
from sim.report.why.witness import Why, Witness

Source = str | Path | Colony
# What a GM may well type for a kind of event.
_NOUNS = {
    "death": "died", "departure": "left", "arrival": "arrived", "famine": "famine_began",
    "illness": "fell_ill", "injury": "injured", "hunger": "went_hungry", "trade": "traded",
    "caravan": "caravan_arrived", "discovery": "discovered", "meal": "ate", "note": "noted",
}  # fmt: skip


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
    book = run.book if day is None else run.book_at(day)
    terms = Terms.of(book.scenario)
    typed = [
        word
        for each in ([events] if isinstance(events, str) else events)
        for word in each.split(",")
    ]
    known = dict.fromkeys([*kinds_of_event(terms), *_NOUNS])
    kinds = {_NOUNS.get(kind, kind) for kind in (match(word, known, "event") for word in typed)}
    name = "" if settler is None else match(settler, names(book), "settler")
    if day is None and not name and not kinds:
        return chronicle.chronicle(run.days(), run.day)
    found = run.events(day or 0, day, kinds=kinds, naming=name)
    if name:
        found = (event for event in found if name in names_in(event))
    if day is not None and not name and not kinds:
        return chronicle.whole_day(book, list(found))
    if day is None and not kinds:
        return chronicle.one_life(terms, found)
    return chronicle.each_event(terms, found)


def why(source: Source, name: str) -> Why:
    """The chain behind a settler's death, departure or debt, or else how they stand."""
    run = _open(source)
    book, witness = run.book, Witness()
    name = match(name, names(book), "settler")
    person = Person.of(book, name)
    last = person["fate_day"] if person.gone else run.day
    # Before the days that a chain can reach, only their own events matter.
    witness.see(book, run.events(0, last - MEMORY, naming=name))
    witness.see(book, run.events(last - MEMORY + 1, last))
    return witness.why(book, name)
