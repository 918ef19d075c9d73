"""Work: activities, the jobs in which they are done, and the needs that jobs serve.

Nothing here is state. It is the scenario's content, and the plan that is made anew each morning.
"""

from typing import Final

import attr

from sim.rules.crafting import Pattern
from sim.rules.numbers import Roll
from sim.scenario.model.specs import ActivitySpec, RecipeSpec
from sim.world.goods import Item
from sim.world.places import Building, Site

KINDS: Final = ("rest", "labour", "gather", "craft", "preserve", "build", "scout")
REST: Final = 0
LABOUR: Final = 1
GATHER: Final = 2
CRAFT: Final = 3
PRESERVE: Final = 4
BUILD: Final = 5
SCOUT: Final = 6

ANY_NUMBER: Final = 1_000_000  # of hands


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
    tool: Item | None
    needs_tool: bool
    with_tool: int
    without_tool: int
    danger: int
    jobs: "list[Job]" = attr.Factory(list)
    sky: int = 0  # to checks, from the season, weather and fortunes
    built: int = 0  # and from buildings
    means: dict[int, int] = attr.Factory(dict)  # a cache of mean yields by bonus


@attr.s(auto_attribs=True, eq=False, slots=True)
class Need:
    """Something that the colony will pay for. Counts are of hands, and hold for `day` only."""

    reason: str
    item: Item | None = None
    jobs: "list[Job]" = attr.Factory(list)
    day: int = -1
    manned: int = -1  # the last morning that found somebody at work on it
    asked: int = 0  # would meet it
    funded: int = 0  # can be spared from greater needs
    most: int = 0  # would still be of use
    taken: int = 0
    desperate: bool = False
    unmet: bool = False  # its jobs have no room for enough hands


@attr.s(auto_attribs=True, eq=False, slots=True)
class Job:
    """An activity at one site, on one recipe or on one building."""

    name: str
    activity: Activity
    need: Need
    product: Item | None = None
    site: Site | None = None
    building: Building | None = None  # being built, or that a recipe needs
    recipe_name: str = ""
    recipe: RecipeSpec | None = None
    inputs: list[tuple[Item, int]] = attr.Factory(list)  # one set of materials
    set_cost: int = 0
    specialised: bool = False
    patterns: dict[int, Pattern] = attr.Factory(dict)  # a cache, by challenges
    profits: dict[int, int] = attr.Factory(dict)  # a cache, by challenges and skill
    # For `day` only:
    day: int = -1
    bonus: int = 0
    room: int = 0
    hands: int = 0
    output: int = 0  # of a common worker, in hundredths of a unit
    pay: int = 0  # and in hundredths of the smallest coin
    worthwhile: bool = True  # false if the same need is far better served elsewhere
