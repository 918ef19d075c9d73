"""The manual's examples print what they show. A page is played from the top in one empty folder.

- A block that names a file, after its language or in a first line `# name.toml`, is saved as that.
- In a `console` block, the lines under `$ frontier ...` are what it prints at 80 columns. With
  nothing under it, it only has to succeed. It may be refused if the refusal's first line is shown.
- A `python` block ends with what it prints, each line behind `# >`.
- A line `...` stands for any lines left out.

`python tests/test_docs.py [PAGE]...` rewrites what the examples show from what they print. Read the
difference afterwards: the prose beside an example may quote it.
"""

import contextlib
import io
import os
import re
import shlex
import sys
import tempfile
from collections import Counter
from itertools import groupby
from pathlib import Path
from unittest import mock

import pytest
from click.testing import CliRunner

from sim.cli import main

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
GAP = "..."
PRINTS = "# >"


def lines_of(text):
    """As a page shows them: no trailing space, and paths with `/` on every system."""
    return [line.rstrip() for line in text.replace(os.sep, "/").rstrip().splitlines()]


def agrees(shown, printed):
    pattern = "".join(r"(?:.*\n)*?" if line == GAP else re.escape(line) + "\n" for line in shown)
    return bool(re.fullmatch(pattern, "".join(line + "\n" for line in printed)))


def likeness(some, others):
    """From 0 to 1: the share of their words that two passages have in common."""
    ours, theirs = (Counter(" ¶ ".join([*lines, ""]).split()) for lines in (some, others))
    return (ours & theirs).total() / max(1, (ours | theirs).total())


def refreshed(shown, printed):
    """What to show of `printed`: the gaps stay, and each passage becomes the lines most like it."""
    if agrees(shown, printed):
        return shown
    if GAP not in shown:
        return printed
    parts = [list(lines) for _, lines in groupby(shown, key=lambda line: line == GAP)]
    fresh, done = [], 0
    for part in parts:
        if GAP in part:
            fresh.append(GAP)
            continue
        starts = [0] if part is parts[0] else range(done, len(printed) + 1)
        spans = [
            (start, len(printed) if part is parts[-1] else start + length)
            for start in starts
            for length in range(1, 2 * len(part) + 2)
        ]
        start, end = max(spans, key=lambda span: likeness(part, printed[span[0] : span[1]]))
        fresh += printed[start:end]
        done = min(end, len(printed))
    return fresh


def console(text):
    """Plays a `console` block, and gives it as it should stand."""
    before, *examples = re.split(r"^\$ ", text, flags=re.MULTILINE)
    assert not before, f"A console block must begin with a command:\n{text}"
    lines = []
    for example in examples:
        command, *shown = example.splitlines()
        program, *words = shlex.split(command, comments=True)
        assert program == "frontier", f"$ {command}\nOther programs belong in an `sh` block."
        result = CliRunner().invoke(main, words, prog_name=program, catch_exceptions=False)
        if result.exit_code:
            refusal = lines_of(result.stderr or result.output)
            assert refusal[0] in shown, f"$ {command}\nThis refusal is not shown:\n{result.output}"
        lines += [f"$ {command}", *(refreshed(shown, lines_of(result.output)) if shown else [])]
    return "".join(line + "\n" for line in lines)


def python(text, names):
    """Plays a `python` block, and gives it as it should stand."""
    lines = text.splitlines()
    code = [line for line in lines if not line.startswith(PRINTS)]
    shown = [line[len(PRINTS) + 1 :] for line in lines if line.startswith(PRINTS)]
    with contextlib.redirect_stdout(io.StringIO()) as out:
        exec(text, names)
    prints = [f"{PRINTS} {line}".rstrip() for line in refreshed(shown, lines_of(out.getvalue()))]
    return "".join(line + "\n" for line in code + prints)


def played(page):
    """The text of a page, with its examples showing what they print."""
    names = {}

    def play(block):
        language, file, text = block.groups()
        if heading := re.match(r"# (\S+\.toml)\n", text):
            file = heading[1]
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            return f"```python\n{python(text, names)}```"
        elif language == "console":
            return f"```console\n{console(text)}```"
        return block[0]

    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, COLUMNS="80"),
        mock.patch("webbrowser.open", return_value=True),
    ):
        return BLOCK.sub(play, page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_print_what_they_show(page):
    text = page.read_text(encoding="utf-8")
    assert played(text) == text, f"To bring it up to date: python tests/test_docs.py {page}"


def anchors_of(page):
    """As GitHub makes them of the headings."""
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"\[([^\[\]]*)\]\([^)]*\)", r"\1", prose))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{file}#{anchor}"


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("## `[x.Y]` and z\n[1](#xy-and-z) [2](a.md#xy) [3](b.md) [4](#z)", "utf-8")
    assert list(broken_links(page)) == ["a.md#xy", "b.md#", "#z"]


@pytest.mark.parametrize(
    ("shown", "mended"),
    [
        ("a 1|b 2|c 3|d 4", "a 1|b 2|c 3|d 4"),
        ("...|b 2|...|d 4|...", "...|b 2|...|d 4|..."),
        ("a 1|b 2", "a 1|b 2|c 3|d 4"),
        ("a 1|...|d 5", "a 1|...|d 4"),
        ("...|b 7|c 8|...", "...|b 2|c 3|..."),
        ("...|b 2|d 4", "...|b 2|c 3|d 4"),
        ("b 2|...", "a 1|b 2|..."),
        ("...|c|...", "...|c 3|..."),
    ],
)
def test_only_true_output_stands_and_gaps_keep_their_places(shown, mended):
    printed = ["a 1", "b 2", "c 3", "d 4"]
    assert agrees(shown.split("|"), printed) == (shown == mended)
    assert refreshed(shown.split("|"), printed) == mended.split("|")


def test_a_wrong_figure_on_a_page_is_found_and_mended():
    page = "Text.\n```console\n$ frontier odds hunt\n...\n  nothing    45%\n...\n```\n"
    assert played(page.replace("45%", "44%")) == page


def test_what_python_prints_must_be_shown():
    page = "```python\nprint(6 * 7)\n# > 42\n```\n"
    assert played(page.replace("42", "41")) == played(page.replace("# > 42\n", "")) == page


@pytest.mark.parametrize("shown", ["", "...\n", "All is well.\n"])
def test_a_refusal_passes_only_where_it_is_shown(frontier, monkeypatch, shown):
    monkeypatch.setenv("COLUMNS", "80")
    page = "```console\n$ frontier status nowhere\n{}```\n"
    true = page.format(frontier("status", "nowhere").err)
    assert played(true) == true
    with pytest.raises(AssertionError, match="refusal is not shown"):
        played(page.format(shown))


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or PAGES:
        old = path.read_text(encoding="utf-8")
        if (new := played(old)) != old:
            path.write_text(new, encoding="utf-8", newline="\n")
            print(f"Rewrote {path.name}")
