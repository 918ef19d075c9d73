"""Builds an empty world from a scenario: its places, their land and jobs, and nobody in it."""

from sim.core.units import WHOLE
from sim.events import reasons
from sim.scenario.model.scenario import Scenario
from sim.world.content import Content, content_of
from sim.world.effects import read_place
from sim.world.entities import CACHE, HOME, PARTY
from sim.world.entries import BUILD, GATHER, LABOUR, PRESERVE, REST, SCOUT, Activity, Recipe
from sim.world.goods import SETTLER, Account, Item
from sim.world.ledger import Ledger
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job, Need, Work
from sim.world.places.land import Building, Site, is_local
from sim.world.places.market import Market
from sim.world.places.place import Hazard, Place
from sim.world.world import World


def empty_world(scenario: Scenario, seed: str, ledger: Ledger) -> World:
    world = World(content=content_of(scenario), scenario=scenario, seed=seed, ledger=ledger)
    ledger.unseen = world.unseen
    for name, spec in scenario.sites.items():
        if not is_local(spec):
            world.sites[name] = new_site(world.content, name, HOME)
    add_place(world, HOME, "")
    return world


def new_site(content: Content, name: str, place: str) -> Site:
    spec = content.scenario.sites[name]
    return Site(name, spec, spec.activity, content.sought_when[name], place=place)


def add_place(world: World, name: str, kind: str) -> Place:
    """A place has dice of its own, so founding one changes no roll anywhere else."""
    content = world.content
    account = f"cache:{name}" if kind == CACHE else f"store:{name}" if name else "store"
    place = world.places[name] = Place(
        name=name,
        world=world,
        content=content,
        ledger=world.ledger,
        day=world.day,
        kind=kind,
        settled=kind != PARTY and kind != CACHE,
        dice=world.dice_of(f"place:{name.casefold()}" if name else "colony"),
        store=Account(account=account, staples=content.no_staples()),
        work=Work(),
        lent=content.no_staples(),
    )
    if name:
        world.places_made += 1
        place.number = world.places_made
    if place.settled:
        furnish(place)
    lay_out_work(place)
    return place


def stand_in_for_the_wilds(world: World) -> Place:
    """Open land that is nowhere, with nothing in its store. It is none of the world's places."""
    content = world.content
    place = Place(
        name=HOME,
        world=world,
        content=content,
        ledger=world.ledger,
        day=world.day,
        out=-1,
        settled=False,
        dice=world.dice_of("the wilds"),
        store=Account(account="world:wilds", staples=content.no_staples()),
        work=Work(),
        lent=content.no_staples(),
    )
    lay_out_work(place)
    read_place(place)
    return place


def remove_place(place: Place) -> None:
    world = place.world
    del world.places[place.name]
    world.places_changed = world.places_changed or place.settled


def furnish(place: Place) -> None:
    """Give a settled place its buildings, own sites, markets and hazards, all as yet empty."""
    content, scenario = place.content, place.content.scenario
    for name, spec in scenario.buildings.items():
        place.buildings[name] = Building(
            name=name,
            spec=spec,
            labour=spec.labour,
            materials=content.counted(spec.materials),
            feeds=name in content.food_plots or spec.spoilage < WHOLE,
            gives_food=name in content.food_plots,
            upkeep=content.counted(spec.upkeep),
            built_when=content.built_when[name],
            priority=spec.priority,
            beds=spec.beds,
        )
    for name, site in scenario.sites.items():
        if is_local(site) and (place.name or not site.outposts):
            place.own_sites[name] = new_site(content, name, place.name)
    for name, market in scenario.markets.items():
        if (market.place or HOME) == place.name:
            add_market(place, name)
    suffix = f":{place.name}" if place.name else ""
    for fortune in content.fortunes:
        dice = place.world.dice_of(f"fortune:{fortune.name}{suffix}".casefold())
        place.hazards.append(Hazard(fortune, dice))


def lay_out_work(place: Place) -> None:
    """Its sites, and a job for each thing that can be done there."""
    content = place.content
    place.sites, place.work = [], Work()
    for name in content.scenario.sites if place.settled else {}:
        site = place.own_sites.get(name) or place.world.sites.get(name)
        if site is not None and site.place == place.name:
            site.building = place.buildings.get(site.spec.building or "")
            place.sites.append(site)
    findable = [site for site in place.sites if not site.spec.secret]
    place.to_find_first = [site for site in findable if not (site.spec.terrain or site.spec.when)]
    place.to_find_later = [site for site in findable if site.spec.terrain or site.spec.when]
    for activity in content.activities.values():
        add_jobs(place, activity)
    for recipe in content.recipes:
        if place.settled or recipe.spec.building is None:
            add_bench(place, recipe)


def wire(place: Place) -> None:
    """After a change in the sites that a place works. Its people keep the jobs that remain."""
    lay_out_work(place)
    for settler in place.settlers:
        settler.job = place.work.jobs.get(settler.job.name, place.work.resting[0])
    read_place(place)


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
    elif activity.is_post:
        building = place.buildings.get(activity.spec.building or "")
        if building is not None:
            need = Need(reasons.about(reasons.POST, building.name))
            work.posts.append(work.add(Job(name, activity, need, building=building)))
    elif kind == LABOUR:
        work.add(Job(name, activity, work.public))
    elif kind == SCOUT:
        work.add(Job(name, activity, work.scouting))
    elif kind == GATHER:
        product = place.content.item(activity.spec.yields or "")
        need = need_to_gather(place, product)
        for site in place.sites:
            if site.spec.activity == name:
                its = place.content.yield_of(site.spec)
                work.add(
                    Job(f"{name}:{site.name}", activity, need_to_gather(place, its), its, site)
                )
        if is_boundless(place, activity):
            work.add(Job(name, activity, need, product))
    elif kind == BUILD:
        for building in place.buildings.values():
            need = Need(reasons.about(reasons.BUILDING, building.name))
            work.building.append((need, building))
            work.add(Job(f"{name}:{building.name}", activity, need, building=building))


def is_boundless(place: Place, activity: Activity) -> bool:
    """Until a site names the activity, whichever place works it, so no outpost gains boundless
    land. A site that only a map can hold does not count, nor one that waits for a `when`, nor at
    home does an outpost's own."""
    for site in place.content.scenario.sites.values() if place.settled else []:
        if (
            site.activity == activity.name
            and not (site.terrain or site.when or site.extra)
            and (place.name or not site.outposts)
        ):
            return False
    return not activity.spec.needs_site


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


def need_to_gather(place: Place, item: Item) -> Need:
    return place.work.food if item.meals else need_for(place, item)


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
