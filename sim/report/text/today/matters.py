"""Open matters, and what is brewing, as a briefing tells them."""

from collections.abc import Iterator

from sim.report.text.terms import Terms
from sim.report.text.words import listed, sentence
from sim.scenario.roles import worded
from sim.views.day import DayView
from sim.views.matters import MatterView

UNKNOWN_TO_PLAYERS = "The players know nothing of it"


def by_urgency(today: DayView) -> list[MatterView]:
    """The gravest first, and then the soonest."""
    return sorted(today.colony.matters, key=lambda matter: (not matter.grave, matter.due))


def to_decide(today: DayView) -> Iterator[str]:
    for matter in by_urgency(today):
        options = listed([f'"{name}"' for name in matter.options], last="or")
        choice = f"Choose {options} {deadline(today, matter)}."
        yield f"{matter.id}. {sentence(matter.title)} {scene(matter)} {choice}"


def scene(matter: MatterView) -> str:
    secrets = [UNKNOWN_TO_PLAYERS if matter.secret else "", matter.truth]
    told = [f"(Secret: {sentence(each)})" for each in secrets if each]
    return " ".join([sentence(matter.text), *told])


def deadline(today: DayView, matter: MatterView) -> str:
    if matter.due <= today.day + 1:
        return "by tomorrow morning"
    return f"by {Terms.of(today.scenario).near(matter.due, today.day)}"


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
