"""A settler's day of work."""

from sim import events
from sim.agents.choosing import choose_challenges
from sim.agents.survey import buildable, hidden_sites
from sim.core.dice import DANGER, WEAR, WHIM, WORK, Dice
from sim.engine import store
from sim.engine.building import put_in_labour
from sim.engine.health import lay_up
from sim.engine.road.land import discover, has_more_to_see, scout_around
from sim.engine.turns.assignment import describe
from sim.engine.turns.crafting import craft
from sim.rules.checks import check
from sim.rules.food import hunger_penalty
from sim.rules.gathering import gathered
from sim.rules.travel import light_load
from sim.world.effects import lack_penalty
from sim.world.entries import BUILD, GATHER, LABOUR, REST
from sim.world.goods import Item
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job
from sim.world.places.place import Place


def work(place: Place, settler: Settler) -> None:
    job = settler.job
    activity = job.activity
    kind = activity.kind
    if kind == REST or (settler.shirks and idles(place, settler)):
        settler.appetite = place.content.player_meal if settler.player else place.content.rest_meal
        return
    settler.appetite = place.content.work_meal
    dice = settler.dice
    if kind == LABOUR:
        labour(place, settler, job)
    else:
        dice.aim(place.day, WORK)
        bonus = bonus_for(place, settler, job)
        trained = activity.name in settler.trained
        if job.recipe is not None:
            challenges = choose_challenges(place, settler, job, bonus, trained)
            product, units = craft(place, settler, job, dice, bonus, challenges)
            store.sell(place, settler, product, units)
        elif kind == GATHER:
            product, units = gather(place, settler, job, dice, bonus)
            store.sell(place, settler, product, units)
        elif kind == BUILD:
            build(place, settler, job, dice, check(dice, place.content.checks, bonus, trained))
        else:
            scout(place, settler, job, dice, check(dice, place.content.checks, bonus, trained))
    tool = activity.tool
    if tool is not None and tool.breaks and dice.risks(place.day, WEAR, tool.breaks):
        break_tool(place, settler, tool)
    if activity.danger and dice.risks(place.day, DANGER, activity.danger * settler.danger // 100):
        lay_up(place, settler, activity.spec.injury or "", 0, activity.name, place.day + 1)


def bonus_for(place: Place, settler: Settler, job: Job) -> int:
    """Ability, and all that today adds to it."""
    activity = job.activity
    bonus = settler.abilities[activity.ability] + job.bonus
    if activity.tool is not None:
        bonus += activity.without_tool if settler.tool_from is None else activity.with_tool
    if settler.hunger and not settler.player:
        bonus += hunger_penalty(place.content.rules.hunger, settler.hunger)
    if settler.without and not settler.player:
        bonus += sum(lack_penalty(need, settler) for need in place.content.needs)
    return bonus


def idles(place: Place, settler: Settler) -> bool:
    if settler.ordered is not None or settler.hunger or settler.job.need.desperate:
        return False
    if not settler.dice.risks(place.day, WHIM, settler.shirks):
        return False
    if place.ledger.listening:
        place.tell(events.Idled(who=settler.name, **describe(settler.job)))
    return True


def gather(place: Place, settler: Settler, job: Job, dice: Dice, bonus: int) -> tuple[Item, int]:
    activity, product, site = job.activity, job.product, job.site
    assert product is not None
    result = check(dice, place.content.checks, bonus, activity.name in settler.trained)
    units = found = gathered(dice, result, activity.per, activity.prizes)
    if site is not None:
        if found > site.stock:
            units = found = site.stock
        if job.far and product.load:
            units = min(found, carried(place, settler, product))
        site.stock -= units
    place.ledger.bring("world:land", settler, product, units)
    if place.ledger.listening:
        haul = events.Gathered(
            event=activity.event,
            who=settler.name,
            **describe(job),
            dice=dice.seen,
            bonus=bonus,
            check=result,
            count=units,
            left_behind=found - units,
        )
        place.tell(haul)
    return product, units


def carried(place: Place, settler: Settler, product: Item) -> int:
    """The units that they can bring home from far."""
    return light_load(place.content.rules.load, settler.abilities["str"]) // product.load


def labour(place: Place, settler: Settler, job: Job) -> None:
    event, wage = job.activity.event, job.activity.wage
    store.credit(place, settler, wage)
    if place.ledger.listening:
        place.tell(events.Laboured(event=event, who=settler.name, **describe(job), wage=wage))


def pay_wage(place: Place, settler: Settler, job: Job) -> int:
    wage = 0 if settler.player or not place.settled else job.activity.wage
    store.credit(place, settler, wage)
    return wage


def build(place: Place, settler: Settler, job: Job, dice: Dice, result: int) -> None:
    building = job.building
    assert building is not None
    points = min(result if result > 0 else 0, buildable(place, building))
    repair = building.damaged > 0
    finished = put_in_labour(place, building, points)
    wage = pay_wage(place, settler, job)
    if place.ledger.listening:
        built = events.Built(
            event=job.activity.event,
            who=settler.name,
            **describe(job),
            dice=dice.seen,
            check=result,
            points=points,
            repair=repair,
            wage=wage,
        )
        place.tell(built)
    if finished:
        place.raised = True
        kind = events.BuildingRepaired if repair else events.BuildingFinished
        place.tell(kind(building=building.name, standing=building.standing, count=finished))


def scout(place: Place, settler: Settler, job: Job, dice: Dice, result: int) -> None:
    good_day = result >= place.content.land.clue
    hidden = hidden_sites(place) if good_day else []
    clue = len(hidden) > 0
    wage = pay_wage(place, settler, job)
    if place.ledger.listening:
        scouted = events.Scouted(
            event=job.activity.event,
            who=settler.name,
            **describe(job),
            dice=dice.seen,
            check=result,
            clue=clue,
            saw=good_day and has_more_to_see(place),
            wage=wage,
        )
        place.tell(scouted)
    if good_day:
        scout_around(place, settler.name)
    if clue:
        site = hidden[dice.below(len(hidden))]
        site.clues += 1
        if site.clues >= site.spec.hidden:
            discover(place, site, settler.name)


def break_tool(place: Place, settler: Settler, tool: Item) -> None:
    owner = settler.tool_from
    if owner is not None and owner.count(tool):
        place.ledger.use(owner, "world:broken", tool, 1)
        if place.ledger.listening:
            left = sum([account.count(tool) for account in [place.store, *place.settlers]])
            place.tell(events.ToolBroke(who=settler.name, item=tool.name, left=left))
