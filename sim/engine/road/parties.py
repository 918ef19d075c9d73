"""Parties forming, setting out, joining others and coming to an end."""

from sim import events
from sim.core.errors import Refusal
from sim.engine import markets
from sim.engine.road.land import share_out_sites
from sim.world.effects import read_camp, read_land
from sim.world.entities import CACHE, OUTPOST, PARTY
from sim.world.goods import Account
from sim.world.map.routes import Route
from sim.world.people.settler import Settler
from sim.world.places.journey import Journey
from sim.world.places.place import Place
from sim.world.setup import add_place, furnish, remove_place
from sim.world.world import World


def names_of(settlers: list[Settler]) -> list[str]:
    return [settler.name for settler in settlers]


def free_name(world: World, wanted: str) -> str:
    """That name, or else with the first number that no place has."""
    taken = [name.casefold() for name in world.places]
    name, number = wanted, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted} {number}"
    return name


def place_beside(other: Place, name: str, kind: str) -> Place:
    """A new party or cache, where that place is."""
    world = other.world
    place = add_place(world, name, kind)
    place.at, place.out, place.terrain = other.at, other.out, other.terrain
    place.secret = world.ledger.secret
    read_land(place)
    return place


def party_of(world: World, settlers: list[Settler], name: str = "") -> Place:
    """The party of just these people, who are together. It is formed if there is none."""
    for settler in settlers:
        if is_namesake(world, settler):
            go_on_without(world.place_of(settler), settlers)
    first = world.place_of(settlers[0])
    secret = world.ledger.secret or (not name and are_unseen(world, settlers))
    whole = len(first.settlers) == len(settlers) and all(s in first.settlers for s in settlers)
    if first.kind == PARTY and whole and not name and first.secret == secret:
        return first
    theirs = [world.place_of(s) for s in namesakes(world, settlers) if is_namesake(world, s)]
    if theirs and not name:  # the others go with the largest, so it keeps its name
        own = max(theirs, key=lambda place: len(place.settlers))
        own.secret = secret
        bring_in(own, settlers)
        return own
    party = place_beside(first, name or party_name(world, settlers), PARTY)
    party.secret = secret
    party.journey.base = first.name if first.settled else first.journey.base
    bring_in(party, settlers)
    return party


def are_unseen(world: World, settlers: list[Settler]) -> bool:
    return all(settler.name in world.unseen for settler in settlers)


def namesakes(world: World, settlers: list[Settler]) -> list[Settler]:
    """Those for whom their party can be named without giving a secret newcomer away."""
    return [settler for settler in settlers if settler.name not in world.unseen] or settlers


def party_name(world: World, settlers: list[Settler]) -> str:
    """After whichever of them came first."""
    first = min(namesakes(world, settlers), key=lambda settler: settler.number)
    return free_name(world, f"{first.name}'s party")


def is_namesake(world: World, settler: Settler) -> bool:
    """Whether they are in a party that has their name."""
    place = world.place_of(settler)
    return place.kind == PARTY and place.name == f"{settler.name}'s party"


def go_on_without(party: Place, leaving: list[Settler]) -> None:
    """A party's name goes with its namesake. The rest keep the baggage and the journey."""
    world = party.world
    rest = [settler for settler in party.settlers if settler not in leaving]
    if rest:
        # They are as much of a secret as they were, however the others leave.
        in_secret = world.ledger.secret
        world.ledger.secret = party.secret or are_unseen(world, rest)
        others = place_beside(party, party_name(world, rest), PARTY)
        others.journey, party.journey = party.journey, Journey(base=party.journey.base)
        hand_over(others, party.store, others.store)
        bring_in(others, rest)
        world.ledger.secret = in_secret


def bring_in(place: Place, settlers: list[Settler]) -> None:
    """They belong to the place from now on. A party that they leave empty sends its baggage too."""
    world = place.world
    for old in list(dict.fromkeys([world.place_of(settler) for settler in settlers])):
        if old is place:
            continue
        leaving = [settler for settler in old.settlers if settler in settlers]
        old.settlers = [settler for settler in old.settlers if settler not in leaving]
        for settler in leaving:
            settler.place, settler.job = place.name, place.work.resting[0]
            settler.since, settler.reason = 0, ""
        forms = place.kind == PARTY and not place.settlers
        place.settlers = sorted([*place.settlers, *leaving], key=lambda settler: settler.number)
        if old.kind == PARTY and not old.settlers:
            hand_over(place, old.store, place.store)
            remove_place(old)
        read_camp(old)
        old.council_on = min(old.council_on, world.day + 1)
        place.tell(events.Joined(members=names_of(leaving), left=old.name, forms=forms))
    read_camp(place)
    place.council_on = min(place.council_on, world.day + 1)


def hand_over(place: Place, giver: Account, taker: Account) -> None:
    for item, count in place.content.held(giver):
        place.ledger.move(giver, taker, item, count)
    place.ledger.pay(giver, taker, giver.coin)


def way_between(world: World, start: str, to: str) -> Route:
    """Refuses if there is none. With no map, there is nothing to cross."""
    atlas = world.atlas
    if atlas is None:
        return Route((), 0)
    way = atlas.route(start, to)
    if way is None:
        barred = "" if atlas.can_enter(to) else f": it is {atlas.terrain(to)}"
        raise Refusal(
            f"There is no way on foot from {start} to {to}{barred}.",
            mend="Whoever goes by boat or by magic can be put there",
            command=["record", "RUN", "put", "WHO", "at", to],
        )
    return way


def set_out(party: Place, journey: Journey, morning: int) -> None:
    """On the road from that morning. What its animals have eaten still counts."""
    old = party.journey
    journey.base, journey.fodder, journey.unfed = old.base, old.fodder, old.unfed
    journey.halts_on, journey.short_of = old.halts_on, old.short_of
    journey.progress = old.progress if journey.to == old.to else 0
    journey.marching, journey.set_out = True, morning
    party.journey = journey
    read_land(party)
    leaving = events.SetOut(
        members=names_of(party.settlers),
        to="" if journey.back_on else journey.to,
        goal=journey.goal,
        days=journey.back_on - morning + 1 if journey.back_on else 0,
        terrain=party.terrain if journey.back_on else "",
        errand=journey.errand,
    )
    party.tell(leaving)


def settled_at(world: World, here: Place) -> Place | None:
    """Home or the outpost that is where that place is."""
    for place in world.places.values():
        if place.settled and place.is_with(here):
            return place
    return None


def end_journey(party: Place) -> None:
    """After the last supper on the road, or when the GM has put it somewhere."""
    host = settled_at(party.world, party)
    founding = party.journey.founding
    party.journey.marching = party.journey.founding = False
    party.journey.progress = party.journey.back_on = party.journey.halts_on = 0
    if host is not None:
        bring_in(host, list(party.settlers))
    elif founding:
        settle(party)
    else:
        read_land(party)


def settle(party: Place) -> None:
    """The party becomes an outpost, with its baggage as the store."""
    party.kind, party.settled, party.journey = OUTPOST, True, Journey()
    party.council_on = party.day + 1
    furnish(party)
    share_out_sites(party.world)
    for site in party.own_sites.values():
        site.stock, site.known = site.full, not (site.spec.hidden or site.spec.secret)
    party.tell(events.OutpostFounded(members=names_of(party.settlers), at=party.at))
    for market in party.markets:
        markets.open_for_business(party, market)


def abandon(outpost: Place, cause: str) -> None:
    """Once its people are gone. Its store becomes a cache, and the rest goes to ruin."""
    world = outpost.world
    for market in outpost.markets:
        markets.clear(outpost, market)
    leave_as_cache(outpost, events.OutpostAbandoned(at=outpost.at, cause=cause))
    share_out_sites(world)


def leave_as_cache(place: Place, told: events.Event) -> None:
    remove_place(place)
    cache = place_beside(place, place.name, CACHE)
    cache.secret = place.secret
    hand_over(place, place.store, cache.store)
    place.tell(told)


def clear_away(world: World) -> None:
    """A party with nobody left in it is no more. What it had lies where it stood."""
    for place in list(world.places.values()):
        if place.kind == PARTY and not place.settlers:
            if place.store.coin or world.content.held(place.store):
                leave_as_cache(place, events.LeftLying(at=place.at))
            else:
                remove_place(place)
