"""Rulings on a settler's lot or a building."""

from sim import events
from sim.core.errors import Refusal
from sim.engine.building import damage, read_buildings
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_place, find_settled, find_settler
from sim.scenario.model.commands import Appoint, Cheer, Damage, Destroy, Forgive, Teach, Upset
from sim.world.people.settler import Settler
from sim.world.world import World


def _meant(world: World, who: str, place: str) -> list[Settler]:
    """Somebody, or else everybody there. Players' characters have no lot to weigh."""
    if not who:
        return [each for each in find_place(world, place).present if not each.player]
    settler = find_settler(world, who)
    if settler.player:
        raise Refusal(f"{settler.name} is a player's character, and that is for the player to say.")
    return [settler]


@handler
def upset(command: Upset, world: World, occasion: Occasion) -> None:
    for settler in _meant(world, command.who, command.place):
        if 2 * command.by > settler.discontent:
            settler.grievance = "" if command.secret else command.cause
        settler.discontent += command.by
    _tell_mood(world, command.who, command.place, -command.by)


@handler
def cheer(command: Cheer, world: World, occasion: Occasion) -> None:
    for settler in _meant(world, command.who, command.place):
        # Something is left, so that their next reckoning sees that they have settled down.
        settler.discontent = max(int(settler.restless), settler.discontent - command.by)
        if not settler.discontent:
            settler.grievance = ""
    _tell_mood(world, command.who, command.place, command.by)


def _tell_mood(world: World, who: str, place: str, by: int) -> None:
    told = events.MoodChanged(who=_name(world, who), by=by)
    (world.home if who else find_place(world, place)).tell(told)


def _name(world: World, who: str) -> str:
    return find_settler(world, who).name if who else ""


@handler
def teach(command: Teach, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    if command.activity in settler.trained:
        raise Refusal(f'{settler.name} is trained in "{command.activity}" already.')
    settler.trained.append(command.activity)
    settler.practice.pop(command.activity, 0)
    world.place_of(settler).tell(events.Learned(who=settler.name, activity=command.activity))


@handler
def forgive(command: Forgive, world: World, occasion: Occasion) -> None:
    debtors = [each for each in _meant(world, command.who, command.place) if each.arrears]
    if not debtors:
        raise Refusal(f"{_name(world, command.who) or 'Everybody'} is clear of arrears already.")
    for settler in debtors:
        world.place_of(settler).tell(events.Forgiven(who=settler.name, amount=settler.arrears))
        settler.arrears = 0


@handler
def appoint(command: Appoint, world: World, occasion: Occasion) -> None:
    settler = find_settler(world, command.who)
    place = world.place_of(settler)
    if not (place.settled or place.journey.founding):  # they live where they set out from
        base = world.places.get(place.journey.base)
        place = base if base is not None and base.settled else world.home
    place.leader = settler.name
    place.tell(events.Appointed(who=settler.name))


@handler
def destroy(command: Destroy, world: World, occasion: Occasion) -> None:
    place = find_settled(world, command.place)
    building, count = place.buildings[command.building], max(1, command.count)
    if count > building.standing:
        has = building.standing or "none"
        raise Refusal(f'{place.name or "The colony"} has {has} of "{building.name}" standing.')
    building.standing -= count
    building.damaged = min(building.damaged, building.standing)
    if not building.damaged:
        building.mending = 0
    read_buildings(place)
    place.tell(events.BuildingDestroyed(building=building.name, count=count))


@handler
def do_damage(command: Damage, world: World, occasion: Occasion) -> None:
    place = find_settled(world, command.place)
    building, count = place.buildings[command.building], max(1, command.count)
    if count > building.working():
        has = building.working() or "none"
        raise Refusal(f'{place.name or "The colony"} has {has} of "{building.name}" undamaged.')
    for _ in range(count):
        damage(place, building, command.cause)
