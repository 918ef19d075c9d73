"""`who`, and ages and ties as a GM writes and checks them."""

import shutil
from pathlib import Path

import pytest

from sim import api

VILLAGE = """
name = "Village"
parts = ["households"]
store = { treasury = "20 gp", stock = { rations = 900 } }
settlers = [
    { name = "Ada", age = 31, trained = ["hunt"], ties = { Bram = "partner", Wren = "child" } },
    { name = "Bram", age = 33 },
    { name = "Wren", age = 6 },
    { name = "Cora", age = 40 },
    { name = "Kael", player = true, purse = "5 gp" },
]
"""


@pytest.fixture
def village(frontier):
    Path("village.toml").write_text(VILLAGE, encoding="utf-8")
    assert frontier("run", "village.toml", "--days", 2, "--seed", 1, "--out", "v").code == 0

    def record(line):
        done = frontier("record", "v", *line.split())
        assert done.code == 0, done.err

    return record


def said(frontier, *line):
    return " ".join(frontier("who", "v", *line).out.split())


def test_it_tells_age_household_want_and_each_tie_with_its_day_and_reason(frontier, village):
    village("tie Ada and Cora as rivals because Cora shot the dog")
    told = frontier("who", "v", "ada", "--json").json
    assert (told["name"], told["age"], told["household"]) == ("Ada", 31, ["Bram", "Wren"])
    assert told["wants"].startswith("to ") and told["wants"] == api.who("v", "Ada").wants
    rival = {"to": "Cora", "kind": "rival", "since": 2, "because": "Cora shot the dog"}
    assert rival | {"secret": False} in told["ties"]
    text = said(frontier, "Ada")
    assert text.startswith("Ada, a hunter, aged 31") and "Child: Wren (6)." in text
    assert "Rival: Cora, since 2 Thaw, year 1. Cora shot the dog." in text


def test_it_tells_of_the_dead_the_departed_and_a_players_deeds(frontier, village):
    village("give Cora 2 gp from Kael")
    assert "Kael gave Cora 2 gp (remembered by Cora)" in said(frontier, "Kael")
    village("kill Bram by Kael")
    assert "Bram, aged 33, was killed by Kael. Ada was the heir." in said(frontier, "Bram")
    assert "Kael killed Bram (a wrong)" in said(frontier, "Ada")
    village("leave Ada")
    assert "Wren left for good with Ada" in said(frontier, "Wren")
    assert "Did you mean" in frontier("who", "v", "Corra").err


def test_a_secret_tie_stays_secret(frontier, village):
    village("tie Ada and Cora as friends")
    before = frontier("who", "v", "Cora", "--players", "--json").json
    village("tie Cora and Ada as rival because of jealousy --secret")
    village("Cora marries Kael --secret")
    assert frontier("who", "v", "Cora", "--players", "--json").json == before
    assert "jealousy (secret)" in said(frontier, "Cora")


def test_a_campaign_of_the_first_release_takes_the_part_and_goes_on(frontier):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1", "v")
    assert api.who("v", "Ada").age is None
    told = frontier("update", "v", "households").out
    assert "now has an age" in told and len(told) < 300
    assert 18 <= api.who("v", "Ada").age <= 50 and api.who("v", "Kael").age is None
    assert frontier("record", "v", "set", "Ada", "age=44").code == 0
    assert frontier("advance", "v", "--days", 40).code == 0
    assert api.who("v", "Ada").age in (44, 45) and api.verify("v") is None


@pytest.mark.parametrize(
    ("ties", "says"),
    [
        ('Bran = "friend"', 'Did you mean "Bram"'),
        ('Ada = "friend"', "two people"),
        ('Bram = "spouse"', "partner"),
        ('Wren = "partner"', "Wren is under 18"),
        ('Wren = "parent"', "Wren is too young"),
        ('Bram = "partner", Cora = "partner"', "has a partner already"),
        ('Bram = "partner", Cora = "sibling"', "are kin"),
    ],
)
def test_check_refuses_an_unsound_tie_with_its_line(frontier, ties, says):
    text = f"""name = "Village"
    [[settlers]]
    name = "Ada"
    age = 31
    ties = {{ {ties} }}
    [[settlers]]
    name = "Bram"
    [[settlers]]
    name = "Wren"
    age = 6
    [[settlers]]
    name = "Cora"
    ties = {{ Bram = "parent" }}
    """
    if "sibling" in ties:
        text = text.replace('Bram = "parent"', 'Bram = "child"')
    Path("bad.toml").write_text(text, encoding="utf-8")
    done = frontier("check", "bad.toml")
    assert done.code and says in done.err and "line 5" in done.err, done.err


def test_a_roster_has_ages_and_ties_unless_they_are_not_clear(frontier):
    Path("r.toml").write_text('name = "R"\nroster = "r.csv"', encoding="utf-8")
    rows = 'Name,Age,Ties\nAda,31,"Bram (partner), parent of Wren"\nBram,{},\nWren,6,{}\n'
    Path("r.csv").write_text(rows.format(33, ""), encoding="utf-8")
    ada = api.load("r.toml").settlers[0]
    assert (ada.age, ada.ties) == (31, {"Bram": "partner", "Wren": "child"})
    Path("r.csv").write_text(rows.format("elderly", "the guild"), encoding="utf-8")
    done = frontier("check", "r.toml")
    told = " ".join((done.out + done.err).split())
    assert done.code == 0 and '"elderly" is not a number of years' in told and "the guild" in told
    assert api.load("r.toml").settlers[0].age is None


def test_a_forecast_counts_old_age_apart_and_says_so(frontier):
    Path("old.toml").write_text(VILLAGE.replace("age = 40", "age = 99"), encoding="utf-8")
    line = ["batch", "old.toml", "--days", 360, "--runs", 4, "--seed", 1, "--goal", "no deaths"]
    [outlook] = frontier(*line, "--json").json["variants"]
    assert outlook["metrics"]["old_age"]["mean"] > 0.5 and outlook["metrics"]["died"]["mean"] == 0
    assert outlook["goals"]["no deaths"]["p"] == 1
    assert "Deaths of old age are counted apart" in frontier(*line).out


def test_the_gm_is_warned_of_a_secret_fate_and_of_a_secret_newcomer(frontier, village):
    village("arrive Vesper --secret")
    village("tie Cora and Vesper as friends")
    village("kill Bram by Vesper --secret")
    assert "Bram, aged 33, was killed by Vesper (secret)." in said(frontier, "Bram")
    assert "Bram (died in 1), from before the colony (secret)." in said(frontier, "Ada")
    village("kill Ada --secret")
    assert "Parent: Ada (died in 1) (secret)." in said(frontier, "Wren")
    assert "Friend: Vesper, since 2 Thaw, year 1 (secret)." in said(frontier, "Cora")
    assert api.why("v", "Vesper").headline.endswith("(secret).")
    for name in ("Bram", "Ada", "Wren", "Cora"):
        assert "secret" not in said(frontier, name, "--players")
