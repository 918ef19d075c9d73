"""How much food the colony means to hold, and the hands that it asks for to get and keep it."""

from sim.agents.survey import open_need, survey
from sim.core.units import WHOLE, per_cent
from sim.events import reasons
from sim.world.goods import Item
from sim.world.places.jobs import Job, Need
from sim.world.places.place import Place


def in_lean_season(place: Place) -> bool:
    sky = place.world.sky
    return sky.lean_from <= place.day < sky.lean_until


def lean_days(place: Place) -> int:
    """The days of the present or coming lean stretch that are still ahead."""
    sky = place.world.sky
    if place.day < sky.lean_from:
        return sky.lean_until - sky.lean_from
    return sky.lean_until - place.day if place.day < sky.lean_until else 0


def days_to_prepare(place: Place) -> int:
    days = place.world.sky.lean_from - place.day
    return days if days > 0 else 0


def food_goal(place: Place) -> int:
    content = place.content
    days = content.reserve + lean_days(place) * content.scenario.policy.winter_reserve // WHOLE
    return days * place.daily_meals // 100


def food_here(place: Place) -> int:
    """As the census counts it, but now."""
    meals = place.store.meals
    for settler in place.present:
        meals += settler.meals
    return meals


def is_supplied(place: Place) -> bool:
    """Whether it is an outpost to which porters go."""
    if not place.name or not place.settled:
        return False
    return len(place.present) > 0 and not place.secret and place.content.porters


def room_at_home(home: Place, food: int) -> int:
    """The meals that it would be glad of: its goal, and some days more to spare its own land."""
    spare = home.content.rules.outposts.plenty * home.daily_meals // 100
    return max(0, food_goal(home) + spare - food)


def meals_for_home(outpost: Place) -> int:
    """What it should get ready for the porters, besides what is ready. After home's census."""
    if not is_supplied(outpost):
        return 0
    home, census = outpost.world.home, outpost.census
    most = outpost.content.rules.outposts.ready * len(outpost.present)
    ready = max(0, census.food - census.food_goal)
    # Home goes on eating meanwhile. That counts for less as its larder fills.
    room = room_at_home(home, home.census.food)
    eaten = min(2 * room, outpost.content.horizon * home.daily_meals // 100)
    return max(0, min(most, room + eaten) - ready)


def food_is_low(place: Place) -> bool:
    return 100 * place.census.food < place.content.low_food * place.daily_meals


def lean_is_near(place: Place) -> bool:
    return 0 < days_to_prepare(place) <= place.content.dread_days


def dreads_the_lean(place: Place) -> bool:
    """A lean season is near, and less than half of its food is in."""
    return lean_is_near(place) and 2 * place.census.food < place.census.food_goal


def can_spare_the_land(place: Place) -> bool:
    """A stripped site gives no more than a spared one, for twice the work. It is a last reserve."""
    if in_lean_season(place) or 0 < 2 * days_to_prepare(place) <= place.content.dread_days:
        return False
    return not is_half_the_reserve_gone(place)


def is_half_the_reserve_gone(place: Place) -> bool:
    return 200 * place.census.food < place.content.reserve * place.daily_meals


def must_save_food(place: Place) -> bool:
    """A colony that has spared its land has that to fall back on, and stands people down later."""
    if place.content.spared and not (is_half_the_reserve_gone(place) or dreads_the_lean(place)):
        return False
    return land_is_failing(place)


def land_is_failing(place: Place) -> bool:
    """The larder is far too low, and more hands would not help. After `ask_for_food`."""
    reserve = place.content.reserve * place.daily_meals
    return place.work.food.unmet and (100 * place.census.food < reserve or dreads_the_lean(place))


def stretched_ration(place: Place) -> int:
    """The per cent of a meal at which the food lasts as long as the policy says that it must."""
    below = place.content.ration_below
    enough = below * place.daily_meals
    if below and in_lean_season(place):
        children = place.conditions.children
        resting = (len(place.present) - children) * place.content.rest_meal
        enough += lean_days(place) * (resting + children * place.content.child_meal)
    return 10_000 * place.census.food // enough if enough else 1000


def days_kept(place: Place, food: Item) -> int:
    """How long, in hundredths of a day, before more of a food has rotted than is acceptable."""
    rate = food.spoils * place.conditions.spoilage // 100
    return 100 * min(place.content.rules.work.rots, 999 * rate) // rate if rate else 99_900


def ask_for_food(place: Place, hands: int) -> int:
    """Set the food need, and give the hands that today's meals alone would take."""
    need, census = place.work.food, place.census
    open_need(place, need)
    daily = place.daily_meals
    fresh = 0
    for food in place.content.foods:
        if food.keeps:
            break
        fresh += 100 * food.meals * place.store.staples[food.slot]
    gap = 100 * (census.food_goal - census.food)
    horizon = max(place.content.horizon, 2 * days_to_prepare(place) // 3)
    # Fresh food for today, so that what keeps is kept. Then enough to close a gap in time, or a
    # little less while there is more than enough.
    wanted = census.appetite + daily // 10 + (daily + max(0, min(gap, daily)) - fresh) // 5
    wanted += gap // horizon if gap > 0 else max(gap // (3 * horizon), -census.appetite // 2)
    for_itself = wanted
    wanted += 100 * census.for_home // place.content.horizon
    need.desperate = food_is_low(place)
    if need.desperate:
        need.reason = reasons.FOOD_RUNNING_OUT
    elif gap > 3 * daily:
        lean = lean_days(place) > 0 and not in_lean_season(place)
        need.reason = reasons.LAYING_IN if lean else reasons.LARDER_LOW
    else:
        need.reason = reasons.FOR_HOME if census.for_home else reasons.FRESH_FOOD

    rules = place.content.rules.work
    worthwhile = per_cent(rules.worth_a_day)
    least = per_cent(rules.worth_when_short) if gap > daily else worthwhile
    for_today = 0
    brought = 0
    poorest = 0
    for job in best_first(place, need):
        meals = meals_from(job)
        if meals < least or (brought >= wanted and 3 * meals < 2 * poorest):
            job.worthwhile = False
        elif brought < wanted:
            # With enough in store, less than half a day's work is not worth a hand.
            rounding = meals - 1 if gap > daily else meals // 2
            takers = min(job.room, (wanted - brought + rounding) // meals)
            for_today += max(0, min(takers, -((brought - daily) // meals)))
            need.asked += takers
            brought = brought + takers * meals if takers == job.room else wanted
            poorest = meals
    need.unmet = brought < for_itself and gap > daily
    if not need.desperate:
        need.asked = min(need.asked, max(for_today, hands * rules.food_share // WHOLE))
    # Those who are at it stay on until there is a glut. The slack matters to a small party.
    slack = 3 * max(poorest, worthwhile)
    glut = fresh > 4 * daily + slack or -gap > 50 * census.food_goal + slack
    need.most = need.asked if glut else need.asked + 1 + need.asked // 2
    return need.asked if need.desperate else for_today


def meals_from(job: Job) -> int:
    return job.output * job.product.meals if job.product is not None else 0


def best_first(place: Place, need: Need) -> list[Job]:
    """The jobs that have room, by their output."""
    ranked: list[Job] = []
    for job in need.jobs:
        site = job.site
        if site is not None and not (site.known and site.full):
            continue  # most lands lack most sites, and this is asked daily
        survey(place, job)
        if job.room:
            ranked.append(job)
    return sorted(ranked, key=output_of, reverse=True) if len(ranked) > 1 else ranked


def output_of(job: Job) -> int:
    return meals_from(job) or job.output


def ask_for_preservers(place: Place) -> None:
    """Whatever would rot before its turn came to be eaten is preserved."""
    daily = place.daily_meals
    laying_in = days_to_prepare(place) > 0
    for need in place.work.preserving:
        food = need.item
        assert food is not None
        if not place.store.staples[food.slot]:
            continue
        ahead = 0
        for other in place.content.foods:
            if other is food:
                break
            ahead += other.meals * place.store.staples[other.slot]
        days = min(days_kept(place, food), 200) if laying_in else days_kept(place, food)
        edible = max(0, days * daily // 10_000 - ahead) // food.meals * food.cost
        if place.census.for_home and food.keeps:
            edible *= 2  # the porters will take as much again
        held = place.store.staples[food.slot] * food.cost
        if 2 * held <= edible:  # those who are at it go on down to half
            continue
        best = 0
        for job in need.jobs:
            survey(place, job)
            if job.room:
                best = max(best, min(100, meals_saved(place, job, food)))
        for job in need.jobs:
            job.worthwhile = best > 0 and meals_saved(place, job, food) >= best
            if job.room and job.worthwhile:
                # A hand for every two days' work, and one as soon as there is half a day's.
                day = max(100, job.output)
                need.asked = max(0, (100 * (held - edible) + 3 * day // 2) // (2 * day))
                need.most = max(need.asked, (100 * held - 50 * edible + day // 2) // day)


def meals_saved(place: Place, job: Job, food: Item) -> int:
    """The per cent of its meals that a recipe keeps; none if the product keeps no better."""
    product = job.product
    if product is None or product.spoils >= food.spoils:
        return 0
    return (
        100 * place.content.craft_worth * food.cost * product.meals // (product.cost * food.meals)
    )
