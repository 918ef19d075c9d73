"""The GM's hand on markets: their prices, and when they come and go."""

from sim import events
from sim.core.errors import Refusal
from sim.core.units import WHOLE
from sim.engine import markets
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_market, place_holding
from sim.scenario.model.commands import Bring, Delay, Hold, NewMarket, Prices
from sim.scenario.model.names import EVERYTHING
from sim.world.places.market import Market
from sim.world.world import World


@handler
def move_prices(command: Prices, world: World, occasion: Occasion) -> None:
    meant = [find_market(world, command.market)] if command.market else world.markets()
    if not meant:
        raise Refusal(
            "This run has no market, and the store always deals at cost.",
            mend="To open one",
            command=["record", "RUN", "market", "fair"],
        )
    what = command.of or EVERYTHING
    if what == "coin":
        raise Refusal("Coin has no price.", mend="Name an item or a kind, or nothing.")
    world.ledger.tell(
        events.PricesMoved(
            market=command.market or "", goods=what, rate=command.percent, days=command.days
        )
    )
    for market in meant:
        if what == EVERYTHING and command.percent == WHOLE:
            market.rates, market.rates_until = {}, {}
        else:
            market.rates[what] = command.percent
            market.rates_until.pop(what, 0)
            if command.days:
                market.rates_until[what] = occasion.morning + command.days
            elif command.percent == WHOLE and len(market.rates) == 1:
                market.rates = {}
        markets.follow_rates(place_holding(world, market), market)
    world.places_changed = True


def held_market(world: World, name: str) -> Market:
    market = find_market(world, name)
    if not market.held:
        raise Refusal(f'"{market.name}" is not held until the stage "{market.spec.stage}".')
    return market


@handler
def bring(command: Bring, world: World, occasion: Occasion) -> None:
    market = held_market(world, command.market)
    if market.spec.stays and market.open:
        raise Refusal(
            f'"{market.name}" is here already.',
            mend="To keep it longer",
            command=["record", "RUN", "hold", market.name, "for", command.days or 3, "days"],
        )
    if command.days and not market.spec.stays:
        raise Refusal(
            f'"{market.name}" is no caravan, and never leaves.', mend="Leave out the days."
        )
    secret, world.ledger.secret = world.ledger.secret, False  # it is there for all to see
    if market.spec.stays:
        _arrive(world, market, occasion.morning, command.days or market.spec.stays)
    else:
        markets.restock(place_holding(world, market), market)
    world.ledger.secret = secret


def _arrive(world: World, market: Market, morning: int, days: int) -> None:
    """It is an extra visit, unless the next was on its way or would fall within it."""
    place = place_holding(world, market)
    market.leaves = morning + days
    if market.on_road:
        market.due += market.spec.every - market.late
    market.on_road, market.late = False, 0
    _after_its_stay(market)
    place.tell(events.CaravanArrived(market=market.name, late=0, stays=days))
    markets.restock(place, market)
    world.places_changed = True


def _after_its_stay(market: Market) -> None:
    """It cannot be on the road while it is here."""
    while market.due - market.spec.journey < market.leaves:
        market.due += market.spec.every
        market.on_road, market.late = False, 0


@handler
def hold(command: Hold, world: World, occasion: Occasion) -> None:
    market = held_market(world, command.market)
    if market.leaves:
        market.leaves += command.days
        _after_its_stay(market)
        _tell_held(world, market, True, command.days)
    else:
        _put_off(world, market, command.days)


@handler
def delay(command: Delay, world: World, occasion: Occasion) -> None:
    _put_off(world, held_market(world, command.market), command.days)


def _put_off(world: World, market: Market, days: int) -> None:
    if not market.on_road:
        market.due = markets.next_in_season(place_holding(world, market), market)
    market.due += days
    market.on_road = bool(market.spec.stays)  # so it comes even if its season is over by then
    _tell_held(world, market, False, days)


def _tell_held(world: World, market: Market, here: bool, days: int) -> None:
    place_holding(world, market).tell(events.CaravanHeld(market=market.name, here=here, days=days))
    world.places_changed = True


@handler
def open_market(command: NewMarket, world: World, occasion: Occasion) -> None:
    """The `Game` has put it in the scenario."""
    market = find_market(world, command.name)
    spec = market.spec
    place_holding(world, market).tell(
        events.MarketOpened(market=market.name, every=spec.every, stays=spec.stays)
    )
    if spec.stays:
        _arrive(world, market, occasion.morning, spec.stays)
