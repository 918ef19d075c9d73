"""A sheet as a scenario names it, with the keys that settle what is unclear in it."""

import json
import re
from typing import Any, Literal

import attrs

from sim.core.matching import fold
from sim.core.money import coin_named
from sim.rules.numbers import Rarity

USUAL_COINS = ("pp", "gp", "ep", "sp", "cp")


@attrs.frozen(kw_only=True)
class SheetSpec:
    file: str
    sheet: tuple[str, ...] = ()  # tabs of a workbook
    encoding: str = ""  # of a text file that is not Unicode
    columns: dict[str, Any] = attrs.Factory(dict)  # heading or letter -> key, or false
    coin: str = ""  # of a bare price
    prices: Literal["each", "lot"] | None = None  # what a price is for, beside a quantity
    weight_unit: str = ""  # of a bare weight
    coins_per_pound: int = 10
    weights: dict[str, Any] = attrs.Factory(dict)  # the sheet's own units -> what one weighs
    decimal: Literal[".", ","] | None = None
    abilities: Literal["modifiers", "scores"] | None = None
    rarities: dict[str, Rarity] = attrs.Factory(dict)  # the sheet's own words
    headings: bool | None = None  # whether a roster's row with only a name is a heading
    totals: bool | None = None  # whether a row called Total or Sum is one
    sub_rows: bool | None = None  # whether an indented row takes the name of the row above


@attrs.frozen
class Sheet:
    """What all the steps of reading one sheet go by."""

    kind: str  # "roster" or "catalogue"
    spec: SheetSpec
    coins: tuple[str, ...]  # the scenario's, as far as they are known before it is read
    places: tuple[str, ...] = ()  # likewise

    def is_coin(self, word: str) -> bool:
        return bool(coin_named(word[:50], (*self.coins, *USUAL_COINS)))

    def with_keys(self, **keys: Any) -> str:
        """The line that names the sheet, with the keys that it has and these as well."""
        own = attrs.asdict(self.spec)
        plain = attrs.asdict(SheetSpec(file=""))
        for key, value in keys.items():
            if isinstance(value, dict):
                again = set(map(fold, value))
                value = {k: v for k, v in own[key].items() if fold(k) not in again} | value
            own[key] = value
        given = {key: value for key, value in own.items() if value != plain[key]}
        return f"{self.kind} = {_toml(given)}"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return str(list(value)) if all(map(_is_literal, value)) else json.dumps(value)
    return json.dumps(value, ensure_ascii=False)


def _key(name: str) -> str:
    if re.fullmatch("[a-z_]+|[A-Z]", name):
        return name
    return f"'{name}'" if _is_literal(name) else _toml(name)


def _is_literal(text: str) -> bool:
    """Whether TOML takes it between single quotes."""
    return text.isprintable() and "'" not in text and "\\" not in text
