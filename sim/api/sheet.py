"""The party sheet."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from sim.log.run import Run
from sim.report.terminal import party as sheet
from sim.report.terminal.rows import Printed
from sim.views.day import DayView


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
        return sheet.as_json(self._today)

    def in_words(self) -> Iterator[Printed]:
        return sheet.shown(self._today)


def party(source: str | Path, *, players: bool = False) -> Sheet:
    """Each party on the road, and the players' characters wherever they are."""
    run = Run.open(source)
    if not players:
        return Sheet(DayView.of(run.book))
    from sim.api.players import known

    return Sheet(DayView.of(known(run, first=run.day).book, players=True))
