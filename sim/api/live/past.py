"""A campaign's history, which is read once in the background and then only added to."""

import threading

import attrs

from sim.api.live.campaign import Standing
from sim.api.runs import Colony
from sim.core.errors import Refusal
from sim.log import checkpoints
from sim.log.run import Run
from sim.report.followers import read_on
from sim.report.following import Passing, Reading
from sim.report.saga.annals import Annals, Month, Year
from sim.report.saga.chronicle import Passage
from sim.report.saga.lives import Lives
from sim.report.saga.saga import life_story
from sim.report.saga.tales import Tale as Tale
from sim.report.saga.tales import Tales, tales_of
from sim.report.saga.threads import Thread, Threads
from sim.views.day import DayView

LULL = 1.5  # seconds without another advance
PATIENCE = 0.4  # seconds that a page waits for the reading, before it goes out without


@attrs.frozen
class Told:
    """Through last night. Today may still have records added or taken back."""

    years: list[Year] = attrs.Factory(list)
    months: list[Month] = attrs.Factory(list)
    threads: list[Thread] = attrs.Factory(list)  # the open ones first, and then the weightiest
    tales: list[Tale] = attrs.Factory(list)


def _edition(run: Run) -> object:
    """The days through last night, as they are told today. A new name is told back through them."""
    return run.marks[checkpoints.end_of(run.marks, run.day - 1)], run.book.renamed


class Past:
    def __init__(self) -> None:
        self._starting, self._reading = threading.Lock(), threading.Lock()
        self._reader: threading.Thread | None = None
        self._read = Reading([Annals, Lives, Threads, Tales])
        self._last_night: DayView | None = None
        self._ready: tuple[object, Told | Refusal] | None = None

    @property
    def days_read(self) -> int:
        return self._read.day + 1

    def told(self, now: Standing) -> Told | None:
        """None while it is being read."""
        wanted = _edition(now.run)
        with self._starting:
            behind = self._ready is None or self._ready[0] != wanted
            if behind and not (self._reader and self._reader.is_alive()):
                self._reader = threading.Thread(
                    target=self._make_ready, args=[now.run], daemon=True
                )
                self._reader.start()
        if behind and self._reader:
            self._reader.join(PATIENCE)
        edition, told = self._ready or (None, None)
        if edition == wanted and isinstance(told, Refusal):
            self._ready = None
            raise told
        return told if edition == wanted and isinstance(told, Told) else None

    def life(self, name: str) -> list[Passage]:
        """Once it is `told`."""
        with self._reading:
            then = self._last_night
            if then is None or name not in then.colony.everyone:
                return []
            return list(life_story(self._read[Lives], then, name))

    def _make_ready(self, run: Run) -> None:
        with self._reading:
            self._last_night = None
            try:
                self._ready = _edition(run), self._catch_up(run) if run.day else Told()
            except (Refusal, OSError) as error:  # such as a rewind while it was being read
                self._ready = _edition(run), Refusal(str(error))

    def _catch_up(self, run: Run) -> Told:
        read = self._read
        then = self._last_night = read.through(run, run.day - 1).today
        threads = sorted(read[Threads].told(then), key=lambda it: (not it.open, -it.weight))
        annals, tales = read[Annals], list(read[Tales].all.since(0))
        return Told(annals.all_years(), annals.months(), threads, tales)


class Upkeep:
    """Brings a long campaign's checkpoints up while the GM reads the news of an advance."""

    def __init__(self) -> None:
        self._timer: threading.Timer | None = None
        self._played = 0  # bytes, since it last did

    def after(self, advanced: Colony) -> None:
        run = advanced.run
        if self._timer:
            self._timer.cancel()
        self._played += run.bytes_of(advanced.first, run.day)
        if run.size >= checkpoints.STRIDE:
            self._timer = threading.Timer(LULL, self._read_on, [run])
            self._timer.daemon = True
            self._timer.start()

    def _read_on(self, run: Run) -> None:
        played, self._played = self._played, 0
        read_on(run, played)


def tales_of_today(now: Standing) -> list[Tale]:
    return tales_of(Passing(now.run.book, list(now.run.events(now.run.day)), players=False))
