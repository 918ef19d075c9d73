import gc
import json
import os
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sim.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each subprocess compiles the package anew


def pytest_collection_finish():
    """The collector need not go over the libraries and the tests again and again."""
    gc.freeze()
    gc.set_threshold(10_000)


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def frontier(tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder: `frontier("check", path).code`.

    What would be a traceback for a user fails the test.
    """
    monkeypatch.chdir(tmp_path)

    def run(*args, input=None, charset="utf-8"):
        result = CliRunner(charset=charset).invoke(
            main, [str(arg) for arg in args], input=input, catch_exceptions=False
        )
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture(scope="session")
def ford_run(tmp_path_factory):
    from screens import make_ford

    return make_ford(tmp_path_factory.mktemp("ford"))


@pytest.fixture
def served(tmp_path, ford_run):
    """The GM's screen, on a folder that holds a copy of that campaign."""
    from screens import Served

    return Served(tmp_path / "served", ford_run)
