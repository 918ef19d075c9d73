"""What can be named in a colony today, and which names some words may mean."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Self

from sim.core.matching import find, fitting, fold, spelt
from sim.log.book import Book
from sim.scenario.model.commands import Arrive, Cache, Found, Rename
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, noun, record
from sim.scenario.trades import activities_of
from sim.world.entities import MATTER, PLACE, numbered, places_in
from sim.world.map.atlas import atlas_of

# Words of a name that say little of who is meant.
TITLES = ("old", "young", "little", "big", "the", "of", "de", "van", "von", "al", "sir", "lady")
PEOPLE = ("settler", "holder")
_RENAMED = (*PEOPLE, "place", "destination")
_STORE = ("colony", "treasury", "stores", "settlement")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"))


class Meant(NamedTuple):
    names: list[str]  # more than one, if the words do not settle it
    exact: bool  # else by a word of it, or its start


class Lexicon:
    """A kind of name is the noun of a scenario's table, "settler", "holder" or "work"."""

    def __init__(
        self,
        scenario: Scenario,
        day: int,
        settlers: Mapping[str, bool],
        gone: Iterable[str] = (),
        held: Iterable[str] = (),
        places: Iterable[str] = (),
        landmarks: Mapping[str, str] | None = None,
        hexes: Mapping[str, str] | None = None,
        renamed: Mapping[str, str] | None = None,
        options: Iterable[str] = (),
        whereabouts: Mapping[str, str] | None = None,
    ) -> None:
        """`settlers` says of each who is here whether they are a player's character.

        `options` are those of the open matters. With none, any matter's can be named.
        `whereabouts` has the place of each who is not at home.
        """
        self.scenario, self.day, self.gone = scenario, day, list(gone)
        self.landmarks = landmarks or {}  # the hex of each name on the map
        self._hexes = {**self.landmarks, **(hexes or {})}  # and of sites and places
        self.party = [name for name, player in settlers.items() if player]
        self._whereabouts = whereabouts or {}
        to_come = [event for event in scenario.events if (event.day or 0) > day]
        coming = [event for event in to_come if isinstance(event, Arrive)]
        people = [*settlers, *(one.name for e in coming for one in e.settlers if one.name)]
        places = list(places)
        for event in [event for event in to_come if isinstance(event, Rename)]:
            (places if event.who in places else people).append(event.to)
        self._renamed = renamed or {}
        kinds = [item.kind for item in scenario.items.values() if item.kind]
        tables = {
            noun(key): list(getattr(scenario, field.name))
            for key, field in record(Scenario).fields.items()
            if is_named(field.shape)
        }
        rolled = ("gather", "craft", "preserve", "scout")
        planned = [event.name for event in to_come if isinstance(event, Cache | Found)]
        places = list(dict.fromkeys([*places, *planned]))
        any_option = [name for matter in scenario.matters.values() for name in matter.options]
        self.names = tables | {
            "item": [name for name in dict.fromkeys([*scenario.items, *held]) if name != "coin"],
            "settler": list(dict.fromkeys(people)),
            "holder": list(dict.fromkeys(["store", *people, *scenario.markets, *places])),
            "sort": list(dict.fromkeys(["food", *kinds, *scenario.items])),
            "place": ["home", *places],
            "destination": list(dict.fromkeys(["home", *places, *scenario.sites, *self.landmarks])),
            "option": list(dict.fromkeys(options)) or list(dict.fromkeys(any_option)),
            "landmark": list(self.landmarks),
            "work": [name for name, spec in scenario.activities.items() if spec.kind in rolled],
        }
        self._exact: dict[str, dict[str, str]] = {}
        self._meant: dict[tuple[str, str], Meant] = {}

    @classmethod
    def of(cls, book: Book) -> Self:
        people = book.settlers
        here = {name: bool(its.get("player")) for name, its in people.items() if "fate" not in its}
        atlas = atlas_of(book.scenario, book.values.get("colony", {}).get("map_seed", ""))
        hexes = {
            entity.partition(":")[2]: its["at"]
            for entity, its in book.values.items()
            if entity.startswith(("site:", PLACE)) and "at" in its and "out" not in its
        }
        matters = [book.values[f"{MATTER}{number}"] for number in numbered(book.values, MATTER)]
        keys = [key.partition(":") for its in matters for key in its]
        return cls(
            book.scenario,
            book.day,
            here,
            gone=[name for name in people if name not in here],
            held=(item for account in book.holdings.values() for item in account),
            places=places_in(book.values),
            landmarks=atlas.named() if atlas else {},
            hexes=hexes,
            renamed=book.renamed,
            options=sorted(name for field, _, name in keys if field == "options"),
            whereabouts={name: people[name]["place"] for name in here if "place" in people[name]},
        )

    def hex_of(self, settler: str) -> str:
        """Nothing, for somebody who is at home or off the map."""
        return self._hexes.get(self._whereabouts.get(settler, ""), "")

    def exactly(self, kind: str, typed: str) -> str | None:
        """Whoever is gone counts too, so that the game can say what became of them."""
        if kind not in self._exact:
            fine = [f"fine {recipe.makes}" for recipe in self.scenario.recipes.values()]
            more = self.gone if kind in PEOPLE else fine if kind == "item" else []
            self._exact[kind] = {fold(name): name for name in [*more, *self.names[kind]]}
            for former, name in self._renamed.items() if kind in _RENAMED else ():
                if self._exact[kind].get(fold(name)) == name:
                    self._exact[kind].setdefault(fold(former), name)
        return self._exact[kind].get(fold(typed))

    def meant(self, kind: str, typed: str) -> Meant:
        if (kind, typed) not in self._meant:
            forms = (self.exactly(kind, form) for form in self._forms(kind, typed))
            name = next(filter(None, forms), None)
            found = Meant([name], True) if name else Meant(self._fitting(kind, typed), False)
            self._meant[kind, typed] = found
        return self._meant[kind, typed]

    def _forms(self, kind: str, typed: str) -> list[str]:
        """The words, and what they may be a plural, a tense or another name of."""
        word = fold(typed)
        if kind in PEOPLE:
            is_store = word in _STORE and not any(word in spelt(n) for n in self.names[kind])
            return [word, "store"] if kind == "holder" and is_store else [word]
        forms = [word, *(re.sub(f"{end}$", one, word) for end, one in _ENDINGS)]
        if kind in ("work", "activity"):
            first, space, rest = word.partition(" ")
            stem = re.sub("(ing|e?d|e?s)$", "", first)
            forms += [form + space + rest for form in (stem, f"{stem}e", f"{stem}ing")]
            forms += [name for name, its in self.scenario.activities.items() if its.past == word]
        if kind == "activity":  # "order Ada hunter". As a verb, "hunters ..." is no day's work
            of_trades = [activities_of(form, self.scenario.activities) for form in forms]
            forms += [names[0] for names in of_trades if len(names) == 1]
        return forms

    def _fitting(self, kind: str, typed: str) -> list[str]:
        if fold(typed) == "party" and self.party and kind in ("holder", "place", "destination"):
            # "The party" is the players', and never whichever other one is on the road.
            theirs = list({self._whereabouts.get(name, "") for name in self.party})
            return fitting(typed, theirs) if len(theirs) == 1 else []
        if kind not in PEOPLE:
            fits = fitting(typed, self.names[kind])
            # "The ford" may be a site and the hex that it lies in, and either will do.
            one_hex = len({self._hexes.get(name, name) for name in fits}) == 1
            return fits[-1:] if kind == "destination" and one_hex else fits
        # A person has no plural: "the elves" are not Elvira, nor "hunters" Ada Hunter.
        words, fits = spelt(typed), []
        for name in fitting(typed, [*self.names[kind], *self.gone]):
            whole = all(word in spelt(name) for word in words)
            if whole or "".join(spelt(name)).startswith("".join(words)) or not self.is_person(name):
                fits.append(name)
        return [name for name in fits if name not in self.gone] or fits

    def is_person(self, name: str) -> bool:
        return name != "store" and not find(name, [*self.scenario.markets, *self.names["place"]])

    @cached_property
    def given_names(self) -> dict[str, str]:
        """The word that each settler is called by, and their name."""
        return {given_name(name): name for name in [*self.gone, *self.names["settler"]]}

    @cached_property
    def name_words(self) -> dict[str, str]:
        """Every word that could stand for a settler, and their name."""
        words = {word: name for name in self.names["settler"] for word in spelt(name)}
        return {word: name for word, name in words.items() if word not in TITLES} | self.given_names


def given_name(name: str) -> str:
    return next((word for word in spelt(name) if word not in TITLES), fold(name))
