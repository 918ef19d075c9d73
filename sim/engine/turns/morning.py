"""The morning: the land regrows, and the colony takes stock."""

from sim.agents import larder
from sim.agents.council import net_treasury, treasury_reserve
from sim.core.dice import BASE, WHIM
from sim.core.units import per_cent
from sim.world.jobs import REST
from sim.world.settler import Settler
from sim.world.world import World


def regrow(world: World) -> None:
    day = world.day
    for site in world.sites:
        if site.stock != site.full:
            # Fractions of a unit add up over the days without being kept.
            grown = site.regrowth * day // 100 - site.regrowth * (day - 1) // 100
            site.stock = min(site.full, site.stock + grown)


def take_census(world: World) -> None:
    census, policy, heads = world.census, world.scenario.policy, len(world.present)
    food = world.store.meals
    owed = resting = 0
    for settler in world.present:
        food += settler.meals
        owed += settler.tally
        if settler.job.activity.kind == REST and not settler.player:
            resting += 1
    census.food, census.owed = food, owed
    census.appetite = heads * world.work_meal - resting * (world.work_meal - world.rest_meal)
    census.food_goal = larder.food_goal(world)
    census.coin_kept = policy.coin_kept * heads
    lean = larder.in_lean_season(world)
    census.lean_times = larder.food_is_low(world) or (lean and food < census.food_goal)
    # Half of a lean season's costs are wanted in hand as it comes near.
    saving_for = max(0, larder.lean_days(world) - larder.days_to_prepare(world) // 2) // 2
    census.cushion = world.budget * (world.rules.work.cushion + saving_for)
    net, reserve = net_treasury(world), max(1, treasury_reserve(world))
    census.wages = world.dues * heads * max(0, min(net, reserve)) // reserve
    census.wages += max(0, net - reserve) // world.rules.work.surplus_days


def set_rations(world: World) -> None:
    policy = world.scenario.policy
    stretched = larder.stretched_ration(world)
    # It is neither begun for one bad day nor lifted for one good one.
    rationing = stretched < (115 if world.colony.rationing else 90)
    if rationing != world.colony.rationing:
        world.colony.rationing = rationing
        if world.ledger.listening:
            event = "rationing_began" if rationing else "rationing_ended"
            world.ledger.tell(event, {"food_days": world.food_days()})
    world.census.ration = per_cent(policy.rations)
    if rationing:
        short = max(per_cent(policy.short_rations), min(90, stretched))
        world.census.ration = min(world.census.ration, short)


def in_todays_order(world: World) -> list[Settler]:
    """The same ring of people, begun at a new place each day."""
    world.dice.aim(world.day, WHIM)
    first = len(world.present) * world.dice.digit() // BASE
    return world.present[first:] + world.present[:first]
