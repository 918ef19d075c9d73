"""Goods and coin change hands."""

from collections.abc import Iterator

import attrs

from sim.core.matching import fold
from sim.core.units import NEVER, Money, Percent
from sim.rules.numbers import Roll
from sim.scenario.model.commands.base import Fault, Holder, Schedulable, verb
from sim.scenario.model.names import ItemName, ItemOrCoin, ItemOrKind

_GOODS = {"what": "items", "stock": "items", "purse": "coin", "treasury": "coin"}
_GIVES = "gives|give|gave|pays|pay|paid"
_GETS = "gets|get|got|gains|gain|gained|finds|find|found|receives|receive|received"
_SPOILS = "eats|eat|ate|burns|burn|burned|destroys|destroy|destroyed"
_STEALS = "steals|steal|stole"
DEEDS = f"{_GIVES}|brings|bring|brought|takes|take|took|{_STEALS}|{_SPOILS}"  # of outsiders


@attrs.frozen(kw_only=True, slots=False)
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
    sayings=[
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
    """Without `to`, to the store. Without `from`, a gift from outside."""

    shows = "nothing of the gift, but for the giver's loss and any change in a stall's price"

    to: Holder = "store"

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
