"""`advance --until` with a condition."""

import pytest
from camp import files, found

from sim import api


def test_it_stops_on_the_first_day_that_ends_so(frontier):
    found(frontier, 1)
    api.record("camp", "give store 100 gp", day=4)
    left = {
        book.day: book.holdings["store"].get("coin", 0)
        for book, _ in api.advance("camp", 9, preview=True).run.days()
    }
    assert min(day for day, count in left.items() if count >= 10_000) == 4
    told = frontier("advance", "camp", "--days", 9, "--until", "at least 100 gp").out
    assert 'Stopped on day 4. At its end, "at least 100 gp" holds.' in told
    assert api.status("camp").book.day == 4


@pytest.mark.parametrize(
    ("until", "day", "why"),
    [
        ("death,note", 3, "noted"),
        ("death, at least 1 rope, 50 ft", 5, "at least 1 rope, 50 ft"),
        ("at least 1 rope, 50 ft,note", 3, "noted"),
        (["famine", "at least 1,000 materials"], 6, "at least 1,000 materials"),
        ("Ada survives", 2, "Ada survives"),
        ("at most 1 alive", 10, None),
    ],
)
def test_events_and_conditions_mix(frontier, until, day, why):
    found(frontier, 1)
    api.record("camp", "note An omen", day=3)
    api.record("camp", "give store 9", "rope, 50 ft", day=5)
    api.record("camp", "give store 2000 materials", day=6)
    after = api.advance("camp", 9, until=until)
    stop = after.stopped_by or {}
    assert (after.book.day, stop.get("condition", stop.get("event"))) == (day, why)


@pytest.mark.parametrize(
    ("until", "hint"),
    [("deth", "death"), ("at most 10 ratoins", "rations"), ("food runs low", "at least 40 alive")],
)
def test_what_is_neither_is_refused(frontier, until, hint):
    found(frontier, 1)
    before = files()
    refused = frontier("advance", "camp", "--until", until)
    assert (refused.code, hint in refused.err, files()) == (2, True, before)


def test_a_day_is_suggested_only_for_a_goal(frontier):
    found(frontier, 1)
    assert "by day" not in frontier("advance", "camp", "--until", "food runs low").err
    assert "by day 120" in frontier("batch", "camp", "--goal", "food runs low").err
