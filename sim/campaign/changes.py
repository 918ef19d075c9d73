"""Bringing a file's items, markets, sites and rules into a run, and saying what they change."""

import copy
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from sim.core.matching import find
from sim.log.book import Entry
from sim.scenario.load import change, from_data, read_patch, to_data
from sim.scenario.model.scenario import Scenario

# How the colony began. The GM may well hand over the very file that it began from.
_OPENING = ("name", "days", "seed", "settlers", "events")
_OPENING_STORE = ("treasury", "stock")


def read_changes(scenario: Scenario, file: str | Path) -> tuple[list[Entry], list[str]]:
    """What the file changes, and notes on what was assumed in it or is of no use to a run.

    A change has a `key` (a list), `old` unless it is an addition, `new` unless it is a removal.
    """
    patch, notes = read_patch(file)
    unused = [key for key in _OPENING if patch.pop(key, None) and key in ("settlers", "events")]
    if isinstance(store := patch.get("store"), dict):
        unused += [f"store.{key}" for key in _OPENING_STORE if store.pop(key, None)]
    buildings = patch.get("buildings")
    for name, building in buildings.items() if isinstance(buildings, dict) else ():
        known = find(name, scenario.buildings)
        if known and isinstance(building, dict) and building.pop("standing", None):
            unused.append(f"buildings.{name}.standing")
    if unused:
        notes.append(
            f"Not brought in: {', '.join(unused)}. In a run that has begun, those are for "
            "`frontier record` and `frontier advance --events`."
        )
    changed = change(scenario, patch, live=True)
    return list(_differences(to_data(scenario), to_data(changed), [])), notes


def _differences(old: Entry, new: Entry, path: list[str]) -> Iterator[Entry]:
    for key in {**old, **new}:
        before, after = old.get(key, {}), new.get(key, {})  # an empty table is left out of data
        new_entry = len(path) == 1 and key not in old  # an item or a market is told as a whole
        if isinstance(before, dict) and isinstance(after, dict) and not new_entry:
            yield from _differences(before, after, [*path, key])
        elif old.get(key) != new.get(key):
            sides = {side: data[key] for side, data in (("old", old), ("new", new)) if key in data}
            yield {"key": [*path, key], **sides}


def with_changes(scenario: Scenario, changes: list[Entry]) -> Scenario:
    data = to_data(scenario)
    for each in changes:
        *path, key = each["key"]
        table = data
        for step in path:
            table = table.setdefault(step, {})
        if "new" in each:
            table[key] = copy.deepcopy(each["new"])
        else:
            table.pop(key, None)
    return from_data(data)


def without_events(scenario: Scenario, events: list[Entry]) -> Scenario:
    """The scenario with each of these, as `to_data` gives them, taken off its schedule once."""
    unwanted, kept = list(events), []
    for event in reversed(scenario.events):
        if (data := to_data(event)) in unwanted:
            unwanted.remove(data)
        else:
            kept.append(event)
    return attrs.evolve(scenario, events=tuple(reversed(kept)))


def tell(each: Entry) -> str:
    """One change, in words."""
    key = ".".join(each["key"])
    if "old" not in each:
        return f"{key}: added" if isinstance(each["new"], dict) else f"{key}: {_shown(each['new'])}"
    return f"{key}: {_shown(each.get('new', 'none'))} (was {_shown(each['old'])})"


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
