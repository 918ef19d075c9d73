"""Markets: restocks, GIGO searches, prices, and the comings and goings of caravans."""

from collections.abc import Sequence
from typing import Final

from sim import events
from sim.agents.buying import shopping_list
from sim.core.dice import Dice, Purpose
from sim.core.units import WHOLE
from sim.engine.turns.morning import take_census
from sim.rules import shopping
from sim.rules.checks import total
from sim.world.catalogue import at_rate, banded, by_rarity, purse_of, rarity_at, rate_of
from sim.world.effects import what_bars_travel
from sim.world.goods import Item
from sim.world.places.market import Market
from sim.world.places.place import Place

TRADE: Final = "world:trade"
RESTOCK: Final = Purpose("restock")
ROAD: Final = Purpose("road")
PRICES: Final = Purpose("prices")


def on_stall(market: Market, item: Item) -> int:
    """In market items: a sack of ten is one."""
    return market.count(item) // item.lot


def set_price(place: Place, market: Market, item: Item, dice: Dice) -> None:
    count = on_stall(market, item)
    if not count:
        for table in (market.prices, market.priced, market.usual):
            table.pop(item.name, 0)
        market.price_dice.pop(item.name, "")
        return
    price = item.cost * item.lot
    faces: list[int] = []
    if market.spec.prices != "fixed":
        price, faces = shopping.price(dice, place.content.rules.market, price, count)
    ask(market, item, price)
    market.priced[item.name] = count
    if place.ledger.listening:
        market.price_dice[item.name] = " ".join([str(face) for face in faces])


def ask(market: Market, item: Item, usual: int) -> None:
    rate = rate_of(market, item)
    if rate != WHOLE:
        market.prices[item.name], market.usual[item.name] = at_rate(usual, rate), usual
    else:
        market.prices[item.name] = usual
        market.usual.pop(item.name, 0)


def follow_rates(place: Place, market: Market) -> None:
    """After a ruling on prices begins or ends. Nothing is rolled again."""
    before = dict(market.prices)
    items = [place.content.item(name) for name in sorted(before)]
    for item in items:
        ask(market, item, market.usual.get(item.name, before[item.name]))
    if place.ledger.listening:
        moved = [item for item in items if market.prices[item.name] != before[item.name]]
        if stock := [stall_entry(place, market, item) for item in moved]:
            place.tell(events.Repriced(market=market.name, stock=stock))


def end_rates(place: Place, market: Market) -> None:
    for what in sorted(market.rates_until):
        if market.rates_until[what] <= place.day:
            del market.rates[what], market.rates_until[what]
            place.tell(events.PricesSettled(market=market.name, goods=what))
            follow_rates(place, market)


def stall_entry(place: Place, market: Market, item: Item) -> events.StallEntry:
    return {
        "item": item.name,
        "rarity": rarity_at(place.world, market, item.name),
        "count": on_stall(market, item),
        "lot": item.lot,
        "dice": [int(face) for face in market.price_dice.get(item.name, "").split()],
        "price": market.prices.get(item.name, 0),
    }


def price_newcomer(place: Place, market: Market, item: Item) -> None:
    """A price holds for the day, so only something that had none is priced at once."""
    market.traded = True
    if item.name not in market.prices and on_stall(market, item):
        market.dice.aim(place.day, Purpose(f"price of {item.name}"))
        set_price(place, market, item, market.dice)
        if place.ledger.listening:
            stock = [stall_entry(place, market, item)]
            place.tell(events.Repriced(market=market.name, stock=stock))


def reprice(place: Place, market: Market) -> None:
    """In the morning, for whatever has changed in number."""
    market.traded = False
    market.dice.aim(place.day, PRICES)
    items = [place.content.item(name) for name in sorted(market.priced)]
    changed = [item for item in items if on_stall(market, item) != market.priced[item.name]]
    for item in changed:
        set_price(place, market, item, market.dice)
    if place.ledger.listening:
        stock = [stall_entry(place, market, item) for item in changed if on_stall(market, item)]
        if stock:
            place.tell(events.Repriced(market=market.name, stock=stock))


def clear(place: Place, market: Market) -> None:
    for item, count in place.content.held(market):
        place.ledger.use(market, TRADE, item, count)
    place.ledger.pay_out(market, TRADE, market.coin)
    market.prices, market.priced, market.price_dice, market.searched = {}, {}, {}, {}
    market.usual = {}
    market.traded = False


def buyers_picks(place: Place) -> list[str]:
    """What the colony needs most, then what settlers have saved for."""
    take_census(place)
    names = [item.name for item, _, _ in shopping_list(place)]
    return list(dict.fromkeys(names + [s.wish for s in place.present if s.wish]))


def pick_stock(
    place: Place, market: Market, result: int, wishes: list[str], picks: Sequence[str] = ()
) -> list[tuple[Item, int]]:
    """The types that a WYSIWYG result turns up, each with its count of market items."""
    stock = []
    rarities = [rarity_at(place.world, market, name) for name in wishes]
    for rarity, shelf in by_rarity(place.world, market).items():
        count = shopping.found(place.content.rules.market, result, rarity)
        wished = [name for name, rated in zip(wishes, rarities, strict=True) if rated == rarity]
        so_far = [name for name in picks if name in shelf]
        for name in shopping.pick_types(market.dice, shelf, count, wished, so_far) if count else []:
            stock.append((place.content.item(name), count))
    return stock


def stock_by_price(place: Place, market: Market) -> list[tuple[Item, int]]:
    """Each item has dice of its own, so that a new one in the catalogue disturbs no other."""
    stock, dice = [], market.dice
    for name, band in banded(place.content.scenario, market.spec):
        if band.chance < WHOLE or band.count.count:
            dice.aim(place.day, Purpose(f"stock of {name}"))
        if band.chance >= WHOLE or dice.chance(band.chance):
            count = total(dice, band.count)
            if count > 0:
                stock.append((place.content.item(name), count))
    return stock


def restock(place: Place, market: Market) -> None:
    spec, dice = market.spec, market.dice
    if spec.bands:
        stock = stock_by_price(place, market)
        dice.aim(place.day, RESTOCK)
        lay_out(place, market, 0, stock, {})
        return
    dice.aim(place.day, RESTOCK)
    result = shopping.search(dice, place.content.rules.market, spec.acquiring, spec.modifier)
    rolled = dice.seen
    dice.seen = {}
    lay_out(place, market, result, pick_stock(place, market, result, buyers_picks(place)), rolled)


def lay_out(
    place: Place,
    market: Market,
    result: int,
    stock: list[tuple[Item, int]],
    rolled: dict[str, list[int]],
) -> None:
    """Replace the stall with `stock`, price it, and refill the purse."""
    ledger = place.ledger
    clear(place, market)
    if ledger.moves:
        place.tell(events.StallCleared(market=market.name))
    market.open = True
    market.restocked = place.day
    market.result = result
    ledger.pay_in(TRADE, market, purse_of(place, market))
    for item, count in stock:
        ledger.bring(TRADE, market, item, count * item.lot)
        set_price(place, market, item, market.dice)
    if ledger.listening:
        entries = [stall_entry(place, market, item) for item, _ in stock]
        place.tell(events.Restocked(market=market.name, dice=rolled, result=result, stock=entries))


def seek(
    place: Place, market: Market, buyer: str, item: Item, result: int, rolled: dict[str, list[int]]
) -> int:
    """Settle a buyer's one GIGO search of this restock. What is found is on the stall."""
    market.searched[buyer] = f"{result} {item.name}"
    count = shopping.found(
        place.content.rules.market, result, rarity_at(place.world, market, item.name)
    )
    place.ledger.bring(TRADE, market, item, max(0, count - on_stall(market, item)) * item.lot)
    if place.ledger.listening:
        place.tell(
            events.Sought(
                buyer=buyer,
                market=market.name,
                item=item.name,
                dice=rolled,
                result=result,
                found=count,
            )
        )
    price_newcomer(place, market, item)
    return count


def roll_search(place: Place, market: Market, dice: Dice, acquiring: int) -> int:
    dice.aim(market.restocked, Purpose(f"search at {market.name}"))
    return shopping.search(dice, place.content.rules.market, acquiring, market.spec.modifier)


def open_for_business(place: Place, market: Market) -> None:
    """When a market joins the scenario, or the colony grows into it. A caravan is only expected."""
    spec = market.spec
    if not market.held:
        return
    if spec.stays:
        market.due = max(
            place.day + 1, place.day + spec.every if spec.first is None else spec.first
        )
    else:
        market.due = place.day + spec.every
        restock(place, market)


def next_call(market: Market, after: int) -> int:
    """The next day on which anything happens to a market, or 0."""
    day = next_visit(market, after)
    if market.rates_until:
        settles = max(after + 1, min(market.rates_until.values()))
        return min(day, settles) if day else settles
    return day


def next_visit(market: Market, after: int) -> int:
    if not market.held:
        return after + 1 if market.due else 0
    if market.on_road:
        return after + 1
    sets_out = market.due - market.spec.journey if market.spec.stays else market.due
    return max(after + 1, min(sets_out, market.leaves) if market.leaves else sets_out)


def call(place: Place, market: Market) -> None:
    spec, day = market.spec, place.day
    if market.rates_until:
        end_rates(place, market)
    if not market.held:
        clear(place, market)
        market.open = market.on_road = False
        market.due = market.leaves = market.late = 0
        if place.ledger.moves:
            place.tell(events.StallCleared(market=market.name))
        return
    if market.leaves and day >= market.leaves:
        clear(place, market)
        market.open = False
        market.leaves = 0
        place.tell(events.CaravanLeft(market=market.name))
    if spec.stays:
        travel(place, market)
    elif day >= market.due:
        market.due = day + spec.every
        if in_season(place, market, day):
            restock(place, market)


def in_season(place: Place, market: Market, day: int) -> bool:
    return not market.spec.seasons or place.content.scenario.season(day) in market.spec.seasons


def next_in_season(place: Place, market: Market) -> int:
    """The day on which it is next due and will come, if that is within a year."""
    for day in range(market.due, market.due + place.content.year + 1, market.spec.every):
        if in_season(place, market, day):
            return day
    return market.due


def travel(place: Place, market: Market) -> None:
    spec, day = market.spec, place.day
    if not market.on_road:
        if day < market.due - spec.journey:
            return
        if not in_season(place, market, market.due):
            market.due += spec.every
            return
        market.on_road = True
    if not place.conditions.travel:
        market.due += 1
        market.late += 1
        if market.late == 1:
            place.tell(events.CaravanDelayed(market=market.name, cause=what_bars_travel(place)))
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
        place.tell(events.CaravanLost(market=market.name, next=market.due))
    else:
        market.leaves = day + spec.stays
        place.tell(events.CaravanArrived(market=market.name, late=late, stays=spec.stays))
        restock(place, market)
