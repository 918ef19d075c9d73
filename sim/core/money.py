"""Money, and the numbers in it, as people write them. It is held in the smallest coin."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from sim.core.errors import Refusal
from sim.core.units import Money

MOST_MONEY = 10**12
DASHES = "-‐‑‒–—―−"
NUMBER = r"[.,]?\d(?:[\d.,'’/ ]*\d)?"
UNCLEAR = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # a decimal point, or one between thousands?
_LONGEST = 100
_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}


def plain_digits(text: str) -> str:
    """The text with single plain spaces, any dash as a minus, and "1½" as "1 1/2"."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", text))
        text = re.sub(f"[{DASHES}]", "-", text).replace("⁄", "/")
    return " ".join(text.split())


def parse_number(text: str) -> Fraction:
    """Read "1,500", "1 500", "0.25", "0,25", "+2", "1/4" or "1½". "1.500" is refused as unclear."""
    digits = plain_digits(text)
    sign = -1 if digits.startswith("-") else 1
    digits = digits[1:].lstrip() if digits.startswith(("-", "+")) else digits
    if len(digits) <= _LONGEST:
        if UNCLEAR.fullmatch(digits):
            raise Refusal(
                f'"{digits}" could be {digits.replace(".", "")} or {float(digits):g}. '
                f'Write "{digits.replace(".", ",")}" for the first or "{digits}0" for the second.'
            )
        if found := re.fullmatch(r"(?:(\d+)[ -])?(\d+) ?/ ?(0*[1-9]\d*)", digits):
            return sign * (int(found[1] or 0) + Fraction(int(found[2]), int(found[3])))
        grouped = r"([1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?"
        if found := re.fullmatch(grouped, digits):
            return sign * Fraction(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
        if re.fullmatch(r"\d+|\d*[.,]\d+", digits):
            return sign * Fraction(digits.replace(",", "."))
    raise Refusal(f'"{text[:_LONGEST]}" is not a number.')


def coin_named(word: str, coins: Mapping[str, int]) -> str | None:
    """The coin that "GP", "gp.", "crowns" or "gold pieces" means, if the scenario has it."""
    known = {plain_digits(name).casefold().replace(".", ""): name for name in coins}
    word = plain_digits(word).casefold().replace(".", "")
    metal = re.sub(r" (piece|coin)s?$", "", word)
    penny = re.sub("penn(y|ies)$|pence$", "penny", word)
    for guess in (word, word.removesuffix("s"), word + "s", penny, metal, _METALS.get(metal)):
        if guess in known:
            return known[guess]
    return None


def parse_money(text: str | int, coins: Mapping[str, int]) -> Money:
    """Read "2 gp 5 sp", "1,500 GP", "5cp" or "CR 40". A bare number is of the smallest coin."""
    typed = plain_digits(str(text))
    smallest, largest = min(coins, key=coins.__getitem__), max(coins, key=coins.__getitem__)
    if re.match(r"-\s?\d", typed):
        raise Refusal(f'"{typed}" is less than nothing. Money is 0 or more.')
    pieces = re.split(f"({NUMBER})", typed.replace(", ", " "))
    if len(pieces) == 1 or len(typed) > _LONGEST or (pieces[0] and pieces[-1]):
        raise Refusal(f'"{typed[:_LONGEST]}" is not a sum of money. Write it like "3 {largest}".')
    total = Fraction(0)
    words = pieces[:-1:2] if pieces[0] else pieces[2::2]
    for number, word in zip(pieces[1::2], words, strict=True):
        word = word.strip(" ,+&").removesuffix(" and")
        coin = smallest if len(pieces) == 3 and not word else coin_named(word, coins)
        if coin is None:
            what = f'an unknown coin, "{word}"' if word else "a number with no coin"
            raise Refusal(
                f'"{typed}" has {what}. The coins are {", ".join(coins)}; '
                "a [coins] table can name others."
            )
        total += parse_number(number) * coins[coin]
    if total.denominator != 1:
        raise Refusal(f'"{typed}" is not a whole number of {smallest}, the smallest coin.')
    if total > MOST_MONEY:
        raise Refusal(f'"{typed}" is past the limit of {MOST_MONEY:,} {smallest}.')
    return Money(int(total))


def format_money(amount: int, coins: Mapping[str, int]) -> str:
    """The sum in the fewest coins, largest first: "1,500 gp 2 cp"."""
    parts, left = [], abs(amount)
    for name in sorted(coins, key=lambda coin: -coins[coin]):
        count, left = divmod(left, coins[name])
        if count:
            parts.append(f"{count:,} {name}")
    return ("-" if amount < 0 else "") + (" ".join(parts) or f"0 {name}")
