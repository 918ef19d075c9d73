"""Making the `changes` of a `scenario_changed` line to the stored scenario."""

from collections.abc import Iterable, Sequence
from typing import Any

from sim.events.base import Entry


def changed(data: Entry, changes: Iterable[Entry]) -> Entry:
    """New data, which shares with the old whatever is the same. The old is left as it was."""
    data = dict(data)
    own = {(): data}  # each table is copied once, however many changes it takes
    for change in changes:
        *path, key = change["key"]
        table = _own_table(own, path)
        if "add" in change:
            table[key] = table.get(key, []) + change["add"]
        elif "drop" in change:
            dropped = set(change["drop"])
            table[key] = [each for n, each in enumerate(table[key]) if n not in dropped]
        elif "new" in change:
            table[key] = change["new"]
        else:
            del table[key]
    return data


def _own_table(own: dict[Any, Entry], path: Sequence[str]) -> Entry:
    table = own[()]
    for depth, step in enumerate(path, 1):
        place = tuple(path[:depth])
        if table[step] is not own.get(place):
            table[step] = own[place] = {**table[step]}
        table = table[step]
    return table
