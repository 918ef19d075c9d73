"""The colony's dealings with its outposts: founding, supplying, manning and giving them up."""

from sim import events
from sim.agents import outposts as judge
from sim.agents.larder import food_is_low, is_supplied
from sim.agents.needs import is_in_peril
from sim.agents.porters import PORTERS, SETTLING, bearers_for, effort_between, errands_of, plan_trip
from sim.agents.supply import Cargo
from sim.core.matching import find
from sim.engine.folk.names import names_in_use, open_names
from sim.engine.road import parties, porters
from sim.engine.road.loads import limit_of, load_of
from sim.events import reasons
from sim.rules.needs import units_for
from sim.world.entities import CACHE, OUTPOST
from sim.world.people.settler import Settler
from sim.world.places.journey import Journey
from sim.world.places.land import Site
from sim.world.places.place import Place
from sim.world.world import World


def see_to_outposts(world: World) -> None:
    """Each evening, in a colony that has a map. Whoever is sent sets out next morning."""
    rules, policy = world.content.rules.outposts, world.content.scenario.policy
    review = policy.outposts > 0 and world.day % rules.review_every == 0
    for place in list(world.places.values()):
        if place.kind == OUTPOST:
            watch_for_desertion(place)
            if review and place.purpose and place.name in world.places and place.present:
                review_outpost(place)
    if review and (site := judge.site_to_settle(world.home)) is not None:
        found_at(world.home, site)
    for place in list(world.places.values()):
        if wants_a_look(place) and not errands_of(place, PORTERS):
            trip = plan_trip(place)
            if trip is not None:
                porters.send_porters(trip)


def wants_a_look(place: Place) -> bool:
    """Whether to see tonight if porters should go there."""
    if place.kind == CACHE:
        served = bool(place.purpose) and place.content.porters
    else:
        served = is_supplied(place)
    if not served:
        return False
    hungry = place.settled and (food_is_low(place) or food_is_low(place.world.home))
    hungry = hungry or (place.settled and is_in_peril(place))
    return hungry or (place.day + place.number) % place.content.rules.outposts.porters_every == 0


def watch_for_desertion(outpost: Place) -> None:
    """It waits a while for people who have walked out, and for ever if it never had any."""
    if outpost.settlers or judge.people_of(outpost):
        outpost.peopled, outpost.lapses_on = True, 0
    elif outpost.peopled and not outpost.lapses_on:
        outpost.lapses_on = outpost.day + outpost.content.rules.outposts.empty_days
    if outpost.lapses_on and outpost.day >= outpost.lapses_on:
        withdraw(outpost, reasons.NOBODY_LEFT)


def review_outpost(outpost: Place) -> None:
    """Of one that the colony founded. It does not turn players' characters out."""
    world, home = outpost.world, outpost.world.home
    site = world.sites.get(outpost.purpose)
    if site is None:
        return
    if judge.is_of_use(outpost, site):
        outpost.useful_on = outpost.day
    if not outpost.conditions.travel or not effort_between(outpost, home):
        return
    cause = judge.why_give_up(outpost, site)
    if cause and not any(settler.player for settler in outpost.settlers):
        withdraw(outpost, cause)
        return
    count, cause = judge.hands_to_move(outpost, site)
    giver, taker = (home, outpost) if count > 0 else (outpost, home)
    hands = judge.fittest_first(giver, site)
    hands = judge.with_households(hands if count >= 0 else hands[::-1], abs(count))
    hands = hands if count >= 0 else hands[::-1]
    if hands:
        names = parties.names_of(hands)
        giver.tell(
            events.HandsMoved(members=names, outpost=outpost.name, home=count < 0, cause=cause)
        )
        cargo = Cargo(judge.food_for(giver, len(hands)))
        party = outfit(giver, hands, "", effort_between(giver, taker), cargo, 0)
        porters.make_for(party, taker, SETTLING, outpost.name)


def found_at(home: Place, site: Site) -> None:
    content = home.content
    heads = min(judge.crew_for(content, site), judge.hands_for_outposts(home))
    hands = judge.with_households(judge.fittest_first(home, site), heads)
    name = name_for(home, hands)
    item = judge.product_of(content, site).name
    names = parties.names_of(hands)
    home.tell(events.OutpostPlanned(members=names, outpost=name, site=site.name, item=item))
    party = outfit_founders(home, hands, name, site.at, site)
    party.purpose, party.useful_on = site.name, home.day
    journey = Journey(to=site.at, goal=name, founding=True, errand=SETTLING)
    parties.set_out(party, journey, home.day + 1)


def outfit_founders(
    giver: Place, hands: list[Settler], name: str, at: str, site: Site | None
) -> Place:
    """With their share of the food and the coin, and with tools for the land at that hex."""
    heads, reserve = len(hands), giver.content.scenario.policy.treasury_reserve
    effort = parties.way_between(giver.world, giver.at, at).effort
    cargo = Cargo(judge.food_for(giver, heads), judge.tools_for(giver, site, heads))
    coin = min(giver.store.coin // len(giver.present), reserve)
    return outfit(giver, hands, name, effort, cargo, coin * heads)


def name_for(home: Place, hands: list[Settler]) -> str:
    """One of the scenario's that nothing else has, if there is such a one."""
    world, names = home.world, list(home.content.scenario.names.outposts)
    leaders = open_names(world, parties.names_of(hands))
    if leaders:
        names = [name.replace("{leader}", leaders[0].split()[0]) for name in names]
    taken = names_in_use(world)
    free = [name for name in names if "{leader}" not in name and not find(name, taken)]
    if not free:
        return parties.free_name(world, f"{leaders[0]}'s camp" if leaders else "New Camp")
    return free[home.dice_for("outpost").below(len(free))]


def outfit(
    giver: Place, hands: list[Settler], name: str, effort: int, cargo: Cargo, coin: int
) -> Place:
    """A party of people who are moving for good."""
    bearers = bearers_for(giver, hands, effort, 0, len(hands))
    bearers.load_to_the_limit()
    for need in giver.content.needs:  # their share of it, for their first days
        share = giver.store.count(need.item) * len(hands) // max(1, len(giver.present))
        first = units_for(need.reserve, len(hands), need.daily)
        for_the_road = dict(bearers.road_needs(bearers.days)).get(need.item, 0)
        cargo.welcome.append((need.item, max(0, min(share - for_the_road, first))))
    party = parties.party_of(giver.world, hands, name)
    porters.load_up(party, giver, bearers, cargo, coin)
    return party


def withdraw(outpost: Place, cause: str) -> None:
    """If the colony founded it, porters will fetch what is left there and is worth it."""
    world = outpost.world
    site = world.sites.get(outpost.purpose)
    give_up(outpost, cause, outpost.day + 1)
    if site is not None and outpost.name in world.places:
        world.places[outpost.name].purpose = site.name


def give_up(outpost: Place, cause: str, morning: int) -> None:
    """Its people walk home with what they can carry. Whoever is away from it will come home too.

    With no `cause` it is the GM's doing, and then the colony shuns all the land that it worked.
    """
    world = outpost.world
    for site in world.sites.values():
        if site.at == outpost.at or (site.place == outpost.name and not cause):
            site.given_up_on = morning
    call_back(outpost, morning)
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


def call_back(outpost: Place, morning: int) -> None:
    """Whoever the colony has sent there turns for home."""
    world = outpost.world
    for party in errands_of(outpost, PORTERS) + errands_of(outpost, SETTLING):
        old = party.journey
        if old.to == outpost.at:
            journey = Journey(to=world.home.at, goal="home", errand=old.errand, serves=old.serves)
            parties.set_out(party, journey, morning)


def pack_up(outpost: Place, party: Place) -> None:
    """The coin, then food that keeps, then whatever is worth most for its load."""
    content = outpost.content
    room = sum([limit_of(content, s) - load_of(content, s) for s in party.settlers])
    outpost.ledger.pay(outpost.store, party.store, outpost.store.coin)
    effort = effort_between(outpost, outpost.world.home)
    if content.needs and effort:
        bearers = porters.bearers_of(party, effort, True)
        for item, count in bearers.road_needs(bearers.days):
            room -= porters.take(party, outpost, [(item, count)])
    goods = content.held(outpost.store)
    goods.sort(key=lambda pair: (not pair[0].meals, -100 * pair[0].cost // max(1, pair[0].load)))
    for item, count in goods:
        taken = min(count, max(0, room) // item.load) if item.load else count
        outpost.ledger.move(outpost.store, party.store, item, taken)
        room -= taken * item.load
