"""What a visit to a market shows, and how it is read off the world."""

from typing import Any

import attrs

from sim.engine import markets
from sim.log.book import Entry
from sim.rules.shopping import WARE, found, rating
from sim.world.catalogue import rarity_at
from sim.world.goods import Item
from sim.world.market import Market
from sim.world.place import Place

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
    entries.sort(key=lambda entry: (_ORDER.index(entry["rarity"]), entry["item"].casefold()))
    return [entry for entry in entries if entry["count"]]


def on_show(place: Place, market: Market, rolled: dict[str, list[int]]) -> Stall:
    return Stall(
        market=market.name,
        coins=place.content.scenario.coins,
        result=market.result,
        dice=[face for faces in rolled.values() for face in faces],
        stock=wares(place, market),
    )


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
