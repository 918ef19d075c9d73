"""Matters."""

from sim import events
from sim.report.text.sentences.telling import GRAVE, MAJOR, MINOR, NEWS, Told, tells
from sim.report.text.words import capital


def _titled(event: events.OfMatter, text: str) -> str:
    """The title is what ties a decision to the scene, some days before."""
    return f"[{event.title}] {text}"


def _with_truth(text: str, truth: str) -> str:
    return f"{text.rstrip('.')} (secret: {truth.rstrip('.')})" if truth else text


@tells(
    events.MatterRaised,
    weight=lambda told: GRAVE if told.last.grave else MAJOR,
    briefed=None,  # a briefing has it under "To decide", or else has what came of it
    own_words=lambda told: True,
)
def _raised(told: Told[events.MatterRaised]) -> str:
    return _with_truth(_titled(told.last, told.last.text), told.last.truth)


@tells(
    events.MatterDecided,
    weight=MAJOR,
    aside=lambda event: "" if event.target is None else f"needing {event.target}",
    own_words=lambda told: True,
)
def _decided(told: Told[events.MatterDecided]) -> str:
    event = told.last
    choice = f'{capital(event.by or "the GM")} chose "{event.label}"'
    if event.failed:
        choice += ", and it failed"
    return _with_truth(_titled(event, event.text or choice), event.truth)


@tells(events.MatterLapsed, weight=MINOR, own_words=lambda told: True)
def _lapsed(told: Told[events.MatterLapsed]) -> str:
    cause = told.last.cause
    return _titled(told.last, "Nothing more came of it" + (f", since {cause}" if cause else ""))


@tells(events.SequelDropped, weight=NEWS, backstage=True)
def _sequel_dropped(told: Told[events.SequelDropped]) -> str:
    return f"the GM called off what was to come of matter {told.last.id}"


@tells(events.EffectMoot, backstage=True)
def _moot(told: Told[events.EffectMoot]) -> str:
    return f"part of that made no difference: {told.last.reason}"
