"""A campaign written by the first release. Every later one must replay and continue it.

The fixture is history, and is never made again. It has three days of the camp, a gift, a day's work
at real dice, a secret gift to come, a new seed, an update, a rewind past a record, and an injury.
"""

from pathlib import Path

import pytest
from camp import held, listed, state, stored


@pytest.fixture
def expected(frontier):
    return stored(1)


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
