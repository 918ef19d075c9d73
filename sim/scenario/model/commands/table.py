"""What the players do at the table. It has happened, so it cannot be scheduled."""

from sim.core.frozen import frozen
from sim.core.units import Money
from sim.rules.numbers import Challenge
from sim.scenario.model.commands.base import Command, Faces, Holder, Who, verb
from sim.scenario.model.names import (
    ActivityName,
    BuildingName,
    ItemName,
    MarketName,
    RecipeName,
    SiteName,
)


@verb(
    "work",
    "{activity} {who+} [{makes}] [at {site}] [{faces}]",
    "work {who+} {activity} [{makes}] [at {site}] [{faces}]",
    sayings=[
        "{activity} {who+} [in] {site} [{faces}]",
        "{who+} [goes|go|went] {activity} [{makes}] [at|in {site}] [{faces}]",
    ],
)
class Work(Command):
    """A day of `forage`, `hunt`, `craft`, `scout` or the like. Without dice, Frontier rolls."""

    who: Who
    activity: ActivityName
    faces: tuple[Faces, ...] = ()
    makes: RecipeName | None = None
    site: SiteName | None = None
    challenges: tuple[Challenge, ...] = ()
    modifier: int = 0  # the GM's own


@verb(
    "builds",
    "{who+} builds|build|built {building} [{faces}]",
    sayings=["{who+} works|work|worked on {building} [{faces}]"],
)
class Labour(Command):
    """A day's work on a building where they are, from that place's store of materials."""

    who: Who
    building: BuildingName
    faces: tuple[Faces, ...] = ()
    modifier: int = 0


@frozen(kw_only=True, slots=False)
class Trade(Command):
    who: Holder = "store"
    item: ItemName
    count: int = 1  # units
    market: MarketName | None = None  # else the store
    price: Money | None = None  # for them all; else the going price


@verb(
    "buy",
    "buy {who+} {wares} [each] [at|from {market}] [for {price}]",
    sayings=[
        "buy {who+} {wares} [each] at|from [the] store [for {price}]",
        "{who+} [each] buys|buy|bought {wares} [each] [at|from {market}] [for {price}]",
        "{who+} [each] buys|buy|bought {wares} [each] at|from [the] store [for {price}]",
    ],
    doubts={"buy {wares} at|from {market} [for {price}]": "Say who buys."},
    since=1,
)
class Buy(Trade):
    """Without a market, from the store. Without a price, at the going one."""


@verb(
    "sell",
    "sell {who+} {wares} [each] [at|to {market}] [for {price}]",
    sayings=[
        "sell {who+} {wares} [each] at|to [the] store [for {price}]",
        "{who+} [each] sells|sell|sold {wares} [each] [at|to {market}] [for {price}]",
        "{who+} [each] sells|sell|sold {wares} [each] at|to [the] store [for {price}]",
    ],
    doubts={"sell {wares} at|to {market} [for {price}]": "Say who sells."},
    since=1,
)
class Sell(Trade):
    """Without a market, to the store. Without a price, at the going one."""


@verb("seek", "seek [{who}] {item} at {market} [rolled {result}]")
class Seek(Command):
    """A search of a market, as `shop --seek` makes it. A roll is the total, with its modifiers."""

    item: ItemName
    market: MarketName
    who: Who = ""
    bonus: int = 0  # if Frontier rolls
    result: int | None = None
    price_dice: tuple[Faces, ...] = ()


@verb("browse", "shop|browse at {market} rolled {result}")
class Browse(Command):
    """The players' own roll for what a market has, as `shop --roll` makes it."""

    market: MarketName
    result: int
    wishes: tuple[ItemName, ...] = ()
    picks: tuple[ItemName, ...] = ()
