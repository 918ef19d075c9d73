"""The cache beside a log that spares reading it from the top. It is never needed."""

import contextlib
import zlib
from pathlib import Path

import attrs
import orjson

from sim import __version__
from sim.log.book import Book
from sim.log.files import chunks, draft_of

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


def save(log: Path, book: Book, bounds: list[int], known: Checksum) -> None:
    """Keep `book` as the state at the end of `log`. A failure costs only time, so is ignored."""
    with contextlib.suppress(OSError), draft_of(log.with_suffix(".cache")) as draft:
        snapshot = {
            "engine": __version__,
            "stamp": _stamp(log),
            "crc": known.extended(log, bounds[-1]).crc,
            "bounds": bounds,
            "book": attrs.asdict(book, recurse=False, filter=lambda field, _: field.init),
        }
        draft.write_bytes(zlib.compress(orjson.dumps(snapshot), 1))


def load(log: Path) -> tuple[Book, list[int], Checksum] | None:
    """What `save` kept, if it is sound and the log still begins with the same bytes."""
    try:
        snapshot = orjson.loads(zlib.decompress(log.with_suffix(".cache").read_bytes()))
        if snapshot["engine"] != __version__:
            return None
        known = Checksum(snapshot["bounds"][-1], snapshot["crc"])
        untouched = known.size > LONG and snapshot["stamp"] == _stamp(log)
        if untouched or Checksum().extended(log, known.size) == known:
            return Book(**snapshot["book"]), snapshot["bounds"], known
    except (OSError, zlib.error, ValueError, LookupError, TypeError):
        pass
    return None
