"""A forecast's intervals, against odds that are known exactly."""

import math
import random
import statistics
from collections import Counter

import pytest
from forecasts import SAFE, THIN, batch, rows, save

from sim.forecast.stats import Chance, chance_difference, figure_difference

# One day, one scout, one clue: the stream is found on a d20 + Wisdom of 15 or more.
SCOUT = """
name = "Scout"
days = 1
goals = ["the stream is found"]
settlers = [{ name = "Ada", job = "scout", carries = { rations = 5 } }]
activities.scout = { kind = "scout", ability = "wis" }
sites.stream = { activity = "forage", stock = 10, hidden = 1 }
"""


def covers(interval, truth):
    return interval.low <= truth <= interval.high


def test_intervals_cover_the_odds_of_the_dice(frontier):
    told = batch(
        frontier, save("s.toml", SCOUT), "--vary", "settlers.Ada.wis=0,4", "--runs", 4000, "--out=o"
    )
    plain, wise = told["variants"]
    for variant, truth in ((plain, 0.3), (wise, 0.5)):
        chance = variant["goals"]["the stream is found"]
        assert chance["low"] < truth < chance["high"] < chance["low"] + 0.035
    gap = wise["difference"]["goals"]["the stream is found"]
    assert gap["clear"]
    assert gap["low"] < 0.2 < gap["high"] < gap["low"] + 0.026  # unpaired, it would be 0.042 wide

    found = [int(row["goal: the stream is found"]) for row in rows("o")]
    small = [found[start : start + 50] for start in range(0, len(found), 50)]
    shares = [covers(Chance.of(sum(each[::2]), 25), 0.3) for each in small]
    pairs = [Counter(b - a for a, b in zip(each[::2], each[1::2], strict=True)) for each in small]
    assert 0.91 <= statistics.mean(shares) <= 0.99
    assert 0.91 <= statistics.mean(covers(chance_difference(gaps), 0.2) for gaps in pairs) <= 0.99


@pytest.mark.parametrize("runs", [30, 200])
def test_a_share_is_covered_95_times_in_100(runs):
    intervals = [Chance.of(count, runs) for count in range(runs + 1)]
    coverage = [
        sum(
            math.comb(runs, it.count) * p**it.count * (1 - p) ** (runs - it.count)
            for it in intervals
            if covers(it, p)
        )
        for p in (cent / 100 for cent in range(2, 99))
    ]
    assert min(coverage) > 0.87
    assert statistics.mean(coverage) == pytest.approx(0.95, abs=0.005)


@pytest.mark.parametrize(("gain", "loss"), [(0.02, 0), (0.01, 0.03), (0.2, 0.1), (0.9, 0)])
def test_a_difference_of_chances_is_covered_even_when_few_pairs_differ(gain, loss):
    pairs, coverage = 40, 0
    for up in range(pairs + 1):
        for down in range(pairs + 1 - up):
            same = pairs - up - down
            ways = math.comb(pairs, up) * math.comb(pairs - up, down)
            gaps = Counter({1: up, -1: down, 0: same})
            if covers(chance_difference(gaps), gain - loss):
                coverage += ways * gain**up * loss**down * (1 - gain - loss) ** same
    assert coverage > 0.94
    assert coverage < 0.97 or gain < 0.05  # where one or two pairs differ, it can only be wide


@pytest.mark.parametrize(
    ("pairs", "gaps", "weights"),
    [
        (3, range(-50, 71), None),
        (8, range(-50, 71), None),
        (100, range(-50, 71), None),
        (100, [0, 10], [98, 2]),  # a plain Student's interval covers this 86 times in 100
        (100, [0, -1, -4, 2], [80, 10, 5, 5]),
    ],
)
def test_a_difference_of_figures_is_covered(pairs, gaps, weights):
    dice, truth = random.Random(1), statistics.fmean(gaps, weights)
    draws = (Counter(dice.choices(gaps, weights, k=pairs)) for _ in range(1500))
    coverage = statistics.mean(covers(figure_difference(each, 10), truth) for each in draws)
    assert 0.93 < coverage < (0.98 if weights is None else 1.001)


def test_a_scenario_does_not_differ_from_itself(frontier):
    thin = save("thin.toml", THIN)
    first, second = batch(frontier, thin, thin, "--runs", 20)["variants"]
    difference = second["difference"]
    assert first["name"] != second["name"]
    assert difference["identical"]
    for gap in (*difference["metrics"].values(), *difference["risks"].values()):
        assert gap["low"] < gap["mean"] == 0 < gap["high"]
        assert not gap["clear"]
    assert "There is no difference" in frontier("batch", thin, thin, "--runs", 3).out


def test_a_difference_too_small_to_see_is_called_noise(frontier):
    vary = ("--vary", "store.stock.rations=10,11")
    told = frontier("batch", save("thin.toml", THIN), *vary, "--runs", 6, "--seed", 1).out
    assert "Any difference between the variants is lost in the noise" in told


def test_none_in_200_is_under_2_per_cent(frontier):
    told = frontier("batch", save("safe.toml", SAFE), "--days", 2).out
    assert "A death         under 2%  none of 200" in told
