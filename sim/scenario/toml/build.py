"""Reading a whole scenario, each part after those that it depends on, and checking it."""

from collections.abc import Container, Iterable
from typing import Any, TypeVar

import attrs

from sim.core.errors import Refusal
from sim.core.matching import find, fold
from sim.scenario.checks import calendars, consistency, matters, places
from sim.scenario.model import limits
from sim.scenario.model.commands import Command, Schedulable
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import is_named, record
from sim.scenario.toml import maps, parts, values
from sim.scenario.toml.faults import Fault, Faults, Faulty, Key, Table, Where, where_in
from sim.scenario.toml.reader import BAD, Reader

C = TypeVar("C", bound=Command)
STORED = Where("the scenario stored in the log", trusted=True)
_FIRST = ("coins", "calendar", "start_date", "items")
_LAST = ("settlers", "events")
_MOST = {
    "items": limits.ITEMS,
    "settlers": limits.SETTLERS,
    "events": limits.EVENTS,
    "hexes": limits.HEXES,
}


def build(
    tree: dict[str, Any],
    where: Where,
    faults: Faults,
    begun: bool = False,
    kept: Container[str] = (),
) -> Scenario:
    """The scenario that the merged tables describe, or a Refusal with all of their faults.

    It is `begun` if a run is being played under it. The `kept` keys hold what was read before.
    """
    before = len(faults.found)
    while True:
        try:
            return _build(tree, where, faults, begun, kept)
        except Faulty:
            if not parts.drop_orphans(tree, [at for at, _ in faults.found[before:]], begun):
                raise
            found = faults.found[before:]
            del faults.found[before:]  # any that remain will be found again
            _refuse_if_asked_for(tree, found, faults)


def _refuse_if_asked_for(tree: Any, found: list[tuple[Where, str]], faults: Faults) -> None:
    for at, message in found:
        asked = faults.asked_for.get(at.path[:2])
        if asked and at.path[1] not in tree[at.path[0]]:
            if message.startswith("There is no role"):  # it has them from the matter before
                why = f'"{at.path[1]}" is a sequel. Take the matter that its story begins with.'
            else:
                lack = f'This brings in "{at.path[1]}", which names what the scenario lacks.'
                why = f"{lack} {message} Add that, or take the entry out of `parts`."
            faults.add(asked, why)
            faults.refuse()


def _build(
    tree: dict[str, Any], where: Where, faults: Faults, begun: bool, kept: Container[str]
) -> Scenario:
    shape, reader = record(Scenario), Reader(faults)
    known = reader.known

    def read(keys: Iterable[str]) -> None:
        keys = [key for key in keys if key in tree]
        known.update({shape.fields[key].name: tree[key] for key in keys if key in kept})
        known.update(reader.fields(shape, tree, where, [key for key in keys if key not in kept]))

    def note(found: Iterable[Fault]) -> bool:
        before = len(faults.found)
        for path, message in found:
            faults.add(where_of(tree, path, where), message)
        return len(faults.found) > before

    if note(_too_many(tree)):
        faults.refuse()
    _name_products(tree)
    if tree.get("households") is False and not begun:  # in a run, it would leave children unraised
        del tree["households"]
    maps.settle(tree)
    parts.drop_unmapped(tree)
    reader.learn_names(tree)
    read(["coins"])
    if known.setdefault("coins", BAD) is not BAD and note(consistency.coins(known["coins"])):
        known["coins"] = BAD
    read(["calendar"])
    if known.setdefault("calendar", BAD) is not BAD and "calendar" not in kept:
        if note(calendars.faults(known["calendar"])):
            known["calendar"] = BAD
        else:
            calendar = calendars.tidied(known["calendar"], reader.names["season"])
            known["calendar"] = calendars.begun_on(calendar, tree.get("start_date"))
    reader.pound = tree["rules"].load.pound if "rules" in kept else _pound(tree)
    read(["start_date", "items"])
    _learn_kinds(reader)
    read(key for key in tree if key not in _FIRST + _LAST)
    _learn_fine_goods(reader)
    read(_LAST)
    complete = reader.complete(shape, tree, where)
    sound = {name: value for name, value in known.items() if value is not BAD}
    required: dict[str, Any] = dict.fromkeys(shape.required)
    scenario = Scenario(**(required | sound))
    whole = complete and not faults.found
    checked = where is STORED  # before it was stored, so what is slow to check is not again
    note(consistency.scenario(scenario, whole))
    if whole and not checked:
        note(consistency.conditions(scenario))
    if not (faults.found or checked or "matters" in kept):
        note(matters.faults(scenario))
    if not (begun or faults.found):
        note(consistency.journeys(scenario))
    if not begun:
        note(consistency.orders(scenario, scenario))
    faults.refuse()
    return scenario


def build_commands(
    family: type[C], scenario: Scenario, typed: list[Any], where: Where, faults: Faults, today: int
) -> list[C]:
    """Those of the merged commands that are sound. The others' faults are noted."""
    reader = Reader(faults)
    reader.known = attrs.asdict(scenario, recurse=False)
    reader.pound, reader.today = scenario.rules.load.pound, today
    reader.learn_names(reader.known)
    _learn_kinds(reader)
    _learn_fine_goods(reader)
    events = []
    for n, each in enumerate(typed):
        here = where_in(typed, n, where)
        if (event := reader.read(record(family), each, here)) is not BAD:
            for path, message in [
                *consistency.command(event, scenario),
                *consistency.orders(event, scenario),
                *(places.journey(event, scenario) if _is_later(event, today) else ()),
            ]:
                faults.add(where_of(each, path, here), message)
            events.append(event)
    return events


def _is_later(event: Command, today: int) -> bool:
    """What is for today is refused by the engine, which knows more."""
    return isinstance(event, Schedulable) and (event.day or 0) > today


def _too_many(tree: dict[str, Any]) -> Iterable[Fault]:
    for key, field in record(Scenario).fields.items():
        limit = _MOST.get(key, limits.ENTRIES)
        counted = key in _MOST or is_named(field.shape)
        if counted and isinstance(tree.get(key), dict | list) and len(tree[key]) > limit:
            yield (key,), f"There are {len(tree[key]):,} of these, past the limit of {limit:,}."


def _name_products(tree: dict[str, Any]) -> None:
    """A recipe makes what it is named after, and goes when that item is removed."""
    recipes = tree.get("recipes")
    if not isinstance(recipes, Table):
        return
    removed = getattr(tree.get("items"), "removed", ())
    for name, recipe in list(recipes.items()):
        if isinstance(recipe, Table):
            if "makes" not in recipe:
                recipe.put("makes", name, recipe.where)
            if recipe.where.trusted and fold(str(recipe["makes"])) in removed:
                del recipes[name]


def _pound(tree: Any) -> int:
    try:
        return values.load(tree["rules"]["load"]["pound"], 100)
    except (KeyError, TypeError, Refusal):
        return 100  # the fault is noted when the rules are read


def _learn_kinds(reader: Reader) -> None:
    items = reader.known.get("items")
    kinds = [item.kind for item in items.values() if item.kind] if isinstance(items, dict) else []
    reader.learn("kind", ["food", "coin", *dict.fromkeys(kinds)])
    reader.names["kind"] = reader.names["item"] | reader.names["kind"]


def _learn_fine_goods(reader: Reader) -> None:
    recipes, activities = reader.known.get("recipes"), reader.known.get("activities")
    if isinstance(recipes, dict) and isinstance(activities, dict):
        crafts = [name for name, activity in activities.items() if activity.kind == "craft"]
        fine = [f"fine {r.makes}" for r in recipes.values() if r.activity in crafts]
        reader.learn("item", fine)
        reader.learn("kind", fine)


def where_of(tree: Any, path: tuple[Key, ...], where: Where) -> Where:
    """Where the thing at `path` was typed, or else the nearest table round it."""
    for key in path:
        if isinstance(tree, dict) and isinstance(key, str):
            if key not in tree and (key := find(key, tree) or "") not in tree:
                break
        elif not (isinstance(tree, list) and isinstance(key, int) and key < len(tree)):
            break
        where, tree = where_in(tree, key, where), tree[key]
    return where
