"""`why`, `who`, `party`, `matters` and `recap`. Each loads its part of the API as it is run."""

import attrs
import click

from sim import api
from sim.cli.output import json_option, players_option, run_argument, say, say_json
from sim.cli.show import paragraph, print_all


@click.command()
@run_argument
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
@run_argument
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


@click.command()
@run_argument
@players_option
@json_option
def party(source: str, players: bool, as_json: bool) -> None:
    """Show each party on the road, and the players' characters wherever they are.

    Where they are and when they are due, their pace, food, hunger, loads and packs.
    """
    today = api.party(source, players=players)
    if as_json:
        say_json(today.as_json())
    else:
        print_all(today.in_words())


@click.command()
@run_argument
@players_option
@json_option
def matters(source: str, players: bool, as_json: bool) -> None:
    """Show each open matter: its options, what each would do, and the chances.

    Settle one with: frontier record RUN decide ID OPTION
    """
    today = api.matters(source, players=players)
    if as_json:
        say_json(today.as_json())
    else:
        print_all(today.in_words())


@click.command()
@run_argument
@click.option("--since", metavar="D", help="From this day or date; else from when the party left.")
@players_option
@json_option
def recap(source: str, since: str | None, players: bool, as_json: bool) -> None:
    """A paragraph to read aloud when the party comes home, and rumours to roll on.

    It holds no secret, with --players or without.
    """
    from sim.api.runs import past_day

    told = api.recap(source, past_day(source, since), players=players)
    if as_json:
        say_json(attrs.asdict(told))
        return
    paragraph("", told.heading)
    say()
    paragraph(told.text)
    if told.rumours:
        say()
        paragraph("", f"Rumours (d{len(told.rumours)})" if told.rumours[1:] else "A rumour")
    for face, rumour in enumerate(told.rumours, 1):
        paragraph(rumour, f"{face:>4}  ", 6)
