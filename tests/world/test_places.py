"""Content is shared and never changed by play, and each place keeps to itself."""

from play import Play, scenario

from sim.engine.game import Game
from sim.engine.people import welcome
from sim.scenario.model.specs import SettlerSpec
from sim.world.setup import add_place

NORTH = 'extends = "northern-frontier"\nsettlers = [{ count = 12 }]\nstore.stock.rations = 300'


def test_games_of_one_scenario_share_its_content_and_do_not_disturb_each_other():
    shared = scenario(NORTH)
    one, other = Play(shared, "1"), Play(shared, "2")
    assert one.game.world.content is other.game.world.content
    for _ in range(40):
        one.days(1)
        other.days(1)
    assert one.events == Play(scenario(NORTH), "1").days(40).events


def test_a_second_place_lives_by_the_same_rules_and_changes_nothing_at_home():
    def home_after_a_month(outpost):
        game = Game.found(scenario("settlers = [{ count = 8 }]"), "1")
        if outpost:
            place = add_place(game.world, "Fishcamp", "outpost")
            welcome(place, (SettlerSpec(name="Zed"), SettlerSpec(name="Yva")), "camp", "")
        game.play(30)
        return game.holdings()

    alone, with_outpost = home_after_a_month(False), home_after_a_month(True)
    assert with_outpost["store:Fishcamp"]  # nothing was put there: it is their own work and dues
    assert {account: with_outpost[account] for account in alone} == alone
