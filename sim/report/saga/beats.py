"""A beat is one thing that happened, with what came of it that day."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from sim import events
from sim.events import Event
from sim.report.saga.deeds import deeds, is_theirs
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import Part
from sim.report.text.story import Line, notable
from sim.report.text.terms import Terms
from sim.views.day import DayView
from sim.world.goods import COIN

_E = TypeVar("_E", bound=Event)
_ATTACK = re.compile(r"raid|bandit|brigand|pirate|maraud|reaver|attack|ambush", re.I)


class Beat:
    def __init__(self, line: Line, deed: bool = False) -> None:
        self.line, self.event, self.day = line, line.last, line.day
        self.deed = deed  # the players did it
        self.after: list[Line] = []  # such as the wounded of a raid

    @property
    def lines(self) -> list[Line]:
        return [self.line, *self.after]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for line in self.lines for name in line.names))

    @property
    def secret(self) -> bool:
        return any(line.secret for line in self.lines)

    @property
    def text(self) -> str:
        """In full, with any warning of a secret."""
        return " ".join(line.marked(line.text) for line in self.lines)

    @property
    def fates(self) -> list[events.Died | events.Left]:
        return [*self.all(events.Died), *self.all(events.Left)]

    def all(self, kind: type[_E]) -> list[_E]:
        """Its events of a kind, and those that came of them."""
        return [each for line in self.lines for each in line.events if isinstance(each, kind)]


def beats_of(today: DayView, happened: Sequence[Event], lines: list[Line]) -> list[Beat]:
    """Those of one day. `lines` are the notable ones of what happened."""
    done = deeds(today, happened)
    if not lines and not done:
        return []
    beats = _joined(lines)
    for beat in beats:
        beat.deed = is_theirs(today, beat.line)
    beats += [Beat(line, deed=True) for line in done]
    return sorted(beats, key=lambda beat: happened.index(beat.line.events[0])) if done else beats


def beats_in(terms: Terms, happened: Iterable[Event]) -> Iterator[Beat]:
    """Those of the news of many days."""
    for _, its in groupby(happened, attrgetter("day")):
        yield from _joined(notable(terms, list(its)))


def _joined(lines: list[Line]) -> list[Beat]:
    beats: list[Beat] = []
    causes: dict[object, Beat] = {}
    for line in lines:
        event = line.last
        if telling_of(type(event)).part is Part.SUMMED:
            continue
        if cause := causes.get(_comes_of(event)):
            cause.after.append(line)
            continue
        beats.append(Beat(line))
        if isinstance(event, events.FortuneStruck):
            causes[event.place, event.fortune] = beats[-1]
        elif isinstance(event, events.MatterRaised | events.MatterDecided):
            causes[event.id] = beats[-1]
    return beats


def _comes_of(event: Event) -> object:
    if event.matter and not isinstance(event, events.OfMatter):
        return event.matter
    if isinstance(event, events.LaidUp | events.BuildingDamaged):
        return event.place, event.cause
    return None


def is_raid(terms: Terms, event: Event) -> bool:
    """A fortune is somebody's doing if its name says so, or if it wounds people and takes coin."""
    if not isinstance(event, events.FortuneStruck) or event.good:
        return False
    spec = terms.scenario.fortunes.get(event.fortune)
    ailment = spec and terms.scenario.ailments.get(spec.ailment or "")
    armed = bool(spec and ailment and ailment.injury and COIN in spec.loses)
    return armed or _ATTACK.search(f"{event.fortune} {event.text}") is not None


def losses(terms: Terms, event: Event) -> dict[str, int]:
    """What a fortune took, the dearest first."""
    lost: dict[str, int] = {}
    for _, taker, item, count in event.moves:
        if taker == "world:fortune":
            lost[item] = lost.get(item, 0) + count

    def worth(item: str) -> int:
        return lost[item] * (1 if item == COIN else terms.worth(item))

    return {item: lost[item] for item in sorted(lost, key=worth, reverse=True)}
