"""Where a scenario's places and sites lie, as `check` tells of them."""

from collections.abc import Iterator

from sim.core.matching import either, some
from sim.report.text.words import counted, in_figures, money
from sim.rules.travel import hours_for
from sim.world.map.atlas import Atlas

Spots = dict[str, str]  # the hex of each site that the map places, or "" if it has none for it


def place_rows(atlas: Atlas) -> list[tuple[str, ...]]:
    scenario, rows = atlas.scenario, list[tuple[str, ...]]()
    for name, place in scenario.places.items():
        heads = sum(it.count or 1 for it in scenario.settlers if it.place == name)
        facts = [_way_to(atlas, place.at), counted(heads, "settler")]
        if place.store.treasury:
            facts.append(money(place.store.treasury, scenario.coins))
        facts.append(", ".join(f"{n} {item}" for item, n in place.store.stock.items()))
        rows.append((name, _hex(atlas, place.at), "; ".join(filter(None, facts))))
    return rows


def site_rows(atlas: Atlas, spots: Spots) -> list[tuple[str, ...]]:
    sites = atlas.scenario.sites
    return [
        (name, sites[name].activity, _hex(atlas, hex), _way_to(atlas, hex))
        for name, hex in spots.items()
        if hex
    ]


def _hex(atlas: Atlas, hex: str) -> str:
    return f"{hex} {atlas.terrain(hex)}"


def _way_to(atlas: Atlas, hex: str) -> str:
    way = atlas.route(atlas.home, hex)
    if way is None:
        return "no way on foot"
    hours = hours_for(atlas.scenario.rules.travel, way.effort)
    return f"{in_figures(hours, 'hour')} from home" if way.effort else "at home"


def sites_assumed(atlas: Atlas, spots: Spots) -> Iterator[str]:
    sites = atlas.scenario.sites
    words = {word for hex in atlas.hexes() for word in (atlas.terrain(hex), *atlas.features(hex))}
    for name, hex in spots.items():
        site = sites[name]
        absent = [word for word in site.terrain if word not in words]
        if not hex:
            which = "No hex" if len(absent) == len(site.terrain) else "No hex near its `distance`"
            yield f'{which} is {either(site.terrain)}, so "{name}" is nowhere on this land.'
        elif unknown := [word for word in absent if word not in atlas.scenario.terrain]:
            yield f'No hex is {either(unknown)}, which "{name}" gives as a `terrain`.'


def place_warnings(atlas: Atlas) -> Iterator[str]:
    scenario = atlas.scenario
    hexes = {name: site.at for name, site in scenario.sites.items() if site.at}
    hexes |= {name: place.at for name, place in scenario.places.items()}
    if cut_off := [f"{n} ({at})" for n, at in hexes.items() if not atlas.route(atlas.home, at)]:
        yield f"There is no way on foot from home to {some(cut_off)}. A road bridges water."
    peopled = {settler.place for settler in scenario.everyone}
    for name in scenario.places:
        if name not in peopled:
            yield f'Nobody lives at "{name}". Give some settlers place = "{name}".'
