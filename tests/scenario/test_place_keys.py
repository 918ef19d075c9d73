"""Places, sites and journeys, against the map and the scenario's other names."""

from pathlib import Path

import pytest

from sim.engine.game import Game
from sim.scenario.load import load

MAP = """
[map]
home = "0101"
[hexes]
0101 = "plains"
0102 = { terrain = "forest", name = "Crow Wood" }
0103 = "water"
0104 = "hills"
"""
CAMP = '[places.Camp]\nat = "0102"\n'
POOL = '[sites.pool]\nactivity = "forage"\nstock = 9\n'


def write(text):
    Path("it.toml").write_text(f'name = "It"\n{text}\n[[settlers]]\nname = "Ada"\n')
    return "it.toml"


def event(do, **keys):
    return f'[[events]]\nday = 3\ndo = "{do}"\n' + "".join(f"{k} = {keys[k]!r}\n" for k in keys)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (CAMP, "line 3, places.Camp.at: There is no map"),
        (POOL + 'at = "0102"', "line 5, sites.pool.at: There is no map"),
        (POOL + 'at = "0909"' + MAP, "line 5, sites.pool.at: Hex 0909 is not on the map"),
        (POOL + 'at = "0103"' + MAP, "line 5, sites.pool.at: Hex 0103 is water"),
        ('[places.A]\nat = "0103"' + MAP, "line 3, places.A.at: Hex 0103 is water"),
        ('[places.A]\nat = "0101"' + MAP, "line 3, places.A.at: Home is at 0101"),
        ('[places.A]\nat = "0101"\n[hexes]\n0101 = "hills"', "line 3, places.A.at: Home is at"),
        (CAMP + '[places.B]\nat = "0102"' + MAP, 'line 5, places.B.at: "Camp" is at 0102'),
        ('[places.ada]\nat = "0102"' + MAP, 'line 2, places.ada: "ada" is a settler'),
        ('[places.Home]\nat = "0102"' + MAP, "is what home is called"),
        (CAMP + "[markets.camp]" + MAP, '"Camp" is a market'),
        (event("travel", who="Ada", to="0102"), "line 6, events[1].to: There is no map"),
        (event("travel", who="Ada", to="0103") + MAP, "line 6, events[1].to: Hex 0103 is water"),
        (event("put", who="Ada", at="0707") + MAP, "line 6, events[1].at: Hex 0707 is not on"),
        (event("found", who="Ada", name="B", at="0101") + MAP, "Home is at 0101"),
        (event("found", who="Ada", name="B", at="pool") + POOL, "An outpost needs a map"),
        (event("reveal", hexes=["0102", "0808"]) + MAP, "Hex 0808 is not on the map"),
    ],
)
def test_what_cannot_be_there_is_refused_by_its_line(frontier, text, told):
    outcome = frontier("check", write(text))
    assert outcome.code == 2 and told in outcome.err
    assert frontier("run", "it.toml", "--days", 1).code == 2


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (event("travel", who="Ada", to="Crow Wod") + MAP, 'Did you mean "Crow Wood"?'),
        (event("travel", who=["Ada", "Adda"], days=2), 'names "Adda"'),
        (event("abandon", place="Fishcamp") + MAP, 'names "Fishcamp", and nowhere'),
        ('[places.Far]\nat = "0104"' + MAP, "no way on foot from home to Far (0104)"),
        (CAMP + MAP, 'Nobody lives at "Camp"'),
        (POOL + 'terrain = "river"', "there is no map, so it is nowhere"),
    ],
)
def test_what_is_unlikely_to_work_is_pointed_out(frontier, text, told):
    assert told in " ".join(frontier("check", write(text), "--json").json["warnings"])


def test_names_that_events_give_are_known_to_later_ones(frontier):
    text = event("cache", name="Hoard", items="1 rations", **{"from": "Ada"})
    text += event("give", to="Ada", items="1 rations", **{"from": "Hoard"})
    text += event("travel", who="the party", to="Hoard") + event("put", who="Ada", at="0103")
    assert frontier("check", write(text + MAP), "--json").json["warnings"] == []


def test_check_tells_where_places_and_sites_lie(frontier):
    text = CAMP + 'store.stock = "4 rations"\n[[settlers]]\ncount = 2\nplace = "camp"\n'
    text += POOL + 'terrain = ["forest", "rivr"]\ndistance = 2\n'
    text += '[sites.bog]\nactivity = "hunt"\nstock = 9\nterrain = "swamp"'
    out = frontier("check", write(text + MAP)).out
    assert "Camp  0102 forest  3 hours from home; two settlers; 4 rations" in out
    assert "pool  forage  0102 forest" in out and "No faults found" in out
    assert 'No hex is "rivr"' in out and 'No hex is "swamp", so "bog" is nowhere' in out


def test_a_land_is_rolled_to_suit_its_places(frontier):
    it = load(write('[map]\nsize = [8, 8]\n[places.A]\nat = "0101"\n[places.B]\nat = "0808"'))
    for seed in range(8):
        atlas = Game.found(it, str(seed)).world.atlas
        assert all(atlas.route(atlas.home, at).effort for at in ("0101", "0808"))


def test_water_on_a_rolled_land_is_refused_before_a_run_and_in_one(frontier):
    rolled = '[map]\nsize = [8, 8]\nseed = "gull"\n'
    hexes = frontier("check", write(rolled), "--json").json["map"]["hexes"]
    sea = next(at for at in hexes if hexes[at]["terrain"] == "water")
    frontier("run", "it.toml", "--days", 1, "--out", "camp")
    write(f'[places.A]\nat = "{sea}"\n{rolled}')
    assert f"line 3, places.A.at: Hex {sea} is water" in frontier("check", "it.toml").err
    log = Path("camp/events.jsonl").read_bytes()
    assert f"Hex {sea} is water" in frontier("update", "camp", "it.toml").err
    assert Path("camp/events.jsonl").read_bytes() == log


@pytest.mark.parametrize(
    ("cells", "tables", "places"),
    [
        (("camp", "Home"), CAMP + MAP, ["Camp", None]),
        (("Camp", "-"), CAMP + MAP, ["Camp", None]),
        (("Camp", "the old country"), CAMP + MAP, None),
        (("York", "home"), "", None),
    ],
)
def test_a_rosters_place_is_read_only_if_it_names_places(frontier, cells, tables, places):
    Path("folk.csv").write_text("Name,Place\nBo,{}\nCy,{}\n".format(*cells))
    found = frontier("check", write(f'roster = "folk.csv"\n{tables}'), "--json").json
    assert [it["place"] for it in found["settlers"][:2]] == (places or [None, None])
    assert ("Columns not read: Place" in " ".join(found["assumed"])) == (places is None)


def test_a_catalogues_animals_are_read_only_by_their_figures(frontier):
    Path("list.csv").write_text("Item,Cost,Carries,Eats,Mile\nMule,8 gp,120,hay,x\n")
    found = frontier("check", write('catalogue = "list.csv"'), "--json").json
    assert found["items"]["Mule"]["carries"] == 120
    assert "Columns not read: Eats, Mile" in " ".join(found["assumed"])
