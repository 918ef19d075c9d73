"""Food, fuel and other needs."""

from sim.events.base import AccountName, Event, ItemName, NeedName, Seen, Who, event


@event("ate", called="meal")
class Ate(Event):
    """A unit of food is opened; at rest, every other day. It is `relief` if they cannot pay."""

    who: Who
    item: ItemName
    relief: bool = False


@event("went_hungry", seen=True, called="hunger")
class WentHungry(Event):
    """A supper is missed. `hunger` is in hundredths of a day."""

    who: Seen[Who]
    cause: Seen[str]
    hunger: Seen[int]


@event("spoiled")
class Spoiled(Event):
    """The moves say what. A pack has its owner as `who`."""

    who: Who = ""
    account: AccountName


@event("rationing_began", seen=True)
class RationingBegan(Event):
    """Meals are cut, to stretch the food."""

    food_days: int


@event("rationing_ended", seen=True)
class RationingEnded(Event):
    """Full meals come back."""

    food_days: int


@event("slaughtered", seen=True)
class Slaughtered(Event):
    """Animals are killed for food."""

    item: Seen[ItemName]
    count: int


@event("famine_began", seen=True, called="famine")
class FamineBegan(Event):
    """So many are some days `hungry` that it is a famine."""

    hungry: int


@event("famine_ended", seen=True)
class FamineEnded(Event):
    """Nobody is a day hungry any more."""

    hungry: int


@event("burned_fuel")
class BurnedFuel(Event):
    """The night's fires, against so many degrees of `cold`."""

    cold: int


@event("fires_went_out", seen=True)
class FiresWentOut(Event):
    """There is less than half the fuel that the night needs."""

    cold: int


@event("need_met")
class NeedMet(Event):
    """The day's water, air or the like is used. The moves say how much."""

    need: NeedName


@event("need_lost")
class NeedLost(Event):
    """Some of it dries up or leaks from a store."""

    need: NeedName


@event("need_rationed", seen=True)
class NeedRationed(Event):
    """It is cut, with enough for so many `days` in hand."""

    need: Seen[NeedName]
    days: int


@event("need_restored", seen=True)
class NeedRestored(Event):
    """It is rationed no longer."""

    need: Seen[NeedName]
    days: int


@event("ran_out", seen=True)
class RanOut(Event):
    """There is less than half of what people need. They got a `share`, in per cent."""

    need: Seen[NeedName]
    share: Seen[int] = 0


@event("need_eased", seen=True)
class NeedEased(Event):
    """After it ran out, there is a day's in hand again."""

    need: Seen[NeedName]
