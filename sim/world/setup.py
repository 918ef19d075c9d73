"""Builds an empty world from a scenario: its places, their land and jobs, and nobody in it."""

from sim.core.units import WHOLE
from sim.events import reasons
from sim.scenario.model.scenario import Scenario
from sim.world.content import (
    BUILD,
    GATHER,
    LABOUR,
    PRESERVE,
    REST,
    SCOUT,
    Activity,
    Recipe,
    content_of,
)
from sim.world.goods import SETTLER, Account, Item
from sim.world.jobs import Job, Need, Work
from sim.world.land import Building, Site
from sim.world.ledger import Ledger
from sim.world.market import Market
from sim.world.place import HOME, Hazard, Place
from sim.world.settler import Settler
from sim.world.world import World


def empty_world(scenario: Scenario, seed: str, ledger: Ledger) -> World:
    world = World(content=content_of(scenario), scenario=scenario, seed=seed, ledger=ledger)
    add_place(world, HOME, list(scenario.sites), list(scenario.markets))
    return world


def add_place(world: World, name: str, sites: list[str], markets: list[str]) -> Place:
    """A place has dice of its own, so founding one changes no roll anywhere else."""
    content = world.content
    suffix = f":{name}" if name else ""
    place = world.places[name] = Place(
        name=name,
        world=world,
        content=content,
        ledger=world.ledger,
        day=world.day,
        dice=world.dice_of(f"colony{suffix.casefold()}"),
        store=Account(account=f"store{suffix}", staples=content.no_staples()),
        work=Work(),
        lent=content.no_staples(),
    )
    add_land(place, sites)
    for market in markets:
        add_market(place, market)
    for activity in content.activities.values():
        add_jobs(place, activity)
    for recipe in content.recipes:
        add_bench(place, recipe)
    for fortune in content.fortunes:
        dice = world.dice_of(f"fortune:{fortune.name}{suffix}".casefold())
        place.hazards.append(Hazard(fortune, dice))
    return place


def add_land(place: Place, sites: list[str]) -> None:
    content, scenario = place.content, place.content.scenario
    for name, spec in scenario.buildings.items():
        materials = [(content.item(item), count) for item, count in spec.materials.items()]
        feeds = spec.spoilage < WHOLE or any(s.building == name for s in scenario.sites.values())
        place.buildings[name] = Building(name, spec, spec.labour, materials, feeds)
    for name in sites:
        site = scenario.sites[name]
        building = place.buildings.get(site.building or "")
        place.sites.append(Site(name, site, site.distance > 0, building))


def add_market(place: Place, name: str) -> None:
    account = f"market:{name}"
    market = Market(
        account=account,
        staples=place.content.no_staples(),
        name=name,
        spec=place.content.scenario.markets[name],
        dice=place.world.dice_of(account.casefold()),
    )
    place.markets.append(market)


def add_jobs(place: Place, activity: Activity) -> None:
    """All but those at a bench, which go by recipe."""
    work, name, kind = place.work, activity.name, activity.kind
    work.jobs_of[name] = []
    if kind == REST:
        work.resting.append(work.add(Job(name, activity, Need(""))))
    elif kind == LABOUR:
        work.add(Job(name, activity, work.public))
    elif kind == SCOUT:
        work.add(Job(name, activity, work.scouting))
    elif kind == GATHER:
        product = place.content.item(activity.spec.yields or "")
        need = work.food if product.meals else need_for(place, product)
        sites = [site for site in place.sites if site.spec.activity == name]
        for site in sites:
            work.add(Job(f"{name}:{site.name}", activity, need, product, site))
        if not sites and not activity.spec.needs_site:
            work.add(Job(name, activity, need, product))
    elif kind == BUILD:
        for building in place.buildings.values():
            need = Need(reasons.about(reasons.BUILDING, building.name))
            work.building.append(need)
            work.add(Job(f"{name}:{building.name}", activity, need, building=building))


def add_bench(place: Place, recipe: Recipe) -> None:
    activity = recipe.activity
    if activity.kind == PRESERVE:
        need = need_to_preserve(place, next(item for item, _ in recipe.inputs if item.meals))
    else:
        need = need_for(place, recipe.product)
    job = Job(f"{activity.name}:{recipe.name}", activity, need, recipe.product)
    job.building = place.buildings.get(recipe.spec.building or "")
    job.recipe = recipe
    job.specialised = recipe.spec.specialised
    place.work.add(job)


def need_to_preserve(place: Place, food: Item) -> Need:
    for need in place.work.preserving:
        if need.item is food:
            return need
    place.work.preserving.append(Need(reasons.about(reasons.WILL_ROT, food.name), food))
    return place.work.preserving[-1]


def need_for(place: Place, item: Item) -> Need:
    needs = place.work.items
    if item.name not in needs:
        for_sale = item.export and (place.markets or item in place.content.town)
        reason = reasons.FOR_SALE if for_sale else reasons.SHORT_OF
        needs[item.name] = Need(reasons.about(reason, item.name), item)
    return needs[item.name]


def new_settler(place: Place, name: str, origin: str) -> Settler:
    """A blank settler, not yet among its people."""
    return Settler(
        account=SETTLER + name,
        staples=place.content.no_staples(),
        name=name,
        dice=place.world.dice_of(origin),
        origin=origin,
        place=place.name,
        job=place.work.resting[0],
    )
