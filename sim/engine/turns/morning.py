"""The morning: the land regrows, and the colony takes stock."""

from sim import events
from sim.agents import larder
from sim.agents.council import net_treasury, owed_for_outposts
from sim.core.dice import BASE, WHIM
from sim.core.units import per_cent
from sim.events import reasons
from sim.world.entries import REST
from sim.world.measures import treasury_reserve
from sim.world.people.settler import Settler
from sim.world.places.place import Place


def regrow(place: Place) -> None:
    day = place.day
    for site in place.sites:
        if site.stock != site.full:
            # Fractions of a unit add up over the days without being kept.
            grown = site.regrowth * day // 100 - site.regrowth * (day - 1) // 100
            site.stock = site.stock + grown if site.stock + grown < site.full else site.full


def take_census(place: Place) -> None:
    census, policy, heads = place.census, place.content.scenario.policy, len(place.present)
    food = place.store.meals
    owed = resting = 0
    for settler in place.present:
        food += settler.meals
        owed += settler.tally
        if settler.job.activity.kind == REST and not settler.player and not settler.child:
            resting += 1
    if not place.name and len(place.world.places) > 1:
        owed += owed_for_outposts(place)
    census.food, census.owed = food, owed
    census.appetite = place.daily_meals - resting * (
        place.content.work_meal - place.content.rest_meal
    )
    census.food_goal = larder.food_goal(place)
    census.for_home = larder.meals_for_home(place) if place.name else 0
    census.coin_kept = policy.coin_kept * heads
    lean = larder.in_lean_season(place)
    census.lean_times = larder.food_is_low(place) or (lean and food < census.food_goal)
    census.sparing = larder.can_spare_the_land(place)
    # Half of a lean season's costs are wanted in hand as it comes near.
    saving_for = max(0, larder.lean_days(place) - larder.days_to_prepare(place) // 2) // 2
    census.cushion = place.content.budget * (place.content.rules.work.cushion + saving_for)
    net, reserve = net_treasury(place), max(1, treasury_reserve(place))
    census.wages = (
        place.content.dues
        * (heads - place.conditions.children)
        * max(0, min(net, reserve))
        // reserve
    )
    census.wages += max(0, net - reserve) // place.content.rules.work.surplus_days


def set_rations(place: Place) -> None:
    stretched = larder.stretched_ration(place)
    # It is neither begun for one bad day nor lifted for one good one.
    rationing = stretched < (115 if place.rationing else 90)
    if rationing != place.rationing:
        place.rationing = rationing
        if place.ledger.listening:
            kind = events.RationingBegan if rationing else events.RationingEnded
            place.tell(kind(food_days=place.food_days()))
    place.census.ration = place.content.rations
    if rationing:
        short = max(per_cent(place.content.scenario.policy.short_rations), min(90, stretched))
        place.census.ration = min(place.census.ration, short)


def in_todays_order(place: Place) -> list[Settler]:
    """The same ring of people, begun at a new place each day."""
    place.dice.aim(place.day, WHIM)
    first = len(place.present) * place.dice.digit() // BASE
    return place.present[first:] + place.present[:first]


def let_children_play(place: Place, settlers: list[Settler]) -> list[Settler]:
    """Gives the adults."""
    adults = []
    for settler in settlers:
        if settler.child:
            settler.appetite, settler.reason = place.content.child_meal, reasons.A_CHILD
        else:
            adults.append(settler)
    return adults
