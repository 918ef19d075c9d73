"""The day on which something happens, and words that may be about time."""

import re
from collections.abc import Iterator

from sim.campaign.lines.lexicon import Lexicon
from sim.campaign.lines.slots.base import Line, Reading, Slot
from sim.campaign.lines.slots.numbers import MONTH, UNITS, Days, read_count, read_days
from sim.campaign.lines.words import ARTICLES, is_count, joined
from sim.core.dates import is_date, read_date
from sim.core.errors import Refusal
from sim.core.matching import find
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario

TIMES = (
    "today", "tonight", "tomorrow", "yesterday", "until", "till", "next", "ago", "later", "soon",
    "awhile", "temporarily", "forever", "every", "daily",
)  # fmt: skip
_SPANS = (*UNITS, "month", "year", "season", "while", "bit", "time")
# After one of these, a day is not the one on which it happens: "until tomorrow", "by next week".
_RELATIVE = (
    "until", "till", "by", "before", "after", "from", "through", "since", "starting", "for", "to",
    "of", "on", "back", "returning", "returns", "recovers",
)  # fmt: skip


class When(Slot):
    """ "Tomorrow", "in 3 days", "on day 40" or "on 4 Mist". "Today" is the same as nothing."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        start = so_far.at + (line.bare(so_far.at) == ",")
        in_prose = start - 1 in so_far.loose and _is_relative(line, start)
        if "timed" in so_far.marks or (line.guessing and in_prose):
            return

        def timed(end: int, day: int | str | None, doubt: str = "") -> Reading:
            data = {} if day is None else {"day": day}
            return so_far.then(end + (line.bare(end) == ","), data, doubt=doubt, marks=["timed"])

        for end, day in days_meant(line, start):
            yield timed(end, day)
        if line.guessing:
            for end, day in _days_guessed(line, start):
                if line.lexicon.day < day <= limits.DAYS:
                    typed, date = joined(line.words[start:end]), line.lexicon.scenario.date(day)
                    yield timed(
                        end, day, f'Does "{typed}" mean {date.in_year}, which is day {day:,}?'
                    )


class DaysUntil(int):
    """From tomorrow morning to that of a day that was named."""


class Lasting(Days):
    """ "For 3 days", or "until" a day, a date or a season, on whose morning it is over."""

    def read(self, line: Line, so_far: Reading) -> Iterator[Reading]:
        yield from super().read(line, so_far)
        if line.bare(so_far.at) not in ("until", "till"):
            return
        tomorrow = line.lexicon.day + 1
        for end, day in _days_named(line, so_far.at + 1):
            yield so_far.then(end, {self.key: DaysUntil(day - tomorrow)})


def _days_named(line: Line, at: int) -> Iterator[tuple[int, int]]:
    """Where each of "day 40", "4 Mist" and "spring" ends, and its day."""
    scenario, today = line.lexicon.scenario, line.lexicon.day
    if line.bare(at) == "tomorrow":
        yield at + 1, today + 1
    elif line.bare(at) == "day" and re.fullmatch(r"\d{1,9}", line.bare(at + 1)):
        yield at + 2, int(line.bare(at + 1))
    for end in range(at + 1, min(at + 20, len(line.words)) + 1):
        typed = joined(line.words[at:end])
        if day := _next_beginning(line.lexicon, typed):
            yield end, day
        elif is_date(typed, scenario.calendar):
            try:
                date = read_date(typed, scenario.calendar, scenario.start + today)
            except Refusal as refusal:
                line.miss(len(line.words) + 1, str(refusal))
            else:
                yield end, date - scenario.start + 1


def days_meant(line: Line, at: int) -> Iterator[tuple[int, int | str | None]]:
    """Where a time phrase that begins there ends, and its day or date."""
    today, word = line.lexicon.day, line.bare(at)
    if word in ("today", "tonight", "now"):
        yield at + 1, None
    elif word == "tomorrow":
        yield (
            at + 1 + (line.bare(at + 1) in ("morning", "afternoon", "evening", "night")),
            today + 1,
        )
    elif line.says(at, ["the", "day", "after", "tomorrow"]):
        yield at + 4, today + 2
    elif word == "in" and (days := read_days(line, at + 1)):
        yield at + 3, today + days
    elif word == "on" and line.bare(at + 1) == "day":
        if re.fullmatch(r"\d{1,9}", line.bare(at + 2)):
            yield at + 3, int(line.bare(at + 2))
    elif word == "on":
        for end in range(at + 2, min(at + 20, len(line.words)) + 1):
            if is_date(date := joined(line.words[at + 1 : end]), line.lexicon.scenario.calendar):
                yield end, date


def _days_guessed(line: Line, at: int) -> Iterator[tuple[int, int]]:
    """As `days_meant`, for words that only point at a day: "next week", "in 2 months"."""
    today, word, after = line.lexicon.day, line.bare(at), line.bare(at + 1)
    units = UNITS | {"month": MONTH, "year": line.lexicon.scenario.calendar.year_length}

    def days_at(place: int) -> int:
        unit = units.get(line.bare(place + 1).removesuffix("s"))
        return unit * (read_count(line, place) or 0) if unit else 0

    if word == "next" and after in units:
        yield at + 2, today + units[after]
    elif word in ("next", "in", "this") and (day := _next_beginning(line.lexicon, after)):
        yield at + 2, day
    elif word in ("by", "from", "starting", "on") and after == "tomorrow":
        yield at + 2, today + 1
    elif word == "day" and re.fullmatch(r"\d{1,9}", after):
        yield at + 2, int(after)
    elif word in ("in", "after") and (days := days_at(at + 1)):
        yield at + 3, today + days
    elif days := days_at(at):
        for words in (["later"], ["from", "now"], ["from", "today"]):
            if line.says(at + 2, words):
                yield at + 2 + len(words), today + days


def _is_relative(line: Line, at: int) -> bool:
    """As a day there would be after "back", though not after "a knife in the back"."""
    return line.bare(at - 1) in _RELATIVE and line.bare(at - 2) not in ARTICLES


def _calendar_names(scenario: Scenario) -> list[str]:
    months = [month.name for month in scenario.calendar.months]
    return [*scenario.seasons, *scenario.calendar.weekdays, *months]


def _next_beginning(lexicon: Lexicon, typed: str) -> int | None:
    """The day on which a season, month or weekday of that name next begins."""
    scenario, tomorrow = lexicon.scenario, lexicon.day + 1
    if not (name := find(typed, _calendar_names(scenario))):
        return None

    def within(day: int) -> bool:
        date = scenario.date(day)
        return name in (date.season, date.month.name, date.weekday)

    days = range(tomorrow, tomorrow + 2 * scenario.calendar.year_length)
    return next((day for day in days if within(day) and not within(day - 1)), None)


def is_about_time(line: Line, at: int, end: int) -> bool:
    """Whether these words may say when or how long, or bear on the day that follows them."""
    if _is_relative(line, end) and any(days_meant(line, end)):
        return True
    dates = _calendar_names(line.lexicon.scenario)
    for place in range(at, end):
        word, before = line.bare(place).rstrip(".!"), line.bare(place - 1)
        counted = place > at and (is_count(before) or before in ("few", "some", "several", "for"))
        if word in TIMES or (counted and word.removesuffix("s") in _SPANS):
            return True
        if place > at and before in ("in", "on", "for") and find(word, dates):
            return True
    return False
