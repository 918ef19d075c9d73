"""The map as the players know it: one made only of the hexes that they have seen."""

from typing import Any

import attrs

from sim import events
from sim.core.hexes import position
from sim.log.book import Book
from sim.scenario.imports.drawing import RIVER, ROADS, Drawing
from sim.scenario.model.maps import HexSpec, MapSpec, Packed, TerrainSpec
from sim.scenario.model.names import HexName, TerrainName
from sim.scenario.model.scenario import Scenario
from sim.views.map import EXPLORED, WAYS, Step, explored_by, steps_of
from sim.world.entities import MAP
from sim.world.map.atlas import Atlas, atlas_of
from sim.world.map.chart import COAST

ROAD, TRAIL = ROADS


class KnownMap:
    """It takes the `explored:` values out of the real book, which is gone over every day."""

    def __init__(self) -> None:
        self._values: dict[str, int] = {}
        self._changes: list[tuple[str, str, int]] = []
        self._known: list[str] = []  # in the order in which they became so
        self._seed = self._home = ""
        self._copy: _Copy | None = None

    def learn(self, real: Book, closing: events.Closing) -> bool:
        """Call it once `real` has had the `closing`. Gives whether any hex is new."""
        colony, count = real.values.get("colony", {}), len(self._known)
        self._seed, self._home = colony.get("map_seed", ""), colony.get("at", "")
        explored = explored_by(closing)
        real.values.pop(MAP, None)
        if explored:  # the books of earlier days keep theirs
            self._values = dict(self._values)
        for hex in sorted(explored, key=position):
            key = EXPLORED + hex
            if key not in self._values:
                self._known.append(hex)
            self._values[key] = explored[hex]
            self._changes.append((MAP, key, explored[hex]))
        return len(self._known) > count

    def enter(self, book: Book) -> list[tuple[str, str, int]]:
        """Put those values in the players' book. Gives the changes to them since the last."""
        if self._values:
            book.values = book.values | {MAP: self._values}
        changes, self._changes = self._changes, []
        return changes

    def mend(self, values: dict[str, Any]) -> dict[str, Any]:
        """A thing may be known, and yet lie in a hex that is not."""
        if "at" in values and not self._knows(values["at"]):
            return {key: value for key, value in values.items() if key != "at"}
        return values

    def onto(self, known: Scenario, told: Scenario, real: Scenario) -> Scenario:
        """`known`, with the known part of the map of `told`, which has had no secret change."""
        if real.map is None:
            return known
        sites = dict(known.sites)
        for name, site in sites.items():
            if site.at and not self._knows(site.at):
                sites[name] = attrs.evolve(site, at=None)
        places = {name: spec for name, spec in known.places.items() if self._knows(spec.at)}
        known = attrs.evolve(known, map=None, hexes={}, sites=sites, places=places)
        if told.map is None or not self._known:
            return known
        if self._copy is None or not self._copy.is_of(told):
            self._copy = _Copy()
        copy = self._copy
        copy.catch_up(self._known, told, real, self._seed)
        return attrs.evolve(
            known,
            map=copy.spec(self._home),
            hexes=dict(copy.hexes),
            terrain=known.terrain | copy.terrain,
        )

    def _knows(self, hex: str) -> bool:
        return EXPLORED + hex in self._values


class _Copy:
    """Part of a map, which grows a hex at a time.

    Roads and rivers are single steps between its hexes. Where one of the real map's paths begins
    or ends, or its place in their order, would tell of the rest.
    """

    # Working out a whole map's rivers takes long, so it is put off until another hex is seen.
    unkept = ("_of", "_whole")
    _of: object = None
    _whole: tuple[Atlas, dict[str, list[tuple[str, Step]]]] | None = None

    def __init__(self) -> None:
        self.hexes: dict[str, HexSpec] = {}
        self.terrain: dict[str, TerrainSpec] = {}
        self._ways: dict[str, list[str]] = {kind: [] for kind in WAYS}
        self._trails: Packed | None = None  # a scenario has no key for them, but a drawing has
        self._asked = self._miles = 0

    def is_of(self, told: Scenario) -> bool:
        """One from a checkpoint is of the first that it is shown."""
        return self._of in (None, (told.map, told.hexes, told.terrain))

    def catch_up(self, known: list[str], told: Scenario, real: Scenario, seed: str) -> None:
        self._of = told.map, told.hexes, told.terrain
        if self._asked == len(known):
            return
        if self._whole is None:
            atlas = _atlas(told, real, seed)
            self._whole, self._miles = (atlas, _steps_by_hex(atlas)), atlas.miles
        (atlas, steps_at), trails = self._whole, len(self._ways[TRAIL])
        for hex in filter(atlas.has, known[self._asked :]):
            terrain = atlas.terrain(hex)
            # That it is on the coast would tell of the hexes round it.
            features = tuple(sorted(set(atlas.features(hex)) - {COAST}))
            self.hexes[hex] = HexSpec(
                terrain=TerrainName(terrain), name=atlas.name(hex), features=features
            )
            self.terrain[terrain] = atlas.scenario.terrain[terrain]
            for kind, (one, other) in steps_at.get(hex, ()):
                if one in self.hexes and other in self.hexes:
                    self._ways[kind].append(f"{one} {other}" if kind == TRAIL else f"{one}-{other}")
        self._asked = len(known)
        if len(self._ways[TRAIL]) > trails:
            self._trails = Drawing(ways={TRAIL: self._ways[TRAIL]}).packed()

    def spec(self, home: str) -> MapSpec:
        return MapSpec(
            home=HexName(home) if home in self.hexes else None,
            miles=self._miles,
            roads=tuple(self._ways[ROAD]),
            rivers=tuple(self._ways[RIVER]),
            drawing=self._trails,
        )


def _steps_by_hex(atlas: Atlas) -> dict[str, list[tuple[str, Step]]]:
    steps: dict[str, list[tuple[str, Step]]] = {}
    for kind in WAYS:
        for step in steps_of(atlas, kind):
            for hex in step:
                steps.setdefault(hex, []).append((kind, step))
    return steps


def _atlas(told: Scenario, real: Scenario, seed: str) -> Atlas:
    """A hex may openly have been given a terrain that was made in secret."""
    assert told.map is not None
    used = {*told.map.words.values(), *(spec.terrain for spec in told.hexes.values())}
    made = {n: spec for n, spec in real.terrain.items() if n in used and n not in told.terrain}
    atlas = atlas_of(attrs.evolve(told, terrain=told.terrain | made) if made else told, seed)
    assert atlas is not None
    return atlas
