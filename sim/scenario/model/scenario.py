"""A scenario, fully resolved: everything that the engine needs, and no file."""

from collections.abc import Iterator
from typing import Literal

import attrs

from sim.core.calendar import Calendar, Date, Span
from sim.core.frozen import frozen
from sim.core.units import Money, Percent, per_cent
from sim.rules.numbers import Rules
from sim.scenario.model import specs
from sim.scenario.model.commands import Arrive, Schedulable
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.maps import HexSpec, MapSpec, TerrainSpec
from sim.scenario.model.matters import MatterSpec
from sim.scenario.model.names import HexName, ItemName
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.model.stages import GrowthSpec, StageSpec


@frozen(kw_only=True)
class StoreSpec:
    treasury: Money = Money(0)
    stock: dict[ItemName, int] = attrs.Factory(dict)
    town: tuple[ItemName, ...] = ()  # traded with a town next door at reference cost, without limit


@frozen(kw_only=True)
class OutpostStoreSpec:
    treasury: Money = Money(0)
    stock: dict[ItemName, int] = attrs.Factory(dict)


@frozen(kw_only=True)
class OutpostSpec:
    """A place that is there from the start."""

    at: HexName
    store: OutpostStoreSpec = OutpostStoreSpec()


@frozen(kw_only=True)
class Policy:
    relief: bool
    rations: Percent
    short_rations: Percent
    ration_below: int
    tax_rate: Percent
    reserve: int
    winter_reserve: Percent
    treasury_reserve: Money
    coin_kept: Money
    arrears: Literal["work", "forgive", "keep", "expel"]
    arrears_limit: Money
    remit: bool
    porters: bool
    outposts: int


@frozen(kw_only=True)
class Names:
    given: tuple[str, ...]
    family: tuple[str, ...]
    outposts: tuple[str, ...] = ()  # "{leader}" stands for whoever leads the founders


@frozen(kw_only=True)
class Scenario:
    name: str
    about: str = ""
    days: int = 30
    seed: str | None = None
    start: int = 0  # the calendar's ordinal of day 1; typed as `start_date`
    beds: int | None = None  # besides buildings; None is a roof for everybody
    look: Literal["north", "desert", "space"] | None = None  # of its pictures; None is a guess
    goals: tuple[str, ...] = ()
    coins: dict[str, int]  # what each is worth in the smallest
    calendar: Calendar
    rules: Rules
    policy: Policy
    names: Names
    store: StoreSpec = StoreSpec()
    settlers: tuple[SettlerSpec, ...] = ()
    events: tuple[Schedulable, ...] = ()
    items: dict[str, specs.ItemSpec] = attrs.Factory(dict)
    needs: dict[str, specs.NeedSpec] = attrs.Factory(dict)
    activities: dict[str, specs.ActivitySpec] = attrs.Factory(dict)
    recipes: dict[str, specs.RecipeSpec] = attrs.Factory(dict)
    budget: dict[str, specs.BudgetLineSpec] = attrs.Factory(dict)
    regions: dict[str, specs.RegionSpec] = attrs.Factory(dict)
    markets: dict[str, specs.MarketSpec] = attrs.Factory(dict)
    sites: dict[str, specs.SiteSpec] = attrs.Factory(dict)
    buildings: dict[str, specs.BuildingSpec] = attrs.Factory(dict)
    seasons: dict[str, specs.SeasonSpec] = attrs.Factory(dict)
    tempers: dict[str, specs.TemperSpec] = attrs.Factory(dict)
    weather: dict[str, specs.WeatherSpec] = attrs.Factory(dict)
    fortunes: dict[str, specs.FortuneSpec] = attrs.Factory(dict)
    ailments: dict[str, specs.AilmentSpec] = attrs.Factory(dict)
    traits: dict[str, specs.TraitSpec] = attrs.Factory(dict)
    places: dict[str, OutpostSpec] = attrs.Factory(dict)
    stages: dict[str, StageSpec] = attrs.Factory(dict)
    matters: dict[str, MatterSpec] = attrs.Factory(dict)
    encounters: dict[str, specs.EncounterSpec] = attrs.Factory(dict)
    terrain: dict[str, TerrainSpec] = attrs.Factory(dict)
    growth: GrowthSpec | None = None
    households: HouseholdsSpec | None = None
    map: MapSpec | None = None
    hexes: dict[str, HexSpec] = attrs.Factory(dict)  # by their names, as `read_hex` spells them

    @property
    def newcomers(self) -> list[SettlerSpec]:
        """Those who arrive by its events, be that past or to come."""
        arrivals = [event for event in self.events if isinstance(event, Arrive)]
        return [settler for arrival in arrivals for settler in arrival.settlers]

    @property
    def everyone(self) -> list[SettlerSpec]:
        return [*self.settlers, *self.newcomers]

    def meals_for(self, heads: int, children: int) -> int:
        """A full day's for so many people, of whom some are children. In hundredths."""
        child = per_cent(self.households.child_meal) if self.households else 0
        return (heads - children) * per_cent(self.rules.meals.work) + children * child

    def date(self, day: int) -> Date:
        return self.calendar.date(self.start + day - 1)

    def season(self, day: int) -> str:
        return self.calendar.season(self.start + day - 1)

    def spans(self, day: int) -> Iterator[Span]:
        """The calendar's, in days of the run."""
        shift = 1 - self.start
        for first, until, month, season in self.calendar.spans(day - shift):
            yield Span(first + shift, until + shift, month, season)

    def age(self, born_on: int, day: int) -> int:
        return self.calendar.years_between(self.start + born_on - 1, self.start + day - 1)

    def years_before(self, day: int, years: int) -> int:
        """The last day on which somebody was born who is now so old."""
        return self.calendar.years_before(self.start + day - 1, years) - self.start + 1
