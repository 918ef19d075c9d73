"""How a page is declared.

    def heal(ask: Ask) -> Response:
        return ask.said(api.record(ask.campaign, "heal", ask["who"]))

    ROUTES = [change("/c/{campaign}/heal", heal)]

A `page` only reads. An `action` is posted, and a `change` is an action that writes a campaign's
log: it is refused unless its sender has seen the campaign as it stands. A Refusal whose `where`
is the name of a field is shown beside that field. Each runs in a thread, and can name no file
outside the served folder.
"""

import asyncio
import contextlib
import re
from collections.abc import AsyncIterator, Callable, Iterator
from functools import cached_property, partial
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from sim.api import Refusal
from sim.api.campaign import Changed
from sim.api.echoes import echo
from sim.api.live.campaign import Campaign, Stale, Standing
from sim.web.rendering import Names, render
from sim.web.screen import Screen

BEAT = 0.2  # seconds between a stream's looks at the log
MOST_FILES = 8


class Ask:
    """A request, with what was typed into its form or its address."""

    def __init__(self, request: Request, typed: ImmutableMultiDict[str, Any]) -> None:
        self.request, self.typed = request, typed
        self.screen: Screen = request.app.state.screen

    def __getitem__(self, field: str) -> str:
        return next(iter(self.all(field)), "")

    def all(self, field: str) -> list[str]:
        """Every value of that name that is not blank."""
        return list(filter(None, map(str.strip, self.as_typed(field))))

    def as_typed(self, field: str) -> list[str]:
        return [each for each in self.typed.getlist(field) if isinstance(each, str)]

    def number(self, field: str) -> int | None:
        if not (typed := self[field]):
            return None
        if not re.fullmatch(r"[+-]?\d{1,12}", typed):
            raise Refusal(f'"{typed[:60]}" is not a whole number.', where=field)
        return int(typed)

    def numbers(self, field: str) -> list[int]:
        """Those of a list with commas."""
        typed = self[field]
        if typed and not re.fullmatch(r"\d{1,12}(,\d{1,12})*", typed):
            raise Refusal(f'"{typed[:60]}" is not a whole number.', where=field)
        return [int(each) for each in typed.split(",") if each]

    def file(self, field: str) -> UploadFile | None:
        sent = self.typed.get(field)
        return sent if isinstance(sent, UploadFile) and sent.filename else None

    @cached_property
    def campaign(self) -> Campaign:
        campaign = self.screen.library.find(self.request.path_params["campaign"])
        if campaign is None:
            raise HTTPException(404)
        return campaign

    @cached_property
    def now(self) -> Standing:
        return self.campaign.now()

    @property
    def base(self) -> str:
        return address_of(self.campaign.key)

    def show(self, template: str, status: int = 200, **context: Any) -> Response:
        """On a campaign's page, `linked(text)` makes a link of every name."""
        if "campaign" in self.request.path_params:
            now = self.now
            context |= {"campaign": self.campaign, "now": now, "base": self.base}
            context |= {"today": now.today, "terms": now.terms}
            context["echo"] = partial(echo, now.run)
            own = self.request.query_params.get("name", "")
            context["linked"] = Names(now.today.colony.everyone, f"{self.base}/person?name=", own)
        return HTMLResponse(render(template, ask=self, screen=self.screen, **context), status)

    def said(self, changed: Changed, advanced: bool = False, moved: bool = False) -> Response:
        """The answer to a change: what was done, which stays in sight wherever the page is."""
        self.now = self.campaign.after(changed.run)
        response = self.show("said.html", changed=changed, advanced=advanced, moved=moved)
        response.headers.update({"HX-Retarget": "#said", "HX-Reswap": "innerHTML"})
        return response

    def changed(self) -> Response:
        """The answer to an action after which the page is only to be brought up to date."""
        return Response(headers={"HX-Trigger": "changed", "HX-Reswap": "none"})

    def go(self, address: str) -> Response:
        """The answer to an action that leads to another page."""
        return Response(headers={"HX-Redirect": address})


Handler = Callable[[Ask], Response]


def address_of(key: str) -> str:
    """Of a campaign."""
    return f"/c/{quote(key, safe='')}"


@contextlib.contextmanager
def about(field: str) -> Iterator[None]:
    """A refusal meanwhile goes beside that field, unless it names another."""
    try:
        yield
    except Refusal as refusal:
        refusal.where = refusal.where.removeprefix("--") or field
        raise


def page(path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        return await run_in_threadpool(_answer, handler, Ask(request, request.query_params))

    return Route(path, endpoint, name=handler.__name__)


def action(path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        async with request.form(max_files=MOST_FILES) as form:
            return await run_in_threadpool(_answer, handler, Ask(request, form))

    return Route(path, endpoint, methods=["POST"], name=handler.__name__)


def change(path: str, handler: Handler) -> Route:
    def changing(ask: Ask) -> Response:
        with ask.campaign.changing(ask["stamp"]):
            response = handler(ask)
            response.headers.update({"HX-Trigger": "changed", "X-Stamp": ask.campaign.now().stamp})
        return response

    return action(path, changing)


def stream(path: str, stamp_of: Callable[[Ask], str]) -> Route:
    """Server-sent events: the stamp at first, and again whenever it is another."""

    async def endpoint(request: Request) -> Response:
        async def stamps() -> AsyncIterator[str]:
            last = None
            while True:
                ask = Ask(request, request.query_params)
                with contextlib.suppress(Refusal, OSError, HTTPException):  # the page will say why
                    if (stamp := await run_in_threadpool(stamp_of, ask)) != last:
                        yield f"retry: 1000\ndata: {(last := stamp)}\n\n"
                if ask.screen.closing():
                    return
                await asyncio.sleep(BEAT)

        return StreamingResponse(stamps(), media_type="text/event-stream")

    return Route(path, endpoint, name=stamp_of.__name__)


def _answer(handler: Handler, ask: Ask) -> Response:
    try:
        with ask.screen.library.confined():
            return handler(ask)
    except Refusal as refusal:
        return _refused(ask.request, refusal, 409 if isinstance(refusal, Stale) else 422)
    except OSError as error:
        what = f"Could not use {error.filename or 'the folder'}: {error.strerror or error}."
        return _refused(ask.request, Refusal(what), 500)


def missing(request: Request, _: Exception) -> Response:
    return _refused(request, Refusal("There is no such page."), 404)


def _refused(request: Request, refusal: Refusal, status: int) -> Response:
    template = "refusal.html" if "hx-request" in request.headers else "refused.html"
    return HTMLResponse(render(template, refusal=refusal), status)
