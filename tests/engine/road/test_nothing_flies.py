"""In any colony, whatever the GM does, goods go only as fast as whoever bears them."""

import pytest
from colonies import BASES, colonies, examples, happenings, seeds
from hypothesis import given
from hypothesis import strategies as st
from play import Play, scenario

from sim.core.errors import Refusal
from sim.core.hexes import steps_between
from sim.scenario.load import read_event, resolve

MOST_HEXES = 6  # in a day: 24 miles, half as much again by road, in hexes of six


class Watched(Play):
    """It knows where every account is, and minds whatever passes between two of them."""

    def __init__(self, *args):
        self.game, self.lies = None, {}
        super().__init__(*args)

    def hear(self, event):
        super().hear(event)
        if self.game is None:
            return
        before = dict(self.lies)
        for place in self.game.world.places.values():
            for account in (place.store, *place.settlers, *place.markets):
                self.lies[account.account] = place.position()
        for giver, taker, *_ in event.get("moves", ()):
            if giver in self.lies and taker in self.lies:
                assert self.lies[giver] == self.lies[taker], event
        if event["event"] == "travelled" and event.get("hexes"):
            assert len(event["hexes"]) <= MOST_HEXES
        for account, (at, _) in self.lies.items():
            was = before.get(account, ("",))[0]
            if was and at != was and account.startswith("settler:"):
                assert event["event"] in ("travelled", "was_put", "joined"), event
                if event["event"] == "travelled":
                    assert steps_between(was, at) <= len(event["hexes"]), event
                if (
                    event["event"] == "joined"
                ):  # only from an outpost that was given up without them
                    assert self.game.world.by_name[account.removeprefix("settler:")].away, event


@pytest.mark.parametrize("base", ["core", "frontier"])
@examples(20)
@given(data=st.data(), seed=seeds)
def test_goods_pass_only_between_those_who_are_together(base, data, seed):
    game = Watched(resolve(data.draw(colonies(base))), seed)
    steps = st.lists(st.tuples(st.integers(0, 3), happenings(BASES[base])), max_size=12)
    for days, keys in data.draw(steps):
        try:
            game.game.apply(read_event(game.game.scenario, keys))
        except Refusal:
            continue
        game.game.close()
        game.days(days)


def test_the_watch_catches_goods_that_fly(monkeypatch):
    pair = 'settlers = [{ name = "Ada", carries.rations = 9 }, { name = "Bram" }]'
    game = Watched(scenario(pair)).do("travel", who="Bram", days=6).days(1)
    monkeypatch.setattr(type(game.game.world.home), "is_with", lambda *_: True)
    with pytest.raises(AssertionError):
        game.do("give", to="Bram", from_="Ada", items={"rations": 1})
