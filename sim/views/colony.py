"""The colony: its places, and everybody who is or has been of it."""

from functools import cached_property

from sim.log.book import Book
from sim.views.place import PlaceView
from sim.views.saved import NOTHING, Saved, View
from sim.views.settler import GoneView, SettlerView


class ColonyView(View):
    population = Saved(0)
    arrivals = Saved(0)
    deaths = Saved(0)
    departures = Saved(0)

    def __init__(self, book: Book) -> None:
        self._book, self._values = book, book.values.get("colony", NOTHING)

    @cached_property
    def home(self) -> PlaceView:
        return PlaceView(self._book, self.settlers)

    @property
    def places(self) -> list[PlaceView]:
        return [self.home]

    @cached_property
    def settlers(self) -> list[SettlerView]:
        """Those who are still of it, wherever they are, in no order that means anything."""
        book = self._book
        return [
            SettlerView(book, name, its) for name, its in book.settlers.items() if "fate" not in its
        ]

    @property
    def gone(self) -> list[GoneView]:
        return [GoneView(name, its) for name, its in self._book.settlers.items() if "fate" in its]

    @cached_property
    def everyone(self) -> dict[str, SettlerView | GoneView]:
        """By name."""
        both: list[SettlerView | GoneView] = [*self.settlers, *self.gone]
        return {person.name: person for person in both}
