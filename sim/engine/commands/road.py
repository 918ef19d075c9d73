"""Travelling, and what is left or founded on the way."""

from collections import Counter

from sim import events
from sim.agents.outposts import best_site_at, fittest_first, with_households
from sim.core.errors import Refusal
from sim.core.matching import check_unused, find
from sim.engine.commands.goods import hand_over, planned_goods
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import (
    check_together,
    find_account,
    find_company,
    find_destination,
    find_place,
    find_settler,
    is_the_party,
    need_map,
    place_holding,
    where,
)
from sim.engine.folk.households import with_children
from sim.engine.folk.names import names_in_use
from sim.engine.road import land, outposts, parties, porters
from sim.scenario.model.commands import Abandon, Cache, Found, Join, Put, Reveal, Travel
from sim.world.effects import read_land
from sim.world.entities import CACHE, OUTPOST, PARTY
from sim.world.people.settler import Settler
from sim.world.places.journey import Journey
from sim.world.places.place import Place
from sim.world.world import World


@handler
def travel(command: Travel, world: World, occasion: Occasion) -> None:
    for company in companies(world, command):
        send(command, world, company, occasion)


def companies(world: World, command: Travel) -> list[list[Settler]]:
    """Those who are scattered on the road can make for one place, each from where they are."""
    settlers = find_company(world, command.who)
    groups: dict[tuple[str, int], list[Settler]] = {}
    for settler in settlers:
        groups.setdefault(world.place_of(settler).position(), []).append(settler)
    if len(groups) > 1 and command.to:
        to, out, _ = find_destination(world, command.to)
        going = [group for position, group in groups.items() if position != (to, out)]
        places = [world.place_of(settler) for group in going for settler in group]
        if not any(place.settled for place in places):
            for place in places:
                parties.way_between(world, place.at, to)
            return going
    check_together(world, settlers)
    return [settlers]


def send(command: Travel, world: World, settlers: list[Settler], occasion: Occasion) -> None:
    here = world.place_of(settlers[0])
    if command.days:
        last_day = occasion.morning + command.days - 1
        journey = Journey(to=here.at, to_out=here.out, back_on=last_day)
        effort = 0
    else:
        to, out, goal = find_destination(world, command.to)
        moves = goal in world.places and world.places[goal].kind == PARTY  # so it may be gone
        journey = Journey(to=to, to_out=out, goal="" if moves and to and not out else goal)
        effort = parties.way_between(world, here.at, to).effort + out
        if (to, out) == here.position() and here.settled:
            raise Refusal(f"{settlers[0].name} is there already.")
    journey.foraging = command.foraging
    party = parties.party_of(world, settlers)
    if command.days:
        party.terrain = command.terrain or ""
    if party.position() == (journey.to, journey.to_out) and not command.days:
        party.journey.founding = False
        parties.end_journey(party)  # so "travel to" where they stand calls a journey off
        party.tell(
            events.Reached(members=parties.names_of(settlers), at=party.at, goal=journey.goal)
        )
    else:
        porters.fill_up(party, journey, effort)
        parties.set_out(party, journey, max(1, occasion.morning))


@handler
def join(command: Join, world: World, occasion: Occasion) -> None:
    if is_the_party(world, command.who):
        other = find_settler(world, command.to)
        one = one_of_the_party(world, other)
    else:
        one = find_settler(world, command.who)
        to_party = is_the_party(world, command.to)
        other = one_of_the_party(world, one) if to_party else find_settler(world, command.to)
    check_together(world, [one, other])
    old, new = world.place_of(one), world.place_of(other)
    if old is new:
        raise Refusal(f"{one.name} and {other.name} are together already.")
    comers = list(old.settlers) if old.kind == PARTY else [one]
    if new.kind == PARTY and new.secret and parties.are_unseen(world, new.settlers):
        journey = new.journey  # it is a secret only for want of anybody whom the players know
        parties.party_of(world, [*new.settlers, *comers]).journey = journey
    else:
        parties.bring_in(new, comers)


def one_of_the_party(world: World, besides: Settler) -> Settler:
    """Somebody from where most of the other players' characters are, on the road for choice."""
    others = [each for each in find_company(world, ["the party"], True) if each is not besides]
    if not others:
        raise Refusal(f"{besides.name} is the only player's character.", mend="Name a settler.")
    heads = Counter(each.place for each in others if not each.away)
    return max(others, key=lambda each: (heads[each.place], not world.place_of(each).settled))


@handler
def put(command: Put, world: World, occasion: Occasion) -> None:
    settlers = find_company(world, command.who, away_too=True)
    to, out, _ = find_destination(world, command.at)
    for settler in settlers:
        if settler.away:
            settler.away, settler.back_on = False, 0
            world.rescheduled.append(settler)
    party = parties.party_of(world, settlers)
    party.at, party.out, party.journey.founding = to, out, False
    party.tell(events.WasPut(members=parties.names_of(settlers), at=to))
    read_land(party)
    if to:
        land.walk_into(party, to)
    parties.end_journey(party)


@handler
def reveal(command: Reveal, world: World, occasion: Occasion) -> None:
    atlas = need_map(world)
    for name in command.hexes:
        if not atlas.has(name):
            raise Refusal(f"The map has no hex {name}.")
    fresh: list[str] = [name for name in command.hexes if name not in world.known.explored]
    world.known.explored.update(dict.fromkeys(fresh, land.SEEN))
    if fresh:
        world.ledger.tell(events.Explored(hexes=fresh))


@handler
def cache(command: Cache, world: World, occasion: Occasion) -> None:
    giver = find_account(world, command.from_)
    here = place_holding(world, giver)
    if getattr(giver, "away", False):
        raise Refusal(f"{command.from_} is away, and nobody knows where.", mend="Use travel.")
    goods = planned_goods(command, world, giver, occasion)
    name = find(command.name, world.places)
    old = world.places[name] if name else None
    if old is not None and old.kind != CACHE:  # "leaves 3 rations at Oakwatch"
        check_together(world, [giver, old.store])
    if old is None or giver is old.store or not old.is_with(here):
        check_unused(command.name, names_in_use(world))
        old = parties.place_beside(here, command.name, CACHE)
    hand_over(command, world, giver, old.store, goods)


@handler
def found(command: Found, world: World, occasion: Occasion) -> None:
    atlas = need_map(world)
    settlers = find_company(world, command.who) if command.who else []
    here = check_together(world, settlers) if settlers else world.home
    to, _, _ = find_destination(world, command.at)
    way = parties.way_between(world, here.at, to)
    check_unused(command.name, names_in_use(world))
    for place in world.places.values():
        if (place.settled and place.at == to) or (
            place.journey.founding and place.journey.to == to
        ):
            raise Refusal(f"{place.name or 'Home'} is at {to} already.", mend="Choose another hex.")
    if not atlas.can_enter(to):
        raise Refusal(f"Nobody can live at {to}: it is {atlas.terrain(to)}.")
    if command.count:
        party = founders(command, here, settlers, to)
    else:
        party = parties.party_of(world, with_children(settlers), command.name)
    if party.position() == (to, 0):
        parties.settle(party)
    else:
        journey = Journey(to=to, goal=command.name, founding=True)
        if not command.count:  # those whom the colony picks are fitted out already
            porters.fill_up(party, journey, way.effort + here.out)
        parties.set_out(party, journey, max(1, occasion.morning))


def founders(command: Found, here: Place, named: list[Settler], at: str) -> Place:
    """Those named, and the fittest of the place where they are, with what it can spare them."""
    giver = parties.settled_at(here.world, here)
    if giver is None:
        raise Refusal(
            f"{named[0].name} is {where(here)}, where there are no settlers to pick from.",
            mend="Name those who found it, or give only the number.",
        )
    site = best_site_at(here.world, at)
    free = [settler for settler in fittest_first(giver, site) if settler not in named]
    going = with_households(free, command.count)
    if (adults := len([each for each in going if not each.child])) < command.count:
        raise Refusal(
            f"{giver.name or 'Home'} has {adults} free to go, not {command.count}.",
            mend="Name any who are players' characters, laid up or under a standing order.",
        )
    return outposts.outfit_founders(giver, with_children(named) + going, command.name, at, site)


@handler
def abandon(command: Abandon, world: World, occasion: Occasion) -> None:
    outpost = find_place(world, command.place)
    if outpost.kind != OUTPOST:
        raise Refusal(f"{outpost.name or 'Home'} is no outpost, so it cannot be given up.")
    parties.way_between(world, outpost.at, world.home.at)
    outposts.give_up(outpost, "", max(1, occasion.morning))
