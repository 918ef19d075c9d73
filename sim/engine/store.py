"""The common store. It deals at reference cost, in coin while it has any and by tally when not."""

from sim.world.goods import Item
from sim.world.settler import Settler
from sim.world.world import World


def credit(world: World, settler: Settler, amount: int) -> None:
    """The store pays. Materials drawn on credit are set against it first."""
    tally = settler.tally + amount
    spare = world.store.coin - world.census.coin_kept
    if spare > 0 and tally > 0:
        coin = min(min(amount, tally), spare)
        world.ledger.pay(world.store, settler, coin)
        tally -= coin
    settler.tally = tally


def charge(world: World, settler: Settler, amount: int) -> None:
    """The store is paid from the tally, then in coin. Any rest leaves the tally below zero."""
    tally = settler.tally - amount
    if tally < 0:
        coin = -tally if -tally < settler.coin else settler.coin
        world.ledger.pay(settler, world.store, coin)
        tally += coin
    settler.tally = tally


def sell(world: World, settler: Settler, item: Item, count: int) -> None:
    if count:
        world.ledger.move(settler, world.store, item, count)
        credit(world, settler, item.cost * count)
        if world.ledger.listening:
            tell_trade(world, settler.account, "store", item, count, item.cost * count)


def buy(world: World, settler: Settler, item: Item, count: int) -> None:
    if count:
        world.ledger.move(world.store, settler, item, count)
        charge(world, settler, item.cost * count)
        if world.ledger.listening:
            tell_trade(world, "store", settler.account, item, count, item.cost * count)


def tell_trade(world: World, seller: str, buyer: str, item: Item, count: int, price: int) -> None:
    fields: dict[str, object] = {}
    for account in (seller, buyer):
        if account.startswith("settler:"):
            fields["who"] = account[len("settler:") :]
    fields.update(seller=seller, buyer=buyer, item=item.name, count=count, price=price)
    world.ledger.tell("traded", fields)


def redeem(world: World, settler: Settler, most: int, floor: int) -> None:
    """Turn up to `most` of a tally into coin, leaving `floor` in the treasury."""
    amount = min(min(most, settler.tally), world.store.coin - floor)
    if amount > 0:
        settler.tally -= amount
        world.ledger.pay(world.store, settler, amount)
        if world.ledger.listening:
            world.ledger.tell("redeemed", {"who": settler.name, "amount": amount})


def trade_with_town(world: World) -> None:
    """Bring each of the town's items to the level that the store wants, as far as coin allows."""
    store, ledger = world.store, world.ledger
    for item in world.town:
        level = 0 if item.export else world.colony.wants.get(item.name, 0)
        if item.meals:
            level = world.census.food_goal // item.meals
        spare = store.count(item) - level
        if spare > 0:
            ledger.use(store, "world:town", item, spare)
            ledger.pay_in("world:town", store, spare * item.cost)
            if ledger.listening:
                tell_trade(world, "store", "world:town", item, spare, spare * item.cost)
        elif item.cost and (count := min(-spare, store.coin // item.cost)):
            ledger.bring("world:town", store, item, count)
            ledger.pay_out(store, "world:town", count * item.cost)
            if ledger.listening:
                tell_trade(world, "world:town", "store", item, count, count * item.cost)
