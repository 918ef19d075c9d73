"""The whole state of a game: the day, the sky, the places and the ledger."""

import attr

from sim.core.dice import Dice
from sim.rules.food import days_of_food
from sim.rules.travel import effort_of
from sim.scenario.model.commands import Schedulable
from sim.scenario.model.scenario import Scenario
from sim.world.content import Content
from sim.world.entities import CACHE, HOME
from sim.world.fields import scratch, seen, worked_out
from sim.world.goods import COIN, Account
from sim.world.ledger import Ledger
from sim.world.map.atlas import Atlas
from sim.world.matters import Matter, Sequel
from sim.world.people.settler import Fate, Settler
from sim.world.places.land import Site
from sim.world.places.market import Market
from sim.world.places.place import Place


@attr.s(auto_attribs=True, eq=False, slots=True)
class Sky:
    season: str = seen("", names="season")
    temper: str = ""  # how the season is turning out
    weather: str = seen("", names="weather")
    weather_until: int = 0
    called: bool = False  # by the GM, so a new season does not cut it short
    # The lean stretch of the year that has begun or comes next, or 0.
    lean_from: int = worked_out(0)
    lean_until: int = worked_out(0)
    lean_cold: int = worked_out(0)


@attr.s(auto_attribs=True, eq=False, slots=True)
class Exploration:
    """Saved apart from the colony's values, which are gone over daily, since it can be vast."""

    explored: dict[str, int] = seen(dict)  # by hex: 1 if seen, 2 if walked


@attr.s(auto_attribs=True, eq=False, slots=True)
class Bill:
    """How a day's money is shared among the budget lines."""

    lines: dict[str, int] = attr.Factory(dict)
    pots: list[tuple[str, int]] = attr.Factory(list)
    put_by: int = 0  # in those
    dues: int = 0  # to the treasury
    outside: int = 0
    unpaid: int = 0  # of what is owed
    before_arrears: int = 0  # paid before any old debt is


@attr.s(auto_attribs=True, eq=False, slots=True)
class Budget:
    """Today's, in whole coins."""

    amounts: list[int] = attr.Factory(list)  # by line
    total: int = 0
    bills: dict[int, Bill] = attr.Factory(dict)  # a cache


@attr.s(auto_attribs=True, eq=False, slots=True, kw_only=True)
class World:
    """Built empty by `setup`, then filled by a founding or from what was saved."""

    content: Content = worked_out()
    scenario: Scenario = worked_out()  # the content's, but with the schedule as it now stands
    seed: str = worked_out()
    ledger: Ledger = worked_out()
    day: int = worked_out(0)
    sky: Sky = worked_out(attr.Factory(Sky))
    places: dict[str, Place] = worked_out(dict)
    sites: dict[str, Site] = worked_out(dict)  # but for those of which each place has its own
    atlas: Atlas | None = worked_out(None)
    by_name: dict[str, Settler] = worked_out(dict)  # everybody, wherever they are
    gone: dict[str, Fate] = worked_out(dict)
    matters: dict[int, Matter] = worked_out(dict)  # those that are open
    sequels: dict[int, Sequel] = worked_out(dict)

    population: int = 0  # kept for readers of the log
    food_days: int = 0  # likewise
    deaths: int = 0
    departures: int = 0
    arrivals: int = 0  # births too
    births: int = 0
    settler_days: int = 0
    waves: dict[str, int] = attr.Factory(dict)  # the GM's arrivals so far on the latest such day
    made: dict[str, int] = attr.Factory(dict)  # counted until the item becomes commoner
    commoner: dict[str, int] = attr.Factory(dict)
    map_seed: str = ""  # the map stays as it is when the dice get a new seed
    known: Exploration = worked_out(attr.Factory(Exploration))
    places_made: int = 0
    matters_raised: int = 0
    turns: dict[str, int] = attr.Factory(dict)  # the wording that each kind of matter last had
    lasts: dict[str, int] = attr.Factory(dict)  # the latest day of each thing that has happened
    renamed: dict[str, str] = attr.Factory(dict)  # the present name, by each former one
    first_names: dict[str, str] = attr.Factory(dict)  # by the present one, if that is another
    known_as: dict[str, str] = attr.Factory(dict)  # to the players, by a name taken in secret
    unseen: list[str] = attr.Factory(list)  # who came in secret, be they here or gone
    renown: int = 0  # what is said of the colony abroad, from -100 to 100
    renown_part: int = 0  # hundredths more

    budget: Budget = scratch(attr.Factory(Budget))
    catalogue: dict[str, list[str]] = scratch(dict)  # a cache of the items by rarity
    rescheduled: list[Settler] = scratch(list)  # whose day of return or recovery has changed
    places_changed: bool = scratch(False)  # or the GM has changed when a market or weather is due
    matter_dice: dict[str, Dice] = scratch(dict)  # a cache, by kind
    settings_due: list[Schedulable] = scratch(list)  # of matters: for the `Game`, as each rebuilds
    firsts: dict[str, int] = scratch(dict)  # the first day of each risk since this game began

    @property
    def home(self) -> Place:
        return self.places[HOME]

    def place_of(self, settler: Settler) -> Place:
        return self.places[settler.place]

    def openly_called(self, name: str) -> str:
        """What is named after somebody must not give away a name that they took in secret."""
        return self.known_as.get(name, name)

    def now_called(self, name: str) -> str:
        return self.renamed.get(name, name)

    def in_order(self, names: list[str]) -> list[str]:
        """Sorted names, as they would stand if nobody had been renamed. Dice choose among them."""
        first = self.first_names
        return sorted(names, key=lambda name: first.get(name, name)) if first else names

    def position_of(self, site: Site) -> tuple[str, int]:
        """One that is on no map lies its `distance` out from its place."""
        if site.at:
            return site.at, 0
        return self.places[site.place].at, effort_of(self.content.rules.travel, site.spec.distance)

    def days_of_food(self) -> int:
        """For everybody who is not away, from all that they have with them."""
        meals = appetite = 0
        for place in self.places.values():
            if place.settled or place.settlers:
                meals += sum([pack.meals for pack in place.packs()])
                appetite += place.daily_meals
        return days_of_food(meals, 1, appetite) if self.by_name else 0

    def treasury(self) -> int:
        return sum([place.store.coin for place in self.places.values() if place.kind != CACHE])

    def dice_of(self, who: str) -> Dice:
        return Dice(self.seed, who, self.ledger.listening)

    def begin(self, day: int) -> None:
        self.day = self.ledger.day = day
        for place in self.places.values():
            place.day = day

    def settlers(self) -> list[Settler]:
        return [settler for place in self.places.values() for settler in place.settlers]

    def markets(self) -> list[Market]:
        return [market for place in self.places.values() for market in place.markets]

    def accounts(self) -> list[Account]:
        accounts = [place.store for place in self.places.values()]
        accounts.extend(self.settlers())
        accounts.extend(self.markets())
        return accounts

    def holdings(self) -> dict[str, dict[str, int]]:
        return {account.account: self.held_by(account) for account in self.accounts()}

    def held_by(self, account: Account) -> dict[str, int]:
        held = {item.name: count for item, count in self.content.held(account)}
        return {**held, COIN: account.coin} if account.coin else held

    def mark(self, risk: str) -> None:
        if risk not in self.firsts:
            self.firsts[risk] = self.day

    def remember(self, what: str) -> None:
        self.lasts[what] = max(1, self.day)

    def remember_as_secret(self, what: str) -> None:
        """Until it happens in the open, a matter that it brings on is a secret too."""
        self.remember(f"secret {what}")

    def was_secret(self, what: str) -> bool:
        return what in self.lasts and self.lasts.get(f"secret {what}") == self.lasts[what]
