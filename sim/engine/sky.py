"""Seasons, how each turns out, and spells of weather."""

from sim import events
from sim.core.units import WHOLE
from sim.rules.checks import total
from sim.scenario.model.names import SeasonName
from sim.world.effects import look_ahead, read_sky
from sim.world.world import World


def next_turn(world: World, after: int) -> int:
    """The day on which a month or a season next begins."""
    scenario = world.content.scenario
    return scenario.calendar.span(scenario.start + after - 1).until - scenario.start + 1


def spell_ends(world: World, after: int) -> int:
    """A new season may cut a spell short, so the calendar's next turn counts as well."""
    return max(after + 1, min(world.sky.weather_until, next_turn(world, after)))


def turn_season(world: World) -> None:
    """At the founding, and as each month or season begins."""
    scenario, sky = world.content.scenario, world.sky
    season = scenario.season(max(1, world.day))
    look_ahead(world)
    if season == sky.season:
        return
    sky.season = season
    weights = [weight_in(season, temper.seasons) for temper in scenario.tempers.values()]
    sky.temper = ""
    if sum(weights):
        sky.temper = list(scenario.tempers)[world.home.dice_for("temper").weighted(weights)]
    if not sky.called:
        sky.weather_until = min(sky.weather_until, world.day)
    feel_change(world)
    world.ledger.tell(events.SeasonBegan(season=season, temper=sky.temper))
    if world.day:
        change_weather(world)


def weight_in(season: str, weights: dict[SeasonName, int]) -> int:
    return weights.get(SeasonName(season), 0) if weights else 1


def change_weather(world: World) -> None:
    scenario, sky = world.content.scenario, world.sky
    if sky.weather_until > world.day or not scenario.weather:
        return
    temper = scenario.tempers.get(sky.temper)
    foul = WHOLE if temper is None else temper.foul
    weights = [
        weight_in(sky.season, spell.seasons) * (foul if spell.foul else WHOLE) // 10_000
        for spell in scenario.weather.values()
    ]
    weather, days = "", 1
    if sum(weights):
        dice = world.home.dice_for("weather")
        weather = list(scenario.weather)[dice.weighted(weights)]
        days = max(1, total(dice, scenario.weather[weather].days))
    sky.called = False
    set_weather(world, weather, world.day + days)


def set_weather(world: World, weather: str, until: int) -> None:
    sky = world.sky
    sky.weather_until = until
    if weather != sky.weather:
        sky.weather = weather
        feel_change(world)
        if world.ledger.listening:
            world.ledger.tell(events.WeatherChanged(weather=sky.weather))


def feel_change(world: World) -> None:
    for place in world.places.values():
        read_sky(place)
