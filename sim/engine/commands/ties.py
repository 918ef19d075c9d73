"""The GM ties two people, or unties them."""

from sim.core.errors import Refusal
from sim.engine.commands.handler import Occasion, handler
from sim.engine.commands.lookup import find_settler
from sim.engine.folk import households, kin, ties, wishes
from sim.events import wants
from sim.scenario.model.commands import Tie, Untie
from sim.scenario.model.ties import CHILD, PARENT, PARTNER
from sim.world.effects import read_camp
from sim.world.people.settler import Settler
from sim.world.people.ties import has_tie, tied_to
from sim.world.world import World


@handler
def tie(command: Tie, world: World, occasion: Occasion) -> None:
    one, other = _pair(world, command)
    kind = command.as_
    told_at_last = ties.is_secret(one, other, kind) and not command.secret
    if has_tie(one, kind, other.name) and not told_at_last:
        return  # it keeps its first day and reason
    if fault := ties.why_not(world, one, other, kind):
        raise Refusal(fault)
    if kind == PARTNER:
        households.wed(world, one, other, command.because)
        for each, match in ((one, other), (other, one)):
            wishes.grant(world, each, wants.PARTNER)
            wishes.grant(world, each, f"{wants.PARTNER}:{match.name}")
    else:
        ties.tie(world, one, other, kind, command.because)
    if kind in (PARENT, CHILD) and not command.secret:
        households.go_to_parent(*((one, other) if kind == PARENT else (other, one)))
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


def change_age(world: World, settler: Settler, years: int) -> None:
    before = settler.born_on
    kin.set_age(world, settler, years)
    if not ties.is_grown(world, settler) and (tied_to(settler, PARTNER) or tied_to(settler, CHILD)):
        settler.born_on = before
        kin.read_age(world, settler)
        raise Refusal(f"{settler.name} has a partner or a child, and cannot be a child.")
    kin.regroup(world, [settler])


def _pair(world: World, command: Tie | Untie) -> tuple[Settler, Settler]:
    return find_settler(world, command.who), find_settler(world, command.to)


def _settle(world: World) -> None:
    for place in world.places.values():
        read_camp(place)
