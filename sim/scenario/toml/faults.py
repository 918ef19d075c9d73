"""Where each thing was typed, and the list of what is wrong, so that all is reported at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sim.core.errors import Refusal

Key = str | int
Fault = tuple[tuple[Key, ...], str]  # the keys that lead to it, and the message
_MOST = 100  # after so many it stops looking


class Where(NamedTuple):
    origin: str  # "camp.toml", "gear.xlsx, tab Weapons" or "--set days=x"
    path: tuple[Key, ...] = ()  # the keys as typed
    toml: str = ""  # the file's text, in which to find the line
    trusted: bool = False  # shipped, or resolved before
    line: int = 0  # if it is known already
    row: int = 0

    def at(self, key: Key) -> "Where":
        origin, path, toml, trusted, line, row = self
        return Where(origin, (*path, key), toml, trusted, line, row)

    def number(self) -> int:
        """Of its line or row; 0 if it has none."""
        if not self.toml:
            return self.line or self.row
        from sim.scenario.toml.lines import line_of

        return line_of(self.toml, self.path)

    def __str__(self) -> str:
        keys = "".join(f"[{k + 1}]" if isinstance(k, int) else f".{k[:60]}" for k in self.path)
        number = f"{'row' if self.row else 'line'} {self.number()}" if self.number() else ""
        return ", ".join(filter(None, [self.origin, number, keys.lstrip(".")]))


class Table(dict[str, Any]):
    """A table that knows where each of its keys was typed, which may be in different files."""

    def __init__(self, where: Where) -> None:
        super().__init__()
        self.where = where
        self.wheres: dict[str, Where] = {}
        self.removed: set[str] = set()  # entries that `name = false` took out, folded

    def put(self, key: str, value: Any, where: Where) -> None:
        self[key] = value
        self.wheres[key] = where


def where_in(holder: Any, key: Key, where: Where) -> Where:
    """Where `holder[key]` was typed, given the holder's own."""
    if isinstance(holder, Table):
        return holder.wheres.get(str(key)) or holder.where.at(key)
    if isinstance(holder, list) and isinstance(key, int) and isinstance(holder[key], Table):
        entry: Table = holder[key]
        return entry.where
    return where.at(key)


class Faults:
    def __init__(self) -> None:
        self.found: list[tuple[Where, str]] = []
        # Shipped entries that the GM has asked for by name, which may not drop out unnoticed.
        self.asked_for: dict[tuple[Key, ...], Where] = {}

    def add(self, where: Where, message: str) -> None:
        self.found.append((where, message))
        if len(self.found) >= _MOST:
            self.refuse()

    def note(self, where: Where, refusal: Refusal) -> None:
        """As a fault here, unless it is the end of all reading."""
        if isinstance(refusal, Faulty):
            raise refusal
        self.add(where, str(refusal))

    @contextmanager
    def at(self, where: Where) -> Iterator[None]:
        """Note a Refusal as a fault here, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.note(where, refusal)

    def refuse(self) -> None:
        """Raise all that was found, if anything was."""
        if self.found:
            raise self.refusal()

    def refusal(self) -> Refusal:
        found = sorted(self.found, key=lambda fault: (fault[0].origin, fault[0].number()))
        lines = list(dict.fromkeys(f"{where}: {text}".removeprefix(": ") for where, text in found))
        if len(lines) == 1:
            return Faulty(lines[0])
        more = " or more" if len(found) >= _MOST else ""
        return Faulty("\n  ".join([f"{len(lines)}{more} things to mend:", *lines]))


class Faulty(Refusal):
    """A Refusal whose message already names its places."""
