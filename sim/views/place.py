"""A place: home, an outpost, a party or a cache."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from sim.log.book import Book
from sim.rules.food import days_of_food
from sim.rules.needs import days_of
from sim.scenario.model.specs import Effects
from sim.views.land import BuildingView, SiteView
from sim.views.saved import NOTHING, Flag, Saved, View
from sim.views.settler import SettlerView
from sim.views.sky import SkyView
from sim.views.stall import StallView
from sim.world.entities import CACHE, HOME, PARTY, entity_of
from sim.world.goods import COIN

if TYPE_CHECKING:
    from sim.world.map.atlas import Atlas


class Shortage(NamedTuple):
    item: str
    have: int
    wanted: int | None  # players know only that a need is pressing
    pressing: bool  # warmth, shelter or work is waiting for it


def store_of(key: str) -> str:
    """The account of a place where there are people."""
    return f"store:{key}" if key else "store"


class PlaceView(View):
    """`key` is its name as events and settlers have it: empty for home."""

    kind = Saved("")  # `outpost`, `party` or `cache`; empty is home
    number = Saved(0)  # in the order in which they came to be; 0 for players
    at = Saved("")  # its hex, if there is a map
    out = Saved(0)  # effort from there into land that is on no map; 0 for players
    terrain = Saved("")  # of that land
    secret = Flag()
    stage = Saved("")
    failing_since = Saved(0)  # the day from which its conditions have not held; 0 for players
    deterrent = Saved("")  # why no newcomers come; empty for players
    famine = Flag()
    rationing = Flag()
    fireless = Flag()

    def __init__(self, book: Book, settlers: list[SettlerView], key: str = HOME) -> None:
        self._book, self.key = book, key
        self._values = book.values.get(entity_of(key), NOTHING)
        self.day, self.scenario, self.name = book.day, book.scenario, key or book.scenario.name
        self.settlers = settlers  # in no order that means anything
        self.settled = self.kind not in (PARTY, CACHE)
        self.account = f"cache:{key}" if self.kind == CACHE else store_of(key)
        self.store: Mapping[str, int] = book.holdings.get(self.account, NOTHING)  # coin too

    @cached_property
    def people(self) -> list[SettlerView]:
        """Its settlers, in the order in which they came."""
        return sorted(self.settlers, key=lambda person: person.number)

    @cached_property
    def present(self) -> list[SettlerView]:
        """Those of them who are not away."""
        return [person for person in self.people if not person.away]

    @property
    def has_players(self) -> bool:
        return any(person.player for person in self.settlers)

    @cached_property
    def _atlas(self) -> "Atlas | None":
        """The players' has only the hexes that they know."""
        from sim.world.map.atlas import atlas_of

        seed = self._book.values.get("colony", NOTHING).get("map_seed", "")
        return atlas_of(self.scenario, seed)

    @property
    def ground(self) -> str:
        """The terrain where it is, if that is known."""
        if self.terrain and (self.off_the_map or not self.at):
            return self.terrain
        atlas = self._atlas if self.at else None
        return atlas.terrain(self.at) if atlas and atlas.has(self.at) else ""

    @property
    def off_the_map(self) -> bool:
        """Whether it is somewhere out from its hex, rather than in it."""
        return bool(self.out) or "back_on" in self._values

    @property
    def sky(self) -> dict[str, Effects]:
        """What is in force here, by name: the season, the weather and its own fortunes."""
        specs = self.scenario.fortunes
        own = {name: specs[name] for name in sorted(self.fortunes) if name in specs}
        return SkyView(self._book).effects | own

    @property
    def spoilage(self) -> int:
        """In packs, in per cent of the usual rate."""
        from sim.world.effects import spoilage_under

        return spoilage_under(list(self.sky.values()))

    @property
    def sites(self) -> list[SiteView]:
        """Those that it works."""
        specs = self.scenario.sites if self.settled else {}
        names = [name for name, spec in specs.items() if self.key or not spec.outposts]
        sites = [SiteView(self._book, name, self.key) for name in names]
        return [site for site in sites if site.place == self.key and not site.absent]

    @property
    def buildings(self) -> list[BuildingView]:
        names = self.scenario.buildings if self.settled else {}
        return [BuildingView(self._book, name, self.key) for name in names]

    @property
    def stalls(self) -> list[StallView]:
        markets = self.scenario.markets if self.settled else {}
        here = [name for name, spec in markets.items() if (spec.place or HOME) == self.key]
        return [stall for name in here if (stall := StallView(self._book, name)).held]

    @property
    def lacks(self) -> dict[str, int]:
        """How much the next stage lacks, or a failing one, by measure and subject."""
        return self._table("lacks")

    @property
    def fortunes(self) -> dict[str, int]:
        """Those in force here, and the first day without each. That day is not for players."""
        return self._table("fortunes")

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
    def packs(self) -> list[Mapping[str, int]]:
        """The store, and what those present carry."""
        return [self.store, *(person.pack for person in self._here)]

    @property
    def meals(self) -> int:
        """In all the food in camp."""
        return sum(self.scenario.items[name].meals * count for name, count in self.food.items())

    @property
    def children(self) -> int:
        """Of those present."""
        return sum(person.child for person in self._here) if self.scenario.households else 0

    @property
    def food_days(self) -> int:
        """How long that would feed those present."""
        if not self.settlers:
            return 0
        return days_of_food(self.meals, 1, self.scenario.meals_for(len(self._here), self.children))

    @property
    def needs(self) -> list[str]:
        """What its people need besides food."""
        return [name for name, spec in self.scenario.needs.items() if self.settled or spec.travels]

    @property
    def rationed(self) -> list[str]:
        return self._list("rationed")

    @property
    def out_of(self) -> list[str]:
        return self._list("out_of")

    def daily_use(self, need: str) -> int:
        """For one person today, in hundredths of a unit."""
        from sim.world.effects import thrift_of, use_under

        working = [each.spec for each in self.buildings if each.standing > each.damaged]
        daily = self.scenario.needs[need].daily
        return use_under(need, daily, list(self.sky.values()), thrift_of(need, working))

    def stock_of(self, need: str) -> int:
        return self.in_camp(self.scenario.needs[need].item)

    def days_of(self, need: str) -> int:
        """How long that would last those present: as today, or as usual if none is used today."""
        daily = self.daily_use(need) or self.scenario.needs[need].daily
        return days_of(self.stock_of(need), len(self._here), daily)

    def wanted(self, item: str) -> int:
        """What the council would like the store to hold; 0 for players."""
        return int(self._table("wants").get(item, 0))

    @property
    def roofless(self) -> int:
        """Travellers expect no roof."""
        return len([person for person in self._here if not person.housed]) if self.settled else 0

    @property
    def shortages(self) -> Iterator[Shortage]:
        """What the store lacks for the place's own use, as opposed to for sale or for a wish."""
        if not self.day:
            return
        wishes = Counter(person.wish for person in self.present)
        levels, pressing = self._table("wants"), self._table("pressing")
        needed = [spec.item for spec in self.scenario.needs.values()]  # which are told apart
        for item in levels | pressing:
            spec, have = self.scenario.items.get(item), self.store.get(item, 0)
            if (
                spec is None
                or spec.export
                or item in needed
                or (spec.used and item not in pressing)
            ):
                continue
            if not levels:
                yield Shortage(item, have, None, True)
                continue
            wanted = levels.get(item, 0) - wishes[item]
            if have < (wanted if item in pressing else wanted / 2):
                yield Shortage(item, have, wanted, item in pressing)
