"""The GM's commands."""

from typing import Annotated, Any, Self

from sim.events.base import AccountName, ActivityName, Entry, Event, Names, Rolled, Seen, Who, event


class Handed(Event):
    from_: Seen[AccountName]
    to: Seen[AccountName]
    items: Seen[Annotated[dict[str, int], Names("item")]]
    coin: Seen[int]
    share: Seen[int] = 0  # in millionths, if it was so much of what the giver had
    dice: Rolled = {}  # noqa: RUF012 (only compared with)

    # In the log it is "from", which Python keeps for itself.
    @classmethod
    def of(cls, entry: Entry) -> Self:
        return super().of({"from_" if key == "from" else key: entry[key] for key in entry})

    def entry(self, day: int) -> Entry:
        return {key.removesuffix("_"): value for key, value in super().entry(day).items()}


@event("given", seen=True)
class Given(Handed):
    """`from` and `to` are accounts, and an empty one is outside the colony.

    `share` is there if it was so many millionths of what the giver had, and `dice` if rolled.
    """


@event("taken", seen=True)
class Taken(Handed):
    """Likewise."""


@event("used_up", seen=True, since=2)
class UsedUp(Handed):
    """As `taken`, to nobody. It was eaten by `who`, if that is there."""

    who: Seen[Who] = ""


@event("renamed", seen=True, since=2)
class Renamed(Event):
    """A settler, or with no `who` an outpost, `was` one name and `became` another. The goods move
    to that account.

    `known_as` is there if the players knew them by a third.
    """

    who: Seen[Who]
    was: Seen[str]
    became: Seen[str]
    known_as: str = ""


@event("ordered", seen=True)
class Ordered(Event):
    """A standing order. An empty `activity` lifts it."""

    who: Seen[Who]
    activity: Seen[ActivityName]


@event("altered")
class Altered(Event):
    """A settler's ability, `trained`, `traits`, `player` or `offstage` is set."""

    who: Who
    key: str
    value: Any


@event("mood_changed", since=2)
class MoodChanged(Event):
    """Somebody, or else everybody, is cheered `by` so much, or with a minus upset."""

    who: Who
    by: int


@event("appointed", seen=True, since=2)
class Appointed(Event):
    """They lead the place."""

    who: Seen[Who]


@event("spared")
class Spared(Event):
    """For so many `days`, or with 0 for good."""

    who: Who
    days: int


@event("noted", seen=True, called="note")
class Noted(Event):
    """The GM's own words. `do` is the verb that they came with."""

    who: Seen[Who] = ""
    note: Seen[str]
    do: Seen[str] = ""


@event("event_failed")
class CommandFailed(Event):
    """A scheduled command could not be carried out."""

    do: str
    reason: str
    note: str
