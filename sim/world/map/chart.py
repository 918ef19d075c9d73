"""What is in each hex, and what it takes to walk into it. Each is worked out when first asked."""

from collections import Counter
from itertools import pairwise
from typing import Final

from sim.core.hexes import neighbours, position, read_waypoints
from sim.core.units import WHOLE
from sim.rules.travel import MILE
from sim.scenario.imports.drawing import RIVER, ROADS, filled_in
from sim.world.map.ground import Ground

COAST: Final = "coast"


class Chart:
    """A hex must be spelt as `read_hex` spells it. One that is off the map has terrain ""."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.scenario = ground.scenario
        self.miles: int = ground.spec.miles
        self._road_speed: int = self.scenario.rules.travel.road
        self._terrain: dict[str, str] = {}
        self._efforts: dict[str, int] = {
            name: self.miles * MILE * WHOLE // spec.speed if spec.speed else 0
            for name, spec in self.scenario.terrain.items()
        }
        self._gm_only = set(ground.drawing.gm_only)
        self._own_rivers = filled_in([read_waypoints(way) for way in ground.spec.rivers])
        self._on_own_rivers = {hex for path in self._own_rivers for hex in path}
        self._roads = {kind: ground.drawing.paths(kind) for kind in ROADS}
        self._roads[ROADS[0]] += filled_in([read_waypoints(way) for way in ground.spec.roads])
        self._joined: dict[str, dict[str, str]] = {}  # hex -> neighbour -> "road" or "trail"
        for kind in reversed(ROADS):
            for path in self._roads[kind]:
                for one, other in pairwise(path):
                    self._joined.setdefault(one, {})[other] = kind
                    self._joined.setdefault(other, {})[one] = kind

    def has(self, hex: str) -> bool:
        return hex in self.scenario.hexes or self.ground.has(hex)

    def terrain(self, hex: str) -> str:
        found = self._terrain.get(hex)
        if found is None:
            found = self.ground.terrain(hex) if self.has(hex) else ""
            self._terrain[hex] = found
        return found

    def name(self, hex: str) -> str:
        own = self.scenario.hexes.get(hex)
        if own is not None and own.name:
            return own.name
        return self.ground.drawing.names.get(hex, "")

    def named(self) -> dict[str, str]:
        """The hex of each name that only one hex has."""
        names = {hex: self.name(hex) for hex in [*self.ground.drawing.names, *self.scenario.hexes]}
        counts = Counter(names.values())
        return {name: hex for hex, name in names.items() if name and counts[name] == 1}

    def features(self, hex: str) -> tuple[str, ...]:
        """What anyone there can see: such as "village", "river", "road", "trail" and "coast"."""
        if not self.has(hex):
            return ()
        own = self.scenario.hexes.get(hex)
        found = self.ground.features(hex)
        if own is not None:
            found += own.features
        found += self._joined.get(hex, {}).values()
        if not self.is_water(hex):
            if hex in self._on_own_rivers or self.ground.has_river(hex):
                found.append(RIVER)
            if any(self.is_water(each) for each in neighbours(hex)):
                found.append(COAST)
        return tuple(dict.fromkeys(found))

    def secrets(self, hex: str) -> tuple[str, ...]:
        """The features and labels that the file keeps for the GM. `features` has none of them."""
        return tuple(self.ground.drawing.secrets.get(hex, []))

    def gm_only(self, hex: str) -> bool:
        own = self.scenario.hexes.get(hex)
        if own is not None and own.secret is not None:
            return own.secret
        return hex in self._gm_only

    def is_water(self, hex: str) -> bool:
        name = self.terrain(hex)
        return name != "" and self.scenario.terrain[name].lies == "water"

    def can_enter(self, hex: str) -> bool:
        """Whether anyone can stand there: on ground that can be walked, or on a bridge."""
        name = self.terrain(hex)
        return name != "" and (self._efforts[name] > 0 or hex in self._joined)

    def on_road(self, one: str, other: str) -> bool:
        joined = self._joined.get(one)
        return joined is not None and other in joined

    def effort(self, start: str, end: str) -> int:
        """To enter `end` from its neighbour `start`, or 0 if that cannot be done."""
        name = self.terrain(end)
        if not name:
            return 0
        effort = self._efforts[name]
        if self.on_road(start, end):
            return self._by_road(effort or self.miles * MILE)
        return effort

    def least_effort(self) -> int:
        """That any step can take."""
        least = min([effort for effort in self._efforts.values() if effort])
        if self._joined:
            return min(least, self._by_road(min(least, self.miles * MILE)))
        return least

    def _by_road(self, effort: int) -> int:
        return effort * WHOLE // self._road_speed

    def hexes(self) -> list[str]:
        """All of them, column by column."""
        added = [hex for hex in self.scenario.hexes if not self.ground.has(hex)]
        return sorted(self.ground.hexes() + added, key=position) if added else self.ground.hexes()

    def rivers(self) -> list[list[str]]:
        """A rolled one runs from its spring to the water or river that it joins, and no further."""
        return self._on_the_map(self.ground.rivers() + self._own_rivers)

    def roads(self, kind: str = "") -> list[list[str]]:
        """Roads and trails, or only those of one `kind`."""
        kinds = [kind] if kind else list(ROADS)
        return self._on_the_map([path for each in kinds for path in self._roads[each]])

    def _on_the_map(self, paths: list[list[str]]) -> list[list[str]]:
        pieces: list[list[str]] = []
        for path in paths:
            pieces.append([])
            for hex in path:
                if self.has(hex):
                    pieces[-1].append(hex)
                else:
                    pieces.append([])
        return [piece for piece in pieces if len(piece) > 1]
