"""Exact chances by brute force, and from icepool."""

from collections import Counter
from fractions import Fraction

from sim.core.dice import RealDice
from sim.core.errors import OutOfDice


def exactly(rule, faces=()):
    """The chance of each outcome, by trying every face of each die that the rule asks for."""
    try:
        return Counter({rule(RealDice(faces)): Fraction(1)})
    except OutOfDice as wanted:
        sides, chances = wanted.sides, Counter()
    for face in range(1, sides + 1):
        chances.update({k: p / sides for k, p in exactly(rule, (*faces, face)).items()})
    return chances


def chances_of(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}
