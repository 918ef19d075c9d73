"""What a settler has to complain of."""

from sim.agents.larder import days_to_prepare
from sim.world.conditions import exposure
from sim.world.settler import Settler
from sim.world.world import World


def grievances_of(world: World, settler: Settler) -> list[tuple[str, int]]:
    """Each with the discontent that it adds at a reckoning."""
    rules, census = world.rules.discontent, world.census
    grievances = []
    if settler.hunger:
        grievances.append(("hunger", rules.hunger * settler.hunger // 100))
    if degrees := exposure(world, settler.housed):
        grievances.append(("cold", rules.cold * degrees))
    lacking = census.food_goal - 2 * census.food
    if lacking > 0 and 0 < days_to_prepare(world) <= rules.dread_days:
        grievances.append(("fear of the lean season", rules.dread * lacking // census.food_goal))
    if not settler.housed:
        grievances.append(("no roof", rules.homeless))
    if settler.arrears:
        grievances.append(("debt", rules.debt * settler.arrears // max(1, world.arrears_limit)))
    return grievances
