"""Crafting and preserving. Materials and progress are counted by worth, in the smallest coin."""

import attr

from sim.core.dice import Dice
from sim.core.units import WHOLE
from sim.rules.checks import check, every_check
from sim.rules.numbers import CheckRules, CraftRules


@attr.s(auto_attribs=True, eq=False, slots=True)
class Pattern:
    """What is being made, and under which challenges."""

    cost: int  # of one finished item
    food_cost: int = 0  # preserving: of one unit of the food that goes in
    untrained: bool = False  # needs specialised training that the crafter lacks
    hourly: bool = False
    quality: bool = False

    def challenges(self) -> int:
        return int(self.untrained) + int(self.hourly) + int(self.quality)


def attempt(
    rules: CraftRules, result: int, challenged: bool, at_hand: int
) -> tuple[int, int, bool]:
    """One check, after its penalties: (materials used, points that count, whether it is a ruin)."""
    points = max(0, result)
    if not challenged or result > max(rules.waste_at, rules.ruin_at):
        points = min(points, at_hand)
        return points, points, False
    if result <= rules.ruin_at:
        return min(points * rules.waste, at_hand), 0, True
    points = min(points, at_hand // rules.waste)
    return points * rules.waste, points, False


def worth(rules: CraftRules, points: int, quality: bool) -> int:
    """The progress that so many points make."""
    progress = points * rules.worth
    return progress * rules.quality // WHOLE if quality else progress


def whole_units(rules: CraftRules, points: int, food_cost: int, cost: int) -> int:
    """Preserving: the points that make whole units of food. The rest of the input stays unused."""
    per_input = food_cost * rules.worth
    made = points // food_cost * per_input // cost
    return (made * cost + per_input - 1) // per_input * food_cost


def craft_check(
    rules: CraftRules, pattern: Pattern, result: int, at_hand: int, progress: int
) -> tuple[int, int, int, bool]:
    """One check at the bench: (materials used, items finished, progress left, whether a ruin)."""
    used, points, ruined = attempt(rules, result, pattern.challenges() > 0, at_hand)
    if ruined:
        return used, 0, 0, True
    if pattern.food_cost and points:
        useful = whole_units(rules, points, pattern.food_cost, pattern.cost)
        return used // points * useful, worth(rules, useful, False) // pattern.cost, 0, False
    progress += worth(rules, points, pattern.quality)
    return used, progress // pattern.cost, progress % pattern.cost, False


def craft_day(
    dice: Dice,
    checks: CheckRules,
    rules: CraftRules,
    pattern: Pattern,
    bonus: int,
    trained: bool,
    at_hand: int,
    progress: int,
) -> tuple[list[int], int, int, int, bool]:
    """A day's work: (its checks, materials used, items finished, progress left, whether a ruin).

    An hourly day ends at its first ruin, or when the materials run out.
    """
    bonus += pattern.challenges() * rules.challenge
    results = []
    used = finished = 0
    ruined = False
    for _ in range(rules.hours if pattern.hourly else 1):
        result = check(dice, checks, bonus, trained)
        results.append(result)
        spent, made, progress, ruined = craft_check(
            rules, pattern, result, at_hand - used, progress
        )
        used += spent
        finished += made
        if ruined or used == at_hand:
            break
    return results, used, finished, progress, ruined


def mean_profit(
    checks: CheckRules, rules: CraftRules, pattern: Pattern, bonus: int, trained: bool
) -> int:
    """What a day promises with materials to spare, in hundredths of the smallest coin.

    A ruin is reckoned to cost the progress on an item that is half done.
    """
    challenges = pattern.challenges()
    results = every_check(checks, bonus + challenges * rules.challenge, trained)
    profit = ruins = 0
    for result in results:
        used, points, ruined = attempt(rules, result, challenges > 0, WHOLE)
        profit += worth(rules, points, pattern.quality) - used
        if ruined:
            ruins += 1
            profit -= (pattern.cost - 1) // 2
    hours = 0
    still_working = WHOLE
    for _ in range(rules.hours if pattern.hourly else 1):
        hours += still_working
        still_working -= still_working * ruins // len(results)
    return 100 * profit * hours // (len(results) * WHOLE)
