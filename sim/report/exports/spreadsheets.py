"""A run as tidy tables: one thing to a row, and money in the smallest coin."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sim.report.exports.csv_file import write_csv
from sim.report.pages.history import History
from sim.views.settler import ABILITIES
from sim.world.goods import COIN

Rows = Iterator[Iterable[object]]
_MONEY = ("coin", "tally", "arrears")
_FOLK = ("age", "household", "want")
_FIGURES = ("population", "deaths", "food_days", "treasury", "purses", "arrears", "hungry", "ill")


def write_spreadsheets(history: History, folder: Path) -> None:
    tables = {
        "days": (("day", "date", "season", "weather", *_FIGURES, "stage"), _days),
        "places": (("day", "date", "place", "at", "population", "food_days", "treasury"), _places),
        "settlers": (
            ("name", "state", "came", "went", *ABILITIES, "nature", *_MONEY, "place", *_FOLK),
            _settlers,
        ),
        "ties": (("name", "kind", "to", "since", "because", "secret"), _ties),
        "threads": (("thread", "kind", "title", "open", "day", "date", "text"), _threads),
        "holdings": (("day", "account", "item", "count"), _holdings),
        "stores": (("day", "item", "count", "place"), _stores),
        "work": (("day", "activity", "at", "settlers", "place"), _work),
        "prices": (("day", "market", "item", "count", "lot", "price", "dice"), _prices),
        "chronicle": (("day", "date", "event", "weight", "text", "place"), _chronicle),
    }
    for name, (header, rows) in tables.items():
        write_csv(folder / f"{name}.csv", header, rows(history))


def _days(history: History) -> Rows:
    for day, date in enumerate(history.dates):
        sky, figures = history.timeline.on("sky", day), history.timeline.on("figures", day)
        stage = history.timeline.on("here", day).get("stage")
        counts = (figures.get(key, 0) for key in _FIGURES)
        yield day, date, sky.get("season"), sky.get("weather"), *counts, stage


def _places(history: History) -> Rows:
    timeline = history.timeline
    for day, date in enumerate(history.dates):
        for key in timeline.settled(day):
            here, coin = timeline.on("here", day, key), timeline.on("store", day, key).get(COIN, 0)
            figures = (here.get("population", 0), here.get("food_days", 0), coin)
            yield day, date, _named(history, key), here.get("at"), *figures


def _named(history: History, place: str) -> str:
    """Home goes by the colony's name of today."""
    return place or history.today.scenario.name


def _settlers(history: History) -> Rows:
    for card in history.cards():
        life = (card.name, card.state, card.came, card.went)
        money = (card.coin, card.tally, card.arrears)
        place = _named(history, card.place) if card.went is None else ""
        head = getattr(history.today.colony.everyone[card.name], "household", "")
        folk = (card.age, head, card.want)
        yield *life, *card.abilities.values(), card.nature, *money, place, *folk


def _ties(history: History) -> Rows:
    for name in history.timeline.numbers:
        yield from ((name, *tie) for tie in history.today.colony.everyone[name].ties)


def _threads(history: History) -> Rows:
    for number, thread in enumerate(history.threads.told(history.today), 1):
        for step in thread.steps:
            yield number, thread.kind, thread.title, thread.open, step.day, step.date, step.text


def _holdings(history: History) -> Rows:
    for account, held in sorted(history.today.accounts.items()):
        yield from ((history.today.day, account, *each) for each in sorted(held.items()))


def _stores(history: History) -> Rows:
    for day in range(len(history.dates)):
        for key in history.timeline.settled(day):
            for item, count in sorted(history.timeline.on("store", day, key).items()):
                yield day, item, count, _named(history, key)


def _work(history: History) -> Rows:
    for day in range(1, len(history.dates)):
        for job, key, count in history.timeline.crews(day):
            yield day, job.activity, job.target, count, "" if key is None else _named(history, key)


def _prices(history: History) -> Rows:
    for day in range(len(history.dates)):
        for market in history.timeline.stalls:
            for item, (*numbers, dice) in sorted(
                history.timeline.on(f"stall:{market}", day).items()
            ):
                yield day, market, item, *numbers, " ".join(map(str, dice))


def _chronicle(history: History) -> Rows:
    for day, tales in enumerate(history.tales):
        for tale in tales:
            place = _named(history, tale.place)
            yield day, history.dates[day], tale.kind, tale.weight, tale.marked, place
