"""What a map's file holds, in the file's own words, and small enough for a log to keep."""

import base64
import zlib
from functools import lru_cache
from itertools import pairwise

import attrs
import orjson

from sim.core.errors import Refusal
from sim.core.hexes import hex_at, path_through, position, steps_between
from sim.scenario.model import limits
from sim.scenario.model.maps import Packed

ROAD, TRAIL, RIVER = "road", "trail", "river"
ROADS = (ROAD, TRAIL)
_NO_HEX = " "
_FIRST_CELL = ord("#")


@attrs.define
class Drawing:
    """`cells` has a character for each hex, column by column, which picks its words in `kinds`."""

    left: int = 0
    top: int = 0
    rows: int = 1
    cells: str = ""
    kinds: list[list[str]] = attrs.Factory(list)
    names: dict[str, str] = attrs.Factory(dict)
    features: dict[str, list[str]] = attrs.Factory(dict)  # that say nothing of the terrain
    secrets: dict[str, list[str]] = attrs.Factory(dict)  # features and labels for the GM alone
    gm_only: list[str] = attrs.Factory(list)  # hexes
    ways: dict[str, list[str]] = attrs.Factory(dict)  # by kind: the hexes of each, with spaces
    notes: list[str] = attrs.Factory(list)  # what was assumed
    losses: list[str] = attrs.Factory(list)  # what could not be kept

    def kind(self, hex: str) -> int:
        """Where its words are in `kinds`, or -1 if it is not on the map."""
        column, row = position(hex)
        at = (column - self.left) * self.rows + row - self.top
        if not (0 <= row - self.top < self.rows and 0 <= at < len(self.cells)):
            return -1
        return max(-1, ord(self.cells[at]) - _FIRST_CELL)

    def hexes(self) -> list[str]:
        return [
            hex_at(self.left + at // self.rows, self.top + at % self.rows)
            for at, cell in enumerate(self.cells)
            if cell != _NO_HEX
        ]

    def paths(self, kind: str) -> list[list[str]]:
        return [way.split() for way in self.ways.get(kind, ())]

    def paint(self, words: dict[tuple[int, int], tuple[str, ...]]) -> None:
        """Give it its hexes, by column and row."""
        columns, rows = {column for column, _ in words}, {row for _, row in words}
        self.left, self.top = min(columns), min(rows)
        wide, self.rows = max(columns) - self.left + 1, max(rows) - self.top + 1
        check_size(wide, self.rows)
        kinds = dict.fromkeys(words[at] for at in sorted(words))
        if len(kinds) > limits.HEX_KINDS:
            raise Refusal(f"Its hexes are of more than {limits.HEX_KINDS:,} kinds, the limit.")
        letters = {kind: chr(_FIRST_CELL + n) for n, kind in enumerate(kinds)}
        cells = [_NO_HEX] * (wide * self.rows)
        for (column, row), kind in words.items():
            cells[(column - self.left) * self.rows + row - self.top] = letters[kind]
        self.cells, self.kinds = "".join(cells), [list(kind) for kind in kinds]

    def packed(self) -> Packed:
        data = orjson.dumps(attrs.asdict(self, recurse=False))
        return Packed(base64.b64encode(zlib.compress(data, 9)).decode())


@lru_cache(4)
def unpacked(packed: Packed | None) -> Drawing:
    if packed is None:
        return Drawing()
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed), limits.UNPACKED_BYTES)
        return Drawing(**orjson.loads(data))
    except (ValueError, TypeError, zlib.error):
        raise Refusal(
            "The stored map is damaged.", mend='Name the map\'s file again, as file = "...".'
        ) from None


def check_size(columns: int, rows: int) -> None:
    if max(columns, rows) > limits.MAP_SIDE:
        raise Refusal(
            f"A map of {columns:,} by {rows:,} hexes is past the limit of {limits.MAP_SIDE} by "
            f"{limits.MAP_SIDE}.",
            mend="Keep to the part that the game will reach.",
        )


def check_length(steps: int) -> None:
    if steps > limits.WAYPOINTS:
        raise Refusal(
            f"The roads and rivers are past the limit of {limits.WAYPOINTS:,} waypoints or hexes.",
            mend="Take some out.",
        )


def filled_in(ways: list[list[str]]) -> list[list[str]]:
    """Every hex of each way, from its waypoints."""
    steps = 0
    for way in ways:
        for one, other in pairwise(way):
            steps += max(1, steps_between(one, other))
            check_length(steps)
    return [path_through(way) for way in ways]


def label(text: str) -> str:
    """A file's text as a name: on one line, and with nothing that a terminal would obey."""
    return "".join(filter(str.isprintable, " ".join(text.split())[: limits.NAME]))
