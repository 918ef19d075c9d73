"""What somebody did at the table: a day's work with real dice, a purchase or a sale.

A refusal may come part way, as when a die is missing. The game is then dropped, and not recorded.
"""

from collections.abc import Sequence

from sim.agents import choosing
from sim.agents.survey import can_be_done, survey
from sim.core.dice import Dice, Purpose, RealDice
from sim.core.errors import Refusal
from sim.core.matching import either, match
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
from sim.world.goods import Account, Item
from sim.world.jobs import CRAFT, GATHER, PRESERVE, Activity, Job
from sim.world.places import Market
from sim.world.settler import Settler
from sim.world.world import World


def jobs_named(world: World, activity: Activity, makes: str | None, site: str | None) -> list[Job]:
    """An activity's jobs, narrowed by a recipe or product, or by a site."""
    jobs = activity.jobs
    if makes:
        products = [job.product.name for job in jobs if job.product is not None]
        names = dict.fromkeys([job.recipe_name for job in jobs if job.recipe_name] + products)
        makes = match(makes, names, f"thing to {activity.name}")
        jobs = [j for j in jobs if makes in (j.recipe_name, j.product and j.product.name)]
    if site:
        site = match(site, [job.site.name for job in jobs if job.site], f"place to {activity.name}")
        jobs = [job for job in jobs if job.site is not None and job.site.name == site]
    return jobs


def best_for(world: World, settler: Settler, jobs: list[Job]) -> Job:
    for job in jobs:
        job.day = -1  # the morning's survey is out of date
        survey(world, job)
    if jobs[0].recipe is None:
        return max(jobs, key=choosing.unasked_appeal)
    stocked = [
        job
        for job in jobs
        if choosing.materials_at_hand(world, settler, job) >= choosing.least_batch(world, job)
    ]
    if not stocked:
        needs = either(dict.fromkeys(" and ".join(item.name for item, _ in j.inputs) for j in jobs))
        raise Refusal(f"That takes {needs}, and neither {settler.name} nor the store has enough.")
    return max(stocked, key=choosing.unasked_appeal)


def work(
    world: World,
    who: str,
    activity_name: str,
    faces: Sequence[int],
    makes: str | None,
    site: str | None,
    challenges: Sequence[str],
    occasion: str,
) -> None:
    """What comes of it stays in their own pack. Without faces, `occasion` addresses the dice."""
    settler = find_settler(world, who)
    rolled = [n for n, a in world.activities.items() if a.kind in (GATHER, CRAFT, PRESERVE)]
    activity = world.activities[match(activity_name, rolled, "activity")]
    jobs = [job for job in jobs_named(world, activity, makes, site) if site or can_be_done(job)]
    if not jobs:
        raise Refusal(f"There is nowhere to {activity.name}: it needs a known site or a building.")
    job = best_for(world, settler, jobs)
    if activity.tool is not None:
        activity.tool.lent = 0
        settler.tool_from = choosing.tool_source(world, settler, activity)
        if activity.needs_tool and settler.tool_from is None:
            raise Refusal(f"To {activity.name}, {settler.name} needs a {activity.tool.name}.")
    real = RealDice(faces)
    dice: Dice = real if faces else settler.dice
    dice.aim(world.day, Purpose(f"at the table {occasion}"))
    bonus = bonus_for(world, settler, job)
    if job.recipe is None:
        if challenges:
            raise Refusal(f"Challenges belong to crafting, not to {activity.name}.")
        gather(world, settler, job, dice, bonus)
    else:
        untrained = job.specialised and activity.name not in settler.trained
        taken = choosing.challenges_named(list(challenges)) | choosing.UNTRAINED * untrained
        craft(world, settler, job, dice, bonus, taken)
    if real.faces:
        used = len(faces) - len(real.faces)
        raise Refusal(f"That day took {used} of the {len(faces)} dice. Leave out the rest.")


def bargain(
    world: World, who: str, name: str, count: int, at: str | None, price: int | None, buying: bool
) -> None:
    """`count` is in units and `price` is for them all. Without a market, it is with the store."""
    person, item = find_account(world, who), find_item(world, name)
    other: Account = world.store if at is None else open_market(world, at)
    if person is other:
        raise Refusal(f"{called(person)} cannot trade with itself. Name a market.")
    if count < 1:
        raise Refusal("A trade needs a count of 1 or more.")
    seller, buyer = (other, person) if buying else (person, other)
    require(world, seller, [(item, count)], 0)
    if price is None:
        price = going_price(world, other, item, count, buying)
    require(world, buyer, [], price)
    trade.deal(world, seller, buyer, item, count, price)


def going_price(world: World, dealer: Account, item: Item, count: int, buying: bool) -> int:
    if not isinstance(dealer, Market):
        return item.cost * count
    lot = item.spec.lot
    each = dealer.prices.get(item.name, 0) if buying else trade.offer(world, dealer, item)
    if not each:
        raise Refusal(f"{dealer.name} has no price for {item.name}. Give the price agreed.")
    if count % lot:
        raise Refusal(
            f"{dealer.name} deals in {item.name} by lots of {lot}. "
            f"Give a multiple of {lot}, or the price agreed."
        )
    return each * count // lot
