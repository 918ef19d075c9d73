"""The morning's plan: what the colony needs, the greatest need first, and the hands for each."""

from sim.agents.council import comes_first, need_served_by
from sim.agents.larder import (
    ask_for_food,
    ask_for_preservers,
    best_first,
    in_lean_season,
    land_is_failing,
    must_save_food,
)
from sim.agents.needs import for_days, is_low, is_scarcer_than_food, wanted_today
from sim.agents.survey import can_be_done, has_hidden_sites, labour_wanted, open_need, survey
from sim.world.entries import GATHER, Necessity
from sim.world.goods import Item
from sim.world.places.jobs import Job, Need
from sim.world.places.place import Place


class Plan:
    def __init__(self, place: Place, hands: int) -> None:
        self.place = place
        self.needs: list[Need] = []
        self.for_meals = ask_for_food(place, hands)
        self.spare = 0  # hands that no need asks for
        self.urgent = place.work.food.desperate
        self.vital: list[tuple[Need, int]] = []  # with the hands that come even before meals
        laying_in: list[Need] = []
        before_food: list[Need] = []
        for necessity in place.content.needs:
            if necessity.item.name in place.work.items:
                its = self.provide(necessity, laying_in)
                laying_in += its
                before_food += its if is_scarcer_than_food(place, necessity) else []
        ask_for_preservers(place)
        # An outpost gets food for home before it preserves what will keep for the porters.
        can_wait: list[Need] = []
        for need in place.work.preserving:
            if place.census.for_home and need.item is not None and need.item.keeps:
                can_wait.append(need)
            elif need.day == place.day and need.most:
                self.needs.append(need)
        pressing: list[Need] = []
        stocks: list[Need] = []
        exports: list[Need] = []
        for need, item, want in place.work.wanted:
            if need not in laying_in and ask_for_item(place, need, item, want):
                (pressing if need.desperate else exports if item.export else stocks).append(need)
        ordered, projects = self.raise_buildings(hands)
        ask_for_scouts(place, hands)
        self.add(ordered + pressing + before_food)
        self.add([place.work.scouting, place.work.food])
        self.add([need for need in laying_in if need not in before_food])
        self.add(projects + stocks + can_wait)
        if not place.census.lean_times:
            self.add(exports)

    def raise_buildings(self, hands: int) -> tuple[list[Need], list[Need]]:
        """The work on those that come first, and on the rest."""
        place = self.place
        saving_food = place.census.lean_times or must_save_food(place)
        ordered: list[Need] = []
        projects: list[Need] = []
        for need, building in place.work.building:
            if not (building.planned or building.damaged):
                continue
            first = comes_first(place, building)
            if first or building.feeds or not saving_food:
                ask_for_builders(place, need, labour_wanted(place, building), hands)
                (ordered if first else projects).append(need)
                if building.damaged and need_served_by(place, building) is not None:
                    need.asked = min(need.jobs[0].room, 1 + hands // 3) if need.asked else 0
                    need.most = max(need.most, need.asked)
                    self.vital.insert(0, (need, need.asked))
        return ordered, projects

    def provide(self, necessity: Necessity, seen_to: list[Need]) -> list[Need]:
        """The work for it, and for what it is made of.

        What keeps people alive today comes first, and all such work when little is left.
        """
        place = self.place
        low = is_low(place, necessity)
        is_short = place.stock_of(necessity) < for_days(place, necessity, necessity.reserve)
        needs = []
        for item, daily, wanted in flows_for(place, necessity):
            need = place.work.items.get(item.name)
            if need is None or need in seen_to:
                continue
            needs.append(need)
            for_today = ask_for_flow(place, need, item, daily, wanted)
            need.desperate = low
            if low and necessity.deadly_after:
                self.urgent = True
                self.vital.append((need, need.asked))
            elif is_short and (necessity.deadly_after or not place.work.food.desperate):
                self.vital.append((need, for_today))
        return needs

    def add(self, needs: list[Need]) -> None:
        for need in needs:
            if need.day == self.place.day and need.most:
                self.needs.append(need)

    def share_out(self, hands: int) -> None:
        """Fund the needs with those who choose. Standing orders have been placed already."""
        for need, first in self.vital:
            more = max(0, min(hands, first - need.taken))
            need.funded = need.taken + more
            hands -= more
        food = self.place.work.food
        for_meals = max(0, min(hands, self.for_meals - food.taken))
        hands -= for_meals
        food.funded = food.taken + for_meals
        for need in self.needs:
            if need.funded < need.taken:
                need.funded = need.taken
            if hands and need.funded < need.asked:
                more = min(hands, need.asked - need.funded)
                need.funded += more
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


def ask_for_item(place: Place, need: Need, item: Item, want: int) -> bool:
    """Work begins a little below the level wanted, and goes on to a little above it."""
    have = place.store.count(item)
    if have >= want + want // 3:
        return False
    pressing = item.name in place.pressing
    gap = 100 * (want - have) if pressing or have < want - want // 5 else 0
    if gap <= 0 and need.manned != place.day:
        return False
    open_need(place, need)
    need.desperate = pressing
    horizon = place.content.horizon
    best = 0
    for job in best_first(place, need):
        gathered = job.activity.kind == GATHER
        output = job.output if gathered else job.output * place.content.craft_worth // item.cost
        if output > best:
            best = output
        job.worthwhile = 3 * output >= best and (
            need.desperate or job.pay >= place.content.poor_day
        )
        if job.worthwhile and gap > 0:
            room = job.room if gathered else steady(job.room)
            takers = min(min(room, want - have), -(-gap // (horizon * max(1, output))))
            need.asked += takers
            gap -= takers * horizon * output
    need.most = min(2 * need.asked + 2, want + want // 3 - have)
    return True


def flows_for(place: Place, necessity: Necessity) -> list[tuple[Item, int, int]]:
    """Its item and that item's materials: how much of each is used today, and how much is wanted.

    Both are in hundredths of a unit.
    """
    content, item = place.content, necessity.item
    daily, wanted = len(place.present) * place.daily_use(necessity), wanted_today(place, necessity)
    flows = [(item, daily, wanted)]
    for job in place.work.items[item.name].jobs:
        if job.recipe is not None and can_be_done(job):
            for material, count in job.recipe.inputs:
                each = 100 * count * item.cost // (content.craft_worth * job.recipe.set_cost)
                gap = 100 * (place.wants.get(material.name, 0) - place.store.count(material))
                more = max(0, wanted) * each // 100 + gap // content.horizon
                flows.append((material, daily * each // 100, more))
            break
    return flows


def ask_for_flow(place: Place, need: Need, item: Item, daily: int, wanted: int) -> int:
    """For something that is used up daily. Gives the hands that today's use alone would take."""
    open_need(place, need)
    for_today = brought = best = 0
    for job in best_first(place, need):
        gathered = job.activity.kind == GATHER
        worth, cost = place.content.craft_worth, max(1, item.cost)
        output = max(1, job.output if gathered else job.output * worth // cost)
        best = max(best, output)
        job.worthwhile = 3 * output >= best or (brought < daily and output >= 100)
        if job.worthwhile and brought < wanted:
            takers = min(job.room, -((brought - wanted) // output))
            for_today += max(0, min(takers, -((brought - daily) // output)))
            need.asked += takers
            brought += takers * output
    need.unmet = brought < wanted
    need.most = need.asked + int(wanted > daily)
    return for_today


def steady(room: int) -> int:
    """Of the hands that today's materials would keep busy, those that they would for some days."""
    return (room + 2) // 3


def ask_for_builders(place: Place, need: Need, labour: int, hands: int) -> None:
    job = need.jobs[0]
    survey(place, job)
    if job.output < place.content.poor_day:
        return
    in_time = -(-100 * labour // (place.content.horizon * max(100, job.output)))
    need.asked = min(min(steady(job.room), in_time), 1 + hands // 4)
    need.most = min(job.room, 2 * need.asked + 2)


def ask_for_scouts(place: Place, hands: int) -> None:
    need = place.work.scouting
    if not need.jobs or in_lean_season(place) or hands < 4 or not has_hidden_sites(place):
        return
    # Once more hands would find no more food, new land is worth more than what resting saves.
    one_in = 6 if land_is_failing(place) else 15 if place.work.food.unmet else 60
    for necessity in place.content.needs:
        work = place.work.items.get(necessity.item.name)
        if necessity.deadly_after and work is not None and work.unmet:
            one_in = min(one_in, 15)
    for job in need.jobs:
        survey(place, job)
        if job.room:
            need.asked = 1 + hands // one_in
            need.most = need.asked + 1
