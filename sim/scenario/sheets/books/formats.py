"""What a workbook says by the look of a cell: a number's format, and raised type."""

import operator
import re
from functools import cache

from sim.core.numerals import RAISED
from sim.scenario.sheets.grids import Figure

_RAISE = str.maketrans("0123456789abcdef", RAISED + "ᵃᵇᶜᵈᵉᶠ")
_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General|[Ee][-+]|.', re.I)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[\d.]+)\]")
_COMPARE = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
            "=": operator.eq, "<>": operator.ne}  # fmt: skip


def raised(text: str) -> str:
    """Superscript as characters of its own, so that a footnote's 1 is not one more digit."""
    return text.translate(_RAISE) if re.fullmatch(r"[\d, ]+|[a-f]", text) else text


def formatted(number: float, code: str) -> str:
    """The number in full, with the words and signs that its format shows it with."""
    if code == "General":
        return Figure.of(number)
    tokens = _section(number, code)
    digits = [n for n, token in enumerate(tokens) if token.lower() in ("0", "#", "?", "general")]
    if not digits or number < 0:
        words = _words(tokens).strip() if number > 0 and "@" not in tokens else ""
        return words or Figure.of(number * 100 if "%" in tokens else number)
    before, after = _words(tokens[: digits[0]]), _words(tokens[digits[-1] + 1 :])
    if re.search(r"[^\W\d]", _words(tokens[digits[0] : digits[-1]])) or after.startswith(","):
        return f"={Figure.of(number)} in the format {code}"  # what is shown is not this number
    number = number * 100 if "%" in tokens else number
    return Figure.of(number, before.rstrip(".,"), after.removeprefix("."))


def _section(number: float, code: str) -> list[str]:
    """The part of a format that is for this number: positive; negative; zero, or by a condition."""
    sections = _sections(code)
    conditions = [_CONDITION.search("".join(section)) for section in sections]
    if any(conditions):
        for section, test in zip(sections, conditions, strict=True):
            if not test or _COMPARE[test[1]](number, float(test[2])):
                return section
        return []
    wanted = 0 if number > 0 else 1 if number < 0 else 2
    return sections[wanted if wanted < len(sections) else 0]


@cache
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _words(tokens: list[str]) -> str:
    """What these tokens print, without colours, padding and the marks of an exponent."""
    words = ""
    for token in tokens:
        if token.startswith("[$"):  # a currency, as in [$£-809]
            words += token[2:-1].split("-")[0]
        elif token.startswith(('"', "\\")):
            words += token[1:].removesuffix('"')
        elif len(token) == 1:
            words += token
    return words
