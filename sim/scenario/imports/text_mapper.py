"""Text Mapper's maps: a line for each hex and each path. What `include` names is never opened."""

import re
from collections import defaultdict

from sim.core.errors import Refusal
from sim.core.hexes import FARTHEST, hex_at
from sim.core.matching import some
from sim.scenario.imports.drawing import RIVER, ROAD, TRAIL, Drawing, check_length, filled_in, label
from sim.scenario.model import limits

# Column, row and level: 0304, 030401, 104.112 or 104.112.01.
_POINT = r"(?:(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d\d+))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_HEX = re.compile(rf"{_POINT}(?:\s+|$)")
_WAYPOINT = re.compile(rf"{_POINT}(?:[-–]|$)")
# It may have a tag before it, and a size and transforms after.
_LABEL = re.compile(
    r'(?:\b([a-z]{1,30})=)?["“”„]([^"“”]*)(?:["“”]|$)\s*\d*((?:\s*[a-z]{1,30}\([^()]*\))*)'
)
_DRAWS = re.compile(
    r"[#<]|\S+\s+(attributes|path|xml|lib)\s|(text|glow|label|license|other|url|include)\b"
)
_KINDS = {"road": ROAD, "highway": ROAD, "trail": TRAIL, "track": TRAIL, "path": TRAIL,
          "river": RIVER, "stream": RIVER, "creek": RIVER}  # fmt: skip


def read_text_mapper(text: str) -> Drawing:
    if text.count("\n") > limits.MAP_THINGS:
        raise Refusal(
            f"It is past the limit of {limits.MAP_THINGS:,} lines.",
            mend=f"Keep to {limits.MAP_SIDE} by {limits.MAP_SIDE} hexes or fewer.",
        )
    reader = _Reader()
    for number, line in enumerate(text.replace("&#45;", "-").split("\n"), 1):
        try:
            reader.read(line.strip(), number)
        except Refusal as refusal:
            raise refusal.within(f"line {number}") from None
    return reader.finished()


def _point(found: re.Match[str]) -> tuple[int, int, bool]:
    """Column, row, and whether it is on the first level."""
    column, row = int(found[1] or found[4]), int(found[2] or found[5])
    if max(abs(column), abs(row)) > FARTHEST:
        raise Refusal(f"Columns and rows are limited to {FARTHEST}.", mend="Number them from 1.")
    return column, row, not (found[3] or found[6] or "").strip("0")


class _Reader:
    def __init__(self) -> None:
        self.drawing = Drawing()
        self.words: dict[tuple[int, int], tuple[str, ...]] = {}
        self.ways: list[tuple[str, list[str]]] = []
        self.waypoints = 0
        self.left_out: dict[str, list[str]] = defaultdict(list)  # line numbers, by the reason

    def read(self, line: str, number: int) -> None:
        if found := _HEX.match(line):
            why = self.hex(found, line[found.end() :])
        elif not line or _DRAWS.match(line):
            why = ""
        else:
            why = self.way(line)
        if why:
            self.left_out[why].append(str(number))

    def hex(self, found: re.Match[str], rest: str) -> str:
        column, row, on_top = _point(found)
        if not on_top:
            return "Only the first level is read"
        if len(rest) > limits.TEXT:
            raise Refusal(f"This is past the limit of {limits.TEXT:,} characters.")
        labels = _LABEL.findall(rest)
        names = [text for tag, text, _ in labels if tag == "name"][-1:]
        names += [text for tag, text, moved in labels if not (tag or moved)]
        if names and label(names[0]):
            self.drawing.names.setdefault(hex_at(column, row), label(names[0]))
        words = _LABEL.sub(" ", rest).partition("#")[0].replace(",", " ").lower().split()
        known = self.words.get((column, row), ())  # a second line draws over the first
        self.words[column, row] = tuple(dict.fromkeys([*known, *filter(None, map(label, words))]))
        if len(self.words[column, row]) > limits.HEX_WORDS:
            raise Refusal(f"A hex is limited to {limits.HEX_WORDS} words.", mend="Quote its label.")
        return ""

    def way(self, line: str) -> str:
        way, word = [*line.split(None, 2), ""][:2]
        points, at = [], 0
        while found := _WAYPOINT.match(way, at):
            points.append(_point(found))
            at = found.end()
            check_length(self.waypoints + len(points))
        if at < len(way) or len(points) < 2 or not word:
            return 'A line must be a hex, as in "0304 forest", or a path, as in "0304-0706 road"'
        self.waypoints += len(points)
        if not all(on_top for _, _, on_top in points):
            return "Only the first level is read"
        parts = re.findall("[a-z]+", re.split('["“]', word)[0].lower())
        kinds = [_KINDS[stem] for part in parts if (stem := part.removesuffix("s")) in _KINDS]
        if not kinds:
            return f'A path must be a road, a trail or a river, not "{label(word)}"'
        self.ways.append((kinds[0], [hex_at(column, row) for column, row, _ in points]))
        return ""

    def finished(self) -> Drawing:
        if not self.words:
            raise Refusal(
                "It has no hexes.", mend='Text Mapper has a line for each, as in "0304 forest".'
            )
        drawing = self.drawing
        drawing.paint(self.words)
        paths = filled_in([waypoints for _, waypoints in self.ways])
        for (kind, _), path in zip(self.ways, paths, strict=True):
            drawing.ways.setdefault(kind, []).append(" ".join(path))
        for why, numbers in list(self.left_out.items())[:10]:
            lines = f"lines {some(numbers, 8)} are" if numbers[1:] else f"line {numbers[0]} is"
            drawing.losses.append(f"{why}, so {lines} left out.")
        return drawing
