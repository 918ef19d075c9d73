"""Parties on the colony's errands: loading up, setting out, and turning round."""

from sim import events
from sim.agents.porters import PORTERS, Bearers, Trip, days_there_and_back, effort_between
from sim.agents.supply import (
    Cargo,
    Goods,
    cargo_for,
    coin_to_send,
    lightest_food,
    needed_goods,
    what_fits,
)
from sim.core.units import WHOLE
from sim.engine.road import parties
from sim.engine.road.camp import party_day
from sim.engine.road.loads import days_march_of, limit_of
from sim.world.entities import CACHE
from sim.world.goods import Item
from sim.world.places.journey import Journey
from sim.world.places.place import Place


def send_porters(trip: Trip) -> None:
    sender, other = trip.sender, trip.other
    outpost = sender.name or other.name
    coin, council_on = coin_to_send(sender, other), sender.council_on
    name = parties.free_name(sender.world, f"the {outpost} porters")
    party = parties.party_of(sender.world, trip.bearers.people, name)
    sender.council_on = council_on  # porters come and go too often to call one for
    load_up(party, sender, trip.bearers, trip.cargo, coin)
    make_for(party, other, PORTERS, outpost)


def make_for(party: Place, goal: Place, errand: str, serves: str) -> None:
    journey = Journey(to=goal.at, goal=goal.name or "home", errand=errand, serves=serves)
    parties.set_out(party, journey, party.day + 1)


def load_up(party: Place, giver: Place, bearers: Bearers, cargo: Cargo, coin: int) -> None:
    """Their animals and their own food for the road, then as much of the cargo as they can take."""
    take(party, giver, bearers.animals)
    room = bearers.room - take(party, giver, lightest_food(giver, bearers.road_meals()))
    for item, count in bearers.road_needs(bearers.days):
        lacking = max(0, count - party.store.count(item))
        room -= take(party, giver, [(item, lacking)])
    take(party, giver, what_fits(needed_goods(giver, cargo) + cargo.welcome, room))
    party.ledger.pay(giver.store, party.store, coin)
    if party.ledger.moves:
        party.tell(events.Loaded(members=parties.names_of(party.settlers)))


def fill_up(party: Place, journey: Journey, effort: int) -> None:
    """Travellers who leave a settlement draw their needs for the way from its store.

    They take enough to come back on if it does not slow them, and never more than their share.
    """
    giver = parties.settled_at(party.world, party) if party.content.needs else None
    if giver is None or not party.present:
        return
    bearers = bearers_of(party, effort, True)
    if all(each.child for each in party.present):  # with no adult, they carry for themselves
        bearers.light += sum(limit_of(party.content, each) for each in party.present)
    days = bearers.days_under(WHOLE) if effort else journey.back_on - party.day
    settlements = [place.position() for place in party.world.places.values() if place.settled]
    and_back = effort > 0 and (journey.to, journey.to_out) not in settlements
    heads, heaviest = len(party.present), party.content.rules.outposts.heaviest
    for trip, limit in ((days, heaviest), (2 * days if and_back else days, WHOLE)):
        for item, count in bearers.road_needs(trip):
            has, there = party.store.count(item), giver.store.count(item)
            share = (has + there) * heads // (heads + len(giver.present))
            room = bearers.light * limit // WHOLE - bearers.load
            bearers.load += take(
                party, giver, what_fits([(item, max(0, min(count, share) - has))], room)
            )
    if party.ledger.moves:
        party.tell(events.Loaded(members=parties.names_of(party.settlers)))


def take(party: Place, giver: Place, goods: Goods) -> int:
    """Or as many as there are. Gives their load."""
    load = 0
    for item, wanted in goods:
        count = min(wanted, giver.store.count(item))
        party.ledger.move(giver.store, party.store, item, count)
        load += item.load * count
    return load


def finish_errand(party: Place) -> None:
    """On the evening when it arrives. If nothing is there any more, it goes home."""
    world, journey = party.world, party.journey
    host = parties.settled_at(world, party)
    left_behind = world.places.get(journey.serves)
    if host is None and left_behind is not None and left_behind.kind == CACHE:
        fetching = journey.errand == PORTERS and left_behind.is_with(party) and left_behind.purpose
        host = left_behind if fetching else None
    base = world.places.get(journey.base)
    if base is None or not base.settled:
        base = world.home
    if journey.founding or any(settler.player for settler in party.settlers):
        parties.end_journey(party)
    elif host is None:
        make_for(party, world.home, journey.errand, journey.serves)
    elif journey.errand != PORTERS:
        parties.end_journey(party)
    elif host is base:
        unload(party, host, {})
        council_on = host.council_on
        parties.end_journey(party)
        host.council_on = council_on
    else:
        turn_round(party, host, base)


def unload(party: Place, host: Place, kept: dict[Item, int]) -> None:
    """All but the animals, and what is `kept` for the way back."""
    for item, count in party.content.held(party.store):
        if not item.carries:
            party.ledger.move(party.store, host.store, item, count - kept.get(item, 0))
    party.ledger.pay(party.store, host.store, party.store.coin)
    if party.ledger.moves:
        members = parties.names_of(party.settlers)
        host.tell(events.Delivered(members=members, outpost=party.journey.serves))


def turn_round(party: Place, host: Place, base: Place) -> None:
    """With the supply cut, they take only their food for the road."""
    effort = effort_between(host, base)
    if host.settled:
        there = bearers_of(party, effort, False)
        kept = [(item, min(n, party.store.count(item))) for item, n in there.road_needs(there.days)]
        unload(party, host, dict(lightest_food(party, there.road_meals()) + kept))
    bearers = bearers_of(party, effort, True)
    cargo, coin = Cargo(), 0
    if party.content.porters:
        cargo = cargo_for(host, base, days_there_and_back(host, effort))
        coin = coin_to_send(host, base)
    load_up(party, host, bearers, cargo, coin)
    make_for(party, base, PORTERS, party.journey.serves)


def bearers_of(party: Place, effort: int, laden: bool) -> Bearers:
    """With its animals, and if it is `laden` with the rest of its baggage."""
    bearers = Bearers(party, effort)
    for item, count in party.content.held(party.store):
        if laden or item.carries:
            bearers.count_in(item, count)
            bearers.meals += item.meals * count
    for settler in party.present:
        bearers.add(settler)
    return bearers


def errand_day(party: Place) -> None:
    """Porters earn a day's wage, on tally."""
    wage = party.content.public_wage
    if party.journey.errand == PORTERS and wage:
        paid = [settler for settler in party.present if not settler.player]
        for settler in paid:
            settler.tally += wage
        if party.ledger.listening:
            party.tell(events.PaidPorters(members=parties.names_of(paid), wage=wage))
    at, progress = party.at, party.journey.progress
    party_day(party)
    if party.at == at and party.journey.progress == progress:
        lighten(party)


def lighten(party: Place) -> None:
    """What it can no longer move, it leaves."""
    store = party.store
    while not days_march_of(party):
        goods = [pair for pair in party.content.held(store) if pair[0].load > pair[0].carries]
        if not goods:
            break
        item, count = max(goods, key=lambda pair: pair[0].load * pair[1])
        party.ledger.use(store, "world:road", item, (count + 1) // 2)
    if party.ledger.moves:
        members = parties.names_of(party.settlers)
        party.tell(events.LostLoad(members=members, text="it was more than they could carry"))
