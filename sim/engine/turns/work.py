"""A settler's day of work."""

from sim.agents.choosing import choose_challenges
from sim.agents.survey import buildable, hidden_sites
from sim.core.dice import DANGER, WEAR, WHIM, WORK, Dice
from sim.engine import store
from sim.engine.building import put_in_labour
from sim.engine.health import lay_up
from sim.engine.turns.assignment import describe
from sim.engine.turns.crafting import craft
from sim.rules.checks import check
from sim.rules.food import hunger_penalty
from sim.rules.gathering import gathered
from sim.world.goods import Item
from sim.world.jobs import BUILD, GATHER, LABOUR, REST, Job
from sim.world.places import Site
from sim.world.settler import Settler
from sim.world.world import World


def work(world: World, settler: Settler) -> None:
    job = settler.job
    activity = job.activity
    kind = activity.kind
    if kind == REST or (settler.shirks and idles(world, settler)):
        settler.appetite = world.player_meal if settler.player else world.rest_meal
        return
    settler.appetite = world.work_meal
    dice = settler.dice
    if kind == LABOUR:
        pay_wage(world, settler, job, {})
    else:
        dice.aim(world.day, WORK)
        bonus = bonus_for(world, settler, job)
        trained = activity.name in settler.trained
        if job.recipe is not None:
            challenges = choose_challenges(world, settler, job, bonus, trained)
            product, units = craft(world, settler, job, dice, bonus, challenges)
            store.sell(world, settler, product, units)
        elif kind == GATHER:
            product, units = gather(world, settler, job, dice, bonus)
            store.sell(world, settler, product, units)
        elif kind == BUILD:
            build(world, settler, job, check(dice, world.checks, bonus, trained))
        else:
            scout(world, settler, job, check(dice, world.checks, bonus, trained))
    tool = activity.tool
    if tool is not None and tool.breaks and dice.risks(world.day, WEAR, tool.breaks):
        break_tool(world, settler, tool)
    if activity.danger and dice.risks(world.day, DANGER, activity.danger * settler.danger // 100):
        lay_up(world, settler, activity.spec.injury or "", 0, activity.name, world.day + 1)


def bonus_for(world: World, settler: Settler, job: Job) -> int:
    """Ability, and all that today adds to it."""
    activity = job.activity
    bonus = settler.abilities[activity.ability] + job.bonus
    if activity.tool is not None:
        bonus += activity.without_tool if settler.tool_from is None else activity.with_tool
    if settler.hunger:
        bonus += hunger_penalty(world.rules.hunger, settler.hunger)
    return bonus


def idles(world: World, settler: Settler) -> bool:
    if settler.ordered is not None or settler.hunger or settler.job.need.desperate:
        return False
    if not settler.dice.risks(world.day, WHIM, settler.shirks):
        return False
    if world.ledger.listening:
        world.ledger.tell("idled", {"who": settler.name, **describe(settler.job)})
    return True


def gather(world: World, settler: Settler, job: Job, dice: Dice, bonus: int) -> tuple[Item, int]:
    activity, product, site = job.activity, job.product, job.site
    assert product is not None
    result = check(dice, world.checks, bonus, activity.name in settler.trained)
    units = found = gathered(dice, result, activity.per, activity.prizes)
    if site is not None:
        if found > site.stock:
            units = found = site.stock
        if site.far and product.load:
            units = min(found, carried(world, settler, product))
        site.stock -= units
    world.ledger.bring("world:land", settler, product, units)
    if world.ledger.listening:
        fields: dict[str, object] = {"who": settler.name, **describe(job), "dice": dice.seen}
        fields.update(bonus=bonus, check=result, count=units)
        if found > units:
            fields["left_behind"] = found - units
        world.ledger.tell(activity.event, fields)
    return product, units


def carried(world: World, settler: Settler, product: Item) -> int:
    """The units that they can bring home from far."""
    load = world.rules.load
    return max(0, load.carry + load.per_strength * settler.abilities["str"]) // product.load


def pay_wage(world: World, settler: Settler, job: Job, fields: dict[str, object]) -> None:
    activity = job.activity
    store.credit(world, settler, activity.wage)
    if world.ledger.listening:
        fields = {"who": settler.name, **describe(job), **fields, "wage": activity.wage}
        world.ledger.tell(activity.event, fields)


def build(world: World, settler: Settler, job: Job, result: int) -> None:
    building = job.building
    assert building is not None
    points = min(max(0, result), buildable(world, building))
    repair = building.damaged > 0
    finished = put_in_labour(world, building, points)
    fields: dict[str, object] = {}
    if world.ledger.listening:
        fields = {"dice": settler.dice.seen, "check": result, "points": points, "repair": repair}
    pay_wage(world, settler, job, fields)
    if finished:
        world.raised = True
        event = "building_repaired" if repair else "building_finished"
        fields = {"building": building.name, "standing": building.standing, "count": finished}
        world.ledger.tell(event, fields)


def scout(world: World, settler: Settler, job: Job, result: int) -> None:
    hidden = hidden_sites(world)
    clue = bool(hidden) and result >= world.land.clue
    fields: dict[str, object] = {}
    if world.ledger.listening:
        fields = {"dice": settler.dice.seen, "check": result, "clue": clue}
    pay_wage(world, settler, job, fields)
    if clue:
        site = hidden[settler.dice.below(len(hidden))]
        site.clues += 1
        if site.clues >= site.spec.hidden:
            discover(world, site, settler.name)


def discover(world: World, site: Site, who: str) -> None:
    site.known = True
    site.clues = 0
    if world.ledger.listening:
        fields: dict[str, object] = {"site": site.name, "activity": site.spec.activity}
        world.ledger.tell("discovered", {"who": who, **fields} if who else fields)


def break_tool(world: World, settler: Settler, tool: Item) -> None:
    owner = settler.tool_from
    if owner is not None and owner.count(tool):
        world.ledger.use(owner, "world:broken", tool, 1)
        if world.ledger.listening:
            left = sum([account.count(tool) for account in [world.store, *world.settlers]])
            world.ledger.tell("tool_broke", {"who": settler.name, "item": tool.name, "left": left})
