"""The way that takes least effort."""

from heapq import heappop, heappush
from typing import NamedTuple

from sim.core.hexes import neighbours, steps_between
from sim.world.map.chart import Chart


class Route(NamedTuple):
    path: tuple[str, ...]  # with both ends
    effort: int


def best_route(chart: Chart, start: str, goal: str) -> Route | None:
    """By A*. Of equal ways it takes the same on every machine, as ties go by the hexes' names."""
    if not chart.has(start) or not (start == goal or chart.can_enter(goal)):
        return None
    least = chart.least_effort()
    spent = {start: 0}
    came_from: dict[str, str] = {}
    waiting = [(0, 0, start)]  # the least that the whole way can take, what is left of that, hex
    while waiting:
        whole, left, hex = heappop(waiting)
        so_far = spent[hex]
        if hex == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return Route(tuple(reversed(path)), so_far)
        if whole - left > so_far:  # a better way here has been found since
            continue
        for each in neighbours(hex):
            effort = chart.effort(hex, each)
            if effort and (each not in spent or so_far + effort < spent[each]):
                spent[each] = so_far + effort
                came_from[each] = hex
                left = least * steps_between(each, goal)
                heappush(waiting, (so_far + effort + left, left, each))
    return None
