"""A campaign written by 0.2.0. Every later release must replay and continue it.

The fixture is history, and is never made again. It has a map, households, water, a matter decided
and one open, a party, a cache, an outpost, secrets, a renaming, an update, a new seed and a rewind.
"""

from pathlib import Path

import pytest
from camp import held, listed, state, stored


@pytest.fixture
def expected(frontier):
    return stored(2)


def test_it_replays_to_the_state_that_it_was_left_in(frontier, expected):
    assert frontier("replay", "camp", "--verify").code == 0
    assert state(frontier, command="replay") == state(frontier) == expected["today"]
    told = frontier("replay", "camp").out
    assert "The founders of Oakwatch walked 12 miles" in " ".join(told.split())


def test_its_secrets_are_still_kept_and_its_new_name_is_told_back(frontier, expected):
    for_gm, for_players = (frontier("replay", "camp", *who).out for who in ([], ["--players"]))
    assert "spy" in for_gm and "spy" not in for_players
    assert "Adela began to court" in for_players


def test_it_goes_on_with_its_schedule_its_matter_and_its_cut_record(frontier, expected):
    past = Path("camp/events.jsonl").read_bytes()
    assert {n: it for n, it in listed(frontier).items() if it != "made"} == {
        7: "scheduled",
        10: "cut",
    }
    assert frontier("record", "camp", "redo").code == 0
    assert frontier("record", "camp", "decide 2 refuse").code == 0
    today = frontier("advance", "camp", "--days", 10, "--json").json
    assert today["summary"]["day"] == 19
    assert held(frontier, "settler:Kael", "harp") == 1
    assert listed(frontier)[7] != "scheduled"
    assert Path("camp/events.jsonl").read_bytes().startswith(past)
    assert frontier("replay", "camp", "--verify").code == 0


def test_its_cut_can_be_restored(frontier, expected):
    assert frontier("rewind", "camp", "--restore", 1).code == 0
    assert state(frontier) == expected["before the rewind"]
