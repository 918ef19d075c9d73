"""Reading dates as they are written: "Moonday, the 9th of Rimewake, 804 AF" or "Lanternday"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sim.core.calendar import YEAR, Calendar, Month
from sim.core.errors import Refusal
from sim.core.leap import CYCLE
from sim.core.matching import either, find, fold, match, spelt
from sim.core.numerals import SPELT

LONGEST = 700  # characters: a weekday, a month and an era, each with the longest of names
_TH = r"(?:st|nd|rd|th|\.)?"
_BEFORE = re.compile(rf"(?:the )?(?:(\d{{1,9}}){_TH} ?(?:day )?(?:of )?(?:the )?)?", re.I)
_DAY_AFTER = re.compile(rf" (?:the )?(\d{{1,9}}){_TH}(?=[ ,]|$)(.*)", re.I)
_ANY_MONTH = (
    re.compile(rf"((?:the )?\d{{1,9}}{_TH} (?:of )?)(.+?)((?:,? (?:year )?-?\d.*)?)", re.I),
    re.compile(r"()([^\d,]+?)((?:,? (?:year )?-?\d.*)?)", re.I),
)
_NUMBER = re.compile(r"(?:(?<![^ ,])[-−])?(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?!\d)")
_IN_NUMBERS = re.compile(r"(\d{3,9})-(\d\d?)-(\d\d?)")
_WITH_INITIALS = re.compile(r"\d+ ?(?:[A-Z]\.?){2,4}")  # an era's, though maybe not one of ours
_FILLERS = ("in", "of", "the", "year", "st", "nd", "rd", "th")
_AGO = re.compile(r"(\w{1,9}) (day|week)s? (?:ago|back)")
_DAYS_BACK = {"today": 0, "yesterday": 1, "the day before yesterday": 2, "last week": 7}


class Written(NamedTuple):
    """The parts of a date, not yet held against the calendar."""

    weekday: str
    day: int
    month: Month
    year: str  # with its era; or nothing


def read_date(text: str, calendar: Calendar, today: int | None = None, past: bool = False) -> int:
    """Its ordinal. With no year it is the first from `today` on, or the last if it is `past`."""
    start, step = today or 0, -1 if past else 1
    if weekday := find(text, calendar.weekdays):
        days = range(start, start + step * 2 * calendar.year_length, step)
        if (day := next((d for d in days if calendar.date(d).weekday == weekday), None)) is None:
            raise Refusal(f"No day of this calendar is a {weekday}.")
        return day
    it = written(text, calendar)
    ordinal = _in_year(it, calendar, today) if it.year else _nearest(it, calendar, start, step)
    if it.weekday not in ("", (date := calendar.date(ordinal)).weekday):
        real = f"is a {date.weekday}" if date.weekday else "is outside the week"
        raise Refusal(
            f"{date} {real}, not a {it.weekday}.", mend="Change or leave out the weekday."
        )
    return ordinal


def days_ago(text: str, calendar: Calendar) -> int | None:
    """How far back "yesterday" or "two weeks ago" is. None for other words, and for a date."""
    if is_date(text, calendar):
        return None
    if found := _AGO.fullmatch(fold(text)):
        count = int(found[1]) if found[1].isdecimal() else SPELT.get(found[1])
        return None if count is None else count * (7 if found[2] == "week" else 1)
    return _DAYS_BACK.get(fold(text))


def written(text: str, calendar: Calendar) -> Written:
    typed = " ".join(text.split())
    if found := _IN_NUMBERS.fullmatch(typed):
        months = [month for month in calendar.months if not month.festival]
        if not 1 <= int(found[2]) <= len(months):
            raise Refusal(f'The months are 1 to {len(months)}, so there is no "{typed}".')
        return _checked(Written("", int(found[3]), months[int(found[2]) - 1], found[1]), typed)
    if len(typed) <= LONGEST:
        if it := exactly(typed, calendar):
            return _checked(it, typed)
        weekday, rest = [*_weekdays(typed, calendar)][-1]
        for pattern in _ANY_MONTH:
            if found := pattern.fullmatch(rest):
                named = {month.name: month for month in calendar.months}
                month = named[match(found[2], named, "month")]
                if it := _around(weekday, found[1], month, found[3]):
                    return _checked(it, typed)
    raise Refusal(f'This must be {wanted(calendar)}, not "{typed[:60]}".')


def wanted(calendar: Calendar) -> str:
    example = calendar.date(calendar.days_of(calendar.months[0], 412).start)
    return f'a date in the scenario\'s calendar, such as "{example}"'


def exactly(typed: str, calendar: Calendar) -> Written | None:
    """Its parts, if it names a month or a festival in full and is otherwise like a date."""
    months = [month for month in calendar.months if fold(month.name) in fold(typed)]
    for weekday, rest in _weekdays(typed, calendar):
        for month in sorted(months, key=lambda month: -len(month.name)):
            name = r"\s+".join(map(re.escape, month.name.split()))
            for found in re.finditer(rf"(?<![^\W\d]){name}(?!\w)", rest, re.I):
                if it := _around(weekday, rest[: found.start()], month, rest[found.end() :]):
                    return it
    return None


def is_date(typed: str, calendar: Calendar) -> bool:
    """Whether these words are a date and no more, be there such a day or not."""
    if find(typed, calendar.weekdays) or _IN_NUMBERS.fullmatch(typed):
        return True
    if (it := exactly(typed, calendar)) is None:
        return False
    return not it.year or any(_years(it.year, calendar)) or bool(_WITH_INITIALS.fullmatch(it.year))


def era_in(year: str) -> tuple[int, str]:
    """The number in "804 AF" or "AC 1000", and the era as a calendar would name it."""
    found = max(_NUMBER.finditer(year), key=lambda each: len(each[0]))
    before, after = year[: found.start()].lstrip(", "), year[found.end() :]
    if not _letters(before):
        return _value(found), after.strip(", ") if _letters(after) else ""
    return _value(found), f"{before}{YEAR}{after}"


def _weekdays(typed: str, calendar: Calendar) -> Iterator[tuple[str, str]]:
    """The text whole, and then without the weekday that it begins with."""
    yield "", typed
    for weekday in sorted(calendar.weekdays, key=len):
        if fold(typed).startswith((f"{fold(weekday)} ", f"{fold(weekday)},")):
            yield weekday, typed[len(weekday) :].lstrip(", ")


def _around(weekday: str, before: str, month: Month, after: str) -> Written | None:
    if not (opening := _BEFORE.fullmatch(before)):
        return None
    day = None if opening[1] is None else int(opening[1])
    if day is None and not month.is_one_day and (found := _DAY_AFTER.fullmatch(after)):
        number = int(found[1])
        if not month.festival or (number < month.first + month.longest and _is_year(found[2])):
            day, after = number, found[2]
    if (day is None and not month.festival) or not _is_year(after):
        return None
    return Written(weekday, month.first if day is None else day, month, after.strip(", "))


def _is_year(text: str) -> bool:
    return not text or bool(_NUMBER.search(text))


def _checked(it: Written, typed: str) -> Written:
    month = it.month
    if not 0 <= it.day - month.first < month.longest:
        last = month.first + month.longest - 1
        has = "is one day" if month.is_one_day else f"has days {month.first} to {last}"
        raise Refusal(f'{month.name} {has}, so there is no "{typed[:60]}".')
    return it


def _letters(text: str) -> str:
    """What "A.F." and "of the AF" share."""
    return "".join(word for word in spelt(text) if word not in _FILLERS)


def _value(found: re.Match[str]) -> int:
    return int(found[0].replace(",", "").replace("−", "-"))


def _years(text: str, calendar: Calendar) -> Iterator[tuple[int, list[int], bool]]:
    """Each number that may be the year's, the eras that it may be of, and if one is named."""
    names = [_letters(era.name.replace(YEAR, " ")) for era in calendar.all_eras]
    for found in _NUMBER.finditer(text):
        rest = _letters(f"{text[: found.start()]} {text[found.end() :]}")
        if eras := [n for n, name in enumerate(names) if rest in ("", name)]:
            yield _value(found), eras, bool(rest)


def _in_year(it: Written, calendar: Calendar, today: int | None) -> int:
    names = [era.bare_name for era in calendar.all_eras]
    if (year := next(_years(it.year, calendar), None)) is None:
        typed = era_in(it.year)[1]
        mend = f"Choose from {either(filter(None, names))}."
        if not any(names):
            mend = f'Leave it out, or say era = "{typed}" under [calendar].'
        raise Refusal(f'The calendar has no era "{typed.replace(YEAR, "").strip()}".', mend=mend)
    number, eras, named = year
    nth, found, lacking = it.day - it.month.first, {}, None
    for era in eras:
        counted = calendar.counted(number, era)
        days = calendar.days_of(it.month, counted)
        inside = calendar.era_of(days.start + min(nth, len(days))) == era
        if inside and calendar.number_in(era, counted) == number:
            if nth < len(days):
                found[era] = days[nth]
            else:
                lacking = calendar.all_eras[era].written(number)
    if not found:
        raise _no_such_day(it, calendar, number, lacking)
    likely = [] if today is None else [calendar.era_of(today)]
    likely += [era for era in found if not names[era] and not named]
    if (chosen := next((era for era in likely if era in found), None)) is not None:
        return found[chosen]
    if len(found) > 1:
        dates = either(str(calendar.date(day)) for day in found.values())
        raise Refusal(f"That could be {dates}.", mend="Name the era.")
    return next(iter(found.values()))


def _no_such_day(it: Written, calendar: Calendar, number: int, year: str | None) -> Refusal:
    day = it.month.name if it.month.is_one_day else f"{it.day} {it.month.name}"
    if year:
        rule = f'its leap rule is "{it.month.leap or calendar.leap}"'
        return Refusal(f"There is no {day} in {year}: {rule}.")
    if not number and not calendar.eras:
        return Refusal(
            "There is no year 0.", mend="For one, say year_zero = true under [calendar]."
        )
    firsts = [str(calendar.date(start)) for start in calendar.era_starts[:12]]
    return Refusal(f"No era has a {day} {it.year}. The eras begin on {', '.join(firsts)}.")


def _nearest(it: Written, calendar: Calendar, start: int, step: int) -> int:
    year, nth = calendar.date(start).year, it.day - it.month.first
    for number in range(year, year + step * (CYCLE + 1), step):
        if nth < calendar.has_in(it.month, number):
            day = calendar.days_of(it.month, number)[nth]
            if (day - start) * step >= 0:
                return day
    raise Refusal(f"No year has a {it.day} {it.month.name}.")
