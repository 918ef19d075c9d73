"""What one launch of the server knows."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from sim.api.live.library import Library

LOOPBACK = "127.0.0.1"
T = TypeVar("T")


@attrs.frozen
class Door:
    """The way in to one site."""

    port: int
    addresses: tuple[str, ...] = (LOOPBACK,)  # that it listens on
    token: str = attrs.field(factory=lambda: secrets.token_urlsafe(24), repr=False)

    @property
    def hosts(self) -> set[str]:
        names = (*self.addresses, "localhost")
        return {name if self.port == 80 else f"{name}:{self.port}" for name in names}

    @property
    def cookie(self) -> str:
        """Cookies ignore ports, so two sites on one computer need two names."""
        return f"frontier-{self.port}"

    @property
    def shared(self) -> bool:
        return self.addresses != (LOOPBACK,)

    @property
    def url(self) -> str:
        """The one that reaches furthest."""
        return f"http://{self.addresses[-1]}:{self.port}/?token={self.token}"

    @property
    def local_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/?token={self.token}"


@attrs.define
class Screen:
    library: Library
    gm: Door
    players: Door
    shown: str | None = None  # the key of the campaign that the GM has put on the players' screen
    closing: Callable[[], bool] = lambda: False  # streams and work in the background then end
    _kept: dict[object, Any] = attrs.Factory(dict)

    def kept(self, make: Callable[[], T]) -> T:
        """This launch's one thing of that kind."""
        thing: T = self._kept.get(make) or self._kept.setdefault(make, make())
        return thing
