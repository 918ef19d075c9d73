"""The common store. It deals at reference cost, in coin while it has any and by tally when not."""

from sim import events
from sim.world.goods import SETTLER, Item
from sim.world.people.settler import Settler
from sim.world.places.place import Place


def credit(place: Place, settler: Settler, amount: int) -> None:
    """The store pays. Materials drawn on credit are set against it first."""
    tally = settler.tally + amount
    spare = place.store.coin - place.census.coin_kept
    if spare > 0 and tally > 0:
        coin = min(min(amount, tally), spare)
        place.ledger.pay(place.store, settler, coin)
        tally -= coin
    settler.tally = tally


def charge(place: Place, settler: Settler, amount: int) -> None:
    """The store is paid from the tally, then in coin. Any rest leaves the tally below zero."""
    tally = settler.tally - amount
    if tally < 0:
        coin = -tally if -tally < settler.coin else settler.coin
        place.ledger.pay(settler, place.store, coin)
        tally += coin
    settler.tally = tally


def sell(place: Place, settler: Settler, item: Item, count: int) -> None:
    if count:
        place.ledger.move(settler, place.store, item, count)
        credit(place, settler, item.cost * count)
        if place.ledger.listening:
            tell_trade(place, settler.account, place.store.account, item, count, item.cost * count)


def buy(place: Place, settler: Settler, item: Item, count: int) -> None:
    if count:
        place.ledger.move(place.store, settler, item, count)
        charge(place, settler, item.cost * count)
        if place.ledger.listening:
            tell_trade(place, place.store.account, settler.account, item, count, item.cost * count)


def borrow(party: Place, settler: Settler, item: Item, count: int) -> None:
    """On the road all is shared, and nothing is paid for."""
    for pack in party.packs():
        if pack is not settler:
            taken = min(count, pack.count(item))
            party.ledger.move(pack, settler, item, taken)
            count -= taken


def tell_trade(place: Place, seller: str, buyer: str, item: Item, count: int, price: int) -> None:
    person = buyer if buyer.startswith(SETTLER) else seller
    who = person.removeprefix(SETTLER) if person.startswith(SETTLER) else ""
    place.tell(
        events.Traded(who=who, seller=seller, buyer=buyer, item=item.name, count=count, price=price)
    )


def redeem(place: Place, settler: Settler, most: int, floor: int) -> None:
    """Turn up to `most` of a tally into coin, leaving `floor` in the treasury."""
    amount = min(min(most, settler.tally), place.store.coin - floor)
    if amount > 0:
        settler.tally -= amount
        place.ledger.pay(place.store, settler, amount)
        if place.ledger.listening:
            place.tell(events.Redeemed(who=settler.name, amount=amount))


def trade_with_town(place: Place) -> None:
    """Bring each of the town's items to the level that the store wants, as far as coin allows."""
    store, ledger = place.store, place.ledger
    for item in place.content.town:
        for_sale = item.export and item.name not in place.content.need_of
        level = 0 if for_sale else place.wants.get(item.name, 0)
        if item.meals:
            level = place.census.food_goal // item.meals
        spare = store.count(item) - level
        if spare > 0:
            ledger.use(store, "world:town", item, spare)
            ledger.pay_in("world:town", store, spare * item.cost)
            if ledger.listening:
                tell_trade(place, store.account, "world:town", item, spare, spare * item.cost)
        elif item.cost and (count := min(-spare, store.coin // item.cost)):
            ledger.bring("world:town", store, item, count)
            ledger.pay_out(store, "world:town", count * item.cost)
            if ledger.listening:
                tell_trade(place, "world:town", store.account, item, count, count * item.cost)
