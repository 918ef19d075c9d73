"""Which matters the players know of."""

from sim import events
from sim.views.screen.names import KnownNames


def hear_of_matter(event: events.Event, told: events.Entry, names: KnownNames) -> bool:
    """A matter's words name its people, so it is as secret as any of them. False if it is."""
    if isinstance(event, events.MatterRaised):
        unknown = any(names.hides("settler", name) for name in event.cast.values())
        if event.secret or unknown or names.hides("place", event.place):
            names.hide("matter", str(event.id))
    if event.matter and names.hides("matter", str(event.matter)):
        told["matter"] = 0
    if isinstance(event, events.MatterDecided):
        if names.hides("settler", event.by):
            told["by"] = "the colony"
        if any(names.hides("settler", name) for name in event.cast.values()):
            return False
    return not (isinstance(event, events.OfMatter) and names.hides("matter", str(event.id)))
