"""The numbers of the part `households`. scenarios/parts/households.toml says what each is."""

from typing import Final

import attrs

from sim.core.frozen import frozen
from sim.core.units import Money, Percent

ADULT_AT: Final = 18  # where there are ages, but not the part


@frozen(kw_only=True)
class KinSpec:
    """What rolled settlers come as, by weight."""

    alone: int
    couple: int
    family: int
    lone_parent: int
    siblings: int
    with_parent: int


@frozen(kw_only=True)
class TieRules:
    courts: Percent
    parts: Percent
    befriends: Percent
    quarrels: Percent
    makes_peace: Percent
    friends: int
    rivals: int
    nursing: int
    follows: Percent
    mourning_days: int
    grief: int
    company: int
    loan_days: int
    keepsake: Money


@frozen(kw_only=True)
class HouseholdsSpec:
    every: int
    adult_at: int
    eldest: int
    childless_at: int
    old_at: int
    ageless_at: int
    old_age: Percent
    doubles_every: int
    frail: int
    child_meal: Percent
    births: Percent
    each_child: Percent
    takes_after: Percent
    kin: KinSpec
    ties: TieRules
    wants: dict[str, int] = attrs.Factory(dict)
    names: tuple[str, ...] = ()
