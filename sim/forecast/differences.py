"""Differences between futures of the same seeds: which are beyond luck, and how large they may be.

An exact test says which way a difference goes. Its interval says how far, and takes its side of
zero from the test, so the two never disagree.
"""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import NormalDist
from typing import TypeVar

import attrs

from sim.forecast.stats import mean

Key = TypeVar("Key")

HAIR = 1e-9  # an interval that ends so near zero says only which way the difference goes
EXACT = 100  # with more pairs that differ, the normal curve is as good as counting
GRADES = 64  # gaps are counted in so many sizes at most
_PRIME = 2**61 - 1


@attrs.frozen
class Difference:
    """The mean of paired differences. One pair alone gives a figure no interval."""

    mean: float
    low: float | None
    high: float | None
    clear: bool = attrs.field(init=False)  # or else it is lost in the noise

    @clear.default
    def _leaves_out_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high

    def overlaps(self, other: "Difference") -> bool:
        if self.low is None or self.high is None or other.low is None or other.high is None:
            return True
        return self.low <= other.high and other.low <= self.high


class Gaps:
    """What one measure differed by, pair after pair."""

    def __init__(self, *gaps: int) -> None:
        self.seen: Counter[int] = Counter()
        self._sum = 0  # of the gaps in order, as the digits of a long number
        for gap in gaps:
            self.add(gap)

    def add(self, gap: int) -> None:
        self.seen[gap] += 1
        self._sum = (self._sum * 1_000_000_007 + gap) % _PRIME

    @property
    def mark(self) -> int:
        """The same for measures that mirror each other in every pair, as deaths and people may."""
        return min(self._sum, _PRIME - self._sum)

    @property
    def differing(self) -> int:
        return self.seen.total() - self.seen[0]

    def luck(self) -> float:
        """The chance of a total so far from zero, if a coin gave each gap its sign."""
        total = sum(gap * times for gap, times in self.seen.items())
        if not total:
            return 1.0
        if self.differing > EXACT:
            squares = sum(gap * gap * times for gap, times in self.seen.items())
            step = math.gcd(*self.seen)  # the total moves in steps, and the curve does not
            return min(1.0, math.erfc((abs(total) - step) / math.sqrt(2 * squares)))
        gaps = [gap for gap in self.seen.elements() if gap]
        grade = -(-max(map(abs, gaps)) // GRADES)
        sizes = [-(-abs(gap) // grade) for gap in gaps]
        against = sum(size for size, gap in zip(sizes, gaps, strict=True) if gap * total < 0)
        return min(1.0, 2 * _subsets(sizes, against) / (1 << len(sizes)))


def _subsets(sizes: list[int], most: int) -> int:
    """How many choices among the sizes add up to `most` or less."""
    # The nth digit of `ways`, in a base too large to carry, counts the choices that add up to n.
    width = len(sizes) + 1
    ways, kept = 1, (1 << width * (most + 1)) - 1
    for size in sizes:
        ways = (ways + (ways << width * size)) & kept
    return ways % ((1 << width) - 1)  # the sum of its digits, as in casting out nines


def judge(measures: Mapping[Key, tuple[Gaps, int | None]], doubt: float) -> dict[Key, Difference]:
    """Differences that all hold together, but for a chance of `doubt`.

    With each measure's gaps comes the most that a catastrophe could move it, or None for a chance.
    """
    if not measures:
        return {}
    distinct = {gaps.mark: gaps for gaps, _ in measures.values()}
    clear = _beyond_luck(distinct, doubt)
    z = -NormalDist().inv_cdf(doubt / len(distinct) / 2)
    return {
        key: _difference(gaps.seen, stake, z, gaps.mark in clear)
        for key, (gaps, stake) in measures.items()
    }


def _beyond_luck(measures: Mapping[int, Gaps], doubt: float) -> set[int]:
    """Holm's steps: the doubt is shared among the measures that are still in question.

    As Tarone saw, one in which too few pairs differ could never pass, and needs no share.
    """
    luck = {mark: gaps.luck() for mark, gaps in measures.items()}
    clear: set[int] = set()
    while True:
        least = sorted(2 * 0.5**gaps.differing for at, gaps in measures.items() if at not in clear)
        shares = 1
        while shares < len(least) and least[shares] <= doubt / shares:
            shares += 1
        passed = {mark for mark in measures if luck[mark] <= doubt / shares} - clear
        if not passed:
            return clear
        clear |= passed


def _difference(gaps: Counter[int], stake: int | None, z: float, clear: bool) -> Difference:
    centre = mean(gaps)
    if stake is None:
        low, high = _of_chances(gaps, z)
    elif gaps.total() < 2:
        return Difference(centre, None, None)
    else:
        low, high = _of_means(gaps, stake, z)
    if not clear:
        return Difference(centre, min(low, 0.0), max(high, 0.0))
    if centre > 0:
        return Difference(centre, max(low, HAIR), high)
    return Difference(centre, low, min(high, -HAIR))


def _of_means(gaps: Counter[int], stake: int, z: float) -> tuple[float, float]:
    """A score interval that allows for a catastrophe, on either side, which no pair has shown.

    Each end mixes such pairs in with those seen, until the mean seen is z standard errors off.
    For gaps of only two sizes, that is Wilson's interval.
    """
    pairs, centre = gaps.total(), mean(gaps)
    variance = math.fsum(times * (gap - centre) ** 2 for gap, times in gaps.items()) / (pairs - 1)
    furthest = max(stake, *map(abs, gaps))

    def reach(room: float) -> float:
        """The root of: pairs * reach^2 = z^2 * (1 - reach / room) * (variance + reach * room)."""
        if room <= 0:
            return 0.0
        square, linear = pairs / z**2 + 1, room - variance / room
        return (linear + math.sqrt(linear**2 + 4 * square * variance)) / (2 * square)

    return centre - reach(furthest + centre), centre + reach(furthest - centre)


def _of_chances(gaps: Counter[int], z: float) -> tuple[float, float]:
    """Tango's score interval, for gaps of -1, 0 and 1. It is sound even if no pair differs."""
    pairs, gained, lost = gaps.total(), gaps[1], gaps[-1]

    def fits(gap: float) -> bool:
        linear = (2 * pairs - gained + lost) * gap - gained - lost
        root = math.sqrt(max(0, linear**2 + 8 * pairs * lost * gap * (1 - gap)))
        variance = pairs * ((root - linear) / (2 * pairs) + gap * (1 - gap))
        return (gained - lost - pairs * gap) ** 2 <= z * z * variance

    def edge(inside: float, outside: float) -> float:
        for _ in range(40):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if fits(middle) else (inside, middle)
        return inside

    return edge(mean(gaps), -1), edge(mean(gaps), 1)
