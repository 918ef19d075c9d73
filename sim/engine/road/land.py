"""The land as the colony knows it: where its sites lie, who works them, and what is explored."""

from typing import Final

from sim import events
from sim.core.dice import Dice, Purpose
from sim.core.hexes import neighbours, ring, steps_between, within
from sim.engine.folk import wishes
from sim.events import wants
from sim.rules.travel import MILE, effort_of
from sim.world.effects import read_distances, read_land
from sim.world.map.atlas import Atlas
from sim.world.places.land import Site
from sim.world.places.place import Place
from sim.world.setup import wire
from sim.world.world import World

SEEN: Final = 1
WALKED: Final = 2
LOOKS_AS_FAR: Final = 2  # rings of hexes either side of a site's `distance`, for its terrain


def lay_sites(world: World, atlas: Atlas, sites: list[Site]) -> None:
    """Give each a hex: its own, or else one that suits it, about its `distance` from home."""
    for site in sites:
        spec = site.spec
        effort = effort_of(world.content.rules.travel, spec.distance)
        steps = (2 * effort + atlas.miles * MILE) // (2 * atlas.miles * MILE)
        if spec.at is not None:
            site.at = spec.at
        elif spec.terrain or steps:
            site.at = hex_for(world, atlas, site, steps)


def hex_for(world: World, atlas: Atlas, site: Site, steps: int) -> str:
    """Nothing, if the land has no such hex."""
    dice = Dice(world.map_seed, f"site:{site.name.casefold()}")
    dice.aim(0, Purpose("place"))
    for off in range(2 * LOOKS_AS_FAR + 1):
        nth = steps + (off + 1) // 2 if off % 2 else steps - off // 2
        hexes = list(ring(world.home.at, nth)) if nth > 0 else []
        first = dice.below(len(hexes)) if hexes else 0
        for name in hexes[first:] + hexes[:first]:
            if atlas.has(name) and atlas.can_enter(name) and suits(atlas, site, name):
                return name
    return ""


def suits(atlas: Atlas, site: Site, name: str) -> bool:
    wanted = site.spec.terrain
    if not wanted or atlas.terrain(name) in wanted:
        return True
    return any(feature in wanted for feature in atlas.features(name))


def share_out_sites(world: World) -> None:
    """Each site is worked by the nearest of home and the outposts. After one comes or goes."""
    settled = [place for place in world.places.values() if place.settled]
    for site in world.sites.values():
        nearest = world.home
        for place in settled if site.at else []:
            if steps_between(place.at, site.at) < steps_between(nearest.at, site.at):
                nearest = place
        site.place = nearest.name
    for place in settled:
        wire(place)
    world.places_changed = True


def explore(place: Place, hexes: list[str], how: int = SEEN) -> None:
    """What a secret party sees stays unknown, and so does a hex that is the GM's until walked."""
    world, atlas = place.world, place.world.atlas
    if atlas is None or place.secret or world.ledger.secret:
        return
    fresh = []
    for name in hexes:
        if world.known.explored.get(name, 0) < how and atlas.has(name):
            if how == SEEN and atlas.gm_only(name):
                continue
            if name not in world.known.explored:
                fresh.append(name)
            world.known.explored[name] = how
    if fresh and world.ledger.listening:
        place.tell(events.Explored(hexes=fresh))


def walk_into(place: Place, name: str) -> None:
    """Whoever enters a hex sees those round it, and finds what is in it."""
    explore(place, [name], WALKED)
    explore(place, list(neighbours(name)))
    for site in unfound_sites(place.world, [name]):
        discover(place, site, place.settlers[0].name)


def unfound_sites(world: World, hexes: list[str]) -> list[Site]:
    sites = [site for site in world.sites.values() if site.at in hexes]
    return [site for site in sites if not (site.known or site.spec.secret or site.absent)]


def discover(place: Place, site: Site, who: str) -> None:
    """The way to it becomes known as well."""
    world = place.world
    site.known, site.absent = True, False
    site.found_in_secret = place.secret or world.ledger.secret
    site.clues = 0
    spec = site.spec
    place.tell(events.Discovered(who=who, site=site.name, activity=spec.activity, note=spec.note))
    if who in world.by_name:
        wishes.grant(world, world.by_name[who], wants.DISCOVERY)
    if site.at and world.atlas is not None:
        owner = world.places[site.place]
        read_distances(owner)
        read_land(owner)
        way = world.atlas.route(owner.at, site.at) if place.settled else None
        explore(place, [site.at] if way is None else list(way.path))


def scout_around(place: Place, who: str) -> None:
    """A scout's good day."""
    explore(place, hexes_in_sight(place))
    for site in sites_in_sight(place):
        discover(place, site, who)


def has_more_to_see(place: Place) -> bool:
    """Whether a scout's good day would make anything known."""
    in_secret = place.secret or place.world.ledger.secret
    return bool(sites_in_sight(place)) or (bool(hexes_in_sight(place)) and not in_secret)


def hexes_in_sight(place: Place) -> list[str]:
    """Unknown ones: on the road all within two, and from home or an outpost the nearest."""
    known, atlas = place.world.known.explored, place.world.atlas
    if atlas is None or not place.at or place.out:
        return []
    hexes = []
    for name in within(place.at, place.content.rules.travel.scouting if place.settled else 2):
        if name not in known and atlas.has(name) and not atlas.gm_only(name):
            hexes.append(name)
            if place.settled:
                break
    return hexes


def sites_in_sight(place: Place) -> list[Site]:
    """On the road, those within a hex. From a settled place, it takes clues to find one."""
    if place.settled or not place.at or place.out:
        return []
    return unfound_sites(place.world, [place.at, *ring(place.at, 1)])
