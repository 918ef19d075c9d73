"""The map: its hexes, the ways across it, and how much of it the players know."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sim import events
from sim.core.hexes import position
from sim.log.book import Book
from sim.scenario.imports.drawing import RIVER, ROADS
from sim.scenario.model.maps import TerrainSpec
from sim.views.saved import NOTHING, Saved, View
from sim.world.entities import MAP
from sim.world.map.atlas import Atlas, atlas_of
from sim.world.map.chart import Chart

EXPLORED = "explored:"
WAYS = (RIVER, *ROADS)

Step = tuple[str, str]  # from a hex to its neighbour


class HexView(NamedTuple):
    hex: str
    terrain: str
    name: str
    features: tuple[str, ...]  # such as "village", "river" and "coast"
    secrets: tuple[str, ...]  # features and labels that are the GM's alone
    gm_only: bool
    note: str  # the GM's own


class MapView(View):
    """The players' book has a map of the hexes that they know, so their view has no others.

    Nothing is rolled or unpacked until a hex or a way is asked for.
    """

    at = Saved("")  # home's hex
    map_seed = Saved("")  # empty for players

    def __init__(self, book: Book) -> None:
        self._scenario, self._values = book.scenario, book.values.get("colony", NOTHING)
        self._known = book.values.get(MAP, NOTHING)

    @classmethod
    def of(cls, book: Book) -> "MapView | None":
        return cls(book) if book.scenario.map else None

    @cached_property
    def _atlas(self) -> Atlas:
        atlas = atlas_of(self._scenario, self.map_seed)
        assert atlas is not None
        return atlas

    @property
    def miles(self) -> int:
        """Across a hex."""
        return self._atlas.miles

    @property
    def terrain(self) -> Mapping[str, TerrainSpec]:
        return self._scenario.terrain

    @property
    def explored(self) -> dict[str, int]:
        """The hexes that the players know: 1 if seen, 2 if walked."""
        return {key.removeprefix(EXPLORED): how for key, how in self._known.items()}

    def hexes(self) -> Iterator[HexView]:
        """Column by column."""
        atlas, typed = self._atlas, self._scenario.hexes
        for hex in atlas.hexes():
            yield HexView(
                hex,
                atlas.terrain(hex),
                atlas.name(hex),
                atlas.features(hex),
                atlas.secrets(hex),
                atlas.gm_only(hex),
                typed[hex].note if hex in typed else "",
            )

    def steps(self, kind: str) -> list[Step]:
        """Of every "river", "road" or "trail"."""
        return steps_of(self._atlas, kind)


def steps_of(chart: Chart, kind: str) -> list[Step]:
    """Each once, by column and row. A river's go the way that it was drawn or rolled."""
    if kind == RIVER:
        steps = {step for path in chart.rivers() for step in pairwise(path)}
    else:
        pairs = (
            sorted(step, key=position) for path in chart.roads(kind) for step in pairwise(path)
        )
        steps = {(one, other) for one, other in pairs}
    return sorted(steps, key=lambda step: (position(step[0]), position(step[1])))


def explored_by(closing: events.Closing) -> dict[str, int]:
    """What a day or a record added to `MapView.explored`, which is slow to ask for every day."""
    return {
        key.removeprefix(EXPLORED): how
        for entity, key, how in closing.values
        if entity == MAP and how
    }
