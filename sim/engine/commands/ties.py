"""The GM ties two people, or unties them."""

from sim.core.errors import Refusal
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_settler
from sim.engine.folk import households, ties
from sim.scenario.model.commands import Tie, Untie
from sim.scenario.model.ties import BLOOD, CHILD, PARENT, PARTNER
from sim.world.effects import read_camp
from sim.world.settler import Settler
from sim.world.ties import are_kin, forebears, has_tie, household_of, tied_to
from sim.world.world import World


@handler
def tie(command: Tie, world: World, occasion: Occasion) -> None:
    one, other = _pair(world, command)
    kind = command.as_
    told_at_last = ties.is_secret(one, other, kind) and not command.secret
    if has_tie(one, kind, other.name) and not told_at_last:
        return  # it keeps its first day and reason
    if kind == PARTNER:
        _check_match(world, one, other)
        households.wed(world, one, other, command.because)
    else:
        if kind in BLOOD:
            _check_blood(world, one, other, kind)
        ties.tie(world, one, other, kind, command.because)
        child, parent = (one, other) if kind == PARENT else (other, one)
        fostered = not any(has_tie(child, PARENT, each.name) for each in household_of(child))
        if kind in (PARENT, CHILD) and child.child and fostered and not command.secret:
            households.move_in([child], parent)
    _settle(world)


@handler
def untie(command: Untie, world: World, occasion: Occasion) -> None:
    one, other = _pair(world, command)
    if not has_tie(one, command.as_, other.name):
        raise Refusal(
            f'{one.name} has no tie to {other.name} as "{command.as_}".',
            mend="To see their ties",
            command=["who", "RUN", one.name],
        )
    if command.as_ == PARTNER:
        households.part(world, one, other, command.because)
    else:
        ties.untie(world, one, other, command.as_, command.because)
    _settle(world)


def _pair(world: World, command: Tie | Untie) -> tuple[Settler, Settler]:
    one, other = find_settler(world, command.who), find_settler(world, command.to)
    if one is other:
        raise Refusal(f"A tie takes two people, and both of these are {one.name}.")
    return one, other


def _check_match(world: World, one: Settler, other: Settler) -> None:
    for each, match in ((one, other), (other, one)):
        if each.child:
            raise Refusal(f"{each.name} is a child, and cannot be a partner.")
        for partner in tied_to(each, PARTNER):
            if partner != match.name:
                raise Refusal(
                    f"{each.name} has a partner already: {partner}.",
                    mend="To part them",
                    command=["record", "RUN", "untie", each.name, "and", partner, "as", PARTNER],
                )
    if are_kin(world, one, other):
        raise Refusal(f"{one.name} and {other.name} are kin, and cannot be partners.")


def _check_blood(world: World, one: Settler, other: Settler, kind: str) -> None:
    elder, younger = (other, one) if kind == PARENT else (one, other)
    born_later = elder.born_on and younger.born_on and elder.born_on >= younger.born_on
    if kind in (PARENT, CHILD) and (elder.child or born_later):
        raise Refusal(f"{elder.name} is too young to be the parent of {younger.name}.")
    if younger.name in forebears(world, elder.name) or any(
        has_tie(one, each, other.name) for each in BLOOD if each != kind
    ):
        raise Refusal(f"{one.name} and {other.name} are kin in another way already.")
    before = dict(one.ties), dict(other.ties)
    ties.bind(one, other, kind, world.day, "", False)
    couples = [
        (each.name, name)
        for each in world.settlers()
        for name in tied_to(each, PARTNER)
        if are_kin(world, each, world.by_name[name])
    ]
    one.ties, other.ties = before
    if couples:
        raise Refusal(f"That would make kin of {' and '.join(couples[0])}, who are partners.")


def _settle(world: World) -> None:
    for place in world.places.values():
        read_camp(place)
