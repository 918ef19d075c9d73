"""Rosters and catalogues, as people save them."""

import csv
import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest
from sheets import as_ods, as_text, as_xlsx

from sim import api
from sim.scenario.model import limits

CATALOGUE = [
    ["Item", "Cost", "Weight", "Rarity"],
    ["Épée", "1,500 gp", "1/2 lb.", "Rare"],
    ["Oil, flask", "2 GP 5 sp", "½", "w"],
    ["Chalk", "5cp", "—", "Exceptional"],
    ["lantern", "4 sp", 1.125, "a"],
]
ITEMS = {
    "Épée": (150_000, 0.5, "R"), "Oil, flask": (250, 0.5, "W"), "Chalk": (5, 0, "E"),
    "lantern": (40, 1.13, "A"),
}  # fmt: skip
ROSTER = [
    ["Name", "Wis", "Dex", "Trained", "Purse", "Carries", "Player"],
    ["Zoë Müller", "+2", -1, "Forage, hunt", "2 sp 5 cp", "5 rations; axe", ""],
    ["Bram", "–", "−2", "", "-", "rations x2", "yes"],
]
SETTLERS = [
    ("Zoë Müller", 2, -1, ["forage", "hunt"], 25, {"rations": 5, "axe": 1}, False),
    ("Bram", 0, -2, [], 0, {"rations": 2}, True),
]


FORMATS = {
    "csv": as_text(lineterminator="\n"),
    "Excel's UTF-8": as_text("utf-8-sig"),
    "Excel in Europe": as_text("cp1252", delimiter=";"),
    "Excel's Unicode text": as_text("utf-16", delimiter="\t"),
    "old Mac, all quoted": as_text(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "bars": as_text(delimiter="|"),
    "xlsx": as_xlsx,
    "ods": as_ods,
}
OTHER_WORDS = {"Item": "Name", "Cost": "Price", "Weight": "Load", "Wis": "Wisdom", "Dex": "Dex mod"}
LAYOUTS = {
    "clean": lambda rows: rows,
    "title": lambda rows: [["Equipment"], ["Thornwater, spring; by Jo"], [], *rows],
    "empty rows": lambda rows: [each for row in rows for each in (row, [], [""] * len(row))],
    "sections": lambda rows: [rows[0], ["Foragers"], rows[1], [], ["The mill"], *rows[2:]],
    "repeated headings": lambda rows: [*rows[:2], ["GUARDS"], rows[0], *rows[2:], ["Total", 9]],
    "extra columns": lambda rows: [["", "Page" if r is rows[0] else 7, *r, "Notes"] for r in rows],
    "reversed": lambda rows: [row[::-1] for row in rows],
    "other words": lambda rows: [
        [f" {OTHER_WORDS.get(h, h).upper()} " for h in rows[0]],
        *rows[1:],
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", FORMATS)
def test_every_way_of_saving_gives_the_same_scenario(check, form, layout):
    roster = (
        [[str(c).replace("−", "-") for c in row] for row in ROSTER] if "Europe" in form else ROSTER
    )
    folk = FORMATS[form](LAYOUTS[layout](roster), "folk")
    gear = FORMATS[form](LAYOUTS[layout](CATALOGUE), "gear")
    it = check(f'roster = "{folk}"\ncatalogue = "{gear}"').json
    keys = ("name", "wis", "dex", "trained", "purse", "carries", "player")
    assert [tuple(settler[key] for key in keys) for settler in it["settlers"]] == SETTLERS
    core = api.load("camp.toml", []).items.keys() - ITEMS.keys()
    assert core == set(check("").json["items"]) - {"lantern"}
    found = {
        n: (i["cost"], i["load"], i["rarity"]) for n, i in it["items"].items() if n not in core
    }
    assert found == ITEMS


@pytest.mark.parametrize(
    ("content", "message", "options", "cost"),
    [
        ("Item,Cost\nRope,5", 'row 2, Cost: "5" has no coin', 'coin = "sp"', 50),
        ("Item,Cost\nRope,1.500 gp", "could mean 1.5 or 1500", 'decimal = ","', 150_000),
        ("Item,Cost\nRope,1.500 gp", 'decimal = "."', 'decimal = "."', 150),
        ("Item;Cost;Load\nRope;1,250 gp;2,5", "could mean 1.25 or 1250", 'decimal = ","', 125),
        ("Item,Gold\nRope,3 gp", "'Gold' = \"cost\"", 'columns = { Gold = "cost" }', 300),
        ("Item,Cost,Price\nRope,1 gp,2 gp", "both give", "columns = { Cost = false }", 200),
        ("Item,Cost,Rarety\nRope,1 gp,R", 'be "rarity"', "columns = { Rarety = false }", 100),
        ("Item,Cost,Rarity\nRope,1 gp,Common", "rarities =", 'rarities = { common = "W" }', 100),
    ],
)
def test_what_is_unclear_is_refused_until_a_key_settles_it(sheet, content, message, options, cost):
    unsettled = sheet("catalogue", content)
    assert unsettled.code == 2 and message in unsettled.err
    assert options.split(" =")[0] in unsettled.err
    assert sheet("catalogue", content, options).json["items"]["Rope"]["cost"] == cost


def test_scores_are_not_taken_for_modifiers(sheet):
    content = "Name,Wis,Str,Dex\nAda,14,9,16 (+3)"
    assert "row 2, Wis: 14 looks like a score" in sheet("roster", content).err
    ada = sheet("roster", content, 'abilities = "scores"').json["settlers"][0]
    assert (ada["wis"], ada["str"], ada["dex"]) == (2, -1, 3)
    assert sheet("roster", content, 'abilities = "modifiers"').json["settlers"][0]["wis"] == 14


def test_a_lone_name_is_neither_dropped_nor_made_a_settler_unasked(sheet):
    content = "Name,Wis\nAda,1\nTom Saunders,\nBram,2"
    assert 'row 3: "Tom Saunders" stands alone' in sheet("roster", content).err
    assert len(sheet("roster", content, "headings = false").json["settlers"]) == 3
    assert len(sheet("roster", content, "headings = true").json["settlers"]) == 2
    names = sheet("roster", "Settlers\nName\nAda\nBram").json["settlers"]
    assert [settler["name"] for settler in names] == ["Ada", "Bram"]


def test_units_in_headings(sheet):
    rope = sheet("catalogue", "Item,Price (sp),Weight (oz)\nRope,3.00005E+05,8").json["items"][
        "Rope"
    ]
    assert (rope["cost"], rope["load"]) == (3_000_050, 0.5)


def test_every_faulty_row_is_reported(sheet):
    rows = ["Item,Cost,Weight", "Rope,#REF!,1", "Net,3 zm,1", "ROPE,1 gp,1", "Net,1 gp,1",
            "Cart,1,500 gp,1", ",1 gp,1", "Pot,1 gp,heavy", "Pan,,1"]  # fmt: skip
    faults = sheet("catalogue", "\n".join(rows)).err.splitlines()[1:]
    causes = ["#REF!", 'unknown coin, "zm"', "twice (first in list.csv, row 2", "twice",
              "more cells", "no name", "a load such as", '"cost" is missing']  # fmt: skip
    for row, (fault, cause) in enumerate(zip(faults, causes, strict=True), 2):
        assert f"list.csv, row {row}" in fault and cause in fault


def test_an_unclosed_quote_does_not_swallow_rows(sheet):
    assert "row 2: A cell that opens" in sheet("catalogue", 'Item,Cost,By\nA,1 gp,"x\nB,2 gp,y').err


def test_check_says_what_it_assumed(sheet):
    it = sheet("catalogue", "Item,Cost,Page\nTools\nRope,1 gp,3\nsword,9 gp,4\nRelic,—,5").json
    assert (it["items"]["Rope"]["rarity"], it["items"]["sword"]["rarity"]) == ("A", "R")
    told = "\n".join(it["assumed"])
    assert "changes items of the base: sword." in told
    for words in ("No rarity", "Appropriate", "not read: Page", '"Tools" (row 2)', "traded: Relic"):
        assert words in told


def test_a_workbooks_errors_and_dates(check):
    as_xlsx(
        [CATALOGUE[0], ["Rope", "1 gp", "#REF!"], ["Net", "1 gp", datetime.date(2025, 1, 2)]], "g"
    )
    message = check('catalogue = "g.xlsx"').err
    assert "tab List, row 2, Weight: The cell holds #REF!" in message
    assert "row 3, Weight: The spreadsheet has made this a date" in message


def test_tabs(check):
    as_xlsx(CATALOGUE[:2], "all", More=[CATALOGUE[0], CATALOGUE[3]], Folk=ROSTER)
    assert "sheet = ['List', 'More']" in check('catalogue = "all.xlsx"').err
    it = check(
        'roster = "all.xlsx"\ncatalogue = { file = "all.xlsx", sheet = ["list", "more"] }'
    ).json
    assert {"Épée", "Chalk"} < set(it["items"]) and len(it["settlers"]) == 2


def test_the_scenario_has_the_last_word_and_its_path_may_be_a_windows_one(check):
    Path("my lists").mkdir()
    as_text()(ROSTER, "my lists/Folk")
    it = check("roster = 'my lists\\folk.CSV'\nsettlers = [{ name = 'Bram', wis = 4 }]").json
    assert [(settler["wis"], settler["dex"]) for settler in it["settlers"]] == [(2, -1), (4, -2)]


def test_workbooks_that_would_fill_the_memory_are_refused(check):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Item", "stray"
    book.save("far.xlsx")
    as_ods([["Item", "", "Cost"]], "far", gap=10**9)
    with zipfile.ZipFile("big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as big:
        big.writestr("xl/sharedStrings.xml", bytes(limits.UNPACKED_BYTES + 1))
    for name in ("far.xlsx", "far.ods", "big.xlsx"):
        assert "limit" in check(f'catalogue = "{name}"').err


def test_too_many_rows(sheet):
    assert "limit" in sheet("catalogue", "Item,Cost\n" + "A,1 gp\n" * limits.ROWS).err


def test_a_damaged_workbook(check):
    path = as_xlsx(CATALOGUE, "gear")
    path.write_bytes(path.read_bytes()[:900])
    assert "cannot be read as a workbook" in check('catalogue = "gear.xlsx"').err


def test_thousands_of_rows_are_ordinary(check):
    as_text()([CATALOGUE[0], *([f"Item {n}", f"{n} sp", 1, "R"] for n in range(5000))], "gear")
    as_text()([["Name", "Wis"], *([f"Settler {n}", n % 3] for n in range(5000))], "folk")
    it = check('roster = "folk.csv"\ncatalogue = "gear.csv"').json
    assert (it["items"]["Item 4999"]["cost"], it["settlers"][4999]["wis"]) == (49_990, 1)
    slip = check('catalogue = "gear.csv"\nstore.stock = { lanturn = 1 }')
    assert 'Did you mean "lantern"' in slip.err
