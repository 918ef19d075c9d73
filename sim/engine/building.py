"""The council's sitting, and the raising, upkeep and damage of buildings."""

from sim.agents.council import Wants, next_project
from sim.agents.survey import repair_labour, used_by
from sim.world.effects import read_camp, read_sky, read_wants
from sim.world.places import Building
from sim.world.world import World


def hold_council(world: World) -> None:
    """Begin a project if there are hands for one, and review what the store should hold."""
    colony = world.colony
    colony.council_on = world.day + world.rules.work.council_every
    building, count = next_project(world)
    if building is not None:
        begin(world, building, count)
    wants = Wants(world)
    colony.wants, colony.pressing = wants.levels, wants.pressing
    read_wants(world)


def begin(world: World, building: Building, count: int) -> None:
    building.planned += count
    fields: dict[str, object] = {"building": building.name, "count": count}
    world.ledger.tell("building_begun", {**fields, "ordered": building.ordered})


def put_in_labour(world: World, building: Building, points: int) -> int:
    """Materials go in with the labour, repairs first. Gives how many are finished."""
    labour = building.labour
    done = building.mending if building.damaged else building.progress
    for item, count in building.materials:
        units = used_by(count, done + points, labour) - used_by(count, done, labour)
        world.ledger.use(world.store, "world:buildings", item, units)
    if building.damaged:
        finished, building.mending = divmod(done + points, repair_labour(world, building))
        building.damaged = max(0, building.damaged - finished)
    else:
        finished, building.progress = divmod(done + points, labour)
        if finished := min(finished, building.planned):
            building.planned -= finished
            building.ordered = building.ordered and building.planned > 0
            building.standing += finished
    return finished


def stand(world: World, building: Building, count: int) -> None:
    building.standing += count
    read_buildings(world)


def damage(world: World, building: Building, cause: str) -> None:
    building.damaged += 1
    read_buildings(world)
    world.ledger.tell("building_damaged", {"building": building.name, "cause": cause})


def read_buildings(world: World) -> None:
    """Bring what stands into use."""
    read_camp(world)
    read_sky(world)


def keep_up(world: World) -> None:
    """Each kind of building takes its upkeep from the store, or one of them falls out of repair."""
    for building in world.buildings.values():
        count = building.working()
        upkeep = [(world.item(name), units * count) for name, units in building.spec.upkeep.items()]
        if not count or not upkeep:
            continue
        if all(world.store.count(item) >= units for item, units in upkeep):
            for item, units in upkeep:
                world.ledger.use(world.store, "world:buildings", item, units)
            world.ledger.tell("kept_up", {"building": building.name})
        else:
            damage(world, building, "want of upkeep")
