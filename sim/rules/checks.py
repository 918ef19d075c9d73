"""Checks, saving throws and plain rolls."""

from sim.core.dice import Dice
from sim.rules.numbers import CheckRules, Roll


def check(dice: Dice, rules: CheckRules, bonus: int, trained: bool) -> int:
    """d20 + ability and modifiers, + d6 if trained."""
    result = dice.roll(rules.die) + bonus
    return result + dice.roll(rules.training_die) if trained else result


def every_check(rules: CheckRules, bonus: int, trained: bool) -> list[int]:
    """The equally likely results of `check`, for weighing work before it is rolled."""
    training = range(1, rules.training_die + 1) if trained else range(1)
    return [face + bonus + extra for face in range(1, rules.die + 1) for extra in training]


def saves(dice: Dice, rules: CheckRules, bonus: int) -> bool:
    return dice.roll(rules.die) + bonus >= rules.save


def total(dice: Dice, roll: Roll) -> int:
    result = roll.plus
    for _ in range(roll.count):
        result += dice.roll(roll.sides)
    return result
