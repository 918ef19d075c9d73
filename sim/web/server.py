"""Listening: the GM's site on loopback, and the players' there too or on the local network."""

import contextlib
import ipaddress
import socket
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from sim.api import Refusal
from sim.api.live.library import Library
from sim.web import campaigns, forecasts, people, players, recording, table, today
from sim.web.asking import missing
from sim.web.assets import ASSETS
from sim.web.guards import Guarded
from sim.web.screen import LOOPBACK, Door, Screen

USUAL_PORT = 8412
GM_ROUTES = [
    *campaigns.ROUTES,
    *today.ROUTES,
    *recording.ROUTES,
    *table.ROUTES,
    *people.ROUTES,
    *forecasts.ROUTES,
    *players.GM_ROUTES,
]


def serve_folder(
    folder: Path, port: int | None, share: bool, ready: Callable[[str, str], None]
) -> None:
    """Until Ctrl+C. `ready` is given the GM's link and the players'."""
    screen, sockets = listen(Library(folder), port, share)
    # Previews and big uploads pass through files, and even those stay in the folder.
    tempfile.tempdir = str(screen.library.scratch)
    sys.setswitchinterval(0.001)  # so that work in the background keeps no page waiting
    config = uvicorn.Config(
        both_sites(screen),
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    screen.closing = lambda: server.should_exit
    with contextlib.suppress(KeyboardInterrupt):
        ready(screen.gm.url, screen.players.url)
        server.run(sockets)
    forecasts.end_all(screen)


def listen(library: Library, port: int | None, share: bool) -> tuple[Screen, list[socket.socket]]:
    """The players' port is the next after the GM's, if that is free."""
    addresses = (LOOPBACK, network_address()) if share else (LOOPBACK,)
    own = _first_free(LOOPBACK, [USUAL_PORT, 0] if port is None else [port])
    gm = Door(own.getsockname()[1])
    theirs = _first_free(LOOPBACK, [0] if port == 0 else [(gm.port + 1) % 65536, 0])
    door = Door(theirs.getsockname()[1], addresses)
    shared = [_first_free(address, [door.port]) for address in addresses[1:]]
    return Screen(library, gm, door), [own, theirs, *shared]


def both_sites(screen: Screen) -> ASGIApp:
    """Which one answers goes by the socket, and never by anything that a request says."""
    gm, theirs = _site(screen, screen.gm, GM_ROUTES), _site(screen, screen.players, players.ROUTES)

    async def either(scope: Scope, receive: Receive, send: Send) -> None:
        is_own = tuple(scope["server"]) == (LOOPBACK, screen.gm.port)
        await (gm if is_own else theirs)(scope, receive, send)

    return either


def _site(screen: Screen, door: Door, routes: list[Route]) -> ASGIApp:
    site = Starlette(routes=[*routes, ASSETS], exception_handlers={404: missing})
    site.state.screen = screen
    return Guarded(site, door)


def network_address() -> str:
    """This computer's, on a private network."""
    address = ipaddress.ip_address(_outward_address())
    if address.is_loopback or address.is_unspecified or address.is_global:
        raise Refusal(
            "This computer is on no local network, so the players' screen cannot be shared.",
            mend="Join the same Wi-Fi as the players, or leave out --share.",
        )
    return str(address)


def _outward_address() -> str:
    """Connecting a datagram socket sends nothing: it only has the system choose a route."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, contextlib.suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # kept for examples, so it is nobody's
        return str(probe.getsockname()[0])
    return LOOPBACK


def _first_free(address: str, ports: list[int]) -> socket.socket:
    for port in ports:
        with contextlib.suppress(OSError):
            listening = socket.create_server((address, port))
            # Or the body of each answer would wait 40 ms behind its headers.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listening
    raise Refusal(
        f"Port {ports[0]} of {address} is in use, or is not yours to use.",
        mend="Give another --port, or 0 for a free one.",
    )
