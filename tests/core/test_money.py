import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.core.errors import Refusal
from sim.core.matching import match
from sim.core.money import format_money, parse_money

COINS = {"gp": 100, "sp": 10, "cp": 1}
OLD = {"pound": 240, "shilling": 12, "d": 1}


@pytest.mark.parametrize(
    ("text", "cp"),
    [
        ("2 sp 5 cp", 25), ("1,500 gp", 150_000), ("2 GP 5 sp", 250), ("5cp", 5), ("25", 25),
        ("2gp5sp", 250), ("2 gp, 5 sp", 250), ("2 gp and 5 sp", 250), ("3 gp.", 300),
        ("0.5 gp", 50), ("1,5 gp", 150), ("½ gp", 50), ("1½ sp", 15), ("1 1/2 gp", 150),
        ("1\u00a0500 gp", 150_000), ("1.500,50 gp", 150_050), ("1,500.50 gp", 150_050),
        ("gp 3", 300), ("3 gold pieces", 300), ("0 gp", 0), ("0.07 gp", 7),
    ],
)  # fmt: skip
def test_money_is_read_as_rule_books_print_it(text, cp):
    assert parse_money(text, COINS) == cp


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.500 gp", "could be 1500 or 1.5"), ("3 zorkmids", 'unknown coin, "zorkmids"'),
        ("2 gp 5", "no coin"), ("-3 gp", "less than nothing"), ("0.5 cp", "whole number of cp"),
        ("", "not a sum"), ("lots", "not a sum"), ("1/0 gp", "not a number"),
        ("5-10 gp", "is a range"), ("9" * 20 + " gp", "limit"), ("2 5 gp", "not a number"),
    ],
)  # fmt: skip
def test_unclear_money_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_money(text, COINS)


def test_other_coinages():
    assert parse_money("2 pounds 3 shillings 4d", OLD) == 520
    assert format_money(520, OLD) == "2 pound 3 shilling 4 d"
    assert parse_money("CR 1,200", {"CR": 1}) == 1200
    assert [format_money(cp, COINS) for cp in (0, -25, 150_002)] == [
        "0 cp", "-2 sp 5 cp", "1,500 gp 2 cp",
    ]  # fmt: skip


@given(st.integers(0, 10**12), st.sampled_from([COINS, OLD, {"CR": 1}]))
def test_printed_money_reads_back(amount, coins):
    assert parse_money(format_money(amount, coins), coins) == amount


NAMES = ["Ada", "Adam Birch", "Łucja Crow", "Zoë Crow", "iron ore", "rations"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("ADA", "Ada"), ("adam", "Adam Birch"), ("zoe", "Zoë Crow"), ("iron_ore", "iron ore"),
     ("ration", "rations"), ("łuc", "Łucja Crow")],
)  # fmt: skip
def test_names_are_matched_forgivingly(typed, meant):
    assert match(typed, NAMES, "name") == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [("crow", 'could be "Łucja Crow" or "Zoë Crow"'), ("ratoins", 'Did you mean "rations"'),
     ("", "Choose from")],
)  # fmt: skip
def test_a_name_is_never_guessed(typed, message):
    with pytest.raises(Refusal, match=message):
        match(typed, NAMES, "name")


LSD = {"£": 240, "s": 12, "d": 1}


@pytest.mark.parametrize("coins", [LSD, OLD, {"pound": 240, "shilling": 12, "penny": 1}])
@pytest.mark.parametrize(
    ("text", "pence"),
    [
        ("£2 4s 8d", 536), ("£2 4s. 8d.", 536), ("£2.4s.8d.", 536), ("2l. 4s. 8d.", 536),
        ("£2/4/8", 536), ("2/4/8", 536), ("£2-4-8", 536), ("£2.4.8", 536), ("£2:4:8", 536),
        ("£2 4 8", 536), ("£2 4/8", 536), ("L2 4s 8d", 536), ("£2/4/-", 528), ("£2/10", 600),
        ("£1,200 10s", 288_120), ("£2", 480), ("£2.50", 600), ("£1 500", 360_000), ("4/8", 56),
        ("4/8d", 56), ("4/-", 48), ("4/–", 48), ("-/8", 8), ("25/6", 306), ("1/2", 14),
        ("4s/8d", 56), ("£2-4s-8d", 536), ("£2/4s/8d", 536), ("£2,4s,8d", 536), ("2 4 8", 536),
        ("4s8d", 56), ("½ s", 6), ("1/2 shilling", 6), ("1 1/2 s", 18), ("6 pence", 6),
    ],
)  # fmt: skip
def test_pounds_shillings_and_pence(text, pence, coins):
    assert parse_money(text, coins) == pence


def test_a_slash_in_other_coinages():
    assert parse_money("2 crown 4/8", {"crown": 240, "s": 12, "d": 1}) == 536
    assert parse_money("2 GC 4/8", {"GC": 240, "ss": 12, "bp": 1}) == 536
    farthings = {"s": 48, "d": 4, "f": 1}
    sums = ("4/8½", "1/2 d", "4s 1/2d", "1 1/2d")
    assert [parse_money(text, farthings) for text in sums] == [226, 2, 194, 6]
    for text, coin in (("1/2d", ""), ("1/2", "s"), ("£1/2", "")):
        with pytest.raises(Refusal, match="could be a fraction"):
            parse_money(text, LSD, coin)
    with pytest.raises(Refusal, match="two prices"):
        parse_money("4/8 gp", COINS)


def test_a_coin_can_be_known_without_being_used_in_prices():
    coins = {"(pp)": 1000, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
    assert parse_money("2 pp 1 ep 2 sp", coins) == 2070
    assert format_money(2070, coins) == "20 gp 7 sp"
