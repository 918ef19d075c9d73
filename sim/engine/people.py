"""Settlers arriving: named in the scenario, or rolled up with a starting kit."""

import attr

from sim import events
from sim.agents.newcomers import deterrent, pull, roads_are_open
from sim.core.dice import Dice, Purpose
from sim.core.units import WHOLE, Money
from sim.engine.folk import households, kin
from sim.engine.folk.names import Namer
from sim.engine.folk.turn import first_wants
from sim.events import reasons
from sim.rules.checks import total
from sim.scenario.model import limits
from sim.scenario.model.specs import SettlerSpec
from sim.world.catalogue import by_rarity
from sim.world.effects import read_camp, read_settler
from sim.world.goods import Item
from sim.world.people.settler import ABILITIES, Settler
from sim.world.places.place import Place
from sim.world.setup import new_settler


def welcome(place: Place, entries: tuple[SettlerSpec, ...], wave: str, cause: str) -> None:
    """`wave` is the origin of those who are rolled up. A name is its own origin."""
    to_come = place.world.scenario.newcomers
    names = [entry.name for entry in [*entries, *to_come] if entry.name]
    names += list(place.world.renamed)
    taken = dict.fromkeys(
        [name.casefold() for name in [*place.world.by_name, *place.world.gone, *names]]
    )
    first = len(place.world.by_name)
    group = 0
    rules, namer = place.content.households, None
    before = place.world.arrivals
    for entry in entries:
        host = place.world.places.get(entry.place or place.name, place)
        if not host.settled and entry.place:  # it has been given up
            host = place
        if entry.name:
            settler = new_settler(host, entry.name, f"settler:{entry.name.casefold()}")
            admit(host, settler, entry, entry.age, cause)
            continue
        group += 1
        if rules is not None:
            namer = namer or Namer(place.world, rules, names)
            admit_with_kin(host, entry, f"{wave}/{group}", cause, namer)
            continue
        for nth in range(entry.count):
            origin = f"{wave}/{group}/{nth + 1}"
            name = roll_name(place, Dice(place.world.seed, origin), taken)
            taken[name.casefold()] = None
            admit(host, new_settler(host, name, origin), entry, entry.age, cause)
    newcomers = [settler for settler in place.world.settlers() if settler.number > before]
    written = [*place.world.scenario.settlers, *to_come, *entries]
    kin.tie_as_written(place.world, written, [settler.name for settler in newcomers])
    kin.give_ages(place.world, newcomers)
    kin.gather_households(place.world, newcomers)
    for host in place.world.places.values():
        households.see_to_orphans(host)
        read_camp(host)
        host.council_on = min(host.council_on, place.day + 1)
    if place.day:
        first_wants(place.world, newcomers)
    count = len(place.world.by_name) - first
    if place.day and count:
        place.tell(events.PartyArrived(count=count, cause=cause))


def admit_with_kin(place: Place, entry: SettlerSpec, group: str, cause: str, namer: Namer) -> None:
    """Its `count` of people, who come alone or in families."""
    world, rules = place.world, place.content.households
    assert rules is not None
    nth = 0
    while nth < entry.count:
        dice = Dice(world.seed, f"{group}/{nth + 1}")
        settled = world.day >= world.content.year
        comers = kin.roll_company(rules, dice, namer, entry, entry.count - nth, settled)
        for comer in comers:
            nth += 1
            settler = new_settler(place, comer.name, f"{group}/{nth}")
            admit(place, settler, entry, comer.age, cause)
        kin.tie_company(world, comers)


def roll_name(place: Place, dice: Dice, taken: dict[str, None]) -> str:
    """A given name alone while that is clear, then with a family name, then with a number."""
    names = place.content.scenario.names
    dice.aim(0, Purpose("name"))
    tries = 0
    while True:
        tries += 1
        name = names.given[dice.below(len(names.given))]
        if tries > 2:
            name += " " + names.family[dice.below(len(names.family))]
        if tries > 12:
            name += f" {2 + dice.below(tries * tries)}"
        if name.casefold() not in taken:
            return name


def admit(place: Place, settler: Settler, entry: SettlerSpec, age: int | None, cause: str) -> None:
    settler.arrived, settler.player = place.day, entry.player
    if age is not None:
        kin.set_age(place.world, settler, age)
    rolled = not entry.name
    dice = settler.dice
    dice.aim(0, Purpose("birth"))  # who they are does not depend on when they come
    settler.abilities = dict.fromkeys(ABILITIES, 0)
    if rolled:
        roll_up(place, settler, entry)
    if settler.child:  # with no trade, order or kit, and of a count with nothing at all
        settler.trained, settler.reason = [], reasons.A_CHILD
        entry = attr.evolve(entry, job=None, makes=None, site=None, kit=False)
        entry = attr.evolve(entry, purse=Money(0), carries={}) if rolled else entry
    given = (entry.str_, entry.dex, entry.con, entry.int_, entry.wis, entry.cha, entry.acquiring)
    for ability, score in zip(ABILITIES, given, strict=True):
        if score is not None:
            settler.abilities[ability] = score
    if entry.trained is not None:
        settler.trained = list(dict.fromkeys(entry.trained))
    if entry.traits is not None:
        settler.traits = list(dict.fromkeys(entry.traits))
    place.world.arrivals += 1
    settler.number = place.world.arrivals
    settler.offstage = entry.offstage
    settler.order = entry.job or ""
    settler.order_makes = entry.makes or ""
    settler.order_site = entry.site or ""
    settler.challenges = list(dict.fromkeys(entry.challenges))
    read_settler(place.content, settler)
    place.settlers.append(settler)
    place.world.by_name[settler.name] = settler

    ledger = place.ledger
    if ledger.secret or place.secret:
        place.world.unseen.append(settler.name)
    purse = max(0, total(dice, place.content.rules.kit.purse)) if rolled else 0
    ledger.pay_in("world:start", settler, purse if entry.purse is None else entry.purse)
    for name, count in entry.carries.items():
        ledger.bring("world:start", settler, place.content.item(name), count)
    if rolled if entry.kit is None else entry.kit:
        for item, count in roll_kit(place, settler):
            ledger.bring("world:start", settler, item, count)
    if ledger.listening:
        arrived = events.Arrived(
            who=settler.name,
            cause=cause,
            player=settler.player,
            abilities=dict(settler.abilities),
            trained=list(settler.trained),
            traits=list(settler.traits),
            child=settler.child,
        )
        place.tell(arrived)
        if entry.note:
            place.tell(events.Noted(who=settler.name, note=entry.note, secret=entry.secret))


def roll_up(place: Place, settler: Settler, entry: SettlerSpec) -> None:
    rules, dice = place.content.rules.people, settler.dice
    for ability in ABILITIES:
        settler.abilities[ability] = rules.abilities[dice.below(len(rules.abilities))]
    trades, weights = place.content.trades, place.content.trade_weights
    if sum(weights):
        trade = trades[dice.weighted(weights)]
        notable = total(dice, rules.notable_ability)
        if entry.trained:
            trade = place.content.activities[entry.trained[0]]
        if dice.chance(rules.notable):
            settler.abilities[trade.ability] = notable
        if dice.chance(rules.trained):
            settler.trained = [trade.name]
    traits = place.content.scenario.traits
    names = list(traits)
    for _ in range(total(dice, rules.traits) if names else 0):
        name = names[dice.below(len(names))]
        clashes = [
            had for had in settler.traits
            if had == name or traits[had].opposite == name or traits[name].opposite == had
        ]  # fmt: skip
        if not clashes:
            settler.traits.append(name)


def roll_kit(place: Place, settler: Settler) -> list[tuple[Item, int]]:
    """Widespread things up to a value and a load, up to 1d3 Appropriate and up to 1d2-1 Rare."""
    rules, dice = place.content.rules.kit, settler.dice
    dice.aim(0, Purpose("kit"))
    picks = {"A": total(dice, rules.appropriate), "R": total(dice, rules.rare)}
    shelf = by_rarity(place.world, None)
    kit: list[tuple[Item, int]] = []
    value, load = int(rules.widespread_value), int(rules.widespread_load)
    candidates = [
        (food, rules.meals // food.meals) for food in place.content.foods if food.name in shelf["W"]
    ]
    candidates = candidates[-1:]
    for _ in range(4 if shelf["W"] else 0):
        item = place.content.item(shelf["W"][dice.below(len(shelf["W"]))])
        if item.lot == 1 and not item.meals and (item, 1) not in candidates:
            candidates.append((item, 1))
    for item, count in candidates:
        count = min(count, value // item.cost, load // item.load if item.load else count)
        value -= count * item.cost
        load -= count * item.load
        kit.append((item, count))
    tools = [place.content.activities[trade].tool for trade in settler.trained]
    for rarity, count in picks.items():
        chosen = [tool for tool in tools if tool is not None and tool.spec.rarity == rarity]
        for _ in range(2 * count if shelf[rarity] else 0):
            item = place.content.item(shelf[rarity][dice.below(len(shelf[rarity]))])
            if item.lot == 1 and item not in chosen:
                chosen.append(item)
        kit.extend([(item, 1) for item in chosen[: max(0, count)]])
    return kit


def word_spreads(place: Place) -> None:
    """Newcomers are drawn to food, roofs and a good name, while the roads are open."""
    rules = place.content.rules.arrivals
    if not place.settlers or not roads_are_open(place):
        return
    place.deterrent = deterrent(place)
    if place.deterrent:
        return
    dice = place.dice_for("arrivals")
    expected = total(dice, rules.count) * pull(place)
    count = min(expected // WHOLE + int(dice.chance(expected % WHOLE)), limits.SIDES)
    if rules.most:
        count = min(count, rules.most - len(place.world.by_name))
    if count > 0:
        welcome(place, (SettlerSpec(count=count),), f"word {place.day}", "word has spread")


def send_away(place: Place, settler: Settler, days: int, morning: int) -> None:
    """From that morning on. With 0 days, until the GM brings them back."""
    settler.away = True
    settler.back_on = morning + days if days else 0
    settler.job = place.work.resting[0]
    settler.since, settler.reason = 0, ""
    place.world.rescheduled.append(settler)
    read_camp(place)
    place.tell(events.WentAway(who=settler.name, days=days))


def come_back(place: Place, settler: Settler) -> None:
    settler.away = False
    settler.back_on = 0
    read_camp(place)
    place.tell(events.Returned(who=settler.name))
