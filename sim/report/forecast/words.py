"""A forecast's figures in plain words, for the terminal and the page alike."""

import math

import attrs

from sim.core.money import priced_in
from sim.forecast.answer import Forecast
from sim.forecast.differences import Difference
from sim.forecast.outlook import Outlook, Risk
from sim.forecast.stats import Chance
from sim.report.text.terms import Terms
from sim.report.text.words import capital, counted, in_figures, money, sentence

MOST_FINER = 4  # further decimal places, where rounding would hide a difference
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
    "born": "Births",
    "old_age": "Deaths of old age",
    "food_days": "Days of food",
    "treasury": "Treasury",
    "renown": "Renown",
}


def risk_name(key: str) -> str:
    """A need's is named for it: "Out of water"."""
    return RISK_NAMES.get(key) or capital(key)


def figure_names(outlook: Outlook) -> dict[str, str]:
    return FIGURE_NAMES | {
        key: capital(key) for key in outlook.metrics if key.startswith("days of ")
    }


@attrs.frozen
class Concern:
    """Something in which variants are compared."""

    part: str  # "metrics", "risks" or "goals"
    key: str
    name: str
    phrase: str
    better: int = -1  # 1 if more of it is better
    is_harm: bool = True  # one of those that advice weighs

    def level(self, outlook: Outlook, finer: int = 0) -> str:
        if self.part == "metrics":
            spread = outlook.metrics.get(self.key)
            return amount(self.key, spread.mean, outlook, finer) if spread else ""
        chance = getattr(outlook, self.part).get(self.key)
        return odds(chance, finer) if chance else ""

    def levels(self, first: Outlook, other: Outlook) -> tuple[str, str]:
        """Before and after, with digits enough that a clear difference shows."""
        it = self.difference(other)
        for finer in range(MOST_FINER + 1):
            before, after = self.level(first, finer), self.level(other, finer)
            if before != after or not (it and it.clear):
                break
        return before, after

    def difference(self, outlook: Outlook) -> Difference | None:
        return getattr(outlook.difference, self.part).get(self.key) if outlook.difference else None

    def change(self, first: Outlook, other: Outlook) -> str:
        it = self.difference(other)
        moves = "raises" if it and it.mean > 0 else "lowers"
        before, after = self.levels(first, other)
        return f"{moves} {self.phrase} from {before} to {after}"


def concerns(outlook: Outlook) -> list[Concern]:
    """The weightiest first."""

    def risk(key: str, phrase: str, is_harm: bool = True) -> Concern:
        return Concern("risks", key, risk_name(key), f"the chance of {phrase}", -1, is_harm)

    def figure(key: str, better: int) -> Concern:
        name = f"mean {figure_names(outlook)[key].lower()}"
        return Concern("metrics", key, capital(name), name, better, is_harm=better < 0)

    return [
        risk("wipe_out", "a wipe-out"),
        risk("any_death", "a death"),
        figure("died", -1),
        *(Concern("goals", it, f'"{it}"', f'the chance of "{it}"', 1) for it in outlook.goals),
        risk("famine", "famine"),
        *(risk(key, f"running {key}") for key in outlook.risks if key not in RISK_NAMES),
        figure("left", -1),
        risk("departure", "a departure", is_harm=False),
        *(figure(key, 1) for key in ("population", "food_days", "treasury")),
        *(figure(key, 1) for key in figure_names(outlook) if key not in FIGURE_NAMES),
        *([figure("renown", 1)] if "renown" in outlook.metrics else []),
        risk("empty_treasury", "an empty treasury", is_harm=False),
    ]


def per_cent(share: float, outwards: int = 0, finer: int = 0) -> str:
    """Never rounded to 0 or 100 unless it is so. `outwards` rounds up (1) or down (-1)."""
    edge = min(share, 1 - share)
    places = finer + (max(0, -math.floor(math.log10(100 * edge))) if edge > 0 else 0)
    digits = 100 * share * 10**places
    rounded = outwards * math.ceil(outwards * digits) if outwards else round(digits)
    return f"{rounded / 10**places:.8g}%"


def odds(chance: Chance, finer: int = 0) -> str:
    """None in 200 is "under 2%": it is not impossible."""
    if not chance.count:
        return f"under {per_cent(chance.high, 1)}"
    return f"over {per_cent(chance.low, -1)}" if chance.p == 1 else per_cent(chance.p, 0, finer)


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
    return f"day {days.p50} ({date.in_year}){usually}"


def amount(key: str, value: float, outlook: Outlook, finer: int = 0) -> str:
    """One of FIGURE_NAMES, as it is written. A mean of money is in one coin."""
    coins = outlook.variant.scenario.coins
    if isinstance(value, int):
        return money(value, coins) if key == "treasury" else f"{value:,}"
    coin, worth = coin_for(coins, value) if key == "treasury" else ("", 1)
    places = finer + (2 if abs(value) < 1 else 1)
    return f"{value / worth:,.{places}f} {coin}".strip() if value else "0"


def coin_for(coins: dict[str, int], within: float) -> tuple[str, int]:
    """With its worth. If none is within that sum, the smallest."""
    ranked = sorted(priced_in(coins).items(), key=lambda coin: coin[1])
    return [ranked[0], *(coin for coin in ranked if coin[1] <= within)][-1]


def gap(key: str, difference: Difference, outlook: Outlook) -> str:
    """With its interval. Any key but a figure's is a chance, which changes by points."""

    def signed(value: float) -> str:
        """Only zero is written as 0, so that a reader sees which side of it an interval ends."""
        if not value:
            return "0"
        sign, size = "+" if value > 0 else "-", abs(value)
        for finer in range(MOST_FINER + 1):
            if key in figure_names(outlook):
                written = amount(key, size, outlook, finer)
            else:
                written = f"{100 * size:.{finer}f}"
            if written.split()[0].strip("0."):
                return sign + written
        return "just over 0" if value > 0 else "just under 0"

    text = signed(difference.mean)
    if key not in figure_names(outlook):
        text += " point" if text in ("+1", "-1") else " points"
    if difference.low is None or difference.high is None:
        return text
    return f"{text} ({signed(difference.low)} to {signed(difference.high)})"


def futures(count: int) -> str:
    return in_figures(count, "future")


def dateline(forecast: Forecast) -> str:
    first = forecast.variants[0]
    each = f" of each of {len(forecast.variants)} variants" if len(forecast.variants) > 1 else ""
    end = Terms.of(first.variant.scenario).date(first.last_day)
    span = f"from day {first.first_day:,} to day {first.last_day:,} ({end})"
    return f"{futures(first.runs)}{each}, {span}, seed {forecast.seed}"


def failed(forecast: Forecast) -> str:
    return sentence(f"{counted(forecast.failed, 'future')} failed; the figures are of the rest")
