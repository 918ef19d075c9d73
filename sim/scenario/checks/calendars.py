"""Whether a calendar holds together, and the same calendar with each name spelt one way."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from sim.core import dates
from sim.core.calendar import YEAR, Calendar, Era
from sim.core.errors import Refusal
from sim.core.leap import leap_rule
from sim.core.matching import either, find, fold, match, unknown
from sim.core.notices import Notice
from sim.scenario.model import limits
from sim.scenario.model.inline import as_toml
from sim.scenario.toml.faults import Fault

_ALIASES = {"fall": "autumn", "autumn": "fall"}


def faults(calendar: Calendar) -> list[Fault]:
    """Each stage leans on those before it."""
    for stage in (_sizes, _months, _leaps, _week, _dates, _eras):
        if found := [(("calendar", *path), text) for path, text in stage(calendar)]:
            return found
    return []


def _sizes(it: Calendar) -> Iterator[Fault]:
    longest = sum(month.longest for month in it.months)
    if not 1 <= len(it.months) <= limits.ENTRIES or longest > limits.DAYS:
        limit = f"1 to {limits.ENTRIES:,} months, and {limits.DAYS:,} days"
        yield ("months",), f"A year is limited to {limit}."
    sizes = {"weekdays": len(it.weekdays), "eras": len(it.eras)}
    for key, size in (sizes | {"seasons": sum(map(len, it.seasons.values()))}).items():
        if size > limits.IN_CALENDAR:
            yield (key,), f"There are {size:,} of these, past the limit of {limits.IN_CALENDAR}."


def _months(it: Calendar) -> Iterator[Fault]:
    seen = {""}
    for n, month in enumerate(it.months):
        if fold(month.name) in seen:
            yield ("months", n), "Each month needs a name of its own."
        seen.add(fold(month.name))
        if not month.longest:
            yield ("months", n, "days"), 'This must be 1 or more, unless it has "leap_days".'
    if not any(month.days and month.leap_days != 0 for month in it.months):
        yield ("months",), "A year needs a month that is there in every year."


def _leaps(it: Calendar) -> Iterator[Fault]:
    rules: dict[str, tuple[str | int, ...]] = {it.leap: ("leap",)} if it.leap else {}
    for n, month in enumerate(it.months):
        if month.leap:
            rules.setdefault(month.leap, ("months", n, "leap"))
        if month.leap_days is not None and not (month.leap or it.leap):
            mend = 'Say which they are under [calendar], as leap = "4".'
            yield ("months", n, "leap_days"), f"No year is a leap year. {mend}"
        if month.leap and month.leap_days is None:
            yield ("months", n, "leap"), 'Give the month "leap_days": its length in those years.'
    if it.leap and all(month.leap_days is None for month in it.months):
        yield ("leap",), 'Give a month "leap_days": its length in a leap year.'
    if len(rules) > limits.LEAP_RULES:
        yield ("months",), f"A calendar is limited to {limits.LEAP_RULES} different leap rules."
        return
    for rule, path in rules.items():
        try:
            leap_rule(rule)
        except Refusal as refusal:
            yield path, str(refusal)


def _week(it: Calendar) -> Iterator[Fault]:
    named: list[Fault] = [(("first_weekday",), it.first_weekday)]
    named += [(("months", n, "starts_on"), month.starts_on) for n, month in enumerate(it.months)]
    for path, name in named:
        if name and not find(name, it.weekdays):
            yield path, unknown(name, it.weekdays, "weekday")


def _dates(it: Calendar) -> Iterator[Fault]:
    plain, taken = Calendar(it.months, it.leap, year_zero=it.year_zero), dict[str, str]()
    for name, days in it.seasons.items():
        for day in days:
            try:
                if (other := taken.setdefault(_day(day, plain), name)) != name:
                    raise Refusal(f'"{other}" begins on that day too. Give each its own.')
            except Refusal as refusal:
                yield ("seasons", name), str(refusal)
    for n, era in enumerate(it.eras):
        try:
            if not _beginning(era, plain) and (n or it.era):
                raise Refusal('Say when it begins, as begins = "800". Only the first need not.')
        except Refusal as refusal:
            yield ("eras", n, "begins"), str(refusal)


def _eras(it: Calendar) -> Iterator[Fault]:
    starts = tidied(it).era_starts
    for n, era in enumerate(it.eras):
        nth = n - len(it.eras) + len(starts)
        if nth > 0 and starts[nth] <= starts[nth - 1]:
            yield ("eras", n, "begins"), "List the eras in the order in which they begin."
        if era.backwards and n == len(it.eras) - 1:
            yield ("eras", n, "backwards"), "Its years need a later era to count down to."
        if era.first_year is not None and not era.begins:
            yield ("eras", n, "first_year"), 'Say when that year is, as begins = "800".'
        if not era.name or fold(era.name) in [fold(it.era), *(fold(e.name) for e in it.eras[:n])]:
            yield ("eras", n), "Each era needs a name of its own."


def _day(typed: str, plain: Calendar) -> str:
    """As "20 Thaw". A month by itself is its first day."""
    months = {month.name: month for month in plain.months}
    if name := find(typed, months):
        return f"{months[name].first} {name}"
    it = dates.written(typed, plain)
    if it.year:
        raise Refusal("A season begins on the same day each year. Leave out the year.")
    return f"{it.day} {it.month.name}"


def _beginning(era: Era, plain: Calendar) -> str:
    """As "1 Thaw 800". A year by itself is its first day."""
    if not era.begins:
        return ""
    if re.fullmatch(r"-?\d{1,9}", era.begins):
        if not int(era.begins) and not plain.year_zero:
            raise Refusal("There is no year 0. For one, say year_zero = true under [calendar].")
        day = plain.days_of(plain.months[0], plain.counted(int(era.begins))).start
    elif dates.written(era.begins, plain).year:
        day = dates.read_date(era.begins, plain)
    else:
        raise Refusal("Give the year too.")
    date = plain.date(day)
    return f"{date.numbered} {date.year_name}"


def tidied(it: Calendar, seasons: dict[str, str] | None = None) -> Calendar:
    """Of one with no faults. `seasons` are the scenario's, by their folded names."""
    plain, known = Calendar(it.months, it.leap, year_zero=it.year_zero), seasons or {}

    def season(name: str) -> str:
        return known.get(fold(name)) or known.get(_ALIASES.get(fold(name), ""), name)

    def weekday(name: str) -> str:
        return name and match(name, it.weekdays, "weekday")

    dated: dict[str, tuple[str, ...]] = {}
    for name, days in it.seasons.items():
        dated[season(name)] = (*dated.get(season(name), ()), *(_day(day, plain) for day in days))
    return attrs.evolve(
        it,
        months=tuple(
            attrs.evolve(month, season=season(month.season), starts_on=weekday(month.starts_on))
            for month in it.months
        ),
        first_weekday=weekday(it.first_weekday),
        seasons=dated,
        eras=tuple(attrs.evolve(era, begins=_beginning(era, plain)) for era in it.eras),
    )


def begun_on(it: Calendar, start_date: Any) -> Calendar:
    """With the era, the year 0 and the run of the week that only the first date speaks of."""
    try:
        date = dates.written(start_date, it) if isinstance(start_date, str) else None
        if date and date.year and not it.eras:
            number, era = dates.era_in(date.year)
            named = era.replace(YEAR, "")
            if not any(map(str.isdigit, named)) and named.isprintable() and len(era) < limits.NAME:
                it = attrs.evolve(it, era=it.era or era)
            it = attrs.evolve(it, year_zero=it.year_zero or not number)
        if date and date.weekday and not it.first_weekday and not date.month.starts_on:
            day = dates.read_date(f"{date.day} {date.month.name} {date.year}", it)
            if falls_on := it.date(day).weekday:
                turn = it.weekdays.index(date.weekday) - it.weekdays.index(falls_on)
                it = attrs.evolve(it, first_weekday=it.weekdays[turn])
    except Refusal:
        pass  # it is told when the date is read
    return it


def unmet_seasons(it: Calendar, seasons: list[str]) -> list[str]:
    """A note, if dates leave out some of the scenario's, as those of a file may."""
    never = [name for name in seasons if name not in it.season_names]
    if not never or not it.seasons:
        return []
    dated = {name: days[0] for name, days in it.seasons.items() if days}
    line = as_toml(dated | dict.fromkeys(never, "..."))
    told = f"The calendar gives no date for {either(never)}, which will never come."
    return [Notice(f"{told} Under [calendar], say when each season begins: seasons = {line}")]


def unknown_seasons(it: Calendar, seasons: list[str]) -> Iterator[Fault]:
    for n, month in enumerate(it.months if seasons else ()):
        if month.season and month.season not in seasons:
            yield ("calendar", "months", n, "season"), unknown(month.season, seasons, "season")
    for name, days in it.seasons.items() if seasons else ():
        if name not in seasons:
            mend = (
                f'Under [calendar], say when each begins: seasons = {{ "{seasons[0]}" = '
                f'"{days[0] if days else it.months[0].name}", ... }}'
            )
            yield ("calendar", "seasons", name), f"{unknown(name, seasons, 'season')} {mend}"
