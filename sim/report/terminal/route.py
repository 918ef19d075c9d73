"""A planned journey."""

from collections.abc import Iterator
from itertools import groupby

from sim.report.terminal.rows import Paragraph, Printed
from sim.report.text.words import capital, counted, in_figures, listed, number
from sim.table.route import Route, Supply, Trials

_MARGIN = 7


def shown(route: Route) -> Iterator[Printed]:
    title = f"{capital(route.start)} to {route.goal}: "
    if not route.days:
        yield Paragraph("it is no distance.", title)
        return
    walker = f"for {listed(route.who, 4)}" if route.who else "for an unburdened walker"
    days = counted(route.days, "day")
    yield Paragraph(f"{counted(route.miles, 'mile')}, {days} {walker}.", title, 2)
    rows = {"Way": _way(route), "Pace": _pace(route), "Food": _food(route)}
    needs = [(capital(name), _need(supply, route.trials)) for name, supply in route.needs.items()]
    risk = _risk(route, route.trials) if route.trials else ""
    for heading, text in [*rows.items(), *needs, ("Risk", risk)]:
        if text:
            yield Paragraph(text, f"{heading} ".ljust(_MARGIN), _MARGIN)


def _way(route: Route) -> str:
    steps = list(zip(route.path, route.terrain, strict=True))[1:]
    stretches = [
        f"{' '.join(name for name, _ in its)} ({terrain})"
        for terrain, its in groupby(steps, key=lambda step: step[1])
    ]
    if not stretches:
        return ""
    by_road = ""
    if route.roads:
        share = "All" if route.roads == len(steps) else f"{route.roads} of the {len(steps)} steps"
        by_road = f" {share} by road."
    return f"{route.path[0]}, then {', '.join(stretches)}.{by_road}"


def _pace(route: Route) -> str:
    if not route.pace:
        return ""
    return f"{in_figures(route.pace, 'mile')} a day on open ground, as they are loaded."


def _food(route: Route) -> str:
    needed = capital(counted(route.food, "meal"))
    if route.carried is None:
        return f"{needed} a head, one way."
    return f"{needed} one way, and they carry {f'{route.carried:,}' if route.carried else 'none'}."


def _need(supply: Supply, trials: Trials | None) -> str:
    if supply.carried is None:
        return f"{supply.units:,} a head, one way."
    text = f"{supply.units:,} one way, and they would set out with {supply.carried:,}."
    return f"{text} It ran short in {_how_many(supply.ran_out, trials)}." if trials else text


def _how_many(count: int, trials: Trials) -> str:
    how_many = {0: "none", trials.count: "every one"}.get(count, f"{count}")
    return f"{how_many} of {trials.count} trials"


def _risk(route: Route, trials: Trials) -> str:
    time = f"expect {counted(trials.likely_days, 'day')}"
    if trials.slow_days > trials.likely_days:
        time += f"; one journey in ten takes {number(trials.slow_days)} or more"
    elif trials.likely_days == route.days:
        time = "they are not likely to be late"
    food = f"The food ran out in {_how_many(trials.ran_out, trials)}."
    if not route.carried and trials.ran_out == trials.count:
        food = "They would go hungry."
    return f"With the weather and the chance of getting lost, {time}. {food}"
