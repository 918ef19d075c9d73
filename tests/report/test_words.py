"""English for the names that GMs type."""

import pytest

from sim import api
from sim.core.matching import match
from sim.report.text import words
from sim.report.text.terms import Terms


@pytest.fixture(scope="module")
def terms():
    return Terms(api.load("market-town"))


@pytest.mark.parametrize(
    ("item", "one", "three"),
    [
        ("axe", "an axe", "three axes"),
        ("knife", "a knife", "three knives"),
        ("torch", "a torch", "three torches"),
        ("ox", "an ox", "three oxen"),
        ("sheep", "a sheep", "three sheep"),
        ("compass", "a compass", "three compasses"),
        ("hourglass", "an hourglass", "three hourglasses"),
        ("unicorn", "a unicorn", "three unicorns"),
        ("ruby", "a ruby", "three rubies"),
        ("jug of ale", "a jug of ale", "three jugs of ale"),
        ("rope, 50 ft", "a rope, 50 ft", "three ropes, 50 ft"),
        ("boots", "a pair of boots", "three pairs of boots"),
        ("clothes", "a set of clothes", "three sets of clothes"),
        ("lamp oil", "1 lamp oil", "3 lamp oil"),
        ("provender", "1 provender", "3 provender"),
        ("rations", "1 ration", "3 rations"),
        ("materials", "1 unit of materials", "3 materials"),
        ("coin", "1 cp", "3 cp"),
    ],
)
def test_amounts(terms, item, one, three):
    assert (terms.amount(1, item), terms.amount(3, item)) == (one, three)


@pytest.mark.parametrize(
    ("name", "doing"),
    [("dig", "digging"), ("weave", "weaving"), ("tend bees", "tending bees"), ("pottery",) * 2],
)
def test_work_by_its_name(name, doing):
    assert words.doing(name) == doing


@pytest.mark.parametrize(
    ("past", "doing"),
    [
        ("cut wood", "cutting wood"),
        ("hoed the kale", "hoeing the kale"),
        ("quarried", "quarrying"),
        ("cleared paths and hauled water", "clearing paths and hauling water"),
        ("smote the anvil", ""),
    ],
)
def test_work_by_its_past(past, doing):
    assert words.doing_from(past) == doing


def test_a_long_list_counts_the_rest_but_never_just_one():
    assert words.listed("abc", 2) == "a, b and c"
    assert words.listed("abcd", 2) == "a, b and two others"


@pytest.mark.parametrize("typed", ["torches", "axes", "berries", "glasses", "ration"])
def test_a_plural_finds_its_item(typed):
    assert match(typed, ["torch", "axe", "berry", "glass", "rations"], "item")[:3] == typed[:3]
