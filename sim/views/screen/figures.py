"""Figures for the players. Each is worked out from what they know, and never copied."""

from collections import Counter
from typing import Any

from sim import events
from sim.core.units import per_cent
from sim.rules.food import days_of_food
from sim.scenario.model.scenario import Scenario
from sim.views.screen.goods import KnownGoods
from sim.views.screen.names import KnownNames
from sim.world.goods import FINE, SETTLER

Values = dict[str, dict[str, Any]]


def _living(values: Values) -> dict[str, dict[str, Any]]:
    """By account."""
    return {k: v for k, v in values.items() if k.startswith(SETTLER) and "fate" not in v}


def food_days(scenario: Scenario, goods: KnownGoods, values: Values) -> int:
    living = _living(values)
    present = [account for account, settler in living.items() if "away" not in settler]
    foods = [(name, spec.meals) for name, spec in scenario.items.items() if spec.meals]
    packs = [goods.known[account] for account in ("store", *present)]
    meals = sum(worth * pack[food] for food, worth in foods for pack in packs)
    return days_of_food(meals, len(present), per_cent(scenario.rules.meals.work)) if living else 0


def counts(scenario: Scenario, goods: KnownGoods, values: Values) -> dict[str, int]:
    """The colony's values that count people or food."""
    fates = Counter(v.get("fate") for entity, v in values.items() if entity.startswith(SETTLER))
    return {
        "population": fates[None],
        "arrivals": fates.total(),
        "deaths": fates["died"],
        "departures": fates["left"],
        "food_days": food_days(scenario, goods, values),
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
            told["food_days"] = food_days(scenario, goods, values)
        case events.Slaughtered():
            told["count"] = lost
            return lost > 0
        case events.ToolBroke():
            owners = ("store", *_living(values))
            told["left"] = sum(goods.known[account][event.item] for account in owners)
            return lost > 0
        case events.Calamity() if event.item:
            told["count"] = lost
        case events.Crafted():
            cost = scenario.items[event.item.removeprefix(FINE)].cost
            told["used"] = event.count * cost // scenario.rules.craft.worth
        case events.Built() | events.Scouted() | events.Laboured():
            told["wage"] = scenario.activities[event.activity].wage
        case events.FortuneStruck():
            spec = scenario.fortunes[event.fortune]
            told["text"], told["good"] = spec.text, spec.good
        case events.PaidBudget():
            return event.arrears is not None
        case events.Handed():
            if event.share and not event.to:
                told["items"] = {move[2]: move[3] for move in told["moves"]}
                told["coin"] = told["items"].pop("coin", 0)
            return bool(told["items"] or told["coin"])
    return True


def famished(scenario: Scenario, values: Values) -> int:
    least = 100 * scenario.rules.hunger.famine_after
    present = [settler for settler in _living(values).values() if "away" not in settler]
    return sum(settler.get("hunger", 0) >= least for settler in present)
