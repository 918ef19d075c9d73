"""Rulings on markets: their prices, their comings and goings, and new ones."""

from sim.core.units import Money, Percent
from sim.scenario.model.commands.base import Days, NewName, Schedulable, Where, verb
from sim.scenario.model.names import ItemOrKind, MarketName

_WHERE_AND_HOW_LONG = "[at|in {market}] [{days}]"


@verb(
    "prices",
    "prices {percent} [for {of}] [at {market}] [{days}]",
    sayings=[
        "[the] [market] prices|price [of|for {of}] [at|in {market}] "
        f"[is|at|to|go|goes] {{percent}} {_WHERE_AND_HOW_LONG}",
        f"{{of}} prices|price [at|in {{market}}] [is|at|to] {{percent}} {_WHERE_AND_HOW_LONG}",
    ],
    aliases={"rate": "percent", "at": "market", "what": "of", "items": "of"},
)
class Prices(Schedulable):
    """What markets ask and pay is so much of normal, for everything or for an item or a kind.
    Without days, until `prices 100%`."""

    shows = "the prices, unexplained"

    percent: Percent
    of: ItemOrKind | None = None
    market: MarketName | None = None  # else all
    days: Days = 0

    def planned(self) -> str:
        return "prices[ of {of}][ at {market}] go to {percent} of normal[ for {days}]"


@verb(
    "bring",
    "bring {market} [{days}]",
    sayings=[
        "restock {market}",
        "{market} restocks|restocked",
        "{market} arrives|arrive|arrived|comes|came|calls [early] [{days}]",
    ],
    aliases={"what": "market", "name": "market"},
)
class Bring(Schedulable):
    """A caravan is here now, for its usual stay unless given. Any other market restocks."""

    shows = "the market, as if it had come by itself"

    market: MarketName
    days: Days = 0

    def planned(self) -> str:
        return "{market} is brought[ for {days}]"


@verb(
    "hold",
    "hold {market} {days}",
    doubts={
        "{market} stays|stay|stayed [on] [for] [another] {days} [more|longer]": (
            'If it is here, "hold" keeps it so much longer. If not, use "bring".'
        )
    },
    aliases={"what": "market", "name": "market"},
)
class Hold(Schedulable):
    """Keeps a caravan where it is for so much longer: here, or else away."""

    calls_council = False
    shows = "that it stays, or that it does not come"

    market: MarketName
    days: Days

    def planned(self) -> str:
        return "{market} is held for {days}"


@verb(
    "delay",
    "delay {market} {days}",
    sayings=[
        "delay {market} by {days}",
        "hold {market} back|up {days}",
        "{market} is delayed [by] {days}",
        "{market} is held up {days}",
        "{market} is {days} late",
    ],
    aliases={"what": "market", "name": "market"},
)
class Delay(Schedulable):
    """Puts off a market's next visit or restock, and all after it."""

    calls_council = False
    shows = "that it does not come"

    market: MarketName
    days: Days

    def planned(self) -> str:
        return "{market} is delayed by {days}"


@verb(
    "market",
    "market {name} [like {like}] [every {every}] [staying {stays}] [at {place}] [with {purse}]",
    sayings=[
        "new market {name} [like {like}] [every {every}] [staying {stays}] [at {place}] "
        "[with {purse}]"
    ],
    aliases={"what": "name", "coin": "purse"},
)
class NewMarket(Schedulable):
    """A new market opens now. One that is `staying` is a caravan."""

    shows = "nothing of the market"

    name: NewName
    like: MarketName | None = None  # whose stock and prices it has
    every: Days = 0
    stays: Days = 0
    place: Where = ""
    purse: Money | None = None

    def rebuilds(self) -> bool:
        return True

    def planned(self) -> str:
        return "{name} opens[ at {place}]"
