"""The morning: the colony takes stock, and everybody settles on the day's work."""

from sim.agents import larder
from sim.agents.choosing import appeal, best_job, ordered_job, tool_source, wants_wages, willing
from sim.agents.council import net_treasury, treasury_reserve
from sim.agents.plan import Plan
from sim.agents.survey import survey
from sim.dice import WHIM
from sim.units import WHOLE
from sim.world.jobs import REST, Job
from sim.world.settler import Settler, per_cent
from sim.world.world import World


def regrow(world: World) -> None:
    day = world.day
    for site in world.sites:
        # Fractions of a unit add up over the days without being kept.
        grown = site.regrowth * day // 100 - site.regrowth * (day - 1) // 100
        site.stock = min(site.full, site.stock + grown)


def take_census(world: World) -> None:
    census, policy, heads = world.census, world.scenario.policy, len(world.present)
    food = world.store.meals
    owed = hungry = 0
    for settler in world.present:
        food += settler.meals
        owed += settler.tally
        if settler.hunger >= 100:
            hungry += 1
    census.food, census.owed, census.hungry = food, owed, hungry
    census.food_goal = larder.food_goal(world)
    census.coin_kept = policy.coin_kept * heads
    lean = larder.in_lean_season(world)
    census.lean_times = larder.food_is_low(world) or (lean and 3 * food < 2 * census.food_goal)
    # Half of a lean season's costs are wanted in hand as it comes near.
    saving_for = max(0, larder.lean_days(world) - larder.days_to_prepare(world) // 2) // 2
    census.cushion = world.budget * (world.rules.work.cushion + saving_for)
    net, reserve = net_treasury(world), max(1, treasury_reserve(world))
    census.wages = world.dues * heads * max(0, min(net, reserve)) // reserve
    census.wages += max(0, net - reserve) // world.rules.work.surplus_days


def set_rations(world: World) -> None:
    policy = world.scenario.policy
    rationing = larder.must_ration(world)
    if rationing != world.colony.rationing:
        world.colony.rationing = rationing
        if world.ledger.listening:
            event = "rationing_began" if rationing else "rationing_ended"
            world.ledger.tell(event, {"food_days": world.food_days()})
    world.census.ration = per_cent(
        min(policy.rations, policy.short_rations if rationing else WHOLE)
    )


def in_todays_order(world: World) -> list[Settler]:
    """The same ring of people, begun at a new place each day."""
    world.dice.aim(world.day, WHIM)
    first = len(world.present) * world.dice.digit() // 240
    return world.present[first:] + world.present[:first]


def choose_work(world: World, settlers: list[Settler]) -> None:
    """Standing orders first. Then those with a claim to a job keep it, and the rest choose."""
    for tool in world.tools:
        tool.lent = 0
    able = []
    for settler in settlers:
        if settler.player or settler.ailment:
            reason = "a player's character" if settler.player else f"laid up with {settler.ailment}"
            set_to(world, settler, world.idle[0], reason)
        else:
            able.append(settler)
    plan = Plan(world, len(able))
    choosers = []
    for settler in able:
        job = None if settler.ordered is None else ordered_job(world, settler, settler.ordered)
        if job is None:
            choosers.append(settler)
        else:
            set_to(world, settler, job, "a standing order")
    plan.share_out(len(choosers))

    free = []
    for settler in choosers:
        job = settler.job
        new_to_it = world.day - settler.since < world.stint
        if not (new_to_it or job.activity.name in settler.trained) or not stays(
            world, plan, settler
        ):
            free.append(settler)
    openings = open_jobs(plan)
    unplaced = []
    for settler in free:
        job = best_job(world, settler, openings, True) if openings and settler.trained else None
        if job is None:
            unplaced.append(settler)
        else:
            set_to(world, settler, job, job.need.reason)
    seeking = [settler for settler in unplaced if not stays(world, plan, settler)]
    openings = open_jobs(plan)
    # Those who have just settled to rest or public work are the last to be called away from it.
    for settled in (False, True):
        for settler in seeking:
            if settled == (
                world.day - settler.since < world.stint and not settler.job.need.jobs[0].product
            ):
                job = best_job(world, settler, openings, False) if openings else None
                if job is None:
                    pass_the_day(world, settler)
                else:
                    set_to(world, settler, job, job.need.reason)
                    if job.need.taken >= job.need.asked or job.hands >= job.room:
                        openings = open_jobs(plan)


def open_jobs(plan: Plan) -> list[Job]:
    jobs = []
    for need in plan.needs:
        if need.taken < need.asked:
            for job in need.jobs:
                if job.day == need.day and job.hands < job.room and job.worthwhile:
                    jobs.append(job)
    return jobs


def stays(world: World, plan: Plan, settler: Settler) -> bool:
    """Keep them at yesterday's job if it has a place, or they are new to it and can be spared."""
    job = settler.job
    need = job.need
    if job.day != world.day or not need.most:
        return False
    extra = need.taken >= need.funded
    if extra and not (
        plan.spare > 0 and need.taken < need.most and world.day - settler.since < world.stint
    ):
        return False
    if not willing(world, settler, job):
        return False
    if extra:
        plan.spare -= 1
    set_to(world, settler, job, need.reason if settler.ordered is not None else settler.reason)
    return True


def pass_the_day(world: World, settler: Settler) -> None:
    """With nothing needed of them: public work if they want the money and it is there, or rest."""
    census = world.census
    current = settler.job
    at_it = current.need is world.public_need
    settled = world.day - settler.since < world.stint
    if census.lean_times:
        set_to(world, settler, world.idle[0], "resting saves food")
        return
    if not (at_it and settled) and not wants_wages(world, settler):
        set_to(world, settler, world.idle[0], "there is money enough in hand")
        return
    in_debt = world.works_off and settler.arrears > (0 if at_it else world.budget)
    rested = current.activity.kind != REST or not settled or not settler.since
    best = None
    if (at_it and settled) or (rested and (in_debt or census.wages > 0)):
        for job in [current] if at_it else world.public_need.jobs:
            survey(world, job)
            if willing(world, settler, job) and (
                best is None or appeal(world, settler, job) > appeal(world, settler, best)
            ):
                best = job
    if best is None:
        set_to(world, settler, world.idle[0], "there is no paid work")
    else:
        census.wages -= best.activity.wage
        set_to(world, settler, best, "arrears must be worked off" if in_debt else best.need.reason)


def set_to(world: World, settler: Settler, job: Job, reason: str) -> None:
    job.hands += 1
    job.need.taken += 1
    activity = job.activity
    if activity.tool is not None:
        settler.tool_from = tool_source(world, settler, activity)
        if settler.tool_from is world.store:
            activity.tool.lent += 1
    if job is settler.job and settler.since:
        return
    settler.job = job
    settler.since = world.day
    settler.reason = reason
    if world.ledger.listening:
        fields = {"who": settler.name, **describe(job), "reason": reason}
        if activity.name in settler.trained:
            fields["trade"] = activity.spec.trade or activity.name
        world.ledger.tell("chose", dict(fields))


def describe(job: Job) -> dict[str, str]:
    fields = {"activity": job.activity.name}
    if job.site is not None:
        fields["site"] = job.site.name
    if job.product is not None:
        fields["item"] = job.product.name
    elif job.building is not None:
        fields["building"] = job.building.name
    return fields
