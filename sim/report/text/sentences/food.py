"""Food, fuel and other needs."""

from collections import Counter

from sim import events
from sim.report.text.sentences.telling import GRAVE, MAJOR, MINOR, NEWS, Part, Told, tells
from sim.report.text.terms import account
from sim.report.text.words import agreeing, counted, food_for


@tells(events.Ate, part=Part.NONE)
def _ate(told: Told[events.Ate]) -> str:
    return f"{told.who} ate {told.last.item}{', on relief' if told.last.relief else ''}"


@tells(events.WentHungry, weight=MINOR, alike=("cause",), part=Part.SUMMED, briefed=None)
def _went_hungry(told: Told[events.WentHungry]) -> str:
    cause = told.last.cause
    why = ", unable to pay" if cause == "could not pay" else f": {cause}"
    return f"{told.who} went hungry{why}"


@tells(events.Spoiled, part=Part.NONE)
def _spoiled(told: Told[events.Spoiled]) -> str:
    event, where = told.last, account(told.last.account)
    if told.who:
        where = f"{told.who}'s pack"
    elif event.account.startswith("store:"):
        where = f"the {'baggage of' if event.on_road else 'store at'} {where}"
    return f"{told.goods} spoiled in {where}"


@tells(events.RationingBegan, weight=MAJOR, topic="rations")
def _rationing_began(told: Told[events.RationingBegan]) -> str:
    return f"rations were cut, with {food_for(told.last.food_days)} in hand"


@tells(events.RationingEnded, weight=NEWS, topic="rations")
def _rationing_ended(told: Told[events.RationingEnded]) -> str:
    days = told.last.food_days  # none, if that is only because everybody has gone
    return "full rations came back" + (f", with {food_for(days)}" if days else "")


@tells(events.Slaughtered, weight=NEWS, alike=())
def _slaughtered(told: Told[events.Slaughtered]) -> str:
    counts: Counter[str] = Counter()
    for event in told.events:
        counts[event.item] += event.count
    return f"with nothing else to eat, {told.colony} slaughtered {told.terms.amounts(counts)}"


@tells(events.FamineBegan, weight=GRAVE, topic="famine")
def _famine_began(told: Told[events.FamineBegan]) -> str:
    return f"famine set in, with {counted(told.last.hungry, 'person')} weak from hunger"


@tells(events.FamineEnded, weight=MAJOR, topic="famine")
def _famine_ended(told: Told[events.FamineEnded]) -> str:
    return "the famine ended"


@tells(events.BurnedFuel, part=Part.EVENING)
def _burned_fuel(told: Told[events.BurnedFuel]) -> str:
    return f"the fires burned {told.goods}"


@tells(events.FiresWentOut, weight=MAJOR, alike=(), topic="fires")
def _fires_went_out(told: Told[events.FiresWentOut]) -> str:
    return "the fires went out for want of fuel"


@tells(events.NeedMet, alike=(), part=Part.EVENING)
def _need_met(told: Told[events.NeedMet]) -> str:
    return f"{told.colony} used {told.goods}"


@tells(events.NeedLost, part=Part.NONE)
def _need_lost(told: Told[events.NeedLost]) -> str:
    return f"{told.colony} lost {told.goods} from its store"


def _in_hand(days: int) -> str:
    return f"with enough for {counted(days, 'day')}" if days else "with less than a day's in hand"


@tells(events.NeedRationed, weight=MAJOR, topic="rationed {need}")
def _need_rationed(told: Told[events.NeedRationed]) -> str:
    need = told.last.need
    return f"{need} {agreeing(need, 'was')} rationed, {_in_hand(told.last.days)}"


@tells(events.NeedRestored, weight=NEWS, topic="rationed {need}")
def _need_restored(told: Told[events.NeedRestored]) -> str:
    return f"the rationing of {told.last.need} ended, {_in_hand(told.last.days)}"


def _gravity(told: Told[events.RanOut]) -> int:
    spec = told.terms.scenario.needs.get(told.last.need)
    return GRAVE if spec and spec.deadly_after else NEWS


@tells(events.RanOut, weight=_gravity, topic="out of {need}")
def _ran_out(told: Told[events.RanOut]) -> str:
    need, share = told.last.need, told.last.share
    got = f", and people got {share}% of what they needed" if share > 0 else ""
    return f"the {need} ran out{got}"


@tells(events.NeedEased, weight=NEWS, topic="out of {need}")
def _need_eased(told: Told[events.NeedEased]) -> str:
    return f"there {agreeing(told.last.need, 'was')} {told.last.need} to go round again"
