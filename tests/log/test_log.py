"""`run`, `replay`, and logs that have been moved, respelt, tampered with or damaged."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
import structlog
from camp import digests, files, found, read, record, state, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sim import __version__, api
from sim.log import snapshot
from sim.log.book import Book
from sim.log.run import Run


def test_holdings_are_the_sum_of_the_moves(frontier):
    header, *events = read(found(frontier))
    totals = Counter()
    for source, target, item, count in (move for e in events for move in e.get("moves", ())):
        totals[source, item] -= count
        totals[target, item] += count
    holdings = state(frontier, command="replay")["holdings"]
    assert {(a, item): n for a, items in holdings.items() for item, n in items.items()} == {
        key: n for key, n in totals.items() if n and not key[0].startswith("world:")
    }
    assert list(header.items())[:4] == [
        ("event", "run_started"), ("format", 2), ("seed", "7"), ("engine", __version__)
    ]  # fmt: skip
    assert [e["seq"] for e in events] == list(range(1, len(events) + 1))
    assert all(list(e)[:3] == ["seq", "day", "event"] for e in events)


def test_a_drawn_seed_is_told_and_plays_the_same_game(frontier):
    found(frontier, 0)
    first = frontier("run", "camp.toml", "--json").json
    second = frontier("run", "camp.toml", "--seed", first["seed"], "--json").json
    assert (Path(first["folder"]), Path(second["folder"])) == tuple(
        Path("runs", name) for name in ("camp-1", "camp-2")
    )
    assert first["summary"]["day"] == 6
    assert files(first["folder"])["events.jsonl"] == files(second["folder"])["events.jsonl"]


def test_no_setting_of_structlog_reaches_the_log(frontier):
    plain = found(frontier).read_bytes()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(50), processors=[])
    try:
        assert found(frontier, out="again").read_bytes() == plain
    finally:
        structlog.reset_defaults()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--out", "camp"], "nothing is overwritten"),
        (["--out", "camp.toml/inner"], "A file is in the way"),
        (["--days", "-1"], "0 or more"),
        (["--days", "99999999"], "past the limit"),
        (["--seed", " "], "A seed is"),
        (["--set", "policy.nonsense=1"], "nonsense"),
    ],
)
def test_a_refused_run_writes_nothing(frontier, options, says):
    found(frontier)
    before = files()
    refused = frontier("run", "camp.toml", *options)
    assert (refused.code, says in refused.err) == (2, True)
    assert files() == before
    assert not Path("runs").exists()


def test_replay_of_a_day_is_the_run_that_stopped_there(frontier):
    found(frontier, 8)
    found(frontier, 3, out="short")
    replayed = frontier("replay", "camp", "--day", 3, "--json").json
    assert {key: replayed[key] for key in ("summary", "holdings")} == state(frontier, "short")
    assert "Day 9 has not come" in frontier("replay", "camp", "--day", 9).err


def _move(events, name="foraged"):
    return next(e for e in events if e["day"] == 3 and e["event"] == name and e.get("moves"))


def _closer(events):
    return next(e for e in events if e["day"] == 3 and e["event"] == "day_ended")


def _put(row, place, value):
    row[place] = value


TAMPERINGS = {
    "a count": lambda events: _put(_move(events)["moves"][0], 3, 999),
    "a source": lambda events: _put(_move(events)["moves"][0], 0, "world:sea"),
    "a value": lambda events: _put(_closer(events)["values"][0], 2, 12345),
    "a digest": lambda events: _put(_closer(events), "digest", "0" * 16),
    "a lost line": lambda events: events.remove(_move(events)),
    "a lost day's end": lambda events: events.remove(_closer(events)),
    "a new line": lambda events: events.insert(
        events.index(_move(events)), {"day": 3, "event": "noted"}
    ),
    "moves that cancel": lambda events: _move(events)["moves"].extend(
        [["world:gm", "store", "coin", 5], ["store", "world:gm", "coin", 5]]
    ),
}


@pytest.mark.parametrize("tamper", TAMPERINGS.values(), ids=TAMPERINGS)
def test_tampering_is_named_by_its_day(frontier, tamper):
    log = found(frontier)
    header, *events = read(log)
    tamper(events)
    write(log, [header, *events])
    for command in (["replay", "--verify"], ["replay", "--verify", "--day", 1], ["status"]):
        refused = frontier(command[0], "camp", *command[1:])
        assert (refused.code, "damaged on day 3" in refused.err) == (2, True)


def test_a_reworded_day_is_pointed_out_but_still_counts(frontier):
    log = found(frontier)
    assert frontier("replay", "camp", "--verify", "--json").json["reworded"] is None
    header, *events = read(log)
    _move(events)["dice"] = {"d20": [21]}
    write(log, [header, *events])
    assert frontier("replay", "camp", "--verify", "--json").json["reworded"] == 3


def test_an_overdraft_is_caught_though_the_digests_agree(frontier):
    log = found(frontier, 1)
    book = Run.open(log).book
    loan = [["store", "world:gm", "horse", 1], ["world:gm", "store", "horse", 1]]
    forged = {"seq": book.seq + 1, "day": 1, "event": "recorded", "moves": loan}
    write(log, [*read(log), forged | {"digest": book.digest(), "seal": book.seal_after([forged])}])
    assert "store is overdrawn by 1 horse" in frontier("replay", "camp", "--verify").err


def test_the_digest_is_of_the_state_alone():
    one, other = Book("1", "0.1", {}), Book("2", "9.9", {"name": "x"})
    moves = [["world:a", "store", "x", 2], ["world:a", "ada", "y", 1]]
    one.apply({"event": "x", "moves": moves, "values": [["ada", "hunger", 3]]})
    detour = [["world:a", "bram", "z", 1], ["bram", "world:a", "z", 1], *reversed(moves)]
    values = [["bram", "job", "x"], ["ada", "hunger", 3], ["bram", "job", ""]]
    other.apply({"event": "y", "moves": detour, "values": values})
    assert one.digest() == other.digest()


def test_damage_in_the_middle_can_be_forked_or_rewound_past(frontier):
    log = found(frontier, 6)
    whole = digests(log)
    text = log.read_bytes()
    at = text.index(b'"day":4,')
    log.write_bytes(text[:at] + b"\0" * 8 + text[at + 8 :])  # the same length, under a fresh cache
    before = files()
    for command in (["status"], ["advance", "--days", 1], ["record", "note", "hello"]):
        refused = frontier(command[0], "camp", *command[1:])
        assert (refused.code, "day 4" in refused.err, "--at-day 3" in refused.err) == (
            2,
            True,
            True,
        )
    assert files() == before
    assert frontier("fork", "camp", "--at-day", 4, "--out", "late").code == 2
    assert frontier("fork", "camp", "--at-day", 3, "--out", "saved").code == 0
    assert frontier("rewind", "camp", "--to-day", 3).code == 0
    assert "cannot be restored" in frontier("rewind", "camp", "--restore").err
    for run in ("saved", "camp"):
        frontier("advance", run, "--days", 3)
        assert digests(f"{run}/events.jsonl") == whole


def test_a_log_cut_off_anywhere_in_its_last_day_goes_on(frontier):
    log = found(frontier, 3)
    whole, text = digests(log), log.read_bytes()
    start = text.rindex(b"\n", 0, text.index(b'"day":3,')) + 1
    for end in [*range(start, len(text), 211), text.index(b"\n", start) + 1, len(text) - 2]:
        log.write_bytes(text[:end])
        assert state(frontier)["summary"]["day"] == 2
        assert log.read_bytes() == text[:end]
        assert frontier("advance", "camp", "--days", 1, "--json").code == 0
        assert digests(log) == whole


RESPELLINGS = {
    "line ends": lambda log: log.write_bytes(log.read_bytes().replace(b"\n", b"\r\n")),
    "a byte-order mark": lambda log: log.write_bytes(b"\xef\xbb\xbf" + log.read_bytes()),
    "no last line end": lambda log: log.write_bytes(log.read_bytes().rstrip()),
    "blank lines": lambda log: log.write_bytes(log.read_bytes().replace(b"\n", b"\n\n")),
    "another tool's JSON": lambda log: write(log, read(log)),
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_a_moved_and_respelt_run_goes_on(frontier, respell):
    whole = digests(found(frontier, 6, out="whole"))
    respell(found(frontier, 3))
    Path("camp.toml").unlink()
    log = Path(shutil.move("camp", "Zoë's [old] camp"), "events.jsonl")
    hunts = Run.open(log).events(2, kinds=["hunted"], naming="Łucja Thorn")
    assert [event["day"] for event in hunts] == [2, 3]
    for command in (["rewind", "--to-day", 1], ["rewind", "--restore"], ["advance", "--days", 3]):
        assert frontier(command[0], log, *command[1:]).code == 0
    assert frontier("replay", log, "--verify").code == 0
    assert digests(log) == whole


def test_a_newer_format_is_refused_by_name(frontier):
    log = found(frontier)
    log.write_bytes(log.read_bytes().replace(b'"format":2', b'"format":3', 1))
    refused = frontier("status", "camp")
    assert (refused.code, "log format 3" in refused.err) == (2, True)


def test_a_newer_engine_notes_where_it_takes_over(frontier):
    log = found(frontier, 2)
    header, *events = read(log)
    write(log, [header | {"engine": "0.0.1"}, *events])
    frontier("advance", "camp", "--days", 2)
    [change] = [event for event in read(log) if event["event"] == "engine_changed"]
    assert (change["day"], change["engine"]) == (3, __version__)
    assert frontier("replay", "camp", "--verify").code == 0


@pytest.mark.parametrize("source", ["nowhere", "camp.toml", ".", "empty.jsonl"])
def test_what_is_no_run_is_refused(frontier, source):
    found(frontier, 0)
    Path("empty.jsonl").touch()
    before = set(Path().iterdir())
    assert [frontier(command, source).code for command in ("replay", "advance")] == [2, 2]
    assert set(Path().iterdir()) == before


def test_events_can_be_read_by_day_kind_and_name(frontier):
    log = found(frontier)
    run, events = Run.open(log), read(log)[1:]
    assert list(run.events()) == events
    assert list(run.events(2, 3)) == [e for e in events if e["day"] in (2, 3)]
    kinds = ("ate", "restocked")
    assert list(run.events(kinds=kinds)) == [e for e in events if e["event"] in kinds]
    named = [e for e in events if "'Ada'" in repr(e) or "'settler:Ada'" in repr(e)]
    assert list(run.events(naming="Ada")) == named
    assert [book.summary for book, _ in run.days()] == [run.book_at(d).summary for d in range(6)]


@pytest.mark.parametrize("long", [0, snapshot.LONG])
def test_the_cache_never_changes_the_answer(frontier, monkeypatch, long):
    monkeypatch.setattr(snapshot, "LONG", long)
    cache = found(frontier, 4).with_suffix(".cache")
    caches = [cache.read_bytes()]
    record(frontier, "note", "one")
    caches.append(cache.read_bytes())
    frontier("record", "camp", "undo")
    record(frontier, "note", "two")  # a log of the same length and state, with another past
    frontier("advance", "camp", "--days", 2)
    good = cache.read_bytes()
    caches += [found(frontier, 2, out="other", seed=8).with_suffix(".cache").read_bytes()]
    caches += [b"", b"{}", good[:-9], good[:50] + b"\xff\x00" + good[52:]]

    def answer():
        return frontier("status", "camp").out, frontier("record", "camp", "list").out

    expected = answer()
    for content in caches:
        for each in Path("camp").glob("*.cache"):
            each.write_bytes(content)
        assert answer() == expected
    for each in Path("camp").glob("*.cache"):
        each.unlink()
    assert answer() == expected
    assert not cache.exists()


def test_commands_at_the_table_do_not_read_the_old_days(frontier, monkeypatch):
    found(frontier, 40)
    frontier("advance", "camp", "--days", 2)
    days, apply = set(), Book.apply
    monkeypatch.setattr(Book, "apply", lambda book, e: days.add(e["day"]) or apply(book, e))
    assert {event["day"] for event in api.status("camp").events()} == {41, 42}
    record(frontier, "note", "hello")
    frontier("advance", "camp", "--days", 1)
    record(frontier, "note", "a slip")
    frontier("record", "camp", "undo")
    assert frontier("rewind", "camp", "--to-day", 42).code == 0
    assert days == {42, 43}


_JUNK = st.sampled_from([None, -1, 0, 1.5, 2**70, True, "", "x", [], [[]], [[1, 2, 3, 4]], {}])


def _mangle(data, part):
    """Replace or remove something, at any depth."""
    key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
    if isinstance(part[key], dict | list) and part[key] and data.draw(st.integers(0, 3)):
        _mangle(data, part[key])
    elif data.draw(st.booleans()):
        part[key] = data.draw(_JUNK)
    else:
        del part[key]


def test_a_mangled_log_gives_a_result_or_a_refusal(frontier):
    log = found(frontier, 1)
    record(frontier, "set", "policy.rations=90%")
    record(frontier, "give", "Ada", "2", "rations")
    frontier("advance", "camp", "--days", 1, "--seed", 9)
    sound = log.read_bytes()

    @settings(max_examples=120, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def check(data):
        log.write_bytes(sound)
        if data.draw(st.integers(0, 3)):
            events = read(log)
            _mangle(data, data.draw(st.sampled_from(events)))
            write(log, events)
        else:
            start = data.draw(st.integers(0, len(sound)))
            end = start + data.draw(st.integers(0, 300))
            log.write_bytes(sound[:start] + data.draw(st.binary(max_size=8)) + sound[end:])
        for command in (["replay"], ["status"], ["record", "undo"], ["advance", "--days", 1]):
            assert frontier(command[0], "camp", *command[1:]).code in (0, 2)

    check()


def test_a_new_folder_is_named_in_letters_that_the_system_has(frontier, monkeypatch):
    Path("town.toml").write_text('name = "Café Noir"', encoding="utf-8")
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    assert frontier("run", "town.toml", "--days", 0).code == 0
    assert Path("runs/caf-noir-1/events.jsonl").exists()
