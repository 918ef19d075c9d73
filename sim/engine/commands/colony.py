"""The GM's hand on the colony's land, buildings and orders."""

from sim import events
from sim.core.errors import Refusal
from sim.engine import building, fortune, sky
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_settled, find_settler, find_site, where
from sim.engine.commands.ties import change_age
from sim.engine.renown import change_renown
from sim.engine.road import land
from sim.rules.checks import total
from sim.scenario.model.commands import (
    Build,
    Discover,
    End,
    Fortune,
    Note,
    Order,
    Renown,
    Set,
    Weather,
)
from sim.world.effects import read_settler
from sim.world.people.settler import ABILITIES, Settler
from sim.world.world import World


@handler
def discover(command: Discover, world: World, occasion: Occasion) -> None:
    site = find_site(world, command.site)
    tells_players = site.found_in_secret and not world.ledger.secret
    if site.known and not tells_players:
        raise Refusal(f"The colony knows of {site.name} already.")
    land.discover(world.home, site, find_settler(world, command.who).name if command.who else "")


@handler
def build(command: Build, world: World, occasion: Occasion) -> None:
    place = find_settled(world, command.place)
    project = place.buildings[command.building]
    count = max(1, command.count)
    if command.done:
        project.planned = max(0, project.planned - count)
        if not project.planned:
            project.progress, project.ordered = 0, False
        building.stand(place, project, count)
        place.tell(
            events.BuildingFinished(building=project.name, standing=project.standing, count=count)
        )
    elif not place.work.building:
        raise Refusal('Nobody can build: the scenario has no activity with kind = "build".')
    else:
        # One that the colony has begun by itself is the one that is meant.
        more = count if project.ordered else max(0, count - project.planned)
        project.ordered = True
        building.begin(place, project, more)


@handler
def order(command: Order, world: World, occasion: Occasion) -> None:
    for settler in ordered_settlers(world, command):
        settler.order = command.job or ""
        settler.order_site = command.site or ""
        settler.order_makes = command.makes or ""
        settler.challenges = list(dict.fromkeys(command.challenges))
        settler.since = 0
        read_settler(world.content, settler)
        world.ledger.tell(events.Ordered(who=settler.name, activity=settler.order))


def ordered_settlers(world: World, command: Order) -> list[Settler]:
    if command.who:
        settler = find_settler(world, command.who)
        if settler.player and command.job:
            raise Refusal(f"{settler.name} is a player's character, and is never put to work.")
        if settler.child and command.job:
            raise Refusal(f"{settler.name} is a child, and is not put to work.")
        return [settler]
    if command.job is None:
        return [settler for settler in world.settlers() if settler.order]
    activity = world.content.activities[command.job]
    site = world.sites.get(command.site or "")
    place = world.home if site is None else world.places.get(site.place, world.home)
    free = [each for each in place.present if not (each.player or each.child or each.order)]
    if not free:
        raise Refusal(f"Everybody {where(place)} has a standing order already. Lift one first.")
    free.sort(key=lambda s: (activity.name not in s.trained, -s.abilities[activity.ability]))
    return free[: command.count or len(free)]


@handler
def alter(command: Set, world: World, occasion: Occasion) -> None:
    """A change of the scenario builds the world anew, so that is left to the `Game`."""
    settler = find_settler(world, command.who)
    if command.key in ABILITIES:
        settler.abilities[command.key] = command.value
    elif command.key == "age":
        change_age(world, settler, command.value)
    elif command.key == "player" and command.value and settler.child:
        raise Refusal(f"{settler.name} is a child.", mend="Set their age first.")
    elif isinstance(command.value, bool):
        setattr(settler, command.key, command.value)
    else:
        setattr(settler, command.key, list(dict.fromkeys(command.value)))
    read_settler(world.content, settler)
    world.ledger.tell(events.Altered(who=settler.name, key=command.key, value=command.value))


@handler
def befall(command: Fortune, world: World, occasion: Occasion) -> None:
    place = find_settled(world, command.place)
    named = next(one for one in place.hazards if one.fortune.name == command.fortune)
    if command.days and command.fortune in place.fortunes:
        place.fortunes[command.fortune] = occasion.morning + command.days
        place.tell(events.FortuneTimed(fortune=command.fortune, days=command.days))
    else:
        fortune.strike(place, named, occasion.morning, command.days)


@handler
def end(command: End, world: World, occasion: Occasion) -> None:
    place = find_settled(world, command.place)
    if command.fortune not in place.fortunes:
        raise Refusal(f'"{command.fortune}" is not in force at {place.name or "home"}.')
    secret = world.ledger.secret
    fortune.end_fortune(place, command.fortune)
    world.ledger.secret = secret


@handler
def call_weather(command: Weather, world: World, occasion: Occasion) -> None:
    rolled = world.content.scenario.weather[command.weather].days
    days = command.days or max(1, total(world.home.dice_for("called weather"), rolled))
    world.ledger.tell(events.WeatherCalled(weather=command.weather, days=days))
    secret, world.ledger.secret = world.ledger.secret, False  # it is there for all to see
    sky.set_weather(world, command.weather, occasion.morning + days)
    world.ledger.secret = secret
    world.sky.called = world.places_changed = True


@handler
def renown(command: Renown, world: World, occasion: Occasion) -> None:
    change_renown(world, command.by, "")


@handler
def note(command: Note, world: World, occasion: Occasion) -> None:
    """Its words are told by `happen`, as any command's are."""
