"""`party`."""

import click

from sim.api import sheet
from sim.cli.output import json_option, players_option, say_json
from sim.cli.show import print_all


@click.command()
@click.argument("source", metavar="RUN")
@players_option
@json_option
def party(source: str, players: bool, as_json: bool) -> None:
    """Show each party on the road, and the players' characters wherever they are.

    Where they are and when they are due, their pace, food, hunger, loads and packs.
    """
    today = sheet.party(source, players=players)
    if as_json:
        say_json(today.as_json())
    else:
        print_all(today.in_words())
