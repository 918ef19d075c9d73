"""The catalogue by rarity, for the campaign or at one market."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from sim.core.units import WHOLE
from sim.rules.numbers import Rarity
from sim.rules.shopping import WARE
from sim.scenario.model.names import EVERYTHING, ItemName
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import BandSpec, MarketSpec
from sim.world.goods import FINE, Item

if TYPE_CHECKING:  # the views use some of these functions, and have no world
    from sim.world.places.market import Market
    from sim.world.places.place import Place
    from sim.world.world import World

COMMONER: Final[dict[str, Rarity]] = {"W": "W", "A": "W", "R": "A", "E": "R"}


def rated(scenario: Scenario, market: MarketSpec | None, name: str) -> str:
    """The market's rating, else its region's, else the campaign's."""
    item = ItemName(name if name in scenario.items else name.removeprefix(FINE))
    spec = scenario.items[item]
    if spec.secret or not spec.cost:
        return "none"
    rarity = spec.rarity
    if market is not None:
        if market.region in scenario.regions:
            rarity = scenario.regions[market.region].rarity.get(item, rarity)
        if spec.cost * spec.lot <= market.commoner and rarity != "none":
            rarity = COMMONER[rarity]
        rarity = market.rarity.get(item, rarity)
    return rarity


def rarity_at(world: World, market: Market | None, name: str) -> str:
    """As it is `rated`, or a step commoner once the colony makes the thing itself."""
    scenario = world.content.scenario
    rarity = rated(scenario, None if market is None else market.spec, name)
    item = name if name in scenario.items else name.removeprefix(FINE)
    if rarity != "none" and item in world.commoner:
        return COMMONER[rarity]
    return rarity


def by_rarity(world: World, market: Market | None) -> dict[str, list[str]]:
    """Item names by rarity. Empty the cache when a rarity changes."""
    cache = world.catalogue if market is None else market.catalogue
    if not cache:
        for rarity in WARE:
            cache[rarity] = []
        for name in world.content.scenario.items:
            rarity = rarity_at(world, market, name)
            if rarity != "none":
                cache[rarity].append(name)
    return cache


def banded(scenario: Scenario, market: MarketSpec) -> list[tuple[str, BandSpec]]:
    """Each item that a market with price bands may stock, and its band."""
    found = []
    for name, spec in scenario.items.items():
        band = market.band_of(spec)
        if band is not None and rated(scenario, market, name) != "none":
            found.append((name, band))
    return found


def rate_of(market: Market, item: Item) -> int:
    """The share of its usual price at which the GM has put an item. The narrowest ruling holds."""
    if market.rates:
        for what in (item.name, item.spec.kind, "food" if item.meals else "", EVERYTHING):
            if what in market.rates:
                return market.rates[what]
    return WHOLE


def at_rate(price: int, rate: int) -> int:
    """To the nearest coin, and never for nothing."""
    return max(min(1, price), (price * rate + WHOLE // 2) // WHOLE)


def purse_of(place: Place, market: Market) -> int:
    """What it has to buy with. The colony's trades bring buyers to a market of its own."""
    spec = market.spec
    if not market.held:
        return 0
    purse: int = spec.purse
    if spec.stage is not None and not spec.stays:
        for building in place.buildings.values():
            purse += building.spec.trade * building.working()
    return purse
