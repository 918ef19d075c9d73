"""Whether people abroad think the colony worth the journey."""

from sim.agents.larder import food_goal, food_here, in_lean_season, lean_is_near
from sim.core.units import WHOLE
from sim.events import reasons
from sim.world.places.place import Place


def roads_are_open(home: Place) -> bool:
    return home.conditions.travel and not in_lean_season(home)


def deterrent(home: Place) -> str:
    """What keeps everybody away, if anything does."""
    rules, heads = home.content.rules.arrivals, len(home.settlers)
    if rules.most and len(home.world.by_name) >= rules.most:
        return reasons.FULL
    if not by_renown(home):
        return reasons.ILL_NAME
    if home.famine or home.food_days() < rules.food_days or 2 * food_here(home) < plenty_of(home):
        return reasons.HUNGER
    if lean_is_near(home) and 4 * home.food_days() * heads < 3 * food_goal(home):
        return reasons.HUNGER
    for need in home.content.needs:
        if need.deadly_after and (
            need.name in home.rationed or 2 * home.days_of(need) < need.reserve
        ):
            return need.lack
    return reasons.NO_ROOF if 10 * home.conditions.homeless > heads else ""


def by_renown(home: Place) -> int:
    return max(0, WHOLE + home.world.renown * home.content.growth.draws)


def pull(home: Place) -> int:
    """The share of the usual newcomers who come: by its renown, its stage and its larder."""
    share = by_renown(home)
    stage = home.content.scenario.stages.get(home.stage)
    if stage is not None:
        share = share * stage.draws // WHOLE
    plenty, food = plenty_of(home), food_here(home)
    return share * (2 * food - plenty) // plenty if food < plenty else share


def plenty_of(home: Place) -> int:
    """The meals in store that put nobody off."""
    return food_goal(home) * home.content.growth.larder // WHOLE
