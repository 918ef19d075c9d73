"""`why` and `who`."""

import attrs
import click

from sim import api
from sim.cli.output import json_option, players_option, say, say_json
from sim.cli.show import paragraph, print_all


@click.command()
@click.argument("source", metavar="RUN")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@players_option
@json_option
def why(source: str, name: tuple[str, ...], players: bool, as_json: bool) -> None:
    """Trace a settler's death, departure or debt to the choices and dice behind it.

    For somebody who is well, it tells how they stand. NAME may be an outpost or a party.
    """
    answer = api.why(source, " ".join(name), players=players)
    if as_json:
        say_json(attrs.asdict(answer))
        return
    paragraph("", answer.headline)
    if answer.chain:
        say()
    for link in answer.chain:
        paragraph(link, "  ", 4)


@click.command()
@click.argument("source", metavar="RUN")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@players_option
@json_option
def who(source: str, name: tuple[str, ...], players: bool, as_json: bool) -> None:
    """Tell who somebody is: their age, household, ties and want, and what they remember.

    They may be dead or gone. For their life year by year, use `replay RUN --who NAME`.
    """
    portrait = api.who(source, " ".join(name), players=players)
    if as_json:
        say_json(portrait.as_json())
    else:
        print_all(portrait.printed())
