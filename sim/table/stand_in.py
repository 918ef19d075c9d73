"""A world to ask questions of. Whatever is done to it is thrown away."""

from typing import Any

import attrs

from sim.core.errors import Refusal
from sim.engine.commands.lookup import find_market, find_settler
from sim.engine.game import Game
from sim.log.book import Book
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario
from sim.world.ledger import Listener
from sim.world.people.settler import Settler
from sim.world.places.market import Market
from sim.world.world import World


def before_play(scenario: Scenario, seed: str, listener: Listener | None = None) -> Game:
    """A scenario's named settlers, sites and markets, in its first season and with no weather."""
    return named_only(attrs.evolve(scenario, weather={}, tempers={}), seed, listener)


def named_only(scenario: Scenario, seed: str, listener: Listener | None = None) -> Game:
    """As `before_play`, but with its weather still to come."""
    named = tuple(entry for entry in scenario.settlers if entry.name)
    return Game.found(attrs.evolve(scenario, settlers=named, events=()), seed, listener)


def from_hearsay(known: Book, real: Scenario) -> Game:
    """The game as the players know it, for a journey.

    Their scenario lacks what is secret or unfound, though its recipes and conditions may name it.
    A journey goes by no condition, and nobody in their book holds a secret item.
    """
    told = known.scenario
    whole = attrs.evolve(
        told,
        items=real.items | told.items,
        sites=_changed(told.sites, when=()),
        stages=_changed(told.stages, when=()),
        buildings=_changed(real.buildings | told.buildings, when=()),
        fortunes=_changed(told.fortunes, when=(), odds={}),
    )
    return Game.resume(whole, known.seed, known.day, known.holdings, known.values)


def _changed(table: dict[str, Any], **keys: Any) -> dict[str, Any]:
    return {name: attrs.evolve(spec, **keys) for name, spec in table.items()}


def market_meant(world: World, name: str | None) -> Market:
    """Without a name: the first that is open, or else the next that is due."""
    if name is not None:
        return find_market(world, name)
    return min(world.markets(), key=lambda it: (not it.held, 0 if it.open else it.due))


def settler_meant(world: World, name: str | None) -> Settler | None:
    return None if name is None else find_settler(world, name)


def check_within(most: int = limits.MODIFIER, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and abs(number) > most:
            raise Refusal(f"The {name} must be from -{most} to {most}, not {number}.")
