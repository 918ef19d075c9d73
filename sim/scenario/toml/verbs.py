"""A command as it is typed in a file: the other words that a GM may use, and misused keys."""

import re
from collections.abc import Iterator
from typing import Any

from sim.core.matching import either, fold
from sim.scenario.model.commands import Arrive, Schedulable, Set, Transfer
from sim.scenario.model.shapes import Record, record
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.toml.faults import Faults, Table, Where

_ALWAYS = ("do", "day", "note", "secret")
# For any verb. A verb's own `aliases` may lead on from these.
_ALIASES = {
    "date": "day", "text": "note", "money": "coin", "coins": "coin", "item": "items",
    "settler": "who", "activity": "job", "recipe": "makes", "reason": "cause",
}  # fmt: skip
_DICE = r"\d*[dD]\d+(?: ?[+-] ?\d+)?"
PERSONAL_KEY = re.compile(r"settlers\.(?P<who>.+)\.(?P<key>\w+)", re.I)  # as `--set` has it


def in_standard_words(shape: Record, typed: Table, faults: Faults) -> Table:
    """The command with each key under its class's name for it."""
    kind, event = shape.type, Table(typed.where)
    aliases = {"name": kind.aliases.get("who", "who"), **kind.aliases}
    for word, value in typed.items():
        key = word if word in shape.fields else _ALIASES.get(word, word)
        key = key if key in shape.fields else aliases.get(key, key)
        if key in event:
            faults.add(typed.wheres[word], f'"{word}" says again what "{key}" says. Keep one.')
        event.put(key, value, typed.wheres[word])
    if issubclass(kind, Transfer):
        _goods(event, faults)
    elif kind is Arrive:
        _newcomers(event)
        _one_place(event)
    elif kind is Set and "who" not in event:
        found = PERSONAL_KEY.fullmatch(str(event.get("key")))
        for key, part in found.groupdict().items() if found else ():
            event.put(key, part, event.wheres["key"])
    return event


def _newcomers(event: Table) -> None:
    """A settler's own keys may stand in the event, and then hold for each name in a list."""
    if type(event.get("settlers")) is int and "count" not in event:
        event.put("count", event.pop("settlers"), event.wheres["settlers"])
    if "settlers" in event:
        return
    keys = [key for key in event if key in record(SettlerSpec).fields and key not in _ALWAYS]
    own = {key: event.pop(key) for key in keys}
    names = own.get("name")
    newcomers = []
    for each in [own | {"name": name} for name in names] if isinstance(names, list) else [own]:
        newcomers.append(Table(event.where))
        for key, value in each.items():
            newcomers[-1].put(key, value, event.wheres[key])
    if own:
        event.put("settlers", newcomers, event.where)


def _one_place(event: Table) -> None:
    """A `place` that all the newcomers have is the event's `at`, which may be founded in play."""
    newcomers = event.get("settlers")
    if "at" in event or not isinstance(newcomers, list) or not newcomers:
        return
    places = [each.get("place") if isinstance(each, dict) else None for each in newcomers]
    if places[0] and places.count(places[0]) == len(places):
        event.put("at", places[0], event.where)
        event["settlers"] = [_without(each, "place", event.where) for each in newcomers]


def _without(table: dict[str, Any], unwanted: str, where: Where) -> Table:
    kept = Table(getattr(table, "where", where))
    for key, value in table.items():
        if key != unwanted:
            kept.put(key, value, getattr(table, "wheres", {}).get(key, where))
    return kept


def _goods(event: Table, faults: Faults) -> None:
    items = event.get("items")
    if isinstance(items, str) and "count" in event:
        event["items"] = {items: event.pop("count")}
    elif isinstance(items, dict):
        for name in [name for name in items if fold(str(name)) == "coin"]:
            if "coin" in event:
                faults.add(event.wheres["items"], "The coin is given twice. Keep one.")
            event.put("coin", items[name], event.wheres["items"].at(name))
            event["items"] = {other: count for other, count in items.items() if other != name}
    _dice(event, faults)


def _dice(event: Table, faults: Faults) -> None:
    """Dice may stand for a count or a sum: items = { rations = "2d6" }, coin = "3d10 gp"."""
    items, dice = event.get("items"), Table(event.where)
    for name, count in items.items() if isinstance(items, dict) else ():
        if isinstance(count, str) and re.fullmatch(_DICE, count):
            dice.put(name, count, event.wheres["items"].at(name))
    if dice and isinstance(items, dict):
        event["items"] = {name: count for name, count in items.items() if name not in dice}
    if found := re.fullmatch(rf"({_DICE}) (.+)", str(event.get("coin"))):
        dice.put(found[2], found[1], event.wheres["coin"])
        del event["coin"]
    if dice and "dice" in event:
        faults.add(event.wheres["dice"], "Dice are given in two places. Keep them in one.")
    elif dice:
        event.put("dice", dice, event.where)


def keys_in_use(shape: Record, typed: dict[str, Any]) -> list[str]:
    """Those that say something. An empty key is as good as none, even if it is another verb's."""

    def is_blank(key: str, value: Any) -> bool:
        if key in shape.fields:
            return value == "" and shape.fields[key].shape[0] is str
        other = record(Schedulable).fields.get(key)
        return other is not None and value in (other.default, [])

    return [key for key, value in typed.items() if key != "do" and not is_blank(key, value)]


def misuses(shape: Record, keys: list[str]) -> Iterator[tuple[str, str]]:
    """Each key that the verb needs and lacks, or that is another verb's, with a message."""
    do = shape.type.do
    for key in shape.required:
        if key not in keys:
            yield "do", f'"{do}" needs "{key}". Add it.'
    for key in keys:
        if key not in shape.fields and key in record(Schedulable).fields:
            own = [key for key in shape.fields if key not in _ALWAYS]
            yield key, f'"{do}" has no use for "{key}". It takes {either(own)}.'
