"""Rulings on a settler's lot or a building, such as a matter's options make."""

from sim.scenario.model.commands.base import Holder, NewName, Schedulable, Where, Who, verb
from sim.scenario.model.names import ActivityName, BuildingName


@verb("upset", "upset {who+}|everyone [at {place}] by {by} [{cause}]")
class Upset(Schedulable):
    """Discontent rises by so much, over that grievance. Past their patience, people leave."""

    calls_council = False
    shows = "any restlessness that comes of it"

    who: Who = ""
    place: Where = ""
    by: int
    cause: str = ""

    def planned(self) -> str:
        return "{who} is upset" if self.who else "everybody is upset"


@verb("cheer", "cheer {who+}|everyone [at {place}] by {by}")
class Cheer(Schedulable):
    """Discontent falls by so much."""

    calls_council = False
    shows = "any settling down that comes of it"

    who: Who = ""
    place: Where = ""
    by: int

    def planned(self) -> str:
        return "{who} is cheered" if self.who else "everybody is cheered"


@verb(
    "teach",
    "teach {who+} [to] {activity}",
    sayings=[
        "{who+} learns|learn|learned|learnt [to] {activity}",
        "{teacher} teaches|teach|taught {as_said} {who+} [to] {activity}",
    ],
    aliases={"what": "activity"},
)
class Teach(Schedulable):
    """They are trained in it."""

    shows = "the settler as before; but from tomorrow, what it does to hauls"

    who: Who
    activity: ActivityName

    def planned(self) -> str:
        return "{who} is trained in {activity}"


@verb("forgive", "forgive {who+}|everyone [at {place}]")
class Forgive(Schedulable):
    """Their arrears are struck off."""

    calls_council = False
    shows = "that the debt is gone"

    who: Who = ""
    place: Where = ""

    def planned(self) -> str:
        return "{who} is forgiven all arrears" if self.who else "all arrears are forgiven"


@verb(
    "appoint",
    "appoint {who}",
    sayings=[
        "appoint {who} [as] leader",
        "{who} is|becomes|became [made|elected] [the] leader|chief|captain|mayor",
    ],
)
class Appoint(Schedulable):
    """They lead the place where they live, and decide its matters in their own character."""

    calls_council = False
    shows = "who leads the colony's choices, when it makes them"

    who: Who

    def planned(self) -> str:
        return "{who} is made leader"


@verb(
    "rename",
    "rename {who} to {to}",
    sayings=[
        "rename {who} as {to}",
        "{who} is renamed [to|as] {to}",
        "{who} is now called|named {proper}",
        "{who} takes|took the name {to}",
        "{who} [now] goes by {proper}",
    ],
    aliases={"name": "to", "as": "to"},
)
class Rename(Schedulable):
    """A settler or an outpost. It keeps its past, and the old name still finds it."""

    calls_council = False
    shows = "the settler or the outpost under the name that they knew"

    who: Holder
    to: NewName

    def rebuilds(self) -> bool:
        return True

    def planned(self) -> str:
        return "{who} takes the name {to}"


@verb(
    "destroy",
    "destroy [{count}] {building} [at {place}]",
    sayings=[
        "[{count}] {building} [at {place}] is destroyed [{as_said} by {note}]",
        "[{count}] {building} [at {place}] {as_said} burns|burn|burned|burnt down",
        "[{count}] {building} [at {place}] {as_said} collapses|collapse|collapsed",
    ],
    aliases={"what": "building", "name": "building"},
)
class Destroy(Schedulable):
    """It is gone, and must be built anew."""

    shows = "that it is gone, but not why"

    building: BuildingName
    count: int = 0
    place: Where = ""

    def planned(self) -> str:
        return "the colony loses {building}[ at {place}]"


@verb(
    "damage",
    "damage [{count}] {building} [at {place}] [by {cause}]",
    sayings=["[{count}] {building} [at {place}] is damaged [by {cause}]"],
    aliases={"what": "building", "name": "building"},
)
class Damage(Schedulable):
    """It is of no use until it is mended."""

    shows = "that it is damaged, but not why"

    building: BuildingName
    count: int = 0
    place: Where = ""
    cause: str = ""

    def planned(self) -> str:
        return "damage is done to {building}[ at {place}]"
