"""Households, ties and wants."""

from typing import Annotated

from sim.events.base import Event, ItemName, Names, Seen, Who, event

People = Annotated[list[str], Names("settler")]
Reason = Annotated[str, Names("reason")]  # a clause, which may name anybody or anything


@event("born", seen=True, called="birth", since=2)
class Born(Event):
    """A child of the colony, who may be `named_for` one of its dead."""

    who: Seen[Who]
    parents: Seen[People]
    abilities: Seen[dict[str, int]]
    traits: Seen[Annotated[list[str], Names("trait")]]
    named_for: Seen[Reason] = ""


@event("came_of_age", seen=True, since=2)
class CameOfAge(Event):
    """They work and pay as adults do, and may have the `trade` of whoever they take `after`."""

    who: Seen[Who]
    trade: Seen[Annotated[str, Names("activity")]] = ""
    after: Seen[Reason] = ""


class Tying(Event):
    who: Seen[Who]
    to: Seen[Who]
    kind: Seen[str]
    because: Seen[Reason] = ""


@event("tied", seen=True, since=2)
class Tied(Tying):
    """`to` is now that `kind` of thing to `who`, who is the counterpart in turn. A wedding is one
    of kind `partner`. With `of_old`, they came with the tie, and it is no news."""

    of_old: Seen[bool] = False


@event("untied", seen=True, since=2)
class Untied(Tying):
    """The tie is over."""


@event("taken_in", seen=True, since=2)
class TakenIn(Event):
    """A child who has nobody left joins the household of `by`."""

    who: Seen[Who]
    by: Seen[Who]


class Wanting(Event):
    who: Seen[Who]
    want: Seen[Reason]


@event("wanted", seen=True, since=2)
class Wanted(Wanting):
    """They have set their heart on something. A `want` is a kind, or "kind:subject"."""


@event("fulfilled", seen=True, since=2)
class Fulfilled(Wanting):
    """They have what they wanted, after so many `days`."""

    days: Seen[int]


@event("gave_up", seen=True, since=2)
class GaveUp(Wanting):
    """They want it no more, after so many `days`."""

    days: Seen[int]


@event("expecting", seen=True, since=2)
class Expecting(Event):
    """They and their `partner` expect a child, on the day that is `due`."""

    who: Seen[Who]
    partner: Seen[Who]
    due: int


@event("grew_old", seen=True, since=2)
class GrewOld(Event):
    """From now on they are frail, and may die of old age."""

    who: Seen[Who]


@event("mourned", seen=True, since=2)
class Mourned(Event):
    """Follows the `died` of somebody who was dear to them."""

    who: Seen[Who]
    dead: Seen[Who]


@event("shared_food", since=2)
class SharedFood(Event):
    """Out of their own pack, with somebody who had nothing to eat."""

    who: Who
    to: Who
    item: ItemName


@event("handed_money", since=2)
class HandedMoney(Event):
    """From one settler to another. What went `by_tally` is no move. The `cause` is `housekeeping`,
    `loan`, `repayment`, `gift` or `estate`."""

    who: Who
    to: Who
    amount: int
    by_tally: int
    cause: str


@event("remembered", seen=True, since=2)
class Remembered(Event):
    """They will not forget a `deed` that was done `by` a player's character, be it
    `kind` or not."""

    who: Seen[Who]
    by: Seen[Who]
    deed: Seen[Reason]
    kind: Seen[bool]
