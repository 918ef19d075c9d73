"""The party's sheet, and one settler's."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from sim.log.run import Run
from sim.report import companies
from sim.report.terminal import party as sheet
from sim.report.terminal.rows import Printed
from sim.views.day import DayView

if TYPE_CHECKING:
    from sim.report.portrait import Portrait


@attrs.frozen
class Sheet:
    """`parties` and `caches` are as `party --json` has them."""

    _today: DayView = attrs.field(repr=False)

    @property
    def parties(self) -> list[dict[str, Any]]:
        return list(self.as_json()["parties"])

    @property
    def caches(self) -> list[dict[str, Any]]:
        return list(self.as_json()["caches"])

    def as_json(self) -> dict[str, Any]:
        return companies.as_json(self._today)

    def in_words(self) -> Iterator[Printed]:
        return sheet.shown(self._today)


def party(source: str | Path, *, players: bool = False) -> Sheet:
    """Each party on the road, and the players' characters wherever they are."""
    return Sheet(_today(Run.open(source), players))


def who(source: str | Path, name: str, *, players: bool = False) -> "Portrait":
    """Somebody's age, household, ties, want and memories, though they be dead or gone."""
    from sim.report.portrait import portrait

    run = Run.open(source)
    today = _today(run, players)
    return portrait(run, today, today.colony.meant(name))


def _today(run: Run, players: bool) -> DayView:
    if not players:
        return DayView.of(run.book)
    from sim.api.players import known_today

    return known_today(run)
