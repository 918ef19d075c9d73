"""Whether a load is worth the trip, who goes, and how much they can carry."""

from typing import Final

import attr

from sim.agents.supply import Cargo, Goods, cargo_for, needed_goods, weight_of, what_fits, worth_of
from sim.core.units import WHOLE
from sim.events import wants
from sim.rules.needs import units_for
from sim.rules.travel import MILE, burdened, days_for, days_march, light_load
from sim.world.content import Content
from sim.world.effects import effects_in_force, use_under
from sim.world.entities import PARTY
from sim.world.entries import LABOUR
from sim.world.goods import Item
from sim.world.people.settler import Settler
from sim.world.people.ties import at_hand
from sim.world.places.place import Place

# The errands on which the colony sends a party.
PORTERS: Final = "porters"
SETTLING: Final = "settling"  # they stay where they are bound


class Bearers:
    """People and animals on a way of so much effort, and what they could take along it."""

    def __init__(self, place: Place, effort: int) -> None:
        self.place, self.effort = place, effort
        self.people: list[Settler] = []
        self.animals: Goods = []  # the colony's, with its carts
        self.light = 0  # the load that does not slow them
        self.load = 0  # of their own things
        self.miles: int = place.content.rules.travel.miles
        self.appetite = 0  # hundredths of a meal a day
        self.meals = 0  # in their own packs
        # Under the load that moves most in a day:
        self.room = 0
        self.days = 0
        self.round_trip = 0

    def add(self, settler: Settler) -> None:
        content = self.place.content
        self.people.append(settler)
        if not settler.ailment and not settler.child:
            self.light += light_load(content.rules.load, settler.abilities["str"])
        self.appetite += content.child_meal if settler.child else content.work_meal
        self.meals += settler.meals
        for item, count in content.held(settler):
            self.count_in(item, count)
        self.choose_burden()

    def add_animal(self, item: Item, count: int) -> None:
        self.animals.append((item, count))
        self.count_in(item, count)
        self.choose_burden()

    def count_in(self, item: Item, count: int) -> None:
        spec = item.spec
        self.load += item.load * count
        self.light += item.carries * count
        self.appetite += spec.eats * count // 10_000
        self.miles = min(self.miles, spec.miles or self.miles)

    def choose_burden(self) -> None:
        """A heavier load goes slower, but a day's march may be more than the way needs."""
        rules = self.place.content.rules
        self.room = 0
        self.days = unladen = self.days_under(burdened(rules.travel, self.load, self.light))
        self.round_trip = 2 * unladen
        for per_cent in sorted(rules.travel.burdens):
            room = self.light * per_cent // 100 - self.load
            days = self.days_under(rules.travel.burdens[per_cent])
            bearable = per_cent * WHOLE <= 100 * rules.outposts.heaviest
            if bearable and room * self.round_trip > self.room * (days + unladen):
                self.room, self.days, self.round_trip = room, days, days + unladen

    def load_to_the_limit(self) -> None:
        """For people who go only once."""
        rules = self.place.content.rules
        heaviest = self.light * rules.outposts.heaviest // WHOLE
        self.room = max(0, heaviest - self.load)
        self.days = self.days_under(burdened(rules.travel, self.load + self.room, self.light))

    def days_under(self, share: int) -> int:
        march = days_march(self.miles, [share, self.place.conditions.pace])
        return max(1, days_for(self.effort, max(MILE, march)))

    def road_meals(self) -> int:
        """What they need from the store for the way, and for a storm on it."""
        days = self.days + self.place.content.rules.outposts.spare_days
        return max(0, -(-days * self.appetite // 100) - self.meals)

    def road_needs(self, days: int) -> Goods:
        """Their water, air and the like for so many days, and for a storm."""
        place, goods = self.place, []
        days += place.content.rules.outposts.spare_days
        for need in place.content.needs:
            if need.travels:
                daily = use_under(need.name, need.daily, effects_in_force(place), 100)
                carried = sum([settler.count(need.item) for settler in self.people])
                goods.append(
                    (need.item, max(0, units_for(days, len(self.people), daily) - carried))
                )
        return goods


@attr.s(auto_attribs=True, eq=False, slots=True)
class Trip:
    sender: Place
    other: Place
    bearers: Bearers
    cargo: Cargo  # on the way there


def effort_between(one: Place, other: Place) -> int:
    """0 if there is no way."""
    atlas = one.world.atlas
    way = None if atlas is None else atlas.route(one.at, other.at)
    return 0 if way is None else way.effort


def days_there_and_back(place: Place, effort: int) -> int:
    """Roughly."""
    return 2 * days_for(effort, days_march(place.content.rules.travel.miles, []))


def is_free(settler: Settler) -> bool:
    """To be sent somewhere. Children, the old and those who expect a child are not."""
    if settler.child or settler.old or settler.due_on:
        return False
    return not (settler.player or settler.ailment or settler.order or settler.away)


def can_carry(place: Place, settler: Settler) -> bool:
    """Of a household with children, the first adult who is here stays with them."""
    if not any(each.child for each in settler.housemates):
        return is_free(settler)
    adults = [each for each in settler.housemates if not each.child and at_hand(place, each)]
    return is_free(settler) and adults[0] is not settler


def errands_of(outpost: Place, errand: str) -> list[Place]:
    """The parties that are on the road for its sake."""
    return [
        party
        for party in outpost.world.places.values()
        if party.journey.serves == outpost.name
        and party.journey.errand == errand
        and party.journey.marching
    ]


def hands_to_spare(place: Place) -> int:
    """As porters, besides those who are out."""
    out = 0
    for party in place.world.places.values():
        if party.kind == PARTY and party.journey.errand == PORTERS:
            out += len(party.settlers) if party.journey.base == place.name else 0
    heads = len(place.present) + out
    share = max(heads * place.content.rules.outposts.porters // WHOLE, min(1, heads - 1))
    return min(share - out, len([each for each in place.present if can_carry(place, each)]))


def room_of(content: Content, settler: Settler) -> int:
    """What more they could carry and not be slowed; below 0 if their own things slow them."""
    room = light_load(content.rules.load, settler.abilities["str"])
    for item, count in content.held(settler):
        room += (item.carries - item.load) * count
    return room


def porters_in_turn(place: Place) -> list[Settler]:
    """Those with no better work first, and of them whoever can take most."""
    ranks = []
    for settler in place.present:
        if can_carry(place, settler):
            busy = settler.job.activity.kind > LABOUR and settler.want != wants.ROAD
            ranks.append((busy, -room_of(place.content, settler), settler.number, settler))
    return [rank[3] for rank in sorted(ranks)]


def animal_to_spare(place: Place, bearers: Bearers) -> Item | None:
    for item, count in place.content.held(place.store):
        if item.carries > item.load and not item.spec.secret:
            taken = sum([number for animal, number in bearers.animals if animal is item])
            if taken < count:
                return item
    return None


def bearers_for(place: Place, hands: list[Settler], effort: int, load: int, fewest: int) -> Bearers:
    """As many of those hands as the load takes. Each can lead one of the store's animals."""
    bearers = Bearers(place, effort)
    for settler in hands:
        if len(bearers.people) >= fewest and bearers.room >= load:
            break
        bearers.add(settler)
        animal = animal_to_spare(place, bearers) if bearers.room < load else None
        if animal is not None:
            bearers.add_animal(animal, 1)
    return bearers


def plan_trip(outpost: Place) -> Trip | None:
    """Between it and home, by the people of whichever can spare more."""
    home, content = outpost.world.home, outpost.content
    rules = content.rules.outposts
    effort = effort_between(home, outpost)
    if not effort or not home.present or not (home.conditions.travel and outpost.conditions.travel):
        return None
    days = days_there_and_back(home, effort)
    out = cargo_for(home, outpost, days) if outpost.settled else Cargo()
    back = cargo_for(outpost, home, days)
    wanted = [needed_goods(home, out), needed_goods(outpost, back)]
    urgent = out.urgent or back.urgent
    most = worth_of(content, wanted[0] + wanted[1])
    if not most:
        return None
    at_home, out_there = hands_to_spare(home), hands_to_spare(outpost)
    fewest = min(rules.fewest_porters, max(at_home, out_there))
    if fewest <= 0 or (most < rules.worth_a_day * fewest * days and not urgent):
        return None
    sender, other = (home, outpost) if at_home >= out_there else (outpost, home)
    hands = porters_in_turn(sender)[: max(at_home, out_there)]
    load = max(weight_of(wanted[0]), weight_of(wanted[1]))
    bearers = bearers_for(sender, hands, effort, load, fewest)
    room = bearers.room - weight_of(bearers.road_needs(bearers.days))
    worth = sum([worth_of(content, what_fits(goods, room)) for goods in wanted])
    wages = rules.worth_a_day * len(bearers.people) * bearers.round_trip
    if room <= 0 or not worth or (worth < wages and not urgent):
        return None
    return Trip(sender, other, bearers, out if sender is home else back)
