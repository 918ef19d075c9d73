"""The map, its hexes and the kinds of terrain."""

from typing import Literal, NewType

import attrs

from sim.core.frozen import frozen
from sim.core.units import ALL, NEVER, Percent
from sim.scenario.model.names import HexName, TerrainName, WorkName

Packed = NewType("Packed", str)  # a map's file, as `imports.drawing` packs it


@frozen(kw_only=True)
class TerrainSpec:
    speed: Percent = ALL  # 0 cannot be walked
    lost: Percent = NEVER  # chances, for a day
    encounter: Percent = NEVER
    checks: dict[WorkName, int] = attrs.Factory(dict)
    words: tuple[str, ...] = ()  # that mean it in a map's file, besides its name
    lies: Literal["water", "shore", "low", "flat", "hills", "peaks"] = "flat"
    share: int = 0  # of a rolled land, against the others' shares
    damp: int = 0  # of two that lie alike, the damper is rolled where there is more rain


@frozen(kw_only=True)
class HexSpec:
    terrain: TerrainName | None = None
    name: str = ""
    features: tuple[str, ...] = ()  # besides those that it has
    secret: bool | None = None  # it is the GM's alone; None is as the file has it
    note: str = ""  # what lies there, for the GM alone


@frozen(kw_only=True)
class MapSpec:
    """It is read from a `file`, or rolled to a `size`, or else made of the scenario's hexes."""

    file: str = ""  # only its name: what it held is in `drawing`
    size: tuple[int, ...] = ()  # columns and rows
    seed: str | None = None  # None is the run's
    home: HexName | None = None  # None is for Frontier to pick
    dry: bool = False  # a rolled land has no rivers
    miles: int = 6  # across a hex
    words: dict[str, TerrainName] = attrs.Factory(dict)
    features: tuple[str, ...] = ()  # words of the file that are no terrain
    roads: tuple[str, ...] = ()  # each by its waypoints: "0304-0706"
    rivers: tuple[str, ...] = ()
    drawing: Packed | None = None
