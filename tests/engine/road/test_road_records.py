"""The road as a GM runs it, from the command line."""

from pathlib import Path

import pytest
from camp import held, read, record

LAND = """
name = "Camp"
store = { treasury = "20 gp", stock = { rations = 200, provender = 60, materials = 100 } }
settlers = [
    { name = "Wren", player = true, wis = 0, carries = { rations = 12 } },
    { name = "Kael", player = true, carries = { rations = 8 } },
    { name = "Ada", carries = { rations = 15 } },
    { name = "Bram", carries = { rations = 15 } },
    { count = 4 },
]
terrain.plains = { lost = "0%", encounter = "0%" }
terrain.desert = { lost = "0%", encounter = "0%" }
terrain.forest = { lost = "0%", encounter = "100%" }
map.home = "0101"

[hexes]
"""
COLUMN = ["plains"] * 5 + ["desert"] + ["plains"] * 5 + ["forest"]


@pytest.fixture
def camp(frontier):
    hexes = [f'"01{row:02}".terrain = "{kind}"' for row, kind in enumerate(COLUMN, 1)]
    Path("camp.toml").write_text(LAND + "\n".join(hexes), encoding="utf-8")
    assert frontier("run", "camp.toml", "--days", 0, "--seed", 1, "--out", "camp").code == 0
    return frontier


def advance(camp, days, *more):
    return camp("advance", "camp", "--days", days, *more, "--json").json


def told(kind):
    return [event for event in read("camp/events.jsonl") if event["event"] == kind]


def refused(camp, line):
    done = camp("record", "camp", line)
    assert done.code != 0, done.out
    return done.err


def test_a_hungry_party_is_not_called_fed_and_well(camp):
    record(camp, "the party travels to 0105")
    advance(camp, 40)
    briefing = camp("status", "camp").out
    assert "all fed" not in briefing
    assert "hungry" in briefing or "without food" in briefing


@pytest.mark.parametrize("gone", ["away Wren for 6 days", "Wren travels to 0109"])
def test_nobody_uses_what_is_at_home_from_somewhere_else(camp, gone):
    record(camp, gone)
    advance(camp, 1)
    provender = held(camp, "store", "provender")
    assert "provender" in refused(camp, "preserve Wren rolled 10 3")
    assert "Wren" in refused(camp, "buy Wren 2 rations")
    assert held(camp, "store", "provender") == provender > 15


def test_goods_do_not_cross_the_land_by_themselves(camp):
    record(camp, "Wren travels to 0109")
    advance(camp, 1)
    assert "Kael is at home, and Wren is at 0105" in refused(camp, "give Wren 2 rations from Kael")


def test_foraging_on_the_road_takes_the_lands_modifier_and_the_gms(camp):
    record(camp, "put Wren at 0106")
    record(camp, "forage Wren rolled 15")
    record(camp, "put Wren at 0105")
    record(camp, "forage Wren rolled 15", "--modifier", "2")
    in_desert, on_plains = told("foraged")
    assert (in_desert["check"], on_plains["check"]) == (15 - 8, 15 + 2)


def test_a_day_of_work_is_a_day_without_marching(camp):
    record(camp, "Wren travels to 0109")
    advance(camp, 1)
    record(camp, "hunt Wren rolled 12 4")
    advance(camp, 2)
    assert [day.get("halt") for day in told("travelled")] == [None, "work", None]


def test_an_advance_stops_for_an_encounter(camp):
    record(camp, "the party travels to 0112")
    assert advance(camp, 30, "--until", "encounter")["summary"]["day"] == 3


def test_a_cache_spoils_where_it_lies_and_can_be_fetched(camp):
    record(camp, "give Wren 20 provender from the store")
    record(camp, "put Wren at 0105")
    record(camp, "cache Cairn with 20 provender from Wren")
    record(camp, "Wren travels to home")
    advance(camp, 4)
    assert "Cairn" in refused(camp, "give Wren 1 provender from Cairn")
    record(camp, "Wren travels to Cairn")
    advance(camp, 1)
    left = held(camp, "cache:Cairn", "provender")
    assert 0 < left < 20
    record(camp, f"give Wren {left} provender from Cairn")
    assert held(camp, "settler:Wren", "provender") == left


def test_an_outpost_is_founded_on_arrival_and_leaves_a_cache_when_given_up(camp):
    record(camp, "found Fishcamp at 0105 with Ada and Bram")
    advance(camp, 3)
    assert [event["day"] for event in told("outpost_founded")] == [1]
    record(camp, "give Fishcamp 500 materials")
    record(camp, "abandon Fishcamp")
    advance(camp, 6)
    assert told("reached")[-1]["goal"] == "home"
    assert 400 < held(camp, "cache:Fishcamp", "materials") <= 500


def test_a_route_takes_the_days_and_food_that_the_journey_does(camp):
    record(camp, "give Wren 60 materials")
    route = camp("route", "camp", "0111", "--who", "the party", "--json").json
    assert route["path"] == [f"01{row:02}" for row in range(1, 12)]
    assert (route["miles"], route["runs_out"]) == (60, 0)
    record(camp, "the party travels to 0111")
    advance(camp, route["days"])
    assert told("reached")[0]["day"] == route["days"] > 3
    assert route["food"] == len([e for e in told("ate") if e["who"] in ("Wren", "Kael")])


def test_a_route_says_when_the_food_will_not_last(camp):
    record(camp, "take 10 rations from Wren")
    assert camp("route", "camp", "0111", "--who", "Wren", "--json").json["runs_out"] == 1


def test_the_players_route_keeps_to_what_they_know(camp):
    assert "0104" in camp("route", "camp", "0104", "--players").err
    record(camp, "reveal 0103 0104")
    assert camp("route", "camp", "0104", "--players", "--json").json["miles"] == 18


def test_the_players_route_works_though_the_rules_name_what_they_do_not_know(frontier):
    """Its buildings wait for sites that are not found, and its recipes need a secret item."""
    secret = ["--set", "items.materials.secret=true"]
    frontier("run", "the-marches", "--days", 1, "--seed", 2, *secret, "--out", "m")
    asked = ["route", "m", "0406", "--who", "the party", "--json"]
    theirs, ours = frontier(*asked, "--players").json, frontier(*asked).json
    assert theirs["path"] == ours["path"] == ["0307", "0406"]
    assert theirs["days"] == ours["days"] == 1


def test_a_forecast_answers_whether_an_outpost_lasts(camp):
    record(camp, "found Fishcamp at 0105 with Ada and Bram")
    advance(camp, 2)

    def chance():
        asked = ["--days", 20, "--runs", 10, "--goal", "will Fishcamp last?", "--json"]
        (as_it_is,) = camp("batch", "camp", *asked).json["variants"]
        return as_it_is["goals"]["will Fishcamp last?"]["p"]

    assert chance() == 1
    record(camp, "abandon Fishcamp", "--day", 10)
    assert chance() == 0


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("the party leaves for 0105", "travel the party to 0105"),
        ("travel the party 0105", "travel the party to 0105"),
        ("travel the party 6", "travel the party for 6 days"),
        ("three settlers found Den at 0105", "found Den at 0105 with 3 settlers"),
        ("Ada and 2 others founded Den at 0105", "found Den at 0105 with Ada and 2 settlers"),
        ("Ada takes half of everything from Bram", "take half of everything from Bram to Ada"),
        ("Wren buries 2 rations at Old Cairn", "cache Old Cairn with 2 rations from Wren"),
    ],
)
def test_a_line_for_the_road_means_what_it_says(camp, line, text):
    assert record(camp, line)["text"] == text


def test_a_number_that_may_be_a_hex_is_never_taken_for_days(camp):
    assert "more than one way" in refused(camp, "the party leaves for 105")
    assert refused(camp, "away Wren 0105")


def said(camp, *words):
    done = camp(*words)
    assert done.code == 0, done.err
    return " ".join(done.out.split())


@pytest.mark.parametrize(("taker", "gets"), [("Wren takes", "Wren"), ("the party takes", "Kael")])
def test_everything_is_taken_from_a_cache(camp, taker, gets):
    record(camp, "put the party at 0105")
    record(camp, "give Wren 3 gp and an axe")
    record(camp, "cache Cairn with 12 rations, an axe and 3 gp from Wren")
    assert "Nobody has it now" in said(camp, "record", "camp", "take everything from Cairn")
    said(camp, "record", "camp", "undo")
    assert "Nobody" not in said(camp, "record", "camp", f"{taker} everything from Cairn")
    assert told("taken")[-1]["to"] == f"settler:{gets}"
    assert (told("taken")[-1]["items"], told("taken")[-1]["coin"]) == (
        {"axe": 1, "rations": 12},
        300,
    )
    assert "Cairn has nothing" in refused(camp, "take everything from Cairn")


def test_the_colony_picks_and_outfits_so_many_founders(camp):
    record(camp, "set hexes.0105.name=Heron Ford")
    site = '{ activity = "hunt", stock = 90, at = "0105" }'
    record(camp, "set", f'sites."the teeming ford"={site}')
    record(camp, "set Bram trained=hunt")
    assert "Home has 6 free to go, not 7" in refused(camp, "found Den at the ford with 7 settlers")
    record(camp, "found Fishcamp at the ford with 2 settlers")
    advance(camp, 3)
    [founded] = told("outpost_founded")
    assert (founded["at"], len(founded["members"])) == ("0105", 2)
    assert "Bram" in founded["members"]
    assert {"rations", "coin"} <= {move[2] for move in told("loaded")[0]["moves"]}


@pytest.mark.parametrize("line", ["Ada joins the party", "the party joins Ada"])
def test_somebody_joins_the_party(camp, line):
    record(camp, "put the party at 0105")
    assert "must be in the same place" in refused(camp, line)
    record(camp, "put Ada at 0105")
    record(camp, line)
    [party] = camp("party", "camp", "--json").json["parties"]
    assert {member["name"] for member in party["members"]} == {"Wren", "Kael", "Ada"}
    assert "together already" in refused(camp, "Kael joins the party")


def test_a_party_keeps_its_name_when_others_go_with_it(camp):
    record(camp, "Wren travels to 0105")
    record(camp, "the party travels to 0105")
    assert [party["name"] for party in camp("party", "camp", "--json").json["parties"]] == [
        "Wren's party"
    ]


def test_a_party_with_too_little_food_is_warned_and_told_what_to_pack(camp):
    assert camp("record", "camp", "Wren travels to 0109", "--json").json["notes"] == []
    record(camp, "take all the food from Kael")
    warning = said(camp, "record", "camp", "Kael travels for 5 days", "--preview")
    assert "Kael has no food for a journey of five days." in warning
    assert "record: give Kael 5 rations from store" in warning
    record(camp, "give Kael 4 rations from store")
    assert "only four meals" in said(camp, "record", "camp", "Kael travels for 5 days")
    record(camp, "give Kael 1 ration from store")
    assert camp("record", "camp", "Kael travels for 5 days", "--json").json["notes"] == []


def test_a_scout_finds_nothing_only_when_nothing_becomes_known(camp):
    record(camp, "set", 'activities.scout={ kind = "scout", ability = "wis" }')
    record(camp, "put Wren at 0105")
    first, again = (said(camp, "record", "camp", "scout Wren rolled 20") for _ in range(2))
    assert "saw new country" in first and "0103 and 0107 became known" in first
    assert "found nothing" in again and "became known" not in again


def test_the_gm_hears_of_named_hexes_once_and_of_a_sites_note(camp):
    record(camp, "set hexes.0103.name=Crow Knoll")
    site = '{ activity = "hunt", stock = 9, at = "0104", hidden = 9, note = "It is haunted" }'
    record(camp, "set", f"sites.lick={site}")
    record(camp, "Wren travels to 0105")
    advance(camp, 1)
    briefing, theirs = said(camp, "status", "camp"), said(camp, "replay", "camp", "--players")
    assert "Wren came upon Crow Knoll at 0103" in briefing
    assert 'good for hunting ("It is haunted")' in briefing
    assert "good for hunting" in theirs and "haunted" not in theirs
    record(camp, "Wren travels home")
    advance(camp, 1)
    assert len(told("came_upon")) == 1


@pytest.mark.parametrize("whose", [[], ["--players"]])
def test_why_tells_of_an_outpost_and_of_its_end(camp, whose):
    def why(name):
        return camp("why", "camp", name, *whose, "--json").json

    record(camp, "found Adamant at 0106 with Ada and Bram")
    record(camp, "set policy.porters=false")
    advance(camp, 3)
    assert (why("adamant")["state"], why("Ada")["name"]) == ("well", "Ada")
    assert "Ada and Bram founded Adamant at 0106" in why("Adamant")["chain"][0]
    for line in ("take all the food from Ada and Bram", "order Ada and Bram rest"):
        record(camp, line)
    advance(camp, 3)
    assert why("Adamant")["state"] == "hungry"
    assert "Adamant brought in no food" in why("Adamant")["chain"][-1]
    record(camp, "abandon Adamant")
    advance(camp, 5)
    assert (why("Adamant")["state"], why("Adamant")["day"]) == ("given up", 6)


def test_why_does_not_tell_players_of_a_secret_outpost(camp):
    record(camp, "found Den at 0103 with Ada", "--secret")
    advance(camp, 2)
    assert "(secret)" in said(camp, "why", "camp", "Den")
    assert 'no settler "Den"' in camp("why", "camp", "Den", "--players").err


def test_the_party_is_never_taken_for_another_that_is_on_the_road(camp):
    record(camp, "Ada travels to 0105")
    assert "each of them" in refused(camp, "give the party 3 rations")
    record(camp, "the party travels to 0104")
    record(camp, "the party finds 3 gp")
    assert told("given")[-1]["to"] == "store:Wren's party"


def test_a_scattered_party_makes_for_one_place_and_can_halt(camp):
    record(camp, "put Wren at 0111")
    assert "must be in the same place" in refused(camp, "the party goes to 0105")
    record(camp, "put Kael at 0103")
    assert "together" in refused(camp, "the party halts")
    record(camp, "the party goes home")
    advance(camp, 1)
    record(camp, "Wren makes camp")
    advance(camp, 2)
    reached = [(event["members"], event["at"]) for event in told("reached")]
    assert reached == [(["Kael"], "0101"), (["Wren"], "0107")]
    record(camp, "the party goes home")
    assert told("set_out")[-1]["members"] == ["Wren"]


def test_nobody_is_said_to_reach_a_party_that_has_moved_on(camp):
    record(camp, "put Wren at 0105")
    record(camp, "Kael goes to Wren's party")
    record(camp, "Wren goes to 0111")
    assert "Kael reached 0105" in camp("advance", "camp", "--days", 1).out


def test_the_gm_is_stopped_by_a_shortage_and_told_of_a_companion_in_peril(camp):
    record(camp, "take everything from Ada")
    record(camp, "set rules.travel.forage_below=0")
    record(camp, "Wren and Ada travel to 0105")
    stopped = advance(camp, 30, "--until", "shortage")["stopped_by"]
    assert (stopped["event"], stopped["days"], stopped["way"]) == ("running_short", 2, 1)
    briefing = " ".join(camp("advance", "camp", "--days", 8).out.split())
    assert "Ada could starve" in briefing and "could bring some" not in briefing
