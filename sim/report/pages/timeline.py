"""Every day of a run in little room: what the page's slider, picture and charts are drawn from."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from typing import Any

import orjson

from sim.log.book import Book
from sim.report.text.routine import task
from sim.report.text.terms import Terms
from sim.scenario.model.scenario import Scenario
from sim.views import scene
from sim.views.scene import table
from sim.world.goods import SETTLER

NAMED = 40  # of the settlers at one job on one day; the rest are only counted
HUNGRY = 100  # a day without food, in hundredths
LONGEST_ROLL = 60  # price dice that are kept for one ware, the lowest first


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
        for key, value in changes + [(key, 0) for key in last if key not in today]:
            days, values = self.tracks.setdefault(key, ([], []))
            days.append(day)
            values.append(value)
        self._last = dict(today)

    def on(self, day: int) -> dict[str, Any]:
        found = (
            (key, values, bisect_right(days, day)) for key, (days, values) in self.tracks.items()
        )
        return {key: values[n - 1] for key, values, n in found if n and values[n - 1]}


class Timeline:
    """Fed each day's book in turn. Settlers are numbered in the order in which they are met."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.days_at: Counter[tuple[int, int]] = Counter()  # by settler and job
        self.jobs: list[dict[str, str]] = []
        self._job_numbers: dict[str, int] = {}
        self._groups: dict[str, Tracks] = {}
        self.stalls: dict[str, tuple[int, dict[str, scene.Ware]]] = {}  # when last open
        self._crews: list[str] = []  # by day, as JSON: [job, count, settler, settler...] for each
        self._hungry: list[list[int]] = []
        self._places: dict[tuple[str, str], dict[str, str]] = {}
        self._buildings: dict[str, dict[str, Any]] = {}
        self._costs: dict[str, int] = {}

    def number(self, name: str) -> int:
        return self.numbers.setdefault(name, len(self.numbers))

    def add(self, book: Book) -> None:
        scenario = book.scenario
        today = {"store": book.holdings.get("store", {}), "sky": _sky(book)}
        today |= self._people(book) | self._markets(book)
        today |= {"land": scene.land(book), "works": scene.works(book)}
        for name in today["land"]:
            self._place("site", name, scenario.sites[name].activity)
        for name, (standing, _, planned, _) in today["works"].items():
            if name not in self._buildings:
                site = any(spec.building == name for spec in scenario.sites.values())
                beds = scenario.buildings[name].beds
                self._buildings[name] = {"name": name, "beds": beds, "site": site, "most": 0}
            building = self._buildings[name]
            building["most"] = max(building["most"], standing + bool(planned))
        if book.summary["deaths"]:
            self._place("graves", "the graves")
        for group in today.keys() - self._groups.keys():
            self._groups[group] = Tracks()
        for group, tracks in self._groups.items():
            tracks.note(book.day, today.get(group, {}))

    def on(self, group: str, day: int) -> dict[str, Any]:
        return self._groups[group].on(day) if group in self._groups else {}

    def crews(self, day: int) -> list[tuple[dict[str, str], int]]:
        """Each job of the day, and how many were at it."""
        return [(self.jobs[job], count) for job, count, *_ in orjson.loads(self._crews[day])]

    def data(self) -> dict[str, Any]:
        return {
            "tracks": {name: self._groups[name].tracks for name in sorted(self._groups)},
            "jobs": self.jobs,
            "crews": list(map(orjson.Fragment, self._crews)),
            "hungry": self._hungry,
            "places": list(self._places.values()),
            "buildings": list(self._buildings.values()),
            "costs": self._costs,
        }

    def _people(self, book: Book) -> dict[str, Any]:
        crews: dict[str, list[int]] = {}
        hungry, meals = [], {}
        packs = [book.holdings.get("store", {})]
        purses = arrears = homeless = 0
        for name, values in scene.settlers(book).items():
            number = self.number(name)
            crews.setdefault(scene.doing(values), []).append(number)
            pack = book.holdings.get(SETTLER + name, {})
            purses += pack.get("coin", 0) + values.get("tally", 0)
            arrears += values.get("arrears", 0)
            if "away" not in values:
                packs.append(pack)
                homeless += "housed" not in values
            if values.get("hunger", 0) >= HUNGRY:
                hungry.append(number)
        for food, worth in Terms.of(book.scenario).meals.items():
            meals[food] = worth * sum([pack[food] for pack in packs if food in pack])
        rows = []
        for job, crew in crews.items():
            nth = self._job(book.scenario, job)
            rows.append([nth, len(crew), *crew[:NAMED]])
            self.days_at.update([(number, nth) for number in crew] if book.day else ())
        self._crews.append(orjson.dumps(rows).decode())
        self._hungry.append(hungry[: 5 * NAMED])
        figures = {key: book.summary[key] for key in ("population", "deaths", "food_days")}
        figures |= {"treasury": book.summary["treasury"], "purses": purses, "arrears": arrears}
        figures |= {"hungry": len(hungry), "ill": len(crews.get(f":{scene.ILL}", ()))}
        figures["homeless"] = homeless
        if book.scenario.beds != 0:
            figures["lodged"] = min(len(packs) - 1 - homeless, book.scenario.beds or len(packs))
        return {"figures": figures, "meals": {food: n for food, n in meals.items() if n}}

    def _markets(self, book: Book) -> dict[str, Any]:
        today: dict[str, Any] = {"markets": {}}
        for name, spec in book.scenario.markets.items():
            values = book.values.get(f"market:{name}", {})
            is_open = "open" in values
            today["markets"][name] = (is_open, 0 if is_open else values.get("due", 0))
            self._place("caravan" if spec.stays else "market", name)
            wares = today[f"stall:{name}"] = {}
            if not is_open:
                continue
            self.stalls[name] = (book.day, scene.stall(book, name))
            for item, (count, lot, price, dice) in self.stalls[name][1].items():
                wares[item] = (count, lot, price, sorted(dice)[:LONGEST_ROLL])
                if known := book.scenario.items.get(item):
                    self._costs[item] = known.cost
        return today

    def _job(self, scenario: Scenario, job: str) -> int:
        if job not in self._job_numbers:
            self._job_numbers[job] = len(self.jobs)
            activity, target = scene.split_job(scenario, job)
            kind = {f":{scene.ILL}": "ill", f":{scene.AWAY}": "away"}.get(job, "rest")
            about = {"activity": activity, "target": target, "kind": kind, "sort": ""}
            about["doing"] = about["task"] = activity
            if not job.startswith(":") and (spec := scenario.activities.get(activity)):
                about["kind"], about["doing"] = spec.kind, Terms.of(scenario).doing(activity)
                about["task"] = task(Terms.of(scenario), scene.job_fields(scenario, job))
                if spec.kind == "gather":
                    food = spec.yields in Terms.of(scenario).meals
                    about["sort"] = "food" if food else "materials"
                    self._place("site" if target else "wilds", target or activity, activity)
                elif spec.kind == "scout":
                    self._place("scout", "scouting")
            self.jobs.append(about)
        return self._job_numbers[job]

    def _place(self, kind: str, name: str, activity: str = "") -> None:
        if (kind, name) not in self._places:
            self._places[kind, name] = {"kind": kind, "name": name, "activity": activity}


def _sky(book: Book) -> dict[str, Any]:
    colony = book.values.get("colony", {})
    sky = {key: colony[key] for key in ("season", "weather") if key in colony}
    season = book.scenario.seasons.get(sky.get("season", ""))
    weather = book.scenario.weather.get(sky.get("weather", ""))
    states = [state for state in ("famine", "rationing") if state in colony]
    return sky | {
        "words": Terms.of(book.scenario).sky(colony),
        "lean": bool(season and season.lean),
        "cold": bool(season and season.cold > 0),
        "foul": bool(weather and weather.foul),
        "omens": [*sorted(table(colony, "fortunes")), *states],
    }
