"""Today: the briefing, and moving on."""

from starlette.responses import Response

from sim import api
from sim.api.live.chart import gm_chart
from sim.web.asking import Ask, change, page, stream


def today(ask: Ask) -> Response:
    briefing = api.status(ask.campaign).briefing()
    return ask.show("today.html", briefing=briefing, chart=ask.now.once(gm_chart))


def advance(ask: Ask) -> Response:
    api.advance(ask.campaign, ask.number("days") or 1)
    return Response()


def stamp(ask: Ask) -> str:
    return ask.now.stamp


ROUTES = [
    page("/c/{campaign}/", today),
    change("/c/{campaign}/advance", advance),
    stream("/c/{campaign}/stream", stamp),
]
