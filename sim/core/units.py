"""Whole-number units. State holds no floats, so every machine plays the same game."""

from typing import Final, NewType

Money = NewType("Money", int)  # in the smallest coin
Load = NewType("Load", int)  # in hundredths of a load
Amount = NewType("Amount", int)  # in hundredths of a unit
Percent = NewType("Percent", int)  # in millionths: "100%" is WHOLE

WHOLE: Final = 1_000_000
ALL: Final = Percent(WHOLE)
NEVER: Final = Percent(0)
ONE: Final = Amount(100)


def per_cent(millionths: int) -> int:
    return millionths * 100 // WHOLE


def is_within(amount: int, least: int | None, most: int | None) -> bool:
    return (least is None or amount >= least) and (most is None or amount <= most)
