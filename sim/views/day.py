"""The way in to every view."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from sim import events
from sim.log.book import Book, Entry
from sim.views.colony import ColonyView
from sim.views.map import MapView
from sim.views.sky import SkyView


class DayView:
    """The end of a day, with its records."""

    def __init__(self, book: Book, players: bool) -> None:
        self._book, self.players = book, players
        self.day, self.scenario = book.day, book.scenario
        self.since = book.since  # the first day that the latest advance played
        self.seed = None if players else book.seed
        self.sky, self.colony = SkyView(book), ColonyView(book)
        self.map = MapView.of(book)

    @classmethod
    def of(cls, book: Book, players: bool = False) -> Self:
        """This hides nothing: for `players`, give it a book from `days_for_players`."""
        return cls(book, players)

    @property
    def accounts(self) -> Mapping[str, Mapping[str, int]]:
        """Who holds what."""
        return self._book.holdings


Day = tuple[DayView, list[events.Event]]


def viewed(days: Iterable[tuple[Book, list[Entry]]], players: bool = False) -> Iterator[Day]:
    """The days of `Run.days` or `days_for_players`, each as a view and its events."""
    for book, entries in days:
        yield DayView.of(book, players), events.read_all(entries)
