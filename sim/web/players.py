"""The players' site."""

from starlette.responses import Response

from sim.web.asking import Ask, page


def waiting(ask: Ask) -> Response:
    return ask.show("waiting.html")


ROUTES = [page("/", waiting)]
