"""Exact chances, found by handing the rule functions every roll that could come up."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate, product

import attrs

from sim.core.dice import RealDice
from sim.core.errors import Refusal
from sim.core.units import WHOLE
from sim.rules.checks import saves
from sim.rules.crafting import Pattern, attempt, craft_check
from sim.rules.gathering import gathered
from sim.rules.numbers import CheckRules, CraftRules, MarketRules, Roll
from sim.rules.shopping import price
from sim.scenario.model.specs import BandSpec
from sim.world.catalogue import at_rate

Chances = dict[int, Fraction]  # of each outcome, from the least; they add up to 1

MOST_TOTALS = 1_000  # that one roll's dice can show
MOST_PRIZES = 100
MOST_TRIES = 150  # items that a market may or may not have, for the spread of their number
MOST_STEPS = 2_000_000  # in an hour at the bench


def check_dice(rules: CheckRules, trained: bool) -> str:
    """As in "d20 + d6"."""
    return f"d{rules.die} + d{rules.training_die}" if trained else f"d{rules.die}"


def shares(ways: Mapping[int, int]) -> Chances:
    total = sum(ways.values())
    return {outcome: Fraction(ways[outcome], total) for outcome in sorted(ways) if ways[outcome]}


def mapped(chances: Chances, rule: Callable[[int], int]) -> Chances:
    outcomes: Chances = {}
    for outcome, chance in chances.items():
        outcomes[rule(outcome)] = outcomes.get(rule(outcome), 0) + chance
    return dict(sorted(outcomes.items()))


def mean(chances: Chances) -> Fraction:
    return sum((outcome * chance for outcome, chance in chances.items()), Fraction(0))


def at_least(chances: Chances, least: int) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if outcome >= least), Fraction(0))


def totals(roll: Roll) -> Counter[int]:
    """The ways in which each total can come up."""
    if roll.count * roll.sides > MOST_TOTALS:
        raise Refusal(f"Exact odds stop at dice that add up to {MOST_TOTALS:,}. {roll} is past it.")
    ways = [1]
    for _ in range(roll.count):
        below = [0] * roll.sides + list(accumulate(ways + [0] * (roll.sides - 1)))
        ways = [high - low for high, low in zip(below[roll.sides :], below, strict=False)]
    return Counter(dict(enumerate(ways, roll.count + roll.plus)))


def hauls(checks: Counter[int], per: int, prizes: dict[int, Roll]) -> Chances:
    """Of a day on the land. A prize of a plain 1 shows which targets a check reaches."""
    no_dice = RealDice([])
    rolled = {target: totals(prize) for target, prize in prizes.items()}
    steps = len(prizes) * sum(map(len, rolled.values())) ** 2
    if len(prizes) > MOST_PRIZES or steps > 10 * MOST_STEPS:
        raise Refusal("Those prizes have too many ways to fall for exact odds.")

    @cache
    def with_prizes(reached: tuple[int, ...]) -> Counter[int]:
        ways = Counter({0: 1})
        for target, prize in rolled.items():
            before, ways = ways, Counter()
            for (units, one), (total, other) in product(before.items(), prize.items()):
                ways[units + total * (target in reached)] += one * other
        return ways

    ways: Counter[int] = Counter()
    for check, count in checks.items():
        if per:
            ways[gathered(no_dice, check, per, prizes)] += count
            continue
        reached = tuple(t for t in prizes if gathered(no_dice, check, 0, {t: Roll(0, 0, 1)}))
        ways.update({units: count * each for units, each in with_prizes(reached).items()})
    return shares(ways)


@attrs.frozen
class Bench:
    """A day of crafting. Materials and goods are counted by their worth."""

    finished: Chances
    used: Fraction
    made: Fraction  # counting the progress that is gained or lost
    waste: Fraction  # the chance of it, without a ruin
    ruin: Fraction


def bench_day(
    rules: CraftRules, pattern: Pattern, checks: Counter[int], at_hand: int | None, progress: int
) -> Bench:
    """As `craft_day` has it, hour by hour. `checks` are after the challenges' penalties."""
    plenty = max(0, *checks) * rules.waste  # as much as any one check can use

    @cache
    def hour(at_hand: int, progress: int) -> list[tuple[int, int, int, int, bool, bool]]:
        outcomes = []
        for check, ways in checks.items():
            spent, points, _ = attempt(rules, check, pattern.challenges() > 0, at_hand)
            used, made, left, ruined = craft_check(rules, pattern, check, at_hand, progress)
            outcomes.append((ways, used, made, left, ruined, used > 0 and spent > points))
        return outcomes

    # Ways are out of all that the whole day's dice could show, even for a day that ends early.
    hours = rules.hours if pattern.hourly else 1
    each_hour = checks.total()
    working = Counter({(at_hand, 0, progress, False): 1})
    finished: Counter[int] = Counter()
    spent = kept = wastes = ruins = 0
    for to_come in reversed(range(hours)):
        if len(working) * len(checks) > MOST_STEPS:
            raise Refusal("That day has too many ways to go for exact odds. Try fewer challenges.")
        before, working, rest = working, Counter(), each_hour**to_come
        for (stock, done, begun, wasted), so_far in before.items():
            reach = plenty if stock is None else min(stock, plenty)
            for ways, used, made, left, ruined, waste in hour(reach, begun):
                ways *= so_far
                spent += ways * rest * used
                if to_come and not ruined and used != stock:
                    working[stock and stock - used, done + made, left, wasted or waste] += ways
                    continue
                finished[done + made] += ways * rest
                kept += ways * rest * left
                ruins += ways * rest * ruined
                wastes += ways * rest * ((wasted or waste) and not ruined)
    whole, items = each_hour**hours, shares(finished)
    worth = mean(items) * pattern.cost + Fraction(kept, whole) - progress
    return Bench(
        items, Fraction(spent, whole), worth, Fraction(wastes, whole), Fraction(ruins, whole)
    )


def failed_save(rules: CheckRules, bonus: int) -> Fraction:
    faces = range(1, rules.die + 1)
    return Fraction(sum(not saves(RealDice([face]), rules, bonus) for face in faces), rules.die)


def mean_price(rules: MarketRules, cost: int, count: int, rate: int = WHOLE) -> Fraction:
    """The lowest of so many dice is above a face only if every one of them is."""
    faces = range(1, rules.price_die + 1)
    prices = [0] + [at_rate(price(RealDice([face]), rules, cost, 1)[0], rate) for face in faces]
    reached = [Fraction(rules.price_die - face + 1, rules.price_die) ** count for face in faces]
    return sum(((prices[f] - prices[f - 1]) * reached[f - 1] for f in faces), Fraction(0))


def stocked(band: BandSpec) -> Chances:
    """How many a market has of one item in that band."""
    ways = totals(band.count)
    weights = Counter({count: n * band.chance for count, n in ways.items()})
    weights[0] += ways.total() * (WHOLE - band.chance)
    return shares(weights)


def successes(tries: list[tuple[int, Fraction]]) -> Chances:
    """How many come off, of so many tries at each chance."""
    ways = Counter({sum(count for count, chance in tries if chance == 1): 1})
    for count, chance in tries:
        hit, miss = chance.numerator, chance.denominator - chance.numerator
        for _ in range(count if hit and miss else 0):
            before, ways = ways, Counter()
            for so_far, n in before.items():
                ways[so_far] += n * miss
                ways[so_far + 1] += n * hit
    return shares(ways)
