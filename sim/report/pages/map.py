"""A map in little room, as templates/map/land.js reads it."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from sim.core.hexes import neighbours, position
from sim.core.units import WHOLE
from sim.views.map import WAYS, MapView
from sim.world.map.chart import COAST

FIRST_CELL = ord("#")


def map_data(map: MapView, known: Iterable[tuple[int, list[str]]], players: bool) -> dict[str, Any]:
    """`known` has the hexes that became so on each day. Only terrains that it has are named."""
    hexes = list(map.hexes())
    used = {hex.terrain for hex in hexes}
    terrains = {name: spec for name, spec in map.terrain.items() if name in used}
    letters = {name: chr(FIRST_CELL + n) for n, name in enumerate(terrains)}
    columns = []
    for column, its in groupby(hexes, key=lambda hex: position(hex.hex)[0]):
        cells = {position(hex.hex)[1]: letters[hex.terrain] for hex in its}
        rows = range(min(cells), max(cells) + 1)
        columns.append((column, rows.start, "".join(cells.get(row, " ") for row in rows)))
    steps = {kind: map.steps(kind) for kind in WAYS}
    drawn = {(hex, kind) for kind in WAYS for step in steps[kind] for hex in step}
    notes = []
    for hex, _, name, features, secrets, gm_only, note in hexes:
        # The page works out the rest from the water and the ways.
        rest = [each for each in features if each != COAST and (hex, each) not in drawn]
        if name or rest or secrets or gm_only or note:
            notes.append((hex, name, rest, secrets, gm_only, note))
    return {
        "players": players,
        "miles": map.miles,
        "home": map.at,
        "terrains": [
            {"name": name, "lies": spec.lies, "speed": round(100 * spec.speed / WHOLE)}
            for name, spec in terrains.items()
        ],
        "columns": columns,
        "notes": notes,
        # Each step is a hex, and a digit for the side that it leaves by.
        "ways": {
            kind: " ".join(f"{one}{neighbours(one).index(other)}" for one, other in its)
            for kind, its in steps.items()
        },
        "known": [(day, " ".join(fresh)) for day, fresh in known],
    }
