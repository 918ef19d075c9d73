"""What the GM should hear of a map's file: what was assumed, left out or not understood."""

from collections import defaultdict

from sim.core.matching import close, some
from sim.core.notices import Notice
from sim.scenario.imports.drawing import unpacked
from sim.scenario.imports.legend import Legend
from sim.scenario.model.inline import as_toml
from sim.scenario.model.maps import MapSpec
from sim.scenario.model.scenario import Scenario

_EXPLAINED = 10  # unknown words; more are only listed


def map_notes(scenario: Scenario) -> list[str]:
    if (spec := scenario.map) is None or spec.drawing is None:
        return []
    drawing = unpacked(spec.drawing)
    missed = [*drawing.losses, *_unknown_words(scenario, spec)]
    notices = [Notice(f"{spec.file}: {note}") for note in missed]
    return [*notices, *(f"{spec.file}: {note}" for note in drawing.notes)]


def _unknown_words(scenario: Scenario, spec: MapSpec) -> list[str]:
    drawing, legend = unpacked(spec.drawing), Legend(scenario.terrain, spec)
    unknown = [legend.meaning(words).unknown for words in drawing.kinds]
    found: dict[str, list[str]] = defaultdict(list)
    for hex in drawing.hexes() if any(unknown) else ():
        for word in unknown[drawing.kind(hex)]:
            found[word].append(hex)
    meant = {word: name for name, it in scenario.terrain.items() for word in (name, *it.words)}
    notes = []
    for word, hexes in list(found.items())[:_EXPLAINED]:
        likeliest = [*close(word, meant), *meant][0]
        notes.append(
            f'The word "{word}" in {some(hexes, 4)} is not known, so it is kept as a feature. '
            f"To settle it, say map.words = {as_toml({word: meant[likeliest]})} with its terrain, "
            f"or map.features = {as_toml([word])}."
        )
    if rest := [f'"{word}" in {hexes[0]}' for word, hexes in list(found.items())[_EXPLAINED:]]:
        notes.append(f"These words are not known either: {some(rest, 50)}.")
    return notes
