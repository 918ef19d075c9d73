"""A day at the bench: crafting, preserving, and their calamities."""

from sim import events
from sim.agents.choosing import materials_at_hand, pattern_for
from sim.core.dice import Dice
from sim.engine import store
from sim.engine.building import damage
from sim.rules.checks import saves, total
from sim.rules.crafting import Pattern, craft_day
from sim.world.entries import Recipe
from sim.world.goods import FINE, Item
from sim.world.people.settler import Settler
from sim.world.places.jobs import Job
from sim.world.places.place import Place
from sim.world.world import World


def craft(
    place: Place, settler: Settler, job: Job, dice: Dice, bonus: int, challenges: int
) -> tuple[Item, int]:
    """Buy what the day's checks use, and make what they make. Gives the item and how many."""
    activity, recipe, ledger = job.activity, job.recipe, place.ledger
    assert recipe is not None
    pattern = pattern_for(place.content, recipe, challenges)
    product = place.content.item(FINE + recipe.product.name) if pattern.quality else recipe.product
    trained = activity.name in settler.trained
    at_hand = materials_at_hand(place, settler, recipe)
    begun = settler.progress.pop(product.name, 0) if settler.progress else 0
    results, used, made, progress, ruined = craft_day(
        dice, place.content.checks, place.content.crafting, pattern, bonus, trained, at_hand, begun
    )
    if progress:
        settler.progress[product.name] = progress
    use_materials(place, settler, recipe, used)
    ledger.bring("world:bench", settler, product, made)
    if ledger.listening:
        crafted = events.Crafted(
            event=activity.event,
            who=settler.name,
            activity=activity.name,
            item=product.name,
            dice=dice.seen,
            bonus=bonus,
            check=results[0],
            count=made,
            used=used,
            progress=progress,
            cost=product.cost if progress else 0,
        )
        if challenges:
            crafted.challenges = challenge_names(pattern)
            crafted.checks = results
            crafted.ruined = ruined
        place.tell(crafted)
    if ruined:
        face_calamity(place, settler, job, recipe, dice)
    elif made and place.content.rules.market.common_after:
        count_as_made(place.world, recipe.product, made)
    return product, made


def challenge_names(pattern: Pattern) -> list[str]:
    taken = {"untrained": pattern.untrained, "hourly": pattern.hourly, "quality": pattern.quality}
    return [name for name in taken if taken[name]]


def use_materials(place: Place, settler: Settler, recipe: Recipe, worth: int) -> None:
    """Materials are cut a whole set at a time; what is over stays on the bench."""
    if settler.scraps:
        worth -= settler.scraps.pop(recipe.name, 0)
    sets = max(0, -(-worth // recipe.set_cost))
    if scraps := sets * recipe.set_cost - worth:
        settler.scraps[recipe.name] = scraps
    for item, count in recipe.inputs:
        short = sets * count - settler.count(item)
        if short <= 0:
            continue
        if not place.settled:
            store.borrow(place, settler, item, short)
        elif settler.player:
            place.ledger.move(place.store, settler, item, short)
        else:
            store.buy(place, settler, item, short)
    for item, count in recipe.inputs:
        place.ledger.use(settler, "world:bench", item, sets * count)


def face_calamity(place: Place, settler: Settler, job: Job, recipe: Recipe, dice: Dice) -> None:
    """After a ruin: a saving throw, or the workshop is damaged or the materials are polluted."""
    rules, ledger = place.content.crafting, place.ledger
    dice.seen = {}
    ability = settler.abilities[job.activity.ability]
    if saves(dice, place.content.checks, ability):
        place.tell(events.CalamityAverted(who=settler.name, dice=dice.seen, bonus=ability))
        return
    calamity = events.Calamity(who=settler.name, dice=dice.seen, bonus=ability, kind="bench")
    if dice.below(2):
        item = recipe.inputs[0][0]
        count = min(place.store.count(item), -(-max(0, total(dice, rules.polluted)) // item.cost))
        ledger.use(place.store, "world:spoiled", item, count)
        calamity.kind, calamity.item, calamity.count = "polluted", item.name, count
        place.tell(calamity)
        return
    for building in place.buildings.values():
        serves = building is job.building or job.activity.name in building.spec.checks
        if serves and building.working():
            calamity.kind, calamity.building = "workshop", building.name
            place.tell(calamity)
            damage(place, building, "a calamity at the bench")
            return
    calamity.days = days = max(0, total(dice, rules.bench_days))
    settler.bench_until = place.day + 1 + days
    place.tell(calamity)


def count_as_made(world: World, item: Item, count: int) -> None:
    if item.name in world.commoner or item.spec.rarity == "W":
        return
    made = world.made[item.name] = world.made.get(item.name, 0) + count
    if made >= world.content.rules.market.common_after * item.lot:
        del world.made[item.name]
        world.commoner[item.name] = 1
        world.catalogue.clear()
        for market in world.markets():
            market.catalogue.clear()
        world.ledger.tell(events.BecameCommoner(item=item.name))
