"""Outposts and their porters."""

from sim import events
from sim.report.text.sentences.telling import MAJOR, NAMED, NEWS, Part, Told, tells
from sim.report.text.words import as_cause, listed, with_verb


@tells(events.OutpostPlanned, weight=MAJOR)
def _outpost_planned(told: Told[events.OutpostPlanned]) -> str:
    event = told.last
    spec = told.terms.scenario.items.get(event.item)
    wanted = "food" if spec is not None and spec.meals else told.terms.some(event.item)
    return (
        f"the colony needed {wanted}, and {event.site} lay too far off to work well from home, "
        f"so {listed(event.members, NAMED)} set out to live there"
    )


@tells(events.HandsMoved, weight=NEWS)
def _hands_moved(told: Told[events.HandsMoved]) -> str:
    event = told.last
    moved = "called home from" if event.home else "sent out to"
    return (
        f"{with_verb(event.members, 'was', NAMED)} {moved} {event.outpost}{as_cause(event.cause)}"
    )


@tells(events.Loaded, names_moves=True)
def _loaded(told: Told[events.Loaded]) -> str:
    return f"{listed(told.last.members, NAMED)} loaded up with {told.goods}"


@tells(events.Delivered, names_moves=True)
def _delivered(told: Told[events.Delivered]) -> str:
    event = told.last
    where = f"to {event.place}" if event.place else f"home from {event.outpost}"
    return f"{listed(event.members, NAMED)} carried {told.goods} {where}"


@tells(events.PaidPorters, part=Part.NONE)
def _paid_porters(told: Told[events.PaidPorters]) -> str:
    event = told.last
    return f"{listed(event.members, NAMED)} earned {told.terms.money(event.wage)} each as porters"
