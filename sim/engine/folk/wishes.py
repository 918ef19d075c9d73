"""Taking up a want, having it, and giving it up. `pursuits` has what is done about one."""

from sim import events
from sim.world.effects import read_settler
from sim.world.people.settler import Settler
from sim.world.world import World


def take_up(world: World, settler: Settler, want: str) -> None:
    settler.want, settler.wanted_on = want, world.day
    read_settler(world.content, settler)
    if world.ledger.listening:
        world.place_of(settler).tell(events.Wanted(who=settler.name, want=want))


def grant(world: World, settler: Settler, want: str) -> None:
    """If it is the very thing that they want. What is done in secret ends no want."""
    if settler.want == want and not world.ledger.secret:
        end(world, settler, True)


def end(world: World, settler: Settler, fulfilled: bool) -> None:
    """They take up another at their next turn."""
    # Nobody is said to give up on somebody who has died or left.
    if world.ledger.listening and (fulfilled or settler.want.partition(":")[2] not in world.gone):
        kind = events.Fulfilled if fulfilled else events.GaveUp
        told = kind(who=settler.name, want=settler.want, days=world.day - settler.wanted_on)
        world.place_of(settler).tell(told)
    settler.last_want, settler.want, settler.wanted_on = settler.want, "", 0
    read_settler(world.content, settler)
