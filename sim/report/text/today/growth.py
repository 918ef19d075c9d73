"""What the colony has become, and what stands between it and the next stage."""

from collections.abc import Iterator

from sim.events import reasons
from sim.report.text.terms import Terms
from sim.report.text.words import an, counted, listed, number, plural, sentence, several, the
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.stages import character, in_order
from sim.views.colony import ColonyView
from sim.views.place import PlaceView

WORTH_TELLING = 10  # renown, either way
_FIGURES = {"population": "person", "present": "person", "trades": "trade"}
_PUT_OFF = {
    reasons.HUNGER: "Newcomers stay away, for there is too little food.",
    reasons.NO_ROOF: "Newcomers stay away, for there are too few roofs.",
    reasons.ILL_NAME: "Nobody will come to a place of such ill name.",
}


def called(scenario: Scenario, stage: str, building: str) -> str:
    """As in "a fishing village", for the building that it is best known for."""
    spec = scenario.buildings.get(building)
    return an(f"{spec.calling} {stage}" if spec and spec.calling else stage)


def known_for(place: PlaceView) -> list[str]:
    """The buildings of its callings, the chief one first."""
    standing = {building.name: building.standing for building in place.buildings}
    return character(place.scenario.buildings, standing)


def stage(colony: ColonyView) -> Iterator[str]:
    """The most important first. Players know only what it is."""
    home = colony.home
    scenario, buildings = home.scenario, known_for(home)
    if not scenario.stages or not colony.settlers:
        return
    if home.stage:
        what = called(scenario, home.stage, "".join(buildings[:1]))
        fame = listed(scenario.buildings[name].known_for for name in buildings[:2])
        yield f"It is {what}{fame and f', known for {fame}'}{_name_abroad(colony.renown)}."
    yield _outlook(home)
    most = scenario.rules.arrivals.most
    if home.deterrent == reasons.FULL and most:
        yield f"Nobody comes, since rules.arrivals.most is {most:,}."
    elif need := Terms.of(scenario).lacks.get(home.deterrent):
        yield f"Newcomers stay away, for there is too little {need}."
    else:
        yield _PUT_OFF.get(home.deterrent, "")


def _name_abroad(renown: int) -> str:
    if abs(renown) < WORTH_TELLING:
        return ""
    return f", with {'a good' if renown > 0 else 'a bad'} name (renown {renown})"


def _outlook(home: PlaceView) -> str:
    terms, stages = Terms.of(home.scenario), in_order(home.scenario.stages)
    standing = {building.name: building.standing for building in home.buildings}
    lacks = []
    for lack, short in sorted(home.lacks.items(), key=lambda pair: _order_of(pair[0])):
        measure, _, subject = lack.partition(":")
        lacks.append(_lack(terms, measure, subject, short, bool(standing.get(subject))))
    if not lacks:
        return ""
    if home.failing_since:
        last = home.failing_since + home.scenario.stages[home.stage].grace
        until = terms.near(max(last, home.day + 1), home.day)
        return sentence(f"to stay {an(home.stage)} past {until} it needs {listed(lacks)}")
    higher = stages[stages.index(home.stage) + 1 if home.stage else 0]
    return sentence(f"to be {an(higher)} it needs {listed(lacks)}")


def _order_of(lack: str) -> tuple[bool, bool, str]:
    """People come first, and a condition in its own words last."""
    return not lack.startswith("figure:"), lack.startswith("condition:"), lack


def _lack(terms: Terms, measure: str, subject: str, short: int, has_some: bool) -> str:
    if measure == "building":
        return _more(short, subject) if has_some else several(short, subject)
    if measure == "stock":
        return f"another {terms.amounts({subject: short})}"
    if measure == "site":
        return f"to find {the(subject)}"
    if measure == "condition":
        plain = {"not homeless": "more roofs", "no famine": "an end to the famine"}
        return plain.get(subject.lower(), f'"{subject}"')
    if subject == "treasury":
        return f"another {terms.money(short)}"
    if subject == "food_days":
        return f"food for another {counted(short, 'day')}"
    if subject == "renown":
        return f"{short} more renown"
    return _more(short, _FIGURES.get(subject, subject))


def _more(count: int, noun: str) -> str:
    return f"{number(count)} more {noun if count == 1 else plural(noun)}"
