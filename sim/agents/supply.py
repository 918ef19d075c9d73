"""What home and an outpost want of each other, and what each has to spare."""

import attr

from sim.agents import needs
from sim.agents.council import maker_of
from sim.agents.larder import (
    food_goal,
    food_here,
    in_lean_season,
    is_supplied,
    lean_is_near,
    room_at_home,
)
from sim.world.content import Content
from sim.world.goods import Item
from sim.world.measures import treasury_reserve
from sim.world.places.place import Place

Goods = list[tuple[Item, int]]


@attr.s(auto_attribs=True, eq=False, slots=True)
class Cargo:
    """What one place would send another."""

    meals: int = 0
    vital: Goods = attr.Factory(list)  # for their other needs, which goes before anything
    needed: Goods = attr.Factory(list)  # besides food; these may be worth a trip
    welcome: Goods = attr.Factory(list)  # and these go if there is room
    urgent: bool = False  # somebody will go hungry or cold, or work waits for a tool


def own_want(place: Place, item: Item) -> int:
    return place.wants.get(item.name, 0) - place.for_others.get(item.name, 0)


def lack(place: Place, item: Item) -> int:
    return max(0, own_want(place, item) - place.store.count(item))


def relies_on(taker: Place, giver: Place, item: Item) -> bool:
    """It cannot readily make the thing itself, or the giver is an outpost with a site for it."""
    maker = maker_of(taker, item)
    if maker is None or (maker.specialised and bool(taker.name)):
        return True
    need = giver.work.items.get(item.name) if giver.name else None
    for job in need.jobs if need is not None else []:
        if job.site is not None and job.site.known and job.site.at:
            return True
    return False


def orders_for(place: Place) -> dict[str, int]:
    """The goods that it should get for others: for home, or if it is home for its outposts."""
    home = place.world.home
    if place.name:
        takers = [home] if is_supplied(place) else []
    else:
        takers = [other for other in place.world.places.values() if is_supplied(other)]
    orders: dict[str, int] = {}
    for taker in takers:
        for name in sorted(taker.wants):
            item = place.content.item(name)
            short = 0 if item.meals else lack(taker, item)
            can_get = maker_of(place, item) is not None or (not place.name and not item.export)
            if short and can_get and relies_on(taker, place, item):
                orders[name] = orders.get(name, 0) + short
    return orders


def meals_to_send(giver: Place, taker: Place, days: int) -> int:
    """No more than leaves the two with as much a head. `days` is the way there and back."""
    content = giver.content
    theirs, ours, heads = food_here(taker), food_here(giver), len(taker.present)
    fair = (theirs + ours) * heads // max(1, heads + len(giver.present)) - theirs
    if not taker.name:
        until_next = (content.low_food + days) * giver.daily_meals
        wanted = min(room_at_home(taker, theirs), ours - until_next // 100)
    else:
        stores_up = lean_is_near(taker) or in_lean_season(taker)
        enough = (content.reserve + days) * taker.daily_meals // 100
        wanted = max(enough, food_goal(taker) if stores_up else 0) - theirs
    return max(0, min(min(fair, wanted), giver.store.meals))


def cargo_for(giver: Place, taker: Place, days: int) -> Cargo:
    content = giver.content
    cargo = Cargo(meals_to_send(giver, taker, days))
    soon = (content.low_food + days) * taker.daily_meals // 100
    cargo.urgent = cargo.meals > len(taker.present) and food_here(taker) < soon
    for need in content.needs if giver.settled else []:
        count = needs.share_to_send(giver, taker, need, days)
        lasts = needs.for_days(taker, need, content.low_food + days)
        dire = count > 0 and need.deadly_after > 0 and taker.stock_of(need) < lasts
        cargo.urgent = cargo.urgent or dire
        if count and (dire or relies_on(taker, giver, need.item)):
            (cargo.vital if dire else cargo.needed).append((need.item, count))
    for item, held in content.held(giver.store):
        if item.meals or (giver.settled and (item.carries or item.name in content.need_of)):
            continue
        tool = item in content.tools
        if not giver.settled:  # it has been given up
            (cargo.needed if tool or item.export else cargo.welcome).append((item, held))
            continue
        spare, short = held - own_want(giver, item), lack(taker, item)
        if item.export:
            short = spare if taker.markets and not giver.markets else 0
        waited_for = item.name in taker.pressing and short > 0
        if tool and waited_for and held > 1 and not taker.store.count(item):
            spare = max(1, spare)
        if (count := min(spare, short)) <= 0:
            continue
        needed = relies_on(taker, giver, item)
        dire = item.spec.fuel and taker.fireless
        cargo.urgent = cargo.urgent or dire or (tool and needed and waited_for)
        (cargo.needed if needed or dire else cargo.welcome).append((item, count))
    cargo.needed.sort(key=heaviness)
    cargo.welcome.sort(key=heaviness)
    return cargo


def heaviness(goods: tuple[Item, int]) -> int:
    """Load for its worth."""
    return 1000 * goods[0].load // max(1, goods[0].cost)


def food_to_send(giver: Place, meals: int) -> Goods:
    """Home sends the lightest. An outpost keeps what keeps best, and sends fresh food last."""
    if not giver.name or not giver.settled:
        return lightest_food(giver, meals)
    foods = giver.content.foods
    lasting = [food for food in foods if food.keeps]
    fresh = [food for food in reversed(foods) if food not in lasting]
    return count_out(giver, lasting + fresh, meals)


def lightest_food(giver: Place, meals: int) -> Goods:
    foods = sorted(giver.content.foods, key=lambda food: food.load // food.meals)
    return count_out(giver, foods, meals)


def count_out(giver: Place, foods: list[Item], meals: int) -> Goods:
    goods = []
    for food in foods:
        count = min(giver.store.staples[food.slot], -(-meals // food.meals))
        if count > 0:
            goods.append((food, count))
            meals -= count * food.meals
    return goods


def weight_of(goods: Goods) -> int:
    return sum([item.load * count for item, count in goods])


def what_fits(goods: Goods, room: int) -> Goods:
    """In their order."""
    packed = []
    for item, count in goods:
        fits = min(count, max(0, room) // item.load) if item.load else count
        if fits:
            packed.append((item, fits))
            room -= fits * item.load
    return packed


def needed_goods(giver: Place, cargo: Cargo) -> Goods:
    """Tools first, since they weigh little and work waits for them. Then food, then the rest."""
    tools = [pair for pair in cargo.needed if pair[0] in giver.content.tools]
    others = [pair for pair in cargo.needed if pair[0] not in giver.content.tools]
    return cargo.vital + tools + food_to_send(giver, cargo.meals) + others


def worth_of(content: Content, goods: Goods) -> int:
    """A meal is a meal to the hungry, so any is worth what the food that keeps best costs."""
    best = content.foods[-1] if content.foods else None
    meal = 0 if best is None else max(1, best.cost // best.meals)
    return sum([count * (meal * item.meals or item.cost) for item, count in goods])


def coin_to_send(giver: Place, taker: Place) -> int:
    """An outpost holds its share of the coin, up to its reserve and what it owes on tally."""
    outpost, home = (giver, taker) if giver.name else (taker, giver)
    heads = len(outpost.present)
    share = (outpost.store.coin + home.store.coin) * heads // max(1, heads + len(home.present))
    owed = sum([max(0, settler.tally) for settler in outpost.present])
    surplus = outpost.store.coin - min(share, treasury_reserve(outpost) + owed)
    return max(0, surplus if giver is outpost else -surplus)
