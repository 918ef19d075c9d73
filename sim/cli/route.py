"""`route`."""

import click

from sim.api import journeys
from sim.cli.output import json_option, notice, say_json
from sim.cli.show import paragraph, print_all


@click.command()
@click.argument("source", metavar="SCENARIO_OR_RUN")
@click.argument("to", nargs=-1, required=True, metavar="TO")
@click.option("--from", "start", metavar="HEX", help="Else home, or where the travellers are.")
@click.option(
    "--who", multiple=True, metavar="NAME", help='A traveller, or "the party". Repeat it.'
)
@click.option("--seed", help="On a scenario whose map is rolled: the run's seed.")
@click.option("--players", is_flag=True, help="Keep to the hexes that the players know.")
@json_option
def route(
    source: str,
    to: tuple[str, ...],
    start: str | None,
    who: tuple[str, ...],
    seed: str | None,
    players: bool,
    as_json: bool,
) -> None:
    """Plan a journey: the best way, its days and food, and the chance of running out.

    TO is a hex, a place, a site, a cache or home. With no --who, it is for an unburdened walker.
    """
    planned = journeys.route(source, " ".join(to), start=start, who=who, seed=seed, players=players)
    if as_json:
        say_json(planned.as_json())
    else:
        print_all(journeys.route_in_words(planned))
    for note in planned.notes:
        (notice if as_json else paragraph)(note)
