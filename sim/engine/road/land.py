"""The land as the colony knows it: where its sites lie, who works them, and what is explored."""

from typing import Final

from sim import events
from sim.core.dice import Dice, Purpose
from sim.core.hexes import neighbours, ring, steps_between, within
from sim.rules.travel import MILE, effort_of
from sim.world.effects import read_distances, read_sky
from sim.world.land import Site
from sim.world.map.atlas import Atlas
from sim.world.place import Place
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
        if world.explored.get(name, 0) < how and atlas.has(name):
            if how == SEEN and atlas.gm_only(name):
                continue
            if name not in world.explored:
                fresh.append(name)
            world.explored[name] = how
    if fresh and world.ledger.listening:
        place.tell(events.Explored(hexes=fresh))


def walk_into(place: Place, name: str) -> None:
    """Whoever enters a hex sees those round it, and finds what is in it."""
    explore(place, [name], WALKED)
    explore(place, list(neighbours(name)))
    find_sites(place, [name], place.settlers[0].name)


def look_round(party: Place, who: str) -> None:
    """A scout's good day on the road: they see two hexes off, and find what is in the nearer."""
    if party.at and not party.out:
        explore(party, list(within(party.at, 2)))
        find_sites(party, [party.at, *ring(party.at, 1)], who)


def find_sites(place: Place, hexes: list[str], who: str) -> None:
    for site in place.world.sites.values():
        if site.at in hexes and not site.known and not site.spec.secret:
            discover(place, site, who)


def discover(place: Place, site: Site, who: str) -> None:
    """The way to it becomes known as well."""
    world = place.world
    site.known = True
    site.clues = 0
    place.tell(events.Discovered(who=who, site=site.name, activity=site.spec.activity))
    if site.at and world.atlas is not None:
        owner = world.places[site.place]
        read_distances(owner)
        read_sky(owner)
        way = world.atlas.route(owner.at, site.at) if place.settled else None
        explore(place, [site.at] if way is None else list(way.path))


def scout_around(place: Place) -> None:
    """A scout's good day makes known the nearest hex that is not."""
    world, atlas = place.world, place.world.atlas
    if atlas is None or not place.settled:
        return
    for name in within(place.at, place.content.rules.travel.scouting):
        if name not in world.explored and atlas.has(name) and not atlas.gm_only(name):
            explore(place, [name])
            return
