"""`advise` finds the remedy that was planted, and says so when there is none."""

import random
from types import SimpleNamespace

import attrs
import camp
import pytest
from forecasts import HOLLOW, SAFE, batch, paste, pool, rows, save

from sim import api
from sim.forecast.advice import Adviser
from sim.forecast.future import play
from sim.forecast.remedies import remedies
from sim.forecast.variant import Variant

# No land to speak of, but for a stream that nobody has found.
STREAM = """
name = "Stream"
days = 45
settlers = [{ count = 4, kit = false }]
sites.scrub = { activity = "forage", stock = 5, room = 1 }
sites.heath = { activity = "hunt", stock = 5, room = 1 }
sites."Tom's stream" = { activity = "forage", stock = 900, regrows = 30, hidden = 50 }
sites.puddle = { activity = "forage", stock = 3, hidden = 50 }
"""
# Plenty of food, and no roof against a deadly cold.
COLD = """
name = "Cold"
days = 25
beds = 0
settlers = [{ count = 4 }]
store = { stock = { rations = 400 } }
weather.frost = { cold = 4 }
ailments.chill = { per_cold = "6%", days = "1d2", grave = "80%" }
buildings.hut = { labour = 900, beds = 2, priority = 0 }
buildings.granary = { labour = 100, spoilage = "50%", priority = 0 }
"""
# Good land, and everybody ordered to stay in bed.
IDLE = """
name = "Idle"
days = 35
settlers = [{ count = 4, job = "rest", kit = false }]
"""
# A full store that feeds nobody who cannot pay, and no way to earn.
MISERS = """
name = "Misers"
days = 35
settlers = [{ count = 4, kit = false, purse = 0, job = "rest" }]
store = { stock = { rations = 900 } }
policy = { relief = false }
items = { materials = { keep = 0 }, goods = { keep = 0 } }
sites.scrub = { activity = "forage", stock = 1, room = 1 }
sites.heath = { activity = "hunt", stock = 1, room = 1 }
"""


def advise(frontier, source, *more):
    return frontier("advise", source, "--runs=200", "--seed=1", "--jobs=1", "--json", *more).json


@pytest.mark.parametrize(
    ("colony", "remedy"),
    [
        (STREAM, "discover Tom's stream"),
        (COLD, "build 2 hut --done"),
        (IDLE, "order 4 none"),
        (MISERS, "set policy.relief=true"),
    ],
    ids=["stream", "cold", "idle", "misers"],
)
def test_the_planted_remedy_comes_first(frontier, colony, remedy):
    advice = advise(frontier, save("colony.toml", colony))["advice"]
    assert advice["verdict"] == "helps"
    assert " ".join(advice["actions"][0]["record"]) == remedy
    assert advice["actions"][0]["saved"]["low"] > 0
    assert advice["futures"] <= 200


def test_a_goal_draws_its_own_remedy(frontier):
    colony = save("colony.toml", SAFE + "buildings.wall = { labour = 900, priority = 0 }")
    advice = advise(frontier, colony, "--goal", "the wall stands by day 5")["advice"]
    assert [action["record"] for action in advice["actions"]] == [["build", "wall", "--done"]]
    told = frontier("advise", colony, "--goal=the wall stands", "--days=2", "--runs=100").out
    assert "What clearly helps: raise the wall for them." in told


def test_a_safe_colony_needs_nothing(frontier):
    advice = advise(frontier, save("safe.toml", SAFE))["advice"]
    assert (advice["verdict"], advice["actions"], advice["unproven"]) == ("safe", [], [])
    assert "Nothing is wrong" in frontier("advise", "safe.toml", "--runs", 100).out


def test_nothing_helps_against_fate(frontier):
    doomed = save("doomed.toml", SAFE + 'events = [{ day = 3, do = "kill", who = "Ada" }]')
    advice = advise(frontier, doomed)["advice"]
    assert (advice["verdict"], advice["actions"]) == ("nothing helps", [])
    assert advice["candidates"] > 3
    assert "Nothing clearly helps" in frontier("advise", doomed, "--runs", 100).out


def test_too_few_futures_settle_nothing_and_the_printed_command_finds_the_cure(frontier):
    hollow = (save("my hollow.toml", HOLLOW), "--days=28", "--goal=Bram lives", "--runs=100")
    told = advise(frontier, *hollow)
    advice, [untouched] = told["advice"], told["variants"]
    assert (advice["verdict"], advice["futures"], untouched["runs"]) == ("not known yet", 100, 100)
    assert advice["settle"] in frontier("advise", *hollow, "--seed=1", "--jobs=1").out

    told = paste(frontier, advice["settle"], "--json").json
    advice, untouched = told["advice"], told["variants"][0]
    assert (advice["verdict"], advice["settle"]) == ("helps", None)
    assert "Bram lives" in untouched["goals"]
    cure = next(it for it in advice["actions"] if " ".join(it["record"]).startswith("give 70"))
    famine = untouched["risks"]["famine"]
    assert advice["trouble"] == {key: famine[key] for key in advice["trouble"]}
    assert cure["saved"]["mean"] == famine["p"] / 2
    assert (cure["better"], cure["worse"], cure["may_be_best"]) == (famine["count"], 0, True)


def test_a_winter_whose_food_was_taken_is_cured_with_few_futures(frontier):
    api.run("first-winter", 270, 1, ["settlers=[{count=8}]"], "camp")
    stored = api.status("camp").book.holdings["store"]["rations"]
    camp.record(frontier, "take", stored, "rations")
    best = advise(frontier, "camp", "--days=60", "--runs=100")["advice"]["actions"][0]
    assert (best["record"][0], best["record"][2]) == ("give", "rations")


def test_what_only_reshuffles_the_luck_is_seldom_advised_and_never_called_safe(frontier):
    [variant], futures = pool(save("hollow.toml", HOLLOW), 100, days=30)

    def draw(variants, tasks, count):
        for which, seed, _ in tasks:
            [future] = random.Random(seed + variants[which].name).choice(futures)
            yield future._replace(seed=seed)

    def advised(seed):
        return Adviser(
            SimpleNamespace(play=draw), variant, str(seed), 400, lambda *_: None
        ).advise()

    advice = list(map(advised, range(60)))
    assert sum(bool(each.unproven) for each in advice) > 40
    assert sum(bool(each.actions) for each in advice) <= 3
    assert all(each.verdict != "safe" and each.futures <= 400 for each in advice)


def test_a_settled_question_stops_early(frontier):
    assert advise(frontier, save("safe.toml", SAFE), "--runs=5000")["advice"]["futures"] < 100
    colony = save("colony.toml", SAFE + "buildings.wall = { labour = 900, priority = 0 }")
    told = advise(frontier, colony, "--days=2", "--goal=the wall stands", "--runs=1000")
    assert told["variants"][0]["runs"] == 100


def test_each_printed_line_records_and_gives_the_effect_measured(frontier):
    api.run(save("colony.toml", STREAM), 3, 9, out="my camp")
    before = camp.files("my camp")
    told = advise(frontier, "my camp", "--out", "advice")
    assert camp.files("my camp") == before
    printed = frontier("advise", "my camp", "--runs=200", "--seed=1", "--jobs=1").out
    measured = {variant["name"]: variant for variant in told["variants"]}
    assert len(told["advice"]["actions"]) > 1
    for action in told["advice"]["actions"]:
        assert action["command"] in printed
        paste(frontier, action["command"])
        expected = measured[action["name"]]
        again = batch(frontier, "my camp", "--runs", expected["runs"], seed=told["advice"]["seed"])
        for part in ("metrics", "risks", "bands"):
            assert again["variants"][0][part] == expected[part]
        api.undo("my camp")
    batch(frontier, "my camp", "--runs", 50, "--days", 0, "--out", "screened")
    assert not {row["seed"] for row in rows("advice")} & {row["seed"] for row in rows("screened")}


def test_every_sort_of_remedy_reads_back_as_the_event_that_was_tried(frontier):
    colony = api.run("northern-frontier", 2, 1, ["settlers=[{count=24}]"], "camp")
    api.record(colony, "order 2 hunt")
    variant = Variant.of_run(api.status("camp").book, "camp")
    variant = attrs.evolve(variant, days=350)
    found = remedies(variant, variant.open("1").world, 24)
    verbs = {remedy.request["do"] for remedy in found}
    assert verbs == {"give", "build", "discover", "order", "set"}
    for remedy in found:
        made = camp.record(frontier, *remedy.words(variant.scenario))
        assert made["request"] == remedy.request
        api.undo("camp")


def test_a_site_that_another_land_lacks_is_no_help_there_and_no_failure():
    plain = attrs.evolve(Variant.of_scenario(api.load("first-winter"), "first-winter"), days=2)
    site, has, lacks = "the cloudberry mire", "1", "7390224555"
    assert not plain.open(lacks).world.sites[site].at
    found = plain.recording({"do": "discover", "site": site}, ("discover", site), has)
    assert found.open(has).world.sites[site].known
    assert play(found, lacks, True) == play(plain, lacks, True)
    assert not play(found, lacks, True).error
