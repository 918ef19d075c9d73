"""What a rewind takes out of a log: keeping it, offering it again, and finding the way back."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import orjson

from sim.core.errors import Refusal
from sim.events import Recorded, Reseeded
from sim.log import cuts
from sim.log.book import CLOSERS, Entry, as_record
from sim.log.cuts import Cut as Cut
from sim.log.files import chunks, open_to_read, replacing
from sim.log.moment import Moment, moment_of
from sim.log.run import Run

_WANTED = re.compile(
    "|".join(f'"{word}"' for word in (*CLOSERS, Reseeded.name, "request")).encode()
)


class Excerpt(NamedTuple):
    """Some bytes of a cut's file."""

    path: Path
    start: int
    end: int


def restorable(source: str | Path) -> list[Cut]:
    with moment_of(source) as log:
        return [cut for cut in log.cuts if cut.through is not None]


def next_number(log: Path) -> int:
    return max(cuts.numbers(log), default=0) + 1


def _skim(lines: Iterator[bytes]) -> Iterator[Entry | None]:
    """Each line that ends a day or a record or changes the seed, and None for a damaged one."""
    for line in lines:
        if _WANTED.search(line) or not (line.rstrip().endswith(b"}") or line.isspace()):
            try:
                event = orjson.loads(line)
                sound = type(event["day"]) is int and type(event["event"]) is str
            except (ValueError, TypeError, KeyError):
                sound = False
            if sound or line.endswith(b"\n"):
                yield event if sound else None


def keep(source: Moment, stem: Run, log: Path, why: str, dropped: int | None = None) -> Cut:
    """Copy whatever follows `stem` in its `source` to a new cut of `log`."""
    book = stem.book
    through, seed, damaged = None, book.seed, 0
    records: list[Entry] = []
    seeds: list[tuple[int, str, str]] = []
    for event in _skim(source.lines(stem.size)):
        if event is not None and event["event"] in CLOSERS:
            through = event["day"]
        if event is not None and (record := as_record(event)):
            records.append(record)
        elif event is None or event["event"] == Recorded.name or "request" in event:
            damaged += 1
        elif event["event"] == Reseeded.name and type(event.get("seed")) is str:
            seeds.append((event["day"], seed, event["seed"]))
            seed = event["seed"]
    # Any damaged line may have been a record, which took the next id.
    last_id = max([next_id(stem) - 1, *(record["id"] for record in records)]) + damaged
    number = next_number(log)
    cut = Cut(
        path=cuts.path_of(log, number),
        number=number,
        why=why,
        day=book.day,
        seq=book.seq,
        seal=book.seal,
        through=through,
        records=records,
        dropped=dropped,
        start=stem.size,
        seeds=seeds,
        last_id=last_id if damaged else 0,
    )
    with replacing(cut.path, like=source.path) as file:
        file.write(cut.header())
        file.writelines(chunks(source.file, stem.size, source.size))
    return cut


def waiting(run: Run) -> list[Entry]:
    """The records that were cut and have been neither made again nor taken back, in order."""
    offered: dict[int | None, Entry] = {}
    for cut in run.cuts:
        offered |= {record["id"]: record for record in cut.records}
        offered.pop(cut.dropped, None)
    for record in run.book.records:
        offered.pop(record["id"], None)
    return sorted(offered.values(), key=lambda record: (record["day"], record["seq"]))


def waiting_seeds(run: Run) -> dict[int, str]:
    """The changes of seed that were cut from the days to come, by day.

    Of days that were cut twice, the later play counts. A change is passed over if it followed a
    seed that the run has since left for another.
    """
    changes: dict[int, tuple[str | None, str]] = {}
    for cut in run.cuts:
        covered = range(cut.day + 1, (cut.through or 0) + 1)
        changes = {day: change for day, change in changes.items() if day not in covered}
        changes |= {day: (old, new) for day, old, new in _seeds_in(cut) if day in covered}
    seeds, seed = {}, run.book.seed
    for day, (old, new) in sorted(changes.items()):
        if day > run.day and old in (None, seed):
            seeds[day] = seed = new
    return seeds


def _seeds_in(cut: Cut) -> Iterator[tuple[int, str | None, str]]:
    if cut.seeds is not None:
        yield from cut.seeds
        return
    with open_to_read(cut.path) as file:
        for event in _skim(file):
            if event and event["event"] == Reseeded.name and type(event.get("seed")) is str:
                yield event["day"], None, event["seed"]


def next_id(run: Run) -> int:
    """An id that no record has had, so that one that was cut can keep its own."""
    records = run.book.records + [record for cut in run.cuts for record in cut.records]
    highest: int = max([0, *(each["id"] for each in records), *(cut.last_id for cut in run.cuts)])
    return highest + 1


def way_back(cut: Cut, run: Run) -> tuple[int, list[Excerpt]]:
    """The `seq` in the run's log that leads on to a cut, and the excerpts of files between.

    The days that a cut follows on from may have been cut since, so there can be several.
    """
    others = [other for other in reversed(run.cuts) if other != cut]
    excerpts = [Excerpt(cut.path, _first_line(cut), cut.path.stat().st_size)]
    while not any(_joins(cut, line) for line in run.events(cut.day, cut.day, kinds=CLOSERS)):
        joints = ((other, _joint(cut, other)) for other in others if other.seq < cut.seq)
        if (joint := next((each for each in joints if each[1]), None)) is None:
            raise Refusal(
                f"{cut.path} follows on from a day {cut.day} that is neither in the run nor in "
                "another cut.",
                mend="If you have moved a cut's file, put it back.",
            )
        cut, end = joint
        excerpts.insert(0, Excerpt(cut.path, _first_line(cut), end))
    return cut.seq, excerpts


def _joint(cut: Cut, other: Cut) -> int:
    """Where the line that `cut` follows on from ends in the other's file; else 0."""
    with open_to_read(other.path) as file:
        file.readline()
        for event in _skim(file):
            if event and event["event"] in CLOSERS and _joins(cut, event):
                return file.tell()
    return 0


def _joins(cut: Cut, closer: Entry) -> bool:
    return (closer.get("seq"), closer.get("seal")) == (cut.seq, cut.seal)


def _first_line(cut: Cut) -> int:
    with open_to_read(cut.path) as file:
        return len(file.readline())
