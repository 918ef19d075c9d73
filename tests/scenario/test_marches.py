"""The shipped hexcrawl, and the lines that its GM types."""

import json

import pytest


@pytest.fixture
def marches(frontier):
    assert frontier("run", "the-marches", "--days", 1, "--seed", 5, "--out", "m").code == 0
    return lambda line: frontier("record", "m", *line.split(), "--json").json


def test_its_map_is_whole_and_its_sites_can_be_walked_to(frontier):
    found = frontier("check", "the-marches", "--json").json
    assert found["assumed"] == found["warnings"] == []
    assert [settler["player"] for settler in found["settlers"]] == [True] * 4
    hexes = found["map"]["hexes"]
    assert hexes[found["map"]["home"]]["terrain"] == "coast"
    for site in found["sites"].values():
        if site["terrain"]:
            there = hexes[site["at"]]
            assert {there["terrain"], *there["features"]} & set(site["terrain"])


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("the party sets off for Stilts", "travel the party to Stilts"),
        ("send Kael and Wren to 7,7", "travel Kael and Wren to 0707"),
        ("Kael rides to 0707, foraging as they go", "travel Kael to 0707 foraging"),
        ("the party explores the forest for 3 days", "travel the party for 3 days in forest"),
        ("the party ends up in 0606", "put the party at 0606"),
        ("reveal Fort Perpetual and 0707 to the players", "reveal 1207 0707"),
        ("Kael leaves 5 rations under Old Oak", "cache Old Oak with 5 rations from Kael"),
        ("the party founds Eelby at Stilts", "found Eelby at Stilts with the party"),
        ("Wren buys a mule", "buy Wren 1 mule"),
    ],
)
def test_a_line_means_what_it_says(marches, line, text):
    assert marches(line)["records"][0]["text"] == text


def test_a_party_works_a_site_that_is_too_far_for_home(marches):
    marches("put the party at Fort Perpetual")
    (foraged,) = marches("Tamsin forages rolled 12 3")["outcome"]
    assert foraged["site"] == "the fort's orchard"


def test_a_party_that_is_called_back_is_offered_the_way_home_together(frontier, marches):
    marches("put the party at Stilts")
    offered = frontier("record", "m", "the party returns home", "--json")
    words = json.loads(offered.out)["command"]
    assert frontier(*words).code == 0
    (party,) = frontier("party", "m", "--json").json["parties"]
    assert len(party["members"]) == 4 and party["to"] == "0307"
