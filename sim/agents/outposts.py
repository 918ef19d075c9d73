"""Where the colony would found an outpost, how many it wants there, and when it has had enough."""

from typing import Final

from sim.agents.council import maker_of
from sim.agents.larder import days_to_prepare, food_here, in_lean_season, room_at_home
from sim.agents.porters import PORTERS, SETTLING, errands_of, is_free, room_of
from sim.agents.supply import Goods, lack
from sim.agents.survey import brought_from_afar, mean_haul
from sim.core.units import WHOLE
from sim.events import reasons, wants
from sim.rules.travel import MILE
from sim.world.content import Content
from sim.world.effects import OUT_OF_REACH
from sim.world.entities import OUTPOST
from sim.world.entries import GATHER, PRESERVE, Activity
from sim.world.goods import Item
from sim.world.measures import is_in_state
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand, household_of
from sim.world.places.land import Site
from sim.world.places.place import Place
from sim.world.world import World

YEAR: Final = 360  # days over which a site's stock is reckoned to be used up
MONTH: Final = 30  # and in which home's lack of goods should be made up


def activity_at(content: Content, site: Site) -> Activity:
    return content.activities[site.activity]


def product_of(content: Content, site: Site) -> Item:
    return content.yield_of(site.spec)


def haul(content: Content, site: Site, hours: int) -> int:
    """A common worker's, with the tool and after such a walk, in hundredths of a unit."""
    activity, product = activity_at(content, site), product_of(content, site)
    bonus = activity.modifier + activity.with_tool + site.spec.modifier + hours * content.land.walk
    units = mean_haul(content, activity, bonus)
    if hours:
        units = brought_from_afar(content, product, units)
    return 0 if hours == OUT_OF_REACH else units


def daily_yield(content: Content, site: Site, hours: int) -> int:
    """What it would give for a year, in hundredths of a unit a day."""
    lasting = site.regrows_a_plot() + 100 * site.stock // YEAR
    return min(lasting, site.spec.room * haul(content, site, hours))


def meals_from_own_land(content: Content) -> int:
    """What any outpost finds round it, in hundredths a day."""
    meals = 0
    for spec in content.scenario.sites.values():
        if spec.outposts and spec.building is None:
            meals += 100 * spec.regrows * content.yield_of(spec).meals
    return meals


def is_wanted(home: Place, product: Item) -> bool:
    return (room_at_home(home, food_here(home)) if product.meals else lack(home, product)) > 0


def has_land_enough(home: Place) -> bool:
    """Its near sites give all the food that it needs, and some to lay in."""
    rules, meals = home.content.rules.outposts, 0
    for site in home.sites:
        if site.known and site.hours < rules.nearest:
            meals += site.plots() * site.regrows_a_plot() * product_of(home.content, site).meals
    return meals * WHOLE >= home.daily_meals * rules.land_needed


def promise(home: Place, site: Site) -> int:
    """What living there gains on walking there daily, in per cent of what is worth an outpost."""
    content, rules = home.content, home.content.rules.outposts
    product = product_of(content, site)
    there = daily_yield(content, site, 0)
    gain = there - daily_yield(content, site, site.hours)
    if not is_wanted(home, product) or (product.meals and has_land_enough(home)):
        return 0
    if product.meals:
        gain = min(there * product.meals, gain * product.meals + meals_from_own_land(content))
        return gain // max(1, rules.feeds)
    return min(gain, 100 * lack(home, product) // MONTH) * product.cost // max(1, rules.earns)


def is_fit_season(place: Place) -> bool:
    """The roads are open, and there is time to get roofs up before a lean season."""
    if in_lean_season(place) or not place.conditions.travel:
        return False
    ahead = days_to_prepare(place)
    return not ahead or ahead >= place.content.rules.outposts.days_to_settle


def hands_for_outposts(home: Place) -> int:
    """How many more home can do without; below 0 if too many have gone."""
    rules = home.content.rules.outposts
    colony = len([settler for settler in home.world.by_name.values() if not settler.player])
    colony -= sum([place.conditions.children for place in home.world.places.values()])
    gone = 0
    for place in home.world.places.values():
        if place.purpose or (place.journey.errand == SETTLING and place.journey.to != home.at):
            gone += adults_at(place)
    free = len([settler for settler in home.present if can_move(home, settler)])
    return min(min(colony * rules.share // WHOLE, colony - rules.home_keeps) - gone, free)


def adults_at(place: Place) -> int:
    return len(place.settlers) - place.conditions.children


def can_move(place: Place, settler: Settler) -> bool:
    """A household moves as one, so all of it must be here and fit for the road."""
    for each in settler.housemates:
        if not at_hand(place, each) or each.ailment or not (each.child or is_free(each)):
            return False
    return is_free(settler)


def with_households(hands: list[Settler], count: int) -> list[Settler]:
    """The first so many adults who can go without parting a household, and their children."""
    going: list[Settler] = []
    for settler in hands:
        adults = len([each for each in household_of(settler) if not each.child])
        if settler not in going and adults <= count:
            going += [settler, *[each for each in settler.housemates if each is not settler]]
            count -= adults
    return going


def crew_for(content: Content, site: Site) -> int:
    """Those who work it, and as many more as cook, build and cut wood for them."""
    rules = content.rules.outposts
    workers = -(-daily_yield(content, site, 0) // max(1, haul(content, site, 0)))
    return max(rules.fewest, workers * rules.crew // WHOLE)


def site_to_settle(home: Place) -> Site | None:
    """The best far site that is worth an outpost, if the colony can found one now."""
    world, rules, policy = home.world, home.content.rules.outposts, home.content.scenario.policy
    places = [place for place in world.places.values() if place.settled or place.journey.founding]
    if len([place for place in places if place.purpose]) >= policy.outposts or not policy.porters:
        return None
    taken = [place.journey.to if place.journey.founding else place.at for place in places]
    best, most = None, 99
    for site in home.sites if is_fit_season(home) else []:
        lately = site.given_up_on > 0 and home.day < site.given_up_on + rules.retry_after
        if not site.known or not site.at or site.hours < rules.nearest or lately:
            continue
        if site.at not in taken and site.building is None:
            way = None if world.atlas is None else world.atlas.route(home.at, site.at)
            if way is not None and way.effort <= rules.furthest * MILE:
                # Porters eat into it: by half, at the furthest.
                worth = promise(home, site)
                worth -= worth * way.effort // (2 * rules.furthest * MILE)
                if worth > most:
                    best, most = site, worth
    if best is None or hands_for_outposts(home) < rules.fewest:
        return None
    return best if with_households(fittest_first(home, best), rules.fewest) else None


def fitness(place: Place, settler: Settler, activity: Activity | None) -> int:
    """For life at a site. A trade that few can follow, such as the smith's, is kept at home."""
    score = 0
    if activity is not None:
        score = settler.abilities[activity.ability] + settler.likes.get(activity.name, 0)
        score += 2 if activity.tool is not None and settler.count(activity.tool) else 0
    if room_of(place.content, settler) < 0:
        score -= 8  # they own too much to move house lightly
    score += 12 if settler.want == wants.ROAD else 0
    score -= 2 * len([each for each in settler.housemates if each.child])
    for name in settler.trained:
        if activity is not None and name == activity.name:
            score += 10
        elif place.content.activities[name].kind == PRESERVE:
            score += 3
        elif any(job.specialised for job in place.work.jobs_of[name]):
            score -= 20
    return score


def best_site_at(world: World, at: str) -> Site | None:
    """Of the known ones in that hex, the one with work for most."""
    sites = [site for site in world.sites.values() if site.at == at and site.known]
    return max(sites, key=lambda site: site.spec.room) if sites else None


def fittest_first(place: Place, site: Site | None) -> list[Settler]:
    activity = None if site is None else activity_at(place.content, site)
    free = [settler for settler in place.present if can_move(place, settler)]
    return sorted(free, key=lambda settler: -fitness(place, settler, activity))


def tools_for(home: Place, site: Site | None, heads: int) -> Goods:
    """Home's share of those for the site, and one of each that an outpost's own land calls for."""
    content = home.content
    own_land = [spec.activity for spec in content.scenario.sites.values() if spec.outposts]
    tools: dict[Item, int] = {}
    for activity in content.activities.values():
        tool = activity.tool
        if tool is None or activity.kind != GATHER:
            continue
        held = home.store.count(tool)
        if site is not None and activity.name == site.spec.activity:
            easily_made = maker_of(home, tool) is not None
            tools[tool] = min(min(heads, site.spec.room), (held + int(easily_made)) // 2)
        elif activity.name in own_land and held > 1:
            tools.setdefault(tool, 1)
    return [(tool, count) for tool, count in tools.items() if count]


def food_for(home: Place, heads: int) -> int:
    """Their share of what home has, up to what sees them through their first days."""
    first_days = home.content.rules.outposts.first_days * heads * home.content.work_meal // 100
    return min(first_days, home.store.meals * heads // max(1, len(home.present)))


def is_of_use(outpost: Place, site: Site) -> bool:
    product = product_of(outpost.content, site)
    has_more = site.spec.regrows > 0 or 10 * site.stock > site.full
    return site.place == outpost.name and has_more and is_wanted(outpost.world.home, product)


def people_of(outpost: Place) -> int:
    """With those of them who are on the road, and those who are on their way to it."""
    heads = adults_at(outpost)
    for party in outpost.world.places.values():
        journey = party.journey
        if journey.errand == SETTLING:
            heads += adults_at(party) if journey.to == outpost.at else 0
        elif journey.base == outpost.name and party.kind != OUTPOST:
            heads += adults_at(party)
    return heads


def is_short_of_food(outpost: Place) -> bool:
    """It has little, and they would eat better at home."""
    days, home = outpost.food_days(), outpost.world.home
    return days < outpost.content.low_food and 2 * days + 1 < home.food_days()


def why_give_up(outpost: Place, site: Site) -> str:
    """Nothing, if it should go on."""
    rules = outpost.content.rules.outposts
    heads = len(outpost.present) - outpost.conditions.children
    if is_in_state(outpost, "hungry") and is_short_of_food(outpost):
        return reasons.STARVED_OUT
    for need in outpost.content.needs:
        days = outpost.days_of(need)
        failing = days < outpost.content.low_food and days < outpost.world.home.days_of(need)
        if need.deadly_after and failing and not errands_of(outpost, PORTERS):
            return reasons.RAN_DRY.format(need=need.name)
    lean_is_here = in_lean_season(outpost) or 0 < days_to_prepare(outpost) <= rules.review_every
    beds = sum([each.spec.beds * each.standing for each in outpost.buildings.values()])
    roofless = 2 * beds < heads and outpost.conditions.homeless > 0
    if roofless and lean_is_here and outpost.world.sky.lean_cold:
        return reasons.NO_SHELTER
    if 2 * people_of(outpost) < rules.fewest and hands_to_move(outpost, site)[0] <= 0:
        return reasons.TOO_FEW
    if outpost.day - outpost.useful_on >= rules.idle_days and not in_lean_season(outpost):
        worked_out = not site.spec.regrows and 10 * site.stock <= site.full
        return reasons.WORKED_OUT if worked_out else reasons.NO_USE
    return ""


def hands_to_move(outpost: Place, site: Site) -> tuple[int, str]:
    """How many more should go out to it, or below 0 come home, and why."""
    rules, home = outpost.content.rules.outposts, outpost.world.home
    heads, spare = people_of(outpost), hands_for_outposts(home)
    over = heads - rules.fewest
    if errands_of(outpost, SETTLING):
        return 0, ""
    if is_short_of_food(outpost):
        return -max(0, min(over, heads // 2)), reasons.TOO_LITTLE_FOOD
    if spare < -rules.fewest_porters and over > 0:
        return max(spare, -over), reasons.WANTED_AT_HOME
    if in_lean_season(outpost):
        return 0, ""
    more = crew_for(outpost.content, site) - heads
    if outpost.day - outpost.useful_on >= rules.idle_days // 2:
        return -max(0, over), reasons.TOO_LITTLE_WORK
    if more < -rules.fewest_porters:
        return more, reasons.TOO_LITTLE_WORK
    fed = outpost.food_days() >= min(home.food_days(), outpost.content.reserve)
    if outpost.useful_on == outpost.day and fed and is_fit_season(home):
        count = min(more, spare)
        return (count if count >= rules.fewest_porters else 0), reasons.WORK_FOR_MORE
    return 0, ""
