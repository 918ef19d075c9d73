"""Playing one future with no log, and keeping only what a forecast needs of it."""

import hashlib
from typing import NamedTuple

from sim.engine.game import Game
from sim.events.reasons import OLD_AGE, out_of
from sim.forecast.variant import Variant
from sim.scenario.conditions import Condition
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.world.measures import measure
from sim.world.people.settler import Fate, Settler
from sim.world.world import World

# A forecast's name for each risk, and the engine's.
RISKS = {
    "any_death": "death",
    "famine": "famine",
    "wipe_out": "wipe_out",
    "departure": "departure",
    "empty_treasury": "empty_treasury",
}
TRACKED = ("population", "food_days", "treasury", "prices")
POINTS = 36  # on a track, after the first


class Future(NamedTuple):
    """All of it is plain JSON. One that failed has only its seed and the `error`."""

    seed: str
    figures: dict[str, int]  # the summary, with how many `died` and `left` in the days forecast
    risks: dict[str, int]  # the day on which each first struck
    goals: dict[str, bool]
    losses: list[tuple[str, str, str, int]]  # name, fate, cause, day
    track: list[int]  # TRACKED, on each of `track_days` in turn
    error: str = ""


def risks_of(scenario: Scenario) -> dict[str, str]:
    """RISKS, and running out of each of its needs."""
    return RISKS | {out_of(name): out_of(name) for name in scenario.needs}


def harm(future: Future) -> int:
    """In half lives: a death or a missed goal is two, and a departure, a famine or running
    out of a need one."""
    missed = sum(not met for met in future.goals.values())
    wants = sum(risk == "famine" or risk not in RISKS for risk in future.risks)
    return 2 * (future.figures["died"] + missed) + future.figures["left"] + wants


def seed_of(batch_seed: str, number: int) -> str:
    """The seed of a batch's nth future: ten digits, which a spreadsheet leaves as they are."""
    digest = hashlib.sha256(batch_seed.encode("utf-8")).digest()
    return str(10**9 + int.from_bytes(digest[:8]) % (8 * 10**9) + number)


def track_days(variant: Variant) -> list[int]:
    step = max(1, -(-variant.days // POINTS))
    return [*range(variant.first_day, variant.last_day, step), variant.last_day]


def play(variant: Variant, seed: str, tracked: bool) -> Future:
    """Never raises: a fault in one future must not cost the others."""
    try:
        return _play(variant, seed, track_days(variant) if tracked else [])
    except Exception as error:
        return Future(seed, {}, {}, {}, [], [], f"{type(error).__name__}: {error}")


def _play(variant: Variant, seed: str, points: list[int]) -> Future:
    game, last = variant.open(seed), variant.last_day
    track: list[int] = []
    prices = 0
    goals = dict.fromkeys([goal.text for goal in variant.goals], False)
    for stop in sorted({*points, last, *(goal.day or last for goal in variant.goals)}):
        while points and (visit := _next_caravan(game)) < stop:
            game.play(visit - game.day)  # or it might come and go between two points
            prices = _prices(game.world) or prices
        game.play(stop - game.day)
        if stop in points:
            world = game.world
            prices = _prices(world) or prices
            track += (len(world.by_name), world.days_of_food(), world.treasury(), prices)
        for goal in variant.goals:
            if (goal.day or last) == stop:
                goals[goal.text] = goal.condition.met_by(_measure(goal.condition, game, variant))
    firsts = game.world.firsts
    risks = {risk: firsts[mark] for risk, mark in risks_of(game.scenario).items() if mark in firsts}
    return Future(seed, _figures(game, variant), risks, goals, _losses(game.world, variant), track)


def _next_caravan(game: Game) -> int:
    due = [market.due for market in game.world.markets() if market.spec.stays]
    return min([day for day in due if day > game.day], default=limits.DAYS)


def _prices(world: World) -> int:
    """The mean price on the open stalls, in per cent of reference cost. 0 if there is none."""
    total = count = 0
    for market in world.markets():
        for name, price in market.prices.items():
            item = world.content.item(name)
            if item.cost:
                total += 100 * price // (item.cost * item.spec.lot)
                count += 1
    return total // max(1, count)


def _losses(world: World, variant: Variant) -> list[tuple[str, str, str, int]]:
    """A death of old age is no loss that anybody could have prevented."""
    before = set(variant.gone)
    # Somebody who is renamed on the way goes by the name that the question has for them.
    named = variant.named
    asked = {now: was for was, now in world.renamed.items() if was in named and now not in named}
    return [
        (asked.get(name, name), gone.fate, gone.cause, gone.fate_day)
        for name, gone in world.gone.items()
        if name not in before and not named.get(name) and gone.cause != OLD_AGE
    ]


def _figures(game: Game, variant: Variant) -> dict[str, int]:
    fates = [fate for _, fate, _, _ in _losses(game.world, variant)]
    figures = {**game.summary(), "died": fates.count("died"), "left": fates.count("left")}
    world, since = game.world, variant.first_day
    figures |= {f"days of {need.name}": world.home.days_of(need) for need in world.content.needs}
    if world.scenario.growth is not None:
        figures["renown"] = world.renown
    if world.content.households is not None:
        everyone: list[Settler | Fate] = [*world.by_name.values(), *world.gone.values()]
        figures["born"] = sum(since < each.born_on == each.arrived for each in everyone)
        figures["old_age"] = sum(
            each.cause == OLD_AGE and each.fate_day > since for each in world.gone.values()
        )
    return figures


def _measure(condition: Condition, game: Game, variant: Variant) -> int:
    """Risks and losses count from the start of the forecast, and not of the colony."""
    world, subject, place = game.world, condition.subject, condition.place
    if condition.measure == "risk" and not (place and subject in ("wipe_out", "empty_treasury")):
        return (f"{RISKS[subject]} at {place}" if place else RISKS[subject]) in world.firsts
    if condition.measure == "lack" and condition.most == 0:
        return (f"{out_of(subject)} at {place}" if place else out_of(subject)) in world.firsts
    if condition.measure == "figure" and subject in ("died", "left"):
        lost = [name for name, fate, _, _ in _losses(world, variant) if fate == subject]
        return sum(not place or world.gone[world.now_called(it)].fate_place == place for it in lost)
    if condition.measure == "figure" and subject in ("food_days", "treasury") and not place:
        return game.summary()[subject]
    return measure(world.home, condition)
