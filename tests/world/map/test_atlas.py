import random
from collections import Counter
from itertools import pairwise

import pytest

from sim.core.errors import Refusal
from sim.core.hexes import hex_at, neighbours, ring
from sim.scenario.load import resolve
from sim.world.map.atlas import atlas_of
from sim.world.map.homes import reach

SPEEDS = {"plains": 100, "forest": 67, "swamp": 50, "water": 0, "ice": 140}


def atlas(seed="1", **tables):
    return atlas_of(resolve({"name": "Test", **tables}), seed)


@pytest.fixture(scope="module")
def lands():
    scenario = resolve({"name": "Test", "map": {"size": [20, 15]}})
    return [atlas_of(scenario, str(seed)) for seed in range(40)]


def test_a_scenario_with_no_map_has_no_atlas():
    assert atlas() is None


def test_effort_follows_terrain_and_roads():
    hexes = {"0101": "plains", "0102": "forest", "0103": "water", "0104": "swamp", "0201": "water"}
    it = atlas(map={"roads": ["0102-0104"]}, hexes=hexes)
    assert it.effort("0102", "0101") == 6000
    assert it.effort("0101", "0102") == 8955
    assert it.effort("0103", "0102") == 5970
    assert it.effort("0102", "0103") == 4000
    assert it.effort("0101", "0201") == it.effort("0101", "0100") == 0
    assert it.route("0101", "0104") == (("0101", "0102", "0103", "0104"), 8955 + 4000 + 8000)
    assert it.route("0101", "0101") == (("0101",), 0)
    assert it.route("0101", "0201") is it.route("0101", "0909") is None
    assert it.features("0102") == ("road", "coast")


@pytest.mark.parametrize("seed", range(25))
def test_routes_equal_bellman_ford(seed):
    dice = random.Random(seed)
    kinds = list(SPEEDS)[: dice.choice([4, 5])]
    cells = [hex_at(column, row) for column in range(-2, 7) for row in range(-1, 7)]
    hexes = {hex: dice.choice(kinds) for hex in cells if dice.random() < 0.9}
    roads = []
    for _ in range(dice.randrange(4)):
        roads.append([dice.choice(cells)])
        for _ in range(8):
            roads[-1].append(dice.choice(neighbours(roads[-1][-1])))
    joined = {frozenset(pair) for road in roads for pair in pairwise(road)}
    miles, road = dice.choice([1, 6, 24]), dice.choice([80, 150, 300])
    it = atlas(
        map={"miles": miles, "roads": ["-".join(each) for each in roads]},
        hexes=hexes,
        terrain={"ice": {"speed": "140%"}} if "ice" in kinds else {},
        rules={"travel": {"road": f"{road}%"}},
    )

    def cost(one, other):
        speed = SPEEDS[hexes[other]]
        if {one, other} in joined:
            return miles * 100_000 // (speed or 100) * 100 // road
        return miles * 100_000 // speed if speed else float("inf")

    steps = {(a, b): cost(a, b) for a in hexes for b in neighbours(a) if b in hexes}
    start = dice.choice(list(hexes))
    best = dict.fromkeys(hexes, float("inf")) | {start: 0}
    for _ in hexes:
        for (one, other), effort in steps.items():
            best[other] = min(best[other], best[one] + effort)
    for goal, least in best.items():
        route = it.route(start, goal)
        if least == float("inf"):
            assert route is None
        else:
            assert (route.path[0], route.path[-1]) == (start, goal)
            assert route.effort == least == sum(steps[step] for step in pairwise(route.path))


def test_a_hex_is_the_same_whatever_was_asked_before():
    one, other = atlas(map={"size": [30, 20]}), atlas(map={"size": [30, 20]})
    forwards = {hex: (one.terrain(hex), one.features(hex)) for hex in one.hexes()}
    assert other.home == one.home
    assert forwards == {hex: (other.terrain(hex), other.features(hex)) for hex in one.hexes()[::-1]}


def test_a_seed_gives_the_land_that_it_always_gave():
    """A run stores only the seed, so a change here moves the land under every campaign."""
    it = atlas(map={"size": [12, 8], "seed": "tern"})
    land = "".join(it.terrain(hex)[0] for hex in it.hexes())
    assert it.home == "0204"
    assert land[:48] == "cpfsppppcccfppppwwwwcfffwwwwcfffwcwwcpffccccphhf"
    assert land[48:] == "wcffhhhhwchhmhffwwhmmhffwhmmhwfswchhhwfswhhhccss"
    assert ["-".join(river) for river in it.rivers()] == ["0105-0204-0304"]


def test_a_maps_own_seed_wins_over_the_runs():
    def land(of_run, **keys):
        it = atlas(of_run, map={"size": [12, 9], **keys})
        return [it.terrain(hex) for hex in it.hexes()]

    assert land("a", seed="c") == land("b", seed="c") == land("c") != land("a")


def test_the_work_round_home_does_not_grow_with_the_map():
    for size in (20, 200, 500):
        scenario = resolve({"name": "Test", "map": {"size": [size, size]}})
        looked_at = 0
        for seed in range(10):
            it = atlas_of(scenario, str(seed))
            for hex in [hex for steps in range(4) for hex in ring(it.home, steps)]:
                it.features(hex)
            looked_at += len(it.ground.relief.spots)
        assert looked_at / 10 < 700


def test_a_rolled_land_is_not_noise(lands):
    counts = Counter(it.terrain(hex) for it in lands for hex in it.hexes())
    for name, spec in lands[0].scenario.terrain.items():
        assert 100 * counts[name] / counts.total() == pytest.approx(spec.share, abs=5)
    for it in lands:
        pairs = [(it.terrain(a), it.terrain(b)) for a in it.hexes() for b in neighbours(a)]
        assert sum(one == other for one, other in pairs) > len(pairs) * 0.45
        assert not {("mountains", "plains"), ("mountains", "swamp")} & set(pairs)


def test_rivers_run_down_to_water_another_river_or_the_edge(lands):
    for it in lands:
        rivers = it.rivers()
        for river in rivers:
            assert all(other in neighbours(one) for one, other in pairwise(river))
            assert all("river" in it.features(hex) for hex in river[:-1])
            heights = [it.ground.spot(hex).height for hex in river if not it.is_water(hex)]
            assert heights == sorted(heights, reverse=True)
            joins = any(river[-1] in other for other in rivers if other is not river)
            assert it.is_water(river[-1]) or joins or not all(map(it.has, neighbours(river[-1])))


def test_a_picked_home_is_a_good_one(lands):
    for it in lands:
        assert len(reach(it, it.home)) > 0.75 * sum(map(it.can_enter, it.hexes()))
        assert len({it.terrain(hex) for n in range(4) for hex in ring(it.home, n)} - {""}) >= 3
    assert sum({"river", "coast"} <= set(it.features(it.home)) for it in lands) >= 32


def test_a_land_is_rolled_to_fit_a_given_home():
    scenario = resolve({"name": "Test", "map": {"size": [12, 9], "home": "0101"}})
    for seed in range(30):
        assert len(reach(atlas_of(scenario, str(seed)), "0101")) > 40


def test_a_change_of_speed_does_not_move_the_land():
    spec = {"size": [12, 9], "home": "0101"}
    thawed = resolve({"name": "Test", "map": spec})
    frozen = resolve({"name": "Test", "map": spec, "terrain": {"water": {"speed": "100%"}}})
    for seed in map(str, range(10)):
        one, other = atlas_of(thawed, seed), atlas_of(frozen, seed)
        assert list(map(one.terrain, one.hexes())) == list(map(other.terrain, other.hexes()))


def test_the_terrains_of_a_rolled_land_are_data():
    none = {name: {"share": 0} for name in ("forest", "swamp", "plains", "water", "coast")}
    own = {"desert": {"share": 50}, "salt pan": {"share": 10, "lies": "low"}}
    it = atlas(map={"size": [20, 15]}, terrain=none | own)
    assert set(map(it.terrain, it.hexes())) == {"desert", "salt pan", "hills", "mountains"}
    assert it.can_enter(it.home)


@pytest.mark.parametrize("size", [[1, 1], [1, 30], [30, 1], [2, 2], [3, 4]])
def test_the_smallest_lands_have_a_home(size):
    scenario = resolve({"name": "Test", "map": {"size": size}})
    for seed in range(40):
        it = atlas_of(scenario, str(seed))
        assert it.can_enter(it.home)


def test_hexes_change_a_rolled_land():
    it = atlas(map={"size": [9, 9]}, hexes={"709": {"terrain": "jungle", "name": "Crow Knoll"}})
    assert (it.terrain("0709"), it.name("0709"), len(it.hexes())) == ("jungle", "Crow Knoll", 81)


def test_a_home_in_the_water_is_refused():
    with pytest.raises(Refusal, match="0102 is water"):
        atlas(map={"home": "0102"}, hexes={"0101": "plains", "0102": "water"})
