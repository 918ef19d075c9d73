"""`odds` against icepool, against every way that the dice can fall, and against the engine."""

from fractions import Fraction
from pathlib import Path

import pytest
from camp import files, record
from exact import chances_of, exactly
from icepool import d4, d6, d10, d20
from play import scenario

from sim import api
from sim.rules.crafting import Pattern, craft_day

VALLEY = """
name = "Valley"
calendar.months = [{ name = "White", days = 30, season = "winter" }]
seasons.winter.checks = { hunt = -2 }
weather.storm.checks = { outdoors = -1 }
buildings.hide = { labour = 1, standing = 1, checks = { hunt = 4 } }
sites.moor = { activity = "hunt", stock = 9000, distance = 1 }
sites.vale = { activity = "hunt", stock = 9000, modifier = -5 }
activities.hunt = { tool = "axe", without_tool = -3 }
activities.dig = { yields = "materials", prizes = { 5 = "d4-1", 12 = "12d6+1" } }
activities.build = { kind = "build", wage = 10 }
activities.scout = { kind = "scout", wage = 10 }
recipes.axe = false
markets.quay = { acquiring = 1, modifier = -2, rarity = { horse = "E", goat = "none" } }
settlers = [{ name = "Ada", dex = 2, str = -1, acquiring = 4, trained = ["hunt"], job = "rest" }]
"""


@pytest.mark.parametrize(
    ("trained", "row"),
    [
        ((), [5, 4.075, 0.45, 10.5, 1.75, 0.25, 0.5]),
        (("--trained",), [6.75, 5.65, 0.275, 14, 4.858, 0.25, 0.325]),
    ],
)
def test_the_command_gives_the_manuals_exact_values(frontier, trained, row):
    forage, hunt, craft = (
        frontier("odds", name, *trained, "--json").json for name in ("forage", "hunt", "craft")
    )
    # The table's challenge costs 5 and changes nothing else.
    one_hour = scenario("rules.craft.hours = 1")
    one = api.odds("craft", one_hour, trained=bool(trained), challenges=["hourly"]).as_json()
    values = [forage["mean"], hunt["mean"], hunt["chances"]["nothing"], craft["money"]["profit"]]
    values += [one["money"]["profit"], one["chances"]["waste only"], one["chances"]["ruin"]]
    assert [round(value, 3) for value in values] == row


def test_it_reads_plainly_and_json_has_the_fractions(frontier):
    text = " ".join(frontier("odds", "Hunt").out.split())
    assert "provender 4.075" in text and "nothing 45%" in text and "10 16%" in text
    exact = frontier("odds", "hunt", "--json").json["exact"]
    assert (exact["mean"], exact["outcomes"]["0"]) == ("163/40", "9/20")


@pytest.mark.parametrize(("ability", "trained"), [(0, False), (3, True), (-12, False)])
def test_work_outdoors_matches_icepool(ability, trained):
    def outcomes(name, source=None):
        return api.odds(name, source, ability=ability, trained=trained, modifier=1).outcomes

    def dig(points):
        return (points >= 5) * (d4 - 1) + (points >= 12) * (12 @ d6 + 1)

    check, valley = d20 + ability + 1 + (d6 if trained else 0), scenario(VALLEY)
    hunt = check.map(lambda n: d10 + d6 if n >= 15 else d10 if n >= 10 else 0)
    assert outcomes("hunt") == chances_of(hunt)
    assert outcomes("forage") == chances_of(check.map(lambda n: max(0, n) // 2))
    assert outcomes("dig", valley) == chances_of(check.map(dig))
    assert outcomes("build", valley) == chances_of(check.map(lambda n: max(0, n)))
    assert outcomes("scout", valley) == chances_of(check.map(lambda n: int(n >= 15)))


@pytest.mark.parametrize("materials", [None, 0, 13, 31])
@pytest.mark.parametrize(
    ("name", "makes", "pattern"),
    [
        ("craft", "goods", Pattern(1)),
        ("craft", "axe", Pattern(30, hourly=True)),
        ("craft", "axe", Pattern(45, hourly=True, quality=True)),
        ("craft", "lantern", Pattern(30, untrained=True)),
        ("preserve", "rations", Pattern(4, food_cost=2, hourly=True)),
        ("preserve", "quick rations", Pattern(4, food_cost=1)),
    ],
)
def test_a_day_at_the_bench_matches_every_way_that_the_engine_can_play_it(
    name, makes, pattern, materials
):
    short_day = scenario("rules.craft.hours = 3")
    rules, at_hand = short_day.rules, 999 if materials is None else materials
    days = exactly(
        lambda dice: craft_day(dice, rules.check, rules.craft, pattern, 4, False, at_hand, 0)[1:]
    )
    taken = [each for each in ("hourly", "quality", "untrained") if getattr(pattern, each)]
    odds = api.odds(name, short_day, ability=4, makes=makes, challenges=taken, materials=materials)

    def expect(rule):
        return sum(chance * rule(*day) for day, chance in days.items())

    assert odds.money["profit"] == expect(lambda used, n, left, _: n * pattern.cost + left - used)
    assert odds.chances.get("ruin", 0) == expect(lambda *day: day[3])
    assert odds.chances.get("calamity", 0) == expect(lambda *day: day[3]) * Fraction(5, 20)
    assert sum(odds.outcomes.values()) == 1
    for count, chance in odds.outcomes.items():
        assert chance == expect(lambda *day, count=count: day[1] == count)


def test_a_full_hourly_day():
    odds = api.odds("craft", ability=4, trained=True, challenges=["hourly"])
    safe, clean = ((d20 + d6 - 1 > least).probability(True) for least in (5, 10))
    assert odds.chances["ruin"] == 1 - safe**8
    assert odds.chances["waste only"] == safe**8 - clean**8
    assert round(float(odds.money["profit"] / 18), 1) == 2.8


def test_specialised_work_is_a_challenge_without_being_asked():
    assert api.odds("craft", makes="sword").modifiers == {"untrained": -5}
    assert api.odds("craft", makes="sword", trained=True).means["days for each"] == Fraction(
        250, 28
    )


def test_a_settler_has_the_very_modifiers_that_the_engine_would_give_them_today(frontier):
    Path("valley.toml").write_text(VALLEY, encoding="utf-8")
    calm = {"dex": 2, "season and weather": -2, "buildings": 4, "the site": -1, "no axe": -3}
    assert api.odds("hunt", "valley.toml", who="ada").modifiers == calm
    api.run("valley.toml", 7, seed=1, out="camp")
    before = files()
    odds = frontier("odds", "hunt", "camp", "--who", "Ada", "--json").json
    assert files() == before
    assert odds["modifiers"] == calm | {"season and weather": -3, "hunger": -2}
    assert (odds["dice"], odds["title"]) == ("d20 + d6", "Ada, hunt at moor")
    record(frontier, "hunt Ada rolled 20 6 10 6")
    [hunt] = api.status("camp").run.events(7, kinds=["hunted"])
    assert hunt["bonus"] == sum(odds["modifiers"].values())
    assert hunt["count"] == max(map(int, odds["outcomes"])) == 7  # all that she can carry
    assert api.odds("hunt", "camp", site="vale").modifiers["the site"] == -5


def test_shopping():
    stall = api.odds("shop")
    assert [round(float(n), 2) for n in (stall.mean, stall.means["items"])] == [12.03, 69.64]
    assert stall.chances["any Exceptional"] == (2 @ d6 >= 8).probability(True)
    valley = scenario(VALLEY)
    for who, bonus in ((None, -1), ("Ada", 2)):
        search = api.odds("shop", valley, who=who, seek="horse", modifier=3)
        assert search.outcomes == chances_of((2 @ d6 + bonus + 3) // 8)
    finds = [n for n in ((2 @ d6 + 5) // 8).items() if n[0]]
    price = sum(ways * d6.lowest(n).mean() for n, ways in finds) / sum(ways for _, ways in finds)
    assert search.money["price, if found"] == 350 * price
    assert api.odds("shop", valley, seek="goat").outcomes == {0: 1}


@pytest.mark.parametrize("source", ["northern-frontier", "rogue-space"])
def test_every_activity_has_odds(frontier, source):
    for name in [*api.load(source).activities, "shop"]:
        done = frontier("odds", name, source)
        assert done.code == 0 and done.out.lower().startswith(name), done.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("froage", 'Did you mean "forage"'),
        ("fish", "name a scenario or a run"),
        ("hunt --who Ada", 'no settler "Ada"'),
        ("hunt --challenge hourly", "belong to crafting"),
        ("hunt --ability 101", "from -100 to 100"),
        ("hunt --seek axe", "odds shop"),
        ("hunt --site moon", "no place to hunt"),
        ("craft --challenge blindfold", "no challenge"),
        ("craft --challenge untrained --trained", "lacks the training"),
        ("craft --makes moon", "no thing to craft"),
        ("craft --materials lots", "not a sum of money"),
        ("preserve --challenge quality", 'no "quality"'),
        ("shop --trained", "no training die"),
        ("shop --market moon", 'no market "moon"'),
    ],
)
def test_bad_input_is_refused(frontier, line, message):
    done = frontier("odds", *line.split())
    assert done.code == 2 and message in done.err


def test_dice_past_the_limit_are_refused():
    vast = scenario('activities.hunt.prizes = { 10 = "100d1000" }')
    with pytest.raises(api.Refusal, match="Exact odds stop"):
        api.odds("hunt", vast)


def test_money_is_told_in_coins(frontier):
    shop = frontier("odds", "shop", "--seek", "sword").out
    assert "price, if found  about 7 gp 6 sp 1 cp" in shop
    craft = frontier("odds", "craft", "--makes", "sword").out
    assert "One is finished when 2 gp 5 sp has been made." in craft
