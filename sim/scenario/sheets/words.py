"""What a cell looks like: a figure, a sum, a weight, a name or nothing."""

import re
from collections.abc import Callable, Iterable
from typing import get_args

from sim.core.matching import find, fold
from sim.core.numerals import DASHES, RAISED
from sim.scenario.model.ties import TieKind, counterpart
from sim.scenario.sheets.spec import Sheet
from sim.scenario.toml.values import POUNDS

COIN_WEIGHTS = ("cn", "coin", "gp", "gpw")
WEIGHTS = (*POUNDS, *COIN_WEIGHTS, "ton", "load")
ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d+")
MARKS = re.compile(f"[*†‡§¶ªᵃ-ᶻʰ-ʸ]+|(?<![/⁄{RAISED}])[{RAISED}]++(?:,[{RAISED}]+)*(?![/⁄])")
NO_FIGURE = re.compile(  # what books print where there is none to give
    r"\?+|var(ies|iable|ious|\.)?|spec(ial|\.)?|see .*|priceless|not (for sale|sold)|negotiable|"
    r"unknown|tbd"
)
ZERO = re.compile(r"n[/.]?a\.?|none|nil|free|neg(ligible|l?\.)?|trivial")
_FIGURE = re.compile(rf"[{DASHES}£$€+]? ?[.,]?[\d¼-¾]")
_WITH_UNIT = re.compile(rf"[{DASHES}\d¼-¾.,/ ]+([^\W\d]+)")
_COUNTED = re.compile(rf"[{DASHES}+£$€ ,.]*[\d¼-¾][{DASHES}\d¼-¾.,/+% ]*[^\W\d]{{0,9}}\.?")


def is_figure(cell: str) -> bool:
    return _FIGURE.match(cell) is not None


def is_dash(cell: str) -> bool:
    return bool(cell) and not cell.strip(DASHES)


def is_nothing(cell: str) -> bool:
    """Whether the cell stands in for a figure."""
    word = fold(MARKS.sub("", cell))
    return not word.strip(DASHES) or bool(NO_FIGURE.fullmatch(word) or ZERO.fullmatch(word))


def is_name(cell: str) -> bool:
    """A "10-foot pole" is one. "2 gp 5 sp", "1d6" and "yes" are not."""
    amount = is_figure(cell) and not _COUNTED.sub("", cell[:100])
    return not (amount or is_dash(cell) or fold(cell) in ("yes", "no", "true", "false", "n/a"))


def is_sum(cell: str, sheet: Sheet) -> bool:
    """Whether the cell is money, with its coin."""
    return is_figure(cell) and (cell[0] in "£$€" or sheet.is_coin(_unit(cell)))


def is_weight(cell: str) -> bool:
    """Whether the cell is a weight, with its unit."""
    return is_figure(cell) and singular(_unit(cell)) in (*POUNDS, "cn")


def fits(key: str, cell: str, sheet: Sheet) -> bool:
    """Whether the cell is plainly a value of that key."""
    if key == "place":
        return find(cell, ["home", *sheet.places]) is not None
    if key == "ties":
        return ties_in(cell) is not None
    if key == "eats":
        return re.fullmatch(r"\d{1,4} ?%", cell) is not None
    return re.fullmatch(r"\d{1,4}", cell) is not None or (key == "carries" and is_weight(cell))


def ties_in(cell: str) -> dict[str, str] | None:
    """As in "Bram (partner), Wren: child", or "parent of Wren". None if any part is unclear."""
    ties, kinds = {}, "|".join(get_args(TieKind))
    for part in filter(str.strip, re.split(r"[,;\n]", "\n".join(getattr(cell, "lines", [cell])))):
        if found := re.fullmatch(rf"(?i)(.+?) ?[(:=-] ?({kinds})\)?", part.strip()):
            ties[found[1]] = found[2].lower()
        elif found := re.fullmatch(rf"(?i)({kinds}) ?[:=] ?(.+)", part.strip()):
            ties[found[2]] = found[1].lower()
        elif found := re.fullmatch(rf"(?i)({kinds}) of (.+)", part.strip()):
            ties[found[2]] = counterpart(found[1].lower())
        else:
            return None
    return ties


def _unit(cell: str) -> str:
    """The word after its first figure."""
    return found[1] if (found := _WITH_UNIT.match(cell)) else ""


def singular(unit: str) -> str:
    return fold(unit).strip(" .").removesuffix("s")


def mostly(test: Callable[[str], bool], cells: Iterable[str]) -> bool:
    """Whether more than half pass, of the cells that hold anything."""
    passed = [test(cell) for cell in cells if cell and not is_dash(cell)]
    return 2 * sum(passed) > len(passed)
