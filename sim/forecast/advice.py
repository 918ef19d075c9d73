"""Finding what helps: remedies race on troubled futures, and the best are tried on fresh ones.

The race only picks. All that is reported comes from one batch, which had no part in the picking.
"""

from collections.abc import Iterator, Sequence

import attrs

from sim.core.command_line import command
from sim.core.errors import Refusal
from sim.forecast.answer import Advice, Tried
from sim.forecast.batch import Progress, play_batch, reporting
from sim.forecast.differences import Difference, Gaps, judge
from sim.forecast.future import Future, harm
from sim.forecast.outlook import at_stake
from sim.forecast.remedies import Remedy, remedies
from sim.forecast.stats import DOUBT, Chance, mean, surely_under
from sim.forecast.variant import Variant
from sim.forecast.workers import Workers

SAFE = 0.05  # with trouble in fewer futures than this, little is wrong
SLIGHT = 1 / 3  # if no remedy can prevent this share of the harm, nothing helps
HEATS = (0.18, 0.12, 0.08)  # each one's share of the budget, at most
FINALISTS = 4
# In troubled futures:
TO_RACE = 3
TO_PROVE = 8  # with fewer in the last batch, even a cure would seldom be told from luck
AMPLE = 14  # no finalist is added that would leave the last batch with fewer
TO_DISMISS = 8  # what helps in none of so many is slight
TO_GIVE_UP = 30
# The last batch stops early only on evidence so strong that stopping flatters nothing.
FIRST_LOOK = 100
OVERWHELMING = 1e-6


@attrs.define
class _Runner:
    remedy: Remedy
    variant: Variant
    saved: int = 0  # harm, over the heats so far


class Adviser:
    """Plays `budget` futures at most. `variants` and `futures` are the batch to report."""

    def __init__(
        self, workers: Workers, variant: Variant, seed: str, budget: int, progress: Progress
    ) -> None:
        self.workers, self.seed, self.budget, self.progress = workers, seed, budget, progress
        self.variants = [variant]
        self.futures: list[Future] = []
        self.played = 0
        self.raced = 0  # troubled futures

    def advise(self) -> Advice:
        self._look_ahead()
        runners = list(self._runners()) if self._seats() and not self._safe() else []
        # The race must leave enough for the last batch.
        entered = runners[: self._left() // 2]
        finalists = self._race(entered) if entered else []
        if finalists and (seats := self._seats()):
            self._confirm(finalists[:seats])
            tried = self._tried(finalists[:seats])
            slight = all(map(self._slight, range(1, len(self.variants))))
        else:
            tried, slight = [], not finalists and self.raced >= TO_DISMISS
            while self._left() and not (slight or self._safe()):
                self._look_further()
        actions = [each for each in tried if _helps(each.saved)]
        unproven = [each for each in tried if not _helps(each.saved)]
        if actions:
            verdict = "helps"
        elif self._safe():
            verdict = "safe"
        elif slight and len(entered) == len(runners):
            verdict = "nothing helps"
        else:
            verdict = "not known yet"
        trouble = Chance.of(len(self._troubled()), len(self._untouched()) or 1)
        return Advice(verdict, trouble, len(entered), self.played, self.seed, actions, unproven)

    def _gather(self, futures: Iterator[Future]) -> list[Future]:
        gathered = list(reporting(futures, self.progress, self.played, self.budget))
        self.played += len(gathered)
        return gathered

    def _play(self, runs: int) -> None:
        """Bring the batch up to so many futures of each variant."""
        more = play_batch(self.workers, self.variants, self.seed, runs, len(self.futures))
        self.futures += self._gather(more)

    def _left(self) -> int:
        return self.budget - self.played

    def _untouched(self) -> list[Future]:
        return [future for future in self.futures[:: len(self.variants)] if not future.error]

    def _troubled(self) -> list[Future]:
        return [future for future in self._untouched() if harm(future)]

    def _safe(self) -> bool:
        return surely_under(len(self._troubled()), len(self._untouched()), SAFE)

    def _seats(self) -> int:
        """For how many finalists the futures that are left will do. Rare trouble takes more."""
        troubled = self._left() * len(self._troubled()) / len(self.futures)
        if troubled / 2 < TO_PROVE:
            return 0
        return max(1, min(FINALISTS, int(troubled / AMPLE) - 1))

    def _look_further(self) -> None:
        self._play(len(self.futures) + min(self._left(), max(TO_RACE, len(self.futures) // 4)))

    def _look_ahead(self) -> None:
        """Play the colony as it is, until it is safe or has troubled futures enough for a race."""
        while self._left() and not self._safe():
            wanted = self.budget // 40 if self.played < self.budget // 12 else 0
            if len(self._troubled()) >= max(TO_RACE, wanted) and self._seats():
                return
            self._look_further()

    def _runners(self) -> Iterator[_Runner]:
        variant, futures = self.variants[0], self._untouched()
        seed, ever = futures[0].seed, sorted(map(at_stake, futures))
        for remedy in remedies(variant, variant.open(seed).world, max(1, ever[len(ever) // 2])):
            try:
                after = variant.recording(remedy.request, remedy.words(variant.scenario), seed)
            except Refusal:
                continue  # it cannot be done here, so it is no remedy
            yield _Runner(remedy, attrs.evolve(after, name=remedy.title))

    def _race(self, runners: list[_Runner]) -> list[_Runner]:
        """Successive halving. Nobody drops out until somebody has done some good."""
        for heat, share in enumerate(HEATS, 1):
            size = max(1, int(self.budget * share) // len(runners))
            self._heat(runners, size)
            while not any(runner.saved > 0 for runner in runners):
                if self.raced >= TO_GIVE_UP or self._left() < len(runners) or self._safe():
                    return []
                if not self._heat(runners, TO_RACE):
                    self._look_further()
            runners = _ranked(runners)
            keep = max(FINALISTS + 2, len(runners) // 2)
            runners = (_best_of_each_kind(runners) if heat > 1 else runners)[:keep]
        return [runner for runner in runners if runner.saved > 0]

    def _heat(self, runners: list[_Runner], size: int) -> bool:
        """Play them on troubled futures that are not yet raced. False if there was none."""
        course = self._troubled()[self.raced :][: min(size, self._left() // len(runners))]
        pairs = [(which, future) for future in course for which in range(len(runners))]
        tasks = [(which, future.seed, False) for which, future in pairs]
        variants = [runner.variant for runner in runners]
        futures = self._gather(self.workers.play(variants, tasks, len(tasks)))
        for (which, before), after in zip(pairs, futures, strict=True):
            runners[which].saved += 0 if after.error else harm(before) - harm(after)
        self.raced += len(course)
        return bool(course)

    def _confirm(self, finalists: Sequence[_Runner]) -> None:
        """Play the last batch, on fresh seeds, until it settles them all or the budget is spent."""
        self.variants += [runner.variant for runner in finalists]
        self.seed, self.futures = f"{self.seed}-check", []
        most, runs = self._left() // len(self.variants), FIRST_LOOK
        while runs < most:
            self._play(runs)
            if all(self._saved(at).luck() < OVERWHELMING for at in range(1, len(self.variants))):
                return
            runs *= 2
        self._play(most)

    def _saved(self, place: int, against: int = 0) -> Gaps:
        """The harm that one variant of the last batch has less than another."""
        width = len(self.variants)
        pairs = zip(self.futures[against::width], self.futures[place::width], strict=True)
        return Gaps(*(harm(a) - harm(b) for a, b in pairs if not (a.error or b.error)))

    def _slight(self, place: int) -> bool:
        """Whether a finalist is shown to prevent little of the kind of harm that was seen."""
        harms, gaps = Gaps(*map(harm, self._untouched())).seen, self._saved(place)
        if not gaps.seen:
            return False
        [saved] = judge({place: (gaps, max(harms))}, 2 * DOUBT).values()  # one end is wanted
        return saved.high is not None and saved.high < SLIGHT * mean(harms)

    def _tried(self, finalists: Sequence[_Runner]) -> list[Tried]:
        """What each finalist did in the last batch, best first."""
        variant = self.variants[0]
        people = max(map(at_stake, self._untouched()), default=0)
        stake = 2 * (people + len(variant.goals)) + 1  # the harm if all is lost
        gaps = {place: self._saved(place) for place in range(1, len(self.variants))}
        saved = judge({place: (it, stake) for place, it in gaps.items() if it.seen}, DOUBT)
        ranked = sorted(saved, key=lambda at: (-saved[at].mean, finalists[at - 1].remedy.cost))
        helping = [place for place in ranked if _helps(saved[place])]
        tried = []
        for place in ranked:
            remedy, words = finalists[place - 1].remedy, self.variants[place].records[-1]
            seen = gaps[place].seen
            tried.append(
                Tried(
                    name=remedy.title,
                    saved=_halved(saved[place]),
                    cost=remedy.cost,
                    price=remedy.price,
                    record=list(words),
                    command=command("record", variant.source if variant.today else "RUN", *words),
                    better=sum(times for gap, times in seen.items() if gap > 0),
                    worse=sum(times for gap, times in seen.items() if gap < 0),
                    may_be_best=place in helping and self._saved(helping[0], place).luck() > DOUBT,
                )
            )
        return tried


def _ranked(runners: list[_Runner]) -> list[_Runner]:
    """By harm saved, then cost. But the best that can be bought goes ahead of its equals.

    What costs no coin has a price of its own, so the players should have both to choose from.
    """
    runners = sorted(runners, key=lambda runner: (-runner.saved, runner.remedy.cost))
    bought = next((runner for runner in runners if runner.remedy.cost), None)
    return sorted(runners, key=lambda runner: (-runner.saved, runner is not bought))


def _best_of_each_kind(ranked: list[_Runner]) -> list[_Runner]:
    best: dict[str, _Runner] = {}
    for runner in ranked:
        best.setdefault(runner.remedy.kind, runner)
    return list(best.values())


def _helps(saved: Difference) -> bool:
    return saved.clear and saved.mean > 0


def _halved(it: Difference) -> Difference:
    return Difference(it.mean / 2, it.low and it.low / 2, it.high and it.high / 2)
