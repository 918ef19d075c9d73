"""Merged tables to the model's classes, by their shapes. A fault is noted, and it reads on."""

import copy
from collections.abc import Iterable
from typing import Any, Literal, Self, get_args, get_origin

import attrs

from sim.core.calendar import Calendar
from sim.core.errors import Refusal
from sim.core.hexes import read_hex
from sim.core.matching import close, either, fold, unknown
from sim.core.money import coin_named
from sim.core.units import Amount, Load, Money, Percent
from sim.rules.numbers import Ability, Roll
from sim.scenario.model import limits
from sim.scenario.model.commands import Command, Order, Set, verbs_of
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.maps import Packed
from sim.scenario.model.names import (
    EVERYTHING,
    HOME_WORDS,
    HexName,
    ItemOrCoin,
    ItemOrKind,
    PlaceName,
    WorkName,
)
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import (
    Lookup,
    Many,
    Record,
    Shape,
    Value,
    is_named,
    narrowed,
    noun,
    record,
)
from sim.scenario.model.specs import ItemSpec, SettlerSpec
from sim.scenario.toml import values, verbs
from sim.scenario.toml.faults import Faults, Where, where_in
from sim.scenario.trades import activities_of

BAD: Any = object()  # in place of what could not be read
_HINTS = {**values.LONG_FORMS, "price": "cost", "weight": "load", "money": "purse",
          "skills": "trained", "start": "start_date"}  # fmt: skip
_NAMES = ("name", "era", "weekdays", "kind", "given", "family", "trade", "past", "event")
_PERSONAL = (*get_args(Ability), "trained", "traits", "age", "player", "offstage")
FILE_KEYS = ("extends", "parts", "roster", "catalogue")


class Reader:
    """Knows what values depend on: the coins, the pound, the calendar and every table's names."""

    def __init__(self, faults: Faults) -> None:
        self.faults = faults
        self.known: dict[str, Any] = {}  # the scenario's fields, as far as they are read
        self.names: dict[str, dict[str, str]] = {}  # noun -> folded name -> name
        self.removed: set[str] = set()
        self._activities: dict[str, Any] = {}
        self.pound = 100
        self.today = 0  # a date without a year is the next after this day
        self._seen: dict[tuple[int, str], Any] = {}

    def learn_names(self, tables: dict[str, Any]) -> None:
        """Take the names of entries from a scenario's tables, be they read yet or not."""
        for key, field in record(Scenario).fields.items():
            if is_named(field.shape):
                table = tables.get(key)
                self.learn(noun(key), table if isinstance(table, dict) else ())
                self.removed |= getattr(table, "removed", set())
        self.names["work"] = {"outdoors": "outdoors"} | self.names["activity"]
        if isinstance(activities := tables.get("activities"), dict):
            self._activities = activities

    def learn(self, what: str, names: Iterable[str]) -> None:
        known = self.names.setdefault(what, {})
        for name in names:
            known.setdefault(fold(name), name)

    def read(self, shape: Shape, typed: Any, where: Where) -> Any:
        try:
            return self._read(shape, typed, where)
        except Refusal as refusal:
            self.faults.note(where, refusal)
            return BAD

    def _read(self, shape: Shape, typed: Any, where: Where) -> Any:
        if typed is BAD:
            return BAD
        if isinstance(shape, Value):
            return self.value(shape, typed, where.trusted)
        if isinstance(shape, Many):
            tables = isinstance(shape.each, Record)
            if isinstance(typed, dict) or (tables and not isinstance(typed, list | tuple)):
                raise values.wrong(typed, "a list of tables" if tables else "a list")
            typed = values.listed(typed)
            each = [
                self.read(shape.each, e, where_in(typed, n, where)) for n, e in enumerate(typed)
            ]
            if shape.each[0] is not int and not tables:
                each = list(dict.fromkeys(each))
            return BAD if any(entry is BAD for entry in each) else tuple(each)
        if isinstance(shape, Record) and isinstance(typed, shape.type):
            return typed  # resolved before
        if not isinstance(typed, dict):
            raise values.wrong(typed, "a table, such as { key = value }")
        if isinstance(shape, Lookup):
            return self._lookup(shape, typed, where)
        if issubclass(shape.type, Command):
            return self._command(shape, typed, where)
        found = self.fields(shape, typed, where, typed)
        if not self.complete(shape, typed, where) or BAD in found.values():
            return BAD
        return self._finished(shape.type(**found), typed, where)

    def _command(self, family: Record, typed: dict[str, Any], where: Where) -> Any:
        before = len(self.faults.found)
        shape = narrowed(family, typed)
        if not shape.type.do:
            if "do" not in typed:
                self.faults.add(where, '"do" is missing. Add it.')
            else:
                with self.faults.at(where_in(typed, "do", where)):
                    values.choice(typed["do"], list(verbs_of(family.type)))
            self.fields(family, typed, where, [key for key in typed if key != "do"])
            return BAD
        keys = verbs.keys_in_use(shape, typed)
        misused = dict.fromkeys(verbs.misuses(shape, keys))
        foreign = {key for key, _ in misused}
        reader = self._with_inventions(shape.type, typed, keys)
        found = reader.fields(shape, typed, where, [key for key in keys if key not in foreign])
        # A misspelt key has been told of, and is most likely the one that is missing.
        misspelt = any(key not in shape.fields and key not in foreign for key in keys)
        for key, message in misused:
            if not (misspelt and key == "do"):
                self.faults.add(where_in(typed, key, where), message)
        if len(self.faults.found) > before or BAD in found.values():
            return BAD
        made = shape.type(**found)
        for key, message in made.faults():
            self.faults.add(where_in(typed, key, where), message)
        return self._finished(made, typed, where)

    def _with_inventions(self, kind: type[Command], typed: dict[str, Any], keys: list[str]) -> Self:
        """A reader that also knows the names which this one command makes up."""
        if kind.invents is None or kind.invents[0] not in keys:
            return self
        _, key, what = kind.invents
        new = typed.get(key, ())
        reader = copy.copy(self)
        reader.names, reader._seen = self.names | {what: dict(self.names[what])}, {}
        reader.learn(
            what, [str(name).strip() for name in (new if isinstance(new, dict) else [new])]
        )
        return reader

    def _lookup(self, shape: Lookup, typed: dict[str, Any], where: Where) -> Any:
        table, before = {}, len(self.faults.found)
        resolved = shape.each.type if isinstance(shape.each, Record) else None
        for name, entry in typed.items():
            if type(entry) is resolved:  # read before, under this very name
                table[name] = entry
                continue
            here = where_in(typed, name, where)
            try:
                key = (
                    values.name(name)
                    if shape.key.type is str
                    else self._read(shape.key, name, here)
                )
                # Under its trade's name, an activity's entry replaces that of a base.
                if key in table and not activities_of(name, self._activities):
                    raise Refusal(f'"{key}" is given twice. Keep one.')
                table[key] = self._read(shape.each, entry, here)
            except Refusal as refusal:
                self.faults.note(here, refusal)
        if is_named(shape):  # its sound entries can still be checked
            return {name: entry for name, entry in table.items() if entry is not BAD}
        return table if len(self.faults.found) == before else BAD

    def fields(
        self, shape: Record, typed: dict[str, Any], where: Where, keys: Iterable[str]
    ) -> dict[str, Any]:
        """The values of these keys, by attribute."""
        found = {}
        for key in keys:
            if (field := shape.fields.get(key)) is None:
                self.faults.add(where_in(typed, key, where), unknown_key(key, shape))
                continue
            try:
                if isinstance(field.shape, Value) and typed[key] is not BAD:
                    found[field.name] = self.value(field.shape, typed[key])
                else:
                    found[field.name] = self._read(
                        field.shape, typed[key], where_in(typed, key, where)
                    )
            except Refusal as refusal:
                self.faults.note(where_in(typed, key, where), refusal)
                found[field.name] = BAD
        return found

    def complete(self, shape: Record, typed: dict[str, Any], where: Where) -> bool:
        missing = [key for key in shape.required if key not in typed]
        if shape.type is HouseholdsSpec and "every" in missing:
            self.faults.add(where, 'This changes a part. Add parts = ["households"] at the top.')
            return False
        for key in missing:
            if not close(key, [other for other in typed if other not in shape.fields]):
                self.faults.add(where, f'"{key}" is missing. Add it.')
        return not missing

    def value(self, shape: Value, typed: Any, trusted: bool = False) -> Any:
        if shape.type is Packed and isinstance(typed, str):
            return typed  # longer than any text, and looked into only when it is used
        if type(typed) is not str or shape.type is ItemOrKind:
            return self._value(shape, typed, trusted)
        # A long catalogue says "1 lb." and "Rare" thousands of times.
        if (key := (id(shape), typed)) not in self._seen:
            self._seen[key] = self._value(shape, values.text(typed), trusted)
        return self._seen[key]

    def _text(self, key: str, typed: Any) -> str:
        if key == "seed":
            return values.name(values.shown(typed) if type(typed) is int else typed)
        if typed == "":
            return ""
        if key in ("leap", "begins") and type(typed) is int:
            return values.shown(typed)
        if key == "opposite":
            return self._named("trait", values.name(typed), "trait")
        text = values.name(typed) if key in _NAMES else values.text(typed)
        return fold(text) if key == "kind" else text

    def _date(self, typed: Any, earliest: int | None) -> Any:
        calendar = self.known.get("calendar")
        return values.date(typed, calendar, earliest) if isinstance(calendar, Calendar) else BAD

    def _day(self, typed: str) -> Any:
        start = self.known.get("start", 0)
        if start is BAD or (ordinal := self._date(typed, start + self.today)) is BAD:
            return BAD
        if not 0 <= ordinal - start < limits.DAYS:
            raise Refusal(
                f'"{typed}" is not within {limits.DAYS:,} days from the start_date, which is '
                f"{self.known['calendar'].date(start)}. Change one or the other."
            )
        return ordinal - start + 1

    def _value(self, shape: Value, typed: Any, trusted: bool) -> Any:
        kind, key = shape.type, shape.key
        if key == "start_date":
            return self._date(typed, None)
        if key == "day" and values.is_date(typed):
            return self._day(str(typed))
        if key == "job" and isinstance(typed, str) and fold(typed) in ("", "none"):
            return None
        if kind is int:
            return values.whole(typed, shape.span)
        if kind is str and shape.mark:
            return values.name(typed)
        if kind is str:
            return self._text(key, typed)
        if kind is Money:
            coins = self.known["coins"]
            return BAD if coins is BAD else values.money(typed, coins)
        if kind is Load:
            return values.load(typed, self.pound)
        if kind is Amount:
            return values.amount(typed)
        if kind is Percent:
            return values.percent(typed, shape.span)
        if get_origin(kind) is Literal:
            return values.choice(typed, get_args(kind))
        if kind in _PLAIN:
            return _PLAIN[kind](typed)
        name = values.name(typed)
        if kind is PlaceName and fold(name) in (*HOME_WORDS, fold(str(self.known.get("name")))):
            return None
        if kind is ItemOrKind:
            found = self.names["kind"].get(fold(name))
            if not found and (key, fold(name)) == ("of", EVERYTHING):
                return EVERYTHING
            # A base may name a kind of which the GM has kept no item.
            return found or (name if trusted else self._named("kind", name, "item or kind"))
        if kind is ItemOrCoin:
            coin = self.known["coins"] is not BAD and coin_named(name, self.known["coins"])
            return self.names["item"].get(fold(name)) or coin or self._named("item", name, "item")
        what = kind.__name__.removesuffix("Name").lower()
        return self._named(what, name, "activity" if kind is WorkName else what)

    def _named(self, table: str, name: str, what: str) -> str:
        known = self.names[table]
        if found := known.get(fold(name)):
            return found
        if fold(name) in self.removed:
            raise Refusal(f'The {what} "{name}" has been removed, so change or remove this too.')
        if what == "activity" and (meant := activities_of(name, self._activities)):
            if meant[1:]:
                raise Refusal(f'"{name}" could be {either(meant)}. Name the activity.')
            return meant[0]
        if table == "place" and not close(name, known.values()):
            raise Refusal(
                f'There is no place "{name}" among the scenario\'s own [places].',
                mend="For an outpost founded in play, give `arrive` its 'at'.",
            )
        raise Refusal(unknown(name, known.values(), what))

    def _finished(self, made: Any, typed: dict[str, Any], where: Where) -> Any:
        """Fill in what follows from the rest of an item, a settler or a command."""
        if isinstance(made, ItemSpec):
            return values.per_unit(made, typed)
        if isinstance(made, SettlerSpec) and not (made.name or "count" in typed or where.trusted):
            raise Refusal('A settler needs a "name", or a "count" of settlers to roll up.')
        if isinstance(made, Set) and made.who:
            key = values.choice(made.key, _PERSONAL)
            shape = record(SettlerSpec).fields[key].shape
            value = self.read(shape, made.value, where_in(typed, "value", where))
            value = list(value) if isinstance(value, tuple) else value
            return BAD if value is BAD else attrs.evolve(made, key=key, value=value)
        if isinstance(made, SettlerSpec | Order) and made.job is None and (made.makes or made.site):
            table, name = ("recipes", made.makes) if made.makes else ("sites", made.site)
            entries = self.known.get(table)
            if isinstance(entries, dict) and name in entries:
                return attrs.evolve(made, job=entries[name].activity)
        return made


_PLAIN: dict[Any, Any] = {
    bool: values.flag, Roll: values.roll, Any: values.for_log, HexName: read_hex,
    Packed: values.text,
}  # fmt: skip


def unknown_key(key: str, shape: Record) -> str:
    keys = [*shape.fields, *(FILE_KEYS if shape.type is Scenario else ())]
    if shape.type is Calendar:
        keys.append("file")
    if _HINTS.get(key) in keys:
        return f'There is no key "{key}". Did you mean "{_HINTS[key]}"?'
    if shape.type is not Scenario and not close(key, keys):
        if key in record(Scenario).fields or key in FILE_KEYS:
            return f'"{key}" belongs at the top of the file, above the first [table].'
        return f'There is no key "{key[: limits.NAME]}" here. Choose from {either(keys)}.'
    return unknown(key, keys, "key")
