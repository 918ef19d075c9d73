"""Every day of a run in little room: what the page's slider, picture and charts are drawn from."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from typing import Any

import attrs
import orjson

from sim.report.text.sentences.work import task
from sim.report.text.terms import Terms
from sim.views.day import DayView
from sim.views.job import AWAY, ILL, JobView
from sim.views.place import PlaceView
from sim.views.stall import Ware

NAMED = 40  # of the settlers at one job on one day; the rest are only counted
HUNGRY = 100  # a day without food, in hundredths
LONGEST_ROLL = 60  # price dice that are kept for one ware, the lowest first


@attrs.frozen
class Job:
    """A job as the picture needs it."""

    activity: str
    target: str
    kind: str
    sort: str  # of gathering: "food" or "materials"
    doing: str
    task: str


class Tracks:
    """For each key, the days on which its value changed and the values from then on. 0 is gone."""

    def __init__(self) -> None:
        self.tracks: dict[str, tuple[list[int], list[Any]]] = {}
        self._last: dict[str, Any] = {}

    def note(self, day: int, today: Mapping[str, Any]) -> None:
        last = self._last
        if today == last:
            return
        changes = [(key, value) for key, value in today.items() if value != last.get(key)]
        if last.keys() != today.keys():
            changes += [(key, 0) for key in last if key not in today]
        for key, value in changes:
            days, values = self.tracks.get(key) or self.tracks.setdefault(key, ([], []))
            days.append(day)
            values.append(value)
        self._last = dict(today)

    def on(self, day: int) -> dict[str, Any]:
        found = (
            (key, values, bisect_right(days, day)) for key, (days, values) in self.tracks.items()
        )
        return {key: values[n - 1] for key, values, n in found if n and values[n - 1]}


class Timeline:
    """Fed each day in turn. Settlers are numbered in the order in which they are met."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self._days_at: dict[str, dict[str, int]] = {}  # by settler and the job's name
        self.jobs: list[Job] = []
        self._job_numbers: dict[str, int] = {}
        self._groups: dict[str, Tracks] = {}
        self.stalls: dict[str, tuple[int, dict[str, Ware]]] = {}  # when last open
        self._crews: list[str] = []  # by day, as JSON: [job, count, settler, settler...] for each
        self._hungry: list[list[int]] = []
        self._places: dict[tuple[str, str], dict[str, str]] = {}
        self._buildings: dict[str, dict[str, Any]] = {}
        self._costs: dict[str, int] = {}

    def number(self, name: str) -> int:
        self._days_at.setdefault(name, {})
        return self.numbers.setdefault(name, len(self.numbers))

    def days_at(self, name: str) -> Counter[str]:
        """How many days a settler has spent doing each thing."""
        spent: Counter[str] = Counter()
        for job, days in self._days_at[name].items():
            spent[self.jobs[self._job_numbers[job]].doing] += days
        return spent

    def add(self, today: DayView) -> None:
        terms, home = Terms.of(today.scenario), today.colony.home
        groups = {"store": home.store, "sky": _sky(terms, today)}
        groups |= self._people(terms, today) | self._markets(home)
        groups |= {"land": self._land(home), "works": self._works(home)}
        if today.colony.deaths:
            self._place("graves", "the graves")
        for group in groups.keys() - self._groups.keys():
            self._groups[group] = Tracks()
        for group, tracks in self._groups.items():
            tracks.note(today.day, groups.get(group, {}))

    def on(self, group: str, day: int) -> dict[str, Any]:
        return self._groups[group].on(day) if group in self._groups else {}

    def crews(self, day: int) -> list[tuple[Job, int]]:
        """Each job of the day, and how many were at it."""
        return [(self.jobs[job], count) for job, count, *_ in orjson.loads(self._crews[day])]

    def data(self) -> dict[str, Any]:
        return {
            "tracks": {name: self._groups[name].tracks for name in sorted(self._groups)},
            "jobs": list(map(attrs.asdict, self.jobs)),
            "crews": list(map(orjson.Fragment, self._crews)),
            "hungry": self._hungry,
            "places": list(self._places.values()),
            "buildings": list(self._buildings.values()),
            "costs": self._costs,
        }

    def _people(self, terms: Terms, today: DayView) -> dict[str, Any]:
        colony, home, numbers = today.colony, today.colony.home, self.numbers
        crews: dict[str, list[int]] = {}
        hungry = []
        purses = arrears = 0
        for person in home.settlers:
            name, job = person.name, person.doing
            number = numbers[name] if name in numbers else self.number(name)
            crews.setdefault(job, []).append(number)
            if today.day:
                days = self._days_at[name]
                days[job] = days.get(job, 0) + 1
            purses += person.wealth
            arrears += person.arrears
            if person.hunger >= HUNGRY:
                hungry.append(number)
        rows = []
        for job, crew in crews.items():
            nth = self._job(terms, job)
            rows.append([nth, len(crew), *crew[:NAMED]])
        self._crews.append(orjson.dumps(rows).decode())
        self._hungry.append(hungry[: 5 * NAMED])
        roofless, beds = home.roofless, today.scenario.beds
        figures = {
            "population": colony.population,
            "deaths": colony.deaths,
            "food_days": home.food_days,
            "treasury": home.treasury,
            "purses": purses,
            "arrears": arrears,
            "hungry": len(hungry),
            "ill": len(crews.get(ILL, ())),
            "homeless": roofless,
        }
        if beds != 0:
            housed = len(home.settlers) - len(crews.get(AWAY, ())) - roofless
            figures["lodged"] = min(housed, beds or housed)
        meals = {food: worth * home.in_camp(food) for food, worth in terms.meals.items()}
        return {"figures": figures, "meals": {food: n for food, n in meals.items() if n}}

    def _markets(self, place: PlaceView) -> dict[str, Any]:
        groups: dict[str, Any] = {"markets": {}}
        for stall in place.stalls:
            groups["markets"][stall.name] = (stall.open, 0 if stall.open else stall.due)
            self._place("caravan" if stall.spec.stays else "market", stall.name)
            shown = groups[f"stall:{stall.name}"] = {}
            if not stall.open:
                continue
            wares = stall.wares
            self.stalls[stall.name] = (place.day, wares)
            for item, (count, lot, price, dice) in wares.items():
                shown[item] = (count, lot, price, sorted(dice)[:LONGEST_ROLL])
                if known := place.scenario.items.get(item):
                    self._costs[item] = known.cost
        return groups

    def _land(self, place: PlaceView) -> dict[str, tuple[int, int]]:
        land = {}
        for site in place.sites:
            if site.workable:
                self._place("site", site.name, site.spec.activity)
                land[site.name] = (site.stock, site.capacity)
        return land

    def _works(self, place: PlaceView) -> dict[str, tuple[int, int, int, int]]:
        works = {}
        for building in place.buildings:
            name, standing, planned = building.name, building.standing, building.planned
            if not standing and not planned:
                continue
            works[name] = (standing, building.damaged, planned, building.next_done)
            if name not in self._buildings:
                site = any(site.spec.building == name for site in place.sites)
                beds = building.spec.beds
                self._buildings[name] = {"name": name, "beds": beds, "site": site, "most": 0}
            drawn = self._buildings[name]
            drawn["most"] = max(drawn["most"], standing + bool(planned))
        return works

    def _job(self, terms: Terms, name: str) -> int:
        if name not in self._job_numbers:
            self._job_numbers[name] = len(self.jobs)
            job, sort = JobView(terms.scenario, name), ""
            doing = terms.doing(job.activity) if job.spec else job.activity
            at = task(terms, job) if job.spec else job.activity
            if job.spec and job.kind == "gather":
                sort = "food" if job.spec.yields in terms.meals else "materials"
                kind = "site" if job.target else "wilds"
                self._place(kind, job.target or job.activity, job.activity)
            elif job.kind == "scout":
                self._place("scout", "scouting")
            self.jobs.append(Job(job.activity, job.target, job.kind, sort, doing, at))
        return self._job_numbers[name]

    def _place(self, kind: str, name: str, activity: str = "") -> None:
        if (kind, name) not in self._places:
            self._places[kind, name] = {"kind": kind, "name": name, "activity": activity}


def _sky(terms: Terms, today: DayView) -> dict[str, Any]:
    sky, home = today.sky, today.colony.home
    named = {"season": sky.season, "weather": sky.weather}
    states = {"famine": home.famine, "rationing": home.rationing}
    return {key: name for key, name in named.items() if name} | {
        "words": terms.sky(sky),
        "lean": sky.lean,
        "cold": sky.cold,
        "foul": sky.foul,
        "omens": [*sorted(sky.fortunes), *(state for state, holds in states.items() if holds)],
    }
