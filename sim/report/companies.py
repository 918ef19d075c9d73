"""Who is shown together on the party's sheet, and what they have to live on."""

from typing import Any, NamedTuple

from sim.core.units import per_cent
from sim.report.text.terms import Terms
from sim.rules.food import days_of_food
from sim.rules.travel import MILE
from sim.views.day import DayView
from sim.views.party import PartyView
from sim.views.place import PlaceView
from sim.views.settler import SettlerView
from sim.views.stall import with_specs
from sim.world import loads


class Company(NamedTuple):
    """Those who are shown together."""

    place: PlaceView
    people: list[SettlerView]
    away: bool = False  # from the place, and nobody knows where

    @property
    def party(self) -> PartyView | None:
        return self.place if isinstance(self.place, PartyView) and not self.away else None

    @property
    def food(self) -> dict[str, int]:
        """What they have with them, in the order in which it will be eaten."""
        items, packs = self.place.scenario.items, [person.pack for person in self.people]
        packs += [self.place.store] if self.party else []
        foods = sorted(Terms.of(self.place.scenario).meals, key=lambda name: -items[name].spoils)
        return {name: n for name in foods if (n := sum(pack.get(name, 0) for pack in packs))}

    @property
    def pack_days(self) -> int:
        """How long that lasts. Those who are away do not share, so it is the shortest pack's."""
        if self.party:
            return self.party.food_days
        scenario = self.place.scenario
        meals = [
            sum(spec.meals * count for spec, count in with_specs(scenario, person.pack))
            for person in self.people
        ]
        if self.away:
            return days_of_food(min(meals), 1, per_cent(scenario.rules.meals.player))
        goods = [pair for person in self.people for pair in with_specs(scenario, person.pack)]
        appetite = len(meals) * per_cent(scenario.rules.meals.work) + loads.fodder(goods)
        return days_of_food(sum(meals), 1, appetite)

    @property
    def food_days(self) -> int:
        """At home or an outpost, they eat from its store too."""
        return self.pack_days if self.away else self.place.food_days

    @property
    def needs(self) -> list[str]:
        return [] if self.away else self.place.needs


def companies_of(today: DayView) -> list[Company]:
    """The players' characters first."""
    found = []
    for place in today.colony.everywhere.values():
        here = [person for person in place.present if person.player or not place.settled]
        away = [person for person in place.people if person.player and person.away]
        found += [Company(place, here), Company(place, away, away=True)]
    found = [company for company in found if company.people]
    return sorted(found, key=lambda it: (not any(p.player for p in it.people), it.party is None))


def as_json(today: DayView) -> dict[str, Any]:
    caches = [
        {"name": cache.name, "at": cache.at or None, "goods": dict(cache.store)}
        for cache in today.colony.caches
    ]
    return {"day": today.day, "parties": list(map(_entry, companies_of(today))), "caches": caches}


def _entry(company: Company) -> dict[str, Any]:
    place, party = company.place, company.party
    entry: dict[str, Any] = {
        "name": "away" if company.away else place.name,
        "kind": "away" if company.away else place.kind or "home",
        "at": None if company.away else place.at or None,
        "food_days": company.food_days,
        "pack_days": company.pack_days,
        "food": company.food,
        "members": [
            {
                "name": person.name,
                "player": person.player,
                "load": _whole(person.load),
                "limit": _whole(person.limit),
                "hunger": _whole(person.hunger),
                "pack": dict(person.pack),
            }
            for person in company.people
        ],
    }
    if company.needs:
        entry["needs"] = {
            name: {
                "days": place.days_of(name),
                "units": place.stock_of(name),
                "days_without": {each.name: each.days_without(name) for each in company.people},
            }
            for name in company.needs
        }
    if party:
        marching = party.journey.marching
        entry |= {
            "to": (party.journey.to or None) if marching else None,
            "due": party.due or None,
            "miles": party.march / MILE,
            "load": _whole(party.pace.load),
            "limit": _whole(party.pace.limit),
            "baggage": dict(place.store),
        }
    return entry


def _whole(hundredths: int) -> int | float:
    return hundredths / 100 if hundredths % 100 else hundredths // 100
