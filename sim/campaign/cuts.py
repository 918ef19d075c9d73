"""What a rewind takes out of a log. It is kept in a file beside it, under a header line."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

import attrs
import orjson

from sim.core.errors import Refusal
from sim.log.book import CLOSERS, Book, Entry, as_record
from sim.log.files import chunks, replacing
from sim.log.run import Run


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


def listed(log: Path) -> list[Cut]:
    """A run's cuts, oldest first. One whose header is unreadable is passed over."""
    cuts = []
    for number, path in _files(log):
        with path.open("rb") as file:
            try:
                header = orjson.loads(file.readline())
                del header["event"]
                cuts.append(Cut(path=path, number=number, **header))
            except (ValueError, TypeError, KeyError):
                continue
    return cuts


def restorable(log: Path) -> list[Cut]:
    return [cut for cut in listed(log) if cut.through is not None]


def _files(log: Path) -> list[tuple[int, Path]]:
    paths = log.parent.glob(f"{glob.escape(log.stem)}.cut-*.jsonl")
    return sorted(
        (int(found[1]), path) for path in paths if (found := re.search(r"-(\d+)$", path.stem))
    )


def skim(path: Path, start: int, *kinds: str) -> Iterator[tuple[Entry, int]]:
    """The readable lines of these kinds from `start` on, each with where it ends."""
    wanted = re.compile("|".join(f'"{kind}"' for kind in kinds).encode("ascii"))
    with path.open("rb") as file:
        file.seek(start)
        for line in filter(wanted.search, file):
            try:
                event = orjson.loads(line)
                if event["event"] in kinds and type(event["day"]) is int:
                    yield event, file.tell()
            except (ValueError, TypeError, KeyError):
                continue


def keep(stem: Run, log: Path, why: str, dropped: int | None = None) -> Cut:
    """Copy whatever follows `stem` in its file to a new cut of `log`."""
    through, records = None, []
    for closer, _ in skim(stem.path, stem.size, *CLOSERS):
        through = closer["day"]
        if record := as_record(closer):
            records.append(record)
    book = stem.book
    header: Entry = {"why": why, "day": book.day, "seq": book.seq, "seal": book.seal}
    header |= {"through": through, "records": records, "dropped": dropped}
    number = max((number for number, _ in _files(log)), default=0) + 1
    path = log.with_name(f"{log.stem}.cut-{number}.jsonl")
    with replacing(path) as file:
        file.write(orjson.dumps({"event": "cut", **header}) + b"\n")
        file.writelines(chunks(stem.path, stem.size, stem.path.stat().st_size))
    return Cut(path=path, number=number, **header)


def waiting(log: Path, book: Book) -> list[Entry]:
    """The records that were cut and have been neither made again nor taken back, in order."""
    offered: dict[int | None, Entry] = {}
    for cut in listed(log):
        offered |= {record["id"]: record for record in cut.records}
        offered.pop(cut.dropped, None)
    for record in book.records:
        offered.pop(record["id"], None)
    return sorted(offered.values(), key=lambda record: (record["day"], record["seq"]))


def next_id(log: Path, book: Book) -> int:
    """An id that no record has had, so that one that was cut can keep its own."""
    cut_records = [record for cut in listed(log) for record in cut.records]
    highest: int = max((record["id"] for record in book.records + cut_records), default=0)
    return highest + 1


def way_back(cut: Cut, run: Run) -> tuple[int, list[tuple[Path, int, int]]]:
    """The `seq` in the run's log that leads on to a cut, and the stretches of files between.

    The days that a cut follows on from may have been cut since, so there can be several.
    """
    others = [other for other in reversed(listed(run.path)) if other != cut]
    stretches = [(cut.path, _first_line(cut), cut.path.stat().st_size)]
    while not any(_joins(cut, line) for line in run.events(cut.day, cut.day, kinds=CLOSERS)):
        joints = (
            (other, end)
            for other in others
            if other.seq < cut.seq
            for line, end in skim(other.path, 0, *CLOSERS)
            if _joins(cut, line)
        )
        if (joint := next(joints, None)) is None:
            raise Refusal(
                f"{cut.path} follows on from a day {cut.day} that is neither in the run nor in "
                "another cut. If you have moved a cut's file, put it back."
            )
        cut = joint[0]
        stretches.insert(0, (cut.path, _first_line(cut), joint[1]))
    return cut.seq, stretches


def _joins(cut: Cut, closer: Entry) -> bool:
    return (closer.get("seq"), closer.get("seal")) == (cut.seq, cut.seal)


def _first_line(cut: Cut) -> int:
    with cut.path.open("rb") as file:
        return len(file.readline())
