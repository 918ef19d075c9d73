"""One language of conditions, wherever a scenario uses it."""

from pathlib import Path

import pytest
from play import play

PEOPLE = 'settlers = [{ name = "Ada" }, { count = 5 }]\nstore.stock.rations = 5000\n'


@pytest.mark.parametrize(
    ("when", "strikes"),
    [
        ("at least 6 alive", True),
        ("at least 7 alive", False),
        ("more than 100 rations", True),
        ("at most 10 days of food", False),
        ("the colony is hungry", False),
        ("not hungry", True),
        ("Ada stays", True),
        ("at least 1 death", False),
    ],
)
def test_a_fortune_strikes_only_when_its_conditions_hold(when, strikes):
    game = play(f'{PEOPLE}fortunes.luck = {{ chance = "100%", when = ["{when}"] }}', days=150)
    assert bool(game.told("fortune")) == strikes


def test_odds_go_by_any_condition():
    luck = 'fortunes.luck = { chance = "100%", odds = { "at least 1 death" = "0%" } }\n'
    game = play(PEOPLE + luck + 'events = [{ day = 150, do = "kill", who = "Ada" }]', days=400)
    assert 0 < max(game.on_days("fortune")) < 150


def test_a_building_waits_for_its_conditions():
    text = """
    activities.build = { kind = "build" }
    buildings.shrine = { labour = 20, when = ["at least 1 death"] }
    events = [{ day = 40, do = "kill", who = "Ada" }]
    """
    assert play(PEOPLE + text, days=60).on_days("building_begun") == [40]


def test_check_names_the_line_of_one_that_is_not_understood(frontier):
    text = 'name = "X"\n[fortunes.luck]\nchance = "9%"\nwhen = ["the hall stands"]\n'
    Path("x.toml").write_text(text, encoding="utf-8")
    refused = frontier("check", "x.toml")
    assert refused.code == 2
    assert "line 4" in refused.err and 'no building "hall"' in refused.err
