"""The odds of a visit to a market."""

from collections import Counter
from fractions import Fraction

from sim.core.errors import Refusal
from sim.core.units import WHOLE
from sim.engine.commands.lookup import find_item
from sim.engine.commands.stalls import acquiring
from sim.rules.shopping import RARITIES, WARE, found
from sim.table.odds.answer import Character, Odds, blank
from sim.table.odds.chances import (
    MOST_TRIES,
    Chances,
    at_least,
    mapped,
    mean,
    mean_price,
    shares,
    stocked,
    successes,
    totals,
)
from sim.table.stall import band_name
from sim.table.stand_in import market_meant, settler_meant
from sim.world.catalogue import at_rate, banded, by_rarity, rarity_at, rate_of
from sim.world.goods import Item
from sim.world.places.market import Market
from sim.world.places.place import Place


def at_market(place: Place, character: Character, at: str | None, seek: str | None) -> Odds:
    """WYSIWYG as the rule has it, whatever the length of the catalogue; or GIGO for an item."""
    if character.trained:
        raise Refusal("Shopping has no training die. Give Acquiring as the ability.")
    rules, buyer = place.content.rules.market, settler_meant(place.world, character.who)
    market = market_meant(place.world, at) if place.markets or at else None
    odds = blank(place, "shop", buyer.name if buyer else "", market.name if market else "")
    if market is not None and market.spec.bands:
        if character.ability is not None or character.modifier:
            raise Refusal(f'"{market.name}" is stocked by price, so no bonus bears on it.')
        return _by_price(odds, place, market, seek)
    ability = character.ability
    if ability is None:
        ability = (
            acquiring(market, buyer) if market else buyer.abilities["acquiring"] if buyer else 0
        )
    parts = {"acquiring": ability, "the market": market.spec.modifier if market else 0}
    odds.modifiers = {k: v for k, v in (parts | {"modifier": character.modifier}).items() if v}
    odds.dice = str(rules.roll)
    results = mapped(shares(totals(rules.roll)), lambda n: n + sum(odds.modifiers.values()))

    def finds(rarity: str) -> Chances:
        return mapped(results, lambda result: found(rules, result, rarity))

    if seek is None:
        odds.unit = "types"
        odds.outcomes = mapped(results, lambda n: sum(found(rules, n, each) for each in WARE))
        odds.means["items"] = sum(
            (mean(mapped(finds(r), lambda n: n * n)) for r in WARE), Fraction()
        )
        odds.chances = {f"any {RARITIES[r]}": at_least(finds(r), 1) for r in WARE}
        if any(len(shelf) < max(finds(r)) for r, shelf in by_rarity(place.world, market).items()):
            odds.notes.append("A catalogue with too few types of a rarity gives fewer than this.")
        return odds
    item = find_item(place.world, seek)
    rarity = rarity_at(place.world, market, item.name)
    odds.title += f" for {item.name} ({RARITIES.get(rarity, 'never sold here')})"
    return _of_item(odds, place, market, item, finds(rarity))


def _of_item(odds: Odds, place: Place, market: Market | None, item: Item, counts: Chances) -> Odds:
    odds.unit, odds.outcomes = "found", counts
    odds.chances["nothing"] = counts.get(0, Fraction(0))
    if any_at_all := at_least(counts, 1):
        rules, cost = place.content.rules.market, item.cost * item.spec.lot
        rate = WHOLE if market is None else rate_of(market, item)
        if market is not None and market.spec.prices == "fixed":
            odds.money["price, if found"] = Fraction(at_rate(cost, rate))
        else:
            prices = [p * mean_price(rules, cost, n, rate) for n, p in counts.items() if n]
            odds.money["price, if found"] = sum(prices) / any_at_all
    return odds


def _by_price(odds: Odds, place: Place, market: Market, seek: str | None) -> Odds:
    """What a restock brings to a market with price bands."""
    scenario = place.content.scenario
    bands = dict(banded(scenario, market.spec))
    if seek is not None:
        item = find_item(place.world, seek)
        band = bands.get(item.name)
        called = band_name(scenario, market.spec, band) if band else "never sold here"
        odds.title += f" for {item.name} ({called})"
        return _of_item(odds, place, market, item, stocked(band) if band else {0: Fraction(1)})
    sizes = Counter(bands.values())
    chances = {band: at_least(stocked(band), 1) for band in market.spec.bands if sizes[band]}
    odds.unit = "types"
    if sum(sizes[band] for band, chance in chances.items() if 0 < chance < 1) <= MOST_TRIES:
        odds.outcomes = successes([(sizes[band], chance) for band, chance in chances.items()])
    else:
        odds.means["types"] = sum((sizes[band] * p for band, p in chances.items()), Fraction())
    odds.means["items"] = sum((sizes[band] * mean(stocked(band)) for band in chances), Fraction())
    odds.chances = {
        f"each item {band_name(scenario, market.spec, band)}": p for band, p in chances.items()
    }
    return odds
