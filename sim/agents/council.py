"""The council's view: what the store should hold, and what to build next."""

from typing import Final

from sim.agents.larder import days_to_prepare, food_is_low, lean_days
from sim.agents.survey import can_be_done, labour_wanted, used_by
from sim.core.units import WHOLE
from sim.world.goods import Item
from sim.world.jobs import Job
from sim.world.places import Building
from sim.world.world import World

LONGEST_CHAIN: Final = 5  # ore to iron to axe is three


class Wants:
    """Stock levels by item. `pressing` marks those that warmth, shelter or work are waiting for."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.levels: dict[str, int] = {}
        self.pressing: dict[str, int] = {}
        heads = len(world.present)
        for item in world.kept:
            self.add(item, kept(world, item))
            if item.export and item.spec.cost:
                self.add(item, export_demand(world, item))
        self.add_fuel(heads)
        self.add_projects()
        self.add_tools()
        for settler in world.present:
            if settler.wish and maker_of(world, world.item(settler.wish)):
                self.add(world.item(settler.wish), 1)
        for name in sorted(self.levels):
            self.add_makings(world.item(name), self.levels[name], LONGEST_CHAIN)

    def add(self, item: Item, count: int, pressing: bool = False) -> None:
        if count > 0:
            level = self.levels[item.name] = self.levels.get(item.name, 0) + count
            if pressing and self.world.store.count(item) < level:
                self.pressing[item.name] = 1

    def add_fuel(self, heads: int) -> None:
        world = self.world
        if not world.fuel:
            return
        nightly = heads * world.rules.cold.burn // 10_000  # hundredths, for each degree
        soon = nightly * world.conditions.cold * world.horizon // 100
        # The woodpile grows over a stretch as long as the lean one that it is for.
        days = max(0, lean_days(world) - days_to_prepare(world) // 2)
        winter = nightly * world.conditions.lean_cold * days // 100
        fuel = world.fuel[0]
        self.add(fuel, soon + winter * world.scenario.policy.winter_reserve // WHOLE)
        if world.store.count(fuel) < soon:
            self.pressing[fuel.name] = 1

    def add_projects(self) -> None:
        world = self.world
        for building in world.buildings.values():
            for name, count in building.spec.upkeep.items():
                self.add(world.item(name), count * building.standing)
            labour = building.labour
            done = building.mending if building.damaged else building.progress
            end = done + labour_wanted(world, building)
            pressing = building.ordered or bool(building.spec.beds and world.conditions.homeless)
            for item, count in building.materials:
                self.add(item, used_by(count, end, labour) - used_by(count, done, labour), pressing)

    def add_tools(self) -> None:
        """One for each worker who has none of their own, and a spare for food work."""
        world = self.world
        if not world.tools:
            return
        for settler in world.present:
            tool = settler.job.activity.tool
            if tool is not None and not settler.staples[tool.slot]:
                self.add(tool, 1)
        for job in world.food_need.jobs:
            if can_be_done(job):
                self.add_tool_for(job)

    def add_tool_for(self, job: Job) -> None:
        tool = job.activity.tool
        if tool is not None:
            self.add(tool, 1)
            if not self.world.store.count(tool):
                self.pressing[tool.name] = 1

    def add_makings(self, item: Item, level: int, links: int) -> None:
        """What it takes to make up a shortage: a tool, and materials all the way down."""
        world = self.world
        short = level - world.store.count(item)
        job = maker_of(world, item)
        if short <= 0 or job is None or not links:
            return
        tool = job.activity.tool
        if tool is not None and tool.name not in self.levels:
            self.add_tool_for(job)
            self.add_makings(tool, 1, links - 1)
        for material, count in job.inputs:
            worth = -(-short * item.cost // world.crafting.worth)
            units = count * -(-worth // job.set_cost)
            known = self.levels.get(material.name, 0)
            if not material.meals:
                self.add(material, units, item.name in self.pressing)
                covered = min(known, world.store.count(material))
                self.add_makings(material, covered + units, links - 1)


def kept(world: World, item: Item) -> int:
    return -(-item.spec.keep * len(world.present) // 10)


def maker_of(world: World, item: Item) -> Job | None:
    need = world.item_needs.get(item.name)
    if need is not None:
        for job in need.jobs:
            if can_be_done(job):
                return job
    return None


def net_treasury(world: World) -> int:
    return world.store.coin - world.census.owed


def treasury_reserve(world: World) -> int:
    return world.scenario.policy.treasury_reserve * len(world.present)


def export_demand(world: World, item: Item) -> int:
    """This item's share of what the traders can pay, while the colony has a use for coin."""
    if net_treasury(world) >= 3 * treasury_reserve(world):
        return 0
    purses = sum([market.spec.purse for market in world.markets])
    exports = len([other for other in world.kept if other.export])
    return purses // (exports * item.cost)


def can_get(world: World, item: Item, count: int) -> bool:
    """Without waiting for a trader."""
    return bool(item.meals) or world.store.count(item) >= count or maker_of(world, item) is not None


def stalled(world: World, building: Building) -> bool:
    labour = building.labour
    for item, count in building.materials:
        if not can_get(world, item, count - used_by(count, building.progress, labour)):
            return True
    return False


def lacking(world: World, building: Building) -> int:
    """How many more of a kind the colony could use."""
    spec = building.spec
    heads = len(world.present)
    if heads < max(1, spec.from_population) or not spec.priority:
        return 0
    if spec.beds:
        more = -(-world.conditions.homeless // spec.beds)
    else:
        more = max(1, (2 * heads + spec.serves) // (2 * spec.serves)) if spec.serves else 1
        more -= building.standing
    return min(more, spec.most - building.standing) if spec.most else more


def next_project(world: World) -> tuple[Building | None, int]:
    """The building to begin and how many, if there are hands for another project."""
    busy = [b for b in world.buildings.values() if b.planned and not stalled(world, b)]
    heads = len(world.present)
    if food_is_low(world) or not world.build_needs:
        return None, 0
    best = None
    for building in world.buildings.values():
        if building.planned or lacking(world, building) <= 0:
            continue
        if not building.spec.beds and len(busy) > heads // world.rules.building.hands_per_project:
            continue
        if not world.markets and stalled(world, building):
            continue
        if best is None or building.spec.priority > best.spec.priority:
            best = building
    if best is None:
        return None, 0
    return best, min(lacking(world, best), 1 + heads // world.rules.building.hands_per_project)
