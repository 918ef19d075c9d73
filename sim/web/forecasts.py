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

# Those that are offered to vary. Any other key of a scenario may be typed.
RULES = {
    "policy.rations": "How much of a full meal people eat: 75%, 50%",
    "policy.ration_below": "Cut meals so that food lasts this many days: 10, 30",
    "policy.reserve": "Days of food to keep: 20, 40",
    "policy.winter_reserve": "How much of winter's needs to lay in: 50%, 150%",
    "policy.tax_rate": "Taxes: 50%, 150%",
    "policy.relief": "The store feeds those who cannot pay: true, false",
    "policy.arrears": "What becomes of debts: forgive, expel",
    "policy.outposts": "How many outposts the colony may found: 1, 3",
}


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
        rules=RULES,
        api=forecasts,
    )


def start(ask: Ask) -> Response:
    days = ask.number("days")
    if bool(ask["rule"]) != bool(ask["values"]):
        raise Refusal("Give a rule and its values.", where="values" if ask["rule"] else "rule")
    playing = Forecasting(
        ask.now,
        days=forecasts.MATTER_DAYS if days is None else days,
        runs=ask.number("runs"),
        goals=ask.all("goals"),
        what_ifs=ask.all("what_ifs"),
        vary=ask["rule"] and f"{ask['rule']}={ask['values']}",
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
