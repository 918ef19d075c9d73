"""`why`."""

import attrs
import click

from sim.api import stories
from sim.cli.output import json_option, players_option, say, say_json
from sim.cli.show import paragraph


@click.command()
@click.argument("source", metavar="RUN")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@players_option
@json_option
def why(source: str, name: tuple[str, ...], players: bool, as_json: bool) -> None:
    """Trace a settler's death, departure or debt to the choices and dice behind it.

    For somebody who is well, it tells how they stand. NAME may be an outpost or a party.
    """
    answer = stories.why(source, " ".join(name), players=players)
    if as_json:
        say_json(attrs.asdict(answer))
        return
    paragraph("", answer.headline)
    if answer.chain:
        say()
    for link in answer.chain:
        paragraph(link, "  ", 4)
