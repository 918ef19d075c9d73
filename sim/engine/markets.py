"""Markets: WYSIWYG restocks, GIGO searches, prices, and the comings and goings of caravans."""

from collections.abc import Sequence
from typing import Final

from sim.agents.buying import shopping_list
from sim.core.dice import Dice, Purpose
from sim.engine.turns.morning import take_census
from sim.rules import shopping
from sim.world.catalogue import rarity_at, shelves
from sim.world.goods import Item
from sim.world.places import Market
from sim.world.world import World

TRADE: Final = "world:trade"
RESTOCK: Final = Purpose("restock")
ROAD: Final = Purpose("road")
PRICES: Final = Purpose("prices")


def on_stall(market: Market, item: Item) -> int:
    """In market items: a sack of ten is one."""
    return market.count(item) // item.spec.lot


def set_price(world: World, market: Market, item: Item, dice: Dice) -> None:
    count = on_stall(market, item)
    if not count:
        for table in (market.prices, market.priced):
            table.pop(item.name, 0)
        market.price_dice.pop(item.name, "")
        return
    price, faces = shopping.price(dice, world.rules.market, item.cost * item.spec.lot, count)
    market.prices[item.name] = price
    market.priced[item.name] = count
    if world.ledger.listening:
        market.price_dice[item.name] = " ".join([str(face) for face in faces])


def stall_entry(world: World, market: Market, item: Item) -> dict[str, object]:
    return {
        "item": item.name,
        "rarity": rarity_at(world, market, item.name),
        "count": on_stall(market, item),
        "lot": item.spec.lot,
        "dice": [int(face) for face in market.price_dice.get(item.name, "").split()],
        "price": market.prices.get(item.name, 0),
    }


def price_newcomer(world: World, market: Market, item: Item) -> None:
    """A price holds for the day, so only something that had none is priced at once."""
    market.traded = True
    if item.name not in market.prices and on_stall(market, item):
        market.dice.aim(world.day, Purpose(f"price of {item.name}"))
        set_price(world, market, item, market.dice)
        if world.ledger.listening:
            stock = [stall_entry(world, market, item)]
            world.ledger.tell("repriced", {"market": market.name, "stock": stock})


def reprice(world: World, market: Market) -> None:
    """In the morning, for whatever has changed in number."""
    market.traded = False
    market.dice.aim(world.day, PRICES)
    items = [world.item(name) for name in sorted(market.priced)]
    changed = [item for item in items if on_stall(market, item) != market.priced[item.name]]
    for item in changed:
        set_price(world, market, item, market.dice)
    if world.ledger.listening:
        stock = [stall_entry(world, market, item) for item in changed if on_stall(market, item)]
        if stock:
            world.ledger.tell("repriced", {"market": market.name, "stock": stock})


def clear(world: World, market: Market) -> None:
    for item, count in world.held(market):
        world.ledger.use(market, TRADE, item, count)
    world.ledger.pay_out(market, TRADE, market.coin)
    market.prices, market.priced, market.price_dice, market.searched = {}, {}, {}, {}
    market.traded = False


def buyers_picks(world: World) -> list[str]:
    """What the colony needs most, then what settlers have saved for."""
    take_census(world)
    names = [item.name for item, _, _ in shopping_list(world)]
    return list(dict.fromkeys(names + [s.wish for s in world.present if s.wish]))


def pick_stock(
    world: World, market: Market, result: int, wishes: list[str], picks: Sequence[str] = ()
) -> list[tuple[Item, int]]:
    """The types that a WYSIWYG result turns up, each with its count of market items."""
    stock = []
    rarities = [rarity_at(world, market, name) for name in wishes]
    for rarity, shelf in shelves(world, market).items():
        count = shopping.found(world.rules.market, result, rarity)
        wished = [name for name, rated in zip(wishes, rarities, strict=True) if rated == rarity]
        so_far = [name for name in picks if name in shelf]
        for name in shopping.pick_types(market.dice, shelf, count, wished, so_far) if count else []:
            stock.append((world.item(name), count))
    return stock


def restock(world: World, market: Market) -> None:
    spec, dice = market.spec, market.dice
    dice.aim(world.day, RESTOCK)
    result = shopping.search(dice, world.rules.market, spec.acquiring, spec.modifier)
    rolled = dice.seen
    dice.seen = {}
    lay_out(world, market, result, pick_stock(world, market, result, buyers_picks(world)), rolled)


def lay_out(
    world: World,
    market: Market,
    result: int,
    stock: list[tuple[Item, int]],
    rolled: dict[str, list[int]],
) -> None:
    """Replace the stall with `stock`, price it, and refill the purse."""
    ledger = world.ledger
    clear(world, market)
    if ledger.moves:
        ledger.tell("stall_cleared", {"market": market.name})
    market.open = True
    market.restocked = world.day
    market.result = result
    ledger.pay_in(TRADE, market, market.spec.purse)
    for item, count in stock:
        ledger.bring(TRADE, market, item, count * item.spec.lot)
        set_price(world, market, item, market.dice)
    if ledger.listening:
        entries = [stall_entry(world, market, item) for item, _ in stock]
        fields: dict[str, object] = {"market": market.name, "dice": rolled, "result": result}
        ledger.tell("restocked", {**fields, "stock": entries})


def seek(
    world: World, market: Market, buyer: str, item: Item, result: int, rolled: dict[str, list[int]]
) -> int:
    """Settle a buyer's one GIGO search of this restock. What is found is on the stall."""
    market.searched[buyer] = f"{result} {item.name}"
    count = shopping.found(world.rules.market, result, rarity_at(world, market, item.name))
    world.ledger.bring(TRADE, market, item, max(0, count - on_stall(market, item)) * item.spec.lot)
    if world.ledger.listening:
        fields: dict[str, object] = {"buyer": buyer, "market": market.name, "item": item.name}
        world.ledger.tell("sought", {**fields, "dice": rolled, "result": result, "found": count})
    price_newcomer(world, market, item)
    return count


def roll_search(world: World, market: Market, dice: Dice, acquiring: int) -> int:
    dice.aim(market.restocked, Purpose(f"search at {market.name}"))
    return shopping.search(dice, world.rules.market, acquiring, market.spec.modifier)


def open_for_business(world: World, market: Market) -> None:
    """When a market joins the scenario. A caravan is only expected."""
    spec = market.spec
    if spec.stays:
        market.due = max(
            world.day + 1, world.day + spec.every if spec.first is None else spec.first
        )
    else:
        market.due = world.day + spec.every
        restock(world, market)


def next_call(market: Market, after: int) -> int:
    """The next day on which anything happens to a market."""
    if market.on_road:
        return after + 1
    sets_out = market.due - market.spec.journey if market.spec.stays else market.due
    return max(after + 1, min(sets_out, market.leaves) if market.leaves else sets_out)


def call(world: World, market: Market) -> None:
    spec, day = market.spec, world.day
    if market.leaves and day >= market.leaves:
        clear(world, market)
        market.open = False
        market.leaves = 0
        world.ledger.tell("caravan_left", {"market": market.name})
    if spec.stays:
        travel(world, market)
    elif day >= market.due:
        market.due = day + spec.every
        if in_season(world, market, day):
            restock(world, market)


def in_season(world: World, market: Market, day: int) -> bool:
    return not market.spec.seasons or world.scenario.date(day).month.season in market.spec.seasons


def travel(world: World, market: Market) -> None:
    spec, day, ledger = market.spec, world.day, world.ledger
    if not market.on_road:
        if day < market.due - spec.journey:
            return
        if not in_season(world, market, market.due):
            market.due += spec.every
            return
        market.on_road = True
    if not world.conditions.travel:
        market.due += 1
        market.late += 1
        if market.late == 1:
            ledger.tell("caravan_delayed", {"market": market.name, "cause": world.colony.weather})
        if market.late < spec.every:
            return
    elif day < market.due:
        return
    late = market.late
    market.due = max(day + 1, market.due - late + spec.every)
    market.on_road = False
    market.late = 0
    market.dice.aim(market.due, ROAD)
    if late >= spec.every or market.dice.chance(spec.lost):
        ledger.tell("caravan_lost", {"market": market.name, "next": market.due})
    else:
        market.leaves = day + spec.stays
        ledger.tell("caravan_arrived", {"market": market.name, "late": late, "stays": spec.stays})
        restock(world, market)
