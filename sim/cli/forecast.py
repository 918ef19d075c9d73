"""`batch` and `advise`."""

import sys
import time
from collections.abc import Callable
from typing import Any, Self

import click

from sim.api import forecast as api
from sim.cli.output import json_option, notice, say, say_json, set_option

_SHARED = [
    click.option("--days", type=int, help="How many to look ahead; else the scenario's days."),
    click.option("--seed", help="Any number or word. The same seed plays the same futures."),
    set_option,
    click.option(
        "--goal",
        "goals",
        multiple=True,
        metavar="TEXT",
        help='Such as "at least 40 alive" or "the palisade stands by day 120". May be repeated.',
    ),
    click.option("--jobs", type=int, help="How many cores to use; else all that are worth it."),
    click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
    click.option("--out", metavar="DIR", help="The folder for results; else a new one in ./runs."),
    json_option,
]


def _shared_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED):
        function = option(function)
    return function


class _Meter:
    """Progress on standard error: one line that changes on a terminal, or else a line at times."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.began = self.shown = time.monotonic()
        self.first: int | None = None  # futures that were kept from before took no time
        self.width = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self.first is None:
            self.first, self.began = done, now
            if done:
                notice(f"Going on from {done:,} finished futures.")
        if done > self.first and now - self.shown > (0.2 if self.live else 5):
            left = (now - self.began) / (done - self.first) * max(0, total - done)
            span = f"{left / 60:,.0f} min" if left > 100 else f"{max(1, left):.0f} s"
            self._show(f"{done:,} of {total:,} futures, about {span} left")
            self.shown = now

    def _show(self, line: str) -> None:
        if self.live:
            click.echo(f"\r{line:{self.width}}\r", nl=False, err=True)
            self.width = len(line)
        else:
            notice(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.width:
            self._show("")


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="SCENARIO_OR_RUN...")
@click.option("--runs", default=api.RUNS, show_default=True, help="Futures of each variant.")
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=A,B",
    help="Compare values of a key, as in policy.rations=100%,75%. May be repeated.",
)
@click.option(
    "--events",
    multiple=True,
    metavar="FILE",
    help="A what-if: compare with and without this file's [[events]]. May be repeated.",
)
@_shared_options
def batch(sources: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Play many futures of a scenario, or of a run from today, and give the odds.

    With several, or --vary or --events, each is compared with the first on the same seeds.
    """

    def begun(again: str) -> None:
        notice(f"If this is stopped, the finished futures are kept. To go on from them:\n  {again}")

    with _Meter() as meter:
        forecast = api.batch(sources, begun=begun, progress=meter, **options)
    _tell(forecast, as_json)


@click.command()
@click.argument("source", metavar="SCENARIO_OR_RUN")
@click.option(
    "--runs",
    type=int,
    help=f"Futures to play at most: {api.ADVICE_RUNS}, or for a matter {api.RUNS}.",
)
@click.option("--matter", type=int, metavar="ID", help="Weigh this open matter's options instead.")
@_shared_options
def advise(source: str, as_json: bool, **options: Any) -> None:
    """Try out what the players could do, and rank it by the harm that it prevents."""
    with _Meter() as meter:
        forecast = api.advise(source, progress=meter, **options)
    _tell(forecast, as_json)


def _tell(forecast: api.Forecast, as_json: bool) -> None:
    if as_json:
        say_json(forecast.as_json())
    else:
        say("\n" + api.in_words(forecast) + "\n")
    (notice if as_json else say)(
        f"Saved runs.csv, summary.json and the charts: {forecast.folder / 'report.html'}"
    )
    if forecast.failed:
        notice(api.failures_in_words(forecast))
        sys.exit(1)
