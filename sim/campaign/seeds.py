"""Which seed a game is played under."""

import secrets

from sim.core.errors import Refusal
from sim.scenario.model import limits
from sim.scenario.model.scenario import Scenario


def seed_for(scenario: Scenario, typed: str | int | None) -> str:
    """The one that was typed, or else the scenario's, or else a new one."""
    if typed is not None:
        return check_seed(typed)
    return scenario.seed or draw_seed()


def check_seed(seed: str | int) -> str:
    text = str(seed).strip()
    if not (text and text.isprintable() and len(text) <= limits.NAME):
        raise Refusal(f"A seed is a number or a few words, of up to {limits.NAME} characters.")
    return text


def draw_seed() -> str:
    """A seed short enough to type."""
    return str(secrets.randbelow(900_000) + 100_000)
