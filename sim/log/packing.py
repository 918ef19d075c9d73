"""What has been worked out from a log, as bytes and back. It is JSON, and reading it runs no code.

Lists, sets and tables are copied. An object is packed once, however many hold it, and without the
attributes that its class lists in `unkept`. Only Frontier's own classes of plain state are made.
"""

import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

import orjson

from sim.events import Event
from sim.log.book import Book

_T = TypeVar("_T")
_PLAIN = frozenset([str, int, float, bool, type(None)])
_OURS = ("core", "rules", "events", "scenario", "log.packing", "views", "report")
_LENGTH = 4  # bytes that say how long the JSON is. Any bytes that were held follow it as they are


def pack(thing: object) -> bytes:
    """Raises TypeError for what cannot be packed."""
    packer = _Packer()
    text = zlib.compress(orjson.dumps(packer.form(thing)), 1)
    return b"".join([len(text).to_bytes(_LENGTH), text, *packer.attached])


def unpack(packed: bytes) -> Any:
    end = _LENGTH + int.from_bytes(packed[:_LENGTH])
    return _Unpacker(packed[end:]).all([orjson.loads(zlib.decompress(packed[_LENGTH:end]))])[0]


class Scroll(Generic[_T]):
    """Things by their days. The older are kept packed, and cost nothing until they are read."""

    SHEET = 250  # things that are packed together

    def __init__(self) -> None:
        self._sheets: list[tuple[int, bytes]] = []  # each with its last day
        self._days: list[int] = []
        self._things: list[_T] = []

    def add(self, day: int, things: Iterable[_T]) -> None:
        self._things += things
        self._days += [day] * (len(self._things) - len(self._days))
        if len(self._things) >= self.SHEET:
            self._sheets.append((day, pack((self._days, self._things))))
            self._days, self._things = [], []

    def since(self, first: int) -> Iterator[_T]:
        sheets = [unpack(sheet) for last, sheet in self._sheets if last >= first]
        for days, things in [*sheets, (self._days, self._things)]:
            yield from (thing for day, thing in zip(days, things, strict=True) if day >= first)


@cache
def _name(kind: type) -> str:
    name = f"{kind.__module__.removeprefix('sim.')}:{kind.__qualname__}"
    if not name.startswith(_OURS):
        raise TypeError(f"{kind} cannot be packed")
    return name


@cache
def _class(name: str) -> Any:
    module, _, own = name.partition(":")
    kind = getattr(import_module(f"sim.{module}"), own) if name.startswith(_OURS) else None
    if not isinstance(kind, type) or _name(kind) != name:
        raise TypeError(f"{name} cannot be unpacked")
    return kind


class _Packer:
    """A plain value, or a table of them, stands for itself. Anything else is [how, parts...]."""

    def __init__(self) -> None:
        self.attached: list[bytes] = []
        self._size = 0
        self._numbers: dict[int, tuple[int, object]] = {}  # held, so that no id is used again

    def all(self, things: Iterable[object]) -> list[Any]:
        return [it if type(it) in _PLAIN else self.form(it) for it in things]

    def form(self, thing: Any) -> Any:
        kind: Any = type(thing)
        if kind in _PLAIN:
            return thing
        if kind in (list, tuple, set, frozenset):
            return [kind.__name__, self.all(thing)]
        if kind in (dict, Counter):
            if kind is dict and _is_plain(thing):
                return thing
            return [kind.__name__, self.all(thing), self.all(thing.values())]
        if kind is defaultdict and thing.default_factory is Counter:
            return ["counters", self.form({key: dict(it) for key, it in thing.items()})]
        if kind is deque:
            return ["deque", self.all(thing), thing.maxlen]
        if kind is bytes:
            self.attached.append(thing)
            self._size += len(thing)
            return ["bytes", self._size - len(thing), self._size]
        if isinstance(thing, type):
            return ["class", _name(thing)]
        if isinstance(thing, tuple):
            return ["named", _name(kind), self.all(thing)]
        if isinstance(thing, int | str):
            return ["typed", _name(kind), int(thing) if isinstance(thing, int) else str(thing)]
        return self._object(thing)

    def _object(self, thing: Any) -> list[Any]:
        if id(thing) in self._numbers:
            return ["again", self._numbers[id(thing)][0]]
        self._numbers[id(thing)] = len(self._numbers), thing
        kind: Any = type(thing)
        if kind is Book:
            return ["book", thing.as_data()]
        if isinstance(thing, Event):
            return ["event", _name(kind), vars(thing)]
        name, state = _name(kind), thing.__getstate__() or {}
        if type(state) is not dict:
            raise TypeError(f"{name} cannot be packed")
        keys = [key for key in state if key not in getattr(thing, "unkept", ())]
        return ["object", name, keys, self.all(map(state.get, keys))]


def _is_plain(table: dict[Any, Any]) -> bool:
    return _PLAIN.issuperset(map(type, table.values())) and {str}.issuperset(map(type, table))


class _Unpacker:
    def __init__(self, attached: bytes) -> None:
        self._objects: list[object] = []
        read = self.all
        self._ways: dict[str, Callable[..., object]] = {
            "list": read,
            "tuple": lambda parts: tuple(read(parts)),
            "set": lambda parts: set(read(parts)),
            "frozenset": lambda parts: frozenset(read(parts)),
            "dict": self._table,
            "Counter": lambda keys, parts: Counter(self._table(keys, parts)),
            "counters": self._counters,
            "deque": lambda parts, most: deque(read(parts), most),
            "bytes": lambda start, end: attached[start:end],
            "class": _class,
            "named": lambda name, parts: tuple.__new__(_class(name), read(parts)),
            "typed": lambda name, value: type(value).__new__(_class(name), value),
            "again": self._objects.__getitem__,
            "book": lambda data: self._numbered(Book(**data)),
            "event": lambda name, entry: self._numbered(_class(name).of(entry)),
            "object": self._object,
        }

    def all(self, forms: list[Any]) -> list[Any]:
        ways = self._ways
        return [ways[it[0]](*it[1:]) if type(it) is list else it for it in forms]

    def _table(self, keys: list[Any], parts: list[Any]) -> dict[Any, Any]:
        return dict(zip(self.all(keys), self.all(parts), strict=True))

    def _counters(self, form: Any) -> defaultdict[Any, Counter[Any]]:
        return defaultdict(Counter, {key: Counter(it) for key, it in self.all([form])[0].items()})

    def _numbered(self, thing: _T) -> _T:
        self._objects.append(thing)
        return thing

    def _object(self, name: str, keys: list[str], parts: list[Any]) -> object:
        thing: Any = self._numbered(object.__new__(_class(name)))
        state = self._table(keys, parts)
        if hasattr(thing, "__setstate__"):
            thing.__setstate__(state)
        else:
            vars(thing).update(state)
        return thing
