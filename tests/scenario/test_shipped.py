"""The shipped scenarios are what they say they are. tests/balance.py measures them at length."""

from collections import Counter
from statistics import mean

import pytest
from balance import LEVERS, first_winter
from play import Play

from sim.scenario.load import load

LISTED = {"foraged", "hunted", "crafted", "preserved", "ate", "spoiled", "traded", "paid_budget"}


@pytest.mark.parametrize("seed", range(3))
def test_a_month_of_market_town_shows_everything_but_death(seed):
    town = Play(load("market-town"), seed).days(30)
    kinds = {event["event"] for event in town.events}
    assert kinds >= LISTED | {"restocked"}
    assert "died" not in kinds
    assert len(town.scenario.items) >= 60


@pytest.mark.parametrize("name", ["market-town", "first-winter"])
def test_settlers_neither_rush_to_one_job_nor_flip_daily(name):
    colony = Play(load(name)).days(60)
    chosen = [event for event in colony.told("chose") if event["day"] > 1]
    assert len(chosen) < colony.game.summary()["settler_days"] / 5
    assert all(event["reason"] for event in chosen)
    first_day = Counter(event["activity"] for event in colony.told("chose", day=1))
    assert max(first_day.values()) <= first_day.total() / 2


def test_the_exiles_rations_dwindle():
    def rations(play):
        return sum(held["rations"] for held in play.holdings.values())

    parties = [Play(load("exiles"), seed) for seed in range(10)]
    brought = mean(map(rations, parties))
    assert mean(rations(party.days(45)) for party in parties) < brought / 2


def test_nothing_in_rogue_space_is_from_fantasy(frontier):
    told = frontier("run", "rogue-space", "--seed", 1, "--out", "moon").out
    told += frontier("replay", "moon").out + frontier("replay", "moon", "--day", 7).out
    assert " CR" in told
    assert not {"gp", "sp", "cp", "provender", "rations"} & set(told.replace(".", " ").split())


@pytest.fixture(scope="module")
def larder():
    return mean(first_winter({}, str(seed))[0] for seed in range(6))


@pytest.mark.parametrize(
    ("lever", "helps"),
    [("1,000 rations on day 200", True), ("No preserving", False), ("Twice the mouths", False)],
)
def test_levers_move_the_winter_larder(larder, lever, helps):
    pulled = mean(first_winter(LEVERS[lever], str(seed))[0] for seed in range(6))
    assert pulled > larder + 3 if helps else pulled < larder - 3
