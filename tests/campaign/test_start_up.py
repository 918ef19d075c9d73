"""Imports are most of a look-up's time, so it must load only what it uses."""

import subprocess
import sys

import pytest

from sim import api

HEAVY = {"sim.engine", "sim.world.world", "simpy", "structlog", "jinja2", "charset_normalizer"}


@pytest.mark.parametrize("command", ["status", "replay"])
def test_reading_a_run_loads_no_engine(tmp_path, command):
    api.run("first-winter", 2, 1, out=tmp_path / "camp", page=False)
    program = [sys.executable, "-X", "importtime", "-m", "sim", command, tmp_path / "camp"]
    told = subprocess.run(program, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in told.splitlines()}
    assert "sim.views.day" in imported
    assert not imported & HEAVY
