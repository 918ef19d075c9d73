"""The council's view: what the store should hold, and what to build next."""

from typing import Final

from sim.agents import needs
from sim.agents.larder import days_to_prepare, food_is_low, is_supplied, lean_days
from sim.agents.survey import can_be_done, labour_wanted, used_by
from sim.core.units import WHOLE
from sim.world.catalogue import purse_of
from sim.world.entries import Necessity
from sim.world.goods import Item
from sim.world.measures import all_hold, treasury_reserve
from sim.world.places.jobs import Job
from sim.world.places.land import Building
from sim.world.places.place import Place

LONGEST_CHAIN: Final = 5  # ore to iron to axe is three
COMFORT_DAYS: Final = 10  # between the store's handing out of comforts


class Wants:
    """Stock levels by item. `pressing` marks those that warmth, shelter or work are waiting for."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.levels: dict[str, int] = {}
        self.pressing: dict[str, int] = {}
        heads = len(place.present)
        for item in place.content.kept:
            if not place.name or (not item.export and maker_of(place, item) is not None):
                self.add(item, kept(place, item))
        self.add_exports()
        for item in place.content.comforts:
            self.add(item, 2 * comfort_wanted(place, item))
        self.add_fuel(heads)
        self.add_needs()
        self.add_projects()
        self.add_tools()
        for settler in place.present:
            if settler.wish and maker_of(place, place.content.item(settler.wish)):
                self.add(place.content.item(settler.wish), 1)
        for name in sorted(place.for_others):
            self.add(place.content.item(name), place.for_others[name])
        for name in sorted(self.levels):
            self.add_makings(place.content.item(name), self.levels[name], LONGEST_CHAIN)

    def add(self, item: Item, count: int, pressing: bool = False) -> None:
        if count > 0:
            level = self.levels[item.name] = self.levels.get(item.name, 0) + count
            if pressing and self.place.store.count(item) < level:
                self.pressing[item.name] = 1

    def add_exports(self) -> None:
        """Each has its share of what the traders can pay, while the colony has a use for coin."""
        place = self.place
        if net_treasury(place) >= 3 * treasury_reserve(place):
            return
        purses = sum([purse_of(place, market) for market in place.markets])
        exports = [item for item in place.content.kept if item.export and item.cost]
        exports = [item for item in exports if maker_of(place, item) is not None]
        for item in exports:
            self.add(item, purses // (len(exports) * item.cost))

    def add_fuel(self, heads: int) -> None:
        place = self.place
        if not place.content.fuel:
            return
        nightly = heads * place.content.rules.cold.burn // 10_000  # hundredths, for each degree
        soon = nightly * place.conditions.cold * place.content.horizon // 100
        # The woodpile grows over a stretch as long as the lean one that it is for.
        days = max(0, lean_days(place) - days_to_prepare(place) // 2)
        winter = nightly * place.world.sky.lean_cold * days // 100
        fuel = place.content.fuel[0]
        self.add(fuel, soon + winter * place.content.scenario.policy.winter_reserve // WHOLE)
        if place.store.count(fuel) < soon:
            self.pressing[fuel.name] = 1

    def add_needs(self) -> None:
        """With the makings of all that will be used before the council next sits."""
        place = self.place
        for need in place.content.needs:
            item, have = need.item, place.store.count(need.item)
            self.add(item, needs.goal(place, need) - self.levels.get(item.name, 0))
            if 2 * have < needs.for_days(place, need, need.reserve) or needs.is_low(place, need):
                self.pressing[item.name] = 1
            used = needs.for_days(place, need, 2 * place.content.rules.work.council_every)
            self.add_makings(item, have + used, LONGEST_CHAIN)

    def add_projects(self) -> None:
        place = self.place
        for building in place.buildings.values():
            for item, count in building.upkeep if building.standing else []:
                self.add(item, count * building.standing)
            if not (building.planned or building.damaged):
                continue
            labour = building.labour
            done = building.mending if building.damaged else building.progress
            end = done + labour_wanted(place, building)
            pressing = comes_first(place, building)
            for item, count in building.materials:
                self.add(item, used_by(count, end, labour) - used_by(count, done, labour), pressing)

    def add_tools(self) -> None:
        """One for each worker who has none of their own, and a spare for food work."""
        place = self.place
        if not place.content.tools:
            return
        for settler in place.present:
            tool = settler.job.activity.tool
            if tool is not None and not settler.staples[tool.slot]:
                self.add(tool, 1)
        for job in place.work.food.jobs:
            if can_be_done(job):
                self.add_tool_for(job)

    def add_tool_for(self, job: Job) -> None:
        tool = job.activity.tool
        if tool is not None:
            self.add(tool, 1)
            if not self.place.store.count(tool):
                self.pressing[tool.name] = 1

    def add_makings(self, item: Item, level: int, links: int) -> None:
        """What it takes to make up a shortage: a tool, and materials all the way down."""
        place = self.place
        short = level - place.store.count(item)
        job = maker_of(place, item)
        if short <= 0 or job is None or not links:
            return
        tool = job.activity.tool
        if tool is not None and tool.name not in self.levels:
            self.add_tool_for(job)
            self.add_makings(tool, 1, links - 1)
        recipe = job.recipe
        if recipe is None:
            return
        for material, count in recipe.inputs:
            worth = -(-short * item.cost // place.content.craft_worth)
            units = count * -(-worth // recipe.set_cost)
            known = self.levels.get(material.name, 0)
            if not material.meals:
                self.add(material, units, item.name in self.pressing)
                covered = min(known, place.store.count(material))
                self.add_makings(material, covered + units, links - 1)


def kept(place: Place, item: Item) -> int:
    return -(-item.spec.keep * len(place.present) // 10)


def maker_of(place: Place, item: Item) -> Job | None:
    need = place.work.items.get(item.name)
    if need is not None:
        for job in need.jobs:
            if can_be_done(job) and not (job.specialised and is_left_to_home(place, job)):
                return job
    return None


def is_left_to_home(place: Place, job: Job) -> bool:
    """An outpost leaves to home a trade that none of its people has."""
    name = job.activity.name
    return bool(place.name) and not any(name in settler.trained for settler in place.present)


def net_treasury(place: Place) -> int:
    return place.store.coin - place.census.owed


def owed_for_outposts(home: Place) -> int:
    """Home has their goods, so it stands behind the tallies that their own coin does not cover."""
    owed = 0
    for outpost in home.world.places.values():
        if is_supplied(outpost):
            uncovered = -outpost.store.coin
            for settler in outpost.present:
                uncovered += settler.tally
            owed += max(0, uncovered)
    return owed


def comfort_wanted(place: Place, item: Item) -> int:
    """Until the next are handed out. Nobody misses what the colony cannot make."""
    if place.name or maker_of(place, item) is None:
        return 0
    return -(-item.spec.used * len(place.present) * COMFORT_DAYS // 300)


def can_get(place: Place, item: Item, count: int) -> bool:
    """Without waiting for a trader."""
    return bool(item.meals) or place.store.count(item) >= count or maker_of(place, item) is not None


def stalled(place: Place, building: Building) -> bool:
    labour = building.labour
    for item, count in building.materials:
        if not can_get(place, item, count - used_by(count, building.progress, labour)):
            return True
    return False


def is_shelter(place: Place, building: Building) -> bool:
    """Whether the homeless are waiting for it. A roof that `serves` is built for its own sake."""
    if not (building.beds and place.conditions.homeless):
        return False
    return not building.spec.serves or not any(
        other.beds and other.priority and not other.spec.serves
        for other in place.buildings.values()
    )


def comes_first(place: Place, building: Building) -> bool:
    """It was ordered, or the homeless wait for it, or it is broken and a need depends on it."""
    if building.ordered or is_shelter(place, building):
        return True
    return building.damaged > 0 and need_served_by(place, building) is not None


def need_served_by(place: Place, building: Building) -> Necessity | None:
    for need in place.content.needs:
        work = place.work.items.get(need.item.name)
        for job in work.jobs if work is not None else []:
            if building is (job.building if job.site is None else job.site.building):
                return need
    return None


def lacking(place: Place, building: Building) -> int:
    """How many more of a kind the colony could use."""
    if not building.priority or not all_hold(place, building.built_when):
        return 0
    spec, heads = building.spec, len(place.present)
    if is_shelter(place, building):
        roofless = [each for each in place.present if not each.housed and not each.child]
        more = -(-len(roofless) // spec.beds)
    elif spec.serves:
        if (building.gives_food and is_land_hungry(place)) or is_wanted_for_a_need(place, building):
            heads *= 2
        more = max(1, (2 * heads + spec.serves) // (2 * spec.serves)) - building.standing
    else:
        more = 0 if spec.beds else 1 - building.standing
    return min(more, spec.most - building.standing) if spec.most else more


def is_wanted_for_a_need(place: Place, building: Building) -> bool:
    """Whether it gives water, air or the like, of which the store has under half what it wants."""
    need = need_served_by(place, building)
    return need is not None and 2 * place.stock_of(need) < needs.goal(place, need)


def is_land_hungry(place: Place) -> bool:
    """The larder is low although the wild land is worked hard, so more must be cleared."""
    if 2 * place.census.food >= place.census.food_goal:
        return False
    stock = full = 0
    for job in place.work.food.jobs:
        site = job.site
        if site is not None and site.known and site.building is None and not job.far:
            stock += site.stock
            full += site.full
    return 2 * stock < full


def next_project(place: Place) -> tuple[Building | None, int]:
    """The building to begin and how many, if there are hands for another project."""
    busy = [b for b in place.buildings.values() if b.planned and not stalled(place, b)]
    heads = len(place.present)
    if food_is_low(place) or not place.work.building:
        return None, 0
    best = None
    for building in place.buildings.values():
        if building.planned or lacking(place, building) <= 0:
            continue
        if (
            not is_shelter(place, building)
            and len(busy) > heads // place.content.rules.building.hands_per_project
        ):
            continue
        if not place.markets and stalled(place, building):
            continue
        if best is None or building.priority > best.priority:
            best = building
    if best is None:
        return None, 0
    return best, min(
        lacking(place, best), 1 + heads // place.content.rules.building.hands_per_project
    )
