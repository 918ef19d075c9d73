"""The day's water, air or lamp oil: it is shared out, and those who go short suffer for it."""

from typing import Final

from sim import events
from sim.agents.needs import stretched_share
from sim.core.dice import Purpose
from sim.core.units import per_cent
from sim.engine import health
from sim.events import reasons
from sim.rules.food import spoiled
from sim.rules.needs import dies_of_lack, lack_after_day, units_on
from sim.world.entries import Necessity
from sim.world.goods import Account
from sim.world.people.settler import Settler
from sim.world.places.place import Place

USED: Final = "world:used"
TOO_LITTLE: Final = 50  # per cent of a day's. With less to go round, it has run out


def meet_needs(place: Place) -> None:
    """Each evening. Call `close_ranks` afterwards."""
    for need in place.content.needs:
        for settler in place.settlers:
            if settler.away:  # they use what they carry, and then fend for themselves
                draw(place, [settler], need, units_on(place.day, need.daily * need.travels))
                settler.without.pop(need.name, 0)
        tell_use(place, need)
        if place.present:
            meet(place, need)
        if need.item.spoils:
            lose_some(place, need)


def meet(place: Place, need: Necessity) -> None:
    daily = place.daily_use(need)
    share = share_out(place, need, daily) if daily else 100
    shares = [
        top_up(place, each, need, daily, share) if each.player and share < 100 else share
        for each in place.present
    ]
    tell_use(place, need)
    # Once it has run out, a lucky day does not end that.
    least = min(shares) if share < 100 else share
    out = least < TOO_LITTLE or (need.name in place.out_of and place.days_of(need) < 1)
    watch_for_want(place, need, out and daily > 0, least)
    for nth, settler in enumerate(place.present):
        if (shares[nth] < 100 or settler.without) and not settler.gone:
            go_short(place, settler, need, shares[nth])


def share_out(place: Place, need: Necessity, daily: int) -> int:
    """All get alike. Gives the per cent of what they need that they got."""
    ration = set_ration(place, need) if place.settled else 100
    packs = [place.store]
    for settler in place.present:
        if settler.count(need.item) and not (settler.player and place.settled):
            packs.append(settler)
    wanted = units_on(place.day, len(place.present) * daily * ration // 100)
    if not wanted:
        return ration if any(pack.count(need.item) for pack in packs) else 0
    return ration * draw(place, packs, need, wanted) // wanted


def top_up(place: Place, settler: Settler, need: Necessity, daily: int, share: int) -> int:
    """What a player's character carries in a settlement is their own."""
    if not settler.count(need.item):
        return share
    wanted = units_on(place.day, daily * (100 - share) // 100)
    return share + (100 - share) * draw(place, [settler], need, wanted) // wanted if wanted else 100


def draw(place: Place, packs: list[Account], need: Necessity, wanted: int) -> int:
    """From each in turn. Gives how many units there were."""
    short = wanted
    for pack in packs:
        if not short:
            break
        count = min(short, pack.count(need.item))
        place.ledger.use(pack, USED, need.item, count)
        short -= count
    return wanted - short


def tell_use(place: Place, need: Necessity) -> None:
    if place.ledger.moves:
        place.tell(events.NeedMet(need=need.name))


def set_ration(place: Place, need: Necessity) -> int:
    """In per cent. It is neither begun for one bad day nor lifted for one good one."""
    stretched, was = stretched_share(place, need), need.name in place.rationed
    rationing = stretched < (115 if was else 90)
    if rationing != was:
        place.rationed = marked(place.rationed, need.name, rationing)
        kind = events.NeedRationed if rationing else events.NeedRestored
        place.tell(kind(need=need.name, days=place.days_of(need)))
    least = per_cent(place.content.scenario.policy.short_rations)
    return min(100, max(least, min(90, stretched))) if rationing else 100


def watch_for_want(place: Place, need: Necessity, out: bool, share: int) -> None:
    if out:
        place.mark(reasons.out_of(need.name))
    if out != (need.name in place.out_of):
        place.out_of = marked(place.out_of, need.name, out)
        told = (
            events.RanOut(need=need.name, share=share) if out else events.NeedEased(need=need.name)
        )
        place.tell(told)


def marked(names: list[str], name: str, is_in: bool) -> list[str]:
    others = [each for each in names if each != name]
    return sorted([*others, name] if is_in else others)


def go_short(place: Place, settler: Settler, need: Necessity, share: int) -> None:
    before = settler.without.get(need.name, 0)
    after = lack_after_day(need.deadly_after, before, share)
    if after:
        settler.without[need.name] = after
    elif before:
        del settler.without[need.name]
    if settler.player or after <= before:
        return
    settler.dice.aim(place.day, Purpose(f"lack of {need.name}"))
    if not dies_of_lack(settler.dice, need.deadly_after, before, after, settler.abilities["con"]):
        return
    if health.spared(place, settler):
        settler.without[need.name] = max(1, before)
    else:
        died = events.Died(who=settler.name, cause=need.lack, need=need.name, without=after // 100)
        health.die(place, settler, died)


def lose_some(place: Place, need: Necessity) -> None:
    """From a store, as water dries up and air leaks."""
    dice = place.dice_for(f"loss of {need.name}")
    lost = spoiled(dice, place.store.count(need.item), need.item.spoils)
    place.ledger.use(place.store, "world:spoiled", need.item, lost)
    if lost and place.ledger.listening:
        place.tell(events.NeedLost(need=need.name))
