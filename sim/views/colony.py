"""The colony: its places, and everybody who is or has been of it."""

from functools import cached_property

from sim.core.matching import find, match, mentioned
from sim.log.book import Book
from sim.views.matters import MatterView, SequelView
from sim.views.party import PartyView
from sim.views.place import PlaceView
from sim.views.saved import NOTHING, Saved, View
from sim.views.settler import GoneView, SettlerView
from sim.world.entities import CACHE, HOME, MATTER, PARTY, SEQUEL, numbered


class ColonyView(View):
    population = Saved(0)
    food_days = Saved(0)  # for everybody who is not away, from all that they have with them
    places_made = Saved(0)  # ever, besides home; 0 for players
    arrivals = Saved(0)
    renown = Saved(0)  # 0 for players
    deaths = Saved(0)
    departures = Saved(0)

    def __init__(self, book: Book) -> None:
        self._book, self._values = book, book.values.get("colony", NOTHING)

    @cached_property
    def everywhere(self) -> dict[str, PlaceView]:
        """Every place by its `key`: home, and then the others as they came to be."""
        book = self._book
        kinds = {
            entity.removeprefix("place:"): its["kind"]
            for entity, its in book.values.items()
            if "kind" in its and entity.startswith("place:")
        }
        people: dict[str, list[SettlerView]] = {key: [] for key in (HOME, *kinds)}
        for person in self.settlers:
            people.get(person.place, people[HOME]).append(person)
        places = [
            (PartyView if kinds.get(key) == PARTY else PlaceView)(book, its, key)
            for key, its in people.items()
        ]
        return {place.key: place for place in sorted(places, key=lambda place: place.number)}

    @property
    def renamed(self) -> dict[str, str]:
        """The present name, by each former one. None for players."""
        return self._book.renamed

    def meant(self, typed: str) -> str:
        """The name of somebody who is or was here, from that or a former one. Raises Refusal."""
        renamed = {former: now for former, now in self.renamed.items() if now in self.everyone}
        former = None if find(typed, self.everyone) else find(typed, renamed)
        return renamed[former] if former else match(typed, self.everyone, "settler")

    @cached_property
    def unseen(self) -> set[str]:
        """Those who came in secret. None for players."""
        return set(self._table("unseen"))

    def gives_away(self, text: str) -> bool:
        """Whether it names one of those."""
        if not any(name in text for name in self.unseen):
            return False
        return not self.unseen.isdisjoint(mentioned(text, self.everyone))

    @property
    def home(self) -> PlaceView:
        return self.everywhere[HOME]

    @property
    def places(self) -> list[PlaceView]:
        """Home, and then the outposts."""
        return [place for place in self.everywhere.values() if place.settled]

    @property
    def parties(self) -> list[PartyView]:
        return [place for place in self.everywhere.values() if isinstance(place, PartyView)]

    @property
    def caches(self) -> list[PlaceView]:
        return [place for place in self.everywhere.values() if place.kind == CACHE]

    @property
    def is_spread(self) -> bool:
        """Whether anybody belongs to another place than home."""
        return len(self.home.settlers) < len(self.settlers)

    @property
    def matters(self) -> list[MatterView]:
        """Those that are open, the oldest first."""
        values = self._book.values
        return [MatterView(n, values[f"{MATTER}{n}"]) for n in numbered(values, MATTER)]

    @property
    def sequels(self) -> list[SequelView]:
        """None for players."""
        values = self._book.values
        return [SequelView(n, values[f"{SEQUEL}{n}"]) for n in numbered(values, SEQUEL)]

    def place_of(self, person: SettlerView) -> PlaceView:
        return self.everywhere.get(person.place, self.home)

    @cached_property
    def settlers(self) -> list[SettlerView]:
        """Those who are still of it, wherever they are, in no order that means anything."""
        book = self._book
        return [
            SettlerView(book, name, its) for name, its in book.settlers.items() if "fate" not in its
        ]

    @cached_property
    def households(self) -> dict[str, list[SettlerView]]:
        """The members of each, by its head. Whoever lives alone is in none."""
        households: dict[str, list[SettlerView]] = {}
        for person in self.settlers:
            if person.household:
                households.setdefault(person.household, []).append(person)
        return households

    @property
    def gone(self) -> list[GoneView]:
        return [GoneView(name, its) for name, its in self._book.settlers.items() if "fate" in its]

    @cached_property
    def everyone(self) -> dict[str, SettlerView | GoneView]:
        """By name."""
        both: list[SettlerView | GoneView] = [*self.settlers, *self.gone]
        return {person.name: person for person in both}
