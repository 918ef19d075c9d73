import json
from pathlib import Path

import pytest

from sim.log.run import Run
from sim.scenario.load import from_data, load, to_data
from sim.world.map.atlas import atlas_of

ROLLED = '[map]\nsize = [9, 8]\nhome = "0505"\nmiles = 3\n[hexes.0404]\nname = "Old"\n'
TWO = '[hexes]\n0101 = "plains"\n0102 = "hills"\n'


def write(name, text):
    Path(name).write_text(f'name = "It"\nsettlers = [{{ count = 3 }}]\n{text}')
    return name


@pytest.mark.parametrize("heading", ["0709", "709", "07.09", '"07.09"', '"7,9"'])
def test_a_hex_is_headed_in_any_way(frontier, heading):
    write("it.toml", f'[hexes.{heading}]\nterrain = "Hills"\nname = "Crow Knoll"')
    data = frontier("check", "it.toml", "--json").json
    assert data["map"]["hexes"] == {
        "0709": {"terrain": "hills", "name": "Crow Knoll", "features": [], "secret": False}
    }
    assert data["terrain"]["hills"]["speed"] == "67%"


@pytest.mark.parametrize(
    ("own", "hexes", "named"),
    [
        ("", 72, True),
        (TWO, 72, True),
        ("[map]\nsize = [10, 10]", 100, True),
        ('[map]\nfile = "map.txt"', 3, False),
        ('[map]\nhome = "0101"\n' + TWO, 2, False),
        ("map = false\n" + TWO, 2, False),
    ],
)
def test_a_map_over_a_rolled_one(frontier, own, hexes, named):
    Path("map.txt").write_text("0101 hill\n0102 hill\n0103 hill")
    write("base.toml", ROLLED)
    found = frontier("check", write("it.toml", f'extends = "base.toml"\n{own}'), "--json").json
    assert len(found["map"]["hexes"]) == hexes
    assert ("0404" in found["hexes"]) == named


def test_a_map_can_be_removed_or_changed_by_a_setting(frontier):
    write("base.toml", ROLLED)
    assert load(write("it.toml", 'extends = "base.toml"\nmap = false')).map is None
    assert load("base.toml", ["map=false"]).map is None
    assert load("base.toml", ["hexes.2.03.terrain=swamp"]).hexes["0203"].terrain == "swamp"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("[map]\nmiles = 6", 'line 3, map: Give the map a "file"'),
        ("[map]\nsize = [20]", "size = [20, 15]"),
        ("[map]\nsize = [501, 2]", "limit here is 500"),
        ('[map]\nsize = [5, 5]\nhome = "0606"', "line 5, map.home: Hex 0606 is not on the map"),
        ('[map]\nsize = [5, 5]\nroads = ["0101 to 0303"]', "Join two hexes"),
        ('[map]\nfile = "gone.txt"', 'no file "gone.txt"'),
        ('[map]\ndrawing = "x"', "for Frontier to fill in"),
        ('[hexes.0101]\nterrain = "hils"', 'Did you mean "hills"'),
        ('[hexes.home]\nterrain = "hills"', '"home" is not a hex'),
        ('[hexes]\n0101 = "hills"\n101 = "hills"', "0101 is given twice"),
        ('[hexes]\n0101 = "water"', "No hex of the map can be walked"),
        ("map = 5", "must be a table"),
        ("hexes = 5", "must be a table"),
    ],
)
def test_a_faulty_map_is_refused(frontier, text, told):
    outcome = frontier("check", write("it.toml", text))
    assert outcome.code == 2
    assert told in outcome.err


def test_shipped_terrain_says_nothing_of_work_that_is_removed(frontier):
    scenario = load(write("it.toml", "[activities]\nhunt = false"))
    assert scenario.terrain["forest"].checks == {"forage": 1}


def test_a_stored_scenario_from_before_maps_gets_the_shipped_terrain(frontier):
    scenario = load(write("it.toml", "[activities]\nhunt = false"))
    old = json.loads(json.dumps(to_data(scenario)))
    del old["terrain"], old["rules"]["travel"]
    assert from_data(old) == scenario


def test_a_run_keeps_its_map_and_takes_edits_to_it(frontier):
    Path("map.txt").write_text("0101 hill\n0102 fin")
    write("it.toml", '[map]\nfile = "map.txt"\nhome = "0101"')
    begun = frontier("run", "it.toml", "--days", 1, "--out", "camp")
    assert '"fin" in 0102' in begun.err
    Path("map.txt").write_text("0101 hill\n0102 swamp\n0103 forest")
    assert "map: as its file now has it" in frontier("update", "camp", "it.toml").out
    Path("map.txt").unlink()
    assert frontier("record", "camp", "set hexes.0102.name=Sinks").code == 0
    assert frontier("advance", "camp", "--days", 1).code == 0
    for line in ("set map=false", "set map.home=0102"):
        assert "cannot be" in frontier("record", "camp", line).err
    atlas = atlas_of(Run.open("camp").book.scenario, "")
    assert [atlas.terrain(hex) for hex in atlas.hexes()] == ["hills", "swamp", "forest"]
    assert atlas.name("0102") == "Sinks"
