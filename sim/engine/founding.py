"""A world's opening state, and that of whatever a changed scenario adds to it."""

from typing import Final

from sim import events
from sim.core.dice import Dice, Purpose
from sim.core.hexes import neighbours
from sim.core.matching import check_unused
from sim.core.units import WHOLE, per_cent
from sim.engine import markets, people, sky
from sim.engine.folk import kin
from sim.engine.folk.turn import first_wants
from sim.engine.road import land
from sim.engine.turns.council import hold_council
from sim.engine.turns.growth import first_stage
from sim.engine.turns.morning import take_census
from sim.scenario.model.scenario import OutpostStoreSpec, Scenario, StoreSpec
from sim.world.effects import read_place
from sim.world.entities import HOME, OUTPOST
from sim.world.map.atlas import atlas_of
from sim.world.map.siting import refuse_misplaced, seed_of_land
from sim.world.places.land import Site
from sim.world.places.place import Place
from sim.world.setup import add_place
from sim.world.world import World

POOREST: Final = -80  # per cent


def found_colony(world: World) -> None:
    scenario = world.content.scenario
    stock_store(world.home, scenario.store)
    roll_land(world, None)
    lay_map(world, None)
    open_outposts(world, None)
    people.welcome(world.home, scenario.settlers, "founders", "founder")
    open_land(world, None)
    sky.turn_season(world)
    sky.change_weather(world)
    for place in world.places.values():
        take_census(place)
        hold_council(place)
    first_wants(world, world.settlers())
    open_markets(world, None)
    first_stage(world.home)


def establish(world: World, before: Scenario) -> None:
    """Give their opening state to the things that the scenario has, and `before` had not."""
    roll_land(world, before)
    lay_map(world, before)
    open_outposts(world, before)
    open_land(world, before)
    open_markets(world, before)
    first_stage(world.home)
    if world.content.households != before.households:
        kin.give_ages(world, world.settlers())
        kin.regroup(world, world.settlers())
        first_wants(world, world.settlers())


def stock_store(place: Place, store: StoreSpec | OutpostStoreSpec) -> None:
    place.ledger.pay_in("world:start", place.store, store.treasury)
    for name, count in store.stock.items():
        place.ledger.bring("world:start", place.store, place.content.item(name), count)
    place.tell(events.Founded())


def roll_land(world: World, before: Scenario | None) -> None:
    """Which sites this land has, and how rich each is. A map's own seed fixes that too."""
    land_map = world.content.scenario.map
    seed = world.seed if land_map is None or land_map.seed is None else land_map.seed
    all_over = either_way(Dice(seed, "the land"), world.content.growth.land_varies)
    for site in [*world.sites.values(), *world.home.own_sites.values()]:
        spec = site.spec
        is_new = before is None or site.name not in before.sites
        if is_new and (spec.varies or spec.chance < WHOLE):
            dice = Dice(seed, f"site:{site.name.casefold()}")
            if spec.varies:
                site.richer = max(POOREST, all_over + either_way(dice, spec.varies))
            dice.aim(0, Purpose("presence"))
            site.absent = spec.at is None and not dice.chance(spec.chance)


def either_way(dice: Dice, most: int) -> int:
    """In per cent."""
    dice.aim(0, Purpose("richness"))
    return dice.below(2 * per_cent(most) + 1) - per_cent(most)


def lay_map(world: World, before: Scenario | None) -> None:
    scenario = world.content.scenario
    if scenario.map is None:
        return
    first = not world.map_seed
    world.map_seed = world.map_seed or seed_of_land(scenario, world.seed)
    atlas = world.atlas = atlas_of(scenario, world.map_seed)
    assert atlas is not None
    refuse_misplaced(atlas, before)
    if first:
        for place in world.places.values():
            place.at = atlas.home  # any that is out in the wilds is so far out from there
            place.journey.to = atlas.home if place.journey.marching else ""
        land.explore(world.home, [atlas.home], land.WALKED)
        land.explore(world.home, list(neighbours(atlas.home)))
    sites = list(world.sites.values())
    if before is not None and not first:
        old = before.sites
        sites = [s for s in sites if s.name not in old or s.spec.at not in (None, old[s.name].at)]
    land.lay_sites(world, atlas, sites)


def open_outposts(world: World, before: Scenario | None) -> None:
    for name, spec in world.content.scenario.places.items():
        if before is not None and name in before.places:
            continue
        check_unused(name, [*world.places, *world.by_name, *world.gone, *world.renamed])
        place = add_place(world, name, OUTPOST)
        place.at = spec.at
        stock_store(place, spec.store)
        way = None if world.atlas is None else world.atlas.route(world.home.at, spec.at)
        land.explore(place, [spec.at] if way is None else list(way.path), land.WALKED)
        land.explore(place, list(neighbours(spec.at)))
    if any(place.kind == OUTPOST for place in world.places.values()):
        land.share_out_sites(world)


def open_land(world: World, before: Scenario | None) -> None:
    for place in world.places.values():
        new = before is None or _is_new(place, before)
        for name, building in place.buildings.items():
            here = (building.spec.place or HOME) == place.name
            if here and (new or (before is not None and name not in before.buildings)):
                building.standing = building.spec.standing
        shown = []
        for site in place.sites:
            unmapped = bool(site.spec.terrain) and not site.at
            unseen = site.spec.hidden or site.spec.secret or site.absent or unmapped
            site.known = site.known or not unseen
            # One that was found has had its hex shown then, unless that was done in secret.
            if site.known and site.at and (not unseen or _is_moved(site, before)):
                shown.append(site.at)
        read_place(place)
        for site in place.sites:
            if before is None or site.name not in before.sites or (new and site.spec.outposts):
                site.stock = site.full
        land.explore(place, shown)


def open_markets(world: World, before: Scenario | None) -> None:
    for place in world.places.values():
        for market in place.markets:
            if before is None or market.name not in before.markets:
                markets.open_for_business(place, market)


def _is_new(place: Place, before: Scenario) -> bool:
    return place.name in place.content.scenario.places and place.name not in before.places


def _is_moved(site: Site, before: Scenario | None) -> bool:
    """Whether it has just been given its hex."""
    if before is None or before.map is None or site.name not in before.sites:
        return not site.spec.secret
    return site.spec.at != before.sites[site.name].at and not site.spec.secret
