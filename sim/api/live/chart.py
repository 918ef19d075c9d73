"""Today's map, for the scripts that draw it on a saved page, and the styles of that page."""

from collections.abc import Iterable
from typing import Any

from sim import events
from sim.api.live.campaign import Standing
from sim.core.hexes import steps_between
from sim.report.pages.html import TEMPLATES as TEMPLATES
from sim.report.pages.map import map_data
from sim.report.pages.page import TRAILS_LAST as TRAILS_LAST
from sim.report.pages.timeline import Timeline
from sim.report.pages.travels import Trail
from sim.views.day import DayView

JOURNEYS = (events.SetOut.name, events.Travelled.name)


def gm_chart(now: Standing) -> dict[str, Any] | None:
    if now.today.map is None:
        return None
    lately = now.run.events(now.run.day - TRAILS_LAST, kinds=JOURNEYS)
    return chart(now.today, events.read_all(lately))


def chart(today: DayView, lately: Iterable[events.Event]) -> dict[str, Any] | None:
    """As the sheet of a map has it, with the trails of the journeys among the events."""
    if today.map is None:
        return None
    timeline = Timeline()
    timeline.add(today)
    return timeline.whereabouts(today.day) | {
        "name": today.scenario.name,
        "day": today.day,
        "map": map_data(today.map, [(0, list(today.map.explored))], today.players),
        "trails": [(t.party, t.players, " ".join(t.hexes), t.days) for t in _trails(today, lately)],
        "trailsLast": TRAILS_LAST,
        "settlers": {
            str(timeline.numbers[person.name]): {"name": person.name, "player": person.player}
            for party in today.colony.parties
            for person in party.people
        },
    }


def _trails(today: DayView, lately: Iterable[events.Event]) -> list[Trail]:
    players = {person.name for person in today.colony.settlers if person.player}
    theirs = {party.key: party.has_players for party in today.colony.parties}
    trails, latest = list[Trail](), dict[str, Trail]()
    for event in lately:
        if isinstance(event, events.SetOut):
            latest.pop(event.place, None)
            theirs[event.place] = not players.isdisjoint(event.members)
        elif isinstance(event, events.Travelled) and event.hexes:
            trail, first = latest.get(event.place), event.hexes[0]
            if trail is None or steps_between(trail.hexes[-1], first) != 1:
                home = today.colony.home.at
                start = [home] if steps_between(home, first) == 1 else []
                with_players = theirs.get(event.place, False)
                trail = Trail(event.place, with_players, start, [event.day] * len(start))
                trails.append(trail)
                latest[event.place] = trail
            trail.hexes += event.hexes
            trail.days += [event.day] * len(event.hexes)
    return trails
