"""Being born, coming of age, growing old and dying of it."""

from typing import Final

from sim import events
from sim.agents.larder import dreads_the_lean, food_is_low
from sim.core.dice import Dice, Purpose
from sim.core.units import WHOLE
from sim.engine import health
from sim.engine.folk import households, kin, ties, wishes
from sim.engine.folk.names import Namer, open_names
from sim.events import reasons, wants
from sim.rules.checks import total
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.ties import CHILD, FRIEND, PARENT, PARTNER, SAVED, SIBLING
from sim.world.effects import read_camp, read_settler
from sim.world.people.settler import ABILITIES, Settler
from sim.world.people.ties import (
    age_of,
    children_of,
    household_of,
    tied_to,
)
from sim.world.places.place import Place
from sim.world.setup import new_settler
from sim.world.world import World

BIRTH: Final = Purpose("birth")


def could_have_a_child(world: World, rules: HouseholdsSpec, one: Settler, other: Settler) -> bool:
    if one.player or other.player or one.due_on or other.due_on or other not in one.housemates:
        return False
    return max(age_of(world, one), age_of(world, other)) < rules.childless_at


def hope_for_a_child(place: Place, rules: HouseholdsSpec, one: Settler, other: Settler) -> None:
    """Nobody expects one in hunger or without a roof, and fewer do when either is near."""
    world = place.world
    if other.place != place.name or other.away or not could_have_a_child(world, rules, one, other):
        return
    if one.hunger or other.hunger or place.famine or not one.housed or food_is_low(place):
        return
    chance: int = rules.births
    for member in one.housemates:
        if member.child:
            if place.day - member.born_on < world.content.year:
                return
            chance = chance * rules.each_child // WHOLE
    if place.rationing or dreads_the_lean(place):
        chance //= 3
    if 10 * place.conditions.homeless > len(place.present):
        chance //= 2
    if wants.CHILD in (one.want, other.want):
        chance += chance // 2
    if one.dice.chance(chance):
        kin.expect(place, one, other, kin.term(world))


def give_birth(place: Place, rules: HouseholdsSpec, parent: Settler) -> None:
    """The other parent may be gone by now."""
    world = place.world
    other = parent.due_with
    parents = [parent, world.by_name[other]] if other in world.by_name else [parent]
    parent.due_on, parent.due_with = 0, ""
    origin = f"born {place.day}/{parent.number}"
    dice = Dice(world.seed, origin)
    dice.aim(0, Purpose("name"))
    name, namesake = name_for(world, rules, dice, parents)
    child = new_settler(place, name, origin)
    world.arrivals += 1
    world.births += 1
    child.number, child.arrived, child.born_on = world.arrivals, place.day, place.day
    child.child, child.reason = True, reasons.A_CHILD
    take_after(place, rules, child, parents)
    place.settlers.append(child)
    world.by_name[name] = child
    in_secret = place.secret or parent.name in world.unseen
    if in_secret:
        world.unseen.append(name)
    for each in parents:
        for sibling in children_of(world, each):
            if sibling is not child:
                secret = ties.is_secret(each, sibling, CHILD)
                ties.bind(child, sibling, SIBLING, place.day, "", secret)
        ties.bind(child, each, PARENT, place.day, "", False)
    if len(parents) == 1:
        child.ties[f"{PARENT}:{other}"] = child.ties[f"{PARENT}:{parent.name}"]
    households.move_in([child], parent)
    read_camp(place)
    if place.ledger.listening:
        born = events.Born(
            who=name,
            parents=[parent.name, other],
            abilities=dict(child.abilities),
            traits=list(child.traits),
            named_for=namesake,
            secret=in_secret,
        )
        place.tell(born)
    for each in parents:
        wishes.grant(world, each, wants.CHILD)


def name_for(
    world: World, rules: HouseholdsSpec, dice: Dice, parents: list[Settler]
) -> tuple[str, str]:
    """And whom it is for, if the parents have somebody to remember."""
    to_come = [entry.name for entry in world.scenario.newcomers if entry.name]
    namer = Namer(world, rules, [*to_come, *world.renamed])
    siblings = [name for parent in parents for name in tied_to(parent, CHILD)]
    kin = [*siblings, *[parent.name for parent in parents]]
    family = namer.family_of(open_names(world, kin))
    for name in world.in_order(sorted([each for each in world.gone if each not in world.unseen])):
        fate = world.gone[name]
        missed = fate.fate == "died" and is_missed(fate.ties, parents) and dice.below(2) == 0
        if missed and (namesake := namer.namesake(world.openly_called(name), family)):
            return namesake, name
    return namer.name(dice, family), ""


def is_missed(theirs: dict[str, str], parents: list[Settler]) -> bool:
    kinds = (CHILD, SIBLING, FRIEND, PARTNER, SAVED)
    return any(f"{kind}:{parent.name}" in theirs for parent in parents for kind in kinds)


def take_after(place: Place, rules: HouseholdsSpec, child: Settler, parents: list[Settler]) -> None:
    """Abilities are those that they will have when grown."""
    dice, scores = child.dice, place.content.rules.people.abilities
    dice.aim(0, BIRTH)
    for ability in ABILITIES:
        score = parents[dice.below(len(parents))].abilities[ability]
        score = max(min(scores), min(score, max(scores) + 1))  # a prodigy's child is only gifted
        own = scores[dice.below(len(scores))]
        child.abilities[ability] = score if dice.chance(rules.takes_after) else own
    traits = place.content.scenario.traits
    theirs = [name for each in parents for name in each.traits if dice.chance(rules.takes_after)]
    theirs += [list(traits)[dice.below(len(traits))]] if traits else []
    count = total(dice, place.content.rules.people.traits)
    for name in theirs:
        clash = any(had == name or ties.are_opposite(place, had, name) for had in child.traits)
        if not clash and len(child.traits) < count:
            child.traits.append(name)
    read_settler(place.content, child)


def come_of_age(place: Place, settler: Settler) -> None:
    """They have the trade that they longed for, or else one of whoever raised them."""
    world = place.world
    settler.child, settler.reason = False, ""
    elders = [each for each in household_of(settler) if not each.child and each is not settler]
    kind, trade = wants.parts(settler.want)
    if kind != wants.TRADE or trade not in place.content.activities:
        trades = [name for elder in elders for name in elder.trained[:1]]
        trade = trades[0] if trades else ""
    if settler.trained:
        trade = ""
    elif trade:
        settler.trained.append(trade)
    after = [elder.name for elder in elders if trade in elder.trained]
    settler.want, settler.wanted_on = "", 0
    read_settler(place.content, settler)
    households.set_up_house(household_of(settler))
    read_camp(place)
    place.tell(events.CameOfAge(who=settler.name, trade=trade, after=after[0] if after else ""))
    for elder in elders:
        wishes.grant(world, elder, f"{wants.RAISE}:{settler.name}")


def grow_older(place: Place, rules: HouseholdsSpec, settler: Settler, age: int) -> None:
    """For somebody of `old_at` or more. The risk doubles every so many years."""
    world = place.world
    if not kin.ages(world, rules, settler):
        return
    if not settler.old:
        kin.read_age(world, settler)
        place.tell(events.GrewOld(who=settler.name))
    doublings, years = divmod(age - rules.old_at, rules.doubles_every)
    yearly = rules.old_age * (1 << min(doublings, 20))
    yearly += yearly * years // rules.doubles_every
    struck = settler.dice.chance(yearly * rules.every // world.content.year)
    if struck and not health.spared(place, settler):
        health.die(place, settler, events.Died(who=settler.name, cause=reasons.OLD_AGE))
