"""The two shapes of roll that take things from the land."""

from sim.core.dice import Dice
from sim.core.units import WHOLE
from sim.rules.checks import total
from sim.rules.numbers import LandRules, Roll


def gathered(dice: Dice, check: int, per: int, prizes: dict[int, Roll]) -> int:
    """Foraging: a unit for each `per` points. Hunting: the dice of every target reached."""
    if per:
        return check // per if check > 0 else 0
    units = 0
    for target, prize in prizes.items():
        if check >= target:
            units += max(0, total(dice, prize))
    return units


def mean_gathered(checks: list[int], per: int, prizes: dict[int, Roll]) -> int:
    """The mean of `gathered` over equally likely checks, in hundredths of a unit."""
    if per:
        return 100 * sum([max(0, check) // per for check in checks]) // len(checks)
    hundredths = 0
    for target, prize in prizes.items():
        mean = 50 * prize.count * (prize.sides + 1) + 100 * prize.plus
        hundredths += mean * len([check for check in checks if check >= target])
    return hundredths // len(checks)


def overwork_penalty(rules: LandRules, stock: int, full: int) -> int:
    """Nothing while a site is rich, then worse in step with what has been taken."""
    thin = full * rules.thin_below // WHOLE
    return -(-rules.worked_out * (thin - stock) // thin) if stock < thin else 0
