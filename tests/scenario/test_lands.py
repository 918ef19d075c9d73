"""The desert and the space outpost are whole lands, and each is its own place."""

import json
import re

import pytest
import tomli
from play import Play, scenario

from sim.core.errors import Refusal
from sim.report.pages.look import look_of
from sim.report.text.words import season
from sim.scenario.load import load, to_data
from sim.scenario.toml import files

NORTHERN = r"frost|snow|wood(pile|shed|s)?|pines?|timber|cabins?|winter|empire|elk|forest|barrels?"
EARTHLY = r"goats?|sheep|horses?|camels?|dogs?|mud|rain|firelight|pedlar|privy|keg|road"
STRANGE = {"desert": NORTHERN, "space": f"{NORTHERN}|{EARTHLY}"}
lands = pytest.mark.parametrize("base", STRANGE)


@lands
def test_nothing_that_it_ships_drops_out(base):
    written, land = tomli.loads(files.shipped()[base].read_text("utf-8")), load(base)
    for table in ("matters", "sites", "encounters", "stages"):
        assert written[table].keys() <= getattr(land, table).keys()
    assert len(written["matters"]) >= 12
    assert len(land.matters) - len(written["matters"]) == 13


@lands
def test_no_word_of_another_land_is_in_it(base):
    data = to_data(load(base))
    told = json.dumps([data[key] for key in ("matters", "fortunes", "encounters", "stages")])
    assert not re.findall(rf"(?i)\b(?:{STRANGE[base]})\b", told)


@lands
def test_a_new_colony_on_it_provides_for_itself(frontier, base):
    frontier("new", "Mine", "--from", base)
    game = Play(load("Mine.toml")).days(45)
    assert game.told("need_met") and not game.told("ran_out", "famine_began")


@pytest.mark.parametrize("name", ["last-well", "cold-claim"])
def test_every_option_of_every_matter_can_be_played(name):
    colony = load(name)
    started = Play(colony).days(1)
    for kind in tomli.loads(files.shipped()[colony.look].read_text("utf-8"))["matters"]:
        for option, spec in colony.matters[kind].options.items():
            if not spec.when:
                game = started.resumed().do("matter", kind=kind)
                game.do("decide", id=game.told("matter_raised")[-1]["id"], option=option)
                assert "{" not in game.told("matter_decided")[-1]["text"]


def test_one_matter_of_a_part_comes_with_its_sequels_and_fortunes():
    taken = scenario(parts=["matters/bad-debt"])
    assert list(taken.matters) == ["bad-debt", "bond-ends", "jubilee"]
    assert list(taken.fortunes) == ["good cheer"]
    with pytest.raises(Refusal, match="bad-debt"):
        scenario(parts=["matters/bad-dept"])


def test_a_matter_that_is_asked_for_by_name_does_not_drop_out_unnoticed():
    with pytest.raises(Refusal, match=r'parts: This brings in "tribute".*no item "iron"'):
        scenario(parts=["matters/missing-food"])
    assert "missing-food" not in scenario(parts=["matters"]).matters
    with_iron = scenario(parts=["matters/missing-food"], extends="northern-frontier")
    assert "missing-food" in with_iron.matters


def test_a_look_is_guessed_from_two_signs():
    sand = {"sandstorm": {}}
    assert look_of(scenario(weather=sand)) == "north"
    assert (
        look_of(scenario(weather=sand, sites={"the wadi": {"activity": "hunt", "stock": 9}}))
        == "desert"
    )
    assert [look_of(load(it)) for it in ("first-winter", "rogue-space")] == ["north", "space"]


@pytest.mark.parametrize(
    ("name", "temper", "told"),
    [
        ("winter", "", "winter"),
        ("winter", "hard", "a hard winter"),
        ("cool", "", "the cool season"),
        ("dry", "early", "an early dry season"),
        ("rains", "", "the rains"),
        ("the Long Dark", "mild", "a mild Long Dark"),
    ],
)
def test_a_season_is_named_as_people_would(name, temper, told):
    assert season(name, temper) == told


def test_a_caravan_is_held_up_by_what_bars_the_road():
    shut = """
    settlers = [{ count = 2 }]
    weather.clear = {}
    markets.caravan = { every = 5, stays = 1, journey = 3 }
    fortunes.quarantine = { days = 9, travel = false }
    """
    game = Play(scenario(shut)).do("fortune", fortune="quarantine").days(5)
    assert [event["cause"] for event in game.told("caravan_delayed")] == ["quarantine"]
