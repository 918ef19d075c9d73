"""The colony's stage, its comforts, and its name abroad."""

from sim import events
from sim.report.text.sentences.telling import MAJOR, NEWS, Part, Told, tells
from sim.report.text.today.growth import called
from sim.report.text.words import an, counted, listed, the


@tells(events.StageReached, weight=MAJOR, stirring=2, topic="stage")
def _stage_reached(told: Told[events.StageReached]) -> str:
    event, scenario = told.last, told.terms.scenario
    what = f"{called(scenario, event.stage, event.known_for)}{_of(event.people)}"
    if not event.day:
        return f"{told.colony} was {what}"
    spec = scenario.stages.get(event.stage)
    return f"{told.colony} became {what}" + (f". {spec.text}" if spec and spec.text else "")


@tells(events.StageLost, weight=MAJOR, stirring=2, topic="stage")
def _stage_lost(told: Told[events.StageLost]) -> str:
    event = told.last
    now = f", but {an(event.now)}{_of(event.people)}" if event.now else ""
    return f"{told.colony} was {an(event.stage)} no longer{now}"


def _of(people: int) -> str:
    return f" of {counted(people, 'person')}" if people else ""


@tells(events.RenownChanged)
def _renown_changed(told: Told[events.RenownChanged]) -> str:
    event = told.last
    return f"the colony's renown {'rose' if event.by > 0 else 'fell'} to {event.renown}"


@tells(events.SiteFailing, weight=NEWS, alike=())
def _site_failing(told: Told[events.SiteFailing]) -> str:
    sites = listed([the(event.site) for event in told.events], 3)
    return f"years of overwork began to tell on {sites}"


@tells(events.Enjoyed, part=Part.NONE)
def _enjoyed(told: Told[events.Enjoyed]) -> str:
    return f"people used up {told.goods}"
