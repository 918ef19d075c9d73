"""A run's lives, years and threads, set out for reading."""

from collections.abc import Iterator
from itertools import groupby

from sim.report.saga.annals import Year
from sim.report.saga.chronicle import Passage
from sim.report.saga.lives import Lives
from sim.report.saga.threads import Thread
from sim.report.text.terms import Terms
from sim.report.text.words import counted, marked, stopped
from sim.views.day import DayView

CLOSED, OPEN = 20, 10  # threads that a terminal is given
STEPS = 12  # of one thread; of a longer one, the first and the last


def life_story(lives: Lives, today: DayView, name: str) -> Iterator[Passage]:
    """A passage for each year."""
    person = today.colony.everyone[name]
    terms = Terms.of(today.scenario)
    moments = lives.told(today, name)
    if summary := lives.summary(today, name):
        yield Passage(today.day, "In short", tuple(summary))
    first = max(1, moments[0].day) if moments else 1
    age_then = today.scenario.age(person.born_on, first)
    for year, its in groupby(moments, lambda moment: terms.date_of(moment.day).year):
        days = [(day, list(each)) for day, each in groupby(its, lambda moment: moment.day)]
        age = age_then + year - terms.date_of(first).year
        aged = f", aged {age}" if person.born_on and age > 0 else ""
        told = (
            f"{terms.near(day, day)}: " + " ".join(marked(it.text, it.secret) for it in each)
            for day, each in days
        )
        yield Passage(days[-1][0], f"{terms.year(days[0][0])}{aged}", tuple(told), itemised=True)


def year_by_year(years: list[Year]) -> Iterator[Passage]:
    for year in years:
        heading = f"{year.name}: {stopped(year.headline)}"
        yield Passage(year.last, heading, year.sentences, itemised=True, title=True)


def thread_by_thread(threads: list[Thread]) -> Iterator[Passage]:
    """The best of those that are closed, as they began, and then of those that are open."""
    ranked = sorted(threads, key=lambda thread: -thread.weight)
    shown = [it for it in ranked if not it.open][:CLOSED] + [it for it in ranked if it.open][:OPEN]
    for thread in sorted(threads, key=lambda thread: thread.open):
        if thread in shown:
            yield from _thread(thread)
    if more := len(threads) - len(shown):
        rest = (
            f"{counted(more, 'lesser thread')}. Add --who NAME for one settler's, or see the page."
        )
        yield Passage(threads[-1].steps[-1].day, "Left out", (rest,), title=True)


def _thread(thread: Thread) -> Iterator[Passage]:
    steps = [f"{step.date}: {step.text}" for step in thread.steps]
    if len(steps) > STEPS + 1:
        steps[STEPS // 2 : -STEPS // 2] = [f"({counted(len(steps) - STEPS, 'more step')})"]
    day, state = thread.steps[-1].day, "open" if thread.open else "closed"
    told = (*steps, *filter(None, [thread.stands]))
    yield Passage(day, f"{thread.title} ({state})", told, itemised=True, title=True)
