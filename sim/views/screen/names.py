"""Which names the players know, and the scenario as they know it."""

import contextlib
import re
from typing import Any

import attrs

from sim import events
from sim.core.errors import Refusal
from sim.log.book import Book
from sim.scenario.edits import change_key
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, noun, record
from sim.views.screen.map import KnownMap
from sim.world.goods import COIN, FINE

# The scenario's named tables, by what one of their entries is called.
_TABLES = {
    noun(key): key for key, field in record(Scenario).fields.items() if is_named(field.shape)
}
_CAUSES = ("ailment", "activity", "fortune", "weather", "site", "place")


def _secrets(scenario: Scenario) -> set[tuple[str, str]]:
    """A secret site is not among them: it is known once it is found in the open."""
    return {
        (kind, name)
        for kind, table in _TABLES.items()
        for name, spec in getattr(scenario, table).items()
        if kind != "site" and getattr(spec, "secret", False)
    }


def still_holds(premise: dict[str, bool], last: Scenario) -> bool:
    """Whether each thing of some earlier days is as secret now as when they were told."""
    secret = {":".join(each) for each in _secrets(last)}
    return all((name in secret) == was for name, was in premise.items())


class KnownNames:
    def __init__(self, first: Scenario, last: Scenario) -> None:
        # `_told` has had only the open changes. The schedule is no concern of either.
        self._real = self._told = attrs.evolve(first, events=())
        self._secret_now = _secrets(last)  # a thing that has since been made secret always was
        self._ever: set[tuple[str, str]] = set()  # all that the scenario has had
        self.map = KnownMap()
        self._unseen = {("site", n) for n, s in first.sites.items() if s.hidden or s.secret}
        self.edition = 0  # it goes up whenever anything is hidden or shown
        self._settle()

    def __getstate__(self) -> dict[str, Any]:
        """Of the scenarios, only how the players' differs from the real one."""
        kept = {key: vars(self)[key] for key in ("_ever", "map", "_unseen")}
        return kept | {"_apart": _apart(self._told, self._real), "edition": 0}

    def resume(self, real: Scenario, last: Scenario) -> None:
        self._secret_now = _secrets(last)
        if "_apart" in vars(self):  # it has come from a checkpoint
            self._real = attrs.evolve(real, events=())
            self._told = _together(vars(self).pop("_apart"), self._real)
            self._settle()

    def premise(self) -> dict[str, bool]:
        return {":".join(each): each in self._secret_now for each in self._ever}

    def hides(self, kind: str, name: str) -> bool:
        """`kind` is a table's noun, "settler", "account", "cause", or "reason" for any words."""
        if kind == "item":
            return name not in self.items
        if kind == "account":
            kind, _, name = name.partition(":")
            kind = "place" if kind in ("store", "cache") else kind
        if kind == "reason":
            if name not in self._reasons:
                held = [re.escape(each) for _, each in self._hidden if each in name]
                self._reasons[name] = any(re.search(rf"(?<!\w){n}(?!\w)", name) for n in held)
            return self._reasons[name]
        if kind == "cause":
            # A matter or a feud puts names into one: "a fight with Ada".
            people = [who for of, who in self._hidden if of == "settler" and who in name]
            named = any(re.search(rf"(?<!\w){re.escape(who)}(?!\w)", name) for who in people)
            return named or any((each, name) in self._hidden for each in _CAUSES)
        return (kind, name) in self._hidden

    def hide(self, kind: str, name: str, hidden: bool = True) -> None:
        if hidden != ((kind, name) in self._unseen):
            self._unseen ^= {(kind, name)}
            self._settle()

    def explore(self, real: Book, closing: events.Closing) -> None:
        if self.map.learn(real, closing):
            self.scenario = self.map.onto(self._unmapped, self._told, self._real)

    def change(self, new: Scenario, event: events.ScenarioChanged) -> None:
        new = attrs.evolve(new, events=())
        for name, site in new.sites.items():
            old = self._real.sites.get(name)
            if old is None and (site.hidden or site.secret):
                self._unseen.add(("site", name))
            elif not (event.secret or site.hidden or site.secret) and site != old:
                self._unseen.discard(("site", name))
        if not event.secret:
            self._told = _patched(self._told, self._real, new)
            # What was set in secret may now be set openly.
            if event.key and new == self._real:
                with contextlib.suppress(Refusal):
                    self._told = change_key(self._told, event.key, event.value, live=True)
        self._real = new
        self._settle()

    def _settle(self) -> None:
        """Work out what is hidden, and the scenario without it."""
        hidden, tables = (
            self._unseen | _secrets(self._told) | _secrets(self._real),
            dict[str, Any](),
        )
        for kind, table in _TABLES.items():
            told, real = getattr(self._told, table), getattr(self._real, table)
            had = {(kind, name) for name in [*told, *real]}
            self._ever |= had
            hidden |= had & self._secret_now | {(kind, name) for name in real if name not in told}
            tables[table] = {name: told[name] for name in told if (kind, name) not in hidden}
        self.items = {COIN, *tables["items"], *(FINE + name for name in tables["items"])}
        self.edition += 1
        tables["matters"] = {}  # they hold what is to come, and an open one keeps its own words
        self._hidden, self._reasons = hidden, dict[str, bool]()
        self.hides_accounts = any(kind in ("settler", "market", "place") for kind, _ in hidden)
        self._unmapped = attrs.evolve(
            self._told, about="", seed=None, goals=(), settlers=(), **tables
        )
        self.scenario = self.map.onto(self._unmapped, self._told, self._real)


def _apart(told: Scenario, real: Scenario) -> dict[str, Any]:
    """The fields that they do not share. In a named table, None is an entry that they do."""
    apart = {}
    for field in attrs.fields(Scenario):
        own, other = getattr(told, field.name), getattr(real, field.name)
        if field.init and own is not other:
            if field.name in _TABLES.values():
                own = {name: None if it is other.get(name) else it for name, it in own.items()}
            apart[field.name] = own
    return apart


def _together(apart: dict[str, Any], real: Scenario) -> Scenario:
    for table in apart.keys() & _TABLES.values():
        shared = getattr(real, table)
        apart[table] = {
            name: shared[name] if it is None else it for name, it in apart[table].items()
        }
    return attrs.evolve(real, **apart)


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
