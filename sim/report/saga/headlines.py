"""A beat in a few words."""

from sim import events
from sim.report.saga.beats import Beat
from sim.report.text.sentences.people import KILLED
from sim.report.text.terms import Terms
from sim.report.text.words import agreeing, an, clipped, listed, season, the, verb_for, with_verb
from sim.scenario.model import ties

_PLAIN: dict[type[events.Event], str] = {
    events.WipedOut: "the last settler is gone",
    events.FamineBegan: "famine sets in",
    events.FamineEnded: "the famine ends",
    events.RationingBegan: "rations are cut",
    events.RationingEnded: "full rations return",
    events.FiresWentOut: "the fires go out",
    events.Slaughtered: "the animals are eaten",
}


def headline(terms: Terms, beat: Beat) -> str:
    """A few words in the present tense, with no full stop. Not every beat has any."""
    event, line = beat.event, beat.line
    names = list(dict.fromkeys(getattr(each, "who", "") for each in line.events))
    who, colony = listed(names, 2), event.place or "the colony"
    at = f" at {event.place}" if event.place and not event.on_road else ""

    def do(verb: str) -> str:
        return f"{who} {verb_for(len(names), verb)}"

    match event:
        case events.MatterLapsed():
            return "nothing more comes of it"
        case events.Died(cause="starvation"):
            return do("starves") + at
        case events.RanOut(need=need):
            return f"the {need} {agreeing(need, 'runs')} out{at}"
        case events.NeedRationed(need=need):
            return f"{need} {agreeing(need, 'is')} rationed{at}"
        case events.Died(cause=cause) if cause in (*terms.scenario.ailments, *terms.lacks):
            return f"{do('dies')} of {terms.ailment(cause)}"
        case events.Died(cause=cause):
            killed = KILLED.match(cause) or cause.startswith("by ")
            return f"{do('is')} killed" if killed else do("dies")
        case events.Left(cause="expelled for debt"):
            return f"{do('is')} expelled"
        case events.Left():
            return do("leaves")
        case events.Arrived(cause="founder"):
            return f"{colony} is founded"
        case events.Arrived():
            return f"{len(names)} newcomers arrive" if names[10:] else do("arrives")
        case events.FortuneStruck():
            text = event.text.rstrip(".! ")
            return (text if 0 < len(text) <= 48 else the(event.fortune)) + at
        case events.SeasonBegan(season=name) if name and event.day:
            return f"{season(name)} {agreeing(season(name), 'begins')}"
        case events.Renamed():
            return f"{event.was} becomes {event.became}"
        case events.Appointed():
            return f"{event.who} leads {colony}"
        case events.MatterRaised() | events.MatterDecided():
            return event.title
        case events.Noted():
            return clipped(event.note.rstrip(".! "), 70)
        case events.Born():
            return f"{do('is')} born"
        case events.CameOfAge():
            return f"{do('comes')} of age"
        case events.TakenIn():
            return f"{event.by} takes in {who}"
        case events.Tied(kind=ties.PARTNER):
            return f"{event.who} weds {event.to}"
        case events.Tied(kind=ties.RIVAL):
            return f"{event.who} and {event.to} fall out"
        case events.Tied(kind=ties.SAVIOUR):
            return f"{event.to} saves {event.who}"
        case events.Tied(kind=ties.SAVED):
            return f"{event.who} saves {event.to}"
        case events.Untied(kind=ties.PARTNER | ties.RIVAL):
            ending = "part" if event.kind == ties.PARTNER else "make peace"
            return f"{event.who} and {event.to} {ending}"
        case events.Recovered():
            return do("pulls") + " through" if event.grave else ""
        case events.StageReached():
            return f"{colony} becomes {an(event.stage)}"
        case events.StageLost():
            return f"{colony} is {an(event.stage)} no more"
        case events.BuildingFinished():
            return f"a new {event.building}{at}"
        case events.Discovered():
            return f"{event.who or colony} finds {the(event.site)}"
        case events.CaravanLost():
            return f"{the(event.market)} never {agreeing(the(event.market), 'comes')}"
        case events.CaravanArrived():
            return f"{the(event.market)} {agreeing(the(event.market), 'calls')}"
        case events.OutpostFounded():
            return f"{event.place} is founded"
        case events.OutpostAbandoned():
            return f"{event.place} is given up"
        case events.SetOut():
            return f"{with_verb(event.members, 'takes', 2)} the road"
        case events.Reached(goal="home"):
            return f"{with_verb(event.members, 'comes', 2)} home"
    plain = _PLAIN.get(type(event), "")
    return plain and plain + at
