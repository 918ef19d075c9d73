"""What a colony can grow into, and what draws people to it."""

from collections.abc import Mapping

import attrs

from sim.core.frozen import frozen
from sim.core.units import ALL, NEVER, WHOLE, Money, Percent
from sim.rules.numbers import Rarity
from sim.scenario.model.names import ItemName, SeasonName
from sim.scenario.model.specs import BandSpec, BuildingSpec, MarketSpec

A_QUARTER, A_FIFTH, A_FIFTIETH = (Percent(WHOLE // part) for part in (4, 5, 50))


@frozen(kw_only=True)
class StageMarket:
    """What a stage changes in the colony's own market. The rest stays as in the stage below."""

    every: int | None = None
    modifier: int | None = None
    purse: Money | None = None
    commoner: Money | None = None
    bands: tuple[BandSpec, ...] | None = None
    seasons: tuple[SeasonName, ...] | None = None
    rarity: dict[ItemName, Rarity] = attrs.Factory(dict)


@frozen(kw_only=True)
class StageSpec:
    when: tuple[str, ...] = ()  # conditions, which must all hold
    order: int = 100  # the highest that holds is the colony's; equals go as they are written
    text: str = ""  # told when it is reached
    slack: Percent = A_FIFTH  # by which a count may fall short, once it is reached
    grace: int = 90  # days for which its conditions must fail before it is lost
    draws: Percent = ALL  # scales the newcomers
    market: StageMarket = StageMarket()


@frozen(kw_only=True)
class RenownSpec:
    """What moves renown, besides buildings, fortunes and the GM."""

    fades: Percent = A_QUARTER  # in a year
    deaths: int = 0  # for each tenth of the people who die before their time
    departures: int = 0  # for each tenth who leave
    famine: int = 0  # for each 30 days of it
    stage: int = 0  # for one that is reached, and as much off for one that is lost
    comfort: int = 0  # in a year, for each thing with `used` of which there is enough


@frozen(kw_only=True)
class GrowthSpec:
    draws: Percent = A_FIFTIETH  # more newcomers, for each point of renown
    larder: Percent = NEVER  # of its goal for food: with less fewer come, and none with half
    shame: int = 0  # discontent at a reckoning, for each 10 of renown below 0, from -20 down
    land_varies: Percent = NEVER  # rolled once, and added to the roll of each site that `varies`
    wears: Percent = NEVER  # of a wild site's regrowth, lost in a year for which it is stripped
    renown: RenownSpec = RenownSpec()


def in_order(stages: Mapping[str, StageSpec]) -> list[str]:
    """Their names, from the least to the greatest."""
    return sorted(stages, key=lambda name: stages[name].order)


def is_held(stages: Mapping[str, StageSpec], market: MarketSpec, stage: str) -> bool:
    """Whether a colony at that stage has the market."""
    if market.stage is None:
        return True
    names = in_order(stages)
    return stage in names[names.index(market.stage) :]


def market_at(stages: Mapping[str, StageSpec], market: MarketSpec, stage: str) -> MarketSpec:
    """As that stage has it. Stages change only the colony's own: one with a `stage`, that stays."""
    if market.stage is None or market.stays or stage not in stages:
        return market
    names = in_order(stages)
    for name in names[names.index(market.stage) : names.index(stage) + 1]:
        keys = attrs.asdict(stages[name].market, recurse=False)
        keys["rarity"] = market.rarity | keys["rarity"]
        market = attrs.evolve(market, **{key: it for key, it in keys.items() if it is not None})
    return market


def character(buildings: Mapping[str, BuildingSpec], standing: Mapping[str, int]) -> list[str]:
    """The buildings that a place is known for, one of each `calling`, by the labour put in."""
    labour: dict[str, int] = {}
    chief: dict[str, str] = {}
    for name, spec in buildings.items():
        if spec.calling and standing.get(name):
            labour[spec.calling] = labour.get(spec.calling, 0) + spec.labour * standing[name]
            chief.setdefault(spec.calling, name)
    return [chief[calling] for calling in sorted(labour, key=lambda calling: -labour[calling])]
