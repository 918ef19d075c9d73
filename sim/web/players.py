"""The players' site, and the GM's page about it.

Its one page is made from `Known` alone, and its stamp from that page. So not even the moment of a
secret record gets through.
"""

import contextlib
import hashlib
import threading
from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from sim.api import Refusal
from sim.api.live.campaign import Standing
from sim.api.live.players import Sight, sight
from sim.web.asking import Ask, action, page, stream
from sim.web.rendering import render

PATIENCE = 3  # seconds that a phone waits for the page, before it is given the last
_STAMP = "<stamp>"  # which no user's text can spell


class Shown(NamedTuple):
    html: str
    stamp: str


class Showing:
    """The page is made once for each change, however many phones there are.

    The first takes a while in a long campaign, so it is made in the background.
    """

    def __init__(self) -> None:
        self._starting = threading.Lock()
        self._maker: threading.Thread | None = None
        self._last: tuple[Standing | None, Shown] = None, _stamped(None, "It is being made ready.")

    def of(self, now: Standing) -> Shown:
        with self._starting:
            if self._last[0] is not now and not (self._maker and self._maker.is_alive()):
                self._maker = threading.Thread(target=self._make, args=[now], daemon=True)
                self._maker.start()
        if self._maker:
            self._maker.join(PATIENCE)
        return self._last[1]

    def _make(self, now: Standing) -> None:
        shown = _stamped(None)
        try:
            with contextlib.suppress(Refusal, OSError):
                shown = _stamped(sight(now))
        finally:  # or a fault would be met again on every beat of a stream
            self._last = now, shown


def _stamped(seen: Sight | None, why: str = "The GM has put nothing on this screen yet.") -> Shown:
    html = render("players.html", seen=seen, why=why, stamp=Markup(_STAMP))
    stamp = hashlib.sha256(html.encode()).hexdigest()[:16]
    return Shown(html.replace(_STAMP, stamp), stamp)


def _shown(ask: Ask) -> Shown:
    key = ask.screen.shown
    try:
        if key and (campaign := ask.screen.library.find(key)):
            return campaign.kept(Showing).of(campaign.now())
    except (Refusal, OSError):
        pass  # what is wrong with the log is for the GM to read
    return _stamped(None)


def players_page(ask: Ask) -> Response:
    return HTMLResponse(_shown(ask).html)


def players_stamp(ask: Ask) -> str:
    return _shown(ask).stamp


def sharing(ask: Ask) -> Response:
    door = ask.screen.players
    code = segno.make(door.url).svg_data_uri(scale=6, light="#fff") if door.shared else ""
    return ask.show("sharing.html", door=door, code=code)


def show(ask: Ask) -> Response:
    ask.screen.shown = ask.campaign.key
    return ask.changed()


def hide(ask: Ask) -> Response:
    ask.screen.shown = None
    return ask.changed()


ROUTES = [page("/", players_page), stream("/stream", players_stamp)]
GM_ROUTES = [
    page("/c/{campaign}/players", sharing),
    action("/c/{campaign}/show", show),
    action("/c/{campaign}/hide", hide),
]
