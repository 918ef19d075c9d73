"""Every day of a run in little room: what the page's slider, picture and charts are drawn from."""

from collections import Counter
from collections.abc import Container
from typing import Any

import attrs
import orjson

from sim.report.pages.settlement import Job, Settlement
from sim.report.pages.tracks import Tracks
from sim.report.text.sentences.work import task
from sim.report.text.terms import Terms
from sim.views.colony import ColonyView
from sim.views.day import DayView
from sim.views.job import AT_PLAY, AWAY, ILL, JobView
from sim.views.land import SiteView
from sim.views.place import PlaceView
from sim.views.stall import StallView, Ware
from sim.world.entities import CACHE

NAMED = 40  # of the settlers at one job on one day; the rest are only counted
HUNGRY = 100  # a day without food, in hundredths
LONGEST_ROLL = 60  # price dice that are kept for one ware, the lowest first
GOODS = 12  # kinds that are named of what a cache holds
ON_THE_ROAD = ":on the road"  # stands for the job of anybody in a party
NOWHERE = -1  # and for the number of their settlement


class Timeline:
    """Fed each day in turn. Settlers are numbered in the order in which they are met."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self._days_at: dict[str, dict[str, int]] = {}  # by settler and the job's name
        self.jobs: list[Job] = []
        self._job_numbers: dict[str, int] = {}
        self._groups: dict[str, Tracks] = {}
        self.rates: dict[str, dict[str, int]] = {}  # the GM's, on the prices in `stalls`
        self.stalls: dict[str, tuple[int, dict[str, Ware]]] = {}  # when last open
        self._crews: list[str] = []  # by day, as JSON: [job, settlement, count, *settlers] for each
        self._hungry: list[list[list[int]]] = []  # by day: [settlement, count, *settlers] for each
        self._settlements: dict[str, Settlement] = {}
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

    def add(self, today: DayView, worked: Container[str] = ()) -> None:
        """Those who `worked` count at their work, though they were laid up by nightfall."""
        terms, colony = Terms.of(today.scenario), today.colony
        groups = (
            {"sky": _sky(terms, today)}
            | self._people(terms, today, worked)
            | self._abroad(terms, colony)
        )
        groups["sites"] = {}
        for place in colony.places:
            sites, stalls = place.sites, place.stalls
            own = self._settlement(place).see(place, sites, stalls)
            groups |= {_own(group, place.key): values for group, values in own.items()}
            groups |= self._stalls(place, stalls)
            groups["sites"] |= {site.name: _on_the_map(site) for site in sites if site.at}
        if colony.deaths:
            self._settlement(colony.home).show("graves", "the graves")
        for group in groups.keys() - self._groups.keys():
            self._groups[group] = Tracks()
        for group, tracks in self._groups.items():
            tracks.note(today.day, groups.get(group, {}))

    def on(self, group: str, day: int, place: str = "") -> dict[str, Any]:
        tracks = self._groups.get(_own(group, place))
        return tracks.on(day) if tracks else {}

    def settled(self, day: int) -> list[str]:
        """The keys of home and of the outposts that stood that day."""
        return [key for key in self._settlements if self.on("here", day, key)]

    def crews(self, day: int) -> list[tuple[Job, str | None, int]]:
        """Each job of the day, the key of its place (None on the road), and how many were at it."""
        keys = {each.number: key for key, each in self._settlements.items()}
        counts: Counter[tuple[int, int]] = Counter()
        for job, where, count, *_ in orjson.loads(self._crews[day]):
            counts[job, where] += count
        return [(self.jobs[job], keys.get(where), n) for (job, where), n in counts.items()]

    def data(self) -> dict[str, Any]:
        return {
            "tracks": {name: self._groups[name].tracks for name in sorted(self._groups)},
            "jobs": list(map(attrs.asdict, self.jobs)),
            "crews": list(map(orjson.Fragment, self._crews)),
            "hungry": self._hungry,
            "settlements": [each.data() for each in self._settlements.values()],
            "costs": self._costs,
        }

    def whereabouts(self, day: int) -> dict[str, Any]:
        """As much of `data` as the map needs to show one day."""
        groups = ["parties", "caches", "sites"]
        groups += [_own(group, key) for key in self._settlements for group in ("here", "land")]
        return {
            "tracks": {
                group: {key: ([day], [value]) for key, value in self.on(group, day).items()}
                for group in groups
            },
            "settlements": [{"key": key} for key in self._settlements],
        }

    def _settlement(self, place: PlaceView) -> Settlement:
        if place.key not in self._settlements:
            self._settlements[place.key] = Settlement(len(self._settlements), place.key)
        return self._settlements[place.key]

    def _people(self, terms: Terms, today: DayView, worked: Container[str]) -> dict[str, Any]:
        colony, numbers = today.colony, self.numbers
        rows, hungry = [], []
        meals: Counter[str] = Counter()
        figures = dict.fromkeys(("treasury", "purses", "arrears", "hungry", "ill", "homeless"), 0)
        for place in colony.everywhere.values():
            if place.kind == CACHE:
                continue
            settlement = self._settlement(place) if place.settled else None
            crews: dict[str, list[int]] = {}
            unfed = []
            for person in place.settlers:
                name, job = person.name, person.doing
                if job == ILL:
                    figures["ill"] += 1
                    job = person.job.name if name in worked else ILL
                if settlement is None and job not in (ILL, AWAY):
                    job = ON_THE_ROAD
                number = numbers[name] if name in numbers else self.number(name)
                crews.setdefault(job, []).append(number)
                if today.day:
                    days = self._days_at[name]
                    days[job] = days.get(job, 0) + 1
                figures["purses"] += person.wealth
                figures["arrears"] += person.arrears
                if person.hunger >= HUNGRY:
                    unfed.append(number)
            where = settlement.number if settlement else NOWHERE
            for job, crew in crews.items():
                nth = self._job(terms, job)
                rows.append([nth, where, len(crew), *crew[:NAMED]])
                if settlement:
                    settlement.show_work(self.jobs[nth])
            if unfed:
                hungry.append([where, len(unfed), *unfed[: 5 * NAMED]])
            figures["treasury"] += place.treasury
            figures["hungry"] += len(unfed)
            figures["homeless"] += place.roofless if settlement else 0
            meals.update({food: worth * place.in_camp(food) for food, worth in terms.meals.items()})
        self._crews.append(orjson.dumps(rows).decode())
        self._hungry.append(hungry)
        figures |= {"population": colony.population, "deaths": colony.deaths}
        return {"figures": figures | {"food_days": colony.food_days}, "meals": +meals}

    def _abroad(self, terms: Terms, colony: ColonyView) -> dict[str, Any]:
        """Parties and caches."""
        groups: dict[str, Any] = {"parties": {}, "caches": {}}
        for party in colony.parties:
            journey, people = party.journey, party.present
            bound = (journey.goal, journey.to, journey.back_on) if journey.marching else 0
            groups["parties"][party.key] = (
                party.at,
                party.secret,
                party.terrain,
                bound,
                party.food_days,
                len(people),
                sorted(self.numbers[person.name] for person in people)[:NAMED],
            )
        for cache in colony.caches:
            goods = terms.amounts(dict(sorted(cache.goods.items())), GOODS) if cache.goods else ""
            held = filter(None, [goods, terms.money(cache.treasury) if cache.treasury else ""])
            groups["caches"][cache.key] = (cache.at, cache.secret, "; ".join(held) or "nothing")
        return groups

    def _stalls(self, place: PlaceView, stalls: list[StallView]) -> dict[str, Any]:
        groups: dict[str, Any] = {}
        for stall in stalls:
            shown = groups[f"stall:{stall.name}"] = {}
            if not stall.open:
                continue
            wares = stall.wares
            self.stalls[stall.name] = (place.day, wares)
            self.rates[stall.name] = stall.rates
            for item, (count, lot, price, dice) in wares.items():
                shown[item] = (count, lot, price, sorted(dice)[:LONGEST_ROLL])
                if known := place.scenario.items.get(item):
                    self._costs[item] = known.cost
        return groups

    def _job(self, terms: Terms, name: str) -> int:
        if name not in self._job_numbers:
            self._job_numbers[name] = len(self.jobs)
            job, sort = JobView(terms.scenario, name), ""
            doing = terms.doing(job.activity) if job.spec else job.activity
            at = task(terms, job) if job.spec else job.activity
            if job.spec and job.kind == "gather":
                sort = "food" if job.spec.yields in terms.meals else "materials"
            kind = {ON_THE_ROAD: "road", AT_PLAY: "play"}.get(name, job.kind)
            self.jobs.append(Job(job.activity, job.target, kind, sort, doing, at))
        return self._job_numbers[name]


def _own(group: str, place: str) -> str:
    return f"{group}@{place}" if place else group


def _on_the_map(site: SiteView) -> tuple[str, bool, str, str]:
    return site.at, site.known, site.spec.activity, site.place


def _sky(terms: Terms, today: DayView) -> dict[str, Any]:
    sky = today.sky
    named = {"season": sky.season, "weather": sky.weather}
    return {key: name for key, name in named.items() if name} | {
        "words": terms.sky(sky),
        "lean": sky.lean,
        "cold": sky.cold,
        "foul": sky.foul,
    }
