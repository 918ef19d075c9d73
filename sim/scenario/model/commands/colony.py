"""The colony's land, buildings, orders and rules."""

from collections.abc import Iterator
from typing import Any

import attrs

from sim.rules.numbers import Challenge
from sim.scenario.model.commands.base import Days, Fault, Schedulable, Where, Who, verb
from sim.scenario.model.inline import as_typed
from sim.scenario.model.names import (
    ActivityName,
    BuildingName,
    FortuneName,
    HexName,
    ItemName,
    RecipeName,
    SiteName,
    WeatherName,
)


@verb(
    "discover",
    "discover {site} [by {who}]",
    "discover {new_site} for {activity} [at {at}] [by {who}]",
    sayings=[
        "{who} discovers|discovered|finds|found {site}",
        "{who} discovers|discovered {new_site} for {activity} [at|in {at}]",
        "discover {new_site} at|in {at} for {activity} [by {who}]",
    ],
    doubts={"{who} finds|found {new_site} for {activity} [at|in {at}]": "Is that a new site?"},
    aliases={"what": "site", "name": "site"},
    since=1,
)
class Discover(Schedulable):
    """A hidden or secret site becomes known. If it was found in secret, the players learn of it.

    Makes a new site, which the colony then knows.
    """

    invents = ("activity", "site", "site")

    shows = "people at the work, but not where"

    who: Who = ""
    site: SiteName
    activity: ActivityName | None = None
    # Of a new site. What is left out is as at the others of its activity.
    at: HexName | None = None
    yields: ItemName | None = None
    stock: int | None = None
    regrows: int | None = None

    def faults(self) -> Iterator[Fault]:
        for key in ("at", "yields", "stock", "regrows"):
            if getattr(self, key) is not None and not self.activity:
                yield key, f'"{key}" is for a new site. Give its "activity" too.'

    def rebuilds(self) -> bool:
        return self.activity is not None

    def planned(self) -> str:
        return "the colony finds {site}"


@verb(
    "build",
    "build [{count}] {building} [at {place}]",
    aliases={"what": "building", "name": "building"},
    since=1,
)
class Build(Schedulable):
    """The colony builds it first. With `--done`, it stands at once and costs nothing."""

    shows = "any builders at work, and the good that it does; not the building"

    building: BuildingName
    done: bool = False
    count: int = 0
    place: Where = ""

    def planned(self) -> str:
        return f"the colony {'gains' if self.done else 'starts on'} {{building}}[ at {{place}}]"


@verb(
    "order",
    "order {who+}|{count}|everyone {job}|none [{makes}] [at {site}]",
    sayings=[
        "order {who+}|{count}|everyone|everybody|all [to] {job} [{makes}] [at {site}]",
        "{who+}|everyone|everybody is ordered|told to {job} [{makes}] [at {site}]",
        "order {count} settlers|people|hands [to] {job} [{makes}] [at {site}]",
        "order {who+}|{count}|everyone|everybody|all none|free|nothing",
    ],
    aliases={"what": "job", "order": "job", "to": "job"},
    since=1,
)
class Order(Schedulable):
    """A standing order for one settler, the N best at it, or all who have none. `none` lifts it."""

    shows = "the work, but not the order"
    idle = "Nobody has a standing order, so that changes nothing."

    who: Who = ""
    site: SiteName | None = None
    job: ActivityName | None = None
    count: int = 0
    makes: RecipeName | None = None
    challenges: tuple[Challenge, ...] = ()

    def faults(self) -> Iterator[Fault]:
        if self.who and self.count:
            yield "count", 'Give "who" for one settler or "count" for so many, not both.'

    def planned(self) -> str:
        return "an order is given for {job}" if self.job else "orders are lifted"


@verb("set", "set [{who+}] {setting}", aliases={"what": "key"}, since=1)
class Set(Schedulable):
    """A scenario key; or a settler's ability, `trained`, `traits`, `age`, `player` or
    `offstage`."""

    shows = (
        "the settler or the rule as it was; but from tomorrow, what it does to hauls, "
        "purses, debts and prices"
    )

    who: Who = ""
    key: str
    value: Any = attrs.field(eq=as_typed)  # never a float; 14 and "14" say the same

    def rebuilds(self) -> bool:
        return not self.who

    def planned(self) -> str:
        return "{key} is set to {value}[ for {who}]"


@verb(
    "fortune",
    "fortune {fortune} [at {place}] [{days}]",
    aliases={"what": "fortune", "name": "fortune"},
    since=1,
)
class Fortune(Schedulable):
    """One of the scenario's fortunes strikes. If it is in force already, `for N days` only sets
    how much longer it lasts."""

    shows = "its losses, damage and sickbeds, but not their cause; not what it gives"

    fortune: FortuneName
    place: Where = ""
    days: Days = 0

    def planned(self) -> str:
        return "fortune brings {fortune}[ for {days}]"


@verb(
    "end",
    "end {fortune} [at {place}]",
    sayings=["{fortune} [at {place}] ends|ended|passes|passed"],
    aliases={"what": "fortune", "name": "fortune"},
)
class End(Schedulable):
    """A fortune that is in force is over."""

    shows = "that it has passed, if they knew of it"

    fortune: FortuneName
    place: Where = ""

    def planned(self) -> str:
        return "{fortune} passes[ at {place}]"


@verb(
    "weather",
    "weather {weather} [{days}]",
    sayings=[
        "[the] weather is|turns|turned [to] {weather} [{days}]",
        "{weather} [weather] {days}",
    ],
    aliases={"what": "weather", "name": "weather"},
)
class Weather(Schedulable):
    """One of the scenario's kinds of weather sets in, whatever the season."""

    calls_council = False
    shows = "the weather, as if it had come by itself"

    weather: WeatherName
    days: Days = 0  # else they are rolled

    def planned(self) -> str:
        return "the weather turns to {weather}[ for {days}]"


@verb("renown", "renown {by}", sayings=["renown by {by}"])
class Renown(Schedulable):
    """The colony's name abroad rises by so much, or with a minus falls. It draws newcomers."""

    calls_council = False

    by: int

    def planned(self) -> str:
        return f"renown {'falls' if self.by < 0 else 'rises'} by {abs(self.by)}"


@verb("note", "note {text}", aliases={"what": "note", "name": "note"}, since=1)
class Note(Schedulable):
    """Any words, for the story. They change nothing."""

    calls_council = False

    who: Who = ""
    note: str = attrs.field()

    def planned(self) -> str:
        return ""
