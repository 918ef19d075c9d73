"""A party's day on the road."""

from typing import Final

from sim import events
from sim.core.dice import Purpose
from sim.core.units import WHOLE
from sim.engine.road.land import WALKED, walk_into
from sim.engine.road.loads import days_march_of
from sim.engine.road.parties import names_of, settled_at
from sim.rules.checks import total
from sim.rules.travel import MILE
from sim.scenario.model.maps import TerrainSpec
from sim.world.effects import read_land, terrain_at
from sim.world.map.atlas import Atlas
from sim.world.places.place import Place

LOST: Final = Purpose("lost", 1)
GLEANING: Final = Purpose("gleaning", 2)
OPEN_GROUND: Final = TerrainSpec()
Spot = tuple[str, str]  # a hex, or nothing off the map, and its terrain


def ground_at(party: Place) -> TerrainSpec:
    return party.content.scenario.terrain.get(terrain_at(party), OPEN_GROUND)


def hex_of(party: Place) -> str:
    """Nothing, once it has walked off the map."""
    return "" if party.out else party.at


def march(party: Place, trail: list[Spot]) -> bool:
    """Gives whether it walked at all, and adds the ground that it covered to its `trail`."""
    journey = party.journey
    effort = days_march_of(party) * party.conditions.pace // WHOLE
    halt = halt_for(party, effort)
    hexes: list[str] = []
    walked = 0
    if journey.back_on:
        walked = out_and_back(party, 0 if halt else effort)
    elif not halt:
        walked = walk(party, effort, hexes)
    if party.ledger.listening:
        day = events.Travelled(
            at=party.at, miles=(walked + MILE // 2) // MILE, terrain=terrain_at(party), halt=halt
        )
        if hexes:
            day.hexes = hexes
        party.tell(day)
    for name in hexes:
        if party.ledger.listening:
            tell_of_landmark(party, name)
        walk_into(party, name)
    atlas = party.world.atlas
    trail += [] if atlas is None else [(name, atlas.terrain(name)) for name in hexes]
    if party.out or (journey.back_on and walked):
        trail.append(("", terrain_at(party)))
    if hexes or party.terrain:
        read_land(party)
    if journey.foraging and halt in ("", "lost"):
        glean(party)
    if has_arrived(party):
        host = settled_at(party.world, party) if journey.back_on and party.at else None
        party.tell(
            events.Reached(
                members=names_of(party.settlers),
                at=party.at,
                goal=journey.goal if host is None else host.name or "home",
                errand=journey.errand,
            )
        )
    return halt in ("", "lost")


def tell_of_landmark(party: Place, at: str) -> None:
    world = party.world
    landmark = "" if world.atlas is None else world.atlas.name(at)
    if landmark and landmark != party.journey.goal and world.known.explored.get(at, 0) != WALKED:
        party.tell(events.CameUpon(members=names_of(party.settlers), at=at, landmark=landmark))


def has_arrived(party: Place) -> bool:
    journey = party.journey
    if journey.back_on:
        return party.day >= journey.back_on
    return party.at == journey.to and party.out == journey.to_out


def halt_for(party: Place, effort: int) -> str:
    """Why it gets nowhere today, if it does not."""
    journey, atlas = party.journey, party.world.atlas
    if journey.halts_on == party.day:
        return "work"
    if not party.conditions.travel:
        return "weather"
    if not effort:
        return "load"
    if atlas is not None and atlas.route(party.at, journey.to) is None:
        return "no_way"  # the GM has changed the map under it
    if not knows_the_way(party) and party.dice.risks(party.day, LOST, ground_at(party).lost):
        party.tell(
            events.GotLost(at=hex_of(party), terrain=terrain_at(party), errand=journey.errand)
        )
        return "lost"
    return ""


def knows_the_way(party: Place) -> bool:
    """Nobody gets lost on a road, or on the way to a hex that the colony's people have walked."""
    world, journey = party.world, party.journey
    way = None if world.atlas is None else world.atlas.route(party.at, journey.to)
    if world.atlas is None or way is None or journey.back_on:
        return bool(journey.errand)
    if len(way.path) == 1:
        return not party.out
    step = way.path[1]
    return world.known.explored.get(step, 0) == WALKED or world.atlas.on_road(party.at, step)


def out_and_back(party: Place, effort: int) -> int:
    """It turns halfway through its days, and is back on the last whatever befalls it."""
    journey = party.journey
    days_left = journey.back_on - party.day + 1
    if party.day - journey.set_out + 1 < days_left:
        party.out += effort
    elif effort or days_left == 1:
        party.out -= (party.out - journey.to_out) // days_left
    return effort * ground_at(party).speed // WHOLE


def walk(party: Place, effort: int, hexes: list[str]) -> int:
    """Back to the map, across it, then out to the end. Gives the true distance, and the `hexes`."""
    journey, atlas = party.journey, party.world.atlas
    walked = 0
    if atlas is not None and party.at != journey.to:
        back = min(effort, party.out)
        party.out -= back
        effort = cross(party, atlas, effort - back, hexes)
        walked = back + len(hexes) * atlas.miles * MILE
    if party.at == journey.to:
        step = min(effort, abs(journey.to_out - party.out))
        party.out += step if journey.to_out > party.out else -step
        walked += step
    return walked


def cross(party: Place, atlas: Atlas, effort: int, hexes: list[str]) -> int:
    """Enter as many hexes as the effort pays for. Gives what is left once it has arrived."""
    journey = party.journey
    way = atlas.route(party.at, journey.to)
    assert way is not None
    effort += journey.progress
    journey.progress = 0
    for step in way.path[1:]:
        cost = atlas.effort(party.at, step)
        if cost > effort:
            journey.progress = effort
            return 0
        effort -= cost
        party.at = step
        hexes.append(step)
    return effort


def glean(party: Place) -> None:
    """Foraging on the march. Each point that land and sky add makes it a tenth likelier."""
    rules, dice = party.content.rules.travel, party.dice
    jobs = [job for job in party.work.food.jobs if job.site is None]
    if not jobs:
        return
    job = jobs[0]
    assert job.product is not None
    dice.aim(party.day, GLEANING)
    if dice.chance(rules.gleaning * max(0, 10 + job.sky + job.walk) // 10):
        count = max(0, total(dice, rules.gleans))
        party.ledger.bring("world:land", party.present[0], job.product, count)
        party.tell(events.Gleaned(item=job.product.name, count=count, dice=dice.seen))
