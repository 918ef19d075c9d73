"""Hex geometry. A hex is its text: "0507" is column 5, row 7, and "104.112" is on a big map.

Hexes are flat-topped, and even columns sit half a hex lower, as Text Mapper lays them out.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Final

from sim.core.errors import Refusal

FARTHEST: Final = 999  # column or row, either way
_KEPT: Final = 2**17

# To each neighbour, clockwise from the north-west: from an even column, then from an odd one.
AROUND: Final = (
    ((-1, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 1)),
    ((-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0)),
)
_FORMS: Final = (
    r"(-?\d\d?)(-?\d\d)",
    r"(-?\d{3})(-?\d{3})",
    r"(-?\d{1,3}) ?[., ] ?(-?\d{1,3})",
)
_WAYPOINT: Final = r"-?\d{1,3}\.-?\d{1,3}|-?\d\d-?\d\d"


def hex_at(column: int, row: int) -> str:
    dot = "" if -100 < column < 100 and -100 < row < 100 else "."
    return f"{column:0{2 + (column < 0)}}{dot}{row:0{2 + (row < 0)}}"


@lru_cache(_KEPT)
def position(hex: str) -> tuple[int, int]:
    """Its column and row. It must be spelt as `read_hex` spells it."""
    column, dot, row = hex.partition(".")
    if not dot:
        cut = 3 if hex[0] == "-" else 2
        column, row = hex[:cut], hex[cut:]
    return int(column), int(row)


def read_hex(typed: object) -> str:
    """The hex that was typed as 0709, 709, 07.09 or 7,9."""
    if isinstance(typed, float):  # 7.10 and 7.1 are the same number
        raise Refusal(f"A hex must be in quotes, and {typed} is not.", mend='Write it as "0709".')
    text = str(typed).strip()
    for form in _FORMS:
        if found := re.fullmatch(form, text):
            return hex_at(int(found[1]), int(found[2]))
    raise Refusal(
        f'"{text[:60]}" is not a hex.',
        mend='Give its column and then its row, as "0709", or "104.112" on a big map.',
    )


def read_waypoints(typed: str) -> list[str]:
    """The hexes of "0304-0404-0706"."""
    text = typed.replace(" ", "")
    if not re.fullmatch(rf"(?:{_WAYPOINT})(?:-(?:{_WAYPOINT}))+", text):
        raise Refusal(
            f'"{typed[:60]}" is not a way across the map.',
            mend='Join two hexes or more with dashes, as in "0304-0404-0706".',
        )
    return [read_hex(each) for each in re.findall(rf"({_WAYPOINT})-?", text)]


@lru_cache(_KEPT)
def neighbours(hex: str) -> tuple[str, ...]:
    """All six, clockwise from the north-west, be they on a map or not."""
    column, row = position(hex)
    return tuple(hex_at(column + across, row + down) for across, down in AROUND[column % 2])


def steps_between(one: str, other: str) -> int:
    (column, row), (to_column, to_row) = position(one), position(other)
    across = abs(column - to_column)
    half_rows = abs(2 * (row - to_row) - column % 2 + to_column % 2)
    return across + max(0, half_rows - across) // 2


def ring(hex: str, steps: int) -> list[str]:
    """The hexes that are just so many steps away, clockwise from the north-west."""
    for _ in range(steps):
        hex = neighbours(hex)[0]
    found = [hex]
    for side in (2, 3, 4, 5, 0, 1):
        for _ in range(steps):
            found.append(neighbours(found[-1])[side])
    return found[:-1] if steps else found


@lru_cache(256)
def within(hex: str, steps: int) -> tuple[str, ...]:
    """The other hexes that are at most so many steps away, nearest first."""
    return tuple(each for nth in range(1, steps + 1) for each in ring(hex, nth))


def path_through(waypoints: list[str]) -> list[str]:
    """Every hex on the way. Each step is to the neighbour nearest by column and row."""
    path = waypoints[:1]
    for _, goal in pairwise(waypoints):
        while path[-1] != goal:
            path.append(_step(path[-1], goal))
    return path


def _step(hex: str, goal: str) -> str:
    (column, row), (to_column, to_row) = position(hex), position(goal)
    across, down = min(
        AROUND[column % 2],
        key=lambda step: (column + step[0] - to_column) ** 2 + (row + step[1] - to_row) ** 2,
    )
    return hex_at(column + across, row + down)


def centre(hex: str) -> tuple[float, float]:
    """For drawing: x to the right and y down, where it is 1 from a centre to a corner."""
    column, row = position(hex)
    return 1.5 * column, 3**0.5 * (row - column % 2 / 2)
