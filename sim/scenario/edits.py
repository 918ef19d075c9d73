"""Changing a scenario that is resolved already, and what a run that has begun cannot take."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sim.scenario.checks import maps
from sim.scenario.model import limits
from sim.scenario.model.data import part_to_data, to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Shape, is_named, noun, record
from sim.scenario.toml import settings as dotted
from sim.scenario.toml.build import build, where_of
from sim.scenario.toml.faults import Fault, Faults, Table, Where, where_in
from sim.scenario.toml.merge import RESOLVED, Merger, tidy_key

_FIXED = ("settlers", "events", "calendar", "coins", "start_date")  # once a run has begun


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
    set_all(edit.tree, settings, edit.faults)
    return edit.done()


def set_all(tree: Table, settings: Sequence[str], faults: Faults) -> None:
    for setting in settings:
        where = Where(f"--set {setting[: limits.NAME]}")
        with faults.at(where):
            dotted.apply(tree, *dotted.split(setting), where, Merger(faults, respell=False))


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
        if not self.live:
            return after
        self._refuse_what_a_run_cannot_take(after)
        if _vocabulary(after) != _vocabulary(self.before):
            return build(to_data(after), RESOLVED, self.faults, begun=True)
        return after

    def _refuse_what_a_run_cannot_take(self, after: Scenario) -> None:
        for key, field in record(Scenario).fields.items():
            old, new = getattr(self.before, field.name), getattr(after, field.name)
            if old is new:
                continue
            where = where_in(self.tree, key, RESOLVED)
            where = Where("") if where.trusted else where
            if key in _FIXED and old != new:
                mend = (
                    "Use an event" if key in ("settlers", "events") else "Start a new run for that"
                )
                self.faults.add(where, f'"{key}" cannot be changed once a run has begun. {mend}.')
            for name in [name for name in old if name not in new] if is_named(field.shape) else ():
                self.faults.add(where, f'The {noun(key)} "{name}" cannot be removed from a run.')
        for path, mend in _openings(self.before, after):
            where = where_of(self.tree, path, RESOLVED)
            self.faults.add(where, f"This only says how a run begins, and this one has. {mend}.")
        for path, message in maps.upheavals(self.before, after):
            where = where_of(self.tree, path, RESOLVED)
            self.faults.add(Where("") if where.trusted else where, message)
        self.faults.refuse()


def _vocabulary(it: Scenario) -> tuple[object, ...]:
    """What the kinds of item and the fine goods follow from. Any other part may name those."""
    made = {(recipe.makes, it.activities[recipe.activity].kind) for recipe in it.recipes.values()}
    return len(it.items), {item.kind for item in it.items.values()}, made


def _openings(old: Scenario, new: Scenario) -> Iterator[Fault]:
    """The changed keys that are read on day 0 alone, and what does their work afterwards."""
    if old.seed != new.seed:
        yield ("seed",), "Use --seed"
    for key in ("treasury", "stock"):
        if getattr(old.store, key) != getattr(new.store, key):
            yield ("store", key), 'Use a "give" or "take" event'
    for name, building in new.buildings.items():
        if building.standing != old.buildings.get(name, building).standing:
            yield ("buildings", name, "standing"), 'Use a "build" event'
