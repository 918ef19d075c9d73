"""Who was dear to whom."""

from sim.scenario.model import ties
from sim.views.day import DayView

NEAREST = (ties.PARTNER, ties.CHILD, ties.PARENT, ties.SIBLING, ties.FRIEND)


def nearest(today: DayView, name: str) -> list[tuple[str, str]]:
    """What each is or was to somebody, living or gone, and their name. The closest come first."""
    person = today.colony.everyone.get(name)
    held = [(tie.kind, tie.to) for tie in person.ties if not tie.secret] if person else []
    return [(kind, other) for each in NEAREST for kind, other in held if kind == each]
