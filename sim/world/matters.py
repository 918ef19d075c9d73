"""Matters: each kind made ready to play, those that are open, and sequels that wait their day."""

import zlib

import attr

from sim.core.units import WHOLE
from sim.scenario.conditions import Condition
from sim.scenario.model.matters import MatterSpec, OptionSpec
from sim.scenario.model.scenario import Scenario
from sim.scenario.roles import outcomes, read_personal, settlers_of
from sim.world.fields import seen, worked_out

Weighed = list[tuple[Condition, int]]


@attr.s(auto_attribs=True, eq=False, slots=True)
class Option:
    name: str
    spec: OptionSpec
    when: list[Condition]
    favoured: Weighed
    plus: Weighed


@attr.s(auto_attribs=True, eq=False, slots=True)
class Scene:
    """A kind of matter."""

    name: str
    spec: MatterSpec
    when: list[Condition]
    roles: dict[str, list[Condition]]  # for settlers, in the order in which they are cast
    options: dict[str, Option]


def scene_of(scenario: Scenario, name: str) -> Scene:
    spec = scenario.matters[name]
    settlers = settlers_of(spec)

    def read(text: str, of_one: bool = False) -> Condition:
        return read_personal(text, scenario, settlers, of_one)

    options = {}
    for key, option in spec.options.items():
        favoured = [(read(text, True), weight) for text, weight in option.favoured.items()]
        plus = [(read(text), n) for text, n in (option.roll.plus if option.roll else {}).items()]
        options[key] = Option(key, option, [read(text) for text in option.when], favoured, plus)
    roles: dict[str, list[Condition]] = {role: [] for role in settlers if role not in spec.cast}
    for role, texts in spec.cast.items():
        roles[role] = [read(text, True) for text in texts]
    return Scene(name, spec, [read(text) for text in spec.when], roles, options)


def rota_of(scenario: Scenario) -> list[list[tuple[str, int]]]:
    """For each day in turn, the kinds that are looked at then, and their chance at a look.

    A kind's day goes by its name, so that adding or removing one moves no other.
    """
    every = scenario.rules.matters.every
    rota: list[list[tuple[str, int]]] = [[] for _ in range(every)]
    for name, spec in scenario.matters.items():
        if spec.chance and not spec.off:
            chance = round(WHOLE * (1 - (1 - spec.chance / WHOLE) ** (every / 30)))
            rota[zlib.crc32(name.casefold().encode()) % every].append((name, chance))
    return rota


def sets_keys(scenario: Scenario) -> bool:
    """Whether any matter has an event for which the world is built anew."""
    for spec in scenario.matters.values():
        commands = [*spec.events, *(each for _, it in outcomes(spec) for each in it.events)]
        if any(each.rebuilds() for each in commands):
            return True
    return False


@attr.s(auto_attribs=True, eq=False, slots=True)
class Plot:
    """What a matter hands on to its sequel."""

    id: int = worked_out(0)  # of the matter; a sequel has that of the one that it follows
    first: str = ""  # the kind with which it all began
    turn: int = 0  # which of their wordings its texts have
    names: dict[str, str] = attr.Factory(dict)  # everybody who has had a role in it
    place: str = seen("", names="place")
    due: int = seen(0)
    secret: bool = False


@attr.s(auto_attribs=True, eq=False, slots=True)
class Matter(Plot):
    """One that is open. Its words are kept, so that it reads the same if its table changes."""

    scene: str = seen("")
    raised: int = seen(0)
    title: str = seen("")
    text: str = seen("")
    truth: str = ""
    grave: bool = seen(False)
    cast: dict[str, str] = seen(dict)
    hidden: dict[str, str] = attr.Factory(dict)
    options: list[str] = seen(list)
    labels: dict[str, str] = seen(dict)

    def settlers(self) -> dict[str, str]:
        return {role: self.names[role] for role in sorted([*self.cast, *self.hidden])}


@attr.s(auto_attribs=True, eq=False, slots=True)
class Sequel(Plot):
    """From its `due` day on, it becomes one of these kinds as soon as any fits."""

    scenes: list[str] = attr.Factory(list)
