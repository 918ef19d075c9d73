"""The grammar of events: what each verb needs and takes, and the other words that a GM may use."""

from collections.abc import Iterator
from typing import NamedTuple

from sim.scenario.faults import Faults, Table
from sim.scenario.matching import either, fold
from sim.scenario.model import Event, SettlerSpec
from sim.scenario.shapes import record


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
_ARRIVALS_WORDS = {"items": "carries", "coin": "purse"}


def keys_of(verb: str) -> list[str]:
    """The keys that belong to this verb in particular."""
    return f"{VERBS[verb].needs} {VERBS[verb].takes}".replace("|", " ").split()


def in_standard_words(typed: Table, faults: Faults) -> Table:
    """The event with each key under the model's name for it, and the store where it is meant."""
    verb = fold(str(typed.get("do")))
    if verb not in VERBS:
        return typed
    grammar, event = VERBS[verb], Table(typed.place)
    words = {"who": grammar.who, "what": grammar.what or "what"}
    words["name"] = grammar.what if grammar.needs == grammar.what else grammar.who
    words |= _ARRIVALS_WORDS if verb == "arrive" else {}
    for word, value in typed.items():
        key = words.get(_WORDS.get(word, word), _WORDS.get(word, word))
        if key in event:
            faults.add(typed.places[word], f'"{word}" says again what "{key}" says. Keep one.')
        event.put(key, value, typed.places[word])
    if verb in ("give", "take"):
        _goods(event, faults)
        if not event.get(grammar.who):
            event.put(grammar.who, "store", event.place)
    elif verb == "arrive" and "settlers" not in event:
        newcomer = Table(event.place)
        for key in [key for key in event if key in record(SettlerSpec).fields]:
            if key not in _ALWAYS:
                newcomer.put(key, event.pop(key), event.places[key])
        if newcomer:
            event.put("settlers", [newcomer], event.place)
    return event


def _goods(event: Table, faults: Faults) -> None:
    items = event.get("items")
    if isinstance(items, str) and "count" in event:
        event["items"] = {items: event.pop("count")}
    elif isinstance(items, dict):
        for name in [name for name in items if fold(str(name)) == "coin"]:
            if "coin" in event:
                faults.add(event.places["items"], "The coin is given twice. Keep one.")
            event.put("coin", items[name], event.places["items"].at(name))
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
