"""A campaign that is kept open. The log is still the only store: this is only what was read."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from sim.campaign.lines.lexicon import Lexicon
from sim.core.errors import Refusal
from sim.log.run import LOG, Run
from sim.report.text.terms import Terms
from sim.views.day import DayView

T = TypeVar("T")


class Stale(Refusal):
    """The change was asked for by somebody who had not seen the latest."""


class Standing:
    """A campaign as it stood at one moment. It never changes, so nothing is worked out twice."""

    def __init__(self, run: Run, campaign: "Campaign") -> None:
        self.kept = campaign.kept
        self.run, self.today = run, DayView.of(run.book)
        self.stamp = f"{run.book.seq}-{run.book.seal}-{len(run.cuts)}"
        self.terms = Terms.of(run.book.scenario)
        self._known: dict[object, Any] = {}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.of(self.run.book)

    def once(self, work: Callable[["Standing"], T]) -> T:
        """What that function gives for this moment."""
        if work not in self._known:
            self._known[work] = work(self)
        answer: T = self._known[work]
        return answer


class Campaign:
    def __init__(self, key: str, folder: Path) -> None:
        self.key, self.folder, self.log = key, folder, folder / LOG
        self._writing = threading.Lock()
        self._writer: int | None = None  # the thread that is changing it
        self._last: tuple[object, Standing] | None = None
        self._kept: dict[object, Any] = {}

    def __fspath__(self) -> str:
        """So that it can be given wherever a run's path can."""
        return str(self.log)

    @property
    def written(self) -> int:
        """When, in nanoseconds."""
        return self.log.stat().st_mtime_ns

    def now(self) -> Standing:
        """It is read again only if something has written it, here or anywhere else."""
        sign, last = self._sign(), self._last
        if last and self._writer not in (None, threading.get_ident()):
            return last[1]  # or a long advance would be read again for each of its days
        if last is None or last[0] != sign:
            fresh = Standing(Run.open(self.log), self)
            same = last and (last[1].stamp, last[1].run.marks) == (fresh.stamp, fresh.run.marks)
            last = self._last = sign, last[1] if last and same else fresh
        return last[1]

    def after(self, run: Run) -> Standing:
        """As `now`, for whoever has just added to the log, and has the run in hand."""
        sign = self._sign()
        if (run.path, run.size) == (self.log, sign[0]):
            self._last = sign, Standing(run, self)
        return self.now()

    def _sign(self) -> tuple[int, ...]:
        log = self.log.stat()  # the folder's own time tells of a cut that has come or gone
        return log.st_size, log.st_ino, log.st_mtime_ns, self.folder.stat().st_mtime_ns

    def kept(self, make: Callable[[], T]) -> T:
        """The campaign's one thing of that kind, which lasts from one moment to the next."""
        thing: T = self._kept.get(make) or self._kept.setdefault(make, make())
        return thing

    @contextlib.contextmanager
    def changing(self, stamp: str) -> Iterator[None]:
        """For one change at a time, each by somebody who has seen the campaign as it stands."""
        with self._writing:
            if stamp != self.now().stamp:
                raise Stale(
                    "The campaign has changed since this page showed it, so nothing was done.",
                    mend="Look at how it stands now, and try again if you still mean to.",
                )
            self._writer = threading.get_ident()
            try:
                yield
            finally:
                self._writer = None
