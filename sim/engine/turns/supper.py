"""Supper, and the night's spoilage."""

from sim.core.dice import SPOILAGE, WORK, Dice
from sim.core.units import WHOLE
from sim.engine import store
from sim.rules.food import hunger_after, spoiled
from sim.world.goods import Account, Item
from sim.world.settler import Settler
from sim.world.setup import meals_in
from sim.world.world import World


def pool_food(world: World) -> None:
    """Under relief, when the store cannot feed those with nothing, the rest sell what is over
    a fair share of all the food in camp."""
    if not world.relief or world.store.meals >= len(world.present):
        return
    meals = world.store.meals
    empty_handed = 0
    for settler in world.present:
        meals += settler.meals
        if not settler.meals and settler.leftover < settler.appetite:
            empty_handed += 1
    if empty_handed <= world.store.meals:
        return
    share = max(1, meals // len(world.present))
    for settler in world.present:
        if not settler.player:
            for food in world.foods:
                spare = max(0, settler.meals - share) // food.meals
                store.sell(world, settler, food, min(spare, settler.staples[food.slot]))


def slaughter(world: World) -> None:
    """Animals are eaten before anybody goes without: the store's, then under relief anyone's."""
    if not world.animals or world.store.meals >= len(world.present):
        return
    short = len(world.present) - world.store.meals - sum([s.meals for s in world.present])
    owners: list[Account] = [world.store]
    owners.extend([settler for settler in world.present if world.relief and not settler.player])
    for animal in world.animals:
        killed = 0
        for owner in owners:
            while short > 0 and owner.count(animal):
                if isinstance(owner, Settler):
                    store.credit(world, owner, animal.cost)
                world.ledger.use(owner, "world:slaughtered", animal, 1)
                killed += 1
                for name, count in animal.spec.meat.items():
                    world.ledger.bring("world:slaughtered", world.store, world.item(name), count)
                short -= meals_in(world, animal.spec.meat)
        if killed:
            world.ledger.tell("slaughtered", {"item": animal.name, "count": killed})


def queue(world: World, settlers: list[Settler]) -> list[Settler]:
    """When the store will not go round, those with empty packs eat first, and of them those who
    get the food, so that they still can."""
    if world.store.meals >= len(settlers):
        return settlers
    turns: list[list[Settler]] = [[], [], []]
    for settler in settlers:
        turns[2 if settler.meals else 0 if settler.job.need is world.food_need else 1].append(
            settler
        )
    return turns[0] + turns[1] + turns[2]


def eat(world: World, settler: Settler) -> int:
    """Eat for the day that they had. Gives what they paid for it."""
    need = settler.appetite
    meal = need if settler.player else need * world.census.ration // 100
    paid = 0
    while settler.leftover < meal:
        food = next_food(world, settler)
        if food is None:
            break
        price = due = 0
        if settler.staples[food.slot]:
            world.ledger.serve(settler, settler, food)
        else:
            world.ledger.serve(world.store, settler, food)
            if not settler.player:
                due = food.cost
                wealth = settler.coin + settler.tally
                price = due if wealth >= due else max(0, wealth)
                store.charge(world, settler, price)
                paid += price
        settler.leftover += 100 * food.meals
        if world.ledger.listening:
            fields: dict[str, object] = {"who": settler.name, "item": food.name}
            if price < due:
                fields["relief"] = True
            world.ledger.tell("ate", fields)
    eaten = meal if meal < settler.leftover else settler.leftover
    settler.leftover -= eaten
    if (eaten < need or settler.hunger) and not settler.player:
        settler.hunger = hunger_after(world.rules.hunger, settler.hunger, need, eaten)
    if eaten < meal and world.ledger.listening:
        cause = "could not pay" if world.store.meals else "the store was empty"
        fields = {"who": settler.name, "cause": cause, "hunger": settler.hunger}
        world.ledger.tell("went_hungry", fields)
    return paid


def next_food(world: World, settler: Settler) -> Item | None:
    """The most perishable that is theirs, or that the store will let them have."""
    for food in world.foods:
        if settler.staples[food.slot]:
            return food
        if world.store.staples[food.slot] and (
            world.relief or settler.player or settler.coin + settler.tally >= food.cost
        ):
            return food
    return None


def spoil_pack(world: World, settler: Settler) -> None:
    rate = 0
    for food in world.foods:
        rate += settler.staples[food.slot] * food.spoils
    rate = rate * world.conditions.spoilage // 100
    # Most packs hold a little food that keeps, and one digit shows that none of it spoils tonight.
    if rate >= WHOLE:
        settler.dice.aim(world.day, SPOILAGE)
        spoil(world, settler, settler.dice, world.conditions.spoilage)
    elif settler.dice.risks(world.day, SPOILAGE, rate):
        odds = [settler.staples[food.slot] * food.spoils for food in world.foods]
        world.ledger.use(settler, "world:spoiled", world.foods[settler.dice.weighted(odds)], 1)
        if world.ledger.listening:
            world.ledger.tell("spoiled", {"who": settler.name, "account": settler.account})


def spoil_store(world: World) -> None:
    conditions = world.conditions
    world.dice.aim(world.day, WORK)
    spoil(world, world.store, world.dice, conditions.spoilage * conditions.store_spoilage // 100)


def spoil(world: World, account: Account, dice: Dice, pace: int) -> None:
    meals = account.meals
    for food in world.foods:
        if count := account.staples[food.slot]:
            lost = spoiled(dice, count, food.spoils * pace // 100)
            world.ledger.use(account, "world:spoiled", food, lost)
    if account.meals < meals and world.ledger.listening:
        fields: dict[str, object] = {"account": account.account}
        world.ledger.tell(
            "spoiled", {"who": account.name, **fields} if isinstance(account, Settler) else fields
        )
