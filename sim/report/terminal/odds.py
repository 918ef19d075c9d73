"""Exact odds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from sim.report.terminal.rows import Paragraph, Printed, Row
from sim.report.text.words import capital, money
from sim.table.odds.answer import Odds
from sim.table.odds.chances import at_least

MOST_ROWS = 16  # of the chances of at least so many
SMALL_SUM = 10  # of the smallest coin
BAR = 25  # columns for a certainty


class Worded(NamedTuple):
    """For a terminal or a page to lay out."""

    title: str
    roll: str  # empty if it takes none
    tables: dict[str, dict[str, str]]  # under each heading, its figures by name
    at_least: list[tuple[int, str, Fraction]]  # a count, and its chance


def _number(number: Fraction) -> str:
    return f"{float(number):,.3f}".rstrip("0").removesuffix(".")


def _price(mean: Fraction, answer: Odds) -> str:
    """In coins. Only in a small sum does a part of the smallest coin matter."""
    if mean.denominator == 1:
        return money(int(mean), answer.coins)
    if abs(mean) < SMALL_SUM:
        return f"{_number(mean)} {answer.coin}"
    return f"about {money(round(mean), answer.coins)}"


def _percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads so."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(100 * chance):.1f}".removesuffix(".0") + "%"


def worded(answer: Odds) -> Worded:
    bonus = sum(answer.modifiers.values())
    roll = answer.dice
    if bonus:
        roll += f" {'-' if bonus < 0 else '+'} {abs(bonus)}"
    if answer.modifiers:
        roll += f" ({', '.join(f'{name} {part:+}' for name, part in answer.modifiers.items())})"
    means = {answer.unit: answer.mean} if answer.mean else {}
    figures = {name: _number(mean) for name, mean in (means | answer.means).items()}
    figures |= {name: _price(mean, answer) for name, mean in answer.money.items()}
    chances = {name: _percent(chance) for name, chance in answer.chances.items()}
    tables = {"On average": figures, "Chance of": chances}
    # The long thin tail of an hourly day would crowd out what is likely.
    counts = [n for n in answer.outcomes if n and at_least(answer.outcomes, n) * 1000 >= 1]
    ladder = {n: at_least(answer.outcomes, n) for n in counts[:: -(-len(counts) // MOST_ROWS) or 1]}
    return Worded(
        capital(answer.title),
        roll,
        {heading: rows for heading, rows in tables.items() if rows},
        [(count, _percent(chance), chance) for count, chance in ladder.items()],
    )


def shown(answer: Odds) -> Iterator[Printed]:
    title, roll, tables, at_least = worded(answer)
    yield Paragraph(roll, f"{title}: " if roll else title, 2)
    width = max((len(name) for rows in tables.values() for name in rows), default=0)
    for heading, rows in tables.items():
        yield Row(heading, bold=True)
        for name, figure in rows.items():
            yield Row(f"  {name:<{width}}  {figure}")
    if at_least:
        yield Row(f"At least ({answer.unit})", bold=True)
    for count, percent, chance in at_least:
        yield Row(f"{count:>8,}  {percent:>6}  {'#' * round(BAR * chance)}".rstrip())
    for note in answer.notes:
        yield Paragraph(note)
