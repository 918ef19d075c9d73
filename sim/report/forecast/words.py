"""A forecast's figures and verdicts in plain words, for the terminal and the page alike."""

import math

import attrs

from sim.core.money import priced_in
from sim.forecast.batch import Advice, Forecast
from sim.forecast.outlook import Outlook, Risk
from sim.forecast.stats import Chance, Difference
from sim.report.text.terms import Terms
from sim.report.text.words import capital, counted, food_for, money, sentence

RISK_NAMES = {
    "any_death": "A death",
    "famine": "Famine",
    "wipe_out": "Wipe-out",
    "departure": "Someone leaves",
    "empty_treasury": "Empty treasury",
}
FIGURE_NAMES = {
    "population": "Population",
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


@attrs.frozen
class Matter:
    """Something in which variants are compared."""

    part: str  # "metrics", "risks" or "goals"
    key: str
    name: str
    phrase: str
    better: int = -1  # 1 if more of it is better
    is_harm: bool = True  # one of those that advice weighs

    def level(self, outlook: Outlook) -> str:
        if self.part == "metrics":
            return amount(self.key, outlook.metrics[self.key].mean, outlook)
        chance = getattr(outlook, self.part).get(self.key)
        return odds(chance) if chance else ""

    def difference(self, outlook: Outlook) -> Difference | None:
        return getattr(outlook.difference, self.part).get(self.key) if outlook.difference else None

    def change(self, first: Outlook, other: Outlook) -> str:
        it = self.difference(other)
        moves = "raises" if it and it.mean > 0 else "lowers"
        return f"{moves} {self.phrase} from {self.level(first)} to {self.level(other)}"


def matters(outlook: Outlook) -> list[Matter]:
    """The weightiest first."""

    def risk(key: str, phrase: str, is_harm: bool = True) -> Matter:
        return Matter("risks", key, RISK_NAMES[key], f"the chance of {phrase}", -1, is_harm)

    def figure(key: str, better: int) -> Matter:
        name = f"mean {FIGURE_NAMES[key].lower()}"
        return Matter("metrics", key, capital(name), name, better, is_harm=better < 0)

    return [
        risk("wipe_out", "a wipe-out"),
        risk("any_death", "a death"),
        figure("died", -1),
        *(Matter("goals", it, f'"{it}"', f'the chance of "{it}"', 1) for it in outlook.goals),
        risk("famine", "famine"),
        figure("left", -1),
        risk("departure", "a departure", is_harm=False),
        *(figure(key, 1) for key in ("population", "food_days", "treasury")),
        risk("empty_treasury", "an empty treasury", is_harm=False),
    ]


def per_cent(share: float, outwards: int = 0) -> str:
    """Never rounded to 0 or 100 unless it is so. `outwards` rounds up (1) or down (-1)."""
    edge = min(share, 1 - share)
    places = max(0, -math.floor(math.log10(100 * edge))) if edge > 0 else 0
    digits = 100 * share * 10**places
    rounded = outwards * math.ceil(outwards * digits) if outwards else round(digits)
    return f"{rounded / 10**places:.8g}%"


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
    """One of FIGURE_NAMES, as it is written. A mean of money is in one coin."""
    coins = outlook.variant.scenario.coins
    if isinstance(value, int):
        return money(value, coins) if key == "treasury" else f"{value:,}"
    coin, worth = largest_coin(coins, value) if key == "treasury" else ("", 1)
    return f"{value / worth:,.{2 if value < 1 else 1}f} {coin}".strip() if value else "0"


def largest_coin(coins: dict[str, int], within: float) -> tuple[str, int]:
    """With its worth. If none is within that sum, the smallest."""
    ranked = sorted(priced_in(coins).items(), key=lambda coin: coin[1])
    return [ranked[0], *(coin for coin in ranked if coin[1] <= within)][-1]


def gap(key: str, difference: Difference, outlook: Outlook) -> str:
    """With its interval. Any key but a figure's is a chance, which changes by points."""

    def signed(value: float) -> str:
        size = (
            f"{abs(100 * value):.0f}"
            if key not in FIGURE_NAMES
            else amount(key, abs(value), outlook)
        )
        return size if not size.strip("0.") or not value else "+-"[value < 0] + size

    text = signed(difference.mean)
    if key not in FIGURE_NAMES:
        text += " point" if text in ("+1", "-1") else " points"
    if difference.low is None or difference.high is None:
        return text
    return f"{text} ({signed(difference.low)} to {signed(difference.high)})"


def _futures(count: int) -> str:
    return f"{count:,} future" + "s" * (count != 1)


def dateline(forecast: Forecast) -> str:
    first = forecast.variants[0]
    each = f" of each of {len(forecast.variants)} variants" * (len(forecast.variants) > 1)
    end = Terms.of(first.variant.scenario).date(first.last_day)
    span = f"from day {first.first_day:,} to day {first.last_day:,} ({end})"
    return f"{_futures(first.runs)}{each}, {span}, seed {forecast.seed}"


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
            f"nobody dies, leaves or meets famine in {_futures(outlook.runs)}, "
            f"so each is {odds(risks['any_death'])} likely"
        )
    if risks["wipe_out"].p > 0.5:
        return sentence(lead)
    people, food = (outlook.metrics[key].p50 for key in ("population", "food_days"))
    end = f"{counted(people, 'person')} and {food_for(food)}"
    return sentence(lead) + f" It typically ends with {end}." * bool(people)


def _compared(first: Outlook, others: list[Outlook]) -> str:
    """By the weightiest matter in which any variant clearly differs, and the one that does most."""
    if all(each.difference and each.difference.identical for each in others):
        return "There is no difference: on each seed, the variants end alike. " + outcome(first)
    for matter in matters(first):
        gaps = [(matter.difference(each), each) for each in others]
        if clear := [(abs(it.mean), each) for it, each in gaps if it and it.clear]:
            _, most = max(clear, key=lambda pair: pair[0])
            return f'Against "{first.name}", "{most.name}" {matter.change(first, most)}.'
    return "Any difference between the variants is lost in the noise. More --runs would narrow it."


def _advised(advice: Advice, forecast: Forecast) -> str:
    trouble = advice.trouble
    seen = f"{trouble.count or 'none'} of {_futures(trouble.runs)}"
    if advice.verdict == "safe" and forecast.variants[0].risks["wipe_out"].p == 1:
        return "No settlers are left, so there is nothing to recommend."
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
