"""What ends an advance early: an event, a condition that has come to hold, or a date."""

import contextlib
import re
from collections.abc import Iterable, Iterator

import attrs

from sim.core.dates import is_date, read_date
from sim.core.errors import Refusal
from sim.events import events_meant, words_for_events
from sim.log.book import Book, Entry
from sim.scenario.conditions import Condition, named_in, read_condition
from sim.world.entities import places_in
from sim.world.measures import holds
from sim.world.world import World

CONDITION_HELD = "condition_held"  # stands for an event in `stopped_by`, and is in no log


@attrs.frozen
class Stops:
    events: frozenset[str] = frozenset()
    conditions: tuple[Condition, ...] = ()
    days: int | None = None  # from today to the first of its dates

    def reached(self, world: World, happened: list[Entry]) -> Entry | None:
        """Why the day that has just ended is the last, if it is."""
        for event in happened:
            if event["event"] in self.events:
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
        frozenset(stop for stop in meant if isinstance(stop, str)),
        tuple(stop for stop in meant if isinstance(stop, Condition)),
        min((stop for stop in meant if isinstance(stop, int)), default=None),
    )


def _meant(text: str, book: Book) -> Iterator[str | Condition | int]:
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


def _one(text: str, book: Book) -> Iterable[str | Condition | int]:
    own = (activity.event for activity in book.scenario.activities.values())
    try:
        return events_meant(text, words_for_events(own))
    except Refusal as no_event:
        if is_date(text.strip(), book.scenario.calendar):
            return [_days_to(text.strip(), book)]
        try:
            return [_condition(text, book)]
        except Refusal as no_condition:
            if len(text.split()) < 2:
                no_event.mend = 'A condition works too, such as "at most 10 days of food".'
                raise no_event from None
            what = f'"{text.strip()[:100]}" is neither an event nor a condition. {no_condition}'
            raise Refusal(what, where="--until") from None


def _days_to(date: str, book: Book) -> int:
    tomorrow = book.scenario.start + book.day
    days = read_date(date, book.scenario.calendar, tomorrow) - tomorrow + 1
    if days < 1:
        today = book.scenario.date(max(1, book.day))
        raise Refusal(f'"{date}" is not to come: the run stands at {today}.', where="--until")
    return days


def _condition(text: str, book: Book) -> Condition:
    settlers = dict.fromkeys([*book.settlers, *named_in(book.scenario)])
    places = places_in(book.values)
    places += [former for former, name in book.renamed.items() if name in places]
    return read_condition(" ".join(text.split()), book.scenario, settlers, places)
