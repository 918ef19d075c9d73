"""The open matters, and what each of their options would do."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from sim.campaign.writer import resume
from sim.log.run import Run
from sim.report.terminal.matters import shown
from sim.report.terminal.rows import Printed
from sim.scenario.load import to_data
from sim.table.prospects import Choice, Prospect, choices
from sim.views.day import DayView


@attrs.frozen
class Matters:
    """Players have no `choices`: they do not know what an option will do."""

    _today: DayView = attrs.field(repr=False)
    choices: list[Choice]

    def as_json(self) -> dict[str, Any]:
        weighed = {
            choice.id: {"judge": choice.judge, "prospects": list(map(_as_json, choice.prospects))}
            for choice in self.choices
        }
        matters = self._today.colony.matters
        return {"matters": [each.as_json() | weighed.get(each.id, {}) for each in matters]}

    def in_words(self) -> Iterator[Printed]:
        return shown(self._today, self.choices)


def matters(source: str | Path, *, players: bool = False) -> Matters:
    """Each open matter, with its options' effects and exact chances."""
    run = Run.open(source)
    if players:
        from sim.api.players import known_today

        return Matters(known_today(run), [])
    return Matters(DayView.of(run.book), choices(resume(run.book).world))


def _as_json(prospect: Prospect) -> dict[str, Any]:
    outcomes = [
        {
            "chance": float(each.chance),
            "text": each.text,
            "events": list(map(to_data, each.commands)),
            "sequels": each.sequels,
        }
        for each in prospect.outcomes
    ]
    plain = attrs.asdict(prospect, recurse=False)
    return plain | {"favour": float(prospect.favour), "outcomes": outcomes}
