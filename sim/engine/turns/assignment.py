"""Everybody settles on the day's work."""

from sim import events
from sim.agents.choosing import (
    appeal,
    best_job,
    ordered_job,
    seeks_better_pay,
    tool_source,
    wants_wages,
    willing,
)
from sim.agents.larder import food_is_low, must_save_food
from sim.agents.plan import Plan
from sim.agents.survey import survey
from sim.events import reasons
from sim.world.entries import LABOUR
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job
from sim.world.places.place import Place


def assign_work(place: Place, settlers: list[Settler], reshuffle: bool) -> None:
    """Standing orders come first. Then whoever is of use where they are stays, and the rest choose.

    On a day to `reshuffle`, the untrained give way to those whose trade it is.
    """
    place.lent = place.content.no_staples()
    rest = place.work.resting[0]
    ordered = []
    choosers = []
    for settler in settlers:
        if settler.player:
            set_to(place, settler, rest, reasons.PLAYER)
        elif settler.ailment:
            set_to(place, settler, rest, reasons.about(reasons.LAID_UP, settler.ailment))
        elif settler.rests_until > place.day and not food_is_low(place):
            set_to(place, settler, rest, reasons.MOURNING)
        elif settler.job.activity.is_post and keeps_post(place, settler):
            set_to(place, settler, settler.job, settler.job.need.reason)
        elif settler.ordered is None:
            settler.job.need.manned = place.day
            choosers.append(settler)
        else:
            ordered.append(settler)
    plan = Plan(place, len(ordered) + len(choosers))
    for settler in ordered:
        assert settler.ordered is not None
        if job := ordered_job(place, settler, settler.ordered):
            set_to(place, settler, job, reasons.ORDERED)
        else:
            choosers.append(settler)
    plan.share_out(len(choosers))
    place.census.lean_times = place.census.lean_times or must_save_food(place)
    seeking = keep_to_useful_work(place, plan, choosers, reshuffle)
    occupy(place, fill_openings(place, plan, seeking))


def keep_to_useful_work(
    place: Place, plan: Plan, choosers: list[Settler], reshuffle: bool
) -> list[Settler]:
    """Yesterday's job, or else their own trade. Gives the rest, in the order that they choose."""
    settling_in = place.day - place.content.stint
    free = []
    resting: list[Settler] = []
    labourers: list[Settler] = []
    untrained: list[Settler] = []
    giving_way: list[Settler] = []
    debtors = []
    for settler in choosers:
        activity = settler.job.activity
        if settler.arrears and seeks_better_pay(place, settler, reshuffle):
            debtors.append(settler)
        elif activity.kind <= LABOUR:
            (labourers if activity.kind == LABOUR else resting).append(settler)
        elif activity.name not in settler.trained:
            gives_way = reshuffle and settler.since <= settling_in
            (giving_way if gives_way else untrained).append(settler)
        elif not stays(place, plan, settler):
            free.append(settler)
    for settler in untrained:
        if not stays(place, plan, settler):
            free.append(settler)
    # Those whose work has ended are called on before those who have settled to something else.
    free = take_up_trades(place, plan, free + resting)
    labourers = take_up_trades(place, plan, labourers)
    displaced = [settler for settler in giving_way if not stays(place, plan, settler)]
    return displaced + free + labourers + debtors


def fill_openings(place: Place, plan: Plan, seeking: list[Settler]) -> list[Settler]:
    """Gives those who find none."""
    openings = plan.openings(False) if seeking else []
    unwanted = []
    for settler in seeking:
        job = best_job(place, settler, openings, False) if openings else None
        if job is not None:
            set_to(place, settler, job, job.need.reason)
            if job.need.taken >= job.need.asked or job.hands >= job.room:
                openings = plan.openings(False)
        else:
            unwanted.append(settler)
    return unwanted


def occupy(place: Place, unwanted: list[Settler]) -> None:
    """With a post, public work or rest."""
    if unwanted and not place.census.lean_times:
        fill_posts(place, unwanted)
    public = place.work.public
    idle = [s for s in unwanted if not (s.job.need is public and keeps_labouring(place, s))]
    for settler in idle:
        pass_the_day(place, settler)


def keeps_post(place: Place, settler: Settler) -> bool:
    """An innkeeper stays an innkeeper, until the larder calls for every hand."""
    job = settler.job
    survey(place, job)
    if settler.ordered is not None or place.census.lean_times or job.hands >= job.room:
        return False
    place.census.wages -= job.activity.wage
    return True


def fill_posts(place: Place, spare: list[Settler]) -> None:
    """Each goes to the fittest of those whom nothing else needs, who is then spare no longer."""
    for job in place.work.posts:
        if job.building is None or not job.building.standing:
            continue
        survey(place, job)
        while spare and job.hands < job.room:
            appeals = [appeal(place, settler, job) for settler in spare]
            place.census.wages -= job.activity.wage
            set_to(place, spare.pop(appeals.index(max(appeals))), job, job.need.reason)


def stays(place: Place, plan: Plan, settler: Settler) -> bool:
    """Keep them at yesterday's job while it is of use and no greater need calls them away."""
    job = settler.job
    need = job.need
    if job.day != place.day or need.taken >= need.most:
        return False
    extra = need.taken >= need.funded
    if (
        extra
        and plan.spare <= 0
        and (plan.urgent or place.day - settler.since >= place.content.stint)
    ):
        return False
    if not willing(place, settler, job):
        return False
    if extra:
        plan.spare -= 1
    set_to(place, settler, job, settler.reason)
    return True


def take_up_trades(place: Place, plan: Plan, settlers: list[Settler]) -> list[Settler]:
    """Gives those whose trade is not wanted today."""
    openings = plan.openings(True) if settlers else []
    if not openings:
        return settlers
    trades = [job.activity.name for job in openings]
    others = []
    for settler in settlers:
        job = None
        for trade in settler.trained:
            if trade in trades:
                job = best_job(place, settler, openings, True)
                break
        if job is None:
            others.append(settler)
        else:
            set_to(place, settler, job, job.need.reason)
    return others


def keeps_labouring(place: Place, settler: Settler) -> bool:
    census, job = place.census, settler.job
    if census.lean_times or job.sky < place.content.foul:
        return False
    if settler.reason == reasons.WORKING_OFF and not settler.arrears:
        return False
    if place.day - settler.since >= 2 * place.content.stint:
        paid = census.wages > 0 and wants_wages(place, settler)
        if not paid and not (place.content.works_off and settler.arrears):
            return False
    census.wages -= job.activity.wage
    set_to(place, settler, job, settler.reason)
    return True


def pass_the_day(place: Place, settler: Settler) -> None:
    """With nothing needed of them: public work if they want the money and it is there, or rest."""
    census, rest = place.census, place.work.resting[0]
    if settler.job is rest and settler.since and place.day - settler.since < place.content.stint:
        return
    in_debt = place.content.works_off and settler.arrears > 2 * place.content.budget
    if census.lean_times:
        reason = reasons.SAVING_FOOD
    elif not in_debt and not wants_wages(place, settler):
        reason = reasons.MONEY_ENOUGH
    elif job := public_work(place, settler) if in_debt or census.wages > 0 else None:
        census.wages -= job.activity.wage
        set_to(place, settler, job, reasons.WORKING_OFF if in_debt else job.need.reason)
        return
    else:
        reason = reasons.NO_WORK
    set_to(place, settler, rest, reason)


def public_work(place: Place, settler: Settler) -> Job | None:
    best = None
    for job in place.work.public.jobs:
        survey(place, job)
        if job.sky < place.content.foul or not willing(place, settler, job):
            continue
        if best is None or appeal(place, settler, job) > appeal(place, settler, best):
            best = job
    return best


def set_to(place: Place, settler: Settler, job: Job, reason: str) -> None:
    job.hands += 1
    job.need.taken += 1
    activity = job.activity
    if activity.tool is not None:
        settler.tool_from = tool_source(place, settler, activity)
        if settler.tool_from is place.store:
            place.lent[activity.tool.slot] = place.lent[activity.tool.slot] + 1
    settler.reason = reason
    if job is settler.job and settler.since:
        return
    settler.job = job
    settler.since = place.day
    if place.ledger.listening:
        chose = events.Chose(who=settler.name, **describe(job), reason=reason)
        if activity.name in settler.trained:
            chose.trade = activity.spec.trade or activity.name
        place.tell(chose)


def describe(job: Job) -> events.JobFields:
    fields: events.JobFields = {"activity": job.activity.name}
    if job.site is not None:
        fields["site"] = job.site.name
    if job.product is not None:
        fields["item"] = job.product.name
    elif job.building is not None and not job.activity.is_post:
        fields["building"] = job.building.name
    return fields
