"""Worldographer's .wxx files: gzip around XML, with tiles in a grid and the rest drawn freehand."""

import gzip
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import dist
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser

from sim.core.errors import Refusal
from sim.core.hexes import FARTHEST, hex_at, path_through
from sim.scenario.imports.drawing import RIVER, ROADS, Drawing, check_length, check_size, label
from sim.scenario.model import limits

Point = tuple[float, float]
_HEX = 300  # a hex is so many units each way, whatever size it is shown at
_COLUMN = 225
_SAVE_AGAIN = "Open it in Worldographer and save it again."


def read_worldographer(raw: bytes) -> Drawing:
    try:
        return _Reader(_parsed(raw)).read()
    except (OSError, EOFError, zlib.error, ParseError, ValueError, LookupError):
        raise Refusal("It is damaged, or is not a Worldographer map.", mend=_SAVE_AGAIN) from None


def _parsed(raw: bytes) -> Element:
    xml = gzip.GzipFile(fileobj=io.BytesIO(raw)).read(limits.MAP_BYTES + 1)
    if len(xml) > limits.MAP_BYTES:
        raise Refusal(
            f"Unpacked, it is past the limit of {limits.MAP_BYTES // 10**6} MB.",
            mend=f"Crop it to {limits.MAP_SIDE} by {limits.MAP_SIDE} hexes or fewer.",
        )
    # Fed in small pieces, the parser would begin a long value again with each.
    parser = DefusedXMLParser(target=_LimitedTree(), forbid_dtd=True)
    parser.feed(xml)
    root: Element = parser.close()
    return root


class _LimitedTree(TreeBuilder):
    count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self.count += 1
        if self.count > limits.MAP_THINGS:
            raise Refusal(
                f"It is past the limit of {limits.MAP_THINGS:,} features, labels and points.",
                mend="Take out the shapes that the game does not need.",
            )
        if tag == "tiles":
            check_size(int(attributes["tilesWide"]), int(attributes["tilesHigh"]))
        return super().start(tag, attributes)


def _is_secret(element: Element) -> bool:
    return element.get("isGMOnly") == "true"


def _plain(name: str) -> str:
    """Without its set, as in "Classic/Flat Farmland"."""
    return label(name.rpartition("/")[2]).lower()


class _Reader:
    def __init__(self, root: Element) -> None:
        self.root, self.drawing = root, Drawing()
        self.tiles = root.findall("tiles")[0]
        self.level = self.tiles.get("viewLevel", "WORLD")
        # Hexes in rows are hexes in columns, with across and down changed over.
        self.swapped = root.get("hexOrientation") == "ROWS"
        self.left_out: Counter[str] = Counter()
        self.steps = 0

    def read(self) -> Drawing:
        if self.root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
            raise Refusal("Its tiles are not hexes.", mend="Use a world or kingdom map.")
        self.read_tiles()
        for feature in self.root.iterfind("features/feature"):
            self.read_feature(feature)
        for each in self.root.iterfind("labels/label"):
            if hex := self.hex_of(each):
                self.name(hex, each, _is_secret(each))
        for shape in self.root.iterfind("shapes/shape"):
            self.read_shape(shape)
        self.left_out["notes"] = len(self.root.findall("notes/note"))
        self.left_out["finer levels"] = len(self.root.findall("tiles")) - 1
        self.drawing.notes += self.numbering()
        if counts := [f"{what} ({count:,})" for what, count in self.left_out.items() if count]:
            self.drawing.losses.append(f"Left out: {'; '.join(counts)}.")
        return self.drawing

    def read_tiles(self) -> None:
        listed = self.root.findtext("terrainmap", "").strip().split("\t")
        kinds = {n: (_plain(name),) for name, n in zip(listed[::2], listed[1::2], strict=True)}
        words: dict[tuple[int, int], tuple[str, ...]] = {}
        for across, column in enumerate(self.tiles.iterfind("tilerow"), 1):
            lines = (column.text or "").strip().split("\n")
            check_size(across, len(lines))
            for down, line in enumerate(lines, 1):
                kind, _elevation, _icy, gm_only = line.split(None, 4)[:4]
                at = (down, across) if self.swapped else (across, down)
                words[at] = kinds.get(kind, ())
                if gm_only == "1":
                    self.drawing.gm_only.append(hex_at(*at))
        self.drawing.paint(words)

    def numbering(self) -> list[str]:
        """How the numbers on the GM's own picture differ from ours."""
        grid = next((each.attrib for each in self.root.iterfind("gridandnumbering")), {})
        shown = [int(grid.get("numberFirstCol", 0)) + 1, int(grid.get("numberFirstRow", 0)) + 4]
        if grid.get("numberOrder", "COL_ROW") != "COL_ROW":
            shown.reverse()
        theirs, ours = f"{shown[0]:02}.{shown[1]:02}", "0502" if self.swapped else "0205"
        notes = []
        if self.swapped:
            notes.append(
                "Its hexes lie in rows, so its rows are read as columns. Every distance is kept, "
                "but the map is drawn with its north to the left and its west at the top."
            )
        if theirs.replace(".", "") != ours:
            notes.append(
                f"Hexes count from 0101 at the top left, so Worldographer's {theirs} is {ours}."
            )
        return notes

    def read_feature(self, feature: Element) -> None:
        if hex := self.hex_of(feature):
            secret = _is_secret(feature)
            word = _plain(feature.get("type", "")).removeprefix("settlement ")
            kept = self.drawing.secrets if secret else self.drawing.features
            if word:
                kept.setdefault(hex, []).append(word)
            for each in feature.iterfind("label"):
                self.name(hex, each, secret or _is_secret(each))

    def name(self, hex: str, element: Element, secret: bool) -> None:
        text = label("".join([element.text or "", *(each.tail or "" for each in element)]))
        if text and secret:
            self.drawing.secrets.setdefault(hex, []).append(text)
        elif text and self.drawing.names.setdefault(hex, text) != text:
            self.left_out["second labels in a hex"] += 1

    def hex_of(self, element: Element) -> str:
        for location in element.iterfind("location"):
            if location.get("viewLevel", self.level) == self.level:
                hex = _hex_under(self.point(location))
                if self.drawing.kind(hex) >= 0:
                    return hex
        self.left_out["features and labels off the map or on another level"] += 1
        return ""

    def point(self, element: Element, x: str = "x", y: str = "y") -> Point:
        point = float(element.attrib[x]), float(element.attrib[y])
        if not all(abs(each) < _HEX * FARTHEST for each in point):
            raise ValueError(point)
        return (point[1], point[0]) if self.swapped else point

    def read_shape(self, shape: Element) -> None:
        tags = shape.get("tags", "").lower()
        kind = next((kind for kind in (*ROADS, RIVER) if kind in tags), "")
        if not kind:
            self.left_out['shapes with no tag "road", "trail" or "river"'] += 1
        elif _is_secret(shape):
            self.left_out["GM-only roads and rivers"] += 1
        elif shape.get("currentShapeViewLevel", self.level) != self.level:
            self.left_out["roads and rivers on another level"] += 1
        else:
            for stroke in self.strokes(shape):
                if path := self.crossed(stroke):
                    self.drawing.ways.setdefault(kind, []).append(" ".join(path))

    def strokes(self, shape: Element) -> Iterator[list[Point]]:
        """Its unbroken lines, with each curve as a few straight pieces."""
        stroke: list[Point] = []
        for each in shape.iterfind("p"):
            if each.get("type") == "m" and stroke:
                yield stroke
                stroke = []
            if stroke and "cx2" in each.attrib:
                pulls = self.point(each, "cx1", "cy1"), self.point(each, "cx2", "cy2")
                curve = [stroke[-1], *pulls, self.point(each)]
                stroke += [_along(curve, n / 4) for n in (1, 2, 3)]
            stroke.append(self.point(each))
        yield stroke

    def crossed(self, stroke: list[Point]) -> list[str]:
        """The hexes that a line passes through, in order."""
        hexes = [_hex_under(point) for point in stroke[:1]]
        for start, end in pairwise(stroke):
            pieces = 1 + int(dist(start, end) / _COLUMN)
            self.steps += pieces
            check_length(self.steps)
            for n in range(1, pieces + 1):
                hex = _hex_under(_along([start, end], n / pieces))
                if hex in hexes[-2:-1]:  # it only grazed the last one
                    hexes.pop()
                elif hex != hexes[-1]:
                    hexes.append(hex)
        return path_through(hexes)


def _along(points: list[Point], share: float) -> Point:
    """So far along a straight line or a Bézier curve."""
    while len(points) > 1:
        points = [
            (x + (to_x - x) * share, y + (to_y - y) * share)
            for (x, y), (to_x, to_y) in pairwise(points)
        ]
    return points[0]


def _hex_under(point: Point) -> str:
    x, y = point[0] - _HEX / 2, point[1] - _HEX / 2
    near = []
    for column in (int(x // _COLUMN), int(x // _COLUMN) + 1):
        drop = _HEX / 2 * (column % 2)
        row = round((y - drop) / _HEX)
        # The file's hexes are as tall as they are wide, and a true one is less.
        gap = (x - column * _COLUMN) ** 2 + 0.75 * (y - drop - row * _HEX) ** 2
        near.append((round(gap), column, row))
    _, column, row = min(near)
    return hex_at(column + 1, row + 1)
