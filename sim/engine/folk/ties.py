"""Making and ending ties. Both people always hold one."""

from sim import events
from sim.scenario.model.ties import BLOOD, DEBTOR, FRIEND, LOST, PARTNER, RIVAL, counterpart
from sim.world.settler import Settler
from sim.world.ties import has_tie, read_tie, tie_key, tie_value
from sim.world.world import World


def bind(one: Settler, other: Settler, kind: str, day: int, because: str, secret: bool) -> None:
    """`other` becomes that to `one`, with nothing told. Secret rivals still seem to be friends."""
    if kind in (FRIEND, RIVAL) and not secret:
        loose(one, other, RIVAL if kind == FRIEND else FRIEND)
    value = tie_value(day, because, secret)
    one.ties[tie_key(kind, other.name)] = value
    other.ties[tie_key(counterpart(kind), one.name)] = value


def loose(one: Settler, other: Settler, kind: str) -> None:
    """With nothing told. What a debtor owed goes with the tie."""
    if has_tie(one, kind, other.name):
        del one.ties[tie_key(kind, other.name)]
        del other.ties[tie_key(counterpart(kind), one.name)]
        if kind == DEBTOR:
            other.owes.pop(one.name, 0)
        elif counterpart(kind) == DEBTOR:
            one.owes.pop(other.name, 0)


def is_secret(one: Settler, other: Settler, kind: str) -> bool:
    value = one.ties.get(tie_key(kind, other.name), "")
    return bool(value) and read_tie(value)[2]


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
            if kind == PARTNER:
                other.ties[tie_key(LOST, gone.name)] = value
