"""What follows from the state: the effects of the sky, of buildings and of a settler's traits.

None of it is recorded. It is worked out again after each change, and when a run is opened.
"""

from sim.core.units import WHOLE, per_cent
from sim.scenario.model.specs import Effects
from sim.world.places import Building
from sim.world.settler import Settler
from sim.world.world import World


def effects_in_force(world: World) -> list[Effects]:
    scenario, colony = world.scenario, world.colony
    effects: list[Effects | None] = [
        scenario.seasons.get(colony.season),
        scenario.tempers.get(colony.temper),
        scenario.weather.get(colony.weather),
    ]
    effects.extend([scenario.fortunes.get(name) for name in sorted(colony.fortunes)])
    return [effect for effect in effects if effect is not None]


def read_sky(world: World) -> None:
    """After a change of season, weather or fortune."""
    conditions = world.conditions
    conditions.spoilage, conditions.cold, conditions.travel = 100, 0, True
    checks: dict[str, int] = {}
    growth: dict[str, int] = {}
    for effect in effects_in_force(world):
        conditions.spoilage = conditions.spoilage * effect.spoilage // WHOLE
        conditions.cold += effect.cold
        conditions.travel = conditions.travel and effect.travel
        for work, bonus in effect.checks.items():
            checks[work] = checks.get(work, 0) + bonus
        for work, rate in effect.growth.items():
            growth[work] = growth.get(work, 100) * rate // WHOLE
    conditions.cold = max(0, conditions.cold)
    outdoors = checks.get("outdoors", 0)
    for name, activity in world.activities.items():
        activity.sky = checks.get(name, 0) + (outdoors if activity.spec.outdoors else 0)
    everywhere = growth.get("outdoors", 100)
    for site in world.sites:
        spec = site.spec
        plots = 1 if site.building is None else site.building.working()
        site.full = spec.stock * plots
        site.regrowth = spec.regrows * plots * growth.get(spec.activity, 100) * everywhere // 100
        site.room = spec.room * plots if conditions.travel or not spec.distance else 0
        site.modifier = spec.modifier + spec.distance * world.rules.land.walk


def look_ahead(world: World) -> None:
    """Find the lean stretch of the year that has begun or comes next. After a change of season."""
    scenario, conditions = world.scenario, world.conditions
    conditions.lean_from = conditions.lean_until = conditions.lean_cold = 0
    months = scenario.calendar.months
    today = scenario.date(max(1, world.day))
    first = months.index(today.month)
    day = max(1, world.day) - today.day + 1
    for step in range(2 * len(months)):
        month = months[(first + step) % len(months)]
        season = scenario.seasons.get(month.season)
        if season is not None and season.lean:
            if not conditions.lean_until:
                conditions.lean_from = day
            conditions.lean_until = day + month.days
            conditions.lean_cold = max(conditions.lean_cold, season.cold)
        elif conditions.lean_until:
            return
        day += month.days


def coverage(building: Building, heads: int) -> int:
    """The per cent of the colony that these buildings serve."""
    if not building.working():
        return 0
    serves = building.spec.serves
    return min(100, 100 * building.working() * serves // max(1, heads)) if serves else 100


def share(effect: int, covered: int) -> int:
    return (effect * covered + 50) // 100


def read_camp(world: World) -> None:
    """After a change in who is here, or in what stands."""
    conditions = world.conditions
    world.present = [settler for settler in world.settlers if not settler.away]
    world.colony.population = len(world.settlers)
    heads = len(world.present)
    beds = heads if world.scenario.beds is None else world.scenario.beds
    conditions.store_spoilage = 100
    conditions.care = conditions.comfort = 0
    for activity in world.activities.values():
        activity.built = 0
    for building in world.buildings.values():
        if covered := coverage(building, heads):
            spec = building.spec
            beds += spec.beds * building.working()
            saved = share(100 - per_cent(spec.spoilage), covered)
            conditions.store_spoilage = conditions.store_spoilage * (100 - saved) // 100
            conditions.care += share(spec.care, covered)
            conditions.comfort += share(spec.comfort, covered)
            for name, bonus in spec.checks.items():
                world.activities[name].built += share(bonus, covered)
    for place, settler in enumerate(world.present):
        settler.housed = place < beds
    conditions.homeless = max(0, heads - beds)


def read_wants(world: World) -> None:
    """After a council."""
    wants, needs = world.colony.wants, world.item_needs
    names = [name for name in sorted(wants) if name in needs]
    world.wanted = [(needs[name], world.item(name), wants[name]) for name in names]


def read_settler(world: World, settler: Settler) -> None:
    """After a change in their traits or their standing order."""
    settler.ordered = world.activities.get(settler.order)
    settler.cushion = settler.danger = settler.daring = settler.patience = 100
    settler.shirks = 0
    settler.likes = {}
    for name in settler.traits:
        trait = world.scenario.traits[name]
        settler.cushion = settler.cushion * trait.cushion // WHOLE
        settler.danger = settler.danger * trait.danger // WHOLE
        settler.daring = settler.daring * trait.daring // WHOLE
        settler.patience = settler.patience * trait.patience // WHOLE
        settler.shirks += trait.shirks
        for work, liking in trait.likes.items():
            for activity in world.activities.values():
                if work == activity.name or (work == "outdoors" and activity.spec.outdoors):
                    settler.likes[activity.name] = settler.likes.get(activity.name, 0) + liking


def exposure(world: World, housed: bool) -> int:
    """The degrees of tonight's cold that reach a settler."""
    cold = world.conditions.cold
    if not cold:
        return 0
    rules = world.rules.cold
    warmth = (rules.roof if housed else 0) + (0 if world.colony.fireless else rules.fire)
    return max(0, cold - warmth)
