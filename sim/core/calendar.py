"""The GM's months, and the date of each day of a run."""

import attrs


@attrs.frozen
class Month:
    name: str
    days: int
    season: str = ""


@attrs.frozen
class Date:
    day: int
    month: Month
    year: int

    def __str__(self) -> str:
        return f"{self.day} {self.month.name} {self.year}"


@attrs.frozen
class Calendar:
    """Dates are counted as ordinals: 0 is the first day of year 1."""

    months: tuple[Month, ...]

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, ordinal: int) -> Date:
        years, day = divmod(ordinal, self.year_length)
        for month in self.months:
            if day < month.days:
                break
            day -= month.days
        return Date(day + 1, month, years + 1)

    def ordinal(self, date: Date) -> int:
        earlier = self.months[: self.months.index(date.month)]
        return (date.year - 1) * self.year_length + sum(m.days for m in earlier) + date.day - 1
