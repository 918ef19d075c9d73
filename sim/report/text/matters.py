"""Open matters, and what is brewing, as a briefing tells them."""

from collections.abc import Iterator

from sim.report.text.terms import Terms
from sim.report.text.words import sentence
from sim.scenario.roles import worded
from sim.views.day import DayView
from sim.views.matters import MatterView


def to_decide(today: DayView) -> Iterator[str]:
    """The gravest first, and then the soonest."""
    for matter in sorted(today.colony.matters, key=lambda each: (not each.grave, each.due)):
        truth = f"Secret: {sentence(matter.truth)} " if matter.truth else ""
        title = matter.title + (" (secret)" if matter.secret else "")
        yield f"{matter.id}. {title}. {sentence(matter.text)} {truth}{_choice(today, matter)}"


def _choice(today: DayView, matter: MatterView) -> str:
    due = Terms.of(today.scenario).near(matter.due, today.day)
    when = "By tomorrow" if matter.due <= today.day + 1 else f"By {due}"
    return f"{when}: {' / '.join(matter.options)}."


def brewing(today: DayView) -> Iterator[tuple[int, str]]:
    """Each sequel that waits, with its day."""
    for sequel in today.colony.sequels:
        specs = {kind: today.scenario.matters[kind] for kind in sequel.kinds}
        titles = [worded(s.title or kind, sequel.names, sequel.turn) for kind, s in specs.items()]
        titles = [title for title in titles if "{" not in title] or sequel.kinds
        what = " or ".join(f'"{title}"' for title in titles)
        near = Terms.of(today.scenario).near(sequel.due, today.day)
        when = f"after {near}" if sequel.due > today.day else "when the time is ripe"
        yield sequel.due, f"matter {sequel.id} may lead to {what} {when}"
