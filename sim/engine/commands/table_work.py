"""What somebody did at the table: a day's work with real dice, a purchase or a sale.

A refusal may come part way, as when a die is missing. The game is then dropped, and not recorded.
"""

from collections.abc import Sequence

from sim.agents import choosing
from sim.agents.survey import buildable, can_be_done, survey
from sim.core.dice import Dice, Purpose, RealDice
from sim.core.errors import Refusal
from sim.core.matching import either, match
from sim.core.units import Money
from sim.engine import building
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import (
    called,
    check_at_hand,
    find_account,
    find_item,
    find_settler,
    open_market,
    place_holding,
    require,
    store_for,
)
from sim.engine.folk import memory
from sim.engine.road import parties
from sim.engine.road.camp import jobs_here
from sim.engine.turns import trade
from sim.engine.turns.crafting import craft
from sim.engine.turns.work import bonus_for, build, gather, scout
from sim.rules.checks import check
from sim.scenario.model.commands import Buy, Labour, Trade, Work
from sim.world.entries import CRAFT, GATHER, PRESERVE, SCOUT, Activity
from sim.world.goods import Account, Item
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job
from sim.world.places.market import Market
from sim.world.places.place import Place
from sim.world.setup import stand_in_for_the_wilds
from sim.world.world import World

ROLLED_AT_THE_TABLE = (GATHER, CRAFT, PRESERVE, SCOUT)


def jobs_named(place: Place, activity: Activity, makes: str | None, site: str | None) -> list[Job]:
    """An activity's jobs, narrowed by a recipe or product, or by a site."""
    jobs = place.work.jobs_of[activity.name] if place.settled else jobs_here(place, activity)
    if makes:
        products = [job.product.name for job in jobs if job.product is not None]
        names = dict.fromkeys([job.recipe.name for job in jobs if job.recipe] + products)
        makes = match(makes, names, f"thing to {activity.name}")
        jobs = [
            j for j in jobs if makes in (j.recipe and j.recipe.name, j.product and j.product.name)
        ]
    if site:
        site = match(site, [job.site.name for job in jobs if job.site], f"place to {activity.name}")
        jobs = [job for job in jobs if job.site is not None and job.site.name == site]
    return jobs


def best_for(place: Place, settler: Settler, jobs: list[Job]) -> Job:
    for job in jobs:
        job.day = -1  # the morning's survey is out of date
        survey(place, job)
    if jobs[0].recipe is None:
        return max(jobs, key=choosing.unasked_appeal)
    stocked = [j for j in jobs if j.recipe and choosing.has_materials(place, settler, j.recipe)]
    if not stocked:
        sets = [[item.name for item, _ in job.recipe.inputs] for job in jobs if job.recipe]
        needs = either(dict.fromkeys(map(" and ".join, sets)))
        others = "the store" if place.settled else "anybody with them"
        raise Refusal(f"That takes {needs}, and neither {settler.name} nor {others} has enough.")
    return max(stocked, key=choosing.unasked_appeal)


def workplace(world: World, settler: Settler) -> Place:
    """Somebody who is away has only their pack, and whatever land they are on."""
    if not settler.away:
        return world.place_of(settler)
    wilds = stand_in_for_the_wilds(world)
    wilds.settlers = wilds.present = [settler]
    return wilds


def dice_for(settler: Settler, faces: Sequence[int], day: int, occasion: Occasion) -> Dice:
    dice = RealDice(faces) if faces else settler.dice
    dice.aim(day, Purpose(f"at the table {occasion.name}"))
    return dice


def check_all_used(dice: Dice, faces: Sequence[int]) -> None:
    if isinstance(dice, RealDice) and dice.faces:
        used = len(faces) - len(dice.faces)
        raise Refusal(f"That day took {used} of the {len(faces)} dice. Leave out the rest.")


def take_tool(place: Place, settler: Settler, activity: Activity) -> None:
    if activity.tool is not None:
        place.lent = place.content.no_staples()
        settler.tool_from = choosing.tool_source(place, settler, activity)
        if activity.needs_tool and settler.tool_from is None:
            raise Refusal(f"To {activity.name}, {settler.name} needs a {activity.tool.name}.")


@handler
def work(command: Work, world: World, occasion: Occasion) -> None:
    """What comes of it stays in their own pack. It costs a party on the road tomorrow's march."""
    settler = find_settler(world, command.who)
    place, site, challenges = workplace(world, settler), command.site, command.challenges
    rolled = [n for n, a in world.content.activities.items() if a.kind in ROLLED_AT_THE_TABLE]
    activity = world.content.activities[match(command.activity, rolled, "activity")]
    named = jobs_named(place, activity, command.makes, site)
    jobs = [job for job in named if site or can_be_done(job)]
    if not jobs:
        raise Refusal(
            f"There is nowhere to {activity.name} where {settler.name} is: "
            "it needs a known site or a building."
        )
    job = best_for(place, settler, jobs)
    take_tool(place, settler, activity)
    dice = dice_for(settler, command.faces, world.day, occasion)
    bonus = bonus_for(place, settler, job) + command.modifier
    if job.recipe is not None:
        untrained = job.specialised and activity.name not in settler.trained
        taken = choosing.challenges_named(list(challenges)) | choosing.UNTRAINED * untrained
        craft(place, settler, job, dice, bonus, taken)
    elif challenges:
        raise Refusal(f"Challenges belong to crafting, not to {activity.name}.")
    elif activity.kind == GATHER:
        gather(place, settler, job, dice, bonus)
    else:
        result = check(dice, world.content.checks, bonus, activity.name in settler.trained)
        scout(place, settler, job, dice, result)
    check_all_used(dice, command.faces)
    memory.after_work(place, settler, job)
    if place.journey.marching:
        place.journey.halts_on = occasion.morning


@handler
def labour(command: Labour, world: World, occasion: Occasion) -> None:
    """They begin one, if none is planned or damaged."""
    settler = find_settler(world, command.who)
    place = parties.settled_at(world, world.place_of(settler))
    if place is None or settler.away:
        raise Refusal(f"{settler.name} can build only at home or at an outpost.")
    project = place.buildings[command.building]
    jobs = [job for need, _ in place.work.building for job in need.jobs if job.building is project]
    if not jobs:
        raise Refusal('Nobody can build: the scenario has no activity with kind = "build".')
    if not project.planned and not project.damaged:
        building.begin(place, project, 1)
    if buildable(place, project) <= 0:
        lacking = either(item.name for item, _ in project.materials if not place.store.count(item))
        raise Refusal(f"The {project.name} is waiting for {lacking or 'materials'} in the store.")
    job = best_for(place, settler, jobs)
    take_tool(place, settler, job.activity)
    dice = dice_for(settler, command.faces, world.day, occasion)
    bonus = bonus_for(place, settler, job) + command.modifier
    result = check(dice, world.content.checks, bonus, job.activity.name in settler.trained)
    build(place, settler, job, dice, result)
    place.raised = False
    building.read_buildings(place)
    check_all_used(dice, command.faces)
    memory.after_work(place, settler, job)


@handler
def bargain(command: Trade, world: World, occasion: Occasion) -> None:
    buying = isinstance(command, Buy)
    person, item = find_account(world, command.who), find_item(world, command.item)
    if command.market is None:
        other = store_for(world, person)
    else:
        other = open_market(world, command.market)
        person = store_for(world, other) if person is world.home.store else person
    count, price = command.count, command.price
    if person is other:
        raise Refusal(f"{called(person)} cannot trade with itself. Name a market.")
    check_at_hand(world, person, other)
    place = place_holding(world, other)
    seller, buyer = (other, person) if buying else (person, other)
    require(world, seller, [(item, count)], 0)
    if price is None:
        price = Money(going_price(place, other, item, count, buying))
    require(world, buyer, [], price)
    trade.deal(place, seller, buyer, item, count, price)


def going_price(place: Place, dealer: Account, item: Item, count: int, buying: bool) -> int:
    if not isinstance(dealer, Market):
        return item.cost * count
    lot = item.lot
    each = dealer.prices.get(item.name, 0) if buying else trade.offer(place, dealer, item)
    if not each:
        raise Refusal(f"{dealer.name} has no price for {item.name}. Give the price agreed.")
    if count % lot:
        raise Refusal(
            f"{dealer.name} deals in {item.name} by lots of {lot}. "
            f"Give a multiple of {lot}, or the price agreed."
        )
    return each * count // lot
