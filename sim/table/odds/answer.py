"""Whose odds are asked for, and the answer."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import attrs

from sim.core.money import smallest_coin
from sim.table.odds.chances import Chances, mean
from sim.world.places.place import Place


@attrs.define(kw_only=True)
class Odds:
    """Every figure is an exact fraction."""

    activity: str
    title: str
    dice: str = ""  # "d20 + d6"
    modifiers: dict[str, int] = attrs.Factory(dict)
    unit: str = ""  # what `outcomes` counts
    outcomes: Chances = attrs.Factory(dict)
    means: dict[str, Fraction] = attrs.Factory(dict)
    money: dict[str, Fraction] = attrs.Factory(dict)  # means, in the smallest coin
    chances: dict[str, Fraction] = attrs.Factory(dict)
    coins: Mapping[str, int]  # the scenario's
    notes: list[str] = attrs.Factory(list)

    @property
    def coin(self) -> str:
        """The smallest."""
        return smallest_coin(self.coins)

    @property
    def mean(self) -> Fraction:
        return mean(self.outcomes)

    def as_json(self) -> dict[str, Any]:
        """Figures are decimals, and `exact` has them again as fractions."""

        def figures(shown: type[float] | type[str]) -> dict[str, Any]:
            tables = {
                name: getattr(self, name) for name in ("outcomes", "means", "money", "chances")
            }
            written = {k: {str(n): shown(p) for n, p in t.items()} for k, t in tables.items()}
            return {"mean": shown(self.mean), **written}

        plain = attrs.asdict(self, filter=attrs.filters.exclude("coins")) | {"coin": self.coin}
        return plain | figures(float) | {"exact": figures(str)}


@attrs.frozen(kw_only=True)
class Character:
    """A settler by name, or somebody with an ability of 0. The rest changes them."""

    who: str | None
    ability: int | None
    trained: bool
    modifier: int


def blank(place: Place, activity: str, who: str, at: str) -> Odds:
    doing = f"{activity} at {at}" if at else activity
    title = f"{who}, {doing}" if who else doing
    return Odds(activity=activity, title=title, coins=place.content.scenario.coins)
