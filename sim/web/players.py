"""The players' site, and the GM's page about it.

Its one page is made from `Known` alone, and its stamp from that page. So not even the moment of a
secret record gets through.
"""

import hashlib
import threading
from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from sim.api import Refusal
from sim.api.live.campaign import Campaign
from sim.api.live.players import Following
from sim.web.asking import Ask, action, page, stream
from sim.web.rendering import render

_STAMP = "<stamp>"  # which no user's text can spell


class Shown(NamedTuple):
    html: str
    stamp: str


class Showing:
    """The page is made once for each change, however many phones there are."""

    def __init__(self) -> None:
        self._following, self._lock = Following(), threading.Lock()
        self._last: tuple[object, Shown] | None = None

    def of(self, campaign: Campaign) -> Shown:
        with self._lock:
            now = campaign.now()
            if self._last is None or self._last[0] is not now:
                self._last = now, _stamped(seen=self._following.sight(now))
            return self._last[1]


def _stamped(seen: object) -> Shown:
    html = render("players.html", seen=seen, stamp=Markup(_STAMP))
    stamp = hashlib.sha256(html.encode()).hexdigest()[:16]
    return Shown(html.replace(_STAMP, stamp), stamp)


def _shown(ask: Ask) -> Shown:
    key = ask.screen.shown
    try:
        if key and (campaign := ask.screen.library.find(key)):
            return campaign.kept(Showing).of(campaign)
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
