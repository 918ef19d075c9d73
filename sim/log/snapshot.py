"""The caches beside a log that spare reading it from the top. They are never needed."""

import contextlib
import zlib
from collections.abc import Callable
from pathlib import Path

import attrs
import orjson

from sim import __version__
from sim.log.book import Book
from sim.log.files import chunks

# A log is summed to show that it is still the one that the snapshot was taken of. A long log is
# spared that while its size and time of writing are unchanged.
LONG = 4 << 20


@attrs.frozen
class Checksum:
    """Of the first `size` bytes of a log."""

    size: int = 0
    crc: int = 0

    def extended(self, log: Path, size: int) -> "Checksum":
        crc = self.crc
        for chunk in chunks(log, self.size, size):
            crc = zlib.crc32(chunk, crc)
        return Checksum(size, crc)


def _stamp(log: Path) -> list[int]:
    stat = log.stat()
    return [stat.st_size, stat.st_mtime_ns]


def _caches(log: Path) -> list[Path]:
    """Today's, then those from the ends of the last two advances, which make going back quick."""
    return [log.with_suffix(suffix) for suffix in (".cache", ".1.cache", ".2.cache")]


def save(log: Path, book: Book, bounds: list[int], known: Checksum, played: bool) -> None:
    """Keep `book` as the state at the end of `log`. A failure costs only time, so is ignored."""
    today, last, before_last = _caches(log)
    with contextlib.suppress(OSError):
        snapshot = {
            "engine": __version__,
            "stamp": _stamp(log),
            "crc": known.extended(log, bounds[-1]).crc,
            "bounds": bounds,
            "book": attrs.asdict(book, recurse=False, filter=lambda field, _: field.init),
        }
        packed = zlib.compress(orjson.dumps(snapshot), 1)  # with a checksum, so a torn one shows
        today.write_bytes(packed)
        if played:
            if last.exists():
                last.replace(before_last)
            last.write_bytes(packed)


def load(log: Path, fits: Callable[[Book], bool]) -> tuple[Book, list[int], Checksum] | None:
    """The latest sound snapshot that `fits`, if the log still begins with the same bytes."""
    for cache in _caches(log):
        with contextlib.suppress(OSError, zlib.error, ValueError, LookupError, TypeError):
            snapshot = orjson.loads(zlib.decompress(cache.read_bytes()))
            book = Book(**snapshot["book"])
            known = Checksum(snapshot["bounds"][-1], snapshot["crc"])
            if snapshot["engine"] == __version__ and fits(book):
                untouched = known.size > LONG and snapshot["stamp"] == _stamp(log)
                if untouched or Checksum().extended(log, known.size) == known:
                    return book, snapshot["bounds"], known
    return None
