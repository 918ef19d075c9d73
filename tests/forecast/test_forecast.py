"""What a batch reports, and that each of its futures can be played again."""

import json
import statistics
from collections import Counter
from pathlib import Path

import camp
import pandas
import pytest
from forecasts import SAFE, SUMMARY, THIN, WHAT_IF, batch, paste, rows, save

from sim import api


@pytest.fixture
def thin(frontier):
    return save("thin.toml", THIN)


@pytest.fixture
def campaign(frontier, thin):
    assert frontier("run", thin, "--days", 10, "--seed", 5, "--out", "my camp").code == 0
    return "my camp"


def test_the_summary_is_what_the_rows_add_up_to(frontier, thin):
    told = batch(frontier, thin, "--runs", 40, "--out", "o")
    assert told == json.loads(Path("o/summary.json").read_text(encoding="utf-8"))
    assert sorted(camp.files("o")) == ["report.html", "runs.csv", "summary.json"]
    assert told == api.batch([thin], runs=40, seed=1, jobs=1).as_json()
    [variant], table = told["variants"], pandas.read_csv("o/runs.csv")
    assert (variant["name"], variant["runs"], table.seed.nunique()) == ("Thin", 40, 40)
    assert (table.drop(columns="variant").dtypes == "int64").all()
    for key in SUMMARY:
        ranked, metric = sorted(table[key]), variant["metrics"][key]
        assert metric["mean"] == pytest.approx(statistics.mean(ranked))
        assert [metric[p] for p in ("p5", "p50", "p95")] == [ranked[1], ranked[19], ranked[37]]
    for key in ("population", "food_days", "treasury"):
        assert variant["bands"][key][-1] == {"day": 38, **variant["metrics"][key]}
    assert 0 < variant["risks"]["any_death"]["p"] == (table.deaths > 0).mean() < 1


def test_risks_and_causes_are_those_of_the_logs(frontier, thin):
    [variant] = batch(frontier, thin, "--runs", 9, "--days", 60, "--out", "o")["variants"]
    logs = [list(api.run(thin, 60, row["seed"]).events()) for row in rows("o")]
    deaths = [[event for event in log if event["event"] == "died"] for log in logs]
    everyone = [death for each in deaths for death in each]
    firsts = [each[0]["day"] for each in deaths if each]
    assert variant["risks"]["any_death"]["when"]["p50"] == statistics.median_low(firsts)
    assert variant["causes"]["died"] == Counter(death["cause"] for death in everyone)
    named = Counter(death["who"] for death in everyone if death["who"] in ("Ada", "Bram"))
    assert {name: it["count"] for name, it in variant["at_risk"].items()} == named
    famines = sum(any(event["event"] == "famine_began" for event in log) for log in logs)
    assert variant["risks"]["famine"]["count"] == famines > 0
    grim, typical, lucky = (each["figures"]["died"] for each in variant["examples"].values())
    assert grim >= typical >= lucky < grim


def test_prices_are_those_of_a_caravan_that_calls_between_two_points(frontier):
    text = SAFE + "markets.cart = { every = 100, first = 4, stays = 1, modifier = 4 }"
    [variant] = batch(frontier, save("s.toml", text), "--runs", 1, "--days", 108)["variants"]
    first = variant["bands"]["prices"][0]
    assert first["day"] == 6
    assert 100 <= first["p50"] <= 600


@pytest.mark.parametrize("source", ["thin", "campaign"])
def test_every_variant_replays_by_the_printed_commands(frontier, request, source):
    source, what_if = request.getfixturevalue(source), save("what if.toml", WHAT_IF)
    before = camp.files(source) if Path(source).is_dir() else None
    for more in ([], ["--set", "sites.scrub.room=3", "--vary", "policy.relief=true,false"]):
        told = batch(frontier, source, *more, "--events", what_if, "--runs", 2, "--days", 30)
        assert len(told["variants"]) == (4 if more else 2)
        for variant in told["variants"]:
            example = variant["examples"]["lucky" if more else "grim"]
            played = [paste(frontier, each, "--json") for each in example["commands"]][-1]
            assert played.json["summary"] == {key: example["figures"][key] for key in SUMMARY}
        Path("runs").rename(f"runs {len(more)}")
    assert before is None or camp.files(source) == before


def test_any_row_of_a_run_replays_by_its_seed(frontier, campaign):
    batch(frontier, campaign, "--runs", 5, "--days", 40, "--out", "o")
    for row in rows("o"):
        played = api.advance(campaign, 40, seed=row["seed"], preview=True)
        assert played.summary == {key: int(row[key]) for key in SUMMARY}


def test_past_deaths_and_players_are_left_out_of_risks(frontier):
    camp.found(frontier, 2)
    camp.record(frontier, "kill", "Ada")
    camp.record(frontier, "kill", "Kael", "--day", 4)
    murder = save("murder.toml", '[[events]]\ndo = "kill"\nwho = "Łucja"\ncause = "poison"')
    plain, dark = batch(frontier, "camp", "--events", murder, "--runs", 3)["variants"]
    assert (plain["metrics"]["deaths"]["mean"], plain["metrics"]["died"]["mean"]) == (2, 0)
    assert (plain["risks"]["any_death"]["p"], plain["at_risk"]) == (0, {})
    assert dark["risks"]["any_death"]["p"] == dark["risks"]["wipe_out"]["p"] == 1
    assert (dark["causes"]["died"], list(dark["at_risk"])) == ({"poison": 3}, ["Łucja Thorn"])


def test_vary_makes_every_mix_on_the_same_seeds(frontier, thin):
    vary = ("--vary", "settlers.count=1, 4", "--vary", 'settlers.Ada.trained=["hunt","forage"],[]')
    batch(frontier, thin, *vary, "--runs", 2, "--days", 1, "--out", "o")
    table = pandas.read_csv("o/runs.csv")
    assert list(table.population) == [3, 3, 6, 6] * 2
    assert table.variant[0] == 'settlers.count=1, settlers.Ada.trained=["hunt","forage"]'
    assert (table.variant.nunique(), table.seed.nunique()) == (4, 2)


STAGED = """
name = "Staged"
days = 10
store = { treasury = "50 gp", stock = { rations = 900, lantern = 4 } }
settlers = [{ name = "Ada", job = "rest" }, { name = "Bram", job = "rest" }, { name = "Cora" }]
buildings.palisade = { labour = 50, priority = 0 }
sites."the salmon stream" = { activity = "forage", stock = 9, secret = true }
events = [
    { day = 4, do = "build", building = "palisade", done = true },
    { day = 5, do = "discover", site = "the salmon stream" },
    { day = 6, do = "kill", who = "Bram" },
    { day = 7, do = "leave", who = "Cora" },
]
"""
GOALS = {
    "the palisade stands by day 4": 1, "The Palisade stands by day 3": 0,
    "a palisade is built by 4 Thaw": 1, "2 palisades stand": 0, "at least 1 palisade": 1,
    "the salmon stream is found": 1, "the stream is found by day 4": 0,
    "at least 3 alive on day 5": 1, "at least 2 alive": 0, "more than 1 people by day 6": 1,
    "at most 1 death": 1, "fewer than 1 deaths": 0, "nobody dies": 0, "nobody dies by day 5": 1,
    "nobody leaves": 0, "no famine": 1, "the colony survives": 1, "Ada survives.": 1,
    "bram is alive": 0, "Cora lives": 1, "Cora stays": 0, "at least 30 days of food": 1,
    "at least 40 gp 5 sp in the treasury": 1, "at least 1,000 gp": 0, "at least 5000 rations": 0,
    "at least 2 lanterns in the store at the end": 1,
}  # fmt: skip


def test_goals_as_people_type_them(frontier):
    typed = [f"--goal={goal}" for goal in GOALS]
    [variant] = batch(frontier, save("s.toml", STAGED), *typed, "--runs", 2)["variants"]
    assert {goal: chance["p"] for goal, chance in variant["goals"].items()} == GOALS


@pytest.mark.parametrize(("when", "day"), [("by winter", 30), ("through the Frost", 45)])
def test_a_goal_can_be_for_a_season_or_a_month(frontier, when, day):
    months = 'calendar.months = [{name="Mist", days=30}, {name="Frost", days=15, season="winter"}]'
    scenario = save("s.toml", f"{SAFE}{months}\nseasons.winter = {{ lean = true }}")
    assert f"needs --days {day} " in frontier("batch", scenario, "--goal", f"Ada lives {when}").err


def test_a_scenarios_goal_outside_the_days_is_left_out_and_said_so(frontier):
    scenario = save("s.toml", STAGED + 'goals = ["Ada lives", "the palisade stands by day 9"]')
    told = batch(frontier, scenario, "--runs", 1, "--days", 5)
    assert list(told["variants"][0]["goals"]) == ["Ada lives"]
    assert "needs --days 9" in told["notes"][0]


def test_check_refuses_every_goal_that_is_not_understood(frontier):
    outcome = frontier("check", save("s.toml", STAGED + 'goals = ["win", "the palisad3 stands"]'))
    assert outcome.code == 2
    assert 's.toml, goals: The goal "win"' in outcome.err
    assert 'Did you mean "palisade"?' in outcome.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--vary", "policy.ration=50%,100%"], 'Did you mean "rations"'),
        (["--vary", "policy.rations=50%,lots"], "lots"),
        (["--vary", "policy.rations"], "KEY=A,B"),
        (["--vary", "store.treasury=1,000 gp"], "write 1000 for 1,000"),
        (["--vary", "days=1,2", "--vary", "days=3"], "given twice"),
        (["--vary", "days=" + "1," * 300 + "1"], "301 variants"),
        (["--runs", 0], "1 or more"),
        (["--runs", 10**7], "past the limit"),
        (["--days", -1], "0 or more"),
        (["--jobs", 0], "--jobs must be"),
        (["--goal", "be happy"], "Write it like"),
        (["--goal", "Zed survives"], 'no named settler "Zed"'),
        (["--goal", "Ada lives on day 99"], "needs --days"),
        (["--events", "none.toml"], "none.toml"),
        (["--events", "greedy.toml"], "greedy.toml: The store has"),
        (["nowhere"], "nowhere"),
    ],
)
@pytest.mark.parametrize("source", ["thin", "campaign"])
def test_bad_input_is_refused_before_anything_is_made(frontier, request, source, args, message):
    save("greedy.toml", '[[events]]\ndo = "take"\nitems = { rations = 999 }')
    outcome = frontier("batch", request.getfixturevalue(source), *args)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
    assert not Path("runs").exists()


def test_nothing_is_overwritten(frontier, thin, campaign):
    batch(frontier, thin, "--runs", 1, "--out", "o")
    for command in ("batch", "advise"):
        for folder in ("o", campaign):
            before = camp.files(folder)
            assert frontier(command, thin, "--out", folder).code == 2
            assert camp.files(folder) == before


def test_a_name_stays_text_in_the_spreadsheet(frontier, thin):
    batch(frontier, thin, "--set", "name==Łódź, 1", "--runs", 1, "--days", 0, "--out", "o")
    assert Path("o/runs.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(pandas.read_csv("o/runs.csv").variant) == ["'=Łódź, 1"]
