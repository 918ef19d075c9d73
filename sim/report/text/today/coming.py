"""What is coming: the GM's schedule, traders, seasons, returns and buildings."""

import re
from collections.abc import Iterator

from sim.core.units import WHOLE, Percent
from sim.report.text.sentences.trade import prices_of
from sim.report.text.terms import Terms
from sim.report.text.today.matters import brewing
from sim.report.text.words import agreeing, clipped, counted, listed, number, sentence, several, the
from sim.scenario.model.commands import Schedulable, Transfer
from sim.scenario.model.names import (
    EVERYTHING,
    ActivityName,
    BuildingName,
    FortuneName,
    MarketName,
    SiteName,
)
from sim.scenario.model.shapes import Value, record
from sim.scenario.roles import reworded
from sim.scenario.toml.values import percent_text
from sim.views.day import DayView
from sim.views.place import PlaceView
from sim.world.goods import COIN


def coming(today: DayView) -> Iterator[str]:
    """The schedule first, then the rest by date, then what is being built."""
    terms = Terms.of(today.scenario)
    days = _scheduled(today)
    soonest = list(days)
    for day in soonest[: 2 if len(days) == 2 else 1]:
        what = listed([planned(terms, event) for event in days[day]], 1, "other event")
        yield sentence(f"{_when(today, day)}, {what}")
    if len(days) > 2:
        later = number(sum(len(days[day]) for day in soonest[1:]))
        yield sentence(f"{later} more events are scheduled, the next {_when(today, soonest[1])}")
    if today.colony.settlers:
        dated = sorted([*_traders(today), *_sky(today), *_returns(today), *brewing(today)])
        yield from [sentence(text) for _, text in dated[:2]]
        yield from map(_projects, today.colony.places)
        yield from [sentence(text) for _, text in dated[2:8]]


def schedule(today: DayView) -> list[tuple[str, str]]:
    """Each of the GM's events that is still to come, soonest first: its date, and what it is."""
    terms, days = Terms.of(today.scenario), _scheduled(today)
    return [(terms.dated(day), planned(terms, event)) for day in days for event in days[day]]


def _scheduled(today: DayView) -> dict[int, list[Schedulable]]:
    days: dict[int, list[Schedulable]] = {}
    for event in today.scenario.events:
        if event.day is not None and event.day > today.day:
            days.setdefault(event.day, []).append(_as_now_named(event, today.colony.renamed))
    return dict(sorted(days.items()))


def planned(terms: Terms, event: Schedulable) -> str:
    """A scheduled event, in the present tense, or in the GM's own note."""

    def filled(part: re.Match[str]) -> str:
        told = {key: _told(terms, event, key) for key in re.findall(r"{(\w+)}", part[0])}
        return part[0].strip("[]").format_map(told) if all(told.values()) else ""

    text = re.sub(r"\[.*?\]|{\w+}", filled, event.planned())
    note = f'"{clipped(event.note.rstrip("."), 70)}"' if event.note else ""
    asides = "; ".join(filter(None, [text and note, "secret" if event.secret else ""]))
    return (text or note) + (f" ({asides})" if asides else "")


def _as_now_named(event: Schedulable, renamed: dict[str, str]) -> Schedulable:
    now: Schedulable = reworded(event, lambda text: renamed.get(text, text)) if renamed else event
    return now


def _told(terms: Terms, event: Schedulable, key: str) -> str:
    """A field of a command, worded as its type suggests."""
    if key == "goods" and isinstance(event, Transfer):
        if event.share:
            what = EVERYTHING if event.of == EVERYTHING else f"the {event.of}"
            return f"{round(100 * event.share / WHOLE)}% of {what}".removeprefix("100% of ")
        counted_out = terms.amounts(dict([*event.items.items(), (COIN, event.coin)]), 2)
        rolled = [f"{roll} {name}" for name, roll in event.dice.items()]
        return listed(filter(None, [counted_out, *rolled]), 3, "other thing")
    field = record(type(event)).fields[key]
    value, kind = getattr(event, field.name), field.shape[0]
    if value is None or value == "":
        return ""
    if key == "settlers":
        newcomers = [one.name or several(one.count, "settler") for one in value]
        return listed(newcomers, 3, "other party")
    if isinstance(value, tuple):
        return listed(map(str, value), 4)
    if kind is Percent:
        return percent_text(value)
    if kind is BuildingName:
        return several(getattr(event, "count", 0) or 1, value)
    if kind is ActivityName:
        return terms.doing(value)
    if kind in (SiteName, FortuneName, MarketName):
        return the(value)
    mark = field.shape.mark if isinstance(field.shape, Value) else ""
    if mark == "days":
        return counted(value, "day") if value else ""
    return "the store" if mark == "holder" and value.casefold() == "store" else str(value)


def _when(today: DayView, day: int) -> str:
    wait = day - today.day
    if wait <= 1:
        return "tomorrow"
    if wait <= 10:
        return f"in {counted(wait, 'day')}"
    return f"on {Terms.of(today.scenario).near(day, today.day)}"


def _traders(today: DayView) -> Iterator[tuple[int, str]]:
    for stall in (stall for place in today.colony.places for stall in place.stalls):
        name, spec, due = stall.name, stall.spec, stall.due
        at = f" at {spec.place}" if spec.place else ""
        for what, ends in stall.rates_until.items() if stall.open else ():
            prices = prices_of(Terms.of(today.scenario), what, name)
            yield ends, f"{prices} will be back to normal {_when(today, ends)}"
        if leaves := stall.leaves:
            gone = _when(today, leaves)
            yield today.day, f"{the(name)} is{at or ' here'}, and will be gone {gone}"
            continue
        if spec.stage and not spec.stays:
            continue  # the colony's own is always there, and is no news
        for _ in range(today.scenario.calendar.year_length):
            if not spec.seasons or today.scenario.season(due) in spec.seasons:
                late = f", {counted(stall.late, 'day')} late" if stall.late else ""
                verb = "is due" if spec.stays else "restocks"
                yield due, f"{the(name)} {verb}{at} {_when(today, due)}{late}"
                break
            due += spec.every


def _sky(today: DayView) -> Iterator[tuple[int, str]]:
    for season in Terms.of(today.scenario).seasons(today.day)[1:2]:
        if season.name and not season.lean:  # a lean one is told with the food
            begins = agreeing(season.name, "begins")
            yield season.first, f"{season.name} {begins} {_when(today, season.first)}"
    for place in today.colony.places:
        at = f" at {place.key}" if place.key else ""
        for name, over in place.fortunes.items():
            yield over, f"{the(name)}{at} will pass {_when(today, over)}"


def _returns(today: DayView) -> Iterator[tuple[int, str]]:
    people = sorted(today.colony.settlers, key=lambda person: person.number)
    # An absence is the GM's doing, and matters more than a sickbed.
    if away := [person for person in people if person.back_on]:
        first = min(away, key=lambda person: person.back_on)
        yield today.day, f"{first.name} is due back {_when(today, first.back_on)}"
    if ill := [person for person in people if person.well_on]:
        first = min(ill, key=lambda person: person.well_on)
        yield first.well_on + 30, f"{first.name} should be up {_when(today, first.well_on)}"


def _projects(place: PlaceView) -> str:
    parts = []
    for building in place.buildings:
        if building.planned:
            done = f"{building.plan_done}% done" if building.plan_done else "not begun"
            parts.append(f"{several(building.planned, building.name)} ({done})")
    return f"{place.key or 'The colony'} is building {listed(parts, 3)}." if parts else ""
