"""Going back: `rewind`, `fork`, and taking records back."""

from pathlib import Path

import pytest
from camp import digests, files, found, held, listed, read, record, state, write

from sim import api


def campaign(frontier):
    """Records on days 5 and 7, a new seed from day 8, and today is day 10."""
    log = found(frontier)
    record(frontier, "give kael lantern")
    frontier("advance", "camp", "--days", 2)
    record(frontier, "forage kael")
    record(frontier, "take kael lantern")
    frontier("advance", "camp", "--days", 3, "--seed", "owl")
    return log


def test_a_rewind_keeps_the_day_whole_and_the_cut_can_be_restored(frontier):
    log = campaign(frontier)
    whole = log.read_bytes()
    said = frontier("rewind", "camp", "--to-day", 5).out
    assert read(log)[-1]["text"] == "give 1 lantern to Kael"
    assert "take 1 lantern from Kael" in said
    assert listed(frontier) == {1: "made", 2: "cut", 3: "cut"}
    assert log.read_bytes() + files()["events.cut-1.jsonl"].partition(b"\n")[2] == whole
    assert frontier("rewind", "camp", "--restore").code == 0
    assert log.read_bytes() == whole
    assert frontier("rewind", "camp", "--list", "--json").json == {"cuts": []}


def test_a_cut_can_be_restored_after_the_days_before_it_were_cut_too(frontier):
    log = campaign(frontier)
    first = log.read_bytes()
    for day in (8, 6, 2):
        frontier("rewind", "camp", "--to-day", day)
    frontier("advance", "camp", "--days", 9, "--seed", "other")
    second = log.read_bytes()
    displaced = frontier("rewind", "camp", "--restore", 1, "--json").json["cut"]["number"]
    assert log.read_bytes() == first
    frontier("rewind", "camp", "--restore", displaced)
    assert log.read_bytes() == second


def test_cut_records_are_made_again_on_their_days(frontier):
    log = campaign(frontier)
    played = [entry for entry in digests(log) if entry[0] <= 7]
    frontier("rewind", "camp", "--to-day", 3)
    assert "not made again: 1" in frontier("advance", "camp", "--days", 3, "--preview").err
    frontier("advance", "camp", "--days", 4, "--redo")
    assert digests(log) == played
    assert listed(frontier) == {1: "made", 2: "made", 3: "made"}


def test_a_cut_record_can_be_made_today_or_dropped_and_keeps_its_id(frontier):
    campaign(frontier)
    frontier("rewind", "camp", "--to-day", 3)
    assert record(frontier, "note new")["id"] == 4
    assert frontier("record", "camp", "redo", 3).code == 2  # he has no lantern yet
    assert record(frontier, "redo", 1)["day"] == 3
    frontier("record", "camp", "undo", 2)
    assert listed(frontier) == {4: "made", 1: "made", 3: "cut"}


def test_a_cut_record_that_can_no_longer_be_made_is_reported_and_leaves_no_trace(frontier):
    log = found(frontier)
    record(frontier, "forage kael 14")
    frontier("rewind", "camp", "--to-day", 4)
    record(frontier, "set kael trained=forage")  # now the day takes a d6 as well
    said = frontier("advance", "camp", "--days", 2, "--redo").out
    assert "could not be made" in said
    assert listed(frontier) == {2: "made", 1: "cut"}
    assert [e for e in read(log) if e["event"] == "foraged" and e["who"] == "Kael"] == []


def test_a_fork_leaves_its_source_alone_and_offers_the_later_records(frontier):
    campaign(frontier)
    before = files()
    forked = frontier("fork", "camp", "--at-day", 6, "--out", "other", "--json").json
    assert forked["holdings"] == frontier("replay", "camp", "--day", 6, "--json").json["holdings"]
    assert [each["id"] for each in forked["waiting"]] == [2, 3]
    frontier("advance", "other", "--days", 2)
    copy = api.fork("camp")
    assert files(copy.folder)["events.jsonl"] == before["events.jsonl"]
    assert files() == before


@pytest.mark.parametrize("when", [[], ["--day", 12]])
def test_sparing_is_one_step_and_the_others_roll_as_before(frontier, when):
    log = campaign(frontier)
    record(frontier, "kill ada", *when)
    frontier("advance", "camp", "--days", 3)
    record(frontier, "give kael sword")
    frontier("advance", "camp", "--days", 3, "--seed", "fox")

    def hunts():
        return [(e["day"], e["dice"]) for e in read(log) if e["event"] == "hunted"]

    before = hunts()
    assert state(frontier)["summary"]["deaths"] == 1
    spared = frontier("rewind", "camp", "--spare", "ada", "--json").json
    assert (spared["summary"]["day"], spared["summary"]["deaths"]) == (16, 0)
    assert (hunts(), held(frontier, "settler:Kael", "sword"), spared["waiting"]) == (before, 1, [])
    assert len(listed(frontier)) == len(api.records("camp"))  # no id is used twice


def test_sparing_saves_from_starvation_and_can_be_done_in_a_fork(frontier):
    Path("bare.toml").write_text(
        'name = "Bare"\n[[settlers]]\nname = "Ada"\njob = "craft"\n'
        "[activities.forage]\nneeds_site = true\n[activities.hunt]\nneeds_site = true\n",
        encoding="utf-8",
    )
    starved = api.run("bare.toml", 45, seed=1, out="bare")
    assert starved.summary["deaths"] == 1
    assert api.fork(starved, spare="Ada").summary["population"] == 1
    early = api.rewind(starved, 3, spare="Ada")
    assert (early.summary["day"], api.advance(early, 42).summary["deaths"]) == (3, 0)


@pytest.mark.parametrize("line", ["kill ada", "arrive 2", "set policy.rations=50%", "hunt kael"])
def test_a_record_of_today_is_taken_back_as_if_it_had_never_been(frontier, line):
    plain, log = found(frontier, out="plain"), found(frontier)
    record(frontier, line)
    for run in ("plain", "camp"):
        record(frontier, "give kael lantern", run=run)
    frontier("record", "camp", "undo", 1)
    for run in ("plain", "camp"):
        frontier("advance", run, "--days", 2)
    assert digests(log) == digests(plain)
    assert listed(frontier) == {2: "made"}


def test_a_record_that_a_later_one_needs_is_not_taken_back(frontier):
    found(frontier)
    record(frontier, "give kael lantern")
    record(frontier, "give lantern from kael to ada")
    before = files()
    assert "Take that one back first" in frontier("record", "camp", "undo", 1).err
    assert files() == before


def test_an_older_gift_is_handed_back_and_the_past_stays(frontier):
    log = found(frontier)
    record(frontier, "give kael 2 swords")
    record(frontier, "kill ada", "--day", 9)
    frontier("advance", "camp", "--days", 2)
    past = log.read_bytes()
    assert [frontier("record", "camp", "undo").code for _ in range(3)] == [0, 0, 2]
    assert log.read_bytes().startswith(past)
    assert listed(frontier) == {1: "taken back", 2: "taken back", 3: "made", 4: "made"}
    assert held(frontier, "settler:Kael", "sword") == 0
    assert frontier("advance", "camp", "--days", 3, "--json").json["summary"]["deaths"] == 0
    assert frontier("replay", "camp", "--verify").code == 0


@pytest.mark.parametrize("line", ["kill thorn", "give store 3 provender"])
def test_what_days_were_played_on_is_taken_back_only_by_playing_them_again(frontier, line):
    plain, log = found(frontier, out="plain"), found(frontier)
    record(frontier, line)
    for run in ("plain", "camp"):
        frontier("advance", run, "--days", 3, "--seed", "owl")
    if spare := held(frontier, "store", "provender"):
        record(frontier, f"take {spare} provender")
    assert "undo 1 --replay" in frontier("record", "camp", "undo", 1).err
    assert frontier("record", "camp", "undo", 1, "--replay").code == 0
    assert digests(log)[:9] == digests(plain)


@pytest.mark.parametrize("rewinds", [[3], [7], [9, 6, 2]])
def test_the_redo_that_a_rewind_suggests_plays_the_same_days(frontier, rewinds):
    log = campaign(frontier)
    frontier("advance", "camp", "--days", 2, "--seed", "fox")
    played = digests(log)
    said = [frontier("rewind", "camp", "--to-day", day).out for day in rewinds][-1]
    assert f"frontier advance camp --days {11 - rewinds[-1]} --redo" in said
    for days in (2, 10 - rewinds[-1]):
        frontier("advance", "camp", "--days", days, "--redo")
    assert digests(log) == played


def test_a_new_seed_after_a_rewind_is_not_overruled_by_one_that_was_cut(frontier):
    campaign(frontier)
    api.rewind("camp", 3)
    api.advance("camp", 1, seed="new", redo=True)
    assert api.advance("camp", 7, redo=True).seed == "new"
    api.rewind("camp", 2)
    assert api.advance("camp", 9, redo=True).seed == "new"


def test_the_seeds_in_a_cut_of_the_first_release_are_made_again(frontier):
    campaign(frontier)
    cut = api.rewind("camp", 3).cut.path
    header, *events = read(cut)
    write(cut, [{k: header[k] for k in header.keys() - {"start", "seeds", "last_id"}}, *events])
    assert api.advance("camp", 7, redo=True).seed == "owl"


def test_a_cut_of_one_day_is_listed_as_that_day(frontier):
    found(frontier, 5)
    frontier("rewind", "camp", "--to-day", 4)
    assert frontier("rewind", "camp", "--list").out.strip() == "1  day 5, cut by rewind"
