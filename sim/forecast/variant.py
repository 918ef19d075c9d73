"""A variant: where a set of futures starts, how long they last, and what is asked of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import attrs

from sim.campaign.advance import not_yet_scheduled
from sim.campaign.records import check_to_come
from sim.core.command_line import command
from sim.core.errors import Refusal
from sim.engine.game import Game
from sim.forecast.goals import Goal
from sim.log.book import Book
from sim.scenario.conditions import named_in
from sim.scenario.load import read_event, to_data
from sim.scenario.model.commands import Arrive, Schedulable, Set
from sim.scenario.model.scenario import Scenario
from sim.world.entities import Holdings, Values, places_in
from sim.world.goods import SETTLER
from sim.world.saving import all_values

Words = tuple[str, ...]


@attrs.frozen
class Today:
    """A live run's state, with whatever the variant supposes done to it."""

    seed: str
    day: int
    holdings: Holdings
    values: Values
    firsts: dict[str, int]  # risks that have struck before a day is played


@attrs.frozen(kw_only=True)
class Variant:
    """Plain data, so that it can be sent to a worker."""

    name: str
    source: str  # as typed
    scenario: Scenario
    today: Today | None = None  # None: each future founds its own colony
    steps: tuple[Schedulable | Scenario, ...] = ()  # and then does or adopts these
    days: int = 0
    goals: tuple[Goal, ...] = ()
    named: dict[str, bool]  # those who are the same in every future: are they a player's?
    gone: tuple[str, ...] = ()  # before the forecast
    # What it takes to play a future again by hand.
    settings: Words = ()
    records: tuple[Words, ...] = ()
    events_file: str = ""

    @classmethod
    def of_scenario(cls, scenario: Scenario, source: str, settings: Sequence[str] = ()) -> Self:
        return cls(
            name=scenario.name,
            source=source,
            scenario=scenario,
            named=named_in(scenario),
            settings=tuple(settings),
        )

    @classmethod
    def of_run(cls, book: Book, source: str) -> Self:
        people = book.settlers
        gone = tuple(name for name, values in people.items() if "fate" in values)
        here = {name: "player" in values for name, values in people.items() if "fate" not in values}
        firsts = {"wipe_out": book.day} if gone and all(here.values()) else {}
        return cls(
            name=book.scenario.name,
            source=source,
            scenario=book.scenario,
            today=Today(book.seed, book.day, book.holdings, book.values, firsts),
            named=named_in(book.scenario) | here,
            gone=gone,
        )

    @property
    def first_day(self) -> int:
        """The last day that is already played."""
        return self.today.day if self.today else 0

    @property
    def places(self) -> list[str]:
        """A run's outposts, parties and caches."""
        return places_in(self.today.values) if self.today else []

    @property
    def last_day(self) -> int:
        return self.first_day + self.days

    def open(self, seed: str) -> Game:
        """The future of that seed, before its first day."""
        if today := self.today:
            game = Game.resume(self.scenario, seed, today.day, today.holdings, today.values)
            game.world.firsts.update(today.firsts)
            return game
        game = Game.found(self.scenario, seed)
        for step in self.steps:
            if isinstance(step, Scenario):
                game.adopt(step)
                continue
            try:
                game.apply(step)
            except Refusal:
                # Each seed has its own land, and a remedy that has no place in it does nothing.
                if not self.records:
                    raise
        return game

    def supposing(self, events: Sequence[Schedulable], seed: str) -> Self:
        """The variant after these events, brought in as `advance --events` brings them.

        On a run they happen once, under its own seed. On a scenario they are tried under `seed`.
        """
        game = self.open(self.today.seed if self.today else seed)
        later = [to_data(event) for event in events if event.day is not None]
        later = not_yet_scheduled(later, game.scenario)
        steps: list[Schedulable | Scenario] = []
        for event in events:
            check_to_come(event, game.day)
            if event.day is None:
                game.apply(event)
                # Working out a changed scenario can cost more than a whole future.
                sets_a_key = isinstance(event, Set) and event.rebuilds()
                steps.append(game.scenario if sets_a_key else event)
        if later:
            game.schedule([read_event(game.scenario, event) for event in later])
            steps.append(game.scenario)
        world = game.world
        named = named_in(game.scenario) | self.named
        arrivals = [event for event in events if isinstance(event, Arrive)]
        named |= {one.name: one.player for each in arrivals for one in each.settlers if one.name}
        if not self.today:
            return attrs.evolve(self, steps=(*self.steps, *steps), named=named)
        named |= {settler.name: settler.player for settler in world.settlers()}
        today = Today(world.seed, game.day, world.holdings(), all_values(world), world.firsts)
        return attrs.evolve(self, scenario=game.scenario, today=today, named=named)

    def players(self) -> dict[str, bool]:
        """The players' characters, whom no risk counts, and whether each is hungry today."""
        values = self.today.values if self.today else {}
        return {
            name: values.get(SETTLER + name, {}).get("hunger", 0) != 0
            for name, player in self.named.items()
            if player and name not in self.gone
        }

    def recording(self, request: dict[str, object], words: Words, seed: str) -> Self:
        """The variant after `frontier record RUN` with these words, which mean that request."""
        try:
            after = self.supposing([read_event(self.scenario, request)], seed)
        except Refusal as refusal:
            raise Refusal(f"{' '.join(words)}: {refusal}") from None
        return attrs.evolve(after, records=(*self.records, words))

    def commands(self, seed: str, spare_folder: Path) -> list[str]:
        """What to type to play the future of a seed. It never changes a campaign."""
        days = ("--days", self.days)
        events = ("--events", self.events_file) if self.events_file else ()
        if self.today:
            advance: tuple[object, ...] = (*days, "--seed", seed, *events)
            if not self.records:
                return [command("advance", self.source, *advance, "--preview")]
            first = command("fork", self.source, "--at-day", self.first_day, "--out", spare_folder)
        else:
            settings = [word for setting in self.settings for word in ("--set", setting)]
            run = ("run", self.source, *settings, "--seed", seed)
            if not (self.records or events):
                return [command(*run, *days)]
            first, advance = command(*run, "--days", 0, "--out", spare_folder), (*days, *events)
        records = [command("record", spare_folder, *words) for words in self.records]
        return [first, *records, command("advance", spare_folder, *advance)]
