"""What is said of the colony abroad."""

from typing import Final

from sim import events
from sim.world.world import World

MOST: Final = 100  # either way


def change_renown(world: World, by: int, cause: str) -> None:
    before = world.renown
    world.renown = max(-MOST, min(MOST, before + by))
    if world.renown != before and world.ledger.listening:
        moved = world.renown - before
        world.ledger.tell(events.RenownChanged(by=moved, renown=world.renown, cause=cause))
