"""What a GM types in a hurry, and what is said back."""

from pathlib import Path

import pytest
from camp import files, found, record
from screens import words

from sim import api

TOLL = """
[matters.toll]
title = "A toll at the ford"
text = "Riders want a toll."
options.pay = { label = "Pay them", text = "They were paid." }
options.refuse = { label = "Send them off", text = "They went." }
"""


def test_a_trade_stands_for_its_activity(frontier):
    Path("folk.csv").write_text('Name,Job,Trained\nAda,Hunter,"cook, hunter, hunt"\n')
    Path("it.toml").write_text(
        'name = "It"\nroster = "folk.csv"\nsites.wood = { activity = "forager", stock = 9 }\n'
        "seasons.winter.checks.forager = -7\n"
        'events = [{ day = 2, do = "order", who = "Ada", job = "gatherer" }]\n'
    )
    it = api.load("it.toml")
    assert (it.settlers[0].job, it.settlers[0].trained) == ("hunt", ("preserve", "hunt"))
    assert (it.sites["wood"].activity, it.events[0].job) == ("forage", "gather")
    assert it.seasons["winter"].checks["forage"] == -7
    found(frontier, 0)
    assert record(frontier, "order ada hunter")["text"] == "order Ada hunt"
    assert record(frontier, "teach ada cook")["text"] == "teach Ada preserve"
    assert record(frontier, "arrive Bo job=hunter")["text"] == "arrive Bo job=hunt"
    assert frontier("odds", "hunter").out == frontier("odds", "hunt").out != ""


def test_a_trade_yields_to_an_activity_and_is_not_guessed_between_two(frontier):
    more = 'name = "It"\nactivities.snare = { kind = "rest", trade = "hunter" }\n'
    more += 'activities.cook = { kind = "rest" }\n'
    Path("it.toml").write_text(more + 'settlers = [{ name = "Ada", job = "cook" }]')
    assert api.load("it.toml").settlers[0].job == "cook"
    Path("it.toml").write_text(more + 'settlers = [{ name = "Ada", job = "hunter" }]')
    with pytest.raises(api.Refusal, match='"hunter" could be "hunt" or "snare"'):
        api.load("it.toml")


@pytest.mark.parametrize(
    ("typed", "item"), [("rashuns", "rations"), ("sord", "sword"), ("acks", "axe")]
)
def test_a_name_spelt_by_ear_is_offered_and_not_taken(frontier, typed, item):
    found(frontier, 0)
    before = files()
    refused = " ".join(frontier("record", "camp", f"give Kael 3 {typed}").err.split())
    assert f'Did you mean "{item}"' in refused
    assert refused.endswith(f"record camp give 3 {item} to Kael")
    assert files() == before


@pytest.mark.parametrize(
    ("typed", "day"), [("Yesterday", 7), ("3 days ago", 5), ("a week ago", 1), ("8 days ago", 0)]
)
def test_a_rewind_counts_back_from_today(frontier, typed, day):
    found(frontier, 8)
    assert "has had no" in frontier("rewind", "camp", "--to-day", "9 days ago").err
    assert f"the end of day {day}." in frontier("rewind", "camp", "--to-day", typed).out


def test_the_screen_goes_back_to_yesterday(served):
    assert "This cuts 1 day" in words(served.get("rewinding", to_day="yesterday"))


@pytest.mark.parametrize(
    "line",
    [
        "eat Kael 1 ration from store",
        "give 3 axes, 2 provender, 2d6 lanterns to Kael",
        "buy Kael 1 ration",
        "take a third of the axes from store",
        "take half the money from store",
    ],
)
def test_an_echo_has_nouns_that_agree_and_can_be_typed_again(frontier, line):
    found(frontier, 0)
    record(frontier, "give 9 axes")
    assert f"Record 2, day 0: {line}\n" in frontier("record", "camp", line).out
    assert frontier("record", "camp", "list").out.endswith(f" {line}\n")


def test_a_decision_and_a_roll_to_shop_are_told_in_words(frontier):
    found(frontier, 0, TOLL)
    record(frontier, "matter toll")
    record(frontier, "decide 1 pay")
    record(frontier, "shop at stall rolled 15 --wishes axe --picks lantern")
    frontier("advance", "camp", "--days", 1)
    told = frontier("record", "camp", "list").out
    assert "decide 1 pay (A toll at the ford: Pay them)" in told
    assert "shop at the stall, rolled 15, wishing for an axe, picking a lantern" in told


def test_the_screen_echoes_as_the_terminal_does(served):
    line = "give 3 axes to store"
    assert line in words(served.get("read", line=line))
    assert line in words(served.post("take", line=line))
    assert all(line in words(served.get(page, id=1)) for page in ("", "record", "undoing"))
