"""Numbers as people write them: "1,500", "0,25" or "1½"."""

import re
import unicodedata
from fractions import Fraction
from math import gcd

from sim.core.errors import Refusal

DASHES = "-‐‑‒–—―−"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
NUMBER = r"(?:\d{1,99}-(?=\d+/\d))?[.,]?\d(?:[\d.,'’/ ]*\d)?"  # the hyphen is that of "2-1/4"
UNCLEAR = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # a decimal point, or one between thousands?
LONGEST = 100  # characters
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
SPELT = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
SPELT |= {"a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_RANGE = re.compile(r"\d[^\d/]{0,12}?(-|~|/|\bto\b|\bor\b) ?\D{0,2}\d")


def plain_digits(text: str) -> str:
    """The text with single plain spaces, any dash as a minus, "1½" as "1 1/2" and "3¹" as "3"."""
    if not text.isascii():
        text = re.sub(f"[{RAISED}]++(?![/⁄])", "", text)
        text = unicodedata.normalize("NFKC", re.sub(f"([¼-¾⅐-⅞]|[{RAISED}]+)", r" \1", text))
        text = re.sub(f"[{DASHES}]", "-", text).replace("⁄", "/")
    return " ".join(text.split())


def parse_number(text: str) -> Fraction:
    """Read "1,500", "1 500", "0.25", "0,25", "+2", "1/4" or "1½". "1.500" is refused as unclear."""
    digits = plain_digits(text)
    sign = -1 if digits.startswith("-") else 1
    digits = digits[1:].lstrip() if digits.startswith(("-", "+")) else digits
    if len(digits) <= LONGEST:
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
    raise Refusal(f'"{text[:LONGEST]}" is not a number.')


def is_range(text: str) -> bool:
    """Whether the text gives two figures to choose from: "4-9", "4 to 9", "5/10" or "2 gp/5 gp"."""
    typed = plain_digits(text)[:LONGEST]
    for above, below in re.findall(r"(\d+) ?/ ?(\d+)", typed):
        if int(below) and (int(above) > int(below) or gcd(int(above), int(below)) > 1):
            return True  # nobody writes a fraction so
    return bool(_RANGE.search(re.sub(r"(\d+-)?\d+ ?/ ?\d+", "1", typed)))
