"""A run's page, and the price lists of its markets."""

import math
from pathlib import Path
from typing import Any

import attrs

from sim.core.money import priced_in
from sim.log.run import Run
from sim.report.pages.cards import Card
from sim.report.pages.history import History
from sim.report.pages.html import render
from sim.report.pages.look import look_of
from sim.report.pages.map import map_data
from sim.report.pages.ownership import replace_page
from sim.report.text.terms import Terms
from sim.report.text.words import rates
from sim.scenario.model.scenario import Scenario

PAGE = "report.html"
MAP = "map.html"
TRAILS_LAST = 30  # days that one stays on the map after its journey
ROWS = 32  # of a price list, at the size that reads best on a sheet


def write_page(run: Run, history: History | None = None) -> Path:
    """Write the page beside the log. A `history` fed with its days spares reading them back."""
    path = run.folder / PAGE
    replace_page(path, page(history or History.of(run.days())))
    return path


def page(history: History) -> bytes:
    today, scenario = history.today, history.today.scenario
    saga, terms = history.saga, Terms.of(scenario)
    threads = sorted(saga.threads.told(today), key=lambda it: -it.weight * (1 + it.open))
    data: dict[str, Any] = history.timeline.data() | {
        **_chart(history, 0),
        "look": look_of(scenario),
        "dates": history.dates,
        **_calendar(scenario, today.day),
        "months": [
            (it.first, it.name, terms.year(it.last), it.headline, it.lean_times)
            for it in saga.months()
        ],
        "threads": [
            attrs.asdict(it) | {"steps": [(step.day, step.text) for step in it.steps]}
            for it in threads
        ],
        "tales": [list(map(tuple, tales)) for tales in history.tales],
        "routines": history.routines,
        "settlers": [_card(card) for card in history.cards()],
    }
    abroad = any(data["tracks"][group] for group in ("parties", "caches"))
    return render(
        "run.html",
        data,
        briefing=history.briefing(),
        matters=[
            (matter, terms.near(matter.due, today.day))
            for matter in sorted(today.colony.matters, key=lambda it: (not it.grave, it.due))
        ],
        numbers=history.timeline.numbers,
        years=saga.annals.all_years() if saga.annals.years else [],
        threaded=bool(threads),
        look=data["look"],
        seed=today.seed,
        mapped=today.map is not None,
        abroad=abroad,
        spread=abroad or len(data["settlements"]) > 1,
        heroes=any(person.player for person in today.colony.settlers),
    )


def _card(card: Card) -> dict[str, Any]:
    rows = {"ties": list(map(tuple, card.ties)), "life": list(map(tuple, card.life))}
    return attrs.asdict(card, recurse=False) | rows


def _calendar(scenario: Scenario, last: int) -> dict[str, Any]:
    """Each day's weekday, and what to call a day that is no number of its month."""
    dates = [scenario.date(max(1, day)) for day in range(last + 1)]
    feasts = {str(day): date.in_year for day, date in enumerate(dates) if date.month.festival}
    weekdays = [date.weekday for date in dates] if scenario.calendar.weekdays else []
    return {"weekdays": weekdays, "festivals": feasts}


def map_sheet(history: History) -> bytes:
    """The map as it stands today. The run must have one."""
    today, timeline = history.today, history.timeline
    data = timeline.whereabouts(today.day) | _chart(history, today.day - TRAILS_LAST)
    data["settlers"] = {
        str(timeline.numbers[person.name]): {"name": person.name, "player": person.player}
        for party in today.colony.parties
        for person in party.people
    }
    date = Terms.of(today.scenario).dated(today.day)
    return render("map.html", data, colony=today.scenario.name, date=date, players=today.players)


def _chart(history: History, since: int) -> dict[str, Any]:
    """What both the page and the sheet draw the map from, with the trails `since` a day."""
    today, travels = history.today, history.travels
    return {
        "name": today.scenario.name,
        "day": today.day,
        "coins": list(priced_in(today.scenario.coins).items()),
        "map": today.map and map_data(today.map, travels.known, today.players),
        "trails": [
            (trail.party, trail.players, " ".join(trail.hexes), trail.days)
            for trail in travels.trails
            if trail.days[-1] >= since
        ],
        "trailsLast": TRAILS_LAST,
    }


def price_list(history: History, market: str) -> bytes:
    """The stall as it was when last open. A longer list gets more columns and smaller type."""
    terms = Terms.of(history.today.scenario)
    day, wares = history.timeline.stalls[market]
    rows = sorted(wares.items(), key=lambda ware: ware[0].casefold())
    columns = max(1, math.ceil(math.sqrt(len(rows) / ROWS)))
    each = max(1, math.ceil(len(rows) / columns))
    return render(
        "prices.html",
        colony=history.today.scenario.name,
        market=market,
        date=terms.dated(day),
        gone=day < history.today.day,
        columns=[rows[start : start + each] for start in range(0, len(rows), each)],
        scale=round(min(1 / math.sqrt(columns), ROWS / each), 3),
        money=terms.money,
        rolled=any(ware.dice for ware in wares.values()),
        rates=rates(history.timeline.rates[market]),
    )
