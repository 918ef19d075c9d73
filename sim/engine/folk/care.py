"""What people do for each other in sickness, in hunger and at a death."""

from typing import Final

from sim import events
from sim.core.dice import Purpose
from sim.engine.folk import ties, wishes
from sim.events import reasons, wants
from sim.scenario.model.ties import BLOOD, FRIEND, PARTNER, RIVAL, SAVED, SAVIOUR
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand, dear_ones, has_tie, living_ties
from sim.world.places.place import Place

BEDSIDE: Final = Purpose("bedside")
LONG_ILLNESS: Final = 7  # days, from which a visitor is remembered


def can_nurse(place: Place, settler: Settler) -> bool:
    return at_hand(place, settler) and not (settler.child or settler.player or settler.ailment)


def nurse_of(place: Place, patient: Settler) -> Settler | None:
    """Whoever owes them a life comes first, then their household, their kin and their friends."""
    debtors = living_ties(place.world, patient, SAVED)
    for each in [*debtors, *patient.housemates, *dear_ones(place.world, patient)]:
        if can_nurse(place, each):
            return each
    return None


def neighbour_of(place: Place, patient: Settler) -> Settler | None:
    """Somebody who has no call to come, and may even be a rival."""
    others = [each for each in place.present if can_nurse(place, each)]
    patient.dice.aim(place.day, BEDSIDE)
    return others[patient.dice.below(len(others))] if others else None


def pulled_through(place: Place, patient: Settler, nurse: Settler | None) -> None:
    """After a grave case."""
    nurse = nurse or neighbour_of(place, patient)
    if nurse is not None and nurse is not patient:
        because = f"{nurse.name} sat up with {patient.name} at death's door"
        save_a_life(place, nurse, patient, because)


def save_a_life(place: Place, saviour: Settler, saved: Settler, because: str) -> None:
    """One life pays for another. A family keeps no such accounts."""
    if has_tie(saviour, SAVIOUR, saved.name):
        ties.untie(place.world, saviour, saved, SAVIOUR, because)
        wishes.grant(place.world, saviour, f"{wants.REPAY}:{saved.name}")
    elif saviour in saved.housemates or is_family(saved, saviour):
        return
    elif not has_tie(saved, SAVIOUR, saviour.name):
        ties.tie(place.world, saved, saviour, SAVIOUR, because)
        saved.shaken = True
    if has_tie(saved, RIVAL, saviour.name) and not ties.is_secret(saved, saviour, RIVAL):
        ties.untie(place.world, saved, saviour, RIVAL, "")


def is_family(one: Settler, other: Settler) -> bool:
    return any(has_tie(one, kind, other.name) for kind in (*BLOOD, PARTNER))


def visit_the_sick(place: Place, patient: Settler, days: int, cause: str) -> None:
    """As somebody is laid up for long. One who is hurt at work is brought in by a workmate."""
    rules = place.content.households
    if rules is None or days < LONG_ILLNESS or patient.child or patient.player or patient.away:
        return
    if place.ledger.secret:
        return
    patient.dice.aim(place.day, BEDSIDE)
    if cause == patient.job.activity.name and patient.job.activity.outdoors:
        mates = [e for e in place.present if e.job is patient.job and can_nurse(place, e)]
        mate = mates[patient.dice.below(len(mates))] if mates else None
        if mate is not None and patient.dice.below(3) == 0:
            site = patient.job.site
            whence = f"home from {site.name}" if site is not None else "home"
            because = f"{mate.name} carried {patient.name} {whence} after a bad accident"
            if site is not None and days >= 3 * LONG_ILLNESS:
                save_a_life(place, mate, patient, because)
            elif ties.could_befriend(rules.ties, patient, mate):
                ties.tie(place.world, patient, mate, FRIEND, because)
    elif nurse_of(place, patient) is None and patient.dice.below(2) == 0:
        visitor = neighbour_of(place, patient)
        if visitor is not None and ties.could_befriend(rules.ties, patient, visitor):
            because = f"{visitor.name} looked after {patient.name}, who lay ill with nobody near"
            ties.tie(place.world, patient, visitor, FRIEND, because)


def share_food(place: Place, settler: Settler) -> bool:
    """They have nothing. A household gives a child its last, and others what can be spared."""
    for giver in [*settler.housemates, *dear_ones(place.world, settler)]:
        at_home = giver in settler.housemates
        if (
            giver.meals > (0 if at_home and settler.child else 1)
            and not giver.player
            and at_hand(place, giver)
        ):
            food = next(food for food in place.content.foods if giver.staples[food.slot])
            place.ledger.move(giver, settler, food, 1)
            if place.ledger.listening:
                place.tell(events.SharedFood(who=giver.name, to=settler.name, item=food.name))
            days = settler.hunger // 100
            if days >= place.content.rules.hunger.famine_after:
                because = f"{giver.name} shared food when {settler.name} was starving"
                save_a_life(place, giver, settler, because)
            return True
    return False


def mourners_of(place: Place, dead: Settler) -> list[Settler]:
    """Asked while the dead still has ties. Nobody mourns a death that is a secret."""
    if place.content.households is None or place.ledger.secret:
        return []
    dear = [*dead.housemates, *dear_ones(place.world, dead)]
    return [each for each in dict.fromkeys(dear) if each is not dead and not each.player]


def mourn(place: Place, dead: Settler, mourners: list[Settler]) -> None:
    """Family lay down their work for some days. All feel it, unless it was a death in season."""
    rules = place.content.households
    assert rules is not None
    timely = place.world.gone[dead.name].cause == reasons.OLD_AGE
    for mourner in mourners:
        close = is_family(dead, mourner)
        if not mourner.child:
            grief = rules.ties.grief if close else rules.ties.grief // 2
            if not timely and place.content.leave_at and grief:
                mourner.discontent += grief
                mourner.grievance = mourner.grievance or reasons.GRIEF
            if close or not mourner.mourns:
                mourner.mourns, mourner.mourned_on, mourner.shaken = dead.name, place.day, True
            if close:
                mourner.rests_until = place.day + rules.ties.mourning_days + 1
        if place.ledger.listening:
            place.world.place_of(mourner).tell(events.Mourned(who=mourner.name, dead=dead.name))


def followers_of(place: Place, leaver: Settler) -> list[Settler]:
    """Those who owe them a life, or are dear to them and discontented, may go too."""
    rules = place.content.households
    if rules is None:
        return []
    followers = []
    for each in dear_ones(place.world, leaver):
        if each.player or each.child or each.ailment or each.housemates or not at_hand(place, each):
            continue
        if each.restless or has_tie(each, SAVIOUR, leaver.name):
            each.dice.aim(place.day, Purpose("follows"))
            if each.dice.chance(rules.ties.follows):
                followers.append(each)
    return followers
