"""How a field of the world's state is declared.

    hunger: int = seen(0)        # saved, and players may know it
    well_on: int = 0             # saved, and the GM's alone: a plain field is both
    put_by: int = worked_out(0)  # follows from what is saved, whenever a world is built
    appetite: int = scratch(0)   # set each day before it is read

A saved field is a whole number, a flag, text, or a table or list of those. `dict` and `list` stand
for an empty one of its own.
"""

from functools import cache
from typing import Any, Literal, NamedTuple

import attr

Keeping = Literal["saved", "worked out", "scratch"]


class Field(NamedTuple):
    name: str
    keeping: Keeping = "saved"
    seen: bool = False
    names: str = ""  # the kind of thing that it, or each of its entries, names
    by_name: bool = False  # it holds an object, of which the name is saved


def _declared(default: Any, **about: Any) -> Any:
    if default in (dict, list):
        default = attr.Factory(default)
    return attr.ib(default=default, metadata=about)


def seen(default: Any = attr.NOTHING, names: str = "", by_name: bool = False) -> Any:
    """If it `names` a thing that is secret, players do not see that part of it."""
    return _declared(default, seen=True, names=names, by_name=by_name)


def worked_out(default: Any = attr.NOTHING) -> Any:
    """With no default, it is given by whoever builds the object."""
    return _declared(default, keeping="worked out")


def scratch(default: Any) -> Any:
    return _declared(default, keeping="scratch")


@cache
def fields_of(kind: type) -> tuple[Field, ...]:
    return tuple(Field(field.name, **field.metadata) for field in attr.fields(kind))


def saved_fields(kind: type) -> list[Field]:
    return [field for field in fields_of(kind) if field.keeping == "saved"]
