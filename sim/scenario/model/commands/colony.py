"""The colony's land, buildings, orders and rules."""

from collections.abc import Iterator
from typing import Any

import attrs

from sim.rules.numbers import Challenge
from sim.scenario.model.commands.base import Fault, Schedulable, Where, Who, verb
from sim.scenario.model.inline import as_typed
from sim.scenario.model.names import ActivityName, BuildingName, FortuneName, RecipeName, SiteName


@verb(
    "discover",
    "discover {site} [by {who}]",
    sayings=["{who} discovers|discovered|finds|found {site}"],
    aliases={"what": "site", "name": "site"},
    since=1,
)
class Discover(Schedulable):
    """A hidden or secret site becomes known."""

    shows = "people at the work, but not where"

    who: Who = ""
    site: SiteName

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
        "order {count} settlers|people|hands [to] {job} [{makes}] [at {site}]",
        "order {who+}|{count}|everyone|everybody|all none|free|nothing",
    ],
    aliases={"what": "job", "order": "job", "to": "job"},
    since=1,
)
class Order(Schedulable):
    """A standing order: for a settler, the best so many, or all who have none. No job lifts it."""

    shows = "the work, but not the order"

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

    def planned(self) -> str:
        return "{key} is set to {value}[ for {who}]"


@verb(
    "fortune",
    "fortune {fortune} [at {place}]",
    aliases={"what": "fortune", "name": "fortune"},
    since=1,
)
class Fortune(Schedulable):
    """One of the scenario's fortunes strikes."""

    shows = "its losses, damage and sickbeds, but not their cause; not what it gives"

    fortune: FortuneName
    place: Where = ""

    def planned(self) -> str:
        return "fortune brings {fortune}"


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
