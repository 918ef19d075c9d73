"""Reading a calendar's file, whichever program exported it."""

from pathlib import Path

import orjson

from sim.core.errors import Refusal
from sim.scenario.imports.exported import Imported, Node
from sim.scenario.imports.fantasy_calendar import read_fantasy_calendar
from sim.scenario.imports.simple_calendar import is_simple_calendar, read_simple_calendar
from sim.scenario.toml import files

_MEND = "Name the JSON file that Simple Calendar or Fantasy-Calendar exports."


def read_calendar(path: Path, wanted: str) -> Imported:
    """`wanted` names one of the calendars in a file that has several."""
    text, unicode = files.read_text(path)
    try:
        file = Node(orjson.loads(text))
    except orjson.JSONDecodeError as error:
        rest = text[error.pos : error.pos + 20].strip().partition("\n")[0]
        fault = f"This is not JSON, at {rest!r}." if rest else "The file is empty, or cut short."
        where = f"{path.name}, line {error.lineno}, column {error.colno}"
        raise Refusal(fault, where=where, mend=_MEND) from None
    if not isinstance(file.value, dict) or not (
        "static_data" in file.value or is_simple_calendar(file)
    ):
        raise Refusal(f"{path.name} holds no calendar that Frontier knows.", mend=_MEND)
    try:
        if "static_data" in file.value:
            found = read_fantasy_calendar(file)
        else:
            found = read_simple_calendar(file, wanted)
    except Refusal as refusal:
        raise refusal.within(path.name) from None
    if not unicode:
        found.changed.append(files.as_western(text))
    return found
