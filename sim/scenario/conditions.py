"""The one language of conditions, such as "at least 40 alive" and "the palisade stands".

Goals, `advance --until`, and a scenario's `when` and `odds` are all written in it.
"""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from sim.core.errors import Refusal
from sim.core.matching import find, fitting, match, unknown
from sim.core.money import coin_named, parse_money
from sim.core.units import is_within
from sim.events.reasons import out_of
from sim.scenario.model import limits
from sim.scenario.model.commands import Found
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml import values

Measure = Literal[
    "figure", "risk", "state", "stock", "building", "site", "dead", "here", "place", "stage",
    "since", "need", "lack", "lot", "trait", "trade", "tie", "owns",
]  # fmt: skip
PERSONAL = ("lot", "trait", "trade", "tie", "owns")  # of a settler: see `sim.scenario.roles`

FORMS = (
    '"at least 40 alive", "at most 2 deaths", "no famine", "at least 30 days of food", '
    '"at least 50 gp", "at least 200 wood", "the palisade stands", '
    '"the stream is found", "Fishcamp lasts" or "Ada survives"'
)
_BOUNDS = {
    "at least": (0, None), "more than": (1, None), "over": (1, None), "": (0, None),
    "at most": (None, 0), "no more than": (None, 0), "fewer than": (None, -1),
    "less than": (None, -1), "under": (None, -1),
}  # fmt: skip
_BOUND = rf"(?:({'|'.join(filter(None, _BOUNDS))}) )?"
_STAGE = rf"(?:(?:it|the colony) (?:is|becomes) )?{_BOUND}(?:an? |the )?(.+)"
_FIGURES = {
    "population": r"people|settlers?|(?:people |settlers? )?(?:(?:are )?alive|survives?|remains?)",
    "present": r"(?:people |settlers? )?(?:are )?(?:present|here)",
    "died": r"deaths?|dead|(?:people |settlers? )?dies?",
    "left": r"departures?|(?:people |settlers? )?leaves?",
    "trades": r"trades?(?: (?:is|are) followed)?",
    "food_days": r"days?'? (?:of )?food|food[ _]days",
}
_STATES = r"(?:the (?:colony|place) is )?(not )?(hungry|homeless|rich|cold)"
_NEVER = {
    "any_death": r"no deaths?|(?:nobody|no[ -]one) dies|every(?:body|one) (?:lives|survives)",
    "departure": r"no departures?|(?:nobody|no[ -]one) leaves",
    "famine": r"no famine|(?:nobody|no[ -]one) (?:starves|goes hungry)",
    "wipe_out": r"no wipe[ -]?out|the colony (?:lasts|survives)",
    "empty_treasury": r"no empty treasury|the treasury (?:lasts|never empties)",
}
_STRUCK = {
    "famine": r"(?:there is )?(?:a )?famine",
    "empty_treasury": r"(?:an )?empty treasury|the treasury (?:is empty|empties)",
}


class Condition(NamedTuple):
    """Holds while a measure of its `subject` is within bounds. `sim.world.measures` takes them."""

    text: str
    measure: Measure
    subject: str
    least: int | None = None
    most: int | None = None
    place: str = ""  # the outpost that it is about, if it says
    role: str = ""  # in a matter, of the settler that it is about

    def met_by(self, amount: int) -> bool:
        return is_within(amount, self.least, self.most)


def present(least: int) -> Condition:
    """What `from_population` means. Those who are away do not count."""
    return Condition(f"at least {least} present", "figure", "present", least)


def named_in(scenario: Scenario) -> dict[str, bool]:
    """Everyone whom a scenario names, and whether they are a player's character."""
    return {each.name: each.player for each in scenario.everyone if each.name}


def outposts_of(scenario: Scenario) -> list[str]:
    """Those that it starts with, and those whose founding is scheduled."""
    return [*scenario.places, *(each.name for each in scenario.events if isinstance(each, Found))]


def reads(pattern: str, text: str) -> re.Match[str] | None:
    """All of the text, in any letter case."""
    return re.fullmatch(pattern, text, re.IGNORECASE)


def read_condition(
    text: str, scenario: Scenario, settlers: Collection[str], outposts: Collection[str] = ()
) -> Condition:
    """`settlers` can be named, and so can `outposts` besides the scenario's. Raises Refusal."""
    outposts = [*outposts, *outposts_of(scenario)]
    for name in outposts:
        if reads(rf"{re.escape(name)} (?:lasts?|survives?|stands?|is (?:still )?held)", text):
            return Condition(text, "place", name, least=1)
        if found := reads(rf"(.+) (?:at|in) {re.escape(name)}", text):
            return _unplaced(found[1], scenario, settlers)._replace(text=text, place=name)
    if found := reads(r"(?!the (?:colony|treasury) )(.+) lasts?", text):
        raise Refusal(unknown(found[1], outposts, "outpost"))
    try:
        return _unplaced(text, scenario, settlers)
    except Refusal:
        found = reads(r"(.+) at (?!least |most |home$)(.+)", text)
        if found and _is_condition(found[1], scenario, settlers):
            raise Refusal(unknown(found[2], outposts, "outpost")) from None
        raise


def _is_condition(text: str, scenario: Scenario, settlers: Collection[str]) -> bool:
    try:
        _unplaced(text, scenario, settlers)
    except Refusal:
        return False
    return True


def _unplaced(text: str, scenario: Scenario, settlers: Collection[str]) -> Condition:
    if found := reads(_STATES, text):
        return Condition(text, "state", found[2].lower(), *yes_unless(found[1]))
    for name, need in scenario.needs.items():
        it = rf"(?:the )?(?:{re.escape(name)}|{re.escape(need.item)})"
        if found := reads(rf"{_BOUND}(\d[\d,]*) days?'? (?:of )?{it}", text):
            days = values.whole(found[2], (0, limits.COUNT))
            return Condition(text, "need", name, *_bounds(found[1], days))
        if found := reads(rf"(no |not )?(?:{re.escape(need.lack_of(name))}|out of {it})", text):
            return Condition(text, "lack", name, *yes_unless(found[1]))
    if found := reads(r"(no )?(.+) (?:in the last (\d[\d,]*) days?|so far)", text):
        days = values.whole(found[3], (1, limits.DAYS)) if found[3] else limits.DAYS
        bounds = (days, None) if found[1] else (None, days - 1)
        return Condition(text, "since", _happening(found[2], scenario), *bounds)
    if found := reads(r"(after|before) day (\d[\d,]*)", text):
        bound = "over" if found[1].lower() == "after" else "under"
        day = values.whole(found[2], (0, limits.DAYS))
        return Condition(text, "figure", "day", *_bounds(bound, day))
    for risk, pattern in _NEVER.items():
        if reads(pattern, text):
            return Condition(text, "risk", risk, most=0)
    for risk, pattern in _STRUCK.items():
        if reads(pattern, text):
            return Condition(text, "risk", risk, least=1)
    if found := reads(rf"{_BOUND}([+-]?\d+) renown", text):
        amount = values.whole(found[2], (-limits.MODIFIER, limits.MODIFIER))
        return Condition(text, "figure", "renown", *_bounds(found[1], amount))
    if (found := reads(_STAGE, text)) and (stage := find(found[2], scenario.stages)):
        return Condition(text, "stage", stage, *_bounds(found[1], 0))
    if found := reads(rf"{_BOUND}(\d[\d,.]*) ?(\D.*)", text):
        measure, subject, amount = _amount(found[2], found[3], scenario)
        if not found[1] and subject in ("died", "left"):
            raise Refusal('Begin it with "at most" or "at least".')
        return Condition(text, measure, subject, *_bounds(found[1], amount))
    if found := reads(r"(no )?(.+?) (?:stands?|(?:is|are) (?:built|standing|finished))", text):
        building = _name(found[2], scenario.buildings, "building")
        return Condition(text, "building", building, *yes_unless(found[1]))
    if found := reads(r"(.+?) (?:is|are) (not )?(?:found|discovered|known)", text):
        site = _name(found[1], scenario.sites, "site")
        return Condition(text, "site", site, *yes_unless(found[2]))
    if found := reads(r"(.+?) (?:lives|survives|is (?:still )?alive)", text):
        return Condition(text, "dead", _name(found[1], settlers, "named settler"), most=0)
    if found := reads(r"(.+?) (?:dies|is dead)", text):
        return Condition(text, "dead", _name(found[1], settlers, "named settler"), least=1)
    if found := reads(r"(.+?) (?:stays|is still here)", text):
        return Condition(text, "here", _name(found[1], settlers, "named settler"), least=1)
    if found := reads(rf"{_BOUND}an? (\S+)", text):
        if scenario.stages:
            raise Refusal(unknown(found[2], scenario.stages, "stage"))
        raise Refusal(f'Write it like {FORMS}. For a stage, add "stages" to `parts`.')
    raise Refusal(f"Write it like {FORMS}.")


def yes_unless(denial: str | None) -> tuple[int | None, int | None]:
    return (None, 0) if denial else (1, None)


def _happening(typed: str, scenario: Scenario) -> str:
    """As `World.lasts` has it. A matter's option is named as in "theft.pardon"."""
    known = {name: f"fortune {name}" for name in scenario.fortunes}
    for name, matter in scenario.matters.items():
        known |= {name: f"matter {name}"}
        known |= {f"{name}.{option}": f"matter {name}.{option}" for option in matter.options}
    known |= {name: name for name in ("death", "departure", "famine")}
    known |= {need.lack_of(name): out_of(name) for name, need in scenario.needs.items()}
    return known[_name(typed, known, "matter or fortune")]


def _bounds(typed: str | None, amount: int) -> tuple[int | None, int | None]:
    least, most = _BOUNDS[(typed or "").lower()]
    return None if least is None else amount + least, None if most is None else amount + most


def _amount(number: str, of: str, scenario: Scenario) -> tuple[Measure, str, int]:
    of = re.sub(r"(?i) in (?:the )?(?:store|treasury)$", "", of)
    if coin_named(re.split(r" \d", of)[0], scenario.coins) and not find(of, scenario.items):
        return "figure", "treasury", parse_money(f"{number} {of}", scenario.coins)
    count = values.whole(number, (0, limits.COUNT))
    for figure, pattern in _FIGURES.items():
        if reads(pattern, of):
            return "figure", figure, count
    if found := reads(r"(.+?)(?: (?:is|are))? (?:stands?|built|standing)", of):
        return "building", match(found[1], scenario.buildings, "building"), count
    try:
        name = match(of, dict.fromkeys([*scenario.items, *scenario.buildings]), "item or building")
    except Refusal as refusal:
        raise Refusal(f"{refusal} It reads like {FORMS}.") from None
    return "stock" if name in scenario.items else "building", name, count


def _name(typed: str, names: Collection[str], what: str) -> str:
    """It may have an article that is no part of it."""
    if find(typed, names) is None and len(fitting(typed, names)) != 1:
        typed = re.sub(r"(?i)^(?:the|an?) ", "", typed)
    return match(typed, names, what)
