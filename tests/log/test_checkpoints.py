"""Checkpoints spare a look-up the past, and change no answer."""

import shutil
import threading
import zlib
from pathlib import Path

import orjson
import pytest

from sim import api
from sim.api import players, runs
from sim.api.live import past
from sim.log import checkpoints, packing
from sim.log.run import Run

KEPT = Path("camp/events.checkpoints")


@pytest.fixture
def camp(frontier, monkeypatch):
    """A small run that is treated as a long one is."""
    monkeypatch.setattr(checkpoints, "STRIDE", 40_000)
    monkeypatch.setattr(checkpoints, "WORTH", 1)
    monkeypatch.setattr(packing.Scroll, "SHEET", 5)
    api.run("exiles", 20, seed=7, out="camp", page=False)
    api.update("camp", "map")
    api.record("camp", "arrive name=Kael player=true")
    return "camp"


def answers(run):
    today = Run.open(run)
    told = [api.recap(run), api.recap(run, 3), today.book_at(today.day - 3)]
    for seen in (False, True):
        status = api.status(run, players=seen)
        told += [status.briefing(), status.book.values, status.holdings, status.book.scenario]
        told += [api.years(run, players=seen), api.threads(run, players=seen)]
        told += [api.life(run, "Bram", players=seen), api.why(run, "Bram", players=seen)]
    return [*told, players.known_book(today, today.day - 3).values]


def answers_from_the_log_alone(run, monkeypatch):
    shutil.rmtree("bare", ignore_errors=True)
    Path("bare").mkdir()
    shutil.copy(Path(run, "events.jsonl"), "bare")
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "WORTH", 10**12)
        return answers("bare")


@pytest.fixture
def days_read(monkeypatch):
    """Each day that is taken from a log to be gone through."""
    read, by_day = [], Run.by_day

    def counting(self, *days):
        for entries in by_day(self, *days):
            read.append(entries[0]["day"])
            yield entries

    monkeypatch.setattr(Run, "by_day", counting)
    return read


def test_every_answer_is_that_of_the_log_alone_whatever_is_done(camp, monkeypatch):
    def record(*lines, secret=False):
        return lambda: [api.record(camp, line, secret=secret) for line in lines]

    for step in [
        record("travel Kael for 2 days"),
        record("give Kael a ruby worth 5 gp", "set policy.tax_rate=300%", secret=True),
        lambda: api.advance(camp, 6),
        record("set items.provender.secret=true"),
        lambda: api.undo(camp),
        record("rename Ada to Adela"),
        record("rename Isaude to Red", "kill Bram", secret=True),
        lambda: api.advance(camp, 4),
        lambda: api.rewind(camp, 22),
        lambda: api.advance(camp, 8, seed=2),
    ]:
        step()
        assert answers(camp) == answers_from_the_log_alone(camp, monkeypatch)
    assert len({path.name.split(".")[0] for path in KEPT.iterdir()}) >= 13


def test_playing_on_keeps_them_up_and_a_new_secret_or_a_fork_does_not_spoil_them(camp, days_read):
    for _ in range(8):
        api.advance(camp, 7)
    api.record(camp, "give Kael a ruby worth 5 gp", secret=True)
    for run in (camp, api.fork(camp, out="fork").folder):
        days_read.clear()
        answers(run)
        assert min(days_read) > 50
    days_read.clear()
    api.recap(camp)
    assert days_read == [76]


@pytest.mark.parametrize("renaming", [False, True])
def test_a_long_run_keeps_the_gms_as_it_plays(frontier, days_read, monkeypatch, renaming):
    monkeypatch.setattr(checkpoints, "STRIDE", 10_000)
    monkeypatch.setattr(checkpoints, "WORTH", 1)
    rename = '[[events]]\nday = 60\ndo = "rename"\nwho = "Ada"\nto = "Adela"'
    Path("long.toml").write_text(f'name = "Long"\nextends = "exiles"\n{rename * renaming}')
    api.run("long.toml", 70, seed=7, out="long", upkeep=False)
    back = api.fork("long", 40, out="back").folder
    for run, first in (("long", 0 if renaming else 60), (back, 30)):
        days_read.clear()
        api.years(run), api.threads(run), api.life(run, "Bram"), api.why(run, "Bram")
        assert min(days_read) >= first
        assert answers(run) == answers_from_the_log_alone(run, monkeypatch)


def test_the_screen_keeps_them_up_in_a_lull(camp, days_read, monkeypatch):
    monkeypatch.setattr(past, "LULL", 0)
    before = set(threading.enumerate())
    past.Upkeep().after(api.advance(camp, 20, upkeep=False))
    for thread in set(threading.enumerate()) - before:
        thread.join()
    days_read.clear()
    api.recap(camp)
    assert days_read == [40]


def test_going_back_reads_only_from_the_last_milestone(camp, monkeypatch):
    api.advance(camp, 40)
    whole, entered = api.replay(camp, 50).book, []
    monkeypatch.setattr(
        Run, "reach", lambda run, text, reach=Run.reach: (entered.append(text), reach(run, text))
    )
    assert runs.look_back(camp, 50).book == whole
    assert sum(map(len, entered)) <= checkpoints.STRIDE


def test_they_thin_out_with_age(camp):
    for _ in range(40):
        api.why(api.advance(camp, 2), "Bram")
    assert 2 < len(list(KEPT.glob("gm-placewitness.*"))) < 9


@pytest.mark.parametrize("harm", ["torn", "empty", "foreign", "no folder can be made"])
def test_one_that_is_unsound_is_passed_over(camp, harm):
    right = answers(camp)
    files = sorted(KEPT.iterdir())
    held = [path.read_bytes() for path in files]
    for nth, path in enumerate(files):
        path.write_bytes({"torn": held[nth][:-9], "foreign": held[nth - 1]}.get(harm, b""))
    if harm == "no folder can be made":
        shutil.rmtree(KEPT)
        KEPT.touch()
    assert answers(camp) == right


def test_a_preview_leaves_none_and_can_be_looked_into(camp):
    before = sorted(Path(camp).rglob("*"))
    preview = api.advance(camp, 30, preview=True)
    told = preview.briefing(), api.recap(preview), api.status(preview).summary
    assert sorted(Path(camp).rglob("*")) == before
    played = api.advance(camp, 30)
    assert told == (played.briefing(), api.recap(camp), api.status(camp).summary)


@pytest.mark.parametrize("name", ["cli:main", "log.files:Path", "report.recall:deque", "core.x:Y"])
def test_unpacking_makes_nothing_but_frontiers_own_state(name):
    text = zlib.compress(orjson.dumps(["object", name, [], []]))
    with pytest.raises((TypeError, ImportError)):
        packing.unpack(len(text).to_bytes(4) + text)


def test_ctrl_c_skips_the_upkeep_and_the_run_stands(frontier, monkeypatch):
    def interrupted(run, played):
        raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints, "STRIDE", 10_000)
    monkeypatch.setattr("sim.report.followers.read_on", interrupted)
    done = frontier("run", "exiles", "--days", 20, "--out", "camp")
    assert done.code == 0 and "Saved in camp" in done.out and "Ctrl-C skips" in done.err
    assert Run.open("camp").day == 20
