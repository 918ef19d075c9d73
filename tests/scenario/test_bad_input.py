"""A faulty scenario gets exit 2, with the file, the line and the mend."""

import re
from pathlib import Path

import pytest

from sim.scenario.model import limits

ADA = '[[settlers]]\nname = "Ada"\n'
EVENT = "[[events]]\nday = 1\n"


@pytest.fixture
def refusal(frontier):
    def check(text, *options):
        Path("camp.toml").write_text(f'name = "Camp"\n{text}\n', encoding="utf-8")
        outcome = frontier("check", "camp.toml", *options)
        assert (outcome.code, outcome.out) == (2, "")
        return outcome.err

    return check


# The fault is on the last line of each.
@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("about = “A camp”", 'Curly quotes must be straight. Write: about = "A camp"'),
        ("about = ‘Ada’s camp’", "Write: about = 'Ada’s camp'"),
        (r'roster = "C:\Users\Me\folk.csv"', 'Write: roster = "C:/Users/Me/folk.csv"'),
        (r'roster = "data\new.csv"', 'Write: "data/new.csv"'),
        ("[store]\ntreasury = 30 gp  # a gift", 'Write: treasury = "30 gp"  # a gift'),
        ("[store]\nstock = { iron ore = 3 }", 'Write: stock = { "iron ore" = 3 }'),
        ("[items.iron ore]", 'Write: [items."iron ore"]'),
        (ADA + "player = True", "Write: player = true"),
        (ADA + "trained = [forage, hunt]", 'Write: trained = ["forage", "hunt"]'),
        (ADA + "wis = –1", "Write: wis = -1"),
        ("days: 30", "Write: days = 30"),
        ('about = "open', "A quote is not closed"),
        ("days = 1\ndays = 2", "given twice"),
        ("days = 1\nDAYS = 2", "given twice"),
        ("dayz = 3", 'Did you mean "days"?'),
        (ADA + "wisdom = 3", 'Did you mean "wis"?'),
        (ADA + 'extends = "exiles"', "belongs at the top of the file"),
        ('days = "many"', 'a whole number, not "many"'),
        ("days = 2.7", "a whole number, not 2.7"),
        ("days = true", "a whole number, not true"),
        ("days = 2020-01-01", "a whole number"),
        (ADA + 'player = "maybe"', "true or false"),
        (ADA + "carries = { ratons = 5 }", 'no item "ratons". Did you mean "rations"?'),
        (ADA + "carries = { rations = -5 }", "0 or more"),
        (ADA + 'trained = ["forag"]', 'Did you mean "forage"?'),
        (ADA + "count = 3", "not both"),
        (ADA + 'job = "hunt"\nmakes = "axe"', 'goes with job = "craft"'),
        (ADA + '[[settlers]]  \nname = "x"\n[[settlers]]', 'needs a "name", or a "count"'),
        ('settlers = [{ name = "Ada" },\n{ name = "ADA" }]', "twice (first in camp.toml, line 2"),
        ('settlers = [{ name = "Store" }]', "the store or a market"),
        ('settlers = [{ name = "A\\u001b[2J" }]', "control character"),
        ("items.coin.cost = 1", "what the log calls money"),
        ("items.rope.load = 1", '"cost" is missing'),
        ('items.axe.rarity = "common"', '"widespread", "appropriate", "rare"'),
        ("items.axe.lot = 0", "1 or more"),
        ("items.axe.cost = 0", 'The recipe "axe" uses this item'),
        ("items.rations.spoils = 10", "needs a percent sign"),
        ("items.rations.spoils = 0.1", "needs a percent sign"),
        ("items.swrod = false", 'Did you mean "sword"?'),
        ("markets.fair.every = 0", "1 or more"),
        ('markets.fair.region = "coast"', 'no region "coast"'),
        ('rules.market.pays = "120%"', "from 0% to 100%"),
        ("rules.market.ratings.rare = 0", "1 or more"),
        ("rules.check.die = 0", "1 or more"),
        ("rules.people.abilities = []", "Fill it"),
        ('rules.kit.rare = "1d2-3"', "less than 0"),
        ('rules.market.roll = "2x6"', 'dice such as "2d6+1"'),
        ("names.given = []", "needs a name"),
        ("activities.rest = false", "able to rest"),
        ('activities.fish.yields = "provender"', "either per = 2"),
        ("activities.fish.per = 2", "what it gathers"),
        ('activities.forage.event = "day_ended"', "its own use"),
        ('recipes.axe.activity = "preserve"', "one food into another"),
        ('recipes.axe.from = "axe"', "from itself"),
        ('weather.fog.days = "1d2-1"', "less than 1"),
        ("coins = { gp = 100, sp = 10 }", "worth 1"),
        ('start_date = "31 Thaw"', "days 1 to 30"),
        ('start_date = "3 Harvets 412"', 'Did you mean "Harvest"?'),
        ('seasons.wet = {}\ncalendar.months = [{ name = "A", days = 9, season = "dry" }]', '"wet"'),
        ('extends = "camp.toml"', "loop: camp.toml extends camp.toml"),
        ('extends = "gone.toml"', 'shipped scenario "gone.toml"'),
        ('catalogue = "gone.csv"', 'no file "gone.csv"'),
        (EVENT + 'do = "gift"', '"give"'),
        (EVENT + 'do = "kill"', 'needs "who"'),
        (EVENT + 'do = "give"', 'needs "items" or "coin"'),
        (EVENT + 'do = "arrive"', 'needs "name" or "count"'),
        (EVENT + 'do = "heal"\nwho = "Ada"\ndays = 3', 'no use for "days"'),
        (EVENT + 'do = "set"\nvalue = 0\nkey = "rules.check.die"', "1 or more"),
        (EVENT + 'do = "set"\nvalue = false\nkey = "items.goat"', "cannot be removed"),
        (EVENT + 'do = "set"\nkey = "wis"\nwho = "Ada"\nvalue = "high"', "whole number"),
        ('events = [{ do = "note", note = "x" }]', "Say when"),
        ('start_date = "1 Mist 9"\n[[events]]\ndo = "note"\ndate = "1 Thaw 9"', "start_date"),
        (f"days = {limits.DAYS + 1}", "limit"),
        (f"settlers = [{{ count = {limits.SETTLERS} }}, {{ count = 1 }}]", "limit"),
        (f'rules.kit.purse = "{limits.DICE + 1}d6"', "limited to"),
    ],
)
def test_a_fault_is_named_with_its_line_and_mend(refusal, text, mend):
    message = refusal(text)
    assert mend in message
    assert re.search(
        rf"camp\.toml, line {text.count(chr(10)) + 2}\b[^\n]*{re.escape(mend)}", message
    )


def test_all_faults_are_reported_at_once_in_the_files_order(refusal):
    text = """about = “A camp”
    dayz = 3
    [[settlers]]
    name = "Ada"   # a comment with [brackets] and "quotes
    note = '''
    wis = 3
    '''
    [[settlers]]
    name = "Bram"
    purse = 3 gp
    trained = [
        "forage",
        "swim",
    ]
    [settlers.carries]
    rope = 1
    [markets."Dry Gulch"]
    every = 0
    [[events]]
    day = 2
    do = "kill"
    """
    message = refusal(text)
    assert message.startswith("7 things to mend")
    assert re.findall(r"line (\d+)", message) == ["2", "3", "11", "14", "17", "19", "22"]


def test_a_fault_in_a_base_names_the_base(refusal):
    Path("base.toml").write_text('name = "Base"\n\nstore.treasury = "3 zm"', encoding="utf-8")
    assert refusal('extends = "base"').startswith("base.toml, line 3, store.treasury")


def test_a_removed_entry_that_is_still_used(refusal):
    assert '"provender" has been removed' in refusal("items.provender = false")


@pytest.mark.parametrize(
    ("setting", "mend"),
    [
        ("days", "KEY=VALUE"), ("policy.ration=50%", 'Did you mean "rations"'),
        ("markets.carvan.every=3", 'Did you mean "caravan"'), ("days.x=3", "set whole"),
        ("settlers.Adda.wis=3", 'Did you mean "Ada"'), ("store.stock.ratons=1", '"rations"'),
        ("coins.zm=3", 'no coin "zm"'), ("markets.x={every", "not a TOML"),
        ("extends=exiles", "names a file"), ("name=\udce9", "not text"),
    ],
)  # fmt: skip
def test_a_faulty_setting(refusal, setting, mend):
    message = refusal("markets.caravan = {}\n" + ADA, "--set", setting)
    assert message.startswith("--set ") and mend in message


@pytest.mark.parametrize(
    "text",
    [
        "x = " + "[" * 5000 + "]" * 5000,
        "days = " + "9" * 5000,
        "#" * limits.FILE_BYTES,
        "".join(f"markets.m{n} = {{}}\n" for n in range(limits.ENTRIES + 1)),
    ],
    ids=["nesting", "digits", "size", "entries"],
)
def test_past_a_limit(refusal, text):
    assert "limit" in refusal(text)


def test_a_long_chain_of_bases(refusal):
    for n in range(limits.NESTING + 1):
        Path(f"{n}.toml").write_text(f'extends = "{n + 1}.toml"', encoding="utf-8")
    assert "limit" in refusal('extends = "0.toml"')


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.toml", b"", '"name" is missing'), ("a.toml", bytes(range(256)), "not plain text"),
     ("a.toml", b"{\\rtf1 name", "not TOML"), ("a.csv", b"Item,Cost", 'catalogue = "a.csv"')],
)  # fmt: skip
def test_a_file_that_is_no_scenario(frontier, name, content, cause):
    Path(name).write_bytes(content)
    outcome = frontier("check", name)
    assert outcome.code == 2 and cause in outcome.err
