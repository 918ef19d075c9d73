"""Every few days a settler looks at their savings, their belongings and their lot."""

from typing import Final

from sim.agents.buying import next_wish
from sim.agents.grievances import grievances_of
from sim.agents.larder import in_lean_season
from sim.core.dice import RECKONING
from sim.core.units import WHOLE
from sim.engine import store
from sim.engine.health import leave
from sim.engine.turns.budget import draw
from sim.engine.turns.trade import shop_for_wish
from sim.world.jobs import LABOUR, REST
from sim.world.settler import Settler
from sim.world.world import World

PASSING: Final = ("debt", "no roof")  # grievances that nobody leaves over once they are mended


def reckon(world: World, settler: Settler) -> None:
    settler.dice.aim(world.day, RECKONING)
    wear_out(world, settler)
    learn(world, settler)
    if settler.tally:
        store.redeem(world, settler, settler.tally, world.census.coin_kept)
    review_pots(world, settler)
    if settler.wish:
        shop_for_wish(world, settler)
    live_well(world, settler)
    policy = world.scenario.policy
    if settler.arrears > world.arrears_limit:
        if policy.arrears == "forgive":
            world.ledger.tell("forgiven", {"who": settler.name, "amount": settler.arrears})
            settler.arrears = 0
        elif policy.arrears == "expel" and can_travel(world, settler):
            leave(world, settler, "expelled for debt")
            return
    if world.rules.discontent.leave_at:
        weigh_lot(world, settler)


def wear_out(world: World, settler: Settler) -> None:
    """One belonging at most, each by its own share of the risk."""
    span = WHOLE * world.reckoning_every
    risk = 0
    for name in settler.goods:
        lasts = world.item(name).lasts
        risk += span // lasts if lasts else 0
    if settler.dice.chance(risk):
        items = [world.item(name) for name in sorted(settler.goods)]
        worn = items[settler.dice.weighted([span // i.lasts if i.lasts else 0 for i in items])]
        world.ledger.use(settler, "world:worn", worn, 1)
        world.ledger.tell("wore_out", {"who": settler.name, "item": worn.name})


def learn(world: World, settler: Settler) -> None:
    rules, activity = world.rules.people, settler.job.activity
    if not rules.learn_days or activity.kind in (REST, LABOUR) or activity.name in settler.trained:
        return
    days = min(world.reckoning_every, world.day + 1 - settler.since)
    days += settler.practice.pop(activity.name, 0)
    # Each further trade takes as long again.
    if days < rules.learn_days * (1 + len(settler.trained)):
        settler.practice[activity.name] = days
    else:
        settler.trained.append(activity.name)
        world.ledger.tell("learned", {"who": settler.name, "activity": activity.name})


def review_pots(world: World, settler: Settler) -> None:
    """Free what a pot does not need or a heavy debt does, and settle on something to buy."""
    settler.wish = ""
    debt = settler.arrears if 3 * settler.arrears > world.arrears_limit else 0
    for line in world.lines:
        if debt and line.pot:  # what is freed goes on the arrears tomorrow
            debt -= draw(settler, line.name, debt)
        saved = settler.pots.get(line.name, 0) if line.pot else 0
        if not saved:
            continue
        if line.food:
            enough = world.census.cushion * line.today // max(1, world.budget)
            draw(settler, line.name, max(0, saved - enough))
        elif line.buys:
            draw(settler, line.name, max(0, saved - world.rules.people.pot_limit * line.dearest))
            if not settler.wish and saved >= line.cheapest:
                wish = next_wish(world, settler, line)
                settler.wish = "" if wish is None else wish.name


def live_well(world: World, settler: Settler) -> None:
    """Money past a double cushion goes on feasts, drink and a better bed: back to the treasury."""
    spare = settler.wealth() - settler.put_by - 2 * world.census.cushion * settler.cushion // 100
    if spare <= 0 or settler.hunger or settler.arrears:
        return
    if amount := spare * world.rules.people.live_well // WHOLE:
        store.charge(world, settler, amount)
        if world.ledger.listening:
            world.ledger.tell("lived_well", {"who": settler.name, "amount": amount})


def can_travel(world: World, settler: Settler) -> bool:
    return world.conditions.travel and not in_lean_season(world) and not settler.ailment


def weigh_lot(world: World, settler: Settler) -> None:
    """Grievances build up and fade. Past their patience people think of leaving, and some do."""
    rules = world.rules.discontent
    grievances = grievances_of(world, settler)
    if not grievances and not settler.discontent:
        return
    lingering = settler.discontent * rules.lingers // WHOLE
    added = 0
    worst = (settler.discontent - lingering) // 4  # a trifle does not displace an old grievance
    for grievance, weight in grievances:
        added += weight
        if weight > worst:
            settler.grievance, worst = grievance, weight
    settler.discontent = max(0, lingering + added - world.conditions.comfort)
    if not settler.discontent:
        settler.grievance = ""
    restless = 100 * settler.discontent >= rules.leave_at * settler.patience
    if restless and settler.restless:
        mended = settler.grievance in PASSING and settler.grievance not in dict(grievances)
        if not mended and can_travel(world, settler) and settler.dice.chance(rules.leave_chance):
            leave(world, settler, settler.grievance)
    elif restless != settler.restless:
        settler.restless = restless
        event = "grew_restless" if restless else "settled_down"
        world.ledger.tell(event, {"who": settler.name, "cause": settler.grievance})
