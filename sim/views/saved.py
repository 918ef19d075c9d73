"""How a view reads the values that the log has for one thing."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

Values = Mapping[str, Any]
NOTHING: Values = {}
_T = TypeVar("_T")


class View:
    """Of one thing that has values in the log."""

    _values: Values

    def _table(self, key: str) -> dict[str, Any]:
        """A value that is spread over keys, such as `pots:food`."""
        start = f"{key}:"
        return {k[len(start) :]: v for k, v in self._values.items() if k.startswith(start)}

    def _list(self, key: str) -> list[str]:
        places = self._table(key)
        return sorted(places, key=places.__getitem__)


class _Field:
    def __set_name__(self, view: type[View], key: str) -> None:
        self.key = key

    def __set__(self, view: View, value: object) -> None:
        raise AttributeError(f"A view only reads {self.key}.")


class Saved(_Field, Generic[_T]):
    """The value of the same name. It is `blank` if it is absent, or players may not know it."""

    def __init__(self, blank: _T) -> None:
        self.blank = blank

    def __get__(self, view: View, kind: type[View]) -> _T:
        return view._values.get(self.key, self.blank)  # type: ignore[no-any-return]


class Flag(_Field):
    """Whether the value of the same name is set."""

    def __get__(self, view: View, kind: type[View]) -> bool:
        return self.key in view._values
