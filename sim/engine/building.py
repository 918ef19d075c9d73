"""The raising, upkeep and damage of buildings."""

from sim import events
from sim.agents.survey import repair_labour, used_by
from sim.world.effects import read_camp, read_sites
from sim.world.places.land import Building
from sim.world.places.place import Place


def begin(place: Place, building: Building, count: int) -> None:
    building.planned += count
    place.tell(events.BuildingBegun(building=building.name, count=count, ordered=building.ordered))


def put_in_labour(place: Place, building: Building, points: int) -> int:
    """Materials go in with the labour, repairs first. Gives how many are finished."""
    labour = building.labour
    done = building.mending if building.damaged else building.progress
    for item, count in building.materials:
        units = used_by(count, done + points, labour) - used_by(count, done, labour)
        place.ledger.use(place.store, "world:buildings", item, units)
    if building.damaged:
        finished, building.mending = divmod(done + points, repair_labour(place, building))
        building.damaged = max(0, building.damaged - finished)
    else:
        finished, building.progress = (done + points) // labour, (done + points) % labour
        if finished:
            finished = min(finished, building.planned)
            building.planned -= finished
            building.ordered = building.ordered and building.planned > 0
            building.standing += finished
    return finished


def stand(place: Place, building: Building, count: int) -> None:
    building.standing += count
    read_buildings(place)


def damage(place: Place, building: Building, cause: str) -> None:
    building.damaged += 1
    read_buildings(place)
    place.tell(events.BuildingDamaged(building=building.name, cause=cause))


def read_buildings(place: Place) -> None:
    """Bring what stands into use."""
    read_camp(place)
    read_sites(place)


def keep_up(place: Place) -> None:
    """Each kind of building takes its upkeep from the store, or one of them falls out of repair."""
    for building in place.buildings.values():
        count = building.working()
        if not count or not building.upkeep:
            continue
        if all(place.store.count(item) >= units * count for item, units in building.upkeep):
            for item, units in building.upkeep:
                place.ledger.use(place.store, "world:buildings", item, units * count)
            if place.ledger.listening:
                place.tell(events.KeptUp(building=building.name))
        else:
            damage(place, building, "want of upkeep")
