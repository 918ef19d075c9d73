"""TOML that does not parse: each faulty line, and how to write it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import tomli

from sim.scenario.model import limits
from sim.scenario.toml.faults import Faults, Where

_KEY = r"""\s*(?:[\w.-]+|"[^"]*")\s*"""
_IN_PLAIN_WORDS = {
    "Cannot overwrite": "This key is given twice in its table. Keep one.",
    "Cannot declare": "This table is given twice. Join the two, or use [[double]] brackets for "
    "settlers and events.",
    "Illegal character": "A quote is not closed, or the text holds a control character.",
    "Unterminated": "A quote is not closed.",
    "Unclosed": "A comma or a closing bracket is missing, here or just above.",
    "Invalid value": 'The value is missing, or is text that needs "quotes".',
    "Expected '='": "A line is a [table], a key = value, or a comment that begins with #.",
}


def parse(text: str, origin: str, faults: Faults) -> dict[str, Any]:
    """The data. Faulty lines are noted, and read as mended; if one cannot be, all is refused."""
    lines, dropped = text.split("\n"), False
    for _ in range(1 + min(40, limits.FILE_BYTES // (len(text) + 1))):
        try:
            data = tomli.loads("\n".join(lines))
        except tomli.TOMLDecodeError as error:
            at = min(error.lineno, len(lines)) - 1
            line, where = lines[at], Where(origin, line=at + 1)
            causes, lines[at] = _mended(line)
            if causes:
                faults.add(where, f"{causes} Write: {lines[at].strip()}")
                continue
            plain = [words for start, words in _IN_PLAIN_WORDS.items() if start in error.msg]
            quoted = f" The line reads: {line.strip()[:100]}" if line.strip() else ""
            faults.add(where, (plain[0] if plain else f"{error.msg[:200]}.") + quoted)
            if "Unclosed" in error.msg or not re.fullmatch(rf"{_KEY}=[^\[{{]*", line):
                break
            lines[at], dropped = "", True  # it stands alone, so the lines after it can be judged
        except (RecursionError, ValueError):
            too_much = f"nested past the limit of {limits.NESTING} levels, or a number is too long"
            faults.add(Where(origin), f"Something in this file is {too_much}.")
            break
        else:
            if not dropped:
                return data
            break
    raise faults.refusal()


def _parses(line: str) -> bool:
    """Whether the line is sound by itself, as a row of a list, or as the start of one."""
    for text in (line, f"list = [\n{line}\n]", f"{line}\n]"):
        try:
            tomli.loads(text)
        except (ValueError, RecursionError):
            continue
        return True
    return False


def _mended(line: str) -> tuple[str, str]:
    """The slips in the line, and the line without them; or "" and the line as it is."""
    causes, mended = [], line
    if len(line) < 500 and not _parses(line):
        for slip in _SLIPS:
            if (better := re.sub(slip.pattern, slip.mend, mended)) != mended:
                causes.append(slip.cause)
                if _parses(mended := better):
                    return " ".join(causes), mended
    return "", line


class _Slip(NamedTuple):
    cause: str
    pattern: str
    mend: str | Callable[[re.Match[str]], str]


def _straight(found: re.Match[str]) -> str:
    return "'" if found[0] in "‘’" else '"'


def _quoted_key(found: re.Match[str]) -> str:
    return found[0] if re.fullmatch(r"[\w-]+", found[2], re.ASCII) else f'{found[1]}"{found[2]}"'


def _quoted_value(found: re.Match[str]) -> str:
    if _parses(f"key = {found[1]}"):
        return found[0]
    if found[1].startswith("["):
        return "= [" + ", ".join(f'"{word.strip()}"' for word in found[1][1:-1].split(",")) + "]"
    return f'= "{found[1]}"'


_SLIPS = (
    _Slip("This has an invisible or no-break space.", "[\u00a0\u202f\u200b\ufeff]", " "),
    _Slip("Curly quotes must be straight.", r"[“”„«»]|(?<!\w)[‘’]|’(?!\w)", _straight),
    _Slip("A backslash in a path must be a forward slash.", r"\\+", "/"),
    _Slip("A minus must be a plain hyphen.", r"[−–—](?=\d)", "-"),
    _Slip("A comment begins with #.", r"^(\s*)(?://|;)", r"\1#"),
    _Slip("A key is followed by =.", rf"^({_KEY}):\s*", r"\1 = "),
    _Slip("Use small letters.", r"(?i)=\s*(true|false)\b", lambda found: found[0].lower()),
    _Slip(
        "A name with a space, an accent or an apostrophe needs quotes.",
        r"(^\s*|^\s*\[\w+\.|[{,]\s*)(\w[\w'’ -]*?)(?=\s*=|\]\s*(?:#|$))",
        _quoted_key,
    ),
    _Slip(
        "Text, money, dice and percentages need quotes.",
        r"""=\s*(\[[^"'\]]+\]|[^\s"'\[{#=][^"#=}]*?)(?=\s*(?:#|$|\}|,[^,=]+=))""",
        _quoted_value,
    ),
)
