"""The files beside a log that keep what was taken out of it, each under a header line."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

import attrs
import orjson

from sim.log.book import Entry
from sim.log.files import open_to_read, patiently, real, short_stem

HEADER = "cut"  # the `event` of a cut's first line


@attrs.frozen(kw_only=True)
class Cut:
    path: Path
    number: int
    why: str
    day: int  # the lines follow on from this day, after the line of this `seq` and `seal`
    seq: int
    seal: str
    through: int | None  # the last day in them; None if there are none
    records: list[Entry]
    dropped: int | None  # the id of a record that the GM took back, and wants no more
    # Frontier 0.1 wrote none of these.
    start: int | None = None  # the byte of the log at which the lines stood
    seeds: list[tuple[int, str, str]] | None = None  # each change: day, old seed, new seed
    last_id: int = 0  # no record has had a higher one, not even on a line that cannot be read

    def header(self) -> bytes:
        fields = attrs.asdict(self, recurse=False)
        del fields["path"], fields["number"]
        return orjson.dumps({"event": HEADER, **fields}, option=orjson.OPT_APPEND_NEWLINE)

    @classmethod
    def read(cls, path: Path, number: int, header: bytes) -> "Cut | None":
        """None if the header is unreadable."""
        try:
            fields = orjson.loads(header)
            del fields["event"]
            return cls(path=path, number=number, **fields)
        except (ValueError, TypeError, KeyError):
            return None


def path_of(log: Path, number: int) -> Path:
    return log.with_name(f"{log.stem}.cut-{number}.jsonl")


def numbers(log: Path) -> list[int]:
    """Of every cut file that is there, in order."""
    return sorted(int(found[1]) for found in _beside(log, r"{}\.cut-([1-9][0-9]*)\.jsonl"))


def listed(log: Path) -> list[Cut]:
    """A run's cuts, oldest first. One whose header is unreadable is passed over."""
    there, cuts = numbers(log), []
    void = [swap.added if swap.draft.exists() else swap.restored for swap in _swaps(log)]
    for number in there:
        path = path_of(log, number)
        with contextlib.suppress(FileNotFoundError), open_to_read(path) as file:
            if number not in void and (cut := Cut.read(path, number, file.readline())):
                cuts.append(cut)
    return cuts


@attrs.frozen
class Swap:
    """A draft that is to replace a log, the cut that this adds and the one that it restores.

    An empty file says so by its name. While the draft is there the added cut does not count yet,
    and once it is gone the restored one counts no more. So one rename changes all three.
    """

    log: Path
    draft: Path
    added: int  # 0 is none
    restored: int

    @property
    def sign(self) -> Path:
        return self.log.with_name(f"{self.draft.name}.{self.added}.{self.restored}")

    def clear(self, *, done: bool = False) -> None:
        """Remove the cut that does not count. Unless it is known to be `done`, a restored cut
        stays, since a draft can also be lost."""
        if self.draft.exists():
            _remove(path_of(self.log, self.added))
        elif done:
            _remove(path_of(self.log, self.restored))
        _remove(self.sign)


def clear_swaps(log: Path) -> None:
    """Tidy up after a command that was killed. The log must be held, and its drafts still there."""
    for swap in _swaps(log):
        swap.clear()


def _swaps(log: Path) -> Iterator[Swap]:
    for found in _beside(log, r"(\.{}\.\w+\.draft)\.([0-9]+)\.([0-9]+)", short_stem(log)):
        yield Swap(log, real(log).with_name(found[1]), int(found[2]), int(found[3]))


def _beside(log: Path, pattern: str, stem: str = "") -> list[re.Match[str]]:
    wanted = re.compile(pattern.format(re.escape(stem or log.stem)))
    names = os.listdir(log.parent)  # noqa: PTH208 (only the names are wanted, and quickly)
    return list(filter(None, map(wanted.fullmatch, names)))


def _remove(path: Path) -> None:
    patiently(lambda: path.unlink(missing_ok=True))
