"""A campaign written by the first release. Every later one must replay and continue it.

`python tests/test_format_1.py` made the fixture. It is history: leave it be after a release.
"""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from camp import CAMP, held, listed, state

from sim import api

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture
def expected(frontier):
    shutil.copytree(FIXTURE, "camp")
    return json.loads((FIXTURE / "expected.json").read_text(encoding="utf-8"))


def test_it_replays_to_the_state_that_it_was_left_in(frontier, expected):
    assert frontier("replay", "camp", "--verify").code == 0
    assert state(frontier, command="replay") == state(frontier) == expected["today"]
    assert frontier("replay", "camp").code == frontier("status", "camp").code == 0


def test_it_goes_on_with_its_schedule_its_update_and_its_cut_record(frontier, expected):
    past = Path("camp/events.jsonl").read_bytes()
    assert listed(frontier) == {
        1: "made",
        2: "made",
        3: "scheduled",
        4: "made",
        6: "made",
        5: "cut",
    }
    assert frontier("record", "camp", "redo").code == 0
    assert frontier("advance", "camp", "--days", 10, "--json").json["summary"]["day"] == 18
    assert [held(frontier, "settler:Kael", item) for item in ("harp", "sword")] == [1, 1]
    assert Path("camp/events.jsonl").read_bytes().startswith(past)
    assert frontier("replay", "camp", "--verify").code == 0


def test_its_reasons_in_prose_are_still_told(frontier, expected):
    assert (
        "Under a standing order, Ada foraged" in frontier("replay", "camp", "--settler", "Ada").out
    )
    told = frontier("replay", "camp", "--event", "chose").out
    assert "Ada was laid up with an injury" in told and "as a player's character" in told


def test_its_cut_can_be_restored(frontier, expected):
    assert frontier("rewind", "camp", "--restore", 1).code == 0
    assert state(frontier) == expected["before the rewind"]


def make(folder):
    (folder / "camp.toml").write_text(CAMP, encoding="utf-8")
    (folder / "harp.toml").write_text('[items.harp]\ncost = "2 gp"', encoding="utf-8")
    run = api.run(folder / "camp.toml", 3, seed=7, out=folder / "camp")
    api.record(run, "give Ada 5 rations", note="From the river folk")
    api.record(run, "forage Kael rolled 14")
    api.record(run, "give Kael a sword", day=12, secret=True)
    api.advance(run, 2, seed="owl")
    api.update(run, folder / "harp.toml")
    api.advance(run, 2)
    cut = api.record(run, "give Kael a harp")
    api.rewind(run, 6)
    api.record(run, "injure Ada for 5 days")
    today = api.advance(run, 2)
    shutil.rmtree(FIXTURE, ignore_errors=True)
    shutil.copytree(
        run.folder, FIXTURE, ignore=shutil.ignore_patterns("*.cache", "*.lock", "*.html")
    )
    states = {
        name: {"summary": colony.summary, "holdings": colony.holdings}
        for name, colony in (("today", today), ("before the rewind", cut))
    }
    (FIXTURE / "expected.json").write_text(json.dumps(states, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
