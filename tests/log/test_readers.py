"""A reader sees the run wholly before or wholly after whatever a writer does."""

import itertools
import os
import shutil
from pathlib import Path

import psutil
import pytest
import stress_reads
from camp import found

from sim import api
from sim.log import marks


def campaign(frontier):
    """Day 8, with records on days 2, 4 and 8, a new seed, and a cut that waits."""
    found(frontier, 2)
    api.record("camp", "give kael lantern")
    api.advance("camp", 2, seed="owl")
    api.record("camp", "kill ada")
    api.advance("camp", 5)
    api.record("camp", "note later")
    api.rewind("camp", 8)
    api.record("camp", "give kael sword")
    api.record("camp", "note today")


def rewind_and_play_otherwise():
    api.rewind("camp", 3)
    api.advance("camp", 9, seed="fox")


WRITES = {
    "rewind": lambda: api.rewind("camp", 3),
    "undo": lambda: api.undo("camp", 4),
    "undo --replay": lambda: api.undo("camp", 1, replay=True),
    "spare": lambda: api.rewind("camp", spare="Ada"),
    "restore": lambda: api.restore("camp"),
    "advance": lambda: api.advance("camp", 1),
}


def all_of(colony):
    run = colony.run
    return (
        list(run.events()),
        [(book.summary, len(events)) for book, events in run.days()],
        [run.book_at(day).digest() for day in range(run.day + 1)],
        colony.as_json(),
        list(api.story(colony, day=2)),
        api.why(colony, "Ada"),
    )


def test_a_colony_that_is_kept_tells_of_its_own_moment_after_every_kind_of_write(frontier):
    campaign(frontier)
    kept = []
    order = ["undo", "restore", "undo --replay", "spare", "advance", "restore", "rewind"]
    for write in [*map(WRITES.get, order), rewind_and_play_otherwise, WRITES["restore"]]:
        colony = api.status("camp")
        kept.append((colony, all_of(colony)))
        write()
        assert all(all_of(colony) == told for colony, told in kept)


def test_a_read_that_is_half_done_holds_no_file_and_outlasts_a_rewind(frontier, monkeypatch):
    monkeypatch.setattr(marks, "BATCH", 1)
    campaign(frontier)
    run = api.status("camp").run
    whole, events = list(run.events()), run.events()
    begun = list(itertools.islice(events, 30))
    assert [file for file in psutil.Process().open_files() if "events" in file.path] == []
    rewind_and_play_otherwise()
    assert begun + list(events) == whole


def test_a_colony_whose_lines_are_gone_says_so(frontier):
    campaign(frontier)
    colony = api.replay("camp")
    api.rewind("camp", 3).cut.path.unlink()
    with pytest.raises(api.Refusal, match="since it was read"):
        list(colony.events())


def forked():
    shutil.rmtree("fork", ignore_errors=True)
    fork = api.fork("camp", 2, "fork")
    return fork.run.path.read_bytes(), fork.cut and fork.cut.path.read_bytes().partition(b"\n")[2]


READS = {
    "status": lambda: api.status("camp").as_json(),
    "records": lambda: api.records("camp"),
    "cuts": lambda: [cut.number for cut in api.list_cuts("camp")],
    "story": lambda: list(api.story("camp", day=3)),
    "fork": forked,
}


def before_each(patch, act):
    """Call `act` with a count, before anything is opened, listed, renamed or removed."""
    count, busy = itertools.count(), []

    def hooked(real):
        def call(*args, **options):
            if not busy:
                busy.append(True)
                act(next(count))
                busy.clear()
            return real(*args, **options)

        return call

    for owner, name in ((Path, "open"), (Path, "replace"), (Path, "unlink"), (os, "listdir")):
        patch.setattr(owner, name, hooked(getattr(owner, name)))


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_read_at_any_step_of_a_write(frontier, monkeypatch, write):
    def look():
        return [READS[name]() for name in ("status", "records", "cuts")]

    campaign(frontier)
    seen = [look()]
    with monkeypatch.context() as patch:
        before_each(patch, lambda _: seen.append(look()))
        write()
    assert [state for state, _ in itertools.groupby(seen)] == [seen[0], look()]


@pytest.mark.skipif(os.name == "nt", reason="There the write waits for the reader's open file")
@pytest.mark.parametrize("read", READS.values(), ids=READS)
@pytest.mark.parametrize("write", ["undo --replay", "restore"])
def test_a_write_at_any_step_of_a_read(frontier, monkeypatch, read, write):
    campaign(frontier)
    shutil.copytree("camp", "start")
    before = read()
    WRITES[write]()
    after = read()
    for nth in itertools.count():
        shutil.rmtree("camp")
        shutil.copytree("start", "camp")
        steps = []

        def act(step, nth=nth, steps=steps):
            if step == nth:
                steps.append(WRITES[write]())

        with monkeypatch.context() as patch:
            before_each(patch, act)
            assert read() in (before, after)
        if not steps:
            break
    assert nth > 3


def test_reads_in_other_processes(tmp_path, monkeypatch):
    monkeypatch.undo()  # of `light_pages`, which the other processes do not have
    reads = len(stress_reads.READS)
    done, wrong, _ = stress_reads.stress(tmp_path, reads, 1, "market-town", days=8)
    assert (len(done), wrong) == (reads, [])
    assert [each for each in done if "Exit" in each.answer] == []
