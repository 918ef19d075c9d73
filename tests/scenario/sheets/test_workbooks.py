"""What a workbook says besides its values: formats, merged cells and tabs."""

import zipfile
from pathlib import Path

import openpyxl
import pytest
from sheets import as_xlsx, items, settlers, told

# One price list with formats, merged cells, indents, a raised footnote and a tab of junk. It was
# written as .xlsx, and LibreOffice saved it as the other two.
DRESSED = Path(__file__).parents[2] / "fixtures" / "workbooks" / "dressed"


@pytest.mark.parametrize("suffix", [".xlsx", ".ods", ".xls"])
def test_a_workbook_is_read_as_it_is_shown(check, suffix):
    read = check(f"catalogue = '{DRESSED.with_suffix(suffix)}'")
    assert items(read, "cost", "load", "rarity", "spoils") == {
        "Cheese": (150_000, 44.09, "R", "15%"),
        "Ham": (25, 0.25, "R", "0.1%"),
        "Egg": (3, 0, "R", "0%"),
        "Cloak, Plain": (40, 0, "A", "0%"),
        "Cloak, Fine": (40, 1.13, "A", "0%"),
        "Glove": (300, 0, "A", "0%"),
        "Hat": (150, 2.48, "A", "0%"),
    }
    assert '"Clothes" (row 6), "stray" (row 14)' in told(read)
    assert "Tabs not read: Junk." in told(read)


def edited(rows, edit):
    book = openpyxl.load_workbook(as_xlsx(rows, "book"))
    edit(book["List"])
    book.save("book.xlsx")


@pytest.mark.parametrize(
    ("value", "code", "options", "wanted"),
    [
        (3, '[>=10]0" gp";0" sp"', "", 30),
        (3, '0" sp"', ', coin = "gp"', 30),
        (3.5, '"$"#,##0.00', ', coin = "gp"', 350),
        (3.5, "[$£-809]#,##0.00", "", 'unknown coin, "£"'),
        (350, '0" gp "00" cp"', ', coin = "gp"', "in the format"),
        ("=1+2", "General", ', coin = "gp"', "holds =1+2"),
    ],
)
def test_the_format_of_a_price(check, value, code, options, wanted):
    edited([["Item", "Cost"], ["Wax", value]], lambda s: setattr(s["B2"], "number_format", code))
    read = check(f'catalogue = {{ file = "book.xlsx"{options} }}')
    assert wanted in read.err if isinstance(wanted, str) else items(read) == {"Wax": wanted}


def test_merged_cells_in_a_plain_workbook(check):
    def merge(sheet):
        for span in ("D2:D4", "B4:C4", "A2:A3", "B2:B3", "C2:C3"):
            sheet.merge_cells(span)

    rows = [["Name", "Wis", "Dex", "Skills", "Looks"], ["Ada", 1, 0, "hunt", "tall"],
            ["", "", "", "", "grey"], ["Bram", 2]]  # fmt: skip
    edited(rows, merge)
    read = check('roster = "book.xlsx"')
    assert settlers(read, "trained") == {"Ada": ["hunt"], "Bram": ["hunt"]}
    assert settlers(read, "dex") == {"Ada": 0, "Bram": 2}


def test_far_cells_on_tabs_that_are_not_read(check):
    book = openpyxl.Workbook()
    for n in range(30):
        tab = book.create_sheet(f"Tab {n}")
        tab["A1"], tab["CV49000" if n else "XFD1048576"] = "x", 1
    book.save("far.xlsx")
    assert "no row of headings" in check('catalogue = "far.xlsx"').err
    for row in (["Item", "Cost"], ["Rope", "1 gp"]):
        book.active.append(row)
    book.save("far.xlsx")
    assert items(check('catalogue = "far.xlsx"')) == {"Rope": 100}


def test_a_tab_read_as_the_roster_is_not_told_as_unread(check):
    as_xlsx([["Item", "Cost"], ["Rope", "1 gp"]], "all", Folk=[["Name", "Weight"], ["Ada", 130]])
    assert "Tabs not read: Sheet." in told(check('roster = "all.xlsx"\ncatalogue = "all.xlsx"'))


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_workbook_with_a_damaged_part_is_refused(check, suffix):
    with zipfile.ZipFile(DRESSED.with_suffix(suffix)) as whole:
        parts = {name: whole.read(name) for name in whole.namelist()}
    name = "content.xml" if suffix == ".ods" else "xl/worksheets/sheet1.xml"
    with zipfile.ZipFile(f"cut{suffix}", "w") as cut:
        for part, content in (parts | {name: parts[name][:-200]}).items():
            cut.writestr(part, content)
    assert "cannot be read as a workbook" in check(f'catalogue = "cut{suffix}"').err


def test_a_fault_of_the_installation_is_not_blamed_on_the_file(check, monkeypatch):
    as_xlsx([["Item", "Cost"], ["Rope", "1 gp"]], "book")
    monkeypatch.delattr("python_calamine.SheetTypeEnum")
    with pytest.raises(AttributeError):
        check('catalogue = "book.xlsx"')


def test_formats_that_cannot_be_read_are_told(check):
    as_xlsx([["Item", "Cost"], ["Rope", "1 gp"]], "plain")
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile("odd.xlsx", "w") as odd:
        for name in plain.namelist():
            odd.writestr(name, plain.read(name).replace(b"<font>", b'<font odd="" indent="1">'))
    read = check('catalogue = "odd.xlsx"')
    assert items(read) == {"Rope": 100} and "Number formats" in told(read)
