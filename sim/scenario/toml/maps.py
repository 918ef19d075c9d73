"""The map among a scenario's layers: its file is read, and a new land replaces the base's."""

from pathlib import Path
from typing import Any

from sim.core.errors import Refusal
from sim.core.hexes import read_hex
from sim.core.matching import fold
from sim.scenario.toml import files, values
from sim.scenario.toml.faults import Faults, Table, Where, where_in

_OF_ONE_LAND = ("file", "drawing", "size", "seed", "home", "roads", "rivers")


def by_hex(typed: dict[str, Any], where: Where, faults: Faults) -> Table:
    """The entries of [hexes] under their proper names. TOML splits [hexes.07.09] in two."""
    table = Table(where)
    for key, value in typed.items():
        here = where_in(typed, key, where)
        split = isinstance(value, dict) and value and all(k.lstrip("-").isdigit() for k in value)
        entries = {f"{key}.{row}": each for row, each in value.items()} if split else {key: value}
        for name, entry in entries.items():
            with faults.at(here):
                if (hex := read_hex(name)) in table:
                    raise Refusal(f"Hex {hex} is given twice. Keep one.")
                bare = isinstance(entry, str) and not _is_false(entry)  # 0709 = "hills"
                table.put(hex, {"terrain": entry} if bare else entry, here)
    return table


def read_file(layer: Table, folder: Path, faults: Faults) -> None:
    """Put what the map's file holds beside its name."""
    spec = layer.get("map")
    if isinstance(spec, Table) and "drawing" in spec and spec.where.toml:
        faults.add(spec.wheres["drawing"], 'This is for Frontier to fill in. Name a "file".')
    elif isinstance(spec, Table) and "file" in spec:
        from sim.scenario.imports.map_file import read_map

        where, before = spec.wheres["file"], len(faults.found)
        with faults.at(where):
            path = files.find_named(values.text(spec["file"]), folder)
            spec.put("drawing", read_map(path).packed(), where)
            spec["file"] = path.name
        if len(faults.found) > before:
            faults.refuse()  # without the map, every hex would seem to be a fault


def make_way(base: Table, layer: Table) -> list[str]:
    """Take from `base` what belongs to a land that `layer` replaces. Gives what was assumed."""
    old, new, hexes = base.get("map"), layer.get("map", {}), layer.get("hexes")
    if _is_false(new):
        del layer["map"]
        base.pop("map", None)
        base.pop("hexes", None)
        return []
    if not isinstance(new, dict):
        return []
    old = old if isinstance(old, dict) else {}
    over_rolled = "size" in old and isinstance(hexes, dict) and not {"size", "seed"} & new.keys()
    drawn = over_rolled and _holds_home(layer["hexes"], new.get("home"))
    if "file" in new or ("size" in new and "size" not in old) or drawn:
        base.pop("hexes", None)
        for key in _OF_ONE_LAND:
            old.pop(key, None)
    elif over_rolled:
        return [
            "The [hexes] change the base's rolled land. To make a map of them alone, give each "
            "a `terrain`, and name one as `home` under [map]."
        ]
    return []


def _holds_home(hexes: dict[str, Any], home: Any) -> bool:
    """Whether these are a whole map: home and more, each with its terrain."""
    try:
        whole = all(isinstance(each, dict) and "terrain" in each for each in hexes.values())
        return whole and len(hexes) > 1 and read_hex(home) in hexes
    except Refusal:
        return False


def settle(tree: dict[str, Any]) -> None:
    """Make the merged tables ready to read."""
    if _is_false(tree.get("map")):
        del tree["map"]
        tree.pop("hexes", None)
    if tree.get("hexes"):
        tree.setdefault("map", {})
    # A shipped terrain says nothing of work that the scenario does not have.
    terrain, activities = tree.get("terrain"), tree.get("activities")
    if isinstance(terrain, Table) and isinstance(activities, dict):
        work = {"outdoors", *map(fold, activities)}
        for entry in terrain.values():
            if isinstance(entry, Table) and isinstance(checks := entry.get("checks"), Table):
                for name in list(checks):
                    if checks.wheres[name].trusted and fold(name) not in work:
                        del checks[name]


def _is_false(value: Any) -> bool:
    return value is False or (isinstance(value, str) and fold(value) == "false")
