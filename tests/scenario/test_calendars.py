"""Calendars that are typed: their dates, how those are read, and play under them."""

import datetime
from pathlib import Path

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from sim import api
from sim.core.dates import read_date
from sim.forecast.goals import read_goal
from sim.scenario.load import from_data, resolve, to_data

EMBERS = """
name = "Embers"
start_date = "Marketday, 29 Emberfall 804 AF"
settlers = [{ name = "Ada", age = 30 }, { count = 3 }]
store = { stock = { rations = 900 } }
seasons = { warm = {}, cold = { lean = true } }

[calendar]
weekdays = ["Moonday", "Marketday", "Restday"]
leap = "4, !100, 400"
seasons = { warm = "Rimewake 20", cold = "10 Dunmoon" }
months = [
    { name = "Rimewake", days = 30 },
    { name = "Emberfall", days = 30, leap_days = 31 },
    { name = "Lanternday", days = 0, leap_days = 1, festival = true },
    { name = "Dunmoon", days = 30 },
    { name = "Feast of Ash", days = 3, festival = true },
]
"""
ERAS = [
    {"name": "B.F.", "backwards": True},
    {"name": "AF", "begins": 1},
    {"name": "3E {year}", "begins": "5 Dunmoon 800", "first_year": 1},
]


def embers(start=None, **calendar):
    data = tomli.loads(EMBERS)
    data["calendar"] |= calendar
    return resolve(data | {"start_date": start or data["start_date"]})


@pytest.fixture
def camp(frontier):
    Path("embers.toml").write_text(EMBERS)
    return api.run("embers.toml", 1, 1, out="camp", page=False).folder


def test_a_leap_day_and_a_festival_outside_the_week():
    it = embers()
    assert [(str(it.date(day)), it.date(day).weekday) for day in range(2, 6)] == [
        ("30 Emberfall 804 AF", "Restday"),
        ("31 Emberfall 804 AF", "Moonday"),
        ("Lanternday 804 AF", ""),
        ("1 Dunmoon 804 AF", "Marketday"),
    ]
    assert str(embers("30 Emberfall 900").date(2)) == "1 Dunmoon 900"
    assert str(embers("30 Emberfall 800").date(2)) == "31 Emberfall 800"
    assert from_data(to_data(it)) == it


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("9 Rimewake 804 AF", "9 Rimewake 804 AF"),
        ("the 9th day of rimewake, in the year 804 a.f.", "9 Rimewake 804 AF"),
        ("Rimewake 9th, 804AF", "9 Rimewake 804 AF"),
        ("9 Rime 1,204", "9 Rimewake 1204 AF"),
        ("804-03-09", "9 Dunmoon 804 AF"),
        ("9 Rimewake", "9 Rimewake 805 AF"),
        ("Lanternday", "Lanternday 804 AF"),
        ("Lanternday, 808 AF", "Lanternday 808 AF"),
        ("Lanternday 4", "Lanternday 4 AF"),
        ("the Feast of Ash 805", "1 Feast of Ash 805 AF"),
        ("Feast of Ash 2", "2 Feast of Ash 804 AF"),
        ("Restday 30 Emberfall 804", "30 Emberfall 804 AF"),
        ("moonday", "31 Emberfall 804 AF"),
        ("1 Rimewake -1", "1 Rimewake -1 AF"),
    ],
)
def test_a_date_is_read_as_it_is_written(typed, meant):
    it = embers()
    assert str(it.calendar.date(read_date(typed, it.calendar, it.start))) == meant


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Lanternday 805", "There is no Lanternday in 805 AF"),
        ("31 Emberfall 900", "There is no 31 Emberfall in 900 AF"),
        ("32 Emberfall 804", "Emberfall has days 1 to 31"),
        ("2 Lanternday 804", "Lanternday is one day"),
        ("Moonday, 30 Emberfall 804", "is a Restday, not a Moonday"),
        ("1 Rimewake 804 DR", 'no era "DR". Choose from "AF"'),
        ("1 Rimewake 0", "year_zero = true"),
        ("1 Rimewak3 804", 'Did you mean "Rimewake"'),
        ("Dunmoon", 'such as "1 Rimewake 412 AF"'),
    ],
)
def test_a_date_that_is_not_there_is_refused(typed, told):
    with pytest.raises(api.Refusal, match=told):
        read_date(typed, embers().calendar)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({"leap": "every 4"}, "not a leap rule"),
        ({"leap": "99991, 99989"}, "within 100,000 years"),
        ({"leap": ""}, "No year is a leap year"),
        ({"first_weekday": "Funday"}, 'no weekday "Funday"'),
        ({"seasons": {"warm": "40 Dunmoon"}}, "Dunmoon has days 1 to 30"),
        ({"seasons": {"hot": "4 Dunmoon"}}, 'no season "hot"'),
        ({"eras": [{"name": "A", "begins": 9}, {"name": "B", "begins": 5}]}, "in the order"),
        ({"eras": [{"name": "A"}, {"name": "B"}]}, "Say when it begins"),
        ({"months": [{"name": "A", "days": 0, "leap_days": 1}]}, "in every year"),
        ({"fiel": "x.json"}, 'Did you mean "file"'),
    ],
)
def test_a_faulty_calendar_is_refused(keys, told):
    with pytest.raises(api.Refusal, match=told):
        embers(**keys)


def test_new_months_or_seasons_replace_the_bases():
    base = {"name": "A", "extends": "northern-frontier"}
    months = [{"name": "Ash", "days": 9, "season": "fall"}]
    date = resolve(base | {"calendar": {"months": months}}).date(1)
    assert (str(date), date.season) == ("1 Ash 1", "autumn")
    it = resolve(base | {"calendar": {"seasons": {"summer": "9 Thaw", "winter": "9 Wolfmoon"}}})
    assert [it.season(day) for day in (8, 9, 300, 339)] == ["winter", "summer", "summer", "winter"]


def test_year_0_is_there_only_if_it_is_asked_for():
    assert str(embers("3 Feast of Ash -1").date(2)) == "1 Rimewake 1"
    assert str(embers("3 Feast of Ash -1", year_zero=True).date(2)) == "1 Rimewake 0"
    assert str(embers("3 Feast of Ash 0").date(2)) == "1 Rimewake 1"


def test_eras_count_down_run_on_and_begin_anew():
    it = embers("4 Dunmoon 800 AF", eras=ERAS)
    assert [str(it.date(day)) for day in (1, 2, 31)] == [
        "4 Dunmoon 800 AF", "5 Dunmoon 3E 1", "1 Rimewake 3E 2",
    ]  # fmt: skip
    assert str(it.calendar.date(-1)) == "3 Feast of Ash 1 B.F."
    assert read_date("1 Rimewake 2", it.calendar, it.start + 9) == it.start + 30
    with pytest.raises(api.Refusal, match="Name the era"):
        embers("1 Rimewake 2", eras=ERAS)
    with pytest.raises(api.Refusal, match="No era has a 1 Rimewake 801 AF"):
        embers("1 Rimewake 801 AF", eras=ERAS)


months = st.lists(
    st.tuples(st.integers(0, 9), st.integers(0, 40), st.sampled_from(["3+1", "2, !6", "50"])),
    max_size=4,
)


@settings(max_examples=12)
@given(months, st.booleans(), st.integers(-70, 790))
def test_any_calendar_counts_its_days_one_by_one_and_reads_what_it_writes(more, feasts, year):
    typed = [{"name": "Dunmoon", "days": 6}] + [
        {"name": f"Moon {n}", "days": days, "leap_days": leap or 1, "leap": rule}
        | {"festival": feasts}
        for n, (days, leap, rule) in enumerate(more)
    ]
    it = embers("1 Dunmoon 1 AF", months=typed, leap="", seasons={}, eras=ERAS).calendar
    leaps = {"3+1": lambda y: y % 3 == 1, "2, !6": lambda y: y % 6 in (2, 4)}
    day = it.days_of(it.months[0], year).start
    week = it.weekdays.index(it.date(day).weekday)
    for number in range(year, year + 13):
        for month in it.months:
            leap = month.leap and leaps.get(month.leap, lambda y: y % 50 == 0)(number)
            for nth in range(month.leap_days if leap else month.days):
                date = it.date(day)
                assert (date.day, date.month, date.year) == (nth + 1, month, number)
                assert date.weekday == ("" if month.festival else it.weekdays[week % 3])
                assert nth > 1 or read_date(str(date), it) == day
                day, week = day + 1, week + (not month.festival)


def test_ages_go_by_birthdays():
    lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    typed = [{"name": f"M{n}", "days": days} for n, days in enumerate(lengths)]
    typed[1]["leap_days"] = 29
    it = embers("1 M0 1", months=typed, seasons={})
    for born in (datetime.date(1896, 2, 29), datetime.date(1895, 3, 1)):
        for years in range(1, 90):
            for date in (
                datetime.date(born.year + years, 3, 1) - datetime.timedelta(n) for n in range(3)
            ):
                age = years - ((date.month, date.day) < (born.month, born.day))
                assert it.age(born.toordinal(), date.toordinal()) == age


def test_a_settler_is_as_old_as_the_scenario_says_however_long_the_leap_years(tmp_path):
    data = tomli.loads(EMBERS) | {"parts": ["households"], "extends": "northern-frontier"}
    data["calendar"]["months"][2]["leap_days"] = 90
    data["settlers"] = [{"name": f"S{age}", "age": age} for age in range(20, 50)]
    run = api.run(resolve(data), 0, 1, out=tmp_path / "run", page=False)
    assert [api.who(run, f"S{age}").age for age in range(20, 50)] == list(range(20, 50))


def test_a_season_begins_in_mid_month_and_resuming_changes_nothing(camp, frontier):
    assert "cold season begins in 13 days and lasts 43" in " ".join(
        frontier("status", camp).out.split()
    )
    for days in (12, 1, 50):
        api.advance(camp, days)
    whole = api.run("embers.toml", 64, 1, out="whole", page=False)
    began = [
        (it["day"], it["season"]) for it in api.status(camp).run.events(kinds=["season_began"])
    ]
    assert began == [(0, "warm"), (14, "cold"), (57, "warm")]
    assert api.status(camp).book.values == whole.book.values


def test_records_options_and_goals_take_such_dates(camp, frontier):
    assert "Lanternday 804 AF" in frontier("record", camp, "kill Ada on Lanternday").out
    assert "no era" in frontier("record", camp, "kill Ada on 2 Dunmoon 804 DR").err
    assert "--day 6" in frontier("record", camp, "note A", "--day", "2 Dunmoon 804 AF").out
    api.advance(camp, 150)
    assert frontier("replay", camp, "--day", "Lanternday").out.startswith(
        "Lanternday 804 AF (day 4)"
    )
    when = ["by Lanternday", "on Feast of Ash 804 AF", "by cold", "through Feast of Ash"]
    days = [read_goal(f"at least 1 alive {each}", embers(), []).day for each in when]
    assert days == [4, 35, 13, 37]


def test_an_advance_plays_to_a_date(camp):
    assert api.advance(camp, until="death, Lanternday").run.day == 4
    assert api.advance(camp, 3, until="Rimewake 5th, 805 AF").run.day == 7
    assert api.advance(camp, until="Rimewake 5th, 805 AF").run.day == 42
    with pytest.raises(api.Refusal, match="stands at 5 Rimewake 805 AF"):
        api.advance(camp, until="Lanternday 804")


def test_dates_are_told_with_their_weekday_era_and_festival(camp, frontier):
    assert frontier("status", camp).out.startswith("Embers, Marketday, 29 Emberfall 804 AF (day 1)")
    assert frontier("status", camp, "--json").json["briefing"]["weekday"] == "Marketday"
    api.record(camp, "kill Ada on Lanternday")
    api.advance(camp, 100)
    titles = [passage.heading for passage in api.story(camp) if passage.title]
    assert titles[:3] == ["Emberfall 804 AF", "Dunmoon 804 AF", "Rimewake 805 AF"]
    years = frontier("replay", camp, "--years").out
    assert "Year 804 AF" in years
    assert "On Lanternday, Ada, aged 30, was killed" in years
