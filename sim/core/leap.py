"""Which years are leap years."""

import re
from functools import lru_cache
from math import lcm

from sim.core.errors import Refusal

CYCLE = 100_000  # years, within which a rule must repeat itself
_TERMS = 20
_TERM = re.compile(r"(!?) ?(\d{1,9})(?: ?\+ ?(\d{1,9}))?")


class LeapRule:
    """Of "4, !100, 400", the largest number that divides the year decides, and "!" says no.

    "4+1" is the years that leave 1 when they are divided by 4.
    """

    def __init__(self, text: str) -> None:
        terms = [_TERM.fullmatch(part.strip()) for part in text.split(",")]
        found = [(int(it[2]), int(it[3] or 0), not it[1]) for it in terms if it and int(it[2])]
        if len(found) < len(terms) or len(terms) > _TERMS:
            raise Refusal(
                f'"{text[:60]}" is not a leap rule.',
                mend='Write "4" for the years that 4 divides, "4+1" for the years after those, '
                'or "4, !100, 400" to leave out those that 100 divides, unless 400 does.',
            )
        self.cycle = lcm(*(every for every, _, _ in found))
        if self.cycle > CYCLE:
            raise Refusal(f'The leap rule "{text}" must repeat itself within {CYCLE:,} years.')
        self._leaps = bytearray(self.cycle)
        for every, offset, leaps in sorted(found, key=lambda term: term[0]):
            self._leaps[offset % every :: every] = bytes([leaps]) * (self.cycle // every)
        self.in_cycle = self._leaps.count(1)

    def holds(self, year: int) -> bool:
        return bool(self._leaps[year % self.cycle])

    def before(self, year: int) -> int:
        """How many there are from year 1 up to this one. Before year 1, it counts down."""
        cycles, rest = divmod(year, self.cycle)
        return cycles * self.in_cycle + self._leaps.count(1, 0, rest) - self._leaps[0]


@lru_cache(maxsize=64)
def leap_rule(text: str) -> LeapRule:
    return LeapRule(text)
