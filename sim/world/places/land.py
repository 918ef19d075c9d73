"""What a place has built, and the sites that it works."""

import attr

from sim.scenario.conditions import Condition
from sim.scenario.model.specs import BuildingSpec, SiteSpec
from sim.world.fields import seen, worked_out
from sim.world.goods import Item


def is_local(site: SiteSpec) -> bool:
    """Whether each place has one of its own, as it has its own fields."""
    return site.outposts or (site.building is not None and site.at is None)


@attr.s(auto_attribs=True, eq=False, slots=True)
class Building:
    """All the buildings of one kind."""

    name: str = worked_out()
    spec: BuildingSpec = worked_out()
    labour: int = worked_out()
    materials: list[tuple[Item, int]] = worked_out()
    feeds: bool = worked_out()  # it makes or keeps food, so it is built even when food is short
    gives_food: bool = worked_out()
    upkeep: list[tuple[Item, int]] = worked_out()
    built_when: list[Condition] = worked_out()
    priority: int = worked_out()  # 0 if the colony never builds it unasked
    beds: int = worked_out()
    standing: int = seen(0)
    damaged: int = seen(0)  # of those standing; they are of no use until mended
    planned: int = seen(0)
    ordered: bool = False  # the GM's project comes before the colony's own
    progress: int = seen(0)  # points of labour on the next new one
    mending: int = 0  # and on the next repair

    def working(self) -> int:
        return self.standing - self.damaged


@attr.s(auto_attribs=True, eq=False, slots=True)
class Site:
    name: str = worked_out()
    spec: SiteSpec = worked_out()
    activity: str = worked_out()
    sought_when: list[Condition] = worked_out()
    building: Building | None = worked_out(None)
    at: str = seen("")  # its hex; empty is that of its place
    place: str = seen("", names="place")  # which works it; empty is home
    stock: int = seen(0)
    known: bool = seen(False)
    found_in_secret: bool = False  # and the players have not been told since
    clues: int = 0
    absent: bool = False  # this land has not got it
    richer: int = seen(0)  # per cent more than is written, or below 0 less
    worn: int = 0  # thousandths of its regrowth, lost by overwork
    failing: bool = False  # and the colony has noticed
    given_up_on: int = 0  # the day when the colony last left an outpost there
    full: int = worked_out(0)  # the stock when untouched
    room: int = worked_out(0)
    hours: int = worked_out(0)  # of walking, from its place
    regrowth: int = worked_out(0)  # hundredths of a unit a day
    usual_room: int = worked_out(0)  # whatever the sky
    usual_regrowth: int = worked_out(0)  # likewise

    def plots(self) -> int:
        """Wild land is one. Each field or the like that is in use is another."""
        return 1 if self.building is None else self.building.working()

    def stock_a_plot(self) -> int:
        return max(1, self.spec.stock * (100 + self.richer) // 100)

    def regrows_a_plot(self) -> int:
        """In hundredths of a unit a day."""
        return self.spec.regrows * (100 + self.richer) * (1000 - self.worn) // 1000
