"""The GM's commands."""

import re

from sim import events
from sim.report.text.sentences.telling import MAJOR, MINOR, NEWS, ROUTINE, Told, tells
from sim.report.text.terms import Terms, account
from sim.report.text.words import lasting, typed_value
from sim.scenario.model.commands.goods import BURNS, DEEDS
from sim.world.goods import COIN


def _goods(terms: Terms, event: events.Handed) -> str:
    return terms.amounts({**event.items, COIN: event.coin}, 8)


def handed(event: events.Handed, goods: str, got: str = "received") -> str:
    """Who gave or took the `goods`. `got` is the verb for what comes from outside the colony."""
    goods = goods or "nothing"
    giver, taker = account(event.from_), account(event.to)
    if giver and event.to.startswith("cache:"):
        return f"{giver} left {goods} at {taker}"
    if giver and taker and (isinstance(event, events.Taken) or event.from_.startswith("cache:")):
        return f"{taker} took {goods} from {giver}"
    if giver and taker:
        return f"{giver} gave {taker} {goods}"
    return f"{taker} {got} {goods}" if taker else f"{giver} parted with {goods}"


def is_retold(terms: Terms, event: events.Event, after: events.Event) -> bool:
    """Whether the GM's words with a gift or a taking say all of it: "Bandits steal 20 rations"."""
    if not isinstance(event, events.Handed) or not isinstance(after, events.Noted):
        return False
    if after.do not in ("give", "take", "use") or event.dice or event.secret != after.secret:
        return False
    goods = re.escape(_goods(terms, event))
    sides = [account(side) for side in (event.from_, event.to) if side not in ("", "store")]
    deed = re.search(rf" ({DEEDS}|{BURNS}) {goods}\b", after.note)
    return bool(deed) and all(side in after.note for side in sides)


@tells(events.Given, weight=NEWS, names_moves=True)
def _given(told: Told[events.Given]) -> str:
    return handed(told.last, _goods(told.terms, told.last))


@tells(events.Taken, weight=NEWS, names_moves=True)
def _taken(told: Told[events.Taken]) -> str:
    return handed(told.last, _goods(told.terms, told.last))


@tells(events.UsedUp, weight=NEWS, names_moves=True)
def _used_up(told: Told[events.UsedUp]) -> str:
    event = told.last
    goods = _goods(told.terms, event) or "nothing"
    owner = account(event.from_)
    if not event.who:
        return f"{owner} used up {goods}"
    return f"{event.who} ate {goods}" + ("" if owner == event.who else f" from {owner}")


@tells(events.Renamed, weight=MAJOR)
def _renamed(told: Told[events.Renamed]) -> str:
    event = told.last
    if event.was == event.became:
        return f"{event.known_as} turned out to be {event.became}"
    return f"{event.was} took the name {event.became}"


@tells(events.CameToLight, weight=NEWS, alike=(), backstage=True)
def _came_to_light(told: Told[events.CameToLight]) -> str:
    return f"{told.who} became known to the players"


@tells(events.Ordered, weight=NEWS, alike=("activity",))
def _ordered(told: Told[events.Ordered]) -> str:
    if activity := told.last.activity:
        return f"{told.who} {told.was} given a standing order: {told.terms.doing(activity)}"
    return f"{told.who} {told.was} freed from standing orders"


@tells(events.Altered, weight=NEWS, backstage=True)
def _altered(told: Told[events.Altered]) -> str:
    key, value = told.last.key, told.last.value
    if key == "player":
        return f"{told.who} {'became' if value else 'ceased to be'} a player's character"
    if key == "offstage":
        return f"the GM {'kept' if value else 'no longer kept'} {told.who} out of matters"
    what = "training" if key == "trained" else key
    return f"the GM set {told.who}'s {what} to {typed_value(value)}"


@tells(
    events.MoodChanged, weight=lambda told: ROUTINE if told.last.matter else NEWS, backstage=True
)
def _mood_changed(told: Told[events.MoodChanged]) -> str:
    by = told.last.by
    return f"{told.who or 'everybody'} was {'cheered' if by > 0 else 'upset'} by {abs(by)}"


@tells(events.Appointed, weight=MAJOR)
def _appointed(told: Told[events.Appointed]) -> str:
    return f"{told.who} became the leader of {told.colony}"


@tells(events.Spared, weight=NEWS, backstage=True)
def _spared(told: Told[events.Spared]) -> str:
    return f"the GM put {told.who} beyond death's reach{lasting(told.last.days)}"


def _stands_alone(told: Told[events.Noted]) -> bool:
    return not told.last.note or told.who in told.last.note


@tells(
    events.Noted,
    weight=lambda told: MAJOR if told.last.do else MINOR,
    own_words=lambda told: _stands_alone(told) or not told.last.do,
)
def _noted(told: Told[events.Noted]) -> str:
    note = told.last.note
    if _stands_alone(told):
        return note
    return f"it was noted of {told.who}: {note}" if told.last.do else f"{told.who}: {note}"


@tells(events.CommandFailed, weight=MAJOR, backstage=True)
def _command_failed(told: Told[events.CommandFailed]) -> str:
    event = told.last
    note = event.note.rstrip(".")
    what = f'event "{note}"' if note else f'"{event.do}"'
    return f"the scheduled {what} could not happen. {event.reason}"
