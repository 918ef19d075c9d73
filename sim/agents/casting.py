"""Who takes each role in a matter, and which option the colony would choose."""

from typing import Final

from sim.core.dice import Dice
from sim.scenario.conditions import Condition
from sim.scenario.model.ties import CHILD
from sim.world.matters import Option, Scene
from sim.world.people.lots import Cast, holds_of
from sim.world.people.settler import Settler
from sim.world.places.place import Place

TRIES: Final = 60  # settlers tried for one role, so that a town is no dearer to cast than a camp


def can_be_cast(settler: Settler) -> bool:
    """What befalls one of a household can take the rest along, so all must be free for it."""
    if settler.player or settler.away or settler.offstage:
        return False
    return not (settler.housemates and any(each.offstage for each in settler.housemates))


def cast_for(place: Place, scene: Scene, given: Cast, dice: Dice, loosely: bool) -> Cast | None:
    """A settler for each role that is not `given`. Nobody is in two open matters at once.

    `loosely`, as for the GM, they may be, and of a role that nobody fits only ties and childhood
    must.
    """
    busy = [name for each in place.world.matters.values() for name in each.settlers().values()]
    free = [
        each for each in place.present if can_be_cast(each) and (loosely or each.name not in busy)
    ]
    roles = [(role, wants) for role, wants in scene.roles.items() if role not in given]
    if roles and not free:
        return None
    if not loosely:
        return fill(place, roles, dict(given), free, dice)
    eased = [(role, [each for each in wants if is_vital(each)]) for role, wants in roles]
    nearest = [
        role if any_fits(place, free, role[1]) else eased[nth] for nth, role in enumerate(roles)
    ]
    cast = fill(place, nearest, dict(given), free, dice)
    return fill(place, eased, dict(given), free, dice) if cast is None else cast


def any_fits(place: Place, free: list[Settler], wants: list[Condition]) -> bool:
    """Ties apart, which hang on the rest of the cast."""
    own = [each for each in wants if each.measure != "tie"]
    return any(fits(place, settler, {}, own) for settler in free)


def misfits(place: Place, scene: Scene, cast: Cast) -> dict[str, str]:
    """For each role whose settler does not fit it, the first condition that they fail."""
    unmet: dict[str, str] = {}
    for role, wants in scene.roles.items():
        for condition in wants:
            if role not in unmet and not holds_of(place, cast[role], cast, condition):
                unmet[role] = condition.text
    return unmet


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
