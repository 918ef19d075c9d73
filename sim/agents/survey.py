"""How a job looks this morning: its modifier, its room, and what a common worker would bring."""

from sim.core.units import WHOLE
from sim.rules.checks import every_check
from sim.rules.gathering import mean_gathered, overwork_penalty
from sim.world.content import Content
from sim.world.entries import BUILD, GATHER, SCOUT, Activity, Recipe
from sim.world.goods import Account, Item
from sim.world.measures import all_hold
from sim.world.places.jobs import ANY_NUMBER, Job, Need
from sim.world.places.land import Building, Site
from sim.world.places.place import Place


def open_need(place: Place, need: Need) -> None:
    if need.day != place.day:
        need.day = place.day
        need.asked = need.funded = need.most = need.taken = 0
        need.desperate = False


def survey(place: Place, job: Job) -> None:
    if job.day == place.day:
        return
    job.day = place.day
    job.hands = 0
    job.worthwhile = True
    open_need(place, job.need)
    activity = job.activity
    job.bonus = activity.modifier + job.sky + job.built + job.walk
    kind = activity.kind
    if kind == GATHER:
        survey_land(place, job)
        return
    job.room = ANY_NUMBER
    job.output = points_a_day(place, job.bonus + tool_outlook(place, activity))
    job.pay = 100 * activity.wage
    if job.recipe is not None:
        job.pay = job.output
        job.room = benches(job, materials_in(place.store, job.recipe)) if can_be_done(job) else 0
    elif kind == BUILD and job.building is not None:
        job.room = -(-100 * buildable(place, job.building) // max(100, job.output))
    elif activity.is_post and job.building is not None:
        job.room = activity.spec.hands * job.building.working()
    elif kind == SCOUT and not (place.conditions.travel and has_hidden_sites(place)):
        job.room = 0


def survey_land(place: Place, job: Job) -> None:
    activity, site, product = job.activity, job.site, job.product
    assert product is not None
    if site is not None:
        if site.stock < site.full:
            job.bonus += overwork_penalty(place.content.land, site.stock, site.full)
        if not site.known or (not site.room and place.settled):  # a party is on the spot
            job.room = job.output = job.pay = 0
            return
    output = mean_haul(place.content, activity, job.bonus + tool_outlook(place, activity))
    job.room = ANY_NUMBER if output else 0
    if site is not None and output:
        if job.far:
            output = max(1, brought_from_afar(place.content, product, output))
        stock = site.stock
        if place.census.sparing and product.meals and site.regrowth and site.building is None:
            stock = max(0, stock - site.full * place.content.spared // WHOLE)
        job.room = min(site.room, 100 * stock // output)
    job.output = output
    job.pay = output * product.cost


def mean_haul(content: Content, activity: Activity, bonus: int) -> int:
    """Of somebody untrained, in hundredths of a unit."""
    haul = activity.means.get(bonus, -1)
    if haul < 0:
        checks = every_check(content.checks, bonus, False)
        haul = activity.means[bonus] = mean_gathered(checks, activity.per, activity.prizes)
    return haul


def brought_from_afar(content: Content, product: Item, haul: int) -> int:
    """As much of it as a common worker can carry home."""
    return min(haul, 100 * content.rules.load.carry // product.load) if product.load else haul


def points_a_day(place: Place, bonus: int) -> int:
    """Roughly, in hundredths."""
    points = 50 * (place.content.die + 1) + 100 * bonus
    return points if points > 0 else 0


def tool_outlook(place: Place, activity: Activity) -> int:
    tool = activity.tool
    if tool is None:
        return 0
    if activity.needs_tool or place.store.count(tool):
        return activity.with_tool
    return activity.without_tool


def can_be_done(job: Job) -> bool:
    """Whether the site is found and the building stands, today's weather and stocks aside."""
    if job.site is not None:
        return job.site.known and job.site.full > 0
    return job.building is None or job.building.working() > 0


def materials_in(account: Account, recipe: Recipe) -> int:
    """The worth of the whole sets of a recipe's materials that an account holds."""
    sets = -1
    for item, count in recipe.inputs:
        held = account.count(item) // count
        if sets < 0 or held < sets:
            sets = held
    return sets * recipe.set_cost


def benches(job: Job, materials: int) -> int:
    """How many crafters the materials keep busy for half a day or more."""
    day = max(100, job.output)
    return (100 * materials + day // 2) // day


def buildable(place: Place, building: Building) -> int:
    """The points of labour that are wanted, and for which the store has materials."""
    labour = building.labour
    done = building.mending if building.damaged else building.progress
    reach = labour_wanted(place, building) + done
    for item, count in building.materials:
        if count:
            covered = (used_by(count, done, labour) + place.store.count(item)) * labour // count
            if covered < reach:
                reach = covered
    return reach - done


def labour_wanted(place: Place, building: Building) -> int:
    """Repairs come before new work of the same kind."""
    if building.damaged:
        return max(1, building.damaged * repair_labour(place, building) - building.mending)
    return max(1, building.planned * building.labour - building.progress) if building.planned else 0


def repair_labour(place: Place, building: Building) -> int:
    return max(1, building.labour * place.content.rules.building.repair // WHOLE)


def used_by(count: int, progress: int, labour: int) -> int:
    """How many of a building's `count` materials have gone in by so much progress."""
    return (count * progress + labour - 1) // labour


def hidden_sites(place: Place) -> list[Site]:
    """Those that scouts are looking for: what is near, then any more food, and then the rest."""
    near = [site for site in place.to_find_first if not site.known and is_sought(place, site)]
    if near:
        return near
    rest = [site for site in place.to_find_later if not site.known and is_sought(place, site)]
    return [site for site in rest if site.name in place.content.vital_sites] or rest


def has_hidden_sites(place: Place) -> bool:
    for sites in (place.to_find_first, place.to_find_later):
        for site in sites:
            if not site.known and is_sought(place, site):
                return True
    return False


def is_sought(place: Place, site: Site) -> bool:
    if site.absent or not all_hold(place, site.sought_when):
        return False
    return bool(site.at) or not site.spec.terrain
