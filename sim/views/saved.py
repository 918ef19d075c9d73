"""How a view reads the values that the log has for one thing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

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


class Saved(Generic[_T]):
    """The value of the same name. It is `blank` if it is absent, or players may not know it."""

    def __init__(self, blank: _T) -> None:
        self.blank = blank

    def __set_name__(self, kind: type[View], key: str) -> None:
        blank = self.blank  # a property is read-only, and twice as quick as a descriptor of ours
        setattr(kind, key, property(lambda view: view._values.get(key, blank)))

    if TYPE_CHECKING:

        def __get__(self, view: View, kind: type[View]) -> _T: ...


class Flag(Saved[bool]):
    """Whether the value of the same name is set."""

    def __init__(self) -> None:
        super().__init__(False)

    def __set_name__(self, kind: type[View], key: str) -> None:
        setattr(kind, key, property(lambda view: key in view._values))
