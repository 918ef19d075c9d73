"""Shares, spreads and paired differences, each with a 95% interval where it is an estimate."""

import bisect
import itertools
import math
from collections import Counter
from typing import Self

import attrs

Z = 1.959964  # 95% of a normal curve lies within so many standard deviations


@attrs.frozen
class Chance:
    """`count` in `runs`, with Wilson's interval, which stays sound at none and at all."""

    p: float
    low: float
    high: float
    count: int
    runs: int

    @classmethod
    def of(cls, count: int, runs: int) -> Self:
        middle = (count + Z * Z / 2) / (runs + Z * Z)
        reach = Z * math.sqrt(count * (runs - count) / runs + Z * Z / 4) / (runs + Z * Z)
        low, high = middle - reach if count else 0.0, middle + reach if count < runs else 1.0
        return cls(count / runs, low, high, count, runs)


@attrs.frozen
class Spread:
    """Percentiles are by nearest rank, so each is a figure that some future really had."""

    mean: float
    p5: int
    p25: int
    p50: int
    p75: int
    p95: int

    @classmethod
    def of(cls, seen: Counter[int]) -> Self:
        values = sorted(seen)
        ranks = list(itertools.accumulate(seen[value] for value in values))
        places = (bisect.bisect(ranks, rank(cent, ranks[-1])) for cent in (5, 25, 50, 75, 95))
        return cls(mean(seen), *(values[place] for place in places))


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


def rank(per_cent: int, size: int) -> int:
    """The place of a percentile in a sorted list."""
    return -(-per_cent * size // 100) - 1


def mean(seen: Counter[int]) -> float:
    return sum(value * times for value, times in seen.items()) / seen.total()


def figure_difference(gaps: Counter[int], span: int, z: float = Z) -> Difference:
    """Student's interval, widened as far as the pairs are alike.

    Where most pairs have the same gap, a rare large one may well have been missed, and the plain
    interval is far too narrow. So up to z squared unseen pairs are allowed for, as Wilson does for
    a share. Each has the largest gap seen or, if no pair differs, the `span` of the figure itself.
    """
    pairs, centre = gaps.total(), mean(gaps)
    if pairs < 2:
        return Difference(centre, None, None)
    squares = sum(times * (gap - centre) ** 2 for gap, times in sorted(gaps.items()))
    largest = max(map(abs, gaps)) or span or 1
    squares += (z * largest * (max(gaps.values()) - 1) / (pairs - 1)) ** 2
    reach = _student(z, pairs - 1) * math.sqrt(squares / (pairs - 1) / pairs)
    return Difference(centre, centre - reach, centre + reach)


def _student(z: float, freedom: int) -> float:
    """The point of Student's curve that matches `z`: exact up to 2, then by Fisher's series."""
    within = math.erf(z / math.sqrt(2))
    if freedom == 1:
        return math.tan(within * math.pi / 2)
    if freedom == 2:
        return within * math.sqrt(2 / (1 - within**2))
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / math.pow(freedom, power) for power, term in enumerate(terms, 1))


def chance_difference(gaps: Counter[int]) -> Difference:
    """Tango's score interval, for gaps of -1, 0 and 1. It is sound even if no pair differs."""
    pairs, gained, lost = gaps.total(), gaps[1], gaps[-1]

    def fits(gap: float) -> bool:
        linear = (2 * pairs - gained + lost) * gap - gained - lost
        root = math.sqrt(max(0, linear**2 + 8 * pairs * lost * gap * (1 - gap)))
        variance = pairs * ((root - linear) / (2 * pairs) + gap * (1 - gap))
        return (gained - lost - pairs * gap) ** 2 <= Z * Z * variance

    def edge(inside: float, outside: float) -> float:
        for _ in range(40):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if fits(middle) else (inside, middle)
        return inside

    centre = mean(gaps)
    return Difference(centre, edge(centre, -1), edge(centre, 1))
