"""What the store and the settlers would buy and sell, and at what price."""

from sim.agents.council import kept, maker_of, treasury_reserve
from sim.agents.larder import daily_meals, dreads_the_lean, food_is_low, in_lean_season, keeps
from sim.world.goods import Item
from sim.world.settler import Settler
from sim.world.world import Line, World


def shopping_list(world: World) -> list[tuple[Item, int, int]]:
    """The store's (item, units, most times reference cost), the greatest need first."""
    rules, census, store = world.rules.market, world.census, world.store
    urgent: list[tuple[Item, int, int]] = []
    ordinary: list[tuple[Item, int, int]] = []
    meals = census.food_goal - census.food
    if 100 * meals > 2 * daily_meals(world):
        pressed = food_is_low(world) or in_lean_season(world) or dreads_the_lean(world)
        # A larder that the colony can fill by its own work is topped up only at a bargain.
        limit = rules.desperate_price if pressed else rules.fair_price
        for food in reversed(world.foods):
            units = meals if keeps(world, food) else min(meals, 2 * len(world.present))
            (urgent if pressed else ordinary).append((food, units // food.meals, limit))
    for name in sorted(world.colony.wants):
        item = world.item(name)
        short = world.colony.wants[name] - store.count(item)
        if short <= 0 or item.export or item.meals:
            continue
        maker = maker_of(world, item)
        made_here = maker is not None
        beyond_them = maker is None or maker.specialised
        if beyond_them and name in world.colony.pressing and item in world.tools:
            urgent.append((item, 1, rules.desperate_price))
        if name in world.colony.pressing or not made_here:
            ordinary.append((item, short, rules.fair_price))
        elif store.coin > treasury_reserve(world):
            ordinary.append((item, short, 1))
    return urgent + ordinary


def surplus(world: World) -> list[tuple[Item, int]]:
    """What the store would sell: exports first, then its own work, if well past what it wants."""
    exports = []
    others = []
    spare_meals = world.census.food - 2 * world.census.food_goal - 10 * len(world.present)
    for item, count in world.held(world.store):
        want = world.colony.wants.get(item.name, 0)
        if item.export or item.name not in world.scenario.items:
            exports.append((item, count - kept(world, item)))
        elif item.meals:
            if spare_meals > 0:
                others.append((item, min(count, spare_meals // item.meals)))
                spare_meals -= count * item.meals
        elif maker_of(world, item) is not None:
            others.append((item, count - 2 * want - (2 if item in world.tools else 0)))
    return [(item, count) for item, count in exports + others if count > 0 and item.cost]


def to_be_had(world: World, item: Item) -> bool:
    return (
        len(world.markets) > 0 or world.store.count(item) > 0 or maker_of(world, item) is not None
    )


def next_wish(world: World, settler: Settler, line: Line) -> Item | None:
    """Something that the pot will buy, of a kind that they lack. Their trade's tool comes first."""
    saved = settler.pots.get(line.name, 0)
    for trade in settler.trained:
        tool = world.activities[trade].tool
        if (
            tool is not None
            and not settler.count(tool)
            and tool.cost <= saved
            and tool in line.buys
        ):
            return tool
    owned = [world.item(name).sort for name in settler.goods]
    for tool in world.tools:
        if settler.staples[tool.slot]:
            owned.append(tool.sort)
    # Tastes differ, so each settler starts at their own place in the list.
    count = len(line.buys)
    start = settler.number + world.day // 90
    for step in range(min(count, 12)):
        item = line.buys[(start + step) % count]
        if item.cost <= saved and item.sort not in owned and to_be_had(world, item):
            return item
    return None
