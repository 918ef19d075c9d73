"""Forecasts and advice, from a scenario or from today's state of a run, which is never changed."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import attrs
import orjson

from sim.core.command_line import command
from sim.forecast import journal
from sim.forecast.answer import Advice, table
from sim.forecast.answer import Forecast as Forecast
from sim.forecast.batch import Progress, check_runs, play_batch, reporting
from sim.forecast.future import Future
from sim.forecast.outlook import Results, add_up
from sim.forecast.question import Question, Source, ask, ask_of_matter
from sim.forecast.variant import Variant
from sim.forecast.workers import hired
from sim.log.files import fit_for_json, new_folder, write_atomically
from sim.report.pages.ownership import replace_page
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.table.prospects import Choice

RUNS = 200
ADVICE_RUNS = 800
MATTER_DAYS = 180  # long enough for most sequels, and short enough that luck does not drown them


def _unheard(*_: object) -> None:
    """For a caller who wants no news."""


@fit_for_json("In a future")
def batch(
    sources: Source | Sequence[Source],
    *,
    runs: int = RUNS,
    days: int | None = None,
    seed: str | int | None = None,
    settings: Sequence[str] = (),
    vary: Sequence[str] = (),
    events: Sequence[str | Path] = (),
    goals: Sequence[str] = (),
    jobs: int | None = None,
    cluster: str | None = None,
    out: str | Path | None = None,
    begun: Callable[[str], None] = _unheard,
    progress: Progress = _unheard,
) -> Forecast:
    """Play `runs` futures of each source, each mix of `vary`, and each file of `events` or none.

    If `out` holds this batch unfinished, it goes on. `begun` is told the command that would do so.
    """
    sources = [sources] if isinstance(sources, str | os.PathLike | Scenario) else list(sources)
    settings, vary, goals, files = map(_listed, (settings, vary, goals, events))
    question = ask(sources, days, seed, settings, goals, vary, files)
    variants = question.variants
    check_runs(runs, len(variants))
    with hired(jobs, cluster) as workers:
        folder = journal.folder_for(f"{variants[0].scenario.name} forecast", out)
        lists = {"set": settings, "vary": vary, "events": files, "goal": goals}
        options = {"runs": runs, "days": days, "jobs": jobs, "cluster": cluster}
        again = _words("batch", sources, lists, options | {"seed": question.seed, "out": folder})
        with journal.kept(folder, question, runs, again) as kept:
            begun(command(*again))
            done = sum(1 for _ in kept.futures())
            fresh = kept.going_on(play_batch(workers, variants, question.seed, runs, done))
            fresh = reporting(fresh, progress, done, runs * len(variants))
            results = add_up(variants, itertools.chain(kept.futures(), fresh))
            return _save(folder, question, variants, results, kept.futures())


@fit_for_json("In a future")
def advise(
    source: Source,
    *,
    matter: int | None = None,
    runs: int | None = None,
    days: int | None = None,
    seed: str | int | None = None,
    settings: Sequence[str] = (),
    goals: Sequence[str] = (),
    jobs: int | None = None,
    cluster: str | None = None,
    out: str | Path | None = None,
    progress: Progress = _unheard,
) -> Forecast:
    """Rank what the players could do, playing `runs` futures at most. See its `advice`.

    With the id of an open `matter`, its options share the futures, and are the `variants`.
    """
    from sim.forecast.advice import Adviser

    settings, goals = _listed(settings), _listed(goals)
    days = MATTER_DAYS if days is None and matter is not None else days
    question = ask([source], days, seed, settings, goals)
    if matter is not None:
        runs = RUNS if runs is None else runs
        return _weigh_options(question, matter, runs, jobs, cluster, out, progress)
    runs = ADVICE_RUNS if runs is None else runs
    check_runs(runs, 1, least=100)
    [variant] = question.variants
    with hired(jobs, cluster) as workers:
        folder = new_folder(f"{variant.scenario.name} advice", out)
        adviser = Adviser(workers, variant, question.seed, runs, progress)
        advice = adviser.advise()
    if advice.verdict == "not known yet":
        more = min(max(ADVICE_RUNS, 4 * runs), limits.RUNS)
        options = {"runs": more, "days": days, "jobs": jobs, "cluster": cluster}
        lists = {"set": settings, "goal": goals}
        again = _words("advise", [source], lists, options | {"seed": question.seed})
        advice = attrs.evolve(advice, settle=command(*again))
    new_folder("", folder)  # it must still be free
    results = add_up(adviser.variants, adviser.futures)
    return _save(folder, question, adviser.variants, results, adviser.futures, advice)


def _weigh_options(
    question: Question,
    matter: int,
    runs: int,
    jobs: int | None,
    cluster: str | None,
    out: str | Path | None,
    progress: Progress,
) -> Forecast:
    question, choice = ask_of_matter(question, matter)
    variants = question.variants
    check_runs(runs, 1, least=len(variants))
    each = runs // len(variants)
    with hired(jobs, cluster) as workers:
        folder = new_folder(f"{variants[0].scenario.name} matter {matter}", out)
        played = play_batch(workers, variants, question.seed, each)
        futures = list(reporting(played, progress, 0, each * len(variants)))
    new_folder("", folder)  # it must still be free
    return _save(folder, question, variants, add_up(variants, futures), futures, choice=choice)


def in_words(forecast: Forecast) -> str:
    """As a terminal shows it."""
    from sim.report.forecast.text import text

    return text(forecast)


def failures_in_words(forecast: Forecast) -> str:
    """The futures that failed, and the commands that play them."""
    from sim.report.forecast.text import failures

    return "\n".join(failures(forecast))


def _words(
    verb: str,
    sources: Sequence[Source],
    lists: Mapping[str, Sequence[str]],
    options: Mapping[str, object],
) -> list[str]:
    """What follows `frontier` to ask the same again."""
    typed = ["SCENARIO" if isinstance(each, Scenario) else os.fspath(each) for each in sources]
    given = [*((key, value) for key in lists for value in lists[key]), *options.items()]
    words = (word for key, value in given if value is not None for word in (f"--{key}", value))
    return [verb, *typed, *map(str, words)]


def _listed(typed: Sequence[str | Path] | Path) -> list[str]:
    """One may be given without a list around it."""
    return [str(typed)] if isinstance(typed, str | Path) else [str(each) for each in typed]


def _save(
    folder: Path,
    question: Question,
    variants: list[Variant],
    results: Results,
    futures: Iterable[Future],
    advice: Advice | None = None,
    choice: Choice | None = None,
) -> Forecast:
    from sim.report.exports.csv_file import write_csv
    from sim.report.forecast.page import page

    outlooks, failed, failures = results.variants, results.failed, results.failures
    if not outlooks:
        first = failures[0]
        raise ChildProcessError(f"every future failed, as seed {first.seed} did ({first.error})")
    players = question.variants[0].players()
    forecast = Forecast(
        folder, question.seed, outlooks, failed, failures, question.notes, advice, choice, players
    )
    header, rows = table(variants, futures)
    plain = all(text.isascii() for text in (*header, *(variant.name for variant in variants)))
    write_csv(folder / "runs.csv", header, rows, marked=not plain)
    summary = orjson.dumps(forecast.as_json(), option=orjson.OPT_INDENT_2)
    write_atomically(folder / "summary.json", summary + b"\n")
    replace_page(folder / "report.html", page(forecast))
    return forecast
