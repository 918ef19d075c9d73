"""Faults in matters: roles that nobody plays, secrets that are told, conditions not understood."""

from collections.abc import Collection, Iterable, Iterator

from sim.core.errors import Refusal
from sim.core.matching import unknown
from sim.scenario.model.commands import Decide, Dismiss, Raise
from sim.scenario.model.matters import MatterSpec, OptionSpec, OutcomeSpec
from sim.scenario.model.scenario import Scenario
from sim.scenario.roles import PLACE, mentions, outcomes, read_personal, roles_in, settlers_of
from sim.scenario.toml.faults import Fault, Key


def faults(it: Scenario) -> Iterator[Fault]:
    handed_on = _handed_on(it)
    for name, spec in it.matters.items():
        # One that chance can raise has nobody to hand it a cast.
        known = [*spec.cast, *spec.outsiders, *(() if spec.chance else handed_on[name])]
        settlers = settlers_of(spec)
        found = [*_roles(spec, known, settlers), *_conditions(spec, it, settlers)]
        found += [*_secrets(spec), *_options(spec)]
        yield from ((("matters", name, *path), message) for path, message in found)


def _handed_on(it: Scenario) -> dict[str, list[str]]:
    """For each matter, the roles of all those that can lead to it."""
    roles: dict[str, list[str]] = {name: [] for name in it.matters}
    for spec in it.matters.values():
        reached, to_visit = set[str](), [spec]
        while to_visit:
            sequels = {each for _, outcome in outcomes(to_visit.pop()) for each in outcome.then}
            to_visit += [it.matters[each] for each in sequels - reached]
            reached |= sequels
        for name in reached:
            roles[name] += [*spec.cast, *spec.outsiders]
    return roles


def _roles(spec: MatterSpec, known: list[str], settlers: list[str]) -> Iterator[Fault]:
    for path, role in mentions(spec):
        if role not in known:
            yield path, f'{unknown(role, dict.fromkeys(known), "role")} Add it to "cast".'
    for role in [*spec.cast, *spec.outsiders]:
        if role == PLACE or not role.isidentifier() or role != role.lower():
            yield ("cast", role), f'A role is one word in small letters, and not "{PLACE}".'
        if role in spec.cast and role in spec.outsiders:
            yield ("outsiders",), f'"{role}" is in "cast" too. Keep it in one.'
    parts: list[tuple[tuple[Key, ...], str]] = [(("hidden",), role) for role in spec.hidden]
    parts.append((("judge",), spec.judge))
    parts += [(("options", n, "roll", "by"), o.roll.by) for n, o in spec.options.items() if o.roll]
    for path, role in parts:
        if role and role not in settlers:
            yield path, unknown(role, settlers, "settler's role")


def _secrets(spec: MatterSpec) -> Iterator[Fault]:
    told: list[tuple[tuple[Key, ...], str]] = [(("title",), spec.title), (("text",), spec.text)]
    told += [(("options", name, "label"), option.label) for name, option in spec.options.items()]
    for path, text in told:
        for role in set(roles_in(text)).intersection(spec.hidden):
            yield path, f'Players read this, and "{role}" is hidden. Name that role in "truth".'
    for keys, outcome in outcomes(spec):
        for role in () if outcome.reveals else set(roles_in(outcome.text)) & set(spec.hidden):
            mend = 'Add reveals = true, or name that role in "truth".'
            yield (*keys, "text"), f'Players read this, and "{role}" is hidden. {mend}'
    if spec.judge in spec.hidden:
        yield ("judge",), "Players learn who decides, so that role cannot be hidden."


def _conditions(spec: MatterSpec, it: Scenario, settlers: list[str]) -> Iterator[Fault]:
    def check(
        path: tuple[Key, ...], texts: Iterable[str], roles: Collection[str], of_one: bool = False
    ) -> Iterator[Fault]:
        for text in texts:
            here = (*path, text) if isinstance(texts, dict) else path
            try:
                read_personal(text, it, roles, of_one)
            except Refusal as refusal:
                yield here, f'The condition "{text}" is not understood. {refusal}'

    yield from check(("when",), spec.when, ())
    given = [role for role in settlers if role not in spec.cast]
    for nth, (role, texts) in enumerate(spec.cast.items()):
        yield from check(("cast", role), texts, [*given, *list(spec.cast)[:nth]], of_one=True)
    for name, option in spec.options.items():
        yield from check(("options", name, "when"), option.when, settlers)
        yield from check(("options", name, "favoured"), option.favoured, settlers, of_one=True)
        if option.roll:
            yield from check(("options", name, "roll", "plus"), option.roll.plus, settlers)


def _options(spec: MatterSpec) -> Iterator[Fault]:
    if all(option.when for option in spec.options.values()):
        yield ("options",), 'A matter needs an option that is always open: one with no "when".'
    parts: list[tuple[tuple[Key, ...], MatterSpec | OutcomeSpec]] = [((), spec), *outcomes(spec)]
    for path, part in parts:
        if isinstance(part, OptionSpec) and (part.roll is None) != (part.fails is None):
            yield path, 'A risky option has both a "roll" and what comes of it if that "fails".'
        if isinstance(part, OutcomeSpec) and part.after.count + part.after.plus < 0:
            yield (*path, "after"), f'"{part.after}" can come to less than 0. Raise it.'
        for nth, command in enumerate(part.events):
            if command.day is not None:
                mend = 'For what comes later, give the option a sequel with "then".'
                yield (*path, "events", nth, "day"), f"These happen at once. {mend}"
            if isinstance(command, Raise | Decide | Dismiss):
                yield (*path, "events", nth), 'To lead to another matter, use "then".'
