"""What a settler does about their want at a turn of their life, and whether they have it yet.

From day to day a want also tells on their choice of work and on their spending: see `read_settler`.
"""

from typing import Final

from sim import events
from sim.agents.larder import in_lean_season
from sim.agents.survey import hidden_sites
from sim.engine import store
from sim.engine.folk import courting, life, purse, ties, wishes
from sim.engine.folk.memory import in_words
from sim.engine.road.land import discover
from sim.events import wants
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.ties import CREDITOR, FRIEND, PARTNER, RIVAL, SAVIOUR
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand, has_tie, is_single, living_ties, tied_to
from sim.world.places.place import Place

WAITING, HAD, HOPELESS = range(3)
OWN_CLUES: Final = 2  # that somebody who longs for a discovery finds in a turn
LASTING: Final = (wants.RAISE, wants.DEBT, wants.REPAY)  # no length of time ends these


def pursue(place: Place, rules: HouseholdsSpec, settler: Settler) -> None:
    """The patient go on hoping for longer: two years, for most."""
    want = settler.want
    kind, subject = wants.parts(want)
    outcome = work_toward(place, rules, settler, kind, subject)
    if settler.want != want:
        return
    waited = 100 * (place.day - settler.wanted_on)
    tired = waited > place.content.year * (100 + settler.patience) and kind not in LASTING
    if outcome != WAITING or (tired and not settler.child):
        wishes.end(place.world, settler, outcome == HAD)


def work_toward(
    place: Place, rules: HouseholdsSpec, settler: Settler, kind: str, subject: str
) -> int:
    world = place.world
    if kind == wants.ROOF:
        return had_if(settler.housed)
    if kind == wants.FRIEND:
        return had_if(bool(tied_to(settler, FRIEND)))
    if kind == wants.ROAD:
        return had_if(bool(place.name))
    if kind == wants.QUIET:
        return had_if(
            place.day - settler.wanted_on >= place.content.year and not settler.discontent
        )
    if kind == wants.SAVINGS:
        return had_if(settler.wealth() >= int(subject))
    if kind == wants.DISCOVERY:
        return search(place, settler) if place.settled else WAITING
    if kind == wants.BUILDING:
        building = place.buildings.get(subject)
        return WAITING if building is None else had_if(building.standing > 0)
    if kind == wants.CHILD:
        partners = living_ties(world, settler, PARTNER)
        if settler.due_on or any(each.due_on for each in partners):
            return WAITING
        able = any(life.could_have_a_child(world, rules, settler, each) for each in partners)
        return WAITING if able else HOPELESS
    if kind == wants.TRADE:
        return take_lessons(place, rules, settler, subject)
    if kind == wants.THING:
        return save_for(place, settler, subject)
    if kind == wants.STONE:
        return raise_a_stone(place, rules, settler)
    if subject:
        other = world.by_name.get(subject)
        return HOPELESS if other is None else deal_with(place, rules, settler, kind, other)
    if kind == wants.DEBT:
        return had_if(not settler.arrears)
    if not is_single(world, settler):
        return HAD if tied_to(settler, PARTNER) else HOPELESS
    courting.lose_heart(place, rules, settler)
    return WAITING


def deal_with(
    place: Place, rules: HouseholdsSpec, settler: Settler, kind: str, other: Settler
) -> int:
    """A want whose subject is somebody living."""
    if kind == wants.PARTNER:
        if not is_single(place.world, settler):
            return HAD if has_tie(settler, PARTNER, other.name) else HOPELESS
        courting.court(place, rules, settler, other)
    elif kind == wants.DEBT:
        return had_if(not has_tie(settler, CREDITOR, other.name))
    elif kind == wants.PEACE:
        return had_if(not has_tie(settler, RIVAL, other.name))
    elif kind == wants.OUTDO:
        if not has_tie(settler, RIVAL, other.name):
            return HOPELESS
        return had_if(settler.wealth() > other.wealth() + place.census.cushion)
    elif kind == wants.RAISE:
        return had_if(not other.child)
    elif kind == wants.REPAY:
        return repay_a_life(place, rules, settler, other)
    elif kind == wants.TEACH:
        if not settler.trained:
            return HOPELESS
        if at_hand(place, other) and settler.trained[0] not in other.trained:
            teach(place, rules, settler, other, settler.trained[0])
        return had_if(settler.trained[0] in other.trained)
    return WAITING


def had_if(it_is_so: bool) -> int:
    return HAD if it_is_so else WAITING


def take_lessons(place: Place, rules: HouseholdsSpec, settler: Settler, trade: str) -> int:
    """In the evenings, from the first who has the trade and is no rival."""
    if trade not in settler.trained and not settler.child:
        for master in place.present:
            if trade in master.trained and not master.player and master.name not in settler.rivals:
                teach(place, rules, master, settler, trade)
                break
    return had_if(trade in settler.trained)


def teach(place: Place, rules: HouseholdsSpec, master: Settler, pupil: Settler, trade: str) -> None:
    """Lessons count as one day's practice in six."""
    days = pupil.practice.pop(trade, 0) + max(1, rules.every // 6)
    if days < place.content.learn_days * (1 + len(pupil.trained)):
        pupil.practice[trade] = days
        return
    pupil.trained.append(trade)
    place.tell(events.Learned(who=pupil.name, activity=trade))
    if ties.could_befriend(rules.ties, pupil, master):
        called = place.content.activities[trade].spec.trade
        because = f"{master.name} taught {pupil.name} the {called}'s trade"
        ties.tie(place.world, pupil, master, FRIEND, because)


def search(place: Place, settler: Settler) -> int:
    """In their own time, outside a lean season, they follow up the likeliest of the clues."""
    hidden = hidden_sites(place)
    if not hidden:
        return HOPELESS
    if not in_lean_season(place) and not settler.ailment:
        site = min(hidden, key=lambda site: site.spec.hidden - site.clues)
        site.clues += OWN_CLUES
        if site.clues >= site.spec.hidden:
            discover(place, site, settler.name)
    return WAITING


def save_for(place: Place, settler: Settler, name: str) -> int:
    """What they can spare goes in its pot. A spendthrift borrows the rest."""
    item = place.content.item(name)
    if settler.count(item):
        return HAD
    for line in place.content.lines:
        short = item.cost - settler.pots.get(line.name, 0)
        if short > 0 and item in line.wares:
            hasty = settler.cushion < 100 and not settler.owes and place.settled
            if hasty and purse.free_money(settler) < short:
                purse.borrow(place, settler, short, f"toward the {name} that {settler.name} wanted")
            free = purse.free_money(settler)
            spare = short if free >= short else max(0, free // 2)
            settler.pots[line.name] = settler.pots.get(line.name, 0) + spare
            settler.put_by += spare
            break
    return WAITING


def raise_a_stone(place: Place, rules: HouseholdsSpec, settler: Settler) -> int:
    if not place.settled or purse.free_money(settler) < rules.ties.keepsake:
        return WAITING
    store.charge(place, settler, rules.ties.keepsake)
    for each in place.world.by_name.values():
        if each.mourns == wants.parts(settler.want)[1]:
            each.mourns = ""
    return HAD


def repay_a_life(place: Place, rules: HouseholdsSpec, settler: Settler, saviour: Settler) -> int:
    """They wait a year for a chance to do as much, and then give the best that they have. What
    is owed to a player's character stands until it is called in at the table."""
    if not has_tie(settler, SAVIOUR, saviour.name):
        return HAD
    waited = place.day - settler.wanted_on >= place.content.year
    if saviour.player or not waited or not at_hand(place, saviour):
        return WAITING
    keepsake, worth = None, rules.ties.keepsake - 1
    for item, _ in place.content.held(settler):
        if item.cost > worth and not saviour.count(item) and not item.spec.secret:
            keepsake, worth = item, item.cost
    if keepsake is not None:
        place.ledger.move(settler, saviour, keepsake, 1)
        gift = in_words(place, [(keepsake, 1)], 0)
    elif purse.free_money(settler) >= rules.ties.keepsake:
        coin = min(10 * rules.ties.keepsake, purse.free_money(settler))
        purse.hand_money(place, settler, saviour, coin, "gift")
        gift = in_words(place, [], coin)
    else:
        return WAITING
    ties.untie(place.world, settler, saviour, SAVIOUR, f"{saviour.name} was made to accept {gift}")
    if ties.could_befriend(rules.ties, settler, saviour):
        because = f"{saviour.name} once saved the life of {settler.name}"
        ties.tie(place.world, settler, saviour, FRIEND, because)
    return HAD
