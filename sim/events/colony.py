"""The sky, fortune and buildings."""

from typing import Annotated

from sim.events.base import BuildingName, Cause, Event, FortuneName, Names, Rolled, Seen, event


@event("founded", seen=True)
class Founded(Event):
    """The moves are the store's opening stock."""


@event("season_began", seen=True, called="season")
class SeasonBegan(Event):
    """The `temper` is how it will turn out."""

    season: Seen[Annotated[str, Names("season")]]
    temper: str


@event("weather_changed", seen=True)
class WeatherChanged(Event):
    """A new spell begins."""

    weather: Seen[Annotated[str, Names("weather")]]


@event("fortune", seen=True, called="fortune")
class FortuneStruck(Event):
    """The moves are what was lost or gained. Its effects last so many `days`."""

    fortune: Seen[FortuneName]
    text: str
    good: bool
    days: int
    dice: Rolled


@event("fortune_timed", since=2)
class FortuneTimed(Event):
    """The GM rules that one which is in force has so many `days` left."""

    fortune: FortuneName
    days: int


@event("weather_called", since=2)
class WeatherCalled(Event):
    """By the GM, for so many `days`."""

    weather: str
    days: int


@event("fortune_ended", seen=True)
class FortuneEnded(Event):
    """On the night of its last day."""

    fortune: Seen[FortuneName]


@event("building_begun", seen=True)
class BuildingBegun(Event):
    """By the council, or `ordered` by the GM."""

    building: Seen[BuildingName]
    count: Seen[int]
    ordered: Seen[bool]


@event("building_finished", seen=True, called="building")
class BuildingFinished(Event):
    """`standing` is how many of the kind there now are."""

    building: Seen[BuildingName]
    standing: int
    count: Seen[int]


@event("building_repaired", seen=True)
class BuildingRepaired(Event):
    """So many are of use again."""

    building: Seen[BuildingName]
    standing: int
    count: Seen[int]


@event("building_damaged", seen=True)
class BuildingDamaged(Event):
    """One is of no use until it is mended."""

    building: Seen[BuildingName]
    cause: Seen[Cause]


@event("building_destroyed", seen=True, since=2)
class BuildingDestroyed(Event):
    """So many are gone."""

    building: Seen[BuildingName]
    count: Seen[int]


@event("kept_up")
class KeptUp(Event):
    """The moves are the upkeep."""

    building: BuildingName
