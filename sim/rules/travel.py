"""How far a party gets. Distances are effort: thousandths of a mile on open ground."""

from typing import Final

from sim.core.units import WHOLE
from sim.rules.numbers import LoadRules, TravelRules

MILE: Final = 1000


def light_load(rules: LoadRules, strength: int) -> int:
    """What somebody carries and is not slowed."""
    return max(0, rules.carry + rules.per_strength * strength)


def burdened(rules: TravelRules, load: int, light: int) -> int:
    """The share of its pace that a party keeps under a load. Past the last band it cannot move."""
    for per_cent in sorted(rules.burdens):
        if 100 * load <= per_cent * light:
            return rules.burdens[per_cent]
    return 0


def days_march(miles: int, shares: list[int]) -> int:
    """The effort of a day at so many miles, slowed by each of the shares."""
    effort = miles * MILE
    for share in shares:
        effort = effort * share // WHOLE
    return effort


def days_for(effort: int, march: int) -> int:
    return -(-effort // march)


def hours_for(rules: TravelRules, effort: int) -> int:
    """Of an unburdened walker, to the nearest."""
    an_hour = max(1, rules.miles * MILE // rules.hours)
    return (effort + an_hour // 2) // an_hour


def effort_of(rules: TravelRules, hours: int) -> int:
    return hours * rules.miles * MILE // rules.hours
