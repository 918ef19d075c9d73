"""`shop`: a stand-alone roller on a scenario, and a market that remembers on a run."""

import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from camp import files, held, listed, read, record

from sim import api

WARES = "".join(
    f'items."{word} {n}" = {{ cost = {n}, rarity = "{word}" }}\n'
    for word in ("widespread", "appropriate", "rare", "exceptional")
    for n in range(1, 21)
)
BARE = f"""
name = "Port"
store.stock.rations = 500
items.reactor = {{ cost = 50, rarity = "R" }}
items.relic = {{ cost = 50, rarity = "none" }}
{WARES}
settlers = [
    {{ name = "Kael", player = true, acquiring = 3, purse = "90 gp", carries = {{ axe = 1 }} }},
    {{ name = "Ada", job = "rest" }},
]
"""
MARKETS = """
markets.quay = { every = 7, acquiring = 1, modifier = -2, purse = "5 gp" }
markets.caravan = { every = 10, stays = 2, rarity = { reactor = "W" } }
"""


@pytest.fixture
def shop(frontier):
    """`port.toml` has two markets, `bare.toml` has none, and `camp` is a run of the first."""
    Path("bare.toml").write_text(BARE, encoding="utf-8")
    Path("port.toml").write_text(BARE + MARKETS, encoding="utf-8")
    api.run("port.toml", 2, seed=1, out="camp")
    return lambda *args: frontier("shop", *args, "--json").json


def extent(stall):
    return sum(entry["count"] for entry in stall["stock"]), len(stall["stock"])


def names(stall, rarity=None):
    return [entry["item"] for entry in stall["stock"] if rarity in (None, entry["rarity"])]


anywhere = pytest.mark.parametrize("source", ["bare.toml", "port.toml", "camp"])


@anywhere
def test_6_gives_46_items_of_10_types(frontier, shop, source):
    stall = shop(source, "--roll", 6)
    assert extent(stall) == (46, 10)
    assert [len(names(stall, rarity)) for rarity in "WARE"] == [6, 3, 1, 0]
    items = api.load("port.toml").items
    for entry in stall["stock"]:
        assert len(entry["dice"]) == entry["count"]
        assert entry["price"] == min(entry["dice"]) * items[entry["item"]].cost * entry["lot"]
    assert "46 items of 10 types" in frontier("shop", source, "--roll", 6).out


@anywhere
def test_9_against_rare_finds_2(frontier, shop, source):
    stall = shop(source, "--seek", "Reactors", "--roll", 9)
    assert (stall["found"], extent(stall)) == (2, (2, 1))
    assert "Rare (4) finds 2" in frontier("shop", source, "--seek", "reactor", "--roll", 9).out


@anywhere
def test_real_price_dice_of_5_4_and_2_make_it_100(shop, source):
    [entry] = shop(source, "--seek", "reactor", "--roll", 12, "--price-dice", "5, 4,2")["stock"]
    assert (entry["dice"], entry["price"]) == ([5, 4, 2], 100)


@pytest.mark.parametrize("search", [(), ("--seek", "reactor")])
def test_the_result_is_2d6_and_acquiring_and_the_modifiers(shop, search):
    def bonus(*args):
        stall = shop(*args, *search)
        assert len(stall["dice"]) == 2
        return stall["result"] - sum(stall["dice"])

    assert (bonus("bare.toml"), bonus("bare.toml", "--modifier", -1)) == (0, -1)
    assert (bonus("port.toml"), bonus("port.toml", "--modifier", 4)) == (-1, 3)
    assert (bonus("bare.toml", "--buyer", "kael"), bonus("port.toml", "--buyer", "kael")) == (3, 1)
    whole = shop("port.toml", "--roll", 6, "--modifier", 4, *search)
    assert whole["result"] == 6 and "was not added" in whole["notes"][-1]


def test_a_seed_rolls_the_same_shop_again_and_nothing_is_written(shop):
    before = sorted(Path().rglob("*"))
    first = shop("port.toml")
    assert shop("port.toml", "--seed", first["seed"]) == first
    assert len({str(shop("port.toml")["stock"]) for _ in range(4)}) > 1
    assert sorted(Path().rglob("*")) == before


def test_rarity_is_the_markets_own(shop):
    assert shop("port.toml", "--market", "cara", "--seek", "reactor", "--roll", 9)["found"] == 9
    for source in ("port.toml", "camp"):
        assert shop(source, "--seek", "relic", "--roll", 99)["found"] == 0
    assert not api.records("camp")


def test_a_result_below_1_finds_nothing(frontier, shop):
    assert shop("port.toml", "--roll", -2)["stock"] == []
    assert "nothing for sale" in frontier("shop", "port.toml", "--roll", 0).out


def test_a_miss_can_be_consoled_with_the_same_result(shop):
    miss = ("--seek", "reactor", "--roll", 3)
    assert extent(shop("port.toml", *miss)) == (0, 0)
    consoled = shop("port.toml", *miss, "--consolation")
    assert (consoled["found"], extent(consoled)) == (0, (10, 4))
    assert extent(shop("port.toml", "--seek", "reactor", "--roll", 4, "--consolation")) == (1, 1)
    on_show = shop("camp")["stock"]
    assert shop("camp", *miss, "--consolation")["stock"] == on_show


@anywhere
def test_the_buyer_gets_every_other_pick(shop, source):
    wants = ["rare 7", "rare 8", "exceptional 1", "appropriate 1", "appropriate 2"]
    stall = shop(source, "--roll", 6, *[word for want in wants for word in ("--want", want)])
    assert names(stall, "R") == ["rare 7"]
    assert {"appropriate 1", "appropriate 2"} < set(names(stall, "A"))
    assert 'did not reach to "rare 8" or "exceptional 1"' in stall["notes"][0]


@pytest.mark.parametrize("source", ["port.toml", "camp"])
def test_at_a_terminal_the_buyer_and_the_gm_are_asked_in_turn(frontier, shop, monkeypatch, source):
    assert "Without one" in frontier("shop", source, "--roll", 4, "--pick").err
    terminal = SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("sim.cli.table.sys", terminal)
    typed = "widespread 3\nwidespread 3\nWidespread 14\n\ngoat\naxe\nreactor\n"
    done = frontier("shop", source, "--roll", 4, "--pick", input=typed)
    asked = [line.split(",")[0] for line in done.out.splitlines() if ", pick " in line]
    assert asked == ["Buyer", "GM", "GM", "Buyer", "Buyer", "GM", "Buyer"]
    table = done.out.partition("21 items of 7 types")[2]
    assert all(
        name in table for name in ("widespread 3", "widespread 14", "goat", "axe", "reactor")
    )


# ---- On a run


def test_looking_shows_the_days_stall_and_changes_nothing(frontier, shop):
    before = files()
    stall = shop("camp")
    assert shop("camp/events.jsonl", "--market", "QUAY") == stall
    assert frontier("shop", "camp").code == 0
    assert files() == before
    [restock] = [event for event in read("camp/events.jsonl") if event["event"] == "restocked"]
    assert (stall["dice"], stall["result"]) == (restock["dice"]["d6"], restock["result"])
    for entry in stall["stock"]:
        assert entry["count"] * entry["lot"] == held(frontier, "market:quay", entry["item"])


def test_a_purchase_leaves_the_stall_at_the_days_price_and_enters_the_log(frontier, shop):
    [offered] = shop("camp", "--seek", "reactor", "--roll", 12)["stock"]
    after = shop("camp", "--buy", "2 reactors")
    [left] = [entry for entry in after["stock"] if entry["item"] == "reactor"]
    assert left == {**offered, "count": 1}
    assert after["record"]["text"] == "buy Kael 2 reactor at quay"
    assert held(frontier, "settler:Kael", "coin") == 9000 - 2 * offered["price"]
    assert "axe" in names(shop("camp", "--sell", "axe"))
    assert frontier("replay", "camp", "--verify").code == 0


def test_a_search_holds_until_the_next_restock(frontier, shop):
    search = ("camp", "--seek", "reactor", "--buyer", "Kael")
    first = shop(*search)
    before = files()
    again = shop(*search)
    assert first.pop("record")["text"] == "seek Kael reactor at quay"
    assert {**again, "notes": []} == first
    for other in (("--roll", 40), ("--seek", "horse")):
        refused = frontier("shop", *search, *other)
        assert refused.code == 2 and "until the next restock, on day 7" in refused.err
    assert files() == before
    assert "record" in shop("camp", "--seek", "horse", "--buyer", "Ada")
    frontier("advance", "camp", "--days", 4)
    assert "record" not in shop(*search)
    frontier("advance", "camp", "--days", 1)
    assert "record" in shop(*search)


def test_the_party_may_ask_once_for_each_thing_and_stock_is_not_endless(frontier, shop):
    search = ("camp", "--seek", "reactor", "--roll", 9)
    shop(*search)
    record(frontier, "buy Kael 2 reactor at quay")
    assert shop(*search)["stock"] == []
    assert shop("camp", "--seek", "horse", "--roll", 4)["found"] == 1
    assert "the party asked" in frontier("replay", "camp", "--event", "sought").out.lower()


def test_a_real_roll_takes_the_place_of_the_stalls_once(frontier, shop):
    engines = shop("camp")
    rolled = shop("camp", "--roll", 6)
    assert shop("camp")["stock"] == shop("camp", "--roll", 6)["stock"] == rolled["stock"]
    assert "rolled 6 for quay already" in frontier("shop", "camp", "--roll", 12).err
    assert listed(frontier) == {1: "made"}
    frontier("record", "camp", "undo")
    assert shop("camp") == engines


def test_records_of_shopping_can_be_made_again_after_a_rewind(frontier, shop):
    shop("camp", "--roll", 6, "--want", "horse")
    shop("camp", "--seek", "reactor")
    stall = shop("camp")
    frontier("rewind", "camp", "--to-day", 1)
    assert frontier("advance", "camp", "--days", 1, "--redo").code == 0
    assert shop("camp") == stall


def test_a_caravan_that_is_not_here_has_nothing_to_show(frontier, shop):
    away = shop("camp", "--market", "caravan")
    assert (away["open"], away["stock"], away["due"]) == (False, [], 10)
    assert "due on day 10" in frontier("shop", "camp", "--market", "caravan").out
    frontier("advance", "camp", "--days", 8)
    assert "last day here is day 11" in frontier("shop", "camp", "--market", "caravan").out


def test_a_run_with_no_market_gets_a_passing_trader(frontier, shop):
    api.run("bare.toml", 2, seed=1, out="wild")
    before, stall = files("wild"), shop("wild")
    assert stall["stock"] and shop("wild") == stall
    assert shop("wild", "--seek", "reactor", "--roll", 9)["found"] == 2
    assert files("wild") == before
    mend = stall["notes"][0].partition("frontier ")[2].replace("RUN", "wild")
    assert frontier(*shlex.split(mend)).code == 0
    assert shop("wild")["market"] == "pedlar"


def test_shopping_at_a_secret_market_is_a_secret(frontier, shop):
    record(frontier, "set markets.quay.secret=true")
    shop("camp", "--seek", "reactor")
    assert read("camp/events.jsonl")[-1]["secret"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("port.toml --seek reacter", 'Did you mean "reactor"'),
        ("port.toml --market moon", 'no market "moon"'),
        ("bare.toml --market moon", 'no market "moon"'),
        ("port.toml --buyer Kale", 'Did you mean "Kael"'),
        ("port.toml --roll 999999", "from -300 to 300"),
        ("port.toml --modifier 101", "from -100 to 100"),
        ("port.toml --consolation", "Add --seek"),
        ("port.toml --buy axe", "Only a run"),
        ("nowhere", "nowhere"),
        ("camp --seed 3", "its own seed"),
        ("camp --modifier 2", "looking never rolls"),
        ("camp --market caravan --seek axe", "due on day 10"),
        ("camp --market caravan --roll 6", "due on day 10"),
        ("camp --seek reactor --roll 9 --price-dice 5", "Give 2, not 1"),
        ("camp --seek reactor --roll 9 --price-dice 5,7", "A d6 cannot show 7"),
        ("camp --seek reactor --price-dice five", "not a row of dice"),
        ("camp --buy relic", "has 0 relic"),
        ("camp --buy axe --sell axe", "one thing at a time"),
    ],
)
def test_bad_input_is_refused_and_the_run_is_unchanged(frontier, shop, line, message):
    before = files()
    done = frontier("shop", *line.split())
    assert done.code == 2 and message in done.err
    assert files() == before


def test_an_items_name_stays_text(frontier):
    text = 'name = "x"\nitems."[red]Łucja\'s lamp" = { cost = 1, rarity = "E" }'
    Path("odd.toml").write_text(text, encoding="utf-8")
    assert "[red]?ucja's lamp" in frontier("shop", "odd.toml", "--roll", 8, charset="cp1252").out
