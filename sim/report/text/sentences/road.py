"""The road. A sentence on an event that has `members` says for itself where they were."""

from sim import events
from sim.report.text.sentences.telling import (
    MAJOR,
    MINOR,
    NAMED,
    NEWS,
    ROUTINE,
    Part,
    Told,
    tells,
    while_fresh,
)
from sim.report.text.words import as_cause, counted, listed, the, times, verb_for

_A_LOAD = 10  # things; the loss of fewer is no news
_HALTS = {
    "weather": "sat out the weather",
    "load": "could not move under the load, and stayed",
    "work": "stopped for the day to work",
    "lost": "wandered all day and got no nearer, ending",
    "no_way": "could find no way on, and stayed",
}
_OfErrands = events.SetOut | events.Reached | events.GotLost
_UNDERFOOT = ("coast", "plains", "tundra", "water", "steppe", "moor", "heath", "ice", "road")


def on_ground(terrain: str, at: str) -> str:
    """As in "in the forest at 0507" and "on the coast". Nothing, if neither is known."""
    land = f"{'on' if terrain in _UNDERFOOT else 'in'} {the(terrain)}" if terrain else ""
    return " ".join(filter(None, [land, at and f"at {at}"]))


def destination(goal: str, at: str) -> str:
    """As in "home", "Crow Knoll at 0709" and "0709"."""
    if goal == "home" or not goal:
        return goal or at
    return f"{the(goal)} at {at}" if at else the(goal)


def _who(members: list[str]) -> str:
    return listed(members, NAMED) or "somebody"


def _party(event: events.Event) -> str:
    return the(event.place) or "a party"


def _unless_sent(told: Told[_OfErrands]) -> int:
    """The colony's errands are routine, or have an event of their own that gives the reason."""
    return ROUTINE if told.last.errand else NEWS


@tells(events.SetOut, weight=_unless_sent)
def _set_out(told: Told[events.SetOut]) -> str:
    event, who = told.last, _who(told.last.members)
    if event.days:
        land = f" for {the(event.terrain)}" if event.terrain else ""
        return f"{who} set out{land}, to be back in {counted(event.days, 'day')}"
    if event.goal and event.goal == event.place:
        return f"{who} set out to found {event.goal} at {event.to}"
    bound = destination(event.goal, event.to)
    return f"{who} set out for {bound}" if bound else f"{who} turned back"


@tells(events.Travelled)
def _travelled(told: Told[events.Travelled]) -> str:
    event = told.last
    where = on_ground(event.terrain, event.at)
    if event.halt in _HALTS:
        did = _HALTS[event.halt] if where else _HALTS[event.halt].partition(",")[0]
        return f"{_party(event)} {did} {where}"
    walked = f"walked {counted(event.miles, 'mile')}" if event.miles else "made slow going"
    return f"{_party(event)} {walked}{', ending the day ' if where else ''}{where}"


@tells(events.CameUpon, weight=NEWS, alike=())
def _came_upon(told: Told[events.CameUpon]) -> str:
    landmarks = dict.fromkeys(f"{event.landmark} at {event.at}" for event in told.events)
    return f"{_who(told.last.members)} came upon {listed(landmarks, 4, 'other place')}"


@tells(events.GotLost, weight=_unless_sent, alike=("errand",))
def _got_lost(told: Told[events.GotLost]) -> str:
    event, days = told.last, len(told.events)
    where = on_ground(event.terrain, event.at)
    if days > 1:
        return f"{_party(event)} got lost {times(days)}{', last ' if where else ''}{where}"
    return f"{_party(event)} got lost {where}".strip() + ", and wasted the day"


@tells(events.Encountered, weight=NEWS)
def _encountered(told: Told[events.Encountered]) -> str:
    event = told.last
    what = event.text or event.encounter
    if not event.text and event.count > 1:
        what = counted(event.count, event.encounter)
    met = f"{_who(event.members)} had an encounter {on_ground(event.terrain, event.at)}".strip()
    return f"{met}: {what}" if what else f"{met}, of the GM's choosing"


def _by_the_loss(told: Told[events.LostLoad]) -> int:
    return MAJOR if sum(told.moved().values()) >= _A_LOAD else ROUTINE


@tells(events.LostLoad, weight=_by_the_loss, names_moves=True)
def _lost_load(told: Told[events.LostLoad]) -> str:
    return f"{_who(told.last.members)} lost {told.goods} on the road{as_cause(told.last.text)}"


@tells(events.RunningShort, weight=MAJOR, stirring=1, briefed=while_fresh)
def _running_short(told: Told[events.RunningShort]) -> str:
    event, who = told.last, _who(told.last.members)
    supply, where = event.need or "food", on_ground(event.terrain, event.at)
    if event.turns:
        return f"{who} had too little {supply} to stay out any longer{where and ', '}{where}"
    short = f"{who} began to run short of {supply} {where}".strip()
    if not event.way:
        return short
    left = f"enough for {counted(event.days, 'more day')}" if event.days else "none for the morning"
    return f"{short}, with {left}, and the way back would take {counted(event.way, 'day')}"


@tells(events.LeftBehind, weight=NEWS, names_moves=True)
def _left_behind(told: Told[events.LeftBehind]) -> str:
    event = told.last
    left = f"{_who(event.members)} left {told.goods} behind{event.at and ' at '}{event.at}"
    return f"{left}, as a cache called {event.place}"


@tells(events.Gleaned)
def _gleaned(told: Told[events.Gleaned]) -> str:
    if not told.last.count:
        return ""
    found = told.terms.amount(told.last.count, told.last.item)
    return f"{_party(told.last)} foraged {found} along the way"


@tells(events.FedAnimals, part=Part.EVENING)
def _fed_animals(told: Told[events.FedAnimals]) -> str:
    animals = f"the animals with {_party(told.last)}"
    if told.last.short:
        return f"{animals} went hungry, and would carry nothing next day"
    return f"{animals} ate {told.goods}" if told.last.moves else ""


@tells(events.Reached, weight=_unless_sent)
def _reached(told: Told[events.Reached]) -> str:
    event, who = told.last, _who(told.last.members)
    if event.goal == "home":
        return f"{who} came home"
    if event.goal and event.goal == event.place:
        return ""  # the founding tells it
    there = destination(event.goal, event.at)
    return f"{who} reached {there}" if there else f"{who} came back"


@tells(events.Joined, part=Part.NONE)
def _joined(told: Told[events.Joined]) -> str:
    event, who = told.last, _who(told.last.members)
    if event.forms:
        return ""  # what it does next says so
    if not event.on_road:
        return f"{who} {verb_for(len(event.members), 'is')} now at {event.place or 'home'}"
    return f"{who} joined {event.place}"


@tells(events.WasPut, weight=NEWS, backstage=True)
def _was_put(told: Told[events.WasPut]) -> str:
    at = told.last.at
    return f"the GM {'put' if at else 'moved'} {_who(told.last.members)}{at and f' at {at}'}"


@tells(events.Explored, part=Part.NONE)
def _explored(told: Told[events.Explored]) -> str:
    hexes = told.last.hexes
    if not hexes:
        return ""
    return f"{'hexes' if hexes[1:] else 'hex'} {listed(hexes, 6)} became known"


@tells(events.OutpostFounded, weight=MAJOR, stirring=1)
def _outpost_founded(told: Told[events.OutpostFounded]) -> str:
    event = told.last
    return f"{_who(event.members)} founded {event.place or 'an outpost'} at {event.at}"


@tells(events.OutpostAbandoned, weight=MAJOR, stirring=1, names_moves=True)
def _outpost_abandoned(told: Told[events.OutpostAbandoned]) -> str:
    event = told.last
    left = f". Its store still held {told.goods}" if event.moves else ""
    return f"{event.place or 'an outpost'} was given up{as_cause(event.cause)}{left}"


@tells(events.LeftLying, weight=MINOR, names_moves=True)
def _left_lying(told: Told[events.LeftLying]) -> str:
    event = told.last
    where = f"at {event.at}" if event.at else "where it had stood"
    return f"nobody was left of {_party(event)}, and its baggage lay {where}: {told.goods}"
