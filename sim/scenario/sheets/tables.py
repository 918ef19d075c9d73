"""Finding the tables on a sheet: one under another, or side by side, each with its headings."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sim.core.matching import fold
from sim.scenario.sheets import words
from sim.scenario.sheets.grids import Grid, Row
from sim.scenario.sheets.headings import FIGURES, MONEY, Heading, Headings

SEARCHED = 200  # rows, for the first headings
NAMES_ALONE, NO_NAMES, PLAIN, PRICED = 1, 2, 3, 4  # how surely a row is the headings


class Block(NamedTuple):
    headings: Row | None  # there are none above a title
    rows: list[Row]


def fit(grid: Grid, headings: Headings) -> tuple[int, int]:
    """How well the grid would do: how sure its headings are, then how much of it can be read."""
    rank, top = _first_headings(grid.rows, headings)
    if rank:
        return rank, len(set(headings.keys(grid.rows[top].cells)) - {""})
    rows = [row.filled for row in grid.rows[:SEARCHED]]
    priced = sum(any(words.is_sum(cell, headings.sheet) for cell in row[1:50]) for row in rows)
    return 0, priced + sum(len(row) > 1 for row in rows)


def upright(grid: Grid, headings: Headings) -> Grid:
    """The grid, turned if its headings run down the side, as on a party's sheet."""
    if len(grid.rows) > SEARCHED or _first_headings(grid.rows, headings)[0] > NAMES_ALONE:
        return grid
    rows = [row.filled for row in grid.rows if len(row.filled) > 1]
    side = headings.keys([cells[0] for cells in rows])
    figures = sum(
        key in FIGURES and words.mostly(words.is_figure, cells[1:])
        for key, cells in zip(side, rows, strict=True)
    )
    # Under "Name, Age, HP" there may be a settler called Dex.
    across = rows and any(c.lower() in ("age", "level", "hp", "ac", "pp") for c in rows[0])
    if not (grid.fault or across) and (figures > 1 or (figures and all(side) and len(rows[0]) > 2)):
        return grid.on_its_side()
    return grid


def blocks(rows: list[Row], headings: Headings) -> Iterator[Block]:
    for block in _one_under_another(rows, headings):
        edges = _edges(block, headings)
        if not (edges and block.headings):
            yield block
            continue
        for left, right in pairwise([0, *edges, None]):
            yield from blocks(_strip([block.headings, *block.rows], left or 0, right), headings)


def _strip(rows: list[Row], left: int, right: int | None) -> list[Row]:
    """Those columns alone, in their places."""
    kept = [(row.number, row.cells[left:right]) for row in rows]
    return [Row(number, [""] * left + cells) for number, cells in kept if any(cells)]


def _one_under_another(rows: list[Row], headings: Headings) -> Iterator[Block]:
    rank, top = _first_headings(rows, headings)
    starts = [top] if rank else []
    for n in range(top + 1, len(rows)) if rank else ():
        if _begins_another(rows, n, rows[starts[-1]], headings):
            starts.append(n)
    if top or not rank:
        yield Block(None, rows[:top] if rank else rows)
    for start, end in pairwise([*starts, len(rows)]):
        first = _with_row_above(rows[start], rows[start - 1] if start else None, headings)
        whole = _with_units(first, rows[start + 1], headings) if start + 1 < end else None
        yield Block(whole, rows[start + 2 : end]) if whole else Block(first, rows[start + 1 : end])


def _first_headings(rows: list[Row], headings: Headings) -> tuple[int, int]:
    """Their rank, 0 if there are none, and their index."""
    ranks = [_rank(rows, n, headings) for n in range(min(len(rows), SEARCHED))]
    lone = [n for n, rank in enumerate(ranks) if rank == NAMES_ALONE]
    for n, rank in enumerate(ranks):
        # "Name, Age" are the headings, even above a settler called Dex who is short of Cash.
        if rank == NO_NAMES and lone and lone[0] < n and len(rows[lone[0]].filled) > 1:
            return NO_NAMES, lone[0]
        if rank == PLAIN and n - 1 in lone and _heads_names(rows[n - 1], rows[n]):
            return PLAIN, n - 1
        if rank == NO_NAMES and n + 1 in lone:
            continue  # a title
        if rank > NAMES_ALONE:
            return max(ranks[n : n + 5]), n  # a title may look like headings
    titles = 1 if headings.sheet.kind == "roster" else 0  # such as "Treasury, 500 gp"
    if not lone or sum(_holds_data(row, headings) for row in rows[: lone[0]]) > titles:
        return 0, 0
    # A title such as "Settlers" may stand above the heading "Name".
    title = fold(rows[lone[0]].filled[0]) if len(rows[lone[0]].filled) == 1 else "name"
    later = [n for n in lone[1:] if n < 5 and "Who" not in rows[n].cells]
    if title.endswith("s") and lone[0] + 1 in lone:
        later = [lone[0] + 1]
    return NAMES_ALONE, later[0] if later and title != "name" else lone[0]


def _heads_names(row: Row, below: Row) -> bool:
    """Whether a row with Name in it is as wide as the next, which has no Name of its own."""
    named = ["name" in map(str.lower, each.cells) for each in (row, below)]
    return named == [True, False] and len(row.filled) == len(below.filled)


def _holds_data(row: Row, headings: Headings) -> bool:
    """Whether the row has a sum or a modifier, as no heading has."""
    return any(
        words.is_figure(cell) and (cell[0] in "+-−" or words.is_sum(cell, headings.sheet))
        for cell in row.filled[:500]
    )


def _rank(rows: list[Row], n: int, headings: Headings) -> int:
    row, below = rows[n], rows[n + 1 : n + 5]
    keys = headings.keys(row.cells)
    others = set(keys) - {"", "name"}
    if _holds_data(row, headings):
        return 0
    if "name" in keys:
        if likely := {headings.of(cell).key for cell in row.cells[:500]} - {"", "name"}:
            return PRICED if "cost" in likely else PLAIN
        if _is_a_word_of_the_data(rows, n, keys.index("name"), headings):
            return 0
        return 0 if any(map(words.is_figure, row.filled)) else NAMES_ALONE
    if any(map(words.is_figure, row.filled)):
        return 0
    all_known = len(others) > 1 and len(row.filled) - len(others) < 2
    if all_known and any(len(each.filled) > 1 for each in below):
        return NO_NAMES
    return NO_NAMES if _over_figures(rows, n, headings) else 0


def _is_a_word_of_the_data(rows: list[Row], n: int, at: int, headings: Headings) -> bool:
    """Whether an "NPC", a "Tool" or a "Who" stands in a row that is like those round it."""
    row = rows[n]
    word = fold(row.cells[at])
    if word == "name":
        return False
    below = rows[n + 1].at(at) if n + 1 < len(rows) else ""
    if at and len(row.filled) > 1 and fold(below) in (word, "pc", "npc", "player"):
        return True
    above = rows[n - 1].filled if n and rows[n - 1].number + 1 == row.number else []
    alike = len(above) == len(row.filled) and not any(map(words.is_figure, above))
    return alike and (len(above) > 1 or (word == "who" and n > 1))


def _over_figures(rows: list[Row], n: int, headings: Headings) -> bool:
    """Whether the row has a word such as Cost, Wis or gp, with figures below."""
    row = rows[n]
    return any(
        (key in FIGURES or (at and row.cells[at] and headings.sheet.is_coin(row.cells[at])))
        and (at or len(row.filled) > 1)
        and any(words.is_figure(each.at(at)) for each in rows[n + 1 : n + 5])
        for at, key in enumerate(headings.keys(row.cells))
    )


def _begins_another(rows: list[Row], n: int, current: Row, headings: Headings) -> bool:
    row = rows[n]
    if row.cells == current.cells:
        return True
    keys = headings.keys(current.cells)
    under = {at: key for at, key in enumerate(keys) if key in FIGURES}
    if rows[n - 1] is current and _with_units(current, row, headings):
        return False
    # "Cost" again under "Cost", unless a table beside this one goes on.
    going_on = {key for at, key in under.items() if words.is_figure(row.at(at))}
    for at, key in under.items():
        found = Heading() if key in going_on else headings.of(row.at(at))
        if found.key == key and (found.sure or not found.unit) and (at or len(row.filled) > 1):
            return True
    if any(map(words.is_figure, row.filled)) or any(map(words.is_dash, row.filled)):
        return False
    set_apart = rows[n - 1].number + 1 < row.number or len(rows[n - 1].filled) == 1
    # A word where a figure belongs is no entry's.
    strays = [at for at in under if not words.is_nothing(row.at(at))]
    if _rank(rows, n, headings) > NAMES_ALONE:
        again = any(key and headings.of(row.at(at)).key == key for at, key in enumerate(keys))
        named = "name" in headings.keys(row.cells)
        return bool((set_apart and named) or strays or again or _over_figures(rows, n, headings))
    if not set_apart or rows[n - 1] is current or n + 1 == len(rows) or len(row.filled) < 2:
        return False
    return any(row.at(at)[0].isupper() and words.is_figure(rows[n + 1].at(at)) for at in strays)


def _with_row_above(row: Row, above: Row | None, headings: Headings) -> Row:
    """Headings may take two rows, as with "Abilities" over "Str" and "Dex"."""
    if not above or above.number + 1 < row.number or any(map(words.is_figure, above.cells)):
        return row
    cells, has = list(row.cells), headings.keys(row.cells)
    for at, key in enumerate(headings.keys(above.cells)):
        if key and key not in has and not row.at(at) and len(above.filled) > 1:
            cells += [""] * (at + 1 - len(cells))
            cells[at] = above.cells[at]
    return Row(row.number, cells)


def _with_units(first: Row, below: Row, headings: Headings) -> Row | None:
    """The headings, if the row below gives their units and so is a part of them."""
    cells = first.cells + [""] * (len(below.cells) - len(first.cells))
    units = {at: cell.strip("()[]") for at, cell in enumerate(below.cells[:500]) if cell}
    units = {at: unit for at, unit in units.items() if unit != cells[at]}  # or a merged heading
    known = False
    for at, unit in units.items():
        above = next(filter(None, reversed(first.cells[: at + 1])), "")
        key = headings.of(above).key
        if "name" in (key, headings.of(unit).key) or not above or words.is_figure(unit):
            return None
        if words.is_dash(unit):
            continue
        known = known or headings.is_unit(key, fold(unit).removeprefix("in "))
        several = not first.at(at) or (at + 1 in units and not first.at(at + 1))
        cells[at] = unit if several and key in MONEY else f"{above} ({unit})"
    return Row(first.number, cells) if known else None


def _edges(block: Block, headings: Headings) -> list[int]:
    """The columns at which another table begins, beside the first."""
    if not block.headings:
        return []
    cells = [fold(cell) for cell in block.headings.cells[:500]]
    keys = headings.keys(block.headings.cells)
    first = next(at for at, cell in enumerate(block.headings.cells) if cell)
    last = max(at for at, cell in enumerate(block.headings.cells) if cell)
    anchor = "cost" if headings.sheet.kind == "catalogue" else "name"
    anchors = [at for at, key in enumerate(keys) if key == anchor]
    sample = block.rows[:SEARCHED]

    def holds_names(at: int) -> bool:
        return words.mostly(words.is_name, (row.at(at) for row in sample))

    edges = []
    for one, other in pairwise(anchors):
        between = range(one + 1, other + 1)
        gaps = [at for at in between if not cells[at] and not any(row.at(at) for row in sample)]
        again = other - (anchors[0] - first)  # where it begins, if it is laid out as the first
        named = [at for at in between[:-1] if keys[at] == "name" and holds_names(at)]
        if gaps and any(map(holds_names, range(gaps[-1], other + 2))):
            edges.append(gaps[-1])
        elif again > one and cells[again] == cells[first]:
            edges.append(again)
        elif named and first < anchors[0]:
            edges.append(named[0])
        elif cells[one] == cells[other] and other - 1 > one and holds_names(other - 1):
            edges.append(other - 1)
    if edges:
        return edges
    # A table beside this one may begin lower down.
    for edge, (left, right) in ((first, (0, first)), (last + 1, (last + 1, None))):
        if _first_headings(_strip(block.rows, left, right), headings)[0] > NAMES_ALONE:
            return [edge]
    return []
