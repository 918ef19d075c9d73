"""Playing a scenario, and reading a run back from its log."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from sim.log.book import Book, Entry
from sim.log.run import Run

if TYPE_CHECKING:
    from sim.scenario.model import Scenario


@attrs.frozen
class Colony:
    """A run as a command leaves it. `first` is the first day that the command played or tells."""

    run: Run
    first: int = 0

    @property
    def book(self) -> Book:
        return self.run.book

    @property
    def folder(self) -> Path:
        return self.run.folder

    @property
    def seed(self) -> str:
        return self.book.seed

    @property
    def summary(self) -> dict[str, int]:
        return self.book.summary

    @property
    def holdings(self) -> dict[str, dict[str, int]]:
        return self.book.holdings

    def __fspath__(self) -> str:
        """So that it can be given wherever a run's path can."""
        return str(self.run.path)

    def events(self) -> Iterator[Entry]:
        """The events from day `first` on. `run.events` has any others."""
        return self.run.events(self.first)

    def as_json(self) -> dict[str, Any]:
        state = {"summary": self.summary, "holdings": self.holdings}
        return {"folder": str(self.folder), "seed": self.seed, **state}


def run(
    scenario: "str | Path | Scenario",
    days: int | None = None,
    seed: str | int | None = None,
    settings: Sequence[str] = (),
    out: str | Path | None = None,
) -> Colony:
    """Play days 1 to `days` of a scenario, its file or its shipped name, into a new folder."""
    from sim.campaign.advance import check_days, check_seed
    from sim.campaign.sitting import draw_seed, found
    from sim.scenario.load import load, with_settings

    if isinstance(scenario, str | Path):
        scenario = load(scenario, settings)
    else:
        scenario = with_settings(scenario, settings)
    days = check_days(scenario.days if days is None else days)
    seed = check_seed(seed) if seed is not None else scenario.seed or draw_seed()
    return Colony(found(scenario, seed, days, out))


def replay(source: str | Path, day: int | None = None, verify: bool = False) -> Colony:
    """Rebuild a colony from its log alone, as it stood at the end of `day` or stands today.

    Every day on the way is checked. With `verify`, so are those after `day`.
    """
    if verify and day is not None:
        Run.replay(source)
    return Colony(Run.replay(source, day), day or 0)
