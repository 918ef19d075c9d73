"""Matters: scenes that call for a choice."""

from collections.abc import Sequence

from sim.events.base import Event, Rolled, Seen, event


class OfMatter(Event):
    id: Seen[int]
    kind: Seen[str]
    title: Seen[str]


@event("matter_raised", seen=True, called="matter", since=2)
class MatterRaised(OfMatter):
    """The colony settles it on the morning of day `due`. `cast` has the settler in each role,
    but for those that are `hidden` from the players. `after` is the matter that it is a sequel
    to, and `truth` is what only the GM knows. `unmet` has a condition for each role that the GM
    filled with somebody who fails it."""

    text: Seen[str]
    cast: Seen[dict[str, str]]
    options: Seen[Sequence[str]]
    due: Seen[int]
    after: Seen[int] = 0
    grave: Seen[bool] = False
    outsiders: Seen[dict[str, str]] = {}  # noqa: RUF012 (only compared with)
    hidden: dict[str, str] = {}  # noqa: RUF012
    truth: str = ""
    unmet: dict[str, str] = {}  # noqa: RUF012


@event("matter_decided", seen=True, called="decision", since=2)
class MatterDecided(OfMatter):
    """`text` is what came of it. `by` is the settler who led the colony's choice, or empty for
    the GM. A risky option has a `check` against a `target`, and may have `failed`. What it does
    is told by the events that follow, each with this `matter`."""

    option: Seen[str]
    label: Seen[str]
    text: Seen[str]
    by: Seen[str]
    cast: Seen[dict[str, str]]
    failed: Seen[bool] = False
    dice: Rolled | None = None
    check: int | None = None
    bonus: int | None = None
    target: int | None = None
    truth: str = ""


@event("matter_lapsed", seen=True, since=2)
class MatterLapsed(OfMatter):
    """It is closed with nothing done. The `cause` is in words, and is empty if the GM did it."""

    cause: str


@event("sequel_dropped", since=2)
class SequelDropped(Event):
    """The GM has said that nothing more comes of the matter `id`."""

    id: int


@event("effect_moot", since=2)
class EffectMoot(Event):
    """One of a matter's events had nothing to act on."""

    do: str
    reason: str
