"""Carrying a command out, now or on its day, with what all that can be scheduled share."""

from sim import events
from sim.core.errors import Refusal
from sim.engine.commands.handler import Occasion, carry_out
from sim.engine.road.parties import clear_away
from sim.scenario.model.commands import Schedulable
from sim.world.world import World


def happen_on_schedule(world: World, due: list[Schedulable]) -> None:
    """A command that cannot be carried out is reported, and the day goes on."""
    for nth, command in enumerate(due):
        if not command.rebuilds():
            try:
                happen(world, command, Occasion(world.day, f"day {world.day} event {nth}"))
            except Refusal as refusal:
                report_failure(world, command, refusal)


def report_failure(world: World, command: Schedulable, refusal: Refusal) -> None:
    # Its morning is past, so a command that would have mended it is of no use now.
    reason = refusal.what if refusal.command else str(refusal)
    failed = events.CommandFailed(
        do=command.do, reason=reason, note=command.note, secret=command.secret
    )
    world.ledger.tell(failed)


def happen(world: World, command: Schedulable, occasion: Occasion) -> None:
    world.ledger.secret = command.secret
    try:
        carry_out(command, world, occasion)
        if command.note:
            who = getattr(command, "who", "")
            who = who if isinstance(who, str) and world.now_called(who) not in world.places else ""
            world.ledger.tell(events.Noted(who=who, note=command.note, do=command.do))
        clear_away(world)
    finally:
        world.ledger.secret = False
    if command.calls_council:
        for place in world.places.values():
            place.council_on = min(place.council_on, max(1, occasion.morning))
