"""A run's page, and the price lists of its markets."""

import math
from pathlib import Path

import attrs

from sim.core.money import priced_in
from sim.log.run import Run
from sim.report.pages.history import History
from sim.report.pages.html import render
from sim.report.pages.ownership import replace_page
from sim.report.text.terms import Terms

PAGE = "report.html"
ROWS = 32  # of a price list, at the size that reads best on a sheet


def write_page(run: Run, history: History | None = None) -> Path:
    """Write the page beside the log. A `history` fed with its days spares reading them back."""
    path = run.folder / PAGE
    replace_page(path, page(history or History.of(run.days())))
    return path


def page(history: History) -> bytes:
    today, scenario = history.today, history.today.scenario
    dates = [scenario.date(max(1, day)) for day in range(today.day + 1)]
    data = history.timeline.data() | {
        "day": today.day,
        "coins": list(priced_in(scenario.coins).items()),
        "dates": history.dates,
        "months": [
            (day, date.month.name, date.year)
            for day, date in enumerate(dates)
            if not day or (date.day == 1 and day > 1)
        ],
        "tales": [list(map(tuple, tales)) for tales in history.tales],
        "routines": history.routines,
        "settlers": [attrs.asdict(card, recurse=False) for card in history.cards()],
    }
    return render("run.html", data, briefing=history.briefing(), seed=today.seed)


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
    )
