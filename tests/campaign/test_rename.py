"""A renamed settler keeps their past and their dice."""

import json
import re

import pytest

from sim import api
from sim.scenario.load import resolve

KIN = {
    "name": "Kin",
    "parts": ["households"],
    "store": {"stock": {"rations": 900}},
    "settlers": [
        {"name": "Ada", "age": 30, "ties": {"Bram": "partner", "Wren": "child", "Gran": "parent"}},
        {"name": "Bram", "age": 31, "job": "forage"},
        {"name": "Wren", "age": 5},
        {"name": "Gran", "age": 60},
        {"name": "Ada Thorn", "age": 22},
    ],
    "matters": {
        "boast": {
            "text": "{one} boasts",
            "cast": {"one": []},
            "days": 4,
            "options": {
                "reward": {"events": [{"do": "give", "to": "{one}", "items": {"goat": 1}}]}
            },
        }
    },
    "events": [
        {"day": 1, "do": "kill", "who": "Gran"},
        {"day": 1, "do": "order", "who": "Ada", "job": "hunt"},
        {"day": 2, "do": "matter", "kind": "boast", "cast": ["Ada"]},
        {"day": 5, "do": "give", "to": "ada", "items": {"sword": 1}},
    ],
}


@pytest.fixture
def start(tmp_path):
    return lambda name="run": api.run(resolve(KIN), 3, "1", out=tmp_path / name, page=False).folder


def as_red(thing):
    return json.loads(re.sub(r"\bAda\b(?! Thorn)", "Red", json.dumps(thing)))


def test_the_colony_goes_on_as_it_would_have(start):
    renamed, plain = start(), start("plain")
    api.record(renamed, "rename Ada to Red")
    after, same = api.advance(renamed, 12), api.advance(plain, 12)
    assert after.holdings["settler:Red"]["sword"] == after.holdings["settler:Red"]["goat"] == 1
    assert as_red(same.holdings) == after.holdings
    assert as_red(same.book.settlers) == after.book.settlers
    assert api.replay(renamed).book.values == after.book.values


def test_matters_and_ties_roll_as_they_would_have(tmp_path):
    def happenings(renaming):
        busy = {"rules": {"matters": {"every": 1}}, "households": {"every": 2}}
        data = {"name": "N", "extends": "northern-frontier", "settlers": [{"count": 12}], **busy}
        data["store"] = {"stock": {"rations": 900}}
        run = api.run(resolve(data), 1, "4", out=tmp_path / str(renaming), page=False)
        names = enumerate(sorted(run.book.settlers) if renaming else [])
        backwards = [api.commands.Rename(who=it, to=f"Z{'z' * (20 - n)}") for n, it in names]
        kinds = list(run.book.scenario.matters)[:20]
        api.submit(run, [*backwards, *(api.commands.Raise(kind=kind, day=2) for kind in kinds)])
        told = api.advance(run, 20).run.events(2)
        return [(event["day"], event["event"], event.get("option")) for event in told]

    plain = happenings(False)
    assert sum(kind == "matter_decided" for _, kind, _ in plain) > 5
    assert happenings(True) == plain


def test_their_past_is_told_under_the_new_name_and_found_by_either(start):
    run = start()
    before = repr(list(api.story(run, settler="Ada")))
    api.record(run, "rename Ada to Ada Ironhand")
    api.record(run, "rename Ironhand to Red")
    for name in ("Red", "Ada", "Ada Ironhand"):
        story = repr(list(api.story(run, settler=name)))
        assert story.count("hunt") == before.count("hunt") > 0
        assert "Ada took the name Ada Ironhand" in story
        assert api.who(run, name).name == "Red"
    assert api.status(run).matters[0]["text"].startswith("Red boasts")
    assert "Red" in repr(api.why(run, "Red")) and "Red" in repr(api.life(run, "Red"))
    *_, (book, _) = api.status(run).run.days()
    assert book.values == api.status(run).book.values
    assert "settler:Ada" in api.replay(run, 2).book.values  # as it stood then


def test_a_party_follows_the_name_with_its_baggage(start):
    run = start()
    api.record(run, "give Ada 20 rations")
    api.record(run, "travel Ada for 6 days")
    api.advance(run, 2)
    after = api.record(run, "rename Ada to Red")
    assert "place:Red's party" in after.book.values and "place:Ada's party" not in after.book.values
    assert "place" not in api.advance(run, 8).book.settlers["Red"]


def test_players_know_the_old_name_until_the_new_is_taken_openly(start):
    run = start()
    api.record(run, "rename Ada to Red", secret=True)
    api.advance(run, 4)
    assert "Red" not in repr(api.status(run, players=True).as_json())
    assert "Ada" in api.status(run, players=True).book.settlers
    api.record(run, "rename Red to Red")
    assert "Ada took the name Red" in repr(list(api.story(run, players=True)))
    assert "Ada" not in api.status(run, players=True).book.settlers


def test_it_can_be_scheduled_undone_and_changed_back(start):
    run = start()
    api.record(run, "rename Ada to Red on day 4")
    api.record(run, "give Red 1 shield on day 6")
    assert api.advance(run, 3).holdings["settler:Red"]["shield"] == 1
    with pytest.raises(api.Refusal, match="Ada"):
        api.record(run, "arrive Ada")
    assert api.record(run, "rename Red to Ada").holdings["settler:Ada"]["shield"] == 1
    assert "settler:Red" in api.undo(run).holdings
    assert "settler:Red" not in api.undo(run, 1, replay=True).holdings
