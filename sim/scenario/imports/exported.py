"""Reading another program's JSON with care, and what a calendar's export comes to."""

import math
from typing import Any

import attrs

from sim.core.errors import Refusal
from sim.core.matching import fold, some
from sim.scenario.model import limits
from sim.scenario.toml import values


class Node:
    """A part of the file, which knows its path for a refusal. What is missing is None."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def __bool__(self) -> bool:
        return self.value not in (None, False, "", "false", "0", [], {})

    def __getitem__(self, key: str) -> "Node":
        if self and not isinstance(self.value, dict):
            raise self.wrong("a table")
        return Node(self.value.get(key) if self else None, f"{self.path}.{key}".lstrip("."))

    def each(self, most: int = limits.IN_CALENDAR) -> list["Node"]:
        if self and not isinstance(self.value, list):
            raise self.wrong("a list")
        if self.size() > most:
            raise self.fault(f"There are {self.size():,} of these, past the limit of {most:,}.")
        return [Node(each, f"{self.path}[{n + 1}]") for n, each in enumerate(self.value or ())]

    def size(self) -> int:
        return len(self.value) if isinstance(self.value, list | dict) else 0

    def text(self) -> str:
        if isinstance(self.value, dict | list):
            raise self.wrong("text")
        text = "" if self.value is None else " ".join(str(self.value).split())
        if len(text) > limits.NAME:
            raise self.fault(f"This is past the limit of {limits.NAME} characters.")
        return "".join(filter(str.isprintable, text))

    def whole(self, least: int, most: int, default: int | None = None) -> int:
        if self.value in (None, "") and default is not None:
            return default
        if self.value is None:
            raise self.fault("This is missing.")
        try:
            return values.whole(self.value, (least, most))
        except Refusal as refusal:
            raise self.fault(refusal.what) from None

    def number(self) -> float:
        try:
            number = float(self.value or 0)
        except (TypeError, ValueError):
            number = math.nan
        if not abs(number) <= limits.COUNT:
            raise self.wrong("a number")
        return number

    def wrong(self, wanted: str) -> Refusal:
        return self.fault(values.wrong(self.value, wanted).what)

    def fault(self, what: str) -> Refusal:
        return Refusal(what, where=self.path, mend="Mend the calendar, and export it again.")


@attrs.define
class Imported:
    keys: dict[str, Any] = attrs.Factory(dict)  # as they are typed under [calendar]
    today: str = ""
    plain_today: str = ""  # without its era, if `today` has one
    left_out: list[str] = attrs.Factory(list)  # things that have no bearing on a date
    changed: list[str] = attrs.Factory(list)  # sentences on what is not as the file has it
    _taken: set[tuple[str, str]] = attrs.Factory(set)

    def name(self, typed: str, what: str) -> str:
        """One that no other of its kind has, so that a date can be read back."""
        name, marks = typed or what.title(), 1
        while (what, fold(name)) in self._taken:
            marks += 1
            name = f"{typed or what.title()} ({marks})"
        self._taken.add((what, fold(name)))
        if name != typed:
            which = f'Another {what} is named "{typed}"' if typed else f"One {what} has no name"
            self.changed.append(f'{which}, so it is called "{name}".')
        return name

    def leave_named(self, what: str, entries: Node) -> None:
        if names := [each["name"].text() or "unnamed" for each in entries.each(limits.ENTRIES)]:
            self.left_out.append(f"the {what}{'s' if len(names) > 1 else ''} ({some(names, 5)})")

    def leave_counted(self, what: str, count: int) -> None:
        if count:
            self.left_out.append(f"{count:,} {what}{'s' if count > 1 else ''}")
