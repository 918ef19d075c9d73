"""`new`, `check`, `scenarios`, and what every command shares."""

import errno
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from sim import __version__, api
from sim.cli import MODULES
from sim.scenario.load import shipped
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import record


def test_help_lists_the_commands_in_groups(frontier):
    out = frontier("--help").out
    order = ["Simulate", "run", "advise", "Keep a campaign", "why", "At the table", "Scenarios"]
    places = [out.index(f"\n{word}:" if word[0].isupper() else f"\n  {word} ") for word in order]
    assert places == sorted(places)
    assert frontier("--version").out.startswith(f"frontier {__version__} (")


@pytest.mark.parametrize("command", MODULES)
def test_each_command_has_its_help(frontier, command):
    assert frontier(command, "--help").out.startswith(f"Usage: frontier {command}")


def test_a_misspelt_command(frontier):
    outcome = frontier("chek")
    assert outcome.code == 2 and 'Did you mean "check"' in outcome.err


def test_the_shipped_list(frontier):
    listed = frontier("scenarios", "--json").json["scenarios"]
    assert [each["name"] for each in listed] == list(shipped())
    assert all(each["about"] and each["name"] in frontier("scenarios").out for each in listed)


@pytest.mark.parametrize("base", [None, *shipped()])
def test_new_writes_a_scenario_that_runs_even_with_its_examples(frontier, base):
    assert frontier("new", 'Zoë\'s "Rest"', *(["--from", base] if base else [])).code == 0
    path = Path("Zoë's Rest.toml")
    it = frontier("check", path, "--json").json
    assert (it["name"], it["warnings"]) == ('Zoë\'s "Rest"', [])
    assert frontier("run", path, "--days", 2, "--json").json["summary"]["population"] > 0
    top, _, examples = path.read_text(encoding="utf-8").partition("Rarity\n")
    path.write_text(f"{top}\n" + examples.replace("\n# ", "\n"), encoding="utf-8")
    assert "Kael" in frontier("check", path, "--all").out


@pytest.mark.skipif(os.name == "nt", reason="its shell quotes in another way")
def test_the_commands_that_are_printed_can_be_pasted(frontier):
    *_, check, run = frontier("new", "Ada's").out.splitlines()
    assert frontier(*shlex.split(check)[1:]).code == 0
    ran = frontier(*shlex.split(run)[1:], "--days", 1, "--out", "$5 camp").out
    assert ran.endswith("frontier view '$5 camp'\n")
    Path("map.toml").write_text("", encoding="utf-8")
    assert "frontier update '$5 camp' map --part" in frontier("update", "$5 camp", "map").err


def test_check_counts_one_day_in_the_singular(frontier):
    told = frontier(
        "check", "market-town", "--set", "days=1", "--set", "markets.fair={every=1}"
    ).out
    assert (": 1 day from" in told, "every day" in told, " 1 days" in told) == (True, True, False)


@pytest.mark.parametrize("name", ["camp", "CAMP.toml", "nul", "???"])
def test_new_never_overwrites(frontier, name):
    Path("camp.toml").write_text("mine", encoding="utf-8")
    assert frontier("new", name).code == 2
    assert [path.read_text(encoding="utf-8") for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("error", "words"),
    [(OSError(errno.ENOSPC, "No space left on device"), "No space left"),
     (PermissionError(errno.EACCES, "Denied", "a.csv"), "such as Excel"),
     (KeyboardInterrupt(), "Stopped.")],
)  # fmt: skip
def test_a_failed_write_is_told_plainly_and_leaves_nothing(frontier, monkeypatch, error, words):
    real = Path.open

    def fail(_):
        raise error

    def opened(path, mode="r", **options):
        file = real(path, mode, **options)
        if mode == "x":
            file.write = fail
        return file

    monkeypatch.setattr(Path, "open", opened)
    outcome = frontier("new", "camp")
    assert outcome.code == 1 and words in outcome.err
    assert not list(Path().iterdir())


def test_check_shows_what_was_understood(frontier):
    api.new("camp")
    out = frontier("check", "camp.toml", "--set", "items.rope.load=0.25").out
    for words in ("Settlers (12)", "wis +2", "purse 2 sp 5 cp", "load 0.25", "day 10", "No faults"):
        assert words in out
    ada, kael, rolled = frontier("check", "camp", "--json").json["settlers"]
    assert (ada["dex"], kael["purse"], rolled["count"], rolled["dex"]) == (0, 0, 10, None)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("activities = { forage = false, hunt = false }", "no way to get food"),
        ('settlers = [{ count = 3, job = "craft" }]', "none of them brings in food"),
        ('items.iron.cost = 5\nrecipes.axe.from = "iron"', 'recipe "axe": nobody can gather'),
        (
            'activities.build = false\nbuildings.forge.labour = 9\nrecipes.axe.building = "forge"',
            'needs "forge"',
        ),
        ("activities.hunt.needs_site = true", "needs a site"),
        (
            'activities.scout = false\nsites.vale = { activity = "hunt", stock = 9, hidden = 2 }',
            "can be found",
        ),
        ('settlers = ["Ada"]\nevents = [{ day = 2, do = "kill", who = "Adda" }]', 'mean "Ada"'),
        ('settlers = [{ name = "Ada", wis = 14 }]', "ability of 14"),
        ("seasons.wet = {}", "never come"),
        ("", "no settlers"),
    ],
)
def test_check_points_out_what_cannot_work(frontier, text, warning):
    Path("camp.toml").write_text(f'name = "Camp"\n{text}', encoding="utf-8")
    assert warning in " ".join(frontier("check", "camp.toml").out.split())


def test_a_market_makes_a_recipe_possible(frontier):
    text = 'name = "x"\nsettlers = ["Ada"]\nitems.iron.cost = 5\nrecipes.axe.from = "iron"\n'
    Path("camp.toml").write_text(text + "markets.fair = {}", encoding="utf-8")
    assert api.check("camp.toml").warnings == []
    assert len(api.check("camp.toml", ["markets.fair.rarity.iron=none"]).warnings) == 1


def test_a_note_cannot_drive_the_terminal(frontier):
    text = 'name = "[bold]x"\nevents = [{ day = 1, do = "note", note = "\\u001b[2J\\u0007" }]'
    Path("camp.toml").write_text(text, encoding="utf-8")
    out = frontier("check", "camp.toml").out
    assert "[bold]x" in out and "note ?[2J?" in out


@pytest.mark.parametrize(
    ("encoding", "option", "shown"),
    [("cp1252", "--all", b"?ucja Zo\xeb"), ("ascii", "--json", rb"\u0141ucja Zo\u00eb")],
)
def test_a_pipe_that_is_not_utf8(tmp_path, encoding, option, shown):
    path = tmp_path / "camp.toml"
    path.write_text('name = "Łucja Zoë"', encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "sim", "check", path, option],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        check=True,
    )
    assert shown in done.stdout


def test_the_manual_has_every_key():
    docs = Path(__file__).parents[2] / "docs"
    pages = ("scenarios.md", "maps.md", "calendars.md", "growth.md", "matters.md")
    page = "".join((docs / name).read_text("utf-8") for name in pages)
    shapes, missing = [record(Scenario)], set()
    for shape in shapes:
        shapes += [shape.each] if hasattr(shape, "each") else []
        for key, field in getattr(shape, "fields", {}).items():
            shapes += [field.shape] if key != "rules" else []  # core.toml explains those
            if not re.search(rf"[`\[]{key}[`.\]]|\b{key} =", page):
                missing.add(key)
    assert not missing


def test_with_json_a_refusal_is_one_object_too(frontier):
    refused = frontier("run", "nope", "--json")
    assert refused.code == 2
    assert json.loads(refused.out)["error"] == refused.err.strip()
