"""The model as plain data, in the words of a scenario file, for a log to hold."""

from typing import Any

from sim.core.units import Amount, Load, Percent
from sim.rules.numbers import Roll
from sim.scenario.model.commands import Command
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Lookup, Record, Shape, Value, record
from sim.scenario.toml.values import percent_text


def to_data(resolved: Scenario | Command, in_full: bool = False) -> dict[str, Any]:
    """Safe for JSON, with no floats or paths. The order of its tables matters.

    Only an empty default is left out, since a later release may choose another for the rest.
    `in_full` is for people's scripts instead: every key, and loads as plain numbers.
    """
    data: dict[str, Any] = _plain(record(type(resolved)), resolved, in_full)
    if isinstance(resolved, Scenario) and "start_date" in data:
        data["start_date"] = str(resolved.date(1))
    return data


def part_to_data(shape: Shape, part: Any) -> Any:
    """As `to_data`, for one part of a scenario."""
    return None if part is None else _plain(shape, part, False)


def _plain(shape: Shape, value: Any, in_full: bool) -> Any:
    if isinstance(shape, Value):
        if shape.type is Percent:
            return percent_text(value)
        if shape.type in (Load, Amount) and value % 100:
            return value / 100 if in_full else f"{value // 100}.{value % 100:02}"
        if shape.type in (Load, Amount):
            return value // 100
        return str(value) if shape.type is Roll else value
    if isinstance(shape, Record) and isinstance(value, Command) and not shape.type.do:
        own = _plain(record(type(value)), value, in_full)
        return _blanks(shape) | own if in_full else own
    if isinstance(shape, Record):
        return {
            key: None if each is None else _plain(field.shape, each, in_full)
            for key, field in shape.fields.items()
            if (each := getattr(value, field.name)) or in_full or each != field.default
        }
    if isinstance(shape, Lookup):
        return {str(key): _plain(shape.each, each, in_full) for key, each in value.items()}
    return [_plain(shape.each, each, in_full) for each in value]


def _blanks(shape: Record) -> dict[str, Any]:
    """So that a script can read any key of any event, whatever its verb."""
    return {
        key: None if field.default is None else _plain(field.shape, field.default, True)
        for key, field in shape.fields.items()
    }
