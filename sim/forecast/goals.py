"""A goal is a condition with a day, such as "the palisade stands by day 120"."""

import re
from collections.abc import Collection

import attrs

from sim.core.dates import is_date, read_date
from sim.core.errors import Refusal
from sim.core.matching import find
from sim.scenario.conditions import FORMS, Condition, named_in, read_condition, reads
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml import values


@attrs.frozen
class Goal:
    """Met if its condition holds at the end of `day`, or else of the forecast."""

    text: str
    condition: Condition
    day: int | None = None


def read_goal(
    text: str,
    scenario: Scenario,
    settlers: Collection[str],
    today: int = 0,
    outposts: Collection[str] = (),
) -> Goal:
    """`settlers` are those who can be named. A date with no year is the next after `today`."""
    text = " ".join(text.split())
    try:
        if len(text) > 2 * limits.NAME:
            raise Refusal(f"It is past the limit of {2 * limits.NAME} characters.")
        what, day = _when(text.rstrip(".!?"), scenario, today)
        return Goal(text, read_condition(what, scenario, settlers, outposts), day)
    except Refusal as refusal:
        dated = ' It may end with a day: "by day 120".' if FORMS in str(refusal) else ""
        what = f'The goal "{text[: limits.NAME]}" is not understood.'
        raise Refusal(f"{what} {refusal}{dated}") from None


def check_goals(scenario: Scenario, source: str) -> None:
    """Refuse, all at once, the scenario's goals that are not understood."""
    faults = []
    for text in scenario.goals:
        try:
            read_goal(text, scenario, named_in(scenario))
        except Refusal as refusal:
            faults.append(f"{source}, goals: {refusal}")
    if faults:
        raise Refusal("\n".join(faults))


def _when(text: str, scenario: Scenario, today: int) -> tuple[str, int | None]:
    text = re.sub(r"(?i)^will | (lasts?|survives?) (?:out )?the ", _through, text)
    if found := reads(r"(.+) (?:by|at|in) the end", text):
        return found[1], None
    if found := reads(r"(.+) (?:by|on|at|until|through) day (\S+)", text):
        return found[1], values.whole(found[2], (1, limits.DAYS))
    if found := reads(r"(.+) (?:by|on|until|through) (.*\d.*)", text):
        return found[1], _day_of(found[2], scenario, today)
    if found := reads(r"(.+) (by|until|through) (?:the )?(.+)", text):
        eve = _eve(found[3], found[2].lower() == "through", scenario, today)
        if eve:
            return found[1], eve
    found = reads(r"(.+) (?:by|on|at|until|through) (.+)", text)
    if found and is_date(found[2], scenario.calendar):  # a weekday, or a festival years away
        return found[1], _day_of(found[2], scenario, today)
    return text, None


def _day_of(date: str, scenario: Scenario, today: int) -> int:
    return read_date(date, scenario.calendar, scenario.start + today) - scenario.start + 1


def _through(found: re.Match[str]) -> str:
    """So "will Fishcamp last the winter" is "Fishcamp last through winter"."""
    return f" {found[1]} through " if found[1] else ""


def _eve(name: str, of_its_end: bool, scenario: Scenario, today: int) -> int | None:
    """The last day before a season or month of that name next begins, or ends."""

    def within(day: int) -> bool:
        date = scenario.date(day)
        month = "" if date.month.is_one_day else date.month.name  # that is a date
        return find(name, (date.season, month)) is not None

    def is_eve(day: int) -> bool:
        return within(day) != within(day + 1) and within(day) == of_its_end

    days = range(today + 1, min(today + 2 * scenario.calendar.year_length, limits.DAYS) + 1)
    return next((day for day in days if is_eve(day)), None)
