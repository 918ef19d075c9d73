"""What a user must hear of, whichever command met it, such as a sheet's row that was not read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sim.core.errors import Refusal

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class Notice(str):
    """A note that matters enough to be told by every command."""


def tell(text: str) -> None:
    if listener := _listener.get():
        listener(text)


def tell_among(notes: list[str]) -> None:
    """Tell those that are Notices."""
    for note in notes:
        if isinstance(note, Notice):
            tell(note)


@contextmanager
def told_if_refused(notes: list[str]) -> Iterator[None]:
    """What was passed over may be the very cause of a refusal."""
    try:
        yield
    except Refusal:
        tell_among(notes)
        raise


@contextmanager
def heard_by(listener: Callable[[str], None]) -> Iterator[None]:
    """Hand each notice to the listener, once however often it is told."""
    heard: set[str] = set()

    def once(text: str) -> None:
        if text not in heard:
            heard.add(text)
            listener(text)

    token = _listener.set(once)
    try:
        yield
    finally:
        _listener.reset(token)
