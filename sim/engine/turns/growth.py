"""From camp to town and back: the colony's stage, and the comforts that it lives by."""

from typing import Final

from sim import events
from sim.agents.council import COMFORT_DAYS, comfort_wanted
from sim.core.units import WHOLE, is_within
from sim.engine import markets
from sim.engine.renown import YEAR, change_renown, reckon_renown
from sim.scenario.conditions import Condition
from sim.scenario.model.stages import character
from sim.world.effects import read_markets, read_sites
from sim.world.measures import all_hold, measure, rank
from sim.world.places.place import Place
from sim.world.world import World

COUNTS: Final = ("figure", "stock", "building")  # the measures in which there can be slack
FAILING: Final = 333  # thousandths of a site's regrowth
WORN_OUT: Final = 700


def see_to_growth(world: World) -> None:
    """Each evening."""
    if world.content.stages:
        review_stage(world.home)
    if world.day % COMFORT_DAYS == 0:
        enjoy_comforts(world.home)
        reckon_renown(world, COMFORT_DAYS)
        for place in world.places.values() if world.content.growth.wears else []:
            wear_land(place, COMFORT_DAYS)


def review_stage(home: Place) -> None:
    now = rank(home)
    higher = highest_met(home, now)
    if higher > now:
        become(home, higher)
        change_renown(home.world, home.content.growth.renown.stage, "growth")
    elif now < 0 or is_kept(home, now):
        home.failing_since = 0
    else:
        home.failing_since = home.failing_since or home.day
        grace = home.content.scenario.stages[home.stage].grace
        if home.day - home.failing_since >= grace or not home.world.by_name:
            fall(home, now)


def first_stage(home: Place) -> None:
    """At the founding, or when a scenario gains its stages or loses the one that the colony had."""
    if home.stage not in home.content.stages:
        home.stage = ""
        met = highest_met(home, -1)
        if met >= 0:
            become(home, met)


def highest_met(home: Place, above: int) -> int:
    content = home.content
    for nth in range(len(content.stages) - 1, above, -1):
        if all_hold(home, content.stage_when[nth]):
            return nth
    return above


def is_kept(home: Place, nth: int) -> bool:
    """A stage that has been reached holds on though its counts fall somewhat short."""
    content = home.content
    slack = content.scenario.stages[content.stages[nth]].slack
    for condition in content.stage_when[nth]:
        amount, least = measure(home, condition), condition.least
        if least is not None and 0 <= amount < least and condition.measure in COUNTS:
            amount += least * slack // WHOLE
        if not is_within(amount, least, condition.most):
            return False
    return True


def become(home: Place, nth: int) -> None:
    content = home.content
    name = content.stages[nth]
    if content.stage_when[nth] or home.stage:  # a colony begins as its least stage, unremarked
        standing = {each.name: each.standing for each in home.buildings.values()}
        known_for = "".join(character(content.scenario.buildings, standing)[:1])
        people = len(home.world.by_name)
        home.tell(events.StageReached(stage=name, people=people, known_for=known_for))
    settle_into(home, name)


def fall(home: Place, nth: int) -> None:
    lower = nth - 1
    while lower >= 0 and not is_kept(home, lower):
        lower -= 1
    name = home.content.stages[lower] if lower >= 0 else ""
    home.tell(events.StageLost(stage=home.stage, people=len(home.world.by_name), now=name))
    settle_into(home, name)
    change_renown(home.world, -home.content.growth.renown.stage, "decline")


def settle_into(home: Place, stage: str) -> None:
    world = home.world
    home.stage, home.failing_since = stage, 0
    home.council_on = min(home.council_on, home.day + 1)
    for place in world.places.values():
        held = [market.held for market in place.markets]
        read_markets(place)
        for market, was_held in zip(place.markets, held, strict=True):
            if market.held and not was_held:
                markets.open_for_business(place, market)
            elif market.open and market.spec.stage is not None and not market.spec.stays:
                market.due = min(market.due, place.day + 1)  # tomorrow's stall shows the change
    world.places_changed = True


def lacks(home: Place) -> dict[str, int]:
    """For readers of the log: what the next stage lacks, or this one if it is failing."""
    nth = rank(home) + (0 if home.failing_since else 1)
    short: dict[str, int] = {}
    for condition in home.content.stage_when[nth] if nth < len(home.content.stages) else []:
        amount = measure(home, condition)
        if not condition.met_by(amount):
            short[lack_named(condition)] = max(1, (condition.least or 0) - amount)
    return short


def lack_named(condition: Condition) -> str:
    is_plain = condition.most is None and not condition.place
    if is_plain and (condition.measure in COUNTS or condition.measure == "site"):
        return f"{condition.measure}:{condition.subject}"
    return f"condition:{condition.text}"


def enjoy_comforts(home: Place) -> None:
    """The store hands them out, since people's dues have paid for them."""
    enough = []
    for item in home.content.comforts:
        wanted = comfort_wanted(home, item)
        count = min(wanted, home.store.count(item))
        home.ledger.use(home.store, "world:enjoyed", item, count)
        if count and 2 * count >= wanted:
            enough.append(item.name)
    home.comforts = enough
    if home.ledger.moves:
        home.tell(events.Enjoyed())


def wear_land(place: Place, days: int) -> None:
    """Wild land that is kept stripped loses its stock of breeders. Left alone it mends, slowly."""
    step = 1000 * place.content.growth.wears * days // (WHOLE * YEAR)
    changed = False
    for site in place.sites:
        worn = site.worn
        if site.building is None and site.spec.regrows and site.known:
            if 4 * site.stock < site.full:
                site.worn = min(WORN_OUT, worn + step)
            elif 2 * site.stock > site.full:
                site.worn = max(0, worn - (step + 2) // 3)
        changed = changed or site.worn != worn
        if site.worn >= FAILING and not site.failing:
            site.failing = True
            place.tell(events.SiteFailing(site=site.name))
        elif 2 * site.worn < FAILING:
            site.failing = False
    if changed:
        read_sites(place)
