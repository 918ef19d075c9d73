"""The calendar among a scenario's layers: its file is read, and new months replace the base's."""

from pathlib import Path
from typing import Any

import attrs

from sim.core.calendar import Calendar
from sim.core.matching import fold
from sim.core.notices import Notice
from sim.scenario.model.shapes import record
from sim.scenario.toml import files, values
from sim.scenario.toml.faults import Faults, Table, Where
from sim.scenario.toml.merge import tidy_key

_TOLD = 12  # changes to one file; more are only counted


def read_file(layer: Table, folder: Path, faults: Faults, begun: bool) -> list[str]:
    """Put what the file holds in place of its name, under the GM's own keys. Gives its losses."""
    spec = layer.get("calendar")
    if not isinstance(spec, Table) or "file" not in spec:
        return []
    from sim.scenario.imports.calendar_file import read_calendar

    before = len(faults.found)
    if "months" in spec:
        faults.add(spec.wheres["months"], 'The "file" has the months. Keep one or the other.')
    with faults.at(spec.wheres["file"]):
        path = files.find_named(values.text(spec.pop("file")), folder)
        found = read_calendar(path, values.text(spec.pop("name", "")))
    if len(faults.found) > before:
        faults.refuse()  # without the calendar, every date would seem to be a fault
    origin = Where(path.name)
    if "era" in spec and "eras" not in spec:
        found.keys["eras"], found.today = (), found.plain_today or found.today
    for key, field in record(Calendar).fields.items():  # all, so that none of a base's is left
        if key not in spec:
            spec.put(key, _typed(found.keys.get(key, field.default)), origin.at(key))
    notes: list[str] = [*found.changed[:_TOLD]]
    if found.changed[_TOLD:]:
        notes.append(f"There are {len(found.changed) - _TOLD:,} more such changes.")
    if found.left_out:
        notes.append(f"Not kept: {'; '.join(found.left_out[:_TOLD])}.")
    notes = [Notice(f"{path.name}: {note}") for note in notes]
    if found.today and not begun and "start_date" not in map(tidy_key, layer):
        layer.put("start_date", found.today, origin.at("today's date"))
        notes.append(f"{path.name}: Day 1 is its today. For another, give a `start_date`.")
    return notes


def _typed(value: Any) -> Any:
    if attrs.has(type(value)):
        return {key: each for key, each in attrs.asdict(value).items() if each is not None}
    return [_typed(each) for each in value] if isinstance(value, tuple) else value


def make_way(base: Table, layer: Table) -> None:
    """Take from `base` what belongs to the months or the seasons that `layer` replaces."""
    old, new = base.get("calendar"), layer.get("calendar")
    if not isinstance(old, dict) or not isinstance(new, dict):
        return
    if "months" in new:
        old.pop("seasons", None)
        old.pop("leap", None)
        names = [it.get("name") for it in values.listed(new["months"]) if isinstance(it, dict)]
        if not any(fold(str(name)) in fold(str(base.get("start_date"))) for name in names):
            base.pop("start_date", None)
    elif new.get("seasons"):
        for month in values.listed(old.get("months")):
            if isinstance(month, dict):
                month.pop("season", None)
