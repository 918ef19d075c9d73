"""Seasons, how each turns out, and spells of weather."""

from sim.core.units import WHOLE
from sim.rules.checks import total
from sim.scenario.model.names import SeasonName
from sim.world.effects import look_ahead, read_sky
from sim.world.world import World


def next_month(world: World, after: int) -> int:
    date = world.scenario.date(after)
    return after + date.month.days - date.day + 1


def spell_ends(world: World, after: int) -> int:
    """A new season may cut a spell short, so the first of each month counts as well."""
    return max(after + 1, min(world.colony.weather_until, next_month(world, after)))


def turn_season(world: World) -> None:
    """At the founding, and on the first of each month."""
    scenario, colony = world.scenario, world.colony
    season = scenario.date(max(1, world.day)).month.season
    look_ahead(world)
    if season == colony.season:
        return
    colony.season = season
    weights = [weight_in(season, temper.seasons) for temper in scenario.tempers.values()]
    colony.temper = ""
    if sum(weights):
        colony.temper = list(scenario.tempers)[world.dice_for("temper").weighted(weights)]
    colony.weather_until = min(colony.weather_until, world.day)
    read_sky(world)
    world.ledger.tell("season_began", {"season": season, "temper": colony.temper})
    if world.day:
        change_weather(world)


def weight_in(season: str, weights: dict[SeasonName, int]) -> int:
    return weights.get(SeasonName(season), 0) if weights else 1


def change_weather(world: World) -> None:
    scenario, colony = world.scenario, world.colony
    if colony.weather_until > world.day or not scenario.weather:
        return
    temper = scenario.tempers.get(colony.temper)
    foul = WHOLE if temper is None else temper.foul
    weights = [
        weight_in(colony.season, spell.seasons) * (foul if spell.foul else WHOLE) // 10_000
        for spell in scenario.weather.values()
    ]
    before = colony.weather
    colony.weather = ""
    days = 1
    if sum(weights):
        dice = world.dice_for("weather")
        colony.weather = list(scenario.weather)[dice.weighted(weights)]
        days = max(1, total(dice, scenario.weather[colony.weather].days))
    colony.weather_until = world.day + days
    if colony.weather != before:
        read_sky(world)
        if world.ledger.listening:
            world.ledger.tell("weather_changed", {"weather": colony.weather})
