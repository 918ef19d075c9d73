"""A forecast's intervals, against odds that are known exactly."""

import itertools
import math
import random
import statistics
from collections import Counter

import pytest
from forecasts import SAFE, THIN, batch, rows, save

from sim.forecast.differences import Gaps, judge
from sim.forecast.stats import Chance, surely_under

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


def difference(gaps, stake=None):
    """Of one measure alone."""
    return judge({"it": (Gaps(*gaps), stake)}, 0.05)["it"]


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
    assert gap["low"] < 0.2 < gap["high"] < gap["low"] + 0.031  # unpaired, it would be 0.05 wide

    found = [int(row["goal: the stream is found"]) for row in rows("o")]
    small = [found[start : start + 50] for start in range(0, len(found), 50)]
    shares = [covers(Chance.of(sum(each[::2]), 25), 0.3) for each in small]
    pairs = [[b - a for a, b in zip(each[::2], each[1::2], strict=True)] for each in small]
    assert 0.91 <= statistics.mean(shares) <= 0.99
    assert 0.91 <= statistics.mean(covers(difference(gaps), 0.2) for gaps in pairs) <= 0.99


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
            if covers(difference(gaps.elements()), gain - loss):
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
        (20, [0, 70], [95, 5]),  # and this 64 times
        (20, [0, 1, -1, -70], [75, 10, 10, 5]),
        (20, [1, 2, 70], [50, 45, 5]),
        (20, [5, 6, -70], [50, 45, 5]),  # a steady gain, and a catastrophe that undoes most of it
    ],
)
def test_a_difference_of_figures_is_covered(pairs, gaps, weights):
    dice, truth = random.Random(1), statistics.fmean(gaps, weights)
    draws = (dice.choices(gaps, weights, k=pairs) for _ in range(400))
    assert statistics.mean(covers(difference(each, 70), truth) for each in draws) > 0.94


def test_with_many_pairs_an_interval_of_means_is_hardly_wider_than_students():
    gaps = random.Random(1).choices(range(-50, 71), k=2000)
    it, plain = difference(gaps, 70), 2 * 1.96 * statistics.stdev(gaps) / math.sqrt(2000)
    assert plain < it.high - it.low < 1.05 * plain


@pytest.mark.parametrize(
    "gaps", [[1] * 7, [1, 1, 1, -1, 0], [-9, -4, 1, -2, -30, 3, -1, -1, 0, -12], [5, -5], [0]]
)
def test_luck_is_the_share_of_all_signs_that_are_as_lopsided(gaps):
    totals = [sum(signed) for signed in itertools.product(*((gap, -gap) for gap in gaps))]
    assert Gaps(*gaps).luck() == statistics.mean(abs(it) >= abs(sum(gaps)) for it in totals)


def test_luck_over_many_pairs_is_near_the_exact_figure_and_not_under_it():
    exact = 2 * sum(math.comb(150, down) for down in range(56)) / 2**150
    assert exact <= Gaps(*[3] * 95, *[-3] * 55).luck() < 1.1 * exact


def test_measures_that_mirror_each_other_or_hardly_differ_cost_no_power():
    deaths = [1] * 6 + [0] * 14
    measures = {"died": deaths, "population": [-gap for gap in deaths]}
    measures |= {pairs: [0] * (20 - pairs) + [1] * pairs for pairs in range(5)}
    judged = judge({key: (Gaps(*gaps), 5) for key, gaps in measures.items()}, 0.05)
    assert [key for key, it in judged.items() if it.clear] == ["died", "population"]


def test_a_chance_at_the_limit_is_seldom_called_under_it_however_often_it_is_asked():
    def ever(seed):
        hits = itertools.accumulate(random.Random(seed).choices([0, 1], [95, 5], k=400))
        return any(surely_under(count, runs, 0.05) for runs, count in enumerate(hits, 1))

    assert sum(map(ever, range(200))) <= 10
    assert surely_under(0, 100, 0.05)
    assert not surely_under(1, 25, 0.05)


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
