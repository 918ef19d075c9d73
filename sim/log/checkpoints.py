"""What has been worked out from a log's days, kept beside it so that they are not read again.

A checkpoint is never needed. It counts only for the very lines that it was made from, so one that
is torn, stale or another run's is passed over, and a failure to write one costs only time.
"""

import bisect
import contextlib
import itertools
import os
import shutil
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from sim import __version__
from sim.log.files import share_like
from sim.log.marks import Mark
from sim.log.packing import pack, unpack

STRIDE = 4 << 20  # bytes of a log from one milestone to the next
APART = 8  # days between the milestones of a log that grows quickly
NEAR = 4  # strides that a look-up can go through in a second or two
WORTH = 1 << 18  # bytes of a log that are quicker to read again than to keep a checkpoint of
_MAKERS = ("events", "views", "report")
_SUM = 4  # bytes at the head of a file
_UNSOUND = (OSError, zlib.error, ValueError, LookupError, TypeError, AttributeError, ImportError)


def folder_of(log: Path) -> Path:
    return log.with_suffix(".checkpoints")


def end_of(marks: Sequence[Mark], day: int) -> int:
    """The index of the mark at the end of a day and its records."""
    return bisect.bisect_right(marks, max(day, -1), key=attrgetter("day")) - 1


def is_milestone(marks: Sequence[Mark], day: int) -> bool:
    """Whether the log grew past another STRIDE on that day. A city's are not so close."""
    before, after = (marks[end_of(marks, each)].end for each in (day - 1, day))
    if after - before > STRIDE // APART:
        return day % APART == 0
    return before // STRIDE < after // STRIDE


@cache
def _edition() -> tuple[str, int]:
    """Of the code that makes them, which between two releases changes under the one version."""
    home = Path(__file__).parent.parent
    sources = (file for part in _MAKERS for file in home.joinpath(part).rglob("*.py"))
    return __version__, sum(file.stat().st_size for file in sources)


class Shelf:
    """The checkpoints of one thing, each as it was at the end of some day.

    `terms` is whatever else it depends on. They thin out with age, so that going back costs in
    step with how far, but with `milestones` those of such days all stay.
    """

    def __init__(
        self, log: Path, marks: Sequence[Mark], name: str, terms: str = "", milestones: bool = False
    ) -> None:
        self._log, self._marks, self._name = log, marks, name
        self._terms, self._milestones = terms, milestones

    def days(self, last: int) -> list[int]:
        """Those through `last` that have one, the latest first."""
        found = (day for day, path in self._files() if day <= last and path == self._path(day))
        return sorted(found, reverse=True)

    def get(self, day: int) -> Any:
        """None if it is unsound."""
        with contextlib.suppress(*_UNSOUND):
            held = self._path(day).read_bytes()
            if held[:_SUM] == self._sum(day, held[_SUM:]):
                return unpack(held[_SUM:])
        self.drop(day)
        return None

    def drop(self, day: int) -> None:
        _remove(self._path(day))

    def put(self, day: int, thing: object) -> None:
        if self._log.suffix == ".draft":
            return  # it is about to have another name
        path = self._path(day)
        draft = path.with_suffix(f".{os.urandom(6).hex()}")  # if it is left, it is swept as stale
        try:
            packed = pack(thing)
            path.parent.mkdir(exist_ok=True)
            with draft.open("xb") as file:
                share_like(draft, self._log)
                file.writelines([self._sum(day, packed), packed])
            draft.replace(path)
        except (OSError, TypeError):
            _remove(draft)
        self._sweep(day)

    def _sweep(self, newest: int) -> None:
        for day, path in self._files():
            if day <= newest and path != self._path(day):
                _remove(path)
        top, days = self._mark(newest).end, self.days(newest)
        newer = top
        for day, older in itertools.pairwise(days[1:]):
            spare = newer - self._mark(older).end <= max(STRIDE // 2, 2 * (top - newer))
            if spare and not (self._milestones and is_milestone(self._marks, day)):
                self.drop(day)
            else:
                newer = self._mark(day).end

    def _mark(self, day: int) -> Mark:
        return self._marks[end_of(self._marks, day)]

    def _origin(self, day: int) -> int:
        said = (_edition(), self._name, day, tuple(self._mark(day)), self._terms)
        return zlib.crc32(ascii(said).encode())

    def _sum(self, day: int, packed: bytes) -> bytes:
        return zlib.crc32(packed, self._origin(day)).to_bytes(_SUM)

    def _path(self, day: int) -> Path:
        return folder_of(self._log) / f"{self._name}.{day}.{self._origin(day):08x}"

    def _files(self) -> Iterator[tuple[int, Path]]:
        return _files(self._log, f"{self._name}.")


def _files(log: Path, start: str = "") -> Iterator[tuple[int, Path]]:
    folder, names = folder_of(log), []
    with contextlib.suppress(OSError):
        names = os.listdir(folder)  # noqa: PTH208 (only the names are wanted, and quickly)
    for name in names:
        if name.startswith(start) and len(parts := name.split(".")) == 3 and parts[1].isdecimal():
            yield int(parts[1]), folder / name


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def hand_on(log: Path, branch: Path, day: int) -> None:
    """Give a branch of a run the checkpoints of the days that they share."""
    for kept, path in _files(log):
        if kept <= day:
            with contextlib.suppress(OSError):
                folder_of(branch).mkdir(exist_ok=True)
                shutil.copy(path, folder_of(branch))
