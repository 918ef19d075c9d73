"""Simple Calendar's and Fantasy-Calendar's exports."""

import copy
import datetime
import json
from pathlib import Path

import pytest

from sim import api
from sim.scenario.load import load, load_traced

MONTHS = "January February March April May June July August September October November December"
LENGTHS = dict(zip(MONTHS.split(), [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], strict=True))
WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def month(name, days, leap_days=None, **more):
    return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": leap_days or days, **more}


SIMPLE = {
    "name": "Earth",
    "currentDate": {"year": 2022, "month": 2, "day": 28},
    "leapYear": {"rule": "gregorian"},
    "months": [month(name, days, days + (days == 28)) for name, days in LENGTHS.items()],
    "weekdays": [{"name": name} for name in WEEK],
    "year": {"firstWeekday": 3, "yearZero": 1970},
    "seasons": [{"name": "Fall", "startingMonth": 8, "startingDay": 21}],
    "moons": [{"name": "Luna"}],
}
FANTASY = {
    "dynamic_data": {"year": 2022, "timespan": 2, "day": 29},
    "static_data": {
        "year_data": {
            "first_day": 1,
            "overflow": True,
            "global_week": WEEK,
            "timespans": [{"name": name, "length": days} for name, days in LENGTHS.items()],
            "leap_days": [{"timespan": 1, "interval": "400,!100,4", "offset": 0}],
        },
        "seasons": {
            "data": [{"name": name, "transition_length": 182.62125} for name in ("Dark", "Light")],
            "global_settings": {"season_offset": -12, "periodic_seasons": True},
        },
    },
}


@pytest.fixture
def scenario(frontier):
    def write(file, top="", keys=""):
        Path("c.json").write_text(file if isinstance(file, str) else json.dumps(file))
        text = f'name = "C"\nsettlers = ["Ada"]\n{top}\n[calendar]\nfile = "c.json"\n{keys}'
        Path("c.toml").write_text(text)
        return "c.toml"

    return write


def fantasy(year_data=(), **static):
    file = copy.deepcopy(FANTASY)
    file["static_data"]["year_data"].update(year_data)
    file["static_data"] |= static
    return file


def days(it, count):
    return [f"{it.date(n).weekday} {it.date(n)}".strip() for n in range(1, count + 1)]


@pytest.mark.parametrize("file", [{"calendar": SIMPLE}, FANTASY], ids=["simple", "fantasy"])
def test_a_gregorian_export_agrees_with_datetime_for_400_years(scenario, file):
    it = load(scenario(file))
    before = datetime.date(2022, 3, 28).toordinal()
    for day in range(-73_000, 73_200):
        real, date = datetime.date.fromordinal(before + day), it.date(day)
        assert (date.day, date.year, date.weekday) == (real.day, real.year, WEEK[real.weekday()])
        assert date.month is it.calendar.months[real.month - 1]


def test_the_run_holds_the_calendar_and_names_what_is_not_kept(scenario, frontier):
    file = {"exportVersion": 2, "calendars": [SIMPLE, SIMPLE | {"name": "Mars"}]}
    file["notes"] = {"a": [{}, {}]}
    told = frontier(
        "run", scenario(file, 'extends = "northern-frontier"'), "--days", 1, "--out", "r"
    )
    for loss in ("Luna", "2 notes", 'name = "Mars"', '"spring", "summer" or "winter"'):
        assert loss in " ".join(told.err.split())
    file["calendars"][0] = SIMPLE | {"currentDate": {"year": 2023, "month": 0, "day": 0}}
    assert frontier("update", "r", scenario(file, 'extends = "northern-frontier"')).code == 0
    Path("c.json").unlink()
    assert frontier("advance", "r", "--days", 3).out.startswith("C, Friday, 1 April 2022 (day 4)")
    assert api.status("r").book.scenario.calendar.seasons == {"autumn": ("22 September",)}


def test_the_gms_own_keys_replace_the_files(scenario):
    file = {"calendars": [{}, SIMPLE]}
    keys = 'name = "earth"\nera = "CE"\nseasons = { wet = "May" }'
    it = load(scenario(file, "start_date = 2024-02-28", keys))
    assert days(it, 2) == ["Wednesday 28 February 2024 CE", "Thursday 29 February 2024 CE"]
    assert it.calendar.seasons == {"wet": ("1 May",)}


def test_version_1_counts_from_one_and_festivals_are_months(scenario):
    months = [
        month("Ash", 4, numericRepresentation=1),
        month("Fire", 0, 1, numericRepresentation=-1, intercalary=True),
        month("Fair", 1, numericRepresentation=-2, intercalary=True, intercalaryInclude=True),
        month("Elm", 4, numericRepresentation=2, startingWeekday=7, numericRepresentationOffset=4),
    ]
    file = {
        "monthSettings": months,
        "weekdaySettings": SIMPLE["weekdays"],
        "leapYearSettings": {"rule": "custom", "customMod": 3},
        "yearSettings": {"prefix": "AC ", "yearZero": 0, "firstWeekday": 1},
        "seasonSettings": [{"name": "Wet", "startingMonth": 2, "startingDay": 6}],
        "currentDate": {"year": 0, "month": 1, "day": 4},
    }
    it = load(scenario(file))
    assert days(it, 4) == [
        "Friday 4 Ash AC 0", "Fire AC 0", "Saturday Fair AC 0", "Sunday 5 Elm AC 0",
    ]  # fmt: skip
    assert it.calendar.seasons == {"Wet": ("6 Elm",)}


def test_leap_months_offsets_and_days_that_stand_alone(scenario):
    spans = [
        {"name": "Ash", "length": 2},
        {"name": "Ash", "length": 1, "interval": 2, "offset": 1},
        {"name": "Fair", "length": 1, "type": "intercalary"},
    ]
    leaps = [
        {
            "name": "Eve",
            "timespan": 0,
            "intercalary": True,
            "day": 0,
            "interval": "+3",
            "offset": 1,
        },
        {"name": "Odd", "timespan": 0, "interval": "4", "offset": 3},
    ]
    file = fantasy({"timespans": spans, "leap_days": leaps, "overflow": False})
    file["dynamic_data"] = {"year": 2, "timespan": 2, "day": 1}
    it, notes, _ = load_traced(scenario(file))
    assert days(it, 7) == [
        "Fair 2", "Eve 3", "Monday 1 Ash 3", "Tuesday 2 Ash 3", "Wednesday 3 Ash 3",
        "Monday 1 Ash (2) 3", "Fair 3",
    ]  # fmt: skip
    assert 'called "Ash (2)"' in notes[0]
    assert "The seasons are left out" in notes[1]


def test_seasons_by_length_or_by_date(scenario):
    assert load(scenario(FANTASY)).calendar.seasons == {
        "Dark": ("21 December",), "Light": ("21 June",),
    }  # fmt: skip
    dated = {"data": [{"name": "Wet", "timespan": 3, "day": 9}]}
    file = fantasy(seasons=dated | {"global_settings": {"periodic_seasons": False}})
    assert load(scenario(file)).calendar.seasons == {"Wet": ("9 April",)}


@pytest.mark.parametrize(
    ("ends_year", "today"),
    [(False, "Tuesday 29 March 3 of the Fall"), (True, "Monday 29 March 2 of the Fall")],
)
def test_an_era_numbers_the_years_anew(scenario, ends_year, today):
    eras = [
        {"name": "Old", "formatting": "Year {{year}} - O.R.", "settings": {"starting_era": True}},
        {
            "name": "Fall",
            "formatting": "Year {{era_year}} of the {{era_name}}",
            "settings": {"restart": True, "ends_year": ends_year},
            "date": {"year": 2020, "timespan": 11, "day": 30},
        },
    ]
    it, notes, _ = load_traced(scenario(fantasy(eras=eras)))
    assert (days(it, 1), it.date(-1000).year_name) == ([today], "2019 OR")
    assert any("cuts a year short" in note for note in notes) == ends_year


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (json.dumps(FANTASY)[:99], "empty, or cut short"),
        ('{"a": NaN}', "line 1, column 7: This is not JSON, at 'NaN}'"),
        ("[" * 9999, "c.json, line 1"),
        ("[1]", "holds no calendar"),
        (" " * 10_000_001, "10 MB"),
        (SIMPLE | {"months": [month("A", "many")]}, "months[1].numberOfDays: This must be a whole"),
        (SIMPLE | {"months": [month("A", 10**12)]}, "The limit here is 36,600"),
        (SIMPLE | {"months": [month("A", 1)] * 5000}, "past the limit of 1,000"),
        (SIMPLE | {"currentDate": {"year": 1, "month": 1, "day": 30}}, "February has days 1 to 29"),
        (fantasy({"leap_days": [{"timespan": 0, "interval": "0"}]}), "interval: This must be"),
        (fantasy({"leap_days": [{"timespan": 0, "interval": "99991,99989"}]}), "100,000 years"),
        (fantasy({"leap_days": [{"timespan": 12}]}), "leap_days[1].timespan: The limit here is 11"),
    ],
    ids=range(12),
)
def test_a_faulty_or_huge_file_is_refused(scenario, frontier, file, told):
    outcome = frontier("check", scenario(file))
    assert outcome.code == 2
    assert told in " ".join(outcome.err.split())
