"""Supper, and the night's spoilage."""

from sim import events
from sim.core.dice import SPOILAGE, WORK, Dice
from sim.core.units import WHOLE
from sim.engine import store
from sim.engine.folk.care import share_food
from sim.rules.food import hunger_after, spoiled
from sim.world.goods import Account, Item
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand
from sim.world.places.place import Place


def pool_food(place: Place) -> None:
    """Under relief, when the store cannot feed those with nothing, the rest sell what is over
    a fair share of all the food in camp."""
    if not place.content.relief or place.store.meals >= len(place.present):
        return
    meals = place.store.meals
    empty_handed = 0
    for settler in place.present:
        meals += settler.meals
        if not settler.meals and settler.leftover < settler.appetite:
            empty_handed += 1
    if empty_handed <= place.store.meals:
        return
    share = max(1, meals // len(place.present))
    for settler in place.present:
        if not settler.player:
            for food in place.content.foods:
                spare = max(0, settler.meals - share) // food.meals
                store.sell(place, settler, food, min(spare, settler.staples[food.slot]))


def slaughter(place: Place) -> None:
    """Animals are eaten before anybody goes without: the store's, then under relief anyone's."""
    if not place.content.animals or place.store.meals >= len(place.present):
        return
    short = len(place.present) - place.store.meals - sum([s.meals for s in place.present])
    owners: list[Account] = [place.store]
    owners.extend(
        [settler for settler in place.present if place.content.relief and not settler.player]
    )
    for animal in place.content.animals:
        killed = 0
        for owner in owners:
            while short > 0 and owner.count(animal):
                if isinstance(owner, Settler):
                    store.credit(place, owner, animal.cost)
                place.ledger.use(owner, "world:slaughtered", animal, 1)
                killed += 1
                for name, count in animal.spec.meat.items():
                    place.ledger.bring(
                        "world:slaughtered", place.store, place.content.item(name), count
                    )
                short -= place.content.meals_in(animal.spec.meat)
        if killed:
            place.tell(events.Slaughtered(item=animal.name, count=killed))


def queue(place: Place, settlers: list[Settler]) -> list[Settler]:
    """When the store will not go round, those with empty packs eat first, and of them children
    and those who get the food, so that they still can."""
    if place.store.meals >= len(settlers):
        return settlers
    turns: list[list[Settler]] = [[], [], []]
    for settler in settlers:
        first = settler.child or settler.job.need is place.work.food
        turns[2 if settler.meals else 0 if first else 1].append(settler)
    return turns[0] + turns[1] + turns[2]


def eat(place: Place, settler: Settler) -> int:
    """Eat for the day that they had. Gives what they paid for it."""
    need = settler.appetite
    meal = need if settler.player else need * place.census.ration // 100
    paid = 0
    while settler.leftover < meal:
        if not place.settled:
            pass_food(place, settler)
        food = next_food(place, settler)
        if food is None:
            if (settler.ties or settler.housemates) and share_food(place, settler):
                continue
            break
        price = due = 0
        if settler.staples[food.slot]:
            place.ledger.serve(settler, settler, food)
        else:
            place.ledger.serve(place.store, settler, food)
            if not settler.player:
                due = food.cost
                payer = provider(place, settler, due) if settler.housemates else settler
                wealth = payer.coin + payer.tally
                price = due if wealth >= due else max(0, wealth)
                store.charge(place, payer, price)
                paid += price if payer is settler else 0
        settler.leftover += 100 * food.meals
        if place.ledger.listening:
            place.tell(events.Ate(who=settler.name, item=food.name, relief=price < due))
    eaten = meal if meal < settler.leftover else settler.leftover
    settler.leftover -= eaten
    if eaten < need or settler.hunger:
        settler.hunger = hunger_after(place.content.rules.hunger, settler.hunger, need, eaten)
    if eaten < meal and place.ledger.listening:
        cause = "could not pay" if place.store.meals else "the store was empty"
        cause = cause if place.settled else "the packs were empty"
        place.tell(events.WentHungry(who=settler.name, cause=cause, hunger=settler.hunger))
    return paid


def pass_food(party: Place, settler: Settler) -> None:
    """Hand them a unit of the party's most perishable food, unless they have some of it."""
    for food in party.content.foods:
        if not settler.staples[food.slot]:
            store.borrow(party, settler, food, 1)
        if settler.staples[food.slot]:
            return


def eat_away(place: Place, settler: Settler) -> None:
    """Somebody who is away eats from their pack while it lasts, and then fends for themselves."""
    meal = place.content.player_meal if settler.player else place.content.work_meal
    meal = place.content.child_meal if settler.child else meal
    for food in place.content.foods:
        while settler.leftover < meal and settler.staples[food.slot]:
            place.ledger.serve(settler, settler, food)
            settler.leftover += 100 * food.meals
            if place.ledger.listening:
                place.tell(events.Ate(who=settler.name, item=food.name))
    settler.leftover = max(0, settler.leftover - meal)
    if settler.meals:
        spoil_pack(place, settler)


def next_food(place: Place, settler: Settler) -> Item | None:
    """The most perishable that is theirs, or that the store will let them have."""
    for food in place.content.foods:
        if settler.staples[food.slot]:
            return food
        if place.store.staples[food.slot] and (
            place.content.relief
            or settler.player
            or settler.child
            or provider(place, settler, food.cost).wealth() >= food.cost
        ):
            return food
    return None


def provider(place: Place, settler: Settler, price: int) -> Settler:
    """Who pays for their food: they, if they can, or else the richest of their household."""
    payer = settler
    if settler.coin + settler.tally < price:
        for member in settler.housemates:
            if member.wealth() > payer.wealth() and not member.player and at_hand(place, member):
                payer = member
    return payer


def spoil_pack(place: Place, settler: Settler) -> None:
    rate = 0
    for food in place.content.foods:
        rate += settler.staples[food.slot] * food.spoils
    rate = rate * place.conditions.spoilage // 100
    # Most packs hold a little food that keeps, and one digit shows that none of it spoils tonight.
    if rate >= WHOLE:
        settler.dice.aim(place.day, SPOILAGE)
        spoil(place, settler, settler.dice, place.conditions.spoilage)
    elif settler.dice.risks(place.day, SPOILAGE, rate):
        odds = [settler.staples[food.slot] * food.spoils for food in place.content.foods]
        place.ledger.use(
            settler, "world:spoiled", place.content.foods[settler.dice.weighted(odds)], 1
        )
        if place.ledger.listening:
            place.tell(events.Spoiled(who=settler.name, account=settler.account))


def spoil_store(place: Place) -> None:
    conditions = place.conditions
    place.dice.aim(place.day, WORK)
    spoil(place, place.store, place.dice, conditions.spoilage * conditions.store_spoilage // 100)


def spoil(place: Place, account: Account, dice: Dice, pace: int) -> None:
    meals = account.meals
    for food in place.content.foods:
        if count := account.staples[food.slot]:
            lost = spoiled(dice, count, food.spoils * pace // 100)
            place.ledger.use(account, "world:spoiled", food, lost)
    if account.meals < meals and place.ledger.listening:
        who = account.name if isinstance(account, Settler) else ""
        place.tell(events.Spoiled(who=who, account=account.account))
