"""Buying and selling at the markets, by the store and by settlers."""

from sim.agents.buying import shopping_list, surplus
from sim.agents.larder import food_is_low
from sim.core.units import WHOLE
from sim.engine import markets, store
from sim.engine.markets import on_stall
from sim.engine.turns.budget import draw
from sim.world.catalogue import rarity_at
from sim.world.goods import Account, Item
from sim.world.places import Market
from sim.world.settler import Settler
from sim.world.world import World


def deal(world: World, seller: Account, buyer: Account, item: Item, count: int, price: int) -> None:
    """Goods one way and coin the other. `count` is in units, and `price` is for all of them."""
    world.ledger.move(seller, buyer, item, count)
    world.ledger.pay(buyer, seller, price)
    if world.ledger.listening:
        store.tell_trade(world, seller.account, buyer.account, item, count, price)
    for party in (seller, buyer):
        if isinstance(party, Market):
            markets.price_newcomer(world, party, item)


def offer(world: World, market: Market, item: Item) -> int:
    """What a market pays for one market item; 0 if it does not deal in it."""
    if rarity_at(world, market, item.name) == "none":
        return 0
    return item.cost * item.spec.lot * min(WHOLE, world.rules.market.pays) // WHOLE


def go_to_market(world: World, settlers: list[Settler], council_day: bool) -> None:
    for market in world.markets:
        fresh = max(1, market.restocked) == world.day
        if market.open and settlers and (fresh or council_day or food_is_low(world)):
            sell_surplus(world, market)
            buy_for_store(world, market)
            if fresh and market.spec.stays:  # a caravan does not wait for anyone's reckoning
                for settler in settlers:
                    if settler.wish:
                        buy_wish(world, settler, market)


def sell_surplus(world: World, market: Market) -> None:
    if not market.coin:
        return
    for item, count in surplus(world):
        if price := offer(world, market, item):
            lots = min(count // item.spec.lot, market.coin // price)
            if lots:
                deal(world, world.store, market, item, lots * item.spec.lot, lots * price)
                world.census.food -= lots * item.spec.lot * item.meals


def buy_for_store(world: World, market: Market) -> None:
    census = world.census
    fair = world.rules.market.fair_price
    for item, units, limit in shopping_list(world):
        if item.meals:
            units = min(units, (census.food_goal - census.food) // item.meals)
        else:
            units = min(units, world.colony.wants.get(item.name, 0) - world.store.count(item))
        lot = item.spec.lot
        lots = (units + lot // 2) // lot
        if lots <= 0:
            continue
        if (
            limit > 1
            and world.store.coin >= item.cost * lot
            and may_seek(world, market, "store", item)
        ):
            result = markets.roll_search(world, market, world.dice, market.spec.acquiring)
            markets.seek(world, market, "store", item, result, world.dice.seen)
        price = market.prices.get(item.name, 0)
        if price and price <= limit * item.cost * lot:
            # Only a dire need may dip into the coin that the store keeps.
            purse = world.store.coin - (0 if limit > fair else census.coin_kept)
            if (lots := min(lots, on_stall(market, item), purse // price)) > 0:
                deal(world, market, world.store, item, lots * lot, lots * price)
                census.food += lots * lot * item.meals
        elif price and market.restocked == world.day and limit > 1:
            balk(world, "store", market, item, price)


def may_seek(world: World, market: Market, buyer: str, item: Item) -> bool:
    if on_stall(market, item) or buyer in market.searched:
        return False
    return rarity_at(world, market, item.name) != "none"


def balk(world: World, buyer: str, market: Market, item: Item, price: int) -> None:
    if world.ledger.listening:
        fields: dict[str, object] = {"buyer": buyer, "market": market.name, "item": item.name}
        world.ledger.tell("balked", {**fields, "price": price, "cost": item.cost * item.spec.lot})


def shop_for_wish(world: World, settler: Settler) -> None:
    """From the store if it can spare one, else at any market that is open."""
    item = world.item(settler.wish)
    spare = world.store.count(item) - item.lent
    if spare > 0 and settler.wealth() >= item.cost and not needed_by_colony(world, item):
        spend_savings(world, settler, item, item.cost)
        store.buy(world, settler, item, 1)
        return
    for market in world.markets:
        if market.open and settler.wish:
            buy_wish(world, settler, market)


def needed_by_colony(world: World, item: Item) -> bool:
    """The last tool is for lending, and a project's materials are for the project."""
    if item in world.tools:
        return world.store.count(item) < 2
    for building in world.buildings.values():
        if building.planned and item.name in building.spec.materials:
            return True
    return False


def buy_wish(world: World, settler: Settler, market: Market) -> None:
    item = world.item(settler.wish)
    if may_seek(world, market, settler.account, item):
        result = markets.roll_search(world, market, settler.dice, settler.abilities["acquiring"])
        markets.seek(world, market, settler.account, item, result, settler.dice.seen)
    if not on_stall(market, item):
        return
    price = market.prices[item.name]
    if price > world.rules.market.fair_price * item.cost * item.spec.lot:
        balk(world, settler.account, market, item, price)
        return
    saved = max(
        [settler.pots.get(line.name, 0) for line in world.lines if item in line.buys] or [0]
    )
    if price > saved + max(0, settler.wealth() - settler.put_by - settler.arrears):
        return
    store.redeem(world, settler, price - settler.coin, world.census.coin_kept)
    if settler.coin >= price:
        spend_savings(world, settler, item, price)
        deal(world, market, settler, item, item.spec.lot, price)


def spend_savings(world: World, settler: Settler, item: Item, price: int) -> None:
    settler.wish = ""
    for line in world.lines:
        if line.buys and item in line.buys:
            price -= draw(settler, line.name, price)
