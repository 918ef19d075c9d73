"""What somebody did at the table: a day's work with real dice, a purchase or a sale.

A refusal may come part way, as when a die is missing. The game is then dropped, and not recorded.
"""

from sim.agents import choosing
from sim.agents.survey import can_be_done, survey
from sim.core.dice import Dice, Purpose, RealDice
from sim.core.errors import Refusal
from sim.core.matching import either, match
from sim.core.units import Money
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import (
    called,
    find_account,
    find_item,
    find_settler,
    open_market,
    require,
)
from sim.engine.turns import trade
from sim.engine.turns.crafting import craft
from sim.engine.turns.work import bonus_for, gather
from sim.scenario.model.commands import Buy, Trade, Work
from sim.world.content import CRAFT, GATHER, PRESERVE, Activity
from sim.world.goods import Account, Item
from sim.world.jobs import Job
from sim.world.market import Market
from sim.world.place import Place
from sim.world.settler import Settler
from sim.world.world import World


def jobs_named(place: Place, activity: Activity, makes: str | None, site: str | None) -> list[Job]:
    """An activity's jobs, narrowed by a recipe or product, or by a site."""
    jobs = place.work.jobs_of[activity.name]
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
        raise Refusal(f"That takes {needs}, and neither {settler.name} nor the store has enough.")
    return max(stocked, key=choosing.unasked_appeal)


@handler
def work(command: Work, world: World, occasion: Occasion) -> None:
    """What comes of it stays in their own pack."""
    settler = find_settler(world, command.who)
    place, site = world.place_of(settler), command.site
    faces, challenges = command.faces, command.challenges
    rolled = [n for n, a in place.content.activities.items() if a.kind in (GATHER, CRAFT, PRESERVE)]
    activity = place.content.activities[match(command.activity, rolled, "activity")]
    jobs = [
        job for job in jobs_named(place, activity, command.makes, site) if site or can_be_done(job)
    ]
    if not jobs:
        raise Refusal(f"There is nowhere to {activity.name}: it needs a known site or a building.")
    job = best_for(place, settler, jobs)
    if activity.tool is not None:
        place.lent = place.content.no_staples()
        settler.tool_from = choosing.tool_source(place, settler, activity)
        if activity.needs_tool and settler.tool_from is None:
            raise Refusal(f"To {activity.name}, {settler.name} needs a {activity.tool.name}.")
    real = RealDice(faces)
    dice: Dice = real if faces else settler.dice
    dice.aim(place.day, Purpose(f"at the table {occasion.name}"))
    bonus = bonus_for(place, settler, job)
    if job.recipe is None:
        if challenges:
            raise Refusal(f"Challenges belong to crafting, not to {activity.name}.")
        gather(place, settler, job, dice, bonus)
    else:
        untrained = job.specialised and activity.name not in settler.trained
        taken = choosing.challenges_named(list(challenges)) | choosing.UNTRAINED * untrained
        craft(place, settler, job, dice, bonus, taken)
    if real.faces:
        used = len(faces) - len(real.faces)
        raise Refusal(f"That day took {used} of the {len(faces)} dice. Leave out the rest.")


@handler
def bargain(command: Trade, world: World, occasion: Occasion) -> None:
    place, buying = world.home, isinstance(command, Buy)
    person, item = find_account(world, command.who), find_item(world, command.item)
    other: Account = place.store if command.market is None else open_market(world, command.market)
    count, price = command.count, command.price
    if person is other:
        raise Refusal(f"{called(person)} cannot trade with itself. Name a market.")
    seller, buyer = (other, person) if buying else (person, other)
    require(world, seller, [(item, count)], 0)
    if price is None:
        price = Money(going_price(place, other, item, count, buying))
    require(world, buyer, [], price)
    trade.deal(place, seller, buyer, item, count, price)


def going_price(place: Place, dealer: Account, item: Item, count: int, buying: bool) -> int:
    if not isinstance(dealer, Market):
        return item.cost * count
    lot = item.spec.lot
    each = dealer.prices.get(item.name, 0) if buying else trade.offer(place, dealer, item)
    if not each:
        raise Refusal(f"{dealer.name} has no price for {item.name}. Give the price agreed.")
    if count % lot:
        raise Refusal(
            f"{dealer.name} deals in {item.name} by lots of {lot}. "
            f"Give a multiple of {lot}, or the price agreed."
        )
    return each * count // lot
