"""Scenarios that are sound: bases, settings, events, and the form that a log stores."""

import json
from pathlib import Path

import pytest

from sim.core.errors import Refusal
from sim.rules.numbers import Roll
from sim.scenario.edits import change, change_key, with_settings
from sim.scenario.load import (
    from_data,
    load,
    load_events,
    read_event,
    read_patch,
    resolve,
    shipped,
    to_data,
)
from sim.scenario.model.commands import VERBS, Heal
from sim.scenario.model.specs import SettlerSpec

CAMP = """\
name = "Thornwater"
about = "A camp by the river"
days = 90
seed = 7
goals = ["at least 4 alive"]
start_date = "12 Harvest 412"

[[settlers]]
name = "Zoë"
wis = 2
trained = ["forage"]
purse = "2 sp 5 cp"
carries = { rations = 5 }

[[settlers]]
count = 20

[store]
treasury = "30 gp"
stock = { provender = 100 }

[items.lantern]
load = "1/4 lb."
rarity = "rare"

[markets.caravan]
every = 14
rarity = { lantern = "E", horse = "none" }

[[events]]
day = 40
do = "give"
items = { rations = 50 }
note = '''From the river folk,
with thanks'''
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, text, encoding="utf-8"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text.encode(encoding))
        return name

    return save


@pytest.fixture
def camp(write):
    return load(write("camp.toml", CAMP))


def test_a_file_is_laid_over_the_core_rules(camp):
    assert camp.settlers == (
        SettlerSpec(name="Zoë", wis=2, trained=("forage",), purse=25, carries={"rations": 5}),
        SettlerSpec(count=20),
    )
    lantern = camp.items["lantern"]
    assert (lantern.cost, lantern.load, lantern.rarity) == (30, 25, "R")
    assert (camp.seed, camp.store.treasury, str(camp.date(20))) == ("7", 3000, "1 Leaffall 412")
    assert camp.items["rations"].spoils == 1000
    assert camp.activities["hunt"].prizes == {10: Roll(1, 10), 15: Roll(1, 6)}
    assert camp.recipes["axe"].makes == "axe"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_it_is_the_same_however_it_is_saved(camp, write, encoding, line_end):
    text = ("\ufeff" if encoding == "utf-16-be" else "") + CAMP.replace("\n", line_end)
    assert load(write("saved.toml", text, encoding)) == camp


@pytest.mark.parametrize("name", ["Łucja", "Ωmega ½", "酒場", "Ægir’s “hall” — №2", "🐐🐐🐐", "é"])
def test_short_utf8_is_never_taken_for_another_encoding(write, name):
    assert load(write("a.toml", f'name = "{name}"')).name == name


def test_keys_and_names_match_in_any_letter_case(camp, write):
    text = CAMP
    for word in ("wis", "[store]", "forage", "rations", "provender", "horse", "give", "rare", "gp"):
        text = text.replace(word, word.upper())
    assert load(write("loud.toml", text.replace("start_date", "Start-Date"))) == camp


def test_the_later_spelling_is_shown_and_every_use_follows_it():
    it = resolve({"name": "x", "items": {"Provender": {"load": 4}}})
    assert list(it.items).index("Provender") == 0
    assert (it.activities["forage"].yields, it.items["Provender"].cost) == ("Provender", 1)


def test_extending(camp, write):
    text = """
    name = "Later"
    extends = "../camp.toml"
    settlers = [{ name = "ZOË", dex = 1, carries = { axe = 1 } }, { count = 2 }]
    events = [{ day = 3, do = "note", text = "Rain" }]
    markets.caravan.rarity.horse = false
    recipes.axe.from = { goods = 2 }
    activities.hunt.prizes = { 12 = 3 }
    rules.people.abilities = [1]
    items.sword = false
    """
    it = load(write("sub/later.toml", text))
    assert (it.about, it.seed, it.goals, it.days) == ("", None, camp.goals, 90)
    zoe, *groups = it.settlers
    assert (zoe.name, zoe.wis, zoe.dex, zoe.carries) == ("ZOË", 2, 1, {"rations": 5, "axe": 1})
    assert [group.count for group in groups] == [20, 2]
    assert [event.day for event in it.events] == [40, 3]
    assert (it.markets["caravan"].every, it.markets["caravan"].rarity) == (14, {"lantern": "E"})
    assert it.recipes["axe"].from_ == {"goods": 2}
    assert it.activities["hunt"].prizes == {12: Roll(0, 0, 3)}
    assert it.rules.people.abilities == (1,)
    assert "sword" not in it.items and "sword" not in it.recipes


def test_own_coins_and_calendar_replace_the_cores():
    months = [{"name": "Long Dark", "days": 40, "season": "COLD"}, {"name": "Glare", "days": 5}]
    it = resolve({
        "name": "x", "coins": {"CR": 1}, "store": {"treasury": "1,200 cr"},
        "calendar": {"months": months}, "seasons": {"cold": {}}, "start_date": "3rd of long dark",
        "events": [{"date": "Long Dark 1", "do": "note", "note": "New year"}],
    })  # fmt: skip
    assert (it.coins, it.store.treasury) == ({"CR": 1}, 1200)
    assert (str(it.date(1)), it.date(1).month.season) == ("3 Long Dark 1", "cold")
    assert str(it.date(it.events[0].day)) == "1 Long Dark 2"


@pytest.mark.parametrize(
    ("setting", "look", "value"),
    [
        ("policy.rations=50%", lambda it: it.policy.rations, 500_000),
        ("policy.relief = no", lambda it: it.policy.relief, False),
        ("store.treasury=3 gp", lambda it: it.store.treasury, 300),
        ("store.stock.RATIONS=4", lambda it: it.store.stock, {"provender": 100, "rations": 4}),
        ("settlers.zoë.wis=+3", lambda it: it.settlers[0].wis, 3),
        ("settlers.Zoë.trained=hunt, craft", lambda it: it.settlers[0].trained, ("hunt", "craft")),
        ("settlers.Zoë.trained=[hunt]", lambda it: it.settlers[0].trained, ("hunt",)),
        ("settlers.Zoë=false", lambda it: len(it.settlers), 1),
        ("settlers.count=40", lambda it: it.settlers[1].count, 40),
        ("settlers={name='Tam'}", lambda it: it.settlers[2].name, "Tam"),
        ("events.1.day=2", lambda it: it.events[0].day, 2),
        ("items.LANTERN.rarity=w", lambda it: it.items["lantern"].rarity, "W"),
        ("markets.caravan=false", lambda it: it.markets, {}),
        ("markets.fair={every=3}", lambda it: it.markets["fair"].every, 3),
        ("recipes.quick rations=false", lambda it: "quick rations" in it.recipes, False),
        ("coins.sp=12", lambda it: it.coins, {"gp": 100, "sp": 12, "cp": 1}),
        ("rules.market.roll=3D6 - 1", lambda it: it.rules.market.roll, Roll(3, 6, -1)),
        ("name=St. Bride's = home", lambda it: it.name, "St. Bride's = home"),
    ],
)
def test_a_setting_works_on_a_file_and_on_a_resolved_scenario(camp, setting, look, value):
    assert look(load("camp.toml", [setting])) == value
    assert look(with_settings(camp, [setting])) == value


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ({"do": "Give", "who": "Zoë", "what": "5 rations, fine axe"},
         {"to": "Zoë", "items": {"rations": 5, "fine axe": 1}}),
        ({"do": "give", "item": "axe", "count": 2}, {"to": "store", "items": {"axe": 2}}),
        ({"do": "take", "items": {"coin": "3 gp"}}, {"from_": "store", "coin": 300}),
        ({"do": "take", "who": "Zoë", "money": 4}, {"from_": "Zoë", "coin": 4}),
        ({"do": "arrive", "who": "Mira", "wis": 2, "note": "By boat"},
         {"settlers": (SettlerSpec(name="Mira", wis=2),), "note": "By boat"}),
        ({"do": "arrive", "settlers": ["Mira", {"count": 3}]},
         {"settlers": (SettlerSpec(name="Mira"), SettlerSpec(count=3))}),
        ({"do": "kill", "name": "Zoë", "date": "13 Harvest"}, {"who": "Zoë", "day": 2}),
        ({"do": "order", "who": "Zoë", "job": "none"}, {"who": "Zoë"}),
        ({"do": "order", "count": 2, "makes": "AXE"}, {"count": 2, "job": "craft", "makes": "axe"}),
        ({"do": "set", "who": "Zoë", "key": "Wisdom", "value": "+3"},
         {"who": "Zoë", "key": "wis", "value": 3}),
        ({"do": "set", "who": "Zoë", "key": "trained", "value": "HUNT"},
         {"who": "Zoë", "key": "trained", "value": ["hunt"]}),
        ({"do": "set", "key": "policy.relief", "value": False},
         {"key": "policy.relief", "value": False}),
    ],
)  # fmt: skip
def test_events_in_natural_words(camp, typed, fields):
    event = read_event(camp, typed)
    assert event == VERBS[typed["do"].lower()](**fields)
    assert read_event(camp, to_data(event)) == event


def test_a_set_event_holds_no_float(camp):
    event = read_event(camp, {"do": "set", "key": "items.axe.load", "value": 1.125})
    assert isinstance(event.value, str)
    assert change_key(camp, event.key, event.value).items["axe"].load == 113


def test_a_file_of_events_and_a_date_after_today(camp, write):
    write("night.toml", '[[events]]\ndo = "heal"\nwho = "Zoë"\ndate = "13 Harvest"')
    assert load_events(camp, "night.toml", today=5) == (Heal(who="Zoë", day=362),)
    with pytest.raises(Refusal, match=r"camp.toml, line 1, name: .* only \[\[events"):
        load_events(camp, "camp.toml")


def test_a_patch_with_its_catalogue_changes_a_live_scenario(camp, write):
    write("gear/new.csv", "Item,Cost\nLANTERN,5 sp\nRope,1 sp\n")
    write("gear/patch.toml", 'catalogue = "new.csv"\nitems.rope.lot = 5\npolicy.reserve = 3')
    it = change(camp, read_patch("gear/patch.toml")[0], live=True)
    assert (it.items["lantern"].cost, it.items["lantern"].rarity) == (50, "R")
    assert (it.items["rope"].cost, it.items["rope"].lot, it.policy.reserve) == (10, 5, 3)
    assert change(camp, read_patch("gear/new.csv")[0]).items["Rope"].cost == 10


@pytest.mark.parametrize(
    "patch",
    [{"settlers": [{"count": 1}]}, {"coins": {"CR": 1}}, {"start_date": "1 Thaw"},
     {"markets": {"caravan": False}}, {"calendar": {"months": [{"name": "Harvest", "days": 30}]}}],
)  # fmt: skip
def test_what_a_live_run_cannot_take(camp, patch):
    assert change(camp, patch) != camp
    with pytest.raises(Refusal, match=r"cannot be (changed|removed)"):
        change(camp, patch, live=True)


@pytest.mark.parametrize("source", ["camp.toml", *shipped()])
def test_stored_data_gives_back_the_scenario_in_its_order(camp, source):
    it = load(source)
    text = json.dumps(to_data(it))
    again = from_data(json.loads(text, parse_float=pytest.fail))
    assert again == it
    assert repr(again) == repr(it)


def test_rules_newer_than_a_log_come_from_core(camp):
    data = to_data(with_settings(camp, ["rules.craft.worth=3"]))
    del data["rules"]["cold"], data["rules"]["craft"]["hours"], data["policy"]["reserve"]
    assert from_data(data) == with_settings(camp, ["rules.craft.worth=3"])


@pytest.mark.parametrize("damage", [{"items": {}}, {"coins": 3}, {"days": -1}, {"rules": []}])
def test_damaged_data_is_refused(camp, damage):
    with pytest.raises(Refusal, match="stored in the log"):
        from_data(to_data(camp) | damage)


@pytest.mark.parametrize("name", shipped())
def test_a_scenarios_own_file_is_a_patch_that_changes_nothing(name):
    patch, _ = read_patch(shipped()[name])
    for key in ("settlers", "events"):
        patch.pop(key, None)
    assert change(load(name), patch, live=True) == load(name)


def test_a_percentage_pasted_from_a_spreadsheet_is_rounded():
    assert load("exiles", ["policy.rations=66.666666666666671%"]).policy.rations == 666_667
