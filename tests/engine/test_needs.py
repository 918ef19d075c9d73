"""Water, air and lamp oil: planned for, carried, rationed, and missed."""

import pytest
from play import play, scenario

from sim import api
from sim.core.errors import Refusal
from sim.scenario.conditions import read_condition
from sim.world.measures import holds

WATER = """
needs.water = { item = "water", lack = "thirst", deadly_after = 3 }
items.water = { cost = 1, load = 1, lot = 10 }
"""
WELL = """
activities.draw = { ability = "str", yields = "water", per = 1, needs_site = true }
sites."the well" = { activity = "draw", stock = 200, regrows = 20, room = 4 }
fortunes.drought = { text = "The well sinks", days = 90, growth = { draw = "0%" } }
"""
SUMMER = """
calendar.months = [
    { name = "Wet", days = 60, season = "wet" }, { name = "Dry", days = 40, season = "dry" },
]
seasons = { wet = {}, dry = { lean = true, growth = { draw = "0%" }, needs = { water = "150%" } } }
"""
MAP = """
map = { home = "0101", miles = 24 }
hexes = { 0101.terrain = "plains", 0102.terrain = "plains", 0103.terrain = "plains" }
"""
TEN = [{"name": "Kael", "player": True}, {"name": "Ada"}, {"count": 8}]


def keys(water=100, settlers=TEN, **more):
    return {"settlers": settlers, "store": {"stock": {"rations": 5000, "water": water}}, **more}


@pytest.mark.parametrize(("daily", "used"), [(1, 200), (0.25, 50), (0.03, 6)])
def test_everybody_uses_a_days_worth(daily, used):
    needs = {"water": {"item": "water", "daily": daily}}
    game = play("items.water.cost = 1", 20, **keys(500, needs=needs))
    assert game.moved("water", taker="world:used") == used


def test_the_colony_draws_water_unasked_and_keeps_a_reserve():
    game = play(WATER + WELL, 60, **keys(10))
    assert game.moved("water", taker="world:used") == 600
    assert 80 <= game.has("store", "water") <= 150


def test_it_lays_in_what_a_lean_season_will_not_give():
    game = play(WATER + WELL + SUMMER, 60, **keys())
    assert game.has("store", "water") >= 40 * 15 - 100  # the well holds the rest
    assert not game.days(40).told("ran_out", "died")
    assert game.moved("water", taker="world:used") == 60 * 10 + 40 * 15


def test_a_need_can_be_made_from_materials():
    ice = """
    items.ice = { cost = 1 }
    activities.cut = { yields = "ice", per = 1 }
    recipes.water = { from = "ice" }
    """
    game = play(WATER + ice, 90, **keys())
    assert game.moved("water", taker="world:used") == 900


def test_thirst_kills_in_three_to_six_days_but_never_a_players_character():
    game = play(WATER, 12, **keys(20))
    assert game.on_days("ran_out") == [3]
    days = game.on_days("died", cause="thirst")
    assert len(days) == 9 and min(days) >= 5 and max(days) <= 9
    assert list(game.game.world.by_name) == ["Kael"]


def test_a_players_own_water_is_kept_until_the_store_is_dry():
    kael = {"name": "Kael", "player": True, "carries": {"water": 5}}
    game = play(WATER, 2, **keys(4, [kael, {"name": "Ada"}]))
    assert game.has("Kael", "water") == 5
    game.days(2)
    assert game.has("Kael", "water") == 3
    assert (game.value("Kael", "without:water"), game.value("Ada", "without:water")) == (0, 200)


def test_rationing_stretches_it_and_half_rations_never_kill():
    full, cut = (play(WATER, 16, **keys(policy={"ration_below": n})) for n in (0, 10))
    assert full.told("died") and not full.told("need_rationed")
    assert cut.told("need_rationed") and not cut.told("died")


def test_a_need_that_cannot_kill_spoils_work_and_tempers():
    oil = 'items.oil.cost = 1\nneeds.light = { item = "oil", lack = "the dark", penalty = 2 }'
    ada = [{"name": "Ada", "job": "forage"}]
    rules = {"discontent": {"leave_at": 500}}
    game = play(oil, 30, settlers=ada, store={"stock": {"rations": 99}}, rules=rules)
    assert not game.told("died")
    bonuses = [event.get("bonus", 0) for event in game.told("foraged")]
    assert bonuses[:5] == [0, -2, -4, -6, -6] and bonuses[-1] == -6
    assert game.value("Ada", "grievance") == "the dark"


def test_an_ailment_can_come_of_a_lack():
    sun = 'ailments.sunstroke = { per_lack = { water = "50%" } }'
    game = play(WATER + sun, 4, **keys(20))
    assert set(game.on_days("fell_ill", ailment="sunstroke", cause="thirst")) == {3, 4}
    assert not game.told("fell_ill", day=2)


def test_travellers_draw_enough_to_come_back_on():
    game = play(WATER + MAP, **keys()).do("travel", who=["Kael", "Ada"], to="0103")
    assert game.has("store:Kael's party", "water") == 2 * (2 + 2 + 2)  # and two days for a storm
    assert game.days(2).has("store:Kael's party", "water") == 8


def test_founders_who_are_named_draw_as_travellers_do():
    game = play(WATER + MAP, **keys()).do("found", name="Saltcamp", who=["Kael", "Ada"], at="0103")
    assert game.has("store:Saltcamp", "water") == 2 * (2 + 2 + 2)


def test_porters_keep_a_dry_outpost_alive():
    camp = {"Saltcamp": {"at": "0102", "store": {"stock": {"rations": 900, "water": 15}}}}
    people = [{"count": 12}, {"count": 3, "place": "Saltcamp"}]
    supplied, cut_off = (
        play(WATER + WELL + MAP, 40, **keys(150, people, places=camp, policy={"porters": porters}))
        for porters in (True, False)
    )
    assert not supplied.told("died", "ran_out")
    assert len(cut_off.told("died", cause="thirst", place="Saltcamp")) == 3


@pytest.mark.parametrize(
    ("text", "first", "later"),
    [
        ("at least 10 days of water", True, False),
        ("at least 11 days of water", False, False),
        ("no thirst", True, False),
        ("out of water", False, True),
        ("thirst in the last 5 days", False, True),
    ],
)
def test_conditions_see_it(text, first, later):
    game = play(WATER, **keys())
    condition = read_condition(text, game.scenario, [])
    assert holds(game.game.world.home, condition) == first
    assert holds(game.days(11).game.world.home, condition) == later


@pytest.mark.parametrize(
    ("need", "said"),
    [
        ({"item": "rations"}, "Food is a need already"),
        ({"item": "wter"}, '"water"'),
        ({"item": "water", "daily": 0}, "from 0.01"),
    ],
)
def test_a_faulty_need_is_refused(need, said):
    with pytest.raises(Refusal, match=said):
        scenario("items.water.cost = 1", needs={"drink": need})


def test_advice_has_an_answer_to_a_drought():
    drought = [{"day": 1, "do": "fortune", "fortune": "drought"}]
    colony = scenario(WATER + WELL, **keys(events=drought, days=35))
    advice = api.advise(colony, runs=100, seed="1", jobs=1)
    assert advice.variants[0].risks["out of water"].p == 1
    assert advice.variants[0].chief_cause == "thirst"
    assert "water" in advice.advice.actions[0].name
