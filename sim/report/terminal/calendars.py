"""How a calendar was understood, for `check`."""

from collections.abc import Iterator

from sim.core.calendar import Calendar, Month
from sim.core.matching import some

_LISTED = 40


def calendar_lines(it: Calendar) -> Iterator[str]:
    """Nothing for one that is only a row of months."""
    if it == Calendar(tuple(Month(month.name, month.days, month.season) for month in it.months)):
        return
    days = f"{it.mean_year:.4f}".rstrip("0").rstrip(".")
    yield f"A year of {days} days: {some([_month(month) for month in it.months], _LISTED)}"
    rules: dict[str, list[str]] = {}
    for month in it.months:
        if month.leap_days is not None:
            rules.setdefault(month.leap or it.leap, []).append(month.name)
    for rule, names in rules.items():
        yield f'Leap years go by "{rule}", for {some(names)}'
    if it.weekdays:
        yield f"Week: {some(list(it.weekdays), _LISTED)}"
    if it.seasons:
        seasons = [f"{name} from {' and '.join(days)}" for name, days in it.seasons.items()]
        yield f"Seasons: {some(seasons)}"
    if it.eras:
        names = [era.bare_name or "none" for era in it.all_eras]
        begun = zip(names[1:], it.era_starts, strict=True)
        yield f"Eras: {some([names[0], *(f'{name} from {it.date(day)}' for name, day in begun)])}"


def _month(month: Month) -> str:
    days = f"{month.days}" if month.leap_days is None else f"{month.days} or {month.leap_days}"
    return f"{month.name} ({days}{', a festival' if month.festival else ''})"
