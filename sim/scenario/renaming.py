"""Putting one name of a settler for another, wherever it stands.

A name is the key to a settler's account, ties and household, and stands in reasons, matters and a
party's name. No field knows of that: a renaming respells the whole state as the log has it, and
whoever reads the log's past respells that in the same way. A former name is never given out again.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import orjson

from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, record

Values = Mapping[str, Mapping[str, Any]]

# Keys of events, and fields of state, that stay as they were written.
_KEPT_KEYS = (
    "event", "note", "was", "became", "known_as", "request", "changes", "scenario", "dice",
)  # fmt: skip
_KEPT_FIELDS = ("origin", "renamed", "first_names", "known_as")


def names_of_things(scenario: Scenario) -> list[str]:
    fields = [field for field in record(Scenario).fields.values() if is_named(field.shape)]
    return [name for field in fields for name in getattr(scenario, field.name)]


class Respelling:
    """With Ada as Red, "Ada's party" is "Red's party". Ada Thorn and Ada's Well are left alone."""

    def __init__(self, names: Mapping[str, str], others: Iterable[str]) -> None:
        self._names = names
        longer = {other for other in [*others, *names.values()] if any(n in other for n in names)}
        longest_first = sorted({*names, *longer}, key=lambda name: (-len(name), name))
        self._found = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
        self._hinted = re.compile(b"|".join(re.escape(orjson.dumps(name)[1:-1]) for name in names))

    @classmethod
    def of(
        cls, names: Mapping[str, str], scenario: Scenario, values: Values, places: bool = True
    ) -> "Respelling":
        """Other people and things keep their names, and so do `places` other than parties."""
        others = names_of_things(scenario)
        for entity, its in values.items():
            kind, _, name = entity.partition(":")
            if kind == "settler" or (places and its.get("kind") in ("outpost", "cache")):
                others.append(name)
            elif kind in ("matter", "sequel"):
                others += [name for key, name in its.items() if key.startswith("names:")]
        return cls(names, others)

    def __str__(self) -> str:
        """Two that read alike respell alike."""
        return f"{sorted(self._names.items())} {self._found.pattern}"

    def text(self, text: str) -> str:
        return self._found.sub(lambda found: self._names.get(found[0], found[0]), text)

    def key(self, key: str) -> str:
        """Of an account, an entity or a value. What stands before a colon is never a name."""
        kind, colon, rest = key.partition(":")
        return kind + colon + self.text(rest)

    def holdings(self, holdings: Mapping[str, dict[str, int]]) -> dict[str, dict[str, int]]:
        respelt: dict[str, dict[str, int]] = {}
        for account, held in holdings.items():  # an account that was emptied may linger
            respelt.setdefault(self.key(account), {}).update(held)
        return respelt

    def values(self, values: Values) -> dict[str, dict[str, Any]]:
        return {
            self.key(entity): dict(self._value(key, value) for key, value in its.items())
            for entity, its in values.items()
        }

    def entries(self, entries: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
        """Lines of a log. Most have none of the names, which their text shows quickest."""
        return [
            self._entry(entry) if self._hinted.search(orjson.dumps(entry)) else entry
            for entry in entries
        ]

    def _entry(self, entry: Mapping[str, Any]) -> dict[str, Any]:
        kept = (*_KEPT_KEYS, "values", "moves", *(["text"] if "request" in entry else []))
        new = {key: value if key in kept else self._any(value) for key, value in entry.items()}
        if "moves" in entry:
            moves = [[self.key(a), self.key(b), *goods] for a, b, *goods in entry["moves"]]
            new["moves"] = [] if entry["event"] == "renamed" else moves
        if "values" in entry:
            changes = [[self.key(entity), *self._value(*it)] for entity, *it in entry["values"]]
            # On the day itself, what is struck out under one name is set under the other.
            standing = {(entity, key) for entity, key, value in changes if value}
            new["values"] = [it for it in changes if it[2] or (it[0], it[1]) not in standing]
        return new

    def _value(self, key: str, value: Any) -> tuple[str, Any]:
        if key.partition(":")[0] in _KEPT_FIELDS:
            return key, value
        return self.key(key), self._any(value)

    def _any(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self.text(key): self._any(each) for key, each in value.items()}
        return [self._any(each) for each in value] if isinstance(value, list | tuple) else value
