"""What each of the GM's commands does. Importing a module binds its handlers."""

from sim.engine.commands import (
    colony,
    goods,
    naming,
    prices,
    road,
    rulings,
    settlers,
    stalls,
    table_work,
    ties,
)

__all__ = [
    "colony",
    "goods",
    "naming",
    "prices",
    "road",
    "rulings",
    "settlers",
    "stalls",
    "table_work",
    "ties",
]
