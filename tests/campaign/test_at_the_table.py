"""What a GM types in a hurry, and what is said back."""

import re
from pathlib import Path

import pytest
from camp import files, found, record
from screens import words

from sim import api
from sim.core.money import format_money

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


def flat(outcome):
    assert outcome.code == 0, outcome.err
    return " ".join(outcome.out.split())


def test_what_the_store_owes_is_told_apart_from_coin(frontier):
    found(frontier, 0)
    record(frontier, "take all the money from store")
    record(frontier, "take all the rations from store")
    record(frontier, "set Ada wis=5")
    api.advance("camp", 3)
    book = api.status("camp").book
    coin, owed = book.holdings["settler:Ada"]["coin"], book.settlers["Ada"]["tally"]
    has, is_owed = (format_money(it, book.scenario.coins) for it in (coin, owed))
    for command in ("who", "why"):
        told = flat(frontier(command, "camp", "Ada")).lower()
        assert re.search(f"has {has}, (and )?is owed {is_owed} by the store", told)


def test_a_forecast_says_that_it_leaves_out_the_hungry_party(frontier):
    found(frontier, 0, "[map]\nsize = [20, 15]")
    asked = ("camp", "--runs", 100, "--days", 2, "--jobs", 1)
    assert "The players' characters are not counted." in flat(frontier("batch", *asked))
    record(frontier, "take everything from Kael")
    record(frontier, "travel Kael for 9 days")
    frontier("advance", "camp", "--days", 3)
    told = flat(frontier("advise", *asked))
    assert "nothing to recommend for the colony's own people" in told and "is wrong" not in told
    assert "characters are not counted, and Kael is going hungry now." in told


@pytest.mark.parametrize(
    ("site", "secretly"),
    [
        ("the seal rocks", 'put Kael at "the seal rocks"'),
        ("the seal rocks", "discover the seal rocks"),
        ("the kelp beds", "discover the kelp beds for forage"),
    ],
)
def test_an_open_discovery_tells_the_players_of_a_secret_one(frontier, site, secretly):
    api.run("first-winter", days=1, seed=2, out="camp", page=False)
    record(frontier, "arrive Kael player=true")
    assert site in flat(frontier("record", "camp", f"{secretly} --secret")).partition("Rec")[2]
    frontier("advance", "camp", "--days", 1)
    assert site not in flat(frontier("status", "camp", "--players"))
    assert "already" in frontier("record", "camp", f"discover {site} --secret").err
    record(frontier, f"discover {site}")
    assert f"found {site}" in flat(frontier("status", "camp", "--players"))
    assert "already" in frontier("record", "camp", f"discover {site}").err


def test_a_hungry_outpost_is_explained_in_order_of_date(frontier):
    api.run("first-winter", days=2, seed=1, out="camp", page=False)
    record(frontier, "found Farwatch at 0301 with 4 settlers")
    api.advance("camp", 1)
    record(frontier, "arrive Newt at Farwatch")
    api.advance("camp", 12)
    record(frontier, "take all the food from Farwatch")
    api.advance("camp", 1)
    chain = api.why("camp", "Farwatch").chain
    days = [int(dated[1]) for it in chain if (dated := re.match(r"\w+ (\d+) ", it))]
    joined, founded = ([word in it for it in chain].index(True) for word in ("joined", "founded"))
    assert days == sorted(days) and joined < founded, chain
