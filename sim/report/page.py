"""A run's page, and the price lists of its markets."""

import math
from pathlib import Path

from sim.log.files import write_atomically
from sim.log.run import Run
from sim.report.album import Album
from sim.report.html import render
from sim.report.voice import Voice

PAGE = "report.html"
ROWS = 32  # of a price list, at the size that reads best on a sheet


def write_page(run: Run, album: Album | None = None) -> Path:
    """Write the page beside the log. An `album` that was fed its days spares reading them back."""
    path = run.folder / PAGE
    write_atomically(path, page(album or Album.of(run.days())))
    return path


def page(album: Album) -> bytes:
    book, scenario = album.book, album.book.scenario
    dates = [scenario.date(max(1, day)) for day in range(book.day + 1)]
    data = album.timeline.data() | {
        "day": book.day,
        "coins": list(scenario.coins.items()),
        "dates": album.dates,
        "months": [
            (day, date.month.name, date.year)
            for day, date in enumerate(dates)
            if not day or (date.day == 1 and day > 1)
        ],
        "tales": [list(map(tuple, tales)) for tales in album.tales],
        "routines": album.routines,
        "settlers": album.cards(),
    }
    seed = None if album.players else book.seed
    return render("run.html", data, briefing=album.briefing(), seed=seed)


def price_list(album: Album, market: str) -> bytes:
    """The stall as it was when last open. A longer list gets more columns and smaller type."""
    voice = Voice.of(album.book.scenario)
    day, wares = album.timeline.stalls[market]
    rows = sorted(wares.items(), key=lambda ware: ware[0].casefold())
    columns = max(1, math.ceil(math.sqrt(len(rows) / ROWS)))
    each = max(1, math.ceil(len(rows) / columns))
    return render(
        "prices.html",
        colony=album.book.scenario.name,
        market=market,
        date=voice.dated(day),
        gone=day < album.book.day,
        columns=[rows[start : start + each] for start in range(0, len(rows), each)],
        scale=round(min(1 / math.sqrt(columns), ROWS / each), 3),
        money=voice.money,
    )
