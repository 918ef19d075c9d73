"""What people carry, and the pace that this leaves them. The engine and the views both ask here."""

from typing import NamedTuple

from sim.core.units import WHOLE
from sim.rules.numbers import Rules
from sim.rules.travel import burdened, days_march, light_load
from sim.scenario.model.specs import Effects, ItemSpec

Goods = list[tuple[ItemSpec, int]]


class Pace(NamedTuple):
    """A party's day of good weather on open ground, and what makes it so."""

    effort: int
    load: int
    limit: int  # what it carries without being slowed
    miles: int  # of its slowest, unburdened
    burdened: int  # the share of that which its load leaves it


def weight(goods: Goods) -> int:
    return sum([spec.load * count for spec, count in goods])


def hauled(goods: Goods, unfed: bool = False) -> int:
    """What the animals and carts among them can carry."""
    return sum([spec.carries * count for spec, count in goods if not (unfed and spec.eats)])


def limit(rules: Rules, strength: int, goods: Goods) -> int:
    """What somebody and their own animals carry without being slowed."""
    return light_load(rules.load, strength) + hauled(goods)


def fodder(goods: Goods) -> int:
    """What the animals among them eat on the road, in hundredths of a meal a day."""
    return sum([spec.eats * count for spec, count in goods]) // 10_000


def pace_of(rules: Rules, goods: Goods, strengths: list[int], ill: bool, unfed: bool) -> Pace:
    """The load is shared among those who are well, so the strong carry for the weak."""
    light = hauled(goods, unfed) + sum([light_load(rules.load, each) for each in strengths])
    load, light = weight(goods), max(light, rules.load.carry)
    miles = min([rules.travel.miles, *[spec.miles for spec, _ in goods if spec.miles]])
    share = burdened(rules.travel, load, light)
    shares = [share, rules.travel.laid_up] if ill else [share]
    return Pace(days_march(miles, shares), load, light, miles, share)


def pace_under(effects: list[Effects]) -> int:
    """The share of its pace that the sky leaves a party."""
    pace = WHOLE
    for effect in effects:
        pace = pace * effect.pace // WHOLE
    return pace
