"""The numbers of every rule. Their values and meanings are in `scenarios/base/core.toml`."""

from typing import Literal

from sim.core.frozen import frozen
from sim.core.units import Load, Money, Percent

Rarity = Literal["W", "A", "R", "E", "none"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha", "acquiring"]
Challenge = Literal["hourly", "quality"]  # the two that a crafter may choose


@frozen
class Roll:
    """Dice as a GM writes them: 2d6+1. A plain number has no dice."""

    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


@frozen
class CheckRules:
    die: int
    training_die: int
    save: int


@frozen
class CraftRules:
    worth: int
    challenge: int
    waste_at: int
    ruin_at: int
    waste: int
    hours: int
    quality: Percent
    polluted: Roll
    bench_days: Roll
    worth_risking: Percent


@frozen
class MealRules:
    work: Percent
    rest: Percent
    player: Percent


@frozen
class HungerRules:
    penalty_every: int
    deadly_after: int
    fatal_at: int
    heals: int
    famine_after: int
    famine_share: Percent


@frozen
class Ratings:
    widespread: int
    appropriate: int
    rare: int
    exceptional: int


@frozen
class MarketRules:
    roll: Roll
    price_die: int
    ratings: Ratings
    pays: Percent
    fair_price: int
    desperate_price: int
    common_after: int


@frozen
class KitRules:
    widespread_value: Money
    widespread_load: Load
    appropriate: Roll
    rare: Roll
    purse: Roll
    meals: int


@frozen
class LoadRules:
    pound: Load
    carry: Load
    per_strength: Load


@frozen
class WorkRules:
    stint: int
    horizon: int
    council_every: int
    low_food: int
    food_share: Percent
    worth_a_day: Percent
    worth_when_short: Percent
    poor_day: int
    stay_in: int
    rots: Percent
    cushion: int
    surplus_days: int


@frozen
class PeopleRules:
    abilities: tuple[int, ...]
    notable: Percent
    notable_ability: Roll
    trained: Percent
    traits: Roll
    reckoning_every: int
    learn_days: int
    live_well: Percent
    pot_limit: int


@frozen
class DiscontentRules:
    hunger: int
    homeless: int
    cold: int
    debt: int
    dread: int
    dread_days: int
    lingers: Percent
    leave_at: int
    leave_chance: Percent


@frozen
class LandRules:
    thin_below: Percent
    worked_out: int
    spared: Percent
    walk: int
    clue: int


@frozen
class ColdRules:
    burn: Percent
    roof: int
    fire: int


@frozen
class BuildingRules:
    repair: Percent
    upkeep_every: int
    hands_per_project: int


@frozen
class ArrivalRules:
    every: int
    count: Roll
    most: int
    food_days: int


@frozen
class TravelRules:
    miles: int
    road: Percent
    hours: int
    burdens: dict[int, Percent]
    laid_up: Percent
    gleaning: Percent
    gleans: Roll
    forage_below: int
    reach: int
    scouting: int


@frozen
class OutpostRules:
    porters_every: int
    porters: Percent
    fewest_porters: int
    heaviest: Percent
    worth_a_day: Money
    spare_days: int
    mishaps: Percent
    plenty: int
    ready: int
    empty_days: int
    review_every: int
    nearest: int
    furthest: int
    land_needed: Percent
    feeds: int
    earns: Money
    days_to_settle: int
    fewest: int
    crew: Percent
    share: Percent
    home_keeps: int
    first_days: int
    idle_days: int
    retry_after: int


@frozen
class MatterRules:
    every: int
    waits: int
    well_off: int
    poor: int
    young: int
    old: int


@frozen
class Rules:
    check: CheckRules
    craft: CraftRules
    meals: MealRules
    hunger: HungerRules
    market: MarketRules
    kit: KitRules
    load: LoadRules
    work: WorkRules
    people: PeopleRules
    discontent: DiscontentRules
    land: LandRules
    cold: ColdRules
    building: BuildingRules
    arrivals: ArrivalRules
    travel: TravelRules
    outposts: OutpostRules
    matters: MatterRules
