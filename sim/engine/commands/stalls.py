"""The players at a market's counter: their searches, and their own roll for what is on show."""

from typing import Final

from sim.core.dice import Purpose, RealDice
from sim.core.errors import Refusal
from sim.engine import markets
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import (
    check_at_hand,
    find_item,
    find_settler,
    open_market,
    place_holding,
)
from sim.rules.shopping import found
from sim.scenario.model.commands import Browse, Seek
from sim.world.catalogue import rarity_at
from sim.world.goods import Item
from sim.world.people.settler import Settler
from sim.world.places.market import Market
from sim.world.places.place import Place
from sim.world.world import World

PARTY: Final = "party"  # a buyer who is not named
TABLE: Final = "table"  # among a market's searches: the players have rolled for this stall
PICKS: Final = Purpose("picks at the table")


def searcher(buyer: Settler | None, item: Item) -> str:
    """Whose one search it is. Any of a party may be the one who asks, so it has one an item."""
    return f"{PARTY} {item.name}" if buyer is None else buyer.account


def acquiring(market: Market, buyer: Settler | None) -> int:
    return market.spec.acquiring if buyer is None else buyer.abilities["acquiring"]


def refuse_rolls(market: Market) -> None:
    if market.spec.bands:
        raise Refusal(
            f'"{market.name}" is stocked by price, so no roll, bonus or pick bears on what it has.',
            mend="To see its stall",
            command=["shop", "RUN", "--market", market.name],
        )


@handler
def seek(command: Seek, world: World, occasion: Occasion) -> None:
    who, result, price_dice = command.who, command.result, command.price_dice
    market, item = open_market(world, command.market), find_item(world, command.item)
    refuse_rolls(market)
    buyer = find_settler(world, who) if who else None
    place = place_holding(world, market)
    if buyer is not None:
        check_at_hand(world, buyer, market)
    key = searcher(buyer, item)
    if key in market.searched:
        earlier, _, sought = market.searched[key].partition(" ")
        raise Refusal(
            f"{who or 'The party'} has searched {market.name} already, for {sought}, with a result "
            f"of {earlier}. A buyer has one search until the next restock, on day {market.due}.",
            mend="Name another buyer, or take that search back",
            command=["record", "RUN", "undo"],
        )
    rolled: dict[str, list[int]] = {}
    if result is None:
        dice = world.dice_of(key.casefold()) if buyer is None else buyer.dice
        result = markets.roll_search(place, market, dice, acquiring(market, buyer) + command.bonus)
        rolled = dice.seen
    own_dice = market.dice
    if price_dice:
        check_price_dice(place, market, item, result, len(price_dice))
        market.dice = RealDice(price_dice)
    try:
        markets.seek(place, market, PARTY if buyer is None else key, item, result, rolled)
    finally:
        market.dice = own_dice
    if buyer is None:
        market.searched[key] = market.searched.pop(PARTY)


def check_price_dice(place: Place, market: Market, item: Item, result: int, given: int) -> None:
    if market.spec.prices == "fixed":
        raise Refusal(f'"{market.name}" has fixed prices. Leave out the price dice.')
    if item.name in market.prices:
        raise Refusal(f"The price of {item.name} holds for today. Leave out the price dice.")
    count = found(place.content.rules.market, result, rarity_at(place.world, market, item.name))
    if count and given != count:
        raise Refusal(
            f"A result of {result} finds {count}, and the price takes one die for each. "
            f"Give {count}, not {given}."
        )


@handler
def browse(command: Browse, world: World, occasion: Occasion) -> None:
    """Once for each restock. The colony's own needs get the buyer's picks that are left over."""
    market, result = open_market(world, command.market), command.result
    refuse_rolls(market)
    place = place_holding(world, market)
    if TABLE in market.searched:
        raise Refusal(
            f"The players have rolled {market.result} for {market.name} already, and that holds "
            f"until the next restock, on day {market.due}.",
            mend="To take that roll back",
            command=["record", "RUN", "undo"],
        )
    market.dice.aim(place.day, PICKS)
    stock = markets.pick_stock(
        place, market, result, [*command.wishes, *markets.buyers_picks(place)], command.picks
    )
    markets.lay_out(place, market, result, stock, {})
    market.searched[TABLE] = str(result)
