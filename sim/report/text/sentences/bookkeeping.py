"""The log's own lines."""

from sim import events
from sim.report.text.sentences.telling import NEWS, Part, Told, tells
from sim.report.text.words import as_cause, typed_value


@tells(events.DayEnded, part=Part.NONE)
def _day_ended(told: Told[events.DayEnded]) -> str:
    return "the day ended"


@tells(events.Recorded, weight=NEWS, briefed=None, backstage=True)
def _recorded(told: Told[events.Recorded]) -> str:
    """Any other record is told by its events."""
    if (told.last.request or {}).get("do") != "update":
        return ""
    keys = told.last.text.removeprefix("update ").split(", ")
    names = dict.fromkeys(".".join(key.split(".")[1:]).replace(".", " ") or key for key in keys)
    return f"the GM updated the scenario: {', '.join(names)}"


@tells(events.TakenBack, weight=NEWS, backstage=True)
def _taken_back(told: Told[events.TakenBack]) -> str:
    return f"the GM took back record {told.last.record}"


@tells(events.ScenarioChanged, weight=NEWS, backstage=True)
def _scenario_changed(told: Told[events.ScenarioChanged]) -> str:
    event = told.last
    if not event.key:
        return ""  # an update or a change of schedule: its record tells it
    return f"the GM set {event.key} to {typed_value(event.value)}{as_cause(event.note)}"


@tells(events.Reseeded)
def _reseeded(told: Told[events.Reseeded]) -> str:
    return "the dice were given a new seed"


@tells(events.EngineChanged, part=Part.NONE)
def _engine_changed(told: Told[events.EngineChanged]) -> str:
    return f"Frontier {told.last.engine} took over the run"
