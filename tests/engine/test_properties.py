"""What holds for any colony. For a deeper search: FRONTIER_EXAMPLES=1000 pytest THIS_FILE."""

import json
import os
import subprocess
import sys
from itertools import zip_longest

import pytest
from colonies import BASES, DAYS, colonies, examples, happenings, seeds
from far_site import HEXES, THIN_LAND
from fields import marked, unlike
from hypothesis import given
from hypothesis import strategies as st
from play import Play, play, scenario, tidy

from sim import api
from sim.core.errors import Refusal
from sim.engine.game import Game
from sim.scenario.load import read_event, resolve
from sim.world.people.settler import Settler
from sim.world.saving import all_values

both = pytest.mark.parametrize("base", ["core", "frontier"])
FOR_THE_LOG = ("price_dice:", "lacks:", "food_days", "population")


def state(game):
    """But for what is kept only for a listener's sake."""
    values = {
        entity: {k: v for k, v in kept.items() if not k.startswith(FOR_THE_LOG)}
        for entity, kept in all_values(game.world).items()
    }
    return game.summary(), tidy(game.holdings()), tidy(values)


def assert_books_agree(watched):
    assert tidy(watched.holdings) == tidy(watched.game.holdings())
    assert tidy(watched.values) == tidy(all_values(watched.game.world))


def assert_same(events, expected):
    for event, other in zip_longest(events, expected):
        assert event == other, f"\n{event}\n{other}"


def assert_resumes_on_any_day(colony, seed, days):
    unbroken = Play(colony, seed).days(days)
    stopping = Play(colony, seed)
    for k in range(days):
        resumed = stopping.resumed()
        assert unlike(stopping.game.world, resumed.game.world) == [], k
        resumed.days(days - k)
        assert_same(resumed.events, [event for event in unbroken.events if event["day"] > k])
        assert state(resumed.game) == state(unbroken.game), k
        stopping.days(1)
    assert_same(stopping.events, unbroken.events)


@both
@examples(25)
@given(data=st.data(), seed=seeds)
def test_the_books_balance_every_day_and_a_listener_changes_nothing(base, data, seed):
    colony = resolve(data.draw(colonies(base)))
    watched, unwatched = Play(colony, seed), Game.found(colony, seed)
    for _ in range(2 * DAYS):
        assert_books_agree(watched)
        assert state(unwatched) == state(watched.game)
        watched.days(1)
        unwatched.play(1)
    json.loads(json.dumps(watched.events), parse_float=pytest.fail)


@both
@examples(6)
@given(data=st.data(), seed=seeds)
def test_replay_from_the_log_equals_the_live_game(tmp_path_factory, base, data, seed):
    colony = resolve(data.draw(colonies(base)))
    run = api.run(colony, DAYS, seed, out=tmp_path_factory.mktemp("run") / "run")
    day = data.draw(st.integers(0, DAYS))
    live, replayed = Play(colony, seed).days(day).game, api.replay(run, day)
    assert replayed.summary == live.summary()
    assert tidy(replayed.holdings) == tidy(live.holdings())
    assert tidy(replayed.book.values) == tidy(all_values(live.world))
    assert api.verify(run) is None


@both
@examples(10)
@given(data=st.data(), seed=seeds)
def test_stopping_on_any_day_changes_nothing(base, data, seed):
    assert_resumes_on_any_day(resolve(data.draw(colonies(base))), seed, DAYS)


@both
@examples(15)
@given(data=st.data(), seed=seeds)
def test_the_gms_hand_acts_alike_on_a_live_game_and_a_resumed_one(base, data, seed):
    live = Play(resolve(data.draw(colonies(base))), seed)
    for days, keys in data.draw(
        st.lists(st.tuples(st.integers(0, 4), happenings(BASES[base])), max_size=8)
    ):
        resumed, told = live.resumed(), len(live.events)
        for watched in (live, resumed):
            try:
                watched.game.apply(read_event(watched.game.scenario, keys))
            except Refusal:
                assert_books_agree(watched)  # it refused before it changed anything
            watched.game.close()
            watched.days(days)
            assert_books_agree(watched)
        assert_same(resumed.events, live.events[told:])


BUSY = """
extends = "northern-frontier"
settlers = [{ name = "Ada" }, { name = "Bram" }, { count = 10 }]
store = { treasury = "20 gp", stock = { rations = 600, wood = 900, stone = 900 } }
markets.pedlar = { every = 7, stays = 2, journey = 4, purse = "2 gp" }
buildings.tower = { labour = 2000, materials = { stone = 100 }, priority = 0 }
events = [
    { day = 1, do = "build", building = "tower" },
    { day = 1, do = "order", count = 2, job = "build" },
    { day = 2, do = "injure", who = "Ada", days = 6 },
    { day = 3, do = "away", who = "Bram", days = 5 },
    { day = 5, do = "set", key = "policy.rations", value = "75%" },
]
"""


def test_stopping_changes_nothing_with_much_under_way():
    midway = play(BUSY, days=5)
    assert midway.value("market:pedlar", "on_road")
    assert midway.value("Ada", "ailment") and midway.value("Bram", "away")
    assert 0 < midway.value("building:tower", "progress") < 2000
    assert midway.told("scenario_changed")
    assert_resumes_on_any_day(scenario(BUSY), "1", 14)


def test_stopping_changes_nothing_from_an_outposts_founding_to_its_end():
    hurried = """
    policy.outposts = 1
    events = [{ day = 11, do = "give", items = { rations = 3000 } }]
    [rules.outposts]
    review_every = 2
    idle_days = 6
    fewest = 3
    home_keeps = 4
    """
    land = THIN_LAND.replace("400", "100").replace("regrows = 12", "regrows = 1")
    small = scenario(land + hurried, hexes=HEXES, settlers=[{"count": 16}])
    game = Play(small).days(20)
    assert all(game.told(kind) for kind in ("outpost_founded", "delivered", "outpost_abandoned"))
    assert_resumes_on_any_day(small, "1", 20)


def test_the_stopping_test_finds_a_field_that_is_wrongly_marked():
    with marked(Settler, "leftover", "worked out"), pytest.raises(AssertionError, match="leftover"):
        assert_resumes_on_any_day(scenario(BUSY), "1", 6)
    with marked(Settler, "leftover", "scratch"), pytest.raises(AssertionError):
        assert_resumes_on_any_day(scenario(BUSY), "1", 6)


@pytest.mark.parametrize(
    "event",
    [
        {"do": "give", "to": "Ada", "items": {"rations": 30}, "coin": 200},
        {"do": "arrive", "name": "Dov", "job": "forage"},
        {"do": "arrive", "count": 3},
        {"do": "kill", "who": "Ada"},
    ],
    ids=["gift", "newcomer", "party", "death"],
)
def test_what_happens_to_one_leaves_the_dice_of_the_rest(event):
    def work_dice(*events):
        settlers = [{"name": "Ada"}, {"name": "Bram", "job": "hunt"}, {"count": 8}]
        later = {"day": 6, "do": "arrive", "count": 3}
        game = play(settlers=settlers, events=[*events, later], days=20)
        values = [value for event in game.events for value in event.get("values", ())]
        origins = {entity: value for entity, key, value in values if key == "origin" and value}
        return {
            (origins[f"settler:{e['who']}"], e["day"], e["activity"]): e["dice"]["d20"][0]
            for e in game.told("foraged", "hunted", "gathered", "crafted", "preserved")
        }

    before, after = work_dice(), work_dice({"day": 3, **event})
    same_work = [key for key in before if key in after and key[1] >= 3]
    assert len(same_work) > 40
    assert [before[key] for key in same_work] == [after[key] for key in same_work]


def test_one_seed_writes_the_same_bytes_whatever_the_hash_seed(tmp_path):
    (tmp_path / "busy.toml").write_text(f'name = "Busy"\n{BUSY}', encoding="utf-8")
    code = "import sys; from sim import api; api.run('busy.toml', 60, 7, out=sys.argv[1])"
    for name in "12":
        environment = {**os.environ, "PYTHONHASHSEED": name}
        subprocess.run(
            [sys.executable, "-c", code, name], cwd=tmp_path, env=environment, check=True
        )
    api.run(tmp_path / "busy.toml", 60, 8, out=tmp_path / "other")
    one, two, other = ((tmp_path / n / "events.jsonl").read_bytes() for n in ("1", "2", "other"))
    assert one == two
    assert one.splitlines()[1:] != other.splitlines()[1:]
