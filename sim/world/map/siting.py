"""The hexes that a scenario gives its places and sites, against the land as it turns out."""

from collections.abc import Iterator
from typing import Final

from sim.core.errors import Refusal
from sim.scenario.checks.places import on_home, on_water, sited
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml.faults import Fault
from sim.world.map.atlas import Atlas, atlas_of

TRIES: Final = 200


def seed_of_land(scenario: Scenario, seed: str) -> str:
    """A land that differs from run to run is rolled again until they can all be walked to."""
    spec, hexes = scenario.map, list(sited(scenario).values())
    if spec is None or not spec.size or spec.seed is not None or not hexes:
        return seed
    for attempt in range(TRIES):
        tried = f"{seed}/{attempt}" if attempt else seed
        atlas = atlas_of(scenario, tried)
        assert atlas is not None
        if not list(misplaced(atlas)) and all(atlas.route(atlas.home, hex) for hex in hexes):
            return tried
    return seed


def misplaced(atlas: Atlas, before: Scenario | None = None) -> Iterator[Fault]:
    """Of those that did not lie so `before`."""
    old = {} if before is None else sited(before)
    for path, hex in sited(atlas.scenario).items():
        if old.get(path) == hex:
            continue
        if not atlas.can_enter(hex):
            yield path, on_water(hex, atlas.terrain(hex))
        elif path[0] == "places" and hex == atlas.home:
            yield path, on_home(hex)


def refuse_misplaced(atlas: Atlas, before: Scenario | None) -> None:
    for path, message in misplaced(atlas, before):
        raise Refusal(message, where=".".join(map(str, path)))
