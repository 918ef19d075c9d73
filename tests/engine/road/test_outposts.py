"""The outposts that a colony founds, mans and gives up by itself, and their land."""

import pytest
from far_site import HEXES, THIN_LAND
from play import play

from sim import events
from sim.report.text import story
from sim.report.text.terms import Terms

FOUNDS = "policy.outposts = 1\n"
WINTER_IS_NEAR = """
seasons = { fall = {}, ice = { lean = true } }
calendar.months = [
    { name = "Fall", days = 60, season = "fall" }, { name = "Ice", days = 60, season = "ice" },
]
"""
PEOPLE = [
    {"name": "Ada", "trained": ["forage"], "wis": 8},
    {"name": "Kael", "trained": ["forage"], "wis": 9, "player": True},
    {"count": 38},
]
NAME = "Ada's Landing"


def colony(more=FOUNDS, days=12, land=THIN_LAND, settlers=PEOPLE):
    return play(land + more, days, hexes=HEXES, settlers=settlers)


def told(game):
    terms = Terms.of(game.scenario)
    return " ".join(line.text for line in story.notable(terms, list(map(events.read, game.events))))


def test_it_founds_one_with_the_right_people_tools_and_food():
    game = colony()
    [plan] = game.told("outpost_planned")
    assert (plan["site"], plan["outpost"], len(plan["members"])) == ("shore", NAME, 8)
    assert "Ada" in plan["members"] and "Kael" not in plan["members"]
    assert game.told("outpost_founded", place=NAME, at="0601")
    load = {item for _, _, item, _ in game.told("loaded", place=NAME)[0]["moves"]}
    assert load == {"rations", "axe", "coin"}
    assert "he colony needed food, and shore lay too far off" in told(game)
    assert "set out for" not in told(game)  # porters are no news


@pytest.mark.parametrize(
    ("more", "old", "new"),
    [
        ("", "", ""),
        (FOUNDS + "policy.porters = false", "", ""),
        (FOUNDS, 'at = "0601"', 'at = "0201"'),
        (FOUNDS, "modifier = 8", "modifier = 8, secret = true"),
        (FOUNDS, "stock = 3000, regrows = 60", "stock = 300, regrows = 6"),
        (FOUNDS, "regrows = 12", "regrows = 90"),
        (FOUNDS + "rules.outposts.home_keeps = 35", "", ""),
        (FOUNDS + WINTER_IS_NEAR, "", ""),
    ],
    ids=["core rules", "no porters", "near", "unknown", "poor", "land enough", "too few", "late"],
)
def test_it_founds_none(more, old, new):
    assert not colony(more, land=THIN_LAND.replace(old, new)).told("outpost_planned")


def test_it_makes_up_losses_and_gives_up_when_all_are_dead():
    game = colony()
    world = game.game.world
    for settler in world.places[NAME].settlers[1:5]:
        game.do("kill", who=settler.name)
    [sent] = game.days(15).told("hands_moved")
    assert (len(sent["members"]), sent["cause"]) == (4, "there was work for more hands")
    assert all(world.by_name[name].place == NAME for name in sent["members"])
    for settler in list(world.places[NAME].settlers):
        game.do("kill", who=settler.name)
    [end] = game.days(1).told("outpost_abandoned")
    assert end["cause"] == "nobody was left there"
    assert not game.days(20).told("outpost_planned")[1:]
    assert game.moved("provisions", f"cache:{NAME}") > 0  # porters fetch what was left


def test_it_calls_people_home_and_then_gives_up_what_it_has_no_use_for():
    game = colony(FOUNDS + "rules.outposts.idle_days = 30")
    game.do("give", items={"rations": 9000}).days(50)
    assert game.told("hands_moved", home=True, cause="there was too little work for them")
    assert f"{NAME} was given up: home had no more use for it." in told(game)
    assert len(game.game.world.home.settlers) == 40


def test_it_gives_up_one_that_starves():
    game = colony()
    game.do("set", key="policy.porters", value=False)
    game.do("set", key="sites.shore.modifier", value=-30).do("give", items={"rations": 2000})
    game.days(50)
    assert game.told("outpost_abandoned", cause="its people were starving")
    assert not game.told("died")


def test_the_gms_outpost_is_left_to_the_gm_until_it_has_long_stood_empty():
    more = FOUNDS + 'places.Den.at = "0302"\nplaces.Ruin.at = "0702"\nrules.outposts.idle_days = 5'
    game = colony(more, 20, settlers=[{"name": "Ada", "place": "Den", "job": "rest"}, {"count": 5}])
    game.do("travel", who=["Ada"], to="home").days(30)
    assert not game.told("outpost_abandoned")
    assert [event["place"] for event in game.days(5).told("outpost_abandoned")] == ["Den"]


def test_no_place_gains_boundless_land_by_an_outpost():
    land = """
    map.home = "0101"
    places.Fishcamp.at = "0501"
    sites.shore = { activity = "forage", at = "0501", stock = 50 }
    sites.hills = { activity = "hunt", stock = 50 }
    sites.reeds = { activity = "gather", stock = 40, outposts = true }
    """
    game = colony("", 20, land, [{"count": 10}, {"count": 10, "place": "Fishcamp"}])
    assert game.moved("provender", "world:land") <= 100
    at_camp = sum(event["count"] for event in game.told("gathered", place="Fishcamp"))
    assert 0 < at_camp <= 40 < game.moved("materials", "world:land") - at_camp


def test_it_does_not_settle_again_where_the_gm_has_given_up():
    game = colony(FOUNDS + 'places.Den.at = "0601"', 1)
    game.do("abandon", place="Den").days(30)
    assert not game.told("outpost_planned")
    assert (
        game.do("set", key="rules.outposts.retry_after", value=30).days(10).told("outpost_planned")
    )


def test_porters_turn_back_from_an_outpost_that_is_given_up():
    game = colony(days=1)
    places = game.game.world.places.values()
    while not [p for p in places if p.journey.goal == NAME and p.journey.errand == "porters"]:
        assert game.days(1).game.day < 60
    day = game.game.day
    game.do("abandon", place=NAME).days(8)
    ends = [event["goal"] for event in game.told("reached", errand="porters") if event["day"] > day]
    assert ends == ["home"]


def test_an_outpost_is_not_named_after_a_secret_newcomer():
    [first, *rest] = PEOPLE
    coming = [{"day": 0, "do": "arrive", "secret": True, "settlers": [first]}]
    names = {"outposts": ["{leader}'s Landing"]}
    game = play(THIN_LAND + FOUNDS, 12, hexes=HEXES, settlers=rest, events=coming, names=names)
    [plan] = game.told("outpost_planned")
    assert "Ada" in plan["members"] and plan["outpost"].endswith("'s Landing")
    assert "Ada" not in plan["outpost"]


def test_nor_does_it_take_the_name_of_somebody_who_is_to_come():
    coming = [{"day": 20, "do": "arrive", "name": "Hope"}]
    names = {"outposts": ["Hope"]}
    game = play(THIN_LAND + FOUNDS, 12, hexes=HEXES, settlers=PEOPLE, events=coming, names=names)
    assert game.told("outpost_planned", outpost="Ada's camp")
