"""The rule book: the posts' worked examples with scripted dice, and icepool's exact odds."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from exact import chances_of, exactly
from icepool import d, d6, d10, d20
from play import scenario

from sim.core.dice import Dice, Purpose, RealDice
from sim.core.money import parse_money
from sim.rules import shopping
from sim.rules.checks import check, every_check, saves, total
from sim.rules.crafting import Pattern, craft_day, mean_profit
from sim.rules.food import hunger_after, spoiled, starves
from sim.rules.gathering import gathered, mean_gathered

CORE = scenario()
RULES, ITEMS = CORE.rules, CORE.items
PLENTY = 10_000
workers = pytest.mark.parametrize(
    ("ability", "trained"), [(0, False), (0, True), (-3, False), (4, True)]
)


def mean(chances):
    return sum(outcome * chance for outcome, chance in chances.items())


def a_check(ability, trained):
    return d20 + ability + (d6 if trained else 0)


def day_on_the_land(dice, name, ability=0, trained=False):
    activity = CORE.activities[name]
    return gathered(dice, check(dice, RULES.check, ability, trained), activity.per, activity.prizes)


def day_at_the_bench(dice, ability=0, trained=False, at_hand=PLENTY, progress=0, cost=1, **how):
    """(materials used, items finished, progress left, whether a ruin)"""
    pattern = Pattern(cost, **how)
    day = craft_day(dice, RULES.check, RULES.craft, pattern, ability, trained, at_hand, progress)
    return day[1:]


def preserve(result, source, target, units):
    """(units used, units made)"""
    cost, each = ITEMS[target].cost, ITEMS[source].cost
    used, made, _, _ = day_at_the_bench(
        RealDice([result]), at_hand=units * each, cost=cost, food_cost=each
    )
    return Fraction(used, each), made


# ---- A Fantasy RPG Economy


def test_a_gold_piece_is_ten_silver_and_a_hundred_copper():
    assert {parse_money(text, CORE.coins) for text in ("1 gp", "10 sp", "100 cp")} == {100}


def test_training_adds_a_d6_to_the_d20_and_the_ability():
    assert check(RealDice([14]), RULES.check, 2, False) == 16
    dice = RealDice([14, 3])
    assert check(dice, RULES.check, 2, True) == 19
    assert dice.seen == {"d20": [14], "d6": [3]}


def test_a_check_of_10_turns_10_cp_of_materials_into_20_cp_of_goods():
    assert day_at_the_bench(RealDice([10])) == (10, 20, 0, False)


def test_the_budget_is_10_cp_and_its_savings_buy_what_the_post_says():
    amounts = {name: line.amount for name, line in CORE.budget.items()}
    assert amounts == {
        "short_saving": 1, "long_saving": 1, "taxes": 1, "lodging": 3, "food": 3, "discretionary": 1
    }  # fmt: skip
    month, year = CORE.calendar.months[0].days, CORE.calendar.year_length
    assert {ITEMS[name].cost for name in ("axe", "clothes", "goat", "lantern")} == {month} == {30}
    assert ITEMS["sword"].cost + ITEMS["shield"].cost == ITEMS["horse"].cost == 350 <= year


def test_the_three_foods():
    foods = [ITEMS[name] for name in ("provender", "provisions", "rations")]
    assert [(food.cost, food.load) for food in foods] == [(1, 300), (2, 200), (4, 100)]
    assert [food.spoils for food in foods] == [100_000, 20_000, 1_000]


@pytest.mark.parametrize(("result", "units"), [(10, 5), (11, 5), (1, 0), (20, 10)])
def test_a_forager_provides_for_five_on_an_average_day(result, units):
    assert day_on_the_land(RealDice([result]), "forage") == units


@pytest.mark.parametrize(
    ("faces", "units"), [([9], 0), ([10, 7], 7), ([14, 7], 7), ([15, 7, 4], 11)]
)
def test_a_hunt_brings_d10_at_10_and_d6_more_at_15(faces, units):
    dice = RealDice(faces)
    assert day_on_the_land(dice, "hunt") == units
    assert not dice.faces


def test_the_three_ways_to_preserve_with_a_10():
    assert preserve(10, "provender", "provisions", 10) == (10, 10)
    assert preserve(10, "provender", "rations", 10) == (10, 5)
    assert preserve(10, "provisions", "rations", 10) == (5, 5)


def test_food_too_little_for_a_whole_unit_stays_unused():
    assert preserve(11, "provender", "rations", 20) == (10, 5)
    assert preserve(11, "provisions", "rations", 20) == (5, 5)
    assert preserve(20, "provender", "rations", 1) == (0, 0)


def test_crafting_is_capped_by_materials_and_carries_over_to_the_next_day():
    assert day_at_the_bench(RealDice([18]), at_hand=7, cost=30) == (7, 0, 14, False)
    assert day_at_the_bench(RealDice([10]), progress=14, cost=30) == (10, 1, 4, False)
    assert day_at_the_bench(RealDice([1]), ability=-3, progress=14, cost=30) == (0, 0, 14, False)


@pytest.mark.parametrize(
    ("face", "day"),
    [
        (16, (11, 0, 29, False)),
        (15, (20, 0, 27, False)),  # 10 or less: double materials
        (11, (12, 0, 19, False)),
        (10, (10, 0, 0, True)),  # 5 or less: the progress is lost as well
        (2, (0, 0, 0, True)),
    ],
)
def test_a_challenged_check_is_judged_after_its_penalty(face, day):
    assert day_at_the_bench(RealDice([face]), cost=99, progress=7, untrained=True) == day


def test_challenges_stack_and_quality_is_worth_half_as_much_again():
    assert day_at_the_bench(RealDice([17]), quality=True) == (12, 36, 0, False)
    assert day_at_the_bench(RealDice([18]), 4, quality=True, untrained=True) == (12, 36, 0, False)


def test_an_hourly_day_is_eight_full_checks_unless_one_is_a_ruin():
    assert day_at_the_bench(RealDice([16] * 8), hourly=True) == (88, 176, 0, False)
    assert day_at_the_bench(RealDice([16, 16, 8]), hourly=True) == (28, 44, 0, True)


def test_a_saving_throw_is_d20_and_an_ability_against_10():
    assert exactly(lambda dice: saves(dice, RULES.check, 2)) == chances_of(d20 + 2 >= 10)


# ---- Rules for shopping


def stall(result):
    """(types, items)"""
    counts = [shopping.found(RULES.market, result, rarity) for rarity in "WARE"]
    return sum(counts), sum(count * count for count in counts)


def test_wysiwyg_6_gives_46_items_of_10_types():
    result = shopping.search(RealDice([1, 3]), RULES.market, 3, -1)
    assert [shopping.found(RULES.market, result, rarity) for rarity in "WARE"] == [6, 3, 1, 0]
    assert stall(result) == (10, 46)


def test_gigo_9_against_rare_finds_2():
    assert shopping.found(RULES.market, 9, "R") == 2
    assert [shopping.found(RULES.market, result, "R") for result in (-5, 3, 4)] == [0, 0, 1]
    assert shopping.found(RULES.market, 99, "none") == 0


def test_three_reactors_at_5_4_and_2_cost_100_each():
    assert shopping.price(RealDice([5, 4, 2]), RULES.market, 50, 3) == (100, [5, 4, 2])


def test_the_buyer_and_the_gm_pick_in_turn():
    shelf, dice, gms = list("abcdefghijklmnopqrstuvwxyz"), Dice("1", "market"), set()
    for day in range(40):
        dice.aim(day, Purpose("picks"))
        picks = shopping.pick_types(dice, shelf, 4, ["z", "y", "x"])
        assert len(set(picks)) == 4
        assert (picks[0], picks[2]) == ("z", "x" if picks[1] == "y" else "y")
        gms.add(picks[1])
    assert len(gms) > 10
    assert shopping.pick_types(dice, ["a", "b"], 6, []) == ["a", "b"]


def test_a_starting_kit_is_1d3_appropriate_and_1d2_less_1_rare():
    assert exactly(lambda dice: total(dice, RULES.kit.appropriate)) == chances_of(d(3))
    assert exactly(lambda dice: total(dice, RULES.kit.rare)) == chances_of(d(2) - 1)


# ---- Exact odds


@workers
def test_work_on_the_land_matches_icepool(ability, trained):
    result = a_check(ability, trained)
    expected = {
        "forage": result.map(lambda points: max(0, points) // 2),
        "hunt": result.map(lambda points: d10 + d6 if points >= 15 else d10 if points >= 10 else 0),
        "gather": result.map(lambda points: max(0, points)),
    }
    checks = every_check(RULES.check, ability, trained)
    assert chances_of(icepool.Die(checks)) == chances_of(result)
    for name, die in expected.items():
        rolled = exactly(lambda dice, name=name: day_on_the_land(dice, name, ability, trained))
        assert rolled == chances_of(die)
        activity = CORE.activities[name]
        assert mean_gathered(checks, activity.per, activity.prizes) == int(100 * die.mean())


def profit(dice, *worker, **how):
    used, made, _, _ = day_at_the_bench(dice, *worker, **how)
    return made - used


def challenged_profit(points):
    return points if points > 10 else 0 if points > 5 else -2 * max(0, points)


@workers
def test_crafting_matches_icepool(ability, trained):
    plain = a_check(ability, trained).map(lambda points: max(0, points))
    challenged = a_check(ability - 5, trained).map(challenged_profit)
    for how, die in [({}, plain), ({"untrained": True}, challenged)]:
        assert exactly(lambda dice, how=how: profit(dice, ability, trained, **how)) == chances_of(
            die
        )
        promised = mean_profit(RULES.check, RULES.craft, Pattern(1, **how), ability, trained)
        assert promised == 100 * die.mean() // 1


@pytest.mark.parametrize(
    ("trained", "row"),
    [
        (False, [5, 4.075, 0.45, 10.5, 1.75, 0.25, 0.5]),
        (True, [6.75, 5.65, 0.275, 14, 4.858, 0.25, 0.325]),
    ],
)
def test_the_manuals_table_of_exact_values(trained, row):
    def mishap(dice):
        used, made, _, ruined = day_at_the_bench(dice, 0, trained, untrained=True)
        return "ruin" if ruined else "waste" if used == made else "none"

    hunt = exactly(lambda dice: day_on_the_land(dice, "hunt", 0, trained))
    values = [
        mean(exactly(lambda dice: day_on_the_land(dice, "forage", 0, trained))),
        mean(hunt),
        hunt[0],
        mean(exactly(lambda dice: profit(dice, 0, trained))),
        mean(exactly(lambda dice: profit(dice, 0, trained, untrained=True))),
        exactly(mishap)["waste"],
        exactly(mishap)["ruin"],
    ]
    assert [round(float(value), 3) for value in values] == row


def test_hourly_work_pays_a_third_for_the_average_and_nearly_thrice_for_a_master():
    def gain(*worker):
        hourly, plain = (
            mean_profit(RULES.check, RULES.craft, Pattern(1, hourly=hourly), *worker)
            for hourly in (True, False)
        )
        return hourly / plain

    assert (round(gain(0, False), 2), round(gain(4, True), 1)) == (0.33, 2.8)


def test_a_stall_holds_12_types_and_70_items_on_average():
    results = exactly(lambda dice: shopping.search(dice, RULES.market, 0, 0))
    assert results == chances_of(2 @ d6)
    means = [sum(stall(result)[part] * p for result, p in results.items()) for part in (0, 1)]
    assert [round(float(each), 2) for each in means] == [12.03, 69.64]


@pytest.mark.parametrize(("count", "times"), [(1, 3.5), (2, 2.528), (3, 2.042), (6, 1.440)])
def test_prices_match_icepool(count, times):
    rolls = product(range(1, 7), repeat=count)
    prices = icepool.Die([shopping.price(RealDice(f), RULES.market, 1, count)[0] for f in rolls])
    assert chances_of(prices) == chances_of(d6.lowest(count))
    assert round(float(prices.mean()), 3) == times


# ---- House rules


def test_a_small_stock_spoils_at_the_same_rate_as_a_large_one():
    dice, lost = Dice("1", "store"), 0
    assert spoiled(dice, 500, 100_000) == 50
    for day in range(4000):
        dice.aim(day, Purpose("spoilage"))
        lost += spoiled(dice, 3, 100_000)
    assert lost == pytest.approx(1200, abs=4 * 29)


def test_half_rations_never_kill_and_full_meals_heal():
    dice, hunger = Dice("1", "Ada"), 0
    for _ in range(400):
        before, hunger = hunger, hunger_after(RULES.hunger, hunger, 100, 50)
        assert not starves(dice, RULES.hunger, before, hunger, -1)
    assert hunger > hunger_after(RULES.hunger, hunger, 100, 100) > 0
