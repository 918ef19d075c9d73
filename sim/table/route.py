"""Planning a journey: the best way, its days and food, and the chance of running out."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs

from sim.core.errors import Refusal
from sim.engine.commands.lookup import check_together, find_company, find_destination
from sim.engine.game import Game
from sim.engine.road import camp, parties, porters
from sim.engine.road.loads import appetite_of_animals, days_march_of
from sim.engine.turns import needs, supper
from sim.rules.needs import units_for, units_on
from sim.rules.travel import MILE, days_for, days_march
from sim.scenario.model import limits
from sim.world.effects import effects_in_force, use_under
from sim.world.goods import SETTLER
from sim.world.places.journey import Journey
from sim.world.places.place import Place
from sim.world.saving import all_values
from sim.world.world import World

TRIALS, FEWEST_TRIALS = 100, 20
TRIAL_DAYS = 1000  # in all, so that a long journey is not long in the planning
_TO_OTHERS = ("ties:", "owes:")  # who may have stayed at home
OVERDUE = 5  # times the days planned, after which a trial is given up


@attrs.frozen(kw_only=True)
class Trials:
    """The journey, played so many times with weather, spoilage and getting lost."""

    count: int
    ran_out: int  # in so many of them
    likely_days: int  # the median
    slow_days: int  # nine in ten took no longer


@attrs.frozen
class Supply:
    """Of a need besides food."""

    units: int  # for the way, under today's sky
    carried: int | None = None  # with what they would draw from the store
    ran_out: int = 0  # in so many of the trials


@attrs.frozen(kw_only=True)
class Route:
    """`days` and `food` are for good weather, and nobody getting lost."""

    start: str  # in words, as `goal` is
    goal: str
    path: list[str]  # with both ends; empty if there is no map
    terrain: list[str]  # of each hex of the path
    roads: int  # how many of its steps are by road
    miles: int
    days: int
    food: int  # meals
    who: list[str]
    carried: int | None = None  # meals
    pace: int | None = None  # miles on open ground, on the first day
    trials: Trials | None = None
    needs: dict[str, Supply] = attrs.Factory(dict)
    notes: list[str] = attrs.Factory(list)

    @property
    def runs_out(self) -> float | None:
        """The chance that somebody misses a meal on the way."""
        return self.trials.ran_out / self.trials.count if self.trials else None

    def as_json(self) -> dict[str, Any]:
        return attrs.asdict(self) | {"runs_out": self.runs_out}


def plan(world: World, to: str, start: str | None, who: Sequence[str]) -> Route:
    """The world is used up."""
    at, out, start_name = world.home.at, 0, "home"
    party = None
    if who:
        settlers = find_company(world, who)
        here = check_together(world, settlers)
        at, out, start_name = here.at, here.out, (here.name or "home") if here.settled else ""
        party = parties.party_of(world, settlers)
    if start is not None:
        at, out, start_name = find_destination(world, start)
    journey = _journey_to(world, to, party, (at, out))
    path, effort, miles = _way(world, at, out, journey)
    days = days_for(effort, days_march(world.content.rules.travel.miles, []))
    atlas = world.atlas
    route = Route(
        start=start_name or ("the wilds" if out or not at else at),
        goal=journey.goal or journey.to,
        path=path,
        terrain=[atlas.terrain(name) for name in path] if atlas else [],
        roads=sum(map(atlas.on_road, path, path[1:])) if atlas else 0,
        miles=miles,
        days=days,
        food=-(-days * world.content.work_meal // 100),
        who=[],
        needs={name: Supply(units) for name, units in _needed(world.home, days, 1).items()},
    )
    if party is None:
        return route
    party.at, party.out = at, out
    porters.fill_up(party, journey, effort)
    parties.set_out(party, journey, world.day + 1)
    return _with_packs(route, party, effort - party.journey.progress)


def _needed(place: Place, days: int, heads: int) -> dict[str, int]:
    sky = effects_in_force(place)
    return {
        need.name: units_for(days, heads, use_under(need.name, need.daily, sky, 100))
        for need in place.content.needs
        if need.travels
    }


def _journey_to(world: World, to: str, party: Place | None, start: tuple[str, int]) -> Journey:
    hex_name, out, goal = find_destination(world, to)
    if party is not None and party.position() != start:
        party.journey.progress = 0
    foraging = party is not None and party.journey.foraging
    return Journey(to=hex_name, to_out=out, goal=goal, foraging=foraging)


def _way(world: World, at: str, out: int, journey: Journey) -> tuple[list[str], int, int]:
    """Its hexes, its effort and its miles."""
    off_the_map = abs(out - journey.to_out) if at == journey.to else out + journey.to_out
    if world.atlas is None:
        return [], off_the_map, off_the_map // MILE
    way = parties.way_between(world, at, journey.to)
    miles = (len(way.path) - 1) * world.atlas.miles + off_the_map // MILE
    return list(way.path), way.effort + off_the_map, miles


def _with_packs(route: Route, party: Place, effort: int) -> Route:
    content, names = party.content, parties.names_of(party.settlers)
    pace, carried = days_march_of(party), sum(pack.meals for pack in party.packs())
    if not pace:
        raise Refusal("That load is too much to move at all.", mend="Leave some, or get a mule.")
    world = party.world
    mine = {party.store.account, *(SETTLER + name for name in names)}
    holdings = {account: held for account, held in world.holdings().items() if account in mine}
    values = all_values(world)
    daily = len(names) * content.work_meal + appetite_of_animals(content, party.packs())
    stocks = {need.name: party.stock_of(need) for need in content.needs}
    days = _days_in_good_weather(party, effort)
    short: Counter[str] = Counter()
    trials = _trials(party, holdings, values, days, short) if days else None
    needed = _needed(party, days, len(names))
    return attrs.evolve(
        route,
        days=days,
        food=-(-days * daily // 100),
        who=names,
        carried=carried,
        pace=pace // MILE,
        trials=trials,
        needs={name: Supply(needed[name], stocks[name], short[name]) for name in needed},
    )


def _days_in_good_weather(party: Place, effort: int) -> int:
    """The packs grow lighter as they are eaten."""
    days = 0
    while effort > 0 and days < limits.DAYS:
        days += 1
        effort -= days_march_of(party)
        for settler in party.present:
            settler.appetite = party.content.work_meal
            supper.eat(party, settler)
        for need in party.content.needs:
            units = units_on(party.day + days, len(party.present) * party.daily_use(need))
            needs.draw(party, party.packs(), need, units)
        camp.feed_animals(party)
        party.journey.unfed = False
    return days


def _trials(
    party: Place,
    holdings: dict[str, dict[str, int]],
    values: dict[str, dict[str, Any]],
    days: int,
    lacked: Counter[str],
) -> Trials:
    """On seeds of their own, so they give away nothing of the run's days to come.

    Each in which another need than food fell short is counted in `lacked`.
    """
    world = party.world
    names = parties.names_of(party.settlers)
    # Only the party plays: nothing that happens at home bears on it.
    alone = attrs.evolve(
        world.scenario, events=(), markets={}, fortunes={}, encounters={}, matters={}
    )
    kept = {"colony", f"place:{party.name}", *(SETTLER + name for name in names)}
    values = {
        entity: {key: value for key, value in its.items() if not key.startswith(_TO_OTHERS)}
        for entity, its in values.items()
        if entity in kept
    }
    values["colony"] = {k: v for k, v in values["colony"].items() if "fortunes:" not in k}
    count = max(FEWEST_TRIALS, min(TRIALS, TRIAL_DAYS // days))
    ran_out, took = 0, []
    for trial in range(count):
        game = Game.resume(alone, f"route {trial}", world.day, holdings, values)
        travellers = [game.world.by_name[name] for name in names]
        walking = game.world.places[party.name]
        short, lacking = False, set[str]()
        while walking.journey.marching and walking.settlers:
            before = [settler.hunger for settler in travellers]
            lacks = [dict(settler.without) for settler in travellers]
            game.play(1)
            for settler, had in zip(travellers, lacks, strict=True):
                lacking |= {name for name, n in settler.without.items() if n > had.get(name, 0)}
            short = short or any(s.hunger > was for s, was in zip(travellers, before, strict=True))
            if game.day - world.day >= OVERDUE * days + OVERDUE:
                break
        ran_out += short
        lacked.update(lacking)
        took.append(game.day - world.day)
    took.sort()
    return Trials(
        count=count, ran_out=ran_out, likely_days=took[count // 2], slow_days=took[9 * count // 10]
    )
