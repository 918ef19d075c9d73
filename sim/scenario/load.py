"""From the GM's files, settings and events to a resolved `Scenario`. Bad input is a `Refusal`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from sim.core import notices
from sim.core.errors import Refusal
from sim.scenario.checks import calendars, maps
from sim.scenario.checks.consistency import Fault
from sim.scenario.imports.map_notes import map_notes
from sim.scenario.inventions import invention
from sim.scenario.model import limits
from sim.scenario.model.commands import Command, Schedulable, Set
from sim.scenario.model.data import part_to_data, to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Many, Shape, is_named, noun, record
from sim.scenario.toml import files, parts
from sim.scenario.toml import settings as dotted
from sim.scenario.toml.build import STORED, C, build, build_commands, where_of
from sim.scenario.toml.faults import Faults, Faulty, Table, Where, where_in
from sim.scenario.toml.files import shipped
from sim.scenario.toml.layers import Layers
from sim.scenario.toml.merge import RESOLVED, Merger, tidy_key

__all__ = [
    "change", "change_key", "from_changed_data", "from_data", "load", "load_events",
    "load_traced", "load_with_notes", "read_command", "read_event", "read_part", "read_patch",
    "resolve", "shipped", "to_data", "with_settings",
]  # fmt: skip

_FIXED = ("settlers", "events", "calendar", "coins", "start_date")  # once a run has begun


def load(source: str | Path, settings: Sequence[str] = ()) -> Scenario:
    """The scenario in a file, or shipped under that name, with each `KEY=VALUE` applied."""
    scenario, notes = load_with_notes(source, settings)
    notices.tell_among(notes)
    return scenario


def load_with_notes(source: str | Path, settings: Sequence[str] = ()) -> tuple[Scenario, list[str]]:
    """As `load`, and what was assumed in reading its sheets and its map."""
    return load_traced(source, settings)[:2]


def load_traced(
    source: str | Path, settings: Sequence[str] = ()
) -> tuple[Scenario, list[str], Callable[[Iterable[Fault]], None]]:
    """As `load_with_notes`, and what refuses any further faults by their files and lines."""
    path = files.find_scenario(str(source), Path())
    layers = Layers()
    with notices.told_if_refused(layers.assumed):
        tree = layers.stack(*layers.read(path), (path,))
        _set_all(tree, settings, layers.faults)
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
    where = STORED
    if not isinstance(data, dict):
        raise Refusal(f"{where.origin.capitalize()} is damaged: it is not a table.")
    try:
        return build(data, where, Faults(), begun=True)
    except Faulty:
        layers = Layers()
        core, core_where = layers.read(files.CORE)
        newer = ("rules", "policy") if "terrain" in data else ("rules", "policy", "terrain")
        base = layers.lay(None, {key: core[key] for key in newer}, core_where)
        return build(layers.lay(base, data, where), where, layers.faults, begun=True)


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


def change(scenario: Scenario, patch: dict[str, Any], live: bool = False) -> Scenario:
    """The scenario with the keys of a file laid over it. Names keep their spelling.

    If it is `live`, what a run that has begun cannot take is refused.
    """
    edit = _Edit(scenario, patch, live)
    edit.merger.insists = not live  # the run's own file may remove again what is long gone
    where = patch.where if isinstance(patch, Table) else Where("")
    edit.merger.merge(record(Scenario), edit.tree, patch, where)
    return edit.done()


def change_key(scenario: Scenario, key: str, value: Any, live: bool = False) -> Scenario:
    """As `change`, for one dotted key."""
    edit = _Edit(scenario, [key], live)
    with edit.faults.at(Where(key)):
        dotted.apply(edit.tree, key, value, Where(key), edit.merger)
    return edit.done()


def with_settings(scenario: Scenario, settings: Sequence[str], live: bool = False) -> Scenario:
    """As `change`, for settings typed as `KEY=VALUE`."""
    if not settings:
        return scenario
    edit = _Edit(scenario, settings, live)
    _set_all(edit.tree, settings, edit.faults)
    return edit.done()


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


def read_patch(path: str | Path, coins: Iterable[str] = ()) -> tuple[dict[str, Any], list[str]]:
    """For `change`: what the GM's own files say, with no shipped base. Then what was assumed."""
    layers = Layers()
    with notices.told_if_refused(layers.assumed):
        patch = layers.alone(Path(path), tuple(coins))
        layers.faults.refuse()
    return patch, layers.assumed


def read_part(name: str, scenario: Scenario) -> dict[str, Any]:
    """For `change`: what the shipped part has that the scenario lacks."""
    return parts.lacking(Layers().part(name), parts.as_typed(scenario))


class _Edit:
    """A resolved scenario, opened up for changes to these top-level keys."""

    def __init__(self, scenario: Scenario, keys: Iterable[str], live: bool) -> None:
        self.before, self.live, self.faults = scenario, live, Faults()
        self.merger = Merger(self.faults, respell=False)
        self.tree, self.kept = Table(RESOLVED), list[str]()
        touched = {tidy_key(re.split("[.=]", str(key))[0]) for key in keys}
        for key, field in record(Scenario).fields.items():
            if (part := getattr(scenario, field.name)) is None:
                continue
            # A run loses no names, so the rest of it stays sound. Items name nothing else.
            if key not in touched and (live or key == "items"):
                self.kept.append(key)
                self.tree.put(key, part, RESOLVED)
            elif part or part != field.default:
                self.tree.put(key, self._opened(key, field.shape, part), RESOLVED)

    def _opened(self, key: str, shape: Shape, part: Any) -> Any:
        if key == "start_date":
            return str(self.before.date(1))
        if not (self.live and is_named(shape)):
            return self.merger.merge(shape, None, part_to_data(shape, part), RESOLVED.at(key), key)
        table = Table(RESOLVED.at(key))  # of entries that stay as they are until they are changed
        table.update(part)
        table.wheres = dict.fromkeys(part, table.where)
        return table

    def done(self) -> Scenario:
        after = build(self.tree, RESOLVED, self.faults, begun=self.live, kept=self.kept)
        for key, field in record(Scenario).fields.items() if self.live else ():
            old, new = getattr(self.before, field.name), getattr(after, field.name)
            if old is new:
                continue
            where = where_in(self.tree, key, RESOLVED)
            where = Where("") if where.trusted else where
            if key in _FIXED and old != new:
                mend = "Use an event" if key in _FIXED[:2] else "Start a new run for that"
                self.faults.add(where, f'"{key}" cannot be changed once a run has begun. {mend}.')
            for name in [name for name in old if name not in new] if is_named(field.shape) else ():
                self.faults.add(where, f'The {noun(key)} "{name}" cannot be removed from a run.')
        for path, mend in _openings(self.before, after) if self.live else ():
            where = where_of(self.tree, path, RESOLVED)
            self.faults.add(where, f"This only says how a run begins, and this one has. {mend}.")
        for path, message in maps.upheavals(self.before, after) if self.live else ():
            where = where_of(self.tree, path, RESOLVED)
            self.faults.add(Where("") if where.trusted else where, message)
        self.faults.refuse()
        if self.live and _vocabulary(after) != _vocabulary(self.before):
            return build(to_data(after), RESOLVED, self.faults, begun=True)
        return after


def _vocabulary(it: Scenario) -> tuple[object, ...]:
    """What the kinds of item and the fine goods follow from. Any other part may name those."""
    made = {(recipe.makes, it.activities[recipe.activity].kind) for recipe in it.recipes.values()}
    return len(it.items), {item.kind for item in it.items.values()}, made


def _openings(old: Scenario, new: Scenario) -> Iterator[tuple[tuple[str, ...], str]]:
    """The changed keys that are read on day 0 alone, and what does their work afterwards."""
    if old.seed != new.seed:
        yield ("seed",), "Use --seed"
    for key in ("treasury", "stock"):
        if getattr(old.store, key) != getattr(new.store, key):
            yield ("store", key), 'Use a "give" or "take" event'
    for name, building in new.buildings.items():
        if building.standing != old.buildings.get(name, building).standing:
            yield ("buildings", name, "standing"), 'Use a "build" event'


def _set_all(tree: Table, settings: Sequence[str], faults: Faults) -> None:
    for setting in settings:
        where = Where(f"--set {setting[: limits.NAME]}")
        with faults.at(where):
            dotted.apply(tree, *dotted.split(setting), where, Merger(faults, respell=False))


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
