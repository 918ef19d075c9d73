"""The little of the past that is kept in order to say why. It does not grow with the days."""

from collections import deque
from typing import NamedTuple

import attrs

from sim import events
from sim.report.text.terms import Terms

LATELY = 14  # days of a settler's work that are kept
MEMORY = 180  # days of the colony's past that a chain can reach
IDLE, LAID_UP = "without work", "laid up"


class Day(NamedTuple):
    day: int
    food_days: int
    population: int
    haul: int  # meals gathered


@attrs.define
class Past:
    """One place's."""

    place: str = ""
    on_road: bool = False
    befell: deque[events.Event] = attrs.Factory(lambda: deque(maxlen=MEMORY))
    days: deque[Day] = attrs.Factory(lambda: deque(maxlen=MEMORY))
    food_days: int = 0
    population: int = 0
    haul: int = 0
    yields: deque[events.Yielding] = attrs.Factory(deque)  # lately, if the scenario has needs

    def note_yield(self, work: events.Yielding) -> None:
        self.yields.append(work)
        while work.day - self.yields[0].day >= LATELY:
            self.yields.popleft()

    def close(self, day: int) -> None:
        if self.days and self.days[-1].day == day:  # a record, after the day's end
            self.haul += self.days.pop().haul
        self.days.append(Day(day, self.food_days, self.population, self.haul))
        self.haul = 0


@attrs.define
class Debt:
    """What was run up on days of one sort, and what those days earned."""

    amount: int = 0
    days: int = 0
    earned: int = 0


@attrs.define
class Life:
    """One settler's."""

    work: deque[events.Work] = attrs.Factory(lambda: deque(maxlen=LATELY))
    # The latest of each.
    arrived: events.Arrived | None = None
    went_hungry: events.WentHungry | None = None
    laid_up: events.LaidUp | None = None
    recovered: events.Recovered | None = None
    grew_restless: events.GrewRestless | None = None
    went_away: events.WentAway | None = None
    cheated_death: events.CheatedDeath | None = None
    hungry_since: int = 0
    missed: int = 0  # suppers since then
    owing_since: int = 0
    arrears: int = 0
    debts: dict[str, Debt] = attrs.Factory(dict)  # by activity, or one of IDLE and LAID_UP
    roofless_since: int | None = None

    def owe(self, terms: Terms, day: int, arrears: int) -> None:
        """Put any rise in arrears down to how the day was spent."""
        rise, self.arrears = arrears - self.arrears, arrears
        self.owing_since = (self.owing_since or day) if arrears else 0
        if not arrears:
            self.debts = {}
        elif rise > 0:
            work = self.work[-1] if self.work and self.work[-1].day == day else None
            idle = LAID_UP if self._in_bed(day) else IDLE
            debt = self.debts.setdefault(work.activity if work else idle, Debt())
            debt.amount += rise
            debt.days += 1
            debt.earned += pay(terms, work) if work else 0

    def _in_bed(self, day: int) -> bool:
        bed, up = self.laid_up, self.recovered
        if bed is None:
            return False
        if bed.days:
            return day <= bed.day + bed.days
        # Players are not told for how long, but they see somebody get up.
        return up is None or up.day < bed.day or day <= up.day

    def miss_meal(self, event: events.WentHungry) -> None:
        before = self.went_hungry
        # A spell is over when as many days have passed as it takes to eat the hunger off.
        if before is None or event.day - before.day > 7 + before.hunger // 100:
            self.hungry_since, self.missed = event.day, 0
        self.missed += 1
        self.went_hungry = event


def pay(terms: Terms, work: events.Work) -> int:
    """What a day's work was worth to the worker."""
    if isinstance(work, events.Yielding):
        used = work.used if isinstance(work, events.Crafted) else 0
        return work.count * terms.worth(work.item) - used
    return work.wage if isinstance(work, events.Built | events.Scouted | events.Laboured) else 0
