"""No number in a scenario makes a day take long."""

from pathlib import Path

import pytest
from play import play

QUAKE = """
settlers = [{ count = 2 }]
[buildings.hut]
labour = 10
standing = 3
[buildings.wall]
labour = 10
standing = 1
[fortunes.quake]
damages = 1000000000
"""


@pytest.mark.parametrize(("guard", "damaged"), [("100%", 4), ("0%", 0)])
def test_a_fortune_damages_what_stands_and_stops(guard, damaged):
    game = play(f'{QUAKE}guarded_by = {{ wall = "{guard}" }}').do("fortune", fortune="quake")
    assert len(game.told("building_damaged")) == damaged


def test_a_glut_on_a_stall_has_the_lowest_price():
    game = play(
        "settlers = [{ count = 1 }]\n[markets.fair]\n[items.bead]\ncost = 3\nrarity = 'none'",
        days=1,
    )
    game.do("give", to="fair", items={"bead": 900_000_000}).days(1)
    [bead] = [each for each in game.told("repriced")[0]["stock"] if each["item"] == "bead"]
    assert (bead["price"], len(bead["dice"])) == (3, 10_000)


def test_odds_on_countless_prizes_are_refused(frontier):
    prizes = ", ".join(f'{target} = "10d100"' for target in range(1, 21))
    scenario = f'name = "Rich"\nactivities.hunt.prizes = {{ {prizes} }}'
    Path("rich.toml").write_text(scenario, encoding="utf-8")
    assert "too many ways" in frontier("odds", "hunt", "rich.toml").err
