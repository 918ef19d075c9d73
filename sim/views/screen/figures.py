"""Figures for the players. Each is worked out from what they know, and never copied."""

from collections import Counter
from collections.abc import Collection
from typing import Any

import attrs

from sim import events
from sim.log.book import Book
from sim.rules.food import days_of_food
from sim.scenario.model.scenario import Scenario
from sim.views.place import PlaceView, store_of
from sim.views.screen.goods import KnownGoods
from sim.views.screen.names import KnownNames
from sim.views.settler import SettlerView
from sim.world.entities import PLACE
from sim.world.goods import FINE, SETTLER

Values = dict[str, dict[str, Any]]


@attrs.define
class KnownBook(Book):
    """A book whose scenario is stored nowhere: it is what the players know of the real one."""

    known: Scenario = attrs.field(kw_only=True)

    @property
    def scenario(self) -> Scenario:
        return self.known


def _present(values: Values, places: Collection[str]) -> dict[str, dict[str, Any]]:
    """Those who are at any of the places, by account."""
    return {
        entity: its
        for entity, its in values.items()
        if entity.startswith(SETTLER) and "fate" not in its and "away" not in its
        if its.get("place", "") in places
    }


def food_days(scenario: Scenario, goods: KnownGoods, values: Values, places: list[str]) -> int:
    present = _present(values, places)
    foods = [(name, spec.meals) for name, spec in scenario.items.items() if spec.meals]
    packs = [goods.known[account] for account in (*map(store_of, places), *present)]
    meals = sum(worth * pack.get(food, 0) for food, worth in foods for pack in packs)
    children = sum("child" in its for its in present.values())
    return days_of_food(meals, 1, scenario.meals_for(len(present), children))


def need_days(scenario: Scenario, goods: KnownGoods, values: Values, key: str, need: str) -> int:
    book = KnownBook("", "", {}, known=scenario, holdings=goods.holdings(), values=values)
    here = [
        SettlerView(book, name.removeprefix(SETTLER), its)
        for name, its in _present(values, [key]).items()
    ]
    return PlaceView(book, here, key).days_of(need) if need in scenario.needs else 0


def counts(scenario: Scenario, goods: KnownGoods, values: Values) -> dict[str, int]:
    """The colony's values that count people or food."""
    fates = Counter(v.get("fate") for entity, v in values.items() if entity.startswith(SETTLER))
    places = ["", *(entity.removeprefix(PLACE) for entity in values if entity.startswith(PLACE))]
    return {
        "population": fates[None],
        "arrivals": fates.total(),
        "deaths": fates["died"],
        "departures": fates["left"],
        "food_days": food_days(scenario, goods, values, places) if fates[None] else 0,
    }


def work_out(
    event: events.Event, told: events.Entry, names: KnownNames, goods: KnownGoods, values: Values
) -> bool:
    """Give what is `told` of an event its figures. False if the players saw nothing happen.

    `values` are those that the players know.
    """
    scenario = names.scenario
    lost = sum(move[3] for move in told["moves"] if move[2] == told.get("item"))
    match event:
        case events.RationingBegan() | events.RationingEnded():
            told["food_days"] = food_days(scenario, goods, values, [event.place])
        case events.NeedRationed() | events.NeedRestored():
            told["days"] = need_days(scenario, goods, values, event.place, event.need)
        case events.Slaughtered():
            told["count"] = lost
            return lost > 0
        case events.ToolBroke():
            owners = (store_of(event.place), *_present(values, [event.place]))
            told["left"] = sum(goods.known[account][event.item] for account in owners)
            return lost > 0
        case events.Calamity() if event.item:
            told["count"] = lost
        case events.Crafted():
            cost = scenario.items[event.item.removeprefix(FINE)].cost
            told["used"] = event.count * cost // scenario.rules.craft.worth
        case events.Built() | events.Scouted() | events.Laboured():
            told["wage"] = scenario.activities[event.activity].wage if event.wage else 0
        case events.FortuneStruck():
            spec = scenario.fortunes[event.fortune]
            told["text"], told["good"] = spec.text, spec.good
        case events.LostLoad():
            return bool(told["moves"])
        case events.Handed():
            if event.share and not event.to:
                told["items"] = {move[2]: move[3] for move in told["moves"]}
                told["coin"] = told["items"].pop("coin", 0)
            return bool(told["items"] or told["coin"])
    return True


def famished(scenario: Scenario, values: Values, place: str) -> int:
    least = 100 * scenario.rules.hunger.famine_after
    settlers = [its for its in _present(values, [place]).values() if "player" not in its]
    return sum(settler.get("hunger", 0) >= least for settler in settlers)
