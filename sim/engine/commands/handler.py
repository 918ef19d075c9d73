"""How a command's class is bound to what it does.

    @handler
    def banish(command: Banish, world: World, occasion: Occasion) -> None:

A handler of a command that can be scheduled refuses before it changes anything, since the day goes
on. After any other refusal the game is dropped.
"""

from functools import singledispatch
from typing import NamedTuple

from sim.scenario.model.commands import Command
from sim.world.world import World


class Occasion(NamedTuple):
    morning: int  # the first that it bears on: today's, or between days tomorrow's
    name: str  # addresses any dice that it rolls, so that two alike do not roll alike


@singledispatch
def carry_out(command: Command, world: World, occasion: Occasion) -> None:
    raise TypeError(f'"{command.do}" has no handler.')


handler = carry_out.register
