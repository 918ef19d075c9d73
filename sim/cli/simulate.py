"""`run` and `replay`."""

import re
from pathlib import Path

import attrs
import click

from sim.api import runs
from sim.cli.output import json_option, notice, players_option, say, say_json, set_option
from sim.cli.show import print_briefing, print_story


def typed(path: Path) -> str:
    """The path as it must be typed in a command."""
    return str(path) if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'


def brief(colony: runs.Colony) -> None:
    """Print the briefing on the colony's latest days."""
    print_briefing(colony.briefing())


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
    colony = runs.run(scenario, days, seed, settings, out)
    if as_json:
        say_json(colony.as_json())
        return
    brief(colony)
    folder = typed(colony.folder)
    say(f"\nSaved in {folder}, with seed {colony.seed}. See it: frontier view {folder}")


@click.command()
@click.argument("source", metavar="RUN")
@click.option("--day", "when", metavar="D", help="Stop at this day or date, and tell it in full.")
@click.option("--settler", metavar="NAME", help="Tell only this settler's story, with the dice.")
@click.option(
    "--event",
    "events",
    multiple=True,
    metavar="KIND",
    help="Tell only events of this kind, such as died or hunted. May be repeated.",
)
@click.option("--verify", is_flag=True, help="Check the whole log, and name the first bad day.")
@players_option
@json_option
def replay(
    source: str,
    when: str | None,
    settler: str | None,
    events: tuple[str, ...],
    verify: bool,
    players: bool,
    as_json: bool,
) -> None:
    """Rebuild a colony from its log alone, and tell the story."""
    from sim.api.stories import story

    reworded = runs.verify(source) if verify else None
    day = runs.past_day(source, when)
    colony = runs.replay(source, day, players=players)
    told_from = colony if isinstance(colony, runs.Colony) else source
    passages = story(told_from, day, settler, events, players=players)
    narrowed = day is not None or settler is not None or bool(events)
    if verify:
        (notice if as_json else say)("The log is sound: every day agrees with its digest.")
    if reworded is not None:
        notice(f"Day {reworded} has been edited, though in no move or value.")
    if as_json:
        told = {"story": [attrs.asdict(passage) for passage in passages]} if narrowed else {}
        checked = {"verified": True, "reworded": reworded} if verify else {}
        say_json(colony.as_json() | told | checked)
    elif (narrowed or not verify) and not print_story(passages):
        say("The log holds nothing of the kind.")
