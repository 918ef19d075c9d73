"""Forecasts: one is played at a time, and each campaign keeps its latest."""

import threading

import attrs
from starlette.responses import Response

from sim import api
from sim.api import Refusal
from sim.api.live import forecasts
from sim.api.live.forecasts import Forecasting
from sim.web.asking import Ask, action, change, page
from sim.web.drawing import fans
from sim.web.screen import Screen


@attrs.define
class Latest:
    by_campaign: dict[str, Forecasting] = attrs.Factory(dict)
    lock: threading.Lock = attrs.Factory(threading.Lock)


def end_all(screen: Screen) -> None:
    """Before Python ends, or their workers would be taken from under them."""
    for playing in screen.kept(Latest).by_campaign.values():
        playing.stop()
        playing.wait()


def _own(ask: Ask) -> Forecasting | None:
    return ask.screen.kept(Latest).by_campaign.get(ask.campaign.key)


def forecast_page(ask: Ask) -> Response:
    playing = _own(ask)
    running = bool(playing and playing.running)  # asked first, so that its last figures are shown
    forecast = playing.so_far() if playing else None
    return ask.show(
        "forecasts.html",
        playing=playing,
        running=running,
        forecast=forecast,
        fans=fans(forecast) if forecast else [],
        api=forecasts,
    )


def start(ask: Ask) -> Response:
    days = ask.number("days")
    playing = Forecasting(
        ask.now,
        days=forecasts.MATTER_DAYS if days is None else days,
        runs=ask.number("runs"),
        goals=ask.all("goals"),
        what_ifs=ask.all("what_ifs"),
        matter=ask.number("matter"),
        advice=bool(ask["advice"]),
    )
    latest = ask.screen.kept(Latest)
    with latest.lock:
        for other in latest.by_campaign.values():
            other.stop()
        playing.start()
        latest.by_campaign[ask.campaign.key] = playing
    return ask.go(f"{ask.base}/forecasts") if ask["elsewhere"] else ask.changed()


def stop(ask: Ask) -> Response:
    if playing := _own(ask):
        playing.stop()
    return ask.changed()


def take_advice(ask: Ask) -> Response:
    forecast = playing.so_far() if (playing := _own(ask)) else None
    for tried in forecast.advice.actions if forecast and forecast.advice else []:
        if tried.name == ask["advice"]:
            return ask.said(api.record(ask.campaign, *tried.record))
    raise Refusal("That advice is of an earlier forecast.", mend="Ask for advice again.")


ROUTES = [
    page("/c/{campaign}/forecasts", forecast_page),
    action("/c/{campaign}/forecast", start),
    action("/c/{campaign}/stop", stop),
    change("/c/{campaign}/advice", take_advice),
]
