"""Going back: rewinding, restoring, forking, sparing a settler and taking a record back.

Each keeps what it cuts first, then builds the new log as a draft, which takes the old one's place
in one step. So whenever it is stopped, the run is either as it was or as it was meant to be.
"""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import attrs

from sim.campaign import advance, cuts, records
from sim.campaign.cuts import Cut
from sim.campaign.lines.phrases import settlers_of
from sim.campaign.writer import adding_to, holding, new_log, remember, rewriting
from sim.core.errors import Refusal
from sim.core.matching import match
from sim.log.book import Entry
from sim.log.files import copy_lines
from sim.log.replay import Damage
from sim.log.run import Run


@attrs.frozen
class Rewound:
    run: Run
    cut: Cut | None = None  # what was taken out of the log
    records: list[Entry] = attrs.Factory(list)  # new, or `refused` when made again


@contextlib.contextmanager
def _cutting(
    stem: Run, log: Path, why: str, dropped: int | None = None
) -> Iterator[tuple[Run, Cut | None]]:
    """A draft of `log` that ends where `stem` does, and the cut that keeps the rest, if any."""
    more = stem.path.stat().st_size > stem.size
    cut = cuts.keep(stem, log, why, dropped) if more else None
    try:
        with rewriting(stem, log) as run:
            yield run, cut
    except (OSError, Refusal):
        if cut is not None:
            cut.path.unlink()  # the log has it all still
        raise


def _seeds(stem: Run) -> dict[int, str]:
    """The changes of seed in the days after `stem`."""
    reseeded = cuts.skim(stem.path, stem.size, "reseeded")
    return {event["day"]: event["seed"] for event, _ in reseeded}


def go_back(source: str | Path, day: int | None, spare: str | None) -> Rewound:
    with holding(source) as log:
        return _branch(log, day, spare, lambda _: contextlib.nullcontext(log), "rewind")


def branch_off(source: Path, day: int | None, spare: str | None, out: str | Path | None) -> Rewound:
    return _branch(source, day, spare, lambda stem: new_log(stem.book.scenario.name, out), "fork")


def _branch(
    log: Path,
    day: int | None,
    spare: str | None,
    place: Callable[[Run], contextlib.AbstractContextManager[Path]],
    why: str,
) -> Rewound:
    """With `spare` and no `day`: back to just before the death, then on to today again."""
    replay_to, killing, file = None, None, log.stat()
    if spare is not None and day is None:
        today = Run.open(log)
        spare, stem, killing = _before_death(today, spare)
        replay_to = today.day
    else:
        stem = Run.open(log, day)
    who = None if spare is None else _alive(stem, spare)
    seeds = _seeds(stem)
    with (
        place(stem) as target,
        _cutting(stem, target, why, killing) as (run, cut),
        adding_to(run, target) as writer,
    ):
        if not os.path.samestat(file, log.stat()):  # a fork does not hold what it only reads
            raise Refusal(f"Another command has just rewound {log}. Try again.")
        made = [records.make(writer, {"do": "spare", "who": who})] if who else []
        if cut is not None and replay_to is not None:
            redo = [record for record in cut.records if record["id"] != killing]
            replayed = advance.play(writer, replay_to - run.day, seeds=seeds, redo=redo)
            made += [record for record in replayed.records if "refused" in record]
    return Rewound(run, cut, made)


def _before_death(run: Run, typed: str) -> tuple[str, Run, int | None]:
    """The name, the run just before the death, and the id of the record that dealt it, if any."""
    settlers = settlers_of(run.book)
    name = match(typed, settlers, "settler")
    if settlers[name].get("fate") != "died":
        raise Refusal(
            f"{name} has not died. To keep death away from now on: "
            f'frontier record RUN spare "{name}"'
        )
    for record in run.book.records:
        request = record["request"]
        if (request["do"], request.get("who"), request.get("day")) == ("kill", name, None):
            return name, Run.open(run.path, before=record["seq"]), record["id"]
    return name, Run.open(run.path, max(0, settlers[name].get("fate_day", 0) - 1)), None


def _alive(stem: Run, typed: str) -> str:
    settlers = settlers_of(stem.book)
    name = match(typed, settlers, f"settler on day {stem.day} called")
    if fate := settlers[name].get("fate"):
        raise Refusal(f"{name} had {fate} by the end of day {stem.day}. Go back further.")
    return name


def put_back(source: str | Path, number: int | None) -> Rewound:
    """Put a cut back. Whatever has been played or recorded in its place is cut in its turn."""
    with holding(source) as log:
        kept = cuts.restorable(log)
        wanted = [cut for cut in kept if number in (None, cut.number)]
        if not wanted:
            others = f" It has {', '.join(str(cut.number) for cut in kept)}." if kept else ""
            raise Refusal(f"{log.parent} has no cut {number or 'to restore'}.{others}")
        seq, stretches = cuts.way_back(wanted[-1], Run.open(log))
        with _cutting(Run.open(log, before=seq + 1), log, "restore") as (run, cut):
            with run.path.open("ab") as file:
                for stretch in stretches:
                    copy_lines(*stretch, file)
            try:
                run.read_on()
            except Damage as damage:
                raise Refusal(
                    f"{wanted[-1].path} is damaged on day {damage.day}, so it cannot be restored."
                ) from None
        with contextlib.suppress(OSError):
            wanted[-1].path.unlink()  # every line of it is in the log again
    return Rewound(run, cut)


def take_back(source: str | Path, number: int | None, replay: bool) -> tuple[Entry, Rewound]:
    """The record, and what became of the run.

    One of today is cut out, as if it had never been. So is an older one with `replay`, and the
    days since are played again. Otherwise a new record makes up for it.
    """
    with holding(source) as log:
        run = Run.open(log)
        for record in cuts.waiting(log, run.book):
            if record["id"] == number:
                cuts.keep(run, log, "undo", number)
                return record, Rewound(run)
        record = records.standing(run.book, number)
        if record["day"] == run.day or replay:
            return record, _cut_out(run, record)
        with adding_to(run) as writer:
            text = f"undo {record['id']} ({record['text']})"
            made = records.make(writer, {"do": "undo", "id": record["id"]}, text)
        remember(run)
        return record, Rewound(run, records=[made])


def _cut_out(today: Run, record: Entry) -> Rewound:
    stem = Run.open(today.path, before=record["seq"])
    later = [each for each in today.book.records if each["seq"] > record["seq"]]
    seeds = _seeds(stem)
    with (
        _cutting(stem, today.path, "undo", record["id"]) as (run, cut),
        adding_to(run, today.path) as writer,
    ):
        made = advance.play(writer, today.day - run.day, seeds=seeds, redo=later).records
        refused = [each for each in made if "refused" in each]
        if refused and record["day"] == today.day:
            raise Refusal(
                f"Record {refused[0]['id']} ({refused[0]['text']}) could not stand without record "
                f"{record['id']}: {refused[0]['refused']} Take that one back first."
            )
    return Rewound(run, cut, refused)
