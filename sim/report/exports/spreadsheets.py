"""A run as tidy tables: one thing to a row, and money in the smallest coin."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sim.report.exports.csv_file import write_csv
from sim.report.pages.history import History
from sim.views.settler import ABILITIES

Rows = Iterator[Iterable[object]]
_FIGURES = ("population", "deaths", "food_days", "treasury", "purses", "arrears", "hungry", "ill")


def write_spreadsheets(history: History, folder: Path) -> None:
    tables = {
        "days": (("day", "date", "season", "weather", *_FIGURES), _days),
        "settlers": (
            ("name", "state", "came", "went", *ABILITIES, "nature", "coin", "tally", "arrears"),
            _settlers,
        ),
        "holdings": (("day", "account", "item", "count"), _holdings),
        "stores": (("day", "item", "count"), _stores),
        "work": (("day", "activity", "at", "settlers"), _work),
        "prices": (("day", "market", "item", "count", "lot", "price", "dice"), _prices),
        "chronicle": (("day", "date", "event", "weight", "text"), _chronicle),
    }
    for name, (header, rows) in tables.items():
        write_csv(folder / f"{name}.csv", header, rows(history))


def _days(history: History) -> Rows:
    for day, date in enumerate(history.dates):
        sky, figures = history.timeline.on("sky", day), history.timeline.on("figures", day)
        counts = (figures.get(key, 0) for key in _FIGURES)
        yield day, date, sky.get("season"), sky.get("weather"), *counts


def _settlers(history: History) -> Rows:
    for card in history.cards():
        life = (card.name, card.state, card.came, card.went)
        yield *life, *card.abilities.values(), card.nature, card.coin, card.tally, card.arrears


def _holdings(history: History) -> Rows:
    for account, held in sorted(history.today.accounts.items()):
        yield from ((history.today.day, account, *each) for each in sorted(held.items()))


def _stores(history: History) -> Rows:
    for day in range(len(history.dates)):
        yield from ((day, *each) for each in sorted(history.timeline.on("store", day).items()))


def _work(history: History) -> Rows:
    for day in range(1, len(history.dates)):
        for job, count in history.timeline.crews(day):
            yield day, job.activity, job.target, count


def _prices(history: History) -> Rows:
    for day in range(len(history.dates)):
        for market in history.timeline.stalls:
            for item, (*numbers, dice) in sorted(
                history.timeline.on(f"stall:{market}", day).items()
            ):
                yield day, market, item, *numbers, " ".join(map(str, dice))


def _chronicle(history: History) -> Rows:
    for day, tales in enumerate(history.tales):
        yield from ((day, history.dates[day], t.kind, t.weight, t.marked) for t in tales)
