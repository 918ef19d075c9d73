"""The shape of a rolled land: its sea, its ranges, its rain and the way that its water runs.

Everything about a hex follows from the seed and a few hexes round it, in whole numbers, so the cost
of asking does not grow with the map. Lengths and heights are in hundredths of a hex.
"""

from bisect import bisect_right
from hashlib import shake_128
from math import isqrt
from typing import Final

from sim.core.hexes import AROUND

FULL: Final = 1000  # noise and ranks run from 0 to this
SIDE: Final = 64  # of the square of random bytes that all noise is read from
FAR: Final = 100_000  # added to keep lengths above nothing
# The cosines of twelve bearings, in hundredths.
COSINES: Final = (100, 87, 50, 0, -50, -87, -100, -87, -50, 0, 50, 87)
BASIN: Final = 70  # hexes that make a river of their rain, with no spring among them
SAMPLES: Final = 48  # hexes, to learn what is high and what is wet on this map


def ranked(value: int, samples: list[int]) -> int:
    """How many hexes in a thousand have less, going by sorted samples between 0 and FULL."""
    n = max(1, min(len(samples) - 1, bisect_right(samples, value)))
    step = FULL // (len(samples) - 1)
    within = (value - samples[n - 1]) * step // max(1, samples[n] - samples[n - 1])
    return max(0, min(FULL - 1, (n - 1) * step + within))


class Spot:
    """One hex. Those past the map's edge have spots too, since rivers come from there."""

    def __init__(self, column: int, row: int, height: int, rugged: int, sea: bool) -> None:
        self.column = column
        self.row = row
        self.height = height
        self.rugged = rugged  # a rank: the highest are peaks, and the next are their foothills
        self.sea = sea
        self.around: list[Spot] = []
        self.below: Spot | None = None  # where its water goes; itself if it stays
        self.water = -1


class Relief:
    def __init__(self, seed: str, columns: int, rows: int, sea: int, hills_from: int) -> None:
        """`sea` is the thousandths of it that are under water, and `hills_from` is a rank."""
        address = f"land:{seed}".encode("utf-8", "surrogatepass")
        self.bytes = list(shake_128(address).digest(SIDE * SIDE))
        self.columns = columns
        self.rows = rows
        self.has_sea = sea > 0
        self.hills_from = hills_from
        bearing = self.bytes[0] % 12  # from the sea to the land
        self.cos: int = COSINES[bearing]
        self.sin: int = COSINES[(bearing + 9) % 12]
        self.depth = isqrt((self.cos * columns * 87) ** 2 + (self.sin * rows * 100) ** 2) // 100
        self.shore = self.depth * sea // FULL - self.depth // 2
        self.span = isqrt(columns * rows * 8700)
        # Ranges and bays are larger on a larger map, but not in proportion.
        self.grain = 330 + 7 * isqrt(self.span)
        self.slant = self.bytes[1] % 161 - 80  # of the ranges, from square to the coast
        self.springs = 12 + 20_000 // self.span  # in 256 hexes of hills: a small map needs more
        self.spots: dict[int, Spot] = {}
        # Whatever the noise does, the coast crosses the middle of the map where it should.
        self.level = 0
        drift = [self.lie(self.shore, self.span * n // 6) for n in range(-2, 3)]
        self.level = sum(drift) // len(drift)
        points = self.sample_points()
        self.crags = sorted([0, FULL] + [self.ruggedness(x, y) for x, y in points])
        self.rains = sorted([0, FULL] + [self.wetness(x, y) for x, y in points])

    def sample_points(self) -> list[tuple[int, int]]:
        points = []
        for n in range(SAMPLES):
            column = 1 + (2 * n + 1) * self.columns // (2 * SAMPLES)
            row = 1 + (n * 618 + 309) % FULL * self.rows // FULL  # the golden ratio spreads them
            points.append(self.turned(column, row))
        return [point for point in points if point[0] > self.shore] or points

    def noise(self, layer: int, x: int, y: int, wide: int, high: int) -> int:
        """Smooth hummocks, so `wide` and so `high`. Each `layer` has its own."""
        x = (x + FAR) * 256 // wide + layer * 2897
        y = (y + FAR) * 256 // high + layer * 5261
        across, down = x & 255, y & 255
        across = across * across * (768 - 2 * across) >> 16
        down = down * down * (768 - 2 * down) >> 16
        left, right = (x >> 8) % SIDE, ((x >> 8) + 1) % SIDE
        top, bottom = (y >> 8) % SIDE * SIDE, ((y >> 8) + 1) % SIDE * SIDE
        cells = self.bytes
        upper = cells[top + left] * (256 - across) + cells[top + right] * across
        lower = cells[bottom + left] * (256 - across) + cells[bottom + right] * across
        return ((upper * (256 - down) + lower * down) >> 8) * FULL >> 16

    def chance(self, column: int, row: int) -> int:
        """From 0 to 255, with no likeness between neighbours."""
        return self.bytes[((column + 1000) * 149 + (row + 1000) * 1723) % (SIDE * SIDE)]

    def turned(self, column: int, row: int) -> tuple[int, int]:
        """From the middle of the map: how far inland, and how far along the coast."""
        x = (2 * column - self.columns - 1) * 87 // 2
        y = (2 * row - self.rows - column % 2) * 50 - 25
        return (x * self.cos + y * self.sin) // 100, (y * self.cos - x * self.sin) // 100

    def at(self, inland: int, along: int) -> Spot:
        """The reverse of `turned`, kept on the map."""
        x = (inland * self.cos - along * self.sin) // 100
        y = (inland * self.sin + along * self.cos) // 100
        column = (x + self.columns * 87 // 2) // 87 + 1
        row = (y + self.rows * 50) // 100 + 1
        return self.spot(max(1, min(self.columns, column)), max(1, min(self.rows, row)))

    def lie(self, inland: int, along: int) -> int:
        """A slope to the sea, with gulfs, and valleys that run down it and end in bays."""
        span, grain = self.span, self.grain
        gulfs = self.noise(1, inland, along, span, span // 2) * span // (2 * FULL)
        valleys = self.noise(2, inland, along, 2 * grain, 3 * grain // 4) * grain // FULL
        return inland - self.shore + gulfs + valleys - self.level

    def ruggedness(self, inland: int, along: int) -> int:
        """Ranges lie in waves. One noise bends them, and another makes their peaks and passes."""
        grain = self.grain
        across = along + inland * self.slant // 100
        across += self.noise(3, inland, along, grain, 2 * grain) * grain // FULL
        crest = abs((across + FAR + 20 * self.bytes[2]) % (2 * grain) - grain) * FULL // grain
        massif = self.noise(4, inland, along, grain, grain)
        rough = self.noise(5, inland, along, 190, 190)
        return (5 * crest + 5 * massif + 2 * rough) // 12

    def spot(self, column: int, row: int) -> Spot:
        key = (column + 2048) * 4096 + row + 2048
        found = self.spots.get(key)
        if found is None:
            inland, along = self.turned(column, row)
            lie = self.lie(inland, along)
            rugged = ranked(self.ruggedness(inland, along), self.crags)
            height = lie + (rugged - FULL // 2) * 2 // 5
            height += max(0, rugged - self.hills_from)
            coves = (self.noise(6, inland, along, 250, 250) - FULL // 2) * 3 // 5
            ashore = height + coves
            if -self.grain < height < -250:  # far enough out to be an island
                ashore = max(ashore, 4 * (self.noise(9, inland, along, 260, 260) - 820))
            sea = self.has_sea and ashore < 0
            if self.has_sea:  # the land sinks to a plain as it nears the sea
                rugged = max(0, rugged - max(0, 450 - ashore) // 2)
            found = Spot(column, row, height, rugged, sea)
            self.spots[key] = found
        return found

    def around(self, spot: Spot) -> list[Spot]:
        if not spot.around:
            steps = AROUND[spot.column % 2]
            spot.around = [self.spot(spot.column + x, spot.row + y) for x, y in steps]
        return spot.around

    def below(self, spot: Spot) -> Spot:
        """The sea beside it, or else a lower hex: not always the lowest, so that rivers wind."""
        best = spot.below
        if best is None:
            best = spot
            most = 0
            for each in self.around(spot):
                drop = spot.height - each.height
                pull = FAR + drop if each.sea else drop + self.chance(each.column, each.row)
                if not spot.sea and (each.sea or drop > 0) and pull > most:
                    best = each
                    most = pull
            spot.below = best
        return best

    def above(self, spot: Spot) -> list[Spot]:
        higher = [each for each in self.around(spot) if each.height > spot.height]
        return [each for each in higher if self.below(each) is spot]

    def has_river(self, spot: Spot) -> bool:
        """Whether a spring or a whole basin drains through it. It looks no further than that."""
        if spot.water < 0:
            water = 0
            upstream = [] if spot.sea else [spot]
            looked = 0
            while looked < len(upstream) and water < BASIN:
                each = upstream[looked]
                looked += 1
                if each.water >= 0:
                    water += each.water
                else:
                    water += BASIN if self.is_spring(each) else 1
                    upstream += self.above(each)
            spot.water = water
        return spot.water >= BASIN

    def is_spring(self, spot: Spot) -> bool:
        if spot.rugged < self.hills_from or self.chance(spot.row, spot.column) >= self.springs:
            return False
        below = self.below(spot)
        return below is not spot and not self.below(below).sea  # a trickle is no river

    def is_lake(self, spot: Spot) -> bool:
        return self.has_sea and self.below(spot) is spot and self.has_river(spot)

    def wetness(self, inland: int, along: int) -> int:
        """It lies in belts, along the coast."""
        belts = self.noise(7, inland, along, self.grain // 2, self.grain)
        return (2 * belts + self.noise(8, inland, along, 220, 220)) // 3

    def rain(self, spot: Spot) -> int:
        """A rank."""
        inland, along = self.turned(spot.column, spot.row)
        return ranked(self.wetness(inland, along), self.rains)
