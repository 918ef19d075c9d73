"""Recorded values: all the state that is not a holding, as `[entity, key, number or string]`.

The fields named here are the whole of it. The engine assigns them freely; when a day or a record
closes, whatever differs from the last record is written down, so no change can be forgotten.
A value of 0 or "" is absent. A table or a list is spread over keys such as `pots:food`.
"""

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any

from sim.world.effects import look_ahead, read_camp, read_settler, read_sky, read_wants
from sim.world.goods import COIN
from sim.world.places import Building, Market, Site
from sim.world.settler import ABILITIES, Settler
from sim.world.setup import new_settler
from sim.world.world import Colony, Fate, World

Value = int | str
Values = Mapping[str, Mapping[str, Value]]
Holdings = Mapping[str, Mapping[str, int]]

_KEPT = {
    Colony: """population food_days deaths departures arrivals settler_days waves season temper
        weather weather_until fortunes famine rationing fireless wants pressing council_on made
        commoner""",
    Settler: """origin number arrived player abilities trained traits order order_site order_makes
        challenges job since reason progress scraps bench_until practice leftover hunger housed
        ailment well_on away back_on spared_until discontent grievance restless tally arrears pots
        wish""",
    Fate: "fate cause fate_day",
    Site: "stock known clues",
    Building: "standing damaged planned ordered progress mending",
    Market: """open due leaves on_road late restocked result prices priced price_dice traded
        searched""",
}
FIELDS = {kind: fields.split() for kind, fields in _KEPT.items()}
_READ = {
    kind: attrgetter(*["job.name" if field == "job" else field for field in fields])
    for kind, fields in FIELDS.items()
}


def entities(world: World) -> Iterator[tuple[str, object]]:
    """Everything that has values, but for those who are gone."""
    yield "colony", world.colony
    yield from ((settler.account, settler) for settler in world.settlers)
    yield from ((f"site:{site.name}", site) for site in world.sites)
    yield from ((f"building:{name}", building) for name, building in world.buildings.items())
    yield from ((market.account, market) for market in world.markets)


def spread(field: str, value: Any) -> dict[str, Value]:
    if isinstance(value, dict):
        return {f"{field}:{key}": part for key, part in value.items() if part}
    if isinstance(value, list):
        return {f"{field}:{key}": place for place, key in enumerate(value, 1)}
    return {field: value + 0 if isinstance(value, bool) else value} if value else {}


def values_of(thing: object) -> dict[str, Value]:
    kind = type(thing)
    values: dict[str, Value] = {}
    for field, value in zip(FIELDS[kind], _READ[kind](thing), strict=True):
        values |= spread(field, value)
    return values


def all_values(world: World) -> dict[str, dict[str, Value]]:
    gone = [(f"settler:{name}", fate) for name, fate in world.gone.items()]
    return {name: values_of(thing) for name, thing in [*entities(world), *gone]}


class Recorder:
    """Remembers the values last written down, and gives what has changed since."""

    def __init__(self, recorded: Values) -> None:
        self.recorded = {entity: dict(values) for entity, values in recorded.items()}
        self.last: dict[str, list[Any]] = {}  # fields as they stand: quicker to compare
        self.gone = 0

    def changes(self, world: World) -> list[tuple[str, str, Value]]:
        changes: list[tuple[str, str, Value]] = []
        for entity, thing in entities(world):
            kind = type(thing)
            now = _READ[kind](thing)
            last = self.last.get(entity)
            if last is None:
                self.last[entity] = [v.copy() if isinstance(v, dict | list) else v for v in now]
                changes += differences(entity, self.recorded.pop(entity, {}), values_of(thing))
                continue
            for place, value in enumerate(now):
                if value != last[place]:
                    field = FIELDS[kind][place]
                    if isinstance(value, dict | list):
                        before = spread(field, last[place])
                        changes += differences(entity, before, spread(field, value))
                        last[place] = value.copy()
                    else:
                        changes.append((entity, field, int(value) if value is True else value or 0))
                        last[place] = value
        if len(world.gone) > self.gone:
            for name, fate in list(world.gone.items())[self.gone :]:
                changes += self.farewell(f"settler:{name}", fate)
            self.gone = len(world.gone)
        return sorted(changes)  # so that a resumed run writes the very lines of an unbroken one

    def farewell(self, entity: str, fate: Fate) -> list[tuple[str, str, Value]]:
        before = self.recorded.pop(entity, {})
        for field, value in zip(FIELDS[Settler], self.last.pop(entity, []), strict=False):
            before |= spread(field, value)
        return differences(entity, before, values_of(fate))


def differences(
    entity: str, before: Mapping[str, Value], after: Mapping[str, Value]
) -> list[tuple[str, str, Value]]:
    changed = [(entity, key, value) for key, value in after.items() if before.get(key) != value]
    return changed + [(entity, key, 0) for key in before if key not in after]


def fill(thing: object, values: Mapping[str, Value]) -> None:
    fields = FIELDS[type(thing)]
    for key, value in sorted(values.items(), key=lambda entry: (str(entry[1]).zfill(9), entry[0])):
        field, _, part = key.partition(":")
        if field not in fields or field == "job":
            continue
        current = getattr(thing, field)
        if isinstance(current, dict):
            current[part] = value
        elif isinstance(current, list):
            current.append(part)
        else:
            setattr(thing, field, type(current)(value))


def restore(world: World, day: int, holdings: Holdings, values: Values) -> None:
    """Fill an empty world with a replayed state."""
    world.begin(day)
    gone = []
    for entity, kept in values.items():
        kind, _, name = entity.partition(":")
        if kind == "settler" and "fate" in kept:
            gone.append((name, Fate()))
            fill(gone[-1][1], kept)
        elif kind == "settler" and kept:
            settler = world.by_name[name] = new_settler(world, name, str(kept["origin"]))
            settler.abilities = dict.fromkeys(ABILITIES, 0)
            settler.job = world.jobs.get(str(kept.get("job")), settler.job)
    world.gone = dict(gone)
    world.settlers = list(world.by_name.values())
    for entity, thing in entities(world):
        fill(thing, values.get(entity, {}))
    world.settlers.sort(key=lambda settler: settler.number)
    for account in world.accounts():
        for name, count in holdings.get(account.account, {}).items():
            if name == COIN:
                account.coin = count
            elif count:
                account.add(world.item(name), count)
    for settler in world.settlers:
        settler.put_by = sum(settler.pots.values())
        read_settler(world, settler)
    read_camp(world)
    read_sky(world)
    read_wants(world)
    look_ahead(world)
