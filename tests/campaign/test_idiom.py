"""Records typed as people say them."""

import pytest
from camp import files, found, held

MORE = """
[[settlers]]
name = "Old Tam"
player = true

[[settlers]]
name = "Wick"

[items]
torch = { cost = 1 }
knife = { cost = 1 }
"ten foot pole" = { cost = 1 }

[buildings.hut]
labour = 50

[ailments.ague]
days = "1d4"
"""


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        ("Kael buys two rations", "buy Kael 2 rations"),
        ("kael gives ada 1 gp", "give 1 gp from Kael to Ada"),
        ("kael took 5 rations", "take 5 rations from store to Kael"),
        ("kael finds 2 torches and three knives", "give 2 torch, 3 knife to Kael"),
        ("give kael ten foot pole", "give 1 ten foot pole to Kael"),
        ("give the colony 3 gp", "give 3 gp to store"),
        ("add a lantern", "give 1 lantern to store"),
        ("the colony loses half the rations", "take 100 rations from store"),
        ("take half the food from kael", "take 15 provender from Kael"),
        ("take all the money", "take 20 gp from store"),
        ("kael went foraging and rolled a 15", "forage Kael rolled 15"),
        ("kael hunts rolled 15, 7 and 4", "hunt Kael rolled 15 7 4"),
        ("ada was killed by a troll", "kill Ada by a troll"),
        ("kill ada, old age", "kill Ada old age"),
        ("kill ada and thorn a flood", "kill Ada a flood; kill Łucja Thorn a flood"),
        ("spare ada, tam and kael", "spare Ada; spare Old Tam; spare Kael"),
        ("the party goes away for a week", "away Kael for 7 days; away Old Tam for 7 days"),
        ("away kael to the barrow", 'away Kael --note "to the barrow"'),
        ("injure ada a broken leg for 2 weeks", "injure Ada a broken leg for 14 days"),
        ("ada is hurt for 3 days", "injure Ada for 3 days"),
        ("kill ada tomorrow", "kill Ada --day 1"),
        ("Cora arrives in two weeks", "arrive Cora --day 14"),
        ("ada leaves on day 9", "leave Ada --day 9"),
        ("kill ada on the 4th of Thaw", "kill Ada --day 4"),
        ("kill ada on the ice", "kill Ada on the ice"),
        ("raiders take half the rations", "take 100 rations from store"),
        ("kael buys 3 rations for 1 sp each", "buy Kael 3 rations for 3 sp"),
        ("note They come tomorrow", "note They come tomorrow"),
        ("order everyone to forage", "order everyone forage"),
        ("build a hut --done", "build 1 hut --done"),
    ],
)
def test_a_line_means_what_it_says(frontier, line, texts):
    found(frontier, 0, more=MORE)
    made = frontier("record", "camp", *line.split(), "--json").json["records"]
    assert "; ".join(record["text"] for record in made) == texts


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("kael killed ada", "Put the verb first"),
        ("kill ada and thron", 'no settler "thron"'),
        ("ada leaves for 3 days", "away Ada for 3 days"),
        ("away ada for a month", "days or weeks"),
        ("injure ada ageu", 'Did you mean "ague"'),
        ("arrive Cora and Bram", "each newcomer"),
        ("the stall arrives", "is a market"),
        ("kael leaves 5 rations", "give GOODS from Kael"),
        ("kaal takes 5 rations", "kaal"),
        ("arrive 3 goats", "give 3 goats"),
        ("ada and kael buy 2 rations", "one settler at a time"),
        ("take half the rations tomorrow", "Give a number"),
        ("take all the lanterns", "comes to nothing"),
        ("kill ada tomorrow --day 9", "given twice"),
        ("order thorn and kael forage", "never put to work"),
    ],
)
def test_a_line_that_could_be_mistaken_changes_nothing(frontier, line, says):
    found(frontier, 0, more=MORE)
    before = files()
    refused = frontier("record", "camp", *line.split())
    assert (refused.code, says in refused.err, files()) == (2, True, before)


def test_coins_that_are_words_have_plurals(frontier):
    found(frontier, 0, more="[coins]\ngp = 100\nshilling = 12\npenny = 1\nsp = 10\ncp = 2")
    said = frontier("record", "camp", "give thorn 2 shillings and 1 pence").out
    assert "2 shillings 1 penny" in said
    assert held(frontier, "settler:Łucja Thorn", "coin") == 25
