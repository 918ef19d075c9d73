"""What a world is made of: its settlers, and the entries of a scenario's named tables.

A field that ends in an underscore is typed without it.
"""

from typing import Literal

import attrs

from sim.core.frozen import frozen
from sim.core.units import ALL, NEVER, ONE, Amount, Load, Money, Percent
from sim.rules.numbers import Ability, Challenge, Rarity, Roll
from sim.scenario.model.names import (
    ActivityName,
    AilmentName,
    BuildingName,
    HexName,
    ItemName,
    ItemOrKind,
    NeedName,
    PlaceName,
    RecipeName,
    RegionName,
    SeasonName,
    SiteName,
    StageName,
    TerrainName,
    TraitName,
    WorkName,
)
from sim.scenario.model.ties import TieKind


@frozen(kw_only=True)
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
    age: int | None = None  # in years, as they come
    ties: dict[str, TieKind] = attrs.Factory(dict)  # what each other settler is to them
    purse: Money | None = None
    carries: dict[ItemName, int] = attrs.Factory(dict)
    kit: bool | None = None  # roll a starting kit as well
    job: ActivityName | None = None  # a standing order, which the next three narrow
    makes: RecipeName | None = None
    site: SiteName | None = None
    challenges: tuple[Challenge, ...] = ()
    player: bool = False
    offstage: bool = False  # no matter is cast with them
    place: PlaceName | None = None  # else home
    note: str = ""
    secret: bool = False  # the note is the GM's alone


@frozen(kw_only=True)
class ItemSpec:
    cost: Money  # of one unit; 0 for a thing that is never traded or made
    load: Load = Load(0)
    rarity: Rarity = "A"
    kind: str = ""  # any word; budget lines and fortunes can name it
    lot: int = 1  # units in one market item
    meals: int = 0  # above 0 it is food
    spoils: Percent = NEVER  # food, or the item of a need: per unit per day
    breaks: Percent = NEVER  # tool: per day of use
    lasts: int = 0  # a settler's belonging: mean days until worn out; 0 is for ever
    meat: dict[ItemName, int] = attrs.Factory(dict)  # what an animal gives, in a famine
    carries: Load = Load(0)  # an animal or a cart: so much more, without slowing its party
    eats: Percent = NEVER  # of a meal, on each day on the road
    miles: int = 0  # the most that it goes in a day, if that is less than a walker
    fuel: bool = False
    export: bool = False  # made for sale when the colony needs coin
    keep: int = 0  # units that the store wants in hand for each 10 settlers
    used: int = 0  # a comfort: units that 10 settlers use up in 30 days, once they can make it
    appeals: Percent = ALL  # the share of settlers who would ever save up for one
    secret: bool = False


@frozen(kw_only=True)
class NeedSpec:
    """Something besides food that everybody uses every day."""

    item: ItemName
    daily: Amount = ONE  # for each person
    lack: str = ""  # what going without is called: "thirst"
    deadly_after: int = 0  # days without; 0 is never
    penalty: int = 1  # off checks, for each day without
    discontent: int = 3  # at a reckoning, likewise
    reserve: int | None = None  # days of it that the colony keeps, if not `policy.reserve`
    travels: bool = True  # it is needed on the road too

    def lack_of(self, name: str) -> str:
        return self.lack or f"want of {name}"


@frozen(kw_only=True)
class ActivitySpec:
    kind: Literal["gather", "craft", "preserve", "build", "scout", "labour", "rest"] = "gather"
    ability: Ability = "wis"
    yields: ItemName | None = None  # gather: required, with either `per` or `prizes`
    per: int = 0  # one unit per so many points
    prizes: dict[int, Roll] = attrs.Factory(dict)  # each target reached adds its dice
    modifier: int = 0
    wage: Money = Money(0)  # build, scout, labour: a day's pay
    building: BuildingName | None = None  # labour: it is a post there, which is filled first
    hands: int = 1  # such posts, for each that stands
    outdoors: bool = True
    needs_site: bool = False  # without it, land is boundless until a site names the activity
    tool: ItemName | None = None
    needs_tool: bool = False
    with_tool: int = 0
    without_tool: int = 0
    danger: Percent = NEVER  # per day, of `injury`
    injury: AilmentName | None = None
    trade: str = ""  # what one trained in it is called; rolled settlers take only named trades
    trade_weight: int = 1  # how common that trade is
    past: str = ""  # for the story: "cut wood"
    event: str = ""  # its name in the log, if not that of its kind


@frozen(kw_only=True)
class RecipeSpec:
    makes: ItemName | None = None  # once loaded, never None: the recipe's own name if left out
    from_: dict[ItemName, int]  # the materials, in proportion; one name may be typed alone
    activity: ActivityName = ActivityName("craft")  # of kind craft or preserve
    specialised: bool = False  # a challenge for anyone not trained in the activity
    building: BuildingName | None = None  # must stand


@frozen(kw_only=True)
class BudgetLineSpec:
    amount: Money
    to: Literal["treasury", "outside", "savings", "food"] = "treasury"
    order: int = 35  # lower is paid first
    owed: bool = False  # what is not paid becomes arrears
    rent: bool = False  # only with a roof
    tax: bool = False  # scaled by `policy.tax_rate`
    buys: tuple[ItemOrKind, ...] = ()  # savings


@frozen(kw_only=True)
class RegionSpec:
    rarity: dict[ItemName, Rarity] = attrs.Factory(dict)


@frozen(kw_only=True)
class BandSpec:
    """How a market stocks each item whose price, by the lot, is `up_to` so much."""

    up_to: Money | None = None  # else any price
    count: Roll = Roll(0, 0, 1)
    chance: Percent = ALL  # that it has any


@frozen(kw_only=True)
class MarketSpec:
    every: int = 7
    acquiring: int = 0
    modifier: int = 0
    region: RegionName | None = None
    purse: Money = Money(0)
    rarity: dict[ItemName, Rarity] = attrs.Factory(dict)
    commoner: Money = Money(0)  # whatever costs up to this is a step commoner here
    bands: tuple[BandSpec, ...] = ()  # in place of WYSIWYG: each item by the first that fits
    prices: Literal["rolled", "fixed"] | None = None  # fixed is the reference cost
    stage: StageName | None = None  # it is held only while the colony is at least that
    stays: int = 0  # above 0 it is a caravan, open for so many days a visit
    first: int | None = None  # a caravan's first day due; `every` if left out
    journey: int = 0  # days on the road, in which weather can delay it
    lost: Percent = NEVER  # the chance that a visit fails
    seasons: tuple[SeasonName, ...] = ()  # in which it comes; all if left out
    place: PlaceName | None = None  # else home
    secret: bool = False

    def band_of(self, item: ItemSpec) -> BandSpec | None:
        for band in self.bands:
            if band.up_to is None or item.cost * item.lot <= band.up_to:
                return band
        return None


@frozen(kw_only=True)
class SiteSpec:
    activity: ActivityName  # of kind gather
    yields: ItemName | None = None  # if not what the activity does
    stock: int  # units when untouched
    regrows: int = 0  # units a day, before `growth` effects
    room: int = 4
    modifier: int = 0
    distance: int = 0  # hours' walk; above 0, load limits the haul
    at: HexName | None = None  # then the map gives its distance
    terrain: tuple[str, ...] = ()  # it lies in such a hex, about `distance` away, or else nowhere
    outposts: bool = False  # each outpost has one of its own, and home has none
    extra: bool = False  # land that is boundless for its activity stays so
    hidden: int = 0  # clues that scouts need to find it
    when: tuple[str, ...] = ()  # conditions, which must all hold for them to look
    chance: Percent = ALL  # that the land has it at all
    varies: Percent = NEVER  # its stock and regrowth are rolled, up to so much either way
    building: BuildingName | None = None  # stock, regrowth and room are for each that stands
    note: str = ""
    secret: bool = False  # scouts never find it: only a `discover` event


@frozen(kw_only=True)
class BuildingSpec:
    materials: dict[ItemName, int] = attrs.Factory(dict)
    labour: int  # check points
    upkeep: dict[ItemName, int] = attrs.Factory(dict)
    standing: int = 0  # on day 0
    place: PlaceName | None = None  # where those stand, if not at home
    serves: int = 0  # settlers for each; 0 is one for everybody
    most: int = 0  # 0 is no limit
    from_population: int = 0
    when: tuple[str, ...] = ()  # conditions, which must all hold
    priority: int = 1  # the colony builds the highest first; 0 is only when ordered
    beds: int = 0
    checks: dict[ActivityName, int] = attrs.Factory(dict)
    spoilage: Percent = ALL  # of the store's food
    care: int = 0  # added to saving throws against ailments
    comfort: int = 0  # taken off discontent
    growth: dict[ActivityName, Percent] = attrs.Factory(dict)  # scales its sites' stock, regrowth
    needs: dict[NeedName, Percent] = attrs.Factory(dict)  # scales what is used, while any stands
    teaches: Percent = ALL  # scales how fast people learn a trade
    renown: int = 0  # in a year, while any is of use
    trade: Money = Money(0)  # added to the purse of the colony's own market, for each
    calling: str = ""  # what it makes of the place: "fishing", for a fishing village
    known_for: str = ""  # "its herring"
    note: str = ""


@frozen(kw_only=True)
class Effects:
    """What a season, a spell of weather or a fortune does while it lasts. They all stack."""

    checks: dict[WorkName, int] = attrs.Factory(dict)
    growth: dict[WorkName, Percent] = attrs.Factory(dict)
    needs: dict[NeedName, Percent] = attrs.Factory(dict)  # scales what is used
    spoilage: Percent = ALL
    cold: int = 0
    travel: bool = True  # false holds up caravans and shuts far sites
    pace: Percent = ALL  # of parties on the road


@frozen(kw_only=True)
class SeasonSpec(Effects):
    lean: bool = False  # the colony lays in food and fuel for it


@frozen(kw_only=True)
class TemperSpec(Effects):
    """How a whole season turns out, rolled as it begins."""

    seasons: dict[SeasonName, int] = attrs.Factory(dict)  # weight in each; 1 in all if left out
    foul: Percent = ALL  # scales the weight of foul weather


@frozen(kw_only=True)
class WeatherSpec(Effects):
    seasons: dict[SeasonName, int] = attrs.Factory(dict)  # weight in each; 1 in all if left out
    days: Roll = Roll(1, 6)
    foul: bool = False


@frozen(kw_only=True)
class FortuneSpec(Effects):
    text: str = ""
    good: bool = False
    chance: Percent = NEVER  # in 30 days
    seasons: tuple[SeasonName, ...] = ()
    from_population: int = 0
    when: tuple[str, ...] = ()  # conditions, which must all hold
    odds: dict[str, Percent] = attrs.Factory(dict)  # by condition
    guarded_by: dict[BuildingName, Percent] = attrs.Factory(dict)  # what is left of odds and harm
    days: Roll = Roll(0, 0)  # that its effects last
    loses: dict[ItemOrKind, Percent] = attrs.Factory(dict)  # from the store
    gives: dict[ItemName, Roll] = attrs.Factory(dict)
    ailment: AilmentName | None = None
    strikes: Percent = NEVER  # each settler's chance of the ailment
    damages: Roll = Roll(0, 0)  # buildings
    renown: int = 0
    secret: bool = False


@frozen(kw_only=True)
class AilmentSpec:
    injury: bool = False
    days: Roll = Roll(1, 6)
    chance: Percent = NEVER  # per settler per day
    per_cold: Percent = NEVER  # added for each degree of cold that reaches them
    per_hunger: Percent = NEVER  # added for each day of hunger
    per_lack: dict[NeedName, Percent] = attrs.Factory(dict)  # and for each day without a need
    grave: Percent = NEVER  # the chance that it ends in a saving throw against death


@frozen(kw_only=True)
class TraitSpec:
    cushion: Percent = ALL  # of the money they want in hand before they rest or live well
    danger: Percent = ALL
    daring: Percent = ALL  # how good a crafting challenge looks to them
    patience: Percent = ALL  # before they think of leaving
    shirks: Percent = NEVER  # the chance of idling through a day's chosen work
    likes: dict[WorkName, int] = attrs.Factory(dict)  # counts as so much skill when choosing
    opposite: str = ""  # a trait that is never rolled with this one


@frozen(kw_only=True)
class EncounterSpec:
    text: str  # "{count}" stands for how many
    count: Roll = Roll(0, 0, 1)
    terrain: dict[TerrainName, int] = attrs.Factory(dict)  # weight in each; 1 in all if left out
    loses: Percent = NEVER  # of the baggage of a party with no player's character in it

    def weight_in(self, terrain: str) -> int:
        return self.terrain.get(TerrainName(terrain), 0) if self.terrain else 1
