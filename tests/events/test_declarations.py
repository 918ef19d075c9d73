"""All that follows from declaring an event."""

import pytest
import reference
from camp import found

from sim import api, events
from sim.events import Event, Seen, Who, event
from sim.report.briefing import briefing
from sim.report.text import story
from sim.report.text.sentences import Told, telling, telling_of
from sim.report.text.terms import Terms
from sim.views.day import DayView


@pytest.fixture
def married(monkeypatch):
    """A new kind of event, for one test."""
    monkeypatch.setattr(telling, "_BOUND", dict(telling._BOUND))

    @event("married", seen=True, called="wedding", since=2)
    class Married(Event):
        """Two settlers wed."""

        who: Seen[Who]
        spouse: Seen[Who]
        dowry: int = 0

    yield Married
    del events.KINDS["married"]


@pytest.mark.parametrize("name", ["events.md", "pages.md", "campaign.md", "scenarios.md"])
def test_the_manual_is_up_to_date(name):
    page = (reference.DOCS / name).read_text(encoding="utf-8")
    assert page == reference.up_to_date(page), "Run tests/reference.py."


def test_every_event_has_a_sentence_of_its_own():
    plain = [kind for kind in events.KINDS.values() if telling_of(kind) is telling_of(Event)]
    assert plain == [events.RunStarted]


def test_a_new_event_is_told_asked_for_and_documented(frontier, married):
    found(frontier, days=1)
    today = DayView.of(api.status("camp").book)
    terms = Terms.of(today.scenario)
    wedding = events.read(married(who="Ada", spouse="Kael").entry(1))
    [line] = story.notable(terms, [wedding])
    assert (line.text, line.names) == ("Ada married: spouse Kael.", ("Ada", "Kael"))
    assert frontier("replay", "camp", "--event", "wedding").code == 0
    assert frontier("advance", "camp", "--days", 1, "--until", "wedding").code == 0
    row = "| **`married`** (wedding) | **`who`**, **`spouse`**, `dowry`? | Two settlers wed. |"
    assert row in reference.up_to_date(reference.PAGE.read_text(encoding="utf-8"))

    @telling.tells(married, weight=telling.MAJOR)
    def _married(told: Told) -> str:
        return f"{told.who} married {told.last.spouse}"

    news = {part.key: part.sentences for part in briefing(today, [wedding]).sections}
    assert news["changed"] == ("On 1 Thaw, Ada married Kael.",)


@pytest.mark.parametrize("name", ["married", "wedding"])
def test_work_may_have_a_name_that_is_declared_later(frontier, married, name):
    found(frontier, days=2, more=f'[activities.forage]\nevent = "{name}"\n')
    assert "Ada foraged" in frontier("replay", "camp", "--event", name).out
    assert "brought in" in frontier("replay", "camp").out
    for told in (frontier("status", "camp"), frontier("why", "camp", "Ada")):
        assert told.code == 0 and name not in told.out


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("death,famine", {"died", "famine_began"}),
        ("Deaths", {"died"}),
        ("rest", {"restocked"}),
        ("wipe", {"wiped_out"}),
        (["hunted", "dived"], {"hunted", "dived"}),
    ],
)
def test_what_a_word_means(typed, meant):
    assert events.events_meant(typed, events.words_for_events(["dived"])) == meant


def test_an_arrival_stops_at_the_party_and_tells_who_came(frontier):
    found(
        frontier, days=1, more='[[events]]\nday = 3\ndo = "arrive"\nsettlers = [{ name = "Zed" }]'
    )
    assert api.advance("camp", 9, until="arrival").stopped_by["event"] == "party_arrived"
    assert "Zed" in frontier("replay", "camp", "--event", "arrival").out
