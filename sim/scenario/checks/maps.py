"""Parts of a map that do not fit together, and what a run that has begun cannot take."""

from collections.abc import Iterator

from sim.core.errors import Refusal
from sim.core.hexes import position, read_waypoints
from sim.scenario.imports.drawing import check_size, filled_in, unpacked
from sim.scenario.model.maps import MapSpec
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml.faults import Fault


def faults(it: Scenario) -> Iterator[Fault]:
    if (spec := it.map) is None:
        return
    if spec.file and spec.size:
        yield ("map", "size"), 'Give a "file" to read or a "size" to roll, not both.'
    elif spec.file and spec.drawing is None:
        yield ("map", "file"), "This names a file, so it can only be given in a scenario's file."
    elif spec.size and len(spec.size) != 2:
        yield ("map", "size"), "Give the columns and the rows, as in size = [20, 15]."
    elif not (spec.drawing or spec.size or it.hexes):
        yield ("map",), 'Give the map a "file", a size = [20, 15] to roll, or some [hexes].'
    elif spec.home and not is_on_map(it, spec, spec.home):
        yield ("map", "home"), f"Hex {spec.home} is not on the map. Choose one that is."
    walkable = [terrain for terrain in it.terrain.values() if terrain.speed]
    if not walkable:
        yield ("terrain",), 'A map needs a terrain that can be walked, with a "speed" above 0.'
    elif spec.size and not any(each.share and each.lies != "water" for each in walkable):
        yield ("terrain",), 'To roll a land, give a "share" to a terrain that can be walked.'
    for key, ways in (("roads", spec.roads), ("rivers", spec.rivers)):
        try:
            filled_in([read_waypoints(way) for way in ways])
        except Refusal as refusal:
            yield ("map", key), str(refusal)
    if it.hexes:
        columns, rows = zip(*map(position, it.hexes), strict=True)
        try:
            check_size(max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
        except Refusal as refusal:
            yield ("hexes",), str(refusal)


def is_on_map(it: Scenario, spec: MapSpec, hex: str) -> bool:
    if hex in it.hexes:
        return True
    if spec.size:
        return all(1 <= at <= most for at, most in zip(position(hex), spec.size, strict=True))
    return unpacked(spec.drawing).kind(hex) >= 0


def upheavals(old: Scenario, new: Scenario) -> Iterator[Fault]:
    """Changes that would move the land from under a run's people."""
    if old.map is None:
        return
    if new.map is None:
        yield ("map",), "The map cannot be removed from a run."
        return
    mend = "once a run has a map. Change single hexes under [hexes], or start a new run."
    for key in ("size", "seed", "home"):
        if getattr(old.map, key) != getattr(new.map, key):
            yield ("map", key), f'"{key}" cannot be changed {mend}'
    if old.map.size and _rolled_from(old) != _rolled_from(new):
        yield ("terrain",), f'A rolled land\'s "share", "lies" and "damp" cannot be changed {mend}'


def _rolled_from(it: Scenario) -> list[tuple[str, int, str, int]]:
    return [(name, t.share, t.lies, t.damp) for name, t in it.terrain.items() if t.share]
