"""What follows from the state: the effects of the sky, of buildings and of a settler's traits.

None of it is saved. It is worked out again after each change, and when a run is opened.
"""

from typing import Final

from sim.core.units import WHOLE, per_cent
from sim.events import wants
from sim.rules.travel import hours_for
from sim.scenario.model.names import NeedName, WorkName
from sim.scenario.model.specs import BuildingSpec, Effects
from sim.scenario.model.stages import is_held, market_at
from sim.world.content import Content
from sim.world.entries import BUILD, SCOUT, Necessity
from sim.world.loads import pace_under
from sim.world.people.settler import Settler
from sim.world.places.land import Building
from sim.world.places.place import Place
from sim.world.world import World

OUT_OF_REACH: Final = 99  # hours
DRAWN: Final = 6  # to the work that serves their want, as if by so much skill
SERVES: Final = {wants.ROOF: BUILD, wants.BUILDING: BUILD, wants.DISCOVERY: SCOUT}


def effects_in_force(place: Place) -> list[Effects]:
    scenario, sky = place.content.scenario, place.world.sky
    effects: list[Effects | None] = [
        scenario.seasons.get(sky.season),
        scenario.tempers.get(sky.temper),
        scenario.weather.get(sky.weather),
    ]
    effects.extend([scenario.fortunes.get(name) for name in sorted(place.fortunes)])
    return [effect for effect in effects if effect is not None]


def what_bars_travel(place: Place) -> str:
    """The name of a weather, a fortune or the season, or nothing."""
    scenario, sky = place.content.scenario, place.world.sky
    named: list[tuple[str, Effects | None]] = [(sky.weather, scenario.weather.get(sky.weather))]
    named.extend([(name, scenario.fortunes.get(name)) for name in sorted(place.fortunes)])
    named.append((sky.season, scenario.seasons.get(sky.season)))
    return next((name for name, effect in named if effect is not None and not effect.travel), "")


def spoilage_under(effects: list[Effects]) -> int:
    """In per cent of the usual rate."""
    spoilage = 100
    for effect in effects:
        spoilage = spoilage * effect.spoilage // WHOLE
    return spoilage


def use_under(need: str, daily: int, effects: list[Effects], thrift: int) -> int:
    """What one person uses in a day, in hundredths of a unit. `thrift` is in per cent."""
    scale = WHOLE * thrift // 100
    for effect in effects:
        scale = scale * effect.needs.get(NeedName(need), WHOLE) // WHOLE
    return -(-daily * scale // WHOLE)


def thrift(place: Place, need: str) -> int:
    """The per cent of a need that its buildings leave."""
    return thrift_of(need, [each.spec for each in place.buildings.values() if each.working()])


def thrift_of(need: str, working: list[BuildingSpec]) -> int:
    left = WHOLE
    for spec in working:
        left = left * spec.needs.get(NeedName(need), WHOLE) // WHOLE
    return per_cent(left)


def read_sky(place: Place) -> None:
    """After a change of season, weather or fortune."""
    conditions = place.conditions
    effects = effects_in_force(place)
    conditions.spoilage, conditions.cold, conditions.travel = spoilage_under(effects), 0, True
    conditions.pace = pace_under(effects)
    for need in place.content.needs:
        conditions.needs[need.name] = use_under(
            need.name, need.daily, effects, thrift(place, need.name)
        )
    checks: dict[str, int] = {}
    growth: dict[str, int] = {}
    for effect in effects:
        conditions.cold += effect.cold
        conditions.travel = conditions.travel and effect.travel
        for work, bonus in effect.checks.items():
            checks[work] = checks.get(work, 0) + bonus
        for work, rate in effect.growth.items():
            growth[work] = growth.get(work, 100) * rate // WHOLE
    conditions.cold = max(0, conditions.cold)
    outdoors = checks.get("outdoors", 0)
    for name, activity in place.content.activities.items():
        sky = checks.get(name, 0) + (outdoors if activity.outdoors else 0)
        for job in place.work.jobs_of[name]:
            job.sky = sky
    everywhere = growth.get("outdoors", 100)
    for site in place.sites:
        site.regrowth = site.usual_regrowth * growth.get(site.activity, 100) * everywhere // 10_000
        site.room = site.usual_room if conditions.travel or not site.hours else 0


def read_land(place: Place) -> None:
    """After a change in where it is, or in which sites it has and how far off."""
    ground = place.content.scenario.terrain.get(terrain_at(place)) if place.name else None
    walk = place.content.land.walk
    for name, activity in place.content.activities.items():
        land = 0 if ground is None else ground.checks.get(WorkName(name), 0)
        if ground is not None and activity.outdoors:
            land += ground.checks.get(WorkName("outdoors"), 0)
        for job in place.work.jobs_of[name]:
            site = job.site
            job.walk = land if site is None or site.spec.outposts else 0
            if site is not None:
                job.walk += site.spec.modifier + site.hours * walk
                job.far = site.hours > 0
    read_sites(place)


def read_sites(place: Place) -> None:
    """After a change in how worn they are, or in the buildings that bear on them."""
    improved = improvements(place)
    for site in place.sites:
        plots = site.plots()
        better = improved.get(site.activity, 100)
        site.full = site.stock_a_plot() * plots * better // 100
        site.usual_regrowth = site.regrows_a_plot() * plots * better // 100
        site.usual_room = 0 if site.hours == OUT_OF_REACH else site.spec.room * plots
    read_sky(place)


def improvements(place: Place) -> dict[str, int]:
    """What its buildings make of the land, in per cent by activity."""
    improved: dict[str, int] = {}
    for building in place.buildings.values():
        if building.working():
            for work, rate in building.spec.growth.items():
                improved[work] = improved.get(work, 100) * rate // WHOLE
    return improved


def terrain_at(place: Place) -> str:
    """Its name, or nothing if there is no map and the GM has not said."""
    atlas = place.world.atlas
    if atlas is None or (place.terrain and (place.out or place.journey.back_on)):
        return place.terrain
    return atlas.terrain(place.at) if place.at else ""


def read_distances(place: Place) -> None:
    """After a change in its sites, or in which of them are known."""
    atlas, rules = place.world.atlas, place.content.rules.travel
    for site in place.sites:
        spec = site.spec
        site.hours = spec.distance
        mapped = bool(site.at) and (spec.at is not None or bool(spec.terrain) or bool(place.name))
        if atlas is not None and mapped and site.known:
            way = atlas.route(place.at, site.at)
            hours = OUT_OF_REACH if way is None else hours_for(rules, way.effort)
            site.hours = hours if hours <= rules.reach else OUT_OF_REACH


def read_place(place: Place) -> None:
    """All of it at once."""
    read_distances(place)
    read_camp(place)
    read_land(place)
    read_wants(place)
    read_markets(place)


def read_markets(place: Place) -> None:
    """After a change of stage."""
    scenario, stage = place.content.scenario, place.world.home.stage
    for market in place.markets:
        written = scenario.markets[market.name]
        if written.stage is not None:
            market.held = is_held(scenario.stages, written, stage)
            market.spec = market_at(scenario.stages, written, stage)
            market.catalogue.clear()


def look_ahead(world: World) -> None:
    """Find the lean stretch of the year that has begun or comes next. After a change of season."""
    scenario, sky = world.content.scenario, world.sky
    sky.lean_from = sky.lean_until = sky.lean_cold = 0
    for span in scenario.spans(max(1, world.day)):
        season = scenario.seasons.get(span.season)
        if season is not None and season.lean:
            if not sky.lean_until:
                sky.lean_from = span.first
            sky.lean_until = span.until
            sky.lean_cold = max(sky.lean_cold, season.cold)
        elif sky.lean_until:
            return


def coverage(building: Building, heads: int) -> int:
    """The per cent of a place's people that these buildings serve."""
    if not building.working():
        return 0
    serves = building.spec.serves
    return min(100, 100 * building.working() * serves // max(1, heads)) if serves else 100


def share(effect: int, covered: int) -> int:
    return (effect * covered + 50) // 100


def read_camp(place: Place) -> None:
    """After a change in who is here, or in what stands."""
    conditions, lodgings = place.conditions, place.content.scenario.beds
    place.present = [settler for settler in place.settlers if not settler.away]
    heads = len(place.present)
    beds = 0  # besides buildings
    if place.settled:
        beds = heads if lodgings is None else 0 if place.name else lodgings
    conditions.store_spoilage = 100
    conditions.care = conditions.comfort = 0
    conditions.learning = 100
    for job in place.work.jobs.values():
        job.built = 0
    for building in place.buildings.values():
        if covered := coverage(building, heads):
            spec = building.spec
            beds += spec.beds * building.working()
            saved = share(100 - per_cent(spec.spoilage), covered)
            conditions.store_spoilage = conditions.store_spoilage * (100 - saved) // 100
            conditions.care += share(spec.care, covered)
            conditions.comfort += share(spec.comfort, covered)
            conditions.learning += share(per_cent(spec.teaches) - 100, covered)
            for name, bonus in spec.checks.items():
                for job in place.work.jobs_of[name]:
                    job.built += share(bonus, covered)
    give_beds(place, beds)
    place.daily_meals = place.content.scenario.meals_for(heads, conditions.children)


def give_beds(place: Place, beds: int) -> None:
    """In order of arrival. A household that gets a bed all sleeps under that roof, and its
    children need no beds of their own."""
    conditions, roofs = place.conditions, beds > 0
    conditions.homeless = conditions.children = 0
    families: dict[str, bool] = {}
    for settler in place.present:
        if settler.child:
            continue
        settler.housed = beds > 0
        if settler.household:
            settler.housed = families.setdefault(settler.household, settler.housed)
        beds -= int(settler.housed)
        conditions.homeless += int(not settler.housed)
    for settler in place.present:
        if settler.child:
            settler.housed = families.get(settler.household, roofs)
            conditions.children += 1
            conditions.homeless += int(not settler.housed)


def read_wants(place: Place) -> None:
    """After a council."""
    levels, needs = place.wants, place.work.items
    names = [name for name in sorted(levels) if name in needs]
    place.work.wanted = [(needs[name], place.content.item(name), levels[name]) for name in names]


def read_settler(content: Content, settler: Settler) -> None:
    """After a change in their traits, their standing order, their age or their want."""
    settler.ordered = content.activities.get(settler.order)
    settler.cushion = settler.danger = settler.daring = settler.patience = 100
    settler.shirks = 0
    settler.likes = {}
    for name in settler.traits:
        trait = content.traits[name].spec
        settler.cushion = settler.cushion * trait.cushion // WHOLE
        settler.danger = settler.danger * trait.danger // WHOLE
        settler.daring = settler.daring * trait.daring // WHOLE
        settler.patience = settler.patience * trait.patience // WHOLE
        settler.shirks += trait.shirks
        for work, liking in content.traits[name].likes:
            incline(settler, work, liking)
    for work in content.outdoor_work if settler.old else []:
        incline(settler, work, -3)
    kind, subject = wants.parts(settler.want)
    settler.saving = kind in wants.FOR_MONEY
    if kind == wants.TRADE:
        incline(settler, subject, DRAWN)
    elif kind in SERVES:
        for activity in content.activities.values():
            if activity.kind == SERVES[kind]:
                incline(settler, activity.name, DRAWN)


def incline(settler: Settler, work: str, liking: int) -> None:
    settler.likes[work] = settler.likes.get(work, 0) + liking


def exposure(place: Place, housed: bool) -> int:
    """The degrees of tonight's cold that reach a settler."""
    cold = place.conditions.cold
    if not cold:
        return 0
    rules = place.content.rules.cold
    warmth = (rules.roof if housed else 0) + (0 if place.fireless else rules.fire)
    return max(0, cold - warmth)


def lack_penalty(need: Necessity, settler: Settler) -> int:
    """To their checks."""
    return -(need.spec.penalty * (settler.without.get(need.name, 0) // 100))
