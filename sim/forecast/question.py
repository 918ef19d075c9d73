"""From what the GM asks to the variants that answer it. Whatever is wrong is refused here."""

import itertools
import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import attrs

from sim.campaign.advance import check_days
from sim.campaign.seeds import seed_for
from sim.core.errors import Refusal
from sim.core.matching import fold
from sim.forecast.future import seed_of
from sim.forecast.goals import Goal, read_goal
from sim.forecast.variant import Variant
from sim.log.run import Run, is_run
from sim.scenario.edits import with_settings
from sim.scenario.load import load, load_events
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml.settings import split
from sim.scenario.toml.verbs import PERSONAL_KEY
from sim.table.prospects import Choice, choices

Source = str | os.PathLike[str] | Scenario
MOST_VARIANTS = 200


@attrs.frozen
class Question:
    variants: list[Variant]  # the others are compared with the first
    seed: str
    notes: list[str]  # what was left out, and why


def ask(
    sources: Sequence[Source],
    days: int | None,
    seed: str | int | None,
    settings: Sequence[str],
    goals: Sequence[str],
    vary: Sequence[str] = (),
    what_ifs: Sequence[str | Path] = (),
) -> Question:
    """A variant for each source, each mix of the varied values, and each what-if or none."""
    if not sources:
        raise Refusal("Name a scenario or a run to forecast.")
    varied = _varied(vary)
    count = len(sources) * math.prod(map(len, varied)) * (1 + len(what_ifs))
    if count > MOST_VARIANTS:
        raise Refusal(f"That makes {count:,} variants, past the limit of {MOST_VARIANTS}.")
    plain: list[tuple[list[str], Variant]] = []
    for source in sources:
        under = _opener(source)
        for mix in itertools.product(*varied):
            variant = under([*settings, *mix])
            label = [_label(source)] if len(sources) > 1 else []
            plain.append(([*label, *mix], variant))
    seed = seed_for(plain[0][1].scenario, seed)
    notes: list[str] = []
    variants = [
        _asked(attrs.evolve(each, name=", ".join(parts) or each.name), days, goals, notes)
        for label, variant in plain
        for parts, each in _with_what_ifs(label, variant, what_ifs, seed_of(seed, 0))
    ]
    if len({variant.days for variant in variants}) > 1:
        notes.append("The variants last different numbers of days. --days gives them all the same.")
    return Question(list(_told_apart(variants)), seed, list(dict.fromkeys(notes)))


def ask_of_matter(question: Question, number: int) -> tuple[Question, Choice]:
    """A variant for each option. It is taken on the first morning, so each future rolls anew."""
    [variant] = question.variants
    if variant.today is None:
        raise Refusal("--matter is for an open matter of a run, and this is a scenario.")
    weighed = choices(variant.open(variant.today.seed).world, number)
    if not weighed:
        raise Refusal(f"There is nothing left to decide in matter {number}: it is about to lapse.")
    variants, morning = [], variant.first_day + 1
    for option in [prospect.name for prospect in weighed[0].prospects]:
        request = {"do": "decide", "id": number, "option": option, "day": morning}
        words = ("decide", str(number), option, "--day", str(morning))
        variants.append(attrs.evolve(variant.recording(request, words, ""), name=option))
    return attrs.evolve(question, variants=variants), weighed[0]


def _varied(vary: Sequence[str]) -> list[list[str]]:
    """For each "KEY=A,B", its settings."""
    varied: dict[str, list[str]] = {}
    for typed in vary:
        key, equals, listed = (part.strip() for part in typed.partition("="))
        values = _values(listed)
        if not (key and equals and all(values)):
            raise Refusal(
                "It needs a key and its values.",
                where=f"--vary {typed}",
                mend="Write it as KEY=A,B, such as policy.rations=50%,100%.",
            )
        if any(re.match(r"0\d\d\b", value) for value in values):
            raise Refusal(
                "Commas part the values.",
                where=f"--vary {typed}",
                mend="To give a thousand, write 1000 for 1,000.",
            )
        if fold(key) == "seed":
            raise Refusal(
                "Variants are compared on the same seeds.", mend="For others, give --seed."
            )
        if fold(key) in varied:
            raise Refusal(f"--vary {key} is given twice.", mend="List all of its values in one.")
        varied[fold(key)] = [f"{key}={value}" for value in values]
    return list(varied.values())


def _values(listed: str) -> list[str]:
    """Split at the commas that are not within brackets or double quotes."""
    values, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', listed):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and not depth:
            values.append("")
        else:
            values[-1] += piece
    return [value.strip() for value in values]


def _label(source: Source) -> str:
    return source.name if isinstance(source, Scenario) else os.fspath(source)


def _opener(source: Source) -> Callable[[Sequence[str]], Variant]:
    """What gives the source's variant under some settings. A run is read only once."""
    if isinstance(source, Scenario):
        return lambda keys: Variant.of_scenario(with_settings(source, keys), "SCENARIO", keys)
    typed = os.fspath(source)
    if not is_run(typed):
        return lambda keys: Variant.of_scenario(load(typed, keys), typed, keys)
    today = Variant.of_run(Run.open(typed).book, typed)

    def under(settings: Sequence[str]) -> Variant:
        general = [setting for setting in settings if not PERSONAL_KEY.fullmatch(split(setting)[0])]
        with_settings(today.scenario, general, live=True)  # for its refusal of them all at once
        variant = today
        for setting in settings:
            key, value = split(setting)
            request = {"do": "set", "key": key, "value": value}
            variant = variant.recording(request, ("set", setting), "")
        return variant

    return under


def _with_what_ifs(
    label: list[str], variant: Variant, files: Sequence[str | Path], seed: str
) -> Iterator[tuple[list[str], Variant]]:
    yield label, variant
    for file in files:
        events = load_events(variant.scenario, file, variant.first_day)
        try:
            supposed = variant.supposing(events, seed)
        except Refusal as refusal:
            raise refusal.within(file) from None
        yield [*label, f"with {Path(file).name}"], attrs.evolve(supposed, events_file=str(file))


def _asked(variant: Variant, days: int | None, typed: Sequence[str], notes: list[str]) -> Variant:
    """The variant with its days and goals. A campaign may have outlived its scenario's goals."""
    days = check_days(variant.scenario.days if days is None else days, variant.first_day)
    variant = attrs.evolve(variant, days=days)
    goals: dict[str, Goal] = {}
    for text in (*variant.scenario.goals, *typed):
        goal = None
        try:
            # The scenario's dates count from its own start, and those typed now from today.
            since = variant.first_day if text in typed else 0
            goal = read_goal(
                text, variant.scenario, [*variant.named, *variant.gone], since, variant.places
            )
            _check_day(goal, variant)
            goals[goal.text] = goal
        except Refusal as refusal:
            if text in typed or not (goal or variant.today):
                raise
            notes.append(f"{refusal} It is left out.")
    return attrs.evolve(variant, goals=tuple(goals.values()))


def _check_day(goal: Goal, variant: Variant) -> None:
    if goal.day is not None and goal.day < max(1, variant.first_day):
        raise Refusal(f'The goal "{goal.text}" is for a day that is past.')
    if goal.day is not None and goal.day > variant.last_day:
        more = goal.day - variant.first_day
        raise Refusal(f'The goal "{goal.text}" needs --days {more} or more.')


def _told_apart(variants: list[Variant]) -> Iterator[Variant]:
    seen: Counter[str] = Counter()
    for variant in variants:
        seen[variant.name] += 1
        nth = seen[variant.name]
        yield attrs.evolve(variant, name=f"{variant.name} ({nth})") if nth > 1 else variant
