"""Where things go in the drawings that a page holds as SVG."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from sim.api.live.forecasts import Forecast

FAN = 300, 110  # width and height
FANS = {"population": "People", "food_days": "Days of food"}
MOST_TIES = 14  # that are drawn; the page lists them all
# The colour of each kind of tie. Any other is a debt.
_KIN = dict.fromkeys(("partner", "lost", "parent", "child", "sibling"), "kin")
_TONES = _KIN | {"friend": "friend", "saviour": "friend", "saved": "friend", "rival": "rival"}


class Fan(NamedTuple):
    title: str
    top: int
    bands: list[str]  # of the first variant: nine futures in ten, and half of them
    middles: list[str]  # of each variant


def fans(forecast: Forecast) -> list[Fan]:
    drawn = (key for key in FANS if all(len(it.bands[key]) > 1 for it in forecast.variants))
    return [_fan(FANS[key], [it.bands[key] for it in forecast.variants]) for key in drawn]


def _fan(title: str, bands: list[dict[int, Any]]) -> Fan:
    first, last = min(bands[0]), max(bands[0])
    top = max(1, *(math.ceil(it.p95) for band in bands for it in band.values()))

    def points(days: Iterable[tuple[int, Any]], line: str) -> str:
        across, up = FAN[0] / (last - first), FAN[1] / top
        spots = (((day - first) * across, FAN[1] - getattr(it, line) * up) for day, it in days)
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in spots)

    days = list(bands[0].items())
    shaded = [
        f"{points(days, a)} {points(days[::-1], b)}" for a, b in [("p5", "p95"), ("p25", "p75")]
    ]
    return Fan(title, top, shaded, [points(band.items(), "p50") for band in bands])


class Spoke(NamedTuple):
    name: str
    kinds: str
    tone: str
    x: float  # in per cent of the drawing
    y: float


def spokes(ties: list[dict[str, Any]]) -> list[Spoke]:
    """In two arcs around the middle, so that no two names overlap. Kin come first."""
    kinds: dict[str, list[str]] = {}
    for tie in sorted(ties, key=lambda it: (it["kind"] not in _KIN, it["kind"])):
        kinds.setdefault(tie["to"], []).append(tie["kind"])
    names, placed = list(kinds)[:MOST_TIES], []
    half = (len(names) + 1) // 2
    for side, its in ((-1, names[:half]), (1, names[half:])):
        for nth, name in enumerate(its):
            down = (2 * nth + 1) / len(its) - 1
            x, tone = 50 + side * (34 - 9 * down**2), _TONES.get(kinds[name][0], "debt")
            words = ", ".join(kinds[name]).replace("lost", "late partner")
            placed.append(Spoke(name, words, tone, round(x, 1), round(50 + 50 * down, 1)))
    return placed
