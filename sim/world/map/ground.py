"""The ground as a file or the dice gave it, before the scenario changes any hex."""

from sim.core.hexes import neighbours
from sim.scenario.imports.drawing import RIVER, Drawing, unpacked
from sim.scenario.imports.legend import Legend, Meaning
from sim.scenario.model.maps import MapSpec
from sim.scenario.model.scenario import Scenario


class Ground:
    """A file's, or with no file the scenario's own hexes."""

    def __init__(self, scenario: Scenario, spec: MapSpec) -> None:
        self.scenario = scenario
        self.spec = spec
        self.drawing: Drawing = unpacked(spec.drawing)
        self.meanings: list[Meaning] = []  # of each of the drawing's kinds
        if self.drawing.kinds:
            legend = Legend(scenario.terrain, spec)
            self.meanings = [legend.meaning(words) for words in self.drawing.kinds]
        self.on_rivers = {hex for path in self.drawing.paths(RIVER) for hex in path}
        self.spread: dict[str, str] = {}  # terrain, far into what was left blank

    def has(self, hex: str) -> bool:
        return self.drawing.kind(hex) >= 0

    def hexes(self) -> list[str]:
        return self.drawing.hexes()

    def painted(self, hex: str) -> str:
        """The terrain that it was given, or ""."""
        kind = self.drawing.kind(hex)
        return self.meanings[kind].terrain if kind >= 0 else ""

    def has_river(self, hex: str) -> bool:
        return hex in self.on_rivers

    def rivers(self) -> list[list[str]]:
        return self.drawing.paths(RIVER)

    def likely_homes(self) -> list[str]:
        """A few on the mainland, if it knows of any without going over the whole map."""
        return []

    def features(self, hex: str) -> list[str]:
        kind = self.drawing.kind(hex)
        found = list(self.meanings[kind].features) if kind >= 0 else []
        return found + self.drawing.features.get(hex, [])

    def given(self, hex: str) -> str:
        """The terrain that the scenario or else the ground gives it, or ""."""
        own = self.scenario.hexes.get(hex)
        if own is not None and own.terrain is not None:
            return own.terrain
        return self.painted(hex)

    def terrain(self, hex: str) -> str:
        found = self.given(hex) or self.commonest(hex, [self.given(n) for n in neighbours(hex)])
        if found:
            return found
        if not self.spread:
            self.spread_terrain()
        return self.spread.get(hex) or self.open_ground()

    def commonest(self, hex: str, around: list[str]) -> str:
        around = [name for name in around if name]
        if hex == self.spec.home or self.features(hex):  # a town on the shore is not in the sea
            around = [name for name in around if self.scenario.terrain[name].speed]
        best = ""
        for name in around:
            if around.count(name) > around.count(best):
                best = name
        return best

    def spread_terrain(self) -> None:
        """Fill the blanks from their edges inwards, a ring at a time."""
        known = {hex: self.given(hex) for hex in [*self.hexes(), *self.scenario.hexes]}
        edge = [hex for hex, name in known.items() if not name]
        while edge:
            found = {
                hex: self.commonest(hex, [known.get(n, "") for n in neighbours(hex)])
                for hex in edge
            }
            known.update(found)
            beside = [n for hex, name in found.items() if name for n in neighbours(hex)]
            edge = [hex for hex in dict.fromkeys(beside) if known.get(hex) == ""]
        self.spread = known

    def open_ground(self) -> str:
        return next(name for name, spec in self.scenario.terrain.items() if spec.speed)
