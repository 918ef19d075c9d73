"""From the GM's files, settings and events to a resolved `Scenario`. Bad input is a `Refusal`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import attrs

from sim.core import notices
from sim.core.errors import Refusal
from sim.scenario.checks import calendars
from sim.scenario.edits import change, change_key, set_all
from sim.scenario.imports.map_notes import map_notes
from sim.scenario.inventions import invention
from sim.scenario.model import limits
from sim.scenario.model.commands import Command, Schedulable, Set
from sim.scenario.model.data import to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Many, is_named, record
from sim.scenario.toml import files, parts
from sim.scenario.toml.build import STORED, C, build, build_commands, where_of
from sim.scenario.toml.faults import Fault, Faults, Faulty, Table, Where
from sim.scenario.toml.files import shipped
from sim.scenario.toml.layers import Layers
from sim.scenario.toml.merge import Merger, tidy_key

__all__ = [
    "from_changed_data", "from_data", "load", "load_events", "load_traced", "read_command",
    "read_event", "read_part", "read_patch", "resolve", "shipped", "to_data",
]  # fmt: skip


def load(source: str | Path, settings: Sequence[str] = ()) -> Scenario:
    """The scenario in a file, or shipped under that name, with each `KEY=VALUE` applied."""
    scenario, notes, _ = load_traced(source, settings)
    notices.tell_among(notes)
    return scenario


def load_traced(
    source: str | Path, settings: Sequence[str] = ()
) -> tuple[Scenario, list[str], Callable[[Iterable[Fault]], None]]:
    """As `load`, with what was assumed, and what refuses further faults by their file and line."""
    path = files.find_scenario(str(source), Path())
    layers = Layers()
    with notices.told_if_refused(layers.assumed):
        tree = layers.stack(*layers.read(path), (path,))
        set_all(tree, settings, layers.faults)
        scenario = _with_sound_events(tree, layers.faults)

    def refuse(found: Iterable[Fault]) -> None:
        for keys, message in found:
            layers.faults.add(where_of(tree, keys, tree.where), message)
        layers.faults.refuse()

    unmet = calendars.unmet_seasons(scenario.calendar, list(scenario.seasons))
    return scenario, layers.assumed + unmet + map_notes(scenario), refuse


def resolve(data: dict[str, Any]) -> Scenario:
    """The scenario that a TOML file of this data would give. Paths start in the current folder."""
    layers = Layers()
    return _with_sound_events(layers.stack(data, Where("")), layers.faults)


def from_data(data: dict[str, Any]) -> Scenario:
    """The scenario that `to_data` was given. Rules that are newer than the data come from core."""
    if not isinstance(data, dict):
        raise Refusal(f"{STORED.origin.capitalize()} is damaged: it is not a table.")
    try:
        return build(data, STORED, Faults(), begun=True)
    except Faulty:
        layers = Layers()
        core, core_where = layers.read(files.CORE)
        newer = ("rules", "policy") if "terrain" in data else ("rules", "policy", "terrain")
        base = layers.lay(None, {key: core[key] for key in newer}, core_where)
        return build(layers.lay(base, data, STORED), STORED, layers.faults, begun=True)


def from_changed_data(data: dict[str, Any], old_data: dict[str, Any], old: Scenario) -> Scenario:
    """As `from_data`, but the very objects that `old` was read from are not read again."""
    tree, kept = dict(data), []
    for key, field in record(Scenario).fields.items():
        now, before, part = data.get(key), old_data.get(key), getattr(old, field.name)
        if now is before and part is not None:
            tree[key] = part
            kept.append(key)
        elif now and before and key == "events":
            read = dict(zip(map(id, before), part, strict=True))
            tree[key] = [read.get(id(event), event) for event in now]
        elif now and before and is_named(field.shape):
            same = (name for name in part if name in now and now[name] is before.get(name))
            tree[key] = now | {name: part[name] for name in same}
    return build(tree, STORED, Faults(), begun=True, kept=kept)


def read_event(scenario: Scenario, data: dict[str, Any], today: int = 0) -> Schedulable:
    """One event, as `[[events]]` has them. A date with no year is the next after day `today`."""
    return _commands(Schedulable, scenario, data, Where(""), today, Faults())[0]


def read_command(scenario: Scenario, data: dict[str, Any], today: int = 0) -> Command:
    """As `read_event`, but it may be one that cannot be scheduled."""
    return _commands(Command, scenario, data, Where(""), today, Faults())[0]


def load_events(scenario: Scenario, path: str | Path, today: int = 0) -> tuple[Schedulable, ...]:
    """The `[[events]]` of a file that holds nothing else."""
    faults = Faults()
    data, where = files.read_toml(Path(path), faults)
    keys = [key for key in data if tidy_key(key) == "events"][:1]
    if others := [key for key in data if key not in keys]:
        raise Refusal(f"{where.at(others[0])}: This file can hold only [[events]].")
    if not keys:
        raise Refusal(f"{path} has no events. Begin each with a line that reads [[events]].")
    return _commands(Schedulable, scenario, data[keys[0]], where.at(keys[0]), today, faults)


def read_patch(
    path: str | Path, coins: Iterable[str] = (), sheet: str = "catalogue"
) -> tuple[dict[str, Any], list[str]]:
    """For `change`: what the GM's own files say, with no shipped base. Then what was assumed."""
    layers = Layers()
    with notices.told_if_refused(layers.assumed):
        patch = layers.alone(Path(path), tuple(coins), sheet)
        layers.faults.refuse()
    return patch, layers.assumed


def read_part(name: str, scenario: Scenario) -> dict[str, Any]:
    """For `change`: what the shipped part, or one "part/entry", has that the scenario lacks."""
    part, _, entry = name.partition("/")
    return parts.lacking(parts.picked(Layers().part(part), [entry]), parts.as_had(scenario))


def _with_sound_events(tree: Table, faults: Faults) -> Scenario:
    scenario = build(tree, tree.where, faults)
    _try_changes(scenario, scenario.events, tree.get("events", []), faults)
    return scenario


def _commands(
    family: type[C], scenario: Scenario, typed: Any, where: Where, today: int, faults: Faults
) -> tuple[C, ...]:
    merged = Merger(faults).merge(Many(record(family)), None, typed, where)
    if not isinstance(merged, list) or len(merged) > limits.EVENTS:
        raise Refusal(f"{where}: This must be up to {limits.EVENTS:,} tables headed [[events]].")
    events = tuple(build_commands(family, scenario, merged, where, faults, today))
    faults.refuse()
    _try_changes(scenario, events, merged, faults)
    return events


def _try_changes(
    scenario: Scenario, events: Sequence[Command], typed: list[Table], faults: Faults
) -> None:
    """Refuse now a change of the scenario that would fail on its day."""
    scenario = today = attrs.evolve(scenario, settlers=(), events=())
    pairs = zip(events, typed, strict=True)
    changes = [(it, table) for it, table in pairs if isinstance(it, Schedulable) and it.rebuilds()]
    for event, table in sorted(changes, key=lambda pair: pair[0].day or 0):
        try:
            if isinstance(event, Set):
                scenario = change_key(scenario, event.key, event.value, live=True)
            elif patch := invention(event, today):
                scenario = change(scenario, patch, live=True)
        except Refusal as refusal:
            faults.add(table.wheres.get("key", table.where), str(refusal))
    faults.refuse()
