"""Which of a table's columns holds which key: by its heading, and by what stands under it."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from sim.core.errors import Refusal
from sim.core.matching import either, fold, unknown
from sim.core.money import coin_named
from sim.core.notices import Notice
from sim.scenario.sheets import words
from sim.scenario.sheets.grids import Row, letter
from sim.scenario.sheets.headings import ABILITIES, BY_CELLS, Headings
from sim.scenario.sheets.tables import SEARCHED, Block

# Words that head the names of things, but in a table of ships or guards what those have.
_ALSO_PARTS = (
    "armor", "armour", "weapon", "weapons", "tool", "tools", "gear", "equipment", "goods",
)  # fmt: skip
_GROUPINGS = {
    "category", "type", "class", "group", "section", "source", "book", "page", "id", "no", "ref",
    "code", "key", "shop", "seller", "region", "place", "proficiency", "notes", "description",
    "family", "household", "role", "title", "race", "sex", "gender", "occupation", "value",
    "damage", "unit",
}  # fmt: skip
_SHOULD_BE = {"age": "a number of years", "ties": 'like "Bram (partner), Wren (child)"'}
_SURNAMES = ("surname", "last name", "family name")
_SORTS = ("type", "size", "quality", "variant", "variety", "version", "grade", "material")
_COIN_HEADINGS = ("coin", "coins", "currency", "denomination")


class Column(NamedTuple):
    at: int
    heading: str
    unit: str = ""
    unit_at: int | None = None  # the column that gives each row's unit
    others: tuple["Column", ...] = ()  # of a sum that has a column for each coin


class Columns:
    """The columns of one table. What cannot be told for sure is refused."""

    def __init__(self, block: Block, headings: Headings) -> None:
        self.headings, self.sheet = headings, headings.sheet
        self.top, self.rows = block.headings or Row(0, []), block.rows
        self.sample = [row for row in block.rows[:SEARCHED] if len(row.filled) > 1]
        self.sample = self.sample or block.rows[:SEARCHED]
        self.read: dict[str, Column] = {}
        self.second_name: int | None = None  # a surname, or what tells two of a name apart
        self.unwanted: list[str] = []  # unread, since the GM says so
        self.assumed: list[str] = []
        width = min(500, max(len(row.cells) for row in (self.top, *self.sample)))
        self.free = [at for at in range(width) if self.top.at(at) or any(self._under(at))]
        self.used: set[int] = set()

    def settle(self) -> None:
        self._by_heading()
        self._by_content()
        self._ask_of_slips()
        self._names()
        self._by_cells()
        if self.sheet.kind == "catalogue" and "cost" not in self.read:
            self._ask_of_cost()

    @property
    def whole_names(self) -> bool:
        """Whether every name takes both of its columns."""
        return fold(self.read["name"].heading) in ("first name", "given name", "forename")

    def label(self, at: int) -> str:
        return self.top.at(at) or f"column {letter(at)}"

    def _under(self, at: int) -> list[str]:
        return [row.at(at) for row in self.sample]

    def _holds(self, test: Callable[[str], bool], at: int) -> bool:
        return words.mostly(test, self._under(at))

    def _take(self, at: int) -> int:
        self.free.remove(at)
        self.used.add(at)
        return at

    def _set(self, at: int, key: str | bool) -> str:
        """The line that would settle the column so."""
        twice = [fold(cell) for cell in self.top.cells].count(fold(self.top.at(at))) > 1
        name = letter(at) if twice or not self.top.at(at) else self.top.at(at)
        return self.sheet.with_keys(columns={name: key})

    def named(self, at: int) -> str | None:
        """The key that the GM gives the column, by its heading or its letter."""
        named, own = self.headings.named, letter(at).lower()
        if own in named and own not in map(fold, self.top.cells):
            return named[own]
        return named.get(fold(self.top.at(at)))

    def _by_heading(self) -> None:
        rivals: dict[str, list[Column]] = {}
        for at in list(self.free):
            found, named = self.headings.of(self.top.at(at)), self.named(at)
            if named == "":
                self.unwanted.append(self.label(self._take(at)))
            elif named or found.key:
                unit = found.unit if named in (None, found.key) else ""
                rivals.setdefault(named or found.key, []).append(Column(at, self.label(at), unit))
        for key, columns in rivals.items():
            if best := self._best(key, columns):
                self.read[key] = best
                self._take(best.at)

    def _holds_units(self, key: str, at: int) -> bool:
        if key not in ("cost", "purse", "load"):
            return False
        return self._holds(partial(self.headings.is_unit, key), at)

    def _best(self, key: str, rivals: list[Column]) -> Column | None:
        named = [column for column in rivals if self.named(column.at)]
        rivals = [column for column in rivals if not self._holds_units(key, column.at)] or rivals
        if key == "name" and not named:
            # An "Armour" or an "Item" that is a number is no name.
            rivals = [c for c in rivals if fold(c.heading) == "name" or self._may_be_names(c.at)]
        modifiers = [c for c in rivals if key in ABILITIES and c.unit.startswith(("mod", "bonus"))]
        # A "Character" or "Armour" column gives the name only where no plainer one does.
        plain = [column for column in rivals if fold(column.heading) in ("name", "item")]
        sure = [column for column in rivals if self.headings.of(column.heading).sure]
        sure = [column for column in sure if "value" not in fold(column.heading)] or sure
        best = named or modifiers or plain or sure or rivals
        if len(best) > 1:
            first, second = best[:2]
            raise Refusal(
                f'The columns "{first.heading}" and "{second.heading}" both give the {key}.',
                mend=f"To read the first, use {self._set(second.at, False)}; "
                f"for the second, {self._set(first.at, False)}. If they are of two tables, put "
                "an empty column between those.",
            )
        return best[0] if best else None

    def _may_be_names(self, at: int) -> bool:
        others = (other for other in self.free if not self.headings.of(self.top.at(other)).key)
        return (
            self._holds(words.is_name, at)
            or not any(self._under(at))
            or not any(self._holds(words.is_name, other) for other in others)
        )

    def _by_content(self) -> None:
        """Columns of coins and of units, and sums and weights that have no heading."""
        money = "cost" if self.sheet.kind == "catalogue" else "purse"
        if money not in self.read and (coins := self._coin_columns()):
            first, *others = (
                Column(self._take(at), self.label(at), self.label(at)) for at in coins
            )
            self.read[money] = first._replace(others=tuple(others))
        tests: dict[str, Callable[[str], bool]]
        tests = {"cost": partial(words.is_sum, sheet=self.sheet), "load": words.is_weight}
        for key, test in tests.items() if self.sheet.kind == "catalogue" else ():
            found = [at for at in self.free if not self.top.at(at) and self._holds(test, at)]
            if key not in self.read and len(found) == 1:
                self.read[key] = Column(self._take(found[0]), self.label(found[0]))
                self.assumed.append(f"The {key} is read from {self.label(found[0])}.")
        for key in (money, "load"):
            if column := self.read.get(key):
                # Of two as near, the one after the figure.
                near = sorted(self.free, key=lambda at: abs(at - column.at - 0.1))
                if units := [at for at in near if self._gives_units(key, at)]:
                    self.read[key] = column._replace(unit_at=self._take(units[0]))

    def _by_cells(self) -> None:
        """A Place may be a birthplace, and Eats may be hay. Then the column stays unread."""
        for at in list(self.free):
            key = fold(self.top.at(at))
            if key in BY_CELLS[self.sheet.kind] and key not in self.read:
                cells = [row.at(at) for row in self.rows if not words.is_dash(row.at(at))]
                odd = [cell for cell in cells if cell and not words.fits(key, cell, self.sheet)]
                if not odd and (key != "place" or self.sheet.places):
                    self.read[key] = Column(self._take(at), self.label(at))
                elif key == "place" and self.sheet.places:
                    why = unknown(odd[0], ["home", *self.sheet.places], "place")
                    self.assumed.append(Notice(f'"{self.label(at)}" is not read. {why}'))
                elif key in _SHOULD_BE:
                    why = f'"{odd[0][:40]}" is not {_SHOULD_BE[key]}.'
                    self.assumed.append(Notice(f'"{self.label(at)}" is not read. {why}'))

    def _coin_columns(self) -> list[int]:
        """Those headed "gp", "sp" and so on. With no "GP" beside it, a "PP" is no coin."""
        coins = [at for at in self.free if self.sheet.is_coin(self.top.at(at))]
        together = [at for at in coins if at - 1 in coins or at + 1 in coins]
        labels = [self.top.at(at) for at in together]
        if not (coin_named("gp", labels) or all(coin_named(c, self.sheet.coins) for c in labels)):
            together = []
        lone = ("gp",) if self.sheet.kind == "roster" else ("gp", "sp", "cp", "£")
        return together or [at for at in coins if fold(self.top.at(at)) in lone][:1]

    def _gives_units(self, key: str, at: int) -> bool:
        """Whether the column has each row's coin or unit. A Material or a Size has not."""
        heading, figures = fold(self.top.at(at)), self.read[key]
        beside = abs(at - figures.at) == 1
        belongs = self.headings.of(self.top.at(at)).key == key
        if key == "load":  # a far "Unit" may be what a price is for
            return (beside or belongs) and self._holds_units(key, at)
        if heading in _COIN_HEADINGS and self._holds(words.is_name, at):
            return True
        if belongs or (beside and not heading):
            return self._holds_units(key, at)
        if figures.unit or not self._holds_units(key, at):
            return False
        return heading in ("unit", "units") or self._holds(lambda cell: len(cell) == 2, at)

    def _ask_of_slips(self) -> None:
        absent = {
            w: key for w, key in self.headings.known.items() if key not in (*self.read, "note")
        }
        for at in self.free[:50]:
            if (heading := self.top.at(at)) and not self.headings.of(heading).key:
                for word in get_close_matches(fold(heading)[:50], absent, 1, cutoff=0.82):
                    raise Refusal(
                        f'Is the column "{heading}" meant to be "{word}"?',
                        mend=f"If so, mend its heading. If not, use {self._set(at, False)}.",
                    )

    def _names(self) -> None:
        headed = self.read.get("name")
        if not headed:
            at = self._only(self._could_be_names(self.free))
            self.read["name"] = Column(self._take(at), self.label(at))
            self.assumed.append(f"The names are read from {self.label(at)}.")
        elif fold(headed.heading) in _ALSO_PARTS and not self.named(headed.at):
            before = self._could_be_names([at for at in self.free if at < headed.at])
            if before := [at for at in before if not self._groups(at)]:
                at = self._only(before if self._repeats(headed.at) else [*before, headed.at])
                if at != headed.at:
                    self.used.remove(headed.at)
                    self.free.append(headed.at)
                    self.read["name"] = Column(self._take(at), self.label(at))
        second = _SORTS if self.sheet.kind == "catalogue" else _SURNAMES
        self.second_name = next((at for at in self.free if fold(self.top.at(at)) in second), None)

    def _could_be_names(self, among: list[int]) -> list[int]:
        """The likeliest columns of words."""
        found = [at for at in among if self._holds(words.is_name, at)]
        first = min((column.at for column in self.read.values()), default=0)
        tests: tuple[Callable[[int], bool], ...] = (
            lambda at: fold(self.top.at(at)) not in _SURNAMES,
            lambda at: at < first,
            lambda at: not self._groups(at),
            lambda at: "name" in fold(self.top.at(at)),
        )
        for test in tests:
            found = list(filter(test, found)) or found
        return found

    def _repeats(self, at: int) -> bool:
        cells = self._under(at)
        return not all(cells) or len(set(cells)) < len(cells)

    def _groups(self, at: int) -> bool:
        return fold(self.top.at(at)).strip(".") in (*_GROUPINGS, *_SORTS) or self._repeats(at)

    def _only(self, found: list[int]) -> int:
        if not found:
            raise Refusal(
                "No column of this table holds names.", mend='Head the one that does "Name".'
            )
        if len(found) > 1:
            mends = [f"for {self.label(at)}, {self._set(at, 'name')}" for at in found[:3]]
            raise Refusal(
                f"The names may be under {either(map(self.label, found))}.",
                mend=f"Say which: {'; '.join(mends)}.",
            )
        return found[0]

    def _ask_of_cost(self) -> None:
        """A table may only change items that there are. With columns to spare, that is unlikely."""
        if not self.free:
            return
        sums = [at for at in self.free if self._holds(partial(words.is_sum, sheet=self.sheet), at)]
        sums += [at for at in self.free if at not in sums and self.sheet.is_coin(self.top.at(at))]
        figures = sums or [at for at in self.free if self._holds(words.is_figure, at)]
        mends = [f'If it is "{self.label(at)}", use {self._set(at, "cost")}.' for at in figures[:3]]
        unread = {self.top.at(at) or letter(at): False for at in self.free[:20]}
        if not sums:
            mends.append(
                "If the table has no prices, and only changes items that have one, use "
                f"{self.sheet.with_keys(columns=unread)}."
            )
        raise Refusal("No column is headed Cost or Price.", mend=" ".join(mends))
