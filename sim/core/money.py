"""Money as people write it. It is held in the smallest coin."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from sim.core.errors import Refusal
from sim.core.numerals import DASHES, LONGEST, NUMBER, is_range, parse_number, plain_digits
from sim.core.units import Money

MOST_MONEY = 10**12
_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_SAME_COIN = (
    *_METALS.items(),
    ("£", "pound", "pounds", "l", "li"),
    ("s", "shilling", "shillings", "sh"),
    ("d", "penny", "pence", "pennies"),
)
_PLURAL = re.compile(r"[a-z]{2}(?:[^aeiosu]|[^hisx]e)s$")  # "marks" and "nobles", not "solidus"
_ONE_COIN = re.compile(r"([0-9]{1,12}) ?([a-z]+)")
_PENCE = r"(?P<d>(?:1[01]|0?\d)(?: ?[¼½¾]| [13]/[24])?|[¼½¾]|[-=]?)(?: ?d)?\.?"
_THREE_PARTS = re.compile(
    rf"(?:[£L] ?)?(?P<l>\d[\d,]*) ?(?P<mark>[-/.: ]) ?(?P<s>[01]?\d|-) ?(?P=mark) ?{_PENCE}"
)
_TWO_PARTS = re.compile(rf"(?P<before>[£L] ?\d[\d,]* |.*\d ?[^\d/]+? )?(?P<s>\d+|-) ?/ ?{_PENCE}")
_PLAIN_FRACTION = re.compile(r"[£L]? ?(1/[2348]|2/3|3/4)(d\.?)?")
_PART_OF_A_PENNY = re.compile(r"[13]/[24] d\.?|.*\ds\.? [13]/[24] ?d\.?")


def smallest_coin(coins: Mapping[str, int]) -> str:
    return min(coins, key=coins.__getitem__)


def largest_coin(coins: Mapping[str, int]) -> str:
    return max(coins, key=coins.__getitem__)


def coin_named(word: str, coins: Iterable[str]) -> str | None:
    """The coin that "GP", "gp.", "crowns", "gold pieces" or "£" means, if the scenario has it."""
    known = {_bare(name): name for name in coins}
    word = _bare(word)
    metal = re.sub(r" (piece|coin)s?$", "", word)
    penny = re.sub("penn(y|ies)$|pence$", "penny", word)
    others = next((names for names in _SAME_COIN if metal in names), ())
    for guess in (word, word.removesuffix("s"), word + "s", penny, metal, *others):
        if word and guess in known:
            return known[guess]
    return None


@lru_cache(1000)
def _bare(name: str) -> str:
    return plain_digits(name).casefold().replace(".", "").strip("()")


def parse_money(
    text: str | int, coins: Mapping[str, int], coin: str = "", typed: str = ""
) -> Money:
    """Read "2 gp 5 sp", "1,500 GP", "5cp", "CR 40", "£2 4s 8d" or "4/8".

    A bare number is of `coin`, or else of the smallest. If the text has been tidied, `typed` is
    what a refusal quotes.
    """
    text = " ".join(str(text).split())
    usual = _ONE_COIN.fullmatch(text)  # as thousands of a catalogue's rows are
    if usual and usual[2] in coins and (worth := int(usual[1]) * coins[usual[2]]) <= MOST_MONEY:
        return Money(worth)
    quoted = f'"{(typed or text)[:LONGEST]}"'
    smallest = smallest_coin(coins)
    if re.match(rf"[{DASHES}] ?\d", text):
        raise Refusal(f"{quoted} is less than nothing. Money is 0 or more.")
    plain = plain_digits(_spelt_out(text, coins, coin, quoted)) if len(text) <= LONGEST else ""
    pieces = re.split(f"({NUMBER})", plain.replace(", ", " "))
    if not plain.isalnum() and is_range(plain):
        raise Refusal(f"{quoted} is a range, or two prices. Write the one price that you want.")
    if re.search(r"^[x×] ?\d|\d ?[x×]$|(^|\d)d\d+( |$)", plain):
        raise Refusal(f"{quoted} is a multiple or a roll. Write the sum that it comes to.")
    if len(pieces) == 1 or (pieces[0] and pieces[-1]):
        raise Refusal(f'{quoted} is not a sum of money. Write it like "3 {largest_coin(coins)}".')
    counts: dict[str, Fraction] = {}
    words = pieces[:-1:2] if pieces[0] else pieces[2::2]
    for number, word in zip(pieces[1::2], words, strict=True):
        word = word.strip(" ,+&").removesuffix(" and")
        if len(pieces) == 3 and not word:
            word = coin or smallest
        if (name := word if word in coins else coin_named(word, coins)) is None:
            what = f'an unknown coin, "{word}"' if word else "a number with no coin"
            raise Refusal(
                f"{quoted} has {what}. The coins are {', '.join(coins)}; "
                "a [coins] table can name those and others."
            )
        if name in counts:
            raise Refusal(f"{quoted} has {name} twice. Write the one sum that you want.")
        counts[name] = parse_number(number)
    total = sum(count * coins[name] for name, count in counts.items())
    if total.denominator != 1:
        raise Refusal(f"{quoted} is not a whole number of {smallest}, the smallest coin.")
    if total > MOST_MONEY:
        raise Refusal(f"{quoted} is past the limit of {MOST_MONEY:,} {smallest}.")
    return Money(int(total))


def is_bare(text: str, coins: Mapping[str, int]) -> bool:
    """Whether the text is a figure with nothing to tell its coin. In old money, "4/8" tells."""
    if len(text) > LONGEST or any(map(str.isalpha, text)):
        return False
    return bool(re.fullmatch(NUMBER, plain_digits(_spelt_out(text, coins, "", f'"{text}"'))))


def _spelt_out(text: str, coins: Mapping[str, int], coin: str, quoted: str) -> str:
    """Pounds, shillings and pence, with each coin after its figure: "2 £ 4 s 8 d"."""
    text = re.sub(r"(?<=[^\W\d])\.(?=\d)", " ", re.sub(f"[{DASHES}]", "-", text))  # "4s.8d."
    worth = {value: name for name, value in coins.items()}
    penny, shilling = coin_named("d", coins), coin_named("s", coins)
    if not shilling and coin and _PLAIN_FRACTION.fullmatch(text):
        return text
    penny = penny or worth.get(1, "")
    shilling = shilling or worth.get(12 * coins.get(penny, 0))
    if shilling and not _PART_OF_A_PENNY.fullmatch(text):
        if _PLAIN_FRACTION.fullmatch(text) and (coin or not text.replace("/", "").isdigit()):
            raise Refusal(
                f"{quoted} could be a fraction, or two coins. Write a fraction as a decimal, "
                f'and two coins with their names, as in "5 {shilling} 6 {penny}".'
            )
        text = re.sub(r"(?<=\ds) ?[-/,] ?(?=\d+ ?d\b)|(?<=\d)[-/](?=\d+s\b)(?=.*d)", " ", text)
        three = _THREE_PARTS.fullmatch(text)
        if three and three["d"]:
            pound = coin_named("£", coins) or worth.get(20 * coins[shilling], "£")
            return _sum_of((three["l"], pound), (three["s"], shilling), (three["d"], penny))
        if two := _TWO_PARTS.fullmatch(text):
            text = (two["before"] or "") + _sum_of((two["s"], shilling), (two["d"], penny))
        text = re.sub(r"^([£L] ?\d+)/(1?\d|-)$", lambda m: f"{m[1]} {_sum_of((m[2], 's'))}", text)
    return re.sub(r"^([£L]) ?(\d+(?:,\d{3})*)[ .:,]+(?=\d.*[^\W\d]\.?$)", r"\2 \1 ", text)


def _sum_of(*parts: tuple[str, str]) -> str:
    return " ".join(f"{count.strip('-=') or 0} {coin}" for count, coin in parts)


def priced_in(coins: Mapping[str, int]) -> dict[str, int]:
    """The coins that sums are shown in, largest first.

    The others are only read: one named in brackets, and electrum, which is no coin for change.
    """
    ranked = sorted(coins, key=lambda coin: -coins[coin])
    odd = coin_named("ep", ranked[1:-1]) if len(ranked) > 3 else None
    shown = [name for name in ranked[:-1] if name != odd and not name.startswith("(")]
    return {name: coins[name] for name in (*shown, ranked[-1])}


def format_money(amount: int, coins: Mapping[str, int]) -> str:
    """The sum in the fewest coins, largest first: "1,500 gp 2 cp"."""
    parts, left = [], abs(amount)
    for name, worth in priced_in(coins).items():
        count, left = divmod(left, worth)
        if count:
            parts.append(f"{count:,} {name[:-1] if count == 1 and _PLURAL.search(name) else name}")
    return ("-" if amount < 0 else "") + (" ".join(parts) or f"0 {name}")
