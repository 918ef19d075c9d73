"""The words that head a column: the key that each stands for, and the unit that it gives."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, get_args

from sim.core.matching import fold
from sim.rules.numbers import Ability
from sim.scenario.model.shapes import record
from sim.scenario.model.specs import ItemSpec, SettlerSpec
from sim.scenario.sheets import words
from sim.scenario.sheets.spec import Sheet
from sim.scenario.toml.values import LONG_FORMS

ABILITIES = get_args(Ability)
MONEY = ("cost", "purse")
FIGURES = (*MONEY, "load", *ABILITIES)
SHAPES = {"roster": record(SettlerSpec, "settlers"), "catalogue": record(ItemSpec, "items")}
# A sheet may well use these words for something else, so their cells decide if they are read.
BY_CELLS = {"roster": ("place", "age", "ties"), "catalogue": ("carries", "eats", "miles")}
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
        "cost": "price, costs, prices, reference cost, base cost, base price, unit price, "
        "unit cost, value",
        "load": "weight, wt, enc, encumbrance",
        "rarity": "availability, ware rating",
    },
}
# What a heading may say beside its unit, as in "Cost (gp per day)" or "price/amount".
_NO_UNIT = re.compile(
    r"^[£l]\W{1,2}s\W{1,2}d\.?$|^s\W{1,2}d\.?$|(/|\bper\b).*|"
    r"\b(in|each|ea|amount|value|quantity|number|new|base|avg|average|approx|typical)\b\.?"
)


class Heading(NamedTuple):
    key: str = ""
    unit: str = ""  # as in "Cost (gp)" or "Wis mod"
    sure: bool = True  # "Price list", "Cost crowns" and "Value" only may be prices


class Headings:
    """Knows the headings of one sheet. `named` has the GM's own; a key of "" is unread."""

    def __init__(self, sheet: Sheet, named: Mapping[str, str]) -> None:
        self.sheet = sheet
        keys = [
            "name",
            *(key for key in SHAPES[sheet.kind].fields if key not in BY_CELLS[sheet.kind]),
        ]
        self.known = {key: key for key in keys}
        self.known |= {long: short for long, short in LONG_FORMS.items() if short in keys}
        usual = _USUAL[sheet.kind]
        self.known |= {word: key for key, each in usual.items() for word in each.split(", ")}
        self.named = {fold(heading): key for heading, key in named.items()}
        self.of = lru_cache(2000)(self._of)

    def keys(self, cells: list[str]) -> list[str]:
        """The key that each cell would surely head, or ""."""
        return [found.key if found.sure else "" for found in map(self.of, cells[:500])]

    def is_unit(self, key: str, word: str) -> bool:
        if key in MONEY:
            return self.sheet.is_coin(word)
        if key == "load":
            own = map(words.singular, self.sheet.spec.weights)
            return words.singular(word) in (*words.WEIGHTS, *own)
        return word.startswith(("mod", "bonus", "score")) if key in ABILITIES else word == "%"

    def _of(self, heading: str) -> Heading:
        text = re.sub("_|(?<=[a-z]{2})(?=[A-Z])", " ", words.MARKS.sub("", heading[:100]))
        text = fold(text).strip(":.?# ")
        parts = re.fullmatch(r"(.+?) ?(?:[(\[/,]| in | (?=per )) ?(.+?)[)\]]?", text)
        if fold(heading) in self.named:
            key = self.named[fold(heading)]
            if parts and "(" in text:
                return Heading(key, _unit(parts[2]))
            units = [
                word for word in re.findall(r"[^\s/,.\[\]-]+", text) if self.is_unit(key, word)
            ]
            return Heading(key, units[-1] if units else "")
        if text in self.known:
            return Heading(self.known[text], sure=text != "value")
        if self.sheet.kind == "catalogue" and text in ("lb", "lbs", "kg", "cn"):
            return Heading("load", text)
        if parts and (key := self.known.get(parts[1].rstrip("."), "")):
            if bracketed := re.search(r"[(\[](.+?)[)\]]", text):
                return Heading(key, _unit(bracketed[1]))
            unit = _unit(parts[2])
            if key in FIGURES or unit == "%":
                return Heading(key, unit, not unit or self.is_unit(key, unit))
        return self._two_words(*text.split()) if text.count(" ") == 1 else Heading()

    def _two_words(self, first: str, second: str) -> Heading:
        """As in "Weight kg" or "GP cost". A "Load limit" is no load, nor a "Wis save" a Wis."""
        for word, unit in ((first, second), (second, first)):
            key = self.known.get(word.rstrip("."), "")
            if key and (self.is_unit(key, unit) or (key in FIGURES and not _unit(unit))):
                return Heading(key, _unit(unit))
        key = self.known.get(first, "")
        return Heading(key, second, sure=False) if key in MONEY else Heading()


def _unit(text: str) -> str:
    return _NO_UNIT.sub("", text).strip(" ,")
