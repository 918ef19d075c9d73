"""Where a colony would settle, on a map that does not say."""

from typing import Final

from sim.core.errors import Refusal
from sim.core.hexes import neighbours, ring
from sim.core.units import WHOLE
from sim.scenario.imports.drawing import RIVER
from sim.scenario.imports.legend import SETTLEMENTS
from sim.world.map.chart import COAST, Chart

SHORT_LIST: Final = 40  # of a file's hexes, whose surroundings are looked at
NEAR: Final = 3  # hexes


def best_home(chart: Chart) -> str:
    likely = [hex for hex in chart.ground.likely_homes() if chart.can_enter(hex)]
    if not likely:
        land = mainland(chart)
        if not land:
            raise Refusal(
                "No hex of the map can be walked.", where="map", mend="Give it some land."
            )
        # Equal sites are taken from all over the map, not from its first corner.
        stride = 1 + len(land) // SHORT_LIST
        ranked = sorted([(-points_for(chart, hex), n % stride, hex) for n, hex in enumerate(land)])
        likely = [hex for _, _, hex in ranked[:SHORT_LIST]]
    return max([(points_for(chart, hex) + points_around(chart, hex), hex) for hex in likely])[1]


def points_for(chart: Chart, hex: str) -> int:
    features = chart.features(hex)
    points = 0
    if any(word in SETTLEMENTS for feature in features for word in feature.split()):
        points += 100
    if RIVER in features:
        points += 40
    if COAST in features:
        points += 40
    speed = chart.scenario.terrain[chart.terrain(hex)].speed
    if chart.gm_only(hex) or not speed:
        points -= 1000
    return points + 40 * min(speed, WHOLE) // WHOLE


def points_around(chart: Chart, hex: str) -> int:
    """For land within reach, and of many kinds."""
    near = [each for steps in range(1, NEAR + 1) for each in ring(hex, steps) if chart.has(each)]
    land = [chart.terrain(each) for each in near if chart.can_enter(each)]
    return 5 * len(set(land)) + len(land) + len(near)


def mainland(chart: Chart) -> list[str]:
    """The most hexes that can all be reached from one another."""
    best: list[str] = []
    seen: set[str] = set()
    for first in chart.hexes():
        if first not in seen and chart.can_enter(first):
            land = reach(chart, first)
            seen.update(land)
            if len(land) > len(best):
                best = land
    return best


def reach(chart: Chart, start: str) -> list[str]:
    """Every hex that can be walked to, and `start` itself."""
    land = [start]
    seen = {start}
    for hex in land:
        for each in neighbours(hex):
            if each not in seen and chart.effort(hex, each):
                seen.add(each)
                land.append(each)
    return land
