"""Full disks, Ctrl-C, kills and two commands at once."""

import contextlib
import errno
import itertools
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from camp import digests, files, found, listed, record, state

from sim.log import files as log_files
from sim.log.run import Run


class Killed(BaseException):
    """After this nothing more reaches the disk, not even a tidying up."""


class FailingDisk:
    """Fails the nth write, sync or rename. A write that fails gets half way."""

    def __init__(self, patch, nth, fault):
        self.left, self.fault = nth, fault
        real_open = Path.open

        def opened(path, mode="r", *args, **options):
            if not set(mode) & set("wax+"):
                return real_open(path, mode, *args, **options)
            self.stay_dead()
            return FailingFile(self, real_open(path, mode, *args, **options))

        patch.setattr(Path, "open", opened)
        patch.setattr(Path, "replace", self.before(self.step, Path.replace))
        patch.setattr(os, "fsync", self.before(self.step, lambda _: None))
        patch.setattr(Path, "unlink", self.before(self.stay_dead, Path.unlink))

    @staticmethod
    def before(check, call):
        return lambda *args, **options: check() or call(*args, **options)

    def stay_dead(self):
        if self.left < 0 and self.fault is Killed:
            raise Killed

    def step(self):
        self.stay_dead()
        self.left -= 1
        if self.left == -1:
            raise self.fault(errno.ENOSPC, "No space left on device")


class FailingFile:
    def __init__(self, disk, file):
        self.disk, self.file = disk, file
        self.truncate = disk.before(disk.stay_dead, file.truncate)

    def write(self, data):
        if self.disk.left == 0:
            self.file.write(data[: len(data) // 2])
        self.disk.step()
        return self.file.write(data)

    def writelines(self, lines):
        for line in lines:
            self.write(line)

    def __getattr__(self, name):
        return getattr(self.file, name)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()


def counted(folder):
    """The lines of a run that count, checked from the top; none if it has not been made."""
    log = Path(folder, "events.jsonl")
    return log.read_bytes()[: Run.replay(log).size] if log.exists() else b""


COMMANDS = [
    "run camp.toml --days 2 --seed 1 --out new",
    "advance camp --days 2 --seed 5 --events gift.toml",
    "record camp give ada 2 rations",
    "record camp undo 2",
    "record camp undo 1",
    "record camp undo 1 --replay",
    "record camp redo",
    "update camp harp.toml",
    "rewind camp --to-day 1",
    "rewind camp --spare ada",
    "rewind camp --restore",
    "fork camp --at-day 1 --out new",
]


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt, Killed])
@pytest.mark.parametrize("line", COMMANDS)
def test_nothing_is_lost_whichever_write_or_rename_fails(frontier, monkeypatch, line, fault):
    Path("gift.toml").write_text('[[events]]\ndo = "give"\ncoin = 5', encoding="utf-8")
    Path("harp.toml").write_text("[items.harp]\ncost = 9", encoding="utf-8")
    log = found(frontier, 1, out="start")
    for step in ("give kael sword", "", "kill ada" if "spare" in line else "note a", "", "note b"):
        frontier("record", "start", step) if step else frontier("advance", "start", "--days", 1)
    frontier("rewind", "start", "--to-day", 2)
    before, kept = log.read_bytes(), counted("start") + files("start")["events.cut-1.jsonl"]
    kept = {line for line in kept.splitlines() if b'"seq"' in line[:7]}
    log.write_bytes(before + b'{"seq":9999,"day":3,"ev')
    target = "new" if "--out" in line else "camp"

    def afresh():
        for folder in ("camp", "new"):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree("start", "camp")

    afresh()
    assert frontier(*line.split(), "--json").code == 0
    meant, meant_digests = counted(target), digests(f"{target}/events.jsonl")
    untouched = b"" if target == "new" else before
    for nth in itertools.count():
        afresh()
        with monkeypatch.context() as patch:
            disk = FailingDisk(patch, nth, fault)
            try:
                code = frontier(*line.split(), "--json").code
            except Killed:
                code = 1
        if disk.left >= 0:
            break
        assert code in (0, 1)
        assert kept <= set(b"\n".join(files().values()).splitlines())
        now = counted(target)
        if code == 0 or now == meant:
            assert now == meant
        elif now == untouched:
            assert frontier(*line.split(), "--json").code == 0
            assert counted(target) == meant
        else:  # some of the days were played
            assert line.startswith(("run", "advance")) and meant.startswith(now)
            left = meant_digests[-1][0] - Run.open(target).day
            frontier("advance", target, "--days", left, *["--seed", 5] * (target == "camp"))
            assert digests(f"{target}/events.jsonl") == meant_digests
        assert Run.open(target).book == Run.replay(target).book
    assert nth >= 3


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt, Killed])
@pytest.mark.parametrize(
    "line",
    [
        "view camp",
        "export camp --to html --out new",
        "export camp --to csv --out new",
        "export camp --to markdown --players --out new",
        "batch camp --days 2 --runs 3 --seed 1 --jobs 1 --out new",
    ],
)
def test_a_report_that_fails_at_any_write_can_be_made_again(frontier, monkeypatch, line, fault):
    def results():
        paths = [Path("camp/report.html"), *Path("new").rglob("*")]
        shown = (".html", ".csv", ".md")
        return {path: path.read_bytes() for path in paths if path.suffix in shown}

    def afresh():
        shutil.rmtree("new", ignore_errors=True)
        Path("camp/report.html").write_bytes(old_page)

    log = found(frontier, 1)
    frontier("record", "camp", "note a")
    before, old_page = log.read_bytes(), Path("camp/report.html").read_bytes()
    assert frontier(*line.split(), "--json").code == 0
    meant = results()
    for nth in itertools.count():
        afresh()
        with monkeypatch.context() as patch, contextlib.suppress(Killed):
            disk = FailingDisk(patch, nth, fault)
            assert frontier(*line.split(), "--json").code in (0, 1)
        if disk.left >= 0:
            break
        assert log.read_bytes() == before
        assert all(text in (meant[path], old_page) for path, text in results().items())
        if results() != meant:
            assert frontier(*line.split(), "--json").code == 0
            assert results() == meant
    assert nth >= 2


def start(*args):
    command = [sys.executable, "-m", "sim", *map(str, args), "--json"]
    root = {"PYTHONPATH": str(Path(__file__).parents[2])}
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | root)


def test_a_real_advance_killed_again_and_again_plays_the_unbroken_run(frontier):
    log = found(frontier, 1)
    days = [1]
    for kill in range(12):
        size = Run.open(log).size + 1 + kill * 3001
        advancing = start("advance", "camp", "--days", 30_000)
        while log.stat().st_size < size and advancing.poll() is None:
            time.sleep(0.001)
        advancing.kill()
        advancing.wait()
        finished = log.read_bytes().rpartition(b"\n")[0].count(b'"day_ended"') - 1
        days.append(state(frontier)["summary"]["day"])
        assert days[-1] >= finished
    assert 1 < days[-1] < 30_000
    frontier("advance", "camp", "--days", 1)
    assert digests(log) == digests(found(frontier, days[-1] + 1, out="unbroken"))


def test_commands_at_once_take_turns(frontier):
    found(frontier, 1)
    commands = [start("record", "camp", "give", "kael", "sword") for _ in range(3)]
    commands += [start("advance", "camp", "--days", 20) for _ in range(2)]
    assert [command.wait() for command in commands] == [0] * 5
    replayed = state(frontier, command="replay")
    assert (replayed["summary"]["day"], replayed["holdings"]["settler:Kael"]["sword"]) == (41, 3)
    assert sorted(listed(frontier)) == [1, 2, 3]


def test_a_run_that_is_held_too_long_is_refused_but_can_be_read(frontier, monkeypatch):
    log = found(frontier, 1)
    monkeypatch.setattr(log_files, "PATIENCE", 0)
    with log_files.locked(log):
        refused = frontier("record", "camp", "note", "hello")
        assert (refused.code, "Another command" in refused.err) == (2, True)
        assert frontier("status", "camp").code == 0
    assert record(frontier, "note hello")["id"] == 1
