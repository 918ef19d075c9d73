"""A settler's reckoning: every few days they review their savings, belongings and lot."""

from typing import Final

from sim import events
from sim.agents.buying import next_wish
from sim.agents.grievances import grievances_of
from sim.agents.larder import in_lean_season
from sim.core.dice import RECKONING
from sim.core.units import WHOLE
from sim.engine import store
from sim.engine.health import leave_together
from sim.engine.turns.budget import draw
from sim.engine.turns.trade import shop_for_wish
from sim.events import reasons
from sim.world.content import LABOUR, REST
from sim.world.place import Place
from sim.world.settler import Settler

PASSING: Final = (
    reasons.DEBT,
    reasons.NO_ROOF,
)  # grievances that nobody leaves over once they are mended


def review(place: Place, settler: Settler) -> None:
    settler.dice.aim(place.day, RECKONING)
    wear_out(place, settler)
    learn(place, settler)
    if settler.tally:
        store.redeem(place, settler, settler.tally, place.census.coin_kept)
    review_pots(place, settler)
    if settler.wish:
        shop_for_wish(place, settler)
    live_well(place, settler)
    policy = place.content.scenario.policy
    if settler.arrears > place.content.arrears_limit:
        if policy.arrears == "forgive":
            place.tell(events.Forgiven(who=settler.name, amount=settler.arrears))
            settler.arrears = 0
        elif policy.arrears == "expel" and can_travel(place, settler):
            leave_together(place, settler, "expelled for debt")
            return
    if place.content.rules.discontent.leave_at:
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
        place.tell(events.WoreOut(who=settler.name, item=worn.name))


def learn(place: Place, settler: Settler) -> None:
    rules, activity = place.content.rules.people, settler.job.activity
    if not rules.learn_days or activity.kind in (REST, LABOUR) or activity.name in settler.trained:
        return
    days = min(place.content.reckoning_every, place.day + 1 - settler.since)
    days = days * place.conditions.learning // 100 + settler.practice.pop(activity.name, 0)
    # Each further trade takes as long again.
    if days < rules.learn_days * (1 + len(settler.trained)):
        settler.practice[activity.name] = days
    else:
        settler.trained.append(activity.name)
        place.tell(events.Learned(who=settler.name, activity=activity.name))


def review_pots(place: Place, settler: Settler) -> None:
    """Free what a pot does not need or a heavy debt does, and settle on something to buy."""
    settler.wish = ""
    debt = settler.arrears if 3 * settler.arrears > place.content.arrears_limit else 0
    for line in place.content.lines:
        if debt and line.pot:  # what is freed goes on the arrears tomorrow
            debt -= draw(settler, line.name, debt)
        saved = settler.pots.get(line.name, 0) if line.pot else 0
        if not saved:
            continue
        if line.food:
            today = place.world.budget.amounts[line.number]
            enough = place.census.cushion * today // max(1, place.content.budget)
            draw(settler, line.name, max(0, saved - enough))
        elif line.buys:
            draw(
                settler,
                line.name,
                max(0, saved - place.content.rules.people.pot_limit * line.dearest),
            )
            if not settler.wish and saved >= line.cheapest:
                wish = next_wish(place, settler, line)
                settler.wish = "" if wish is None else wish.name


def live_well(place: Place, settler: Settler) -> None:
    """Money past a double cushion goes on feasts, drink and a better bed: back to the treasury."""
    spare = settler.wealth() - settler.put_by - 2 * place.census.cushion * settler.cushion // 100
    if spare <= 0 or settler.hunger or settler.arrears:
        return
    if amount := spare * place.content.rules.people.live_well // WHOLE:
        store.charge(place, settler, amount)
        if place.ledger.listening:
            place.tell(events.LivedWell(who=settler.name, amount=amount))


def can_travel(place: Place, settler: Settler) -> bool:
    return place.conditions.travel and not in_lean_season(place) and not settler.ailment


def weigh_lot(place: Place, settler: Settler) -> None:
    """Grievances build up and fade. Past their patience people think of leaving, and some do."""
    rules = place.content.rules.discontent
    grievances = grievances_of(place, settler)
    if not grievances and not settler.discontent:
        return
    lingering = settler.discontent * rules.lingers // WHOLE
    added = 0
    worst = (settler.discontent - lingering) // 4  # a trifle does not displace an old grievance
    for grievance, weight in grievances:
        added += weight
        if weight > worst:
            settler.grievance, worst = grievance, weight
    settler.discontent = max(0, lingering + added - place.conditions.comfort)
    if not settler.discontent:
        settler.grievance = ""
    restless = 100 * settler.discontent >= rules.leave_at * settler.patience
    if restless and settler.restless:
        mended = settler.grievance in PASSING and settler.grievance not in dict(grievances)
        if not mended and can_travel(place, settler) and settler.dice.chance(rules.leave_chance):
            leave_together(place, settler, settler.grievance)
    elif restless != settler.restless:
        settler.restless = restless
        kind = events.GrewRestless if restless else events.SettledDown
        place.tell(kind(who=settler.name, cause=settler.grievance))
