"""Campaigns in which two features meet, played as a GM would."""

import re
from pathlib import Path

import pytest

from sim import api
from sim.core.errors import Refusal
from sim.core.money import format_money, parse_money

OASIS = """
name = "Oasis"
parts = ["households"]
needs.water = { item = "water", lack = "thirst", deadly_after = 3 }
items.water = { cost = 1, load = 1, lot = 10 }
store = { stock = { rations = 400, water = 400 } }
settlers = [
    { name = "Kael", player = true },
    { name = "Wren", player = true },
    { name = "Ada", age = 30, purse = "90 gp" },
    { name = "Pip", age = 9 },
    { count = 6, purse = 0 },
]
terrain.plains = { lost = "0%", encounter = "0%" }
map = { home = "0101", miles = 24 }
hexes.0101.terrain = "plains"
hexes.0102.terrain = "plains"
hexes.0103.terrain = "plains"
hexes.0104.terrain = "water"

[matters.debt]
cast = { debtor = ["in debt"], lender = ["well off"] }
text = "{lender} offered to pay what {debtor} owed"
options.forgive = { events = [{ do = "forgive", who = "{debtor}" }] }
options.refuse = {}

[matters.burying]
when = ["death in the last 10 days"]
chance = "100%"
text = "There was a burying"
options.mourn = {}
"""


@pytest.fixture
def gm(frontier):
    """Runs a command on the campaign, and gives what it prints on one line."""
    Path("oasis.toml").write_text(OASIS, encoding="utf-8")
    done = frontier("run", "oasis.toml", "--days", 0, "--seed", 1, "--out", "oasis")
    assert done.code == 0, done.err

    def type_in(command, *words):
        done = frontier(command, "oasis", *words)
        return " ".join((done.out + done.err).split())

    return type_in


def test_a_forced_matter_is_cast_as_nearly_as_may_be_and_says_what_is_untrue(gm):
    told = gm("record", "matter debt")
    assert "Ada offered to pay" in told and "The lender" not in told
    assert 'The debtor is meant to be "in debt", and that is not true of' in told
    assert 'It is matter 1. Choose "forgive" or "refuse".' in told
    assert "each option does: frontier matters oasis" in gm("status")
    assert "Part of that made no difference: " in gm("record", "decide 1 forgive")


def test_several_records_are_taken_back_all_or_none(gm):
    api.record("oasis", "give the party 5 rations each from store")
    with pytest.raises(Refusal, match="no record 0"):
        api.undo("oasis", 2, 0)
    assert len(api.records("oasis")) == 2
    assert "record 1: give 5 rations from store to Kael Took back record 2" in gm(
        "record", "undo 1 and 2"
    )
    assert not api.records("oasis")


def test_a_child_who_sets_out_alone_takes_water(gm):
    assert "Pip loaded up with 4 water" in gm("record", "Pip travels to 0102")


def test_the_briefing_says_whose_water_ran_out(gm):
    gm("record", "put Wren at 0103")
    assert "in Wren's party, the water ran out" in gm("advance", "--days", 12)
    sheet = gm("party")
    assert "Wren is at least nine days behind on water" in sheet and "Together" not in sheet


def test_a_site_found_in_secret_keeps_its_hex_unknown_when_the_scenario_changes(gm):
    gm("record", "discover the cave for hunt at 0103 --secret")
    told = gm("record", "market the smuggler every 7 days --secret")
    assert "0103" not in told
    assert told.count("secret)") == 2  # its first stock, and its opening
    assert "The smuggler has" in gm("record", "take 9000 gp from the smuggler")


@pytest.mark.parametrize("secret", [False, True])
def test_a_matter_that_comes_of_a_secret_is_one(gm, secret):
    api.record("oasis", "kill Ada", secret=secret)
    assert "There was a burying" in gm("advance", "--days", 9, "--until", "matter")
    told = gm("status", "--players")
    assert ("burying" in told) is ("frontier matters oasis --players" in told) is not secret


def test_no_cause_names_a_secret_newcomer_to_the_players(gm):
    gm("record", "arrive Morgause --secret")
    gm("record", 'leave Ada "a feud with Morgause"')
    assert "a feud with Morgause" in gm("replay")
    for told in (gm("replay", "--players"), gm("why", "Ada", "--players", "--json")):
        assert "left" in told and "Morgause" not in told


def test_no_child_is_given_a_family_name_that_was_taken_in_secret(gm):
    gm("record", "set households.births=100%")
    gm("record", 'arrive "Bo Reed" age=25 plus "Cy Reed" age=25')
    gm("record", "tie Bo and Cy as partners")
    for name in ("Bo", "Cy"):
        api.record("oasis", f'rename {name} to "{name} Yonderby"', secret=True)
    gm("record", "give 9000 water and 9000 rations")
    gm("advance", "--days", 330)
    told = gm("who", "Bo Reed", "--players")
    assert re.search(r"Child: \w+ Reed", told) and "Yonderby" not in told


def test_an_outpost_takes_orders_goods_and_rulings_as_home_does(gm):
    gm("record", "give Ada 30 rations")
    gm("record", "found Oakwatch at 0102 with Ada and 2 settlers")
    gm("advance", "--days", 2)
    gm("record", "give Kael 1 ration")
    assert "Kael is at home, and Oakwatch is" in gm("record", "Kael leaves 1 ration at Oakwatch")
    assert "Ada gave Oakwatch 1 ration" in gm("record", "Ada leaves 1 ration at Oakwatch")
    assert "At Oakwatch, everybody" in gm("record", "cheer everyone at Oakwatch by 5")
    gm("record", "discover the bog for forage at 0103")
    gm("record", "order everyone forage")
    told = gm("record", "order everyone forage at the bog")
    assert "Ada" in told and told.count("were given a standing order") == 1


@pytest.fixture
def oakwatch(gm):
    gm("record", "found Oakwatch at 0102 with Ada")
    api.advance("oasis", 2)


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("arrive Hermit at Oakwatch", "Oakwatch"),
        ("arrive Hermit place=Oakwatch", "Oakwatch"),
        ("Hermit arrives at Oakwatch with 3 rations", "Oakwatch"),
        ("arrive Hermit at Kael's party", "Kael's party"),
    ],
)
def test_a_newcomer_can_come_to_an_outpost_or_a_party(oakwatch, line, place):
    api.record("oasis", "travel Kael to 0103")
    assert api.record("oasis", line).book.settlers["Hermit"]["place"] == place
    with pytest.raises(Refusal, match='Something is called "Oakwatch" already'):
        api.record("oasis", "arrive oakwatch")


def test_a_renamed_outpost_keeps_its_people_its_store_and_its_past(oakwatch):
    before = api.record("oasis", "give Oakwatch 2 swords")
    api.record("oasis", "give Oakwatch 1 sword tomorrow")
    after = api.record("oasis", "rename Oakwatch to Elm Hold")
    assert after.holdings["store:Elm Hold"] == before.holdings["store:Oakwatch"]
    assert after.book.settlers["Ada"]["place"] == "Elm Hold"
    after = api.advance("oasis", 2)
    assert after.holdings["store:Elm Hold"]["sword"] == 3
    assert "founded Elm Hold" in repr(api.why("oasis", "Oakwatch"))
    assert api.replay("oasis").book.values == after.book.values
    with pytest.raises(Refusal, match='Something is called "Oakwatch" already'):
        api.record("oasis", "found Oakwatch at 0103 with Kael")


def test_players_know_an_outpost_by_its_old_name_after_a_secret_renaming(oakwatch):
    api.record("oasis", "rename Oakwatch to Elm Hold", secret=True)
    api.advance("oasis", 2)
    seen = api.status("oasis", players=True)
    assert seen.places[1]["name"] == "Oakwatch" and "Elm" not in repr(seen.as_json())


@pytest.mark.parametrize(
    ("line", "back"),
    [("Ada away until day 9", 9), ("away Ada until day 9 on day 6", 9)],
)
def test_an_absence_can_last_until_a_day(gm, line, back):
    api.record("oasis", line)
    assert [e["day"] for e in api.advance("oasis", 12).run.events(kinds=["returned"])] == [back]


def test_or_until_a_date_that_is_after_its_beginning(gm):
    date = api.status("oasis").book.scenario.date(9).in_year
    assert gm("record", f"Ada is away until {date}").count("away Ada for") == 1
    assert api.status("oasis").book.settlers["Ada"]["back_on"] == 9
    assert "must end later" in gm("record", "away Kael until day 5 on day 6")


def test_a_roster_brings_in_those_who_are_new(gm):
    Path("people.csv").write_text("Name,Str\nAda,3\nBorgo,2\n", encoding="utf-8")
    told = gm("update", "people.csv")
    assert "arrive Borgo" in told and "Left as they are: Ada" in told
    settlers = api.status("oasis").book.settlers
    assert settlers["Borgo"]["abilities:str"] == 2 and "abilities:str" not in settlers["Ada"]
    assert "Nobody in it is new" in gm("update", "people.csv")


def test_a_catalogue_with_no_prices_is_not_taken_for_a_roster(gm):
    Path("goods.csv").write_text("Name,Notes\nHarp,Gilded\n", encoding="utf-8")
    assert "Cost or Price" in gm("update", "goods.csv")


def test_a_record_that_changes_nothing_says_so(gm):
    assert "Nobody has a standing order" in gm("record", "order everyone none")
    assert "know that land already" in gm("record", "reveal 0101")


def test_the_refusal_of_half_a_part_says_what_to_do(frontier):
    Path("kin.toml").write_text('name = "Kin"\nhouseholds.births = "2%"', encoding="utf-8")
    told = frontier("check", "kin.toml").err
    assert 'parts = ["households"]' in told and "is missing" not in told


def test_those_who_go_out_and_back_come_home(gm):
    gm("record", "the party travels for 2 days")
    assert "Kael and Wren came home." in gm("advance", "--days", 2)


def test_one_who_is_appointed_on_the_road_leads_where_they_live(gm):
    gm("record", "Ada travels for 2 days")
    assert "Ada became the leader of the colony" in gm("record", "appoint Ada")


def test_the_briefing_says_which_supply_is_too_little(gm):
    gm("record", "give Kael 1 ration")
    gm("record", "Kael travels for 4 days")
    assert "which is too little food." in gm("status")
    gm("record", 'take everything from "Kael\'s party"')
    gm("record", "take everything from Kael")
    assert "with no food and no water." in gm("status")


def test_a_scheduled_record_that_failed_offers_no_command(gm):
    gm("record", "travel Ada to 0102 in 2 days")
    gm("record", "away Ada")
    told = gm("advance", "--days", 2)
    assert "could not happen. Ada is away." in told and "RUN" not in told


def test_one_shipped_matter_can_be_brought_into_a_campaign(gm):
    assert "3 matters" in gm("update", "matters/bad-debt")
    assert "cannot pay" in gm("record", "matter bad-debt")
    assert "that this run lacks" in gm("update", "matters/ship-on-the-rocks")
    assert 'Did you mean "brawl"' in gm("update", "matters/brawll")


def test_a_sequel_that_is_taken_by_itself_is_called_one(frontier):
    Path("kin.toml").write_text('name = "Kin"\nparts = ["matters/brawl"]', encoding="utf-8")
    assert '"brawl" is a sequel' in frontier("check", "kin.toml").err


def test_no_purse_makes_up_for_a_killing(gm):
    gm("record", "arrive Bo and Cy")
    gm("record", "tie Bo and Ada as friend")
    gm("record", "tie Cy and Ada as friend")
    assert "Bo and Cy" in gm("record", "kill Ada by Kael").partition("mourned Ada")[0]
    gm("record", "give Kael 50 gp")
    told = gm("record", "Kael gives Bo 50 gp")
    assert "Bo would remember" in told and "peace" not in told


def test_a_matter_that_lapsed_is_not_read_aloud(gm):
    gm("record", "matter debt")
    gm("record", "kill Ada")
    gm("advance", "--days", 12)
    assert "Nothing more came of it" in gm("replay")
    assert "[" not in gm("recap") and "more came of" not in gm("recap")


def test_a_refusal_names_the_run_in_whatever_command_it_offers(gm):
    assert "frontier record oasis put" in gm("route", "0104")
    assert "frontier who oasis Ada" in gm("record", "untie Ada and Kael as friend")


def test_one_who_is_found_to_be_a_child_lives_with_their_parent(gm):
    gm("record", "arrive Bo age=18")
    gm("record", "set Ada age=50")
    gm("record", "tie Bo and Ada as parent")
    gm("record", "set Bo age=8")
    assert "Lives with Ada" in gm("who", "Bo")


def test_the_recap_has_all_who_left_and_takes_no_gift_for_a_deed(gm):
    names = [f"{letter}ar" for letter in "BCDFGHJLMNTV"]
    gm("record", f"arrive {' and '.join(names)}")
    gm("advance", "--days", 1)
    for name in names:
        api.record("oasis", f'leave {name} "for reason {name[0].lower()}"')
    gm("record", "give Kael 5 rations from store")
    told = gm("recap").partition("Rumours")[0]
    assert "others have left for good too." in told and "still speak" not in told


def test_one_coin_is_not_plural():
    coins = {"nobles": 80, "marks": 12, "solidus": 6, "pence": 1}
    assert format_money(99, coins) == "1 noble 1 mark 1 solidus 1 pence"
    assert parse_money(format_money(99, coins), coins) == 99
    assert format_money(24, coins) == "2 marks"
