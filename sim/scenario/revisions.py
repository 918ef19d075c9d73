"""What changed from one scenario to the next, as a log holds it. docs/log.md has the forms.

The work goes by the size of the change: whatever two scenarios share is passed over.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from sim.core.errors import Refusal
from sim.scenario.checks.consistency import crowding
from sim.scenario.model import limits
from sim.scenario.model.commands import Schedulable
from sim.scenario.model.data import part_to_data, to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Lookup, Record, Shape, record

Change = dict[str, Any]


def with_scheduled(scenario: Scenario, commands: Sequence[Schedulable]) -> Scenario:
    """Refuses what would take the scenario past a limit, since it could not be read again."""
    after = attrs.evolve(scenario, events=(*scenario.events, *commands))
    if len(after.events) > limits.EVENTS:
        raise Refusal(f"A run's schedule is limited to {limits.EVENTS:,} events, past or to come.")
    for _, message in crowding(after):
        raise Refusal(message)
    return after


def changes_between(old: Scenario, new: Scenario) -> list[Change]:
    """What turns the data of `old` into that of `new`, with every table in its order."""
    rest = attrs.evolve(new, events=old.events)
    return [*_changes(record(Scenario), old, rest, []), *_of_schedule(old.events, new.events)]


def _of_schedule(old: Sequence[Schedulable], new: Sequence[Schedulable]) -> Iterator[Change]:
    kept, dropped = 0, []
    for number, event in enumerate(old):
        if kept < len(new) and (event is new[kept] or event == new[kept]):
            kept += 1
        else:
            dropped.append(number)
    if dropped:
        yield {"key": ["events"], "drop": dropped}
    if added := new[kept:]:
        yield {"key": ["events"], "add": [to_data(event) for event in added]}


def _changes(shape: Shape, old: Any, new: Any, key: list[str]) -> Iterator[Change]:
    if old is new:
        return
    if isinstance(shape, Record) and None not in (old, new):
        for name, field in shape.fields.items():
            before, after = getattr(old, field.name), getattr(new, field.name)
            was_there, is_there = (each or each != field.default for each in (before, after))
            if was_there and is_there:
                yield from _changes(field.shape, before, after, [*key, name])
            elif is_there:
                yield {"key": [*key, name], "new": part_to_data(field.shape, after)}
            elif was_there:
                yield {"key": [*key, name]}
    elif isinstance(shape, Lookup) and _keeps_order(old, new):
        yield from ({"key": [*key, str(name)]} for name in old if name not in new)
        for name, entry in new.items():
            if name not in old:
                yield {"key": [*key, str(name)], "new": part_to_data(shape.each, entry)}
            elif entry is not old[name]:
                yield from _changes(shape.each, old[name], entry, [*key, str(name)])
    elif repr(data := part_to_data(shape, new)) != repr(part_to_data(shape, old)):  # order counts
        yield {"key": key, "new": data}


def _keeps_order(old: dict[Any, Any], new: dict[Any, Any]) -> bool:
    """Whether the old entries stand as they did, and the new ones after them."""
    kept = [name for name in old if name in new]
    return kept == list(new)[: len(kept)]
