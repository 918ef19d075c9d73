"""Days, meals and spoilage on the road, against values worked out by hand."""

import math

import pytest
from play import Play, play, scenario

from sim.core.errors import Refusal

# Nothing is left to chance but what a test puts back.
SAFE = {
    kind: {"lost": "0%", "encounter": "0%"} for kind in ("plains", "forest", "mountains", "coast")
}
KEEPS = {"biscuit": {"cost": 1, "load": 1, "meals": 1, "spoils": "0%"}}
STONE = {"stone": {"cost": 1, "load": 1}}


def column(*terrain):
    """Hexes 0101, 0102 and so on: home is the first."""
    return {f"01{row:02}": {"terrain": kind} for row, kind in enumerate(terrain, 1)}


def party(*packs, land=("plains",) * 13, seed=1, terrain=SAFE, roads=(), **keys):
    """Wren, Kael and Isa, as many as there are packs. Each has a light load of 24."""
    names = ["Wren", "Kael", "Isa"]
    people = [
        {"name": name, "player": True, "str": 0, "carries": pack}
        for name, pack in zip(names, packs, strict=False)
    ]
    if land:
        keys |= {"map": {"home": "0101", "roads": list(roads)}, "hexes": column(*land)}
    keys = {"items": KEEPS | STONE, "terrain": terrain, "settlers": people, **keys}
    return Play(scenario(**keys), seed)


def days_to(game, to, **keys):
    game.do("travel", who="the party", to=to, **keys).days(40)
    return game.on_days("reached")[0]


@pytest.mark.parametrize(
    ("terrain", "days"),
    [("plains", 3), ("forest", 5), ("mountains", 6)],  # 72 miles at 24, 16 and 12 a day
)
def test_the_land_sets_the_pace(terrain, days):
    game = party({"biscuit": 10}, land=[terrain] * 13)
    assert days_to(game, "0113") == days
    assert sum(day["miles"] for day in game.told("travelled")) == 72


def test_a_road_is_half_as_fast_again():
    assert days_to(party({"biscuit": 10}, roads=["0101-0113"]), "0113") == 2


@pytest.mark.parametrize(
    ("load", "days"), [(24, 3), (25, 4), (36, 4), (37, 6), (48, 6), (49, 12), (96, 12)]
)
def test_load_sets_the_pace(load, days):
    assert days_to(party({"stone": load}), "0113") == days


def test_too_great_a_load_goes_nowhere_and_says_so():
    game = party({"stone": 97}).do("travel", who="Wren", to="0113").days(3)
    assert [day["halt"] for day in game.told("travelled")] == ["load"] * 3


def test_the_load_is_shared():
    assert days_to(party({"stone": 48}, {}), "0113") == 3


def test_an_animal_carries_while_it_is_fed():
    fed = party({"stone": 100, "horse": 1, "biscuit": 20})
    assert days_to(fed, "0113") == 3
    assert sum(move[3] for e in fed.told("fed_animals")[:4] for move in e.get("moves", [])) == 2
    unfed = party({"stone": 100, "horse": 1}).do("travel", who="Wren", to="0113").days(3)
    assert [day.get("halt") for day in unfed.told("travelled")] == [None, "load", "load"]


def test_water_bars_the_way():
    with pytest.raises(Refusal, match="no way on foot from 0101 to 0103"):
        party({}, land=["plains", "water", "plains"]).do("travel", who="Wren", to="0103")


def test_travellers_eat_a_meal_a_day_from_any_pack_and_the_most_perishable_first():
    wilts = {"greens": {"cost": 1, "load": 1, "meals": 1, "spoils": "0.0001%"}}
    game = party(
        {"biscuit": 6}, {"greens": 4}, items=KEEPS | wilts, store={"stock": {"rations": 50}}
    )
    game.do("travel", who="the party", to="0113").days(6)
    assert [meal["item"] for meal in game.told("ate")] == ["greens"] * 4 + ["biscuit"] * 6
    assert game.on_days("went_hungry") == [6, 6]
    assert game.moved("rations", taker="world:eaten") == 0


@pytest.mark.parametrize("how", ["travel", "away"])
def test_food_spoils_on_the_road_at_its_own_rate(how):
    """Each night one is eaten and then a tenth of the rest spoils."""
    expected, left = 60.0, []
    for _ in range(6):
        expected = (expected - 1) * 0.9
    for seed in range(150):
        game = party({"provender": 60}, land=(), seed=seed).do(how, who="Wren", days=7).days(6)
        assert game.moved("provender", taker="world:eaten") == 6
        left.append(game.has("Wren", "provender"))
    mean = sum(left) / len(left)
    error = math.sqrt(sum((each - mean) ** 2 for each in left)) / len(left)
    assert abs(mean - expected) < 3 * error < 1


def test_with_no_map_a_party_is_back_on_the_day():
    game = party({"biscuit": 9}, land=()).do("travel", who="Wren", days=6).days(7)
    assert game.on_days("travelled") == [1, 2, 3, 4, 5, 6]
    assert game.on_days("reached") == [6]
    assert not game.value("Wren", "place")


def test_players_characters_grow_hungry_and_are_never_harmed():
    game = party({}, {}).do("travel", who="the party", to="0113").days(40)
    assert game.value("Wren", "hunger") == game.value("Kael", "hunger") == 4000
    assert not game.told("died", "fell_ill", "foraged", "hunted")


def test_settlers_in_camp_look_for_food_and_can_starve():
    def camp(terrain):
        land = {"map": {"home": "0101"}, "hexes": column("plains", terrain)}
        game = play(settlers=[{"name": "Ada", "wis": 0}], **land)
        return game.do("put", who="Ada", at="0102").days(45)

    assert camp("forest").told("foraged", "hunted") and not camp("forest").told("died")
    assert camp("desert").told("went_hungry", cause="the packs were empty")


@pytest.mark.parametrize(("sky", "miles"), [({"pace": "50%"}, 12), ({"travel": False}, 0)])
def test_weather_slows_a_party_or_holds_it_up(sky, miles):
    game = party({"biscuit": 10}, weather={"foul": sky}).do("travel", who="Wren", to="0113")
    assert [day["miles"] for day in game.days(3).told("travelled")] == [miles] * 3


def test_foraging_on_the_march_finds_food_as_often_as_the_rules_say():
    days = finds = 0
    for seed in range(20):
        game = party({"biscuit": 20}, land=["plains"] * 99, seed=seed)
        game.do("travel", who="Wren", to="0199", foraging=True).days(20)
        days, finds = days + 20, finds + len(game.told("gleaned"))
    assert abs(finds - 0.17 * days) < 3 * math.sqrt(days * 0.17 * 0.83)


def test_getting_lost_costs_the_day_but_not_on_a_road_or_a_known_way():
    maze = {"plains": {"lost": "50%", "encounter": "0%"}}
    game = party({"biscuit": 20}, terrain=maze, seed=2)
    days = days_to(game, "0113")
    assert days == 3 + len(game.told("got_lost")) > 3
    game.do("travel", who="Wren", to="home").days(3)
    assert game.on_days("reached") == [days, 43]
    for seed in range(8):
        assert days_to(party({}, terrain=maze, roads=["0101-0113"], seed=seed), "0113") == 2


def test_an_encounter_is_told_and_takes_nothing_from_players_characters():
    busy = {"plains": {"lost": "0%", "encounter": "100%"}}
    thieves = {"thieves": {"count": "2", "text": "{count} thieves", "loses": "100%"}}
    game = party({"biscuit": 9}, terrain=busy, encounters=thieves)
    game.do("travel", who="Wren", to="0113").days(2)
    assert [met["text"] for met in game.told("encountered")] == ["2 thieves"] * 2
    assert game.has("Wren", "biscuit") == 7


def test_a_party_sees_the_hexes_beside_its_way_and_finds_what_is_in_them():
    pool = {"pool": {"activity": "forage", "at": "0104", "hidden": 3, "stock": 100}}
    game = party({"biscuit": 9}, sites=pool)
    assert not game.value("map", "explored:0103")
    game.do("travel", who="Wren", to="0105").days(1)
    known = [row for row in range(1, 14) if game.value("map", f"explored:01{row:02}")]
    assert known == [1, 2, 3, 4, 5, 6]
    assert game.told("discovered", site="pool", who="Wren")


def test_famished_settlers_stop_to_look_for_food():
    game = play(settlers=[{"name": "Ada"}, {"name": "Bram"}])
    game.do("travel", who=["Ada", "Bram"], days=40, terrain="forest").days(40)
    assert game.on_days("travelled", halt="work")[0] == 4
    assert game.on_days("reached") == [40] and not game.told("died")


def test_a_party_that_splits_keeps_its_journey_and_its_name_goes_with_its_namesake():
    game = party({"biscuit": 9}, {"biscuit": 9}, {"biscuit": 9})
    game.do("travel", who=["Kael", "Isa", "Wren"], to="0113").days(1)
    game.do("travel", who="Wren", to="home").days(2)
    reached = {event["place"]: (event["day"], event["at"]) for event in game.told("reached")}
    assert reached == {"Wren's party": (2, "0101"), "Kael's party": (3, "0113")}


WATER = {
    "items": KEEPS | STONE | {"water": {"cost": 1, "load": "0.1"}},
    "needs": {"water": {"item": "water", "daily": 1, "lack": "thirst", "deadly_after": 2}},
}


def settlers(pack, to="0109", **keys):
    """Ada is sent two days from home, to a land that gives nothing."""
    barren = {"plains": {"lost": "0%", "encounter": "0%", "checks": {"forage": -30, "hunt": -30}}}
    people = [{"name": "Ada", "str": 0, "carries": pack}]
    return party(settlers=people, terrain=barren, **keys).do("travel", who="Ada", to=to)


def came_home(game):
    assert not game.told("died", on_road=True)
    return game.on_days("reached", goal="home")


def test_settlers_turn_for_home_while_their_water_will_get_them_there():
    game = settlers({"biscuit": 20, "water": 8}, **WATER).days(8)
    assert game.on_days("running_short", need="water", turns=True) == [6]
    assert came_home(game) == [8] and not game.told("ran_out", on_road=True)


def test_they_turn_on_the_way_out_unless_they_know_of_water_ahead():
    pack = {"biscuit": 20, "water": 4}
    game = settlers(pack, "0113", **WATER).days(4)
    assert game.on_days("running_short") == [2] and came_home(game) == [4]
    spring = {"activity": "forage", "yields": "water", "at": "0113", "stock": 900, "modifier": 20}
    game = settlers(pack, "0113", sites={"spring": spring}, **WATER).days(12)
    assert game.on_days("reached") == [3] and not game.told("running_short", "died")


def test_they_do_not_stop_to_forage_while_the_water_runs_out():
    game = settlers({"water": 6}, "0113", **WATER).days(6)
    assert came_home(game) == [6]


def test_settlers_leave_a_land_that_does_not_feed_them():
    game = settlers({"biscuit": 6}).days(12)
    [turn] = game.told("running_short", turns=True)
    assert (turn["day"], turn["at"], "need" in turn) == (8, "0109", False)
    assert came_home(game) == [10]


def test_they_make_for_the_nearest_outpost_and_leave_what_they_cannot_carry():
    game = settlers({"biscuit": 4}, places={"Fishcamp": {"at": "0110"}})
    game.do("arrive", name="Bram", place="Fishcamp", player=True).days(2)
    game.do("give", to="Ada", items={"stone": 200}).days(6)
    assert game.told("reached", goal="Fishcamp")
    assert (game.has("Ada", "stone"), game.has("cache:Ada's load", "stone")) == (48, 152)


def test_players_characters_stay_and_the_gm_is_warned_once_while_they_can_get_home():
    game = party({"biscuit": 8}).do("travel", who="Wren", to="0109").days(12)
    [warning] = game.told("running_short")
    assert (warning["day"], warning["days"], warning["way"]) == (5, 3, 2)
    assert game.value("place:Wren's party", "at") == "0109"
    game.do("give", to="Wren", items={"biscuit": 8}).days(12)
    assert game.on_days("running_short") == [5, 17]


def test_a_party_with_just_enough_for_its_way_home_gets_no_warning():
    game = party({"biscuit": 2}).do("put", who="Wren", at="0109")
    assert not game.do("travel", who="Wren", to="home").days(3).told("running_short")


BUSY = {"plains": {"lost": "0%", "encounter": "100%"}}


@pytest.mark.parametrize("size", [2, 100])
def test_what_was_met_yesterday_is_not_met_today(size):
    table = {f"thing {nth}": {"text": "A thing"} for nth in range(size)}
    game = party({}, terrain=BUSY, encounters=table).do("travel", who="Wren", to="0105").days(25)
    met = {event["day"]: event["encounter"] for event in game.told("encountered")}
    assert len(met) > 20 and all(met.get(day + 1) != name for day, name in met.items())
    assert len(set(met.values())) == min(size, 25)


def test_nothing_is_met_in_the_hex_of_home():
    game = party({"stone": 97}, terrain=BUSY).do("travel", who="Wren", to="0105").days(2)
    assert not game.told("encountered")
    game.do("put", who="Wren", at="0104").do("take", from_="Wren", items={"stone": 97})
    game.do("travel", who="Wren", to="home").days(2)
    assert [met["at"] for met in game.told("encountered")] == ["0102"]


@pytest.mark.parametrize("secrets", [(False, True, False), (True, False, True)])
def test_a_party_keeps_its_name_as_it_goes_in_and_out_of_secret(secrets):
    game = party({"biscuit": 9}, {"biscuit": 9})
    for secret in secrets:
        game.do("travel", who="the party", to="0113", secret=secret).days(1)
        assert game.value("Wren", "place") == "Wren's party"
        assert game.value("place:Wren's party", "secret") == secret


@pytest.mark.parametrize("secret", [False, True])
def test_the_rest_are_as_secret_as_they_were_when_the_namesake_leaves(secret):
    game = party({"biscuit": 9}, {"biscuit": 9})
    game.do("travel", who="the party", to="0113", secret=secret).days(1)
    game.do("travel", who="Wren", to="0112", secret=not secret)
    assert [game.value(who, "place") for who in ("Wren", "Kael")] == [
        "Wren's party",
        "Kael's party",
    ]
    assert game.value("place:Kael's party", "secret") == secret
    assert game.value("place:Wren's party", "secret") != secret
