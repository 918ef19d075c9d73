"""A forecast's report.html."""

from typing import Any

from sim.forecast.answer import Forecast
from sim.forecast.outlook import Outlook
from sim.report.forecast import tables, verdicts, words
from sim.report.pages.html import render

CHARTS = {
    "population": ("People", "in the colony"),
    "food_days": ("Days of food", "at a full meal each"),
    "treasury": ("Treasury", "in {coin}"),
    "prices": ("Prices", "on the latest stalls, in per cent of reference cost"),
}


def page(forecast: Forecast) -> bytes:
    first = forecast.variants[0]
    richest = max(each.metrics["treasury"].p95 for each in forecast.variants)
    coin, worth = words.coin_for(first.variant.scenario.coins, richest / 2)
    charts = {key: CHARTS[key] for key in CHARTS if any(v.bands[key] for v in forecast.variants)}
    data = {
        "variants": [_bands(outlook, worth) for outlook in forecast.variants],
        "days": [
            min(each.first_day for each in forecast.variants),
            max(each.last_day for each in forecast.variants),
        ],
        "seasons": _seasons(first),
    }
    context = {"forecast": forecast, "words": words, "tables": tables, "verdicts": verdicts}
    return render("forecast.html", data, drawn=charts, coin=coin, **context)


def _bands(outlook: Outlook, coin: int) -> dict[str, Any]:
    bands = {}
    for key, band in outlook.bands.items():
        unit = coin if key == "treasury" else 1
        lines = ("p5", "p25", "p50", "p75", "p95")
        bands[key] = {line: [getattr(it, line) / unit for it in band.values()] for line in lines}
        bands[key]["days"] = list(band)
    return {"name": outlook.name, "bands": bands}


def _seasons(outlook: Outlook) -> list[dict[str, Any]]:
    scenario = outlook.variant.scenario
    spans: list[dict[str, Any]] = []
    for day in range(outlook.first_day + 1, outlook.last_day + 1):
        name = scenario.season(day)
        if not spans or spans[-1]["name"] != name:
            lean = name in scenario.seasons and scenario.seasons[name].lean
            spans.append({"name": name, "first": day, "lean": lean})
        spans[-1]["last"] = day
    return spans
