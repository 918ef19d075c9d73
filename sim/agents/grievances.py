"""What a settler has to complain of."""

from sim.agents.larder import dreads_the_lean
from sim.events import reasons
from sim.world.effects import exposure
from sim.world.people.settler import Settler
from sim.world.places.place import Place


def grievances_of(place: Place, settler: Settler) -> list[tuple[str, int]]:
    """Each with the discontent that it adds at a reckoning."""
    rules, census = place.content.rules.discontent, place.census
    grievances = []
    if settler.hunger:
        grievances.append((reasons.HUNGER, rules.hunger * settler.hunger // 200))
    for need in place.content.needs:
        if lack := settler.without.get(need.name, 0):
            grievances.append((need.lack, need.spec.discontent * lack // 100))
    if degrees := exposure(place, settler.housed):
        grievances.append((reasons.COLD, rules.cold * degrees))
    if dreads_the_lean(place):
        lacking = census.food_goal - 2 * census.food
        # By the square: a thin larder is a worry, and an empty one is a reason to run.
        dread = rules.dread * lacking * lacking // (census.food_goal * census.food_goal)
        grievances.append((reasons.DREAD, dread))
    if not settler.housed:
        grievances.append((reasons.NO_ROOF, rules.homeless))
    if settler.arrears:
        burden = rules.debt * settler.arrears // max(1, place.content.arrears_limit)
        grievances.append((reasons.DEBT, burden))
    if place.world.renown <= -20 and place.content.growth.shame:
        grievances.append(
            (reasons.ILL_NAME, -place.world.renown * place.content.growth.shame // 10)
        )
    return grievances
