"""Finding the name that somebody meant."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from sim.core.errors import Refusal

_LISTED = 12
_COMPARED = 300
_PLURAL = re.compile(r"(?<=\w\w)(?:ies|y|s*e?s*)$")  # and as much of a singular, so the two agree
_SOUNDS = (
    (r"\bk(?=n)|\bw(?=r)|(?<=s)w(?=or)|gh", ""), ("ph", "f"), ("(?:[tc]|ss?)i(?=[aou])", "sh"),
    ("c(?=[eiy])|z", "s"), ("ck|c(?!h)|q", "k"), ("x", "ks"), (r"\B[aeiouy]+", ""),
    (r"(\w)\1+", r"\1"), (r"\Bs\b", ""),
)  # fmt: skip


@lru_cache(maxsize=2**17)  # each change to a scenario goes over all of its names
def fold(name: str) -> str:
    """What two spellings of one name share, whatever their letter case and spacing."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).replace("’", "'")
    return " ".join(name.casefold().split())


@lru_cache(maxsize=2**17)  # a line is tried in many ways against the same names
def spelt(name: str) -> tuple[str, ...]:
    """The name's words without accents or punctuation."""
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", fold(bare)))


@lru_cache(maxsize=2**17)
def _words(name: str) -> tuple[str, ...]:
    """Without a plural's ending, too."""
    return tuple(_PLURAL.sub("", word) for word in spelt(name))


def find(typed: str, names: Iterable[str]) -> str | None:
    """The name that differs from `typed` in letter case and spacing at most."""
    wanted = fold(typed)
    return next((name for name in names if fold(name) == wanted), None)


def mentioned(text: str, names: Iterable[str]) -> set[str]:
    """Those of the names that stand whole in the text. Ada Thorn is not Ada."""
    longest_first = sorted((name for name in names if name in text), key=len, reverse=True)
    if not longest_first:
        return set()
    return set(re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)", text))


def check_unused(name: str, taken: Iterable[str]) -> None:
    """Refuse a new name that `find` would take for one of these."""
    if old := find(name, taken):
        raise Refusal(f'Something is called "{old}" already.', mend="Choose another name.")


def match(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` can mean, or a Refusal that offers the close ones.

    Case, accents, punctuation and plurals are forgiven, and a word or the start of a name will do.
    A misspelling is never guessed at. `what` is a noun for the message, such as "settler".
    """
    names = list(names)
    if (exact := find(typed, names)) is not None:
        return exact
    fits = fitting(typed, names)
    if len(fits) > 1:
        raise Refusal(f'"{typed}" could be {either(fits)}. Give more of the {what}\'s name.')
    if not fits:
        raise Refusal(unknown(typed, names, what))
    return fits[0]


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` is all of, or else some words of, or else the start of."""
    wanted = _words(typed)
    words = {name: _words(name) for name in names} if wanted else {}
    start = "".join(wanted)
    return (
        [name for name, its in words.items() if "".join(its) == start]
        or [name for name, its in words.items() if all(word in its for word in wanted)]
        or [
            name for name, its in words.items() if len(start) > 2 and "".join(its).startswith(start)
        ]
    )


def close(typed: str, names: Iterable[str]) -> list[str]:
    """Up to three names that `typed` may be a slip for, likeliest first."""
    from difflib import get_close_matches

    folded, wanted = {fold(name): name for name in names}, fold(typed)[:100]
    likely = list(folded)
    if len(likely) > _COMPARED:  # a slip seldom spoils both ends of a name
        likely.sort(key=lambda name: -_shared(name, wanted) - _shared(name[::-1], wanted[::-1]))
    near = get_close_matches(wanted, likely[:_COMPARED], cutoff=0.65)
    near = near or [name for name in folded if len(wanted) > 2 and wanted in name][:3]
    near = near or [name for name in likely[:_COMPARED] if sounds_like(wanted, name)][:3]
    return [folded[name] for name in near]


def sounds_like(typed: str, name: str) -> bool:
    """Whether it may be that name spelt by ear, as "rashuns" and "nife" are."""
    return len(typed) > 3 and len(sound := _sound(typed)) > 1 and sound == _sound(name)


@lru_cache(maxsize=4096)
def _sound(name: str) -> str:
    """Its consonants as they are said in English, without a plural's ending."""
    text = " ".join(spelt(name))
    for spelling, said in _SOUNDS:
        text = re.sub(spelling, said, text)
    return text


def _shared(one: str, other: str) -> int:
    return (one[:2] == other[:2]) + (one[:5] == other[:5])


def unknown(typed: str, names: Iterable[str], what: str) -> str:
    """A message that there is no such thing, with the close names or else the choice."""
    names = list(names)
    if near := close(typed, names):
        mend = f"Did you mean {either(near)}?"
    else:
        mend = f"Choose from {either(names)}." if names else "There are none."
    return f'There is no {what} "{typed[:100]}". {mend}'


def either(names: Iterable[str]) -> str:
    """'"a", "b" or "c"', cut short if there are many."""
    quoted = [f'"{name}"' for name in names]
    if len(quoted) > _LISTED + 1:
        quoted[_LISTED:] = [f"{len(quoted) - _LISTED:,} more"]
    return " or ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))


def some(names: list[str], most: int = 20) -> str:
    """The names in a row, cut short if there are many."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
