"""Rulings on a settler's lot or a building, such as a matter's options make."""

from sim.scenario.model.commands.base import Schedulable, Where, Who, verb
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
    sayings=["{who+} learns|learn|learned|learnt [to] {activity}"],
    aliases={"what": "activity"},
)
class Teach(Schedulable):
    """They are trained in it."""

    shows = "the settler as before; but from tomorrow, what it does to hauls"

    who: Who
    activity: ActivityName

    def planned(self) -> str:
        return "{who} is taught {activity}"


@verb("forgive", "forgive {who+}|everyone [at {place}]")
class Forgive(Schedulable):
    """Their arrears are struck off."""

    calls_council = False
    shows = "that the debt is gone"

    who: Who = ""
    place: Where = ""

    def planned(self) -> str:
        return "{who} is forgiven all arrears" if self.who else "all arrears are forgiven"


@verb("appoint", "appoint {who}")
class Appoint(Schedulable):
    """They lead the place where they live, and decide its matters in their own character."""

    calls_council = False
    shows = "who leads the colony's choices, when it makes them"

    who: Who

    def planned(self) -> str:
        return "{who} is made leader"


@verb(
    "destroy",
    "destroy [{count}] {building} [at {place}]",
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
