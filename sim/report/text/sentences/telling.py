"""How a kind of event is given its sentence.

    @tells(events.Returned, weight=NEWS, alike=())
    def _returned(told: Told[events.Returned]) -> str:
        return f"{told.who} came back"

The binding holds all that the briefing and the chronicle know of the kind. A sentence must read
well from the `Seen` fields alone, since for players the others are blank.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from sim.events import Event, FortuneStruck, PricesMoved
from sim.report.text.terms import Terms
from sim.report.text.words import counted, listed, verb_for

ROUTINE, MINOR, NEWS, MAJOR, GRAVE = range(5)
NAMED = 4  # people in one sentence, before the rest are counted
FRESH = 14  # days for which a detail is worth a mention

_E = TypeVar("_E", bound=Event)
_E_co = TypeVar("_E_co", bound=Event, covariant=True)
_BOOKKEEPING = (*Event.__annotations__, "who", "values", "dice")


class Part(Enum):
    """Where an event stands when one day is told in full."""

    NEWS = auto()
    WORK = auto()  # with the settler's job
    MARKET = auto()
    EVENING = auto()
    SUMMED = auto()  # only in a sum, though a settler's own story has it
    NONE = auto()  # too small or too regular to tell, unless it is asked for by name


class Told(Generic[_E_co]):
    """Events of one kind that share a sentence."""

    def __init__(self, terms: Terms, events: Sequence[_E_co]) -> None:
        self.terms, self.events, self.last = terms, events, events[-1]
        names = (getattr(event, "who", "") for event in events)
        self.names: tuple[str, ...] = tuple(dict.fromkeys(filter(None, names)))

    @property
    def who(self) -> str:
        return listed(self.names, NAMED)

    @property
    def was(self) -> str:
        return verb_for(len(self.names), "was")

    @property
    def colony(self) -> str:
        """The place where it happened, as the subject of a sentence."""
        return self.last.place or "the colony"

    @property
    def goods(self) -> str:
        """All that moved."""
        return self.terms.amounts(self.moved()) or "nothing"

    def moved(self, source: str | None = None) -> Counter[str]:
        """What these events took from an account, or from any."""
        moved: Counter[str] = Counter()
        for event in self.events:
            for origin, _, item, count in event.moves:
                moved[item] += count if source in (None, origin) else 0
        return +moved


def always(event: Event, age: int) -> bool:
    return True


def while_fresh(event: Event, age: int) -> bool:
    return age < FRESH


def how_long(event: FortuneStruck | PricesMoved) -> str:
    return f"lasts {counted(event.days, 'day')}" if event.days else ""


class Telling(NamedTuple):
    """See `tells`."""

    text: Callable[[Told[Any]], str]
    weight: int | Callable[[Told[Any]], int]
    alike: tuple[str, ...] | None = None
    part: Part = Part.NEWS
    aside: Callable[[Any], str] | None = None
    briefed: Callable[[Any, int], bool] | None = None
    topic: str = ""
    stirring: float = 0
    own_words: Callable[[Told[Any]], bool] | None = None
    names_moves: bool = False
    backstage: bool = False


_BOUND: dict[type[Event], Telling] = {}


def tells(
    kind: type[_E],
    *,
    weight: int | Callable[[Told[_E]], int] = ROUTINE,
    alike: tuple[str, ...] | None = None,
    part: Part = Part.NEWS,
    aside: Callable[[_E], str] | None = None,
    briefed: Callable[[_E, int], bool] | None = always,
    topic: str = "",
    stirring: float = 0,
    own_words: Callable[[Told[_E]], bool] | None = None,
    names_moves: bool = False,
    backstage: bool = False,
) -> Callable[[Callable[[Told[_E]], str]], Callable[[Told[_E]], str]]:
    """Bind a sentence to a kind of event. It has no full stop, and may be empty.

    weight: how much it matters. What is `ROUTINE` is in no chronicle or briefing.
    alike: events that agree in these fields share a sentence. With None, each has its own.
    part: where it stands in a day that is told in full.
    aside: what follows its dice, in the brackets.
    briefed: whether it is news in a briefing, so many days later. With None, it never is.
    topic: of all events on one topic, only the latest is in a briefing. It may name a
        field of the event in braces.
    stirring: added to its weight when a briefing has no room for everything.
    own_words: whether the sentence is the GM's own, which may be in any tense.
    names_moves: the sentence names the goods that moved, so a secret one makes it a secret.
    backstage: it tells of the GM's own hand, so it needs no "(secret)" to warn against reading out.
    """

    def bind(text: Callable[[Told[_E]], str]) -> Callable[[Told[_E]], str]:
        _BOUND[kind] = Telling(
            text,
            weight,
            alike,
            part,
            aside,
            None if weight == ROUTINE else briefed,
            topic,
            stirring,
            own_words,
            names_moves,
            backstage,
        )
        return text

    return bind


def _plainly(told: Told[Event]) -> str:
    """From its name and its plain fields."""
    what = f"{told.who} {told.last.event.replace('_', ' ')}".strip()
    fields = [
        f"{key.replace('_', ' ')} {value}"
        for key, value in vars(told.last).items()
        if key not in _BOOKKEEPING and isinstance(value, str | int) and value != ""
    ]
    return f"{what}: {listed(fields)}" if fields else what


_PLAINLY = Telling(_plainly, MINOR)


def telling_of(kind: type[Event]) -> Telling:
    """A kind that has no sentence yet, or is of a newer Frontier, is told plainly."""
    return _BOUND.get(kind, _PLAINLY)


def above_routine(events: Sequence[Event]) -> list[Event]:
    """Those that may be more than routine."""
    routine = {kind for kind in set(map(type, events)) if telling_of(kind).weight == ROUTINE}
    return [event for event in events if type(event) not in routine]
