"""`matters`."""

import click

from sim.api import choices
from sim.cli.output import json_option, players_option, say_json
from sim.cli.show import print_all


@click.command()
@click.argument("source", metavar="RUN")
@players_option
@json_option
def matters(source: str, players: bool, as_json: bool) -> None:
    """Show each open matter: its options, what each would do, and the chances.

    Settle one with: frontier record RUN decide ID OPTION
    """
    today = choices.matters(source, players=players)
    if as_json:
        say_json(today.as_json())
    else:
        print_all(today.in_words())
