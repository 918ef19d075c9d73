"""A game in play: a world, the timetable that moves it on, and the GM's hand between days."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

import sim.engine.matters.commands  # noqa: F401 (it binds their handlers)
from sim import events
from sim.core.errors import Refusal
from sim.engine.commands import naming, verbs
from sim.engine.commands.handler import Occasion, carry_out
from sim.engine.founding import establish, found_colony
from sim.engine.turns.growth import lacks
from sim.scenario.edits import change, change_key
from sim.scenario.inventions import invention
from sim.scenario.model.commands import Command, Rename, Schedulable, Set
from sim.scenario.model.scenario import Scenario
from sim.scenario.revisions import changes_between, with_scheduled
from sim.world.entities import Holdings, Values
from sim.world.ledger import Ledger, Listener
from sim.world.saving import Recorder, all_values, restore
from sim.world.setup import empty_world
from sim.world.world import World

if TYPE_CHECKING:
    from sim.engine.timetable import Timetable


class Game:
    """With a listener every event is told to it. Without one, none is even built."""

    def __init__(self, world: World, recorded: Values) -> None:
        self.world = world
        self.day = world.day  # the last that is finished
        self._recorder = Recorder(recorded) if world.ledger.listening else None
        self._timetable: Timetable | None = None

    @classmethod
    def found(cls, scenario: Scenario, seed: str, listener: Listener | None = None) -> Self:
        """Set a colony up: day 0."""
        world = empty_world(scenario, seed, Ledger(listener))
        found_colony(world)
        game = cls(world, {})
        opening = [event for event in scenario.events if event.day == 0]
        game._change_scenario(opening)
        verbs.happen_on_schedule(game.world, opening)
        game._change_scenario(game.world.settings_due)
        game._close(events.DayEnded)
        return game

    @classmethod
    def resume(
        cls,
        scenario: Scenario,
        seed: str,
        day: int,
        holdings: Holdings,
        values: Values,
        listener: Listener | None = None,
    ) -> Self:
        """Go on from a replayed state."""
        world = empty_world(scenario, seed, Ledger(listener))
        restore(world, day, holdings, values)
        return cls(world, values)

    @property
    def scenario(self) -> Scenario:
        return self.world.scenario

    def play(self, days: int) -> None:
        from sim.engine.timetable import Timetable

        last = self.day + days
        while self.day < last:
            # A change of scenario builds the world anew, so the timetable stops short of each.
            changes = [e for e in self.scenario.events if e.rebuilds()]
            if due := [event for event in changes if event.day == self.day + 1]:
                self.world.begin(self.day + 1)
                self._change_scenario(due)
            later = [event.day - 1 for event in changes if event.day and event.day > self.day + 1]
            if self._timetable is None:
                self._timetable = Timetable(self.world, self.day, self._end_day)
            if self.world.content.matters_set_keys:
                later.append(self.day + 1)
            self._timetable.run(min([last, *later]))

    def apply(self, command: Command, occasion: str = "") -> None:
        """Between days: carry a command out now, or put it on the schedule for its day.

        `occasion` addresses any dice that it rolls.
        """
        now = Occasion(self.day + 1, occasion)
        if not isinstance(command, Schedulable):
            carry_out(command, self.world, now)
        elif command.day is not None and command.day > self.day:
            self.schedule([command], command.secret)
        elif command.day is not None and command.day < self.day:
            raise Refusal(
                f"Day {command.day} is past: it is day {self.day}.", mend="Rewind to change it."
            )
        elif command.rebuilds():
            self._rebuild(command, now)
        else:
            verbs.happen(self.world, command, now)
            self._change_scenario(self.world.settings_due)
            self._timetable = None

    def schedule(self, commands: Sequence[Schedulable], secret: bool = False) -> None:
        """Put commands on the schedule, each for its day. The world stays as it is."""
        old = self.scenario
        self.world.scenario = with_scheduled(old, commands)
        self._changed_from(old, secret=secret)

    def adopt(self, scenario: Scenario) -> None:
        """Play on under a changed scenario."""
        self._adopt(scenario)

    def close(self, **fields: Any) -> None:
        """End a write between days."""
        self._timetable = None
        self._close(events.Recorded, **fields)

    def summary(self) -> dict[str, int]:
        world = self.world
        return {
            "day": self.day,
            "population": len(world.by_name),
            "deaths": world.deaths,
            "food_days": world.days_of_food(),
            "treasury": world.treasury(),
            "settler_days": world.settler_days,
        }

    def holdings(self) -> dict[str, dict[str, int]]:
        return self.world.holdings()

    def _end_day(self) -> None:
        self.day += 1
        if due := self.world.settings_due:
            self._change_scenario(due)
        if self._recorder is not None:
            self._close(events.DayEnded)

    def _close(self, kind: type[events.Closing], **fields: Any) -> None:
        if self._recorder is not None:
            world = self.world
            world.population, world.food_days = len(world.by_name), world.days_of_food()
            world.home.lacks = lacks(world.home)
            world.ledger.tell(kind(**fields, values=self._recorder.changes(world)))

    def _change_scenario(self, due: Sequence[Schedulable]) -> None:
        changes = [event for event in due if event.rebuilds()]
        self.world.settings_due = []
        for nth, event in enumerate(changes):
            try:
                self._rebuild(event, Occasion(self.day + 1, f"day {self.world.day} change {nth}"))
            except Refusal as refusal:
                verbs.report_failure(self.world, event, refusal)

    def _rebuild(self, command: Schedulable, occasion: Occasion) -> None:
        if isinstance(command, Set):
            self._set(command)
            return
        if isinstance(command, Rename):
            command = naming.checked(self.world, command)
            if self._recorder is not None:
                self._recorder.look_again_at_the_gone(self.world)
            self.world = naming.renamed(self.world, command)
        elif patch := invention(command, self.scenario):
            naming.check_inventions(self.world, patch)
            self._adopt(change(self.scenario, patch, live=True))
        self._timetable = None
        verbs.happen(self.world, command, occasion)

    def _set(self, event: Set) -> None:
        scenario = change_key(self.scenario, event.key, event.value, live=True)
        self._adopt(
            scenario, key=event.key, value=event.value, note=event.note, secret=event.secret
        )

    def _adopt(self, scenario: Scenario, **why: Any) -> None:
        old = self.world
        world = self.world = empty_world(scenario, old.seed, old.ledger)
        restore(world, old.day, old.holdings(), all_values(old))
        world.firsts = old.firsts
        self._changed_from(old.scenario, **why)
        establish(world, old.content.scenario)

    def _changed_from(self, old: Scenario, **why: Any) -> None:
        self._timetable = None
        if (ledger := self.world.ledger).listening:
            ledger.tell(events.ScenarioChanged(**why, changes=changes_between(old, self.scenario)))
