"""A scenario's own terms: its coins, dates, goods and work."""

import re
from collections.abc import Mapping
from functools import lru_cache

import attrs

from sim.core.calendar import Date
from sim.core.units import WHOLE
from sim.report.text import words
from sim.scenario.model.scenario import Scenario
from sim.views.sky import SkyView
from sim.views.stall import item_spec
from sim.world.goods import COIN


@attrs.frozen
class Season:
    """From its first day to before `until`."""

    name: str  # as it stands in a sentence
    first: int
    until: int
    lean: bool


class Terms:
    """Every method takes a name that the scenario no longer has, too."""

    _last: "Terms | None" = None

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.meals = {name: spec.meals for name, spec in scenario.items.items() if spec.meals}
        self.lacks = {need.lack_of(name): name for name, need in scenario.needs.items()}
        # What the GM must be warned not to read out. The players' scenario has none.
        self.secrets = {name for name, spec in scenario.items.items() if spec.secret}
        self.secrets |= {name for name, spec in scenario.markets.items() if spec.secret}
        self.materials = {item for recipe in scenario.recipes.values() for item in recipe.from_}

    @classmethod
    def of(cls, scenario: Scenario) -> "Terms":
        """Cheap to ask for on each day of a run."""
        last = cls._last  # read once, since another thread may be telling of another run
        if last is None or last.scenario is not scenario:
            last = cls._last = cls(scenario)
        return last

    @property
    def deals_in_coin(self) -> bool:
        """A party in the wild, with no trader and no dues, has no treasury to speak of."""
        return bool(self.scenario.markets or self.scenario.budget or self.scenario.store.town)

    def money(self, amount: int) -> str:
        return words.money(amount, self.scenario.coins)

    def date_of(self, day: int) -> Date:
        """Day 0 is dated as day 1, whose morning it is."""
        return self.scenario.date(max(1, day))

    def date(self, day: int) -> str:
        """In full."""
        date = self.date_of(day)
        bare = date.year_name.lstrip("-").isdecimal() and int(date.year_name) < 100
        return f"{date.in_year}, year {date.year_name}" if bare else str(date)

    def ends_year(self, day: int) -> bool:
        return day > 0 and self.date_of(day + 1).year != self.date_of(day).year

    def weekday(self, day: int) -> str:
        return self.date_of(day).weekday

    def with_weekday(self, day: int) -> str:
        return ", ".join(filter(None, [self.weekday(day), self.date(day)]))

    def year(self, day: int) -> str:
        """As a heading: "Year 804 AF", or "AC 1000"."""
        name = self.date_of(day).year_name
        return name if name[0].isalpha() else f"Year {name}"

    def dated(self, day: int) -> str:
        return f"{self.with_weekday(day)} (day {day:,})"

    def near(self, day: int, today: int) -> str:
        """Without the year, if it is this year or close to today."""
        date, year = self.date_of(day), self.date_of(today).year
        close = date.year == year or 3 * abs(today - day) < self.scenario.calendar.year_length
        return date.in_year if close else self.date(day)

    def span(self, first: int, last: int, today: int, to: str = "to") -> str:
        """As in "3 Frost", "3 to 9 Frost" and "3 Frost to 2 Thaw"."""
        start, end = self.date_of(first), self.date_of(last)
        if start == end:
            return self.near(last, today)
        if (start.month, start.year_name) == (end.month, end.year_name):
            return f"{start.day} {to} {self.near(last, today)}"
        if self.near(first, today) == self.date(first):
            opening = self.near(first, last) if start.year == end.year else self.date(first)
            return f"{opening} {to} {self.date(last)}"
        return f"{self.near(first, today)} {to} {self.near(last, today)}"

    def seasons(self, today: int) -> list[Season]:
        """This season, from this month on, and those of the year and more to come."""
        scenario, seasons = self.scenario, list[Season]()
        for span in scenario.spans(max(1, today)):
            name = words.season(span.season)
            goes_on = seasons and seasons[-1].name == name
            first = seasons.pop().first if goes_on else span.first
            spec = scenario.seasons.get(span.season)
            seasons.append(Season(name, first, span.until, bool(spec and spec.lean)))
        return seasons

    def lean(self, today: int) -> Season | None:
        """The lean stretch that has begun or comes next, unless there is no end to it."""
        found = None
        for season in self.seasons(today):
            if season.lean:
                found = found or season
            elif found:
                return attrs.evolve(found, until=season.first)
        return None

    def sky(self, sky: SkyView) -> str:
        """The season and the weather."""
        season = words.season(sky.season, sky.temper)
        return "; ".join(filter(None, [season, sky.weather and f"weather: {sky.weather}"]))

    def amount(self, count: int, item: str) -> str:
        """As in "9 provender", "an axe", "two pairs of boots" and "3 sp"."""
        if item == COIN:
            return self.money(count)
        return _amount(count, item, self._in_bulk(item), item in self.meals)

    def amounts(self, counts: Mapping[str, int], most: int = 5) -> str:
        parts = [self.amount(count, item) for item, count in counts.items() if count]
        return words.listed(parts, most, "other thing")

    def some(self, item: str) -> str:
        """As in "short of ...": "wood", "axes"."""
        return item if self._in_bulk(item) or words.is_stuff(item) else words.plural(item)

    def one(self, item: str) -> str:
        """As in "looked for ...": "wood", "an axe"."""
        one = self.amount(1, item)
        return item if one.startswith("1 ") else one

    def worth(self, item: str) -> int:
        spec = item_spec(self.scenario, item)
        if spec is None:
            return 0
        fine = item not in self.scenario.items
        return spec.cost * self.scenario.rules.craft.quality // WHOLE if fine else spec.cost

    def _in_bulk(self, item: str) -> bool:
        spec = item_spec(self.scenario, item)
        return spec is not None and spec.lot > 1

    def did(self, activity: str) -> str:
        spec = self.scenario.activities.get(activity)
        return spec.past if spec and spec.past else f"spent the day {words.doing(activity)}"

    def doing(self, activity: str) -> str:
        spec = self.scenario.activities.get(activity)
        return words.doing_from(spec.past if spec else "") or words.doing(activity)

    def trade(self, activity: str) -> str:
        """What one who is trained in it is called, if anything."""
        spec = self.scenario.activities.get(activity)
        return spec.trade if spec else ""

    def tradesman(self, activity: str) -> str:
        """As in "a smith", or "a hand at fiddling" where the trade has no name."""
        return words.an(self.trade(activity) or f"hand at {self.doing(activity)}")

    def ailment(self, name: str) -> str:
        """As in "fever" and "a wound"."""
        spec = self.scenario.ailments.get(name)
        injury = spec.injury if spec else name not in ("hunger", *self.lacks)
        return words.an(name) if injury else name


def days_between(then: int, today: int) -> int:
    """By the calendar, in which day 0 is the morning of day 1."""
    return max(1, today) - max(1, then)


def account(name: str) -> str:
    """As in "Ada", "the store" and "the caravan"."""
    kind, _, own = name.partition(":")
    return own if kind == "settler" else words.the(own or kind)


@lru_cache(maxsize=4096)
def _amount(count: int, item: str, in_bulk: bool, food: bool) -> str:
    if unit := words.measure(item):
        return f"{words.several(count, unit)} of {item}"
    if count == 1 and words.is_plural(item):
        if food and re.search("[^e]s$", item):
            return f"1 {item[:-1]}"
        return f"1 unit of {item}" if in_bulk else f"some {item}"
    if in_bulk or words.is_stuff(item):
        return f"{count:,} {item}"
    return words.several(count, item)
