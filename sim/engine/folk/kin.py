"""The ages and the kin with which people come."""

from typing import Final

import attr

from sim import events
from sim.core.dice import Dice, Purpose
from sim.engine.folk import households, ties
from sim.engine.folk.names import Namer
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.model.ties import CHILD, OF_OLD, PARENT, PARTNER, SIBLING
from sim.world.effects import read_camp, read_settler
from sim.world.people.settler import Settler
from sim.world.people.ties import age_of, has_tie, household_of, living_ties, tied_to
from sim.world.places.place import Place
from sim.world.world import World

AGE: Final = Purpose("age")
ALONE, COUPLE, FAMILY, LONE_PARENT, SIBLINGS, WITH_PARENT = range(6)


@attr.s(auto_attribs=True, eq=False, slots=True)
class Comer:
    """One of those who come together."""

    age: int
    kind: str = ""  # what they are to the first of them
    name: str = ""


def roll_company(
    rules: HouseholdsSpec, dice: Dice, namer: Namer, entry: SettlerSpec, most: int, settled: bool
) -> list[Comer]:
    """Up to `most` who come together. Those whom the scenario gives work or an age come alone.

    Nobody comes old until the colony is `settled`: its first year's risk is the land's.
    """
    dice.aim(0, Purpose("kin"))
    kin, adult = rules.kin, rules.adult_at
    weights = [kin.alone, kin.couple, kin.family, kin.lone_parent, kin.siblings, kin.with_parent]
    plain = entry.age is None and entry.job is None and entry.trained is None and not entry.player
    shape = dice.weighted(weights) if plain and most > 1 and any(weights) else ALONE
    age = adult_age(rules, dice) if entry.age is None else entry.age
    if settled and entry.age is None and shape in (ALONE, COUPLE) and dice.below(8) == 0:
        age = max(age, rules.eldest - 5 + dice.below(15))
    if shape in (FAMILY, LONE_PARENT):
        age = max(age, adult + 4 + dice.below(12))
    elif shape == WITH_PARENT:
        age = adult + dice.below(10)
    comers = [Comer(age)]
    near = max(adult, min(max(age, rules.eldest), age - 4 + dice.below(9)))
    if shape in (COUPLE, FAMILY):
        comers.append(Comer(near, PARTNER))
    elif shape == SIBLINGS:
        comers.append(Comer(near + int(near == age), SIBLING))
    elif shape == WITH_PARENT:
        elder = rules.old_at - 8 + dice.below(20 if settled else 7)
        comers.append(Comer(max(elder, age + adult), PARENT))
    if shape in (FAMILY, LONE_PARENT):
        years = min(adult - 1, min(age, near) - adult) - dice.below(4)
        for _ in range(1 + dice.weighted([5, 3, 1])):
            if years >= 0:
                comers.append(Comer(years, CHILD))
            years -= 2 + dice.below(3)
    comers = comers[:most]
    family = namer.family(dice) if len(comers) > 1 else ""
    for comer in comers:
        comer.name = namer.name(dice, family)
    return comers


def adult_age(rules: HouseholdsSpec, dice: Dice) -> int:
    span = max(0, rules.eldest - rules.adult_at) + 1
    return rules.adult_at + min(dice.below(span), dice.below(span))


def set_age(world: World, settler: Settler, years: int) -> None:
    """Their birthday is rolled."""
    settler.dice.aim(0, Purpose("birthday"))
    youngest = world.content.scenario.years_before(world.day, years)
    too_old = world.content.scenario.years_before(world.day, years + 1)
    days = world.day - youngest + settler.dice.below(max(1, youngest - too_old))
    if world.day == days:  # day 0 stands for no age
        days += 1 if too_old < -1 else -1
    settler.born_on = world.day - days or -1
    read_age(world, settler)


def read_age(world: World, settler: Settler) -> None:
    """Whether they are a child, or old. Without the part, an age is only a figure."""
    rules, age = world.content.households, age_of(world, settler)
    settler.child = rules is not None and 0 <= age < rules.adult_at and not settler.player
    settler.old = rules is not None and age >= rules.old_at and ages(world, rules, settler)
    if settler.child and (living_ties(world, settler, PARTNER) or tied_to(settler, CHILD)):
        settler.child = False  # whatever a change of the rules may say
    read_settler(world.content, settler)


def regroup(world: World, settlers: list[Settler]) -> None:
    """After their ages have changed."""
    for settler in settlers:
        households.set_up_house(household_of(settler))
        if settler.child:
            settler.job, settler.since = world.place_of(settler).work.resting[0], 0
            settler.order = settler.order_site = settler.order_makes = ""
            read_settler(world.content, settler)
            for name in tied_to(settler, PARENT):
                parent = world.by_name.get(name)
                if parent is not None and not ties.is_secret(settler, parent, PARENT):
                    households.go_to_parent(settler, parent)
    for place in world.places.values():
        read_camp(place)


def ages(world: World, rules: HouseholdsSpec, settler: Settler) -> bool:
    """A player's character does not, nor does one of a long-lived people."""
    came_at = world.content.scenario.age(settler.born_on, settler.arrived)
    return not settler.player and came_at < rules.ageless_at


def tie_company(world: World, comers: list[Comer]) -> None:
    """Once they have all been admitted. A couple may come with a child on the way."""
    first = world.by_name[comers[0].name]
    people = [world.by_name[comer.name] for comer in comers]
    for nth in range(1, len(comers)):
        came_with(world, first, people[nth], comers[nth].kind)
        for before in range(1, nth if comers[nth].kind == CHILD else 0):
            kind = CHILD if comers[before].kind == PARTNER else SIBLING
            came_with(world, people[before], people[nth], kind)
    households.set_up_house(people)
    rules = world.content.households
    if rules is not None and comers[1:] and comers[1].kind == PARTNER:
        first.dice.aim(0, Purpose("expecting"))
        young = max(comers[0].age, comers[1].age) < rules.childless_at and comers[-1].age > 1
        if young and first.dice.chance(rules.births * term(world) // rules.every // 2):
            expect(world.place_of(first), first, people[1], 1 + first.dice.below(term(world)))


def term(world: World) -> int:
    """The days for which a child is on the way."""
    return 3 * world.content.year // 4 + 1


def expect(place: Place, one: Settler, other: Settler, days: int) -> None:
    one.due_on, one.due_with = place.day + days, other.name
    place.tell(events.Expecting(who=one.name, partner=other.name, due=one.due_on))


def came_with(world: World, one: Settler, other: Settler, kind: str) -> None:
    ties.bind(one, other, kind, world.day, OF_OLD, False)
    if world.ledger.listening:
        tied = events.Tied(who=one.name, to=other.name, kind=kind, of_old=True)
        world.place_of(one).tell(tied)


def tie_as_written(world: World, entries: list[SettlerSpec], newcomers: list[str]) -> None:
    """The scenario's own ties, each as the later of its two people comes."""
    known = {name.casefold(): settler for name, settler in world.by_name.items()}
    for former, name in world.renamed.items():
        if name in world.by_name:
            known[former.casefold()] = world.by_name[name]
    expected = [entry.name.casefold() for entry in entries]
    for entry in {entry.name: entry for entry in entries if entry.ties}.values():
        one = known.get(entry.name.casefold())
        for name, kind in entry.ties.items():
            other = known.get(name.casefold())
            if one is None or (other is None and name.casefold() in expected):
                continue
            if one.name not in newcomers and (other is None or other.name not in newcomers):
                continue
            if other is None:
                fault = f"{one.name} has a tie to {name}, who is not in the colony."
            elif not (fault := ties.why_not(world, one, other, kind)):
                if not has_tie(one, kind, other.name):
                    came_with(world, one, other, kind)
                continue
            world.ledger.tell(events.CommandFailed(do="tie", reason=fault, note=""))


def gather_households(world: World, newcomers: list[Settler]) -> None:
    """Partners share a roof, and children go with a parent. After they have their ages."""
    for settler in newcomers:
        for partner in living_ties(world, settler, PARTNER):
            households.share_a_roof(settler, partner)
    for settler in newcomers:
        for each in [settler, *living_ties(world, settler, CHILD)]:
            for parent in living_ties(world, each, PARENT):
                households.go_to_parent(each, parent)


def give_ages(world: World, settlers: list[Settler]) -> None:
    """To those who have none, but for players' characters."""
    rules = world.content.households
    for settler in settlers:
        if rules is not None and not settler.born_on and not settler.player:
            give_age(world, rules, settler)
        read_age(world, settler)


def give_age(world: World, rules: HouseholdsSpec, settler: Settler) -> None:
    """One that fits their kin's. Their children get theirs first."""
    least = 0
    for child in living_ties(world, settler, CHILD):
        if not child.born_on and not child.player:
            give_age(world, rules, child)
        least = max(least, max(0, age_of(world, child)) + rules.adult_at + 1)
    dice = settler.dice
    dice.aim(0, AGE)
    age = adult_age(rules, dice)
    for kind in (SIBLING, PARTNER):
        for other in living_ties(world, settler, kind):
            if other.born_on:
                age = max(rules.adult_at, age_of(world, other) - 4 + dice.below(9))
    if living_ties(world, settler, PARENT):
        age = min(rules.adult_at + dice.below(6), oldest_for(world, rules, settler) - dice.below(4))
    if living_ties(world, settler, PARTNER):
        least = max(least, rules.adult_at)
    set_age(world, settler, max(age, least))


def oldest_for(world: World, rules: HouseholdsSpec, settler: Settler) -> int:
    """The most that the ages of their forebears allow."""
    most = 10 * rules.ageless_at
    for parent in living_ties(world, settler, PARENT):
        theirs = age_of(world, parent) if parent.born_on else oldest_for(world, rules, parent)
        most = min(most, theirs - rules.adult_at)
    return most
