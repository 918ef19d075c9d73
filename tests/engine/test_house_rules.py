"""The house rules that always hold, as a GM sees them in play."""

from collections import defaultdict
from statistics import mean, stdev

import pytest
from play import Play, play, scenario

from sim.scenario.load import load

FOODS = ("provender", "provisions", "rations")
KEEPS = {food: {"spoils": "0%"} for food in FOODS}
FED = {"stock": {"rations": 2000}}


def ada(job="rest", **more):
    return {"name": "Ada", "job": job, **more}


def alone(days, settler, **keys):
    return play(settlers=[settler], days=days, **keys)


def paid(game, day=1):
    [budget] = game.told("paid_budget", who="Ada", day=day)
    return {line: amount for line, amount in budget["lines"].items() if amount}


def test_the_wage_earner_earns_10_and_a_half_a_day():
    game = Play(load("wage-earner")).days(3600)
    days = game.told("crafted")
    profits = [day["count"] - day["used"] for day in days]
    assert len(days) == 3600
    assert mean(profits) == pytest.approx(10.5, abs=4 * stdev(profits) / 60)
    sold = sum(deal["price"] for deal in game.told("traded", seller="settler:Wat", item="goods"))
    bought = sum(
        deal["price"] for deal in game.told("traded", buyer="settler:Wat", item="materials")
    )
    assert sold - bought == sum(profits)


# ---- Food


def test_without_food_death_comes_after_two_to_four_weeks():
    game = play(settlers=[{"count": 150, "job": "rest", "con": 0, "kit": False}], days=30)
    days = game.on_days("died", cause="starvation")
    assert len(days) == game.game.summary()["deaths"] == 150
    assert (min(days), max(days)) == (14, 28)
    assert game.told("famine_began") and game.told("wiped_out")


def test_hunger_weakens_and_eating_heals():
    game = alone(10, ada("gather"))
    assert [day["bonus"] for day in game.told("gathered")] == [0, 0, 0, -1, -1, -1, -2, -2, -2, -3]
    game.do("give", items={"rations": 50}).days(11)
    assert game.told("gathered")[-1]["bonus"] == game.value("Ada", "hunger") == 0


def test_the_most_perishable_food_is_eaten_first():
    rates = {"provender": "0.003%", "provisions": "0.002%", "rations": "0.001%"}
    items = {food: {"spoils": rate} for food, rate in rates.items()}
    game = alone(6, ada("gather", carries=dict.fromkeys(reversed(FOODS), 2)), items=items)
    assert [meal["item"] for meal in game.told("ate")] == [food for food in FOODS for _ in "12"]


@pytest.mark.parametrize(("job", "units"), [("rest", 5), ("gather", 10), ("craft", 10)])
def test_a_day_of_rest_takes_half_a_meal(job, units):
    game = alone(10, ada(job), store={"stock": {"rations": 50, "materials": 500}})
    assert game.moved("rations", taker="world:eaten") == units
    assert not game.told("went_hungry")


def test_each_food_spoils_at_its_own_rate_in_the_store_and_in_a_pack():
    stock = dict.fromkeys(FOODS, 10_000)
    game = play(store={"stock": stock}, days=1)
    assert [game.moved(food, "store", "world:spoiled") for food in FOODS] == [1000, 200, 10]
    game = alone(1, ada(carries={**stock, "provender": 10_001}))
    assert [game.moved(food, taker="world:spoiled") for food in FOODS] == [1000, 200, 10]


def test_nobody_starves_while_the_store_has_food_unless_the_colony_is_harsh():
    kind = alone(30, ada(), store=FED)
    assert not kind.told("went_hungry")
    assert all(meal["relief"] for meal in kind.told("ate"))
    harsh = alone(3, ada(), store=FED, policy={"relief": False})
    assert harsh.on_days("went_hungry", cause="could not pay") == [1, 2, 3]


def test_under_relief_a_full_pack_feeds_an_empty_one():
    game = play(settlers=[ada(carries={"rations": 40}), ada(name="Bram")], days=10)
    assert game.told("ate", who="Bram") and not game.told("went_hungry")


# ---- Money


def test_neighbours_trade_through_the_store_at_reference_cost():
    game = play(settlers=[{"count": 12}], store={"treasury": 300}, days=30)
    deals = game.told("traded")
    assert {"provender", "materials"} <= {deal["item"] for deal in deals}
    for deal in deals:
        assert deal["price"] == deal["count"] * game.scenario.items[deal["item"]].cost
    coin = sum(held["coin"] for held in game.holdings.values())
    assert coin == game.moved("coin", "world:start")


def test_the_budget_is_paid_in_full_and_dues_go_to_the_treasury():
    game = alone(1, ada(purse=100, carries={"rations": 5}))
    assert paid(game) == {name: line.amount for name, line in game.scenario.budget.items()}
    assert (game.has("store", "coin"), game.has("Ada", "coin")) == (5, 95)
    assert game.value("Ada", "pots:food") == 3


@pytest.mark.parametrize("purse", range(11))
def test_short_of_money_the_lines_are_paid_in_order(purse):
    game = alone(1, ada(purse=purse), store={"stock": {"provisions": 50}})
    order = ["food"] * 2 + ["taxes"] + ["lodging"] * 3 + ["food", "discretionary"]
    order = [*order, "short_saving", "long_saving"][:purse]
    assert paid(game) == {line: order.count(line) for line in order}
    assert game.value("Ada", "arrears") == 4 - order.count("taxes") - order.count("lodging")


def test_arrears_are_paid_off_before_anything_is_saved():
    game = alone(5, ada(carries={"rations": 9}))
    assert game.value("Ada", "arrears") == 20
    game.do("give", to="Ada", coin=19).days(1)
    assert paid(game, 6) == {"taxes": 1, "lodging": 3}
    assert game.value("Ada", "arrears") == 5


def test_there_is_no_rent_without_a_roof():
    game = alone(1, ada(purse=100), store=FED, beds=0)
    assert "lodging" not in paid(game) and paid(game)["taxes"] == 1
    assert game.value("Ada", "arrears") == 0


def test_a_colony_without_coin_pays_its_dues_in_kind():
    game = alone(20, ada("gather", str=10, carries={"rations": 30}))
    assert game.moved("coin") == game.value("Ada", "arrears") == 0
    assert paid(game, 20)["lodging"] == 3


def test_savings_are_raided_before_going_hungry():
    game = alone(1, ada("gather", purse=10, carries={"rations": 1}), policy={"relief": False})
    game.do("order", who="Ada", job="rest").do("give", items={"provisions": 50}).days(12)
    assert game.told("went_hungry")
    put_by = [game.value("Ada", f"pots:{pot}") for pot in ("food", "short_saving", "long_saving")]
    assert sum(put_by) < game.scenario.items["provisions"].cost


def test_savings_really_buy_things():
    town = {"town": {"modifier": 30, "purse": 0}}
    game = alone(400, ada(purse="45 gp", acquiring=30), store=FED, markets=town)
    deals = game.told("traded", buyer="settler:Ada")
    first = {deal["item"]: deal["day"] for deal in reversed(deals)}
    assert 30 <= min(first.get(item, 99) for item in ("axe", "clothes", "goat", "lantern")) <= 50
    assert min(first.get(item, 999) for item in ("sword", "shield", "horse")) in range(100, 400)


# ---- Markets


@pytest.fixture(scope="module")
def town():
    markets = {"square": {"every": 7, "purse": 300, "modifier": -1}, "quay": {"every": 5}}
    store = {"treasury": "30 gp", "stock": {"rations": 300}}
    recipes = dict.fromkeys(["axe", "clothes", "lantern", "shield"], False)
    settlers = [{"count": 20, "purse": "5 gp"}]
    return play(settlers=settlers, store=store, markets=markets, recipes=recipes, days=150)


def test_a_market_is_rolled_once_at_each_restock_as_wysiwyg_has_it(town):
    assert town.on_days("restocked", market="square") == list(range(0, 151, 7))
    items = town.scenario.items
    for stall in town.told("restocked", market="square"):
        assert stall["result"] == sum(stall["dice"]["d6"]) - 1
        for rarity, rating in zip("WARE", (1, 2, 4, 8), strict=True):
            count = stall["result"] // rating
            types = min(count, sum(item.rarity == rarity for item in items.values()))
            assert [e["count"] for e in stall["stock"] if e["rarity"] == rarity] == [count] * types


def test_every_price_is_the_lowest_of_a_die_for_each_in_stock(town):
    entries = [entry for event in town.told("restocked", "repriced") for entry in event["stock"]]
    assert {entry["lot"] for entry in entries} == {1, 10}
    for entry in entries:
        assert len(entry["dice"]) == entry["count"]
        cost = town.scenario.items[entry["item"]].cost * entry["lot"]
        assert entry["price"] == min(entry["dice"]) * cost


def test_a_price_holds_for_the_day_and_is_rolled_anew_once_the_count_has_changed():
    kael = {"name": "Kael", "player": True, "purse": "90 gp", "carries": {"rations": 9}}
    game = alone(0, kael, markets={"town": {"every": 30, "modifier": 12}})
    price = game.value("market:town", "prices:horse")
    for _ in range(2):
        game.do("buy", who="Kael", item="horse", market="town")
    assert [deal["price"] for deal in game.told("traded")] == [price, price]
    [anew] = game.days(5).told("repriced")
    assert anew["day"] == 1
    assert [(e["item"], len(e["dice"])) for e in anew["stock"]] == [
        ("horse", game.has("market:town", "horse"))
    ]


def test_settlers_skip_an_absurd_price(town):
    balked = town.told("balked")
    assert balked and all(each["price"] > 2 * each["cost"] for each in balked)
    deals = town.told("traded", seller="market:square") + town.told("traded", seller="market:quay")
    bought = [deal for deal in deals if deal["buyer"] != "store"]
    assert bought and all(d["price"] <= 2 * town.scenario.items[d["item"]].cost for d in bought)


def test_each_buyer_has_one_search_for_each_restock(town):
    searched = defaultdict(list)
    assert town.told("sought")
    for event in town.told("restocked", "sought"):
        if event["event"] == "restocked":
            searched[event["market"]].clear()
        else:
            assert event["buyer"] not in searched[event["market"]]
            searched[event["market"]].append(event["buyer"])


def test_a_markets_rarity_outranks_its_regions_which_outranks_the_campaigns():
    text = """
    regions.coast.rarity = { axe = "R", goat = "E" }
    markets.quay = { region = "coast", modifier = 30, rarity = { goat = "W", horse = "none" } }
    """
    [stall] = play(text).told("restocked")
    rarity = {entry["item"]: entry["rarity"] for entry in stall["stock"]}
    assert [rarity.get(item) for item in ("lantern", "axe", "goat", "horse")] == [
        "A",
        "R",
        "W",
        None,
    ]


# ---- Kits


def test_a_starting_kit_keeps_to_the_post_and_to_its_caps():
    game = play(settlers=[{"count": 300}], items={"relic": {"cost": 1, "rarity": "E"}})
    items, rules, kits = game.scenario.items, game.scenario.rules.kit, []
    for arrival in game.told("arrived"):
        kit = defaultdict(list)
        for _, _, name, count in arrival["moves"]:
            kit[items[name].rarity if name != "coin" else name] += [items.get(name)] * count
        assert sum(item.cost for item in kit["W"]) <= rules.widespread_value
        assert sum(item.load for item in kit["W"]) <= rules.widespread_load
        assert kit["W"] and not kit["E"]
        kits.append(kit)
    assert max(len(kit["A"]) for kit in kits) == 3
    assert {len(kit["R"]) for kit in kits} == {0, 1}


# ---- Challenges

WORKSHOP = {"treasury": "50 gp", "stock": {"rations": 500, "materials": 20_000}}


def test_a_check_without_a_challenge_cannot_go_wrong():
    game = alone(60, ada("craft", makes="goods"), store=WORKSHOP)
    days = game.told("crafted")
    assert min(day["check"] for day in days) <= 5
    assert all((day["used"], day["count"]) == (day["check"], 2 * day["check"]) for day in days)
    assert not game.told("calamity", "calamity_averted")


def test_specialised_work_is_a_challenge_to_the_untrained_alone():
    settlers = [ada("craft", makes="sword"), ada("craft", name="Bram", makes="sword")]
    settlers[1]["trained"] = ["craft"]
    game = play(settlers=settlers, store=WORKSHOP, days=1)
    [novice], [smith] = game.told("crafted", who="Ada"), game.told("crafted", who="Bram")
    assert (novice["challenges"], novice["check"]) == (["untrained"], novice["dice"]["d20"][0] - 5)
    assert "d6" not in novice["dice"] and "challenges" not in smith
    assert smith["check"] == smith["dice"]["d20"][0] + smith["dice"]["d6"][0]


def test_a_ruin_calls_for_a_saving_throw_and_a_failed_one_brings_a_calamity():
    game = alone(200, ada("craft", makes="axe", challenges=["quality"]), store=WORKSHOP)
    assert game.on_days("crafted", ruined=True) == game.on_days("calamity", "calamity_averted")
    for throw in game.told("calamity", "calamity_averted"):
        assert (throw["dice"]["d20"][0] >= 10) == (throw["event"] == "calamity_averted")
    polluted, wrecked = game.told("calamity", kind="polluted"), game.told("calamity", kind="bench")
    assert sum(each["count"] for each in polluted) == game.moved("materials", taker="world:spoiled")
    assert polluted and wrecked
    for wreck in wrecked:
        idle = range(wreck["day"] + 1, wreck["day"] + 1 + wreck["days"])
        assert not set(idle) & set(game.on_days("crafted"))
    assert game.told("traded", item="fine axe")[0]["price"] == 45


# ---- Players' characters


def test_a_players_character_eats_but_is_never_worked_billed_or_killed():
    kael = {"name": "Kael", "player": True, "purse": 50}
    game = alone(60, kael, store={"stock": {"rations": 10}}, items=KEEPS)
    assert game.on_days("ate") == list(range(1, 11))
    assert not game.told("paid_budget", "foraged", "hunted", "died", "famine_began")
    assert game.has("Kael", "coin") == 50
    assert (game.value("Kael", "hunger"), game.value("Kael", "arrears")) == (5000, 0)


def test_the_frontier_itself_never_harms_a_players_character():
    text = """
    settlers = [{ name = "Kael", player = true }, { name = "Ada" }]
    ailments.plague = { chance = "50%", grave = "100%" }
    fortunes.pest = { ailment = "plague", strikes = "100%" }
    events = [{ day = 1, do = "fortune", fortune = "pest" }]
    """
    game = Play(scenario(text, store=FED, rules={"discontent": {"leave_at": 1}}, beds=0)).days(60)
    assert {e["who"] for e in game.told("fell_ill", "injured", "died", "left")} == {"Ada"}
