"""Ages, kin, births, old age, and what a household shares."""

import pytest
from far_site import HEXES, THIN_LAND
from play import Play, play, scenario

from sim.core.errors import Refusal

ON = 'parts = ["households"]\n'
FED = ON + 'store = { treasury = "90 gp", stock = { rations = 20000 } }\n'
STILL = {"births": "0%", "ties": {"courts": "0%", "befriends": "0%", "quarrels": "0%"}}


def family(**ada):
    return [
        {"name": "Ada", "age": 31, "ties": {"Bram": "partner", "Wren": "child"}, **ada},
        {"name": "Bram", "age": 33, "ties": {"Wren": "child"}},
        {"name": "Wren", "age": 6},
        {"name": "Cora", "age": 40},
    ]


def people(game):
    return game.game.world.by_name


def age(game, name):
    return (game.game.day - game.value(name, "born_on")) // 360


def test_a_scenario_can_take_out_the_households_of_its_base():
    north = 'extends = "first-winter"\n'
    assert any(each.housemates for each in people(play(north, 1)).values())
    game = play(north + "households = false\n", 40)
    assert not any(each.housemates or each.born_on for each in people(game).values())


def test_a_count_is_still_that_many_and_some_come_with_kin():
    children = couples = 0
    for seed in range(12):
        game = play(FED, seed=seed, settlers=[{"count": 18}])
        assert len(people(game)) == 18
        for name, person in people(game).items():
            assert 0 <= age(game, name) < 55  # nobody is old in the first year
            assert person.child == (age(game, name) < 18)
            parents = [key[7:] for key in person.ties if key.startswith("parent:")]
            assert parents or not person.child
            assert all(age(game, parent) - age(game, name) >= 18 for parent in parents)
            assert all(parent.split()[1] == name.split()[1] for parent in parents)
            children += person.child
        couples += len(game.told("tied", kind="partner"))
    assert 12 < children < 60 and couples > 12


def test_those_who_are_rolled_for_a_job_are_all_adults():
    game = play(FED, settlers=[{"count": 40, "job": "forage"}])
    assert not any(person.child or person.ties for person in people(game).values())


def test_a_town_has_distinct_names_with_no_numbers():
    names = list(people(play(FED, settlers=[{"count": 300}])))
    assert len({name.split()[0] for name in names}) > 290
    assert not any(letter.isdigit() for name in names for letter in name)


def test_a_child_eats_less_at_the_parents_cost_and_neither_works_nor_pays():
    game = play(FED, 20, settlers=family(purse="5 gp"))
    assert len(game.told("ate", who="Wren")) == 8
    assert not game.told("chose", "paid_budget", who="Wren")
    assert game.value("Wren", "arrears") == 0
    assert not any(meal.get("relief") for meal in game.told("ate", who="Wren"))
    with pytest.raises(Refusal, match="is a child"):
        game.do("order", who="Wren", job="forage")


def test_days_of_food_know_that_children_eat_less():
    game = play(ON + "store.stock.rations = 340", settlers=family())
    assert game.value("colony", "food_days") == game.game.world.home.food_days() == 100


def test_without_the_part_an_age_is_only_a_figure():
    game = play("store.stock.rations = 90", 3, settlers=[{"name": "Wren", "age": 6}])
    assert age(game, "Wren") == 6 and game.told("paid_budget", who="Wren")


def test_a_household_shares_a_roof_and_a_purse():
    game = play(FED + "beds = 1", 10, settlers=family(purse="9 gp"))
    assert [game.value(name, "housed") for name in ("Ada", "Bram", "Wren", "Cora")] == [1, 1, 1, 0]
    assert game.told("handed_money", who="Ada", to="Bram", cause="housekeeping")
    ada, bram = (people(game)[name] for name in ("Ada", "Bram"))
    assert abs((ada.wealth() - ada.put_by) - (bram.wealth() - bram.put_by)) < 100  # spare money


def test_a_parent_feeds_a_child_from_the_pack():
    idle = [each | {"job": "rest"} for each in family(carries={"rations": 9})]
    game = play(ON + "policy.relief = false", 1, settlers=idle)
    assert game.told("shared_food", who="Ada", to="Wren") and not game.value("Wren", "hunger")


def test_a_household_leaves_together_unless_one_goes_alone():
    game = play(FED, settlers=family()).do("leave", who="Ada").do("leave", who="Bram")
    assert list(people(game)) == ["Cora"]
    game = play(FED, settlers=family()).do("leave", who="Ada", alone=True)
    assert list(people(game)) == ["Bram", "Wren", "Cora"]
    assert game.value("Wren", "household") == "Bram"


def test_a_household_leaves_together_from_wherever_it_is():
    game = play(FED, settlers=family()[:3]).do("travel", who="Bram", days=9).days(1)
    game.do("leave", who="Ada").days(1)
    assert [each.get("went_with") for each in game.told("left")] == [None, "Ada", "Ada"]
    assert not game.told("taken_in") and len(game.told("wiped_out")) == 1


def test_an_estate_loses_nothing_and_an_orphan_is_taken_in():
    game = play(FED, settlers=family(purse=77, carries={"sword": 1}))
    people(game)["Ada"].tally = 40
    game.do("kill", who="Ada")
    assert (game.has("Bram", "sword"), game.has("Bram", "coin")) == (1, 77)
    assert game.value("Bram", "tally") == 40
    game.do("kill", who="Bram")
    assert (game.has("Wren", "sword"), people(game)["Wren"].wealth()) == (1, 117)
    assert game.told("taken_in", who="Wren", by="Cora")
    assert game.value("Wren", "household") == "Cora"
    game.do("kill", who="Cora")
    assert game.told("left", who="Wren") and game.told("wiped_out")


def test_family_lay_down_their_work_to_mourn_and_raise_a_stone():
    settlers = family(job="forage", purse="9 gp")
    game = play(FED, 5, settlers=settlers, households=STILL).do("kill", who="Bram").days(200)
    assert [day for day in game.on_days("foraged", who="Ada") if day < 11] == [1, 2, 3, 4, 5, 9, 10]
    assert game.told("fulfilled", who="Ada", want="stone:Bram")


def test_births_answer_to_roofs_and_to_food():
    def born(text, **keys):
        settlers = family(ties={"Bram": "partner"})[:2]
        settlers[1]["ties"] = {}
        return play(text, 330, settlers=settlers, households={"births": "100%"}, **keys)

    game = born(FED)
    [birth], [expected] = game.told("born"), game.told("expecting")
    assert birth["day"] == expected["due"] and birth["parents"] == ["Ada", "Bram"]
    assert game.value(birth["who"], "household") == "Ada" and game.value("colony", "births") == 1
    assert not born(FED, beds=0).told("expecting")
    assert not born(FED, policy={"rations": "60%"}).told("expecting")


@pytest.mark.parametrize("seed", range(4))
def test_no_child_is_named_after_a_secret_newcomer(seed):
    spy = {"name": "Zorvath Quill", "age": 30, "ties": {"Ada": "partner"}}
    secrets = [
        {"day": 0, "do": "arrive", "secret": True, "settlers": [spy]},
        {"day": 0, "do": "arrive", "secret": True, "name": "Yorl", "ties": {"Ada": "friend"}},
        {"day": 1, "do": "kill", "who": "Yorl"},
    ]
    keys = {"settlers": [{"name": "Ada", "age": 30}], "households": {"births": "100%"}}
    [birth] = play(FED, 330, seed, events=secrets, **keys).told("born")
    assert "Quill" not in birth["who"] and "Yorl" not in birth["who"]


def test_a_child_grows_up_into_a_trade_of_the_household():
    settlers = family(trained=["hunt"])
    settlers[2]["age"] = 17
    settlers[0]["age"] = settlers[1]["age"] = 44
    game = play(FED, 380, settlers=settlers, households=STILL)
    [grown] = game.told("came_of_age")
    assert (grown["trade"], grown["after"]) == ("hunt", "Ada")
    assert grown["day"] == game.value("Wren", "born_on") + 18 * 360
    assert game.on_days("paid_budget", who="Wren")[0] == grown["day"] + 1


def test_the_old_die_of_it_but_not_players_the_spared_or_the_long_lived():
    settlers = [
        {"name": "Odo", "age": 95},
        {"name": "Nan", "age": 95},
        {"name": "Kael", "age": 95, "player": True},
        {"name": "Elowen", "age": 300},
    ]
    game = play(FED, settlers=settlers).do("spare", who="Nan").days(720)
    assert [(e["who"], e["cause"]) for e in game.told("died")] == [("Odo", "old age")]
    assert "death" not in game.game.world.firsts


def test_ages_that_are_rolled_fit_the_ties_that_are_written():
    settlers = [
        {"name": "Ada", "age": 25, "ties": {"Wren": "child", "Odo": "parent"}},
        {"name": "Wren"},
        {"name": "Odo"},
    ]
    for seed in range(10):
        game = play(FED, seed=seed, settlers=settlers)
        assert age(game, "Wren") <= 7 and age(game, "Odo") >= 43
        assert game.value("Wren", "household") == "Ada"


def test_a_tie_to_a_later_arrival_is_made_when_they_come():
    arrival = {"day": 3, "do": "arrive", "name": "Bram", "ties": {"Nobody": "friend"}}
    settlers = [{"name": "Ada", "ties": {"Bram": "partner"}}]
    game = play(FED, 4, settlers=settlers, events=[arrival])
    assert game.on_days("tied", kind="partner") == [3] and game.value("Bram", "household") == "Ada"
    assert "Nobody, who is not in the colony" in game.told("event_failed")[0]["reason"]


def test_children_stay_when_parents_travel_and_go_when_they_move_house():
    land = {"hexes": HEXES, "settlers": family(), "households": STILL}
    game = play(ON + THIN_LAND, **land).do("travel", who=["Ada", "Bram"], days=6).days(5)
    assert not game.value("Wren", "place") and not game.value("Wren", "hunger")
    game = play(ON + THIN_LAND, **land)
    game.do("found", name="Farside", at="0501", who=["Ada", "Bram"]).days(3)
    assert game.told("outpost_founded")[0]["members"] == ["Ada", "Bram", "Wren"]


def test_the_colony_parts_no_household_and_sends_no_child_as_a_porter():
    land = THIN_LAND + "policy.outposts = 1"
    families = {"kin": {"family": 25}}
    game = Play(scenario(ON + land, hexes=HEXES, settlers=[{"count": 50}], households=families))
    for _ in range(60):
        game.days(1)
        for person in people(game).values():
            place = game.game.world.place_of(person)
            if place.journey.errand == "porters":
                assert not person.child
            elif person.child:
                assert any(not e.child and e.place == person.place for e in person.housemates)
    assert game.told("outpost_founded") and game.told("delivered")
