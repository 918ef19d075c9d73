"""The manual's examples run. Each page is played from top to bottom in one empty folder."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, frontier, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda *args, **kwargs: True)
    names = {}
    for language, file, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if heading := re.match(r"# (\S+\.toml)\n", text):
            file = heading[1]
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "console":
            for line in re.findall(r"^\$ frontier (.*)", text, re.MULTILINE):
                outcome = frontier(*shlex.split(line, comments=True))
                assert outcome.code == 0, f"frontier {line}\n{outcome.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
