"""How much water, air or oil a place means to hold, and how it shares them with other places."""

from sim.agents.larder import days_to_prepare, in_lean_season, lean_days
from sim.agents.survey import brought_from_afar, can_be_done, mean_haul, points_a_day, tool_outlook
from sim.core.units import WHOLE
from sim.rules.needs import units_for
from sim.scenario.model.names import WorkName
from sim.scenario.model.specs import Effects
from sim.world.effects import effects_in_force, improvements, thrift, use_under
from sim.world.entries import GATHER, Necessity
from sim.world.places.jobs import Job
from sim.world.places.place import Place


def for_days(place: Place, need: Necessity, days: int) -> int:
    """The units that those present use in so many days like today."""
    return units_for(days, len(place.present), place.daily_use(need))


def is_low(place: Place, need: Necessity) -> bool:
    return place.stock_of(need) < for_days(place, need, place.content.low_food)


def is_in_peril(place: Place) -> bool:
    """Whether it is low on anything that people die without."""
    return any(need.deadly_after and is_low(place, need) for need in place.content.needs)


def is_scarcer_than_food(place: Place, need: Necessity) -> bool:
    """Whether it is deadly, and the place has less of what it wants of it than of its food."""
    wanted, census = place.wants.get(need.item.name, 0), place.census
    return need.deadly_after > 0 and place.stock_of(need) * census.food_goal < census.food * wanted


def goal(place: Place, need: Necessity) -> int:
    """Its reserve, and what the land will not give in the lean season."""
    lean = lean_shortfall(place, need) * place.content.scenario.policy.winter_reserve // WHOLE
    return for_days(place, need, need.reserve) + lean


def lean_shortfall(place: Place, need: Necessity) -> int:
    """In units, over the lean days that are still ahead."""
    jobs = place.work.items[need.item.name].jobs if need.item.name in place.work.items else []
    worst = 0
    for sky in lean_skies(place):
        used = len(place.present) * use_under(need.name, need.daily, sky, thrift(place, need.name))
        worst = max(worst, used - sum([lean_yield(place, job, sky) for job in jobs]))
    return worst * lean_days(place) // 100


def lean_skies(place: Place) -> list[list[Effects]]:
    """What to plan for: each lean season as it usually is, or else this one as it has turned out.

    Nobody knows when a drought will end, so a fortune is expected to last.
    """
    scenario = place.content.scenario
    if not in_lean_season(place):
        return [[season] for season in scenario.seasons.values() if season.lean]
    weather = scenario.weather.get(place.world.sky.weather)
    return [[effect for effect in effects_in_force(place) if effect is not weather]]


def lean_yield(place: Place, job: Job, sky: list[Effects]) -> int:
    """What a job can be counted on for, in hundredths of a unit a day."""
    activity, site = job.activity, job.site
    if job.product is None or not can_be_done(job):
        return 0
    work, outdoors = WorkName(activity.name), WorkName("outdoors")
    bonus = activity.modifier + job.built + job.walk + tool_outlook(place, activity)
    growth = improvements(place).get(activity.name, 100)
    for effect in sky:
        bonus += effect.checks.get(work, 0)
        bonus += effect.checks.get(outdoors, 0) if activity.outdoors else 0
        growth = growth * effect.growth.get(work, WHOLE) // WHOLE
        growth = growth * effect.growth.get(outdoors, WHOLE) // WHOLE
    hands = len(place.present) // 3  # that can be spared, where there is room for any number
    if activity.kind != GATHER:
        worth = points_a_day(place, bonus) * place.content.craft_worth
        return hands * worth // max(1, job.product.cost)
    output = mean_haul(place.content, activity, bonus)
    if site is None:
        return hands * output
    if job.far:
        output = brought_from_afar(place.content, job.product, output)
    return site.plots() * min(site.regrows_a_plot() * growth // 100, output * site.spec.room)


def wanted_today(place: Place, need: Necessity) -> int:
    """In hundredths of a unit: today's use, and enough more to close a gap in time."""
    content, have = place.content, place.stock_of(need)
    daily = len(place.present) * place.daily_use(need) + 100 * have * need.item.spoils // WHOLE
    gap = 100 * (
        max(place.wants.get(need.item.name, 0), for_days(place, need, need.reserve)) - have
    )
    if gap <= 0:
        return daily + gap // 2
    soon = 100 * (for_days(place, need, need.reserve) - have) // content.horizon
    return daily + max(soon, gap // max(content.horizon, 2 * days_to_prepare(place) // 3))


def stretched_share(place: Place, need: Necessity) -> int:
    """The per cent of a day's at which it lasts as long as the policy says that it must."""
    below = place.content.ration_below
    enough = for_days(place, need, min(below, need.reserve))
    if below and in_lean_season(place):
        # A cut saves on all that is used, and not only on what comes out of the store.
        used = enough + for_days(place, need, lean_days(place))
        spare = place.stock_of(need) - enough - lean_shortfall(place, need)
        if spare < 0 and used:
            return min(100 + 100 * spare // used, 100 * place.stock_of(need) // max(1, enough))
    return 100 * place.stock_of(need) // enough if enough else 1000


def share_to_send(giver: Place, taker: Place, need: Necessity, days: int) -> int:
    """No more than leaves the two with as much a head. `days` is the way there and back."""
    theirs, ours, heads = taker.stock_of(need), giver.stock_of(need), len(taker.present)
    fair = (theirs + ours) * heads // max(1, heads + len(giver.present)) - theirs
    wanted = goal(taker, need) + for_days(taker, need, days) - theirs
    if giver.name and not is_low(taker, need):  # home takes only what an outpost can spare
        wanted = min(wanted, ours - goal(giver, need))
    return max(0, min(min(fair, wanted), giver.store.count(need.item)))
