"""`view` and `export`."""

import click

from sim.api import pages
from sim.cli.output import json_option, notice, run_argument, say, say_json

LISTED = 8  # files that are named; more are counted


@click.command()
@run_argument
@click.option("--no-open", is_flag=True, help="Only bring the page up to date.")
@click.option("--players", is_flag=True, hidden=True)
@json_option
def view(source: str, no_open: bool, players: bool, as_json: bool) -> None:
    """Bring RUN's report.html up to date, and open it in the browser.

    The page is the GM's, with every secret. For the players' page, see `export --players`.
    """
    page = pages.view(source, browser=not (no_open or as_json), players=players)
    if as_json:
        say_json({"page": str(page)})
    else:
        say(f"The page is up to date: {page}")


@click.command()
@run_argument
@click.option(
    "--to",
    type=click.Choice(list(pages.FORMATS), case_sensitive=False),
    default="html",
    help="The page and price lists to print (the default), notes for Obsidian, tables, "
    "or a journal and roll table for Foundry VTT.",
)
@click.option("--players", is_flag=True, help="Leave out secrets, the seed and the future.")
@click.option("--out", metavar="DIR", help="The folder for the files; else a new one in ./runs.")
@json_option
def export(source: str, to: str, players: bool, out: str | None, as_json: bool) -> None:
    """Write RUN as pages, notes, spreadsheets or for Foundry, for yourself or for the players.

    Export to the same folder again to bring it up to date. A file that you have edited is kept.
    """
    done = pages.export(source, to, out, players)
    for file in done.kept:
        notice(f"Kept {file} as you edited it. For a fresh one, move it away and export again.")
    for file in done.moved:
        notice(f"A file that you edited tells of what players no longer know. It is now {file}.")
    if as_json:
        files = {
            "files": list(map(str, done.files)),
            "kept": list(map(str, done.kept)),
            "moved": list(map(str, done.moved)),
        }
        say_json({"folder": str(done.folder), **files})
        return
    say(f"Saved in {done.folder}, {'for the players' if players else 'with your secrets'}:")
    names = sorted((file.relative_to(done.folder) for file in done.files), key=lambda n: n.parent)
    for name in names[:LISTED]:
        say(f"  {name}")
    if names[LISTED:]:
        say(f"  and {len(names) - LISTED:,} more")
    if to == "foundry":
        say("In Foundry, make an empty journal entry, right-click it and choose Import Data.")
        say("Do the same with an empty roll table for the rumours.")
