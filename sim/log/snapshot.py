"""The caches beside a log that spare reading it from the top. They are never needed."""

import contextlib
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

import attrs
import orjson

from sim import __version__
from sim.log.book import Book
from sim.log.files import chunks, share_like
from sim.log.marks import Mark, matching
from sim.log.moment import Moment

# A log is summed to show that it is still the one that the snapshot was taken of. Of a long log
# only the end is, while its size and time of writing are unchanged.
LONG = 4 << 20


@attrs.frozen
class Snapshot:
    book: Book
    marks: list[Mark]
    stamp: list[int]  # the log's size and time of writing

    def is_of(self, log: Moment) -> bool:
        """Whether the log still begins with the bytes that this was made from."""
        last = self.marks[-1]
        if last.end > log.size:
            return False
        if last.end > LONG and self.stamp == [log.size, log.written]:
            return bool(matching(log.file, 0, self.marks[-2:]))
        crc = 0
        for chunk in chunks(log.file, 0, last.end):
            crc = zlib.crc32(chunk, crc)
        return crc == last.crc


def _caches(log: Path) -> list[Path]:
    """Today's, then those from the ends of the last two advances, which make going back quick."""
    return [log.with_suffix(suffix) for suffix in (".cache", ".1.cache", ".2.cache")]


def save(log: Path, book: Book, marks: list[Mark], played: bool) -> None:
    """Keep `book` as the state at the end of `log`. A failure costs only time, so is ignored."""
    today, last, before_last = _caches(log)
    with contextlib.suppress(OSError):
        stat = log.stat()
        snapshot = {
            "engine": __version__,
            "stamp": [stat.st_size, stat.st_mtime_ns],
            "marks": list(map(tuple, marks)),
            "book": book.as_data(),
        }
        packed = zlib.compress(orjson.dumps(snapshot), 1)  # with a checksum, so a torn one shows
        _write(today, packed, log)
        if played:
            if last.exists():
                last.replace(before_last)
            _write(last, packed, log)


def _write(cache: Path, packed: bytes, log: Path) -> None:
    with cache.open("wb") as file:
        share_like(cache, log)
        file.write(packed)


def load(log: Path, fits: Callable[[Snapshot], bool]) -> Snapshot | None:
    """The latest sound snapshot that `fits`."""
    return next(filter(fits, _sound(log)), None)


def _sound(log: Path) -> Iterator[Snapshot]:
    for cache in _caches(log):
        with contextlib.suppress(OSError, zlib.error, ValueError, LookupError, TypeError):
            kept = orjson.loads(zlib.decompress(cache.read_bytes()))
            if kept["engine"] == __version__:
                marks = list(map(Mark._make, kept["marks"]))
                yield Snapshot(Book(**kept["book"]), marks, kept["stamp"])
