"""Tables as books and GMs lay them out. A cell is read, or refused, or told as passed over."""

import json
from pathlib import Path

import pytest
from sheets import OLD_COINS, hints, items, settlers, told

SPADE_AND_YAK = {"Spade": (40, 5), "Yak": (1200, 0)}


@pytest.mark.parametrize(
    "content",
    [
        "Item,Cost,Weight\nSpade,4 sp,5\n\nBeast,Cost,Can haul\nYak,12 gp,300",
        "Item,Cost,Weight\nSpade,4 sp,5\nBeast,Can haul,Price (gp)\nYak,300,12",
        "Item,Cost,Weight\nSpade,4 sp,5\nBeast,Value,1d6\nYak,12 gp,300",
        "Item,Cost,Weight,Item,Cost,Weight\nSpade,4 sp,5,Yak,12 gp,",
        "Item,Cost,Weight,,Beast,Can haul,Price\nSpade,4 sp,5,,Yak,300,12 gp",
        "Tool,Cost,Weight,Beast,Cost\nSpade,4 sp,5,Yak,12 gp",
        "Cost,Item,Weight,Cost,Item\n4 sp,Spade,5,12 gp,Yak",
        "Item,Cost,Weight,,,\nTools,,,,,\nSpade,4 sp,5,,Beast,Cost\n,,,,Yak,12 gp",
        ",,,,Beast,Cost\nItem,Cost,Weight,,Yak,12 gp\nSpade,4 sp,5,,,",
        "Item,Cost,Weight,Speed,Page\n,(sp),(lb),ft,-\nSpade,4,5\nYak,120,",
        "Item,Cost,,Weight\n,gp,sp,\nSpade,,4,5\nYak,12,,",
        ",Cost,Weight\nSpade,4 sp,5\nYak,12 gp,",
        "Item,,\nSpade,4 sp,5 lb.\nYak,12 gp,",
        "Spade,4 sp,5 lb.\nYak,12 gp",
        "Item,Description,Cost,Weight\n1,Spade,4 sp,5\n2,Yak,12 gp,",
        "Item,Spade,Yak\nCost,4 sp,12 gp\nWeight,5,",
        "Equipment,prices\nItem,Cost,Weight\nSpade,4 sp,5\nYak,12 gp,\nTotal,12 gp 4 sp,5",
        "| **Item** | Cost | Weight |\n|:--|--:|--:|\n| Spade | 4 sp | 5 |\n| Yak | 12 gp | |",
    ],
)
def test_layouts(sheet, content):
    assert items(sheet("catalogue", content), "cost", "load") == SPADE_AND_YAK


def test_each_side_has_its_own_later_headings(sheet):
    rows = ["Item,Cost (gp),,Weapon,Cost (gp)", "Net,1,,Dirk,3", "Pot,2,,Armour,Cost (sp)",
            "Jug,3,,Cap,4", "", "Beast,Speed,Haul,Price,", "Yak,30,300,12 gp,"]  # fmt: skip
    assert items(sheet("catalogue", "\n".join(rows))) == {
        "Net": 100, "Pot": 200, "Jug": 300, "Dirk": 300, "Cap": 40, "Yak": 1200,
    }  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        "Name,Wis,,Name,Wis\nAda,1,,Who,2",
        ",Wis\nAda,1\nWho,2",
        "Name,Ada,Who\nWis,1,2",
        "Name,Abilities,\n,Str,Wis\nAda,0,1\nWho,0,2",
        "Farmer,Wis\nAda,1\n\nGuard,Str,Wis\nWho,3,2",
    ],
)
def test_rosters(sheet, content):
    assert settlers(sheet("roster", content)) == {"Ada": 1, "Who": 2}


def test_a_row_of_data_is_not_taken_for_the_headings(sheet):
    assert items(sheet("catalogue", "Rope,1 gp\nTools,5 gp\nNet,2 gp")) == {
        "Rope": 100, "Tools": 500, "Net": 200,
    }  # fmt: skip
    assert items(sheet("catalogue", "Rope,1 gp\nTools\nNet,2 gp")) == {"Rope": 100, "Net": 200}
    for content in ("Ada,hunt\nSettler,hunt\nBram,", "Ada\nBram\nWho\nCole", "Ada,NPC\nBram,PC"):
        assert "no row of headings" in sheet("roster", content).err
    content = "Ada,1,NPC\nBram,2,NPC"
    assert "no row of headings" in sheet("roster", content).err
    assert "no row of headings" in sheet("roster", content, 'columns = { Ada = "name" }').err
    lettered = sheet("roster", content, 'columns = { A = "name", B = "wis" }')
    assert settlers(lettered) == {"Ada": 1, "Bram": 2} and "not read: column C" in told(lettered)
    assert list(settlers(sheet("roster", "Settlers\nAda\nSum\nWho"))) == ["Ada", "Sum", "Who"]


def test_the_names_are_not_taken_from_what_a_thing_has(sheet, check):
    wagons = sheet("catalogue", "Wagon,Armour,Cost\nHay wain,1,8 gp\nToll coach,4,60 gp")
    assert items(wagons) == {"Hay wain": 800, "Toll coach": 6000}
    ships = hints(sheet("catalogue", "Ship,Weapons,Cost\nCog,Sling,9 gp\nGalley,Ram,30 gp"))
    assert [list(items(check(line))) for line in ships] == [["Cog", "Galley"], ["Sling", "Ram"]]
    arms = sheet("catalogue", "Category,Weapon,Cost\nSimple,Club,1 sp\nMartial,Pike,5 gp")
    assert list(items(arms)) == ["Club", "Pike"]


@pytest.mark.parametrize(
    "content",
    [
        "Item,Cost\nCloak,\n  Plain,4 sp\n  Fine,3 gp\nBoots,\n  Plain,6 sp\n  Fine,5 gp",
        "Item,Cost\nCloak,\n- Plain,4 sp\n- Fine,3 gp\nBoots:,\n- Plain,6 sp\n- Fine,5 gp",
        "Item,Cost\nCloak,\nPlain,4 sp\nFine,3 gp\nBoots,\nPlain,6 sp\nFine,5 gp",
        "Item,Quality,Cost\nCloak,Plain,4 sp\n,Fine,3 gp\nBoots,Plain,6 sp\nBoots,Fine,5 gp",
    ],
)
def test_sub_rows_take_their_parents_name(sheet, content):
    read = sheet("catalogue", content)
    assert items(read) == {
        "Cloak, Plain": 40, "Cloak, Fine": 300, "Boots, Plain": 60, "Boots, Fine": 500,
    }  # fmt: skip
    assert "not read" not in told(read)


def test_items_indented_under_a_section_keep_their_names(sheet):
    content = "Item,Cost\nTools,\n  Hammer,1 gp\n  Saw,2 gp"
    assert list(items(sheet("catalogue", content))) == ["Hammer", "Saw"]
    joined = sheet("catalogue", content, "sub_rows = true")
    assert list(items(joined)) == ["Tools, Hammer", "Tools, Saw"]


def test_first_names_and_surnames(sheet):
    read = sheet("roster", "First name,Surname,Wis\nAda,Venn,1\nAda,Crow,2")
    assert settlers(read) == {"Ada Venn": 1, "Ada Crow": 2}


def test_a_settler_called_sum_and_a_lock_called_average(sheet, check):
    assert settlers(sheet("roster", "Name,Wis\nAda,1\nBram,2\nSum,1"))["Sum"] == 1
    assert items(sheet("catalogue", "Item,Cost\nPoor,2 gp\nAverage,4 gp\nGood,9 gp"))["Average"]
    [line] = hints(sheet("roster", "Name,Wis\nAda,1\nBram,2\nSum,3"))
    assert settlers(check(line))["Sum"] == 3
    assert "may be a total" in sheet("roster", "Name,Wis\nAda,1\nTotal,2\nBram,0").err
    assert "Total" in settlers(sheet("roster", "Name,Wis,Skills\nAda,1,\nTotal,2,hunt"))


@pytest.mark.parametrize("last", ["Sum,3,5", "Total,9,9", "Sum:,1,1", ",3,5", "Average,1.5,2.5"])
def test_a_total_is_passed_over_and_told(sheet, last):
    read = sheet("roster", f"Name,Wis,Dex\nAda,1,2\nBram,2,3\n{last}")
    assert list(settlers(read)) == ["Ada", "Bram"] and "taken for totals" in told(read)


def test_a_name_after_an_empty_row_is_not_dropped(sheet):
    content = "Name,Wis\nAda,1\n\nTom,\nBram,2\nGuards:,\nCole,0"
    assert 'row 4: "Tom" stands alone' in sheet("roster", content).err
    everyone = ["Ada", "Tom", "Bram", "Cole"]
    assert list(settlers(sheet("roster", content, "headings = false"))) == everyone
    assert list(settlers(sheet("roster", content.replace("Tom,", "Tom,-")))) == everyone


def test_columns_that_a_roster_does_not_know_are_told(sheet):
    read = sheet("roster", "Name,Wis,Eyes,\nAda,1,grey,owes Bram")
    assert "Columns not read: Eyes, column D." in told(read)


def test_every_row_passed_over_is_told_however_many(sheet):
    rows = "".join(f"Shelf {n},\nThing {n},1 gp\n" for n in range(30))
    assert "row 60" in told(sheet("catalogue", f"Item,Cost\n{rows}"))


@pytest.fixture
def camp(frontier):
    Path("gear.csv").write_text("Item,Cost\nRope,1 gp\nHorn,\n")
    Path("camp.toml").write_text(
        'name = "Camp"\nsettlers = [{ count = 3 }]\ncatalogue = "gear.csv"\n[markets.fair]'
    )


@pytest.mark.parametrize(
    "words",
    [
        "run camp.toml --days 1",
        "run camp.toml --days 1 --set policy.rations=50%",
        "check camp.toml",
        "batch camp.toml --days 1 --runs 2 --vary policy.rations=50%,100%",
        "advise camp.toml --days 1 --runs 100",
        "shop camp.toml",
        "odds forage camp.toml",
    ],
)
def test_every_command_tells_once_what_was_passed_over(frontier, camp, words):
    for more in ([], ["--json"]):
        outcome = frontier(*words.split(), *more)
        assert outcome.code == 0, outcome.err
        assert (outcome.out + outcome.err).count("(row 3)") == 1
    assert json.loads(outcome.out)


def test_an_update_tells_it_too(frontier, camp):
    frontier("run", "exiles", "--days", 1, "--out", "run")
    assert '"Horn" (row 3)' in "".join(
        frontier("update", "run", "gear.csv", "--json").json["notes"]
    )


def test_it_is_told_beside_the_refusal_that_it_causes(frontier, camp):
    refused = frontier("check", "camp.toml", "--set", "store.stock.Horn=1")
    assert refused.code == 2 and '"Horn" (row 3)' in refused.err


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("windows-1251", "Борис"), ("windows-1250", "Łucja Dvořák"), ("Mac Roman", "Zoë Müller")],
)
def test_a_code_page_is_told_until_a_key_settles_it(frontier, check, encoding, name):
    raw = f"Name,Wis\n{name},1\n".encode(encoding)
    Path("folk.csv").write_bytes(raw)
    notes = told(check('roster = "folk.csv"'))
    assert "Windows-1252" in notes and "encoding =" in notes
    assert f'"{name.encode(encoding).decode("cp1252")}"' in notes
    assert "Windows-1252" in frontier("run", "camp.toml", "--days", 1).err
    line = f'roster = {{ file = "folk.csv", encoding = "{encoding}" }}'
    assert settlers(check(line)) == {name: 1} and not told(check(line))
    Path("folk.csv").write_bytes(raw.decode(encoding).encode())  # saved again, with the key left in
    assert settlers(check(line)) == {name: 1}


def test_bytes_of_no_known_code_page(check):
    Path("folk.csv").write_bytes("Name,Wis\nHélène,1\n".encode("mac-roman"))
    [line] = hints(check('roster = "folk.csv"'))
    assert settlers(check(line.replace("...", "mac-roman"))) == {"Hélène": 1}
    for wrong in ("...", "rot13", "hex"):
        assert "encoding" in check(line.replace("...", wrong)).err


def test_a_scenario_that_is_not_unicode_says_so(frontier):
    Path("camp.toml").write_bytes('name = "Борис"'.encode("cp1251"))
    assert 'gives "Áîðèñ"' in frontier("check", "camp.toml").err


@pytest.mark.parametrize(
    "content",
    [
        "Name,Size,Notes,Looks\nDex,S,Cash,tall\nCon,L,Gear,grey",
        "Name,Age\nDex,31\nCon,40",
        "Name,SP,PP\nDex,3,12\nCon,4,10",
        "Treasury,500 gp\n\nRole,Name\nNPC,Dex\nNPC,Con",
    ],
)
def test_settlers_named_like_headings(sheet, content):
    assert settlers(sheet("roster", content), "purse") == {"Dex": 0, "Con": 0}


def test_items_named_like_figures_and_sizes_like_coins(sheet):
    content = "Goods,Cost (gp),Size,Notes\n50 ft. Rope,2,S,long\nSpecial,3,L,rare"
    assert items(sheet("catalogue", content, more=OLD_COINS + "\ngp = 480")) == {
        "50 ft. Rope": 960, "Special": 1440,
    }  # fmt: skip
