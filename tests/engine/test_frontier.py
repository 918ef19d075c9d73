"""Each part of the living frontier, switched on by itself in a small colony."""

from collections import Counter
from itertools import pairwise

import pytest
from play import play

from sim.scenario.model.commands import Buy, Sell

STORE = {"treasury": "50 gp", "stock": {"rations": 3000}}
YEAR = """
calendar.months = [
    { name = "Green", days = 20, season = "summer" },
    { name = "White", days = 20, season = "winter" },
]
"""
BUILDERS = """
items.wood = { cost = 1, load = 2 }
activities.woodcut = { ability = "str", yields = "wood", per = 1 }
activities.build = { kind = "build", ability = "str", wage = 10 }
"""


def colony(text, days, *settlers, stock=None, **keys):
    store = {**STORE, "stock": {**STORE["stock"], **(stock or {})}}
    return play(text, days, settlers=list(settlers), **{"store": store, **keys})


def ada(job, **more):
    return {"name": "Ada", "job": job, **more}


def bonuses(game, kind="foraged"):
    return [day["bonus"] for day in game.told(kind)]


def test_a_gm_adds_content_in_toml_alone_and_settlers_use_it_unprompted():
    text = """
    start_date = "3 Ebb 7"
    beds = 0
    calendar.months = [
        { name = "Ebb", days = 9, season = "dry" }, { name = "Flood", days = 11, season = "wet" },
    ]
    seasons = { dry = {}, wet = { checks = { dive = 2 } } }
    items.oysters = { cost = 1, meals = 1, spoils = "20%" }
    activities.dive = { ability = "con", yields = "oysters", per = 1 }
    activities.build = { kind = "build", ability = "str", wage = 10 }
    buildings."stilt house" = { materials = { materials = 40 }, labour = 80, beds = 4 }
    budget.tithe = { amount = 1, order = 5, to = "outside" }
    store.treasury = "10 gp"
    settlers = [{ count = 8, con = 0 }]
    """
    game = play(text, 60)
    assert game.on_days("season_began", season="wet") == [8, 28, 48]
    assert {0, 2} <= {day["bonus"] for day in game.told("gathered", activity="dive")}
    assert game.told("ate", item="oysters")
    assert game.value("building:stilt house", "standing") == 2
    assert game.moved("coin", taker="world:outside") > 0
    assert any(budget["lines"]["tithe"] for budget in game.told("paid_budget"))


def test_under_the_core_rules_none_of_it_happens():
    kinds = {event["event"] for event in colony("", 200, {"count": 12}).events}
    frontier = """weather_changed fortune fell_ill injured tool_broke building_begun left learned
        party_arrived burned_fuel scouted died"""
    assert "foraged" in kinds and not kinds & set(frontier.split())


# ---- The sky


def test_seasons_tempers_and_weather_stack_on_checks_and_spoilage():
    text = """
    seasons.summer = {}
    seasons.winter = { checks = { forage = -4 }, spoilage = "50%" }
    tempers.hard = { seasons = { winter = 1 }, checks = { outdoors = -2 } }
    weather.snow = { seasons = { winter = 1 }, checks = { outdoors = -1 }, spoilage = "50%" }
    """
    game = colony(YEAR + text, 45, ada("forage"))
    assert bonuses(game) == [0] * 20 + [-7] * 20 + [0] * 5
    cold = play(YEAR + text, 1, start_date="1 White 1", store={"stock": {"provender": 1000}})
    assert cold.moved("provender", taker="world:spoiled") == 25


def test_weather_comes_in_spells_which_a_new_season_cuts_short():
    text = """
    seasons = { summer = {}, winter = {} }
    weather.sun = { seasons = { summer = 1 }, days = 50 }
    weather.snow = { seasons = { winter = 1 }, days = 2 }
    weather.sleet = { seasons = { winter = 1 }, days = 2 }
    """
    game = play(YEAR + text, 40)
    changes = game.on_days("weather_changed")
    assert changes[:2] == [0, 21] and len(changes) > 3
    assert all(day % 2 for day in changes[1:])


def test_cold_burns_fuel_and_sickens_those_without_roof_or_fire():
    text = """
    start_date = "1 White 1"
    seasons = { summer = {}, winter = { cold = 2 } }
    items.peat = { cost = 1, fuel = true }
    ailments.chill = { per_cold = "10%" }
    """
    warm = colony(YEAR + text, 20, {"count": 8}, stock={"peat": 500}, beds=0)
    assert warm.moved("peat", taker="world:burned") == 8 * 2 * 20 // 4
    assert not warm.told("fell_ill")
    assert not colony(YEAR + text, 20, {"count": 8}).told("fell_ill")
    cold = colony(YEAR + text, 20, {"count": 8}, beds=0)
    assert cold.told("fires_went_out") and cold.told("fell_ill", cause="cold")


def test_food_is_preserved_and_laid_in_for_a_lean_season():
    text = """
    calendar.months = [
        { name = "Green", days = 120 }, { name = "White", days = 40, season = "winter" },
    ]
    seasons.winter = { lean = true, checks = { outdoors = -30 } }
    """
    game = colony(text, 120, {"count": 15}, store={"treasury": "20 gp"})
    assert game.game.summary()["food_days"] >= 30
    assert game.told("preserved") and not game.days(40).told("died")


# ---- Land


def test_a_site_has_room_for_so_many_runs_down_and_regrows():
    text = 'sites.wood = { activity = "forage", stock = 200, regrows = 2, room = 3 }'
    game = colony(text, 40, {"count": 6, "job": "forage", "wis": 0})
    assert max(Counter(game.on_days("foraged")).values()) == 3
    assert sum(day["count"] for day in game.told("foraged")) <= 200 + 2 * 40
    assert bonuses(game)[0] == 0 and bonuses(game)[-1] < -3
    left = game.value("site:wood", "stock")
    for who in {day["who"] for day in game.told("arrived")}:
        game.do("order", who=who, job="rest")
    assert game.days(10).value("site:wood", "stock") == left + 20
    assert game.days(100).value("site:wood", "stock") == 200


def test_load_limits_what_comes_home_from_far():
    text = 'sites.moor = { activity = "forage", stock = 9000, distance = 2, modifier = 30 }'
    days = colony(text, 5, ada("forage", str=1)).told("foraged")
    assert {(day["bonus"], day["count"]) for day in days} == {(28, (24 + 3) // 3)}
    assert all(day["count"] + day["left_behind"] == day["check"] // 2 for day in days)


def test_scouts_find_a_hidden_site_but_never_a_secret_one():
    text = """
    activities.scout = { kind = "scout", wage = 10 }
    activities.fish = { yields = "provender", per = 1, needs_site = true }
    sites.stream = { activity = "fish", stock = 9000, hidden = 3 }
    sites.grotto = { activity = "fish", stock = 9000, secret = true }
    """
    game = colony(text, 100, {"count": 8}, store={"treasury": "50 gp"})
    [found] = game.told("discovered")
    assert (found["site"], len(game.told("scouted", clue=True))) == ("stream", 3)
    assert min(game.on_days("gathered", site="stream")) > found["day"]


# ---- Tools and recipes


def test_a_tool_helps_until_it_breaks_and_that_was_the_only_axe():
    text = """
    items.axe.breaks = "15%"
    recipes.axe = false
    activities.gather = { tool = "axe", with_tool = 2, without_tool = -6 }
    """
    game = colony(text, 60, ada("gather"), stock={"axe": 1})
    [broke] = game.told("tool_broke", item="axe", left=0)
    assert bonuses(game, "gathered") == [2] * broke["day"] + [-6] * (60 - broke["day"])


def test_one_tool_serves_one_worker_where_work_needs_it():
    text = 'recipes.axe = false\nactivities.gather = { tool = "axe", needs_tool = true }'
    game = colony(text, 5, {"count": 3, "job": "gather", "kit": False}, stock={"axe": 1})
    assert game.on_days("gathered") == [1, 2, 3, 4, 5]


def test_a_chain_runs_from_ore_to_iron_to_axe():
    text = """
    items = { ore = { cost = 2 }, iron = { cost = 6 }, axe = { keep = 5 } }
    activities.mine = { ability = "con", yields = "ore", prizes = { 10 = "d10" } }
    activities.smith = { kind = "craft", ability = "str" }
    recipes.iron = { from = "ore", activity = "smith", specialised = true }
    recipes.axe = { from = "iron", activity = "smith", specialised = true }
    """
    game = colony(text, 60, {"name": "Ada", "trained": ["smith"]}, {"count": 6, "trained": []})
    assert game.moved("ore", taker="world:bench") and game.moved("iron", taker="world:bench")
    assert game.moved("axe", "world:bench", "settler:Ada")


def test_a_master_takes_a_challenge_and_a_novice_does_not():
    def challenges(**skill):
        keys = {"markets": {"quay": {"purse": "20 gp"}}, "stock": {"materials": 9000}}
        game = colony("", 30, {"count": 3, **skill}, **keys, policy={"treasury_reserve": 5000})
        assert game.told("crafted")
        return [day for day in game.told("crafted") if day.get("challenges")]

    assert challenges(int=4, trained=["craft"]) and not challenges(int=-1, trained=[])


# ---- Buildings


def test_the_homeless_build_shelter_from_real_materials_and_paid_labour():
    text = "buildings.cabin = { materials = { wood = 90 }, labour = 120, beds = 6 }"
    game = colony(BUILDERS + text, 60, {"name": "Ada"}, {"count": 5}, beds=0)
    [done] = game.told("building_finished")
    assert game.moved("wood", taker="world:buildings") == 90
    assert sum(day["points"] for day in game.told("built")) == 120
    assert {day["wage"] for day in game.told("built")} == {10}
    rent = [day["day"] for day in game.told("paid_budget") if day["lines"]["lodging"]]
    assert min(rent) == done["day"]


def test_a_building_helps_until_it_lacks_upkeep_and_again_once_mended():
    text = """
    items.tar = { cost = 1 }
    buildings.hide = { labour = 40, standing = 1, upkeep = { tar = 2 }, checks = { hunt = 3 } }
    rules.building.upkeep_every = 10
    """
    game = colony(BUILDERS + text, 19, ada("hunt"), {"count": 4, "job": "rest"}, stock={"tar": 3})
    assert game.on_days("kept_up") == [10]
    game.do("arrive", name="Bram", job="build").days(9)
    assert game.on_days("building_damaged") == [20]
    [mended] = game.on_days("building_repaired")
    by_day = {day["day"]: day["bonus"] for day in game.told("hunted")}
    assert (by_day[19], by_day[20], by_day[mended + 1]) == (3, 0, 3)


def test_a_granary_slows_spoilage_and_a_field_is_a_site():
    text = """
    buildings.granary = { labour = 1, standing = 1, spoilage = "40%" }
    buildings.field = { labour = 1, standing = 2 }
    activities.farm = { yields = "provisions", per = 1, needs_site = true }
    sites.fields = { activity = "farm", building = "field", stock = 500, room = 1 }
    """
    assert colony(text, 1, stock={"provender": 1000}).moved("provender", "store") == 40
    game = colony(text, 1, {"count": 5, "job": "farm"})
    assert len(game.told("gathered", site="fields")) == 2


# ---- People


def test_dangerous_work_hurts_the_reckless_more():
    text = """
    ailments.gash = { injury = true, days = 1 }
    activities.hunt = { danger = "5%", injury = "gash" }
    traits = { reckless = { danger = "400%" }, careful = { danger = "20%" } }
    """
    hunters = [
        {"name": trait, "job": "hunt", "traits": [trait]} for trait in ("reckless", "careful")
    ]
    hurt = Counter(e["who"] for e in colony(text, 200, *hunters).told("injured", cause="hunt"))
    assert hurt["reckless"] > 20 > 2 * hurt["careful"]


def test_a_grave_illness_ends_in_a_saving_throw_and_every_death_has_a_cause():
    game = colony('ailments.plague = { chance = "5%", grave = "100%" }', 60, {"count": 20})
    dead, saved = game.told("died", cause="plague"), game.told("recovered", grave=True)
    assert dead == game.told("died") and dead and saved
    for throw in dead + saved:
        assert (throw["dice"]["d20"][0] + throw["bonus"] >= 10) == (throw in saved)


def test_a_trade_is_learned_by_doing_it():
    game = colony("rules.people.learn_days = 25", 45, ada("forage"))
    [day] = game.on_days("learned", activity="forage")
    assert 25 <= day < 35
    assert all(("d6" in each["dice"]) == (each["day"] > day) for each in game.told("foraged"))


def test_people_leave_when_life_is_bad_and_only_then():
    text = "rules.discontent = { leave_at = 5, debt = 0 }"
    assert not colony(text, 150, {"count": 8}).told("left")
    game = colony(text, 150, {"count": 8}, beds=0)
    assert game.told("left") and game.told("left") == game.told("left", cause="no roof")
    for each in game.told("left"):
        assert game.on_days("grew_restless", who=each["who"])[0] < each["day"]


def test_word_spreads_only_of_a_place_with_food():
    text = "rules.arrivals = { every = 10, count = 2, most = 9 }"
    fed = colony(text, 60, {"count": 4})
    assert [(e["day"], e["count"]) for e in fed.told("party_arrived")] == [
        (10, 2),
        (20, 2),
        (30, 1),
    ]
    assert not colony(text, 12, {"count": 4, "job": "rest"}, store={}).told("party_arrived")


# ---- Trade

CARAVAN = "markets.caravan = { every = 10, stays = 2, journey = 3, purse = 200 }\n"


def test_a_caravan_keeps_its_timetable_and_takes_its_stall_with_it():
    game = play(CARAVAN, 35)
    assert game.on_days("caravan_arrived") == game.on_days("restocked") == [10, 20, 30]
    assert game.on_days("caravan_left") == [12, 22, 32]
    assert not any(game.holdings["market:caravan"].values())


def test_a_caravan_is_held_up_by_the_road_and_may_not_come():
    flood = "fortunes.flood = { days = 3, travel = false }"
    game = play(CARAVAN + flood, 25, events=[{"day": 8, "do": "fortune", "fortune": "flood"}])
    assert game.on_days("caravan_delayed") == [8]
    assert game.on_days("caravan_arrived") == [13, 20]
    game = play(markets={"caravan": {"every": 5, "stays": 1, "lost": "25%"}}, days=2000)
    assert len(game.told("caravan_lost")) == pytest.approx(100, abs=35)
    assert len(game.told("caravan_lost", "caravan_arrived")) == 400


def test_what_the_colony_sells_joins_the_stall_as_far_as_the_purse_goes():
    quay = {"quay": {"every": 30, "modifier": -20, "purse": 200}}
    game = colony("", 3, ada("rest"), stock={"goods": 900}, markets=quay)
    assert (game.has("market:quay", "goods"), game.has("market:quay", "coin")) == (200, 0)
    assert game.value("market:quay", "prices:goods")


def test_a_thing_grows_commoner_as_the_colony_makes_it():
    text = "rules.market.common_after = 3\nmarkets.quay = { every = 5, modifier = 20 }"
    game = colony(text, 30, ada("craft", makes="axe"), stock={"materials": 900})
    [day] = game.on_days("became_commoner", item="axe")
    for stall in game.told("restocked"):
        [axe] = [entry for entry in stall["stock"] if entry["item"] == "axe"]
        assert axe["rarity"] == ("W" if stall["day"] > day else "A")


def test_no_loop_of_buying_and_selling_makes_money():
    text = """
    markets.common = { every = 1, modifier = 9, purse = "90 gp", rarity = { sword = "W" } }
    markets.scarce = { every = 1, purse = "90 gp", rarity = { sword = "E", rations = "E" } }
    """
    game = colony(text, 0, {"name": "Kael", "player": True, "purse": "900 gp"})
    purses = [game.has("Kael", "coin")]
    for _ in range(10):
        for item, count in [("sword", 1), ("rations", 10)]:
            for buyer in ("scarce", "common", None):
                game.game.apply(Buy(who="Kael", item=item, count=count, market="common"))
                game.game.apply(Sell(who="Kael", item=item, count=count, market=buyer))
                purses.append(game.has("Kael", "coin"))
        game.do("give", coin="10 gp").days(1)
    assert all(later <= earlier for earlier, later in pairwise(purses))


# ---- Fortune and policy


def test_a_fortune_takes_its_share_lasts_its_days_and_is_guarded_against():
    text = """
    buildings.wall = { labour = 1, priority = 0 }
    [fortunes.raid]
    loses = { goat = "50%" }
    days = 2
    checks = { forage = -3 }
    guarded_by = { wall = "20%" }
    """
    game = colony(text, 1, ada("forage"), stock={"goat": 200}).do("fortune", fortune="raid").days(3)
    assert (game.has("store", "goat"), bonuses(game)) == (100, [0, -3, -3, 0])
    game.do("build", building="wall", done=True).do("fortune", fortune="raid")
    assert game.has("store", "goat") == 90


def test_the_odds_of_a_fortune_follow_the_colonys_state():
    text = 'fortunes.fever = { chance = "90%", odds = { homeless = "400%" } }'
    housed, homeless = (colony(text, 1500, ada("rest"), beds=beds) for beds in (1, 0))
    assert len(housed.told("fortune")) == pytest.approx(45, abs=4 * 7)
    assert len(homeless.told("fortune")) == pytest.approx(180, abs=4 * 13)


def test_rationing_stretches_the_store():
    def eaten(**policy):
        store = {"stock": {"rations": 30}}
        game = colony("", 20, ada("gather"), store=store, policy=policy)
        return game.moved("rations", taker="world:eaten"), bool(game.told("rationing_began"))

    assert (eaten(), eaten(rations="50%")) == ((20, False), (10, False))
    assert eaten(ration_below=100) == (10, True)


def test_the_tax_rate_scales_taxes_by_fractions_too():
    game = colony("", 10, ada("rest", purse=500), policy={"tax_rate": "150%"})
    assert sum(day["lines"]["taxes"] for day in game.told("paid_budget")) == 15


@pytest.mark.parametrize(
    ("arrears", "told"), [("forgive", {"forgiven"}), ("expel", {"left"}), ("keep", set())]
)
def test_policy_says_what_becomes_of_arrears(arrears, told):
    game = colony("", 30, ada("rest"), policy={"arrears": arrears, "arrears_limit": 20})
    assert {event["event"] for event in game.told("forgiven", "left")} == told
    assert (game.value("Ada", "arrears") == 120) == (arrears == "keep")
