"""Changes to a run's scenario: finding them, making them and telling them.

A change has a `key` (a list), `old` unless it is an addition, and `new` unless it is a removal.
"""

import copy
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from sim.log.book import Entry
from sim.scenario.load import from_data, to_data
from sim.scenario.model.scenario import Scenario


def differences(old: Entry, new: Entry, path: Sequence[str] = ()) -> Iterator[Entry]:
    for key in {**old, **new}:
        before, after = old.get(key, {}), new.get(key, {})  # an empty table is left out of data
        new_entry = len(path) == 1 and key not in old  # an item or a market is told as a whole
        if isinstance(before, dict) and isinstance(after, dict) and not new_entry:
            yield from differences(before, after, [*path, key])
        elif old.get(key) != new.get(key):
            sides = {side: data[key] for side, data in (("old", old), ("new", new)) if key in data}
            yield {"key": [*path, key], **sides}


def with_changes(scenario: Scenario, changes: list[Entry]) -> Scenario:
    data = to_data(scenario)
    apply_to(data, changes)
    return from_data(data)


def apply_to(data: Entry, changes: Iterable[Entry]) -> None:
    for each in changes:
        *path, key = each["key"]
        table = data
        for step in path:
            table = table.setdefault(step, {})
        if "new" in each:
            table[key] = copy.deepcopy(each["new"])
        else:
            table.pop(key, None)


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
    if key == "map.drawing":
        return "map: as its file now has it"
    if "old" not in each:
        return f"{key}: added" if isinstance(each["new"], dict) else f"{key}: {shown(each['new'])}"
    return f"{key}: {shown(each.get('new'))} (was {shown(each['old'])})"


def shown(value: Any) -> str:
    if value is None:
        return "none"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
