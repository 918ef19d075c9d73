"""Spoilage and hunger. Meals are counted in hundredths of a unit, hunger in hundredths of a day."""

from sim.core.dice import Dice
from sim.core.units import WHOLE
from sim.rules.numbers import HungerRules


def spoiled(dice: Dice, count: int, rate: int) -> int:
    """The day's share of a stock, with the odd fraction of a unit left to chance."""
    share = count * min(rate, WHOLE)
    return share // WHOLE + int(dice.chance(share % WHOLE))


def days_of_food(meals: int, heads: int, meal: int) -> int:
    """How long so many whole meals feed so many people, who each eat `meal` hundredths a day."""
    return 100 * meals // max(1, heads * meal)


def hunger_after(rules: HungerRules, hunger: int, need: int, eaten: int) -> int:
    return lack_after(hunger, need, eaten, rules.heals, rules.fatal_at)


def lack_after(hunger: int, need: int, eaten: int, heals: int, fatal_at: int) -> int:
    """A full meal heals. A short one counts by the square of what is missing, and only up to that
    share of the fatal level, so that rationing stretches a store and half rations never kill."""
    if eaten >= need:
        return max(0, hunger - 100 * heals)
    missing = 100 * (need - eaten) // need
    pang = missing * missing // 100
    if not eaten:
        return hunger + pang
    return max(hunger, min(hunger + pang, pang * fatal_at))


def hunger_penalty(rules: HungerRules, hunger: int) -> int:
    return -(hunger // (100 * rules.penalty_every))


def starves(dice: Dice, rules: HungerRules, before: int, after: int, con: int) -> bool:
    """Without food, death is equally likely on each day from `deadly_after` to `fatal_at`."""
    return perishes(dice, rules.deadly_after, rules.fatal_at, before - 100 * con, after - 100 * con)


def perishes(dice: Dice, deadly_after: int, fatal_at: int, before: int, after: int) -> bool:
    if after <= before or after < 100 * deadly_after:
        return False
    return dice.chance(WHOLE * (after - before) // max(1, 100 * fatal_at - before))
