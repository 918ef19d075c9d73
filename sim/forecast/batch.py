"""A batch: so many futures of each variant, on the same seeds."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from sim.core.errors import Refusal
from sim.forecast.future import Future, seed_of
from sim.forecast.outlook import SAMPLE
from sim.forecast.variant import Variant
from sim.forecast.workers import Workers
from sim.scenario.model import limits

Progress = Callable[[int, int], None]  # told how many futures are done, and of how many


def check_runs(runs: int, variants: int, least: int = 1) -> None:
    if type(runs) is not int or runs < least:
        raise Refusal(f"--runs must be a whole number, {least} or more, not {runs!r}.")
    if runs * variants > limits.RUNS:
        raise Refusal(f"{runs * variants:,} futures are past the limit of {limits.RUNS:,}.")


def play_batch(
    workers: Workers, variants: Sequence[Variant], seed: str, runs: int, done: int = 0
) -> Iterator[Future]:
    """Seed by seed, and for each seed variant by variant, but for the first `done`."""
    places = (divmod(place, len(variants)) for place in range(done, runs * len(variants)))
    tasks = ((which, seed_of(seed, number), number < SAMPLE) for number, which in places)
    return workers.play(variants, tasks, runs * len(variants) - done)


def reporting(
    futures: Iterable[Future], progress: Progress, done: int, total: int
) -> Iterator[Future]:
    progress(done, total)
    for count, future in enumerate(futures, done + 1):
        progress(count, total)
        yield future
