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
from sim.campaign.writer import adding_to, holding, new_log, remember, rewriting
from sim.core.errors import Refusal
from sim.core.matching import match
from sim.log import checkpoints
from sim.log.book import Entry
from sim.log.files import chunks, open_to_read
from sim.log.formats import TooNew
from sim.log.moment import Moment, moment_of
from sim.log.replay import Damage
from sim.log.run import Run


@attrs.frozen
class Rewound:
    run: Run
    cut: Cut | None = None  # what was taken out of the log
    records: list[Entry] = attrs.Factory(list)  # new, or `refused` when made again
    notes: list[str] = attrs.Factory(list)


@contextlib.contextmanager
def _cutting(
    source: Moment, stem: Run, log: Path, why: str, dropped: int | None = None, restored: int = 0
) -> Iterator[tuple[Run, Cut | None]]:
    """A draft of `log` that ends where `stem` does, and the cut that keeps the rest, if any."""
    with rewriting(stem, log, cuts.next_number(log), restored) as run:
        cut = cuts.keep(source, stem, log, why, dropped) if source.size > stem.size else None
        if cut:
            run.cuts.append(cut)
        source.file.close()  # or Windows could not replace it
        yield run, cut


def _seeds(cut: Cut | None) -> dict[int, str]:
    """The changes of seed in the days that have just been cut."""
    return {day: seed for day, _, seed in cut.seeds or ()} if cut else {}


def go_back(source: str | Path, day: int | None, spare: str | None) -> Rewound:
    with holding(source) as log:
        return _branch(log, day, spare, lambda _: contextlib.nullcontext(log), "rewind")


def branch_off(source: Path, day: int | None, spare: str | None, out: str | Path | None) -> Rewound:
    branch = _branch(source, day, spare, lambda stem: new_log(stem.book.scenario.name, out), "fork")
    checkpoints.hand_on(source, branch.run.path, branch.run.day)
    return branch


def _branch(
    log: Path,
    day: int | None,
    spare: str | None,
    place: Callable[[Run], contextlib.AbstractContextManager[Path]],
    why: str,
) -> Rewound:
    """With `spare` and no `day`: back to just before the death, then on to today again."""
    replay_to, killing = None, None
    notes: list[str] = []
    with moment_of(log) as source:
        if spare is not None and day is None:
            today = Run.read(source)
            spare, stem, killing = _before_death(source, today, spare)
            replay_to = today.day
        else:
            stem, notes = _sound_part(source, day)
        who = None if spare is None else _alive(stem, spare)
        with (
            place(stem) as target,
            _cutting(source, stem, target, why, killing) as (run, cut),
            adding_to(run) as writer,
        ):
            made = [records.make(writer, {"do": "spare", "who": who})] if who else []
            if cut is not None and replay_to is not None:
                redo = [record for record in cut.records if record["id"] != killing]
                replayed = advance.play(writer, replay_to - run.day, seeds=_seeds(cut), redo=redo)
                made += [record for record in replayed.records if "refused" in record]
    return Rewound(run, cut, made, notes)


def _sound_part(source: Moment, day: int | None) -> tuple[Run, list[str]]:
    """The run through `day`. If one of that day's records is damaged, up to that, with a note."""
    try:
        return Run.read(source, day), []
    except Damage as damage:
        if damage.sound_day != day or damage.sound_seq is None:
            raise
        note = f"A record of day {day} is damaged, and was cut with all after it. Record it again."
        return Run.read(source, day, before=damage.sound_seq + 1), [note]


def _before_death(source: Moment, run: Run, typed: str) -> tuple[str, Run, int | None]:
    """The name, the run just before the death, and the id of the record that dealt it, if any."""
    settlers = run.book.settlers
    name = match(typed, settlers, "settler")
    if settlers[name].get("fate") != "died":
        raise Refusal(
            f"{name} has not died.",
            mend="To keep death away from now on",
            command=["record", run.folder, "spare", name],
        )
    for record in run.book.records:
        request = record["request"]
        if (request["do"], request.get("who"), request.get("day")) == ("kill", name, None):
            return name, Run.read(source, before=record["seq"]), record["id"]
    return name, Run.read(source, max(0, settlers[name].get("fate_day", 0) - 1)), None


def _alive(stem: Run, typed: str) -> str:
    settlers = stem.book.settlers
    name = match(typed, settlers, f"settler on day {stem.day} called")
    if fate := settlers[name].get("fate"):
        raise Refusal(f"{name} had {fate} by the end of day {stem.day}.", mend="Go back further.")
    return name


def put_back(source: str | Path, number: int | None) -> Rewound:
    """Put a cut back. Whatever has been played or recorded in its place is cut in its turn."""
    with holding(source) as log, moment_of(log) as now:
        kept = cuts.restorable(log)
        wanted = [cut for cut in kept if number in (None, cut.number)]
        if not wanted:
            others = f" It has {', '.join(str(cut.number) for cut in kept)}." if kept else ""
            raise Refusal(f"{log.parent} has no cut {number or 'to restore'}.{others}")
        restored = wanted[-1]
        seq, excerpts = cuts.way_back(restored, Run.read(now))
        stem = Run.read(now, before=seq + 1)
        with _cutting(now, stem, log, "restore", restored=restored.number) as (run, cut):
            try:
                _append(run, excerpts)
            except TooNew as newer:
                raise TooNew(restored.path, newer.line) from None
            except Damage as damage:
                raise Refusal(
                    f"{restored.path} is damaged on day {damage.day}, so it cannot be restored."
                ) from None
    return Rewound(run, cut)


def _append(run: Run, excerpts: list[cuts.Excerpt]) -> None:
    """Add these bytes to a draft, and take them in. A torn last line stays torn."""
    with run.path.open("r+b") as draft:
        for path, start, end in excerpts:
            draft.seek(-1, os.SEEK_END)
            with open_to_read(path) as file:
                file.seek(start)
                if b"\n" not in draft.read(1) + file.read(1):
                    draft.write(b"\n")  # an editor took off the last line end
                draft.writelines(chunks(file, start, end))
    with open_to_read(run.path) as draft:
        draft.seek(run.size)
        run.take_in(draft)


def take_back(source: str | Path, number: int | None, replay: bool) -> tuple[Entry, Rewound]:
    """The record, and what became of the run.

    One of today is cut out, as if it had never been. So is an older one with `replay`, and the
    days since are played again. Otherwise a new record makes up for it.
    """
    with holding(source) as log, moment_of(log) as now:
        run = Run.read(now)
        for record in cuts.waiting(run):
            if record["id"] == number:
                run.cuts.append(cuts.keep(now, run, log, "undo", number))
                return record, Rewound(run)
        record = records.standing(run.book, number)
        if record["day"] == run.day or replay:
            return record, _cut_out(now, run, record)
        with adding_to(run) as writer:
            text = f"undo {record['id']} ({record['text']})"
            made = records.make(writer, {"do": "undo", "id": record["id"]}, text)
        remember(run)
        return record, Rewound(run, records=[made])


def _cut_out(source: Moment, today: Run, record: Entry) -> Rewound:
    stem = Run.read(source, before=record["seq"])
    later = [each for each in today.book.records if each["seq"] > record["seq"]]
    with (
        _cutting(source, stem, today.path, "undo", record["id"]) as (run, cut),
        adding_to(run) as writer,
    ):
        made = advance.play(writer, today.day - run.day, seeds=_seeds(cut), redo=later).records
        refused = [each for each in made if "refused" in each]
        if refused and record["day"] == today.day:
            raise Refusal(
                f"Record {refused[0]['id']} ({refused[0]['text']}) could not stand without record "
                f"{record['id']}: {refused[0]['refused']}",
                mend="Take that one back first.",
            )
    return Rewound(run, cut, refused)
