"""`shop`, `odds` and `route`."""

import re
import sys
from typing import Any

import click

from sim.api import journeys, table
from sim.cli.output import json_option, notice, players_option, say, say_json
from sim.cli.show import paragraph, print_all
from sim.core.errors import Refusal
from sim.core.matching import match

market_option = click.option("--market", metavar="NAME", help="Else the first that is open.")
seek_option = click.option("--seek", metavar="ITEM", help="Search for this one item (GIGO).")
modifier_option = click.option(
    "--modifier", type=int, default=0, metavar="N", help="The GM's, added to any others."
)


@click.command()
@click.argument("source", metavar="SCENARIO_OR_RUN")
@market_option
@seek_option
@modifier_option
@click.option("--roll", type=int, metavar="RESULT", help="The total of real dice and modifiers.")
@click.option("--buyer", metavar="NAME", help="The settler who shops, with their Acquiring.")
@click.option("--want", multiple=True, metavar="ITEM", help="A buyer's pick. May be repeated.")
@click.option("--pick", is_flag=True, help="Ask the buyer and the GM for their picks, in turn.")
@click.option("--price-dice", metavar="5,4,2", default="", help="Real dice for what is found.")
@click.option(
    "--consolation", is_flag=True, help="If the search fails, show what there is instead."
)
@click.option("--buy", metavar="GOODS", help='On a run: record a purchase, such as "2 rope".')
@click.option("--sell", metavar="GOODS", help="On a run: record a sale.")
@click.option("--seed", help="On a scenario: the same seed rolls the same shop.")
@players_option
@json_option
def shop(source: str, pick: bool, price_dice: str, as_json: bool, **visit: Any) -> None:
    """Roll what a market has (WYSIWYG), or search it for an item (GIGO).

    On a scenario, each visit is a fresh roll. A run remembers: looking changes nothing, and a
    search, a real roll, a purchase or a sale is a record.
    """
    if not re.fullmatch(r"[ ,+]*(\d{1,9}([ ,+]+|$))*", price_dice):
        raise Refusal(f'"{price_dice[:100]}" is not a row of dice. Write it like 5,4,2.')
    faces = [int(face) for face in re.findall(r"\d+", price_dice)]
    if pick and (as_json or not sys.stdin.isatty()):
        raise Refusal("--pick asks at a terminal. Without one, name the picks with --want ITEM.")
    stall = table.shop(source, picker=_ask_for_pick if pick else None, price_dice=faces, **visit)
    if as_json:
        say_json(stall.as_json())
    else:
        print_all(table.stall_in_words(stall))
    for note in stall.notes:
        (notice if as_json else paragraph)(note)


def _ask_for_pick(rarity: str, made: int, count: int, left: list[str]) -> str | None:
    if not made:
        paragraph(*table.picks_in_words(rarity, count, left))
    question = f"{'GM' if made % 2 else 'Buyer'}, pick {made + 1} (Enter rolls the rest)"
    while typed := click.prompt(question, default="", show_default=False).strip():
        try:
            return match(typed, left, "item to pick")
        except Refusal as refusal:
            say(str(refusal))
    return None


@click.command()
@click.argument("activity")
@click.argument("source", metavar="[SCENARIO_OR_RUN]", required=False)
@click.option("--who", metavar="NAME", help="A settler of the scenario or run, as they are today.")
@click.option("--ability", type=int, metavar="N", help="0 is average; notables have 1 to 4.")
@click.option("--trained", is_flag=True, help="Add the training die.")
@modifier_option
@click.option(
    "--challenge",
    "challenges",
    multiple=True,
    metavar="|".join(table.CHALLENGES),
    help="For crafting. May be repeated.",
)
@click.option("--makes", metavar="RECIPE", help="What is crafted or preserved.")
@click.option("--materials", metavar="WORTH", help='At hand, such as "15 cp"; else plenty.')
@click.option("--site", metavar="NAME", help="Where the work is done; else the best place.")
@market_option
@seek_option
@json_option
def odds(activity: str, source: str | None, as_json: bool, **asked: Any) -> None:
    """Exact odds for one character: at forage, hunt, craft, any other activity, or shop.

    Without a scenario or a run, under the core rules in good conditions.
    """
    answer = table.odds(activity, source, **asked)
    if as_json:
        say_json(answer.as_json())
    else:
        print_all(table.odds_in_words(answer))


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
