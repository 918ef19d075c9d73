"""One format gives way to the next, and no engine goes on with a log that it cannot know."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from camp import files, found, read, state, write

from sim import __version__, api

ROOT = Path(__file__).parents[2]
RELEASE = "bcff9e3"
LOG = Path("camp/events.jsonl")
WRITERS = [
    "advance camp --days 1",
    "advance camp --days 1 --redo",
    "record camp give Ada 1 rations",
    "record camp undo",
    "record camp undo 1 --replay",
    "record camp redo",
    "update camp harp.toml",
    "rewind camp --spare Ada",
    "rewind camp --restore 1",
    "fork camp --out other",
    "shop camp --seek rope",
    "shop camp --buy rope",
    "view camp --no-open",
    "export camp --to csv --out other",
]
# One process for all of its commands, since starting is most of their cost.
DRIVER = """
import json, sys
sys.path.insert(0, sys.argv[1])
sys.meta_path[:] = [f for f in sys.meta_path if "editable" not in repr(f).lower()]
from click.testing import CliRunner
import sim.cli
assert sim.__version__ == "0.1.0"
results = [CliRunner().invoke(sim.cli.main, line, catch_exceptions=False) for line in sys.argv[2:]]
print(json.dumps([[result.exit_code, " ".join(result.stderr.split())] for result in results]))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Runs command lines with the first release, and gives the status and the errors of each."""
    git = ["git", "-C", ROOT]
    asked = [*git, "cat-file", "-e", RELEASE]
    if not shutil.which("git") or subprocess.run(asked, capture_output=True).returncode:
        pytest.skip("git does not have the first release")
    folder = tmp_path_factory.mktemp("release")
    packed = subprocess.check_output([*git, "archive", "--format=zip", RELEASE, "sim", "scenarios"])
    zipfile.ZipFile(io.BytesIO(packed)).extractall(folder)
    (folder / "scenarios").rename(folder / "sim" / "shipped")
    return lambda *lines: json.loads(
        subprocess.check_output([sys.executable, "-c", DRIVER, folder, *lines])
    )


@pytest.fixture
def old(frontier):
    """The bytes of a format 1 campaign, which stands at day 8."""
    shutil.copytree(ROOT / "tests" / "fixtures" / "format-1", "camp")
    Path("harp.toml").write_text("[items.harp]\ncost = 7", encoding="utf-8")
    return LOG.read_bytes()


def drop_caches():
    for cache in Path("camp").glob("*.cache"):
        cache.unlink()


@pytest.mark.parametrize("first", ["record camp note Hello", "advance camp --days 1"])
def test_the_release_refuses_a_run_that_has_been_taken_over(frontier, old, release, first):
    assert release("advance camp --days 1", "advance camp --days 1") == [[0, ""], [0, ""]]
    its_caches = {name: held for name, held in files().items() if name.endswith(".cache")}
    assert frontier(*first.split()).code == 0
    today = api.status("camp").book.day
    lines = [*WRITERS, f"rewind camp --to-day {today}", "status camp"]

    def put_its_caches_back():
        for name, held in its_caches.items():
            Path("camp", name).write_bytes(held)

    for prepare in (lambda: None, drop_caches, put_its_caches_back):
        prepare()
        before = files()
        for line, (code, error) in zip(lines, release(*lines), strict=True):
            assert code == 2, line
            assert f"Frontier {__version__} has taken it over, in log format 2. Upgrade" in error
        assert files() == before
        assert not Path("other").exists()


def test_the_release_refuses_a_new_run(frontier, release):
    found(frontier, 2)
    Path("harp.toml").write_text("[items.harp]\ncost = 7", encoding="utf-8")
    before = files()
    for code, error in release(*WRITERS, "rewind camp --to-day 1"):
        assert (code, "is in log format 2" in error) == (2, True)
    assert files() == before


def test_the_release_loses_nothing_by_going_back_to_its_own_days(frontier, old, release):
    api.advance("camp", 3)
    whole = LOG.read_bytes()
    back, again = release("rewind camp --to-day 8", "rewind camp --restore")
    assert (back[0], again[0], LOG.read_bytes()) == (0, 2, old)
    api.restore("camp")
    assert LOG.read_bytes() == whole


def joins():
    return [(e["day"], e["format"]) for e in read(LOG) if e["event"] == "engine_changed"]


def test_going_back_and_forth_across_the_join(frontier, old):
    api.record("camp", "set policy.reserve=3")
    assert joins() == [(8, 2)]
    api.undo("camp")
    assert LOG.read_bytes() == old

    first = api.record("camp", "give Ada 2 rations").records[0]["id"]
    api.record("camp", "set terrain.forest.speed=40%", day=10)
    api.record("camp", "note An omen", day=20)
    api.advance("camp", 3)
    api.undo("camp")
    api.undo("camp", first)  # its moves are handed back, but not the one that bars the release
    whole, today = LOG.read_bytes(), state(frontier)
    assert whole.startswith(old) and joins() == [(8, 2)]
    assert Path(api.fork("camp", out="copy")).read_bytes() == whole
    assert api.advance(api.fork("camp", 4, "early"), 1).book.format == 2

    cut = api.rewind("camp", 5).cut.number
    assert api.status("camp").book.format == 1
    api.advance("camp", 2)
    assert joins() == [(6, 2)]
    api.restore("camp", cut)
    assert LOG.read_bytes() == whole
    drop_caches()
    assert state(frontier) == today
    assert api.status("camp").book.scenario.terrain["forest"].speed == 400_000
    for run in ("camp", "early"):
        assert "The log is sound" in frontier("replay", run, "--verify").out
    assert frontier("export", "camp", "--to", "csv", "--out", "all").code == 0
    assert not any(b"NOT damaged" in held for held in files("all").values())


def taken_over_by_format_3(frontier):
    log = found(frontier, 3)
    newer = {"seq": len(read(log)), "day": 4, "event": "engine_changed", "engine": "0.3.0"}
    with log.open("a", encoding="utf-8") as file:
        file.write(json.dumps(newer | {"format": 3}) + "\nsomething else altogether\n")


@pytest.mark.parametrize("cached", [True, False])
def test_a_newer_format_in_mid_log_is_refused(frontier, cached):
    taken_over_by_format_3(frontier)
    Path("harp.toml").write_text("[items.harp]\ncost = 7", encoding="utf-8")
    if not cached:
        drop_caches()
    before = files()
    earlier = ["rewind camp --to-day 1", "fork camp --at-day 1", "replay camp --day 1"]
    others = [line for line in WRITERS if "--restore" not in line]
    for line in [*others, *earlier, "status camp", "replay camp --verify"]:
        refused = frontier(*line.split())
        assert refused.code == 2, line
        assert "log format 3, written by a newer Frontier (0.3.0)" in " ".join(refused.err.split())
    assert files() == before


def test_a_cut_of_a_newer_format_is_not_restored(frontier):
    found(frontier, 3)
    cut = api.rewind("camp", 1).cut.path
    header, first, *rest = read(cut)
    write(cut, [header, first | {"event": "engine_changed", "format": 3}, *rest])
    before = files()
    with pytest.raises(api.Refusal, match=r"cut-1\.jsonl is in log format 3"):
        api.restore("camp")
    assert files() == before
