"""Notes, tables, and what the players must not see."""

import csv
import re
from pathlib import Path

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from sim import api

FORMATS = ("html", "markdown", "csv", "foundry")
# Every word that begins with "zz" is a secret.
SECRETS = """
name = "Thornwater"
about = "zzabout"
extends = "northern-frontier"
seed = "zzseed"
store = { treasury = "50 gp", stock = { rations = 900, wood = 900, zzitem = 3, zzfood = 40 } }
settlers = [
    { name = "Ada", note = "zznote", secret = true, carries = { zzitem = 1 } },
    { name = "Bram", note = "An honest smith" },
    { name = "Cora" }, { name = "Dirk" }, { name = "Edda" }, { name = "Finn" }, { count = 8 },
]
events = [
    { day = 2, do = "note", note = "zzwhisper", secret = true },
    { day = 2, do = "note", note = "A heron is seen" },
    { day = 2, do = "give", to = "Bram", items = { zzgift = 1 }, coin = 77000, secret = true },
    { day = 2, do = "give", to = "store", items = { zzitem = 1, rope = 2 } },
    { day = 3, do = "take", items = { rations = 5 }, note = "zztheft", secret = true },
    { day = 3, do = "arrive", settlers = [{ name = "zzspy" }], cause = "zzsent", secret = true },
    { day = 4, do = "give", from = "zzspy", to = "store", coin = 1 },
    { day = 4, do = "kill", who = "Cora", cause = "zzpoison", secret = true },
    { day = 4, do = "leave", who = "Finn", cause = "zzbribe", secret = true },
    { day = 4, do = "injure", who = "Dirk", ailment = "zzcurse", days = 3, secret = true },
    { day = 5, do = "discover", site = "zzfound", secret = true },
    { day = 6, do = "order", who = "Edda", job = "forage", site = "zzfound", secret = true },
    { day = 6, do = "set", who = "Bram", key = "traits", value = ["zztrait"], secret = true },
    { day = 6, do = "set", key = "name", value = "zzrenamed", secret = true },
    { day = 6, do = "set", key = "policy.rations", value = "93%", secret = true },
    { day = 6, do = "set", key = "items.zzitem.secret", value = false, secret = true },
    { day = 6, do = "set", key = "fortunes.migration.text", value = "zzherd", secret = true },
    { day = 7, do = "fortune", fortune = "migration" },
    { day = 7, do = "set", key = "policy.reserve", value = 12 },
    { day = 7, do = "build", building = "zzlair", done = true, secret = true },
    { day = 7, do = "spare", who = "Ada", secret = true },
    { day = 8, do = "fortune", fortune = "zzomen" },
    { day = 8, do = "fortune", fortune = "zzplot", secret = true },
    { day = 8, do = "heal", who = "Cora", note = "zzfailed", secret = true },
    { day = 9, do = "discover", site = "the glade" },
    { day = 10, do = "injure", who = "Ada", ailment = "zzcurse", days = 9, secret = true },
    { day = 11, do = "give", to = "Edda", items = { zzgift = 1 }, secret = true },
    { day = 12, do = "kill", who = "Edda", cause = "a falling elm" },
    { day = 90, do = "arrive", settlers = [{ name = "zzcomer" }], note = "zzfuture" },
]
[items]
zzitem = { cost = 50, secret = true }
zzfood = { cost = 1, meals = 1, spoils = "20%", secret = true }
zzgift = { cost = 0 }
zzbought = { cost = 5, rarity = "none" }
[sites]
zzhidden = { activity = "forage", stock = 90, hidden = 900, note = "zzsitenote" }
zzcave = { activity = "hunt", stock = 90, secret = true }
zzfound = { activity = "forage", stock = 900, secret = true }
"the glade" = { activity = "forage", stock = 90, secret = true, note = "zzgladenote" }
[markets]
zzfence = { every = 3, purse = 500, secret = true }
fair = { every = 4, purse = 500 }
[fortunes]
zzomen = { text = "zzomentext", days = 30, damages = 2, ailment = "flux", strikes = "40%", secret = true }
zzplot = { text = "zzplottext", days = 30 }
[buildings]
zzlair = { labour = 50, priority = 0, upkeep = { wood = 1 } }
cabin = { standing = 3 }
[ailments]
zzcurse = { days = 3 }
[traits]
zztrait = { opposite = "zztrait" }
[rules.people]
traits = 0
"""  # noqa: E501
NAMES = [
    "CON", "nul.txt", "../../out", "C:\\x", "A/B", "A:B", "a?b", "Chronicle", "Ada.", "Ada", "...",
    "=1+1", "@SUM(A1)", "x;=2+2", "-1", "[[Ada]]", "<b>B</b>", "# Big | **bold**", "Łucja",
    "𝔄" * 60,
]  # fmt: skip


def written(folder):
    files = [file for file in Path(folder).rglob("*") if file.is_file()]
    return {f.relative_to(folder).as_posix(): f.read_text("utf-8-sig", "replace") for f in files}


def everything(folder):
    """The names and contents of its files, less the chart library."""
    text = "\n".join(f"{name}\n{text}" for name, text in written(folder).items())
    return re.sub(r"<script>\s*/\* uPlot\..*?</script>", "", text, flags=re.S)


@pytest.fixture(scope="module")
def secretive(tmp_path_factory):
    """A run, and its exports of every format for the GM and for the players."""
    folder = tmp_path_factory.mktemp("secrets")
    (folder / "secrets.toml").write_text(SECRETS, encoding="utf-8")
    run = api.run(folder / "secrets.toml", 10, out=folder / "run").folder
    api.record(run, "note", "zzrecord", secret=True)
    api.record(run, "note", "zzscheduled", day=50)
    api.record(run, "give", "store", "1", "zzbought", secret=True)
    api.record(run, "buy", "Bram", "1", "zzbought")
    api.record(run, "give", "Bram", "1", "zzitem", note="zzundone", secret=True)
    api.advance(run, 2, seed="zzreseed")
    api.undo(run)
    for to in FORMATS:
        api.export(run, to, folder / "gm")
        api.export(run, to, folder / "players", players=True)
    return folder


def test_no_secret_is_in_a_players_file(secretive):
    assert set(re.findall(r"\bzz\w+", everything(secretive / "players"), re.I)) == set()


def test_the_gm_sees_the_secrets(secretive):
    secrets = """item food note whisper gift theft spy sent poison bribe curse found trait renamed
        lair omen plot omentext failed fence record undone reseed herd"""
    told = everything(secretive / "gm").lower()
    assert [word for word in secrets.split() if f"zz{word}" not in told] == []


@pytest.mark.parametrize(
    "words", ["standing order", "93%", "death's reach", "Hooks", "Coming", "(secret)", "GM set"]
)
def test_nor_is_what_a_secret_set_nor_the_future(secretive, words):
    assert words in everything(secretive / "gm")
    notes = written(secretive / "players")
    notes["report.html"] = notes["report.html"].partition("<script>")[0]
    assert [name for name, text in notes.items() if words in text or words in name] == []


def test_the_players_get_the_rest(secretive):
    told = everything(secretive / "players")
    assert all(words in told for words in ("A heron is seen", "An honest smith", "the glade"))
    gm, players = (
        pd.read_csv(secretive / who / "settlers.csv", index_col="name") for who in ("gm", "players")
    )
    assert set(gm.index) - set(players.index) == {"zzspy"}
    assert players.loc["Bram", "coin"] < 1000 < gm.loc["Bram", "coin"]
    assert list(players.loc[["Cora", "Finn"], "state"]) == ["gone", "gone"]
    assert '"supply caravan":[[0],[[false,0]]]' in told  # no day on which it is due


def test_without_secrets_the_players_have_the_same_figures(frontier):
    frontier("run", "first-winter", "--days", 70, "--seed", 2, "--out", "run")
    frontier("export", "run", "--to", "csv", "--out", "gm")
    frontier("export", "run", "--to", "csv", "--out", "players", "--players")
    for table in ("days", "stores", "work", "prices", "holdings", "settlers"):
        assert written("players")[f"{table}.csv"] == written("gm")[f"{table}.csv"]
    days, stores = pd.read_csv("gm/days.csv"), pd.read_csv("gm/stores.csv")
    for day in (0, 33, 70):
        state = frontier("replay", "run", "--day", day, "--json").json
        del state["summary"]["settler_days"]
        assert {key: days.loc[day, key] for key in state["summary"]} == state["summary"]
        store = stores[stores.day == day]
        assert dict(zip(store["item"], store["count"], strict=True)) == state["holdings"]["store"]


@pytest.fixture
def odd_names(frontier):
    settlers = "".join(f"[[settlers]]\nname = '{name}'\nnote = '{name}'\n" for name in NAMES)
    Path("odd.toml").write_text(f"name = '../Aux'\nmarkets.'..'.every = 2\n{settlers}", "utf-8")
    assert frontier("run", "odd.toml", "--days", 2, "--seed", 1, "--out", "run").code == 0


def test_notes_link_up_under_names_that_any_system_takes(frontier, odd_names):
    assert frontier("export", "run", "--to", "markdown", "--out", "a/b/notes").code == 0
    notes = {name: text for name, text in written("a").items() if name.endswith(".md")}
    stems = [Path(name).stem for name in notes]
    assert len({stem.casefold() for stem in stems}) == len(NAMES) + 3
    assert all(name.startswith("b/notes/") for name in notes)
    for stem in stems:
        assert not re.search(r'[<>:"/\\|?*#^\[\]]|[ .]$|^\.|^(con|nul|aux)(\.|$)', stem, re.I)
    links = {link for text in notes.values() for link in re.findall(r"\[\[(.*?)\]\]", text)}
    assert links == set(stems)


def test_names_in_notes_are_shown_as_typed(frontier, odd_names):
    frontier("export", "run", "--to", "markdown", "--out", "notes")
    titles = set()
    for note in Path("notes/Settlers").iterdir():
        tokens = MarkdownIt().enable("table").parse(note.read_text("utf-8"))
        kinds = {child.type for token in tokens for child in [token, *(token.children or ())]}
        assert not kinds & {"html_inline", "html_block", "link_open", "image", "code_inline"}
        assert {child.type for child in tokens[1].children} == {"text"}
        titles.add("".join(child.content for child in tokens[1].children))
    assert titles == set(NAMES)


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula(frontier, odd_names, separator):
    frontier("export", "run", "--to", "csv", "--out", "tables")
    for file in Path("tables").glob("*.csv"):
        rows = csv.reader(file.read_text("utf-8-sig").splitlines(), delimiter=separator)
        assert [cell for row in rows for cell in row if re.match(r"\s*[=+@-]", cell)] == []
    assert {"'=1+1", "Łucja"} <= set(pd.read_csv("tables/settlers.csv").name)


def test_exporting_again_keeps_the_gms_edits_and_clears_what_is_stale(frontier):
    frontier("run", "exiles", "--days", 2, "--seed", 1, "--out", "run")
    frontier("record", "run", "arrive", "Zelda")
    export = ("export", "run", "--to", "markdown", "--out", "vault")
    frontier(*export)
    assert Path("vault/Settlers/Zelda.md").exists()
    for name in ("Settlers/Ada.md", "Mine.md"):
        Path("vault", name).write_text("My own words", encoding="utf-8")
    frontier("record", "run", "undo")
    frontier("advance", "run", "--days", 1)
    for _ in range(2):
        assert "Ada.md as you edited it" in frontier(*export).err
    notes = written("vault")
    assert notes["Settlers/Ada.md"] == notes["Mine.md"] == "My own words"
    assert "(day 3)" in notes["Settlers/Bram.md"]
    assert "Settlers/Zelda.md" not in notes


def test_folders_that_would_lose_or_leak_are_refused(frontier):
    frontier("run", "exiles", "--days", 1, "--out", "run")
    frontier("export", "run", "--out", "gm")
    frontier("export", "run", "--out", "players", "--players")
    Path("mine").mkdir()
    Path("mine/days.csv").write_text("My own table", encoding="utf-8")
    before = written(".")
    for args, why in {
        ("--players", "--out", "run"): "holds a run",
        ("--players", "--out", "gm"): "must not mix",
        ("--out", "players"): "must not mix",
        ("--out", "mine"): "nothing is overwritten",
        ("--out", "mine/days.csv"): "is a file",
    }.items():
        refused = frontier("export", "run", "--to", "csv", *args)
        assert (refused.code, why in refused.err) == (2, True)
    assert written(".") == before
