"""Values that change from day to day, kept in little room."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any


class Tracks:
    """For each key, the days on which its value changed and the values from then on. 0 is gone."""

    def __init__(self) -> None:
        self.tracks: dict[str, tuple[list[int], list[Any]]] = {}
        self._last: dict[str, Any] = {}

    def note(self, day: int, today: Mapping[str, Any]) -> None:
        last = self._last
        if today == last:
            return
        changes = [(key, value) for key, value in today.items() if value != last.get(key)]
        if last.keys() != today.keys():
            changes += [(key, 0) for key in last if key not in today]
        for key, value in changes:
            days, values = self.tracks.get(key) or self.tracks.setdefault(key, ([], []))
            days.append(day)
            values.append(value)
        self._last = dict(today)

    def on(self, day: int) -> dict[str, Any]:
        found = (
            (key, values, bisect_right(days, day)) for key, (days, values) in self.tracks.items()
        )
        return {key: values[n - 1] for key, values, n in found if n and values[n - 1]}
