"""How a colony bears a shortage, and gets over it."""

from collections import Counter

from play import play

BARREN = "activities.forage.modifier = -40\nactivities.hunt.modifier = -40\n"
WINTER = """
calendar.months = [
    { name = "Green", days = 60 }, { name = "White", days = 60, season = "winter" },
]
seasons.winter = { lean = true }
"""
FOLK = [{"count": 8, "kit": False}]


def test_a_famine_is_told_once_and_ends_when_people_have_fed_up():
    game = play(BARREN, 8, settlers=FOLK).do("give", items={"rations": 500}).days(20)
    assert game.on_days("famine_began") == [3]
    assert game.on_days("famine_ended") == [16]


def test_nobody_goes_hungry_because_a_full_pack_took_the_stores_last_meal():
    stocked = {"count": 6, "kit": False, "job": "rest", "carries": {"rations": 40}}
    settlers = [stocked, {"name": "Maud", "job": "labour"}]
    game = play(BARREN, 20, settlers=settlers, store={"stock": {"provisions": 5}})
    assert game.told("ate", who="Maud") and not game.told("went_hungry")


def test_with_the_land_failing_people_rest_to_save_food():
    game = play(BARREN, 6, settlers=FOLK, store={"stock": {"rations": 60}, "treasury": "90 gp"})
    assert game.told("chose", reason="saving_food") and not game.told("laboured")


def test_people_leave_before_a_winter_that_the_larder_cannot_meet():
    def leavers(rations):
        text = BARREN + WINTER + "rules.discontent = { leave_at = 10, debt = 0, hunger = 0 }"
        game = play(text, 60, settlers=[{"count": 20}], store={"stock": {"rations": rations}})
        return Counter(event["cause"] for event in game.told("left"))

    assert set(leavers(700)) == {"fear of the lean season"}
    assert not leavers(3000)


def test_the_restless_settle_down_once_they_have_a_roof():
    text = """
    rules.discontent = { leave_at = 3, leave_chance = 0, debt = 0 }
    buildings.barn = { labour = 10, beds = 20, priority = 0 }
    """
    game = play(text, 40, settlers=FOLK, beds=0)
    assert len(game.told("grew_restless")) == 8
    assert len(game.do("build", building="barn", done=True).days(100).told("settled_down")) == 8


def test_the_idle_shirk_chosen_work_but_not_an_order():
    settlers = [
        {"name": "Ned", "traits": ["idle"], "job": "forage"},
        {"count": 6, "traits": ["idle"]},
    ]
    game = play('traits.idle = { shirks = "30%" }', 60, settlers=settlers)
    assert game.told("idled") and not game.told("idled", who="Ned")


def test_a_hermit_does_not_hoard_without_end():
    assert play("", 720, settlers=[{"name": "Ada"}]).game.summary()["food_days"] < 40


def test_a_rolled_settler_does_not_take_the_name_of_one_to_come():
    text = 'names = { given = ["Mira", "Ned"], family = ["Ash"] }'
    events = [{"day": 2, "do": "arrive", "who": "Mira"}]
    game = play(text, 3, settlers=[{"count": 4}], events=events)
    assert game.on_days("arrived", who="Mira") == [2]


def test_the_goats_are_eaten_before_anybody_goes_without_but_never_a_players():
    kael = {"name": "Kael", "player": True, "carries": {"goat": 1}}
    settlers = [{"count": 3, "kit": False, "job": "rest", "carries": {"goat": 1}}, kael]
    text = "items.goat.meat = { provisions = 12 }"
    game = play(text, 30, settlers=settlers, store={"stock": {"goat": 1}})
    assert sum(event["count"] for event in game.told("slaughtered")) == 4
    assert game.on_days("went_hungry")[0] > game.on_days("slaughtered")[-1]
    assert game.has("Kael", "goat") == 1
