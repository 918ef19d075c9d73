"""Money and markets."""

from sim import events
from sim.core.units import WHOLE
from sim.report.text.sentences.telling import (
    MAJOR,
    MINOR,
    NEWS,
    Part,
    Told,
    how_long,
    tells,
    while_fresh,
)
from sim.report.text.terms import Terms, account
from sim.report.text.words import counted, listed, number, the, times
from sim.scenario.model.names import EVERYTHING
from sim.scenario.toml.values import percent_text
from sim.world.goods import SETTLER


def trade_told(trade: events.Traded, goods: str) -> str:
    seller, buyer = account(trade.seller), account(trade.buyer)
    if trade.buyer.startswith(SETTLER) or trade.seller.startswith(("market:", "world:")):
        return f"{buyer} bought {goods} from {seller}"
    return f"{seller} sold {goods} to {buyer}"


@tells(events.Traded, part=Part.MARKET)
def _traded(told: Told[events.Traded]) -> str:
    terms, event = told.terms, told.last
    goods = terms.amount(event.count, event.item)
    return f"{trade_told(event, goods)} for {terms.money(event.price)}"


@tells(events.PaidBudget, part=Part.NONE)
def _paid_budget(told: Told[events.PaidBudget]) -> str:
    money, event = told.terms.money, told.last
    owed = f"owed {money(event.arrears)}" if event.arrears else ""
    if not event.lines:  # players know only of a debt
        return owed and f"{told.who} {owed}"
    lines = {**event.lines, "arrears": event.repaid or 0}
    paid = listed(f"{money(n)} for {line.replace('_', ' ')}" for line, n in lines.items() if n)
    text = f"{told.who} paid or put by {paid}" if paid else f"{told.who} paid nothing"
    return f"{text}, and {owed}" if owed else text


@tells(events.Redeemed, part=Part.NONE)
def _redeemed(told: Told[events.Redeemed]) -> str:
    return f"the store paid {told.who} {told.terms.money(told.last.amount)} that it owed"


@tells(events.LivedWell, part=Part.EVENING)
def _lived_well(told: Told[events.LivedWell]) -> str:
    return f"{told.who} spent {told.terms.money(told.last.amount)} on good living"


@tells(events.Forgiven, weight=MINOR, briefed=None)
def _forgiven(told: Told[events.Forgiven]) -> str:
    return f"{told.who} was forgiven a debt of {told.terms.money(told.last.amount)}"


@tells(events.WoreOut, part=Part.EVENING)
def _wore_out(told: Told[events.WoreOut]) -> str:
    spec = told.terms.scenario.items.get(told.last.item)
    alive = spec is not None and spec.kind in ("livestock", "mount")
    return f"{told.who} {'lost' if alive else 'wore out'} {told.terms.amount(1, told.last.item)}"


def _price(terms: Terms, entry: events.StallEntry) -> str:
    lot = f"for {entry['lot']:,}" if entry["lot"] > 1 else "each"
    return f"{terms.some(entry['item'])} at {terms.money(entry['price'])} {lot}"


@tells(events.Restocked, part=Part.MARKET)
def _restocked(told: Told[events.Restocked]) -> str:
    terms, market, stock = told.terms, the(told.last.market), told.last.stock
    if not stock:
        return f"{market} had nothing to sell"
    best = sorted(stock, key=lambda entry: -terms.worth(entry["item"]))[:3]
    wares = listed(_price(terms, entry) for entry in best)
    if len(stock) == len(best):
        return f"{market} laid out {wares}"
    return f"{market} laid out {number(len(stock))} kinds of goods, among them {wares}"


@tells(events.StallCleared, part=Part.NONE)
def _stall_cleared(told: Told[events.StallCleared]) -> str:
    return f"{the(told.last.market)} cleared away its old stock"


@tells(events.Repriced, part=Part.NONE)
def _repriced(told: Told[events.Repriced]) -> str:
    prices = listed([_price(told.terms, entry) for entry in told.last.stock], 4, "other thing")
    return f"{the(told.last.market)} priced {prices}"


@tells(events.PricesMoved, weight=NEWS, aside=how_long)
def _prices_moved(told: Told[events.PricesMoved]) -> str:
    event = told.last
    prices = prices_of(told.terms, event.goods, event.market)
    if event.rate == WHOLE:
        return f"{prices} went back to normal"
    moved = "rose" if event.rate > WHOLE else "fell"
    return f"{prices} {moved} to {percent_text(event.rate)} of normal"


@tells(events.PricesSettled, weight=MINOR, alike=("goods",))
def _prices_settled(told: Told[events.PricesSettled]) -> str:
    market = "" if told.events[1:] else told.last.market
    return f"{prices_of(told.terms, told.last.goods, market)} went back to normal"


def prices_of(terms: Terms, what: str, market: str) -> str:
    prices = "prices" if what == EVERYTHING else f"the price of {terms.some(what)}"
    return f"{prices} at {the(market)}" if market else prices


@tells(events.Sought, part=Part.MARKET)
def _sought(told: Told[events.Sought]) -> str:
    event = told.last
    found = f"{number(event.found)} on offer" if event.found else "none"
    wanted = told.terms.some(event.item)
    return f"{account(event.buyer)} asked {the(event.market)} for {wanted}, and found {found}"


@tells(events.Balked, part=Part.MARKET)
def _balked(told: Told[events.Balked]) -> str:
    terms, event = told.terms, told.last
    asked = (
        f"{terms.money(event.price)} for {terms.one(event.item)} worth {terms.money(event.cost)}"
    )
    return f"{account(event.buyer)} would not pay {the(event.market)} {asked}"


@tells(events.MarketOpened, weight=MAJOR)
def _market_opened(told: Told[events.MarketOpened]) -> str:
    event = told.last
    every = "every day" if event.every == 1 else f"every {counted(event.every, 'day')}"
    if event.stays:
        return f"{the(event.market)} took to calling {every}, for {counted(event.stays, 'day')}"
    return f"{the(event.market)} opened, with new stock {every}"


@tells(events.CaravanArrived, weight=NEWS, alike=("market",))
def _caravan_arrived(told: Told[events.CaravanArrived]) -> str:
    market, late = the(told.last.market), told.last.late
    if told.events[1:]:
        return f"{market} called {times(len(told.events))}"
    return f"{market} arrived, {counted(late, 'day')} late" if late else f"{market} arrived"


@tells(events.CaravanDelayed, weight=MINOR, briefed=None)
def _caravan_delayed(told: Told[events.CaravanDelayed]) -> str:
    return f"{the(told.last.market)} was held up by {the(told.last.cause or 'state of the way')}"


@tells(events.CaravanLost, weight=MAJOR, alike=("market",))
def _caravan_lost(told: Told[events.CaravanLost]) -> str:
    market = the(told.last.market)
    if told.events[1:]:
        return f"{market} failed to come {times(len(told.events))}"
    return f"{market} was due, but never came"


@tells(events.CaravanLeft, weight=MINOR, briefed=None)
def _caravan_left(told: Told[events.CaravanLeft]) -> str:
    return f"{the(told.last.market)} moved on"


@tells(events.CaravanHeld, weight=NEWS)
def _caravan_held(told: Told[events.CaravanHeld]) -> str:
    market, days = the(told.last.market), counted(told.last.days, "day")
    spec = told.terms.scenario.markets.get(told.last.market)
    if spec and not spec.stays:
        return f"{market} had to wait {days} longer for new stock"
    if told.last.here:
        return f"{market} put off leaving by {days}"
    return f"{market} was held up, and would be {days} late"


@tells(events.BecameCommoner, weight=MINOR, alike=(), briefed=while_fresh)
def _became_commoner(told: Told[events.BecameCommoner]) -> str:
    goods = listed([told.terms.some(event.item) for event in told.events], 5, "other thing")
    return f"{told.colony}'s own work made {goods} easier to come by"
