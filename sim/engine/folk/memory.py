"""What settlers remember of the players' characters. Nobody remembers what was done in secret."""

from typing import Final

from sim import events
from sim.core.money import format_money
from sim.engine.folk import ties
from sim.scenario.model.ties import FRIEND, RIVAL, SAVIOUR
from sim.world.goods import Account, Item
from sim.world.people.settler import Settler
from sim.world.people.ties import has_tie, read_memory
from sim.world.places.jobs import Job
from sim.world.places.place import Place
from sim.world.world import World

KEPT: Final = 6  # memories; the oldest goes first
WITNESSES: Final = 3  # of what is done for or to a whole place
SMALL, GREAT, LIFE = 1, 2, 3  # how much a deed counts


def is_noticed(world: World, doer: Account | None) -> bool:
    if world.content.households is None or world.ledger.secret:
        return False
    return isinstance(doer, Settler) and doer.player


def remember(world: World, settler: Settler, doer: Settler, deed: str, weight: int) -> None:
    """`weight` is below 0 for a wrong. A great deed makes a tie, and so do small ones on two days.

    It takes a kindness to end a grudge, and another to make a friend. While a killing is
    remembered, only a life saved makes up for it.
    """
    if settler.player or settler is doer:
        return
    sign, memories = "+" if weight > 0 else "-", settler.memories
    kept = sorted([read_memory(key) for key in memories])
    again = False
    for day, nth, by in kept:
        earlier = memories[f"{day} {nth} {by}"]
        if day == world.day and earlier == sign + deed:
            return
        again = again or (day < world.day and by == doer.name and earlier[0] == sign)
    memories[f"{world.day} {kept[-1][1] + 1 if kept else 1} {doer.name}"] = sign + deed
    for day, nth, by in kept[: max(0, len(memories) - KEPT)]:
        del memories[f"{day} {nth} {by}"]
    told = events.Remembered(who=settler.name, by=doer.name, deed=deed, kind=weight > 0)
    world.place_of(settler).tell(told)
    if abs(weight) == SMALL and not again:
        return
    if weight > 0 and has_tie(settler, RIVAL, doer.name):
        killing = f"-{doer.name} killed "
        if weight < LIFE and any(each.startswith(killing) for each in memories.values()):
            return
        ties.untie(world, settler, doer, RIVAL, deed)
        if weight < LIFE:
            return
    kind = RIVAL if weight < 0 else SAVIOUR if weight == LIFE else FRIEND
    if not has_tie(settler, kind, doer.name):
        ties.tie(world, settler, doer, kind, deed)
        settler.shaken = settler.shaken or kind == SAVIOUR


def after_handing(
    place: Place,
    giver: Account,
    taker: Account,
    goods: list[tuple[Item, int]],
    coin: int,
    taken: bool,
) -> None:
    """Between a player's character and a settler or the store. Only what is `taken` is a wrong."""
    world = place.world
    worth = coin + sum([item.cost * count for item, count in goods])
    meals = sum([item.meals * count for item, count in goods])
    great = worth >= 3 * max(1, place.content.budget)
    what = in_words(place, goods, coin)
    if not what:
        return
    if not taken and is_noticed(world, giver) and isinstance(giver, Settler):
        if isinstance(taker, Settler):
            starving = meals > 0 and is_starving(place, taker)
            deed = f"{giver.name} gave {taker.name} {what}"
            deed += " in a time of hunger" if starving else ""
            remember(world, taker, giver, deed, LIFE if starving else GREAT if great else SMALL)
        elif taker is place.store and (great or meals >= len(place.present)):
            for each in witnesses(place):
                starving = is_starving(place, each) and meals >= len(place.present)
                deed = f"{giver.name} brought {what} to the store"
                deed += " in a time of hunger" if starving else ""
                remember(world, each, giver, deed, LIFE if starving else SMALL)
    elif taken and is_noticed(world, taker) and isinstance(taker, Settler):
        if isinstance(giver, Settler):
            deed = f"{taker.name} took {what} from {giver.name}"
            remember(world, giver, taker, deed, -GREAT if great or giver.hunger else -SMALL)
        elif giver is place.store and meals and (place.famine or place.rationing):
            for each in witnesses(place):
                deed = f"{taker.name} took {what} from the store while people went short"
                remember(world, each, taker, deed, -GREAT if each.hunger else -SMALL)


def is_starving(place: Place, settler: Settler) -> bool:
    return settler.hunger >= 100 * place.content.rules.hunger.famine_after


def witnesses(place: Place) -> list[Settler]:
    """The hungriest adults, and of them those who have been there longest."""
    adults = [each for each in place.present if not (each.child or each.player)]
    return sorted(adults, key=lambda each: -each.hunger)[:WITNESSES]


def in_words(place: Place, goods: list[tuple[Item, int]], coin: int) -> str:
    """The thing of most worth, as in "an axe" or "rations", and the money."""
    things = []
    held = [(item, count) for item, count in goods if count]
    if held:
        item, count = max(held, key=lambda pair: pair[0].cost * pair[1])
        name = item.name
        bare = item.meals > 0 or item.lot > 1 or name.endswith("s")
        one = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
        things.append(name if bare else one if count == 1 else f"more than one {name}")
    if coin:
        things.append(format_money(coin, place.content.scenario.coins))
    return " and ".join(things)


def after_work(place: Place, doer: Settler, job: Job) -> None:
    """Those who were at the same job remember a hand that was lent."""
    if is_noticed(place.world, doer):
        mates = [each for each in place.present if each.job is job and not each.player]
        building = job.building if job.recipe is None else None
        did = f"worked on the {building.name}" if building else job.activity.spec.past or "worked"
        for mate in mates[:WITNESSES]:
            remember(place.world, mate, doer, f"{doer.name} {did} alongside {mate.name}", SMALL)


def doer_in(world: World, cause: str) -> Settler | None:
    """The player's character whom a cause such as "by Kael" names."""
    for settler in world.settlers():
        if cause.casefold() == f"by {settler.name}".casefold() and is_noticed(world, settler):
            return settler
    return None
