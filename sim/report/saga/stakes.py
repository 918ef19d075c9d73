"""How much a beat matters to the story."""

from sim import events
from sim.events import reasons
from sim.report.saga.beats import Beat, is_raid, losses
from sim.report.text.story import Line
from sim.report.text.terms import Terms
from sim.scenario.model import ties

# Of one event, from 0 to 10. A kind that is not here goes by its weight.
_STAKES: dict[type[events.Event], float] = {
    events.WipedOut: 12,
    events.StageReached: 9,
    events.StageLost: 9,
    events.FamineBegan: 8,
    events.RanOut: 6,
    events.NeedRationed: 4,
    events.OutpostFounded: 6,
    events.OutpostAbandoned: 6,
    events.FiresWentOut: 4.5,
    events.RationingBegan: 4,
    events.FamineEnded: 4,
    events.Noted: 4,
    events.Discovered: 3,
    events.Born: 3,
    events.TakenIn: 3,
    events.Appointed: 4,
    events.Renamed: 3,
    events.MarketOpened: 3,
    events.Mourned: 0,
    events.ToolBroke: 0.3,
    events.Expecting: 1.4,
    events.Wanted: 1.1,
    events.Remembered: 0,
    events.CaravanLost: 2.2,
    events.MatterRaised: 2.5,
    events.MatterLapsed: 1,
    events.BuildingFinished: 2.5,
    events.CameOfAge: 2,
    events.Recovered: 1.8,
    events.RationingEnded: 1.5,
    events.CaravanArrived: 0.4,
    events.SeasonBegan: 0.2,
    events.Founded: 0,
    events.CommandFailed: 0,
    events.Altered: 0,
    events.Spared: 0,
    events.CheatedDeath: 0,
    events.WasPut: 0,
}
_OF_TIES = {ties.PARTNER: 3.5, ties.RIVAL: 2, ties.SAVIOUR: 3, ties.SAVED: 3}


def stakes(terms: Terms, beat: Beat) -> float:
    after = sorted(_of_line(terms, line) for line in beat.after)
    own = _of_line(terms, beat.line) + sum(after[-3:]) / 3
    return max(own, 2) + 1 if beat.deed else own


def _of_line(terms: Terms, line: Line) -> float:
    event, more = line.last, len(line.events) - 1
    match event:
        case events.Died():
            return (4.5 if event.cause == reasons.OLD_AGE else 6) + min(more, 4)
        case events.Left():
            return (5 if event.matter else 3) + min(more / 2, 4)
        case events.Arrived():
            return 10 if event.cause == "founder" else 1.2 + min(more / 4, 3.5)
        case events.FortuneStruck():
            return 5 if is_raid(terms, event) else 2.4 if losses(terms, event) else 1.8
        case events.LaidUp():
            return 0.5 + min(more / 3, 5)
        case events.Tied():
            return _OF_TIES.get(event.kind, 1)
        case events.MatterDecided():
            return 3.6
        case events.StageReached() if event.day <= 1:
            return 0  # it began so
        case events.Noted() if not event.do:
            return 0
        case events.Recovered() if not event.grave and not event.healed:
            return 0
    return _STAKES.get(type(event), line.weight - 0.5)


def topic(beat: Beat) -> tuple[str, ...]:
    """Beats on one topic are much alike, and the second is less of a story than the first."""
    fields = ("fortune", "building", "kind", "cause", "stage", "market")
    values = (getattr(beat.event, field) for field in fields if hasattr(beat.event, field))
    return beat.event.event, str(next(values, ""))
