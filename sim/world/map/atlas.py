"""A scenario's map, ready to play: its hexes, its home and the ways across it."""

from typing import Final

from sim.core.errors import Refusal
from sim.scenario.model.maps import MapSpec
from sim.scenario.model.scenario import Scenario
from sim.world.map.chart import Chart
from sim.world.map.ground import Ground
from sim.world.map.homes import best_home
from sim.world.map.rolled import RolledGround
from sim.world.map.routes import Route, best_route

REROLLS: Final = 50


class Atlas(Chart):
    """No game changes it, so one that is not rolled anew serves every future of a batch."""

    def __init__(self, ground: Ground, seed: str) -> None:
        super().__init__(ground)
        self.seed = seed  # that it was rolled from; "" if it was not
        self._home: str = ground.spec.home or ""
        self._routes: dict[tuple[str, str], Route | None] = {}
        if self._home and not self.can_enter(self._home):
            raise Refusal(
                f"Hex {self._home} is {self.terrain(self._home)}, which cannot be walked.",
                where="map.home",
                mend="Choose another, or leave it out for Frontier to choose.",
            )

    @property
    def home(self) -> str:
        """Picking one takes a look at the whole of a file's map, so it waits to be asked for."""
        if not self._home:
            self._home = best_home(self)
        return self._home

    def route(self, start: str, goal: str) -> Route | None:
        """The way of least effort, or None if there is none."""
        if (start, goal) not in self._routes:
            self._routes[start, goal] = best_route(self, start, goal)
        return self._routes[start, goal]


_RECENT: Final[list[Atlas]] = []


def atlas_of(scenario: Scenario, seed: str) -> Atlas | None:
    """The map of a run with that seed, if its scenario has one. The last few are kept."""
    spec = scenario.map
    if spec is None:
        return None
    seed = (spec.seed or seed) if spec.size else ""
    for atlas in _RECENT:
        if atlas.scenario is scenario and atlas.seed == seed:
            return atlas
    atlas = Atlas(_rolled(scenario, spec, seed) if spec.size else Ground(scenario, spec), seed)
    _RECENT.insert(0, atlas)
    del _RECENT[8:]
    return atlas


def _rolled(scenario: Scenario, spec: MapSpec, seed: str) -> Ground:
    """A land that differs from run to run is rolled again until it suits the given home."""
    ground = RolledGround(scenario, spec, seed)
    if spec.home is not None and spec.seed is None and ground.has(spec.home):
        for attempt in range(2 * REROLLS):
            any_will_do = attempt >= REROLLS  # a land may have no flat ground at all
            if ground.suits_a_home(spec.home) or (any_will_do and ground.is_mainland(spec.home)):
                break
            ground = RolledGround(scenario, spec, f"{seed}:{attempt}")
    return ground
