"""A forecast that is played in the background, can be read as it fills in, and writes no file."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import attrs

from sim.api.forecast import ADVICE_RUNS as ADVICE_RUNS
from sim.api.forecast import MATTER_DAYS as MATTER_DAYS
from sim.api.forecast import RUNS as RUNS
from sim.api.live.campaign import Standing
from sim.campaign.lines.asking import read_line
from sim.core.errors import Refusal
from sim.forecast.advice import Adviser
from sim.forecast.answer import Advice
from sim.forecast.answer import Forecast as Forecast
from sim.forecast.batch import play_batch
from sim.forecast.future import Future
from sim.forecast.outlook import add_up
from sim.forecast.question import Question, ask, ask_of_matter
from sim.forecast.variant import Variant
from sim.forecast.workers import Task, Workers
from sim.report.forecast import tables as tables
from sim.report.forecast import verdicts as verdicts
from sim.report.forecast import words as words
from sim.scenario.model.commands import Schedulable
from sim.table.prospects import Choice

MOST_FUTURES, MOST_DAYS, MOST_WHAT_IFS = 5000, 1800, 6
FEWEST_FOR_ADVICE = 100


# The processes are shared, and stopping one forecast ends them, so the next waits its turn.
_HIRING = threading.Lock()


class _Stopped(Exception):
    pass


class Forecasting(Workers):
    """With a `matter`, of its options; with `advice`, of what would help; else of each what-if, and
    of each value in `vary`, which is as "policy.rations=50%,75%".

    Whatever is wrong with the question is refused at once, by the name of its argument.
    """

    def __init__(
        self,
        now: Standing,
        *,
        days: int,
        runs: int | None = None,
        goals: Sequence[str] = (),
        what_ifs: Sequence[str] = (),
        vary: str = "",
        matter: int | None = None,
        advice: bool = False,
    ) -> None:
        super().__init__(None)
        self.stamp, self.advising = now.stamp, advice
        self.question = _question(now, days, goals)
        self.choice: Choice | None = None
        if matter is not None:
            self.question, self.choice = ask_of_matter(self.question, matter)
        elif not advice:
            self.question = _compared(now, self.question, what_ifs, vary)
        width, least = len(self.question.variants), FEWEST_FOR_ADVICE if advice else 1
        self.runs = runs if runs is not None else ADVICE_RUNS if advice else RUNS
        if not least <= self.runs <= MOST_FUTURES // width:
            raise Refusal(f"Give from {least} to {MOST_FUTURES // width:,}.", where="runs")
        self.played, self.total = 0, self.runs * width
        self.stopped, self.failure = False, ""
        self._futures: list[Future] = []  # of the question's own variants
        self._final: Forecast | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """What has been played is kept."""
        self.stopped = self.stopped or self.running

    def wait(self) -> None:
        self._thread.join()

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self.stopped

    def so_far(self) -> Forecast | None:
        """Advice is given only when it is whole. Until then, this is how things stand."""
        if self._final:
            return self._final
        variants, futures = self.question.variants, list(self._futures)
        variants = variants[: len(futures)]
        whole = len(futures) - len(futures) % len(variants) if futures else 0
        return self._added_up(variants, futures[:whole]) if whole else None

    def play(
        self, variants: Sequence[Variant], tasks: Iterable[Task], count: int
    ) -> Iterator[Future]:
        own = list(map(id, variants)) == list(map(id, self.question.variants))
        for future in super().play(variants, tasks, count):
            if self.stopped:
                raise _Stopped
            self.played += 1
            if own:
                self._futures.append(future)
            yield future
        if self.stopped:
            raise _Stopped

    def _shared(self, variants: Sequence[Variant], tasks: Iterable[Task]) -> Iterator[Future]:
        with _HIRING:
            yield from () if self.stopped else super()._shared(variants, tasks)

    def _run(self) -> None:
        variants, seed = self.question.variants, self.question.seed
        try:
            if self.advising:
                adviser = Adviser(self, variants[0], seed, self.runs, lambda done, total: None)
                advice = adviser.advise()
                self._final = self._added_up(adviser.variants, adviser.futures, advice)
            else:
                futures = list(play_batch(self, variants, seed, self.runs))
                self._final = self._added_up(variants, futures)
            self.failure = "" if self._final else "Every future failed."
        except _Stopped:
            pass
        except (Refusal, OSError) as error:
            self.failure = f"It could not be finished: {error}"

    def _added_up(
        self, variants: list[Variant], futures: list[Future], advice: Advice | None = None
    ) -> Forecast | None:
        it, asked = add_up(variants, futures), self.question
        found = it.variants, it.failed, it.failures
        players = asked.variants[0].players()
        forecast = Forecast(Path(), asked.seed, *found, asked.notes, advice, self.choice, players)
        return forecast if it.variants else None


def _question(now: Standing, days: int, goals: Sequence[str]) -> Question:
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(f"Give from 1 to {MOST_DAYS:,} days.", where="days")
    try:
        return ask([now.run.path], days, None, (), goals)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace("--days", "Days of"), where="goals") from None


def _compared(now: Standing, question: Question, what_ifs: Sequence[str], vary: str) -> Question:
    plain = attrs.evolve(question.variants[0], name="As things stand")
    varied = _varied(now, plain, vary) if vary else []
    if len(what_ifs) + len(varied) > MOST_WHAT_IFS:
        where = "values" if varied else "what_ifs"
        raise Refusal(f"Up to {MOST_WHAT_IFS} can be compared at once.", where=where)
    supposed = [_supposing(now, plain, line) for line in dict.fromkeys(what_ifs)]
    return attrs.evolve(question, variants=[plain, *supposed, *varied])


def _varied(now: Standing, plain: Variant, vary: str) -> list[Variant]:
    try:
        variants = ask([now.run.path], plain.days, None, (), (), [vary]).variants
    except Refusal as refusal:
        raise Refusal(refusal.what.replace("--set ", ""), where="values") from None
    return [
        attrs.evolve(
            it, name=it.name.removeprefix("policy.").replace("=", " at ", 1), goals=plain.goals
        )
        for it in variants
    ]


def _supposing(now: Standing, plain: Variant, line: str) -> Variant:
    try:
        commands = read_line(now.lexicon, [line])
        events = [it for it in commands if isinstance(it, Schedulable)]
        if len(events) < len(commands):
            raise Refusal("That is done at the table, so it cannot be supposed.")
        return attrs.evolve(plain.supposing(events, now.run.book.seed), name=line)
    except Refusal as refusal:
        raise Refusal(f'"{line[:80]}": {refusal.what}', where="what_ifs") from None
