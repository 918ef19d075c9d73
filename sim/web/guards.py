"""What every request must pass, whichever site it is for."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sim.web.screen import Door

READING = ("GET", "HEAD")
MB = 10**6
MOST_BYTES = 50 * MB  # in one request
TOO_BIG = f"That is past the limit of {MOST_BYTES // MB} MB for an upload."
# The map's colours are set in attributes, so styles may be inline. Scripts may not.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
NO_TOKEN = (
    "This page needs its key, which is new each time that Frontier is started.\n"
    "Open the whole link that Frontier gave, or ask the GM for it."
)


class Guarded:
    def __init__(self, site: ASGIApp, door: Door) -> None:
        self.site, self.door = site, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._instead(Request(scope)) or self.site
        await answer(scope, _limited(receive), send_with_headers)

    def _instead(self, request: Request) -> Response | None:
        """The answer to a request that does not get through."""
        host = request.headers.get("host", "").lower()
        if host not in self.door.hosts:  # a stranger's site may point its own name at this computer
            return PlainTextResponse("This site does not go by that name.", 403)
        if _is_from_elsewhere(request, host):
            return PlainTextResponse("Another site cannot use this one.", 403)
        if request.method in READING and self._is_token(request.query_params.get("token")):
            return self._let_in(request)
        if not self._is_token(request.cookies.get(self.door.cookie)):
            return PlainTextResponse(NO_TOKEN, 403)
        length = request.headers.get("content-length", "0")
        if not length.isdecimal() or int(length) > MOST_BYTES:
            return PlainTextResponse(TOO_BIG, 413)
        return None

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self.door.token.encode())

    def _let_in(self, request: Request) -> Response:
        """The token goes into a cookie, and out of the address, where the table could read it."""
        rest = request.url.remove_query_params("token")
        path = "/" + rest.path.lstrip("/\\")
        response = RedirectResponse(f"{path}?{rest.query}" if rest.query else path, 303)
        response.set_cookie(self.door.cookie, self.door.token, httponly=True, samesite="lax")
        return response


def _is_from_elsewhere(request: Request, host: str) -> bool:
    """Another site may link to a page, and no more. A change must say where it comes from."""
    headers = request.headers
    if "origin" in headers or request.method not in READING:
        return headers.get("origin") != f"http://{host}"
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return foreign and headers.get("sec-fetch-dest") != "document"


def _limited(receive: Receive) -> Receive:
    """A body need not say how long it is."""
    taken = 0

    async def counting() -> Message:
        nonlocal taken
        message = await receive()
        taken += len(message.get("body", b""))
        if taken > MOST_BYTES:
            raise HTTPException(413, TOO_BIG)
        return message

    return counting
