"""Shares with their 95% intervals, spreads, and the odds of a count."""

import bisect
import itertools
import math
from collections import Counter
from typing import Self

import attrs

DOUBT = 0.05  # the chance that luck makes anything in a forecast look certain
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


def rank(per_cent: int, size: int) -> int:
    """The place of a percentile in a sorted list."""
    return -(-per_cent * size // 100) - 1


def mean(seen: Counter[int]) -> float:
    return sum(value * times for value, times in seen.items()) / seen.total()


def at_least(count: int, tries: int, chance: float) -> float:
    """The chance of `count` hits or more in so many tries. Each hits with that `chance`."""
    if count <= 0 or chance >= 1:
        return 1.0
    hit, miss, orders = math.log(chance), math.log1p(-chance), math.lgamma(tries + 1)
    return math.fsum(
        math.exp(orders - math.lgamma(n + 1) - math.lgamma(rest + 1) + n * hit + rest * miss)
        for n in range(count, tries + 1)
        for rest in [tries - n]
    )


def surely_under(count: int, runs: int, limit: float) -> bool:
    """Whether a chance is under `limit`, at 95% however often it is asked as the runs come in.

    It is, once the runs are twenty times as likely under a mix of lower chances as under `limit`.
    """
    if count >= limit * runs:
        return False
    logs = [
        count * math.log(lower / limit) + (runs - count) * math.log((1 - lower) / (1 - limit))
        for lower in (limit * share for share in (0.01, 0.2, 0.4, 0.6, 0.8))
    ]
    return max(logs) > 100 or sum(map(math.exp, logs)) / len(logs) >= 1 / DOUBT
