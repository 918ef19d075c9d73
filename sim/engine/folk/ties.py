"""Making and ending ties. Both people always hold one."""

from sim import events
from sim.scenario.model.households import ADULT_AT, TieRules
from sim.scenario.model.ties import (
    BLOOD,
    CHILD,
    DEBTOR,
    FRIEND,
    LOST,
    PARENT,
    PARTNER,
    RIVAL,
    SAVED,
    SAVIOUR,
    counterpart,
)
from sim.world.people.settler import Settler
from sim.world.people.ties import (
    age_of,
    are_kin,
    forebears,
    has_tie,
    living_ties,
    read_tie,
    tie_key,
    tie_value,
    tied_to,
)
from sim.world.places.place import Place
from sim.world.world import World


def bind(one: Settler, other: Settler, kind: str, day: int, because: str, secret: bool) -> None:
    """`other` becomes that to `one`, with nothing told. Secret rivals still seem to be friends."""
    if kind in (FRIEND, RIVAL) and not secret:
        loose(one, other, RIVAL if kind == FRIEND else FRIEND)
    value = tie_value(day, because, secret)
    one.ties[tie_key(kind, other.name)] = value
    other.ties[tie_key(counterpart(kind), one.name)] = value
    if kind == RIVAL:
        one.rivals, other.rivals = tied_to(one, RIVAL), tied_to(other, RIVAL)


def loose(one: Settler, other: Settler, kind: str) -> None:
    """With nothing told. What a debtor owed goes with the tie."""
    if has_tie(one, kind, other.name):
        del one.ties[tie_key(kind, other.name)]
        del other.ties[tie_key(counterpart(kind), one.name)]
        if kind == RIVAL:
            one.rivals, other.rivals = tied_to(one, RIVAL), tied_to(other, RIVAL)
        elif kind == DEBTOR:
            other.owes.pop(one.name, 0)
        elif counterpart(kind) == DEBTOR:
            one.owes.pop(other.name, 0)


def is_secret(one: Settler, other: Settler, kind: str) -> bool:
    value = one.ties.get(tie_key(kind, other.name), "")
    return bool(value) and read_tie(value)[2]


def is_known(one: Settler, other: Settler, kind: str) -> bool:
    """Whether they have that tie openly, so that a reason may speak of it."""
    return has_tie(one, kind, other.name) and not is_secret(one, other, kind)


def tie(world: World, one: Settler, other: Settler, kind: str, because: str) -> None:
    bind(one, other, kind, world.day, because, world.ledger.secret)
    if world.ledger.listening:
        tied = events.Tied(who=one.name, to=other.name, kind=kind, because=because)
        world.place_of(one).tell(tied)


def untie(world: World, one: Settler, other: Settler, kind: str, because: str) -> None:
    secret = is_secret(one, other, kind)
    loose(one, other, kind)
    if world.ledger.listening:
        untied = events.Untied(
            who=one.name, to=other.name, kind=kind, because=because, secret=secret
        )
        world.place_of(one).tell(untied)


def cut_ties(world: World, gone: Settler) -> None:
    """The living keep only those of blood, and the memory of a partner."""
    for key in gone.ties:
        kind, _, name = key.partition(":")
        other = world.by_name.get(name)
        if other is not None and kind not in BLOOD:
            value = other.ties.pop(tie_key(counterpart(kind), gone.name))
            other.owes.pop(gone.name, 0)
            if kind == RIVAL:
                other.rivals.remove(gone.name)
            elif kind == PARTNER:
                other.ties[tie_key(LOST, gone.name)] = value


def are_opposite(place: Place, trait: str, other: str) -> bool:
    traits = place.content.scenario.traits
    return traits[trait].opposite == other or traits[other].opposite == trait


def are_strangers(one: Settler, other: Settler, kinds: tuple[str, ...]) -> bool:
    """Two adults of different households, with no tie of those kinds."""
    if one is other or one.child or other.child or one.player or other.player:
        return False
    return other not in one.housemates and not any(has_tie(one, k, other.name) for k in kinds)


def could_befriend(rules: TieRules, one: Settler, other: Settler) -> bool:
    most = max(len(tied_to(one, FRIEND)), len(tied_to(other, FRIEND)))
    return most < rules.friends and are_strangers(one, other, (*BLOOD, PARTNER, FRIEND, RIVAL))


def could_quarrel(rules: TieRules, one: Settler, other: Settler) -> bool:
    most = max(len(one.rivals), len(other.rivals))
    return most < rules.rivals and are_strangers(one, other, (PARTNER, RIVAL, SAVIOUR, SAVED))


def is_grown(world: World, settler: Settler) -> bool:
    rules = world.content.households
    return not 0 <= age_of(world, settler) < (ADULT_AT if rules is None else rules.adult_at)


def why_not(world: World, one: Settler, other: Settler, kind: str) -> str:
    """Why `other` cannot be that to `one`. Nothing, if they can."""
    if one is other:
        return f"A tie takes two people, and both of these are {one.name}."
    if kind == PARTNER:
        return why_not_partners(world, one, other)
    return why_not_kin(world, one, other, kind) if kind in BLOOD else ""


def why_not_partners(world: World, one: Settler, other: Settler) -> str:
    for each, match in ((one, other), (other, one)):
        if each.child or not is_grown(world, each):
            return f"{each.name} is a child, and cannot be a partner."
        for partner in tied_to(each, PARTNER):
            if partner != match.name:
                return f"{each.name} has a partner already: {partner}. Untie them first."
    if are_kin(world, one, other):
        return f"{one.name} and {other.name} are kin, and cannot be partners."
    return ""


def why_not_kin(world: World, one: Settler, other: Settler, kind: str) -> str:
    elder, younger = (other, one) if kind == PARENT else (one, other)
    born_later = elder.born_on and younger.born_on and elder.born_on >= younger.born_on
    if kind in (PARENT, CHILD) and (born_later or not is_grown(world, elder)):
        return f"{elder.name} is too young to be the parent of {younger.name}."
    otherwise = any(has_tie(one, each, other.name) for each in BLOOD if each != kind)
    if otherwise or younger.name in forebears(world, elder.name):
        return f"{one.name} and {other.name} are kin in another way already."
    before = dict(one.ties), dict(other.ties)
    bind(one, other, kind, world.day, "", False)
    couples = [
        f"{each.name} and {partner.name}"
        for each in world.settlers()
        for partner in living_ties(world, each, PARTNER)
        if are_kin(world, each, partner)
    ]
    one.ties, other.ties = before
    return f"That would make kin of {couples[0]}, who are partners." if couples else ""
