"""Exact odds."""

from collections.abc import Iterator
from fractions import Fraction

from sim.report.terminal.rows import Paragraph, Printed, Row
from sim.report.text.words import capital
from sim.table.chances import at_least
from sim.table.odds import Odds

MOST_ROWS = 16  # of a table of odds
BAR = 25  # columns for a certainty


def _number(number: Fraction) -> str:
    return f"{float(number):,.3f}".rstrip("0").removesuffix(".")


def _percent(chance: Fraction) -> str:
    """Only what is certain or impossible reads so."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(100 * chance):.1f}".removesuffix(".0") + "%"


def shown(answer: Odds) -> Iterator[Printed]:
    bonus = sum(answer.modifiers.values())
    roll = answer.dice + f" {'-' if bonus < 0 else '+'} {abs(bonus)}" * bool(bonus)
    if answer.modifiers:
        roll += f" ({', '.join(f'{name} {part:+}' for name, part in answer.modifiers.items())})"
    yield Paragraph(roll, capital(answer.title) + ": " * bool(roll), 2)
    means = {answer.unit: answer.mean} if answer.mean else {}
    figures = {name: _number(mean) for name, mean in (means | answer.means).items()}
    figures |= {name: f"{_number(mean)} {answer.coin}" for name, mean in answer.money.items()}
    chances = {name: _percent(chance) for name, chance in answer.chances.items()}
    width = max(map(len, [*figures, *chances]), default=0)
    for heading, rows in (("On average", figures), ("Chance of", chances)):
        if rows:
            yield Row(heading, bold=True)
        for name, figure in rows.items():
            yield Row(f"  {name:<{width}}  {figure}")
    # The long thin tail of an hourly day would crowd out what is likely.
    counts = [n for n in answer.outcomes if n and at_least(answer.outcomes, n) * 1000 >= 1]
    if counts:
        yield Row(f"At least ({answer.unit})", bold=True)
    for count in counts[:: -(-len(counts) // MOST_ROWS) or 1]:
        chance = at_least(answer.outcomes, count)
        yield Row(f"{count:>8,}  {_percent(chance):>6}  {'#' * round(BAR * chance)}".rstrip())
    for note in answer.notes:
        yield Paragraph(note)
