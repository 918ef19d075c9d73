"""Names in a scenario's events that nothing in it has. Dice or the GM may yet supply them."""

from collections.abc import Iterable, Iterator

from sim.core.matching import close, either, fitting, fold
from sim.scenario.checks.places import is_hex
from sim.scenario.model.commands import Cache, Found, NewMarket, Rename, Schedulable
from sim.scenario.model.names import HOME_WORDS
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import Many, Value, record

_MOST = 20
_NOBODY = "no named settler or arrival is called that. It will happen only if a rolled settler is"
_NOWHERE = "nowhere is called that by then. It will happen only if you record such a place first"


def strangers(it: Scenario, hex_names: Iterable[str]) -> Iterator[str]:
    people = [settler.name for settler in it.everyone if settler.name]
    stores = [*HOME_WORDS, *it.places]
    known = {
        "settler": _by_fold(people),
        "holder": _by_fold([*people, *stores, *it.markets]),
        "place": _by_fold([*stores, it.name]),
        "destination": _by_fold([*stores, it.name, *it.sites, *hex_names]),
    }
    told: set[str] = set()
    for event in sorted(it.events, key=lambda event: event.day or 0):
        for mark, name in _mentions(event):
            if name in told or len(told) == _MOST or _is_known(mark, name, known[mark]):
                continue
            told.add(name)
            why = _NOBODY if mark in ("settler", "holder") else _NOWHERE
            near = close(name, known[mark].values())
            hint = f" Did you mean {either(near)}?" if near else ""
            yield f'The "{event.do}" on day {event.day} names "{name}", and {why}.{hint}'
        if isinstance(event, Rename):
            for mark in known:
                known[mark][fold(event.to)] = event.to
        if isinstance(event, NewMarket):
            known["holder"][fold(event.name)] = event.name
        if isinstance(event, Cache | Found):
            for mark in ("holder", "place", "destination"):
                known[mark][fold(event.name)] = event.name


def _by_fold(names: list[str]) -> dict[str, str]:
    return {fold(name): name for name in names}


def _is_known(mark: str, name: str, known: dict[str, str]) -> bool:
    if fold(name) in known:
        return True
    if mark == "settler":
        return fold(name) == "the party"
    if fold(name).endswith("'s party"):
        return True
    return mark != "holder" and (is_hex(name) or len(fitting(name, known.values())) == 1)


def _mentions(event: Schedulable) -> Iterator[tuple[str, str]]:
    """Each name in it that is looked up on its day, with what it must be the name of."""
    for field in record(type(event)).fields.values():
        many = isinstance(field.shape, Many)
        shape = field.shape.each if isinstance(field.shape, Many) else field.shape
        if isinstance(shape, Value) and shape.mark in ("settler", "holder", "place", "destination"):
            value = getattr(event, field.name)
            yield from ((shape.mark, name) for name in (value if many else [value]) if name)
