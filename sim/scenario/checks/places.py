"""Places, sites and journeys that do not fit the map, or the scenario's other names."""

import re
from collections.abc import Iterator

from sim.core.errors import Refusal
from sim.core.hexes import read_hex, read_waypoints
from sim.core.matching import find
from sim.scenario.checks.maps import is_on_map
from sim.scenario.imports.drawing import ROADS, filled_in, unpacked
from sim.scenario.imports.legend import Legend
from sim.scenario.model.commands import Command, Found, Put, Reveal, Travel
from sim.scenario.model.names import HOME_WORDS
from sim.scenario.model.scenario import Scenario
from sim.scenario.toml.faults import Fault, Key

_ADD_A_MAP = 'Add one under [map], or parts = ["map"] at the top'


def sited(it: Scenario) -> dict[tuple[Key, ...], str]:
    """Each hex that a place or a site is given, by the keys that lead to it."""
    found: dict[tuple[Key, ...], str] = {("places", n, "at"): p.at for n, p in it.places.items()}
    return found | {("sites", n, "at"): site.at for n, site in it.sites.items() if site.at}


def on_water(hex: str, terrain: str) -> str:
    return f"Hex {hex} is {terrain}, which cannot be walked. Choose another, such as one beside it."


def on_home(hex: str) -> str:
    return f"Home is at {hex}. Choose another hex."


def faults(it: Scenario) -> Iterator[Fault]:
    for path, hex in sited(it).items():
        if it.map is None:
            other = ', or give a "distance" instead' if path[0] == "sites" else ""
            yield path, f"There is no map for hex {hex} to be on. {_ADD_A_MAP}{other}."
        elif fault := _off_land(it, hex):
            yield path, fault
    taken: dict[str, str] = {}
    people = [settler.name for settler in it.everyone] if it.places else []
    for name, place in it.places.items():
        if it.map is not None and place.at == it.map.home:
            yield ("places", name, "at"), on_home(place.at)
        elif (other := taken.setdefault(place.at, name)) != name:
            yield ("places", name, "at"), f'"{other}" is at {place.at} already. Choose another hex.'
        if what := _bearer(name, it, people):
            yield ("places", name), f'"{name}" {what}. Give the place another name.'
    for name, site in it.sites.items():
        if site.outposts and (site.at or site.terrain):
            yield ("sites", name), 'A site that all "outposts" have takes no "at" or "terrain".'


def _bearer(name: str, it: Scenario, people: list[str]) -> str:
    """What else a record would take the name for."""
    if find(name, [*HOME_WORDS, it.name]):
        return "is what home is called"
    if find(name, it.markets):
        return "is a market"
    if find(name, people):
        return "is a settler"
    return "would be taken for a hex" if is_hex(name) else ""


def is_hex(typed: str) -> bool:
    return re.fullmatch(r"[-\d.]{3,}", typed) is not None


def journey(command: Command, it: Scenario) -> Iterator[Fault]:
    """The hexes of an event that is still to come. Names may yet be given at the table."""
    named: list[tuple[str, str]] = []
    if isinstance(command, Travel):
        named = [("to", command.to)]
    elif isinstance(command, Found | Put):
        named = [("at", command.at)]
    elif isinstance(command, Reveal):
        named = [("hexes", hex) for hex in command.hexes]
    if it.map is None and isinstance(command, Found):
        yield ("at",), f"An outpost needs a map. {_ADD_A_MAP}."
        return
    for key, typed in named:
        if is_hex(typed) and (fault := _out_of_reach(command, it, typed)):
            yield (key,), fault


def _out_of_reach(command: Command, it: Scenario, typed: str) -> str:
    try:
        hex = read_hex(typed)
    except Refusal as refusal:
        return str(refusal)
    if it.map is None:
        return f"There is no map for hex {hex} to be on. {_ADD_A_MAP}."
    if isinstance(command, Found) and hex == it.map.home:
        return on_home(hex)
    return _off_land(it, hex, afloat=isinstance(command, Put | Reveal))


def _off_land(it: Scenario, hex: str, afloat: bool = False) -> str:
    """As far as can be told without rolling the land, or filling in its blanks."""
    assert it.map is not None
    if not is_on_map(it, it.map, hex):
        return f"Hex {hex} is not on the map. Choose one that is."
    drawing, own = unpacked(it.map.drawing), it.hexes.get(hex)
    terrain: str = (own.terrain or "") if own else ""
    if not terrain and (kind := drawing.kind(hex)) >= 0:
        terrain = Legend(it.terrain, it.map).meaning(drawing.kinds[kind]).terrain
    if afloat or not terrain or it.terrain[terrain].speed:
        return ""
    roads = [path for each in ROADS for path in drawing.paths(each)]
    roads += filled_in([read_waypoints(way) for way in it.map.roads])
    return "" if any(hex in road for road in roads) else on_water(hex, terrain)
