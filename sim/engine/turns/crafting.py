"""A day at the bench: crafting, preserving, and their calamities."""

from sim.agents.choosing import materials_at_hand, pattern_for
from sim.core.dice import Dice
from sim.engine import store
from sim.engine.building import damage
from sim.rules.checks import saves, total
from sim.rules.crafting import Pattern, craft_day
from sim.world.goods import FINE, Item
from sim.world.jobs import Job
from sim.world.settler import Settler
from sim.world.world import World


def craft(
    world: World, settler: Settler, job: Job, dice: Dice, bonus: int, challenges: int
) -> tuple[Item, int]:
    """Buy what the day's checks use, and make what they make. Gives the item and how many."""
    activity, ledger = job.activity, world.ledger
    pattern = pattern_for(world, job, challenges)
    assert job.product is not None
    product = world.item(FINE + job.product.name) if pattern.quality else job.product
    trained = activity.name in settler.trained
    at_hand = materials_at_hand(world, settler, job)
    begun = settler.progress.pop(product.name, 0) if settler.progress else 0
    results, used, made, progress, ruined = craft_day(
        dice, world.checks, world.crafting, pattern, bonus, trained, at_hand, begun
    )
    if progress:
        settler.progress[product.name] = progress
    use_materials(world, settler, job, used)
    ledger.bring("world:bench", settler, product, made)
    if ledger.listening:
        fields: dict[str, object] = {"who": settler.name, "activity": activity.name}
        fields.update(item=product.name, dice=dice.seen, bonus=bonus, check=results[0])
        fields.update(count=made, used=used)
        if progress:
            fields.update(progress=progress, cost=product.cost)
        if challenges:
            fields.update(challenges=challenge_names(pattern), checks=results, ruined=ruined)
        ledger.tell(activity.event, fields)
    if ruined:
        face_calamity(world, settler, job, dice)
    elif made and world.rules.market.common_after:
        count_as_made(world, job.product, made)
    return product, made


def challenge_names(pattern: Pattern) -> list[str]:
    taken = {"untrained": pattern.untrained, "hourly": pattern.hourly, "quality": pattern.quality}
    return [name for name in taken if taken[name]]


def use_materials(world: World, settler: Settler, job: Job, worth: int) -> None:
    """Materials are cut a whole set at a time; what is over stays on the bench."""
    if settler.scraps:
        worth -= settler.scraps.pop(job.recipe_name, 0)
    sets = max(0, -(-worth // job.set_cost))
    if scraps := sets * job.set_cost - worth:
        settler.scraps[job.recipe_name] = scraps
    for item, count in job.inputs:
        short = max(0, sets * count - settler.count(item))
        if settler.player:
            world.ledger.move(world.store, settler, item, short)
        else:
            store.buy(world, settler, item, short)
    for item, count in job.inputs:
        world.ledger.use(settler, "world:bench", item, sets * count)


def face_calamity(world: World, settler: Settler, job: Job, dice: Dice) -> None:
    """After a ruin: a saving throw, or the workshop is damaged or the materials are polluted."""
    rules, ledger = world.crafting, world.ledger
    dice.seen = {}
    ability = settler.abilities[job.activity.ability]
    fields: dict[str, object] = {"who": settler.name, "dice": dice.seen, "bonus": ability}
    if saves(dice, world.checks, ability):
        ledger.tell("calamity_averted", fields)
        return
    if dice.below(2):
        item = job.inputs[0][0]
        count = min(world.store.count(item), -(-max(0, total(dice, rules.polluted)) // item.cost))
        ledger.use(world.store, "world:spoiled", item, count)
        ledger.tell("calamity", {**fields, "kind": "polluted", "item": item.name, "count": count})
        return
    for building in world.buildings.values():
        serves = building is job.building or job.activity.name in building.spec.checks
        if serves and building.working():
            ledger.tell("calamity", {**fields, "kind": "workshop", "building": building.name})
            damage(world, building, "a calamity at the bench")
            return
    days = max(0, total(dice, rules.bench_days))
    settler.bench_until = world.day + 1 + days
    ledger.tell("calamity", {**fields, "kind": "bench", "days": days})


def count_as_made(world: World, item: Item, count: int) -> None:
    colony = world.colony
    if item.name in colony.commoner or item.spec.rarity == "W":
        return
    made = colony.made[item.name] = colony.made.get(item.name, 0) + count
    if made >= world.rules.market.common_after * item.spec.lot:
        del colony.made[item.name]
        colony.commoner[item.name] = 1
        world.shelves.clear()
        for market in world.markets:
            market.shelves.clear()
        world.ledger.tell("became_commoner", {"item": item.name})
