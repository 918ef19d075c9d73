"""Each place's figures, and the stores and work of those other than home, day by day."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sim.report.pages.timeline import Tracks
from sim.views.day import DayView
from sim.views.job import JobView


class Figures(NamedTuple):
    place: str
    kind: str
    at: str
    population: int
    food_days: int
    treasury: int
    hungry: int
    ill: int


class Elsewhere:
    """Fed each day in turn."""

    def __init__(self) -> None:
        self.figures: list[list[Figures]] = []  # by day
        self.work: list[Counter[tuple[str, str, str]]] = []  # by day: outpost, activity and target
        self._stores: dict[str, Tracks] = {}

    def add(self, today: DayView) -> None:
        places = today.colony.everywhere
        self.figures.append(
            [
                Figures(
                    place.name,
                    place.kind or "home",
                    place.at,
                    len(place.settlers),
                    place.food_days,
                    place.treasury,
                    len([person for person in place.settlers if person.hungry]),
                    len([person for person in place.settlers if person.ailment]),
                )
                for place in places.values()
            ]
        )
        jobs = [
            (outpost.key, JobView(today.scenario, person.doing))
            for outpost in today.colony.places[1:]
            for person in outpost.people
        ]
        self.work.append(Counter((key, job.activity, job.target) for key, job in jobs))
        for key in places:
            if key and key not in self._stores:
                self._stores[key] = Tracks()
        for key, tracks in self._stores.items():
            tracks.note(today.day, places[key].store if key in places else {})

    def stores(self, day: int) -> Iterator[tuple[str, str, int]]:
        """Each place, item and count."""
        for figures in self.figures[day][1:]:
            held = self._stores[figures.place].on(day)
            yield from ((figures.place, *each) for each in sorted(held.items()))
