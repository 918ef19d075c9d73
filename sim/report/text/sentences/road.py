"""The road."""

from sim import events
from sim.report.text.sentences.telling import MAJOR, MINOR, NAMED, NEWS, ROUTINE, Part, Told, tells
from sim.report.text.words import as_cause, counted, listed

_A_LOAD = 10  # things; the loss of fewer is no news
_HALTS = {
    "weather": "sat out the weather",
    "load": "could not move under its load",
    "work": "stopped for the day to work",
    "lost": "wandered all day and got no nearer",
    "no_way": "could find no way on",
}


def _who(members: list[str]) -> str:
    return listed(members, NAMED)


def _in(terrain: str, at: str) -> str:
    """As in " in the forest (0507)"."""
    land = f" in the {terrain}" if terrain else ""
    return f"{land} ({at})" if land and at else land or (f" at {at}" if at else "")


def _unless_sent(told: Told[events.SetOut | events.Reached]) -> int:
    """The colony's errands are routine, or have an event of their own that gives the reason."""
    return ROUTINE if told.last.errand else NEWS


@tells(events.SetOut, weight=_unless_sent)
def _set_out(told: Told[events.SetOut]) -> str:
    event = told.last
    if event.days:
        land = f" into the {event.terrain}" if event.terrain else ""
        return f"{_who(event.members)} set out{land} for {counted(event.days, 'day')}"
    return f"{_who(event.members)} set out for {event.goal or event.to}"


@tells(events.Travelled)
def _travelled(told: Told[events.Travelled]) -> str:
    event = told.last
    did = _HALTS.get(event.halt) or f"walked {counted(event.miles, 'mile')}, and camped"
    return f"{event.place} {did}{_in(event.terrain, event.at)}"


@tells(events.GotLost, weight=NEWS, backstage=True)
def _got_lost(told: Told[events.GotLost]) -> str:
    return f"{told.last.place} got lost{_in(told.last.terrain, told.last.at)}"


@tells(events.Encountered, weight=NEWS, backstage=True)
def _encountered(told: Told[events.Encountered]) -> str:
    event = told.last
    return f"{event.place} had an encounter{_in(event.terrain, event.at)}{as_cause(event.text)}"


def _by_the_loss(told: Told[events.LostLoad]) -> int:
    return MAJOR if sum(told.moved().values()) >= _A_LOAD else ROUTINE


@tells(events.LostLoad, weight=_by_the_loss, names_moves=True)
def _lost_load(told: Told[events.LostLoad]) -> str:
    return f"{_who(told.last.members)} lost {told.goods} on the road{as_cause(told.last.text)}"


@tells(events.Gleaned)
def _gleaned(told: Told[events.Gleaned]) -> str:
    return f"{told.last.place} found {told.goods} along the way"


@tells(events.FedAnimals, part=Part.EVENING)
def _fed_animals(told: Told[events.FedAnimals]) -> str:
    ate = "went hungry" if told.last.short else f"ate {told.goods}" if told.last.moves else ""
    return ate and f"the animals of {told.last.place} {ate}"


@tells(events.Reached, weight=_unless_sent)
def _reached(told: Told[events.Reached]) -> str:
    event = told.last
    if event.goal == "home" or not (event.goal or event.at):
        return f"{_who(event.members)} came {'home' if event.goal else 'back'}"
    return f"{_who(event.members)} reached {event.goal or event.at}"


@tells(events.Joined, part=Part.NONE)
def _joined(told: Told[events.Joined]) -> str:
    if told.last.forms:
        return ""  # what it does next says so
    return f"{_who(told.last.members)} joined {told.last.place or 'the colony'}"


@tells(events.WasPut, weight=NEWS, backstage=True)
def _was_put(told: Told[events.WasPut]) -> str:
    return f"the GM put {_who(told.last.members)} at {told.last.at or 'home'}"


@tells(events.Explored, part=Part.NONE)
def _explored(told: Told[events.Explored]) -> str:
    hexes = told.last.hexes
    return f"{listed(hexes, 6, 'other hex')} became known" if hexes else ""


@tells(events.OutpostFounded, weight=MAJOR)
def _outpost_founded(told: Told[events.OutpostFounded]) -> str:
    return f"{_who(told.last.members)} founded {told.last.place}, at {told.last.at}"


@tells(events.OutpostAbandoned, weight=MAJOR)
def _outpost_abandoned(told: Told[events.OutpostAbandoned]) -> str:
    return f"{told.last.place} was given up{as_cause(told.last.cause)}"


@tells(events.LeftLying, weight=MINOR, names_moves=True)
def _left_lying(told: Told[events.LeftLying]) -> str:
    return f"nobody was left of {told.last.place}, and {told.goods} lay where it had stood"
