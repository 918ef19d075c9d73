"""A log and its cuts as they stood at one moment, whatever a writer does meanwhile."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import attrs

from sim.core.errors import Refusal
from sim.log import cuts
from sim.log.files import open_to_read

LOG = "events.jsonl"
TRIES = 100  # to catch a run between two rewinds, which takes one or two


def find_log(source: str | Path) -> Path:
    """The log of a run that is given as its folder or as the log itself."""
    path = Path(source)
    log = path / LOG if path.is_dir() else path
    if not log.is_file():
        raise Refusal(
            f"There is no run at {path}.",
            mend=f"Give a folder that holds {LOG}, or make one",
            command=["run", "SCENARIO"],
        )
    return log


@attrs.frozen
class Moment:
    """A log is only ever added to, or replaced whole. So the open file stays true up to `size`."""

    path: Path
    file: BinaryIO
    size: int
    written: int  # when, in nanoseconds
    cuts: list[cuts.Cut]

    def has_passed(self) -> bool:
        """Whether the open file has been written since."""
        now = os.fstat(self.file.fileno())
        return (now.st_size, now.st_mtime_ns) != (self.size, self.written)

    def lines(self, start: int) -> Iterator[bytes]:
        self.file.seek(start)
        left = self.size - start
        for line in self.file:
            if len(line) >= left:
                yield line[:left]
                return
            left -= len(line)
            yield line


@contextlib.contextmanager
def moment_of(source: str | Path) -> Iterator[Moment]:
    """Keep the block short: on Windows, no rewind can finish while the file is open."""
    path = find_log(source)
    for _ in range(TRIES):
        with open_to_read(path) as file:
            before = cuts.listed(path)
            stat = os.fstat(file.fileno())
            if cuts.listed(path) == before and _is_still(path, file):
                yield Moment(path, file, stat.st_size, stat.st_mtime_ns, before)
                return
    raise Refusal(f"{path} keeps being replaced.", mend="Try again when that has stopped.")


def _is_still(path: Path, file: BinaryIO) -> bool:
    with open_to_read(path) as now:
        return os.path.sameopenfile(file.fileno(), now.fileno())
