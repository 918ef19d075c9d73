"""Goals as a GM types them, such as "the palisade stands by day 120"."""

import contextlib
import re
from collections.abc import Collection
from typing import Literal

import attrs

from sim.core.errors import Refusal
from sim.core.matching import find, match
from sim.core.money import coin_named, parse_money
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml import values

Measure = Literal["figure", "risk", "stock", "building", "site", "dead", "here"]

_FORMS = (
    '"at least 40 alive", "at most 2 deaths", "no famine", "at least 30 days of food", '
    '"at least 50 gp", "at least 200 wood", "the palisade stands by day 120", '
    '"the stream is found" or "Ada survives"'
)
_BOUNDS = {
    "at least": (0, None), "more than": (1, None), "over": (1, None), "": (0, None),
    "at most": (None, 0), "no more than": (None, 0), "fewer than": (None, -1),
    "less than": (None, -1), "under": (None, -1),
}  # fmt: skip
_FIGURES = {
    "population": r"people|settlers?|(?:people |settlers? )?(?:(?:are )?alive|survives?|remains?)",
    "died": r"deaths?|dead|(?:people |settlers? )?dies?",
    "left": r"departures?|(?:people |settlers? )?leaves?",
    "food_days": r"days?'? (?:of )?food|food[ _]days",
}
_NEVER = {
    "any_death": r"no deaths?|(?:nobody|no[ -]one) dies|every(?:body|one) (?:lives|survives)",
    "departure": r"no departures?|(?:nobody|no[ -]one) leaves",
    "famine": r"no famine|(?:nobody|no[ -]one) (?:starves|goes hungry)",
    "wipe_out": r"no wipe[ -]?out|the colony (?:lasts|survives)",
    "empty_treasury": r"no empty treasury|the treasury (?:lasts|never empties)",
}


@attrs.frozen
class Goal:
    """Met if, at the end of `day` or else of the forecast, a measure is within bounds."""

    text: str
    measure: Measure
    subject: str
    least: int | None = None
    most: int | None = None
    day: int | None = None

    def met_by(self, amount: int) -> bool:
        too_few = self.least is not None and amount < self.least
        return not too_few and (self.most is None or amount <= self.most)


def read_goal(text: str, scenario: Scenario, settlers: Collection[str], today: int = 0) -> Goal:
    """`settlers` are those who can be named. A date with no year is the next after `today`."""
    text = " ".join(text.split())
    try:
        if len(text) > 2 * limits.NAME:
            raise Refusal(f"It is past the limit of {2 * limits.NAME} characters.")
        what, day = _when(text.rstrip(".!"), scenario, today)
        return attrs.evolve(_what(what, scenario, settlers), text=text, day=day)
    except Refusal as refusal:
        raise Refusal(f'The goal "{text[: limits.NAME]}" is not understood. {refusal}') from None


def named_in(scenario: Scenario) -> dict[str, bool]:
    """Everyone whom a scenario names, and whether they are a player's character."""
    arrivals = scenario.newcomers
    return {each.name: each.player for each in (*scenario.settlers, *arrivals) if each.name}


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


def _whole(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


def _when(text: str, scenario: Scenario, today: int) -> tuple[str, int | None]:
    if found := _whole(r"(.+) (?:by|at|in) the end", text):
        return found[1], None
    if found := _whole(r"(.+) (?:by|on|at|until|through) day (\S+)", text):
        return found[1], values.whole(found[2], (1, limits.DAYS))
    if found := _whole(r"(.+) (?:by|on|until|through) (.*\d.*)", text):
        date = values.date(found[2], scenario.calendar, scenario.start + today)
        return found[1], date - scenario.start + 1
    if found := _whole(r"(.+) (by|until|through) (?:the )?(.+)", text):
        eve = _eve(found[3], found[2].lower() == "through", scenario, today)
        return (found[1], eve) if eve else (text, None)
    return text, None


def _eve(name: str, of_its_end: bool, scenario: Scenario, today: int) -> int | None:
    """The last day before a season or month of that name next begins, or ends."""

    def within(day: int) -> bool:
        month = scenario.date(day).month
        return find(name, (month.season, month.name)) is not None

    days = range(today + 1, min(today + scenario.calendar.year_length, limits.DAYS) + 1)
    return next((day for day in days if within(day) == of_its_end != within(day + 1)), None)


def _what(text: str, scenario: Scenario, settlers: Collection[str]) -> Goal:
    for risk, pattern in _NEVER.items():
        if _whole(pattern, text):
            return Goal(text, "risk", risk, most=0)
    if found := _whole(rf"(?:({'|'.join(filter(None, _BOUNDS))}) )?(\d[\d,.]*) ?(\D.*)", text):
        measure, subject, amount = _amount(found[2], found[3], scenario)
        least, most = (
            by if by is None else amount + by for by in _BOUNDS[(found[1] or "").lower()]
        )
        if not found[1] and subject in ("died", "left"):
            raise Refusal('Begin it with "at most" or "at least".')
        return Goal(text, measure, subject, least, most)
    if found := _whole(r"(.+?) (?:stands?|(?:is|are) (?:built|standing|finished))", text):
        return Goal(text, "building", _name(found[1], scenario.buildings, "building"), least=1)
    if found := _whole(r"(.+?) (?:is|are) (?:found|discovered|known)", text):
        return Goal(text, "site", _name(found[1], scenario.sites, "site"), least=1)
    if found := _whole(r"(.+?) (?:lives|survives|is (?:still )?alive)", text):
        return Goal(text, "dead", _name(found[1], settlers, "named settler"), most=0)
    if found := _whole(r"(.+?) (?:stays|is still here)", text):
        return Goal(text, "here", _name(found[1], settlers, "named settler"), least=1)
    raise Refusal(f"Write it like {_FORMS}.")


def _amount(number: str, of: str, scenario: Scenario) -> tuple[Measure, str, int]:
    of = re.sub(r"(?i) in (?:the )?(?:store|treasury)$", "", of)
    if coin_named(re.split(r" \d", of)[0], scenario.coins) and not find(of, scenario.items):
        return "figure", "treasury", parse_money(f"{number} {of}", scenario.coins)
    count = values.whole(number, (0, limits.COUNT))
    for figure, pattern in _FIGURES.items():
        if _whole(pattern, of):
            return "figure", figure, count
    if found := _whole(r"(.+?)(?: (?:is|are))? (?:stands?|built|standing)", of):
        return "building", match(found[1], scenario.buildings, "building"), count
    try:
        name = match(of, dict.fromkeys([*scenario.items, *scenario.buildings]), "item or building")
    except Refusal as refusal:
        raise Refusal(f"{refusal} Goals read like {_FORMS}.") from None
    return "stock" if name in scenario.items else "building", name, count


def _name(typed: str, names: Collection[str], what: str) -> str:
    with contextlib.suppress(Refusal):
        return match(typed, names, what)
    return match(re.sub(r"(?i)^(?:the|an?) ", "", typed), names, what)
