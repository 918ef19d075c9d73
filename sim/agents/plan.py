"""The morning's plan: what the colony needs, the greatest need first, and the hands for each."""

from sim.agents.larder import (
    ask_for_food,
    ask_for_preservers,
    best_first,
    in_lean_season,
    land_is_failing,
)
from sim.agents.survey import hidden_sites, labour_wanted, open_need, survey
from sim.world.goods import Item
from sim.world.jobs import GATHER, Job, Need
from sim.world.world import World


class Plan:
    def __init__(self, world: World, hands: int) -> None:
        self.world = world
        self.needs: list[Need] = []
        self.for_meals = ask_for_food(world, hands)
        self.spare = 0  # hands that no need asks for
        self.urgent = world.food_need.desperate
        ask_for_preservers(world)
        self.add(world.preserve_needs)
        pressing: list[Need] = []
        stocks: list[Need] = []
        exports: list[Need] = []
        for need, item, want in world.wanted:
            if ask_for_item(world, need, item, want):
                (pressing if need.desperate else exports if item.export else stocks).append(need)
        saving_food = world.census.lean_times or land_is_failing(world)
        ordered: list[Need] = []
        projects: list[Need] = []
        for need in world.build_needs:
            building = need.jobs[0].building
            if building is not None and (building.planned or building.damaged):
                first = building.ordered or (building.spec.beds and world.conditions.homeless)
                if first or building.feeds or not saving_food:
                    ask_for_builders(world, need, labour_wanted(world, building), hands)
                    (ordered if first else projects).append(need)
        ask_for_scouts(world, hands)
        self.add(ordered)
        self.add(pressing)
        self.add([world.scout_need, world.food_need])
        self.add(projects)
        self.add(stocks)
        if not world.census.lean_times:
            self.add(exports)

    def add(self, needs: list[Need]) -> None:
        for need in needs:
            if need.day == self.world.day and need.most:
                self.needs.append(need)

    def share_out(self, hands: int) -> None:
        """Fund the needs with those who choose. Standing orders have been placed already."""
        food = self.world.food_need
        for_meals = max(0, min(hands, self.for_meals - food.taken))
        hands -= for_meals
        food.funded = food.taken + for_meals
        for need in self.needs:
            covered = max(need.taken, need.funded)
            more = max(0, min(hands, need.asked - covered))
            need.funded = covered + more
            hands -= more
        self.spare = hands

    def openings(self, for_the_trained: bool) -> list[Job]:
        """Jobs with a place. Specialised work is for the untrained only when the need is dire."""
        jobs = []
        for need in self.needs:
            if need.taken < (need.funded if for_the_trained else need.asked):
                for job in need.jobs:
                    suits = for_the_trained or need.desperate or not job.specialised
                    if suits and job.day == need.day and job.hands < job.room and job.worthwhile:
                        jobs.append(job)
        return jobs


def ask_for_item(world: World, need: Need, item: Item, want: int) -> bool:
    """Work begins a little below the level wanted, and goes on to a little above it."""
    have = world.store.count(item)
    if have >= want + want // 3:
        return False
    pressing = item.name in world.colony.pressing
    gap = 100 * (want - have) if pressing or have < want - want // 5 else 0
    if gap <= 0 and need.manned != world.day:
        return False
    open_need(world, need)
    need.desperate = pressing
    horizon = world.horizon
    best = 0
    for job in best_first(world, need):
        gathered = job.activity.kind == GATHER
        output = job.output if gathered else job.output * world.crafting.worth // item.cost
        best = max(best, output)
        job.worthwhile = 3 * output >= best and (need.desperate or job.pay >= world.poor_day)
        if job.worthwhile and gap > 0:
            room = job.room if gathered else steady(job.room)
            takers = min(min(room, want - have), -(-gap // (horizon * max(1, output))))
            need.asked += takers
            gap -= takers * horizon * output
    need.most = min(2 * need.asked + 2, want + want // 3 - have)
    return True


def steady(room: int) -> int:
    """Of the hands that today's materials would keep busy, those that they would for some days."""
    return (room + 2) // 3


def ask_for_builders(world: World, need: Need, labour: int, hands: int) -> None:
    job = need.jobs[0]
    survey(world, job)
    if job.output < world.poor_day:
        return
    in_time = -(-100 * labour // (world.horizon * max(100, job.output)))
    need.asked = min(min(steady(job.room), in_time), 1 + hands // 4)
    need.most = min(job.room, 2 * need.asked + 2)


def ask_for_scouts(world: World, hands: int) -> None:
    need = world.scout_need
    if not need.jobs or in_lean_season(world) or hands < 4 or not hidden_sites(world):
        return
    for job in need.jobs:
        survey(world, job)
        if job.room:
            need.asked = 1 + hands // (15 if world.food_need.unmet else 60)
            need.most = need.asked + 1
