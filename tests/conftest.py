import json
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sim.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
