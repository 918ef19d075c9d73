from itertools import pairwise
from math import dist

import pytest

from sim.core.errors import Refusal
from sim.core.hexes import (
    centre,
    hex_at,
    neighbours,
    path_through,
    position,
    read_hex,
    read_waypoints,
    ring,
    steps_between,
)


@pytest.mark.parametrize(
    ("typed", "hex"),
    [
        *[(typed, "0709") for typed in ("0709", "709", 709, "07.09", "7,9", " 7 9 ", "007.009")],
        ("-0102", "-0102"),
        ("01-02", "01-02"),
        ("-1.-2", "-01-02"),
        ("104.112", "104.112"),
        ("104112", "104.112"),
        ("5.100", "05.100"),
    ],
)
def test_a_hex_is_read_as_it_is_typed(typed, hex):
    assert read_hex(typed) == hex == hex_at(*position(hex))


@pytest.mark.parametrize("typed", ["", "7", "home", "07091", "1000.1", 7.1, True, "0709-0710"])
def test_what_is_no_hex_is_refused(typed):
    with pytest.raises(Refusal):
        read_hex(typed)


def test_even_columns_sit_lower():
    assert neighbours("0202") == ("0102", "0201", "0302", "0303", "0203", "0103")
    assert neighbours("0303") == ("0202", "0302", "0402", "0403", "0304", "0203")
    assert centre("0202")[1] > centre("0102")[1]


@pytest.mark.parametrize("hex", ["0507", "0000", "-01-02", "9899"])
def test_rings_steps_and_centres_agree_with_walking(hex):
    seen, edge = {hex}, {hex}
    for steps in range(6):
        assert sorted(ring(hex, steps)) == sorted(edge)
        for each in edge:
            assert steps_between(hex, each) == steps_between(each, hex) == steps
        edge = {beside for each in edge for beside in neighbours(each)} - seen
        seen |= edge
    for each in neighbours(hex):
        assert dist(centre(hex), centre(each)) == pytest.approx(3**0.5)


def test_a_path_is_filled_in_between_its_waypoints():
    assert path_through(read_waypoints("0304-0404-0706")) == [
        "0304", "0404", "0505", "0605", "0706",
    ]  # fmt: skip
    path = path_through(read_waypoints("-02-03--0105-101.04"))
    assert (path[0], path[-1]) == ("-02-03", "101.04")
    assert "-0105" in path
    assert all(other in neighbours(one) for one, other in pairwise(path))
