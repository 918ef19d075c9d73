"""A sentence for each kind of event, by subject as in `sim.events`. `telling` says how."""

# Each of these binds its sentences as it is imported.
from sim.report.text.sentences import (
    bookkeeping,
    colony,
    folk,
    food,
    gm,
    growth,
    matters,
    outposts,
    people,
    road,
    trade,
    work,
)
from sim.report.text.sentences.telling import Told, telling_of

__all__ = [
    "Told",
    "bookkeeping",
    "colony",
    "folk",
    "food",
    "gm",
    "growth",
    "matters",
    "outposts",
    "people",
    "road",
    "telling_of",
    "trade",
    "work",
]
