"""Money and markets."""

from typing import Annotated, TypedDict

from sim.events.base import (
    AccountName,
    Cause,
    Event,
    ItemName,
    MarketName,
    Names,
    Rolled,
    Seen,
    Who,
    event,
)


class StallEntry(TypedDict):
    """`count`, `dice` and `price` are of market items, with `lot` units in each."""

    item: str
    rarity: str
    count: int
    lot: int
    dice: list[int]
    price: int


@event("traded", seen=True, called="trade")
class Traded(Event):
    """`count` is in units and `price` is for all. What the moves do not pay went on the tally.

    Players see only what their own characters buy and sell at the table.
    """

    who: Seen[Who] = ""
    seller: Seen[AccountName]
    buyer: Seen[AccountName]
    item: Seen[ItemName]
    count: Seen[int]
    price: Seen[int]


@event("paid_budget", seen=True)
class PaidBudget(Event):
    """What went on each of the budget's `lines`. With a debt, what was `repaid` and is left."""

    who: Seen[Who]
    lines: dict[str, int]
    repaid: int | None = None
    arrears: Seen[int | None] = None


@event("redeemed")
class Redeemed(Event):
    """The store pays out some of a tally in coin."""

    who: Who
    amount: int


@event("lived_well")
class LivedWell(Event):
    """Spare money is spent, and goes back to the treasury."""

    who: Who
    amount: int


@event("forgiven", seen=True)
class Forgiven(Event):
    """Arrears are struck off."""

    who: Seen[Who]
    amount: Seen[int]


@event("wore_out")
class WoreOut(Event):
    """A belonging is used up."""

    who: Who
    item: ItemName


@event("restocked", called="restock")
class Restocked(Event):
    """A WYSIWYG roll. `stock` is [{`item`, `rarity`, `count`, `lot`, `dice`, `price`}].

    A market with price bands has no `dice`, and a `result` of 0.
    """

    market: MarketName
    dice: Rolled
    result: int
    stock: list[StallEntry]


@event("stall_cleared")
class StallCleared(Event):
    """The old stock and purse leave, just before a restock."""

    market: MarketName


@event("repriced")
class Repriced(Event):
    """`stock` has the entries that changed."""

    market: MarketName
    stock: list[StallEntry]


@event("prices_moved", seen=True, since=2)
class PricesMoved(Event):
    """The GM puts those of some `goods` at a `rate`, in millionths. No `market` is every one."""

    market: Seen[MarketName]
    goods: Seen[Annotated[str, Names("reason")]]
    rate: Seen[int]
    days: int


@event("prices_settled", since=2)
class PricesSettled(Event):
    """That ruling has run its time."""

    market: MarketName
    goods: str


@event("sought")
class Sought(Event):
    """A GIGO search."""

    buyer: AccountName
    market: MarketName
    item: ItemName
    dice: Rolled
    result: int
    found: int


@event("balked")
class Balked(Event):
    """A buyer finds the `price` too far above the `cost`."""

    buyer: AccountName
    market: MarketName
    item: ItemName
    price: int
    cost: int


@event("market_opened", seen=True, since=2)
class MarketOpened(Event):
    """The GM has made it up. A caravan `stays` for so many days."""

    market: Seen[MarketName]
    every: Seen[int]
    stays: Seen[int]


@event("caravan_arrived", seen=True, called="caravan")
class CaravanArrived(Event):
    """It is so many days `late`, and `stays` for so many."""

    market: Seen[MarketName]
    late: Seen[int]
    stays: int


@event("caravan_delayed", seen=True)
class CaravanDelayed(Event):
    """The `cause` is the weather, the fortune or the season that bars the way."""

    market: Seen[MarketName]
    cause: Seen[Cause]


@event("caravan_lost", seen=True)
class CaravanLost(Event):
    """A visit fails. `next` is the day on which another is due."""

    market: Seen[MarketName]
    next: int


@event("caravan_left", seen=True)
class CaravanLeft(Event):
    """It takes its stock and purse."""

    market: Seen[MarketName]


@event("caravan_held", seen=True, since=2)
class CaravanHeld(Event):
    """The GM keeps it `here` for so many `days` more, or else puts off its next visit by them."""

    market: Seen[MarketName]
    here: Seen[bool]
    days: Seen[int]


@event("became_commoner", seen=True)
class BecameCommoner(Event):
    """The colony has made so many that the item is a step less rare."""

    item: Seen[ItemName]
