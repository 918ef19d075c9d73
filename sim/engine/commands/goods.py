"""Giving and taking."""

from typing import Any, NamedTuple

from sim import events
from sim.core.dice import Dice, Purpose
from sim.core.errors import Refusal
from sim.core.units import WHOLE
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import (
    called,
    check_together,
    find_account,
    place_holding,
    require,
    store_for,
)
from sim.engine.folk import memory
from sim.engine.markets import price_newcomer
from sim.scenario.model.commands import Eat, Take, Transfer, Use
from sim.scenario.model.names import EVERYTHING
from sim.world.entities import CACHE
from sim.world.goods import COIN, Account
from sim.world.people.settler import Settler
from sim.world.places.market import Market
from sim.world.world import World

OUTSIDE = "world:gm"


@handler
def transfer(command: Transfer, world: World, occasion: Occasion) -> None:
    giver = find_account(world, command.from_) if command.from_ else None
    taker = find_account(world, command.to) if command.to else None
    if giver is not None and taker is not None:
        home = world.home.store
        giver, taker = (
            store_for(world, taker) if giver is home else giver,
            store_for(world, giver) if taker is home else taker,
        )
        check_together(world, [giver, taker])
    if giver is taker:
        raise Refusal("The giver and the receiver are the same. Name two.")
    hand_over(command, world, giver, taker, planned_goods(command, world, giver, occasion))


@handler
def use_up(command: Use, world: World, occasion: Occasion) -> None:
    owner = find_account(world, command.from_)
    _consume(command, world, owner, planned_goods(command, world, owner, occasion), "")


@handler
def eat(command: Eat, world: World, occasion: Occasion) -> None:
    """A whole colony may eat from its store, as at a feast. That feeds nobody in particular."""
    eater = find_account(world, command.to)
    owner = find_account(world, command.from_) if command.from_ else eater
    if command.from_ and owner is world.home.store:
        owner = store_for(world, eater)
    check_together(world, [eater, owner])
    goods = planned_goods(command, world, owner, occasion)
    if goods.coin:
        raise Refusal("Coin cannot be eaten.", mend='To spend it, use "take".')
    _consume(command, world, owner, goods, eater.name if isinstance(eater, Settler) else "")
    if isinstance(eater, Settler):
        meals = sum([world.content.item(name).meals * n for name, n in goods.items.items()])
        eater.hunger = max(0, eater.hunger - 100 * meals)


def _consume(command: Transfer, world: World, owner: Account, goods: "Goods", who: str) -> None:
    for name, count in goods.items.items():
        world.ledger.use(owner, OUTSIDE, world.content.item(name), count)
    world.ledger.pay_out(owner, OUTSIDE, goods.coin)
    sides: dict[str, Any] = {"from_": owner.account, "to": "", "who": who}
    items, coin, rolled = goods
    world.ledger.tell(
        events.UsedUp(**sides, items=items, coin=coin, share=command.share, dice=rolled)
    )
    if isinstance(owner, Market):
        owner.traded = True


class Goods(NamedTuple):
    items: dict[str, int]
    coin: int
    rolled: events.Rolled


def planned_goods(
    command: Transfer, world: World, giver: Account | None, occasion: Occasion
) -> Goods:
    """What is to change hands. Refuses unless the giver has it."""
    dice = Dice(world.seed, "the GM", watched=True)
    dice.aim(0, Purpose(occasion.name))  # on no day, so that a record made again rolls the same
    if giver is not None and command.share:
        items, coin = _share(command, world, giver)
    else:
        items, coin = _amounts(command, world, dice)
    if giver is not None:
        require(world, giver, [(world.content.item(n), count) for n, count in items.items()], coin)
    return Goods(items, coin, dice.seen)


def hand_over(
    command: Transfer, world: World, giver: Account | None, taker: Account | None, planned: Goods
) -> None:
    items, coin, rolled = planned
    goods = [(world.content.item(name), count) for name, count in items.items()]
    ledger = world.ledger
    for item, count in goods:
        if giver is not None and taker is not None:
            ledger.move(giver, taker, item, count)
        elif taker is not None:
            ledger.bring(OUTSIDE, taker, item, count)
        elif giver is not None:
            ledger.use(giver, OUTSIDE, item, count)
    if giver is not None and taker is not None:
        ledger.pay(giver, taker, coin)
    elif taker is not None:
        ledger.pay_in(OUTSIDE, taker, coin)
    elif giver is not None:
        ledger.pay_out(giver, OUTSIDE, coin)
    kind = events.Taken if isinstance(command, Take) else events.Given
    sides: dict[str, Any] = {"from_": name_of(giver), "to": name_of(taker)}
    ledger.tell(kind(**sides, items=items, coin=coin, share=command.share, dice=rolled))
    if giver is not None and taker is not None:
        settled = [each for each in (giver, taker) if not isinstance(each, Settler)] or [giver]
        place = place_holding(world, settled[0])
        memory.after_handing(place, giver, taker, goods, coin, isinstance(command, Take))
    for place in world.places.values():
        if place.kind == CACHE and place.store in (giver, taker) and not ledger.secret:
            place.secret = False  # it has been found
    for account in (giver, taker):
        if isinstance(account, Market):
            for item, _ in goods:
                price_newcomer(place_holding(world, account), account, item)


def _amounts(command: Transfer, world: World, dice: Dice) -> tuple[dict[str, int], int]:
    """The items and the coin, with whatever is left to the dice rolled."""
    scenario = world.content.scenario
    items, coin = {str(name): count for name, count in command.items.items()}, int(command.coin)
    for name, roll in command.dice.items():
        count = max(0, sum(dice.roll(roll.sides) for _ in range(roll.count)) + roll.plus)
        if name in scenario.coins and name not in scenario.items:
            coin += count * scenario.coins[name]
        elif count:
            items[name] = items.get(name, 0) + count
    return items, coin


def _share(command: Transfer, world: World, giver: Account) -> tuple[dict[str, int], int]:
    """So much of each thing that the giver has of the kind, rounded down."""
    specs, what = world.content.scenario.items, str(command.of)
    held = world.held_by(giver)
    kind = [
        str(name)
        for name, its in specs.items()
        if its.kind == what or (what == "food" and its.meals)
    ]
    names = [what] if what in specs or not kind else kind
    if what == EVERYTHING and what not in specs and not kind:
        names = sorted(held)
        if not any(held.values()):
            raise Refusal(f"{called(giver)} has nothing.")
    counts = {name: held.get(name, 0) * command.share // WHOLE for name in names}
    items = {name: count for name, count in counts.items() if count}
    if not items:
        raise Refusal(f"{called(giver)} has so little of it that the share comes to nothing.")
    coin = items.pop(COIN, 0)
    return items, coin


def name_of(account: Account | None) -> str:
    return "" if account is None else account.account
