"""A land rolled from a seed: the scenario's terrains, laid over a relief by where each `lies`."""

from sim.core.hexes import hex_at, position
from sim.scenario.model.maps import MapSpec
from sim.scenario.model.scenario import Scenario
from sim.world.map.ground import Ground
from sim.world.map.relief import FULL, Relief, Spot


class RolledGround(Ground):
    def __init__(self, scenario: Scenario, spec: MapSpec, seed: str) -> None:
        super().__init__(scenario, spec)
        self.columns: int = spec.size[0]
        self.rows: int = spec.size[1]
        self.kinds: dict[str, list[tuple[str, int]]] = {}  # by where they lie, the driest first
        self.shares: dict[str, int] = {}
        for name, each in sorted(scenario.terrain.items(), key=lambda entry: entry[1].damp):
            if each.share:
                self.kinds.setdefault(each.lies, []).append((name, each.share))
                self.shares[each.lies] = self.shares.get(each.lies, 0) + each.share
        whole = sum(self.shares.values())
        land = whole - self.shares.get("water", 0)
        # In thousandths of the land.
        self.peaks = self.shares.get("peaks", 0) * FULL // land
        self.hills = self.shares.get("hills", 0) * FULL // land
        self.low = self.shares.get("low", 0) * FULL // land
        sea = self.shares.get("water", 0) * FULL // whole
        self.relief = Relief(seed, self.columns, self.rows, sea, FULL - self.peaks - self.hills)

    def has(self, hex: str) -> bool:
        column, row = position(hex)
        return 1 <= column <= self.columns and 1 <= row <= self.rows

    def holds(self, spot: Spot) -> bool:
        return 1 <= spot.column <= self.columns and 1 <= spot.row <= self.rows

    def hexes(self) -> list[str]:
        rows = range(1, self.rows + 1)
        return [hex_at(column, row) for column in range(1, self.columns + 1) for row in rows]

    def spot(self, hex: str) -> Spot:
        column, row = position(hex)
        return self.relief.spot(column, row)

    def painted(self, hex: str) -> str:
        return self.terrain_at(self.spot(hex)) if self.has(hex) else ""

    def terrain_at(self, spot: Spot) -> str:
        rain = self.relief.rain(spot)
        lies = self.lie_of(spot, rain)
        if lies not in self.kinds:
            lies = next(
                each for each in ("flat", "hills", "low", "shore", "peaks") if each in self.kinds
            )
        wanted = rain * self.shares[lies] // FULL
        for name, share in self.kinds[lies]:
            wanted -= share
            if wanted < 0:
                return name
        return self.kinds[lies][-1][0]

    def lie_of(self, spot: Spot, rain: int) -> str:
        relief = self.relief
        if spot.sea or relief.is_lake(spot):
            return "water"
        if spot.rugged >= FULL - self.peaks:
            return "peaks"
        around = relief.around(spot)
        if spot.rugged >= relief.hills_from:
            return "hills"
        if any(each.rugged >= FULL - self.peaks and not each.sea for each in around):
            return "hills"
        # The lowest and wettest corner of all ground, which is so many thousandths of it.
        if (spot.rugged + FULL - rain) ** 2 < 2 * FULL * self.low:
            return "low"
        if any(each.sea for each in around) and rain < FULL * 2 // 3:
            return "shore"
        return "flat"

    def has_river(self, hex: str) -> bool:
        return not self.spec.dry and self.has(hex) and self.relief.has_river(self.spot(hex))

    def rivers(self) -> list[list[str]]:
        relief = self.relief
        flowing = [self.spot(hex) for hex in self.hexes() if self.has_river(hex)]
        fed = {relief.below(spot) for spot in flowing if relief.below(spot) is not spot}
        springs = [spot for spot in flowing if spot not in fed]
        drawn: set[Spot] = set()
        paths = []
        # The highest spring is first, so that the main stream is one path, and others join it.
        for spring in sorted(springs, key=lambda spot: -spot.height):
            path = [spring]
            while path[-1] not in drawn and self.holds(path[-1]):
                drawn.add(path[-1])
                if relief.below(path[-1]) is not path[-1]:
                    path.append(relief.below(path[-1]))
            paths.append([hex_at(spot.column, spot.row) for spot in path])
        return paths

    def is_dry(self, spot: Spot) -> bool:
        return not (spot.sea or self.relief.is_lake(spot))

    def suits_a_home(self, hex: str) -> bool:
        """Speeds have no say, or changing one in a run would change which land it had rolled."""
        lies = self.scenario.terrain[self.painted(hex)].lies
        return lies in ("flat", "shore") and self.is_mainland(hex)

    def is_mainland(self, hex: str) -> bool:
        """Whether it is well out of the sea, or joined to land that is."""
        first = self.spot(hex)
        land = [first] if self.is_dry(first) else []
        seen = {first}
        while land:
            spot = land.pop()
            if spot.height > self.relief.grain or len(seen) > self.columns * self.rows // 2:
                return True
            beside = [each for each in self.relief.around(spot) if each not in seen]
            seen.update(beside)
            beside = [each for each in beside if self.holds(each) and self.is_dry(each)]
            land += sorted(beside, key=lambda each: each.height)
        return False

    def likely_homes(self) -> list[str]:
        """Where water that falls inland meets the middle of the coast, at rivers if it can."""
        relief = self.relief
        mouths: list[Spot] = []
        for along in (0, -1, 1, -2, 2, -3, 3):
            spot = self.behind_the_shore(along * min(300, relief.span // 10))
            while relief.has_sea:
                below = relief.below(spot)
                if below is spot or below.sea or relief.is_lake(below) or not self.holds(below):
                    break
                spot = below
            if spot not in mouths:
                mouths.append(spot)
            if len([each for each in mouths if relief.has_river(each)]) == 2:
                break
        mouths.sort(key=lambda spot: -2 * relief.has_river(spot) - relief.below(spot).sea)
        hexes = [hex_at(spot.column, spot.row) for spot in mouths[:2]]
        return [hex for hex in hexes if self.is_mainland(hex)]

    def behind_the_shore(self, along: int) -> Spot:
        relief = self.relief
        if not relief.has_sea:
            return relief.at(0, along)
        out, inland = -relief.depth // 2, relief.depth // 2
        while inland - out > 100:
            middle = (out + inland) // 2
            if relief.at(middle, along).height < 350:
                out = middle
            else:
                inland = middle
        return relief.at(inland, along)
