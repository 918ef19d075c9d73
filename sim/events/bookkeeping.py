"""The log's own lines."""

from collections.abc import Sequence
from typing import Any

from sim.events.base import Entry, Event, event


@event("run_started")
class RunStarted(Event):
    """Line 1, with the whole `scenario`. `as_written` has the changes that undo a `--set`."""

    format: int
    seed: str
    engine: str
    scenario: Entry
    as_written: Sequence[Entry] = ()


class Closing(Event):
    """What stands before one of these counts. The scribe adds the checksums."""

    values: Sequence[Sequence[Any]]  # entity, key, value
    seal: str = ""
    digest: str = ""
    wording: str = ""


@event("day_ended")
class DayEnded(Closing):
    """Ends a day, with the `values` that changed. `resumed` marks the first day of an advance."""

    resumed: bool = False


@event("recorded")
class Recorded(Closing):
    """Ends a record. `request` is what the GM asked for, so that it can be made again."""

    id: int = 0
    text: str = ""
    request: Entry | None = None


@event("taken_back")
class TakenBack(Event):
    """The moves of an earlier day's `record`, reversed."""

    record: int


@event("scenario_changed")
class ScenarioChanged(Event):
    """The `changes` to the stored scenario or, in format 1, the whole new `scenario`.

    A `set` has its `key`, `value` and `note`.
    """

    key: str = ""
    value: Any = None
    note: str = ""
    changes: Sequence[Entry] | None = None
    scenario: Entry | None = None


@event("reseeded")
class Reseeded(Event):
    """The `seed` holds from this day on."""

    seed: str


@event("engine_changed")
class EngineChanged(Event):
    """Another version of Frontier takes over, and the log is in its `format` from here on."""

    engine: str
    format: int = 1
