"""Matters: written in TOML, raised by the state, cast with real people, and decided."""

import json
import shutil
from pathlib import Path

import pytest
from play import Play, play, scenario

from sim import api
from sim.api.forecast import in_words
from sim.api.players import known
from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.reading import plainly
from sim.core.errors import Refusal
from sim.scenario.load import load, resolve
from sim.scenario.model.commands import Decide
from sim.scenario.roles import outcomes, settlers_of
from sim.scenario.toml import files, syntax
from sim.scenario.toml.faults import Faults

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
PEOPLE = """
settlers = [{ name = "Ada", str = 2 }, { name = "Bram" }, { name = "Kael", player = true }]
store = { treasury = 1000, stock = { rations = 400 } }
"""
THEFT = """
[matters.theft]
chance = "100%"
again = 1000
cast = { thief = [], witness = [] }
text = "{witness} found {thief} in the store at night"
days = 10

[matters.theft.options.banish]
weight = 0
events = [{ do = "leave", who = "{thief}", cause = "banished" }]

[matters.theft.options.pardon]
then = "thanks"
after = 3

[matters.thanks]
text = "{thief} came with a gift"

[matters.thanks.options.accept]
events = [{ do = "give", items = { axe = 1 } }]
"""
BY_HAND = THEFT.replace('chance = "100%"', "")


def test_a_matter_is_raised_left_to_the_colony_and_has_its_sequel():
    game = play(PEOPLE + THEFT, 40)
    theft, thanks = game.told("matter_raised")
    cast = theft["cast"]
    assert sorted(cast.values()) == ["Ada", "Bram"]
    assert theft["text"] == f"{cast['witness']} found {cast['thief']} in the store at night"
    assert game.on_days("matter_decided", option="pardon") == [theft["day"] + 10]
    assert (thanks["day"], thanks["after"]) == (theft["day"] + 13, theft["id"])
    assert thanks["cast"] == {"thief": cast["thief"]}
    assert game.told("given", matter=thanks["id"], items={"axe": 1})


def test_it_comes_only_while_its_conditions_hold_and_as_often_as_its_chance_says():
    fed = THEFT.replace("again", 'when = ["at most 10 days of food"]\nagain')
    assert not play(PEOPLE + fed, 40).told("matter_raised")
    half = scenario(PEOPLE + THEFT.replace("100%", "50%"))
    raised = sum(bool(Play(half, seed).days(30).told("matter_raised")) for seed in range(120))
    assert 45 <= raised <= 75


@pytest.mark.parametrize("out", ["away", "kill", "offstage"])
def test_nobody_is_cast_who_is_absent_dead_kept_out_or_a_player(out):
    game = play(PEOPLE + THEFT)
    if out == "offstage":
        game.do("set", who="Bram", key="offstage", value=True)
    else:
        game.do(out, who="Bram")
    assert not game.days(30).told("matter_raised")
    with pytest.raises(Refusal, match="Nobody at home fits"):
        game.do("matter", kind="theft")


def test_roles_go_to_those_who_fit_and_are_tied():
    roles = 'cast = { thief = ["not poor"], witness = ["rival of {thief}"] }'
    text = BY_HAND.replace("cast = { thief = [], witness = [] }", roles)
    crowd = PEOPLE.replace("]", ', { name = "Cole", purse = 900 }, { count = 9, purse = 0 }]', 1)
    for seed in range(5):
        game = play(crowd + text, seed=seed).do("tie", who="Cole", to="Bram", as_="rival")
        [raised] = game.do("matter", kind="theft").told("matter_raised")
        assert raised["cast"] == {"thief": "Cole", "witness": "Bram"}


def test_the_colony_decides_in_the_character_of_its_leader():
    text = BY_HAND.replace("weight = 0", "weight = 0\nfavoured = { stern = 9 }")
    text = text.replace("after = 3", "favoured = { stern = -9 }") + "[traits.stern]"
    people = PEOPLE.replace("]", ', { name = "Cole", traits = ["stern"] }, { name = "Dov" }]', 1)
    for leader, option in [("Cole", "banish"), ("Dov", "pardon")]:
        game = play(people + text).do("appoint", who=leader)
        game.do("matter", kind="theft", cast=["Ada", "Bram"]).days(10)
        assert game.told("matter_decided", by=leader, option=option)


RISKY = """
[matters.wolf]
cast = { hero = [] }
text = "[A wolf|A bear] is at the door"

[matters.wolf.options.fight]
roll = { by = "hero", ability = "str", against = 12, plus = { "at least 9 gp" = 1, "at least 99 gp" = 50 } }
text = "{hero} killed [the wolf|the bear]"
events = [{ do = "take", items = { rations = 9000 } }, { do = "heal", who = "{hero}" }]
fails = { text = "{hero} fell", events = [{ do = "kill", who = "{hero}" }] }
"""  # noqa: E501


@pytest.mark.parametrize(("face", "lives"), [(8, False), (9, True)])
def test_a_risky_option_takes_real_dice(face, lives):
    game = play(PEOPLE + RISKY).do("matter", kind="wolf", cast=["Ada"])
    with pytest.raises(Refusal, match="more dice"):
        game.do("decide", id=1, option="fight", faces=[face, 3])
    [decided] = game.do("decide", id=1, option="fight", faces=[face]).told("matter_decided")
    assert (decided["check"], decided["target"]) == (face + 2 + 1, 12)
    assert bool(game.told("died", who="Ada")) != lives


def test_an_option_takes_what_there_is_and_passes_over_what_is_moot():
    game = play(PEOPLE + RISKY).do("matter", kind="wolf", cast=["Ada"])
    game.do("decide", id=1, option="fight", faces=[20])
    assert game.has("store", "rations") == 0
    assert game.told("effect_moot", do="heal") and not game.told("event_failed")


def test_wordings_take_turns_and_agree_within_a_matter():
    game = play(PEOPLE + RISKY)
    for number in (1, 2):
        game.do("matter", kind="wolf").do("decide", id=number, option="fight", faces=[20])
    beasts = [event["text"].split()[1] for event in game.told("matter_raised")]
    assert sorted(beasts) == ["bear", "wolf"]
    assert [event["text"].split()[-1] for event in game.told("matter_decided")] == beasts


def test_one_who_is_spared_does_not_die_of_the_colonys_choice():
    game = play(PEOPLE + RISKY.replace("12", "99")).do("spare", who="Ada")
    game.do("matter", kind="wolf", cast=["Ada"]).days(10)
    assert game.told("cheated_death", who="Ada") and not game.told("died")


def test_a_matter_lapses_with_its_cast_and_the_gm_can_end_a_story():
    game = play(PEOPLE + BY_HAND).do("matter", kind="theft").do("kill", who="Ada").days(1)
    assert game.told("matter_lapsed", cause="Ada died")
    game = play(PEOPLE + BY_HAND).do("matter", kind="theft").do("decide", id=1, option="pardon")
    assert len(game.do("dismiss", id=1).days(20).told("matter_raised")) == 1
    game = play(PEOPLE + THEFT).do("set", key="matters.theft.off", value=True)
    assert not game.days(30).told("matter_raised")


def test_a_condition_remembers_what_was_decided():
    again = '[matters.echo]\nchance = "100%"\nagain = 99\ntext = "So"\noptions = { on = {} }\n'
    for option, echoes in [("banish", 0), ("pardon", 1)]:
        game = play(PEOPLE + BY_HAND + again + 'when = ["theft.pardon in the last 9 days"]')
        game.do("matter", kind="theft").do("decide", id=1, option=option).days(20)
        assert len(game.told("matter_raised", kind="echo")) == echoes


def test_an_option_can_change_the_scenario():
    sets = 'events = [{ do = "set", key = "policy.tax_rate", value = "300%" }]'
    game = play(PEOPLE + THEFT.replace("after = 3", sets), 20)
    [day] = game.on_days("matter_decided", kind="theft")
    taxes = {each["day"]: each["lines"]["taxes"] for each in game.told("paid_budget", who="Ada")}
    assert (taxes[day], taxes[day + 1]) == (1, 3)


def test_resuming_on_any_day_changes_nothing():
    whole = play(PEOPLE + THEFT, 30)
    broken, told = play(PEOPLE + THEFT), []
    for _ in range(30):
        told += broken.events
        broken = broken.resumed().days(1)
    assert told + broken.events == whole.events


HIDDEN = """
[matters.gone]
cast = { culprit = [] }
hidden = ["culprit"]
text = "An axe is gone"
truth = "{culprit} has it"
events = [{ do = "give", to = "{culprit}", items = { axe = 1 } }]
options.shrug = {}
options.search = { reveals = true, text = "It was under {culprit}'s bed" }
"""


def test_a_culprit_is_the_gms_secret_until_it_is_revealed(tmp_path):
    run = api.run(scenario(PEOPLE + HIDDEN), 0, 1, out=tmp_path / "run", page=False)
    api.record(run, "matter gone with Bram")
    [matter] = api.status(run).as_json()["matters"]
    assert (matter["who"], matter["truth"]) == (["Bram"], "Bram has it")
    assert (matter["id"], matter["options"], matter["due"]) == (1, ["shrug", "search"], 10)
    players = known(api.status(run).run)
    assert [(each["text"], each["who"]) for each in players.matters] == [("An axe is gone", [])]
    of_it = [event for event in players.events() if event["event"] != "day_ended"]
    assert "Bram" not in json.dumps([e for e in of_it if e["event"] != "arrived"])
    assert not players.holdings.get("settler:Bram")
    api.record(run, "decide 1 search")
    [decided] = [e for e in known(api.status(run).run).events() if e["event"] == "matter_decided"]
    assert decided["cast"] == {"culprit": "Bram"}


def test_advance_stops_for_one_and_the_briefing_has_it(tmp_path):
    run = api.run(scenario(PEOPLE + THEFT), 0, 1, out=tmp_path / "run", page=False)
    today = api.advance(run, 30, until="matter")
    [matter] = today.matters
    assert matter["due"] == today.book.day + 10
    [section] = [each for each in today.briefing().sections if each.key == "decide"]
    assert matter["text"] in section.sentences[0] and "banish" in " ".join(section.sentences)
    with pytest.raises(Refusal, match=r'no option "hang".*"banish" or "pardon"'):
        api.record(run, "decide 1 hang")
    for line in ("decide 1 Banish", "decide matter 1 to banish"):
        assert api.record(run, line, preview=True).records[0]["text"] == "decide 1 banish"
    with pytest.raises(Refusal, match=r"no matter 7.*1 \(Theft\)"):
        api.record(run, "decide 7 banish")


def test_the_chances_that_are_shown_are_exact(tmp_path):
    run = api.run(scenario(PEOPLE + RISKY + BY_HAND), 0, 1, out=tmp_path / "run", page=False)
    api.record(run, "matter wolf with Ada")
    api.record(run, "matter theft with Ada and Bram")
    wolf, theft = api.matters(run).as_json()["matters"]
    [fight] = wolf["prospects"]
    assert (fight["roll"], fight["against"]) == ("d20 + 3", 12)
    assert [outcome["chance"] for outcome in fight["outcomes"]] == [0.6, 0.4]
    assert fight["outcomes"][1]["events"] == [{"do": "kill", "who": "Ada"}]
    assert [each["favour"] for each in theft["prospects"]] == [0, 1]
    assert "prospects" not in api.matters(run, players=True).as_json()["matters"][0]


def test_advice_plays_each_option_on_the_same_seeds_and_leaves_the_run_alone(tmp_path):
    flee = '[matters.wolf.options.flee]\nevents = [{ do = "take", share = "50%", of = "coin" }]'
    run = api.run(scenario(PEOPLE + RISKY + flee), 0, 1, out=tmp_path / "run", page=False)
    api.record(run, "matter wolf with Ada")
    log = run.run.path.read_bytes()
    advice = api.advise(run, matter=1, runs=120, days=2, seed=1, jobs=1, out=tmp_path / "advice")
    fight, flee = advice.as_json()["variants"]
    assert (fight["name"], flee["name"], flee["runs"]) == ("fight", "flee", 60)
    assert 0.25 < fight["risks"]["any_death"]["p"] < 0.55 and not flee["risks"]["any_death"]["p"]
    words = " ".join(in_words(advice).split())
    assert "it lowers the chance of a death" in words and "but lowers mean treasury" in words
    assert "decide 1 flee" in words and run.run.path.read_bytes() == log
    with pytest.raises(Refusal, match="no matter 2"):
        api.advise(run, matter=2, out=tmp_path / "none")


def test_a_format_1_campaign_takes_the_matters_and_goes_on(tmp_path):
    run = shutil.copytree(FORMAT_1, tmp_path / "run")
    api.update(run, "matters")
    api.record(run, "matter fallen-traveller")
    api.advance(run, 12)
    assert list(api.status(run).run.events(kinds={"matter_decided"}))
    api.verify(run)


@pytest.mark.parametrize(
    ("sound", "faulty", "message"),
    [
        ("found {thief}", "found {theif}", 'no role "theif". Did you mean "thief"'),
        ('then = "thanks"', 'then = "thank"', 'no matter "thank"'),
        ("thief = []", 'thief = ["hungy"]', 'condition "hungy" is not understood'),
        ("thief = []", 'thief = ["rival of {witness}"]', 'no role "witness"'),
        ('who = "{thief}"', 'who = "{robber}"', 'no role "robber"'),
        ('do = "leave"', 'day = 4, do = "leave"', "These happen at once"),
        ('night"', 'night"\nhidden = ["thief"]', '"thief" is hidden'),
        ("{thief} came", "{giver} came", 'no role "giver"'),
        ("again = 1000", 'when = ["the moon is full"]', "is not understood"),
    ],
)
def test_check_refuses_a_faulty_one_with_its_line(tmp_path, sound, faulty, message):
    text = 'name = "T"' + PEOPLE + THEFT.replace(sound, faulty, 1)
    line = text[: text.index(faulty)].count("\n") + 1
    (tmp_path / "t.toml").write_text(text)
    with pytest.raises(Refusal, match=f"line {line}, matters.*{message}"):
        api.check(tmp_path / "t.toml")


NORTH = load("northern-frontier")


def test_the_frontier_has_every_shipped_entry_of_every_part():
    for path in [path for paths in files.shipped_parts().values() for path in paths]:
        part = syntax.parse(path.read_text("utf-8"), path.name, Faults())
        for table in {"matters", "stages", "buildings", "fortunes", "markets"} & part.keys():
            assert part[table].keys() <= getattr(NORTH, table).keys()


def test_shipped_matters_drop_out_with_what_they_name():
    without = resolve({"name": "T", "extends": "northern-frontier", "matters": {"killing": False}})
    assert {"killing", "brawl", "old-grudge"} <= NORTH.matters.keys() - without.matters.keys()
    core = resolve({"name": "T", "parts": ["matters"]})
    assert "games" not in core.matters and 10 < len(core.matters) < len(NORTH.matters)


def test_the_shipped_matters_are_many_chained_and_guess_no_pronoun():
    sequels = {n: {k for _, o in outcomes(m) for k in o.then} for n, m in NORTH.matters.items()}
    by_chance = [name for name, matter in NORTH.matters.items() if matter.chance]
    assert len(NORTH.matters) >= 50 and sum(bool(sequels[name]) for name in by_chance) >= 8
    assert NORTH.matters.keys() == {*by_chance}.union(*sequels.values())
    words = {word.strip(".,'\"") for word in repr(NORTH.matters).lower().split()}
    assert not words & {"he", "she", "him", "her", "his", "hers", "himself", "herself"}


def test_every_shipped_option_can_be_typed():
    lexicon = Lexicon(NORTH, 1, {"Ada": False})
    for option in lexicon.names["option"]:
        assert plainly(lexicon, [f"decide 1 {option}"]) == [Decide(id=1, option=option)]


STAGE = {
    "name": "Stage",
    "extends": "northern-frontier",
    "store": {"treasury": 5000, "stock": dict.fromkeys(NORTH.items, 200)},
    "buildings": {"cabin": {"standing": 4}},
    "settlers": [
        {"name": name, "age": 30, "trained": [], "purse": 500} for name in ("Ada", "Bram", "Cole")
    ],
    "matters": {
        name: {"options": {key: {"when": []} for key in matter.options}}
        for name, matter in NORTH.matters.items()
    },
}


@pytest.fixture(scope="module")
def stage():
    return resolve(STAGE)


@pytest.mark.parametrize("kind", NORTH.matters)
def test_every_shipped_option_does_what_it_says_whichever_way_it_goes(stage, kind):
    matter = stage.matters[kind]
    # What the cast's conditions, or the story so far, would have made true.
    moot = {"untie", "heal", "forgive"}
    for name, option in matter.options.items():
        for faces in [[1], [20]] if option.roll else [[]]:
            game = Play(stage)
            game.do("matter", kind=kind, cast=["Ada", "Bram", "Cole"][: len(settlers_of(matter))])
            [decided] = game.do("decide", id=1, option=name, faces=faces).told("matter_decided")
            assert decided.get("failed", False) == (faces == [1])
            told = json.dumps([[e.get(k) for k in WORDS] for e in game.events if e.get("day") == 0])
            assert decided["text"] and "{" not in told and "|" not in told
            assert {event["do"] for event in game.told("effect_moot")} <= moot
            outcome = option.fails if faces == [1] else option
            assert bool(outcome.events) <= bool([e for e in game.events if e.get("matter")])


WORDS = ("text", "title", "label", "truth", "cause", "because", "who")
