"""Each verb of the events grammar, on its day and between days."""

import pytest
from play import play

from sim.core.errors import Refusal

CAMP = """
store = { treasury = 500, stock = { rations = 900, wood = 100 } }
settlers = [
    { name = "Ada", job = "forage", purse = 40, carries = { axe = 1 } },
    { name = "Bram", dex = 3 },
    { name = "Kael", player = true, purse = 100 },
]
items.wood = { cost = 1 }
activities.build = { kind = "build", ability = "str", wage = 10 }
buildings.tower = { labour = 60, materials = { wood = 50 }, priority = 0 }
ailments.fever = { days = 4 }
sites.vale = { activity = "hunt", stock = 900, secret = true }
fortunes.wreck = { gives = { lantern = 3 } }
markets.quay = { every = 50, modifier = -20 }
"""


def camp(*events, days=3):
    """The events happen on day 3, unless they say otherwise."""
    return play(CAMP, days, events=[{"day": 3, **event} for event in events])


def test_an_event_happens_in_the_morning_before_anyone_chooses():
    game = camp({"do": "note", "note": "Dawn"})
    assert next(event for event in game.events if event["day"] == 3)["note"] == "Dawn"


def test_giving_and_taking_move_goods_inside_the_colony_or_across_its_edge():
    game = camp(
        {"do": "give", "items": {"goat": 5}},
        {"do": "give", "from": "store", "to": "kael", "items": {"goat": 2}, "coin": 7},
        {"do": "take", "from": "Ada", "to": "Kael", "items": {"axe": 1}},
        {"do": "take", "from": "Kael", "coin": "1 sp"},
    )
    assert (game.has("store", "goat"), game.has("Ada", "axe")) == (3, 0)
    assert [game.has("Kael", item) for item in ("goat", "axe", "coin")] == [2, 1, 97]


def test_what_is_given_to_a_market_gets_a_price():
    game = camp({"do": "give", "to": "quay", "items": {"horse": 2}})
    assert game.value("market:quay", "prices:horse") in range(350, 2101, 350)


def test_newcomers_set_to_work_on_the_day_that_they_arrive():
    game = camp({"do": "arrive", "name": "Cora", "job": "forage"}, {"do": "arrive", "count": 4})
    assert game.game.summary()["population"] == 8
    assert game.on_days("foraged", who="Cora") == [3]


def test_those_who_leave_take_their_things_and_the_dead_leave_theirs():
    left, died = (
        camp({"do": "leave", "who": "Ada"}),
        camp({"do": "kill", "who": "Ada", "cause": "a bear"}),
    )
    assert (left.has("store", "axe"), died.has("store", "axe")) == (0, 1)
    assert (left.game.summary()["deaths"], died.game.summary()["deaths"]) == (0, 1)
    assert died.on_days("died", who="Ada", cause="a bear") == left.on_days("left") == [3]
    for game in (left, died):
        assert not any(game.holdings["settler:Ada"].values())
        assert game.days(3).on_days("foraged", who="Ada") == [1, 2]


@pytest.mark.parametrize(
    "events",
    [[{"do": "away", "days": 3}], [{"do": "away"}, {"do": "return", "day": 6}],
     [{"do": "away", "days": 30}, {"do": "return", "day": 6}]],
)  # fmt: skip
def test_somebody_away_neither_works_nor_eats_nor_pays(events):
    game = camp(*[{"who": "Ada", **event} for event in events], days=40)
    for kind in ("foraged", "ate", "paid_budget"):
        assert game.on_days(kind, who="Ada")[:4] == [1, 2, 6, 7]
    assert game.on_days("returned") == [6]


@pytest.mark.parametrize(
    "events",
    [[{"do": "injure", "days": 4}], [{"do": "injure", "ailment": "fever"}],
     [{"do": "injure", "days": 30}, {"do": "heal", "day": 7}]],
)  # fmt: skip
def test_the_injured_lie_in_bed_until_they_mend_or_are_healed(events):
    game = camp(*[{"who": "Ada", **event} for event in events], days=40)
    assert game.on_days("foraged", who="Ada")[:4] == [1, 2, 7, 8]
    assert game.on_days("recovered") == [7]


def test_days_given_between_days_count_from_tomorrow():
    game = camp(days=2).do("injure", who="Ada", days=4).days(6)
    assert game.on_days("foraged", who="Ada") == [1, 2, 7, 8]


def test_somebody_spared_outlives_a_famine_for_as_long_as_it_holds():
    settlers = [{"name": name, "job": "rest"} for name in ("Ada", "Bram")]
    events = [{"do": "spare", "who": "Ada"}, {"do": "spare", "who": "Bram", "days": 40}]
    game = play(settlers=settlers, events=[{"day": 1, **event} for event in events], days=90)
    [death] = game.told("died")
    assert death["who"] == "Bram" and death["day"] > 40
    assert game.told("cheated_death", who="Ada")


def test_a_site_is_worked_once_it_is_discovered():
    order = {"day": 1, "do": "order", "who": "Bram", "job": "hunt"}
    game = camp(order, {"do": "discover", "site": "vale"}, days=4)
    assert game.on_days("hunted", who="Bram") == game.on_days("hunted", site="vale") == [3, 4]


def test_a_building_is_ordered_or_simply_stands():
    ordered = camp({"do": "build", "building": "tower"}, days=40)
    assert ordered.value("building:tower", "standing") == 1
    assert ordered.moved("wood", taker="world:buildings") == 50
    given = camp({"do": "build", "building": "tower", "done": True, "count": 2})
    assert (given.value("building:tower", "standing"), given.has("store", "wood")) == (2, 100)


def test_an_order_goes_to_the_best_at_it_and_can_be_lifted():
    events = [{"do": "order", "count": 1, "job": "hunt"}, {"do": "order", "who": "Ada"}]
    game = camp({"do": "arrive", "name": "Cora"}, *events)
    assert [game.value(who, "order") or "" for who in ("Ada", "Bram", "Cora")] == ["", "hunt", ""]


def test_set_changes_a_rule_or_a_settler_from_that_day():
    tax = {"do": "set", "key": "budget.taxes.amount", "value": 2}
    game = camp(tax, {"do": "set", "who": "Ada", "key": "wis", "value": 4}, days=4)
    assert [day["lines"]["taxes"] for day in game.told("paid_budget", who="Ada")] == [1, 1, 2, 2]
    assert [day["bonus"] for day in game.told("foraged", who="Ada")] == [0, 0, 4, 4]


def test_a_fortune_can_be_called_down():
    assert camp({"do": "fortune", "fortune": "wreck"}).has("store", "lantern") == 3


def test_all_that_comes_of_a_secret_is_marked():
    game = camp({"do": "arrive", "name": "Spy", "secret": True, "note": "From the Empire"})
    marked = [event["event"] for event in game.events if event.get("secret")]
    assert marked == ["arrived", "party_arrived", "noted"]


CANNOT = [
    ({"do": "give", "from": "Bram", "to": "Ada", "coin": 1}, "Bram died on day 2"),
    ({"do": "take", "from": "Ada", "items": {"axe": 1, "horse": 1}}, "Ada has 0 horse, not 1"),
    ({"do": "kill", "who": "Adda"}, 'Did you mean "Ada"'),
    ({"do": "arrive", "name": "bram"}, "has had one Bram already"),
    ({"do": "return", "who": "Ada"}, "not away"),
    ({"do": "heal", "who": "Ada"}, "neither ill"),
    ({"do": "order", "who": "Kael", "job": "forage"}, "player's character"),
]


@pytest.mark.parametrize(("event", "reason"), CANNOT)
def test_an_event_that_cannot_happen_is_reported_and_changes_nothing(event, reason):
    death = {"day": 2, "do": "kill", "who": "Bram"}
    game, plain = camp(death, event, days=5), camp(death, days=5)
    [failed] = game.told("event_failed", day=3, do=event["do"])
    assert reason in failed["reason"]
    assert [event for event in game.events if event is not failed] == plain.events
    keys = {key: value for key, value in event.items() if key != "do"}
    with pytest.raises(Refusal, match=reason):
        game.do(event["do"], **keys)
