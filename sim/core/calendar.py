"""The GM's months, weeks, seasons and eras, and the date of each day of a run.

Days are counted as ordinals, of which 0 is the first day of year 1. Years are counted straight
through 0, whatever the eras call them.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import attrs

from sim.core.leap import LeapRule, leap_rule

YEAR = "{year}"  # in an era's name, where the number stands if that is not first


@attrs.frozen
class Month:
    name: str
    days: int
    season: str = ""
    leap_days: int | None = None  # its length in a leap year
    leap: str = ""  # a rule of its own, in place of the calendar's
    festival: bool = False  # it lies between the months, and outside the week
    in_week: bool = False  # a festival that has weekdays all the same
    starts_on: str = ""  # the weekday of its first day, in every year
    counts_from: int | None = None  # the number of its first day, if that is not 1

    @property
    def longest(self) -> int:
        return max(self.days, self.leap_days or 0)

    @property
    def first(self) -> int:
        return 1 if self.counts_from is None else self.counts_from

    @property
    def is_one_day(self) -> bool:
        """Such a festival is dated by its name alone."""
        return self.festival and self.longest == 1

    @property
    def has_weekdays(self) -> bool:
        return self.in_week or not self.festival


@attrs.frozen
class Era:
    name: str
    begins: str = ""  # as "1 Thaw 800", in the years that run on through all eras
    first_year: int | None = None  # if it numbers its years anew
    backwards: bool = False  # its years count down to the next era's

    @property
    def bare_name(self) -> str:
        return self.name.replace(YEAR, "").strip()

    def written(self, number: int) -> str:
        if YEAR in self.name:
            return self.name.replace(YEAR, str(number), 1)
        return f"{number} {self.name}".rstrip()


class Date(NamedTuple):
    day: int  # as it is written
    month: Month
    year: int  # for reckoning with
    year_name: str  # as it is written: "804 AF"
    season: str
    weekday: str
    opens_month: bool

    def __str__(self) -> str:
        return f"{self.in_year} {self.year_name}"

    @property
    def in_year(self) -> str:
        """As in "9 Rimewake", or a festival's name."""
        return self.month.name if self.month.is_one_day else self.numbered

    @property
    def numbered(self) -> str:
        """As a calendar keeps a day of the year: "9 Rimewake", and a festival as "1 Lanternday"."""
        return f"{self.day} {self.month.name}"

    @property
    def in_month(self) -> str:
        """As in "in Rimewake" and "on Lanternday"."""
        return f"{'on' if self.month.is_one_day else 'in'} {self.month.name}"


class Span(NamedTuple):
    """A month, or the part of one that lies in a single season. It ends before `until`."""

    first: int
    until: int
    month: int  # its place among the calendar's
    season: str


class _Year(NamedTuple):
    number: int
    starts: list[int]  # of each month, and of the next year
    week_days: list[int]  # how many days with a weekday came before each month
    spans: list[Span]
    firsts: list[int]  # of the spans


@attrs.frozen(slots=False)
class Calendar:
    months: tuple[Month, ...]
    leap: str = ""
    weekdays: tuple[str, ...] = ()
    first_weekday: str = ""  # of year 1
    seasons: dict[str, tuple[str, ...]] = attrs.Factory(dict)  # when each begins: "20 Thaw"
    era: str = ""  # of the years before the first of `eras`
    eras: tuple[Era, ...] = ()
    year_zero: bool = False  # else year -1 comes before year 1

    @cached_property
    def year_length(self) -> int:
        """Of an average year, for what lasts about that long."""
        return max(1, round(self.mean_year))

    @cached_property
    def mean_year(self) -> float:
        leaps = sum(days * rule.in_cycle / rule.cycle for rule, days in self._added.items())
        return self._common_year + leaps

    @property
    def has_leap_years(self) -> bool:
        return bool(self._added)

    @property
    def season_names(self) -> list[str]:
        named = [*(month.season for month in self.months), *self.seasons]
        return list(dict.fromkeys(filter(None, named)))

    def date(self, ordinal: int) -> Date:
        year = self._year_of(ordinal)
        span = year.spans[bisect_right(year.firsts, ordinal) - 1]
        month, nth = self.months[span.month], ordinal - year.starts[span.month]
        weekday = ""
        if self.weekdays and month.has_weekdays:
            opening = month.starts_on or self.first_weekday or self.weekdays[0]
            gone = nth if month.starts_on else nth + year.week_days[span.month]
            weekday = self.weekdays[(self.weekdays.index(opening) + gone) % len(self.weekdays)]
        era = self.era_of(ordinal)
        name = self.all_eras[era].written(self.number_in(era, year.number))
        return Date(month.first + nth, month, year.number, name, span.season, weekday, not nth)

    def season(self, ordinal: int) -> str:
        return self.span(ordinal).season

    def span(self, ordinal: int) -> Span:
        year = self._year_of(ordinal)
        return year.spans[bisect_right(year.firsts, ordinal) - 1]

    def spans(self, ordinal: int) -> Iterator[Span]:
        """Two years of them, from the one that holds this day."""
        span = self.span(ordinal)
        end = span.first + 2 * self.year_length
        while span.first < end:
            yield span
            span = self.span(span.until)

    def days_of(self, month: Month, year: int) -> range:
        """The ordinals of that month in that year, which may be none."""
        starts, n = self._year(year).starts, self._places[month.name]
        return range(starts[n], starts[n + 1])

    def has_in(self, month: Month, year: int) -> int:
        """How many days that month has in that year."""
        rule = self._rules[self._places[month.name]]
        return (month.leap_days or 0) if rule and rule.holds(year) else month.days

    def years_between(self, earlier: int, later: int) -> int:
        """Whole ones, as an age is counted."""
        if not self.has_leap_years:
            return (later - earlier) // self._common_year
        years = self._year_of(later).number - self._year_of(earlier).number
        return years - (earlier > self.years_before(later, years))

    def years_before(self, ordinal: int, years: int) -> int:
        """The same date so many years earlier, or the day before it if that year had none."""
        if not self.has_leap_years:
            return ordinal - years * self._common_year
        now = self._year_of(ordinal)
        then, n = self._year(now.number - years), bisect_right(now.starts, ordinal) - 1
        return min(then.starts[n] + ordinal - now.starts[n], then.starts[n + 1] - 1)

    # ---- Eras, each known by its place among `all_eras`

    @cached_property
    def all_eras(self) -> tuple[Era, ...]:
        from_the_first = self.eras and not self.eras[0].begins
        return self.eras if from_the_first else (Era(self.era), *self.eras)

    def era_of(self, ordinal: int) -> int:
        return bisect_right(self.era_starts, ordinal)

    @cached_property
    def era_starts(self) -> list[int]:
        """Of all but the first."""
        parts = (era.begins.rpartition(" ") for era in self.all_eras[1:])
        return [self._falls(day, self._year(self.counted(int(n))).starts) for day, _, n in parts]

    def number_in(self, era: int, year: int) -> int:
        """What that era calls the year."""
        if (counting := self._countings[era]) is None:
            return year if year > 0 or self.year_zero else year - 1
        step, zero = counting
        return step * (year - zero)

    def counted(self, number: int, era: int | None = None) -> int:
        """The year that goes by that number: in an era, or else in the count that runs on."""
        if era is None or (counting := self._countings[era]) is None:
            return number if number > 0 or self.year_zero else number + 1
        step, zero = counting
        return zero + step * number

    @cached_property
    def _countings(self) -> list[tuple[int, int] | None]:
        """For each era that has numbers of its own, which way they go and from what year."""
        years = [self._year_of(start).number for start in self.era_starts]
        found: list[tuple[int, int] | None] = []
        going_on = None
        for n, era in enumerate(self.all_eras):
            if era.first_year is not None and n:
                going_on = (1, years[n - 1] - era.first_year)
            if era.backwards and n < len(years):
                found.append((-1, self._year_of(self.era_starts[n] - 1).number + 1))
            else:
                found.append(going_on)
        return found

    # ---- Laying out a year

    @cached_property
    def _common_year(self) -> int:
        return sum(month.days for month in self.months)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {month.name: n for n, month in enumerate(self.months)}

    @cached_property
    def _rules(self) -> list[LeapRule | None]:
        return [
            None if month.leap_days is None else leap_rule(month.leap or self.leap)
            for month in self.months
        ]

    @cached_property
    def _added(self) -> Counter[LeapRule]:
        """The days that each rule adds to its leap years."""
        return self._added_to([True] * len(self.months))

    def _added_to(self, counts: list[bool]) -> Counter[LeapRule]:
        added: Counter[LeapRule] = Counter()
        for month, rule, counted in zip(self.months, self._rules, counts, strict=True):
            if rule and counted:
                added[rule] += (month.leap_days or 0) - month.days
        return added

    def _start_of(self, year: int) -> int:
        leaps = sum(days * rule.before(year) for rule, days in self._added.items())
        return (year - 1) * self._common_year + leaps

    def week_days_before(self, year: int) -> int:
        """How many days with a weekday lie between the start of year 1 and of this one."""
        counts = [month.has_weekdays for month in self.months]
        leaps = sum(days * rule.before(year) for rule, days in self._added_to(counts).items())
        return (year - 1) * sum(month.days for month in self.months if month.has_weekdays) + leaps

    @cached_property
    def _years(self) -> dict[int, _Year]:
        return {}

    def _year_of(self, ordinal: int) -> _Year:
        guess = int(ordinal // self.mean_year) + 1
        for number in (guess, guess - 1, guess + 1):
            year = self._year(number)
            if year.starts[0] <= ordinal < year.starts[-1]:
                return year
        # Years of very different lengths. None is shorter than a day.
        numbers = range(-abs(ordinal), abs(ordinal) + 2)
        return self._year(numbers[bisect_right(numbers, ordinal, key=self._start_of) - 1])

    def _year(self, number: int) -> _Year:
        if (year := self._years.get(number)) is None:
            lengths = [self.has_in(month, number) for month in self.months]
            starts = list(accumulate(lengths, initial=self._start_of(number)))
            in_weeks = (n * it.has_weekdays for n, it in zip(lengths, self.months, strict=True))
            week_days = list(accumulate(in_weeks, initial=self.week_days_before(number)))
            spans = self._spans(starts)
            year = _Year(number, starts, week_days, spans, [span.first for span in spans])
            self._years[number] = year
        return year

    def _spans(self, starts: list[int]) -> list[Span]:
        """Where seasons have dates, a month that names none goes on in the one before."""
        months = {starts[n]: n for n in range(len(self.months)) if starts[n] < starts[n + 1]}
        turns = {day: self.months[n].season for day, n in months.items()}
        dated = [(day, name) for name, days in self.seasons.items() for day in days]
        if dated:
            turns = {day: name for day, name in turns.items() if name}
            turns |= {min(self._falls(day, starts), starts[-1] - 1): name for day, name in dated}
        firsts, spans = sorted(months.keys() | turns.keys()), []
        month, season = 0, turns[max(turns)]
        for first, until in zip(firsts, [*firsts[1:], starts[-1]], strict=True):
            month, season = months.get(first, month), turns.get(first, season)
            spans.append(Span(first, until, month, season))
        return spans

    def _falls(self, day: str, starts: list[int]) -> int:
        """The ordinal of "20 Thaw" in a year, or of the next day that this year has."""
        number, _, name = day.partition(" ")
        n = self._places[name]
        return min(starts[n] + int(number) - self.months[n].first, starts[n + 1])
