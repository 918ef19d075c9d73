"""When each hex became known, and the way that each party went."""

import attrs

from sim import events
from sim.core.hexes import position, steps_between
from sim.report.following import Passing
from sim.views.map import explored_by


@attrs.define
class Trail:
    """One journey: each hex of it, and the day on which the party was first there."""

    party: str
    players: bool  # a player's character is in it
    hexes: list[str] = attrs.Factory(list)
    days: list[int] = attrs.Factory(list)


class Travels:
    """Fed each day in turn."""

    def __init__(self) -> None:
        self.known: list[tuple[int, list[str]]] = []  # each day that added any hexes
        self.trails: list[Trail] = []
        self._seen: set[str] = set()
        self._open: dict[str, Trail] = {}  # by party
        self._at: dict[str, str] = {}  # by place
        self._with_players: dict[str, bool] = {}  # by party

    def follow(self, day: Passing) -> None:
        today = day.today
        if today.map is None:
            return
        fresh: set[str] = set()
        for event in day.only(events.Closing | events.Joined | events.SetOut | events.Travelled):
            match event:
                case events.Closing():
                    fresh |= explored_by(event).keys() - self._seen
                case events.Joined() if event.place not in self._at:
                    self._at[event.place] = self._at.get(event.left, "")
                    self._with_players[event.place] = self._with_players.get(event.left, False)
                case events.SetOut():
                    self._open.pop(event.place, None)
                    players = {person.name for person in today.colony.settlers if person.player}
                    self._with_players[event.place] = not players.isdisjoint(event.members)
                case events.Travelled() if event.hexes:
                    self._walk(event, today.day)
        if fresh:
            self._seen |= fresh
            self.known.append((today.day, sorted(fresh, key=position)))
        self._at = {key: place.at for key, place in today.colony.everywhere.items()}

    def _walk(self, event: events.Travelled, day: int) -> None:
        party, first = event.place, event.hexes[0]
        trail = self._open.get(party)
        if trail is None or steps_between(trail.hexes[-1], first) != 1:
            trail = self._open[party] = Trail(party, self._with_players.get(party, False))
            self.trails.append(trail)
            start = self._at.get(party)
            if start and steps_between(start, first) == 1:
                trail.hexes.append(start)
                trail.days.append(day)
        trail.hexes += event.hexes
        trail.days += [day] * len(event.hexes)
