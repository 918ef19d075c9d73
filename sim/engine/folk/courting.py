"""Courtships, weddings and partings. Only adults court, and never kin or a player's character."""

from sim.engine.folk import company, households, ties, wishes
from sim.events import wants
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.ties import FRIEND, LOST, PARTNER, RIVAL, SAVED, SAVIOUR
from sim.world.effects import read_camp
from sim.world.entries import LABOUR
from sim.world.people.settler import Settler
from sim.world.people.ties import (
    age_of,
    are_kin,
    at_hand,
    has_tie,
    is_single,
    read_tie,
    tie_key,
    tied_to,
)
from sim.world.places.place import Place


def suits(place: Place, rules: HouseholdsSpec, one: Settler, other: Settler) -> bool:
    """They are of an age: the further from childhood, the wider the gap may be."""
    if other is one or other.child or other.player or not other.born_on or other in one.housemates:
        return False
    ages = [age_of(place.world, one), age_of(place.world, other)]
    if max(ages) - min(ages) > 4 + (min(ages) - rules.adult_at) // 2:
        return False
    return is_single(place.world, other) and other.name not in one.rivals


def lose_heart(place: Place, rules: HouseholdsSpec, settler: Settler) -> None:
    """To somebody whom they know, or now and then to a stranger."""
    world, dice = place.world, settler.dice
    known = [
        name
        for kind in (FRIEND, SAVIOUR, SAVED)
        for name in place.world.in_order(tied_to(settler, kind))
    ]
    people = [world.by_name[name] for name in known]
    for _ in range(3):
        people.append(place.present[dice.below(len(place.present))])
    for other in people:
        want = f"{wants.PARTNER}:{other.name}"
        if want == settler.last_want or not at_hand(place, other):
            continue
        if len([each for each in place.present if each.want == want]) > 1:
            continue
        if suits(place, rules, settler, other) and not are_kin(world, settler, other):
            wishes.take_up(world, settler, want)
            return


def court(place: Place, rules: HouseholdsSpec, settler: Settler, other: Settler) -> None:
    """Nobody weds in a famine."""
    world = place.world
    if not suits(place, rules, settler, other) or are_kin(world, settler, other):
        wishes.end(world, settler, False)
        return
    if not at_hand(place, other) or place.famine or not place.settled:
        return
    mutual = other.want == f"{wants.PARTNER}:{settler.name}"
    known = any(has_tie(settler, kind, other.name) for kind in (FRIEND, SAVIOUR, SAVED))
    odds = 4 + settler.abilities["cha"] + (2 if known else 0) + (6 if mutual else 0)
    odds -= 2 if company.clash(place, settler, other) else 0
    odds -= 2 if other.want.startswith(wants.PARTNER + ":") and not mutual else 0
    if settler.dice.chance(rules.ties.courts * max(1, odds) // 4):
        wed(place, rules, settler, other, how_it_came(place, settler, other, mutual))
    elif not mutual and settler.dice.chance(rules.ties.courts // 2):
        wishes.end(world, settler, False)


def how_it_came(place: Place, suitor: Settler, other: Settler, mutual: bool) -> str:
    for saviour, saved in ((suitor, other), (other, suitor)):
        if ties.is_known(saved, saviour, SAVIOUR):
            return f"{saviour.name} had once saved the life of {saved.name}"
    if ties.is_known(suitor, other, FRIEND):
        return "they had been friends first"
    if mutual:
        return "each had been courting the other"
    days, year = place.day - suitor.wanted_on, place.content.year
    for widowed in (suitor, other):
        for name in tied_to(widowed, LOST):
            if not read_tie(widowed.ties[tie_key(LOST, name)])[2]:
                return f"{widowed.name} had been alone since losing {name}"
    if suitor.job is other.job and suitor.job.activity.kind > LABOUR:
        return f"{suitor.name} asked as they {company.work_of(suitor)}"
    if company.clash(place, suitor, other):
        return f"nobody had expected it, for {company.clash(place, suitor, other)}"
    if 6 * days <= year:
        return f"{suitor.name} asked, and had not long to wait"
    if days >= year:
        return f"{suitor.name} had been hoping for a year and more"
    return f"{suitor.name} had been courting since {season_of(place, suitor.wanted_on)}"


def season_of(place: Place, day: int) -> str:
    date, now = place.content.scenario.date(day), place.content.scenario.season(place.day)
    return f"the {date.season}" if date.season not in ("", now) else date.month.name


def wed(place: Place, rules: HouseholdsSpec, one: Settler, other: Settler, because: str) -> None:
    """Whoever else had long been courting one of them may not forgive the other."""
    world = place.world
    households.wed(world, one, other, because)
    read_camp(place)
    for won, winner in ((one, other), (other, one)):
        want = f"{wants.PARTNER}:{won.name}"
        if winner.want == want or winner.want == wants.PARTNER:
            wishes.end(world, winner, True)
        elif winner.want.startswith(wants.PARTNER + ":"):
            wishes.end(world, winner, False)
        for loser in [each for each in world.settlers() if each.want == want]:
            in_earnest = 4 * (place.day - loser.wanted_on) >= place.content.year
            wishes.end(world, loser, False)
            if in_earnest and not winner.rivals and ties.could_quarrel(rules.ties, loser, winner):
                because = f"both courted {won.name}, who chose {winner.name}"
                ties.tie(world, loser, winner, RIVAL, because)


def weigh_match(place: Place, rules: HouseholdsSpec, one: Settler, other: Settler) -> None:
    """Opposites may part, though not in sickness, nor while a child is on the way."""
    if one.dice.chance(rules.ties.parts) and not (other.player or is_bound(one) or is_bound(other)):
        because = company.clash(place, one, other)
        if because and not ties.is_secret(one, other, PARTNER):
            households.part(place.world, one, other, because)
            read_camp(place)
            read_camp(place.world.place_of(other))


def is_bound(settler: Settler) -> bool:
    return settler.due_on > 0 or bool(settler.ailment) or settler.offstage
