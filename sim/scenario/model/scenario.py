"""A scenario, fully resolved: everything that the engine needs, and no file."""

from typing import Any, Literal

import attrs

from sim.core.calendar import Calendar, Date
from sim.core.units import Money, Percent
from sim.rules.numbers import Challenge, Rules
from sim.scenario.model import specs
from sim.scenario.model.names import (
    ActivityName,
    AilmentName,
    BuildingName,
    FortuneName,
    ItemName,
    RecipeName,
    SiteName,
    TraitName,
)


@attrs.frozen(kw_only=True)
class SettlerSpec:
    """One settler by `name`, or `count` rolled up. None is rolled for those, and 0 for a name."""

    name: str = ""
    count: int = 0
    str_: int | None = None
    dex: int | None = None
    con: int | None = None
    int_: int | None = None
    wis: int | None = None
    cha: int | None = None
    acquiring: int | None = None
    trained: tuple[ActivityName, ...] | None = None
    traits: tuple[TraitName, ...] | None = None
    purse: Money | None = None
    carries: dict[ItemName, int] = attrs.Factory(dict)
    kit: bool | None = None  # roll a starting kit as well
    job: ActivityName | None = None  # a standing order, which the next three narrow
    makes: RecipeName | None = None
    site: SiteName | None = None
    challenges: tuple[Challenge, ...] = ()
    player: bool = False
    note: str = ""
    secret: bool = False  # the note is the GM's alone


Verb = Literal[
    "give", "take", "arrive", "leave", "away", "return", "kill", "injure", "heal", "discover",
    "build", "order", "set", "note", "spare", "fortune",
]  # fmt: skip


@attrs.frozen(kw_only=True)
class Event:
    """Something that the GM makes happen. Settlers are looked up when its day comes."""

    do: Verb
    day: int | None = None  # None: now, between days
    who: str = ""
    to: str = ""  # "store", a settler or a market
    from_: str = ""
    items: dict[ItemName, int] = attrs.Factory(dict)
    coin: Money = Money(0)
    settlers: tuple[SettlerSpec, ...] = ()  # arrive
    days: int = 0  # away (0: until a `return`), injure (0: rolled), spare (0: for good)
    cause: str = ""  # kill, leave
    ailment: AilmentName | None = None  # injure
    site: SiteName | None = None  # discover, order
    building: BuildingName | None = None  # build
    done: bool = False  # build: it stands at once, at no cost to the colony
    job: ActivityName | None = None  # order: None lifts it
    count: int = 0  # order, without `who`: the so many best at it; build: how many
    makes: RecipeName | None = None  # order
    challenges: tuple[Challenge, ...] = ()  # order
    fortune: FortuneName | None = None
    key: str = ""  # set: a dotted scenario key; with `who`, an ability, trained, traits or player
    value: Any = None  # set: as typed, but never a float
    note: str = ""
    secret: bool = False


@attrs.frozen(kw_only=True)
class StoreSpec:
    treasury: Money = Money(0)
    stock: dict[ItemName, int] = attrs.Factory(dict)
    town: tuple[ItemName, ...] = ()  # traded with a town next door at reference cost, without limit


@attrs.frozen(kw_only=True)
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


@attrs.frozen(kw_only=True)
class Names:
    given: tuple[str, ...]
    family: tuple[str, ...]


@attrs.frozen(kw_only=True)
class Scenario:
    name: str
    about: str = ""
    days: int = 30
    seed: str | None = None
    start: int = 0  # the calendar's ordinal of day 1; typed as `start_date`
    beds: int | None = None  # besides buildings; None is a roof for everybody
    goals: tuple[str, ...] = ()
    coins: dict[str, int]  # what each is worth in the smallest
    calendar: Calendar
    rules: Rules
    policy: Policy
    names: Names
    store: StoreSpec = StoreSpec()
    settlers: tuple[SettlerSpec, ...] = ()
    events: tuple[Event, ...] = ()
    items: dict[str, specs.ItemSpec] = attrs.Factory(dict)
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

    def date(self, day: int) -> Date:
        return self.calendar.date(self.start + day - 1)
