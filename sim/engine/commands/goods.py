"""Giving and taking."""

from sim import events
from sim.core.errors import Refusal
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_account, require
from sim.engine.markets import price_newcomer
from sim.scenario.model.commands import Give, Transfer
from sim.world.goods import Account
from sim.world.market import Market
from sim.world.world import World

OUTSIDE = "world:gm"


@handler
def transfer(command: Transfer, world: World, occasion: Occasion) -> None:
    giver = find_account(world, command.from_) if command.from_ else None
    taker = find_account(world, command.to) if command.to else None
    if giver is taker:
        raise Refusal("The giver and the receiver are the same. Name two.")
    goods = [(world.content.item(name), count) for name, count in command.items.items()]
    ledger = world.ledger
    if giver is not None:
        require(world, giver, goods, command.coin)
    for item, count in goods:
        if giver is not None and taker is not None:
            ledger.move(giver, taker, item, count)
        elif taker is not None:
            ledger.bring(OUTSIDE, taker, item, count)
        elif giver is not None:
            ledger.use(giver, OUTSIDE, item, count)
    if giver is not None and taker is not None:
        ledger.pay(giver, taker, command.coin)
    elif taker is not None:
        ledger.pay_in(OUTSIDE, taker, command.coin)
    elif giver is not None:
        ledger.pay_out(giver, OUTSIDE, command.coin)
    kind = events.Given if isinstance(command, Give) else events.Taken
    items = {str(name): count for name, count in command.items.items()}
    ledger.tell(kind(from_=name_of(giver), to=name_of(taker), items=items, coin=command.coin))
    for account in (giver, taker):
        if isinstance(account, Market):
            for item, _ in goods:
                price_newcomer(world.home, account, item)


def name_of(account: Account | None) -> str:
    return "" if account is None else account.account
