"""Single values as people type them. Each reader returns the value or raises a Refusal."""

import datetime
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import attrs

from sim.core import dates
from sim.core.calendar import Calendar
from sim.core.errors import Refusal
from sim.core.matching import either, fold
from sim.core.money import is_bare, parse_money
from sim.core.numerals import NUMBER, is_range, parse_number, plain_digits
from sim.core.units import WHOLE, Load, Money
from sim.rules.numbers import Roll
from sim.scenario.model import limits
from sim.scenario.model.specs import ItemSpec

YES = ("true", "yes", "y", "on", "x", "1", "✓", "✔")
NO = ("false", "no", "n", "off", "0", "-")
LONG_FORMS = {
    "widespread": "W", "appropriate": "A", "rare": "R", "exceptional": "E", "never": "none",
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int",
    "wisdom": "wis", "charisma": "cha", "labor": "labour",
}  # fmt: skip
_OUNCE, _KILO = Fraction(1, 16), Fraction("2.2046")
POUNDS: dict[str, int | Fraction] = {
    "lb": 1, "pound": 1, "#": 1, "oz": _OUNCE, "ounce": _OUNCE, "kg": _KILO, "kilo": _KILO,
    "kilogram": _KILO, "g": _KILO / 1000, "gram": _KILO / 1000,
}  # fmt: skip
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Tidied(str):
    """A sheet's cell in the words of a scenario file."""

    typed = ""  # as the cell has it, for a refusal to quote
    lot = 1  # how many units it is the price or the weight of


class Price(Tidied):
    """A sum from a sheet, where a bare number may be of any coin."""

    coin = ""  # of a bare number, if the sheet says
    mend = ""  # how the sheet could say


def shown(value: Any) -> str:
    """A typed value, as a message quotes it."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**60:
        return "a number so long"
    if isinstance(value, Tidied):
        value = value.typed
    text = str(value).lower() if isinstance(value, bool) else str(value)[:60]
    return f'"{text}"' if isinstance(value, str) else text


def wrong(value: Any, wanted: str) -> Refusal:
    return Refusal(f"This must be {wanted}, not {shown(value)}.")


def number(value: Any, wanted: str) -> Fraction:
    if type(value) is int or (isinstance(value, float) and math.isfinite(value)):
        return Fraction(value if isinstance(value, int) else str(value))
    if isinstance(value, str) and re.fullmatch(rf"[-+]? ?{NUMBER}", plain_digits(value)):
        return parse_number(value)
    raise wrong(value, wanted)


def whole(value: Any, span: tuple[int, int]) -> int:
    if type(value) is not int:
        exact = number(value, "a whole number")
        if exact.denominator != 1:
            raise wrong(value, "a whole number")
        value = int(exact)
    if value > span[1]:
        raise Refusal(f"The limit here is {span[1]:,}, and {shown(value)} is past it.")
    if value < span[0]:
        raise wrong(value, f"{span[0]:,} or more")
    return int(value)


def flag(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and fold(value) in YES + NO:
        return fold(value) in YES
    raise wrong(value, "true or false")


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise wrong(value, "text in quotes")
    if len(value) > limits.TEXT:
        raise Refusal(f"This is past the limit of {limits.TEXT:,} characters.")
    if not value.isascii() and re.search("[\ud800-\udfff]", value):
        raise Refusal("This holds bytes that are not text. Type it again.")
    return str(value).replace("\r\n", "\n")


def name(value: Any) -> str:
    tidy = text(value).strip()
    if not tidy or len(tidy) > limits.NAME:
        raise Refusal(f"A name must have from 1 to {limits.NAME} characters.")
    if _UNPRINTABLE.search(tidy):
        raise Refusal(f"The name {tidy!r} holds a line break or control character. Take it out.")
    return tidy


def choice(value: Any, choices: Sequence[str]) -> str:
    if isinstance(value, str):
        typed = fold(LONG_FORMS.get(fold(value), value))
        for option in choices:
            if typed == option.lower():
                return option
    long = {short: word for word, short in LONG_FORMS.items() if short.isupper()}
    raise wrong(value, either(long.get(option, option) for option in choices))


def money(value: Any, coins: dict[str, int]) -> int:
    if type(value) is int and 0 <= value <= limits.COUNT:
        return value
    if isinstance(value, Price):
        if not value.coin and len(coins) > 1 and value.strip("0.,") and is_bare(value, coins):
            raise Refusal(f"{shown(value)} has no coin. Is it {either(coins)}? {value.mend}")
        return parse_money(value, coins, value.coin, value.typed)
    if not isinstance(value, str):
        number(value, "a sum of money")
        value = shown(value)
    return parse_money(value, coins)


def load(value: Any, pound: int) -> int:
    """In hundredths of a load, to the nearest."""
    wanted = 'a load such as 2, 0.25 or "1/4 lb."'
    exact = _weight(value, pound, wanted) if isinstance(value, str) else number(value, wanted) * 100
    if not 0 <= exact <= limits.COUNT:
        raise wrong(value, f"a load from 0 to {limits.COUNT // 100:,}")
    return int(exact + Fraction(1, 2))


def amount(value: Any) -> int:
    """In hundredths of a unit, to the nearest."""
    wanted = "a number of units from 0.01 to 1,000, such as 1 or 0.25"
    exact = number(value, wanted) * 100
    if not 1 <= exact + Fraction(1, 1000) <= 100_001:
        raise wrong(value, wanted)
    return int(exact + Fraction(1, 2))


def _weight(value: str, pound: int, wanted: str) -> Fraction:
    """Of "2", "1/4 lb." or "1 lb. 8 oz."."""
    typed = re.sub(r"(?<=[a-z])\.", " ", plain_digits(value).lower().removeprefix("+"))
    if is_range(typed):
        raise Refusal(f"{shown(value)} is a range, or two weights. Write the one that you want.")
    first, *pieces = re.split(f"({NUMBER})", typed)
    units = [word.strip(" .,").removesuffix("s") for word in pieces[1::2]]
    worth = {unit: pound * pounds for unit, pounds in POUNDS.items()} | {"load": 100}
    if first.strip() or not (units == [""] or (units and set(units) <= set(worth))):
        raise wrong(value, wanted)
    parts = zip(pieces[::2], units, strict=True)
    return sum((parse_number(part) * worth.get(unit, 100) for part, unit in parts), Fraction(0))


def per_unit(item: ItemSpec, typed: dict[str, Any]) -> ItemSpec:
    """The item with the cost and load of one unit, where a sheet gave those of a whole lot.

    A unit costs whole coins. Where it would not, the bundle is the unit.
    """
    priced, weighed = (getattr(typed.get(key), "lot", 1) for key in ("cost", "load"))
    if priced == weighed == 1:
        return item
    if item.cost % priced == 0:
        load = Load(round(item.load / weighed))
        return attrs.evolve(item, cost=Money(item.cost // priced), load=load)
    if item.meals:
        raise Refusal(
            f"{shown(typed['cost'])} for {priced} is no whole number of coins for one, "
            "and food is sold by the unit. Round the price."
        )
    return attrs.evolve(item, lot=1, load=Load(item.load * priced // weighed))


def percent(value: Any, span: tuple[int, int]) -> int:
    typed = plain_digits(value) if isinstance(value, str) else ""
    exact: int | Fraction
    if re.fullmatch(r"\d{1,12}%", typed):  # most are, and fractions are slow
        exact = int(typed[:-1]) * WHOLE // 100
    elif found := re.fullmatch(r"(-?\d{0,12}[.,]?\d{1,20}) ?%", typed):
        digits = found[1].replace(",", "" if re.fullmatch(r"[1-9]\d?,000", found[1]) else ".")
        exact = Fraction(digits) * WHOLE / 100
    elif (exact := number(value, 'a percentage such as "10%"')) != 0:
        raise Refusal(f'{shown(value)} needs a percent sign, in quotes: "10%" is one in ten.')
    if not span[0] <= exact <= span[1]:
        raise wrong(value, f"from {percent_text(span[0])} to {percent_text(span[1])}")
    if 0 < exact < 1:
        raise wrong(value, f"0 or at least {percent_text(1)}")
    return round(exact)


def percent_text(millionths: int) -> str:
    return f"{millionths // 10_000}.{millionths % 10_000:04}".rstrip("0").rstrip(".") + "%"


def roll(value: Any) -> Roll:
    typed = plain_digits(value).replace(" ", "").lower() if isinstance(value, str) else ""
    if found := re.fullmatch(r"(\d{0,12})d(\d{1,12}|%)([-+]\d{1,9})?", typed):
        count, sides = int(found[1] or 1), int(found[2].replace("%", "100"))
        if not (1 <= count <= limits.DICE and 1 <= sides <= limits.SIDES):
            limit = f"1 to {limits.DICE} dice of 1 to {limits.SIDES:,} sides"
            raise Refusal(f"A roll is limited to {limit}, not {shown(value)}.")
        return Roll(count, sides, int(found[3] or 0))
    number(value, 'dice such as "2d6+1", or a number')
    return Roll(0, 0, whole(value, (-limits.COUNT, limits.COUNT)))


def date(value: Any, calendar: Calendar, today: int | None = None) -> int:
    """The ordinal of "12 Harvest 412". With no year, it is the first such day from `today`."""
    if not isinstance(value, str) and type(value) is not datetime.date:
        raise wrong(value, dates.wanted(calendar))
    return dates.read_date(str(value), calendar, today)


def is_date(value: Any) -> bool:
    """Whether it is meant as one, where the number of a day would do as well."""
    dated = isinstance(value, str) and re.search(r"[^\W\d_]|\d-\d+-\d", value)
    return bool(dated) or type(value) is datetime.date


def listed(value: Any) -> list[Any]:
    """A list, from one or from text such as "forage, hunt"."""
    if isinstance(value, str):
        return [
            part.strip() for part in re.split(r"[;\n]|(?<!\d),|,(?!\d{3})", value) if part.strip()
        ]
    return list(value) if isinstance(value, list | tuple) else [value]


def counted(entry: str) -> tuple[str, str]:
    """The name and the count in "5 rations", "rations x5", "rations (5)", "rations: 5" or "axe"."""
    if found := re.fullmatch(r"(\d[\d,]*)(?: ?[x×*])? (\S.*)", entry):
        return found[2], found[1]
    if found := re.fullmatch(r"(.*[^\s:=])(?: [x×*] ?| ?[:=] ?| ?\(| )(\d+)\)?", entry):
        return found[1], found[2]
    return entry, "1"


def for_log(value: Any, depth: int = 0) -> Any:
    """Any value, fit for a log: the same to a reader, but with no floats."""
    if depth > limits.NESTING:
        raise Refusal(f"This is nested past the limit of {limits.NESTING} levels.")
    if isinstance(value, dict):
        return {text(str(key)): for_log(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [for_log(each, depth + 1) for each in value]
    if isinstance(value, float):
        return f"{value:.6f}"
    if type(value) is int:
        return whole(value, (-(10**15), 10**15))
    return value if isinstance(value, bool) else text(value)
