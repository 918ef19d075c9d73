"""Styles and scripts: the saved page's own, with the screen's after them."""

import functools
import zlib
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from sim.api.live.chart import TEMPLATES as SAVED

OWN = Path(__file__).with_name("static")
_MAP = ("grid", "land", "pen", "ways", "paint", "marks", "viewer")
BUNDLES = {
    "screen.css": [SAVED / "style.css", SAVED / "map/map.css", *sorted(OWN.glob("*.css"))],
    "theme.js": [OWN / "theme.js"],
    "htmx.js": [OWN / "htmx.min.js"],
    "screen.js": [
        SAVED / "common.js",
        *(SAVED / f"map/{name}.js" for name in _MAP),
        SAVED / "tracks.js",
        SAVED / "abroad.js",
        OWN / "live.js",
        OWN / "forms.js",
        OWN / "bar.js",
        OWN / "pages.js",
    ],
}


@functools.cache
def _bundle(name: str) -> bytes:
    return b"\n".join(path.read_bytes() for path in BUNDLES[name])


@functools.cache
def address_of(name: str) -> str:
    """It changes with the contents, so a browser may keep them for good."""
    return f"/static/{name}?v={zlib.crc32(_bundle(name)):x}"


async def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in BUNDLES:
        raise HTTPException(404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    kept = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(_bundle(name), media_type=kind, headers=kept)


ASSETS = Route("/static/{name}", _asset)
