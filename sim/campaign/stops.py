"""What ends an advance early: an event, a condition that has come to hold, or a date."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs

from sim.core.dates import is_date, read_date
from sim.core.errors import Refusal
from sim.core.matching import match
from sim.events import events_meant, words_for_events
from sim.log.book import Book, Entry
from sim.scenario.conditions import Condition, named_in, outposts_of, read_condition, reads
from sim.world.entities import HOME, places_in
from sim.world.measures import holds
from sim.world.world import World

CONDITION_HELD = "condition_held"  # stands for an event in `stopped_by`, and is in no log


class Awaited(NamedTuple):
    """A kind of event, by its name in the log."""

    event: str
    place: str | None = None  # where it must happen, if that matters


Stop = Awaited | Condition | int


@attrs.frozen
class Stops:
    events: frozenset[Awaited] = frozenset()
    conditions: tuple[Condition, ...] = ()
    days: int | None = None  # from today to the first of its dates

    def reached(self, world: World, happened: list[Entry]) -> Entry | None:
        """Why the day that has just ended is the last, if it is."""
        awaited = {(kind, place and world.now_called(place)) for kind, place in self.events}
        for event in happened:
            kind, place = event["event"], event.get("place", HOME)
            if (kind, None) in awaited or (kind, place) in awaited:
                return event
        for condition in self.conditions:
            if holds(world.home, condition):
                return {"day": world.day, "event": CONDITION_HELD, "condition": condition.text}
        return None


def read_stops(typed: str | Iterable[str], book: Book) -> Stops:
    """From words like "death,caravan_lost", and conditions like "at most 10 days of food"."""
    texts = [typed] if isinstance(typed, str) else typed
    meant = [stop for text in texts for stop in _meant(text, book)]
    return Stops(
        frozenset(stop for stop in meant if isinstance(stop, Awaited)),
        tuple(stop for stop in meant if isinstance(stop, Condition)),
        min((stop for stop in meant if isinstance(stop, int)), default=None),
    )


def _meant(text: str, book: Book) -> Iterator[Stop]:
    """A comma parts two of them, unless it is in a number, a name or a date."""
    pieces = re.split(r",(?!\d{3})", text)
    while pieces:
        for length in range(min(len(pieces), 5), 1, -1):
            if is_date(joined := ",".join(pieces[:length]).strip(), book.scenario.calendar):
                yield _days_to(joined, book)
                break
            with contextlib.suppress(Refusal):
                yield _condition(",".join(pieces[:length]), book)
                break
        else:
            length = 1
            yield from _one(pieces[0], book)
        del pieces[:length]


def _one(text: str, book: Book) -> Iterable[Stop]:
    try:
        return _awaited(text, book)
    except Refusal as no_event:
        if is_date(text.strip(), book.scenario.calendar):
            return [_days_to(text.strip(), book)]
        try:
            return [_condition(text, book)]
        except Refusal as no_condition:
            if there := _at_a_place(text, book):
                return there
            if len(text.split()) < 2:
                no_event.mend = 'A condition works too, such as "at most 10 days of food".'
                raise no_event from None
            what = f'"{text.strip()[:100]}" is neither an event nor a condition. {no_condition}'
            raise Refusal(what, where="--until") from None


def _awaited(text: str, book: Book, place: str | None = None) -> list[Awaited]:
    own = (activity.event for activity in book.scenario.activities.values())
    return [Awaited(kind, place) for kind in events_meant(text, words_for_events(own))]


def _at_a_place(text: str, book: Book) -> list[Awaited]:
    """As in "death at Fishcamp" and "famine at home". Nothing, if it begins with no event."""
    found = reads(r"(?:an? )?(.+?) (?:at|in) (.+)", " ".join(text.split()))
    if found is None:
        return []
    try:
        anywhere = _awaited(found[1], book)
    except Refusal:
        return []
    places = ["home", *outposts_of(book.scenario), *_places(book)]
    try:
        name = match(found[2], dict.fromkeys(places), "place")
    except Refusal as refusal:
        raise Refusal(str(refusal), where="--until") from None
    return [each._replace(place=HOME if name == "home" else name) for each in anywhere]


def _days_to(date: str, book: Book) -> int:
    tomorrow = book.scenario.start + book.day
    days = read_date(date, book.scenario.calendar, tomorrow) - tomorrow + 1
    if days < 1:
        today = book.scenario.date(max(1, book.day))
        raise Refusal(f'"{date}" is not to come: the run stands at {today}.', where="--until")
    return days


def _condition(text: str, book: Book) -> Condition:
    settlers = dict.fromkeys([*book.settlers, *named_in(book.scenario)])
    return read_condition(" ".join(text.split()), book.scenario, settlers, _places(book))


def _places(book: Book) -> list[str]:
    """By their names, and any that they had before."""
    places = places_in(book.values)
    return [*places, *(former for former, name in book.renamed.items() if name in places)]
