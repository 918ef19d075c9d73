"""`shop` and `odds`."""

import re
import sys
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import click

from sim.api import table
from sim.cli.output import json_option, notice, safe, say, say_json
from sim.cli.show import paragraph
from sim.core.errors import Refusal
from sim.core.matching import match, some
from sim.report.text.words import capital, money
from sim.rules.shopping import RARITIES

if TYPE_CHECKING:
    from sim.table.odds import Odds
    from sim.table.stall import Stall

MOST_ROWS = 16  # of a table of odds
MOST_FACES = 12  # shown for one price
BAR = 25  # columns for a certainty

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
    stall = table.shop(source, picker=ask_for_pick if pick else None, price_dice=faces, **visit)
    if as_json:
        say_json(stall.as_json())
    else:
        print_stall(stall)
    for note in stall.notes:
        (notice if as_json else paragraph)(note)


def ask_for_pick(rarity: str, made: int, count: int, left: list[str]) -> str | None:
    if not made:
        paragraph(f"{count} of {some(left, 200)}.", f"{RARITIES[rarity]}: ", 2)
    question = f"{'GM' if made % 2 else 'Buyer'}, pick {made + 1} (Enter rolls the rest)"
    while typed := click.prompt(question, default="", show_default=False).strip():
        try:
            return match(typed, left, "item to pick")
        except Refusal as refusal:
            say(str(refusal))
    return None


def print_stall(stall: "Stall") -> None:
    if stall.record:
        say(f"Record {stall.record['id']}, day {stall.record['day']}: {stall.record['text']}")
    title = capital(stall.market) + ("" if stall.day is None else f", day {stall.day:,}")
    if not stall.open:
        paragraph(f"not here. It is due on day {stall.due:,}.", f"{title}: ")
        return
    paragraph(_outcome(stall), f"{title}: ", 2)
    if stall.stock:
        if stall.found == 0 and stall.stock[0]["item"] != stall.item:
            say(f"There is this instead: {_extent(stall)}.")
        _print_stock(stall)
    footer = [] if stall.seed is None else [f"Seed {stall.seed}."]
    if stall.purse is not None:
        footer.append(f"It has {money(stall.purse, stall.coins)} to buy with.")
        footer.append(
            f"Its last day here is day {stall.leaves - 1:,}."
            if stall.leaves
            else f"It restocks on day {stall.due:,}."
        )
    if footer:
        paragraph(" ".join(footer))


def _outcome(stall: "Stall") -> str:
    if stall.result is None or stall.rarity == "none":
        return f"{stall.item} is never sold here."
    roll = f"a result of {stall.result}"
    if stall.dice:
        bonus = stall.result - sum(stall.dice)
        roll += f" (dice {' '.join(map(str, stall.dice))}{f', {bonus:+}' * bool(bonus)})"
    if stall.rarity is None:
        return f"{_extent(stall)}, on {roll}."
    rarity = f"{RARITIES[stall.rarity]} ({stall.rating})"
    return f"{roll} against {rarity} finds {stall.found or 'no'} {stall.item}."


def _extent(stall: "Stall") -> str:
    items, types = sum(entry["count"] for entry in stall.stock), len(stall.stock)
    if not types:
        return "nothing for sale"
    return f"{items:,} item{'s' * (items != 1)} of {types:,} type{'s' * (types != 1)}"


def _print_stock(stall: "Stall") -> None:
    rows = []
    for entry in stall.stock:
        name = safe(entry["item"]) + (f" (lot of {entry['lot']:,})" if entry["lot"] > 1 else "")
        faces = entry["dice"]
        dice = " ".join(map(str, faces[:MOST_FACES]))
        dice += f" ... lowest {min(faces)}" if faces[MOST_FACES:] else ""
        rows.append((name, f"{entry['count']:,}", money(entry["price"], stall.coins), dice))
    headings = [RARITIES.get(entry["rarity"], "Not usually sold") for entry in stall.stock]
    names = max(len(text) for text in [*headings, *(row[0] for row in rows)]) + 2
    prices = max(5, *(len(row[2]) for row in rows))
    for place, (name, count, price, dice) in enumerate(rows):
        if not place or headings[place] != headings[place - 1]:
            columns = "" if place else f"  Count  {'Price':>{prices}}  Price dice"
            click.secho(f"{headings[place]:<{names}}{columns}".rstrip(), bold=True)
        say(f"{'  ' + name:<{names}}  {count:>5}  {price:>{prices}}  {dice}")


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
        print_odds(answer)


def _number(number: Fraction) -> str:
    return f"{float(number):,.3f}".rstrip("0").removesuffix(".")


def _percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads so."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(100 * chance):.1f}".removesuffix(".0") + "%"


def print_odds(answer: "Odds") -> None:
    from sim.table.chances import at_least

    bonus = sum(answer.modifiers.values())
    roll = answer.dice + f" {'-' if bonus < 0 else '+'} {abs(bonus)}" * bool(bonus)
    if answer.modifiers:
        roll += f" ({', '.join(f'{name} {part:+}' for name, part in answer.modifiers.items())})"
    paragraph(roll, capital(answer.title) + ": " * bool(roll), 2)
    means = {answer.unit: answer.mean} if answer.mean else {}
    figures = {name: _number(mean) for name, mean in (means | answer.means).items()}
    figures |= {name: f"{_number(mean)} {answer.coin}" for name, mean in answer.money.items()}
    chances = {name: _percent(chance) for name, chance in answer.chances.items()}
    width = max(map(len, [*figures, *chances]), default=0)
    for heading, rows in (("On average", figures), ("Chance of", chances)):
        if rows:
            click.secho(heading, bold=True)
        for name, figure in rows.items():
            say(f"  {name:<{width}}  {figure}")
    # The long thin tail of an hourly day would crowd out what is likely.
    counts = [n for n in answer.outcomes if n and at_least(answer.outcomes, n) * 1000 >= 1]
    if counts:
        click.secho(safe(f"At least ({answer.unit})"), bold=True)
    for count in counts[:: -(-len(counts) // MOST_ROWS) or 1]:
        chance = at_least(answer.outcomes, count)
        say(f"{count:>8,}  {_percent(chance):>6}  {'#' * round(BAR * chance)}".rstrip())
    for note in answer.notes:
        paragraph(note)
