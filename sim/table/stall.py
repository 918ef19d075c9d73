"""What a visit to a market shows, and how it is read off the world."""

from typing import Any

import attrs

from sim.core.money import format_money
from sim.engine import markets
from sim.log.book import Entry
from sim.rules.shopping import WARE, found, rating
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.specs import BandSpec, MarketSpec
from sim.world.catalogue import rarity_at
from sim.world.goods import Item
from sim.world.places.market import Market
from sim.world.places.place import Place

_ORDER = (*WARE, "none")


@attrs.frozen(kw_only=True)
class Stall:
    """In `stock`, `count`, `dice` and `price` are per market item, which is `lot` units."""

    market: str
    coins: dict[str, int]
    open: bool = True
    result: int | None = None
    dice: list[int] = attrs.Factory(list)  # none if they were rolled at the table
    stock: list[Entry] = attrs.Factory(list)
    by_price: bool = False  # it has price bands, so no roll; each of `stock` names its `band`
    rates: dict[str, int] = attrs.Factory(dict)  # the GM's rulings on its prices, in millionths
    # Of a search
    item: str | None = None
    rarity: str | None = None
    rating: int | None = None
    found: int | None = None
    # Of a stand-alone roll
    seed: str | None = None
    # Of a run
    day: int | None = None
    due: int | None = None  # the next restock or arrival
    leaves: int | None = None  # a caravan's first morning gone
    purse: int | None = None
    record: Entry | None = None  # that this visit made
    notes: list[str] = attrs.Factory(list)

    def as_json(self) -> dict[str, Any]:
        fields = attrs.asdict(self, recurse=False)
        return {key: value for key, value in fields.items() if value is not None}


def wares(place: Place, market: Market) -> list[Entry]:
    """Everything on the stall, the commonest first."""
    entries: list[Entry] = [
        dict(markets.stall_entry(place, market, it)) for it, _ in place.content.held(market)
    ]
    return in_order(place.content.scenario, market.spec, [it for it in entries if it["count"]])


def in_order(scenario: Scenario, market: MarketSpec, entries: list[Entry]) -> list[Entry]:
    """By rarity, or else by price band, which each entry is then given."""

    def rank(entry: Entry) -> int:
        if not market.bands:
            return _ORDER.index(entry["rarity"])
        spec = scenario.items.get(entry["item"]) if entry["rarity"] != "none" else None
        band = market.band_of(spec) if spec else None
        entry["band"] = band_name(scenario, market, band) if band else ""
        return market.bands.index(band) if band else len(market.bands)

    return sorted(entries, key=lambda entry: (rank(entry), entry["item"].casefold()))


def band_name(scenario: Scenario, market: MarketSpec, band: BandSpec) -> str:
    if band.up_to is not None:
        return f"up to {format_money(band.up_to, scenario.coins)}"
    below = [each.up_to for each in market.bands if each.up_to is not None]
    return f"over {format_money(max(below), scenario.coins)}" if below else "at any price"


def on_show(place: Place, market: Market, rolled: dict[str, list[int]]) -> Stall:
    return Stall(
        market=market.name,
        coins=place.content.scenario.coins,
        result=None if market.spec.bands else market.result,
        by_price=bool(market.spec.bands),
        rates=dict(market.rates),
        dice=[face for faces in rolled.values() for face in faces],
        stock=wares(place, market),
    )


def asked_for(stall: Stall, item: Item) -> Stall:
    """At a market with price bands, a search finds just what is on the stall."""
    stock = [entry for entry in stall.stock if entry["item"] == item.name]
    return attrs.evolve(stall, item=item.name, stock=stock, found=sum(it["count"] for it in stock))


def searched(place: Place, market: Market, item: Item, sought: Entry) -> Stall:
    """The outcome of a `sought` event, with the item as it stands on the stall now."""
    stall = on_show(place, market, sought["dice"])
    rules, rarity = place.content.rules.market, rarity_at(place.world, market, item.name)
    return attrs.evolve(
        stall,
        result=sought["result"],
        stock=[entry for entry in stall.stock if entry["item"] == item.name],
        item=item.name,
        rarity=rarity,
        rating=None if rarity == "none" else rating(rules, rarity),
        found=found(rules, sought["result"] or 0, rarity),
    )
