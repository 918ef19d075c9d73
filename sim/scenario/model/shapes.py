"""The form that each key takes, worked out from the model's types."""

from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

import attrs

from sim.core.units import Percent
from sim.rules.numbers import Roll
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario


class Value(NamedTuple):
    type: Any
    key: str  # under which it is typed
    span: tuple[int, int]  # if it is a whole number or a percentage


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


@cache
def record(kind: type, table: str = "") -> Record:
    """The shape of a class, which is typed under the key `table`."""
    fields = {}
    for field in attrs.fields(kind):
        key = "start_date" if (kind, field.name) == (Scenario, "start") else field.name.rstrip("_")
        default = field.default.factory() if hasattr(field.default, "factory") else field.default
        fields[key] = Field(field.name, _shape(field.type, table, key), default)
    required = tuple(key for key, field in fields.items() if field.default is attrs.NOTHING)
    return Record(kind, fields, required)


def is_named(shape: Shape | None) -> bool:
    """Whether this is a table of named entries, such as `items` or `markets`."""
    return isinstance(shape, Lookup) and isinstance(shape.each, Record)


def noun(table: str) -> str:
    """What one entry of a named table is called."""
    odd = {"activities": "activity", "budget": "budget line"}
    return odd.get(table) or table.removesuffix("s")
