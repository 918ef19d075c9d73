"""What the store and the settlers would buy and sell, and at what price."""

from sim.agents.council import comfort_wanted, kept, maker_of
from sim.agents.larder import dreads_the_lean, food_is_low, in_lean_season
from sim.agents.needs import is_low
from sim.core.dice import Dice, Purpose
from sim.core.units import WHOLE
from sim.world.entries import BudgetLine
from sim.world.goods import Item
from sim.world.measures import treasury_reserve
from sim.world.people.settler import Settler
from sim.world.places.place import Place


def shopping_list(place: Place) -> list[tuple[Item, int, int]]:
    """The store's (item, units, most times reference cost), the greatest need first."""
    rules, census, store = place.content.rules.market, place.census, place.store
    urgent: list[tuple[Item, int, int]] = []
    ordinary: list[tuple[Item, int, int]] = []
    meals = census.food_goal - census.food
    if 100 * meals > 2 * place.daily_meals:
        pressed = food_is_low(place) or in_lean_season(place) or dreads_the_lean(place)
        # A larder that the colony can fill by its own work is topped up only at a bargain.
        limit = rules.desperate_price if pressed else rules.fair_price
        for food in reversed(place.content.foods):
            units = meals if food.keeps else min(meals, 2 * len(place.present))
            (urgent if pressed else ordinary).append((food, units // food.meals, limit))
    for need in place.content.needs:
        short = place.wants.get(need.item.name, 0) - store.count(need.item)
        work = place.work.items.get(need.item.name)
        if short > 0 and need.deadly_after and is_low(place, need):
            urgent.insert(0, (need.item, short, rules.desperate_price))
        elif short > 0 and (work is None or work.unmet or need.item.name in place.pressing):
            ordinary.append((need.item, short, rules.fair_price))
    for name in sorted(place.wants):
        item = place.content.item(name)
        short = place.wants[name] - store.count(item)
        if short <= 0 or item.export or item.meals or name in place.content.need_of:
            continue
        maker = maker_of(place, item)
        made_here = maker is not None
        beyond_them = maker is None or maker.specialised
        if beyond_them and name in place.pressing and item in place.content.tools:
            urgent.append((item, 1, rules.desperate_price))
        if name in place.pressing or not made_here:
            ordinary.append((item, short, rules.fair_price))
        elif store.coin > treasury_reserve(place):
            ordinary.append((item, short, 1))
    return urgent + ordinary


def surplus(place: Place) -> list[tuple[Item, int]]:
    """What the store would sell: exports first, then its own work, if well past what it wants."""
    exports = []
    others = []
    spare_meals = place.census.food - 2 * place.census.food_goal - 10 * len(place.present)
    for item, count in place.content.held(place.store):
        want = place.wants.get(item.name, 0)
        if item.name in place.content.need_of:
            others.append((item, count - (want if item.export else 2 * want)))
        elif item.export or item.name not in place.content.scenario.items:
            exports.append((item, count - kept(place, item) - comfort_wanted(place, item)))
        elif item.meals:
            if spare_meals > 0:
                others.append((item, min(count, spare_meals // item.meals)))
                spare_meals -= count * item.meals
        elif maker_of(place, item) is not None:
            others.append((item, count - 2 * want - (2 if item in place.content.tools else 0)))
    exports.sort(key=lambda export: -export[0].cost * export[1])  # so that each has its turn
    return [(item, count) for item, count in exports + others if count > 0 and item.cost]


def to_be_had(place: Place, item: Item) -> bool:
    return (
        len(place.markets) > 0 or place.store.count(item) > 0 or maker_of(place, item) is not None
    )


def fancies(settler: Settler, item: Item) -> bool:
    """A taste is rolled once, for life."""
    if item.appeals >= WHOLE:
        return True
    taste = settler.tastes.get(item.name)
    if taste is None:
        dice = Dice(settler.dice.address, "tastes")
        dice.aim(0, Purpose(item.name))
        taste = settler.tastes[item.name] = dice.chance(item.appeals)
    return taste


def dearest_fancy(settler: Settler, line: BudgetLine) -> int:
    """The most that they would ever spend of a pot."""
    cost = settler.dearest.get(line.name, -1)
    if cost < 0:
        cost = next((item.cost for item in line.dearest_first if fancies(settler, item)), 0)
        settler.dearest[line.name] = cost
    return cost


def next_wish(place: Place, settler: Settler, line: BudgetLine) -> Item | None:
    """Something that the pot will buy, of a kind that they lack. Their trade's tool comes first."""
    saved = settler.pots.get(line.name, 0)
    for trade in settler.trained:
        tool = place.content.activities[trade].tool
        if (
            tool is not None
            and not settler.count(tool)
            and tool.cost <= saved
            and tool in line.wares
        ):
            return tool
    owned = [place.content.item(name).sort for name in settler.goods]
    owned += [tool.sort for tool in place.content.tools if settler.staples[tool.slot]]
    # Tastes differ, so each settler starts at their own place in the list.
    count = len(line.buys)
    start = settler.number + place.day // 90
    for step in range(min(count, 12)):
        item = line.buys[(start + step) % count]
        in_reach = item.cost <= saved and item.sort not in owned and to_be_had(place, item)
        if in_reach and fancies(settler, item):
            return item
    return None
