"""What the players know of each settler, where a secret has made it differ from the truth."""

from typing import Any

from sim import events
from sim.log.book import Book
from sim.views.screen.names import KnownNames
from sim.views.settler import GONE
from sim.world.goods import SETTLER
from sim.world.people.settler import ABILITIES
from sim.world.people.ties import read_tie, tie_value
from sim.world.saving import spread

UNKNOWN = "unknown ailment"
_OF_AGE = ("born_on", "child", "old")


class KnownPeople:
    def __init__(self, real: Book, names: KnownNames) -> None:
        self._real, self._names = real, names
        self._sheets: dict[str, dict[str, Any]] = {}  # fields as open events have told them
        self._ages: dict[str, dict[str, int]] = {}  # as they were before a secret change
        self._came_on: dict[str, int] = {}  # as it seems, for those who came in secret
        self._secretly_ill: set[str] = set()
        self._fates: dict[str, dict[str, str]] = {}  # what stands for a fate and its cause
        self._ordered: dict[str, bool] = {}  # whether they are known to have a standing order

    def hear(self, event: events.Event, told: events.Entry) -> bool:
        """Take note of an event, and mend what is `told` of it. False if it must not be told."""
        match event:
            case events.Arrived(who=who) | events.Born(who=who) if event.secret:
                self._names.hide("settler", who)
            case events.Arrived(who=who):
                self._sheets[who] = {
                    "number": len(self._sheets) + 1,
                    "player": event.player,
                    "abilities": dict(event.abilities),
                    "trained": list(event.trained),
                    "traits": list(event.traits),
                }
            case events.Born(who=who):
                self._sheets[who] = {
                    "number": len(self._sheets) + 1,
                    "player": False,
                    "abilities": dict(event.abilities),
                    "trained": [],
                    "traits": list(event.traits),
                }
            case events.CameOfAge(who=who) if who in self._sheets and event.trade:
                self._sheets[who]["trained"].append(event.trade)
            case events.Altered(who=who, key="age") if event.secret:
                real = self._real.values.get(SETTLER + who, {})
                self._ages.setdefault(who, {key: real.get(key, 0) for key in _OF_AGE})
            case events.Altered(who=who, key="age"):
                self._ages.pop(who, None)
            case events.Altered(who=who, key=key) if not event.secret and who in self._sheets:
                sheet = self._sheets[who]
                if key in sheet or key in ABILITIES:
                    (sheet if key in sheet else sheet["abilities"])[key] = event.value
            case events.Learned(who=who) if who in self._sheets and not event.secret:
                trained = self._sheets[who]["trained"]
                self._sheets[who]["trained"] = list(dict.fromkeys([*trained, event.activity]))
                return event.activity not in trained
            case events.LaidUp(who=who) if event.secret:
                self._secretly_ill.add(who)
            case events.LaidUp(who=who):
                self._secretly_ill.discard(who)
            case events.Recovered(who=who) if who in self._secretly_ill:
                self._secretly_ill.remove(who)
                told["ailment"] = UNKNOWN
            case events.Died(who=who) | events.Left(who=who) if event.secret:
                self._fates[who] = {"fate": GONE, "cause": "", "fate_place": ""}
            case events.Died(who=who) if who in self._secretly_ill and event.target is not None:
                self._fates[who] = {"cause": ""}
                told["cause"] = ""
            case events.Renamed():
                told["was"] = was = event.known_as or event.was
                return was != event.became
            case events.Ordered():
                return self._order(event)
        return True

    def as_arrival(self, event: events.CameToLight) -> events.Arrived:
        """To the players, a secret newcomer comes on the day when they learn of them."""
        self._names.hide("settler", event.who, False)
        self._came_on[event.who] = event.day
        return events.Arrived.of(vars(event) | {"event": events.Arrived.name, "cause": ""})

    def is_player(self, name: str) -> bool:
        return name in self._sheets and self._sheets[name]["player"]

    def _order(self, event: events.Ordered) -> bool:
        """The lifting of an order is told only to those who knew of one."""
        truly = "order" in self._real.values.get(SETTLER + event.who, {})
        known = self._ordered.setdefault(event.who, truly)
        if not event.secret:
            self._ordered[event.who] = bool(event.activity)
        return known or bool(event.activity)

    def mend(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        """A settler's values as the players believe them to be."""
        values = self._with_known_ties(values) | self._ages.get(name, {})
        if name in self._came_on:
            values["arrived"] = self._came_on[name]
        if "fate" in values:
            return values | self._fates.get(name, {})
        sheet = self._sheets[name]
        mended = {key: value for key, value in values.items() if key.partition(":")[0] not in sheet}
        for field, value in sheet.items():
            mended |= spread(field, value)
        return mended

    def ailment(self, name: str, values: dict[str, Any]) -> str:
        real: str = values.get("ailment", "")
        return UNKNOWN if real and name in self._secretly_ill else real

    def _with_known_ties(self, values: dict[str, Any]) -> dict[str, Any]:
        known = dict(values)
        for key in [key for key in values if key.startswith("ties:")]:
            day, because, secret = read_tie(values[key])
            if secret or self._names.hides("settler", key.split(":", 2)[2]):
                del known[key]
            elif self._names.hides("reason", because):
                known[key] = tie_value(day, "", False)
        for key in [key for key in values if key.startswith("memories:")]:
            if self._names.hides("reason", values[key]):
                del known[key]
        return known
