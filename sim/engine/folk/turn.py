"""Each evening: births and birthdays, and a turn of life for those whose day it is."""

from typing import Final

from sim.agents.wanting import choose_want
from sim.core.dice import Purpose
from sim.engine import health
from sim.engine.folk import company, courting, households, life, purse, pursuits, wishes
from sim.engine.folk.ties import is_grown
from sim.events import wants
from sim.scenario.model.households import HouseholdsSpec
from sim.scenario.model.ties import PARTNER
from sim.world.people.settler import Settler
from sim.world.people.ties import age_of
from sim.world.places.place import Place
from sim.world.world import World

LIFE: Final = Purpose("life")
PRESSING: Final = (wants.REPAY, wants.DEBT, wants.STONE)


def live(place: Place, rules: HouseholdsSpec) -> None:
    """For somebody who is away, all of it waits."""
    day, every = place.day, rules.every
    nearly_grown = day - (rules.adult_at - 1) * place.content.year
    for settler in place.present:
        if settler.child and settler.born_on <= nearly_grown and is_grown(place.world, settler):
            life.come_of_age(place, settler)
        elif 0 < settler.due_on <= day:
            life.give_birth(place, rules, settler)
    # Each has one turn in every so many days, though not always on the same one of them.
    today = (day + 11 * (day // every)) % every
    for settler in [each for each in place.present if each.number % every == today]:
        if not settler.player and not settler.gone:
            take_turn(place, rules, settler)


def take_turn(place: Place, rules: HouseholdsSpec, settler: Settler) -> None:
    world = place.world
    settler.dice.aim(place.day, LIFE)
    if settler.child:
        households.mind(place, settler)
        company.play(place, rules.ties, settler)
        if not settler.want:
            find_a_want(place, rules, settler)
        return
    age = age_of(world, settler)
    if age >= rules.old_at:
        life.grow_older(place, rules, settler, age)
        if settler.gone:
            health.close_ranks(place)
            return
    if settler.housemates:
        see_to_home(place, rules, settler)
    company.keep_company(place, rules.ties, settler)
    if settler.owes:
        purse.see_to_debts(place, rules.ties, settler)
    elif 2 * settler.arrears > place.content.arrears_limit and place.settled:
        purse.borrow(place, settler, settler.arrears, f"to clear the arrears of {settler.name}")
    if settler.want:
        pursuits.pursue(place, rules, settler)
    if not settler.want or (settler.shaken and wants.parts(settler.want)[0] not in PRESSING):
        find_a_want(place, rules, settler)
    settler.shaken = False


def see_to_home(place: Place, rules: HouseholdsSpec, settler: Settler) -> None:
    """A couple has one turn, which is that of the first of them to have come."""
    for other in settler.housemates:
        if other.number > settler.number and f"{PARTNER}:{other.name}" in settler.ties:
            if place.settled:
                life.hope_for_a_child(place, rules, settler, other)
                courting.weigh_match(place, rules, settler, other)
            return


def find_a_want(place: Place, rules: HouseholdsSpec, settler: Settler) -> None:
    """Only what presses takes the place of one that they have."""
    want = choose_want(place, rules, settler)
    if want and (not settler.want or wants.parts(want)[0] in PRESSING):
        wishes.take_up(place.world, settler, want)


def first_wants(world: World, settlers: list[Settler]) -> None:
    """For those who have just come, or whom the part has just reached."""
    rules = world.content.households
    for settler in settlers:
        if rules is not None and not (settler.want or settler.player or settler.away):
            settler.dice.aim(world.day, Purpose("first want"))
            find_a_want(world.place_of(settler), rules, settler)
