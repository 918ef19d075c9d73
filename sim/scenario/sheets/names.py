"""Whole names, where a row holds only a part: under a parent's row, or in two columns."""

import re
from collections import Counter

from sim.core.matching import fold, some
from sim.core.numerals import DASHES
from sim.scenario.sheets import words
from sim.scenario.sheets.columns import Columns
from sim.scenario.sheets.grids import Indented, Row

_SORT = re.compile(  # no name by itself
    r"(very |extra )?(plain|fine|common|simple|good|poor|cheap|average|ordinary|standard|superior|"
    r"excellent|amazing|masterwork|fancy|ornate|small|medium|large|huge|tiny|light|heavy|short|"
    r"long|soft|hard|high|low|half|full|empty|new|used|riding|draft|draught|war|wooden|per .*|"
    r"\d+[ -]?(ft|feet|foot|lb|oz|pint|gallon)s?\.?)( \(.*\)|, .*)?"
)
_BULLET = re.compile(rf"^[{DASHES}•·>↳└.…]+ ?(?=[^\W\d])")


class Names:
    def __init__(self, rows: list[Row], columns: Columns) -> None:
        self.rows, self.columns, self.sheet = rows, columns, columns.sheet
        self.name_at = columns.read["name"].at
        self.parents: set[int] = set()  # rows whose names are read as a part of others'
        self.assumed: list[str] = []

    def of(self, entries: list[int], repeated: set[str]) -> dict[int, str]:
        """The whole name of each of these rows. `repeated` are the names that are given twice."""
        names = {n: self.rows[n].at(self.name_at) for n in entries}
        self._add_second_names(names, repeated)
        if self.sheet.kind == "catalogue" and self.sheet.spec.sub_rows is not False:
            self._add_parents(names, repeated)
        return names

    def _add_second_names(self, names: dict[int, str], repeated: set[str]) -> None:
        at = self.columns.second_name
        if at is None:
            return
        parts = {n: self.rows[n].at(at) for n in names}
        catalogue, last = self.sheet.kind == "catalogue", ""
        if catalogue and self.name_at < at:  # "Cloak, plain", then only "fine"
            for n, name in names.items():
                last = names[n] = name or (last if parts[n] else "")
        counts = Counter(map(fold, names.values()))
        for n, name in names.items():
            needed = self.columns.whole_names or counts[fold(name)] > 1 or fold(name) in repeated
            if name and needed and parts[n] and not words.is_dash(parts[n]):
                names[n] = f"{name}, {parts[n]}" if catalogue else f"{name} {parts[n]}"
                self.columns.used.add(at)

    def _add_parents(self, names: dict[int, str], repeated: set[str]) -> None:
        """A "Fine" under "Cloak" is "Cloak, Fine". A "Hammer" under "Tools" is a hammer."""
        joined, left = [], []
        for parent, children in self._families(names).items():
            own = [_BULLET.sub("", names[n]) for n in children]
            clash = any(fold(names[n]) in repeated for n in children)
            first = self.rows[children[0]].at(self.name_at)
            set_in = isinstance(first, Indented) or own[0] != names[children[0]]
            sorts = (set_in or len(own) > 1) and any(_SORT.fullmatch(fold(name)) for name in own)
            if self.sheet.spec.sub_rows or clash or sorts:
                above = names.get(parent) or self.rows[parent].at(self.name_at)
                for n, name in zip(children, own, strict=True):
                    names[n] = f"{above.rstrip(':,')}, {name}"
                    joined.append(f'"{names[n]}"')
                self.parents.add(parent)
            elif set_in:
                left.append(f'"{names[children[0]]}" under "{self.rows[parent].at(self.name_at)}"')
        if joined:
            self.assumed.append(f"Rows are named with the row above them: {some(joined)}.")
        if left:
            self.assumed.append(
                f"Indented rows keep their own names, as {left[0]} does. To join the two, give "
                "the catalogue the key sub_rows = true."
            )

    def _families(self, names: dict[int, str]) -> dict[int, list[int]]:
        """The entries that stand under each row: indented, or sorts under a name alone."""
        families: dict[int, list[int]] = {}
        above: list[tuple[int, int]] = []  # rows that may be parents, with their depths
        lone = None
        for n, row in enumerate(self.rows):
            if not (name := row.at(self.name_at)):
                continue
            depth = (name.depth if isinstance(name, Indented) else 0) + bool(_BULLET.match(name))
            while above and above[-1][1] >= depth:
                above.pop()
            if n not in names:
                lone = n
            elif above:
                families.setdefault(above[-1][0], []).append(n)
            elif lone is not None and _SORT.fullmatch(fold(name)):
                families.setdefault(lone, []).append(n)
            else:
                lone = None
            above.append((n, depth))
        return families
