"""The day's two turns."""

from typing import Final

from sim import events
from sim.core.dice import HEALTH, Purpose
from sim.core.units import WHOLE
from sim.engine import health, markets, store
from sim.engine.building import read_buildings
from sim.engine.folk.turn import live
from sim.engine.fortune import end_fortunes
from sim.engine.road import porters
from sim.engine.road.camp import feed_animals, party_day
from sim.engine.road.march import has_arrived
from sim.engine.road.outposts import see_to_outposts
from sim.engine.road.parties import clear_away, end_journey
from sim.engine.turns import morning, supper
from sim.engine.turns.assignment import assign_work
from sim.engine.turns.budget import pay_budget, set_amounts
from sim.engine.turns.council import hold_council
from sim.engine.turns.growth import see_to_growth
from sim.engine.turns.needs import meet_needs
from sim.engine.turns.review import review
from sim.engine.turns.trade import go_to_market
from sim.engine.turns.work import work
from sim.rules.food import starves
from sim.world.entities import PARTY
from sim.world.measures import has_struck
from sim.world.people.settler import Settler
from sim.world.places.place import Place
from sim.world.world import World

STARVATION: Final = Purpose("starvation")


def daytime(world: World) -> None:
    for place in list(world.places.values()):
        if place.settled:
            working_day(place)
        elif place.journey.errand and place.journey.marching:
            porters.errand_day(place)
        elif place.kind == PARTY:
            party_day(place)


def evening(world: World) -> None:
    set_amounts(world)
    for place in world.places.values():
        night(place)
    if len(world.places) > 1:
        for place in list(world.places.values()):
            if (
                place.kind == PARTY
                and place.settlers
                and place.journey.marching
                and has_arrived(place)
            ):
                arrive(place)
        clear_away(world)
    if world.atlas is not None:
        see_to_outposts(world)
    see_to_growth(world)
    if has_struck(world.home, "empty_treasury"):
        world.mark("empty_treasury")


def arrive(party: Place) -> None:
    if party.journey.errand:
        porters.finish_errand(party)
    else:
        end_journey(party)


def working_day(place: Place) -> None:
    """Take stock, choose, work and trade."""
    morning.regrow(place)
    morning.take_census(place)
    council_day = place.day >= place.council_on
    if council_day:
        hold_council(place)
    for market in place.markets:
        if market.traded:
            markets.reprice(place, market)
    if place.content.town and not place.name:
        store.trade_with_town(place)
        morning.take_census(place)
    morning.set_rations(place)
    settlers = morning.in_todays_order(place)
    if place.conditions.children:
        settlers = morning.let_children_play(place, settlers)
    assign_work(place, settlers, council_day)
    for settler in settlers:
        work(place, settler)
    if place.raised:
        place.raised = False
        read_buildings(place)
    go_to_market(place, settlers, council_day)


def night(place: Place) -> None:
    """Eat, pay, and see who gets through the night."""
    day, settled = place.day, place.settled
    if settled:
        supper.slaughter(place)
        supper.pool_food(place)
        light_fires(place)
    has_needs = len(place.content.needs) > 0
    if has_needs:
        meet_needs(place)
    indoors, outdoors = health.illness_risk(place, True), health.illness_risk(place, False)
    every = place.content.reckoning_every
    # A famine begins with people some days hungry, and lasts until nobody is one day hungry.
    famine_hunger = 100 if place.famine else 100 * place.content.rules.hunger.famine_after
    famished = at_risk = 0
    for settler in supper.queue(place, morning.in_todays_order(place)):
        if settler.gone:  # with their household, this very night
            continue
        hunger = settler.hunger
        food_bill = supper.eat(place, settler)
        if settler.meals:
            supper.spoil_pack(place, settler)
        if settler.player:
            continue
        if settled and not settler.child:
            pay_budget(place, settler, food_bill)
        at_risk += 1
        risk = indoors if settler.housed else outdoors
        if settler.hunger:
            risk += place.content.illness_per_hunger * settler.hunger // 100
            famished += int(settler.hunger >= famine_hunger)
            if settler.hunger > hunger and starve(place, settler, hunger):
                continue
        if has_needs and settler.without:
            risk += health.risk_of_lacks(place.content.illness_per_lack, settler)
        if risk and settler.dice.risks(day, HEALTH, risk) and not settler.ailment:
            health.fall_ill(place, settler)
        if (day + settler.number) % every == 0 and settled and not settler.child:
            review(place, settler)
    if len(place.present) < len(place.settlers):
        for settler in place.settlers:
            if settler.away and not settler.gone:
                supper.eat_away(place, settler)
    if place.kind == PARTY:
        feed_animals(place)
    supper.spoil_store(place)
    place.world.settler_days += len(place.settlers)
    if settled:
        watch_for_famine(place, famished, at_risk)
    health.close_ranks(place)
    if place.content.households is not None:
        live(place, place.content.households)
    if place.fortunes:
        end_fortunes(place)


def starve(place: Place, settler: Settler, before: int) -> bool:
    rules = place.content.rules.hunger
    settler.dice.aim(place.day, STARVATION)
    if not starves(settler.dice, rules, before, settler.hunger, settler.abilities["con"]):
        return False
    if health.spared(place, settler):
        settler.hunger = before
        return False
    health.die(
        place,
        settler,
        events.Died(who=settler.name, cause="starvation", hunger=settler.hunger // 100),
    )
    return True


def light_fires(place: Place) -> None:
    wanted = 0
    if place.content.fuel and place.conditions.cold:
        wanted = -(
            -len(place.present) * place.conditions.cold * place.content.rules.cold.burn // WHOLE
        )
    short = wanted
    for fuel in place.content.fuel if wanted else []:
        burned = min(short, place.store.count(fuel))
        place.ledger.use(place.store, "world:burned", fuel, burned)
        short -= burned
    fireless = 2 * short > wanted  # half the fuel still makes a fire
    if place.ledger.listening:
        if short < wanted:
            place.tell(events.BurnedFuel(cold=place.conditions.cold))
        if fireless and not place.fireless:
            place.tell(events.FiresWentOut(cold=place.conditions.cold))
    place.fireless = fireless


def watch_for_famine(place: Place, famished: int, at_risk: int) -> None:
    widespread = famished * WHOLE >= at_risk * place.content.rules.hunger.famine_share
    famine = famished > 0 and (widespread or place.famine)
    if famine:
        place.mark("famine")
    if famine != place.famine:
        place.famine = famine
        if famine or at_risk:
            kind = events.FamineBegan if famine else events.FamineEnded
            place.tell(kind(hungry=famished))
