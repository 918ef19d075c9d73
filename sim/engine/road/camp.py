"""What a party does besides walking: living off the land, and feeding its animals."""

from sim import events
from sim.agents.choosing import tool_source, unasked_appeal
from sim.agents.survey import survey
from sim.core.dice import WORK
from sim.engine.road.encounters import meet
from sim.engine.road.loads import appetite_of_animals
from sim.engine.road.march import hex_of, march
from sim.engine.road.parties import settled_at
from sim.engine.road.supplies import days_back, settlement_ahead, stocks_of, watch_supplies
from sim.engine.turns.work import bonus_for, gather
from sim.world.effects import terrain_at
from sim.world.entries import GATHER, Activity
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job
from sim.world.places.place import Place


def party_day(party: Place) -> None:
    if not party.present:
        return
    for settler in party.present:
        settler.appetite = party.content.child_meal if settler.child else party.content.work_meal
    if must_stop_for_food(party):
        party.journey.halts_on = party.day
    on_errand = party.journey.errand and party.journey.marching
    this_morning = [] if on_errand else stocks_of(party)
    trail = [] if settled_at(party.world, party) else [(hex_of(party), terrain_at(party))]
    walked = party.journey.marching and march(party, trail)
    worked = not walked and party.conditions.travel
    if worked:
        live_off_the_land(party)
    meet(party, trail)
    if not on_errand:
        watch_supplies(party, this_morning, worked)


def must_stop_for_food(party: Place) -> bool:
    """Famished settlers give every other day to finding some. Players' characters decide alone."""
    if party.journey.halts_on == party.day - 1 or any(s.player for s in party.present):
        return False
    famished = 100 * party.content.rules.hunger.famine_after
    if party.food_days() or all(s.hunger < famished for s in party.present):
        return False
    way = days_back(party)
    if way <= 1 and settlement_ahead(party) is not None:
        return False
    deadly = [need for need in party.content.needs if need.deadly_after and party.daily_use(need)]
    return all(party.days_of(need) > way + 1 for need in deadly)  # thirst would kill sooner


def jobs_here(party: Place, activity: Activity) -> list[Job]:
    """Its own, and those at any known site where it stands."""
    jobs = list(party.work.jobs_of[activity.name])
    if activity.kind != GATHER:
        return jobs
    for place in party.world.places.values():
        for job in place.work.jobs_of[activity.name] if place.settled else []:
            site = job.site
            if (
                site is not None
                and site.known
                and party.world.position_of(site) == party.position()
            ):
                jobs.append(
                    Job(
                        job.name,
                        activity,
                        party.work.food,
                        job.product,
                        site,
                        sky=job.sky,
                        walk=site.spec.modifier,
                    )
                )
    return jobs


def live_off_the_land(party: Place) -> None:
    """In camp, settlers obey an order to gather, and look for food before it is too late."""
    content = party.content
    below = content.rules.travel.forage_below
    short = below > 0 and party.food_days() < max(below, days_back(party))
    party.lent = content.no_staples()
    for settler in party.present:
        if settler.player or settler.ailment or settler.child:
            continue
        if settler.ordered is not None and settler.ordered.kind == GATHER:
            work_at_best(party, settler, jobs_here(party, settler.ordered))
        elif springs := sources_here(party):
            work_at_best(party, settler, springs)
        elif short:
            jobs = [job for each in content.activities.values() for job in jobs_here(party, each)]
            food = [j for j in jobs if j.recipe is None and j.product and j.product.meals]
            work_at_best(party, settler, food)


def sources_here(party: Place) -> list[Job]:
    """Of water or the like, if the party has less than half a reserve of it."""
    content = party.content
    low = [
        n.item for n in content.needs if party.daily_use(n) and party.days_of(n) < n.reserve // 2
    ]
    if not low:
        return []
    jobs = [job for each in content.activities.values() for job in jobs_here(party, each)]
    return [job for job in jobs if job.recipe is None and job.product in low]


def work_at_best(party: Place, settler: Settler, jobs: list[Job]) -> None:
    for job in jobs:
        job.day = -1
        survey(party, job)
    able = [j for j in jobs if not j.activity.needs_tool or tool_source(party, settler, j.activity)]
    if able:
        job = max(able, key=unasked_appeal)
        settler.tool_from = tool_source(party, settler, job.activity)
        settler.dice.aim(party.day, WORK)
        gather(party, settler, job, settler.dice, bonus_for(party, settler, job))


def feed_animals(party: Place) -> None:
    """After the people have eaten."""
    journey, packs = party.journey, party.packs()
    wanted = appetite_of_animals(party.content, packs)
    for food in party.content.foods:
        for pack in packs:
            while journey.fodder < wanted and pack.count(food):
                party.ledger.use(pack, "world:eaten", food, 1)
                journey.fodder += 100 * food.meals
    journey.unfed = journey.fodder < wanted
    journey.fodder = max(0, journey.fodder - wanted)
    if wanted and party.ledger.listening:
        party.tell(events.FedAnimals(short=journey.unfed))
