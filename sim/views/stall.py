"""A market's stall."""

from collections.abc import Mapping
from typing import NamedTuple

from sim.log.book import Book
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import ItemSpec
from sim.scenario.model.stages import is_held, market_at
from sim.views.saved import NOTHING, Flag, Saved, View
from sim.world.catalogue import rated
from sim.world.goods import COIN, FINE


class Ware(NamedTuple):
    """`stock`, `price` and `dice` are of market items, with `lot` units in each."""

    stock: int
    lot: int
    price: int
    dice: list[int]


def item_spec(scenario: Scenario, name: str) -> ItemSpec | None:
    """A fine item has that of the plain one."""
    return scenario.items.get(name) or scenario.items.get(name.removeprefix(FINE))


def with_specs(scenario: Scenario, held: Mapping[str, int]) -> list[tuple[ItemSpec, int]]:
    """What an account holds besides coin."""
    specs = [(item_spec(scenario, name), count) for name, count in held.items() if name != COIN]
    return [(spec, count) for spec, count in specs if spec]


class StallView(View):
    open = Flag()
    due = Saved(0)  # the next restock or arrival; 0 for players
    leaves = Saved(0)  # a caravan's first morning gone; likewise
    late = Saved(0)

    def __init__(self, book: Book, name: str) -> None:
        stages, written = book.scenario.stages, book.scenario.markets[name]
        stage = book.values.get("colony", NOTHING).get("stage", "")
        self._book, self.name, self.spec = book, name, market_at(stages, written, stage)
        self.held = is_held(stages, written, stage)  # the colony is great enough for it
        self._values = book.values.get(f"market:{name}", NOTHING)

    @property
    def rates(self) -> dict[str, int]:
        """The GM's rulings on its prices, by item, kind or "everything". In millionths."""
        return self._table("rates")

    @property
    def rates_until(self) -> dict[str, int]:
        """The morning on which each ends, if it does. None for players."""
        return self._table("rates_until")

    def rarity(self, item: str) -> str:
        """As the scenario rates it here."""
        return rated(self._book.scenario, self.spec, item)

    @property
    def wares(self) -> dict[str, Ware]:
        """What is for sale, if it is open."""
        if not self.open:
            return {}
        scenario, held = self._book.scenario, self._book.holdings.get(f"market:{self.name}", {})
        wares = {}
        for item, price in self._table("prices").items():
            spec = item_spec(scenario, item)
            if spec and (count := held.get(item, 0) // spec.lot):
                faces = str(self._values.get(f"price_dice:{item}", "")).split()
                wares[item] = Ware(count, spec.lot, price, list(map(int, faces)))
        return wares
