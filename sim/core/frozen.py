"""`attrs.frozen`, for the many classes that every command declares as it starts.

attrs writes and compiles a comparison, a hash and a repr for each class, which is half of what
declaring one costs. These classes share one of each.
"""

from typing import TYPE_CHECKING, Any

import attrs


def _compared(it: Any) -> tuple[Any, ...]:
    fields = [(field.eq_key, getattr(it, field.name)) for field in it.__attrs_attrs__ if field.eq]
    return tuple(key(value) if key else value for key, value in fields)


def _equal(it: Any, other: Any) -> Any:
    return _compared(it) == _compared(other) if type(it) is type(other) else NotImplemented


def _hash(it: Any) -> int:
    return hash((type(it), _compared(it)))


def _repr(it: Any) -> str:
    fields = (f"{name}={value!r}" for name, value in attrs.asdict(it, recurse=False).items())
    return f"{type(it).__name__}({', '.join(fields)})"


if TYPE_CHECKING:
    from attrs import frozen as frozen
else:

    def frozen(kind=None, **options):
        if kind is None:
            return lambda kind: frozen(kind, **options)
        kind.__eq__, kind.__hash__, kind.__repr__ = _equal, _hash, _repr
        return attrs.frozen(kind, eq=False, repr=False, **options)
