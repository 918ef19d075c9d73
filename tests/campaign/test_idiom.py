"""Records typed as people say them."""

import shlex

import pytest
from camp import files, found, held

from sim import api

MORE = """
[[settlers]]
name = "Old Tam"
player = true

[[settlers]]
name = "Wick"

[[settlers]]
name = "Elvira Marsh"

[items]
torch = { cost = 1 }
knife = { cost = 1 }
"ten foot pole" = { cost = 1 }

[buildings.hut]
labour = 50

[ailments.ague]
days = "1d4"

[fortunes.wreck]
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
        ("the colony loses half the rations", "take half the rations from store"),
        ("take all the money tomorrow", "take all the money from store --day 1"),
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
        ("kill ada tomorrow night", "kill Ada --day 1"),
        ("kill ada the day after tomorrow", "kill Ada --day 2"),
        ("kill ada a knife in the back tomorrow", "kill Ada a knife in the back --day 1"),
        ("away ada, back in 3 days", "away Ada for 3 days"),
        ("Cora arrives in two weeks", "arrive Cora --day 14"),
        ("ada leaves for good on day 9", "leave Ada --day 9"),
        ("kill ada on the 4th of Thaw", "kill Ada --day 4"),
        ("kill ada on the ice", "kill Ada on the ice"),
        ("bandits steal 20 rations",
         'take 20 rations from store --note "Bandits steal 20 rations"'),
        ("kill ada and wick and thorn and tam wolves",
         "kill Ada wolves; kill Wick wolves; kill Łucja Thorn wolves; kill Old Tam wolves"),
        ("leave ada, wick and thorn", "leave Ada; leave Wick; leave Łucja Thorn"),
        ("ada was killed by wick", "kill Ada by wick"),
        ("wolves kill ada", "kill Ada wolves"),
        ("ada leaves for 3 days", "away Ada for 3 days"),
        ("set policy.rations=100% in 7 days", "set policy.rations=100% --day 7"),
        ("set ada trained=forage,hunt tomorrow", "set Ada trained=forage,hunt --day 1"),
        ("fortune wreck in a week", "fortune wreck --day 7"),
        ('note "Wolves howl" in 3 days', "note Wolves howl --day 3"),
        ("give the party 5 rations each from store",
         "give 5 rations from store to Kael; give 5 rations from store to Old Tam"),
        ("the party gets 1 gp each", "give 1 gp to Kael; give 1 gp to Old Tam"),
        ("ada and kael buy 2 rations each", "buy Ada 2 rations; buy Kael 2 rations"),
        ("sell store 2 materials at stall for 1 cp", "sell store 2 materials at stall for 1 cp"),
        ("give 2d6 rations and d4 gp", "give 2d6 rations, 1d4 gp to store"),
        ("arrive Cora and Bram", "arrive Cora and Bram"),
        ("6 settlers arrive", "arrive 6"),
        ("Ada dies tomorrow.", "kill Ada --day 1"),
        ("kael buys 3 rations for 1 sp each", "buy Kael 3 rations for 3 sp"),
        ("note They come tomorrow", "note They come tomorrow"),
        ("order everyone to forage", "order everyone forage"),
        ("build a hut --done", "build 1 hut --done"),
    ],
)  # fmt: skip
def test_a_line_means_what_it_says(frontier, line, texts):
    found(frontier, 0, more=MORE)
    previewed = api.record("camp", line, preview=True).records
    made = frontier("record", "camp", *shlex.split(line), "--json").json["records"]
    assert made == previewed
    assert "; ".join(record["text"] for record in made) == texts


@pytest.mark.parametrize(
    ("line", "says", "nearest"),
    [
        ("kael killed ada", "Put the verb first", "note kael killed ada"),
        ("kill ada and thron", 'no settler "thron"', "kill Ada and Łucja Thorn"),
        ("kill ada and Xavier wolves", 'no settler "Xavier"', "kill Ada"),
        ("kill ada wick wolves", "meant as well", "kill Ada and Wick wolves"),
        ("kill ada, wick, Xavier", "Xavier", "kill Ada and Wick --cause Xavier"),
        ("kill ada by wolves along with wick", "names Wick", None),
        ("kill ada, marsh fever", "marsh", None),
        ("kill ada tomorrow by wolves", "at the end", "kill Ada by wolves --day 1"),
        ("kill ada next week", "which is day 7", "kill Ada --day 7"),
        ("kill ada by wolves in 2 months", "which is day 60", "kill Ada by wolves --day 60"),
        ("give ada 1 axe 3 days from now", "which is day 3", "give 1 axe to Ada --day 3"),
        ("next year ada dies", "which is day 360", "kill Ada --day 360"),
        ("build hut in Sowing", "mean 1 Sowing", "build hut --day 31"),
        ("kill ada by tomorrow", "which is day 1", "kill Ada --day 1"),
        ("kill ada before tomorrow", "may say when", None),
        ("away ada back tomorrow", "may say when", "away Ada --note 'back tomorrow'"),
        ("ada comes back next week", "which is day 7", "return Ada --day 7"),
        ("5 ratoins arrive", "not for goods", "give 5 rations to store"),
        ("away ada until next week", "may say when", "away Ada --note 'until next week'"),
        ("4 sailors wash ashore", "to stay", "arrive 4 --note '4 sailors wash ashore'"),
        ("a tinker turns up tomorrow", "to stay", "arrive 1 --day 1 --note 'A tinker turns up'"),
        ("Cora joins the colony", "to stay", "arrive Cora"),
        ("5 rations wash ashore", "give 5 rations", "note 5 rations wash ashore"),
        ("3 bandits attack", "not understood", "note 3 bandits attack"),
        ("kill ada tomorrow --day 9", "given twice", "kill Ada --day 1"),
        ("the party leaves", "for good", "away the party"),
        ("ada left", "for good", "away Ada"),
        ("ada leaves for the ruins", "for good", "away Ada --note 'for the ruins'"),
        ("ada leaves with the party", "for good", "away Ada --note 'with the party'"),
        ("leave ada for 3 days", "for good", "away Ada for 3 days"),
        ("leave ada a lantern", "not for goods", None),
        ("kael leaves 5 rations", "Who gets", "give 5 rations from Kael to store"),
        ("away ada for a month", "days or weeks", "away Ada for 30 days"),
        ("away ada until spring", "may say when", None),
        ("injure ada ageu", 'Did you mean "ague"', "injure Ada ague"),
        ("3 bandits arrive", "Only settlers", "arrive 3 --note '3 bandits arrive'"),
        ("Bandits arrived", "only settlers", "note Bandits arrived"),
        ("a thron arrives", "only settlers", "note a thron arrives"),
        ("a troll arrives", "only settlers", "note a troll arrives"),
        ("arrive 3 goats", "not for goods", "give 3 goat to store"),
        ("kaal takes 5 rations", "kaal", "take 5 rations from store to Kael"),
        ("Rolph takes 5 rations", "an outsider", None),
        ("the wick takes 5 rations", "the settler Wick", None),
        ("ada has left", "for good", "away Ada"),
        ("leave ada for a while", "for good", "away Ada"),
        ("leave ada with wick", "meant as well", "leave Ada and Wick"),
        ("give ada 0 rations", "whole number", None),
        ("the elves die", "no settler", "note the elves die"),
        ("bandits try to steal 5 rations", "not understood", None),
        ("bandits steal rations", "how many", None),
        ("give the party 20 rations", "between them", "give 20 rations each to the party"),
        ("ada and kael buy 2 rations", "between them", "buy Ada and Kael 2 rations each"),
        ("give half the rations to ada", "whose", "give half the rations from store to Ada"),
        ("give ada 1 axe for luck", "for luck", "give 1 axe to Ada --note 'for luck'"),
        ("forage kael rolled 9 tomorrow", "cannot be scheduled", "forage Kael rolled 9"),
        ("set policy.rations=50% for 7 days", "until it is changed", None),
        ("gve ada 1 axe", 'mean "give"', "give 1 axe to Ada"),
    ],
)
def test_a_doubtful_line_changes_nothing_and_offers_one_that_works(frontier, line, says, nearest):
    found(frontier, 0, more=MORE)
    before = files()
    with pytest.raises(api.Refusal, match=says) as refused:
        api.record("camp", line)
    assert files() == before
    offered = refused.value.command
    assert nearest is None or list(offered) == ["record", "camp", *shlex.split(nearest)]
    followed = frontier(*offered)
    assert followed.code == 0 or " has 0 " in followed.err


@pytest.mark.parametrize(
    ("line", "says"),
    [("take all the lanterns", "comes to nothing"), ("order thorn and kael forage", "never put")],
)
def test_a_line_that_cannot_be_done_whole_is_not_done_at_all(frontier, line, says):
    found(frontier, 0, more=MORE)
    before = files()
    refused = frontier("record", "camp", *line.split())
    assert (refused.code, says in refused.err, files()) == (2, True, before)


def test_coins_that_are_words_have_plurals(frontier):
    found(frontier, 0, more="[coins]\ngp = 100\nshilling = 12\npenny = 1\nsp = 10\ncp = 2")
    said = frontier("record", "camp", "give thorn 2 shillings and 1 pence").out
    assert "2 shillings 1 penny" in said
    assert held(frontier, "settler:Łucja Thorn", "coin") == 25
