"""Addressed dice are even, independent, and a function of their address alone."""

from collections import Counter
from statistics import correlation

import pytest

from sim.core.dice import DANGER, HEALTH, WEAR, WORK, Dice, Purpose, RealDice
from sim.core.errors import OutOfDice, Refusal

DAYS = range(6000)
OTHER = Purpose("anything else")


def rolls(sides=20, seed="1", who="Ada", purpose=WORK, nth=0, days=DAYS):
    dice, faces = Dice(seed, who), []
    for day in days:
        dice.aim(day, purpose)
        faces.append([dice.roll(sides) for _ in range(nth + 1)][-1])
    return faces


def assert_even(outcomes, kinds):
    """Chi-squared, within four standard deviations of its mean."""
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    spread = sum((count - expected) ** 2 / expected for count in counts.values())
    assert spread < kinds - 1 + 4 * (2 * (kinds - 1)) ** 0.5


@pytest.mark.parametrize("sides", [2, 3, 6, 7, 10, 20, 100, 241])
@pytest.mark.parametrize("purpose", [WORK, OTHER], ids=["paged", "unpaged"])
def test_every_face_is_as_likely_as_any_other(sides, purpose):
    faces = rolls(sides, purpose=purpose)
    assert (min(faces), max(faces)) == (1, sides)
    assert_even(faces, sides)


@pytest.mark.parametrize(
    "other",
    [
        {"seed": "2"},
        {"who": "Bram"},
        {"purpose": WEAR},
        {"purpose": OTHER},
        {"nth": 1},
        {"nth": 4},  # past the day's lane
        {"days": range(1, 6001)},
        {"days": range(64, 6064)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_rolls_at_two_addresses_are_independent(other):
    first, second = rolls(6), rolls(6, **other)
    assert_even(list(zip(first, second, strict=True)), 36)
    assert abs(correlation(first, second)) < 4 / len(DAYS) ** 0.5


def test_a_long_days_work_does_not_borrow_the_dice_of_another_purpose():
    for purpose in (WEAR, DANGER, HEALTH):
        for nth in (4, 5, 6):
            assert abs(correlation(rolls(nth=nth), rolls(purpose=purpose))) < 0.05


@pytest.mark.parametrize("purpose", [Purpose("thirst"), Purpose("thirst", width=1), DANGER])
def test_a_risk_strikes_as_often_as_it_says_whatever_the_work_die_shows(purpose):
    dice = Dice("1", "Ada")
    struck = [dice.risks(day, purpose, 100_000) for day in range(20_000)]
    assert abs(sum(struck) - 2_000) < 150
    assert abs(correlation(list(map(int, struck)), rolls(days=range(20_000)))) < 0.03


def test_a_new_daily_purpose_has_even_dice_of_its_own():
    thirst, gossip = (rolls(6, purpose=Purpose(name, width=2)) for name in ("thirst", "gossip"))
    assert_even(list(zip(thirst, gossip, strict=True)), 36)
    assert_even(list(zip(thirst, rolls(6, nth=1, purpose=Purpose("thirst", 2)), strict=True)), 36)


def test_a_roll_does_not_depend_on_what_was_rolled_before():
    assert rolls(days=range(300))[::-7] == rolls(days=range(299, -1, -7))


def test_a_seed_and_a_name_cannot_run_together():
    assert rolls(seed="1", who="2:Ada") != rolls(seed="1:2", who="Ada")


@pytest.mark.parametrize("millionths", [0, 1_000, 5_000, 123_456, 500_000, 1_000_000])
def test_a_chance_comes_up_as_often_as_it_says(millionths):
    dice, days, odds = Dice("1", "Ada"), 40_000, millionths / 1e6
    hits = []
    for day in range(days):
        hits.append(dice.risks(day, DANGER, millionths))
        dice.aim(day, DANGER)
        assert dice.chance(millionths) == hits[-1]
    assert abs(sum(hits) - days * odds) <= 4 * (days * odds * (1 - odds)) ** 0.5


def test_a_weighted_pick_follows_its_weights():
    dice = Dice("1", "Ada")
    dice.aim(1, OTHER)
    picks = Counter(dice.weighted([0, 1, 0, 3]) for _ in range(4000))
    assert picks.keys() == {1, 3}
    assert picks[1] == pytest.approx(1000, abs=4 * 28)


def test_real_dice_refuse_a_face_that_cannot_be_and_ask_for_one_that_is_missing():
    with pytest.raises(Refusal, match="A d6 cannot show 7"):
        RealDice([7]).roll(6)
    with pytest.raises(OutOfDice, match="roll a d10"):
        RealDice([]).roll(10)
