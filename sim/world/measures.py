"""Whether a condition holds at a place. Only what is saved, or follows from it, is measured."""

from sim.core.units import is_within
from sim.scenario.conditions import Condition
from sim.scenario.model import limits
from sim.world.entities import CACHE
from sim.world.places.place import Place
from sim.world.world import World


def holds(place: Place, condition: Condition) -> bool:
    return is_within(measure(place, condition), condition.least, condition.most)


def all_hold(place: Place, conditions: list[Condition]) -> bool:
    for condition in conditions:  # noqa: SIM110 (a generator would cost as much again)
        if not holds(place, condition):
            return False
    return True


def measure(place: Place, condition: Condition) -> int:
    """A count, or 1 for yes and 0 for no."""
    world, kind, subject = place.world, condition.measure, condition.subject
    if kind == "place" or condition.place:
        name = world.now_called(condition.place or subject)
        named = world.places.get(name)
        if kind == "figure" and subject in ("died", "left"):
            return losses_at(world, name, subject)
        if kind == "risk" and subject in ("any_death", "departure"):
            return losses_at(world, name, "left" if subject == "departure" else "died")
        if named is None or named.kind == CACHE:
            return int(subject == "wipe_out")  # there is nothing of anything else
        if kind == "place" or subject == "population":
            return len(named.settlers)
        if kind == "here":
            return int(any(settler.name == subject for settler in named.settlers))
        place = named
    if kind == "figure":
        return figure(place, subject)
    if kind == "state":
        return int(is_in_state(place, subject))
    if kind == "risk":
        return int(has_struck(place, subject))
    if kind == "need":
        return place.days_of(place.content.need_of[place.content.scenario.needs[subject].item])
    if kind == "lack":
        return int(subject in place.out_of)
    if kind == "since":
        return world.day - world.lasts[subject] if subject in world.lasts else limits.DAYS
    if kind == "stage":
        return rank(place) - place.content.stages.index(subject)
    if kind == "stock":
        return place.store.count(place.content.item(subject))
    if kind == "building":
        return place.buildings[subject].standing if place.settled else 0
    if kind == "site":
        site = place.own_sites.get(subject) or world.sites.get(subject)
        return int(site is not None and site.known)
    subject = world.now_called(subject)
    if kind == "dead":
        return int(subject in world.gone and world.gone[subject].fate == "died")
    return int(subject in world.by_name)


def rank(place: Place) -> int:
    """Of its stage, from 0. Only home has one, and any other place is below them all."""
    stages = place.content.stages
    return stages.index(place.stage) if place.stage in stages else -1


def losses_at(world: World, place: str, fate: str) -> int:
    return len(
        [gone for gone in world.gone.values() if gone.fate == fate and gone.fate_place == place]
    )


def figure(place: Place, name: str) -> int:
    if name == "present":
        return len(place.present)
    if name == "population":
        return len(place.world.by_name)
    if name == "food_days":
        return place.food_days()
    if name == "day":
        return place.day
    if name == "renown":
        return place.world.renown
    if name == "trades":
        return len({trade for settler in place.settlers for trade in settler.trained})
    if name == "treasury":
        return place.store.coin
    return place.world.deaths if name == "died" else place.world.departures


def is_in_state(place: Place, state: str) -> bool:
    """It is hungry or homeless when a quarter of its people are."""
    heads = len(place.present)
    if state == "hungry":
        hungry = sum(each.hunger >= 100 and not each.player for each in place.present)
        return 4 * hungry >= heads
    if state == "homeless":
        return 4 * place.conditions.homeless >= heads
    if state == "rich":
        return place.store.coin > 2 * treasury_reserve(place)
    return place.conditions.cold > 0


def has_struck(place: Place, risk: str) -> bool:
    if risk == "famine":
        return place.famine
    if risk == "empty_treasury":
        return place.store.coin < max(1, len(place.settlers))
    if risk == "wipe_out":
        return all(settler.player for settler in place.world.by_name.values())
    return figure(place, "died" if risk == "any_death" else "left") > 0


def treasury_reserve(place: Place) -> int:
    return place.content.scenario.policy.treasury_reserve * len(place.present)
