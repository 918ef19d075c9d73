"""Prices, weights and modifiers, as rule books print them."""

import pytest
from sheets import OLD_COINS, hints, items, settlers, told


@pytest.mark.parametrize(
    ("heading", "cell", "cp"),
    [
        ("Cost (gp)", "3¹", 300), ("Cost", "3¹ gp", 300), ("Cost", "3 gp²,³", 300),
        ("Cost", "3* gp", 300), ("Cost", "3 gp†", 300), ("Cost", "3 gp [2]", 300),
        ("Cost*", "3 gpᵃ", 300), ("Cost", "1¹⁄₂ gp", 150), ("Cost", "1-1/2 gp", 150),
        ("Cost", "2 sp/yard", 20), ("Cost", "2 sp per 10 ft.", 20), ("Cost (sp)", "2/day", 20),
        ("Cost", "5 sp a night", 50), ("Cost", "1 sp each", 10), ("Cost", "4 sp/pound", 40),
        ("Cost", "1 gp (5 sp in town)", 100), ("Cost (gp)", "3 (sp)", 30), ("Cost", "50+ gp", 5000),
        ("Cost in silver pieces", "3", 30), ("Cost (gp per day)", "3", 300), ("cost_sp", "3", 30),
        ("GP cost", "3", 300), ("Value", "3 gp", 300), ("sp", "3", 30),
        ("Cost", "*", 0), ("Cost", "varies", 0), ("Cost", "Free", 0),
    ],
)  # fmt: skip
def test_prices(sheet, heading, cell, cp):
    assert items(sheet("catalogue", f"Item;{heading}\nWax;{cell}\nTar;1 gp"))["Wax"] == cp


@pytest.mark.parametrize(
    ("heading", "cell", "options", "load"),
    [
        ("Weight", "2-1/4 lb.", "", 2.25), ("Weight", "1 lb. 8 oz.", "", 1.5),
        ("Weight", "5 lb. (full)", "", 5), ("Weight", "5 lb.¹", "", 5), ("Weight", "*", "", 0),
        ("Weight", "neg.", "", 0), ("Weight", "2 tons", "", 4000), ("Weight", "10 (kg)", "", 22.05),
        ("Weight", "75 cn", "", 7.5), ("Weight (coins)", "75", "", 7.5), ("lbs", "3", "", 3),
        ("Enc (cn)", "75", "coins_per_pound = 50", 1.5), ("Wt", "75", 'weight_unit = "cn"', 7.5),
        ("Weight (stone)", "1/2", 'weights = { stone = "14 lb." }', 7),
        ("Weight", "L", "weights = { L = 0.1 }", 0.1), ("WeightKg", "20", "", 44.09),
        ("weight_kg", "20", 'columns = { weight_kg = "load" }', 44.09),
        ("Mass in kg", "20", 'columns = { "Mass in kg" = "load" }', 44.09),
        ("Load limit", "300 lb.", "", 0),
    ],
)  # fmt: skip
def test_weights(sheet, heading, cell, options, load):
    read = sheet("catalogue", f"Item;Cost;{heading}\nWax;1 gp;{cell}", options)
    assert items(read, "load") == {"Wax": load}


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Cost", "4–9 gp", "is a range"), ("Cost", "4 to 9 gp*", "is a range"),
        ("Cost (gp)", "5/10", "two prices"), ("Cost", "2 sp/5 gp", "two prices"),
        ("Cost", "×4", "a multiple"), ("Cost", "2d6 gp", "a roll"), ("Cost", "3¹", "has no coin"),
        ("Cost (zm)", "3", 'unknown coin, "zm"'), ("Weight", "2–4 lb.", "is a range"),
        ("Weight (kg)", "heavy*", "a load such as"), ("Weight", "3 stone", "unknown unit"),
        ("Spoils", "0.15", "no percent sign"), ("Lasts", "2½", "a whole number"),
    ],
)  # fmt: skip
def test_an_unclear_cell_is_quoted_as_typed(sheet, heading, cell, cause):
    cost = "" if heading.startswith("Cost") else "Cost"
    refused = sheet("catalogue", f"Item;{heading};{cost}\nWax;{cell};{cost and '1 gp'}")
    assert refused.code == 2 and f'"{cell}"' in refused.err and cause in refused.err


def test_what_a_cell_says_besides_is_told(sheet):
    notes = told(sheet("catalogue", "Item,Cost,Weight\nSailcloth,2 sp/yard,*"))
    assert 'remark that is not read: "2 sp/yard" (row 2)' in notes
    assert 'read as none: "*" (row 2)' in notes


def test_old_money_in_a_sheet(sheet):
    content = "Item;Price\nHat;4/8\nCart;£2 10s\nCloth;2/- per yard\nOx;1.2.6"
    wanted = {"Hat": 56, "Cart": 600, "Cloth": 24, "Ox": 270}
    assert items(sheet("catalogue", content, more=OLD_COINS)) == wanted
    assert items(sheet("catalogue", content, 'coin = "£"', OLD_COINS)) == wanted
    columns = ",£,s,d\nAnvil,1,2,6\nTongs,-,3,"
    assert items(sheet("catalogue", columns, more=OLD_COINS)) == {"Anvil": 270, "Tongs": 36}


@pytest.mark.parametrize(
    "options", ["", 'coin = "gp"', 'columns = { "price/amount" = "cost" }, coin = "gp"']
)
def test_a_column_of_coins(sheet, options):
    content = "name,price/amount,price/unit,weight,unit\nBeeswax,3,cp,8,oz\nLoom,6,gp,30,lb"
    assert items(sheet("catalogue", content, options), "cost", "load") == {
        "Beeswax": (3, 0.5),
        "Loom": (600, 30),
    }


def test_a_metal_is_not_always_a_coin(sheet):
    content = "Item,Cost (gp),Material\nRing,3,silver\nPot,1,copper"
    assert items(sheet("catalogue", content)) == {"Ring": 300, "Pot": 100}


def test_a_bundles_price_is_for_the_bundle(sheet):
    content = "Item,Cost,Weight,Quantity\nPegs,2 sp,2,40\nCandles,2 sp,2,10\nNails,1 cp each,2,10"
    named = 'columns = { Quantity = "lot" }'
    keys = ("cost", "load", "lot")
    assert items(sheet("catalogue", content, named), *keys) == {
        "Pegs": (20, 2, 1), "Candles": (2, 0.2, 10), "Nails": (1, 0.2, 10),
    }  # fmt: skip
    by_the_unit = (20, 2, 40)
    each = sheet("catalogue", content, f'{named}, prices = "each"')
    assert items(each, *keys)["Pegs"] == by_the_unit
    own_word = sheet("catalogue", content.replace("Quantity", "Lot"))
    assert items(own_word, *keys)["Pegs"] == by_the_unit
    food = sheet("catalogue", "Item,Cost,Quantity\nrations,5 cp,10", named)
    assert '"5 cp" for 10 is no whole number' in food.err


def test_ditto_marks_and_percentages(sheet):
    content = "Item,Cost,Spoils (%)\nHam,2 sp,15\nEgg,〃,ditto"
    assert set(items(sheet("catalogue", content), "cost", "spoils").values()) == {(20, "15%")}


def test_a_rosters_cells(sheet):
    content = (
        "Name,Wis score,Dex,Dex save,PP,Skills,gp,sp,Player\n"
        'Ada,4,2 (14),+5,12,"forage\nhunt",3,4,Jo\nBram,14*,-1¹,0,9,none,,7,NPC'
    )
    read = sheet("roster", content)
    keys = ("wis", "dex", "trained", "purse", "player")
    assert [tuple(each[key] for key in keys) for each in read.json["settlers"]] == [
        (-3, 2, ["forage", "hunt"], 340, True),
        (2, -1, [], 70, False),
    ]
    assert "not read: Dex save, PP." in told(read)


@pytest.mark.parametrize(
    ("content", "options", "costs"),
    [
        ("Item,Page,Gold\nRope,12,3 gp", "", [300]),
        ("Item,Silver\nRope,3", 'coin = "gp"', [30]),
        ("Gegenstand;Preis\nRope;3 gp", "", [300]),
        ("Item,Cost,Price\nRope,1,2", 'coin = "sp"', [10, 20]),
        ("Item,Cost,Cost\nRope,1 gp,2 gp", "", [100, 200]),
        ("Item,Smith's fee\nRope,1 gp", "", [100]),
        ("Item,Cost\nNet,4 sp\n\nLine,Fee,Length\nRope,12 gp,300", "", [1200]),
        ("Item,Cost,Rarity\nRope,1 gp,Very rare\nNet,1 gp,Scarce", "", [100, 100]),
        ("Item,Cost\nRope,1.500", 'coin = "sp"', [15]),
    ],
)
def test_following_a_hint_gives_what_it_promises(sheet, check, content, options, costs):
    offered = hints(sheet("catalogue", content, options))
    assert [items(check(line))["Rope"] for line in offered] == costs


def test_following_the_hints_for_a_coin_a_unit_and_scores(sheet, check):
    [line] = hints(sheet("catalogue", "Item,Cost\nRope,5\nNet,2 gp"))
    assert check(line).code == 2  # it chooses no coin for the GM
    assert items(check(line.replace("...", "sp"))) == {"Rope": 50, "Net": 200}
    [line] = hints(sheet("catalogue", "Item,Cost,Weight\nRope,1 gp,2 stones"))
    assert items(check(line.replace("...", "14")), "load") == {"Rope": 28}
    [line] = hints(sheet("roster", "Name,Wis\nAda,14\nBram,+1"))
    assert settlers(check(line)) == {"Ada": 2, "Bram": 1}


def test_a_price_cut_by_its_comma_is_not_read_in_part(sheet):
    refused = sheet("catalogue", "Item,Cost,Notes\nCart,1,500 gp", 'coin = "gp"')
    assert 'put it in quotes: "1,500 gp"' in refused.err
