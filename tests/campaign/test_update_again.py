"""`update` brings what has changed in the file, and leaves what has changed in the run."""

import shutil
from pathlib import Path

import pytest
from camp import CAMP, found

from sim import api

ROPE = '[items."rope, 50 ft"]\ncost = {}\n'
SET_ROPE = 'items."rope, 50 ft".cost={}'


def rope():
    return api.status("camp").book.scenario.items["rope, 50 ft"].cost


def set_rope(cost):
    api.record("camp", "set", SET_ROPE.format(cost))


def update(cost, file="camp.toml", more=""):
    """With the whole scenario, or with a small file that has only the rope."""
    whole = CAMP.replace("cost = 10", f"cost = {cost}")
    Path(file).write_text((whole if "camp" in file else ROPE.format(cost)) + more, encoding="utf-8")
    return api.update("camp", file)


def test_the_original_file_brings_only_its_edits(frontier):
    found(frontier, 1)
    set_rope(25)
    api.record("camp", "set policy.relief=false")
    same = update(10)
    assert same.records == []
    assert "items.rope, 50 ft.cost stays 25" in " ".join(same.notes)
    for harp in (7, 8):
        scenario = update(10, more=f"[items.harp]\ncost = {harp}").book.scenario
        assert (scenario.items["harp"].cost, rope(), scenario.policy.relief) == (harp, 25, False)


@pytest.mark.parametrize("file", ["camp.toml", "prices.toml"])
def test_an_edit_wins_once_and_so_does_an_edit_back(frontier, file):
    found(frontier, 1)
    costs = []
    for in_file in (12, 12, 10, 10):
        set_rope(25)
        update(in_file, file)
        costs.append(rope())
    assert costs == [12, 25, 10, 25]


def test_a_file_that_was_edited_to_agree_with_a_set_does_not_revert_the_next(frontier):
    found(frontier, 1)
    set_rope(25)
    update(25)
    set_rope(40)
    update(25)
    assert rope() == 40


def test_the_original_file_leaves_what_another_file_brought(frontier):
    found(frontier, 1)
    update(12, "fair.toml")
    update(10, "camp copy.toml")
    assert rope() == 12
    set_rope(25)
    for file in ("fair.toml", "fair renamed.toml", "camp.toml"):
        update(12, file)
        assert rope() == 25


def test_a_setting_that_the_run_began_with_stays_until_the_file_is_edited(frontier):
    Path("camp.toml").write_text(CAMP, encoding="utf-8")
    api.run("camp.toml", 1, 7, [SET_ROPE.format(25)], "camp", page=False)
    update(10)
    assert rope() == 25
    update(11)
    assert (rope(), api.verify("camp")) == (11, None)


def test_a_scheduled_set_stays_too(frontier):
    found(frontier, 1, '[[events]]\nday = 2\ndo = "set"\nkey = "markets.stall.every"\nvalue = 9')
    api.advance("camp", 2)
    assert api.update("camp", "camp.toml").book.scenario.markets["stall"].every == 9


def test_a_run_of_the_first_release_keeps_its_sets(frontier):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1", "camp")
    set_rope(25)
    api.record("camp", "set items.harp.cost=3")
    Path("harp.toml").write_text('[items.harp]\ncost = "2 gp"', encoding="utf-8")
    assert api.update("camp", "harp.toml").records == update(10).records == []
    assert (rope(), update(11).book.scenario.items["harp"].cost, rope()) == (25, 3, 11)
