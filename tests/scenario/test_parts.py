"""The shipped part `map`, in scenarios and in runs that began without it."""

import shutil
from pathlib import Path

import pytest

from sim.log.run import Run
from sim.scenario.edits import with_settings
from sim.scenario.load import load

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1"
BASE = 'extends = "northern-frontier"\n'


def scenario(text):
    Path("it.toml").write_text(f'name = "It"\nsettlers = [{{ name = "Ada" }}]\n{text}')
    return load("it.toml")


def far_sites(it):
    return {name for name, site in it.sites.items() if site.terrain}


def test_the_northern_frontier_has_a_northern_map(frontier):
    hexes = frontier("check", "northern-frontier", "--json").json["map"]["hexes"]
    terrains = {each["terrain"] for each in hexes.values()}
    assert "tundra" in terrains and not terrains & {"jungle", "desert"}


def test_every_terrain_has_encounters_of_its_own():
    it = load("northern-frontier")
    assert {name for each in it.encounters.values() for name in each.terrain} == set(it.terrain)


def test_a_part_comes_after_the_entries_that_dice_follow():
    it = load("northern-frontier")
    assert list(it.weather) == ["clear", "rain", "heat", "storm", "frost", "snow", "blizzard"]
    assert not far_sites(it) & set(list(it.sites)[:13])


def test_a_shipped_entry_goes_with_what_it_names(frontier):
    whole = load("northern-frontier")
    it = scenario(
        BASE + '[activities]\nmine = false\n[sites]\n"the red bog" = false\n'
        "[traits]\nreckless.likes.mine = false\ncareful.likes.mine = false\n"
        "[terrain]\ntundra = false\n[weather]\nsnow = false"
    )
    assert far_sites(whole) - far_sites(it) == {"the rust scar"}
    assert set(whole.encounters) - set(it.encounters) == {"tusks"}
    assert "tundra" not in it.encounters["wolves"].terrain and "snow" not in it.weather
    assert "tusks" not in with_settings(whole, ["terrain.tundra=false"]).encounters
    assert not far_sites(scenario(BASE + "map = false"))


def test_the_file_that_takes_a_part_can_change_it(frontier):
    it = scenario(
        'parts = ["map"]\nmap.miles = 3\n[seasons.winter]\npace = "50%"\n'
        '[encounters]\nbear = false\n[sites."the salt lick"]\nhidden = 0'
    )
    assert (it.map.size, it.map.miles, it.seasons["winter"].pace) == ((20, 15), 3, 500_000)
    assert far_sites(it) == {"the salt lick", "the cloudberry mire", "the seal rocks"}
    assert it.sites["the salt lick"].hidden == 0 and "bear" not in it.encounters
    assert not it.weather


@pytest.mark.parametrize("top", [BASE, 'parts = ["map"]\n'])
def test_a_site_of_ones_own_owes_nothing_to_a_shipped_namesake(frontier, top):
    own = '[sites."the salt lick"]\nactivity = "forage"\nstock = 9'
    assert scenario(top + own).sites["the salt lick"] == scenario(own).sites["the salt lick"]


def test_an_unknown_part_is_refused(frontier):
    Path("it.toml").write_text('name = "It"\nparts = ["mpa"]')
    assert "line 2, parts" in frontier("check", "it.toml").err


def test_a_campaign_of_the_first_release_takes_a_map(frontier):
    shutil.copytree(FIXTURE, "camp")
    assert frontier("record", "camp", "set policy.reserve=17").code == 0
    before, past = Run.open("camp").book.scenario, Path("camp/events.jsonl").read_bytes()
    holdings = frontier("status", "camp", "--json").json["holdings"]
    assert "20 by 15 hexes" in frontier("update", "camp", "map").out
    after = Run.open("camp").book.scenario
    assert after.map and after.encounters and far_sites(after)
    assert (after.policy, after.items, after.rules) == (before.policy, before.items, before.rules)
    assert frontier("status", "camp", "--json").json["holdings"] == holdings
    assert frontier("record", "camp", "travel Kael for 2 days").code == 0
    assert frontier("advance", "camp", "--days", 5).code == 0
    assert Path("camp/events.jsonl").read_bytes().startswith(past)
    assert frontier("replay", "camp", "--verify").code == 0


def test_a_run_takes_only_what_it_lacks(frontier):
    scenario(
        '[hexes]\n0101 = "plains"\n0102 = "forest"\n[seasons.winter]\n'
        '[weather.rain]\npace = "20%"\n[sites."the salt lick"]\nactivity = "forage"\nstock = 9\n'
        '[activities.fish]\nkind = "labour"'
    )
    frontier("run", "it.toml", "--days", 1, "--out", "camp")
    before = Run.open("camp").book.scenario
    assert frontier("update", "camp", "map").code == 0
    after = Run.open("camp").book.scenario
    assert (after.map, after.weather) == (before.map, before.weather)
    assert after.sites["the salt lick"] == before.sites["the salt lick"]
    assert far_sites(after) == {"the cloudberry mire", "the seal rocks"}
    assert after.seasons["winter"].pace == 750_000
    assert frontier("record", "camp", "set seasons.winter.pace=100%").code == 0
    assert "lacks nothing" in frontier("update", "camp", "map").out


@pytest.mark.parametrize("name", ["map", "map.toml"])
def test_a_file_is_never_taken_for_the_part(frontier, name):
    frontier("run", "exiles", "--days", 1, "--out", "camp")
    Path(name).write_text("[items.harp]\ncost = 5")
    refused = frontier("update", "camp", "map")
    assert refused.code == 2 and f"./{name}" in refused.err and "map --part" in refused.err
    assert frontier("update", "camp", f"./{name}").code == 0
    assert Run.open("camp").book.scenario.map is None
    assert frontier("update", "camp", "map", "--part").code == 0
    assert Run.open("camp").book.scenario.map is not None
