"""Only a line with no line end is torn. A whole one that cannot be read is damage."""

import json

import pytest
from camp import files, found, held, listed, record

TYPOS = {
    "a lost quote": (b'"text":"', b'"text":'),
    "a lost brace": (b"}\n", b"\n"),
    "the event": (b'"recorded"', b'"recordde"'),
    "the event's key": (b'"event"', b'"evnt"'),
    "the id": (b'"id":2', b'"id":2x'),
    "the text's key": (b'"text"', b'"txt"'),
}


def with_typo(frontier, old, new):
    log = found(frontier, 2)
    record(frontier, "give kael lantern")
    record(frontier, "give kael sword")
    *lines, last = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join([*lines, last.replace(old, new)]))
    return log, len(lines) + 1


@pytest.mark.parametrize("typo", TYPOS.values(), ids=TYPOS)
def test_a_typo_in_the_last_record_is_refused_and_the_way_on_keeps_its_id(frontier, typo):
    _, line = with_typo(frontier, *typo)
    before = files()
    for command in (["replay", "--verify"], ["record", "note", "x"], ["status", "--json"]):
        refused = frontier(command[0], "camp", *command[1:])
        assert (refused.code, f"damaged on day 2: line {line} " in refused.err) == (2, True)
    assert files() == before
    forked = frontier(*json.loads(refused.out)["command"])
    assert "A record of day 2 is damaged" in forked.err
    assert frontier("rewind", "camp", "--to-day", 2).code == 0
    for run in ("NEW_FOLDER", "camp"):
        assert record(frontier, "note next", run=run)["id"] == 3
        assert [n for n, state in listed(frontier, run).items() if state == "made"] == [1, 3]


def test_mending_the_line_brings_the_record_back(frontier):
    log, _ = with_typo(frontier, b'"recorded"', b'"recordde"')
    log.write_bytes(log.read_bytes().replace(b'"recordde"', b'"recorded"'))
    assert held(frontier, "settler:Kael", "sword") == 1


def test_a_typo_in_the_end_of_the_last_day_is_damage_too(frontier):
    log = found(frontier, 2)
    log.write_bytes(log.read_bytes().removesuffix(b"}\n") + b"\n")
    assert "--at-day 1" in frontier("status", "camp").err


def test_a_torn_line_that_is_cut_and_restored_is_still_only_torn(frontier):
    log = found(frontier, 2)
    log.write_bytes(torn := log.read_bytes() + b'{"seq":999,"da')
    frontier("rewind", "camp", "--to-day", 1)
    assert frontier("rewind", "camp", "--restore").code == 0
    assert log.read_bytes() == torn
    assert frontier("advance", "camp", "--days", 1).code == 0


def test_verify_looks_past_a_reworded_day(frontier):
    log, _ = with_typo(frontier, b"}\n", b"\n")
    log.write_bytes(log.read_bytes().replace(b'"dice":{', b'"dice":{"d2":[1],', 1))
    assert frontier("replay", "camp", "--verify", "--day", 1).code == 2
