"""A forecast's figures and verdicts in plain words, for the terminal and the page alike."""

import math

from sim.forecast.batch import Advice, Forecast
from sim.forecast.outlook import Outlook, Risk
from sim.forecast.stats import Chance, Difference
from sim.money import format_money
from sim.report.words import counted, food_for, sentence

RISK_NAMES = {
    "any_death": "A death",
    "famine": "Famine",
    "wipe_out": "Wipe-out",
    "departure": "Someone leaves",
    "empty_treasury": "Empty treasury",
}
FIGURE_NAMES = {
    "population": "People",
    "died": "Deaths",
    "left": "Departures",
    "food_days": "Days of food",
    "treasury": "Treasury",
}
_HAPPENS = {
    "any_death": "somebody dies",
    "famine": "there is famine",
    "wipe_out": "the colony is wiped out",
    "departure": "somebody leaves",
}


def per_cent(share: float, outwards: int = 0) -> str:
    """Never rounded to 0 or 100 unless it is so. `outwards` rounds up (1) or down (-1)."""
    edge = min(share, 1 - share)
    places = max(0, -math.floor(math.log10(100 * edge))) if edge > 0 else 0
    digits = 100 * share * 10**places
    rounded = outwards * math.ceil(outwards * digits) if outwards else round(digits)
    return f"{rounded / 10**places:.{places}f}%"


def odds(chance: Chance) -> str:
    """None in 200 is "under 2%": it is not impossible."""
    if not chance.count:
        return f"under {per_cent(chance.high, 1)}"
    return f"over {per_cent(chance.low, -1)}" if chance.p == 1 else per_cent(chance.p)


def interval(chance: Chance) -> str:
    if chance.count in (0, chance.runs):
        return f"{'all' if chance.count else 'none'} of {chance.runs:,}"
    return f"{per_cent(chance.low)} to {per_cent(chance.high)}"


def when(risk: Risk, outlook: Outlook) -> str:
    if not (days := risk.when):
        return ""
    if days.p95 <= outlook.first_day + 1:
        return "from the start"
    date = outlook.variant.scenario.date(days.p50)
    usually = f", often {days.p25} to {days.p75}" if days.p25 != days.p75 else ""
    return f"day {days.p50} ({date.day} {date.month.name}){usually}"


def amount(key: str, value: float, outlook: Outlook) -> str:
    """One of FIGURE_NAMES, as it is written."""
    if key == "treasury":
        return format_money(round(value), outlook.variant.scenario.coins)
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:,.{2 if abs(value) < 1 else 1}f}" if value else "0"


def gap(key: str, difference: Difference, outlook: Outlook) -> str:
    """With its interval. Any key but a figure's is a chance, which changes by points."""

    def signed(value: float) -> str:
        size = (
            f"{abs(100 * value):.0f}"
            if key not in FIGURE_NAMES
            else amount(key, abs(value), outlook)
        )
        return size if not size.strip("0.") or not value else "+-"[value < 0] + size

    text = signed(difference.mean) + ("" if key in FIGURE_NAMES else " points")
    if difference.low is None or difference.high is None:
        return text
    return f"{text} ({signed(difference.low)} to {signed(difference.high)})"


def dateline(forecast: Forecast) -> str:
    first = forecast.variants[0]
    each = f" of each of {len(forecast.variants)} variants" * (len(forecast.variants) > 1)
    end = first.variant.scenario.date(first.last_day)
    span = f"from day {first.first_day:,} to day {first.last_day:,} ({end})"
    return f"{counted(first.runs, 'future')}{each}, {span}, seed {forecast.seed}"


def failed(forecast: Forecast) -> str:
    return sentence(f"{counted(forecast.failed, 'future')} failed; the figures are of the rest")


def verdict(forecast: Forecast) -> str:
    if forecast.advice:
        return _advised(forecast.advice, forecast)
    first, *others = forecast.variants
    return _compared(first, others) if others else outcome(first)


def outcome(outlook: Outlook) -> str:
    """The gravest risks, and where a typical future ends."""
    risks = outlook.risks
    parts: list[str] = []
    for key in ("wipe_out", "any_death", "famine", "departure"):
        if risks[key].count and len(parts) < 2 and not (parts and risks["wipe_out"].p == 1):
            share = "every future" if risks[key].p == 1 else f"{odds(risks[key])} of futures"
            cause = next(iter(outlook.causes["died"]), "") if key == "any_death" else ""
            parts.append(f"{_HAPPENS[key]} in {share}" + f" (chief cause: {cause})" * bool(cause))
    if parts:
        lead = ", and ".join(parts)
    else:
        lead = (
            f"nobody dies, leaves or meets famine in {counted(outlook.runs, 'future')}, "
            f"so each is {odds(risks['any_death'])} likely"
        )
    people, food = (outlook.metrics[key].p50 for key in ("population", "food_days"))
    end = f"{counted(people, 'person')} and {food_for(food)}"
    return sentence(lead) + f" It typically ends with {end}." * bool(people)


def _compared(first: Outlook, others: list[Outlook]) -> str:
    """By the weightiest matter in which any variant clearly differs, and the one that does most."""
    paired = [(each, each.difference) for each in others if each.difference]
    if all(difference.identical for _, difference in paired):
        return "There is no difference: on each seed, the variants end alike. " + outcome(first)
    matters = [
        ("risks", "wipe_out", "the chance of a wipe-out"),
        ("risks", "any_death", "the chance of a death"),
        ("metrics", "died", "mean deaths"),
        *(("goals", goal, f'the chance of "{goal}"') for goal in first.goals),
        ("risks", "famine", "the chance of famine"),
        ("metrics", "population", "the mean population"),
        ("metrics", "food_days", "the mean days of food"),
        ("metrics", "treasury", "the mean treasury"),
        ("risks", "departure", "the chance that someone leaves"),
        ("metrics", "left", "mean departures"),
        ("risks", "empty_treasury", "the chance of an empty treasury"),
    ]
    for part, key, what in matters:
        gaps = [(getattr(difference, part).get(key), each) for each, difference in paired]
        if clear := [(it.mean, each) for it, each in gaps if it and it.clear]:
            by, most = max(clear, key=lambda pair: abs(pair[0]))
            change = f"from {level(first, part, key)} to {level(most, part, key)}"
            moves = "raises" if by > 0 else "lowers"
            return f'Against "{first.name}", "{most.name}" {moves} {what} {change}.'
    return "Any difference between the variants is lost in the noise. More --runs would narrow it."


def level(outlook: Outlook, part: str, key: str) -> str:
    """A mean of the `metrics`, or the odds of one of the `risks` or `goals`."""
    if part == "metrics":
        return amount(key, outlook.metrics[key].mean, outlook)
    chance = getattr(outlook, part).get(key)
    return odds(chance) if chance else ""


def _advised(advice: Advice, forecast: Forecast) -> str:
    trouble = advice.trouble
    seen = f"{trouble.count or 'none'} of {counted(trouble.runs, 'future')}"
    if advice.verdict == "safe":
        lead = "Little is" if trouble.count else "Nothing is"
        return (
            f"{lead} wrong, so there is nothing to recommend. A death, a departure, a famine or a "
            f"missed goal came in {seen} ({odds(trouble)})."
        )
    if advice.actions:
        best = advice.actions[0].name
        return f"What helps most: {best[0].lower()}{best[1:]}."
    return (
        f"Nothing clearly helps. There was trouble in {seen}, but of {advice.candidates} things "
        "tried, none lessened it by more than luck could. More --runs would show smaller effects."
    )
