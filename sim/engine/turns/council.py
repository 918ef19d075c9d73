"""The council's sitting."""

from sim.agents.council import Wants, next_project
from sim.agents.supply import orders_for
from sim.engine.building import begin
from sim.world.effects import read_wants
from sim.world.places.place import Place


def hold_council(place: Place) -> None:
    """Begin a project if there are hands for one, and review what the store should hold."""
    place.council_on = place.day + place.content.rules.work.council_every
    building, count = next_project(place)
    if building is not None:
        begin(place, building, count)
    place.for_others = orders_for(place) if len(place.world.places) > 1 else {}
    wants = Wants(place)
    place.wants, place.pressing = wants.levels, wants.pressing
    read_wants(place)
