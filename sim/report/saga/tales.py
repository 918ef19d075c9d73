"""Every line of the chronicle, to be looked through or searched."""

from typing import NamedTuple

from sim.log.packing import Scroll
from sim.report.following import Passing
from sim.report.saga.chronicle import among
from sim.report.saga.deeds import deeds


class Tale(NamedTuple):
    day: int
    weight: int  # 1 is a detail, and 4 is grave
    kind: str
    text: str
    names: tuple[str, ...]


def tales_of(day: Passing) -> list[Tale]:
    today = day.today
    told = [*among(today.colony.population, day.lines), *deeds(today, day.happened)]
    return [Tale(today.day, it.weight, it.last.event, it.marked(it.text), it.names) for it in told]


class Tales:
    def __init__(self) -> None:
        self.all: Scroll[Tale] = Scroll()

    def follow(self, day: Passing) -> None:
        self.all.add(day.today.day, tales_of(day))
