"""Open matters, option by option."""

from collections.abc import Iterator, Sequence

from sim.report.terminal.rows import Paragraph, Printed, Row
from sim.report.text.prospects import in_words, share
from sim.report.text.terms import Terms
from sim.report.text.today.matters import deadline, scene
from sim.report.text.words import sentence
from sim.table.prospects import Choice
from sim.views.day import DayView


def shown(today: DayView, choices: Sequence[Choice]) -> Iterator[Printed]:
    """A matter with no choice, as for players, has only its options' labels."""
    terms, by_id = Terms.of(today.scenario), {choice.id: choice for choice in choices}
    if not today.colony.matters:
        yield Paragraph("No matter is open.")
    for nth, matter in enumerate(today.colony.matters):
        choice = by_id.get(matter.id)
        judge = choice.judge if choice and choice.judge else "The colony"
        if nth:
            yield Row("")
        yield Row(f"{matter.id}. {matter.title}", bold=True)
        yield Paragraph(f"{scene(matter)} {judge} will settle it {deadline(today, matter)}.")
        if choice is None:
            for name, label in matter.options.items():
                yield Paragraph(sentence(label), f"  {name}: ", 6)
            continue
        for it in choice.prospects:
            left_alone = f"{judge} would choose it {share(it.favour)} of the time."
            yield Paragraph(f"{sentence(it.label)} {left_alone}", f"  {it.name}: ", 6)
            yield from (Paragraph(line, "      ", 6) for line in in_words(terms, it))
