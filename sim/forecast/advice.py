"""Finding what helps: remedies race on troubled futures, and the best are tried on fresh ones."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from sim.core.command_line import command
from sim.core.errors import Refusal
from sim.forecast.batch import Advice, Progress, Tried, play_batch, reporting
from sim.forecast.future import Future, harm
from sim.forecast.remedies import Remedy, remedies
from sim.forecast.stats import Chance, Difference, figure_difference
from sim.forecast.variant import Variant
from sim.forecast.workers import Workers

SAFE = 0.05  # with trouble in fewer futures than this, nothing is wrong
FINALISTS = 4
HEATS = (0.20, 0.14, 0.11)  # each one's share of the futures
SURE = 2.4977  # the z at which four finalists together have the one 95% chance of no fluke
EMPTY_DAY = 8  # a day costs about so many settler-days, even with nobody left


@attrs.define
class _Runner:
    remedy: Remedy
    variant: Variant
    saved: int = 0  # harm, over the heats so far


class Adviser:
    """Spends the cost of `budget` futures at most. `variants` and `futures` are its last batch."""

    def __init__(
        self, workers: Workers, variant: Variant, seed: str, budget: int, progress: Progress
    ) -> None:
        self.workers, self.seed, self.budget, self.progress = workers, seed, budget, progress
        self.variants = [variant]
        self.futures: list[Future] = []
        self.played = 0

    def advise(self) -> Advice:
        sound = self._look_ahead()
        troubled = [future for future in sound if harm(future)]
        trouble = Chance.of(len(troubled), len(sound) or 1)
        if trouble.p < SAFE:
            return Advice("safe", trouble, 0, self.played, self.seed, [], [])
        self.budget = self.played + int((self.budget - self.played) / self._dearer(sound))
        runners = list(self._runners(sound))
        finalists = self._race(runners, troubled)
        seed = f"{self.seed}-check" if finalists else self.seed
        tried = self._confirm(finalists, seed) if finalists else []
        helps = [each for sure, each in tried if sure]
        unproven = [each for sure, each in tried if not sure]
        verdict = "helps" if helps else "nothing helps"
        return Advice(verdict, trouble, len(runners), self.played, seed, helps, unproven)

    def _gather(self, futures: Iterator[Future]) -> list[Future]:
        gathered = list(reporting(futures, self.progress, self.played, self.budget))
        self.played += len(gathered)
        return gathered

    def _look_ahead(self) -> list[Future]:
        """Play the colony as it is, until there are troubled futures enough or it looks safe."""
        for sixteenths in range(1, 5):
            runs = self.budget * sixteenths // 16
            more = play_batch(self.workers, self.variants, self.seed, runs, self.played)
            self.futures += self._gather(more)
            sound = [future for future in self.futures if not future.error]
            if sum(1 for future in sound if harm(future)) >= self.budget // 40:
                break
        return sound

    def _dearer(self, futures: list[Future]) -> float:
        """How much more a future would cost to play if nobody were lost."""
        variant = self.variants[0]
        before = variant.open(futures[0].seed).summary()["settler_days"]
        played = sum(f.figures["settler_days"] - before + EMPTY_DAY * variant.days for f in futures)
        lost = sum(variant.last_day - loss[-1] for future in futures for loss in future.losses)
        return 1 + lost / max(1, played)

    def _runners(self, futures: list[Future]) -> Iterator[_Runner]:
        variant, seed = self.variants[0], futures[0].seed
        ever = sorted(future.figures["population"] + len(future.losses) for future in futures)
        for remedy in remedies(variant, variant.open(seed).world, max(1, ever[len(ever) // 2])):
            try:
                after = variant.recording(remedy.request, remedy.words(variant.scenario), seed)
            except Refusal:
                continue  # it cannot be done here, so it is no remedy
            yield _Runner(remedy, attrs.evolve(after, name=remedy.title))

    def _race(self, runners: list[_Runner], troubled: list[Future]) -> list[_Runner]:
        """Successive halving. Troubled futures flatter every remedy, so this only picks."""
        budget = self.budget
        for heat, share in enumerate(HEATS, 1):
            size = max(2, int(budget * share) // max(1, len(runners)))
            course, troubled = troubled[:size], troubled[size:]
            pairs = [(which, future) for future in course for which in range(len(runners))]
            tasks = [(which, future.seed, False) for which, future in pairs]
            variants = [runner.variant for runner in runners]
            futures = self._gather(self.workers.play(variants, tasks, len(tasks)))
            for (which, before), after in zip(pairs, futures, strict=True):
                runners[which].saved += 0 if after.error else harm(before) - harm(after)
            runners = sorted(runners, key=lambda runner: (-runner.saved, runner.remedy.cost))
            keep = max(FINALISTS + 2, len(runners) // 2)
            runners = (_best_of_each_kind(runners) if heat > 1 else runners)[:keep]
        return [runner for runner in runners if runner.saved > 0][:FINALISTS]

    def _confirm(self, finalists: Sequence[_Runner], seed: str) -> list[tuple[bool, Tried]]:
        """Each finalist's effect on fresh seeds, best first, and whether it is beyond doubt."""
        variant = self.variants[0]
        self.variants += [runner.variant for runner in finalists]
        width = len(self.variants)
        runs = max(12, (self.budget - self.played) // width)
        self.budget = self.played + runs * width
        self.futures = self._gather(play_batch(self.workers, self.variants, seed, runs))
        tried = []
        for place, runner in enumerate(finalists, 1):
            pairs = zip(self.futures[::width], self.futures[place::width], strict=True)
            gaps = Counter(harm(a) - harm(b) for a, b in pairs if not (a.error or b.error))
            if gaps:
                strictly = figure_difference(gaps, 0, SURE)
                remedy, words = runner.remedy, runner.variant.records[-1]
                line = command("record", variant.source if variant.today else "RUN", *words)
                saved = _halved(figure_difference(gaps, 0))
                each = Tried(remedy.title, saved, remedy.cost, remedy.price, list(words), line)
                tried.append((strictly.clear and strictly.mean > 0, each))
        return sorted(tried, key=lambda pair: (-pair[1].saved.mean, pair[1].cost))


def _best_of_each_kind(ranked: list[_Runner]) -> list[_Runner]:
    best: dict[str, _Runner] = {}
    for runner in ranked:
        best.setdefault(runner.remedy.kind, runner)
    return list(best.values())


def _halved(it: Difference) -> Difference:
    return Difference(it.mean / 2, it.low and it.low / 2, it.high and it.high / 2)
