"""The model as plain data, in the words of a scenario file, for a log to hold."""

from typing import Any

from sim.rules.numbers import Roll
from sim.scenario.model import Event, Scenario
from sim.scenario.shapes import Lookup, Many, Record, Shape, record
from sim.scenario.values import percent_text
from sim.units import Load, Percent


def to_data(resolved: Scenario | Event) -> dict[str, Any]:
    """Safe for JSON, with no floats or paths. The order of its tables matters.

    Only an empty default is left out, since a later release may choose another for the rest.
    """
    data: dict[str, Any] = _plain(record(type(resolved)), resolved)
    if isinstance(resolved, Scenario) and resolved.start:
        data["start_date"] = str(resolved.date(1))
    return data


def _plain(shape: Shape, value: Any) -> Any:
    if isinstance(shape, Record):
        return {
            key: _plain(field.shape, each)
            for key, field in shape.fields.items()
            if (each := getattr(value, field.name)) or each != field.default
        }
    if isinstance(shape, Lookup):
        return {str(key): _plain(shape.each, each) for key, each in value.items()}
    if isinstance(shape, Many):
        return [_plain(shape.each, each) for each in value]
    if shape.type is Percent:
        return percent_text(value)
    if shape.type is Load:
        return f"{value // 100}.{value % 100:02}" if value % 100 else value // 100
    return str(value) if shape.type is Roll else value
