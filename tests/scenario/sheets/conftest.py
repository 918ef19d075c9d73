from pathlib import Path

import pytest


@pytest.fixture
def check(frontier):
    def run(line):
        Path("camp.toml").write_text(f'name = "Camp"\n{line}', encoding="utf-8")
        return frontier("check", "camp.toml", "--json")

    return run


@pytest.fixture
def sheet(check):
    def run(kind, content, options="", more=""):
        Path("list.csv").write_text(content, encoding="utf-8")
        return check(
            f'{kind} = {{ file = "list.csv", {options} }}'.replace(",  }", " }") + f"\n{more}"
        )

    return run
