"""Money between people: a household's purse, loans, and estates."""

from sim import events
from sim.core.money import format_money
from sim.engine.folk import ties, wishes
from sim.events import wants
from sim.scenario.model.households import TieRules
from sim.scenario.model.ties import BLOOD, CHILD, CREDITOR, FRIEND, PARENT, PARTNER, RIVAL, SIBLING
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand, dear_ones, has_tie, living_ties, read_tie, tie_key
from sim.world.places.place import Place


def free_money(settler: Settler) -> int:
    """Below 0 if they are in arrears by more than they have."""
    return settler.coin + settler.tally - settler.put_by - settler.arrears


def hand_money(place: Place, giver: Settler, taker: Settler, amount: int, cause: str) -> None:
    """What the store owes them first, then coin. They must have so much."""
    owed = max(0, min(amount, giver.tally))
    giver.tally -= owed
    taker.tally += owed
    place.ledger.pay(giver, taker, amount - owed)
    if amount and place.ledger.listening:
        place.tell(
            events.HandedMoney(
                who=giver.name, to=taker.name, amount=amount, by_tally=owed, cause=cause
            )
        )


def share_purse(place: Place, settler: Settler) -> None:
    """At a reckoning, the richest adult of their household evens out with them."""
    richest, gap = settler, 0
    for member in settler.housemates:
        more = free_money(member) - free_money(settler)
        if more > gap and not member.player and at_hand(place, member):
            richest, gap = member, more
    amount = min(gap // 2, free_money(richest))
    if amount > place.content.budget:
        hand_money(place, richest, settler, amount, "housekeeping")


def borrow(place: Place, settler: Settler, amount: int, purpose: str) -> bool:
    """From somebody dear to them who can spare it; else, at times, from the richest there is."""
    world = place.world
    others = [each for each in dear_ones(world, settler) if each not in settler.housemates]
    if settler.dice.below(3) == 0:
        others.append(max(place.present, key=free_money))
    for lender in others:
        if lender.player or lender.child or lender is settler or lender.name in settler.rivals:
            continue
        if lender.owes or lender in settler.housemates or not at_hand(place, lender):
            continue
        if free_money(lender) >= amount + place.census.cushion // 2:
            hand_money(place, lender, settler, amount, "loan")
            sum_ = format_money(amount, place.content.scenario.coins)
            ties.tie(world, settler, lender, CREDITOR, f"{lender.name} lent {sum_} {purpose}")
            settler.owes[lender.name] = amount
            return True
    return False


def see_to_debts(place: Place, rules: TieRules, settler: Settler) -> None:
    """They pay what they can spare. A debt that stands too long is forgiven, or turns sour."""
    world = place.world
    for name in place.world.in_order(sorted(settler.owes)):
        lender, owed = world.by_name[name], settler.owes[name]
        kept = place.census.cushion * 25 // max(1, settler.cushion) if settler.cushion < 100 else 0
        paid = min(owed, free_money(settler) - kept) if at_hand(place, lender) else 0
        if paid > 0:
            hand_money(place, settler, lender, paid, "repayment")
            settler.owes[name] = owed - paid
        since = read_tie(settler.ties[tie_key(CREDITOR, name)])[0]
        if paid == owed:
            ties.untie(world, settler, lender, CREDITOR, "")
            wishes.grant(world, settler, f"{wants.DEBT}:{name}")
        elif place.day - since >= rules.loan_days and name not in settler.rivals:
            close = any(has_tie(settler, kind, name) for kind in (*BLOOD, PARTNER))
            if close or (has_tie(settler, FRIEND, name) and lender.cushion <= 100):
                ties.untie(world, settler, lender, CREDITOR, f"{name} forgave the rest")
            else:
                ties.tie(world, lender, settler, RIVAL, f"{settler.name} never paid back a loan")


def heir_of(place: Place, dead: Settler) -> Settler | None:
    """A partner, child, parent or sibling, or one of their household, who is there to take it."""
    for kind in (PARTNER, CHILD, PARENT, SIBLING):
        for heir in sorted(living_ties(place.world, dead, kind), key=lambda each: each.number):
            if heir.place == place.name and not ties.is_secret(dead, heir, kind):
                return heir
    others = [each for each in dead.housemates if each is not dead and each.place == place.name]
    return others[0] if others else None


def bequeath(place: Place, dead: Settler) -> str:
    """Creditors are paid, and the rest goes to the heir or else the store. Gives the heir's name.

    Nobody inherits from one whose death is a secret.
    """
    heir = (
        None if place.ledger.secret or not (dead.ties or dead.housemates) else heir_of(place, dead)
    )
    for name in [] if place.ledger.secret else place.world.in_order(sorted(dead.owes)):
        lender = place.world.by_name[name]
        if lender.place == place.name:
            hand_money(place, dead, lender, max(0, min(dead.owes[name], dead.wealth())), "estate")
    if heir is not None:
        hand_money(place, dead, heir, max(0, dead.tally), "estate")
    taker = place.store if heir is None else heir
    for item, count in place.content.held(dead):
        place.ledger.move(dead, taker, item, count)
    place.ledger.pay(dead, taker, dead.coin)
    return "" if heir is None else heir.name
