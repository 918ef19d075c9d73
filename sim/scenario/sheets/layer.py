"""A roster or a catalogue as a layer of a scenario. What is unclear is refused, or else told."""

import codecs
from pathlib import Path
from typing import Any

from sim.core.errors import Refusal
from sim.core.matching import either, find, some, unknown
from sim.core.notices import Notice
from sim.scenario.model.shapes import record
from sim.scenario.sheets import grids, tables
from sim.scenario.sheets.books import opening
from sim.scenario.sheets.entries import Entries
from sim.scenario.sheets.grids import Grid, Tab, TooBig
from sim.scenario.sheets.headings import SHAPES, Headings
from sim.scenario.sheets.spec import Sheet, SheetSpec
from sim.scenario.toml import files, values
from sim.scenario.toml.faults import Faults, Table, Where
from sim.scenario.toml.merge import Merger, twice
from sim.scenario.toml.reader import BAD, Reader

_CODE_PAGES = '"windows-1250" (Central European), "windows-1251" (Cyrillic) or "mac-roman"'


class Sheets:
    """Reads the sheets that one file names. What it has to tell is added to `notes`."""

    def __init__(
        self,
        folder: Path,
        coins: tuple[str, ...],
        places: tuple[str, ...],
        faults: Faults,
        notes: list[str],
    ) -> None:
        self.folder, self.coins, self.faults, self.notes = folder, coins, faults, notes
        self.places = places
        self.tabs_read: set[tuple[Path, str]] = set()
        self.tabs_passed: dict[Path, list[str]] = {}

    def layer(self, kind: str, typed: Any, where: Where) -> Table:
        """The layer that `roster = typed` or `catalogue = typed` stands for. It may be a list."""
        entries: list[Table] = []
        before = len(self.faults.found)
        for each in typed if isinstance(typed, list) else [typed]:
            with self.faults.at(where):
                spec = _spec({"file": each} if isinstance(each, str) else each, where, self.faults)
                if spec is not BAD:
                    entries += self._entries(Sheet(kind, spec, self.coins, self.places))
        if not entries and len(self.faults.found) > before:
            self.faults.refuse()  # without the sheet, every use of its names would seem a fault
        layer, items = Table(where), Table(where)
        if kind == "roster":
            layer.put("settlers", entries, where)
            return layer
        for entry in entries:
            name = entry.pop("name")
            if name in items:
                self.faults.add(entry.where, twice(name, items.wheres[name]))
            else:
                items.put(name, entry, entry.where)
        layer.put("items", items, where)
        return layer

    def tell_of_tabs(self) -> None:
        """Once all are read, since one workbook may be both roster and catalogue."""
        for path, tabs in self.tabs_passed.items():
            if unread := [tab for tab in tabs if (path, tab) not in self.tabs_read]:
                self.notes.append(Notice(f"{path}: Tabs not read: {some(unread)}."))

    def _entries(self, sheet: Sheet) -> list[Table]:
        path = files.find_named(sheet.spec.file, self.folder)
        keys = ["name", *SHAPES[sheet.kind].fields]
        named = {
            h: values.choice(key, keys) if key else "" for h, key in sheet.spec.columns.items()
        }
        headings, raw = Headings(sheet, named), files.read_bytes(path)
        try:
            if raw.startswith((opening.ZIP, opening.OLD_EXCEL)):
                found = self._tabs(raw, path, headings)
            else:
                found = [self._text(path, headings)]
        except TooBig as refusal:
            raise refusal.within(path) from None
        entries = []
        for grid in found:
            origin = f"{path}, tab {grid.tab}" if grid.tab else str(path)
            reading = Entries(tables.upright(grid, headings), headings, origin, self.faults)
            reading.read()
            entries += reading.found
            self.notes += reading.notes()
        return entries

    def _text(self, path: Path, headings: Headings) -> Grid:
        """The file, cut at the separator that suits it best."""
        sheet = headings.sheet
        mend = f"use {sheet.with_keys(encoding='...')}, with a code page such as {_CODE_PAGES}."
        try:
            text, unicode = files.read_text(path, _code_page(sheet.spec.encoding))
        except files.NotText:
            raise Refusal(
                f"{path} is not text in Unicode or in {sheet.spec.encoding or 'Windows-1252'}.",
                mend=f'Save it as "CSV UTF-8", or {mend}',
            ) from None
        if not (unicode or sheet.spec.encoding):
            self.notes.append(Notice(f"{path}: {files.as_western(text, mend)}"))
        tries = [grids.cut(text, mark, tables.SEARCHED) for mark in grids.separators(text)]
        return grids.cut(text, max(tries, key=lambda grid: tables.fit(grid, headings)).separator)

    def _tabs(self, raw: bytes, path: Path, headings: Headings) -> list[Grid]:
        tabs = {tab.name: tab for tab in opening.open_workbook(raw, path)}
        asked = headings.sheet.spec.sheet
        for name in asked:
            if not find(name, tabs):
                raise Refusal(unknown(name, tabs, f"tab of {path} called"))
        chosen = [name for name in tabs if find(name, asked)]
        chosen = chosen or self._best_tab(list(tabs.values()), path, headings)
        self.tabs_read |= {(path, name) for name in chosen}
        if any(tab.formats_unread for tab in tabs.values()):
            self.notes.append(
                Notice(
                    f"{path}: Number formats, such as a unit after a figure, cannot be read in "
                    "this workbook. If they matter, save it again as an ordinary .xlsx."
                )
            )
        found = []
        for name in chosen:
            try:
                found.append(tabs[name].read(None))
            except TooBig as refusal:
                refusal.where = f"tab {name}"
                raise
        return found or [Grid()]

    def _best_tab(self, tabs: list[Tab], path: Path, headings: Headings) -> list[str]:
        if len(tabs) < 2:
            return [tab.name for tab in tabs]
        tops = {tab: tab.top(tables.SEARCHED) for tab in tabs}
        self.tabs_passed[path] = [tab.name for tab, top in tops.items() if top.rows]
        fits = {
            tab.name: (0, -1) if tab.hidden else tables.fit(tables.upright(top, headings), headings)
            for tab, top in tops.items()
        }
        best = max(fits, key=lambda name: (fits[name][0], fits[name][0] == 0 and fits[name][1]))
        rivals = [name for name, (rank, _) in fits.items() if rank == fits[best][0]]
        if len(rivals) > 1 and fits[best][0] > tables.NAMES_ALONE:
            raise Refusal(
                f"In {path}, {either(rivals)} could each be the {headings.sheet.kind}.",
                mend=f"Name those to read. For all, use {headings.sheet.with_keys(sheet=rivals)}.",
            )
        return [best]


def _spec(typed: Any, where: Where, faults: Faults) -> Any:
    if not isinstance(typed, dict):
        raise values.wrong(typed, "the name of a file, in quotes")
    tidy = Merger(faults, keeps_false=True).merge(record(SheetSpec), None, typed, where)
    if isinstance(tidy.get("sheet"), str):
        tidy["sheet"] = [tidy["sheet"]]  # a tab's name may hold a comma
    if type(tidy.get("encoding")) is int:
        tidy["encoding"] = values.shown(tidy["encoding"])
    return Reader(faults).read(record(SheetSpec), tidy, where)


def _code_page(name: str) -> str:
    try:
        return codecs.lookup(name or files.WESTERN).name.replace("-", "_")
    except (LookupError, ValueError):
        raise Refusal(
            f"There is no encoding {values.shown(name)}.", mend=f"Try {_CODE_PAGES}."
        ) from None
