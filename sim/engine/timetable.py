"""SimPy keeps time: the day's turns, and a process for everything that has a timetable.

A process holds no state. It asks the world when it is next due, so a timetable built on a restored
world goes on exactly as the old one would have.
"""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any

import simpy

from sim.engine import building, fortune, health, markets, people, sky
from sim.engine.commands.verbs import happen_on_schedule
from sim.engine.matters.deciding import settle_matters
from sim.engine.matters.raising import raise_matters
from sim.engine.road.parties import clear_away
from sim.engine.turns.day import daytime, evening
from sim.scenario.model.commands import Schedulable
from sim.world.people.settler import Settler
from sim.world.places.place import Place
from sim.world.world import World

# The hours of a day.
GM, SEASON, WEATHER, RETURNS, RECOVERIES, FORTUNE, ARRIVALS, UPKEEP, MARKETS = range(9)
DAYTIME = 9  # nothing else happens between it and the evening
# SimPy breaks ties by the order of scheduling, which a rebuild changes. So an hour is split into
# slots, and each process that shares one (a market, a settler) has its own.
SLOTS = 1_000_000
DAY = 24 * SLOTS

Due = Callable[[int], int]  # from the last day dealt with to the next, or to 0 for never


class Timetable:
    def __init__(self, world: World, finished: int, close_day: Callable[[], None]) -> None:
        self.world = world
        self.env = simpy.Environment((finished + 1) * DAY)
        self.close_day = close_day
        self.finished = finished
        self.personal: dict[tuple[int, int], simpy.Process] = {}
        scenario = world.scenario
        self.events: dict[int, list[Schedulable]] = {}
        for event in scenario.events:
            if event.day is not None and event.day > finished:
                self.events.setdefault(event.day, []).append(event)

        self.env.process(self.days())
        self.start(GM, lambda _: min(self.events, default=0), self.play_events)
        self.start(SEASON, partial(sky.next_turn, world), partial(sky.turn_season, world))
        self.of_places: list[simpy.Process] = []
        world.places_changed = True
        world.rescheduled = [s for s in world.settlers() if s.well_on or s.back_on]
        self.reschedule()

    def start_places(self) -> None:
        """Give the weather, settled places and markets their processes, in place of any others."""
        for process in self.of_places:
            if process.is_alive and process is not self.env.active_process:
                process.interrupt()
        rules = self.world.content.rules
        settled = [place for place in self.world.places.values() if place.settled]
        jobs: list[tuple[int, Due, Callable[[], None]]] = []
        if period := rules.arrivals.every:
            jobs.append((ARRIVALS, every(period), partial(people.word_spreads, self.world.home)))
        for place in settled:
            if place.hazards:
                omen = partial(fortune.next_omen, place)
                jobs.append((FORTUNE, omen, partial(fortune.tempt_fortune, place)))
            if place.buildings:
                period = rules.building.upkeep_every
                jobs.append((UPKEEP, every(period), partial(building.keep_up, place)))
            for market in place.markets:
                due = partial(markets.next_call, market)
                jobs.append((MARKETS, due, partial(markets.call, place, market)))
        if self.world.scenario.weather:
            spell_ends = partial(sky.spell_ends, self.world)
            jobs.append((WEATHER, spell_ends, partial(sky.change_weather, self.world)))
        self.of_places = [self.start(*job, slot) for slot, job in enumerate(jobs)]

    def run(self, last_day: int) -> None:
        self.reschedule()
        self.env.run(until=(last_day + 1) * DAY)

    def days(self) -> Generator[simpy.Event, Any, None]:
        world, env = self.world, self.env
        yield env.timeout(DAYTIME * SLOTS)
        while True:
            world.begin(self.finished + 1)
            if world.matters:
                settle_matters(world)
            daytime(world)
            evening(world)
            raise_matters(world)
            self.finished += 1
            self.close_day()
            self.reschedule()
            yield env.timeout(DAY)

    def start(self, hour: int, due: Due, act: Callable[[], None], slot: int = 0) -> simpy.Process:
        return self.env.process(self.keep(hour * SLOTS + slot % SLOTS, due, act))

    def keep(
        self, time: int, due: Due, act: Callable[[], None]
    ) -> Generator[simpy.Event, Any, None]:
        """Act at that time of each day that is due, until none is or an event interrupts."""
        after = int(self.env.now - time - 1) // DAY
        try:
            while day := due(after):
                yield self.env.timeout(day * DAY + time - self.env.now)
                self.world.begin(day)
                act()
                after = day
                self.reschedule()
        except simpy.Interrupt:
            pass

    def play_events(self) -> None:
        happen_on_schedule(self.world, self.events.pop(self.world.day))

    def reschedule(self) -> None:
        """Give a journey or a convalescence its process, and interrupt any that it had."""
        world = self.world
        if world.places_changed:
            world.places_changed = False
            self.start_places()
        while world.rescheduled:
            settler = world.rescheduled.pop()
            self.follow(settler, RETURNS, "back_on", people.come_back)
            self.follow(settler, RECOVERIES, "well_on", health.end_ailment)

    def follow(
        self, settler: Settler, hour: int, date: str, act: Callable[[Place, Settler], None]
    ) -> None:
        old = self.personal.pop((settler.number, hour), None)
        if old is not None and old.is_alive and old is not self.env.active_process:
            old.interrupt()
        if getattr(settler, date):

            def due(after: int) -> int:
                day: int = getattr(settler, date)
                return day and max(day, after + 1)

            def act_there() -> None:
                act(self.world.place_of(settler), settler)
                clear_away(self.world)

            process = self.start(hour, due, act_there, settler.number)
            self.personal[settler.number, hour] = process


def every(days: int) -> Due:
    return lambda after: (after // days + 1) * days
