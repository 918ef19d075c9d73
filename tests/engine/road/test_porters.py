"""Porters between home and an outpost."""

import pytest
from far_site import HEXES, colony, outcome, quarry_camp
from play import play

# Fishcamp is 24 miles off, and has nothing to eat.
HUNGRY_CAMP = """
map.home = "0101"
places.Fishcamp = { at = "0501", store = { stock = { rations = 30 } } }
store = { treasury = 2000, stock = { rations = 3000 } }
sites.woods = { activity = "forage", stock = 100 }
sites.hills = { activity = "hunt", stock = 100 }
terrain.plains = { encounter = "0%" }
"""
PARTY = "store:the Fishcamp porters"
PEOPLE = [{"count": 6, "place": "Fishcamp", "kit": False}, {"count": 12, "kit": False}]


def camp(more="", days=30, settlers=PEOPLE):
    return play(HUNGRY_CAMP + more, days, hexes=HEXES, settlers=settlers)


def delivered(game, place):
    return [event for event in game.told("delivered") if event.get("place", "") == place]


def test_food_goes_out_in_real_days_and_the_porters_come_back_paid():
    game = camp()
    first = game.told("set_out", errand="porters")[0]
    arrival = delivered(game, "Fishcamp")[0]
    march = [e for e in game.told("travelled") if first["day"] < e["day"] <= arrival["day"]]
    assert sum(day["miles"] for day in march) == 24 and len(march) == 2  # slowed by the load
    assert game.told("ate", place=first["place"])
    assert not game.told("went_hungry")
    back = game.told("joined", left=first["place"])[0]
    assert back["members"] == first["members"] and "place" not in back
    wages = [e["wage"] for e in game.told("paid_porters") if e["day"] <= back["day"]]
    assert wages == [10] * (back["day"] - first["day"])


def test_a_days_wage_is_on_the_porters_tally():
    game = camp(days=0)
    while not game.told("set_out"):
        game.days(1)
    porter = game.told("set_out")[0]["members"][0]
    before = game.value(porter, "tally")
    assert game.days(1).value(porter, "tally") == before + 10


def test_only_free_hands_go():
    kept = [
        {"name": "Kael", "player": True, "str": 4},
        {"name": "Ada", "job": "craft", "str": 4},
        {"name": "Bram", "str": 4},
    ]
    hurt = 'events = [{ day = 0, do = "injure", who = "Bram", days = 40 }]'
    game = camp(hurt, settlers=kept + PEOPLE)
    went = {name for event in game.told("set_out") for name in event["members"]}
    assert went and not went & {"Kael", "Ada", "Bram"}


def test_nobody_goes_when_there_is_nothing_to_carry():
    rich = 'events = [{ day = 0, do = "give", to = "Fishcamp", items = { rations = 1500 } }]'
    assert not camp(rich).told("set_out")


def test_a_horse_takes_the_place_of_porters():
    def first_party(more):
        game = camp(more, 8, [{**PEOPLE[0], "count": 20}, {**PEOPLE[1], "count": 40}])
        return len(game.told("set_out")[0]["members"]), game

    with_horse, game = first_party('events = [{ day = 0, do = "give", items = { horse = 1 } }]')
    assert with_horse < first_party("")[0]
    assert game.moved("horse", taker="store:Fishcamp") == 0
    assert game.moved("horse", PARTY, "store") >= 1


def test_an_outpost_gets_coin_and_a_tool_that_it_cannot_make():
    more = """
    recipes.axe = false
    activities.gather = { tool = "axe" }
    events = [{ day = 0, do = "give", items = { axe = 9 } }]
    """
    game = camp(more)
    assert game.moved("coin", PARTY, "store:Fishcamp") > 0
    assert game.moved("axe", PARTY, "store:Fishcamp") > 0


def test_storms_and_lost_loads_leave_it_hungry():
    gale = "weather.gale = { travel = false }"
    assert camp(gale).told("went_hungry", place="Fishcamp")
    robbed = HUNGRY_CAMP.replace('"0%"', '"100%"') + (
        'encounters.outlaws = { text = "Outlaws", loses = "100%" }\nrules.outposts.mishaps = "100%"'
    )
    game = play(robbed, 30, hexes=HEXES, settlers=PEOPLE)
    assert game.told("lost_load") and game.told("went_hungry", place="Fishcamp")
    assert not game.told("encountered")  # `advance --until encounter` is for the players' road


def test_the_gm_can_send_porters_elsewhere():
    game = camp(days=0)
    while not game.told("set_out"):
        game.days(1)
    porters = game.told("set_out")[0]["members"]
    game.do("travel", who=porters, to="0202").days(6)
    assert {game.game.world.place_of(game.game.world.by_name[n]).at for n in porters} == {"0202"}
    assert delivered(game, "Fishcamp")  # others have gone instead
    assert not set(porters) & {name for e in game.told("paid_porters") for name in e["members"]}


def test_porters_who_find_the_outpost_given_up_bring_their_load_home():
    game = camp(days=0)
    while not game.told("set_out"):
        game.days(1)
    game.do("abandon", place="Fishcamp").days(8)
    assert len(game.game.world.home.settlers) == 18
    assert game.moved("rations", taker="cache:Fishcamp") == 0


def test_porters_leave_what_they_can_no_longer_carry():
    game = camp(days=0)
    while not game.told("set_out"):
        game.days(1)
    game.do("set", key="items.rations.load", value=40).days(6)
    assert game.told("lost_load", text="it was more than they could carry")
    assert delivered(game, "Fishcamp")


def test_an_outpost_stops_when_home_has_enough():
    def fish(rations):
        more = f"""
        map.home = "0101"
        places.Fishcamp.at = "0501"
        store.stock.rations = {rations}
        sites.shore = {{ activity = "forage", at = "0501", stock = 9000, modifier = 6 }}
        sites.hills = {{ activity = "hunt", stock = 1 }}
        """
        game = play(more, 30, hexes=HEXES, settlers=PEOPLE)
        return game.moved("provender", "world:land"), game.moved(
            "provisions", "store:Fishcamp", PARTY
        )

    (needed, loads), (glutted, none) = fish(60), fish(3000)
    assert loads and not none and needed > 1.5 * glutted


@pytest.mark.parametrize(("base", "days"), [("core", 80), ("northern-frontier", 180)])
def test_an_outpost_feeds_the_colony_better_than_walking_until_it_is_cut_off(base, days):
    for seed in "12":
        food = {
            way: outcome(colony(base, way), seed, days)["food"]
            for way in ("walking", "founded", "from the start", "cut off")
        }
        assert min(food["founded"], food["from the start"]) > food["walking"]
        assert food["cut off"] < food["founded"]


def test_a_camp_that_lives_on_its_porters_starves_without_them():
    supplied, cut_off = (outcome(quarry_camp("core", on), "1", 60) for on in (True, False))
    assert (supplied["lost"], supplied["hungry"]) == (0, 0)
    assert cut_off["lost"] == 12
