"""Settlers as the book has them today."""

from typing import Any

import attrs

from sim.log.book import Book
from sim.report.text.routine import task
from sim.report.text.terms import Terms
from sim.report.text.words import introduce
from sim.views.scene import table
from sim.world.goods import COIN, SETTLER


@attrs.frozen
class Person:
    """Indexing gives one of their values, or 0."""

    name: str
    values: dict[str, Any]
    holdings: dict[str, int]

    @classmethod
    def of(cls, book: Book, name: str) -> "Person":
        return cls(name, book.values.get(SETTLER + name, {}), book.holdings.get(SETTLER + name, {}))

    def __getitem__(self, key: str) -> Any:
        return self.values.get(key, 0)

    @property
    def gone(self) -> bool:
        return "fate" in self.values

    @property
    def hungry(self) -> int:
        """In whole days."""
        return int(self["hunger"]) // 100

    @property
    def wealth(self) -> int:
        return self.holdings.get(COIN, 0) + int(self["tally"])

    def list_of(self, key: str) -> list[str]:
        places = table(self.values, key)
        return sorted(places, key=places.__getitem__)

    def trades(self, terms: Terms) -> list[str]:
        return [trade for activity in self.list_of("trained") if (trade := terms.trade(activity))]

    def titled(self, terms: Terms) -> str:
        """As in "Bram the smith"."""
        return " the ".join([self.name, *self.trades(terms)[:1]])

    def introduced(self, terms: Terms) -> str:
        """As in "Bram, a spendthrift smith,"."""
        if self["player"]:
            return f"{self.name}, a player's character,"
        return introduce(self.name, self.list_of("traits"), self.trades(terms))

    def occupation(self, terms: Terms) -> str:
        activity, _, place = str(self["job"]).partition(":")
        spec = terms.scenario.activities.get(activity)
        if spec is None or self["player"] or not self["reason"]:
            return ""
        job = {"activity": activity}
        if recipe := spec.kind in ("craft", "preserve") and terms.scenario.recipes.get(place):
            job["item"] = recipe.makes or place
        elif place:
            job["building" if spec.kind == "build" else "site"] = place
        because = terms.because(self["reason"])
        return f"{self.name} spent the day {task(terms, job)}, {because}."

    def means(self, terms: Terms) -> str:
        owned = {
            item: count
            for item, count in self.holdings.items()
            if item != COIN and item not in terms.secrets
        }
        goods = sorted(owned, key=lambda item: -terms.worth(item) * owned[item])
        has = terms.money(self.wealth) if self.wealth > 0 else "no money"
        parts = [f"has {has}"]
        if goods:
            parts.append(f"owns {terms.amounts({item: owned[item] for item in goods}, 3)}")
        if self["wish"] and self["wish"] not in terms.secrets:
            parts.append(f"hopes to buy {terms.one(self['wish'])}")
        return f"{self.name} {', and '.join(filter(None, [', '.join(parts[:-1]), parts[-1]]))}."


def names(book: Book) -> list[str]:
    """Everybody who is or has been of the colony."""
    return [entity[len(SETTLER) :] for entity in book.values if entity.startswith(SETTLER)]


def living(book: Book) -> list[Person]:
    """In the order in which they came."""
    people = [Person.of(book, name) for name in names(book)]
    return sorted((p for p in people if not p.gone), key=lambda person: person["number"])
