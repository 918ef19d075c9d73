"""People."""

from typing import Annotated

from sim.events.base import AilmentName, Cause, Event, Names, Rolled, Seen, Who, event


@event("arrived", seen=True)
class Arrived(Event):
    """A founder or a newcomer. The moves are their kit."""

    who: Seen[Who]
    cause: Seen[Cause]
    player: Seen[bool]
    abilities: Seen[dict[str, int]]
    trained: Seen[Annotated[list[str], Names("activity")]]
    traits: Seen[Annotated[list[str], Names("trait")]]
    child: Seen[bool] = False


@event("came_to_light", since=2)
class CameToLight(Event):
    """Somebody who came in secret is known from now on. To players it is their `arrived`."""

    who: Who
    player: bool
    abilities: dict[str, int]
    trained: list[str]
    traits: list[str]
    child: bool = False


@event("party_arrived", seen=True, called="arrival")
class PartyArrived(Event):
    """Follows the `arrived` of each, after day 0."""

    count: Seen[int]
    cause: Seen[Cause]


class LaidUp(Event):
    who: Seen[Who]
    ailment: Seen[AilmentName]
    days: int
    cause: Seen[Cause]
    dice: Rolled


@event("fell_ill", seen=True, called="illness")
class FellIll(LaidUp):
    """In bed for so many `days`. The `cause` is `cold`, `hunger`, a lack, a fortune or empty."""


@event("injured", seen=True, called="injury")
class Injured(LaidUp):
    """As `fell_ill`, but the `cause` may also be an activity."""


class Crisis(Event):
    """Has a saving throw, with the `cold` and the days of `hunger` that told on it, if an ailment
    turned grave."""

    who: Seen[Who]
    dice: Rolled | None = None
    bonus: int | None = None
    target: int | None = None
    cold: Seen[int | None] = None
    hunger: Seen[int | None] = None
    nurse: Seen[Annotated[str, Names("reason")]] = ""  # who sat with them, and added to the save


@event("recovered", seen=True)
class Recovered(Crisis):
    """By themselves, or `healed` by the GM. A `grave` case has its saving throw, as in `died`."""

    ailment: Seen[AilmentName]
    healed: Seen[bool] = False
    grave: Seen[bool] = False


@event("died", seen=True, called="death")
class Died(Crisis):
    """The moves are their estate. Starvation has the days of `hunger`. An ailment has those, the
    `cold`, and the saving throw's `dice`, `bonus` and `target`. The estate goes to the `heir`, or
    else to the store. The lack of a `need` has the days `without`."""

    cause: Seen[Cause]
    need: Seen[Annotated[str, Names("need")]] = ""
    without: Seen[int | None] = None
    age: Seen[int | None] = None
    heir: Seen[Annotated[str, Names("reason")]] = ""


@event("cheated_death")
class CheatedDeath(Event):
    """They were spared, and would have died."""

    who: Who


@event("grew_restless", seen=True)
class GrewRestless(Event):
    """They think of leaving, over the grievance that is the `cause`."""

    who: Seen[Who]
    cause: Seen[Cause]


@event("settled_down", seen=True)
class SettledDown(Event):
    """They no longer think of leaving."""

    who: Seen[Who]
    cause: Seen[Cause]


@event("left", seen=True, called="departure")
class Left(Event):
    """For good, with what they own. If they `went_with` somebody, the `cause` is that one's."""

    who: Seen[Who]
    cause: Seen[Cause]
    arrears: Seen[int]
    went_with: Seen[Annotated[str, Names("reason")]] = ""


@event("went_away", seen=True)
class WentAway(Event):
    """For so many `days`, or with 0 until the GM brings them back."""

    who: Seen[Who]
    days: int


@event("returned", seen=True)
class Returned(Event):
    """From being away."""

    who: Seen[Who]


@event("wiped_out", seen=True, called="wipe-out")
class WipedOut(Event):
    """Nobody is left but players' characters."""
