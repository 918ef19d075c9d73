"""A market's state."""

import attr

from sim.core.dice import Dice
from sim.scenario.model.specs import MarketSpec
from sim.world.fields import scratch, seen, worked_out
from sim.world.goods import Account


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class Market(Account):
    name: str = worked_out()
    spec: MarketSpec = worked_out()  # as the colony's stage has it
    held: bool = worked_out(True)  # false while the colony is too small for it
    dice: Dice = worked_out()
    open: bool = seen(False)
    due: int = 0  # the next restock, or a caravan's next arrival
    leaves: int = 0  # the morning on which a caravan is gone
    on_road: bool = False
    late: int = 0  # days lost to weather on this journey
    restocked: int = 0  # the day
    result: int = 0  # of the WYSIWYG roll
    prices: dict[str, int] = seen(dict, names="item")  # for one market item
    priced: dict[str, int] = attr.Factory(dict)  # the count for which each price was rolled
    price_dice: dict[str, str] = seen(dict, names="item")  # such as `5 4 2`; not kept in a batch
    # The GM's rulings on prices, by item, kind or "everything".
    rates: dict[str, int] = seen(dict, names="reason")  # in millionths
    rates_until: dict[str, int] = attr.Factory(dict)  # the morning on which each ends, if it does
    usual: dict[str, int] = attr.Factory(dict)  # the prices that they have moved, as they were
    traded: bool = False  # counts may have changed since the prices were rolled
    searched: dict[str, str] = attr.Factory(dict)  # by buyer: a result and an item
    catalogue: dict[str, list[str]] = scratch(dict)  # a cache of the items by rarity here
