"""A line as words, some of them in quotes, and the numbers among them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sim.core.errors import Refusal
from sim.core.numerals import SPELT, parse_number
from sim.scenario.model import limits

ARTICLES = ("a", "an", "the")
# They join a line's parts, so they are never taken for a part of a name.
SMALL = (
    *ARTICLES, "and", "&", ",", "at", "by", "each", "for", "from", "in", "into", "of", "on", "to",
    "with", "after", "during", "while", "is", "are", "was", "all", "half",
)  # fmt: skip
_QUOTED = r'"(?:[^"]|"")*"'
_WORD = re.compile(rf"(?P<quoted>(?:\w+=)?(?:{_QUOTED}|“[^”]*”))(?=[\s,]|$)|\S+")
_COMMA = re.compile(r"((?<!\d),|,(?!\d))")  # but not that of 1,000


class Word(NamedTuple):
    text: str
    quoted: bool = False  # it is a name or the GM's own words, and never grammar
    raw: str = ""  # as typed, if that differs
    glued: bool = False  # no space comes before it

    @property
    def bare(self) -> str:
        """For comparing with the grammar's own words."""
        return "" if self.quoted else self.text.casefold()


COMMA = Word(",", glued=True)
Options = list[tuple[str, str | bool]]  # a flag's value is True


def split(line: Sequence[str], flags: Sequence[str] = ()) -> tuple[list[Word], Options]:
    """The words of a line and its `--options`, of which `flags` take no value.

    A line in one piece is split as a shell would. In several, a piece with a space was in quotes.
    """
    if sum(map(len, line)) > limits.TEXT:
        raise Refusal(f"The line is past the limit of {limits.TEXT:,} characters.")
    whole = len(line) == 1
    pieces = iter(_pieces(line[0]) if whole else map(_piece, line))
    words: list[Word] = []
    options: Options = []
    for piece in pieces:
        if option := re.fullmatch(r"--([a-z][a-z_-]*)(?:=(.*))?", piece.raw, re.S):
            key, value = option[1].replace("-", "_"), option[2]
            if value is None and key not in flags:
                if (after := next(pieces, None)) is None:
                    raise Refusal(f'Something is missing after "{piece.text}".')
                value = after.text if whole else after.raw
            options.append((key, True if value is None else value))
        elif piece.quoted or "=" in piece.text:
            words.append(piece)
        else:
            parts = filter(None, _COMMA.split(piece.text))
            words += [Word(part, glued=piece.glued or n > 0) for n, part in enumerate(parts)]
    return words, options


def _pieces(line: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(line):
        glued = found.start() > 0 and not line[found.start() - 1].isspace()
        text = _unquoted(found[0]) if found["quoted"] else found[0]
        words.append(Word(text, bool(found["quoted"]), found[0], glued))
    return words


def _piece(typed: str) -> Word:
    if re.fullmatch(_QUOTED, typed):
        return Word(_unquoted(typed), True, typed)
    return Word(typed.strip(), len(typed.split()) > 1, typed)


def _unquoted(typed: str) -> str:
    key, quote, text = re.split('(["“])', typed[:-1], maxsplit=1)
    return key + (text.replace('""', '"') if quote == '"' else text)


def opened(words: Sequence[Word]) -> list[Word]:
    """With what is in quotes as words of its own, as in: give Ada "5 rations, 2 gp"."""
    return [new for word in words for new in (split([word.text])[0] if word.quoted else [word])]


def joined(words: Sequence[Word], as_typed: bool = False) -> str:
    texts = [(word.raw if as_typed else "") or word.text for word in words]
    spaced = (text if word.glued else f" {text}" for word, text in zip(words, texts, strict=True))
    return "".join(spaced).strip()


def plain(text: str) -> list[Word]:
    return [Word(part) for part in text.split()]


def in_one_piece(words: Sequence[Word]) -> str:
    """The line, for a record's text."""
    return joined([word._replace(text=_shown(word)) for word in words])


def in_pieces(words: Sequence[Word]) -> list[str]:
    """The line, as a program is handed it. The shell's own quotes hold a piece with a space."""
    pieces: list[str] = []
    for before, word in zip([Word(""), *words], words, strict=False):
        held = before.bare.startswith("--") or re.fullmatch(r'[^\s"-].*\s.*\S', word.text, re.S)
        text = in_quotes(word.text) if word.quoted and not held else word.text
        if word.glued and not before.quoted:
            pieces[-1] += text
        else:
            pieces.append(text)
    return pieces


def _shown(word: Word) -> str:
    if word.quoted and (pair := re.fullmatch(r"(\w+=)(.*)", word.text, re.S)):
        return pair[1] + in_quotes(pair[2])
    return in_quotes(word.text) if word.quoted else word.text


def in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def is_number(word: str) -> bool:
    return re.fullmatch(r"[+-]?\d[\d.,/]*", word) is not None


def is_count(word: str) -> bool:
    """In figures or in words."""
    return is_number(word) or word in SPELT


def count_of(word: str) -> int:
    number = SPELT.get(word) or parse_number(word)
    if number.denominator != 1 or not 1 <= number <= limits.COUNT:
        raise Refusal(f'"{word}" must be a whole number from 1 to {limits.COUNT:,}.')
    return int(number)
