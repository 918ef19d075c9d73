"""A site, and a kind of building."""

from sim.log.book import Book
from sim.views.saved import NOTHING, Flag, Saved, View
from sim.world.entities import own
from sim.world.places.land import is_local


class BuildingView(View):
    """All that a place has of one kind."""

    standing = Saved(0)
    damaged = Saved(0)
    planned = Saved(0)
    progress = Saved(0)  # in points of labour

    def __init__(self, book: Book, name: str, place: str = "") -> None:
        self.name, self.spec = name, book.scenario.buildings[name]
        self._values = book.values.get(f"building:{own(name, place)}", NOTHING)

    @property
    def next_done(self) -> int:
        """How far on the next one is, in percent."""
        return 100 * self.progress // max(1, self.spec.labour)

    @property
    def plan_done(self) -> int:
        """How far on all that are planned are, in percent."""
        return 100 * self.progress // max(1, self.planned * self.spec.labour)


class SiteView(View):
    """`place` matters only for one of which each place has its own, such as its fields."""

    at = Saved("")  # its hex; empty is that of its place
    known = Flag()
    stock = Saved(0)
    clues = Saved(0)
    absent = Flag()  # this land has not got it
    richer = Saved(0)  # per cent

    def __init__(self, book: Book, name: str, place: str = "") -> None:
        self.name, self.spec = name, book.scenario.sites[name]
        local = is_local(self.spec)
        self._values = book.values.get(f"site:{own(name, place) if local else name}", NOTHING)
        self.place: str = place if local else self._values.get("place", "")  # which works it
        self.plots = 1  # or, for such as fields, as many as have been built
        if building := self.spec.building:
            known = building in book.scenario.buildings  # to players, it may not be
            self.plots = BuildingView(book, building, self.place).standing if known else 0

    @property
    def capacity(self) -> int:
        """What it would hold untouched."""
        return self.spec.stock * (100 + self.richer) // 100 * self.plots

    @property
    def workable(self) -> bool:
        return self.known and self.plots > 0
