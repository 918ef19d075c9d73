"""Raising and settling matters."""

from typing import Annotated

from sim.scenario.model.commands.base import Faces, Schedulable, Where, Who, verb
from sim.scenario.model.names import MatterName


@verb("matter", "matter {kind} [with {cast}] [at {place}]", aliases={"what": "kind", "who": "cast"})
class Raise(Schedulable):
    """Raises one, whatever its `when`. Settlers who are named take its roles in order."""

    calls_council = False
    shows = "what its events do in plain sight, but not the matter or its sequels"

    kind: MatterName
    cast: tuple[Who, ...] = ()
    place: Where = ""

    def planned(self) -> str:
        return 'the matter "{kind}" is raised'


@verb(
    "decide",
    "decide {id} {option} [{faces}]",
    sayings=["decide|settle [matter] {id} [to|by|with] {option} [{faces}]"],
)
class Decide(Schedulable):
    """Settles an open matter. Without dice, Frontier rolls for a risky option."""

    shows = "what its events do in plain sight; the matter is closed, unexplained"

    id: int
    option: Annotated[str, "option"]
    faces: tuple[Faces, ...] = ()

    def planned(self) -> str:
        return "matter {id} is decided: {option}"


@verb("dismiss", "dismiss [matter] {id}")
class Dismiss(Schedulable):
    """The players have dealt with it: closes a matter with no effect, or calls off its sequel."""

    calls_council = False
    shows = "that the matter is closed"

    id: int

    def planned(self) -> str:
        return "matter {id} is dismissed"
