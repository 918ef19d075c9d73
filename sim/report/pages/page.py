"""A run's page, and its map on a sheet of its own."""

import functools
from bisect import bisect_left
from pathlib import Path
from typing import Any

import attrs

from sim.core.money import priced_in
from sim.log.run import Run
from sim.report.pages.cards import Card
from sim.report.pages.history import History
from sim.report.pages.html import render
from sim.report.pages.look import look_of
from sim.report.pages.map import map_data
from sim.report.pages.ownership import replace_page
from sim.report.text.terms import Terms
from sim.report.text.today.matters import by_urgency
from sim.report.text.words import clipped
from sim.scenario.model.scenario import Scenario
from sim.views.settler import ABILITIES

PAGE = "report.html"
MAP = "map.html"
TRAILS_LAST = 30  # days that one stays on the map after its journey
IN_A_PAST = {"nature", "trained", "abilities", "child", "want", "household", "ties"}


def write_page(run: Run, history: History | None = None) -> Path:
    """Write the page beside the log. A `history` fed with its days spares reading them back."""
    path = run.folder / PAGE
    replace_page(path, page(history or History.of(run.days())))
    return path


def page(history: History) -> bytes:
    today, scenario = history.today, history.today.scenario
    annals, terms = history.annals, Terms.of(scenario)
    threads = sorted(history.threads.told(today), key=lambda it: -it.weight * (1 + it.open))
    data: dict[str, Any] = history.timeline.data() | {
        **_chart(history, 0),
        "look": look_of(scenario),
        "dates": history.dates,
        **_calendar(scenario, today.day),
        "months": [
            (it.first, it.name, terms.year(it.last), it.headline, it.lean_times)
            for it in annals.months()
        ],
        "threads": [
            attrs.asdict(it) | {"steps": [(step.day, step.text) for step in it.steps]}
            for it in threads
        ],
        "tales": [list(map(tuple, tales)) for tales in history.tales],
        "routines": history.routines,
        "settlers": [_card(history, card) for card in history.cards()],
        "abilities": ABILITIES,
    }
    abroad = any(data["tracks"][group] for group in ("parties", "caches"))
    return render(
        "run.html",
        data,
        briefing=history.briefing(),
        matters=[(matter, terms.near(matter.due, today.day)) for matter in by_urgency(today)],
        numbers=history.timeline.numbers,
        years=annals.all_years() if annals.years else [],
        threaded=bool(threads),
        look=data["look"],
        seed=today.seed,
        mapped=today.map is not None,
        abroad=abroad,
        spread=abroad or len(data["settlements"]) > 1,
        heroes=any(person.player for person in today.colony.settlers),
    )


def _card(history: History, card: Card) -> dict[str, Any]:
    """What changes from day to day is in its `past`."""
    scenario, past = history.today.scenario, history.past(card.name)
    person = history.today.colony.everyone[card.name]
    last = history.today.day if card.went is None else card.went
    first = {"nature": card.nature, "trained": card.trained, "scores": [*card.abilities.values()]}
    past = past or {key: ([card.came], [value]) for key, value in first.items()}
    fields = attrs.asdict(card, recurse=False, filter=lambda field, _: field.name not in IN_A_PAST)
    birthdays = _birthdays(scenario, person.born_on, card.came, last) if person.born_on else []
    return fields | {
        "life": list(map(tuple, card.life)),
        "past": past,
        "birthdays": birthdays,
        "cause": clipped(getattr(person, "cause", ""), 60) if card.state == "died" else "",
    }


def _birthdays(scenario: Scenario, born_on: int, first: int, last: int) -> list[int]:
    """Those after the `first` day. Years differ in length, so they are searched for."""
    age = functools.partial(scenario.age, born_on)
    days = range(first, last + 1)
    return [first + bisect_left(days, n + 1, key=age) for n in range(age(first), age(last))]


def _calendar(scenario: Scenario, last: int) -> dict[str, Any]:
    """Each day's weekday, and what to call a day that is no number of its month."""
    dates = [scenario.date(max(1, day)) for day in range(last + 1)]
    feasts = {str(day): date.in_year for day, date in enumerate(dates) if date.month.festival}
    weekdays = [date.weekday for date in dates] if scenario.calendar.weekdays else []
    return {"weekdays": weekdays, "festivals": feasts}


def map_sheet(history: History) -> bytes:
    """The map as it stands today. The run must have one."""
    today, timeline = history.today, history.timeline
    data = timeline.whereabouts(today.day) | _chart(history, today.day - TRAILS_LAST)
    data["settlers"] = {
        str(timeline.numbers[person.name]): {"name": person.name, "player": person.player}
        for party in today.colony.parties
        for person in party.people
    }
    date = Terms.of(today.scenario).dated(today.day)
    return render("map.html", data, colony=today.scenario.name, date=date, players=today.players)


def _chart(history: History, since: int) -> dict[str, Any]:
    """What both the page and the sheet draw the map from, with the trails `since` a day."""
    today, travels = history.today, history.travels
    return {
        "name": today.scenario.name,
        "day": today.day,
        "coins": list(priced_in(today.scenario.coins).items()),
        "map": today.map and map_data(today.map, travels.known, today.players),
        "trails": [
            (trail.party, trail.players, " ".join(trail.hexes), trail.days)
            for trail in travels.trails
            if trail.days[-1] >= since
        ],
        "trailsLast": TRAILS_LAST,
    }
