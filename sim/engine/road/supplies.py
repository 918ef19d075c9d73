"""Whether a party has enough for the way back. Settlers turn in time, and players are warned."""

from typing import Final

from sim import events
from sim.agents.larder import food_here
from sim.core.units import WHOLE
from sim.engine.road import parties
from sim.engine.road.loads import days_march_of, pace_of
from sim.engine.road.march import has_arrived, hex_of
from sim.rules.travel import MILE, burdened, days_for, days_march
from sim.world.effects import terrain_at
from sim.world.entities import CACHE, OUTPOST
from sim.world.goods import Item
from sim.world.places.journey import Journey
from sim.world.places.place import Place

FOOD: Final = "food"
NOTICE: Final = 2  # days to spare, with fewer of which the GM is warned. A day further costs two


def stocks_of(party: Place) -> list[int]:
    """Its meals, and then its units of each need."""
    return [food_here(party), *[party.stock_of(need) for need in party.content.needs]]


def nearest_refuge(party: Place) -> tuple[Place | None, int]:
    """The settlement that it is bound for, or else the nearest with people; and the effort."""
    world, goal = party.world, settlement_ahead(party)
    nearest: Place | None = None
    least = 0
    for place in [goal] if goal is not None else lived_in(party):
        effort = party.out
        if world.atlas is not None:
            way = world.atlas.route(party.at, place.at)
            if way is None:
                continue
            effort += way.effort
        if nearest is None or effort < least:
            nearest, least = place, effort
    return nearest, least


def lived_in(party: Place) -> list[Place]:
    """Home, and the outposts with people that it knows of."""
    world = party.world
    outposts = [place for place in world.places.values() if place.kind == OUTPOST and place.present]
    return [world.home, *[place for place in outposts if party.secret or not place.secret]]


def days_back(party: Place) -> int:
    """From tomorrow, in this season and weather. Nobody would crawl it under too great a load."""
    if party.journey.back_on:
        return party.journey.back_on - party.day
    rules = party.content.rules
    bearable = burdened(rules.travel, rules.outposts.heaviest, WHOLE)
    march = days_march_of(party)
    if pace_of(party).burdened < bearable:
        march = days_march(rules.travel.miles, [bearable])
    march = march * (party.conditions.pace or WHOLE) // WHOLE
    return days_for(nearest_refuge(party)[1], max(MILE, march))


def watch_supplies(party: Place, this_morning: list[int], worked: bool) -> None:
    """Before supper, for a party that the GM has sent."""
    journey = party.journey
    if journey.marching and has_arrived(party) and parties.settled_at(party.world, party):
        return
    way = days_back(party)
    if any(settler.player for settler in party.present):
        warn(party, FOOD, party.food_days(), way)
        for need in party.content.needs:
            if party.daily_use(need):
                warn(party, need.name, party.days_of(need), way)
    elif not (journey.back_on or journey.founding):
        lack = what_drives_back(party, way, this_morning, worked)
        if lack:
            turn_back(party, lack)


def warn(party: Place, supply: str, days: int, way: int) -> None:
    """Once, until they have plenty again."""
    journey = party.journey
    left = max(0, days - 1)  # after tonight
    homeward = bool(journey.back_on) or settlement_ahead(party) is not None
    if left < way + (0 if homeward else NOTICE):
        if supply not in journey.short_of:
            journey.short_of = sorted([*journey.short_of, supply])
            told = running_short(party, supply)
            told.days, told.way = left, way
            party.tell(told)
    elif left >= way + 2 * NOTICE and supply in journey.short_of:
        journey.short_of = [each for each in journey.short_of if each != supply]


def what_drives_back(party: Place, way: int, this_morning: list[int], worked: bool) -> str:
    """What settlers have only just enough of for the way, if the land does not make it good."""
    if settlement_ahead(party) is not None:
        return ""
    found = [now - before for now, before in zip(stocks_of(party), this_morning, strict=True)]
    heads = len(party.present)
    for nth, need in enumerate(party.content.needs, 1):
        daily = party.daily_use(need)
        if daily and need.deadly_after and party.days_of(need) - 1 <= way:
            hope = 100 * found[nth] >= daily * heads if worked else lies_ahead(party, need.item)
            if not hope:
                return need.name
    # Hunger is slow to kill, so they give the land a day, and will walk the last days hungry.
    hunger = max([settler.hunger for settler in party.present]) // 100
    days = max(0, party.food_days() - 1) + party.content.rules.hunger.famine_after - hunger
    fed = 100 * found[0] >= party.daily_meals
    return FOOD if worked and not fed and days <= way else ""


def settlement_ahead(party: Place) -> Place | None:
    """Home or an outpost, if it is on the march to one."""
    journey = party.journey
    for place in party.world.places.values():
        if journey.marching and place.settled and place.position() == (journey.to, journey.to_out):
            return place
    return None


def lies_ahead(party: Place, item: Item) -> bool:
    """Whether they know of some where they are going, or are camped."""
    world, journey = party.world, party.journey
    goal = (journey.to, journey.to_out) if journey.marching else party.position()
    for site in world.sites.values():
        there = site.known and world.position_of(site) == goal
        if there and party.content.yield_of(site.spec) is item:
            return True
    others = [it for it in world.places.values() if it is not party and it.position() == goal]
    return any(pack.count(item) for place in others for pack in place.packs())


def running_short(party: Place, supply: str) -> events.RunningShort:
    return events.RunningShort(
        members=parties.names_of(party.settlers),
        need="" if supply == FOOD else supply,
        at=hex_of(party),
        terrain=terrain_at(party),
    )


def turn_back(party: Place, supply: str) -> None:
    refuge, _ = nearest_refuge(party)
    if refuge is None:
        return
    told = running_short(party, supply)
    told.turns = True
    party.tell(told)
    leave_the_load(party)
    parties.set_out(party, Journey(to=refuge.at, goal=refuge.name or "home"), party.day + 1)


def leave_the_load(party: Place) -> None:
    """What is too heavy to walk with stays as a cache. They keep what they live on."""
    content, world = party.content, party.world
    pace = pace_of(party)
    excess = pace.load - pace.limit * content.rules.outposts.heaviest // WHOLE
    kept = [*content.foods, *[need.item for need in content.needs]]
    goods = [(pack, item, count) for pack in party.packs() for item, count in content.held(pack)]
    goods = [each for each in goods if each[1] not in kept and each[1].load > each[1].carries]
    if excess <= 0 or not goods:
        return
    name = parties.free_name(world, party.name.removesuffix(" party") + " load")
    cache = parties.place_beside(party, name, CACHE)
    cache.secret = party.secret
    for pack, item, count in sorted(goods, key=lambda each: each[1].cost * WHOLE // each[1].load):
        left = min(count, -(-max(0, excess) // item.load))
        party.ledger.move(pack, cache.store, item, left)
        excess -= left * item.load
    cache.tell(events.LeftBehind(members=parties.names_of(party.settlers), at=hex_of(party)))
