"""Every rendering reads well from no more than players know."""

import re
from collections.abc import Sequence
from typing import get_origin

import attrs
import pytest

from sim import api, events
from sim.report.exports.markdown import Notes
from sim.report.pages.history import History
from sim.report.saga.whole_day import whole_day
from sim.report.text import story
from sim.report.text.terms import Terms
from sim.report.text.today import standing
from sim.views.day import DayView, viewed

WORKED_OUT = {"food_days", "hungry", "left", "count", "wage", "used", "text", "good"}
UNKNOWN = {"reason", "pots", "wants", "due", "leaves", "well_on", "back_on", "temper"}
HARD_TIMES = """
name = "Hard times"
extends = "northern-frontier"
store = { treasury = "9 gp", stock = { rations = 150, materials = 300 } }
policy = { arrears_limit = 900 }
ailments.ague = { days = 2, grave = "100%" }
ailments.sprain = { days = 6, injury = true }
rules.check.save = 40
settlers = [
    { name = "Ada" }, { name = "Bram" }, { name = "Cora", job = "rest" },
    { name = "Dirk", job = "craft", makes = "lantern" }, { name = "Edda", job = "scout" },
    { name = "Finn", job = "build" }, { count = 6 },
]
events = [
    { day = 1, do = "build", building = "cabin" },
    { day = 2, do = "injure", who = "Ada", ailment = "ague" },
    { day = 3, do = "kill", who = "Bram", cause = "by a troll" },
    { day = 13, do = "injure", who = "Cora", ailment = "sprain" },
]
"""


def as_seen(entry):
    """Its `Seen` fields and what can be worked out. The others are at their default, or blank."""
    known = dict(entry)
    for field in events.fields_of(type(events.read(entry))):
        if field.name in known and not field.seen and field.name not in WORKED_OUT:
            del known[field.name]
            if not field.optional:
                known[field.name] = (get_origin(field.type) or field.type)()
    return known


def bare_days(run):
    for book, entries in run.days():
        values = {
            entity: {k: v for k, v in its.items() if k.partition(":")[0] not in UNKNOWN}
            for entity, its in book.values.items()
        }
        seen = [as_seen(entry) for entry in entries if events.read(entry).seen]
        ended = [entry for entry in entries if entry["event"] == "day_ended"]
        bare = attrs.evolve(book, values=values)
        bare.know_scenario(book.scenario)  # reading it anew for each day is slow
        yield bare, seen + ended


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hard")
    (folder / "hard.toml").write_text(HARD_TIMES, encoding="utf-8")
    return api.run(folder / "hard.toml", 20, seed=1, out=folder / "run", page=False).run


@pytest.fixture(scope="module")
def history(run):
    return History.of(bare_days(run), players=True)


def test_no_sentence_has_a_hole_or_tells_of_a_blank(run, history):
    texts = [text for card in history.cards() for text in (card.headline, *card.why)]
    texts += [text for section in history.briefing().sections for text in section.sentences]
    kinds = set()
    for today, happened in viewed(bare_days(run), players=True):
        kinds |= set(map(type, happened))
        texts += [story.with_dice(Terms.of(today.scenario), event) for event in happened]
        texts += [text for part in whole_day(today, happened) for text in part.sentences]
    assert {events.Gathered, events.Crafted, events.Built, events.Scouted, events.Died} <= kinds
    holes = r"\(\)|  | [,.;:]|None|\b(no|0) (days|points|cp)|\brolls?\b|\bd\d|dice|saving throw"
    blanks = r"got nowhere|found nothing|paid nothing|picked bare|put by"
    assert [text for text in texts if re.search(f"{holes}|{blanks}", text)] == []


@pytest.mark.parametrize("kind", [k for k in events.KINDS.values() if k.seen], ids=lambda k: k.name)
def test_each_kind_reads_well_from_its_seen_fields(run, kind):
    samples = {str: "thing", int: 3, bool: True, list: [], dict: {}, Sequence: []}
    entry = {"event": kind.name, "day": 1}
    for field in events.fields_of(kind):
        entry[field.name] = samples.get(get_origin(field.type) or field.type, 3)
    text = story.with_dice(Terms.of(run.book.scenario), kind.of(as_seen(entry)))
    assert not re.search(r"\(|  | [,.;:]|None|\b(no|0) (days|points|cp)|^[,.;:]", text), text


def test_a_death_is_explained_without_dice(history):
    cards = {card.name: card for card in history.cards()}
    assert cards["Ada"].why[-2] == "On 2 Thaw, Ada fell ill with ague."
    assert re.fullmatch(
        "The case turned grave, and Ada.* did not pull through.", cards["Ada"].why[-1]
    )
    assert cards["Bram"].why == ()


def test_a_debt_is_put_down_to_the_sickbed_as_it_is_for_the_gm(run, history):
    [cora] = [card for card in history.cards() if card.name == "Cora"]
    [grew] = [link for link in api.why(run.path, "Cora").chain if link.startswith("The debt grew")]
    assert "laid up" in grew and grew in cora.why


def test_no_note_has_a_budget(run, history):
    assert any("Last paid" in note for _, note in Notes(History.of(run.days())))
    assert not any("Last paid" in note for _, note in Notes(history))


def test_a_pressing_shortage_is_told_without_its_level(run):
    told = set()
    for (book, _), (bare, _) in zip(run.days(), bare_days(run), strict=True):
        known = DayView.of(bare, players=True).colony.home
        pressing = {lack.item for lack in DayView.of(book).colony.home.shortages if lack.pressing}
        assert pressing <= {lack.item for lack in known.shortages}
        told |= set(standing.scarce(known))
    assert any(re.search(r"short of .*wood \(\d+ in hand\)", text) for text in told)
    assert not any("wanted" in text for text in told)
