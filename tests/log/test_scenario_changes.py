"""The log holds only what changed in a scenario, and that is enough."""

import random
from pathlib import Path

import pytest
from camp import found, read, write

from sim import api
from sim.log.run import Run
from sim.scenario.edits import change
from sim.scenario.load import from_data, to_data
from sim.scenario.model import limits

SETTINGS = [
    "policy.reserve={n}",
    "beds={n}",
    "rules.load.pound={n}",
    "items.rations.cost={n}",
    "items.rations.kind=sort{n}",
    'items.rations.kind=""',
    "items.thing{n}={{cost={n},load=2}}",
    "markets.fair{n}={{every={n}}}",
    "markets.stall.every={n}",
    "terrain.forest.speed={n}0%",
    'activities.hunt.prizes={{20="d6",10="d{n}"}}',
    'activities.hunt.prizes={{10="d4",20="d6"}}',
    'activities.hunt.prizes={{20="d6",10="d4"}}',
]


def in_order(scenario):
    return repr(to_data(scenario))


@pytest.mark.parametrize("seed", range(3))
def test_the_changes_lead_to_the_scenario_that_was_played_under(frontier, seed):
    found(frontier, 1)
    dice = random.Random(seed)
    for setting in dice.sample(SETTINGS, len(SETTINGS)):
        later = api.status("camp").book.day + 2 if dice.random() < 0.4 else None
        played = api.record("camp", "set", setting.format(n=dice.randint(2, 9)), day=later)
        if dice.random() < 0.4:
            api.record("camp", "note An omen", day=50)
            played = api.advance("camp", 1)
            played = api.undo("camp") if dice.random() < 0.5 else played
        assert in_order(Run.replay("camp").book.scenario) == in_order(played.book.scenario)
    for book, _ in Run.open("camp").days():
        assert in_order(book.scenario) == in_order(from_data(book.scenario_data))


def test_a_change_to_a_run_is_the_one_that_a_file_would_make(frontier):
    found(frontier, 0)
    scenario = api.status("camp").book.scenario
    patch = {"items": {"rations": {"cost": 9}, "harp": {"cost": 3}}, "policy": {"reserve": 2}}
    assert in_order(change(scenario, patch, live=True)) == in_order(change(scenario, patch))


def test_a_kind_that_the_schedule_names_cannot_vanish(frontier):
    found(frontier, 0, '[items.harp]\ncost = 3\nkind = "music"\n')
    Path("theft.toml").write_text(
        '[[events]]\nday = 9\ndo = "take"\nshare = "50%"\nof = "music"', encoding="utf-8"
    )
    api.advance("camp", 0, events="theft.toml")
    with pytest.raises(api.Refusal, match="music"):
        api.record("camp", "set items.harp.kind=furniture")


def test_a_record_costs_about_a_gift_however_large_the_scenario(frontier):
    log = found(frontier, 1, "".join(f"[items.thing{n}]\ncost = 1\n" for n in range(300)))

    def cost(*line, **options):
        before = log.stat().st_size
        api.record("camp", *line, **options)
        return log.stat().st_size - before

    gift = cost("give Ada 1 rations")
    for _ in range(10):
        assert cost("note An omen", day=9) < 1.5 * gift
    assert cost("set items.thing7.cost=2", day=9) < 1.5 * gift
    assert cost("set items.thing7.cost=3") < 1.5 * gift
    api.advance("camp", 1)
    assert cost("undo 2") < 1.5 * gift


@pytest.mark.parametrize(
    "edit",
    [
        lambda event: event["changes"][0]["new"].update(cost=4),
        lambda event: event["changes"][0].update(new={"load": 2, "cost": 3}),
        lambda event: event.update(changes=[]),
        lambda event: event.update(changes=[7]),
        lambda event: event.update(secret=True),
        lambda event: event.pop("changes"),
    ],
)
def test_an_edited_change_is_damage(frontier, edit):
    log = found(frontier, 1)
    api.record("camp", "set items.harp={cost=3,load=2}")
    events = read(log)
    edit(events[-2])
    write(log, events)
    with pytest.raises(api.Refusal, match="damaged on day 1"):
        api.status("camp")


def test_the_schedule_cannot_outgrow_what_can_be_read_again(frontier, monkeypatch):
    found(frontier, 1)
    monkeypatch.setattr(limits, "EVENTS", 1)
    api.record("camp", "note One", day=5)
    with pytest.raises(api.Refusal, match="limited to 1 events"):
        api.record("camp", "note Two", day=5)
    assert len(api.status("camp").book.scenario.events) == 1
