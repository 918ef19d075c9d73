"""The road. Each of these has the party, outpost or cache as its `place`."""

from collections.abc import Sequence
from typing import Annotated

from sim.events.base import Cause, Event, ItemName, Names, NeedName, Rolled, Seen, event

Members = Annotated[list[str], Names("settler")]
PlaceName = Annotated[str, Names("place")]  # empty is home


@event("set_out", seen=True, since=2)
class SetOut(Event):
    """A party is bound for the hex `to` or a `goal` that has a name, or goes out and back for so
    many `days`. `errand` is there if the colony sent it."""

    members: Seen[Members]
    to: Seen[str] = ""
    goal: Seen[Cause] = ""
    days: Seen[int] = 0
    terrain: Seen[str] = ""
    errand: Seen[str] = ""


@event("travelled", seen=True, since=2)
class Travelled(Event):
    """A day on the road, through these `hexes`, ending `at` one. A day with no `miles` has a
    `halt`: `weather`, `load`, `work`, `lost` or `no_way`."""

    at: Seen[str]
    hexes: Seen[Sequence[str]] = ()
    miles: Seen[int]
    terrain: Seen[str]
    halt: Seen[str] = ""


@event("came_upon", called="landmark", since=2)
class CameUpon(Event):
    """A party is the first to walk a hex that has a name, and was not bound for it by that name."""

    members: Members
    at: str
    landmark: str


@event("got_lost", called="lost", since=2)
class GotLost(Event):
    """The day's march is wasted."""

    at: str
    terrain: str
    errand: str = ""


@event("encountered", called="encounter", since=2)
class Encountered(Event):
    """Something is met. If the scenario has `encounters`, this is which, and its `count`."""

    members: Members
    at: str
    terrain: str
    encounter: str = ""
    text: str = ""
    count: int = 0
    dice: Rolled


@event("lost_load", seen=True, since=2)
class LostLoad(Event):
    """An encounter costs a party of settlers some of its baggage. The moves say what."""

    members: Seen[Members]
    text: Seen[str]


@event("running_short", seen=True, called="shortage", since=2)
class RunningShort(Event):
    """A party has little more of a `need`, or else of food, than the way back will take.

    One of settlers `turns` back. One with players' characters has enough for so many `days`, and
    is a `way` of so many from home or an outpost.
    """

    members: Seen[Members]
    need: Seen[NeedName] = ""
    at: Seen[str]
    terrain: Seen[str]
    turns: Seen[bool] = False
    days: int = 0
    way: int = 0


@event("left_behind", seen=True, since=2)
class LeftBehind(Event):
    """Settlers who must turn back make a cache of what is too heavy. The moves say what."""

    members: Seen[Members]
    at: Seen[str]


@event("gleaned", seen=True, since=2)
class Gleaned(Event):
    """Food is found on the march."""

    item: Seen[ItemName]
    count: Seen[int]
    dice: Rolled


@event("fed_animals", since=2)
class FedAnimals(Event):
    """The moves are what they ate. If they went `short`, they carry nothing tomorrow."""

    short: bool = False


@event("reached", seen=True, called="destination", since=2)
class Reached(Event):
    """The end of a journey. The party camps there, unless it is home or an outpost."""

    members: Seen[Members]
    at: Seen[str]
    goal: Seen[Cause] = ""
    errand: Seen[str] = ""


@event("joined", seen=True, since=2)
class Joined(Event):
    """People come to belong to this place, from `left`. The moves are their baggage."""

    members: Seen[Members]
    left: Seen[PlaceName]
    forms: Seen[bool] = False


@event("was_put", since=2)
class WasPut(Event):
    """The GM has a party be `at` a hex."""

    members: Members
    at: str


@event("explored", seen=True, since=2)
class Explored(Event):
    """These `hexes` become known."""

    hexes: Seen[Sequence[str]]


@event("outpost_founded", seen=True, called="outpost", since=2)
class OutpostFounded(Event):
    """A party settles, and keeps its name."""

    members: Seen[Members]
    at: Seen[str]


@event("outpost_abandoned", seen=True, since=2)
class OutpostAbandoned(Event):
    """What its store still holds stays as a cache of the same name."""

    at: Seen[str]
    cause: Seen[Cause] = ""


@event("left_lying", seen=True, since=2)
class LeftLying(Event):
    """A party has nobody left. What it had stays as a cache of the same name."""

    at: Seen[str]
