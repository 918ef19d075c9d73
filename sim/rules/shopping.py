"""WARE rarity, WYSIWYG, GIGO and prices."""

from collections.abc import Sequence
from typing import Final

from sim.core.dice import Dice
from sim.rules.checks import total
from sim.rules.numbers import MarketRules

WARE: Final = ("W", "A", "R", "E")
RARITIES: Final = {"W": "Widespread", "A": "Appropriate", "R": "Rare", "E": "Exceptional"}
MOST_PRICE_DICE: Final = 10_000  # long before so many, the lowest is a 1


def rating(rules: MarketRules, rarity: str) -> int:
    ratings = rules.ratings
    scale = (ratings.widespread, ratings.appropriate, ratings.rare, ratings.exceptional)
    return scale[WARE.index(rarity)]


def search(dice: Dice, rules: MarketRules, acquiring: int, modifier: int) -> int:
    """The result of a WYSIWYG or a GIGO roll."""
    return total(dice, rules.roll) + acquiring + modifier


def found(rules: MarketRules, result: int, rarity: str) -> int:
    """GIGO: how many turn up. WYSIWYG: how many types of that rarity, and how many of each."""
    return 0 if rarity == "none" else max(0, result) // rating(rules, rarity)


def pick_types(
    dice: Dice, shelf: list[str], count: int, wishes: list[str], so_far: Sequence[str] = ()
) -> list[str]:
    """The buyer and the GM pick in turn, buyer first, going on from the picks `so_far`.

    The buyer takes `wishes`, all of them on the shelf, in order. Other picks are at random.
    """
    if count >= len(shelf):
        return list(shelf)
    picked: dict[str, None] = dict.fromkeys(so_far[:count])
    wish = 0
    while len(picked) < count:
        while wish < len(wishes) and wishes[wish] in picked:
            wish += 1
        if len(picked) % 2 == 0 and wish < len(wishes):
            picked[wishes[wish]] = None
            continue
        place = dice.below(len(shelf))
        while shelf[place] in picked:
            place = dice.below(len(shelf))
        picked[shelf[place]] = None
    return list(picked)


def price(dice: Dice, rules: MarketRules, cost: int, count: int) -> tuple[int, list[int]]:
    """One die for each item in stock; the lowest, times the reference cost. Also gives the dice."""
    sides = rules.price_die
    faces = [dice.roll(sides) for _ in range(min(count, MOST_PRICE_DICE))]
    return min(faces) * cost, faces
