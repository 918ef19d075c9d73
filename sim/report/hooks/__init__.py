"""Hooks for play: who, what is at stake, by when, and what the players could do.

A hook comes of something that has lately happened or changed, and lapses when that is old news.
Only a life that could be lost within the week stands for as long as that lasts.
"""

from collections.abc import Iterator, Sequence

from sim.events import Event
from sim.report.hooks import dangers, openings, people
from sim.report.hooks.scene import Hook, Scene
from sim.report.saga.beats import Beat
from sim.report.text.words import marked, sentence
from sim.views.day import DayView

_ON_THE_ROAD = (dangers.stranded,)
_SORTS = (*_ON_THE_ROAD, *dangers.SORTS, *people.SORTS, *openings.SORTS)


def hooks(today: DayView, recalled: Sequence[Beat], then: Sequence[Event]) -> Iterator[Hook]:
    """The best of each sort, the gravest and freshest first. See `Scene` for the arguments."""
    scenes = [
        Scene(today, place, recalled, then)
        for place in today.colony.everywhere.values()
        if place.present and not place.secret
    ]
    best = []
    for sort in _SORTS:
        found = [
            (hook.urgency + scene.place.has_players, scene, hook)
            for scene in scenes
            if scene.place.settled != (sort in _ON_THE_ROAD)
            for hook in sort(scene)
        ]
        if found:
            best.append(max(found, key=lambda each: each[0]))
    for _, scene, hook in sorted(best, key=lambda each: -each[0]):
        place, text = scene.place, sentence(hook.text, tuple(today.colony.everyone))
        if place.settled and place.key not in text:
            text = f"At {place.key}: {text}"
        yield hook._replace(text=marked(text, hook.secret))
