"""A scenario's activities, recipes and the like, as `Content` makes them ready to play."""

from typing import Final

import attr

from sim.rules.crafting import Pattern
from sim.rules.numbers import Roll
from sim.scenario.conditions import Condition
from sim.scenario.model.specs import (
    ActivitySpec,
    BudgetLineSpec,
    FortuneSpec,
    NeedSpec,
    RecipeSpec,
    TraitSpec,
)
from sim.world.goods import Item

# The kinds of activity, and the name that a day of each has in the log.
KINDS: Final = ("rest", "labour", "gather", "craft", "preserve", "build", "scout")
LOGGED_AS: Final = ("", "laboured", "gathered", "crafted", "preserved", "built", "scouted")
REST: Final = 0
LABOUR: Final = 1
GATHER: Final = 2
CRAFT: Final = 3
PRESERVE: Final = 4
BUILD: Final = 5
SCOUT: Final = 6

FORTUNE_DAYS: Final = 30  # the span for which a fortune's chance is given


@attr.s(auto_attribs=True, eq=False, slots=True)
class Activity:
    name: str
    spec: ActivitySpec
    kind: int
    event: str
    ability: str
    modifier: int
    per: int
    prizes: dict[int, Roll]
    wage: int
    outdoors: bool
    tool: Item | None
    needs_tool: bool
    with_tool: int
    without_tool: int
    danger: int
    is_post: bool
    means: dict[int, int] = attr.Factory(dict)  # a cache of mean yields by bonus


@attr.s(auto_attribs=True, eq=False, slots=True)
class Trait:
    spec: TraitSpec
    likes: list[tuple[str, int]]  # by activity


@attr.s(auto_attribs=True, eq=False, slots=True)
class Recipe:
    name: str
    spec: RecipeSpec
    activity: Activity
    product: Item
    inputs: list[tuple[Item, int]]  # one set of materials
    set_cost: int
    patterns: dict[int, Pattern] = attr.Factory(dict)  # a cache, by challenges
    profits: dict[int, int] = attr.Factory(dict)  # a cache, by challenges and skill


@attr.s(auto_attribs=True, eq=False, slots=True)
class BudgetLine:
    name: str
    spec: BudgetLineSpec
    number: int  # in the order paid
    hundredths: int  # a day, as the tax rate may leave a fraction
    owed: bool
    rent: bool
    food: bool
    pot: bool
    outside: bool
    buys: list[Item]
    wares: set[Item]  # the same, to look up
    cheapest: int
    dearest_first: list[Item]


@attr.s(auto_attribs=True, eq=False, slots=True)
class Fortune:
    name: str
    spec: FortuneSpec
    when: list[Condition]
    odds: list[tuple[Condition, int]]  # each scales its chance while it holds
    likeliest: int  # its daily chance in the worst state


@attr.s(auto_attribs=True, eq=False, slots=True)
class Necessity:
    """One of a scenario's `needs`."""

    name: str
    spec: NeedSpec
    item: Item
    lack: str
    daily: int
    deadly_after: int
    reserve: int
    travels: bool
