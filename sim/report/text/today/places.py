"""How parties and outposts stand."""

from collections.abc import Iterator

from sim.report.text.sentences.road import destination, on_ground
from sim.report.text.sentences.telling import NAMED
from sim.report.text.terms import Terms
from sim.report.text.today.needs import held, suffering
from sim.report.text.words import (
    capital,
    counted,
    listed,
    marked,
    number,
    sentence,
    the,
    verb_for,
    with_verb,
)
from sim.views.colony import ColonyView
from sim.views.party import PartyView
from sim.views.place import PlaceView


def whereabouts(place: PlaceView) -> str:
    """As in "at home", "at Fishcamp", "in the forest at 0507" and "in the wilds, beyond 0507"."""
    if place.settled:
        return f"at {place.key or 'home'}"
    land = place.ground
    if place.off_the_map and place.at:
        return f"{on_ground(land or 'wilds', '')}, beyond {place.at}"
    return on_ground(land, place.at) or "in the wilds"


def bound(party: PartyView) -> str:
    """As in "bound for 0808" and "on the way home". Nothing, for a party in camp."""
    journey = party.journey
    if not journey.marching:
        return ""
    if journey.back_on:
        return "going out and back"
    if journey.founding:
        return f"on the way to found {party.name} at {journey.to}"
    if journey.goal == "home":
        return "on the way home"
    there = destination(journey.goal, journey.to)
    return f"bound for {there}" if there else "on the march"


def road(colony: ColonyView) -> Iterator[str]:
    """A sentence for each party, the players' first. The colony's own errands share one."""
    own = [party for party in colony.parties if party.present and not party.journey.errand]
    for each in sorted(own, key=lambda party: not party.has_players):
        yield party(each)
    if sent := [party for party in colony.parties if party.present and party.journey.errand]:
        heads = sum(len(party.present) for party in sent)
        goals = listed(dict.fromkeys(it.journey.goal or it.journey.to for it in sent), 3)
        who = f"{counted(heads, 'settler')} {verb_for(heads, 'is')}"
        yield sentence(f"{who} on the colony's errands, bound for {goals}")


def party(party: PartyView) -> str:
    terms, names = Terms.of(party.scenario), [person.name for person in party.present]
    who = with_verb(names, "is", NAMED)
    food = listed(held(party))
    if not party.journey.marching:
        text = f"{who} camped {whereabouts(party)}, with {food}"
    elif not party.pace.effort:
        text = f"{who} {whereabouts(party)} with {food}, and cannot move under the load"
    else:
        way, due = bound(party), terms.near(party.due, party.day)
        if party.due:
            way = f"due back on {due}" if party.journey.back_on else f"{way} and due on {due}"
        lacking = ["food"] if party.meals and party.days_short else []
        lacking += [it for it in party.needs if party.stock_of(it) and party.days_short_of(it)]
        of_what = f" {listed(lacking)}" if len(held(party)) > 1 else ""
        short = f", which is too little{of_what}" if lacking else ""
        text = f"{who} {whereabouts(party)}, {way}, with {food}{short}"
    return marked(text, party.secret)


def cache(place: PlaceView) -> str:
    goods = Terms.of(place.scenario).amounts(place.store, 8) or "nothing"
    text = f"{capital(the(place.name))}, {whereabouts(place)}, holds {goods}"
    return marked(text, place.secret)


def outposts(colony: ColonyView) -> Iterator[str]:
    """A sentence for each, the worst off first."""
    for place in sorted(colony.places[1:], key=lambda place: (not place.famine, place.food_days)):
        yield outpost(place)


def outpost(place: PlaceView) -> str:
    name = f"{place.name}, at {place.at},"
    if not place.present:
        return marked(f"{name} stands empty", place.secret)
    hungry = sum(1 for person in place.present if person.hungry)
    troubles = {
        "there is famine": place.famine,
        f"{number(hungry)} {verb_for(hungry, 'is')} hungry": hungry,
        "rations are short": place.rationing and not place.famine,
        "the fires are out": place.fireless,
        **{text: True for name in place.needs if (text := suffering(place, name))},
        f"{number(place.roofless)} {verb_for(place.roofless, 'has')} no roof": (
            0 < place.roofless < len(place.present)
        ),
        "nobody has a roof": place.roofless == len(place.present),
    }
    has = f"{name} has {listed([counted(len(place.present), 'person'), *held(place)])}"
    wrong = listed(text for text, holds in troubles.items() if holds)
    return marked(f"{has}; {wrong}" if wrong else has, place.secret)
