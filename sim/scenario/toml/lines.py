"""The line on which each key of a TOML file stands, which the TOML parser does not keep."""

import re
from contextlib import suppress
from functools import lru_cache

import tomli

from sim.scenario.toml.faults import Key

_TOKEN = re.compile(
    r'"""(?:\\.|[^"\\]+|"(?!""))*+"{3,5}|"(?:\\.|[^"\\]+)*+"|'
    r"'{3}.*?'{3,5}|'[^']*'|#[^\n]*"
    r"""|[\n=\[\]{},.]|[^\s=\[\]{},.#"']+""",
    re.DOTALL,
)


def line_of(toml: str, path: tuple[Key, ...]) -> int:
    """The line of the key, or of the nearest table round it, in sound TOML. 0 for the file."""
    lines = _lines(toml)
    return next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), 0)


@lru_cache(maxsize=4)
def _lines(toml: str) -> dict[tuple[Key, ...], int]:
    lines: dict[tuple[Key, ...], int] = {}
    lengths: dict[tuple[Key, ...], int] = {}  # of each list, so far
    opened: list[tuple[str, tuple[Key, ...]]] = []  # the brackets round this token
    table: tuple[Key, ...] = ()
    path, line, in_key, heading = table, 1, True, 0

    def next_in(holder: tuple[Key, ...]) -> tuple[Key, ...]:
        lengths[holder] = lengths.get(holder, 0) + 1
        return (*holder, lengths[holder] - 1)

    for token in _TOKEN.findall(toml):
        if token == "\n":
            if not opened:
                path, in_key, heading = table, True, 0
        elif token[0] == "#" or token == ".":
            pass
        elif token == "[" and in_key:
            path, heading = (), heading + 1
        elif token == "]" and heading:
            table = path = next_in(path) if heading == 2 else path
            lines.setdefault(path, line)
            heading = 1
        elif token in ("]", "}"):
            opened[-1:], in_key = [], False
        elif token == "=":
            in_key = False
        elif token in ("[", "{") or (token == "," and opened):
            if token != ",":
                lines.setdefault(path, line)
                opened.append((token, path))
            in_key = opened[-1][0] == "{"
            path = opened[-1][1] if in_key else next_in(opened[-1][1])
        else:
            if in_key:
                latest = (lengths[path] - 1,) if heading and path in lengths else ()
                path = (*path, *latest, _key(token))
            lines.setdefault(path, line)
        line += token.count("\n")
    return lines


def _key(token: str) -> str:
    if token[0] in "\"'":
        with suppress(ValueError):
            return str(tomli.loads(f"key = {token}")["key"])
    return token
