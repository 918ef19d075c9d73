"""Whether a condition holds of a settler. As for a place, only what is saved is measured."""

from sim.core.units import is_within
from sim.scenario.conditions import PERSONAL, Condition
from sim.scenario.model.ties import CHILD, FRIEND, PARTNER, RIVAL
from sim.world.measures import holds
from sim.world.people.settler import Settler
from sim.world.people.ties import age_of, are_kin, children_of, has_tie, tied_to
from sim.world.places.place import Place

Cast = dict[str, Settler]


def holds_of(place: Place, settler: Settler | None, cast: Cast, condition: Condition) -> bool:
    """It is about the role that it names, or else the settler in hand, or else the place."""
    if condition.measure not in PERSONAL:
        return holds(place, condition)
    if condition.role:
        settler = cast.get(condition.role)
    if settler is None:
        return False
    return is_within(int(is_so(place, settler, cast, condition)), condition.least, condition.most)


def is_so(place: Place, settler: Settler, cast: Cast, condition: Condition) -> bool:
    measure, subject = condition.measure, condition.subject
    if measure == "trait":
        return subject in settler.traits
    if measure == "trade":
        return subject in settler.trained
    if measure == "owns":
        return settler.count(place.content.item(subject)) > 0
    if measure == "lot":
        return has_lot(place, settler, subject)
    if not settler.ties:
        return False
    kind, _, role = subject.partition(":")
    other = cast.get(role)
    if other is None or other is settler:
        return False
    if kind == "kin":
        return has_tie(other, PARTNER, settler.name) or are_kin(place.world, settler, other)
    return has_tie(other, kind, settler.name)


def has_lot(place: Place, settler: Settler, lot: str) -> bool:
    content = place.content
    if lot == "hungry":
        return settler.hunger >= 100
    if lot == "homeless":
        return not settler.housed
    if lot == "ill":
        return bool(settler.ailment)
    if lot == "in debt":
        return settler.arrears > content.budget
    rules = content.rules.matters
    if lot == "well off":
        return settler.wealth() - settler.arrears >= rules.well_off * content.budget
    if lot == "poor":
        return settler.wealth() - settler.arrears < rules.poor * content.budget
    if lot == "unhappy":
        return 2 * settler.discontent > content.leave_at
    if lot == CHILD:
        return settler.child
    if lot == "young":
        return not settler.child and 0 <= age_of(place.world, settler) < rules.young
    if lot == "old":
        return age_of(place.world, settler) >= rules.old
    if lot == "single":
        return not tied_to(settler, PARTNER)
    if lot == "parent":
        return bool(children_of(place.world, settler))
    if lot == "newcomer":
        return settler.arrived > 0 and place.day - settler.arrived < content.year
    if lot == "founder":
        return not settler.arrived
    return settler is leader_of(place, {})


def leader_of(place: Place, cast: Cast) -> Settler | None:
    """Whoever was appointed, or else is most listened to. Nobody in the cast judges it."""
    parties = [settler.name for settler in cast.values()]
    best, most = None, 0
    for settler in place.present:
        if settler.player or settler.child or settler.offstage or settler.name in parties:
            continue
        if settler.name == place.leader:
            return settler
        standing = settler.abilities["cha"] + settler.abilities["wis"]
        standing += len(tied_to(settler, FRIEND)) - len(tied_to(settler, RIVAL))
        standing += min(3, (place.day - settler.arrived) // place.content.year)
        if best is None or standing > most:
            best, most = settler, standing
    return best
