"""A settler's reckoning: every few days they review their savings, belongings and lot."""

from typing import Final

from sim import events
from sim.agents.buying import dearest_fancy, next_wish
from sim.agents.grievances import grievances_of
from sim.agents.larder import in_lean_season
from sim.core.dice import RECKONING
from sim.core.units import WHOLE
from sim.engine import store
from sim.engine.folk.care import followers_of
from sim.engine.folk.purse import share_purse
from sim.engine.health import leave_together
from sim.engine.turns.budget import draw
from sim.engine.turns.trade import shop_for_wish
from sim.events import reasons, wants
from sim.world.entries import LABOUR, REST, BudgetLine
from sim.world.goods import Item
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand, has_company, household_of
from sim.world.places.place import Place

# The grievances that nobody leaves over once they are mended.
PASSING: Final = (reasons.DEBT, reasons.NO_ROOF)


def review(place: Place, settler: Settler) -> None:
    settler.dice.aim(place.day, RECKONING)
    wear_out(place, settler)
    learn(place, settler)
    if settler.tally:
        store.redeem(place, settler, settler.tally, place.census.coin_kept)
    if settler.housemates:
        share_purse(place, settler)
    review_pots(place, settler)
    if settler.wish:
        shop_for_wish(place, settler)
    live_well(place, settler)
    if settler.arrears > place.content.arrears_limit:
        policy = place.content.scenario.policy
        if policy.arrears == "forgive":
            place.tell(events.Forgiven(who=settler.name, amount=settler.arrears))
            settler.arrears = 0
        elif policy.arrears == "expel" and can_travel(place, settler):
            leave_together(place, settler, "expelled for debt", [])
            return
    if place.content.leave_at:
        weigh_lot(place, settler)


def wear_out(place: Place, settler: Settler) -> None:
    """One belonging at most, each by its own share of the risk."""
    span = WHOLE * place.content.reckoning_every
    risk = 0
    for name in settler.goods:
        lasts = place.content.item(name).lasts
        risk += span // lasts if lasts else 0
    if settler.dice.chance(risk):
        items = [place.content.item(name) for name in sorted(settler.goods)]
        worn = items[settler.dice.weighted([span // i.lasts if i.lasts else 0 for i in items])]
        place.ledger.use(settler, "world:worn", worn, 1)
        if place.ledger.listening:
            place.tell(events.WoreOut(who=settler.name, item=worn.name))


def learn(place: Place, settler: Settler) -> None:
    learn_days, activity = place.content.learn_days, settler.job.activity
    if not learn_days or activity.kind in (REST, LABOUR) or activity.name in settler.trained:
        return
    days = min(place.content.reckoning_every, place.day + 1 - settler.since)
    days = days * place.conditions.learning // 100 + settler.practice.get(activity.name, 0)
    # Each further trade takes as long again.
    if days < learn_days * (1 + len(settler.trained)):
        settler.practice[activity.name] = days
    else:
        settler.practice.pop(activity.name, 0)
        settler.trained.append(activity.name)
        place.tell(events.Learned(who=settler.name, activity=activity.name))


def review_pots(place: Place, settler: Settler) -> None:
    """Free what a pot does not need or a heavy debt does, and settle on something to buy."""
    settler.wish = ""
    debt = settler.arrears if 3 * settler.arrears > place.content.arrears_limit else 0
    for line in place.content.pots:
        if debt:  # what is freed goes on the arrears tomorrow
            debt -= draw(settler, line.name, debt)
        saved = settler.pots.get(line.name, 0)
        if not saved:
            continue
        if line.food:
            today = place.world.budget.amounts[line.number]
            enough = place.census.cushion * today // max(1, place.content.budget)
            if saved > enough:
                draw(settler, line.name, saved - enough)
        elif line.buys:
            longed_for = thing_wanted(place, settler, line)
            dearest = dearest_fancy(settler, line)
            if longed_for is not None and longed_for.cost > dearest:
                dearest = longed_for.cost
            most = place.content.pot_limit * dearest
            if saved > most:
                draw(settler, line.name, saved - most)
            if longed_for is not None:  # the pot is kept for it
                settler.wish = longed_for.name if saved >= longed_for.cost else settler.wish
            elif not settler.wish and saved >= line.cheapest:
                wish = next_wish(place, settler, line)
                settler.wish = "" if wish is None else wish.name


def thing_wanted(place: Place, settler: Settler, line: BudgetLine) -> Item | None:
    """What they have set their heart on, if this pot buys it and they have none yet."""
    if settler.saving and settler.want.startswith(wants.THING):
        item = place.content.item(wants.parts(settler.want)[1])
        if item in line.wares and not settler.count(item):
            return item
    return None


def live_well(place: Place, settler: Settler) -> None:
    """Money past a double cushion goes on feasts, drink and a better bed: back to the treasury."""
    spare = settler.wealth() - settler.put_by - 2 * place.census.cushion * settler.cushion // 100
    if spare <= 0 or settler.hunger or settler.arrears or settler.saving or settler.owes:
        return
    if amount := spare * place.content.live_well // WHOLE:
        store.charge(place, settler, amount)
        if place.ledger.listening:
            place.tell(events.LivedWell(who=settler.name, amount=amount))


def can_travel(place: Place, settler: Settler) -> bool:
    """A household waits until all of it is here and well."""
    if any(each.ailment or not at_hand(place, each) for each in settler.housemates):
        return False
    return place.conditions.travel and not in_lean_season(place) and not settler.ailment


def company(place: Place, settler: Settler) -> int:
    """The discontent that it takes off, to have somebody dear near."""
    rules = place.content.households
    return rules.ties.company if rules is not None and has_company(place, settler) else 0


def give_up_the_colony(place: Place, settler: Settler) -> None:
    """Any adult of a household may talk the rest out of it. Friends may follow."""
    adults = [each for each in household_of(settler) if not each.child]
    if adults[1:] and (any(each.player for each in adults) or settler.dice.below(len(adults))):
        return
    followers = followers_of(place, settler)
    leave_together(place, settler, settler.grievance, followers)


def weigh_lot(place: Place, settler: Settler) -> None:
    """Grievances build up and fade. Past their patience people think of leaving, and some do."""
    grievances = grievances_of(place, settler)
    if not grievances and not settler.discontent:
        return
    rules = place.content.rules.discontent
    lingering = settler.discontent * rules.lingers // WHOLE
    added = 0
    worst = (settler.discontent - lingering) // 4  # a trifle does not displace an old grievance
    for grievance, weight in grievances:
        added += weight
        if weight > worst:
            settler.grievance, worst = grievance, weight
    left = lingering + added - place.conditions.comfort
    settler.discontent = max(0, left - company(place, settler)) if left > 0 else 0
    if not settler.discontent:
        settler.grievance = ""
    restless = 100 * settler.discontent >= rules.leave_at * settler.patience
    if restless and settler.restless:
        mended = settler.grievance in PASSING and settler.grievance not in dict(grievances)
        if not mended and can_travel(place, settler) and settler.dice.chance(rules.leave_chance):
            give_up_the_colony(place, settler)
    elif restless != settler.restless:
        settler.restless = restless
        kind = events.GrewRestless if restless else events.SettledDown
        place.tell(kind(who=settler.name, cause=settler.grievance))
