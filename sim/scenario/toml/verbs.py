"""The grammar of events: what each verb needs and takes, and the other words that a GM may use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sim.core.matching import either, fold
from sim.scenario.model.scenario import Event, SettlerSpec
from sim.scenario.model.shapes import record
from sim.scenario.toml.faults import Faults, Table


class Grammar(NamedTuple):
    needs: str  # each of these keys; "a|b" is either
    takes: str = ""
    what: str = ""  # the key that `what` stands for
    who: str = "who"  # and `who` or `name`


VERBS = {
    "give": Grammar("items|coin", "to from", what="items", who="to"),
    "take": Grammar("items|coin", "to from", what="items", who="from"),
    "arrive": Grammar("settlers", "cause", who="name"),
    "leave": Grammar("who", "cause"),
    "away": Grammar("who", "days"),
    "return": Grammar("who"),
    "kill": Grammar("who", "cause"),
    "injure": Grammar("who", "days ailment cause", what="ailment"),
    "heal": Grammar("who"),
    "spare": Grammar("who", "days"),
    "discover": Grammar("site", "who", what="site"),
    "build": Grammar("building", "done count", what="building"),
    "order": Grammar("", "who count job makes site challenges", what="job"),
    "set": Grammar("key value", "who", what="key"),
    "note": Grammar("note", "who", what="note"),
    "fortune": Grammar("fortune", what="fortune"),
}
_ALWAYS = ("do", "day", "note", "secret")
_WORDS = {
    "date": "day", "text": "note", "money": "coin", "coins": "coin", "item": "items",
    "settler": "who", "activity": "job", "recipe": "makes", "reason": "cause",
}  # fmt: skip
_GOODS_WORDS = {"purse": "coin", "treasury": "coin", "stock": "items"}
_VERBS_WORDS = {
    "give": _GOODS_WORDS,
    "take": _GOODS_WORDS,
    "arrive": {"items": "carries", "coin": "purse", "names": "settlers"},
    "order": {"order": "job", "to": "job"},
}
PERSONAL_KEY = re.compile(r"settlers\.(?P<who>.+)\.(?P<key>\w+)", re.I)  # as `--set` has it


def keys_of(verb: str) -> list[str]:
    """The keys that belong to this verb in particular."""
    return f"{VERBS[verb].needs} {VERBS[verb].takes}".replace("|", " ").split()


def in_standard_words(typed: Table, faults: Faults) -> Table:
    """The event with each key under the model's name for it, and the store where it is meant."""
    verb = fold(str(typed.get("do")))
    if verb not in VERBS:
        return typed
    grammar, event = VERBS[verb], Table(typed.where)
    words = {"who": grammar.who, "what": grammar.what or "what"}
    words["name"] = grammar.what if grammar.needs == grammar.what else grammar.who
    words |= _VERBS_WORDS.get(verb, {})
    for word, value in typed.items():
        key = words.get(_WORDS.get(word, word), _WORDS.get(word, word))
        if key in event:
            faults.add(typed.wheres[word], f'"{word}" says again what "{key}" says. Keep one.')
        event.put(key, value, typed.wheres[word])
    if verb in ("give", "take"):
        _goods(event, faults)
        if not event.get(grammar.who):
            event.put(grammar.who, "store", event.where)
    elif verb == "arrive":
        _newcomers(event)
    elif verb == "set" and "who" not in event:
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


def misuses(event: Event) -> Iterator[tuple[str, str]]:
    """Each key that the event's verb needs and lacks, or has and does not use, with a message."""
    if event.do not in VERBS:
        return
    fields = record(Event).fields
    given = [key for key, field in fields.items() if getattr(event, field.name) != field.default]
    for need in VERBS[event.do].needs.split():
        if not any(key in given for key in need.split("|")):
            wanted = either(["name", "count"] if need == "settlers" else need.split("|"))
            yield "do", f'"{event.do}" needs {wanted}. Add it.'
    own = keys_of(event.do)
    for key in given:
        if key not in (*own, *_ALWAYS) and any(key in keys_of(verb) for verb in VERBS):
            yield key, f'"{event.do}" has no use for "{key}". It takes {either(own)}.'
    if event.to and fold(event.to) == fold(event.from_):
        yield "from", 'This would go from and to the same place. Change "from" or "to".'
    if event.do == "order" and event.who and event.count:
        yield "count", 'Give "who" for one settler or "count" for so many, not both.'
