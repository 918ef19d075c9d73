"""The two sites. They share styles and scripts, and no page."""

from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp

from sim.web import campaigns, forecasts, people, players, recording, table, today
from sim.web.asking import missing
from sim.web.assets import ASSETS
from sim.web.guards import Guarded
from sim.web.screen import Door, Screen

GM_ROUTES = [
    *campaigns.ROUTES,
    *today.ROUTES,
    *recording.ROUTES,
    *table.ROUTES,
    *people.ROUTES,
    *forecasts.ROUTES,
    *players.GM_ROUTES,
]


def gm_site(screen: Screen) -> ASGIApp:
    return _site(screen, screen.gm, GM_ROUTES)


def players_site(screen: Screen) -> ASGIApp:
    return _site(screen, screen.players, players.ROUTES)


def _site(screen: Screen, door: Door, routes: list[Route]) -> ASGIApp:
    site = Starlette(routes=[*routes, ASSETS], exception_handlers={404: missing})
    site.state.screen = screen
    return Guarded(site, door)
