"""What a ruling adds to a scenario when it makes up an item, a site or a market."""

from statistics import median_low
from typing import Any

from sim.core.errors import Refusal
from sim.core.matching import check_unused, either, find
from sim.core.money import format_money
from sim.scenario.model.commands import Command, Discover, Give, NewMarket
from sim.scenario.model.data import part_to_data
from sim.scenario.model.names import HOME_WORDS
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.shapes import record
from sim.scenario.model.specs import MarketSpec

Patch = dict[str, Any]  # in the words of a scenario file

# With no other site or market to go by.
FIRST_SITE = {"stock": 300, "regrows": 10, "room": 4}
FIRST_PURSE = 20  # of the largest coin
CARAVAN_EVERY = 30


def invention(command: Command, scenario: Scenario) -> Patch:
    """Nothing, for a command that makes nothing up. Raises Refusal."""
    match command:
        case Give(worth=int()):
            return _item(command, scenario)
        case Discover(activity=str()):
            return _site(command, scenario)
        case NewMarket():
            return _market(command, scenario)
    return {}


def _item(gift: Give, scenario: Scenario) -> Patch:
    """It may be given again at the same worth, as by a matter that comes round again."""
    [name] = gift.items
    if old := scenario.items.get(name):
        if old.cost != gift.worth:
            worth = format_money(old.cost, scenario.coins)
            raise Refusal(
                f'There is an item "{name}" already, worth {worth}.',
                mend='Leave out "worth", or give the new one another name.',
            )
        return {"items": {name: {"secret": False}}} if old.secret and not gift.secret else {}
    item = {"cost": gift.worth, "load": f"{gift.load / 100:.2f}", "meals": gift.meals}
    return {"items": {name: item | {"rarity": gift.rarity or "none", "secret": gift.secret}}}


def _site(found: Discover, scenario: Scenario) -> Patch:
    """It begins as a secret, which the rest of the command then tells."""
    if old := scenario.sites.get(found.site):
        if old.activity != found.activity or found.at not in (None, old.at):
            raise Refusal(f'There is a site "{found.site}" already.', mend="Choose another name.")
        return {}
    gathering = [name for name, its in scenario.activities.items() if its.kind == "gather"]
    if found.activity not in gathering:
        raise Refusal(f"A site is where something is gathered. Choose from {either(gathering)}.")
    if found.at and scenario.map is None:
        raise Refusal("This run has no map, so it has no hexes.", mend='Leave out "at".')
    others = [it for it in scenario.sites.values() if it.activity == found.activity]
    others = [it for it in others if not (it.building or it.extra)]
    site: Patch = dict(FIRST_SITE)
    if others:
        site = {key: median_low(getattr(it, key) for it in others) for key in site}
    given = {key: getattr(found, key) for key in ("activity", "at", "yields", "stock", "regrows")}
    site |= {key: value for key, value in given.items() if value is not None}
    return {"sites": {found.site: site | {"extra": True, "secret": True}}}


def _market(new: NewMarket, scenario: Scenario) -> Patch:
    check_unused(new.name, [*scenario.markets, *scenario.places, *HOME_WORDS])
    market: Patch = {"every": CARAVAN_EVERY} if new.stays else {}
    if new.like:
        market = part_to_data(record(MarketSpec, "markets"), scenario.markets[new.like])
        for key in ("stage", "first", "place", "seasons"):  # which are that market's own
            market.pop(key, None)
    else:
        purses = [it.purse for it in scenario.markets.values() if it.purse]
        market["purse"] = (
            median_low(purses) if purses else FIRST_PURSE * max(scenario.coins.values())
        )
    given = {"every": new.every or None, "stays": new.stays or None, "purse": new.purse}
    market |= {key: value for key, value in given.items() if value is not None}
    if new.place and not find(new.place, [*HOME_WORDS, scenario.name]):
        if not (place := find(new.place, scenario.places)):
            raise Refusal("A market can be held only at home or at one of the scenario's [places].")
        market["place"] = place
    return {"markets": {new.name: market | {"secret": new.secret}}}
