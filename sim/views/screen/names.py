"""Which names the players know, and the scenario as they know it."""

import contextlib
import re
from typing import Any

import attrs

from sim import events
from sim.core.errors import Refusal
from sim.log.book import Book
from sim.scenario.load import change_key
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, noun, record
from sim.views.screen.map import KnownMap
from sim.world.goods import COIN, FINE

# The scenario's named tables, by what one of their entries is called.
_TABLES = {
    noun(key): key for key, field in record(Scenario).fields.items() if is_named(field.shape)
}
_CAUSES = ("ailment", "activity", "fortune", "weather", "site", "place")


class KnownNames:
    def __init__(self, first: Scenario, last: Scenario) -> None:
        self._real = self._told = first  # `_told` has had only the open changes
        self._last = last  # a thing that has since been made secret always was
        self.map = KnownMap()
        self._unseen = {("site", n) for n, s in first.sites.items() if s.hidden or s.secret}
        self._settle()

    def hides(self, kind: str, name: str) -> bool:
        """`kind` is a table's noun, "settler", "account", "cause", or "reason" for any words."""
        if kind == "item":
            known = self.scenario.items
            return not (name in known or name == COIN or name.removeprefix(FINE) in known)
        if kind == "account":
            kind, _, name = name.partition(":")
            kind = "place" if kind in ("store", "cache") else kind
        if kind == "reason":
            if name not in self._reasons:
                held = [re.escape(each) for _, each in self._hidden if each in name]
                self._reasons[name] = any(re.search(rf"(?<!\w){n}(?!\w)", name) for n in held)
            return self._reasons[name]
        if kind == "cause":
            return any((each, name) in self._hidden for each in _CAUSES)
        return (kind, name) in self._hidden

    def hide(self, kind: str, name: str, hidden: bool = True) -> None:
        if hidden != ((kind, name) in self._unseen):
            self._unseen ^= {(kind, name)}
            self._settle()

    def explore(self, real: Book, closing: events.Closing) -> None:
        if self.map.learn(real, closing):
            self.scenario = self.map.onto(self._unmapped, self._told, self._real)

    def change(self, new: Scenario, event: events.ScenarioChanged) -> None:
        for name, site in new.sites.items():
            old = self._real.sites.get(name)
            if old is None and (site.hidden or site.secret):
                self._unseen.add(("site", name))
            elif not (event.secret or site.hidden or site.secret) and site != old:
                self._unseen.discard(("site", name))
        if not event.secret:
            self._told = _patched(self._told, self._real, new)
            # What was set in secret may now be set openly.
            if event.key and attrs.evolve(new, events=self._real.events) == self._real:
                with contextlib.suppress(Refusal):
                    self._told = change_key(self._told, event.key, event.value, live=True)
        self._real = new
        self._settle()

    def _settle(self) -> None:
        """Work out what is hidden, and the scenario without it."""
        hidden, tables = set(self._unseen), dict[str, Any]()
        for kind, table in _TABLES.items():
            told, real, last = (getattr(s, table) for s in (self._told, self._real, self._last))
            hidden |= {(kind, name) for name in real if name not in told}
            if kind != "site":  # a secret site is known once it is found in the open
                specs = [*told.items(), *real.items(), *last.items()]
                hidden |= {(kind, name) for name, spec in specs if getattr(spec, "secret", False)}
            tables[table] = {name: told[name] for name in told if (kind, name) not in hidden}
        tables["matters"] = {}  # they hold what is to come, and an open one keeps its own words
        self._hidden, self._reasons = hidden, dict[str, bool]()
        self.hides_accounts = any(kind in ("settler", "market", "place") for kind, _ in hidden)
        self._unmapped = attrs.evolve(
            self._told, about="", seed=None, goals=(), settlers=(), events=(), **tables
        )
        self.scenario = self.map.onto(self._unmapped, self._told, self._real)


def _patched(told: Any, old: Any, new: Any) -> Any:
    """`told`, with those changes and no others that lead from `old` to `new`."""
    if old is new or old == new:
        return told
    if attrs.has(type(new)) and type(told) is type(old) is type(new):
        parts = (attrs.asdict(each, recurse=False) for each in (told, old, new))
        return type(new)(**_patched(*parts))
    if all(isinstance(each, dict) for each in (told, old, new)):
        return {
            key: _patched(told.get(key), old.get(key), new.get(key))
            for key in told | new
            if (key in told or old.get(key) != new[key]) and (key in new or key not in old)
        }
    return new
