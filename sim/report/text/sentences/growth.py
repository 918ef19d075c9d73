"""The colony's stage, and its name abroad."""

from sim import events
from sim.report.text.sentences.telling import MAJOR, Told, tells
from sim.report.text.words import an


@tells(events.StageReached, weight=MAJOR)
def _stage_reached(told: Told[events.StageReached]) -> str:
    return f"{told.colony} became {an(told.last.stage)}"


@tells(events.StageLost, weight=MAJOR)
def _stage_lost(told: Told[events.StageLost]) -> str:
    return f"{told.colony} was {an(told.last.stage)} no longer"


@tells(events.RenownChanged)
def _renown_changed(told: Told[events.RenownChanged]) -> str:
    event = told.last
    return f"the colony's renown {'rose' if event.by > 0 else 'fell'} to {event.renown}"
