"""The sky, fortune and buildings."""

from collections import Counter

from sim import events
from sim.report.text.sentences.telling import (
    MAJOR,
    MINOR,
    NEWS,
    ROUTINE,
    Part,
    Told,
    how_long,
    tells,
)
from sim.report.text.words import as_cause, counted, listed, season, several, the, verb_for
from sim.views.place import store_of

_KINDS = 6  # of building in one sentence, before the rest are counted
_Raised = events.BuildingBegun | events.BuildingFinished | events.BuildingRepaired


@tells(events.Founded, weight=NEWS, briefed=None, names_moves=True)
def _founded(told: Told[events.Founded]) -> str:
    stock = told.terms.amounts(told.moved("world:start"), 8)
    return stock and f"the store opened with {stock}"


@tells(
    events.SeasonBegan,
    weight=NEWS,
    briefed=lambda event, age: event.day > 0,
    topic="season",
    stirring=-1,  # a briefing's heading has the season
)
def _season_began(told: Told[events.SeasonBegan]) -> str:
    event = told.last
    if not event.season:
        return ""
    name = season(event.season, event.temper)
    return f"it was {name}" if event.day == 0 else f"{name} began"


def _is_foul(told: Told[events.WeatherChanged]) -> bool:
    spec = told.terms.scenario.weather.get(told.last.weather)
    return bool(spec and spec.foul)


@tells(
    events.WeatherChanged, weight=lambda told: MINOR if _is_foul(told) else ROUTINE, briefed=None
)
def _weather_changed(told: Told[events.WeatherChanged]) -> str:
    turned = "turned foul" if _is_foul(told) else "changed"
    return f"the weather {turned}{as_cause(told.last.weather)}"


@tells(
    events.FortuneStruck,
    weight=MAJOR,
    aside=how_long,
    own_words=lambda told: True,
    names_moves=True,
)
def _fortune_struck(told: Told[events.FortuneStruck]) -> str:
    terms, event = told.terms, told.last
    text = event.text.rstrip(". ") or f"{'good' if event.good else 'ill'} fortune: {event.fortune}"
    lost = told.moved(store_of(event.place))
    moved = {"bringing": told.moved("world:fortune"), "at a cost of": lost}
    costs = [f"{how} {terms.amounts(goods)}" for how, goods in moved.items() if goods]
    return ", ".join([text.rstrip("!") if costs else text, *costs])


@tells(events.FortuneTimed, weight=NEWS, backstage=True)
def _fortune_timed(told: Told[events.FortuneTimed]) -> str:
    return f"the GM gave {the(told.last.fortune)} {counted(told.last.days, 'day')} more to run"


@tells(events.WeatherCalled, weight=NEWS, backstage=True)
def _weather_called(told: Told[events.WeatherCalled]) -> str:
    return f"the GM called the weather for {counted(told.last.days, 'day')}: {told.last.weather}"


@tells(events.FortuneEnded, weight=MINOR, briefed=None)
def _fortune_ended(told: Told[events.FortuneEnded]) -> str:
    return f"{the(told.last.fortune)} passed"


def _buildings(told: Told[_Raised | events.BuildingDamaged]) -> str:
    counts: Counter[str] = Counter()
    for event in told.events:
        counts[event.building] += max(1, event.count) if isinstance(event, _Raised) else 1
    named = [several(count, name) for name, count in counts.items()]
    if len(named) > _KINDS + 1:
        named[_KINDS:] = [counted(sum([*counts.values()][_KINDS:]), "other building")]
    return listed(named)


@tells(events.BuildingBegun, weight=MINOR, alike=("ordered",), briefed=None)
def _building_begun(told: Told[events.BuildingBegun]) -> str:
    resolved = "was ordered" if told.last.ordered else "resolved"
    return f"{told.colony} {resolved} to build {_buildings(told)}"


@tells(events.BuildingFinished, weight=NEWS, alike=(), stirring=2)
def _building_finished(told: Told[events.BuildingFinished]) -> str:
    return f"{told.colony} finished {_buildings(told)}"


@tells(events.BuildingRepaired, weight=MINOR, alike=())
def _building_repaired(told: Told[events.BuildingRepaired]) -> str:
    return f"{told.colony} repaired {_buildings(told)}"


@tells(events.BuildingDamaged, weight=NEWS, alike=("cause",))
def _building_damaged(told: Told[events.BuildingDamaged]) -> str:
    cause, were = told.last.cause, verb_for(len(told.events), "was")
    if cause == "want of upkeep":
        return f"{_buildings(told)} fell into disrepair, for want of upkeep"
    by = the(cause) if cause in told.terms.scenario.fortunes else cause
    return f"{_buildings(told)} {were} damaged by {by or 'a mishap'}"


@tells(events.KeptUp, part=Part.NONE)
def _kept_up(told: Told[events.KeptUp]) -> str:
    return f"{told.last.building} upkeep took {told.goods}"


@tells(events.BuildingDestroyed, weight=MAJOR)
def _building_destroyed(told: Told[events.BuildingDestroyed]) -> str:
    return f"{told.colony} lost {several(told.last.count, told.last.building)}"
