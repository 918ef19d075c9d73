"""Frontier: a turn-based settlement simulator for tabletop game masters. See `sim.api`."""

__version__ = "0.2.0"
