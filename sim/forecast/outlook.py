"""Adding futures up as they come, in memory that does not grow with their number."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import attrs

from sim.forecast.deaths import Deaths
from sim.forecast.differences import Difference, Gaps, judge
from sim.forecast.future import TRACKED, Future, harm, risks_of, track_days
from sim.forecast.stats import DOUBT, Chance, Spread, rank
from sim.forecast.variant import Variant

SAMPLE = 1000  # the first so many futures of a variant give its bands and examples
MOST_NAMED = 10  # settlers at risk, and failures
COMPARING = 0.8  # the share of a batch's doubt that goes to its differences, if it has any


@attrs.frozen
class Risk(Chance):
    when: Spread | None = None  # the day on which it first strikes, where it does


@attrs.frozen
class Example:
    seed: str
    figures: dict[str, int]
    commands: list[str]  # that play it


@attrs.frozen
class Failure:
    variant: str
    seed: str
    error: str
    commands: list[str]


@attrs.frozen
class Comparison:
    """A variant less the first one, on futures of the same seeds."""

    against: str
    pairs: int
    identical: bool  # every pair ended alike
    metrics: dict[str, Difference]
    risks: dict[str, Difference]
    goals: dict[str, Difference]


@attrs.frozen
class Outlook:
    """What the futures of one variant come to."""

    variant: Variant = attrs.field(repr=False)
    name: str
    runs: int
    first_day: int  # the last that was already played
    last_day: int
    metrics: dict[str, Spread]
    risks: dict[str, Risk]
    goals: dict[str, Chance]
    at_risk: dict[str, Chance]  # of dying, for those who are the same in every future
    likeliest: list[str]  # those of them who stand out from the rest
    causes: dict[str, dict[str, int]]  # for "died" and "left": how many in all, commonest first
    chief_cause: str | None  # of death, if one stands out
    bands: dict[str, dict[int, Spread]] = attrs.field(repr=False)  # by day
    examples: dict[str, Example]
    difference: Comparison | None

    def as_json(self) -> dict[str, Any]:
        data = attrs.asdict(self, filter=lambda field, _: field.name not in ("variant", "bands"))
        return data | {
            "bands": {
                key: [{"day": day, **attrs.asdict(spread)} for day, spread in band.items()]
                for key, band in self.bands.items()
            }
        }


class Tally:
    """Of one variant."""

    def __init__(self, variant: Variant, number: int) -> None:
        self.variant, self.number = variant, number
        self.runs = self.pairs = 0
        self.figures: dict[str, Counter[int]] = defaultdict(Counter)
        self.struck: dict[str, Counter[int]] = {
            risk: Counter() for risk in risks_of(variant.scenario)
        }
        self.met: Counter[str] = Counter()
        self.deaths = Deaths(variant)
        self.people = 0  # the most that one future had to lose
        self.causes: dict[str, Counter[str]] = {"died": Counter(), "left": Counter()}
        self.tracks = array("d")
        self.sample: list[tuple[tuple[int, ...], str, dict[str, int]]] = []
        self.gaps: dict[tuple[str, str], Gaps] = defaultdict(Gaps)  # by part and key

    def add(self, future: Future) -> None:
        self.runs += 1
        for key, figure in future.figures.items():
            self.figures[key][figure] += 1
        for risk, day in future.risks.items():
            self.struck.setdefault(risk, Counter())[day] += 1
        self.met.update(goal for goal, met in future.goals.items() if met)
        for _, fate, cause, _ in future.losses:
            self.causes[fate][cause] += 1
        self.deaths.add(future)
        self.people = max(self.people, at_stake(future))
        if future.track:
            self.tracks.extend(future.track)
            self.sample.append((_fortune(future), future.seed, future.figures))

    def pair(self, future: Future, first: Future) -> None:
        self.pairs += 1
        for key, figure in future.figures.items():
            if key in first.figures:
                self.gaps["metrics", key].add(figure - first.figures[key])
        for risk in risks_of(self.variant.scenario):
            self.gaps["risks", risk].add((risk in future.risks) - (risk in first.risks))
        for goal, met in future.goals.items():
            if goal in first.goals:
                self.gaps["goals", goal].add(met - first.goals[goal])

    def stake(self, key: str) -> int:
        """How far a catastrophe could move a figure: by everybody, or by all that there was."""
        if key in ("population", "deaths", "died", "left", "born", "old_age"):
            return self.people
        if key == "settler_days":
            return self.people * self.variant.days
        return max(map(abs, self.figures[key]))

    def commands(self, seed: str) -> list[str]:
        return self.variant.commands(seed, Path("runs", f"future-{seed}-{self.number}"))

    def outlook(self, difference: Comparison | None, doubt: float) -> Outlook:
        """`doubt` is the chance allowed that luck makes a settler or a cause stand out."""
        variant, runs = self.variant, self.runs
        metrics = {key: Spread.of(seen) for key, seen in self.figures.items()}
        at_risk = self.deaths.named.most_common(MOST_NAMED)
        return Outlook(
            variant=variant,
            name=variant.name,
            runs=runs,
            first_day=variant.first_day,
            last_day=variant.last_day,
            metrics=metrics,
            risks={risk: _risk(days, runs) for risk, days in self.struck.items()},
            goals={goal.text: Chance.of(self.met[goal.text], runs) for goal in variant.goals},
            at_risk={name: Chance.of(n, runs) for name, n in at_risk},
            likeliest=[name for name, _ in at_risk if self.deaths.stands_out(name, doubt / 2)],
            causes={fate: dict(causes.most_common()) for fate, causes in self.causes.items()},
            chief_cause=self.deaths.chief_cause(self.causes["died"], doubt / 2),
            bands=self._bands(),
            examples=self._examples(metrics),
            difference=difference,
        )

    def _bands(self) -> dict[str, dict[int, Spread]]:
        days, width = track_days(self.variant), len(TRACKED)
        bands: dict[str, dict[int, Spread]] = {key: {} for key in TRACKED}
        for point, day in enumerate(days):
            for place, key in enumerate(TRACKED):
                seen = Counter(map(int, self.tracks[point * width + place :: len(days) * width]))
                if key == "prices":
                    del seen[0]  # no stall has been seen yet
                if seen:
                    bands[key][day] = Spread.of(seen)
        return bands

    def _examples(self, metrics: dict[str, Spread]) -> dict[str, Example]:
        """One future in twenty is as grim, and one as lucky. The typical is nearest the middle."""

        def oddness(figures: dict[str, int]) -> float:
            gaps = ((figures[key] - it.p50, it.p95 - it.p5) for key, it in metrics.items())
            return math.fsum(abs(gap) / (width or 1) for gap, width in gaps)

        if not (ranked := sorted(self.sample, key=lambda each: each[:2])):
            return {}
        grim, lucky = rank(5, len(ranked)), rank(95, len(ranked))
        typical = min(ranked[grim : lucky + 1], key=lambda each: oddness(each[2]))
        picks = {"grim": ranked[grim], "typical": typical, "lucky": ranked[lucky]}
        return {
            kind: Example(seed, figures, self.commands(seed))
            for kind, (_, seed, figures) in picks.items()
        }


def at_stake(future: Future) -> int:
    """Everybody who was there in the days forecast."""
    return future.figures["population"] + len(future.losses)


def _comparisons(first: Tally, others: list[Tally], doubt: float) -> dict[Tally, Comparison]:
    """Every difference of every variant is judged at once, so that they all hold together."""
    measures = {
        (other, part, key): (
            gaps,
            max(1, first.stake(key), other.stake(key)) if part == "metrics" else None,
        )
        for other in others
        for (part, key), gaps in other.gaps.items()
        if (part, key) != ("metrics", "day")
    }
    found: dict[tuple[Tally, str], dict[str, Difference]] = defaultdict(dict)
    for (other, part, key), difference in judge(measures, doubt).items():
        found[other, part][key] = difference
    return {
        other: Comparison(
            against=first.variant.name,
            pairs=other.pairs,
            identical=not any(gaps.differing for gaps in other.gaps.values()),
            metrics=found[other, "metrics"],
            risks=found[other, "risks"],
            goals=found[other, "goals"],
        )
        for other in others
        if other.pairs
    }


def _risk(days: Counter[int], runs: int) -> Risk:
    return attrs.evolve(Risk.of(days.total(), runs), when=Spread.of(days) if days else None)


def _fortune(future: Future) -> tuple[int, ...]:
    """Higher is luckier: lasting at all, then least harm, most people, food and money."""
    at_end = (future.figures[key] for key in ("population", "food_days", "treasury"))
    return ("wipe_out" not in future.risks, -harm(future), *at_end)


@attrs.frozen
class Results:
    variants: list[Outlook]  # without any whose every future failed
    failed: int
    failures: list[Failure]  # the first few


def add_up(variants: Sequence[Variant], futures: Iterable[Future]) -> Results:
    """The futures come seed by seed, and for each seed variant by variant."""
    tallies = [Tally(variant, number) for number, variant in enumerate(variants, 1)]
    failures: list[Failure] = []
    failed = 0
    for place, future in enumerate(futures):
        tally = tallies[place % len(tallies)]
        if tally is tallies[0]:
            first = future
        if future.error:
            failed += 1
            if failed <= MOST_NAMED:
                seed = future.seed
                failures.append(
                    Failure(tally.variant.name, seed, future.error, tally.commands(seed))
                )
            continue
        tally.add(future)
        if tally is not tallies[0] and not first.error:
            tally.pair(future, first)
    comparing = DOUBT * COMPARING if len(tallies) > 1 else 0
    compared = _comparisons(tallies[0], tallies[1:], comparing)
    doubt = (DOUBT - comparing) / len(tallies)
    outlooks = [tally.outlook(compared.get(tally), doubt) for tally in tallies if tally.runs]
    return Results(outlooks, failed, failures)
