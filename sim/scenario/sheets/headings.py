"""Finding a sheet's table: the row of headings, and the key that each column holds."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple, get_args

from sim.core.errors import Refusal
from sim.core.matching import either, fold
from sim.rules.numbers import Ability
from sim.scenario.model.scenario import SettlerSpec
from sim.scenario.model.shapes import record
from sim.scenario.model.specs import ItemSpec
from sim.scenario.sheets.grids import Grid
from sim.scenario.toml.values import LONG_FORMS

ABILITIES = get_args(Ability)
SHAPES = {"roster": record(SettlerSpec, "settlers"), "catalogue": record(ItemSpec, "items")}
_USUAL = {
    "roster": {
        "name": "names, settler, settlers, character, characters, person, who, npc, full name, "
        "settler name, character name",
        "trained": "skill, skills, training, trained in",
        "traits": "trait",
        "purse": "money, coin, coins, cash, wealth",
        "carries": "carrying, gear, equipment, inventory, items, belongings",
        "player": "pc, player character",
        "acquiring": "acq",
    },
    "catalogue": {
        "name": "names, item, items, item name, equipment, gear, goods, article, ware, wares, "
        "weapon, weapons, armor, armour, tool, tools",
        "cost": "price, costs, prices, reference cost, base cost, base price, unit price",
        "load": "weight, wt, enc, encumbrance",
        "rarity": "availability, ware rating",
    },
}
_WITH_UNITS = ("cost", "purse", "load", *ABILITIES)
_SEARCHED = 200  # rows


class Column(NamedTuple):
    at: int
    heading: str
    unit: str  # as in "Cost (gp)" or "Wis mod"


class Headings:
    """Knows the headings of a "roster" or a "catalogue". `named` has the GM's own; "" is unread."""

    def __init__(self, kind: str, named: Mapping[str, str]) -> None:
        self.kind = kind
        keys = ["name", *SHAPES[kind].fields]
        self.known = {key: key for key in keys}
        self.known |= {long: short for long, short in LONG_FORMS.items() if short in keys}
        self.known |= {w: key for key, words in _USUAL[kind].items() for w in words.split(", ")}
        self.named = {fold(heading): key for heading, key in named.items()}

    def _key(self, heading: str) -> tuple[str, str]:
        """The key under this heading, or "", and the unit."""
        words = fold(heading[:100].replace("_", " ")).strip("*:.?# ")
        parts = re.fullmatch(r"(.+?) ?[(\[/,] ?(?:in )?(.+?)[)\]]?", words)
        parts = parts or re.fullmatch(r"(\S+) (?:in )?(\S+)", words)
        if fold(heading) in self.named:
            return self.named[fold(heading)], parts[2] if parts and "(" in words else ""
        if words in self.known or not parts:
            return self.known.get(words, ""), ""
        key = self.known.get(parts[1].rstrip("."), "")
        return (key, parts[2]) if key in _WITH_UNITS or "(" in words else ("", "")

    def score(self, cells: list[str]) -> int:
        """How many keys the row names, if a name is one of them."""
        keys = {self._key(cell)[0] for cell in cells[:500] if cell} - {""}
        return len(keys) if "name" in keys else 0

    def find(self, grid: Grid) -> tuple[int, int]:
        """The score of the grid's headings, 0 if it has none, and their index in its rows."""
        scores = [self.score(cells) for _, cells in grid.rows[:_SEARCHED]]
        for n, score in enumerate(scores):
            if score > 1:
                return score, n
        # Names alone. A title such as "Settlers" may stand above the heading "Name".
        lone = [n for n, score in enumerate(scores) if score]
        return (1, lone[-1] if lone[-1] < 5 else lone[0]) if lone else (0, 0)

    def columns(self, cells: list[str]) -> tuple[dict[str, Column], list[str]]:
        """The column of each key, and the headings that are not read."""
        rivals: dict[str, list[Column]] = {}
        for at, heading in enumerate(cells[:500]):
            key, unit = self._key(heading)
            if key:
                rivals.setdefault(key, []).append(Column(at, heading, unit))
        columns = {key: self._best(key, each) for key, each in rivals.items()}
        read = [column.at for column in columns.values()]
        unread = [heading for at, heading in enumerate(cells) if heading and at not in read]
        absent = [word for word, key in self.known.items() if key not in (*columns, "note")]
        for heading in [heading for heading in unread[:50] if fold(heading) not in self.named]:
            for word in get_close_matches(fold(heading)[:50], absent, 1, cutoff=0.82):
                raise Refusal(
                    f'Is the column "{heading}" meant to be "{word}"? Mend its heading, or leave '
                    f"it unread with {self.option(f'columns = {{ {heading!r} = false }}')}."
                )
        if self.kind == "catalogue" and "cost" not in columns and unread:
            raise Refusal(
                f"No column is headed Cost or Price. If it is {either(unread)}, say so with "
                f"""{self.option(f'columns = {{ {unread[0]!r} = "cost" }}')}."""
            )
        return columns, unread

    def _best(self, key: str, rivals: list[Column]) -> Column:
        named = [column for column in rivals if fold(column.heading) in self.named]
        modifiers = [c for c in rivals if key in ABILITIES and c.unit.startswith(("mod", "bonus"))]
        # A "Character" or "Armour" column gives the name only where no plainer one does.
        plain = [column for column in rivals if fold(column.heading) in ("name", "item")]
        best = named or modifiers or plain or rivals
        if len(best) > 1:
            first, second = best[0].heading, best[1].heading
            raise Refusal(
                f'The columns "{first}" and "{second}" both give the {key}. Rename one, or leave '
                f"it unread with {self.option(f'columns = {{ {second!r} = false }}')}."
            )
        return best[0]

    def option(self, setting: str) -> str:
        """How the scenario would name the sheet, with this setting."""
        return f'{self.kind} = {{ file = "...", {setting} }}'
