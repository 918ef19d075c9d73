"""Fantasy-Calendar's exports."""

import re
from itertools import accumulate
from math import ceil

import attrs

from sim.core.calendar import YEAR, Calendar, Era, Month
from sim.core.errors import Refusal
from sim.core.leap import CYCLE, leap_rule
from sim.scenario.checks import calendars
from sim.scenario.imports.exported import Imported, Node
from sim.scenario.model import limits

_FIELD = re.compile(r"\{\{ ?(\w+) ?\}\}")


def read_fantasy_calendar(file: Node) -> Imported:
    found, static = Imported(), file["static_data"]
    data, year_zero = static["year_data"], bool(static["settings"]["year_zero_exists"])
    week = [found.name(each.text(), "weekday") for each in data["global_week"].each()]
    spans = data["timespans"].each(limits.ENTRIES)
    if not spans:
        raise data["timespans"].fault("There are no months.")
    leap_days: list[list[Node]] = [[] for _ in spans]
    for each in data["leap_days"].each(limits.ENTRIES):
        leap_days[each["timespan"].whole(0, len(spans) - 1)].append(each)
    opening = week[0] if week and data["overflow"].value is False else ""
    own = [_month(span, opening, found) for span in spans]
    groups = [_with_leap_days(*pair, found) for pair in zip(own, leap_days, strict=True)]
    months = tuple(month for group in groups for month in group if month.longest)
    found.keys = {"months": months, "weekdays": week, "year_zero": year_zero}
    plain = Calendar(months, weekdays=tuple(week), year_zero=year_zero)
    if faults := calendars.faults(plain):
        raise data["timespans"].fault(faults[0][1])

    def day_of(date: Node, year: int) -> int:
        """Its `day` counts the leap days of the month, too."""
        group = groups[date["timespan"].whole(0, len(spans) - 1, 0)]
        days = [plain.days_of(month, year) for month in group if month.longest]
        nth = date["day"].whole(0, limits.DAYS, 1) - 1
        if not days or nth >= max(1, sum(month.longest for month in group)):
            raise date["day"].fault("Its month has no such day.")
        return days[0].start + max(0, nth)

    def ordinal(date: Node) -> int:
        return day_of(date, plain.counted(date["year"].whole(-limits.YEARS, limits.YEARS, 1)))

    today = ordinal(file["dynamic_data"])
    dated = [(ordinal(e["date"]), e) for e in static["eras"].each() if not _is_first(e)]
    firsts = [(None, era) for era in static["eras"].each() if _is_first(era)][:1]
    eras = [*firsts, *sorted(dict(dated).items())]
    found.keys["eras"] = _eras(eras, plain, found)
    found.today = str(attrs.evolve(plain, eras=found.keys["eras"]).date(today))
    found.plain_today = str(plain.date(today))
    if week:
        first = data["first_day"].whole(0, limits.COUNT, 1) - 1
        first -= plain.week_days_before(0 if year_zero else 1)
        first -= sum(_cut_off(plain, day) for day, era in dated if _ends_year(era) and day < today)
        found.keys["first_weekday"] = week[first % len(week)]
    seasons, year = static["seasons"]["data"].each(), plain.date(today).year
    if static["seasons"]["global_settings"]["periodic_seasons"].value is False:
        starts = [day_of(season, year) for season in seasons]
    else:
        starts = _periodic(static["seasons"], plain, today, found)
    found.keys["seasons"] = {}
    for day, season in dict(zip(starts, seasons, strict=False)).items():
        name = season["name"].text() or "season"
        found.keys["seasons"].setdefault(name, []).append(plain.date(day).numbered)
    found.leave_named("moon", static["moons"])
    if static["clock"]["enabled"]:
        found.left_out.append("the time of day")
    if static["seasons"]["global_settings"]["enable_weather"] or static["seasons"]["locations"]:
        found.left_out.append("its weather")
    found.leave_counted("cycle", static["cycles"]["data"].size())
    found.leave_counted("event", file["events"].size() + static["event_data"]["events"].size())
    return found


def _month(span: Node, opening: str, found: Imported) -> Month:
    name, days = found.name(span["name"].text(), "month"), span["length"].whole(0, limits.DAYS)
    festival = span["type"].text() == "intercalary"
    month = Month(name, days, festival=festival, starts_on="" if festival else opening)
    if span["week"]:
        found.changed.append(f"{name} has a week of its own. It is given the common one.")
    if not days:
        found.left_out.append(f"{name}, which has no days")
    if days and span["interval"].whole(0, CYCLE, 1) > 1:
        return attrs.evolve(month, days=0, leap_days=days, leap=_rule(span))
    return month


def _rule(entry: Node) -> str:
    """In our words. There, "+" marks a number that takes no notice of the offset."""
    offset, terms = entry["offset"].whole(-limits.YEARS, limits.YEARS, 0), []
    for term in (entry["interval"].text() or "1").replace(" ", "").split(","):
        if not (found := re.fullmatch(r"([!+]{0,2})0*([1-9]\d{0,8})", term)):
            raise entry["interval"].wrong('an interval such as "400,!100,4"')
        shift = 0 if "+" in found[1] else offset % int(found[2])
        unless = "!" if "!" in found[1] else ""
        terms.append(f"{unless}{found[2]}+{shift}" if shift else f"{unless}{found[2]}")
    try:
        leap_rule(rule := ", ".join(reversed(terms)))
    except Refusal as refusal:
        raise entry["interval"].fault(refusal.what) from None
    return rule


def _with_leap_days(month: Month, leap_days: list[Node], found: Imported) -> list[Month]:
    """The month, and beside it those of its leap days that stand by themselves."""
    before, after, now_and_then = [], [], bool(month.leap)
    for entry in leap_days:
        typed, rule = entry["name"].text() or "Leap Day", _rule(entry)
        if now_and_then:
            found.changed.append(
                f"{typed} is left out: it is a leap day of {month.name}, which itself comes only "
                "in some years. Check the weekday."
            )
            continue
        if entry["adds_week_day"]:
            found.changed.append(f"{typed} adds a weekday of its own. It is given a common one.")
        if not entry["intercalary"] and month.leap in ("", rule):
            month = attrs.evolve(month, leap=rule, leap_days=month.longest + 1)
            continue
        name, at = found.name(typed, "month"), entry["day"].whole(0, limits.COUNT, 0)
        in_week = not entry["intercalary"] and not month.festival
        day = Month(name, 0, leap_days=1, leap=rule, festival=True, in_week=in_week)
        day = attrs.evolve(day, days=1, leap_days=None, leap="") if rule == "1" else day
        if entry["intercalary"] and not at:
            before.append(day)
            continue
        after.append(day)
        if not entry["intercalary"] or at < month.days:
            found.changed.append(f"{name} lies within {month.name}. Here it follows that month.")
    return [*before, month, *after]


def _is_first(era: Node) -> bool:
    return bool(era["settings"]["starting_era"])


def _ends_year(era: Node) -> bool:
    return bool(era["settings"]["ends_year"])


def _cut_off(plain: Calendar, day: int) -> int:
    """The days with a weekday that a year loses when an era ends it on this day."""
    months = (plain.days_of(it, plain.date(day).year) for it in plain.months if it.has_weekdays)
    return sum(len(range(max(days.start, day + 1), days.stop)) for days in months)


def _eras(eras: list[tuple[int | None, Node]], plain: Calendar, found: Imported) -> tuple[Era, ...]:
    made: dict[int | None, Era] = {}
    for day, entry in eras:
        title = entry["name"].text()
        written = entry["formatting"].text() or entry["format"].text()
        name = found.name(_era_name(written, title), "era")
        if day is None:
            made[day] = Era(name, backwards="abs_" in written and len(eras) > 1)
            continue
        if _ends_year(entry):
            date = plain.date(day)
            found.changed.append(
                f"The era {title} cuts a year short on {date}. Here that year runs to its end, "
                "and the era begins with the next."
            )
            day = plain.days_of(plain.months[-1], date.year).stop
        date, first = plain.date(day), 0 if plain.year_zero else 1
        begins = f"{date.numbered} {date.year_name}"
        made[day] = Era(name, begins, first if entry["settings"]["restart"] else None)
    return tuple(made[day] for day in sorted(made, key=lambda day: (day is not None, day or 0)))


def _era_name(written: str, title: str) -> str:
    """From "Year {{year}} - A.D.", "AD"."""
    written = re.sub(r"\b(?:[A-Z]\.){2,}", lambda it: it[0].replace(".", ""), written)
    parts = _FIELD.sub(lambda it: title if it[1] == "era_name" else "\0", written).split("\0")
    if len(parts) != 2 or "nth" in written:
        return title
    before = re.sub(r"(?i)^(era )?year ?$", "", parts[0])
    after = re.sub(r"^ ?[-–,] ", " ", parts[1])
    return (f"{before}{YEAR}{after}" if before else after.strip()) or title


def _periodic(seasons: Node, plain: Calendar, today: int, found: Imported) -> list[int]:
    """When each begins, in the round of them that holds today."""
    entries = seasons["data"].each()
    lengths = [it["transition_length"].number() + it["duration"].number() for it in entries]
    if not entries:
        return []
    if min(lengths) < 1:
        found.left_out.append("the seasons, which have no length")
        return []
    whole = sum(lengths)
    if abs(whole - plain.mean_year) > 1:
        found.changed.append(
            f"The seasons are left out: they come round in {whole:g} days, and the year in "
            f"{plain.mean_year:g}. Give them dates, as `seasons` under [calendar]."
        )
        return []
    epoch = plain.days_of(plain.months[0], 0 if plain.year_zero else 1).start
    opening = today - (today - epoch - seasons["global_settings"]["season_offset"].number()) % whole
    found.changed.append("The seasons go by their lengths. Here each keeps the date it has now.")
    return [ceil(day) for day in accumulate(lengths[:-1], initial=opening)]
