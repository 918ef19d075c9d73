"""Which parties, caches and outposts the players know of."""

from typing import Any

from sim import events
from sim.log.book import Book
from sim.views.screen.names import KnownNames
from sim.views.screen.people import KnownPeople
from sim.world.entities import PLACE


class KnownPlaces:
    def __init__(self, real: Book, names: KnownNames, people: KnownPeople) -> None:
        self._real, self._names, self._people = real, names, people
        self._open: set[str] = set()
        self._secret: set[str] = set()
        self._last_seen: dict[str, dict[str, Any]] = {}  # how each settler was then

    def hear(self, event: events.Event) -> None:
        """A place is as secret as the event that it begins with. An open hand shows a cache."""
        if event.place and event.place not in self._open:
            self._mark(event.place, event.secret)
        if isinstance(event, events.Handed) and not event.secret:
            for kind, _, name in (side.partition(":") for side in (event.from_, event.to)):
                if kind == "cache":
                    self._mark(name, False)

    def close(self) -> None:
        """The log's values settle it, and free the names of places that are no more."""
        real = {k.removeprefix(PLACE): v for k, v in self._real.values.items() if "kind" in v}
        for name in {*self._open, *self._secret} - real.keys():
            self._mark(name, False)
            self._open.remove(name)
        for name, values in real.items():
            self._mark(name, "secret" in values)
        for name, values in self._real.settlers.items():
            if (place := values.get("place", "")) not in self._secret:
                hunger, ailment = values.get("hunger", 0), self._people.ailment(name, values)
                self._last_seen[name] = {"hunger": hunger, "ailment": ailment, "place": place}

    def _mark(self, name: str, secret: bool) -> None:
        (self._open if secret else self._secret).discard(name)
        (self._secret if secret else self._open).add(name)
        self._names.hide("place", name, secret)

    def whereabouts(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        """Somebody who is at a secret place is away from where they were, and no more is known."""
        place = values.get("place", "")
        if place not in self._secret:
            return values | {"housed": 0, "job": ""} if "away" in values else values
        seen = {"hunger": 0, "ailment": "", "place": ""} | self._last_seen.get(name, {})
        if seen["place"] not in self._open:
            seen["place"] = ""
        return values | seen | {"away": 1, "housed": 0, "job": ""}
