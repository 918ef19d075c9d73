"""`run`."""

import click

from sim.api import runs
from sim.cli.output import afterwards, json_option, say, say_json, set_option
from sim.cli.show import print_briefing
from sim.core.command_line import command


@click.command()
@click.argument("scenario")
@click.option("--days", type=int, help="How many to play; 0 only sets the colony up.")
@click.option("--seed", help="Any number or word. The same seed plays the same game.")
@set_option
@click.option("--out", metavar="DIR", help="The folder for the run; else a new one in ./runs.")
@json_option
def run(
    scenario: str,
    days: int | None,
    seed: str | None,
    settings: tuple[str, ...],
    out: str | None,
    as_json: bool,
) -> None:
    """Play SCENARIO, a TOML file or a shipped name, and read what happened."""
    colony = runs.run(scenario, days, seed, settings, out, upkeep=False)
    afterwards(colony.keep_up)
    if as_json:
        say_json(colony.as_json())
        return
    print_briefing(colony.briefing(), colony.folder)
    folder = colony.folder
    say(f"\nSaved in {folder}, with seed {colony.seed}. See it: {command('view', folder)}")
    if colony.book.day >= 2 * colony.book.scenario.calendar.year_length:
        say(f"For its history: {command('replay', folder, '--years')}")
