"""Buying and selling at the markets, by the store and by settlers."""

from sim import events
from sim.agents.buying import shopping_list, surplus
from sim.agents.larder import food_is_low
from sim.core.units import WHOLE
from sim.engine import markets, store
from sim.engine.markets import on_stall
from sim.engine.turns.budget import draw
from sim.world.catalogue import rarity_at, rate_of
from sim.world.goods import Account, Item
from sim.world.people.settler import Settler
from sim.world.places.market import Market
from sim.world.places.place import Place


def deal(place: Place, seller: Account, buyer: Account, item: Item, count: int, price: int) -> None:
    """Goods one way and coin the other. `count` is in units, and `price` is for all of them."""
    place.ledger.move(seller, buyer, item, count)
    place.ledger.pay(buyer, seller, price)
    if place.ledger.listening:
        store.tell_trade(place, seller.account, buyer.account, item, count, price)
    for party in (seller, buyer):
        if isinstance(party, Market):
            markets.price_newcomer(place, party, item)


def offer(place: Place, market: Market, item: Item) -> int:
    """What a market pays for one market item; 0 if it does not deal in it."""
    if rarity_at(place.world, market, item.name) == "none":
        return 0
    usual = item.cost * item.lot * min(WHOLE, place.content.rules.market.pays) // WHOLE
    return usual * rate_of(market, item) // WHOLE


def go_to_market(place: Place, settlers: list[Settler], council_day: bool) -> None:
    for market in place.markets:
        if not (market.open and settlers):
            continue
        fresh = max(1, market.restocked) == place.day
        if fresh or council_day or food_is_low(place):
            sell_surplus(place, market)
            buy_for_store(place, market)
            if fresh and market.spec.stays:  # a caravan does not wait for anyone's reckoning
                for settler in settlers:
                    if settler.wish:
                        buy_wish(place, settler, market)


def sell_surplus(place: Place, market: Market) -> None:
    if not market.coin:
        return
    for item, count in surplus(place):
        if price := offer(place, market, item):
            lots = min(count // item.lot, market.coin // price)
            if lots:
                deal(place, place.store, market, item, lots * item.lot, lots * price)
                place.census.food -= lots * item.lot * item.meals


def buy_for_store(place: Place, market: Market) -> None:
    census = place.census
    fair = place.content.rules.market.fair_price
    # The colony's own market will have other prices soon, so only hunger pays whatever is asked.
    is_own = market.spec.stage is not None and not market.spec.stays
    can_wait = is_own and not (place.rationing or food_is_low(place))
    for item, units, limit in shopping_list(place):
        if item.meals:
            limit = min(limit, fair) if can_wait else limit
            units = min(units, (census.food_goal - census.food) // item.meals)
        else:
            units = min(units, place.wants.get(item.name, 0) - place.store.count(item))
        lot = item.lot
        lots = (units + lot // 2) // lot
        if lots <= 0:
            continue
        if (
            limit > 1
            and place.store.coin >= item.cost * lot
            and may_seek(place, market, place.store.account, item)
        ):
            result = markets.roll_search(place, market, place.dice, market.spec.acquiring)
            markets.seek(place, market, place.store.account, item, result, place.dice.seen)
        price = market.prices.get(item.name, 0)
        if price and price <= limit * item.cost * lot:
            # Only a dire need may dip into the coin that the store keeps.
            purse = place.store.coin - (0 if limit > fair else census.coin_kept)
            if (lots := min(lots, on_stall(market, item), purse // price)) > 0:
                deal(place, market, place.store, item, lots * lot, lots * price)
                census.food += lots * lot * item.meals
        elif price and market.restocked == place.day and limit > 1:
            balk(place, place.store.account, market, item, price)


def may_seek(place: Place, market: Market, buyer: str, item: Item) -> bool:
    if on_stall(market, item) or buyer in market.searched or market.spec.bands:
        return False
    return rarity_at(place.world, market, item.name) != "none"


def balk(place: Place, buyer: str, market: Market, item: Item, price: int) -> None:
    if place.ledger.listening:
        cost = item.cost * item.lot
        place.tell(
            events.Balked(buyer=buyer, market=market.name, item=item.name, price=price, cost=cost)
        )


def shop_for_wish(place: Place, settler: Settler) -> None:
    """From the store if it can spare one, else at any market that is open."""
    item = place.content.item(settler.wish)
    spare = place.store.count(item) - (place.lent[item.slot] if item.slot >= 0 else 0)
    if spare > 0 and settler.wealth() >= item.cost and not needed_by_colony(place, item):
        spend_savings(place, settler, item, item.cost)
        store.buy(place, settler, item, 1)
        return
    for market in place.markets:
        if market.open and settler.wish:
            buy_wish(place, settler, market)


def needed_by_colony(place: Place, item: Item) -> bool:
    """The last tool is for lending, and a project's materials are for the project."""
    if item in place.content.tools:
        return place.store.count(item) < 2
    for building in place.buildings.values():
        if building.planned and item.name in building.spec.materials:
            return True
    return False


def buy_wish(place: Place, settler: Settler, market: Market) -> None:
    item = place.content.item(settler.wish)
    if may_seek(place, market, settler.account, item):
        result = markets.roll_search(place, market, settler.dice, settler.abilities["acquiring"])
        markets.seek(place, market, settler.account, item, result, settler.dice.seen)
    if not on_stall(market, item):
        return
    price = market.prices[item.name]
    if price > place.content.rules.market.fair_price * item.cost * item.lot:
        balk(place, settler.account, market, item, price)
        return
    saved = max(
        [settler.pots.get(line.name, 0) for line in place.content.lines if item in line.wares]
        or [0]
    )
    if price > saved + max(0, settler.wealth() - settler.put_by - settler.arrears):
        return
    store.redeem(place, settler, price - settler.coin, place.census.coin_kept)
    if settler.coin >= price:
        spend_savings(place, settler, item, price)
        deal(place, market, settler, item, item.lot, price)


def spend_savings(place: Place, settler: Settler, item: Item, price: int) -> None:
    settler.wish = ""
    for line in place.content.lines:
        if item in line.wares:
            price -= draw(settler, line.name, price)
