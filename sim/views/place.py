"""A place where people live."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from sim.log.book import Book
from sim.views.land import BuildingView, SiteView
from sim.views.saved import NOTHING, Flag, Saved, View
from sim.views.settler import SettlerView
from sim.views.stall import StallView
from sim.world.goods import COIN


class Shortage(NamedTuple):
    item: str
    have: int
    wanted: int | None  # players know only that a need is pressing
    pressing: bool  # warmth, shelter or work is waiting for it


class PlaceView(View):
    food_days = Saved(0)
    famine = Flag()
    rationing = Flag()
    fireless = Flag()

    def __init__(self, book: Book, settlers: list[SettlerView]) -> None:
        self._book, self._values = book, book.values.get("colony", NOTHING)
        self.day, self.scenario, self.name = book.day, book.scenario, book.scenario.name
        self.settlers = settlers  # in no order that means anything
        self.store: Mapping[str, int] = book.holdings.get("store", NOTHING)  # coin too

    @cached_property
    def people(self) -> list[SettlerView]:
        """Its settlers, in the order in which they came."""
        return sorted(self.settlers, key=lambda person: person.number)

    @cached_property
    def present(self) -> list[SettlerView]:
        """Those of them who are not away."""
        return [person for person in self.people if not person.away]

    @property
    def sites(self) -> list[SiteView]:
        return [SiteView(self._book, name) for name in self.scenario.sites]

    @property
    def buildings(self) -> list[BuildingView]:
        return [BuildingView(self._book, name) for name in self.scenario.buildings]

    @property
    def stalls(self) -> list[StallView]:
        return [StallView(self._book, name) for name in self.scenario.markets]

    @property
    def goods(self) -> dict[str, int]:
        """What the store has besides coin."""
        return {item: count for item, count in self.store.items() if item != COIN}

    @property
    def treasury(self) -> int:
        return self.store.get(COIN, 0)

    @property
    def owed(self) -> int:
        """By the store to its settlers."""
        return sum(max(0, person.tally) for person in self.settlers)

    @cached_property
    def _here(self) -> list[SettlerView]:
        """As `present`, without the cost of putting them in order."""
        return [person for person in self.settlers if not person.away]

    def in_camp(self, item: str) -> int:
        """In the store, and in the packs of those present."""
        carried = [person.pack[item] for person in self._here if item in person.pack]
        return self.store.get(item, 0) + sum(carried)

    @property
    def food(self) -> dict[str, int]:
        """How much of each food there is in camp, if there is any."""
        foods = [name for name, spec in self.scenario.items.items() if spec.meals]
        return {name: count for name in foods if (count := self.in_camp(name))}

    @property
    def roofless(self) -> int:
        return len([person for person in self._here if not person.housed])

    @property
    def shortages(self) -> Iterator[Shortage]:
        """What the store lacks for the place's own use, as opposed to for sale or for a wish."""
        if not self.day:
            return
        wishes = Counter(person.wish for person in self.present)
        levels, pressing = self._table("wants"), self._table("pressing")
        for item in levels | pressing:
            spec, have = self.scenario.items.get(item), self.store.get(item, 0)
            if spec is None or spec.export:
                continue
            if not levels:
                yield Shortage(item, have, None, True)
                continue
            wanted = levels.get(item, 0) - wishes[item]
            if have < (wanted if item in pressing else wanted / 2):
                yield Shortage(item, have, wanted, item in pressing)
