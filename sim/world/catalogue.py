"""The catalogue by rarity, for the campaign or at one market."""

from sim.rules.shopping import WARE
from sim.scenario.model.names import ItemName
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import MarketSpec
from sim.world.goods import FINE
from sim.world.market import Market
from sim.world.world import World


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
        rarity = market.rarity.get(item, rarity)
    return rarity


def rarity_at(world: World, market: Market | None, name: str) -> str:
    """As it is `rated`, or a step commoner once the colony makes the thing itself."""
    scenario = world.content.scenario
    rarity = rated(scenario, None if market is None else market.spec, name)
    item = name if name in scenario.items else name.removeprefix(FINE)
    if rarity != "none" and item in world.commoner:
        return WARE[max(0, WARE.index(rarity) - 1)]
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
