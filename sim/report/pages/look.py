"""Which set of drawings suits a scenario."""

import re

from sim.scenario.model.scenario import Scenario

_SIGNS = {
    "space": re.compile(r"\b(oxygen|airlock|reactor|orbital|vac suit|hydroponics?|regolith)\b"),
    "desert": re.compile(r"\b(dunes?|oasis|sandstorm|camel|wadi|palms?|dates)\b"),
}


def look_of(scenario: Scenario) -> str:
    """Its own `look`, or else the one of which its land and its goods show two signs or more."""
    if scenario.look:
        return scenario.look
    held = [*scenario.store.stock, *scenario.needs]  # a catalogue may list anything
    tables = (held, scenario.sites, scenario.weather, scenario.activities, scenario.buildings)
    names = ", ".join(name for table in tables for name in table).lower()
    return next((look for look, it in _SIGNS.items() if len(set(it.findall(names))) > 1), "north")
