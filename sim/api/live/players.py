"""What the players know today, without going through the whole log for each change."""

import io
import pickle
import threading
from collections import deque
from typing import Any, NamedTuple

from sim import events
from sim.api.live import panels
from sim.api.live.campaign import Standing
from sim.api.live.chart import JOURNEYS, chart
from sim.api.live.past import Edition
from sim.api.players import Known
from sim.log.book import Entry
from sim.log.run import RECENT, Run
from sim.report.briefing import Section
from sim.report.recall import RECALLED, Recalling, recalled_kinds
from sim.report.text.terms import Terms
from sim.views.day import DayView
from sim.views.screen.days import Screen

_LOSSES = (events.Died.name, events.Left.name)
_CHANGING = ("builtins", "collections", "sim.views.screen", "sim.log.book")


class Sight(NamedTuple):
    """All of it is of the players' book."""

    today: DayView
    terms: Terms
    briefing: list[Section]
    companies: list[panels.Company]
    caches: list[str]
    people: list[panels.Row]
    chart: dict[str, Any] | None


class Following:
    """It keeps the screen as it was last night, and puts today through a copy of that."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._screen: Screen | None = None
        self._edition: Edition | None = None
        self._secrets: set[tuple[str, str]] = (
            set()
        )  # a thing that has since been made secret always was
        self._days: deque[list[Entry]] = deque(maxlen=RECALLED - 1)
        self._events: deque[list[events.Event]] = deque(maxlen=RECALLED - 1)  # the same, as read
        self._losses: list[Entry] = []

    def sight(self, now: Standing) -> Sight:
        known = self.known(now)
        today = DayView.of(known.book, players=True)
        lately = [it for entries in list(self._days)[-RECENT:] for it in entries]
        lately += [it for it in known.events() if it["day"] == today.day]
        return Sight(
            today,
            Terms.of(today.scenario),
            panels.sections_of(known.briefing()),
            panels.companies(today),
            panels.caches(today),
            panels.living(today),
            chart(today, events.read_all([it for it in lately if it["event"] in JOURNEYS])),
        )

    def known(self, now: Standing) -> Known:
        """As `status` gives it for the players."""
        run = now.run
        with self._lock:
            screen = _copy(self._last_night(run))
            days, read, losses = list(self._days), list(self._events), list(self._losses)
        book, today = screen.day(list(run.events(run.day)))
        recalling, recent = Recalling(), run.recent_from
        for happened in [*read, events.read_all(today)]:
            recalling.see(happened)
        told = [it for it in losses if run.book.since <= it["day"] < recent]
        told += [
            it for entries in [*days[-RECENT:], today] for it in entries if it["day"] >= recent
        ]
        return Known(book, told, recent, recalling.recall())

    def _last_night(self, run: Run) -> Screen:
        secrets = _secrets_of(run)
        screen, edition, self._edition = self._screen, self._edition, None
        if screen and edition and secrets == self._secrets and edition.leads_to(run):
            first = edition.mark.day + 1
        else:
            screen, first = Screen.of(run), 0
            self._days.clear()
            self._events.clear()
            self._losses.clear()
        for day in range(first, run.day):
            entries = list(run.events(day, day))
            if day < run.day - RECENT:
                entries = screen.skim(entries, recalled_kinds() if day > run.day - RECALLED else ())
            else:
                entries = screen.day(entries)[1]
            self._days.append(entries)
            self._events.append(events.read_all(entries))
            self._losses += [it for it in entries if it["event"] in _LOSSES]
        self._screen, self._edition, self._secrets = screen, Edition.of(run), secrets
        return screen


def _secrets_of(run: Run) -> set[tuple[str, str]]:
    tables = [it for it in run.book.scenario_data.items() if isinstance(it[1], dict)]
    entries = ((key, name, entry) for key, table in tables for name, entry in table.items())
    return {(key, name) for key, name, it in entries if isinstance(it, dict) and it.get("secret")}


def _copy(screen: Screen) -> Screen:
    """Scenarios and maps never change, so the copy shares them."""
    shared, packed = list[object](), io.BytesIO()

    class Packer(pickle.Pickler):
        def persistent_id(self, thing: object) -> int | None:
            if type(thing).__module__.startswith(_CHANGING):
                return None
            shared.append(thing)
            return len(shared) - 1

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return shared[number]

    Packer(packed).dump(screen)
    copy: Screen = Unpacker(io.BytesIO(packed.getvalue())).load()
    return copy
