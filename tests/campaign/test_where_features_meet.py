"""Campaigns in which two features meet, played as a GM would."""

from pathlib import Path

import pytest

from sim import api
from sim.core.errors import Refusal

OASIS = """
name = "Oasis"
parts = ["households"]
needs.water = { item = "water", lack = "thirst", deadly_after = 3 }
items.water = { cost = 1, load = 1, lot = 10 }
store = { stock = { rations = 400, water = 400 } }
settlers = [
    { name = "Kael", player = true },
    { name = "Wren", player = true },
    { name = "Ada", age = 30, purse = "90 gp" },
    { name = "Pip", age = 9 },
    { count = 6, purse = 0 },
]
terrain.plains = { lost = "0%", encounter = "0%" }
map = { home = "0101", miles = 24 }
hexes = { 0101.terrain = "plains", 0102.terrain = "plains", 0103.terrain = "plains" }

[matters.debt]
cast = { debtor = ["in debt"], lender = ["well off"] }
text = "{lender} offered to pay what {debtor} owed"
options.forgive = { events = [{ do = "forgive", who = "{debtor}" }] }
options.refuse = {}
"""


@pytest.fixture
def gm(frontier):
    """Runs a command on the campaign, and gives what it prints on one line."""
    Path("oasis.toml").write_text(OASIS, encoding="utf-8")
    done = frontier("run", "oasis.toml", "--days", 0, "--seed", 1, "--out", "oasis")
    assert done.code == 0, done.err

    def type_in(command, *words):
        done = frontier(command, "oasis", *words)
        return " ".join((done.out + done.err).split())

    return type_in


def test_a_forced_matter_is_cast_as_nearly_as_may_be_and_says_what_is_untrue(gm):
    told = gm("record", "matter debt")
    assert "Ada offered to pay" in told and "The lender" not in told
    assert 'The debtor is meant to be "in debt", and that is not true of' in told
    assert 'It is matter 1. Choose "forgive" or "refuse".' in told
    assert "each option does: frontier matters oasis" in gm("status")
    assert "Part of that made no difference: " in gm("record", "decide 1 forgive")


def test_several_records_are_taken_back_all_or_none(gm):
    api.record("oasis", "give the party 5 rations each from store")
    with pytest.raises(Refusal, match="no record 0"):
        api.undo("oasis", 2, 0)
    assert len(api.records("oasis")) == 2
    assert "record 1: give 5 rations from store to Kael Took back record 2" in gm(
        "record", "undo 1 and 2"
    )
    assert not api.records("oasis")


def test_a_child_who_sets_out_alone_takes_water(gm):
    assert "Pip loaded up with 4 water" in gm("record", "Pip travels to 0102")


def test_the_briefing_says_whose_water_ran_out(gm):
    gm("record", "put Wren at 0103")
    assert "in Wren's party, the water ran out" in gm("advance", "--days", 12)
    sheet = gm("party")
    assert "Wren is at least nine days behind on water" in sheet and "Together" not in sheet
