"""Who lives with whom: weddings, partings, and children who have nobody left."""

from sim import events
from sim.engine.folk import ties
from sim.scenario.model.ties import FRIEND, PARENT, PARTNER, RIVAL, SAVED, SIBLING
from sim.world.effects import read_camp
from sim.world.people.settler import Settler
from sim.world.people.ties import are_kin, has_tie, household_of, tied_to, ties_of
from sim.world.places.place import Place
from sim.world.world import World


def set_up_house(members: list[Settler]) -> None:
    """These are one household, which goes by the name of the first adult of them to come."""
    members = sorted(members, key=lambda member: member.number)
    heads = [member for member in members if not member.child] or members
    for member in members:
        member.household = heads[0].name if len(members) > 1 else ""
        member.housemates = members if len(members) > 1 else []


def move_in(comers: list[Settler], host: Settler) -> None:
    move_out(comers)
    set_up_house([*household_of(host), *[comer for comer in comers if comer is not host]])


def move_out(leavers: list[Settler]) -> None:
    """They were of one household, and are now one by themselves."""
    set_up_house([member for member in household_of(leavers[0]) if member not in leavers])
    set_up_house(leavers)


def with_dependants(settler: Settler) -> list[Settler]:
    """They, and the children who go where they go: their own, or all if no other adult is there."""
    others = [member for member in household_of(settler) if member is not settler]
    sole = all(member.child for member in others)
    return [
        settler,
        *[each for each in others if each.child and (sole or has_tie(each, PARENT, settler.name))],
    ]


def wed(world: World, one: Settler, other: Settler, because: str) -> None:
    """A secret match keeps two roofs."""
    if not world.ledger.secret:
        ties.loose(one, other, FRIEND)
        ties.loose(one, other, RIVAL)
        share_a_roof(one, other)
    ties.tie(world, one, other, PARTNER, because)


def share_a_roof(one: Settler, other: Settler) -> None:
    if other not in household_of(one):
        move_out(with_dependants(one))
        move_in(with_dependants(other), one)


def part(world: World, one: Settler, other: Settler, because: str) -> None:
    """`other` moves out, and the children stay."""
    if other in household_of(one):
        move_out([other])
    ties.untie(world, one, other, PARTNER, because)


def go_to_parent(child: Settler, parent: Settler) -> None:
    """Unless they are grown, or live with one already."""
    if child.child and not any(has_tie(child, PARENT, each.name) for each in child.housemates):
        move_in([child], parent)


def with_children(settlers: list[Settler]) -> list[Settler]:
    """Those who move house, and the children whom they would leave with nobody."""
    going = list(settlers)
    for settler in settlers:
        here = [each for each in settler.housemates if each.place == settler.place]
        if all(each.child or each in settlers for each in here):
            going += [each for each in here if each not in going and not each.away]
    return going


def see_to_orphans(place: Place) -> list[Settler]:
    """Children with no adult in their household are taken in, and siblings stay together.

    Gives the children of a colony in which no adult is left.
    """
    world = place.world
    if not any(settler.child for settler in place.settlers):
        return []
    if all(settler.child for settler in world.by_name.values()):
        return list(place.settlers)
    for child in place.settlers:
        if child.child and all(each.child for each in child.housemates):
            take_in(place, child)
    return []


def mind(place: Place, child: Settler) -> None:
    """The colony minds a child whose people are on the road. If they have settled elsewhere, or
    there are none, somebody takes the child in."""
    for each in child.housemates:
        if not each.child and (each.place == place.name or not place.world.place_of(each).settled):
            return
    if place.settled:
        take_in(place, child)
        read_camp(place)


def take_in(place: Place, child: Settler) -> None:
    guardian = guardian_for(place.world, child)
    if guardian is not None:
        children = [e for e in household_of(child) if e.child and e.place == place.name]
        move_in(children, guardian)
        for each in children:
            place.tell(events.TakenIn(who=each.name, by=guardian.name))


def guardian_for(world: World, child: Settler) -> Settler | None:
    """Of the adults who are there: kin, then a parent's friend, then a couple with few to feed."""
    place = world.place_of(child)
    adults = [each for each in place.settlers if not (each.child or each.player or each.gone)]
    best, most = None, 0
    for adult in adults:
        claim = 100 - len(household_of(adult)) + (5 if tied_to(adult, PARTNER) else 0)
        claim += 100 if are_kin(world, child, adult) else 0
        claim += 200 if has_tie(child, PARENT, adult.name) else 0
        claim += 50 if has_tie(child, SIBLING, adult.name) else 0
        for parent in tied_to(child, PARENT):
            theirs = ties_of(world, parent)
            claim += 30 if f"{FRIEND}:{adult.name}" in theirs else 0
            claim += 40 if f"{SAVED}:{adult.name}" in theirs else 0
        if best is None or claim > most:
            best, most = adult, claim
    return best
