"""A forecast, laid out for the terminal."""

import textwrap
from collections.abc import Iterator

from sim.forecast.answer import Forecast
from sim.forecast.outlook import Outlook
from sim.report.forecast import tables
from sim.report.forecast.verdicts import outcome, verdict
from sim.report.forecast.words import dateline, failed

WIDTH = 88
MOST_COMPARED = 8  # the page has them all


def text(forecast: Forecast) -> str:
    first, *others = forecast.variants
    title = f"{first.variant.scenario.name}: {dateline(forecast)}"
    blocks = [_wrapped(title), _wrapped(verdict(forecast))]
    if forecast.advice:
        blocks += _advice(forecast)
    elif forecast.choice:
        blocks += [
            *map(_step, tables.options(forecast)),
            _table(tables.option_figures(forecast.variants)),
        ]
    elif others:
        blocks += _comparison(first, others)
    else:
        blocks += _outlook(first)
    return "\n\n".join(filter(None, [*blocks, *map(_wrapped, forecast.notes)]))


def failures(forecast: Forecast) -> Iterator[str]:
    yield failed(forecast)
    for failure in forecast.failures:
        yield f"Seed {failure.seed} of {failure.variant}: {failure.error}"
        yield from (f"  {command}" for command in failure.commands)


def _outlook(outlook: Outlook) -> Iterator[str]:
    yield _table(tables.risks(outlook))
    yield _table(tables.goals(outlook))
    yield _table(tables.figures(outlook))
    lists = tables.causes(outlook)
    if most := [(row.cells[0], row.cells[1]) for row in tables.at_risk(outlook).rows]:
        lists.append(("Among the likeliest to die:", most))
    lines = [
        f"{heading} {', '.join(f'{name} ({share})' for name, share in pairs)}."
        for heading, pairs in lists
    ]
    remarks = [tables.nobody_stands_out(outlook), tables.old_age_apart(outlook)]
    yield "\n".join(map(_wrapped, filter(None, [*lines, *remarks])))
    yield "\n".join(
        line
        for step in tables.examples(outlook)
        for line in (f"{step.title}: {step.lines[0]}", *(f"  {each}" for each in step.commands))
    )


def _comparison(first: Outlook, others: list[Outlook]) -> Iterator[str]:
    yield _table(tables.side_by_side([first, *others]))
    # Where there is no room for all, those that clearly differ come first.
    if len(others) > MOST_COMPARED:
        others = sorted(others, key=lambda other: not tables.clear_rows(first, other))
    for other in others[:MOST_COMPARED]:
        table = tables.differences(first, other)
        title = f'From "{first.name}" to "{other.name}"'
        if other.difference and other.difference.identical:
            yield _wrapped(f"{title}: no difference in any future.")
            continue
        clear = tables.clear_rows(first, other)
        rest = f"{'Any other' if clear else 'Any'} difference is {tables.NOISE}."
        lines = [_wrapped(f"{title}:"), _table(tables.Listing(table.header, clear), "  ")]
        unclear = f"  {rest}" if len(clear) < len(table.rows) else ""
        yield "\n".join(filter(None, [*lines, unclear]))
    if more := others[MOST_COMPARED:]:
        yield f"The page compares {len(more):,} more."


def _advice(forecast: Forecast) -> Iterator[str]:
    yield _wrapped(f"As things stand: {outcome(forecast.variants[0])}")
    yield _table(tables.goals(forecast.variants[0]))
    for number, step in enumerate(tables.advice(forecast), 1):
        yield f"{number}. {_step(step)}"
    yield "\n".join(map(_wrapped, tables.advice_notes(forecast)))
    for step in tables.settle(forecast):
        yield f"{step.title}:\n  {step.commands[0]}"


def _step(step: tables.Step) -> str:
    lines = [_wrapped(line, "   ") for line in step.lines]
    return "\n".join([step.title, *lines, f"   {step.commands[0]}"])


def _table(table: tables.Listing, indent: str = "") -> str:
    rows = [table.header, *(row.cells for row in table.rows)] if table.rows else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _wrapped(words: str, indent: str = "") -> str:
    return textwrap.fill(
        words, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
