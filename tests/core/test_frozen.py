"""The shared methods do what those that attrs writes would."""

import pickle

import attrs
import pytest

from sim.core.frozen import frozen


@frozen(kw_only=True)
class Ware:
    name: str = attrs.field(eq=str.lower)
    count: int = 1
    note: str = attrs.field(default="", eq=False)


@frozen
class Other(Ware):
    pass


def test_it_is_compared_and_hashed_by_its_fields():
    rope = Ware(name="rope")
    same = [Ware(name="Rope"), Ware(name="rope", note="frayed"), pickle.loads(pickle.dumps(rope))]
    assert {rope, *same} == {rope}
    assert rope not in (Ware(name="axe"), Ware(name="rope", count=2), Other(name="rope"), "rope")


def test_it_is_shown_by_its_fields_and_cannot_be_changed():
    rope = Ware(name="rope")
    assert repr(rope) == "Ware(name='rope', count=1, note='')"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        rope.count = 2
