"""Giving an outpost up."""

from sim.engine.road import parties
from sim.engine.road.loads import limit_of, load_of
from sim.world.journey import Journey
from sim.world.place import Place


def give_up(outpost: Place, cause: str, morning: int) -> None:
    """Its people walk home with what they can carry. Whoever is away from it will come home too."""
    world = outpost.world
    away = [settler for settler in outpost.settlers if settler.away]
    if away:
        parties.bring_in(world.home, away)
    if outpost.settlers:
        name = parties.free_name(world, f"the people of {outpost.name}")
        party = parties.party_of(world, list(outpost.settlers), name)
        party.secret = party.secret or outpost.secret
        pack_up(outpost, party)
        parties.set_out(party, Journey(to=world.home.at, goal="home"), morning)
    parties.abandon(outpost, cause)


def pack_up(outpost: Place, party: Place) -> None:
    """The coin, then food that keeps, then whatever is worth most for its load."""
    content = outpost.content
    room = sum([limit_of(content, s) - load_of(content, s) for s in party.settlers])
    outpost.ledger.pay(outpost.store, party.store, outpost.store.coin)
    goods = content.held(outpost.store)
    goods.sort(key=lambda pair: (not pair[0].meals, -100 * pair[0].cost // max(1, pair[0].load)))
    for item, count in goods:
        taken = min(count, max(0, room) // item.load) if item.load else count
        outpost.ledger.move(outpost.store, party.store, item, taken)
        room -= taken * item.load
