"""Sentences that must read well in a GM's own words, coins and calendar."""

import pytest
from camp import found, record

from sim import api
from sim.scenario.load import resolve

OWN = """
[coins]
gp = 100
sp = 10
crown = 60
cp = 2
penny = 1

[calendar]
months = [{ name = "Dust", days = 4, season = "dry" }, { name = "Mud", days = 4, season = "rains" }]
"""


def said(frontier, *line):
    done = frontier(*line)
    return " ".join((done.out + done.err).split())


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("kill ada by a troll", "Ada was killed by a troll."),
        ("ada died of a broken heart", "Ada died of a broken heart."),
        ("kill ada eaten alive", "Ada died: eaten alive."),
        ("leave ada because she was bored", "Ada left for good because she was bored."),
    ],
)
def test_a_cause_runs_on_where_it_can(frontier, line, sentence):
    found(frontier, 0)
    assert sentence in said(frontier, "record", "camp", line)


def test_a_plural_season_takes_a_plural_verb(frontier):
    found(frontier, 1, more=OWN)
    assert "The rains begin in four days." in said(frontier, "status", "camp")


def test_a_date_is_the_latest_such_day(frontier):
    found(frontier, 12, more=OWN)
    days = [
        frontier(*line, "--json").json["summary"]["day"]
        for line in (
            ("replay", "camp", "--day", "4 Dust"),
            ("fork", "camp", "--at-day", "2 Dust 1"),
            ("rewind", "camp", "--to-day", "1 Mud"),
        )
    ]
    assert days == [12, 2, 5]
    assert 'no "3 Mud"' in said(frontier, "rewind", "camp", "--to-day", "3 Mud")


def test_a_drift_of_departures_is_told_once(frontier):
    names = ["Una", "Vik", "Wat", "Xan", "Yan"]
    more = "".join(
        f'[[settlers]]\nname = "{name}"\n'
        f'[[events]]\nday = {day}\ndo = "leave"\nwho = "{name}"\ncause = "hunger"\n'
        for day, name in enumerate(names, 1)
    )
    found(frontier, 7, more=more)
    story = said(frontier, "replay", "camp")
    assert story.count("left for good") == 3
    assert "Between 3 and 5 Thaw, Wat, Xan and Yan left for good, worn down by hunger." in story


def test_why_tells_the_gm_of_a_death_cheated_but_not_the_players(frontier, tmp_path):
    found(frontier, 0)
    record(frontier, "spare ada")
    record(frontier, "ada dies tomorrow")
    api.advance("camp", 2)
    assert "Ada should have died, but lived" in said(frontier, "why", "camp", "ada")
    assert frontier("export", "camp", "--to", "html", "--players", "--out", "p").code == 0
    assert frontier("export", "camp", "--to", "markdown", "--players", "--out", "m").code == 0
    pages = [*tmp_path.glob("p/*.html"), *tmp_path.glob("m/**/*.md")]
    assert pages[1:]
    assert not any("should have died" in page.read_text(encoding="utf-8") for page in pages)


def test_undo_is_pointed_to_and_takes_the_last(frontier):
    found(frontier, 0)
    record(frontier, "note A comet")
    assert "frontier record RUN undo" in said(frontier, "undo", "camp")
    assert "Took back record 1" in said(frontier, "record", "camp", "undo", "last")


def test_a_colony_with_only_the_party_left_is_not_called_well(frontier):
    found(frontier, 0)
    record(frontier, "kill ada and thorn")
    assert "No settlers remain: only Kael is left." in said(frontier, "status", "camp")
    advice = said(frontier, "advise", "camp", "--days", 2, "--runs", 100)
    assert "No settlers are left, so there is nothing to recommend." in advice


def briefed(frontier, *line):
    return " ".join(frontier(*line).out.split())


def test_a_plural_need_takes_a_plural_verb_in_a_hook(frontier):
    found(frontier, 0, '[items.cells]\ncost = 1\n[needs.cells]\nitem = "cells"\ndeadly_after = 5')
    told = briefed(frontier, "status", "camp")
    assert "There are no cells, and" in told
    assert "is no cells" not in told


def test_the_meals_that_a_week_lacks_are_for_the_players_too(frontier):
    found(frontier, 0)
    for line in ("take all the food", "take all the food from Kael", "order ada and thorn rest"):
        record(frontier, line)
    record(frontier, "set store.town=[]")
    record(frontier, "set markets.stall.modifier=-50")
    record(frontier, "take all the money")
    record(frontier, "take all the money from ada")
    assert "the 21 meals that a week lacks" in briefed(frontier, "advance", "camp", "--days", 6)


def test_a_child_may_come_of_age_in_a_trade_that_has_no_name(tmp_path):
    settlers = [
        {"name": "Ada", "age": 45, "trained": ["fiddle"]},
        {"name": "Wren", "age": 17, "ties": {"Ada": "parent"}},
    ]
    keys = {"name": "K", "parts": ["households"], "store": {"stock": {"rations": 5000}}}
    keys |= {"settlers": settlers, "activities": {"fiddle": {"kind": "labour"}}}
    [told] = api.story(
        api.run(resolve(keys), 80, 3, out=tmp_path / "k", page=False), events="came_of_age"
    )
    assert list(told.sentences) == ["Wren came of age, a hand at fiddling like Ada."]
