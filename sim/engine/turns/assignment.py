"""The muster: everybody settles on the day's work."""

from sim.agents.choosing import (
    appeal,
    best_job,
    ordered_job,
    seeks_better_pay,
    tool_source,
    wants_wages,
    willing,
)
from sim.agents.larder import land_is_failing
from sim.agents.plan import Plan
from sim.agents.survey import survey
from sim.world.jobs import LABOUR, Job
from sim.world.settler import Settler
from sim.world.world import World


def muster(world: World, settlers: list[Settler], reshuffle: bool) -> None:
    """Standing orders come first. Then whoever is of use where they are stays, and the rest choose.

    On a day to `reshuffle`, the untrained give way to those whose trade it is.
    """
    for tool in world.tools:
        tool.lent = 0
    ordered = []
    choosers = []
    for settler in settlers:
        if settler.player:
            set_to(world, settler, world.idle[0], "a player's character")
        elif settler.ailment:
            set_to(world, settler, world.idle[0], f"laid up with {settler.ailment}")
        elif settler.ordered is None:
            settler.job.need.manned = world.day
            choosers.append(settler)
        else:
            ordered.append(settler)
    plan = Plan(world, len(ordered) + len(choosers))
    for settler in ordered:
        assert settler.ordered is not None
        if job := ordered_job(world, settler, settler.ordered):
            set_to(world, settler, job, "a standing order")
        else:
            choosers.append(settler)
    plan.share_out(len(choosers))
    world.census.lean_times = world.census.lean_times or land_is_failing(world)

    settling_in = world.day - world.stint
    free = []
    resting: list[Settler] = []
    labourers: list[Settler] = []
    untrained: list[Settler] = []
    giving_way: list[Settler] = []
    debtors = []
    for settler in choosers:
        activity = settler.job.activity
        if settler.arrears and seeks_better_pay(world, settler, reshuffle):
            debtors.append(settler)
        elif activity.kind <= LABOUR:
            (labourers if activity.kind == LABOUR else resting).append(settler)
        elif activity.name not in settler.trained:
            (giving_way if reshuffle and settler.since <= settling_in else untrained).append(
                settler
            )
        elif not stays(world, plan, settler):
            free.append(settler)
    free += [settler for settler in untrained if not stays(world, plan, settler)]
    # Those whose work has ended are called on before those who have settled to something else.
    free = take_up_trades(world, plan, free + resting)
    labourers = take_up_trades(world, plan, labourers)
    displaced = [settler for settler in giving_way if not stays(world, plan, settler)]
    seeking = displaced + free + labourers + debtors
    openings = plan.openings(False)
    unwanted = []
    for settler in seeking:
        job = best_job(world, settler, openings, False) if openings else None
        if job is not None:
            set_to(world, settler, job, job.need.reason)
            if job.need.taken >= job.need.asked or job.hands >= job.room:
                openings = plan.openings(False)
        elif not (settler.job.activity.kind == LABOUR and keeps_labouring(world, settler)):
            unwanted.append(settler)
    for settler in unwanted:
        pass_the_day(world, settler)


def stays(world: World, plan: Plan, settler: Settler) -> bool:
    """Keep them at yesterday's job while it is of use and no greater need calls them away."""
    job = settler.job
    need = job.need
    if job.day != world.day or need.taken >= need.most:
        return False
    extra = need.taken >= need.funded
    if extra and plan.spare <= 0 and (plan.urgent or world.day - settler.since >= world.stint):
        return False
    if not willing(world, settler, job):
        return False
    if extra:
        plan.spare -= 1
    set_to(world, settler, job, settler.reason)
    return True


def take_up_trades(world: World, plan: Plan, settlers: list[Settler]) -> list[Settler]:
    """Gives those whose trade is not wanted today."""
    openings = plan.openings(True)
    if not openings:
        return settlers
    trades = [job.activity.name for job in openings]
    others = []
    for settler in settlers:
        job = None
        for trade in settler.trained:
            if trade in trades:
                job = best_job(world, settler, openings, True)
        if job is None:
            others.append(settler)
        else:
            set_to(world, settler, job, job.need.reason)
    return others


def keeps_labouring(world: World, settler: Settler) -> bool:
    census, job = world.census, settler.job
    if census.lean_times or job.activity.sky < world.foul:
        return False
    if world.day - settler.since >= 2 * world.stint:
        paid = census.wages > 0 and wants_wages(world, settler)
        if not paid and not (world.works_off and settler.arrears):
            return False
    census.wages -= job.activity.wage
    set_to(world, settler, job, settler.reason)
    return True


def pass_the_day(world: World, settler: Settler) -> None:
    """With nothing needed of them: public work if they want the money and it is there, or rest."""
    census, rest = world.census, world.idle[0]
    if settler.job is rest and settler.since and world.day - settler.since < world.stint:
        return
    in_debt = world.works_off and settler.arrears > 2 * world.budget
    if census.lean_times:
        reason = "resting saves food"
    elif not in_debt and not wants_wages(world, settler):
        reason = "there is money enough in hand"
    elif job := public_work(world, settler) if in_debt or census.wages > 0 else None:
        census.wages -= job.activity.wage
        set_to(world, settler, job, "arrears must be worked off" if in_debt else job.need.reason)
        return
    else:
        reason = "there is no paid work"
    set_to(world, settler, rest, reason)


def public_work(world: World, settler: Settler) -> Job | None:
    best = None
    for job in world.public_need.jobs:
        survey(world, job)
        if job.activity.sky < world.foul or not willing(world, settler, job):
            continue
        if best is None or appeal(world, settler, job) > appeal(world, settler, best):
            best = job
    return best


def set_to(world: World, settler: Settler, job: Job, reason: str) -> None:
    job.hands += 1
    job.need.taken += 1
    activity = job.activity
    if activity.tool is not None:
        settler.tool_from = tool_source(world, settler, activity)
        if settler.tool_from is world.store:
            activity.tool.lent += 1
    settler.reason = reason
    if job is settler.job and settler.since:
        return
    settler.job = job
    settler.since = world.day
    if world.ledger.listening:
        fields: dict[str, object] = {"who": settler.name, **describe(job), "reason": reason}
        if activity.name in settler.trained:
            fields["trade"] = activity.spec.trade or activity.name
        world.ledger.tell("chose", fields)


def describe(job: Job) -> dict[str, str]:
    fields = {"activity": job.activity.name}
    if job.site is not None:
        fields["site"] = job.site.name
    if job.product is not None:
        fields["item"] = job.product.name
    elif job.building is not None:
        fields["building"] = job.building.name
    return fields
