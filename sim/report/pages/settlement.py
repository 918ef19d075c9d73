"""Home or an outpost, as the page's picture and lists need it."""

from typing import Any

import attrs

from sim.views.land import SiteView
from sim.views.place import PlaceView
from sim.views.stall import StallView


@attrs.frozen
class Job:
    """A job as the picture needs it."""

    activity: str
    target: str
    kind: str
    sort: str  # of gathering: "food" or "materials"
    doing: str
    task: str


@attrs.define
class Settlement:
    """All that will ever be in the picture of home or of an outpost."""

    number: int
    key: str
    places: dict[tuple[str, str], dict[str, str]] = attrs.Factory(dict)
    buildings: dict[str, dict[str, Any]] = attrs.Factory(dict)

    def show(self, kind: str, name: str, activity: str = "") -> None:
        if (kind, name) not in self.places:
            self.places[kind, name] = {"kind": kind, "name": name, "activity": activity}

    def show_work(self, job: Job) -> None:
        if job.sort:
            self.show("site" if job.target else "wilds", job.target or job.activity, job.activity)
        elif job.kind == "scout":
            self.show("scout", "scouting")

    def data(self) -> dict[str, Any]:
        places, buildings = list(self.places.values()), list(self.buildings.values())
        return {"key": self.key, "places": places, "buildings": buildings}

    def see(
        self, place: PlaceView, sites: list[SiteView], stalls: list[StallView]
    ) -> dict[str, Any]:
        """Take in a day. Gives each group of its values."""
        return {
            "store": place.store,
            "here": _here(place),
            "markets": self._markets(stalls),
            "land": self._land(sites),
            "works": self._works(place, sites),
        }

    def _markets(self, stalls: list[StallView]) -> dict[str, tuple[bool, int]]:
        markets = {}
        for stall in stalls:
            markets[stall.name] = (stall.open, 0 if stall.open else stall.due)
            self.show("caravan" if stall.spec.stays else "market", stall.name)
        return markets

    def _land(self, sites: list[SiteView]) -> dict[str, tuple[int, int]]:
        land = {}
        for site in sites:
            if site.workable:
                self.show("site", site.name, site.spec.activity)
                self.places["site", site.name]["building"] = site.spec.building or ""
                land[site.name] = (site.stock, site.capacity)
        return land

    def _works(self, place: PlaceView, sites: list[SiteView]) -> dict[str, tuple[int, ...]]:
        works: dict[str, tuple[int, ...]] = {}
        buildings = self.buildings
        for building in place.buildings:
            name, standing, planned = building.name, building.standing, building.planned
            if not standing and not planned:
                continue
            works[name] = (standing, building.damaged, planned, building.next_done)
            if name not in buildings:
                site = any(site.spec.building == name for site in sites)
                buildings[name] = {
                    "name": name,
                    "beds": building.spec.beds,
                    "site": site,
                    "most": 0,
                }
            buildings[name]["most"] = max(buildings[name]["most"], standing + bool(planned))
        return works


def _here(place: PlaceView) -> dict[str, Any]:
    """A settlement's own figures. It `stands` from its founding until it is given up."""
    roofless, beds = place.roofless, place.scenario.beds
    if place.key and beds:  # those are at home
        beds = 0
    housed = 0 if beds == 0 else sum(not person.away for person in place.settlers) - roofless
    states = {"famine": place.famine, "rationing": place.rationing}
    if place.needs:
        states |= {f"{need} rationed": need not in place.out_of for need in place.rationed}
        states |= {f"out of {need}": True for need in place.out_of}
    return {
        "stands": True,
        "at": place.at,
        "stage": place.stage,
        "secret": place.secret,
        "population": len(place.settlers),
        "food_days": place.food_days,
        "homeless": roofless,
        "lodged": min(housed, beds or housed),
        "omens": [*sorted(place.fortunes), *(state for state, holds in states.items() if holds)],
    }
