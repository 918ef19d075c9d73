"""Simple Calendar's exports, of either version, and its presets."""

from typing import Any

from sim.core.calendar import YEAR, Calendar, Month
from sim.core.leap import CYCLE
from sim.core.matching import match, some
from sim.scenario.imports.exported import Imported, Node
from sim.scenario.model import limits

_VERSION_1 = {
    "months": "monthSettings", "weekdays": "weekdaySettings", "year": "yearSettings",
    "leapYear": "leapYearSettings", "seasons": "seasonSettings", "moons": "moonSettings",
    "time": "timeSettings",
}  # fmt: skip


def is_simple_calendar(file: Node) -> bool:
    return any(key in file.value for key in ("calendars", "calendar", "monthSettings", "months"))


def read_simple_calendar(file: Node, wanted: str) -> Imported:
    found, old = Imported(), "monthSettings" in file.value
    calendar = _chosen(file, wanted, found)

    def part(key: str) -> Node:
        return calendar[_VERSION_1[key] if old else key]

    entries, year = part("months").each(limits.ENTRIES), part("year")
    if not entries:
        raise part("months").fault("There are no months.")
    leap, week = _leap(part("leapYear")), _week(part("weekdays"), year, found)
    months = [_month(entry, leap, week, found) for entry in entries]

    def day_of(month: Node, day: Node) -> str:
        """Version 1 goes by their numbers, and version 2 by their places, from 0."""
        numbers = [entry["numericRepresentation"].value for entry in entries]
        if old and month.value in numbers:
            its = months[numbers.index(month.value)]
        else:
            first = 1 if old else 0
            its = months[month.whole(first, first + len(months) - 1) - first]
        return f"{day.whole(0, limits.DAYS) + (0 if old else its.first)} {its.name}"

    seasons: dict[str, list[str]] = {}
    for season in part("seasons").each():
        begins = day_of(season["startingMonth"], season["startingDay"])
        seasons.setdefault(season["name"].text() or "season", []).append(begins)
    kept = tuple(month for month in months if month.longest)
    if empty := [month.name for month in months if not month.longest]:
        found.left_out.append(f"what has no days ({some(empty, 5)})")
    if all(month.leap_days is None for month in kept):
        leap = ""
    prefix, postfix = year["prefix"].text(), year["postfix"].text()
    era = f"{prefix} {YEAR} {postfix}".strip() if prefix else postfix
    keys: dict[str, Any] = {"months": kept, "leap": leap, "seasons": seasons, "era": era}
    found.keys = keys | {"weekdays": week, "year_zero": True}
    if week and kept:
        zero = year["yearZero"].whole(-limits.YEARS, limits.YEARS, 0)
        first = year["firstWeekday"].whole(0, limits.COUNT, 0)
        gone = Calendar(kept, leap).week_days_before(zero)
        found.keys["first_weekday"] = week[(first - gone) % len(week)]
    if today := calendar["currentDate"]:
        number = today["year"].whole(-limits.YEARS, limits.YEARS)
        found.today = f"{day_of(today['month'], today['day'])} {number}"
    found.leave_named("moon", part("moons"))
    if part("time"):
        found.left_out.append("the time of day")
    if year["yearNames"]:
        found.left_out.append("the names of the years")
    notes = file["notes"]
    by_calendar = notes.value.values() if isinstance(notes.value, dict) else [notes.value]
    found.leave_counted("note", sum(Node(each).size() for each in by_calendar))
    return found


def _chosen(file: Node, wanted: str, found: Imported) -> Node:
    if "calendars" not in file.value:
        return file["calendar"] if "calendar" in file.value else file
    listed = file["calendars"].each()
    if not listed:
        raise file["calendars"].fault("There are none.")
    calendars = {each["name"].text(): each for each in reversed(listed)}
    name = match(wanted, calendars, "calendar") if wanted else listed[0]["name"].text()
    if not wanted and (others := [each for each in calendars if each != name]):
        found.changed.append(
            f'Its first calendar, "{name}", is used, and not {some(others, 5)}. For another, say '
            f'name = "{others[0]}" under [calendar].'
        )
    return calendars[name]


def _leap(settings: Node) -> str:
    rule = settings["rule"].text()
    if rule == "custom":
        return str(settings["customMod"].whole(0, CYCLE, 0) or "")
    if rule not in ("", "none", "gregorian"):
        raise settings["rule"].wrong('"none", "gregorian" or "custom"')
    return "4, !100, 400" if rule == "gregorian" else ""


def _week(weekdays: Node, year: Node, found: Imported) -> list[str]:
    if year["showWeekdayHeadings"].value is False and weekdays:
        found.left_out.append("the weekdays, which it hides")
        return []
    return [found.name(each["name"].text(), "weekday") for each in weekdays.each()]


def _month(entry: Node, leap: str, week: list[str], found: Imported) -> Month:
    days = entry["numberOfDays"].whole(0, limits.DAYS)
    leap_days = entry["numberOfLeapYearDays"].whole(0, limits.DAYS, days) if leap else days
    opening = entry["startingWeekday"].whole(0, limits.COUNT, 0)
    offset = entry["numericRepresentationOffset"].whole(-1, limits.DAYS, 0)
    return Month(
        found.name(entry["name"].text(), "month"),
        days,
        leap_days=None if leap_days == days else leap_days,
        festival=bool(entry["intercalary"]),
        in_week=bool(entry["intercalary"] and entry["intercalaryInclude"]),
        starts_on=week[(opening - 1) % len(week)] if opening and week else "",
        counts_from=1 + offset if offset else None,
    )
