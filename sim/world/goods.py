"""Items, and the accounts that hold them."""

from typing import Final

import attr

from sim.scenario.model.specs import ItemSpec
from sim.world.fields import worked_out

COIN: Final = "coin"
SETTLER: Final = "settler:"  # before a settler's name, in that of their account
FINE: Final = "fine "  # before the name of an item of exceptional quality


@attr.s(auto_attribs=True, eq=False, slots=True)
class Item:
    """An item's most used numbers, where compiled code can reach them quickly."""

    name: str
    spec: ItemSpec
    cost: int
    meals: int
    spoils: int
    keeps: bool  # for a few days. Food that does not is fresh
    breaks: int
    export: bool
    sort: str  # its kind, or else its name: a settler saves for one of each sort
    lasts: int
    load: int
    carries: int
    lot: int
    appeals: int
    slot: int  # in `Account.staples`, or -1


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class Account:
    """What somebody holds. Only the ledger changes it.

    Food, raw materials and tools change hands daily, so they have slots. The rest of a catalogue
    may run to thousands, so it is kept by name.
    """

    # The log has the moves, of which these are the sums.
    account: str = worked_out()
    staples: list[int] = worked_out()
    goods: dict[str, int] = worked_out(dict)
    coin: int = worked_out(0)
    meals: int = worked_out(0)  # in all the food held

    def count(self, item: Item) -> int:
        return self.staples[item.slot] if item.slot >= 0 else self.goods.get(item.name, 0)

    def add(self, item: Item, count: int) -> None:
        if item.slot >= 0:
            self.staples[item.slot] = self.staples[item.slot] + count
            self.meals += item.meals * count
        else:
            self.goods[item.name] = self.goods.get(item.name, 0) + count

    def remove(self, item: Item, count: int) -> None:
        """Apart from `add`, since compiled code is slow to multiply by a number below 0."""
        if item.slot >= 0:
            self.staples[item.slot] = self.staples[item.slot] - count
            self.meals -= item.meals * count
        elif left := self.goods.get(item.name, 0) - count:
            self.goods[item.name] = left
        else:
            del self.goods[item.name]
