"""As much of the past as a briefing's hooks and threads need, however long the run."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from sim import events
from sim.events import Event
from sim.log.run import RECENT, Run
from sim.report.hooks.scene import WARM
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import ROUTINE

RECALLED = 180  # days
SEQUELS = 720  # and for matters, whose sequels can be long in coming
_MATTERS = (events.MatterRaised, events.MatterDecided)
_THEN = (events.PaidBudget, events.DayEnded)
_TRIFLES = (events.WentHungry, events.WeatherChanged, events.CaravanLeft, events.CaravanDelayed)


class Recall(NamedTuple):
    news: Sequence[Event]  # of the last `RECALLED` days, and older matters that they go back to
    then: Sequence[Event]  # how things stood `WARM` days ago


def _is_recalled(kind: type[Event]) -> bool:
    return telling_of(kind).weight != ROUTINE and kind not in _TRIFLES


def recalled_kinds() -> tuple[type[Event], ...]:
    return tuple(filter(_is_recalled, events.KINDS.values()))


def recall_of(run: Run) -> Recall:
    kinds = {kind.name for kind in recalled_kinds()}
    news = events.read_all(run.events(run.day - RECALLED + 1, kinds=kinds))
    raised = [event for event in news if isinstance(event, events.MatterRaised)]
    if {it.after for it in raised if run.day - it.day < 2 * RECENT} - {
        0,
        *(it.id for it in raised),
    }:
        kinds = {kind.name for kind in _MATTERS}
        news[:0] = events.read_all(
            run.events(run.day - SEQUELS + 1, run.day - RECALLED, kinds=kinds)
        )
    then, day = {kind.name for kind in _THEN}, run.day - WARM
    return Recall(news, events.read_all(run.events(day, day, kinds=then)) if day >= 0 else [])


class Recalling:
    """The same, for whoever goes through all the days anyway."""

    def __init__(self) -> None:
        self._news: deque[list[Event]] = deque(maxlen=SEQUELS)
        self._days: deque[Sequence[Event]] = deque(maxlen=WARM + 1)

    def see(self, happened: Sequence[Event]) -> None:
        kinds = set(filter(_is_recalled, set(map(type, happened))))
        self._news.append([event for event in happened if type(event) in kinds])
        self._days.append(happened)

    def recall(self) -> Recall:
        then = self._days[0] if len(self._days) > WARM else []
        old = len(self._news) - RECALLED
        news = [
            event
            for nth, day in enumerate(self._news)
            for event in day
            if nth >= old or isinstance(event, _MATTERS)
        ]
        return Recall(news, [event for event in then if isinstance(event, _THEN)])
