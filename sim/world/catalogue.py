"""The catalogue by rarity, for the campaign or at one market."""

from typing import Final

from sim.rules.numbers import Rarity
from sim.rules.shopping import WARE
from sim.scenario.model.names import ItemName
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import MarketSpec
from sim.world.goods import FINE
from sim.world.market import Market
from sim.world.place import Place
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
