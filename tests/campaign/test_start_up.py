"""Imports are most of a look-up's time, so it must load only what it uses."""

import subprocess
import sys

import pytest

from sim import api

HEAVY = {"sim.engine", "sim.world.world", "simpy", "structlog", "jinja2", "charset_normalizer"}


def imported_by(*arguments):
    program = [sys.executable, "-X", "importtime", "-m", "sim", *arguments]
    told = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in told.splitlines()}


@pytest.mark.parametrize("command", ["status", "replay"])
def test_reading_a_run_loads_no_engine(tmp_path, command):
    api.run("first-winter", 2, 1, out=tmp_path / "camp", page=False)
    imported = imported_by(command, tmp_path / "camp")
    assert "sim.views.day" in imported
    assert not imported & HEAVY


@pytest.mark.parametrize("command", [["why", "Ada"], ["recap"], ["matters"]])
def test_a_look_up_loads_no_history_that_it_does_not_tell(tmp_path, command):
    api.run("first-winter", 2, 1, out=tmp_path / "camp", page=False)
    imported = imported_by(command[0], tmp_path / "camp", *command[1:])
    assert "sim.views.day" in imported
    assert not imported & {"sim.report.saga.annals", "sim.report.saga.threads", "difflib"}
