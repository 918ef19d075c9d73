"""Stages, renown, the colony's own market, and land that differs and wears out."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from play import Play, scenario

from sim.scenario.load import load, resolve

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
STAGES = """
settlers = [{ name = "Ada" }, { count = 7 }]
store = { treasury = "50 gp", stock = { rations = 3000, materials = 500 } }
buildings.shrine = { labour = 50, priority = 0, calling = "pilgrim", known_for = "its bones" }
markets.green = { stage = "thorp", every = 5, modifier = -2 }

[stages]
camp = {}
thorp = { when = ["at least 10 alive"], grace = 5 }

[stages.borough]
when = ["at least 10 alive", "the shrine stands"]
text = "Bells ring"
market = { modifier = 30, commoner = "3 gp" }
"""


def event(day, do, **keys):
    return {"day": day, "do": do, **keys}


def stages_of(play):
    told = [each for each in play.events if each["event"].startswith("stage_")]
    return [(each["day"], each["event"], each["stage"]) for each in told]


def begin(frontier, text=STAGES, days=2):
    Path("it.toml").write_text(f'name = "It"\n{text}', encoding="utf-8")
    assert frontier("run", "it.toml", "--days", days, "--seed", 1, "--out", "it").code == 0


def said(frontier, *more):
    return " ".join(frontier("status", "it", *more).out.split())


def test_a_stage_is_added_in_toml_alone(frontier):
    begin(
        frontier,
        'extends = "northern-frontier"\nsettlers = [{ count = 8 }]\nstore.stock.rations = 500\n'
        'events = [{ day = 6, do = "arrive", count = 4 }]\n'
        '[stages.steading]\norder = 15\nwhen = ["at least 12 alive"]',
    )
    assert frontier("status", "it", "--json").json["stage"] == "camp"
    assert "It is a camp. To be a steading it needs four more people." in said(frontier)
    done = frontier("advance", "it", "--days", 30, "--until", "stage", "--json").json
    assert (done["summary"]["day"], done["stage"]) == (6, "steading")
    assert "To be a hamlet it needs 18 more people, a well and more roofs" in said(frontier)


@pytest.mark.parametrize(
    ("typed", "line", "words"),
    [
        ('when = ["the cathedral stands"]', 5, "cathedral"),
        ('when = ["at least a metropolis"]', 5, "metropolis"),
        ('when = ["at least a city"]', 5, "this very stage"),
        ('text = "Large"', 4, "Say when"),
        ('when = ["no famine"]\nslack = "200%"', 6, "100%"),
        ('when = ["no famine"]\nmarket = { rarity = { unicorn = "W" } }', 6, "unicorn"),
    ],
)
def test_a_faulty_stage_is_refused_with_its_line(frontier, typed, line, words):
    Path("it.toml").write_text(f'name = "It"\nparts = ["stages"]\n\n[stages.city]\n{typed}')
    done = frontier("check", "it.toml")
    assert done.code and f"line {line}," in done.err and words in done.err


def test_check_doubts_a_stage_that_is_out_of_order(frontier):
    Path("it.toml").write_text(
        'name = "It"\nparts = ["stages"]\nstages.thorp.when = ["at least 12 alive"]'
    )
    assert '"thorp" is above "town"' in frontier("check", "it.toml").out


def test_a_stage_has_slack_and_grace_before_it_is_lost():
    takes = [event(day, "leave", who=who) for day, who in ((4, "Bo"), (4, "Cy"), (12, "Ada"))]
    comes = event(2, "arrive", settlers=[{"name": "Bo"}, {"name": "Cy"}])
    play = Play(scenario(STAGES, events=[comes, *takes])).days(20)
    assert stages_of(play) == [(2, "stage_reached", "thorp"), (17, "stage_lost", "thorp")]
    assert play.game.world.home.stage == "camp"
    assert not play.game.world.home.markets[0].open


def test_a_failing_stage_is_told_and_can_be_saved(frontier):
    begin(frontier, STAGES.replace("count = 7", "count = 9").replace("grace = 5", "slack = 0"))
    frontier("record", "it", "kill", "Ada")
    frontier("advance", "it", "--days", 3)
    assert "To stay a thorp past 3 Highsun it needs one more person." in said(frontier)
    assert "To stay" not in said(frontier, "--players")
    frontier("record", "it", "arrive", 1)
    assert frontier("advance", "it", "--days", 100, "--json").json["stage"] == "thorp"


def test_the_market_comes_and_improves_with_the_stage(frontier):
    def sword():
        return frontier("shop", "it", "--seek", "sword", "--json").json

    begin(frontier)
    assert 'not held until the stage "thorp"' in frontier("shop", "it").err
    frontier("record", "it", "arrive", 2)
    frontier("advance", "it", "--days", 1)
    poor, poor_sword = frontier("shop", "it", "--json").json, sword()
    frontier("record", "it", "build", "shrine", "--done")
    frontier("advance", "it", "--days", 2)
    rich = frontier("shop", "it", "--json").json
    assert (poor["result"] - sum(poor["dice"]), rich["result"] - sum(rich["dice"])) == (-2, 30)
    assert (poor_sword["rarity"], sword()["rarity"]) == ("R", "A")
    seen = frontier("shop", "it", "--players", "--json").json["stock"]
    assert {each["item"]: each["rarity"] for each in seen}["sword"] == "A"
    assert "became a pilgrim borough of ten people. Bells ring." in said(frontier)
    assert "It is a pilgrim borough, known for its bones." in said(frontier, "--players")


def test_stopping_changes_nothing_across_a_rise_and_a_fall():
    events = [event(2, "arrive", settlers=[{"name": name} for name in ("Bo", "Cy")])]
    events += [event(9, "kill", who=who) for who in ("Ada", "Bo", "Cy")]
    colony = scenario(STAGES + "[growth.renown]\ndeaths = -10\nstage = 5", events=events)
    unbroken, stopping = Play(colony).days(22), Play(colony)
    assert len(stages_of(unbroken)) == 2
    for day in range(22):
        assert stopping.resumed().days(22 - day).events == [
            each for each in unbroken.events if each["day"] > day
        ]
        stopping.days(1)


def newcomers(renown, **arrivals):
    colony = scenario(
        "settlers = [{ count = 2 }]\nstore.stock.rations = 9000",
        rules={"arrivals": {"every": 5, "count": 2, "food_days": 0, **arrivals}},
        events=[event(0, "renown", by=renown)],
    )
    return len(Play(colony).days(15).game.world.by_name) - 2


def test_renown_scales_the_newcomers_and_a_cap_still_holds():
    assert (newcomers(0), newcomers(-60), newcomers(100, most=7)) == (6, 0, 5)
    assert newcomers(100) >= 17


@pytest.mark.parametrize("renown", [80, -40])
def test_renown_fades_by_a_quarter_in_a_year(renown):
    colony = scenario('settlers = [{ name = "Ada" }]', events=[event(0, "renown", by=renown)])
    assert Play(colony).days(360).game.world.renown == pytest.approx(0.75 * renown, abs=1)


@pytest.mark.parametrize(("cause", "renown"), [("wolves", -10), ("old age", 0)])
def test_an_untimely_death_costs_renown(cause, renown):
    colony = scenario(
        'settlers = [{ name = "Ada" }, { count = 9 }]\ngrowth.renown.deaths = -10',
        events=[event(3, "kill", who="Ada", cause=cause)],
    )
    assert Play(colony).days(10).game.world.renown == renown


def test_lands_differ_and_a_missing_site_is_never_found():
    colony = scenario(
        'settlers = [{ count = 4, job = "scout" }]\nstore.stock.rations = 200\nsites.pond = '
        '{ activity = "forage", stock = 100, hidden = 1, chance = "50%", varies = "40%" }'
    )
    ponds = [Play(colony, seed).days(8).game.world.sites["pond"] for seed in range(16)]
    assert all(pond.known != pond.absent for pond in ponds)
    assert 4 <= sum(pond.known for pond in ponds) <= 12
    stocks = sorted(pond.full for pond in ponds)
    assert 60 <= stocks[0] < 85 and 115 < stocks[-1] <= 140


TRADE = """
settlers = [{ count = 10 }]
store.stock = { rations = 2000, materials = 400 }
items.ale = { cost = 2, used = 60 }
recipes.ale = { from = "materials", building = "inn" }
activities.pour = { kind = "labour", building = "inn", hands = 2, wage = 10 }
sites.pond = { activity = "forage", stock = 100, regrows = 4 }
growth.renown.comfort = 36
buildings.inn = { labour = 9, priority = 0, growth = { forage = "150%" }, teaches = "900%" }
rules.people.learn_days = 21
"""


def test_a_building_brings_its_comfort_posts_and_effects():
    before = Play(scenario(TRADE)).days(20)
    after = Play(scenario(TRADE.replace("priority = 0", "standing = 1"))).days(20)
    assert not before.told("enjoyed") and not before.told("chose", activity="pour")
    assert after.told("enjoyed", day=20)[0]["moves"][0][2:] == ("ale", 20)
    assert before.game.world.renown == 0 < after.game.world.renown
    assert sum(s.job.name == "pour" for s in after.game.world.settlers()) == 2
    assert (before.game.world.sites["pond"].full, after.game.world.sites["pond"].full) == (100, 150)
    assert after.told("learned") and not before.told("learned")


THIN_LAND = """
settlers = [{ count = 12 }]
store.stock.rations = 3000
policy.reserve = 400
activities.hunt = false
sites.moor = { activity = "forage", stock = 200, regrows = 6, room = 9, modifier = -3 }
"""


def test_land_that_is_kept_stripped_wears_out_unless_it_is_spared():
    stripped = Play(scenario(THIN_LAND + 'growth.wears = "100%"')).days(160)
    assert len(stripped.told("site_failing", site="moor")) == 1
    assert stripped.game.world.sites["moor"].regrowth < 400
    sparing = THIN_LAND.replace("3000", "4500") + 'growth.wears = "100%"\nrules.land.spared = "35%"'
    assert Play(scenario(sparing)).days(160).game.world.sites["moor"].regrowth > 550


def test_nobody_is_kept_for_months_at_a_stripped_site():
    play, days, longest = Play(scenario(THIN_LAND)), Counter(), 0
    for _ in range(90):
        for settler in play.days(1).game.world.settlers():
            poorly_paid = settler.job.site is not None and settler.job.pay < 200
            days[settler.name] = (days[settler.name] + 1) * poorly_paid
        longest = max(longest, *days.values())
    assert 7 < longest <= 21


def test_a_hungry_colony_scouts_and_clears_land_rather_than_rest():
    colony = scenario(
        THIN_LAND.replace("3000", "120").replace("400", "60").replace("200", "60")
        + 'sites.lake = { activity = "forage", stock = 900, hidden = 500 }\n'
        'sites.plot = { activity = "forage", stock = 1, building = "plot" }\n'
        "buildings.plot = { labour = 900, serves = 12, standing = 1 }"
    )
    play = Play(colony).days(16)
    assert play.told("building_begun", building="plot")
    assert max(Counter(each["day"] for each in play.told("scouted")).values()) >= 3


def test_tastes_differ():
    colony = scenario(
        'settlers = [{ count = 60, kit = false, purse = "9 gp" }]\nitems.fiddle = '
        '{ cost = 5, appeals = "20%" }\nstore.stock = { fiddle = 99, rations = 3000 }\n'
        'budget.short_saving.buys = ["fiddle"]'
    )
    owners = [s for s in Play(colony).days(40).game.world.settlers() if "fiddle" in s.goods]
    assert 5 <= len(owners) <= 20
    assert load("river-town").items["fiddle"].appeals <= 100_000


def test_nobody_works_off_arrears_that_are_paid(frontier):
    begin(
        frontier,
        'settlers = [{ name = "Ada", job = "rest", purse = 0 }, { name = "Bo", job = "forage" }]\n'
        "store.stock = { rations = 500, materials = 500, goods = 500 }",
        days=10,
    )
    frontier("record", "it", "order", "Ada", "none")
    told = []
    for _ in range(16):
        frontier("advance", "it", "--days", 1)
        told.append(" ".join(frontier("why", "it", "Ada").out.split()))
    assert any("paid off the last" in text for text in told)
    assert not any("out of debt" in text and "to work off" in text for text in told)


def test_a_format_1_run_takes_the_part_and_grows(frontier):
    shutil.copytree(FORMAT_1, "it")
    past = Path("it/events.jsonl").read_bytes()
    assert frontier("status", "it", "--json").json["stage"] is None
    assert "rules.arrivals.every=30" in frontier("update", "it", "stages").out
    assert frontier("status", "it", "--json").json["stage"] == "camp"
    frontier("record", "it", "arrive", 30)
    assert frontier("advance", "it", "--days", 90, "--until", "stage", "--json").json["stage"] == (
        "hamlet"
    )
    assert Path("it/events.jsonl").read_bytes().startswith(past)
    assert frontier("replay", "it", "--verify").code == 0


def test_an_old_cap_on_newcomers_is_kept_and_told(frontier):
    begin(frontier, "settlers = [{ count = 4 }]\nrules.arrivals = { every = 3, most = 4 }")
    assert "rules.arrivals.most=0" in frontier("update", "it", "stages").out
    frontier("advance", "it", "--days", 3)
    assert "Nobody comes, since rules.arrivals.most is 4." in said(frontier)


def test_an_entry_of_ones_own_owes_nothing_to_the_parts_namesake():
    own = {
        "items": {"salt": {"cost": 5}},
        "buildings": {"chapel": {"labour": 10, "materials": {"salt": 1}}},
    }
    plain = resolve({"name": "It", **own})
    it = resolve({"name": "It", "extends": "northern-frontier", **own})
    assert it.items["salt"] == plain.items["salt"]
    assert it.buildings["chapel"] == plain.buildings["chapel"]


def test_a_shipped_stage_goes_with_a_building_that_it_names():
    it = resolve({"name": "It", "extends": "northern-frontier", "buildings": {"school": False}})
    assert list(it.stages) == ["camp", "hamlet", "village"] and "great fair" not in it.markets
