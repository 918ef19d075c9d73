"""A map as `check` tells of it."""

from collections import Counter
from typing import Any

from sim.core.hexes import position
from sim.core.matching import some
from sim.report.text.words import in_figures
from sim.world.map.atlas import Atlas
from sim.world.map.homes import reach

EXAMPLE_SEED = "1"  # for a land that each run rolls for itself


def map_lines(atlas: Atlas) -> list[str]:
    spec = atlas.ground.spec
    source = f"From {spec.file}" if spec.file else "From [hexes]"
    if spec.size:
        source = f"Rolled from seed {atlas.seed}"
        if not (spec.seed or atlas.scenario.seed):
            source = f"Each run rolls its own. From seed {EXAMPLE_SEED}"
    return land_lines(atlas, source)


def land_lines(atlas: Atlas, source: str) -> list[str]:
    hexes = atlas.hexes()
    columns, rows = zip(*map(position, hexes), strict=True)
    size = f"{max(columns) - min(columns) + 1} by {max(rows) - min(rows) + 1}"
    about = [atlas.name(atlas.home), atlas.terrain(atlas.home), *atlas.features(atlas.home)]
    home = f"{atlas.home} ({', '.join(dict.fromkeys(filter(None, about)))})"
    counts = Counter(map(atlas.terrain, hexes)).most_common()
    ways = [("river", atlas.rivers()), *((kind, atlas.roads(kind)) for kind in ("road", "trail"))]
    lists = [
        [f"{count:,} {name}" for name, count in counts],
        [in_figures(len(paths), kind) for kind, paths in ways if paths],
    ]
    return [
        f"{source}: {size} hexes of {in_figures(atlas.miles, 'mile')}. Home is {home}.",
        "; ".join(", ".join(each) for each in lists if each) + ".",
    ]


def map_data(atlas: Atlas, spec: dict[str, Any]) -> dict[str, Any]:
    """The scenario's `map`, with what came of it in place of its packed file."""
    hexes = {
        hex: {
            "terrain": atlas.terrain(hex),
            "name": atlas.name(hex),
            "features": list(atlas.features(hex)),
            "secret": atlas.gm_only(hex),
        }
        for hex in atlas.hexes()
    }
    typed = {key: value for key, value in spec.items() if key != "drawing"}
    found = {"home": atlas.home, "roads": atlas.roads(), "rivers": atlas.rivers(), "hexes": hexes}
    return typed | found | {"seed": atlas.seed or None}


def map_assumed(atlas: Atlas) -> list[str]:
    ground = atlas.ground
    notes = []
    if bare := [hex for hex in atlas.hexes() if not ground.given(hex)]:
        taken = some([f"{hex} {atlas.terrain(hex)}" for hex in bare], 6)
        notes.append(f"A hex with no terrain takes its neighbours' commonest: {taken}.")
    if not (ground.spec.home or ground.spec.size):
        notes.append("Frontier chose the home. To choose another, give `home` under [map].")
    return notes


def map_warnings(atlas: Atlas) -> list[str]:
    land = sum(map(atlas.can_enter, atlas.hexes()))
    reached = len(reach(atlas, atlas.home))
    if 2 * reached >= land:
        return []
    return [
        f"Only {reached:,} of the map's {land:,} hexes of land can be reached from home, "
        f"{atlas.home}. A road bridges water."
    ]
