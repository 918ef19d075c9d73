"""A roster or a catalogue as a layer of a scenario. What is unclear is refused, or else told."""

import re
from pathlib import Path
from typing import Any, Literal

import attrs

from sim.errors import Refusal
from sim.money import DASHES, NUMBER, UNCLEAR, plain_digits
from sim.rules.numbers import Rarity
from sim.scenario import files, values
from sim.scenario.faults import Faults, Place, Table
from sim.scenario.grids import Date, Figure, Grid, read_grids
from sim.scenario.headings import ABILITIES, SHAPES, Column, Headings
from sim.scenario.matching import either, find, fold, unknown
from sim.scenario.merge import Merger, twice
from sim.scenario.reader import BAD, Reader
from sim.scenario.shapes import Value, record
from sim.units import Load, Money

_HIGHEST_MODIFIER = 5
_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d+")
_TOTAL = re.compile(r"(grand |sub-? ?)?totals?:?|(sum|average):?", re.I)
_NO_PERSON = re.compile(
    r"^[-–—=*#_~/<\[(]|:|\b(family|household|party|crew|group|section|part \w+|players?|n?pcs?|"
    r"children|people|adults|guards|others|\w*folk|\w{3,}smen|\w{4,}(er|or|ist|ant|al)s)\b|"
    r"^the \w+s$|(\S+ ){6}",
    re.I,
)


@attrs.frozen(kw_only=True)
class SheetSpec:
    """A sheet as a scenario names it, with the keys that settle what is unclear in it."""

    file: str
    sheet: tuple[str, ...] = ()  # tabs of a workbook
    coin: str = ""  # of a bare price
    decimal: Literal[".", ","] | None = None
    abilities: Literal["modifiers", "scores"] | None = None
    headings: bool | None = None  # whether a roster's row with only a name is a heading
    columns: dict[str, Any] = attrs.Factory(dict)  # heading -> key, or false
    rarities: dict[str, Rarity] = attrs.Factory(dict)  # the sheet's own words


def read_sheets(
    kind: str, typed: Any, place: Place, folder: Path, faults: Faults, assumed: list[str]
) -> Table:
    """The layer that `roster = typed` or `catalogue = typed` stands for. It may be a list."""
    entries: list[Table] = []
    before = len(faults.found)
    for each in typed if isinstance(typed, list) else [typed]:
        with faults.at(place):
            spec = _spec({"file": each} if isinstance(each, str) else each, place, faults)
            if spec is not BAD:
                sheet = _Sheet(kind, spec, files.find_named(spec.file, folder), faults, assumed)
                entries += sheet.entries()
    if not entries and len(faults.found) > before:
        faults.refuse()  # without the sheet, every use of its names would seem to be a fault
    layer, items = Table(place), Table(place)
    if kind == "roster":
        layer.put("settlers", entries, place)
        return layer
    for entry in entries:
        name = entry.pop("name")
        if name in items:
            faults.add(entry.place, twice(name, items.places[name]))
        else:
            items.put(name, entry, entry.place)
    layer.put("items", items, place)
    return layer


def _spec(typed: Any, place: Place, faults: Faults) -> Any:
    if not isinstance(typed, dict):
        raise values.wrong(typed, "the name of a file, in quotes")
    tidy = Merger(faults, keeps_false=True).merge(record(SheetSpec), None, typed, place)
    if isinstance(tidy.get("sheet"), str):
        tidy["sheet"] = [tidy["sheet"]]  # a tab's name may hold a comma
    return Reader(faults).read(record(SheetSpec), tidy, place)


class _Sheet:
    def __init__(
        self, kind: str, spec: SheetSpec, path: Path, faults: Faults, assumed: list[str]
    ) -> None:
        self.kind, self.spec, self.path = kind, spec, path
        self.faults, self.assumed = faults, assumed
        keys = ["name", *SHAPES[kind].fields]
        named = {h: values.choice(key, keys) if key else "" for h, key in spec.columns.items()}
        self.headings = Headings(kind, named)

    def entries(self) -> list[Table]:
        return [entry for grid in self._grids() for entry in self._table(grid)]

    def _grids(self) -> list[Grid]:
        grids = read_grids(self.path)
        tabs = {grid.tab: grid for grid in grids if grid.tab}
        if tabs and self.spec.sheet:
            for name in self.spec.sheet:
                if not find(name, tabs):
                    raise Refusal(unknown(name, tabs, f"tab of {self.path} called"))
            return [grid for grid in grids if find(grid.tab, self.spec.sheet)]
        scores = [0 if grid.hidden else self.headings.find(grid)[0] for grid in grids]
        rivals = [grid.tab for grid, score in zip(grids, scores, strict=True) if score > 1]
        if tabs and len(rivals) > 1:
            raise Refusal(
                f"In {self.path}, {either(rivals)} could each be the {self.kind}. Name those to "
                f"read, as in {self.headings.option(f'sheet = {rivals[:2]}')}."
            )
        return [grids[scores.index(max(scores))] if grids else Grid("", [])]

    def _table(self, grid: Grid) -> list[Table]:
        origin = f"{self.path}, tab {grid.tab}" if grid.tab else str(self.path)
        score, top = self.headings.find(grid)
        if grid.fault:
            raise Refusal(f"{origin}, {grid.fault}")
        if not score:
            usual = "Name" if self.kind == "roster" else "Item (or Name) and Cost"
            own = self.headings.option('columns = { "Your heading" = "name" }')
            raise Refusal(f"{origin} has no row of headings with {usual}. Add one, or use {own}.")
        entries: list[Table] = []
        skipped: list[str] = []
        columns: dict[str, Column] = {}
        unread: list[str] = []
        rows, width = grid.rows[top:], 0
        for n, (number, cells) in enumerate(rows):
            place = Place(origin, row=number)
            with self.faults.at(place):
                if not n or (not _has_figures(cells) and self.headings.score(cells) > 1):
                    columns, width = {}, len(cells)
                    columns, unread = self.headings.columns(cells)
                elif not columns:
                    continue
                elif self._is_no_entry(cells, columns, rows, n):
                    skipped.append(f'"{next(filter(None, cells))[:40]}" (row {number})')
                elif any(cells[width:]):
                    raise Refusal(
                        "This row has more cells than there are headings. If a cell holds the "
                        'separator, as in 1,500 gp, put it in quotes: "1,500 gp".'
                    )
                else:
                    entries.append(self._entry(cells, columns, place))
        self._tell(origin, entries, unread, skipped)
        return entries

    def _is_no_entry(
        self,
        cells: list[str],
        columns: dict[str, Column],
        rows: list[tuple[int, list[str]]],
        n: int,
    ) -> bool:
        """Whether the row is a section's heading, a rule, a total or a remark."""
        filled = [at for at, cell in enumerate(cells) if cell]
        read = {key: cells[c.at] for key, c in columns.items() if c.at in filled}
        name, first = read.get("name", ""), cells[filled[0]]
        if not read or _TOTAL.fullmatch(name or first) or first.startswith(("# ", "//")):
            return True
        if not "".join(cells).strip(f"{DASHES}=:_* "):
            return True
        if len(filled) > 1 or _ERROR.match(first):
            return False
        if not name:
            return filled[0] == 0 and first[0].isalpha()
        if self.kind == "catalogue":
            return True
        if self.spec.headings is not None:
            return self.spec.headings
        if len(columns) == 1:
            return name.endswith(":") or not name[0].isalnum()
        after = rows[n + 1] if n + 1 < len(rows) else None
        opens = after is not None and sum(map(bool, after[1])) > 1
        set_apart = after is not None and rows[n - 1][0] + 1 < rows[n][0] == after[0] - 1
        shouts = after is not None and name.isupper() and not "".join(after[1]).isupper()
        if _NO_PERSON.search(name[:200]) or (opens and (set_apart or shouts)):
            return True
        raise Refusal(
            f'"{name[:60]}" stands alone, so it may be a settler or a heading. Give a settler a 0 '
            f"under any ability, and end a heading with a colon; or settle it for all such rows "
            f"with {self.headings.option('headings = true')} (or false)."
        )

    def _entry(self, cells: list[str], columns: dict[str, Column], place: Place) -> Table:
        entry = Table(place)
        for key, column in columns.items():
            if cell := cells[column.at] if column.at < len(cells) else "":
                here = place.at(column.heading)
                value: Any = BAD
                with self.faults.at(here):
                    value = self._value(key, cell, column.unit)
                if value is not None:
                    entry.put(key, value, here)
        if "name" in entry and entry.get("count") == "1":
            del entry["count"]
        if entry.get("name", BAD) is BAD and "count" not in entry:
            raise Refusal("This row has no name. Give it one, or clear the row.")
        return entry

    def _value(self, key: str, cell: str, unit: str) -> Any:
        """The cell as a scenario file would have it, or None for nothing."""
        if _ERROR.fullmatch(cell) or (cell.startswith("=") and key != "note"):
            raise Refusal(f"The cell holds {cell[:40]}, and no value. Mend it in the spreadsheet.")
        if isinstance(cell, Date):
            raise Refusal(
                f"The spreadsheet has made this a date ({cell}), as it does with 1/2. "
                'Type it again as 0.5 or "1/2 lb."'
            )
        shape = SHAPES[self.kind].fields[key].shape if key != "name" else None
        kind = shape.type if isinstance(shape, Value) else None
        if not cell.strip(DASHES) or (shape and fold(cell) == "n/a"):
            return 0 if kind in (Money, Load) else None
        if kind in (Money, Load):
            amount = re.sub(NUMBER, lambda found: self._number(found[0], cell), plain_digits(cell))
            amount = amount.rstrip("*†‡")
            unit = (self.spec.coin or unit) if kind is Money else unit
            if unit and re.fullmatch(NUMBER, amount):
                return f"{amount} {unit}"
            return values.Price(amount) if kind is Money else amount
        if key in ABILITIES:
            return self._ability(cell, unit)
        if key == "rarity" and (word := find(cell, self.spec.rarities)):
            return self.spec.rarities[word]
        if key == "rarity" and fold(cell) in ("common", "uncommon", "very rare", "legendary"):
            own = self.headings.option('rarities = { common = "W", uncommon = "A" }')
            raise Refusal(f'"{cell}" is not a WARE rarity. Say which it is, as in {own}.')
        return str(cell)

    def _number(self, digits: str, cell: str) -> str:
        """The number written so that it can be read in only one way."""
        decimal = "." if isinstance(cell, Figure) else self.spec.decimal
        if decimal == ",":
            digits = digits.translate({ord("."): ",", ord(","): "."})
        if UNCLEAR.fullmatch(digits) and not decimal:
            point, comma = (self.headings.option(f'decimal = "{mark}"') for mark in ".,")
            raise Refusal(
                f'"{cell}" could mean {digits.replace(".", "")} or {float(digits):g}. '
                f"For the first use {comma}; for the second, {point}."
            )
        return f"{digits}0" if UNCLEAR.fullmatch(digits) else digits

    def _ability(self, cell: str, unit: str) -> int:
        typed = plain_digits(cell)
        if both := re.fullmatch(r"\d+ ?\( ?([-+]? ?\d+) ?\)", typed):  # "14 (+2)"
            return values.whole(both[1], (-(10**9), 10**9))
        figure = values.whole(cell, (-(10**9), 10**9))
        if (
            typed[0] in "+-"
            or unit.startswith(("mod", "bonus"))
            or self.spec.abilities == "modifiers"
        ):
            return figure
        if self.spec.abilities == "scores" or unit == "score":
            return (figure - 10) // 2
        if figure > _HIGHEST_MODIFIER:
            scores = self.headings.option('abilities = "scores"')
            raise Refusal(
                f"{figure} looks like a score, where a modifier belongs (0 is average). Use "
                f'{scores} to read it as {(figure - 10) // 2:+}, or "modifiers" to keep it.'
            )
        return figure

    def _tell(
        self, origin: str, entries: list[Table], unread: list[str], skipped: list[str]
    ) -> None:
        told = [] if entries else ["There is nothing under the headings."]
        if unread:
            told.append(f"Columns not read: {_some([f'{heading!r}' for heading in unread])}.")
        if skipped:
            told.append(f"Rows taken for headings or remarks, and not read: {_some(skipped)}.")
        for key, default in (("rarity", "Appropriate"), ("load", "0")):
            lacking = [
                str(entry["name"]) for entry in entries if key not in entry and "name" in entry
            ]
            if lacking and self.kind == "catalogue":
                which = "any item" if len(lacking) == len(entries) else _some(lacking)
                told.append(
                    f"No {key} is given for {which}: assumed {default}, unless set elsewhere."
                )
        self.assumed += [f"{origin}: {line}" for line in told]


def _has_figures(cells: list[str]) -> bool:
    return any(cell[:1].isdigit() for cell in cells)


def _some(names: list[str]) -> str:
    return ", ".join(names[:20]) + (f" and {len(names) - 20:,} more" if len(names) > 20 else "")
