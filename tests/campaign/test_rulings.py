"""Rulings in one line: the weather, fortunes, prices, caravans, meals, and things made up."""

import pytest

from sim import api
from sim.scenario.load import resolve

ROCK = {
    "name": "Rock",
    "store": {"treasury": 900, "stock": {"rations": 400}},
    "settlers": [
        {"name": "Ada"},
        {"name": "Kael", "player": True, "purse": 5000, "carries": {"rations": 9, "axe": 2}},
    ],
    "calendar": {
        "months": [
            {"name": "Slack", "days": 4, "season": "calm"},
            {"name": "Howl", "days": 60, "season": "gales"},
        ]
    },
    "start_date": "1 Slack 88",
    "seasons": {"calm": {}, "gales": {}},
    "weather": {"fair": {"days": 30}, "sea fog": {"seasons": {"calm": 0}}},
    "fortunes": {"red tide": {"days": 9, "loses": {"coin": "50%"}}},
    "buildings": {"jetty": {"labour": 900, "standing": 2, "priority": 0}},
    "markets": {
        "barge": {"every": 20, "stays": 3, "journey": 2},
        "stall": {"every": 30, "purse": 90_000, "bands": [{"count": 4}]},
    },
}


@pytest.fixture
def run(tmp_path):
    return api.run(resolve(ROCK), 1, "1", out=tmp_path / "run", page=False).folder


def days_of(run, kind):
    return [event["day"] for event in api.status(run).run.events(kinds=[kind])]


def values(run, entity="colony"):
    return api.status(run).book.values[entity]


def prices(run, **how):
    return {entry["item"]: entry["price"] for entry in api.shop(run, "stall", **how).stock}


@pytest.mark.parametrize("when", [{}, {"day": 2}])
def test_called_weather_lasts_its_days_even_into_a_new_season(run, when):
    api.record(run, "weather sea fog for 6 days", **when)
    api.advance(run, 10)
    skies = [book.values["colony"]["weather"] for book, _ in api.status(run).run.days()]
    assert skies[2:9] == ["sea fog"] * 6 + ["fair"]


def test_a_fortune_lasts_as_ruled_and_does_not_strike_twice_for_a_new_length(run):
    before = api.status(run).holdings["store"]["coin"]
    left = api.record(run, "fortune red tide for 2 days").holdings["store"]["coin"]
    assert left == before - before // 2
    assert api.record(run, "fortune red tide for 4 days").holdings["store"]["coin"] == left
    api.record(run, "fortune red tide on day 7")
    api.record(run, "the red tide ends on day 8")
    api.advance(run, 8)
    assert days_of(run, "fortune_ended") == [5, 8]


def test_a_kind_of_goods_is_told_in_the_plural(frontier):
    frontier("run", "first-winter", "--days", 0, "--out", "camp")
    assert "The price of tools rose" in frontier("record", "camp", "prices 150% for tool").out
    assert "price of livestock rose" in frontier("record", "camp", "prices 150% for livestock").out


def test_prices_move_for_their_days_and_come_back_without_a_new_roll(run):
    usual = prices(run)
    api.record(run, "prices 200% for 2 days")
    api.record(run, "the price of axes falls by 50% at the stall for 1 day")
    doubled = {item: 2 * price for item, price in usual.items()}
    assert prices(run) == prices(run, players=True) == doubled | {"axe": usual["axe"] // 2}
    api.advance(run, 2)
    assert prices(run)["sword"] == doubled["sword"]
    assert prices(run)["axe"] == doubled["axe"]
    api.advance(run, 1)
    assert prices(run)["sword"] == usual["sword"]
    assert not [key for key in values(run, "market:stall") if key.startswith(("rates", "usual"))]


def test_a_market_pays_at_the_ruled_rate_too(run):
    def paid():
        return api.record(run, "sell Kael 1 axe at stall", preview=True).outcome[0]["price"]

    usual = paid()
    api.record(run, "prices triple")
    assert paid() == 3 * usual
    api.record(run, "prices go back to normal")
    assert paid() == usual


@pytest.mark.parametrize(
    ("lines", "arrivals", "departures"),
    [
        ([], [20], [23]),
        (["bring barge"], [1, 20], [5, 23]),
        (["the barge arrives for 2 days on day 6"], [6, 20], [8, 23]),
        (["bring barge on day 19"], [19], [22]),
        (["hold barge for 4 days"], [24], [27]),
        (["hold barge for 4 days on day 21"], [20], [27]),
        (["the barge is delayed by 2 days on day 19"], [22], [25]),
    ],
)
def test_a_caravan_is_brought_or_held(run, lines, arrivals, departures):
    for line in lines:
        api.record(run, line)
    api.advance(run, 27)
    assert (days_of(run, "caravan_arrived"), days_of(run, "caravan_left")) == (arrivals, departures)


def test_eating_eases_hunger_and_using_up_does_not(tmp_path):
    bare = ROCK | {"store": {}, "markets": {}, "activities": {"forage": False, "hunt": False}}
    run = api.run(resolve(bare), 4, "1", out=tmp_path / "run", page=False).folder
    hunger = values(run, "settler:Ada")["hunger"]
    api.record(run, "Kael uses up 2 rations")
    after = api.record(run, "Ada eats 2 rations from Kael")
    assert after.tell(after.outcome) == ["Ada ate 2 rations from Kael."]
    assert values(run, "settler:Ada")["hunger"] == hunger - 200
    assert after.holdings["settler:Kael"]["rations"] == 1


def test_a_building_is_damaged_or_destroyed(run):
    api.record(run, "the jetty is damaged by a whale")
    assert values(run, "building:jetty")["damaged"] == 1
    api.record(run, "two jetties collapse")
    assert "standing" not in api.status(run).book.values.get("building:jetty", {})


@pytest.mark.parametrize(
    ("line", "item", "count", "cost"),
    [
        ("give Kael a moon pearl worth 5 gp", "moon pearl", 1, 500),
        ("give Kael 3 rubies worth 6 gp", "ruby", 3, 200),
        ("Kael finds 2 bottles of rum worth 3 sp each", "bottle of rum", 2, 30),
        ("give the Eye of St. Odo to Kael worth 9 gp", "Eye of St. Odo", 1, 900),
    ],
)
def test_a_gift_with_a_worth_is_a_new_item(run, line, item, count, cost):
    after = api.record(run, line)
    assert after.holdings["settler:Kael"][item] == count
    assert after.book.scenario.items[item].cost == cost
    api.record(run, "undo")
    assert item not in api.status(run).book.scenario.items


def test_a_new_site_adds_to_the_land_and_takes_none_away(run):
    api.record(run, "discover the kelp beds for forage --stock 40 --regrows 0")
    site = values(run, "site:the kelp beds")
    assert (site["stock"], site["known"]) == (40, 1)
    api.record(run, "order Ada forage")
    api.advance(run, 20)
    sites = {event.get("site", "") for event in api.status(run).run.events(kinds=["foraged"])}
    assert "" in sites


def test_a_new_market_can_be_like_another_or_a_caravan(run):
    api.record(run, "market the annex like stall every week")
    api.record(run, "market the tinker every 10 days staying 2 days")
    assert {entry["count"] for entry in api.shop(run, "annex").stock} == {4}
    api.advance(run, 11)
    assert days_of(run, "caravan_arrived") == [1, 11]


def test_what_is_made_up_in_secret_is_unknown_until_it_is_shown(run):
    def known():
        scenario = api.status(run, players=True).book.scenario
        return {"opal", "the glade", "the fence"} & {
            *scenario.items,
            *scenario.sites,
            *scenario.markets,
        }

    lines = ["give Kael an opal worth 5 gp", "discover the glade for forage"]
    for line in [*lines, "market the fence"]:
        api.record(run, line, secret=True, day=2)
    api.advance(run, 2)
    assert known() == set()
    for line in [lines[0], "set markets.the fence.secret=false"]:
        api.record(run, line)
    assert known() == {"opal", "the fence"}


def test_a_matter_can_make_any_of_these_rulings(tmp_path):
    events = [
        {"do": "rename", "who": "{hero}", "to": "{hero} the Bold"},
        {"do": "give", "to": "{hero}", "items": {"medal": 1}, "worth": "2 gp"},
        {"do": "discover", "site": "the shoal", "activity": "forage"},
        {"do": "market", "name": "the wreck sale"},
        {"do": "weather", "weather": "sea fog", "days": 9},
        {"do": "prices", "percent": "50%", "market": "stall"},
        {"do": "bring", "market": "barge"},
    ]
    options = {"cheer": {"events": events}}
    wreck = {"text": "{hero} saves a crew", "cast": {"hero": []}, "days": 2, "options": options}
    data = ROCK | {
        "matters": {"wreck": wreck},
        "events": [{"day": 1, "do": "matter", "kind": "wreck"}],
    }
    end = api.run(resolve(data), 5, "1", out=tmp_path / "run")
    assert end.holdings["settler:Ada the Bold"]["medal"] == 1
    assert values(end, "site:the shoal")["known"]
    assert values(end, "market:the wreck sale")["open"] == values(end, "market:barge")["open"] == 1
    assert values(end)["weather"] == "sea fog"
    assert values(end, "market:stall")["rates:everything"] == 500_000


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("sea fog rolls in tomorrow", "`weather sea fog --day 2`"),
        ("keep the barge here for a week", "`hold barge for 7 days`"),
        ("Kael throws an axe", "`use 1 axe from Kael`"),
        ("Kael owes Ada a favour", "there is no record for it"),
        ("Kael finds a sealed letter", "give 1 sealed letter to Kael worth 1 gp"),
        ("secretly Ada takes 3 gp", "take 3 gp from store to Ada --secret"),
        ("rename the colony to New Rock", "name=New Rock"),
        ("rename Ada to Red for a week", "Is all of"),
        ("rename Ada to Kael", "somebody else's name"),
        ("rename Ada to jetty", "a thing or a place"),
        ("give Kael 3 rubies worth 1 gp", 'Say "each"'),
        ("give Kael a ruby and a pearl worth 2 gp", "one new item"),
        ("give Kael an axe worth 99 gp", "already, worth"),
        ("discover the forge for craft", "where something is gathered"),
        ("discover the glade for forage at 0203", "no map"),
        ("market stall", "already"),
        ("market burns down", "put it in quotes"),
        ("Ada goes by boat", "Ada"),
        ("Ada is called away", "Ada"),
        ("Kael uses an axe", "gone afterwards"),
        ("Kael finds a bow for hunting", "Is that a new site"),
        ("give the smith a ring worth 5 gp", "Is all of"),
        ("prices 0%", "from 1%"),
    ],
)
def test_a_refusal_shows_the_way(run, line, says):
    with pytest.raises(api.Refusal, match=says):
        api.record(run, line)
