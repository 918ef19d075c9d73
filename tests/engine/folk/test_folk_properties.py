"""What holds of people in any colony, through generations of a few weeks each."""

import pytest
from colonies import BASES, LIVELY, colonies, examples, happenings, seeds
from fields import unlike
from hypothesis import given
from hypothesis import strategies as st
from play import Play, scenario

from sim.core.errors import Refusal
from sim.scenario.load import read_event, resolve
from sim.scenario.model.ties import BLOOD, LOST, counterpart


def family_tree(world, name):
    """Themselves and their forebears, and the siblings of each, read from the ties alone."""
    held = (world.by_name.get(name) or world.gone[name]).ties
    line, beside = {name}, {key[8:] for key in held if key.startswith("sibling:")}
    for parent in (key[7:] for key in held if key.startswith("parent:")):
        above, aside = family_tree(world, parent)
        line, beside = line | above, beside | aside
    return line, beside


def assert_sound(world):
    for person in world.by_name.values():
        partners = 0
        for key, value in person.ties.items():
            kind, _, name = key.partition(":")
            if name not in world.by_name:
                assert kind in (*BLOOD, LOST) and name in world.gone
                continue
            other = world.by_name[name]
            assert other.ties[f"{counterpart(kind)}:{person.name}"] == value
            if kind == "partner":
                partners += 1
                (mine, beside), (theirs, _) = (
                    family_tree(world, person.name),
                    family_tree(world, name),
                )
                assert not person.child and not (mine | beside) & theirs
        assert partners <= 1
        assert all(f"creditor:{name}" in person.ties for name in person.owes)
        mates = [each for each in world.by_name.values() if each.household == person.household]
        assert set(person.housemates) == (set(mates) if person.household else set())
        assert len(person.housemates) != 1


class Audited(Play):
    """An estate must be gone from the dead, and every bit of it be with somebody in the colony."""

    def hear(self, event):
        super().hear(event)
        if event["event"] == "died":
            assert not +self.holdings[f"settler:{event['who']}"]
            assert not any(taker.startswith("world:") for _, taker, *_ in event.get("moves", ()))
            if event.get("heir"):
                assert not any(taker == "store" for _, taker, *_ in event.get("moves", ()))


@examples(12)
@given(data=st.data(), seed=seeds)
def test_ties_are_mutual_and_estates_whole_whatever_the_gm_does(data, seed):
    game = Audited(resolve(data.draw(colonies("frontier"))), seed)
    steps = st.lists(st.tuples(st.integers(0, 4), happenings(BASES["frontier"])), max_size=10)
    for days, keys in data.draw(steps):
        try:
            game.game.apply(read_event(game.game.scenario, keys))
        except Refusal:
            continue
        game.game.close()
        assert_sound(game.days(days).game.world)


@pytest.mark.parametrize("seed", "12")
def test_generations_wed_no_kin_or_children_and_resume_on_any_day(seed):
    hurried = scenario(
        parts=["households"],
        calendar={"months": [{"name": "Only", "days": 8}]},
        households=LIVELY | {"births": "25%", "each_child": "40%", "old_at": 5, "old_age": "10%"},
        settlers=[{"count": 14}, {"name": "Kael", "player": True, "age": 2}],
        store={"treasury": "90 gp", "stock": {"rations": 9000}},
    )
    game = Audited(hurried, seed)
    for day in range(70):
        resumed, told = game.resumed() if day % 7 == 0 else None, len(game.events)
        assert resumed is None or unlike(game.game.world, resumed.game.world) == []
        assert_sound(game.days(1).game.world)
        assert resumed is None or resumed.days(1).events == game.events[told:]
    grown = {each["who"] for each in game.told("came_of_age")}
    assert any(grown & set(each["parents"]) for each in game.told("born"))  # a third generation
    assert any(each.get("heir") for each in game.told("died", cause="old age"))
    assert not game.game.world.by_name["Kael"].ties
