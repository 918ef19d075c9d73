"""Builds an empty world from a scenario: its items, places, jobs and budget, and nobody in it."""

from typing import Final

from sim.core.units import WHOLE, per_cent
from sim.scenario.model.names import ItemName
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import ActivitySpec, RecipeSpec
from sim.world.goods import Item
from sim.world.jobs import BUILD, GATHER, KINDS, LABOUR, PRESERVE, REST, SCOUT, Activity, Job, Need
from sim.world.ledger import Ledger
from sim.world.places import Building, Market, Site
from sim.world.settler import Settler
from sim.world.world import Fortune, Line, World

EVENTS: Final = ("", "laboured", "gathered", "crafted", "preserved", "built", "scouted")
FORTUNE_DAYS: Final = 30  # the span for which a fortune's chance is given


def empty_world(scenario: Scenario, seed: str, ledger: Ledger) -> World:
    world = World(scenario, seed, ledger, staples_of(scenario))
    sort_items(world)
    add_places(world)
    for name, spec in scenario.activities.items():
        add_activity(world, name, spec)
    for name, recipe in scenario.recipes.items():
        add_recipe(world, name, recipe)
    add_budget(world)
    add_hazards(world)
    return world


def staples_of(scenario: Scenario) -> list[str]:
    names: list[str] = [name for name, spec in scenario.items.items() if spec.meals]
    for activity in scenario.activities.values():
        names += [name for name in (activity.yields, activity.tool) if name]
    return list(dict.fromkeys(names))


def sort_items(world: World) -> None:
    for name, spec in world.scenario.items.items():
        if spec.kind and spec.cost and not spec.secret:
            world.kinds.setdefault(spec.kind, []).append(name)
        if spec.keep or spec.export:
            world.kept.append(world.item(name))
        if spec.meat and not spec.secret and meals_in(world, spec.meat):
            world.animals.append(world.item(name))
        if spec.fuel:
            world.fuel.append(world.item(name))
    world.town = [world.item(name) for name in world.scenario.store.town]
    meals = world.rules.meals
    world.work_meal = per_cent(meals.work)
    world.rest_meal = per_cent(meals.rest)
    world.player_meal = per_cent(meals.player)


def meals_in(world: World, meat: dict[ItemName, int]) -> int:
    return sum([count * world.item(name).meals for name, count in meat.items()])


def add_places(world: World) -> None:
    scenario = world.scenario
    for name, building in scenario.buildings.items():
        materials = [(world.item(item), count) for item, count in building.materials.items()]
        feeds = building.spoilage < WHOLE or any(
            s.building == name for s in scenario.sites.values()
        )
        world.buildings[name] = Building(name, building, building.labour, materials, feeds)
    for name, site in scenario.sites.items():
        world.sites.append(
            Site(name, site, site.distance > 0, world.buildings.get(site.building or ""))
        )
    for name, market in scenario.markets.items():
        account = f"market:{name}"
        dice = world.dice_of(account.casefold())
        staples = world.no_staples()
        world.markets.append(
            Market(account=account, staples=staples, name=name, spec=market, dice=dice)
        )


def add_activity(world: World, name: str, spec: ActivitySpec) -> None:
    kind = KINDS.index(spec.kind)
    tool = world.item(spec.tool) if spec.tool else None
    if tool is not None and tool not in world.tools:
        world.tools.append(tool)
    activity = world.activities[name] = Activity(
        name=name,
        spec=spec,
        kind=kind,
        event=spec.event or EVENTS[kind],
        ability=spec.ability,
        modifier=spec.modifier,
        per=spec.per,
        prizes=dict(sorted(spec.prizes.items())),
        wage=spec.wage,
        tool=tool,
        needs_tool=spec.needs_tool and tool is not None,
        with_tool=spec.with_tool,
        without_tool=spec.without_tool,
        danger=spec.danger if spec.injury else 0,
    )
    if kind == REST:
        world.idle.append(add_job(world, Job(name, activity, Need(""))))
    elif kind == LABOUR:
        add_job(world, Job(name, activity, world.public_need))
    elif kind == SCOUT:
        add_job(world, Job(name, activity, world.scout_need))
    elif kind == GATHER:
        product = world.item(spec.yields or "")
        need = world.food_need if product.meals else need_for(world, product)
        sites = [site for site in world.sites if site.spec.activity == name]
        for site in sites:
            add_job(world, Job(f"{name}:{site.name}", activity, need, product, site))
        if not sites and not spec.needs_site:
            add_job(world, Job(name, activity, need, product))
    elif kind == BUILD:
        for building in world.buildings.values():
            need = Need(f"the {building.name} needs builders")
            world.build_needs.append(need)
            add_job(world, Job(f"{name}:{building.name}", activity, need, building=building))


def add_recipe(world: World, name: str, recipe: RecipeSpec) -> None:
    activity = world.activities[recipe.activity]
    product = world.item(recipe.makes or name)
    inputs = [(world.item(item), count) for item, count in recipe.from_.items()]
    if activity.kind == PRESERVE:
        food = next(item for item, _ in inputs if item.meals)
        need = next((need for need in world.preserve_needs if need.item is food), None)
        if need is None:
            need = Need(f"{food.name} will rot if it is not preserved", food)
            world.preserve_needs.append(need)
    else:
        need = need_for(world, product)
    job = Job(f"{activity.name}:{name}", activity, need, product)
    job.building = world.buildings.get(recipe.building or "")
    job.recipe_name = name
    job.recipe = recipe
    job.inputs = inputs
    job.set_cost = sum([item.cost * count for item, count in inputs])
    job.specialised = recipe.specialised
    add_job(world, job)


def need_for(world: World, item: Item) -> Need:
    if item.name not in world.item_needs:
        for_sale = item.export and (world.markets or item in world.town)
        reason = "traders will pay for" if for_sale else "the store is short of"
        world.item_needs[item.name] = Need(f"{reason} {item.name}", item)
    return world.item_needs[item.name]


def add_job(world: World, job: Job) -> Job:
    world.jobs[job.name] = job
    job.activity.jobs.append(job)
    job.need.jobs.append(job)
    return job


def add_budget(world: World) -> None:
    scenario = world.scenario
    for name, spec in sorted(scenario.budget.items(), key=lambda entry: entry[1].order):
        rate = per_cent(scenario.policy.tax_rate) if spec.tax else 100
        buys = [item for kind in spec.buys for item in world.named(kind) if item.cost]
        line = Line(
            name=name,
            spec=spec,
            hundredths=spec.amount * rate,
            owed=spec.owed,
            rent=spec.rent,
            food=spec.to == "food" and world.food_line is None,
            pot=spec.to in ("food", "savings"),
            outside=spec.to == "outside",
            buys=buys,
            cheapest=min([item.cost for item in buys], default=0),
            dearest=max([item.cost for item in buys], default=0),
        )
        world.lines.append(line)
        if line.food:
            world.food_line = line
    world.budget = sum([line.hundredths for line in world.lines]) // 100
    world.dues = sum([line.hundredths for line in world.lines if line.spec.to == "treasury"]) // 100


def add_hazards(world: World) -> None:
    for ailment in world.scenario.ailments.values():
        world.illness += ailment.chance
        world.illness_per_cold += ailment.per_cold
        world.illness_per_hunger += ailment.per_hunger
    for name, spec in world.scenario.fortunes.items():
        likeliest = spec.chance // FORTUNE_DAYS
        for odds in [*spec.odds.values(), *spec.guarded_by.values()]:
            likeliest = likeliest * max(odds, WHOLE) // WHOLE
        dice = world.dice_of(f"fortune:{name.casefold()}")
        world.fortunes.append(Fortune(name, spec, dice, min(likeliest, WHOLE)))


def new_settler(world: World, name: str, origin: str) -> Settler:
    """A blank settler, not yet in the colony."""
    return Settler(
        account=f"settler:{name}",
        staples=world.no_staples(),
        name=name,
        origin=origin,
        dice=world.dice_of(origin),
        job=world.idle[0],
    )
