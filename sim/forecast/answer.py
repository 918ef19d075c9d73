"""What `batch` and `advise` give back, and the table of their futures."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

from sim import __version__
from sim.forecast.differences import Difference
from sim.forecast.future import Future, risks_of
from sim.forecast.outlook import Failure, Outlook
from sim.forecast.stats import Chance
from sim.forecast.variant import Variant
from sim.table.prospects import Choice

FIGURES = ("day", "population", "deaths", "food_days", "treasury", "settler_days", "died", "left")


@attrs.frozen
class Tried:
    """A remedy that was tried on fresh seeds. Its variant has the same name."""

    name: str
    saved: Difference  # harm in a future, counted in lives
    cost: int  # the worth of what the players must find
    price: str  # the whole cost, in words
    record: list[str]  # the words for `frontier record RUN`
    command: str
    better: int  # futures in which there was less harm
    worse: int
    may_be_best: bool  # it is advised, and the first that is advised does not clearly beat it


@attrs.frozen
class Advice:
    verdict: str  # "safe", "helps", "nothing helps" or "not known yet"
    trouble: Chance  # of a death, a departure, a famine or a missed goal, if nothing is done
    candidates: int
    futures: int  # played in all
    seed: str  # of the batch that the variants are from
    actions: list[Tried]  # best first
    unproven: list[Tried]
    settle: str | None = None  # what to type, if it is not known yet


@attrs.frozen
class Forecast:
    """What `batch` and `advise` found. `folder` holds runs.csv, summary.json and report.html."""

    folder: Path
    seed: str
    variants: list[Outlook]  # without any whose every future failed
    failed: int
    failures: list[Failure]  # the first few
    notes: list[str]
    advice: Advice | None = None
    choice: Choice | None = None  # the matter whose options the variants are
    players: dict[str, bool] = attrs.Factory(dict)  # as `Variant.players` has them

    def as_json(self) -> dict[str, Any]:
        return {
            "engine": __version__,
            "seed": self.seed,
            "variants": [outlook.as_json() for outlook in self.variants],
            "failed": self.failed,
            "failures": [attrs.asdict(failure) for failure in self.failures],
            "notes": self.notes,
        } | ({"advice": attrs.asdict(self.advice)} if self.advice else {})


def table(
    variants: Sequence[Variant], futures: Iterable[Future]
) -> tuple[list[str], Iterator[list[int | str]]]:
    """The header and rows of runs.csv. A risk that struck, or a goal that was met, is a 1."""
    goals = list(dict.fromkeys(goal.text for variant in variants for goal in variant.goals))
    risks = list(dict.fromkeys(risk for each in variants for risk in risks_of(each.scenario)))
    rows = (
        [
            variant.name,
            int(future.seed),
            *(future.figures[key] for key in FIGURES),
            *(int(risk in future.risks) for risk in risks),
            *(int(future.goals[goal]) if goal in future.goals else "" for goal in goals),
        ]
        for variant, future in zip(itertools.cycle(variants), futures)
        if not future.error
    )
    return ["variant", "seed", *FIGURES, *risks, *(f"goal: {goal}" for goal in goals)], rows
