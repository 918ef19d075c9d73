"""Permissions, links, other people's files, and what Windows does with a file that is open."""

import errno
import json
import os
import re
from pathlib import Path

import pytest
from camp import files, found, record

from sim.log import files as log_files

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has other permissions, and few links")
REWRITES = ["record camp undo", "rewind camp --to-day 1", "rewind camp --restore"]


@posix
def test_a_rewritten_log_keeps_its_permissions_and_its_link(frontier):
    log, shared = found(frontier, 2), Path("shared/ours.jsonl").absolute()
    shared.parent.mkdir()
    log.rename(shared)
    log.symlink_to(shared)
    shared.chmod(0o660)
    record(frontier, "note hello")
    for line in REWRITES:
        before = shared.read_bytes()
        assert frontier(*line.split()).code == 0
        assert log.is_symlink() and shared.read_bytes() != before
        for file in (shared, log.with_suffix(".cache"), *log.parent.glob("*.cut-*")):
            assert file.stat().st_mode & 0o777 == 0o660
    assert sorted(files("shared")) == ["ours.jsonl", "ours.lock"]


@posix
def test_an_exported_file_keeps_its_permissions(frontier):
    found(frontier, 1)
    export = ["export", "camp", "--to", "html", "--out", "out"]
    frontier(*export)
    Path("out/report.html").chmod(0o640)
    frontier("advance", "camp", "--days", 1)
    assert frontier(*export).code == 0
    assert Path("out/report.html").stat().st_mode & 0o777 == 0o640


def as_released(page):
    page = re.sub(rb"\n<!-- frontier \w+ -->\n", b"", page)
    return re.sub(rb"Made with Frontier [^<]+", b"Made with Frontier 0.1.0.", page)


@pytest.mark.parametrize(
    ("change", "ours"),
    [
        (lambda page: page, True),
        (lambda page: page.replace(b"\n", b"\r\n"), True),
        (as_released, True),
        (lambda page: b"<h1>My notes</h1> Made with Frontier 0.1.0.", False),
        (lambda page: page.replace(b"</main>", b"My notes</main>"), False),
        (lambda page: page + b"My notes", False),
    ],
)
def test_view_replaces_only_a_page_as_frontier_wrote_it(frontier, change, ours):
    page = found(frontier, 1).with_name("report.html")
    page.write_bytes(before := change(page.read_bytes()))
    frontier("advance", "camp", "--days", 1)
    done = frontier("view", "camp", "--no-open")
    assert (done.code, page.read_bytes() != before) == (0 if ours else 2, ours)


def test_view_leaves_a_forecasts_page(frontier):
    page = found(frontier, 1).with_name("report.html")
    frontier("batch", "camp", "--days", 1, "--runs", 2, "--jobs", 1, "--out", "odds")
    Path("odds/report.html").replace(page)
    assert "Rename it" in frontier("view", "camp", "--no-open").err


@pytest.mark.parametrize("line", [*REWRITES, "view camp --no-open", "export camp --to csv"])
def test_a_file_that_a_scanner_holds_for_a_moment_is_waited_for(frontier, monkeypatch, line):
    found(frontier, 3)
    frontier("rewind", "camp", "--to-day", 2)
    record(frontier, "note hello")
    real, scanned = Path.replace, set()

    def replace(draft, target):
        if draft not in scanned:
            scanned.add(draft)
            raise PermissionError(errno.EACCES, "Access is denied", str(draft), 5, str(target))
        return real(draft, target)

    monkeypatch.setattr(log_files, "OPEN_FILES_ARE_HELD", True)
    monkeypatch.setattr(Path, "replace", replace)
    assert (frontier(*line.split()).code, bool(scanned)) == (0, True)


@pytest.mark.parametrize("line", [*REWRITES, "rewind camp --spare ada", "fork camp --at-day 1"])
def test_no_command_replaces_or_removes_a_file_that_it_has_open(frontier, monkeypatch, line):
    found(frontier, 3)
    frontier("rewind", "camp", "--to-day", 2)
    record(frontier, "kill ada")
    opened, real_open = [], Path.open

    def watched(path, *args, **options):
        opened.append((path, real_open(path, *args, **options)))
        return opened[-1][1]

    def as_on_windows(call):
        def checked(*paths, **options):
            assert not [path for path, file in opened if path in paths and not file.closed]
            return call(*paths, **options)

        return checked

    monkeypatch.setattr(Path, "open", watched)
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, as_on_windows(getattr(Path, name)))
    assert frontier(*line.split()).code == 0
    assert all(file.closed for _, file in opened)


@pytest.mark.parametrize("line", [*REWRITES[1:2], "view camp --no-open", "record camp note x"])
def test_a_read_only_folder_is_called_that(frontier, monkeypatch, line):
    found(frontier, 2).with_suffix(".lock").unlink(missing_ok=True)
    before, real_open = files(), Path.open

    def refusing(path, mode="r", *args, **options):
        if not path.exists() and "r" not in mode:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real_open(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", refusing)
    failed = frontier(*line.split(), "--json")
    what = f"Could not write in {Path('camp').absolute()}: the folder is read-only."
    assert (failed.code, json.loads(failed.out)["what"], files()) == (1, what, before)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("status --json", "RUN"),
        ("advance camp --days many --json", "many"),
        ("status camp --nonsense --json", "--nonsense"),
        ("staus camp --json", "status"),
        ("undo camp --json", "record RUN undo"),
        ("--json status camp", "--json"),
    ],
)
def test_a_misused_command_answers_in_json_too(frontier, line, says):
    refused = frontier(*line.split())
    assert (refused.code, says in json.loads(refused.out)["error"]) == (2, True)
    assert says in refused.err
