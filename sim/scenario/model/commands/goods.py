"""Goods and coin change hands."""

from collections.abc import Iterator

import attrs

from sim.core.frozen import frozen
from sim.core.matching import fold
from sim.core.units import NEVER, Load, Money, Percent
from sim.rules.numbers import Rarity, Roll
from sim.scenario.model.commands.base import Fault, Holder, Schedulable, verb
from sim.scenario.model.names import ItemName, ItemOrCoin, ItemOrKind

_GOODS = {"what": "items", "stock": "items", "purse": "coin", "treasury": "coin"}
_GIVES = "gives|give|gave|pays|pay|paid"
_GETS = "gets|get|got|gains|gain|gained|finds|find|found|receives|receive|received"
_SPOILS = "eats|eat|ate|burns|burn|burned|destroys|destroy|destroyed"
_STEALS = "steals|steal|stole"
DEEDS = f"{_GIVES}|brings|bring|brought|takes|take|took|{_STEALS}|{_SPOILS}"  # of outsiders


@frozen(kw_only=True, slots=False)
class Transfer(Schedulable):
    """An empty `to` or `from` is outside the colony."""

    to: Holder = ""
    from_: Holder = ""
    items: dict[ItemName, int] = attrs.Factory(dict)
    coin: Money = Money(0)
    dice: dict[ItemOrCoin, Roll] = attrs.Factory(dict)  # amounts that are rolled when it happens
    share: Percent = NEVER  # of what the giver then has `of` something
    of: ItemOrKind | None = None

    def faults(self) -> Iterator[Fault]:
        counted = self.items or self.coin or self.dice
        if not (counted or self.share or self.of):
            yield "do", f'"{self.do}" needs "items" or "coin". Add it.'
        elif bool(self.share) != bool(self.of):
            yield "do", 'A share needs both, as in share = "50%" and of = "food".'
        elif self.share and counted:
            yield "share", "Give either a share or amounts, not both."
        elif self.share and not self.from_:
            yield "share", 'A share is of what somebody has. Say whose, with "from".'
        if self.to and fold(self.to) == fold(self.from_):
            yield "from", 'This would go from and to the same place. Change "from" or "to".'


@verb(
    "give",
    "give {goods} [each] [from {from+}] [to {to+}]",
    "give [to] {to+} {goods} [each] [from {from}]",
    "give {novelty} [each] [to {to+}] worth {worth}",
    sayings=[
        "give [to] {to+} {novelty} [each] worth {worth}",
        "give {novelty} worth {worth} to {to+}",
        f"{{to+}} [each] {_GETS} {{novelty}} [each] worth {{worth}}",
        "add {goods} [each] [from {from+}] [to {to+}]",
        "add {to+} {goods} [each] [from {from}]",
        f"{{from+}} [each] {_GIVES} {{goods}} [each] [to {{to+}}]",
        f"{{from+}} [each] {_GIVES} {{to+}} {{goods}} [each]",
        f"{{to+}} [each] {_GETS} {{goods}} [each] [from {{from}}]",
        f"{{strangers}} {_GIVES}|brings|bring|brought {{goods}} [each] [to {{to+}}]",
        f"{{strangers}} {_GIVES}|brings|bring|brought {{to+}} {{goods}} [each]",
    ],
    doubts={
        "{from} leaves|left {goods} [for|with|to|in {to}]": "Who gets what is left?",
        "leave {from} {goods}": '"leave" is for leaving the colony, and not for goods.',
        "arrive {goods}": '"arrive" is for people, and not for goods.',
        "{goods} arrives|arrive|arrived": '"arrive" is for people, and not for goods.',
    },
    aliases={"who": "to", **_GOODS},
    since=1,
)
class Give(Transfer):
    """Without `to`, to the store. Without `from`, a gift from outside.

    Makes a new item, and gives it.
    """

    invents = ("worth", "items", "item")

    shows = "nothing of the gift, but for the giver's loss and any change in a stall's price"

    to: Holder = "store"
    # Of a new item.
    worth: Money | None = None  # for one
    load: Load = Load(0)
    meals: int = 0
    rarity: Rarity | None = None  # else no market deals in it

    def faults(self) -> Iterator[Fault]:
        yield from Transfer.faults(self)
        if self.worth is None and (self.load or self.meals or self.rarity):
            yield "do", 'A "load", "meals" and "rarity" are for a new item. Give its "worth" too.'
        if self.worth is not None and (len(self.items) != 1 or self.from_):
            yield "worth", '"worth" makes one new item, which comes from outside the colony.'

    def rebuilds(self) -> bool:
        return self.worth is not None

    def planned(self) -> str:
        return "{to} gets {goods}[ from {from}]"


@verb(
    "take",
    "take {goods} [each] [from {from+}] [to {to+}]",
    sayings=[
        "take|remove [from] {from+} {goods} [each] [to {to}]",
        "remove {goods} [each] [from {from+}] [to {to+}]",
        "steal {as_said} {goods} [each] [from {from+}] [to {to+}]",
        "{to+} [each] takes|take|took {goods} [each] [from {from}]",
        f"{{to+}} [each] {_STEALS} {{as_said}} {{goods}} [each] [from {{from}}]",
        "{from+} [each] loses|lose|lost {goods} [each] [to {to}]",
        f"{{strangers}} takes|take|took|{_STEALS}|{_SPOILS} {{goods}} [each] [from {{from+}}]",
    ],
    aliases={"who": "from", **_GOODS},
    since=1,
)
class Take(Transfer):
    """Without `from`, from the store. Without `to`, the goods leave the colony."""

    shows = "what is missing, unexplained"

    from_: Holder = "store"

    def planned(self) -> str:
        return "{from} loses {goods}[ to {to}]"


_USES = "uses|use|used"
BURNS = "burns|burn|burned|burnt|drinks|drink|drank|breaks|break|broke"


@verb(
    "use",
    "use [up] {goods} [each] [from {from+}]",
    sayings=[
        "use [up] {from+} {goods} [each]",
        f"{{from+}} [each] {_USES} up {{goods}} [each]",
        f"{{from+}} [each] {BURNS} {{as_said}} {{goods}} [each]",
    ],
    doubts={
        f"{{from+}} [each] {_USES}|lights|light|lit {{goods}} [each]": "Is it gone afterwards?"
    },
    aliases={"who": "from", **_GOODS},
)
class Use(Transfer):
    """The goods are used up: burnt, drunk, shot or broken. Without `from`, the store's."""

    shows = "what is missing, unexplained"

    from_: Holder = "store"

    def faults(self) -> Iterator[Fault]:
        yield from Transfer.faults(self)
        if self.to:
            yield "to", 'What is used up goes to nobody. Leave out "to".'

    def planned(self) -> str:
        return "{from} uses up {goods}"


@verb(
    "eat",
    "eat {to+} {goods} [each] [from {from}]",
    sayings=[
        "{to+} [each] eats|eat|ate {goods} [each] [from {from}]",
        "feed {to+} {goods} [each] [from {from}]",
    ],
    aliases={"who": "to", **_GOODS},
)
class Eat(Transfer):
    """A meal besides the daily one, which eases any hunger. Without `from`, of their own food."""

    shows = "what is missing, and any hunger eased"

    to: Holder = attrs.field()

    def planned(self) -> str:
        return "{to} eats {goods}[ from {from}]"
