"""Long batches: workers, clusters, stops and faults all leave the same rows."""

import contextlib
import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import camp
import psutil
import pytest
from forecasts import THIN, WHAT_IF, paste, rows, save

import sim
from sim import api
from sim.forecast.variant import Variant

ARGS = ("batch", "thin.toml", "--events", "what-if.toml", "--runs", 12, "--seed", 3)
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(sim.__file__).parent.parent)}


@pytest.fixture
def whole(frontier):
    """The files of the batch, played without a break on one core."""
    save("thin.toml", THIN)
    save("what-if.toml", WHAT_IF)
    assert frontier(*ARGS, "--jobs", 1, "--out", "whole").code == 0
    return camp.files("whole")


def interrupt(after):
    """Stop the batch as Ctrl-C does, and return the command that it gave to go on with."""
    told = []

    def progress(done, total):
        if done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.batch(
            "thin.toml", events="what-if.toml", runs=12, seed=3, jobs=1, out="o",
            begun=told.append, progress=progress,
        )  # fmt: skip
    return told[0]


def test_two_jobs_give_the_same_files(frontier, whole):
    assert frontier(*ARGS, "--jobs", 2, "--out", "o").code == 0
    assert camp.files("o") == whole


def test_one_job_loads_no_heavy_library(whole):
    program = [sys.executable, "-X", "importtime", "-m", "sim", *map(str, ARGS), "--jobs", "1"]
    done = subprocess.run(program, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "simpy" in loaded
    assert not loaded & {"joblib", "numpy", "structlog", "distributed"}


@pytest.mark.parametrize(("torn", "kept"), [(0, 7), (1, 6), (40, 6)])
def test_a_stopped_batch_goes_on_by_the_command_that_it_printed(frontier, whole, torn, kept):
    again = interrupt(after=7)
    journal = Path("o/futures.jsonl")
    os.truncate(journal, journal.stat().st_size - torn)
    assert f"Going on from {kept} finished futures" in paste(frontier, again).err
    assert camp.files("o") == whole


def test_an_unfinished_batch_accepts_only_the_same_settings(frontier, whole):
    again = interrupt(after=3)
    before = Path("o/futures.jsonl").read_bytes()
    others = [("--seed", 4), ("--runs", 13), ("--days", 40), ("--goal", "no famine")]
    for other in [*others, ("--set", "policy.reserve=3"), ()]:
        if not other:
            save("what-if.toml", WHAT_IF.replace("40", "41"))
        outcome = frontier(*ARGS, *other, "--out", "o")
        assert outcome.code == 2
        assert again in outcome.err
    assert frontier("run", "thin.toml", "--out", "o").code == 2
    assert Path("o/futures.jsonl").read_bytes() == before


def test_a_spreadsheet_that_cannot_be_saved_costs_no_future(frontier, whole):
    again = interrupt(after=3)
    Path("o/runs.csv").mkdir()
    assert frontier(*ARGS, "--out", "o").code == 1
    Path("o/runs.csv").rmdir()
    assert "Going on from 24" in paste(frontier, again).err
    assert camp.files("o") == whole


@pytest.mark.skipif(os.name == "nt", reason="signals to a process group")
@pytest.mark.parametrize("blow", ["Ctrl-C", "kill"])
def test_a_real_batch_is_stopped_and_leaves_no_worker(frontier, whole, blow):
    program = [sys.executable, "-m", "sim", *map(str, ARGS), "--runs=100000", "--jobs=2", "--out=o"]
    journal = Path("o/futures.jsonl")
    process = psutil.Popen(
        program, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    try:
        while not (journal.exists() and journal.read_bytes().count(b"\n") > 24):
            assert process.poll() is None
            time.sleep(0.05)
        if blow == "kill":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGINT)
        _, told = process.communicate(timeout=60)  # a worker that lived on would hold the pipe
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert "--seed 3 --out o" in told
    assert blow == "kill" or told.endswith("\nStopped.\n")
    assert all(row["seed"] in journal.read_text(encoding="utf-8") for row in rows("whole"))


def test_progress_tells_the_time_left(frontier, whole, monkeypatch):
    clock = itertools.count(step=10)  # ten seconds a future
    monkeypatch.setattr("sim.cli.forecast.time", SimpleNamespace(monotonic=lambda: next(clock)))
    told = frontier(*ARGS, "--jobs", 1).err
    assert "6 of 24 futures, about 3 min left" in told
    assert "20 of 24 futures, about 40 s left" in told


def test_one_failing_future_is_reported_and_the_rest_are_kept(frontier, whole, monkeypatch):
    seed, sound = rows("whole")[4]["seed"], Variant.open

    def faulty(variant, its_seed):
        return 1 / 0 if (variant.name, its_seed) == ("Thin", seed) else sound(variant, its_seed)

    monkeypatch.setattr(Variant, "open", faulty)
    outcome = frontier(*ARGS, "--jobs", 1, "--out", "o")
    assert outcome.code == 1
    assert f"Seed {seed} of Thin: ZeroDivisionError" in outcome.err
    assert rows("o") == rows("whole")[:4] + rows("whole")[5:]


def test_a_dask_cluster_gives_the_same_files_and_must_have_this_version(frontier, whole):
    import distributed

    def age():
        import sim

        sim.__version__ = "0.0.1"

    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0",
            local_directory="scratch",
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):  # fmt: skip
        address = cluster.scheduler_address
        with distributed.get_task_stream(client) as tasks:
            assert frontier(*ARGS, "--cluster", address, "--out", "o").code == 0
        assert tasks.data
        assert camp.files("o") == whole
        client.run(age, workers=list(client.nthreads())[:1])
        outcome = frontier(*ARGS, "--cluster", address, "--out", "old")
    assert outcome.code == 2
    assert "has Frontier 0.0.1" in outcome.err
    assert not Path("old").exists()


def test_without_dask_the_message_says_how_to_install_it(frontier, whole, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    outcome = frontier(*ARGS, "--cluster", "unused")
    assert outcome.code == 2
    assert 'pip install "frontier-sim[dask]"' in outcome.err
