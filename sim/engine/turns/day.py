"""The day's two turns."""

from typing import Final

from sim.core.dice import HEALTH, Purpose
from sim.core.units import WHOLE
from sim.engine import health, markets, store
from sim.engine.building import hold_council, read_buildings
from sim.engine.fortune import end_fortunes
from sim.engine.turns import morning, supper
from sim.engine.turns.assignment import muster
from sim.engine.turns.budget import pay_budget, set_amounts
from sim.engine.turns.review import reckon
from sim.engine.turns.trade import go_to_market
from sim.engine.turns.work import work
from sim.rules.food import starves
from sim.world.settler import Settler
from sim.world.world import World

STARVATION: Final = Purpose("starvation")


def daytime(world: World) -> None:
    """Take stock, choose, work and trade."""
    morning.regrow(world)
    morning.take_census(world)
    council_day = world.day >= world.colony.council_on
    if council_day:
        hold_council(world)
    for market in world.markets:
        if market.traded:
            markets.reprice(world, market)
    if world.town:
        store.trade_with_town(world)
        morning.take_census(world)
    morning.set_rations(world)
    settlers = morning.in_todays_order(world)
    muster(world, settlers, council_day)
    for settler in settlers:
        work(world, settler)
    if world.raised:
        world.raised = False
        read_buildings(world)
    go_to_market(world, settlers, council_day)


def evening(world: World) -> None:
    """Eat, pay, and see who gets through the night."""
    day = world.day
    supper.slaughter(world)
    supper.pool_food(world)
    set_amounts(world)
    light_fires(world)
    indoors, outdoors = health.illness_risk(world, True), health.illness_risk(world, False)
    every = world.reckoning_every
    # A famine begins with people some days hungry, and lasts until nobody is one day hungry.
    famine_hunger = 100 if world.colony.famine else 100 * world.rules.hunger.famine_after
    famished = at_risk = 0
    for settler in supper.queue(world, morning.in_todays_order(world)):
        hunger = settler.hunger
        food_bill = supper.eat(world, settler)
        if settler.meals:
            supper.spoil_pack(world, settler)
        if settler.player:
            continue
        pay_budget(world, settler, food_bill)
        at_risk += 1
        risk = indoors if settler.housed else outdoors
        if settler.hunger:
            risk += world.illness_per_hunger * settler.hunger // 100
            famished += int(settler.hunger >= famine_hunger)
            if settler.hunger > hunger and starve(world, settler, hunger):
                continue
        if risk and settler.dice.risks(day, HEALTH, risk) and not settler.ailment:
            health.fall_ill(world, settler)
        if (day + settler.number) % every == 0:
            reckon(world, settler)
    supper.spoil_store(world)
    world.colony.settler_days += len(world.settlers)
    watch_for_famine(world, famished, at_risk)
    health.close_ranks(world)
    if world.colony.fortunes:
        end_fortunes(world)
    if world.store.coin < max(1, len(world.settlers)):
        world.mark("empty_treasury")


def starve(world: World, settler: Settler, before: int) -> bool:
    rules = world.rules.hunger
    settler.dice.aim(world.day, STARVATION)
    if not starves(settler.dice, rules, before, settler.hunger, settler.abilities["con"]):
        return False
    if health.spared(world, settler):
        settler.hunger = before
        return False
    health.die(world, settler, "starvation", {"hunger": settler.hunger // 100})
    return True


def light_fires(world: World) -> None:
    colony = world.colony
    wanted = 0
    if world.fuel and world.conditions.cold:
        wanted = -(-len(world.present) * world.conditions.cold * world.rules.cold.burn // WHOLE)
    short = wanted
    for fuel in world.fuel if wanted else []:
        burned = min(short, world.store.count(fuel))
        world.ledger.use(world.store, "world:burned", fuel, burned)
        short -= burned
    fireless = 2 * short > wanted  # half the fuel still makes a fire
    if world.ledger.listening:
        if short < wanted:
            world.ledger.tell("burned_fuel", {"cold": world.conditions.cold})
        if fireless and not colony.fireless:
            world.ledger.tell("fires_went_out", {"cold": world.conditions.cold})
    colony.fireless = fireless


def watch_for_famine(world: World, famished: int, at_risk: int) -> None:
    colony = world.colony
    widespread = famished * WHOLE >= at_risk * world.rules.hunger.famine_share
    famine = famished > 0 and (widespread or colony.famine)
    if famine:
        world.mark("famine")
    if famine != colony.famine:
        colony.famine = famine
        if famine or at_risk:
            world.ledger.tell("famine_began" if famine else "famine_ended", {"hungry": famished})
