"""The commands `new`, `check` and `scenarios`."""

import click

from sim.api import scenario_files
from sim.cli.output import json_option, say, say_json, set_option
from sim.core.command_line import command


@click.command()
@click.argument("name")
@click.option("--from", "--extends", "base", metavar="SHIPPED", help="Build on a shipped scenario.")
@json_option
def new(name: str, base: str | None, as_json: bool) -> None:
    """Write NAME.toml, a short, commented scenario that runs as it is. Nothing is overwritten."""
    path = scenario_files.new(name, base)
    if as_json:
        say_json({"file": str(path)})
    else:
        say(f"Wrote {path}. Open it in any text editor, and then:")
        say(f"  {command('check', path)}\n  {command('run', path)}")


@click.command()
@json_option
def scenarios(as_json: bool) -> None:
    """List the scenarios that come with Frontier."""
    shipped = scenario_files.scenarios()
    if as_json:
        say_json({"scenarios": [{"name": n, "about": a} for n, a in shipped.items()]})
        return
    say(scenario_files.listing(shipped))
    say("\nPlay one with `frontier run NAME`, or build on it with `frontier new MINE --from NAME`.")


@click.command()
@click.argument("source", metavar="SCENARIO")
@set_option
@click.option("--all", "whole", is_flag=True, help="List every settler, item and event.")
@json_option
def check(source: str, settings: tuple[str, ...], whole: bool, as_json: bool) -> None:
    """Show how SCENARIO was understood, what was assumed, and what cannot work.

    If it has faults, they are all listed, each with its file and line.
    """
    checked = scenario_files.check(source, settings)
    if as_json:
        say_json(checked.as_json())
    else:
        say(checked.text(whole))
