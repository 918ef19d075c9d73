"""Previews, `submit`, dice and shares, and a verb that is added later."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from camp import files, found, held, read, record

from sim import api
from sim.api.commands import Buy, Give, Kill, Work
from sim.api.recording import usage
from sim.engine.commands.handler import Occasion, handler
from sim.scenario.model import shapes
from sim.scenario.model.commands import VERBS, Days, Schedulable, Who, verb
from sim.world.world import World

DOCS = Path(__file__).parents[2] / "docs"


def told(kind):
    return [event for event in read("camp/events.jsonl") if event["event"] == kind]


@pytest.mark.parametrize("line", ["give ada 2d6 rations", "undo 1", "undo 1 --replay", "redo"])
def test_a_preview_answers_as_the_record_would_and_writes_nothing(frontier, line):
    found(frontier)
    record(frontier, "give ada 1 lantern")
    api.advance("camp", 2)
    record(frontier, "give kael 1 axe")
    api.rewind("camp", 6)
    for file in Path("camp").iterdir():
        if file.suffix != ".jsonl":
            file.unlink()  # the lock and the cache
    before = files()
    previewed = frontier("record", "camp", line, "--preview", "--json").json
    assert "This was a preview" in frontier("record", "camp", line, "--preview").out
    assert files() == before
    made = frontier("record", "camp", line, "--json").json
    assert previewed.keys() == made.keys() and previewed["preview"]
    for key in ("records", "outcome", "undone", "holdings", "summary"):
        assert previewed[key] == made[key]


def test_list_undo_and_redo_are_lines_too(frontier):
    found(frontier)
    for line in ("give ada 1 lantern", "give ada 1 axe"):
        api.record("camp", line)
    assert "Took back record 1" in frontier("record", "camp", "undo 1").out
    assert [each["id"] for each in api.record("camp", "list").records] == [2]
    api.rewind("camp", 4)
    assert api.record("camp", "redo 2").records[0]["text"] == "give 1 axe to Ada"
    assert api.record("camp", "Undo").undone["id"] == 2


def test_commands_are_made_all_or_none_on_the_run_that_was_seen(frontier):
    found(frontier)
    seen, before = api.status("camp").book.seq, files()
    gift = Give(to="thorn", items={"Lantern": 1})
    for bad in (Buy(who="Ada", item="horse"), Kill(who="Ada", day=2), "kill Ada"):
        with pytest.raises(api.Refusal):
            api.submit("camp", [gift, bad], seen)
        assert files() == before
    made = api.submit("camp", [gift, Work(who="Kael", activity="forage", faces=(14,))], seen)
    texts = [each["text"] for each in made.records]
    assert texts == ["give 1 lantern to Łucja Thorn", "forage Kael rolled 14"]
    with pytest.raises(api.Refusal, match="has changed"):
        api.submit("camp", [gift], seen)
    assert held(frontier, "settler:Łucja Thorn", "lantern") == 1


def test_dice_are_shown_and_fall_the_same_when_a_record_is_made_again(frontier):
    found(frontier)
    said = [frontier("record", "camp", "give kael 9d20 lanterns").out for _ in range(2)]
    first, second = told("given")
    assert first["items"] == {"lantern": sum(first["dice"]["d20"])}
    assert first["dice"] != second["dice"]
    assert "+".join(map(str, first["dice"]["d20"])) in said[0]
    api.rewind("camp", 3)
    api.redo("camp")
    assert [event["dice"] for event in told("given")] == [first["dice"], second["dice"]]


def test_a_file_can_roll_its_amounts_and_take_a_share(frontier):
    gift = '{ day = 1, do = "give", to = "Kael", items = { axe = "9d20" }, coin = "9d6 sp" }'
    raid = '{ day = 9, do = "take", share = "25%", of = "food" }'
    Path("e.toml").write_text(f"events = [{gift}, {gift}, {raid}]", encoding="utf-8")
    found(frontier, 0)
    said = frontier("advance", "camp", "--days", 1, "--events", "e.toml").out
    first, second = told("given")
    assert first["coin"] == 10 * sum(first["dice"]["d6"]) and first["dice"] != second["dice"]
    assert "the store loses 25% of the food" in said


@pytest.mark.parametrize(
    ("line", "items", "coin", "share"),
    [
        ("take half the food from kael", {"provender": 15}, 0, 500_000),
        ("take a third of the materials", {"materials": 33}, 0, 333_334),
        ("kael gives ada all his money", {}, 500, 1_000_000),
    ],
)
def test_a_share_is_of_what_the_giver_has_and_is_remembered(frontier, line, items, coin, share):
    found(frontier, 0)
    [event] = api.record("camp", line).outcome
    assert (event["items"], event["coin"], event["share"]) == (items, coin, share)


def test_outsiders_stay_in_the_story(frontier):
    found(frontier)
    record(frontier, "bandits steal 20 rations")
    assert "Bandits steal" in frontier("status", "camp").out
    for folder, options in (("gm", ()), ("players", ("--players",))):
        assert frontier("export", "camp", "--out", folder, *options).code == 0
        notes = [file.read_text(encoding="utf-8") for file in Path(folder).rglob("*.html")]
        assert any("Bandits steal" in note for note in notes)


@pytest.mark.parametrize(
    ("line", "plain", "times"),
    [
        ("bandits steal 20 rations", "parted with 20", 0),
        ("traders bring 2 gp", "received 2 gp", 0),
        ("Kael steals 5 rations", "Kael took", 0),
        ("bandits steal half the rations", "parted with", 1),
        ("take 20 rations --note 'The baron demands 20 rations'", "parted with 20", 1),
        ("give Kael 5 rations --note 'Elves bring 5 rations'", "Kael received", 1),
    ],
)
def test_goods_are_told_once_if_the_gms_words_say_it_all(frontier, line, plain, times):
    found(frontier)
    answer = frontier("record", "camp", *shlex.split(line)).out
    asked = [("status", "camp"), ("replay", "camp"), ("replay", "camp", "--day", 5)]
    for told in (answer, *(frontier(*words).out for words in asked)):
        assert " ".join(told.split()).count(plain) == times
        assert re.search("steal|bring|demands", told)


def test_the_requests_of_a_format_1_run_can_be_made_again(frontier):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1", "old")
    texts = [each["text"] for each in api.records("old")]
    today = api.status("old").run.day
    api.rewind("old", 0)
    api.advance("old", today + 5, redo=True)
    assert sorted(each["text"] for each in api.records("old") if each["state"] != "cut") == sorted(
        texts
    )


@pytest.fixture
def new_verb():
    @verb("carouse", "carouse {who+} [{days}]", sayings=["{who+} is drunk [{days}]"])
    class Carouse(Schedulable):
        """They make merry."""

        who: Who
        days: Days = 0

        def planned(self):
            return "{who} carouses[ for {days}]"

    @handler
    def carouse(command: Carouse, world: World, occasion: Occasion):
        world.by_name[command.who].spared_until = occasion.morning + command.days

    shapes._shape_of_class.cache_clear()
    yield Carouse
    del VERBS["carouse"]
    shapes._shape_of_class.cache_clear()


def test_a_class_and_a_handler_make_a_verb(frontier, new_verb):
    found(frontier, more='[[events]]\nday = 9\ndo = "carouse"\nwho = "Ada"\ndays = 2')
    assert "Ada carouses for two days" in frontier("status", "camp").out
    assert "carouse WHO [for N days]" in frontier("record", "--help").out
    assert "carouse WHO [for N days]" in frontier("record", "camp", "carouse").err
    made = api.record("camp", "Kael is drunk for a week")
    assert made.records[0]["text"] == "carouse Kael for 7 days"
    assert made.book.values["settler:Kael"]["spared_until"] == 13


def test_a_scenarios_own_activity_outranks_a_newer_verb(frontier, new_verb):
    found(frontier, 0, more='[activities.carouse]\nyields = "goods"\nper = 2')
    assert record(frontier, "carouse kael")["request"]["do"] == "work"
    assert record(frontier, "carouse kael for 2 days")["request"]["do"] == "carouse"
    [made] = api.submit("camp", [new_verb(who="Kael")]).records
    assert record(frontier, made["text"])["request"] == {"do": "carouse", "who": "Kael"}


def test_the_manual_has_each_verb_as_it_is_declared():
    campaign, scenarios = (
        (DOCS / page).read_text(encoding="utf-8") for page in ("campaign.md", "scenarios.md")
    )
    for line, does in usage():
        assert "| `{}` | {} |".format(line.replace("|", r"\|"), does) in campaign
    for do, kind in VERBS.items():
        shape = shapes.record(kind)
        own = [key for key in shape.fields if key not in ("do", "day", "note", "secret")]
        needs = ", ".join(f"`{key}`" for key in shape.required)
        others = ", ".join(f"`{key}`" for key in own if key not in shape.required)
        row = " ".join(f"| `{do}` | {needs} | {others} |".split())
        assert (row in scenarios) == issubclass(kind, Schedulable), row
