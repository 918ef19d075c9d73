"""The little of the past that is kept in order to say why. It does not grow with the days."""

from collections import deque
from typing import NamedTuple

import attrs

from sim.log.book import Entry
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
    """The colony's."""

    events: deque[Entry] = attrs.Factory(lambda: deque(maxlen=MEMORY))
    days: deque[Day] = attrs.Factory(lambda: deque(maxlen=MEMORY))
    food_days: int = 0
    population: int = 0
    haul: int = 0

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

    work: deque[Entry] = attrs.Factory(lambda: deque(maxlen=LATELY))
    last: dict[str, Entry] = attrs.Factory(dict)  # the latest event of some kinds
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
            work = self.work[-1] if self.work and self.work[-1]["day"] == day else None
            bed = self.last.get("laid_up")
            idle = LAID_UP if bed and day <= bed["day"] + bed["days"] else IDLE
            debt = self.debts.setdefault(work["activity"] if work else idle, Debt())
            debt.amount += rise
            debt.days += 1
            debt.earned += pay(terms, work) if work else 0

    def miss_meal(self, event: Entry) -> None:
        before = self.last.get("went_hungry")
        # A spell is over when as many days have passed as it takes to eat the hunger off.
        if before is None or event["day"] - before["day"] > 7 + before["hunger"] // 100:
            self.hungry_since, self.missed = event["day"], 0
        self.missed += 1
        self.last["went_hungry"] = event


def pay(terms: Terms, work: Entry) -> int:
    """What a day's work was worth to the worker."""
    goods = work.get("count", 0) * terms.worth(work.get("item", ""))
    return int(work.get("wage", 0) + goods - work.get("used", 0))
