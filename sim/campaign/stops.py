"""What ends an advance early: an event, or a condition that has come to hold."""

import contextlib
import re
from collections.abc import Iterable, Iterator

import attrs

from sim.core.errors import Refusal
from sim.events import events_meant, words_for_events
from sim.log.book import Book, Entry
from sim.scenario.conditions import Condition, named_in, read_condition
from sim.world.measures import holds
from sim.world.world import World

CONDITION_HELD = "condition_held"  # stands for an event in `stopped_by`, and is in no log


@attrs.frozen
class Stops:
    events: frozenset[str] = frozenset()
    conditions: tuple[Condition, ...] = ()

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
    )


def _meant(text: str, book: Book) -> Iterator[str | Condition]:
    """A comma parts two of them, unless it is in a number or a name."""
    pieces = re.split(r",(?!\d{3})", text)
    while pieces:
        for length in range(min(len(pieces), 5), 1, -1):
            with contextlib.suppress(Refusal):
                yield _condition(",".join(pieces[:length]), book)
                break
        else:
            length = 1
            yield from _one(pieces[0], book)
        del pieces[:length]


def _one(text: str, book: Book) -> Iterable[str | Condition]:
    own = (activity.event for activity in book.scenario.activities.values())
    try:
        return events_meant(text, words_for_events(own))
    except Refusal as no_event:
        try:
            return [_condition(text, book)]
        except Refusal as no_condition:
            if len(text.split()) < 2:
                no_event.mend = 'A condition works too, such as "at most 10 days of food".'
                raise no_event from None
            what = f'"{text.strip()[:100]}" is neither an event nor a condition. {no_condition}'
            raise Refusal(what, where="--until") from None


def _condition(text: str, book: Book) -> Condition:
    settlers = dict.fromkeys([*book.settlers, *named_in(book.scenario)])
    outposts = [name.removeprefix("place:") for name in book.values if name.startswith("place:")]
    return read_condition(" ".join(text.split()), book.scenario, settlers, outposts)
