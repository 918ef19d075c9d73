"""What is new in a file that is brought into a run.

The run may differ from the file because the file was edited, or because the run was changed. Only
the first is brought in, so each value is compared with what files have said of it before.
"""

import contextlib
import copy
import os
from pathlib import Path
from typing import Any

import attrs

from sim.campaign.changes import apply_to, differences, shown, tell, with_changes
from sim.core.command_line import command
from sim.core.errors import Refusal
from sim.core.matching import close, either, find, match, some
from sim.events import RunStarted
from sim.log.book import Entry
from sim.log.run import Run
from sim.scenario.edits import change
from sim.scenario.imports.map_notes import map_notes
from sim.scenario.load import from_data, read_command, read_part, read_patch, to_data
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import noun
from sim.scenario.toml import files

# How the colony began. The GM may well hand over the very file that it began from.
_OPENING = ("name", "days", "seed", "settlers", "events")
_OPENING_STORE = ("treasury", "stock")
LISTED = 8  # values that the run keeps, or people; more are counted
_ROSTERS = ("roster", "settlers")  # in a file's name
_OF_ANYTHING = ("name", "count", "note", "secret", "place")  # columns that a list of goods may have


@attrs.frozen
class Update:
    request: Entry | None  # None if the file has nothing new
    text: str
    notes: list[str]


def part_meant(run: str | Path, typed: str | Path, surely: bool) -> str | None:
    """The shipped part of that name, or None for a file. It refuses to guess between the two."""
    parts = files.shipped_parts()
    whole, _, entry = str(typed).partition("/")
    if entry and whole in parts and (surely or not Path(whole).exists()):
        return str(typed)
    if surely:
        return match(str(typed), parts, "shipped part")
    if isinstance(typed, Path):
        return None
    if part := find(typed, parts):
        if own := files.find_file(typed, Path()) or files.find_file(f"{typed}.toml", Path()):
            raise Refusal(
                f'"{typed}" could be your file {own.name} or the shipped part.',
                mend=f"For the file, write ./{own.name} in its place. For the part",
                command=["update", os.fspath(run), part, "--part"],
            )
    elif not (Path(typed).suffix or Path(typed).exists()) and (near := close(typed, parts)):
        raise Refusal(f'There is no file or part "{typed}".', mend=f"Did you mean {either(near)}?")
    return part


def read_shipped(run: Run, part: str) -> Update:
    """What the run lacks of a part. What it once had, and the GM has changed since, stays so."""
    scenario, name = run.book.scenario, f"part:{part}"
    patch = read_part(part, scenario)
    asked = [(table, each) for table in patch for each in patch[table]] if "/" in part else []
    changed = change(scenario, patch, live=True)
    if dropped := [each for table, each in asked if each not in getattr(changed, table)]:
        raise Refusal(
            f'"{dropped[0]}" needs something that this run lacks.',
            mend=f'To see what, `check` your scenario with parts = ["{part}"].',
        )
    said, _ = _said_before(run, name)
    found = differences(to_data(scenario), to_data(changed))
    changes = [each for each in found if not _says(said, each)]
    if not changes:
        return Update(None, "", [f'The run lacks nothing of the part "{part}".'])
    entries: dict[str, list[str]] = {}
    notes = []
    for each in changes:
        if each["key"][0] in ("growth", "households"):
            continue  # their numbers are in the manual
        if len(each["key"]) == 2 and isinstance(each["new"], dict):
            entries.setdefault(each["key"][0], []).append(each["key"][1])
        elif each["key"][0] != "map":  # which is told as it turns out
            notes.append(tell(each))
    added = [
        f"{len(names)} {table if names[1:] else noun(table)}" for table, names in entries.items()
    ]
    if added[2:]:
        added = [", ".join(added[:-1]), added[-1]]
    notes += [f"Added {' and '.join(added)}."] if added else []
    notes += _held_back(run, changed) if "stages" in entries else []
    if changed.households and not scenario.households:
        tie = command("record", run.folder, "tie", "WHO", "and", "WHO", "as", "partners")
        notes.append(f"Every settler now has an age and a want. To give them kin: {tie}")
    return Update({"do": "update", "changes": changes, "file": name}, f"update {part}", notes)


def _held_back(run: Run, scenario: Scenario) -> list[str]:
    """A part changes nothing that the run has, so the GM is told of what would stop its growth."""
    arrivals = scenario.rules.arrivals
    if not arrivals.every:
        mend = command("record", run.folder, "set", "rules.arrivals.every=30")
        return [f"No newcomers come by themselves in this run. To have word bring them: {mend}"]
    if arrivals.most:
        mend = command("record", run.folder, "set", "rules.arrivals.most=0")
        limit = f"Newcomers still stop at {arrivals.most:,} people"
        return [f"{limit}. To leave that to land, food and renown: {mend}"]
    return []


def read_update(run: Run, file: str | Path) -> Update:
    scenario = run.book.scenario
    try:
        patch, asides = read_patch(file, scenario.coins)
    except Refusal:
        if roster := _as_roster(file, scenario):
            return _newcomers(run, file, *roster)
        raise
    # A whole scenario is taken for the run's own under any name. Other files go by theirs.
    name = "" if "name" in patch or "settlers" in patch else _plain_name(file)
    asides += _drop_openings(patch, scenario)
    by_this, by_any = _said_before(run, name)
    changed = change(scenario, patch, live=True)
    today, wanted = to_data(scenario), to_data(changed)
    asides += map_notes(changed) if "map" in patch else []

    changes: list[Entry] = []
    kept: list[Entry] = []
    for each in differences(today, wanted):
        is_old = _says(by_this, each) or _says(by_any, each)
        (kept if is_old else changes).append(each)
    # Edits that change nothing today must not pass for new ones later.
    agreed = _agreed(scenario, patch, by_this)
    noted = agreed + [each for each in kept if not _says(by_this, each)]
    news = changes or [each for each in agreed if not _says(by_any, each)]

    notes = [tell(each) for each in changes] or ["Nothing in it is new to the run."]
    notes += _tell_kept(kept) + asides
    if not news:
        return Update(None, "", notes)
    keys = [".".join(each["key"]) for each in news]
    request = {"do": "update", "changes": changes, "file": name}
    return Update(request | ({"noted": noted} if noted else {}), f"update {some(keys, 3)}", notes)


def _as_roster(file: str | Path, scenario: Scenario) -> tuple[list[Entry], list[str]] | None:
    """The people of a sheet and what was assumed, if it is surely no faulty catalogue."""
    if Path(file).suffix.lower() not in files.SHEET_SUFFIXES:
        return None
    called_so = any(word in _plain_name(file) for word in _ROSTERS)
    try:
        patch, asides = read_patch(file, scenario.coins, "roster")
    except Refusal:
        if called_so:
            raise
        return None
    people = patch.get("settlers", [])
    is_of_people = any(key not in _OF_ANYTHING for person in people for key in person)
    return (people, asides) if called_so or is_of_people else None


def _newcomers(run: Run, file: str | Path, people: list[Entry], asides: list[str]) -> Update:
    """Those whom the run has never had, and does not expect, arrive today."""
    book = run.book
    had = [*book.settlers, *book.renamed, *(one.name for one in book.scenario.newcomers)]
    named = [person for person in people if person.get("name")]
    new = [person for person in named if not find(person["name"], had)]
    notes = [] if new else ["Nobody in it is new to the run."]
    if old := [person["name"] for person in named if person not in new]:
        notes.append(f"Left as they are: {some(old, LISTED)}. To change one, record a `set`.")
    if count := sum(person.get("count", 0) for person in people):
        mend = command("record", run.folder, "arrive", count)
        notes.append(f"Rows with no name may have come already. To bring them: {mend}")
    if not new:
        return Update(None, "", notes + asides)
    arrival = read_command(book.scenario, {"do": "arrive", "settlers": new}, book.day)
    names = some([person["name"] for person in new], LISTED)
    return Update(to_data(arrival), f"update {Path(file).name}: arrive {names}", notes + asides)


def undoing_settings(begun: Scenario, written: Scenario) -> list[Entry]:
    """The changes that lead from the scenario that a run begins with back to that of its file."""
    found = differences(to_data(begun), to_data(written))
    return [each for each in found if each["key"][0] not in _OPENING]


def _plain_name(file: str | Path) -> str:
    return Path(file).name.casefold().encode("utf-8", "replace").decode()


def _drop_openings(patch: Entry, scenario: Scenario) -> list[str]:
    """Take out what is of no use to a run that has begun, and give a note of it."""
    unused = [key for key in _OPENING if patch.pop(key, None) and key in ("settlers", "events")]
    if isinstance(store := patch.get("store"), dict):
        unused += [f"store.{key}" for key in _OPENING_STORE if store.pop(key, None)]
    buildings = patch.get("buildings")
    for name, building in buildings.items() if isinstance(buildings, dict) else ():
        known = find(name, scenario.buildings)
        if known and isinstance(building, dict) and building.pop("standing", None):
            unused.append(f"buildings.{name}.standing")
    if not unused:
        return []
    return [
        f"Not brought in: {', '.join(unused)}. In a run that has begun, those are for "
        "records and scheduled events."
    ]


def _said_before(run: Run, name: str) -> tuple[Entry, Entry]:
    """The scenario as the file of this name last had it, and as all files together have."""
    header = RunStarted.of(run.header())
    by_this = to_data(from_data(header.scenario))
    apply_to(by_this, header.as_written)
    by_any = copy.deepcopy(by_this)
    for request in (record["request"] for record in run.book.records):
        if request.get("do") == "update":
            said = request["changes"] + request.get("noted", [])
            apply_to(by_any, said)
            if request.get("file") == name:
                apply_to(by_this, said)
    return by_this, by_any


def _value(data: Any, key: list[str]) -> Any:
    for step in key:
        data = data.get(step) if isinstance(data, dict) else None
    return data


def _says(data: Entry, each: Entry) -> bool:
    return bool(_value(data, each["key"]) == each.get("new"))


def _agreed(scenario: Scenario, patch: Entry, said: Entry) -> list[Entry]:
    """Where the file has been edited to the very value that the run has already.

    The run is put back to what was `said`, to see which of its values the file then restores.
    """
    today = to_data(scenario)
    back = [
        each
        for each in differences(today, said)
        if each["key"][0] in patch
        and not (len(each["key"]) == 2 and isinstance(each.get("old"), dict))
    ]
    if back:
        with contextlib.suppress(Refusal):  # old and new values need not fit together
            before = with_changes(scenario, back)
            found = differences(to_data(before), to_data(change(before, patch, live=True)))
            return [each for each in found if _says(today, each)]
    return []


def _tell_kept(kept: list[Entry]) -> list[str]:
    notes = [
        f"{'.'.join(each['key'])} stays {shown(each.get('old'))}, as it was changed in the run. "
        f"The file's {shown(each.get('new'))} is not new."
        for each in kept[:LISTED]
    ]
    if more := len(kept[LISTED:]):
        notes.append(f"So do {more:,} more values." if more > 1 else "So does one more value.")
    if kept:
        notes.append("To go back to a value of the file's, record a `set`.")
    return notes
