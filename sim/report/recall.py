"""As much of the past as a briefing's hooks and threads need, however long the run."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sim import events
from sim.events import Event
from sim.log import checkpoints
from sim.log.checkpoints import Shelf
from sim.log.packing import Scroll
from sim.log.run import RECENT, Run
from sim.report.hooks.scene import WARM
from sim.report.text.sentences import telling_of
from sim.report.text.sentences.telling import ROUTINE

if TYPE_CHECKING:
    from sim.report.following import Passing

RECALLED = 180  # days
SEQUELS = 720  # and for matters, whose sequels can be long in coming
_MATTERS = (events.MatterRaised, events.MatterDecided)
_THEN = (events.PaidBudget, events.DayEnded)
_STEPS = (events.SetOut, events.Travelled)
_TRIFLES = (events.WentHungry, events.WeatherChanged, events.CaravanLeft, events.CaravanDelayed)


class Recall(NamedTuple):
    news: Sequence[Event]  # of the last `RECALLED` days, and older matters that they go back to
    then: Sequence[Event]  # how things stood `WARM` days ago


def _is_recalled(kind: type[Event]) -> bool:
    return telling_of(kind).weight != ROUTINE and kind not in _TRIFLES


def recalled_kinds() -> tuple[type[Event], ...]:
    return tuple(filter(_is_recalled, events.KINDS.values()))


def recall_of(run: Run) -> Recall:
    news = _lately(run, "news", recalled_kinds(), RECALLED)
    raised = [event for event in news if isinstance(event, events.MatterRaised)]
    followed = {it.after for it in raised if run.day - it.day < 2 * RECENT}
    if followed - {0, *(it.id for it in raised)}:
        news[:0] = [it for it in matters_lately(run) if run.day - it.day >= RECALLED]
    then, day = {kind.name for kind in _THEN}, run.day - WARM
    return Recall(news, events.read_all(run.events(day, day, kinds=then)) if day >= 0 else [])


def matters_lately(run: Run) -> list[Event]:
    return _lately(run, "matters", _MATTERS, SEQUELS)


def _lately(run: Run, name: str, kinds: Sequence[type[Event]], days: int) -> list[Event]:
    """Those of the last so many days. Only the days since their last checkpoint are searched."""
    shelf = Shelf(run.path, run.marks, name, str(run.respelling() or ""))
    first, night = run.day - days + 1, run.day - 1
    kept = ((day, shelf.get(day)) for day in shelf.days(night) if day >= first)
    through, found = next((each for each in kept if each[1] is not None), (first - 1, []))
    found = [event for event in found if event.day >= first]
    found += events.read_all(run.events(through + 1, kinds={kind.name for kind in kinds}))
    # A search is ten times as quick as a reading.
    if run.bytes_of(through + 1, night) >= 10 * checkpoints.WORTH and not run.unwritten:
        shelf.put(night, [event for event in found if event.day <= night])
    return found


class Heard:
    """What the players' briefing and map are made from."""

    def __init__(self) -> None:
        self._events: Scroll[Event] = Scroll()
        self._losses: list[Event] = []

    def follow(self, day: "Passing") -> None:
        kinds = set(filter(_is_recalled, day.kinds)) | set(_STEPS)
        *happened, night = day.happened
        kept = [event for event in happened if type(event) in kinds]
        if not any(event.place for event in kept):  # one shows that not everybody was at home
            kept += [event for event in happened if event.place][:1]
        if food := [it for it in getattr(night, "values", ()) if it[:2] == ("colony", "food_days")]:
            kept.append(events.DayEnded(day=night.day, values=food))
        self._events.add(night.day, kept)
        self._losses += [event for event in kept if isinstance(event, events.Died | events.Left)]

    def news(self, first: int, losses_from: int) -> list[Event]:
        """From day `first` on, with the deaths and departures of some days before."""
        earlier = [event for event in self._losses if losses_from <= event.day < first]
        return [*earlier, *self._events.since(first)]

    def recall(self, today: int) -> Recall:
        kinds = set(recalled_kinds())
        return Recall(
            [it for it in self._events.since(today - RECALLED + 1) if type(it) in kinds], []
        )


class Recalling:
    """The same, for whoever goes through all the days anyway."""

    def __init__(self) -> None:
        self._news: deque[list[Event]] = deque(maxlen=SEQUELS)
        self._days: deque[Sequence[Event]] = deque(maxlen=WARM + 1)

    def follow(self, day: "Passing") -> None:
        kinds = set(filter(_is_recalled, day.kinds))
        self._news.append([event for event in day.happened if type(event) in kinds])
        self._days.append(day.only(_THEN))

    def recall(self) -> Recall:
        then = self._days[0] if len(self._days) > WARM else []
        old = len(self._news) - RECALLED
        news = [
            event
            for nth, day in enumerate(self._news)
            for event in day
            if nth >= old or isinstance(event, _MATTERS)
        ]
        return Recall(news, then)
