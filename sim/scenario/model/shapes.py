"""The form that each key takes, worked out from the model's types."""

from functools import cache
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

import attrs

from sim.core.matching import fold
from sim.core.units import Percent
from sim.rules.numbers import Roll
from sim.scenario.model import limits
from sim.scenario.model.commands import VERBS, Command, verbs_of
from sim.scenario.model.scenario import Scenario


class Value(NamedTuple):
    type: Any
    key: str  # under which it is typed
    span: tuple[int, int]  # if it is a whole number or a percentage
    mark: str = ""  # what an annotation adds: "settler", "holder", "days"


class Many(NamedTuple):
    each: "Shape"


class Lookup(NamedTuple):
    """A table whose keys are the GM's."""

    key: Value
    each: "Shape"


class Field(NamedTuple):
    name: str  # the attribute
    shape: "Shape"
    default: Any  # attrs.NOTHING if it must be given


class Record(NamedTuple):
    """A table whose keys are the fields of a class."""

    type: Any
    fields: dict[str, Field]  # by their keys as typed
    required: tuple[str, ...]


Shape = Value | Many | Lookup | Record


def _shape(kind: Any, table: str, key: str) -> Shape:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _shape(next(part for part in parts if part is not NoneType), table, key)
    if origin is Annotated:
        return Value(parts[0], key, limits.whole_range(table, key), parts[1])
    if origin is tuple:
        return Many(_shape(parts[0], table, key))
    if origin is dict:
        return Lookup(
            Value(parts[0], "", (-limits.COUNT, limits.COUNT)), _shape(parts[1], table, key)
        )
    if isinstance(kind, type) and attrs.has(kind) and kind is not Roll:
        return record(kind, key)
    span = limits.percent_range if kind is Percent else limits.whole_range
    return Value(kind, key, span(table, key))


def record(kind: type, table: str = "") -> Record:
    """The shape of a class, which is typed under the key `table`."""
    return _shape_of_class(kind, table)  # cached there, so that a default `table` is no other key


@cache
def _shape_of_class(kind: type, table: str) -> Record:
    if issubclass(kind, Command):
        return _command(kind) if kind.do else _any_command(kind)
    return _record(kind, table)


def _record(kind: type, table: str) -> Record:
    fields = {}
    for field in attrs.fields(kind):
        key = "start_date" if (kind, field.name) == (Scenario, "start") else field.name.rstrip("_")
        default = field.default.factory() if hasattr(field.default, "factory") else field.default
        fields[key] = Field(field.name, _shape(field.type, table, key), default)
    required = tuple(key for key, field in fields.items() if field.default is attrs.NOTHING)
    return Record(kind, fields, required)


def _command(kind: type[Command]) -> Record:
    """Its verb and day come first, and its note and secrecy last, as logs have them."""
    own = _record(kind, kind.do)
    fields = {"do": Field("do", Value(str, "do", (0, 0)), attrs.NOTHING), **own.fields}
    place = {"do": -2, "day": -1, "note": 1, "secret": 2}
    declared = [name for base in reversed(kind.__mro__) for name in get_annotations(base)]
    ordered = sorted(fields, key=lambda key: (place.get(key, 0), declared.index(fields[key].name)))
    return Record(kind, {key: fields[key] for key in ordered}, own.required)


def _any_command(family: type[Command]) -> Record:
    """Every key that any of its verbs has. Each defaults to what says nothing."""
    fields: dict[str, Field] = {}
    for kind in verbs_of(family).values():
        for key, field in record(kind).fields.items():
            if field.default or field.default is attrs.NOTHING:
                field = field._replace(default="" if field.shape[0] is str else None)
            fields.setdefault(key, field)
    return Record(family, fields, ())


def narrowed(shape: Record, typed: Any) -> Record:
    """Where a command stands, the shape of the verb that is typed there, if it is one."""
    if issubclass(shape.type, Command) and isinstance(typed, dict):
        kind = VERBS.get(fold(str(typed.get("do"))))
        return record(kind) if kind and issubclass(kind, shape.type) else shape
    return shape


def is_named(shape: Shape | None) -> bool:
    """Whether this is a table of named entries, such as `items` or `markets`."""
    return isinstance(shape, Lookup) and isinstance(shape.each, Record)


def noun(table: str) -> str:
    """What one entry of a named table is called."""
    odd = {"activities": "activity", "budget": "budget line", "hexes": "hex"}
    return odd.get(table) or table.removesuffix("s")
