"""Planning a journey."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sim.core.errors import Refusal, naming_run
from sim.log.run import Run, is_run
from sim.report.terminal.rows import Printed
from sim.scenario.model.scenario import Scenario

if TYPE_CHECKING:
    from sim.table.route import Route


def route(
    source: str | Path | Scenario,
    to: str,
    *,
    start: str | None = None,
    who: str | Sequence[str] = (),
    seed: str | int | None = None,
    players: bool = False,
) -> "Route":
    """The best way `to` a hex or a place, from home or from where `who` is, unless `start` says.

    With nobody named, it is for an unburdened walker. `seed` rolls a scenario's map.
    For `players`, it keeps to the hexes that they know.
    """
    from sim.api.players import known_book
    from sim.campaign.seeds import check_seed
    from sim.campaign.writer import resume
    from sim.report.terminal.maps import EXAMPLE_SEED
    from sim.scenario.load import load
    from sim.table.route import plan
    from sim.table.stand_in import from_hearsay, named_only

    names = [who] if isinstance(who, str) else who
    if not isinstance(source, Scenario) and is_run(source):
        if seed is not None:
            raise Refusal("A run has its own map.", mend="Leave out --seed.")
        run = Run.open(source)
        game = from_hearsay(known_book(run), run.book.scenario) if players else resume(run.book)
        with naming_run(source):
            return plan(game.world, to, start, names)
    if players:
        raise Refusal("Only a run has hexes that the players know.", mend="Name a run.")
    scenario = source if isinstance(source, Scenario) else load(source)
    rolls = check_seed(seed) if seed is not None else scenario.seed or EXAMPLE_SEED
    planned = plan(named_only(scenario, rolls).world, to, start, names)
    rolled = scenario.map and scenario.map.size and not (scenario.map.seed or scenario.seed)
    if rolled and seed is None:
        planned.notes.append(f"Each run rolls this map anew. This is the land of seed {rolls}.")
    return planned


def route_in_words(planned: "Route") -> Iterator[Printed]:
    """As `route` prints it, but for its notes."""
    from sim.report.terminal.route import shown

    return shown(planned)
