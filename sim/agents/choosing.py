"""What one settler makes of the day's work. The engine asks in turn, and sets them to it."""

from typing import Final

from sim.agents.survey import can_be_done, materials_in, survey
from sim.core.units import WHOLE
from sim.rules.crafting import Pattern, mean_profit
from sim.world.content import Content
from sim.world.entries import CRAFT, GATHER, LABOUR, PRESERVE, REST, Activity, Recipe
from sim.world.goods import FINE, Account
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job
from sim.world.places.place import Place

HOURLY: Final = 1
QUALITY: Final = 2
UNTRAINED: Final = 4
FIRST_CALL: Final = 100_000  # puts a need that hands were set aside for above any wage


def tool_source(place: Place, settler: Settler, activity: Activity) -> Account | None:
    """Their own tool, or one that the store has left to lend."""
    tool = activity.tool
    if tool is None:
        return None
    if settler.staples[tool.slot]:
        return settler
    if not place.settled:
        return next((pack for pack in place.packs() if pack.staples[tool.slot]), None)
    return place.store if place.store.staples[tool.slot] > place.lent[tool.slot] else None


def equipped(place: Place, settler: Settler, job: Job) -> bool:
    activity = job.activity
    if activity.needs_tool and tool_source(place, settler, activity) is None:
        return False
    return settler.bench_until <= place.day or job.recipe is None


def willing(place: Place, settler: Settler, job: Job) -> bool:
    """Whether a job that has been surveyed is open to them, and worth their day."""
    if job.hands >= job.room or not job.worthwhile:
        return False
    if (job.activity.needs_tool or settler.bench_until) and not equipped(place, settler, job):
        return False
    if settler.rivals and shuns(place, settler, job):
        return False
    if job is settler.job and job.site is not None and is_weary_of(place, settler, job):
        return False
    return not job.specialised or job.need.desperate or job.activity.name in settler.trained


def shuns(place: Place, settler: Settler, job: Job) -> bool:
    """Rivals will not work at one site, bench or building, unless the need is dire."""
    if job.need.desperate or job.activity.kind == LABOUR:
        return False
    for name in settler.rivals:
        rival = place.world.by_name[name]
        if rival.job is job and (job is not settler.job or rival.number < settler.number):
            return True
    return False


def is_weary_of(place: Place, settler: Settler, job: Job) -> bool:
    """Land that gives next to nothing is worked by turns, unless the food is running out."""
    content = place.content
    if 3 * job.pay >= 2 * content.poor_day or job.need.desperate or not settler.since:
        return False
    return place.day - settler.since >= 3 * content.stint


def appeal(place: Place, settler: Settler, job: Job) -> int:
    """Pay, weighted by what they are good at and like, and by work that they have in hand."""
    activity = job.activity
    skill = 10 + settler.abilities[activity.ability] + settler.likes.get(activity.name, 0)
    if activity.name in settler.trained:
        skill += place.content.training
    if job is settler.job:
        skill += 2
    if settler.progress and job.product is not None and job.product.name in settler.progress:
        skill += 3
    if activity.tool is not None and settler.staples[activity.tool.slot]:
        skill += 2
    return job.pay + 200 * skill


def best_job(place: Place, settler: Settler, jobs: list[Job], own_trade: bool) -> Job | None:
    """The best of the open jobs; with `own_trade`, only a funded one that they are trained for."""
    best = None
    best_appeal = 0
    just_back = (
        settler.job.activity.kind == REST and place.day - settler.since < place.content.stint // 2
    )
    for job in jobs:
        need = job.need
        if (
            just_back
            and 2 * job.pay < place.content.poor_day
            and settler.since
            and not need.desperate
        ):
            continue  # the land that they gave up on has hardly recovered
        funded = need.taken < need.funded
        if own_trade and not (funded and job.activity.name in settler.trained):
            continue
        if need.taken < need.asked and willing(place, settler, job):
            score = appeal(place, settler, job) + (FIRST_CALL if funded else 0)
            if best is None or score > best_appeal:
                best, best_appeal = job, score
    return best


def wants_wages(place: Place, settler: Settler) -> bool:
    """People work until their cushion is full, and rest until it is half gone."""
    cushion = place.census.cushion * (settler.cushion + (100 if settler.saving else 0)) // 100
    spare = settler.coin + settler.tally - settler.put_by - settler.arrears
    return spare < (cushion if settler.job.need is place.work.public else cushion // 2)


def seeks_better_pay(place: Place, settler: Settler, reshuffle: bool) -> bool:
    """Those sinking into debt leave ill-paid work to others, if there are others."""
    if 4 * settler.arrears < place.content.arrears_limit:
        return False
    job = settler.job
    if job.activity.kind <= LABOUR:
        return True
    return reshuffle and job.need is place.work.food and not place.census.lean_times


def ordered_job(place: Place, settler: Settler, activity: Activity) -> Job | None:
    """How a standing order can be obeyed today: on what is wanted, else on whatever can be done."""
    best = None
    best_score = 0
    for job in place.work.jobs_of[activity.name]:
        if settler.order_makes and (job.recipe is None or job.recipe.name != settler.order_makes):
            continue
        if settler.order_site and (job.site is None or job.site.name != settler.order_site):
            continue
        survey(place, job)
        if possible(place, settler, job):
            wanted = job.need.taken < job.need.asked and willing(place, settler, job)
            score = FIRST_CALL + appeal(place, settler, job) if wanted else unasked_appeal(job)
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


def possible(place: Place, settler: Settler, job: Job) -> bool:
    if not equipped(place, settler, job):
        return False
    if job.recipe is not None:
        return can_be_done(job) and has_materials(place, settler, job.recipe)
    site = job.site
    if site is not None:
        return site.known and site.stock > 0 and job.hands < site.room
    return job.activity.kind == GATHER or job.hands < job.room


def has_materials(place: Place, settler: Settler, recipe: Recipe) -> bool:
    """Preserving makes whole units or nothing."""
    least = 1
    if recipe.activity.kind == PRESERVE:
        least = -(-recipe.product.cost // place.content.craft_worth)
    return materials_at_hand(place, settler, recipe) >= least


def materials_at_hand(place: Place, settler: Settler, recipe: Recipe) -> int:
    """The worth of what is on their bench, in their pack, and in the store or the party's packs."""
    if not place.settled:
        packs = place.packs()
        sets = [sum([pack.count(item) for pack in packs]) // n for item, n in recipe.inputs]
        worth = min(sets) * recipe.set_cost
    elif len(recipe.inputs) == 1:
        item, count = recipe.inputs[0]
        worth = (settler.count(item) + place.store.count(item)) // count * recipe.set_cost
    else:
        sets = [(settler.count(item) + place.store.count(item)) // n for item, n in recipe.inputs]
        worth = min(sets) * recipe.set_cost
    return worth + settler.scraps.get(recipe.name, 0) if settler.scraps else worth


def pattern_for(content: Content, recipe: Recipe, challenges: int) -> Pattern:
    pattern = recipe.patterns.get(challenges)
    if pattern is None:
        preserving = recipe.activity.kind == PRESERVE
        quality = bool(challenges & QUALITY) and not preserving
        product = content.item(FINE + recipe.product.name) if quality else recipe.product
        pattern = recipe.patterns[challenges] = Pattern(
            cost=product.cost,
            food_cost=recipe.set_cost if preserving else 0,
            untrained=bool(challenges & UNTRAINED),
            hourly=bool(challenges & HOURLY),
            quality=quality,
        )
    return pattern


def profit(content: Content, recipe: Recipe, challenges: int, bonus: int, trained: bool) -> int:
    key = 16 * bonus + 2 * challenges + int(trained)
    if key not in recipe.profits:
        pattern = pattern_for(content, recipe, challenges)
        recipe.profits[key] = mean_profit(content.checks, content.crafting, pattern, bonus, trained)
    return recipe.profits[key]


def challenges_named(names: list[str]) -> int:
    return (HOURLY if "hourly" in names else 0) | (QUALITY if "quality" in names else 0)


def choose_challenges(place: Place, settler: Settler, job: Job, bonus: int, trained: bool) -> int:
    """Those that the GM ordered; else one that clearly pays, or pays at all when times are hard."""
    forced = UNTRAINED if job.specialised and not trained else 0
    if settler.ordered is job.activity:
        return forced | challenges_named(settler.challenges)
    content, recipe = place.content, job.recipe
    assert recipe is not None
    chosen = forced
    to_beat = -1
    for challenge in (HOURLY, QUALITY):
        if has_use(place, job, recipe, challenge):
            if to_beat < 0:
                plain = profit(content, recipe, forced, bonus, trained)
                to_beat = worth_risking(place, settler, job, plain)
            promise = profit(content, recipe, forced | challenge, bonus, trained)
            if promise > to_beat:
                chosen, to_beat = forced | challenge, promise
    return chosen


def worth_risking(place: Place, settler: Settler, job: Job, plain: int) -> int:
    margin = 0 if job.need.desperate else place.content.crafting.worth_risking - WHOLE
    return max(0, plain + plain * margin // WHOLE * 100 // max(1, settler.daring))


def has_use(place: Place, job: Job, recipe: Recipe, challenge: int) -> bool:
    """Only traders pay more for quality. Haste needs more work than hands, and the materials."""
    if challenge == QUALITY:
        return recipe.product.export and len(place.markets) > 0
    hours = place.content.crafting.hours
    short_handed = job.need.asked > job.need.taken or (job.need.desperate and job.need.asked > 1)
    return short_handed and 200 * materials_in(place.store, recipe) >= hours * job.output
