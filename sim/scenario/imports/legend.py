"""What the words of a map's file mean: terrain, a feature, or only a colour."""

import re
from typing import NamedTuple

from sim.core.matching import fold
from sim.scenario.model.maps import MapSpec, TerrainSpec

# The stock words of the two formats that are no terrain.
SETTLEMENTS = frozenset(["thorp", "hamlet", "village", "town", "city", "metropolis", "capital"])
_LANDMARKS = (
    "keep tower castle fort palace camp inn house shrine temple ruin monument pyramid cave mine "
    "mining oasis gate lighthouse port bridge ford mill battle cliff canyon law chaos river road "
    "trail"
)
_DRAWING_ONLY = (
    "light dark green blue grey gray white black red yellow brown orange purple soil dust rock "
    "poisoned zone empty blank arrow height dry wet"
)
_LANDMARK = SETTLEMENTS | set(_LANDMARKS.split())
_COLOUR = frozenset(_DRAWING_ONLY.split())


class Meaning(NamedTuple):
    terrain: str  # "" if no word gives any
    features: tuple[str, ...]
    unknown: tuple[str, ...]  # which are among the features too


def _parts(word: str) -> tuple[str, ...]:
    """Those of "fir-forest", "Flat Forest" or "swamp2"."""
    return tuple(re.findall(r"[^\W\d_]+", fold(word)))


def _singular(parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(re.sub(r"(?<=sh|ch|no)es$|(?<=\w[^sio])s$", "", part) for part in parts)


class Legend:
    def __init__(self, terrain: dict[str, TerrainSpec], spec: MapSpec) -> None:
        self._features = set(map(fold, spec.features))
        self._terrain = terrain
        self._settled: dict[str, str] = {fold(word): name for word, name in spec.words.items()}
        claims = [(word, name) for name, each in terrain.items() for word in each.words]
        claims += [(name, name) for name in terrain]
        # A later terrain is the GM's own, so it takes a word from a shipped one.
        self._order = {name: n for n, name in enumerate(terrain)}
        claims.sort(key=lambda claim: self._order[claim[1]])
        claims += spec.words.items()
        self._claimed = {_singular(_parts(word)): name for word, name in claims}
        self._claimed.pop((), None)

    def meaning(self, words: list[str]) -> Meaning:
        """Of one hex's words. With two terrains it is the slower, unless `map.words` gave one."""
        settled, terrains, features, unknown = [], [], [], []
        for word in words:
            parts = _singular(_parts(word))
            if fold(word) in self._settled:
                settled.append(self._settled[fold(word)])
            elif fold(word) in self._features:
                features.append(word)
            elif parts in self._claimed:
                terrains.append(self._claimed[parts])
            elif _LANDMARK.intersection(parts):
                features.append(" ".join(_parts(word)))
            elif found := [self._claimed[part,] for part in parts if (part,) in self._claimed]:
                terrains += found
            elif not (parts and _COLOUR.issuperset(parts)):
                features.append(word)
                unknown.append(word)
        terrain = min(settled or terrains, key=self._hardest, default="")
        # Wooded hills are hills, with a forest on them.
        others = [name for name in terrains if name != terrain and self._is_rough(name)]
        return Meaning(terrain, tuple(dict.fromkeys(features + others)), tuple(unknown))

    def _hardest(self, name: str) -> tuple[int, int]:
        return self._terrain[name].speed, -self._order[name]

    def _is_rough(self, name: str) -> bool:
        return 0 < self._terrain[name].speed < max(spec.speed for spec in self._terrain.values())
