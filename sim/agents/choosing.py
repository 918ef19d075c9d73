"""What one settler makes of the day's work. The engine asks in turn, and sets them to it."""

from typing import Final

from sim.agents.survey import can_be_done, materials_in, survey
from sim.core.units import WHOLE
from sim.rules.crafting import Pattern, mean_profit
from sim.world.goods import FINE, Account
from sim.world.jobs import CRAFT, GATHER, LABOUR, PRESERVE, REST, Activity, Job
from sim.world.settler import Settler
from sim.world.world import World

HOURLY: Final = 1
QUALITY: Final = 2
UNTRAINED: Final = 4
FIRST_CALL: Final = 100_000  # puts a need that hands were set aside for above any wage


def tool_source(world: World, settler: Settler, activity: Activity) -> Account | None:
    """Their own tool, or one that the store has left to lend."""
    tool = activity.tool
    if tool is None:
        return None
    if settler.staples[tool.slot]:
        return settler
    return world.store if world.store.staples[tool.slot] > tool.lent else None


def equipped(world: World, settler: Settler, job: Job) -> bool:
    activity = job.activity
    if activity.needs_tool and tool_source(world, settler, activity) is None:
        return False
    return settler.bench_until <= world.day or job.recipe is None


def willing(world: World, settler: Settler, job: Job) -> bool:
    """Whether a job that has been surveyed is open to them, and worth their day."""
    if job.hands >= job.room or not job.worthwhile:
        return False
    if (job.activity.needs_tool or settler.bench_until) and not equipped(world, settler, job):
        return False
    return not job.specialised or job.need.desperate or job.activity.name in settler.trained


def appeal(world: World, settler: Settler, job: Job) -> int:
    """Pay, weighted by what they are good at and like, and by work that they have in hand."""
    activity = job.activity
    skill = 10 + settler.abilities[activity.ability] + settler.likes.get(activity.name, 0)
    if activity.name in settler.trained:
        skill += (world.checks.training_die + 1) // 2
    if job is settler.job:
        skill += 2
    if job.product is not None and job.product.name in settler.progress:
        skill += 3
    if activity.tool is not None and settler.staples[activity.tool.slot]:
        skill += 2
    return job.pay + 200 * skill


def best_job(world: World, settler: Settler, jobs: list[Job], own_trade: bool) -> Job | None:
    """The best of the open jobs; with `own_trade`, only a funded one that they are trained for."""
    best = None
    best_appeal = 0
    just_back = settler.job.activity.kind == REST and world.day - settler.since < world.stint // 2
    for job in jobs:
        need = job.need
        if just_back and 2 * job.pay < world.poor_day and settler.since and not need.desperate:
            continue  # the land that they gave up on has hardly recovered
        funded = need.taken < need.funded
        if own_trade and not (funded and job.activity.name in settler.trained):
            continue
        if need.taken < need.asked and willing(world, settler, job):
            score = appeal(world, settler, job) + (FIRST_CALL if funded else 0)
            if best is None or score > best_appeal:
                best, best_appeal = job, score
    return best


def wants_wages(world: World, settler: Settler) -> bool:
    """People work until their cushion is full, and rest until it is half gone."""
    cushion = world.census.cushion * settler.cushion // 100
    spare = settler.coin + settler.tally - settler.put_by - settler.arrears
    return spare < (cushion if settler.job.need is world.public_need else cushion // 2)


def seeks_better_pay(world: World, settler: Settler, reshuffle: bool) -> bool:
    """Those sinking into debt leave ill-paid work to others, if there are others."""
    if 4 * settler.arrears < world.arrears_limit:
        return False
    job = settler.job
    if job.activity.kind <= LABOUR:
        return True
    return reshuffle and job.need is world.food_need and not world.census.lean_times


def ordered_job(world: World, settler: Settler, activity: Activity) -> Job | None:
    """How a standing order can be obeyed today: on what is wanted, else on whatever can be done."""
    best = None
    best_score = 0
    for job in activity.jobs:
        if settler.order_makes and job.recipe_name != settler.order_makes:
            continue
        if settler.order_site and (job.site is None or job.site.name != settler.order_site):
            continue
        survey(world, job)
        if possible(world, settler, job):
            wanted = job.need.taken < job.need.asked and willing(world, settler, job)
            score = FIRST_CALL + appeal(world, settler, job) if wanted else unasked_appeal(job)
            if best is None or score > best_score:
                best, best_score = job, score
    return best


def unasked_appeal(job: Job) -> int:
    """With nothing wanted: the best site, goods that will sell, or the most perishable food."""
    if job.activity.kind == PRESERVE and job.need.item is not None:
        return job.need.item.spoils // 100
    if job.activity.kind == CRAFT and job.product is not None:
        return int(job.product.export) - 2 * int(job.specialised)
    return job.pay


def possible(world: World, settler: Settler, job: Job) -> bool:
    if not equipped(world, settler, job):
        return False
    if job.recipe is not None:
        return can_be_done(job) and materials_at_hand(world, settler, job) >= least_batch(
            world, job
        )
    site = job.site
    if site is not None:
        return site.known and site.stock > 0 and job.hands < site.room
    return job.activity.kind == GATHER or job.hands < job.room


def least_batch(world: World, job: Job) -> int:
    """Preserving makes whole units or nothing."""
    if job.activity.kind == PRESERVE and job.product is not None:
        return -(-job.product.cost // world.crafting.worth)
    return 1


def materials_at_hand(world: World, settler: Settler, job: Job) -> int:
    """The worth of what is on their bench, in their pack and in the store."""
    if len(job.inputs) == 1:
        item, count = job.inputs[0]
        worth = (settler.count(item) + world.store.count(item)) // count * job.set_cost
    else:
        sets = [(settler.count(item) + world.store.count(item)) // n for item, n in job.inputs]
        worth = min(sets) * job.set_cost
    return worth + settler.scraps.get(job.recipe_name, 0) if settler.scraps else worth


def pattern_for(world: World, job: Job, challenges: int) -> Pattern:
    pattern = job.patterns.get(challenges)
    if pattern is None:
        assert job.product is not None
        preserving = job.activity.kind == PRESERVE
        quality = bool(challenges & QUALITY) and not preserving
        product = world.item(FINE + job.product.name) if quality else job.product
        pattern = job.patterns[challenges] = Pattern(
            cost=product.cost,
            food_cost=job.set_cost if preserving else 0,
            untrained=bool(challenges & UNTRAINED),
            hourly=bool(challenges & HOURLY),
            quality=quality,
        )
    return pattern


def profit(world: World, job: Job, challenges: int, bonus: int, trained: bool) -> int:
    key = 16 * bonus + 2 * challenges + int(trained)
    if key not in job.profits:
        pattern = pattern_for(world, job, challenges)
        job.profits[key] = mean_profit(world.checks, world.crafting, pattern, bonus, trained)
    return job.profits[key]


def challenges_named(names: list[str]) -> int:
    return (HOURLY if "hourly" in names else 0) | (QUALITY if "quality" in names else 0)


def choose_challenges(world: World, settler: Settler, job: Job, bonus: int, trained: bool) -> int:
    """Those that the GM ordered; else one that clearly pays, or pays at all when times are hard."""
    forced = UNTRAINED if job.specialised and not trained else 0
    if settler.ordered is job.activity:
        return forced | challenges_named(settler.challenges)
    chosen = forced
    to_beat = -1
    for challenge in (HOURLY, QUALITY):
        if has_use(world, job, challenge):
            if to_beat < 0:
                to_beat = worth_risking(
                    world, settler, job, profit(world, job, forced, bonus, trained)
                )
            promise = profit(world, job, forced | challenge, bonus, trained)
            if promise > to_beat:
                chosen, to_beat = forced | challenge, promise
    return chosen


def worth_risking(world: World, settler: Settler, job: Job, plain: int) -> int:
    margin = 0 if job.need.desperate else world.crafting.worth_risking - WHOLE
    return max(0, plain + plain * margin // WHOLE * 100 // max(1, settler.daring))


def has_use(world: World, job: Job, challenge: int) -> bool:
    """Only traders pay more for quality. Haste needs more work than hands, and the materials."""
    if challenge == QUALITY:
        return job.product is not None and job.product.export and len(world.markets) > 0
    hours = world.crafting.hours
    short_handed = job.need.asked > job.need.taken or (job.need.desperate and job.need.asked > 1)
    return short_handed and 200 * materials_in(world.store, job) >= hours * job.output
