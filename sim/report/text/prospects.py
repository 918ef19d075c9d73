"""What an option of a matter would do, in words."""

from collections.abc import Iterator
from fractions import Fraction

from sim.report.text.terms import Terms
from sim.report.text.today.coming import planned
from sim.report.text.words import in_figures, listed, sentence, with_aside
from sim.scenario.model.commands import Fortune, Schedulable
from sim.table.prospects import Outcome, Prospect


def share(chance: Fraction) -> str:
    return f"{round(100 * chance)}%"


def in_words(terms: Terms, prospect: Prospect) -> Iterator[str]:
    if not prospect.roll:
        yield sentence(_effects(terms, prospect.outcomes[0]))
        return
    yield f"Roll {prospect.roll}, needing {prospect.against}."
    for word, outcome in zip(("Success", "Failure"), prospect.outcomes, strict=True):
        yield sentence(f"{word} ({share(outcome.chance)}): {_effects(terms, outcome)}")


def _effect(terms: Terms, command: Schedulable) -> str:
    if not isinstance(command, Fortune):
        return planned(terms, command)
    spec = terms.scenario.fortunes[command.fortune]
    text = spec.text[:1].lower() + spec.text[1:].removesuffix(".") or planned(terms, command)
    changes = [f"{bonus:+} to {work}" for work, bonus in spec.checks.items()]
    if spec.days.count:
        changes.append(f"{spec.days} days")
    elif spec.days.plus:
        changes.append(in_figures(spec.days.plus, "day"))
    return with_aside(text, ", ".join(changes)).removesuffix(".")


def _effects(terms: Terms, outcome: Outcome) -> str:
    effects = [_effect(terms, command) for command in outcome.commands]
    if outcome.sequels:
        titles = listed([f'"{title}"' for title in outcome.sequels], last="or")
        effects.append(f"it may lead to {titles}")
    return "; ".join(filter(None, effects)) or "nothing more comes of it"
