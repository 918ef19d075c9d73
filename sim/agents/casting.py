"""Who takes each role in a matter, and which option the colony would choose."""

from typing import Final

from sim.core.dice import Dice
from sim.scenario.conditions import Condition
from sim.scenario.model.ties import CHILD
from sim.world.lots import Cast, holds_of
from sim.world.matters import Option, Scene
from sim.world.place import Place
from sim.world.settler import Settler

TRIES: Final = 60  # settlers tried for one role, so that a town is no dearer to cast than a camp


def can_be_cast(settler: Settler) -> bool:
    """What befalls one of a household can take the rest along, so all must be free for it."""
    if settler.player or settler.away or settler.offstage:
        return False
    return not (settler.housemates and any(each.offstage for each in settler.housemates))


def cast_for(place: Place, scene: Scene, given: Cast, dice: Dice, loosely: bool) -> Cast | None:
    """A settler for each role that is not `given`. Nobody is in two open matters at once.

    `loosely`, as for the GM, only ties and childhood must fit.
    """
    busy = [name for each in place.world.matters.values() for name in each.settlers().values()]
    free = [
        each for each in place.present if can_be_cast(each) and (loosely or each.name not in busy)
    ]
    roles = [(role, wants) for role, wants in scene.roles.items() if role not in given]
    if loosely:
        roles = [(role, [each for each in wants if is_vital(each)]) for role, wants in roles]
    if roles and not free:
        return None
    return fill(place, roles, dict(given), free, dice)


def is_vital(condition: Condition) -> bool:
    return condition.measure == "tie" or condition.subject == CHILD


def fill(
    place: Place,
    roles: list[tuple[str, list[Condition]]],
    cast: Cast,
    free: list[Settler],
    dice: Dice,
) -> Cast | None:
    if not roles:
        return cast
    role, wants = roles[0]
    taken = set(cast.values())
    able = [each for each in free if each not in taken and fits(place, each, cast, wants)]
    # Another choice helps only if a later role is tied to this one.
    tied = any(each.subject.endswith(f":{role}") for _, later in roles[1:] for each in later)
    for _ in range(min(len(able), TRIES if tied else 1)):
        chosen = able.pop(dice.below(len(able)))
        found = fill(place, roles[1:], cast | {role: chosen}, free, dice)
        if found is not None:
            return found
    return None


def fits(place: Place, settler: Settler, cast: Cast, wants: list[Condition]) -> bool:
    """Children and the laid-up are cast only where they are asked for."""
    if settler.child or settler.ailment:
        asked = [each.subject for each in wants if each.measure == "lot" and each.least]
        if (settler.child and CHILD not in asked) or (settler.ailment and "ill" not in asked):
            return False
    return all(holds_of(place, settler, cast, condition) for condition in wants)


def weights_of(place: Place, judge: Settler | None, cast: Cast, options: list[Option]) -> list[int]:
    """They go by who decides and how things stand. If none has any weight, the first is taken."""
    weights = []
    for option in options:
        leaning = [n for each, n in option.favoured if holds_of(place, judge, cast, each)]
        weights.append(max(0, option.spec.weight + sum(leaning)))
    if not sum(weights):
        weights[0] = 1
    return weights
