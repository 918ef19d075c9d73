"""A matter's people: conditions on them, and their roles in its words and events."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, get_args

import attrs

from sim.core.errors import Refusal
from sim.core.matching import either, find, fold
from sim.scenario.conditions import Condition, named_in, read_condition, reads, yes_unless
from sim.scenario.model.commands import Schedulable
from sim.scenario.model.matters import MatterSpec, OutcomeSpec
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import SettlerSpec
from sim.scenario.model.ties import TieKind

PLACE = "place"  # "{place}" is where it happens, and is no role
_ROLE = re.compile(r"\{([^{}]*)\}")
_WORDINGS = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")
# What can be said of a settler in a word or two. `sim.world.people.lots` says what each means.
LOTS = (
    "hungry", "homeless", "ill", "in debt", "well off", "poor", "unhappy", "a child", "young",
    "old", "single", "a parent", "a newcomer", "a founder", "the leader",
)  # fmt: skip
_PLAINLY = {lot.removeprefix("a ").removeprefix("the "): lot for lot in LOTS}
_FORMS = f'A settler can be {", ".join(LOTS)}, of a trait or a trade, or "rival of {{role}}".'


def read_personal(text: str, scenario: Scenario, roles: Collection[str], of_one: bool) -> Condition:
    """A condition on whoever has a role, or on the place. Raises Refusal.

    If it is `of_one` settler in hand, such as a candidate for a role, a plain "hungry" is of them.
    """
    found = reads(r"(?:\{(.+?)\} (?:is )?)?(not )?(.+)", text)
    if found and (of_one or found[1]) and (about := _about(found[3], scenario, roles)):
        role = _role(found[1], roles) if found[1] else ""
        return Condition(text, *about, *yes_unless(found[2]))._replace(role=role)
    if found and found[1]:
        raise Refusal(_FORMS)
    try:
        return read_condition(text, scenario, named_in(scenario))
    except Refusal as refusal:
        raise Refusal(f"{_FORMS} Of the place: {refusal}" if of_one else str(refusal)) from None


def _about(words: str, scenario: Scenario, roles: Collection[str]) -> tuple[Any, str] | None:
    bare = re.sub("^(?:an?|the) ", "", fold(words))
    if trait := find(bare, scenario.traits):
        return "trait", trait
    if bare in _PLAINLY:
        return "lot", bare
    trades = {spec.trade: name for name, spec in scenario.activities.items() if spec.trade}
    if trade := find(bare, trades):
        return "trade", trades[trade]
    found = reads("trained (?:in|to) (.+)", bare)
    if found and (activity := find(found[1], scenario.activities)):
        return "trade", activity
    if found := reads(rf"({'|'.join(get_args(TieKind))}|kin) (?:of|to) \{{(.+)\}}", bare):
        return "tie", f"{found[1]}:{_role(found[2], roles)}"
    found = reads("(?:owns|has) (?:an? )?(.+)", bare)
    if found and (item := find(found[1], scenario.items)):
        return "owns", item
    return None


def _role(typed: str, roles: Collection[str]) -> str:
    if role := find(typed, roles):
        return role
    known = f"Here it can name {either(list(roles))}." if roles else "None is cast before it."
    raise Refusal(f'There is no role "{typed}". {known}')


def roles_in(text: str) -> list[str]:
    return [role for role in _ROLE.findall(text) if role != PLACE]


def worded(text: str, names: Mapping[str, str], turn: int = 0) -> str:
    """With names for its roles. Of wordings such as "[a ham|a cheese]", each turn has the next."""
    if "{" not in text and "[" not in text:
        return text

    def wording(found: re.Match[str]) -> str:
        choices = found[1].split("|")
        return choices[turn % len(choices)]

    return _ROLE.sub(lambda found: names.get(found[1], found[0]), _WORDINGS.sub(wording, text))


def reworded(thing: Any, change: Callable[[str], str]) -> Any:
    """A command, with every text in it changed."""
    if not thing or isinstance(thing, int):
        return thing
    if isinstance(thing, str):
        return change(thing)
    if isinstance(thing, tuple):
        return tuple(reworded(each, change) for each in thing)
    if isinstance(thing, dict):
        return {change(key): reworded(each, change) for key, each in thing.items()}
    kind = type(thing)
    if attrs.has(kind):
        fields = attrs.fields(kind)
        return kind(**{each.alias: reworded(getattr(thing, each.name), change) for each in fields})
    return thing


def roles_named(thing: Any) -> list[str]:
    """In the texts of a command."""
    if isinstance(thing, str):
        return roles_in(thing) if "{" in thing else []
    if isinstance(thing, Schedulable):
        thing = tuple(filter(None, vars(thing).values()))
    elif isinstance(thing, SettlerSpec):
        thing = attrs.astuple(thing, recurse=False)
    if isinstance(thing, dict):
        thing = (*thing, *thing.values())
    return [role for each in thing for role in roles_named(each)] if type(thing) is tuple else []


def outcomes(spec: MatterSpec) -> Iterator[tuple[tuple[str, ...], OutcomeSpec]]:
    """Each, with the keys that lead to it."""
    for name, option in spec.options.items():
        yield ("options", name), option
        if option.fails is not None:
            yield ("options", name, "fails"), option.fails


def mentions(spec: MatterSpec) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """Every role that its words and events name, with the keys that lead there."""
    parts: list[tuple[tuple[str, ...], MatterSpec | OutcomeSpec]] = [((), spec), *outcomes(spec)]
    for path, part in parts:
        for key in ("title", "label", "text", "truth"):
            yield from (((*path, key), role) for role in roles_in(getattr(part, key, "")))
        for nth, command in enumerate(part.events):
            for role in roles_named(command):
                yield (*path, "events", nth), role


def settlers_of(spec: MatterSpec) -> list[str]:
    """The roles that settlers take. A sequel need not say again who they are."""
    named = [*spec.cast, *(role for _, role in mentions(spec))]
    return [role for role in dict.fromkeys(named) if role not in spec.outsiders]
