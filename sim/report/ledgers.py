"""A run as tidy tables: one thing to a row, and money in the smallest coin."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sim.report.album import Album
from sim.report.tables import write_csv
from sim.world.settler import ABILITIES

Rows = Iterator[Iterable[object]]
_FIGURES = ("population", "deaths", "food_days", "treasury", "purses", "arrears", "hungry", "ill")


def write_ledgers(album: Album, folder: Path) -> None:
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
        write_csv(folder / f"{name}.csv", header, rows(album))


def _days(album: Album) -> Rows:
    for day, date in enumerate(album.dates):
        sky, figures = album.timeline.on("sky", day), album.timeline.on("figures", day)
        counts = (figures.get(key, 0) for key in _FIGURES)
        yield day, date, sky.get("season"), sky.get("weather"), *counts


def _settlers(album: Album) -> Rows:
    for card in album.cards():
        life = (card[key] for key in ("name", "state", "came", "went"))
        means = (card[key] for key in ("nature", "coin", "tally", "arrears"))
        yield *life, *card["abilities"].values(), *means


def _holdings(album: Album) -> Rows:
    for account, held in sorted(album.book.holdings.items()):
        yield from ((album.book.day, account, *each) for each in sorted(held.items()))


def _stores(album: Album) -> Rows:
    for day in range(len(album.dates)):
        yield from ((day, *each) for each in sorted(album.timeline.on("store", day).items()))


def _work(album: Album) -> Rows:
    for day in range(1, len(album.dates)):
        for job, count in album.timeline.crews(day):
            yield day, job["activity"], job["target"], count


def _prices(album: Album) -> Rows:
    for day in range(len(album.dates)):
        for market in album.timeline.stalls:
            for item, (*numbers, dice) in sorted(album.timeline.on(f"stall:{market}", day).items()):
                yield day, market, item, *numbers, " ".join(map(str, dice))


def _chronicle(album: Album) -> Rows:
    for day, tales in enumerate(album.tales):
        yield from ((day, album.dates[day], t.kind, t.weight, t.marked) for t in tales)
