"""Threads: ordered beats that share people. One that may yet go on is open."""

from collections import deque
from collections.abc import Iterable, Iterator

import attrs

from sim.report.following import Passing
from sim.report.saga.beats import Beat
from sim.report.saga.stakes import stakes
from sim.report.saga.threads.needs import Scarcity
from sim.report.saga.threads.pattern import Pattern
from sim.report.saga.threads.people import Affair, Debt, Doings, Pair
from sim.report.saga.threads.places import Growth, Hunger, Outpost, Raids, Sickness
from sim.report.text.terms import Terms
from sim.report.text.words import clipped, marked
from sim.views.day import DayView

PATTERNS: tuple[type[Pattern], ...] = (
    Affair, Pair, Debt, Doings, Raids, Sickness, Hunger, Scarcity, Outpost, Growth,
)  # fmt: skip
PRELUDE = 90  # days before its beginning in which a thread may have a cause
LONGEST = 1000  # letters of a step: a GM's note may run to pages


@attrs.frozen
class Step:
    day: int
    date: str
    text: str


@attrs.frozen
class Thread:
    kind: str  # that of its pattern
    title: str
    who: tuple[str, ...]  # those whom it is most about
    open: bool
    stands: str  # what an open one waits on
    weight: int  # how much of a story it is
    steps: tuple[Step, ...]


class Threads:
    """`see` the beats in order, and then ask."""

    unkept = ("_terms",)
    _terms: Terms | None = None

    def __init__(self) -> None:
        self._found: list[Pattern] = []
        self._listening: dict[str, list[Pattern]] = {}  # by a settler's name; "" hears everything
        self._recent: deque[Beat] = deque()

    def follow(self, day: Passing) -> None:
        self.see(day.terms, day.beats)

    def see(self, terms: Terms, beats: Iterable[Beat]) -> None:
        if terms is not self._terms:
            self._terms = terms
            for found in self._found:
                found.terms = terms
        for beat in beats:
            while self._recent and self._recent[0].day < beat.day - PRELUDE:
                self._recent.popleft()
            taken = [each for each in self._hearing(beat) if each.follows(beat)]
            for kind in PATTERNS:
                if not any(type(each) is kind for each in taken) and kind.begins(terms, beat):
                    taken.append(self._begin(kind(terms, beat)))
            for each in taken:
                each.take(beat)
            self._recent.append(beat)

    def _hearing(self, beat: Beat) -> list[Pattern]:
        heard = []
        for key in ("", *beat.names):
            if key in self._listening:
                self._listening[key] = [it for it in self._listening[key] if it.is_warm(beat.day)]
                heard += self._listening[key]
        return list(dict.fromkeys(heard))

    def _begin(self, found: Pattern) -> Pattern:
        found.beats += [beat for beat in self._recent if found.led_to_it(beat)][-2:]
        self._found.append(found)
        for key in found.listens_for():
            self._listening.setdefault(key, []).append(found)
        return found

    def stories(self) -> list[Pattern]:
        """Those with enough to them to be told, as they began."""
        return [each for each in self._found if each.is_a_story()]

    def told(self, today: DayView) -> list[Thread]:
        return [_told(today, each) for each in self.stories()]


def moved(today: DayView, beats: list[Beat], since: int) -> Iterator[str]:
    """A sentence for each thread that was begun before day `since`, and has gone on since."""
    terms, threads = Terms.of(today.scenario), Threads()
    threads.see(terms, beats)
    stories = [it for it in threads.stories() if it.beats[0].day < since <= it.beats[-1].day]
    told: list[Beat] = []
    for story in sorted(stories, key=weight_of, reverse=True):
        *earlier, last = story.outline()
        if last not in told and earlier and last.day >= since:
            told.append(last)
            best = sorted(earlier, key=lambda it: (stakes(terms, it), it.day))[-2:]
            steps = [
                f"{story.label(it)} ({terms.near(it.day, today.day)})"
                for it in earlier
                if it in best
            ]
            text = f"{story.title()}: {'; '.join(steps)}; and now {story.label(last)}"
            yield marked(text, any(it.secret for it in story.beats))


def weight_of(found: Pattern) -> float:
    """Its gravest step counts in full, and each lesser one for less."""
    each = sorted((stakes(found.terms, beat) for beat in found.beats), reverse=True)
    return found.appeal * sum(worth * 0.7**nth for nth, worth in enumerate(each))


def _told(today: DayView, found: Pattern) -> Thread:
    terms = Terms.of(today.scenario)
    stands = found.waits_on(today) if found.is_warm(today.day) else ""
    steps = (Step(day, terms.date(day), clipped(text, LONGEST)) for day, text in found.steps())
    who, weight = tuple(found.people()), round(weight_of(found))
    return Thread(found.kind, found.full_title(), who, bool(stands), stands, weight, tuple(steps))
