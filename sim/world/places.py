"""Sites, buildings and markets."""

import attr

from sim.core.dice import Dice
from sim.scenario.model.specs import BuildingSpec, MarketSpec, SiteSpec
from sim.world.goods import Account, Item


@attr.s(auto_attribs=True, eq=False, slots=True)
class Building:
    """All the buildings of one kind."""

    name: str
    spec: BuildingSpec
    labour: int
    materials: list[tuple[Item, int]]
    feeds: bool  # it makes or keeps food, so it is built even when food is short
    standing: int = 0
    damaged: int = 0  # of those standing; they are of no use until mended
    planned: int = 0
    ordered: bool = False  # the GM's project comes before the colony's own
    progress: int = 0  # points of labour on the next new one
    mending: int = 0  # and on the next repair

    def working(self) -> int:
        return self.standing - self.damaged


@attr.s(auto_attribs=True, eq=False, slots=True)
class Site:
    name: str
    spec: SiteSpec
    far: bool
    building: Building | None
    stock: int = 0
    known: bool = False
    clues: int = 0
    # Worked out from the conditions:
    full: int = 0
    room: int = 0
    modifier: int = 0
    regrowth: int = 0  # hundredths of a unit a day


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class Market(Account):
    name: str
    spec: MarketSpec
    dice: Dice
    open: bool = False
    due: int = 0  # the next restock, or a caravan's next arrival
    leaves: int = 0  # the morning on which a caravan is gone
    on_road: bool = False
    late: int = 0  # days lost to weather on this journey
    restocked: int = 0  # the day
    result: int = 0  # of the WYSIWYG roll
    prices: dict[str, int] = attr.Factory(dict)  # for one market item
    priced: dict[str, int] = attr.Factory(dict)  # the count for which each price was rolled
    price_dice: dict[str, str] = attr.Factory(dict)  # "5 4 2"; kept only for a listener
    traded: bool = False  # counts may have changed since the prices were rolled
    searched: dict[str, str] = attr.Factory(dict)  # buyer: what they sought since the restock
    shelves: dict[str, list[str]] = attr.Factory(dict)  # a cache of the catalogue by rarity here
