"""Reading a run's lines again later, with no file kept open.

A reader marks where each day and record ends, with a checksum. If a rewind has taken those bytes
out of the log since, it has put them in a cut, and they are read from there.
"""

import contextlib
import itertools
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sim.core.errors import Refusal
from sim.log import cuts
from sim.log.files import open_to_read
from sim.log.moment import TRIES

BATCH = 1 << 18  # bytes that are read for one opening of a file


class Mark(NamedTuple):
    """The end of a day or a record, or with day -1 of the header."""

    day: int
    end: int
    crc: int  # of the log from its top to `end`

    def after(self, day: int, lines: bytes) -> "Mark":
        return Mark(day, self.end + len(lines), zlib.crc32(lines, self.crc))


TOP = Mark(-1, 0, 0)


def read_marked(log: Path, marks: Sequence[Mark]) -> Iterator[bytes]:
    """The lines from each mark to the next, as they were. No file is open between two of them."""
    done = 0
    while done < len(marks) - 1:
        found = _find(log, marks, done)
        done += len(found)
        yield from found


def _find(log: Path, marks: Sequence[Mark], first: int) -> list[bytes]:
    # A restore can move them back into the log while the cuts are being searched.
    for _ in range(TRIES):
        with contextlib.suppress(FileNotFoundError), open_to_read(log) as file:
            if found := matching(file, 0, marks, first):
                return found
        for number in reversed(cuts.numbers(log) if log.exists() else []):
            path = cuts.path_of(log, number)
            with contextlib.suppress(FileNotFoundError), open_to_read(path) as file:
                cut = cuts.Cut.read(path, number, file.readline())
                start = None if cut is None else cut.start
                if type(start) is not int or not 0 <= start <= marks[first].end:
                    continue
                if found := matching(file, file.tell() - start, marks, first):
                    return found
    raise Refusal(
        f"{log} has been edited, moved or removed since it was read.", mend="Open the run again."
    )


def matching(file: BinaryIO, shift: int, marks: Sequence[Mark], first: int = 0) -> list[bytes]:
    """A batch of the stretches after `marks[first]`, for as long as the file holds them."""
    found, start = [], marks[first].end
    file.seek(start + shift)
    for before, mark in itertools.pairwise(marks[n] for n in range(first, len(marks))):
        lines = file.read(mark.end - before.end)
        if before.after(mark.day, lines) != mark:
            break
        found.append(lines)
        if mark.end - start > BATCH:
            break
    return found
